; One scene of two sprites, drawn in four lanes: by the reference loop and by the engine's three
; methods. Each draw_by_ routine is called once for each sprite, so a profile compares them.
        include "engine/definitions.inc"

LANES           equ     4
LANE_ROWS       equ     SCREEN_HEIGHT/LANES
LABEL_ROWS      equ     5
LABEL_BYTES     equ     14
SCENE_TOP       equ     LABEL_ROWS+3
SCENE_ROWS      equ     LANE_ROWS-SCENE_TOP
SIZE            equ     12
COPY_BYTES      equ     96

; Each frame of the sheet is kept in RAM in four forms.
FORM_COMPILED   equ     0
FORM_SHIFTED    equ     IMAGE_SIZE
FORM_PRESHIFTED equ     2*IMAGE_SIZE
FORM_COPIES     equ     3*IMAGE_SIZE            ; the pre-shifted image's data
FORM_REORDERED  equ     FORM_COPIES+2*COPY_BYTES ; shifts 2 and 3, and then 0 and 1 again
FORMS_SIZE      equ     FORM_REORDERED+4*COPY_BYTES
FORMS           equ     ENGINE_RAM_END

lane_sprite     equ     GAME_PAGE               ; y, x and image, as sprite_draw takes them
next_selection  equ     GAME_PAGE+6             ; word: an entry of `selections`

        org     CARTRIDGE
start   jsr     engine_init
        ldu     #SCREEN_0
        jsr     paint_labels
        ldu     #SCREEN_1
        jsr     paint_labels
        jsr     make_forms
        jsr     spawn_scene
        ldx     #selections
        stx     <next_selection

main_loop
        jsr     clear_lanes
        ldx     <first_sprite
next@   bsr     move_sprite
        jsr     draw_by_reference_loop
        bsr     draw_by_shifting
        bsr     draw_by_preshifted_copies
        bsr     draw_by_compiled_code
        ldx     SPRITE_NEXT,x
        bne     next@
        jsr     screen_flip
        bra     main_loop

move_sprite
        jsr     [SPRITE_BEHAVE,x]
        dec     SPRITE_TIMER,x
        bne     move@
        jsr     sprite_next_step
move@   jsr     sprite_move
        ldd     SPRITE_X,x
        std     <lane_sprite+SPRITE_X
        rts

; Has the engine draw the sprite at X in lane \1, from form \2 of its image.
draw_in_lane macro
        pshs    x
        ldd     SPRITE_Y,x
        addd    #\1*LANE_ROWS*Y_SCALE
        std     <lane_sprite+SPRITE_Y
        ldd     SPRITE_IMAGE,x
        addd    #\2
        std     <lane_sprite+SPRITE_IMAGE
        ldx     #lane_sprite
        jsr     sprite_draw
        puls    x,pc
        endm

draw_by_shifting
        draw_in_lane 1,FORM_SHIFTED
draw_by_preshifted_copies
        draw_in_lane 2,FORM_PRESHIFTED
draw_by_compiled_code
        draw_in_lane 3,FORM_COMPILED

        include "reference.inc"
        include "scene.inc"
        include "engine/engine_code.inc"
        include "art/methods.inc"
        align   256                     ; XRoar takes any odd bytes for a header

        assert  *<=CARTRIDGE_END,"the demo outgrows its cartridge"
