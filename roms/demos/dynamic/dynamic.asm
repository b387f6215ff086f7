; A wyvern of six sprites, over a twist of fire and frost: 32 sprites from 6 slots, with an
; interrupt for each sprite that has to wait for a slot.
;
; The wyvern's two rows touch, so it needs all six slots. Everything rises and falls together, and
; no seven sprites ever come within the 18 lines that a slot takes to serve one.
        include "engine/definitions.inc"
        include "demos/stage/cast.inc"

        org     CARTRIDGE
        jmp     start
        include "demos/stage/stage.inc"
        include "demos/stage/night.inc"
        include "demos/stage/swing.inc"

SLOTS           equ     6
PARTS           equ     6
FLAMES          equ     26
TOP             equ     2*CARD_Y_SCALE
FLAME_STEP      equ     CARD_Y_SCALE*13/4
FLAME_TWIST     equ     5               ; phase, from each flame to the next
RISE            equ     60*CARD_Y_SCALE
WYVERN_SWAY     equ     120*CARD_X_SCALE
FLAME_SWAY      equ     124*CARD_X_SCALE
WYVERN_LEFT     equ     ((CARD_WIDTH-4*CARD_SIDE)*CARD_X_SCALE-WYVERN_SWAY)/2
FLAME_LEFT      equ     ((CARD_WIDTH-CARD_SIDE)*CARD_X_SCALE-FLAME_SWAY)/2

next_y          equ     DEMO_PAGE+0     ; word
next_phase      equ     DEMO_PAGE+2     ; byte

start   jsr     engine_init
        jsr     night_show
        caption NIGHT_LAST_TEXT,ALL_LIT,ALL_DARK,title
        jsr     card_init
        upload_all wings_up,images_end
        ldd     #CARD_DYNAMIC*256+SLOTS
        jsr     card_method
        bsr     add_wyvern
        bsr     add_flames

play    jsr     mux_update
        jsr     card_show
        bra     play

; The parts start side by side and have the same velocities ever after. card_show takes them all at
; one moment, so they cannot come apart.
add_wyvern
        ldy     #parts
part@   pshs    y
        ldu     #part_kind
        jsr     sprite_spawn
        puls    y
        ldd     ,y++
        std     SPRITE_Y,x
        ldd     ,y++
        std     SPRITE_X,x
        leau    ,y
        jsr     sprite_animate
        ldb     #64
        swing_from SPRITE_X,SPRITE_X_PHASE,wyvern_sway
        leay    FLIPBOOK_SIZE,y
        cmpy    #parts_end
        blo     part@
        rts

add_flames
        clr     <next_phase
        ldd     #TOP+2*CARD_SIDE*CARD_Y_SCALE
        std     <next_y
pair@   ldu     #fire_kind
        bsr     flame@
        ldu     #frost_kind
        bsr     flame@
        cmpd    #TOP+2*CARD_SIDE*CARD_Y_SCALE+FLAMES*FLAME_STEP
        blo     pair@
        rts
flame@  jsr     sprite_spawn
        ldd     #FLAME_LEFT
        std     SPRITE_X,x
        ldb     <next_phase
        subb    #FLAME_TWIST+64         ; half a swing on: the two strands are opposite
        stb     <next_phase
        swing_from SPRITE_X,SPRITE_X_PHASE,flame_sway
        ldd     <next_y
        std     SPRITE_Y,x
        addd    #FLAME_STEP
        std     <next_y
        rts

soar
        swing   SPRITE_VY,SPRITE_Y_PHASE,rising
        swing   SPRITE_VX,SPRITE_X_PHASE,wyvern_sway
        rts

twist
        swing   SPRITE_VY,SPRITE_Y_PHASE,rising
        swing   SPRITE_VX,SPRITE_X_PHASE,flame_sway
        rts

rising  swing_table 2,RISE
wyvern_sway
        swing_table 1,WYVERN_SWAY
flame_sway
        swing_table 2,FLAME_SWAY

part_kind
        plain_kind 0,soar,0
fire_kind
        plain_kind burning,twist,0
frost_kind
        plain_kind freezing,twist,0

; Part \1 of the wyvern, in row \2 and column \3: its place, and its animation.
part macro
        fdb     TOP+\2*CARD_SIDE*CARD_Y_SCALE,WYVERN_LEFT+\3*CARD_SIDE*CARD_X_SCALE
        card_flipbook \1,\1+PARTS,16
        endm

parts   part    0,0,0
        part    1,0,1
        part    2,0,2
        part    3,0,3
        part    4,1,1
        part    5,1,2
parts_end

burning card_flipbook 12,13,5
freezing
        card_flipbook 14,15,7

title   fcc     "DYNAMIC: 32 SPRITES FROM 6 SLOTS"
        fcb     0

        include "engine/engine_code.inc"
        include "multiplex/mux_common.inc"
        include "multiplex/card.inc"
        include "art/dynamic_wyvern.inc"
images_end
