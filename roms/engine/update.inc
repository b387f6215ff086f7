; A frame of every sprite's life, over a background that is painted afresh.
;
; The limits' high bytes settle most clip tests, 3 cycles sooner than the words would. An image that
; is not compiled has an x limit of 0, so it needs no test of its own. An animation's step is taken
; in the loop, and each shift has its own copy of the loop's end, to save calls and branches.

; Goes on to the next sprite in loop \1. If that adds the scroll velocity, \2 is not 0.
update_next macro
        ldx     SPRITE_NEXT,x
        bne     update_\1
        ifne    \2
        rts
        else
        jmp     update_check_scroll
        endc
        endm

update_draw macro
        jsr     [\3,y]
        ldx     <current_sprite
        update_next \1,\2
        endm

; The loop update_\1, which takes X = the first sprite. It adds the scroll velocity if \2 is not 0.
; \3 is the operand that gives the back screen's high byte.
update_loop macro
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
        engine_move_y \2
        cmpa    IMAGE_Y_LIMIT,y
        blo     row@
low@    cmpd    IMAGE_Y_LIMIT,y
        blo     row@
        engine_move_x \2
        jsr     draw_masked
        bra     drawn@
right@  cmpd    IMAGE_X_LIMIT,y
        blo     column@
        jsr     draw_all_rows
drawn@  ldx     <current_sprite
        lsr     <left_screen
        bcc     next@
        jsr     [SPRITE_LEAVE,x]
next@   update_next \1,\2
update_\1 equ   *
        stx     <current_sprite
        jsr     [SPRITE_BEHAVE,x]
        dec     SPRITE_TIMER,x
        beq     step@
        ldy     SPRITE_IMAGE,x
move@   engine_move_y \2
        cmpa    IMAGE_Y_LIMIT,y
        bhs     low@
row@    andb    #ROW_BITS
        adda    \3
        tfr     d,u
        engine_move_x \2
        cmpa    IMAGE_X_LIMIT,y
        bhs     right@
column@ leau    a,u
        ifeq    SCREEN_SHIFTS-4
        lslb
        bcs     shift_2@
        bmi     shift_1@
        update_draw \1,\2,IMAGE_ROUTINES
shift_1@
        update_draw \1,\2,IMAGE_ROUTINES+2
shift_2@
        bmi     shift_3@
        update_draw \1,\2,IMAGE_ROUTINES+4
shift_3@
        update_draw \1,\2,IMAGE_ROUTINES+6
        else
        engine_shift_offset
        addb    #IMAGE_ROUTINES
        update_draw \1,\2,b
        endc
        endm

; sprites_update: for each live sprite, call its behaviour, animate it, move it and draw it on the
;           back screen. If none of it is on the screen, call its leave routine.
; clobbers: D, X, Y, U, CC
; cycles:   70 + 132*sprites to 78 + 132*sprites, and their own routines, for compiled sprites well
;           inside the screen whose images stay as they are; 14 more for each while it scrolls
sprites_update
        ldx     <dying_sprites
        bne     dying@
live@   ldx     <first_sprite
        beq     none@
        ifne    ENGINE_UNSCROLLED
        ldd     <scroll_vy
        bne     any@
        ldd     <scroll_vx
        bne     any@
        lda     <back_screen
        ora     <update_variant
        cmpa    #SCREEN_0/256
        beq     update_screen_0
        cmpa    #SCREEN_1/256
        lbeq    update_screen_1
        endc
any@    jmp     update_scrolling
dying@  jsr     sprites_recycle
        bra     live@
none@   rts
        ifne    ENGINE_UNSCROLLED
        update_loop screen_0,0,#SCREEN_0/256
        update_loop screen_1,0,#SCREEN_1/256
; If a behaviour has begun a scroll, the sprites catch up with it, and later frames allow for that.
update_check_scroll equ *
        ldd     <scroll_vy
        bne     begun@
        ldd     <scroll_vx
        bne     begun@
        rts
begun@  lda     #$80
        sta     <update_variant
        ldx     <first_sprite
        beq     caught@
catch@  ldd     SPRITE_Y,x
        addd    <scroll_vy
        std     SPRITE_Y,x
        ldd     SPRITE_X,x
        addd    <scroll_vx
        std     SPRITE_X,x
        ldx     SPRITE_NEXT,x
        bne     catch@
caught@ rts
        endc
        update_loop scrolling,1,<back_screen
