; sprites_update's quick loops, one for each screen. It takes them if the first sprite's image has
; FORMAT_SMALL and, after that sprite's behaviour, nothing scrolls. A small image's routines keep Y,
; so here the sprite is in Y and its image in X, and its size is known well enough for most clip tests.

; Adds velocity \2 to position \1 of the sprite at Y, and leaves it in D.
update_small_move macro
        ldd     \1,y
        addd    \2,y
        std     \1,y
        endm

update_small_draw macro
        jsr     [\1,x]
        ldx     SPRITE_NEXT,y
        bne     \2
        jmp     update_catch_up
        endm

; The loop for SCREEN_\1.
update_small_loop macro
ended@  leau    ,x
        cmpx    #ANIMATION_FREE
        bhi     take@
        leax    ,y
        jsr     sprite_next_step
        exg     x,y
        bra     image@
step@   ldu     SPRITE_ANIMATION,y
take@   pulu    a,x
        sta     SPRITE_TIMER,y
        beq     ended@
        stu     SPRITE_ANIMATION,y
        stx     SPRITE_IMAGE,y
        lda     IMAGE_FORMAT,x
        bmi     small@
other@  jsr     update_other
        bra     drawn@
low@    cmpd    IMAGE_Y_LIMIT,x
        blo     row@
        update_small_move SPRITE_X,SPRITE_VX
        bra     edge@
right@  cmpd    IMAGE_X_LIMIT,x
        blo     column@
edge@   exg     x,y
        stx     <current_sprite
        jsr     draw_masked
drawn@  ldx     <current_sprite
        lsr     <left_screen
        bcc     next@
        jsr     [SPRITE_LEAVE,x]
next@   ldx     SPRITE_NEXT,x
        bne     update_small_\1
        jmp     update_catch_up
update_small_\1 equ *
        jsr     [SPRITE_BEHAVE,x]
update_behaved_\1 equ *
        leay    ,x
        dec     SPRITE_TIMER,x
        beq     step@
        ldx     SPRITE_IMAGE,y
image@  lda     IMAGE_FORMAT,x
        bpl     other@
small@  update_small_move SPRITE_Y,SPRITE_VY
        cmpa    #SMALL_Y_LIMIT
        bhs     low@
row@    andb    #ROW_BITS
        adda    #SCREEN_\1/256
        tfr     d,u
        update_small_move SPRITE_X,SPRITE_VX
        cmpa    #SMALL_X_LIMIT
        bhs     right@
column@ leau    a,u
        update_by_shift update_small_draw,update_small_\1
        endm

        update_small_loop 0
        update_small_loop 1

; Moves and draws the sprite at Y, whose image at X is not small, and makes it current_sprite.
update_other equ *
        exg     x,y
        stx     <current_sprite
        engine_move_y 0
        cmpd    IMAGE_Y_LIMIT,y
        bhs     clipped@
        andb    #ROW_BITS
        adda    <back_screen
        tfr     d,u
        engine_move_x 0
        cmpd    IMAGE_X_LIMIT,y
        lbhs    draw_all_rows
        leau    a,u
        engine_shift_offset
        addb    #IMAGE_ROUTINES
        jmp     [b,y]
clipped@
        engine_move_x 0
        jmp     draw_masked

; If a later behaviour has begun a scroll, the sprites catch up with it, and from now on
; sprites_update keeps out of these loops.
update_catch_up equ *
        ldd     <scroll_vy
        bne     begun@
        ldd     <scroll_vx
        bne     begun@
        rts
begun@  lda     #$80
        sta     <update_scrolls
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
