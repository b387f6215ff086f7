; A jumping game on the sprite card. Collect the coins and keep clear of the imps and bats.
; Left and right run, and up, space or fire jumps; down drops through a ledge. Enter changes the
; method. The game plays itself until a key or the joystick takes over.
        include "engine/definitions.inc"
        include "demos/stage/cast.inc"

        org     CARTRIDGE
        jmp     start
        include "demos/stage/stage.inc"
        include "demos/stage/scenery.inc"

SLOTS           equ     7               ; the eighth is the hero's
CELL_Y          equ     TILE_ROWS*Y_SCALE
CELL_X          equ     8*X_SCALE
HEIGHT          equ     CARD_SIDE*CARD_Y_SCALE
WIDTH           equ     CARD_SIDE*CARD_X_SCALE
RIGHT           equ     SCREEN_WIDTH*X_SCALE-WIDTH
GROUP_COIN      equ     $01
GROUP_FOE       equ     $02
ENTER_COLUMN    equ     $01
ENTER_ROW       equ     $40             ; on both keyboards

STATUS_ROW      equ     SCREEN_0+ROW_BYTES
HELP_ROW        equ     SCREEN_0+91*ROW_BYTES

controls        equ     DEMO_PAGE+0     ; byte: INPUT_ bits
playing         equ     DEMO_PAGE+1     ; byte: 0 until someone takes over
enter_down      equ     DEMO_PAGE+2     ; byte
method          equ     DEMO_PAGE+3     ; byte
coins_left      equ     DEMO_PAGE+4     ; byte
hero_sprite     equ     DEMO_PAGE+5     ; word
hero_pose       equ     DEMO_PAGE+7     ; word: the animation that is running
hero_safe       equ     DEMO_PAGE+9     ; byte: frames until a foe can hurt it
score_shown     equ     DEMO_PAGE+10    ; word: the score's last four digits

start   jsr     engine_init
        ldx     #world_tiles
        ldy     #world_map
        jsr     scenery_draw
        caption HELP_ROW+1,ALL_YELLOW,ALL_RED,help
        jsr     card_init
        upload_all hero,world_tiles
        clr     <playing
        clr     <enter_down
        clr     <coins_left
        lda     #CARD_BATCHED
        jsr     use_method
        jsr     show_score
        jsr     add_hero
        ldy     #foes
        jsr     add_cast

play    bsr     read_controls
        bsr     read_enter
        jsr     mux_update
        jsr     hero_touch
        lda     <coins_left
        bne     show@
        lda     #COINS
        sta     <coins_left
        ldy     #coins
        jsr     add_cast
show@   jsr     card_show
        ldd     <score+1
        cmpd    <score_shown
        beq     play
        bsr     show_score
        bra     play

read_controls
        jsr     input_read
        beq     idle@
        stb     <playing
idle@   lda     <playing
        bne     done@
        jmp     autopilot
done@   stb     <controls
        rts

read_enter
        lda     #$FF-ENTER_COLUMN
        sta     PIA0_B
        lda     PIA0_A
        coma
        anda    #ENTER_ROW
        ldb     <enter_down
        sta     <enter_down
        cmpb    <enter_down
        blo     pressed@
        rts
pressed@
        lda     <method
        inca
        cmpa    #CARD_BATCHED
        bls     use_method
        clra

; Changes to the method in A, and names it.
use_method
        sta     <method
        ldb     #SLOTS
        jsr     card_method
        lda     <method
        ldb     #METHOD_NAME_SIZE
        mul
        addd    #method_names
        tfr     d,y
        ldd     #ALL_YELLOW*256+ALL_BLUE
        std     <text_ink
        ldu     #STATUS_ROW+ROW_BYTES-METHOD_NAME_SIZE
        jmp     text_draw

show_score
        ldd     <score+1
        std     <score_shown
        ldu     #STATUS_ROW+1
        ldd     #ALL_BLUE*257
        ldx     #GLYPH_ROWS
clear@  std     ,u
        std     2,u
        std     4,u
        leau    ROW_BYTES,u
        leax    -1,x
        bne     clear@
        ldu     #STATUS_ROW+1
        jmp     score_draw

method_names
        fcc     "  ZONES"
        fcb     0
METHOD_NAME_SIZE equ *-method_names
        fcc     "DYNAMIC"
        fcb     0
        fcc     "BATCHED"
        fcb     0

help    fcc     "SPACE: JUMP  ENTER: NEW METHOD"
        fcb     0

        include "hero.inc"
        include "world.inc"
        include "engine/engine_code.inc"
        include "multiplex/mux_common.inc"
        include "multiplex/card.inc"
        include "art/jump_world.inc"
