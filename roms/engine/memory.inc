; The RAM that the engine uses. Every routine expects DP = 0.

; The direct page. $60-$9F is left to the system ROM, and $E0-$FF to the game.
ENGINE_PAGE     equ     $00     ; 64 bytes
TILES_PAGE      equ     $40     ; 32 bytes for the scrolling tile background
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

SCREEN_0        equ     $0400
SCREEN_1        equ     SCREEN_0+SCREEN_BYTES
SPRITE_POOL     equ     SCREEN_1+SCREEN_BYTES
POOL_SPRITES    equ     72
ENGINE_RAM_END  equ     $2800           ; a game's code and data can start here

; The bits that input_read gives.
INPUT_UP        equ     $01
INPUT_DOWN      equ     $02
INPUT_LEFT      equ     $04
INPUT_RIGHT     equ     $08
INPUT_FIRE      equ     $10
