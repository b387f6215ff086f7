; A frame of every sprite's life, over a background that is painted afresh.
;
; The limits' high bytes settle most clip tests, 3 cycles sooner than the words would. An image that
; is not compiled has an x limit of 0, so it needs no test of its own. An animation's step is taken
; in the loop, and each shift has its own copy of the loop's end, to save calls and branches.

; With B = x's low byte, uses macro \1 on the offset of that shift's routine, and on \2.
update_by_shift macro
        ifeq    SCREEN_SHIFTS-4
        lslb
        bcs     shift_2@
        bmi     shift_1@
        \1      IMAGE_ROUTINES,\2
shift_1@
        \1      IMAGE_ROUTINES+2,\2
shift_2@
        bmi     shift_3@
        \1      IMAGE_ROUTINES+4,\2
shift_3@
        \1      IMAGE_ROUTINES+6,\2
        else
        engine_shift_offset
        addb    #IMAGE_ROUTINES
        \1      b,\2
        endc
        endm

update_draw macro
        jsr     [\1,y]
        ldx     <current_sprite
        ldx     SPRITE_NEXT,x
        bne     \2
        rts
        endm

; sprites_update: for each live sprite, call its behaviour, animate it, move it and draw it on the
;           back screen. If none of it is on the screen, call its leave routine.
; clobbers: D, X, Y, U, CC
; cycles:   86 + 128*sprites to 93 + 128*sprites, and their own routines, for small compiled sprites
;           well inside the screen whose images stay as they are. If the first is not small it is
;           34 + 146*sprites, and while the screen scrolls up to 16 more than that
sprites_update
        lda     <dying_sprites
        bne     dying@
live@   ldx     <first_sprite
        beq     none@
        ifne    ENGINE_SMALL
        jsr     [SPRITE_BEHAVE,x]
        ldu     SPRITE_IMAGE,x
        lda     IMAGE_FORMAT,u
        bpl     first@
        ldd     <scroll_vy
        bne     first@
        ldd     <scroll_vx
        bne     first@
        lda     <back_screen
        ora     <update_scrolls
        cmpa    #SCREEN_0/256
        lbeq    update_behaved_0
        cmpa    #SCREEN_1/256
        lbeq    update_behaved_1
        bra     first@
        else
        bra     update_any
        endc
dying@  jsr     sprites_recycle
        bra     live@
none@   rts
ended@  leau    ,y
        cmpu    #ANIMATION_FREE
        bhi     take@
        jsr     sprite_next_step
        bra     move@
step@   ldu     SPRITE_ANIMATION,x
take@   pulu    a,y
        sta     SPRITE_TIMER,x
        beq     ended@
        stu     SPRITE_ANIMATION,x
        sty     SPRITE_IMAGE,x
        engine_move_y 1
        cmpa    IMAGE_Y_LIMIT,y
        blo     row@
low@    cmpd    IMAGE_Y_LIMIT,y
        blo     row@
        engine_move_x 1
        jsr     draw_masked
        bra     drawn@
right@  cmpd    IMAGE_X_LIMIT,y
        blo     column@
        jsr     draw_all_rows
drawn@  ldx     <current_sprite
        lsr     <left_screen
        bcc     next@
        jsr     [SPRITE_LEAVE,x]
next@   ldx     SPRITE_NEXT,x
        bne     update_any
        rts
update_any equ  *
        jsr     [SPRITE_BEHAVE,x]
first@  stx     <current_sprite
        dec     SPRITE_TIMER,x
        beq     step@
        ldy     SPRITE_IMAGE,x
move@   engine_move_y 1
        cmpa    IMAGE_Y_LIMIT,y
        bhs     low@
row@    andb    #ROW_BITS
        adda    <back_screen
        tfr     d,u
        engine_move_x 1
        cmpa    IMAGE_X_LIMIT,y
        bhs     right@
column@ leau    a,u
        update_by_shift update_draw,update_any

        ifne    ENGINE_SMALL
        include "update_small.inc"
        endc
