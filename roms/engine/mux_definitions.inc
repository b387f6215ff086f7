; Every name of the multiplexers', apart from their routines.

mux_frame       equ     MUX_PAGE+0      ; byte: calls of beam_show or card_show
mux_left_out    equ     MUX_PAGE+1      ; byte: sprites that the last of those calls left out
mux_left_total  equ     MUX_PAGE+2      ; word: the sum of that since mux_clear
beam_reserve    equ     MUX_PAGE+4      ; word: cycles in each field that beam_show leaves the game
mux_order       equ     MUX_PAGE+6      ; word: an array of sprites, the lowest on the screen first
mux_count       equ     MUX_PAGE+8      ; byte: its length
beam_head_start equ     MUX_PAGE+9      ; byte: sprites that may be erased before a picture ends
MUX_PRIVATE     equ     MUX_PAGE+10

SPRITE_MISSES   equ     SPRITE_MUX+1    ; byte: how often the sprite has been left out

; The methods of card_method.
CARD_ZONES      equ     0
CARD_DYNAMIC    equ     1
CARD_BATCHED    equ     2
CARD_BANDS      equ     6               ; until card_bands is called
CARD_MAX_BANDS  equ     16

; The sprite card. The first four registers are those of the selected slot.
CARD_Y          equ     $FF60           ; word, scaled as SPRITE_Y is
CARD_X          equ     $FF62           ; word, scaled as SPRITE_X is
CARD_CONTROL    equ     $FF64           ; CARD_LAST, CARD_ENABLE and a priority of 0 to 15
CARD_IMAGE      equ     $FF65           ; a write also selects the next slot
CARD_SELECT     equ     $FF66
CARD_RING       equ     $FF67           ; the slot that comes after slot 7
CARD_RASTER     equ     $FF68           ; word, scaled as y: when to interrupt; reads as the beam
CARD_STATUS     equ     $FF6A           ; CARD_BUSY and CARD_DUE
CARD_ENABLES    equ     $FF6B           ; a bit for each slot
CARD_UPLOAD     equ     $FF6C           ; the image that CARD_DATA starts to fill
CARD_DATA       equ     $FF6D

CARD_LAST       equ     $80
CARD_ENABLE     equ     $40
CARD_BUSY       equ     $80
CARD_DUE        equ     $01

CARD_SLOTS      equ     8
CARD_SIDE       equ     12              ; pixels of the 256x192 picture
CARD_LINES      equ     192
CARD_WIDTH      equ     256
CARD_IMAGE_BYTES equ    72
CARD_Y_SCALE    equ     Y_SCALE/2       ; a pixel of the card's is half of the engine's each way
CARD_X_SCALE    equ     X_SCALE/2

; The descriptor of the card's image \1, shown at priority \2. Animations and collision tests take
; it as they take any other. Its first word goes to CARD_CONTROL and CARD_IMAGE.
card_image macro
        fcb     CARD_ENABLE+\2,\1
        fdb     0
        fcb     CARD_SIDE/2,CARD_SIDE/2
        endm
CARD_IMAGE_SIZE equ     6
