; A frame of every sprite's life.

; Adds velocity \2 and scroll velocity \3 to position \1 of the sprite at X, and leaves it in D.
move_along macro
        ldd     \1,x
        addd    \2,x
        addd    <\3
        std     \1,x
        endm

; sprite_move: add a sprite's own velocity and the scroll velocity to its position.
; in:       X = the sprite
; clobbers: D, CC
; cycles:   53
sprite_move
        move_along SPRITE_Y,SPRITE_VY,scroll_vy
        move_along SPRITE_X,SPRITE_VX,scroll_vx
        rts

; sprites_update: for each live sprite, call its behaviour, animate it, move it and draw it on the
;           back screen. If none of it is on the screen, call its leave routine.
; clobbers: D, X, Y, U, CC
; cycles:   34 + 146*sprites, and their own routines, for compiled sprites well inside the screen
;           whose images stay as they are
;
; The limits' high bytes settle most clip tests, 3 cycles sooner than the words would. An image that
; is not compiled has an x limit of 0, so it needs no test of its own. An animation's step is taken
; here, and each shift has its own copy of the loop's end, to save calls and branches.
sprites_update
        jsr     sprites_recycle
        ldx     <first_sprite
        bne     sprite@
        rts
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
        move_along SPRITE_Y,SPRITE_VY,scroll_vy
        cmpa    IMAGE_Y_LIMIT,y
        blo     row@
low@    cmpd    IMAGE_Y_LIMIT,y
        blo     row@
        move_along SPRITE_X,SPRITE_VX,scroll_vx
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
        bne     sprite@
        rts
sprite@ stx     <current_sprite
        jsr     [SPRITE_BEHAVE,x]
        dec     SPRITE_TIMER,x
        beq     step@
        ldy     SPRITE_IMAGE,x
move@   move_along SPRITE_Y,SPRITE_VY,scroll_vy
        cmpa    IMAGE_Y_LIMIT,y
        bhs     low@
row@    andb    #ROW_BITS
        adda    <back_screen
        tfr     d,u
        move_along SPRITE_X,SPRITE_VX,scroll_vx
        cmpa    IMAGE_X_LIMIT,y
        bhs     right@
column@ leau    a,u
        lslb
        bcs     shift_2@
        bmi     shift_1@
        jsr     [IMAGE_ROUTINES,y]
        ldx     <current_sprite
        ldx     SPRITE_NEXT,x
        bne     sprite@
        rts
shift_1@
        jsr     [IMAGE_ROUTINES+2,y]
        ldx     <current_sprite
        ldx     SPRITE_NEXT,x
        bne     sprite@
        rts
shift_2@
        bmi     shift_3@
        jsr     [IMAGE_ROUTINES+4,y]
        ldx     <current_sprite
        ldx     SPRITE_NEXT,x
        bne     sprite@
        rts
shift_3@
        jsr     [IMAGE_ROUTINES+6,y]
        ldx     <current_sprite
        ldx     SPRITE_NEXT,x
        bne     sprite@
        rts
