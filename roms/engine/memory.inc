; The RAM that the engine uses. Every routine expects DP = 0.

; The direct page. $60-$9F is left to the system ROM, and $E0-$FF to the game.
ENGINE_PAGE     equ     $00     ; 64 bytes
TILES_PAGE      equ     $40     ; 32 bytes for backgrounds
MUX_PAGE        equ     $A0     ; 64 bytes for the multiplexers
GAME_PAGE       equ     $E0

back_screen     equ     ENGINE_PAGE+0   ; word: the screen that is drawn on
front_screen    equ     ENGINE_PAGE+2   ; word: the screen that is shown
scroll_vy       equ     ENGINE_PAGE+4   ; word: added to every sprite's y in each frame
scroll_vx       equ     ENGINE_PAGE+6   ; word: and to its x
first_sprite    equ     ENGINE_PAGE+8   ; word: the live sprite that is drawn first, or 0
frame_count     equ     ENGINE_PAGE+10  ; word: calls of screen_flip
score           equ     ENGINE_PAGE+12  ; 3 bytes: six BCD digits
ENGINE_PRIVATE  equ     ENGINE_PAGE+15

        ifne    ENGINE_TEXT
text_ink        equ     ENGINE_PAGE+62  ; byte: a byte of the letters' colour
text_paper      equ     ENGINE_PAGE+63  ; byte: and of the colour around them
        ifeq    SCREEN_PIXEL_BITS-1
TEXT_HEIGHT     equ     8               ; rows of a character, which is one byte wide
        else
TEXT_HEIGHT     equ     6
        endc
        endc

SCREEN_0        equ     $0400
SCREEN_1        equ     SCREEN_0+SCREEN_BYTES
SPRITE_POOL     equ     SCREEN_1+SCREEN_BYTES
        ifndef  POOL_SPRITES
POOL_SPRITES    equ     72
        endc
ENGINE_POOL_END equ     SPRITE_POOL+POOL_SPRITES*SPRITE_SIZE
        ifle    POOL_SPRITES
        error   "POOL_SPRITES must be at least 1"
        endc

; Never below $2800, where loading a game would overwrite the BASIC that is loading it.
        ifgt    ENGINE_POOL_END-$2800
ENGINE_BUFFERS_END equ  (ENGINE_POOL_END+255)/256*256
        else
ENGINE_BUFFERS_END equ  $2800
        endc

; A game's code and data can start at ENGINE_RAM_END. With ENGINE_CARRIED, engine.inc defines it.
        ifndef  ENGINE_CARRIED
ENGINE_RAM_END  equ     ENGINE_BUFFERS_END
        endc

        ifne    ENGINE_STILL|ENGINE_SAVE_UNDER
still_left_out  equ     TILES_PAGE+31   ; byte: sprites not drawn because the still RAM was full

; What still_start needs, besides the clean copy. For each screen: an end, 5 bytes for any sprite,
; and 4 that stay free for those which still_update notes without looking for room.
STILL_RAM_SIZE  equ     2*(4+(5+4)*POOL_SPRITES)
        endc

; The bits that input_read gives.
INPUT_UP        equ     $01
INPUT_DOWN      equ     $02
INPUT_LEFT      equ     $04
INPUT_RIGHT     equ     $08
INPUT_FIRE      equ     $10
