; Animation: changing a sprite's image as frames pass.

; sprite_animate: start an animation, from its first step.
; in:       X = the sprite, U = the animation, or 0 for a blank image that the game replaces
; clobbers: D, U, CC
; cycles:   33 to 42
sprite_animate
        stu     SPRITE_ANIMATION,x
        bne     start@
        ldu     #animation_none
        stu     SPRITE_ANIMATION,x
        ldd     #image_blank
        bra     show@
start@  ldd     1,u
show@   std     SPRITE_IMAGE,x
        lda     #1                      ; the step's time starts when it is first drawn
        sta     SPRITE_TIMER,x
        rts

; sprite_next_step: take an animation's next step. It is due when DEC SPRITE_TIMER,X gives 0.
; in:       X = the sprite
; out:      Y = its image
; clobbers: D, U, CC
; cycles:   40 to 172
sprite_next_step
        ldu     SPRITE_ANIMATION,x
        pulu    a,y
        sta     SPRITE_TIMER,x
        beq     ended@
        stu     SPRITE_ANIMATION,x
        sty     SPRITE_IMAGE,x
        rts
ended@  cmpy    #ANIMATION_FREE
        bhi     loop@
        blo     stop@
        jsr     sprite_free
stop@   ldy     SPRITE_IMAGE,x
        rts
loop@   sty     SPRITE_ANIMATION,x
        bra     sprite_next_step

animation_none
        fcb     0
        fdb     ANIMATION_STOP

; It has no rows, so it is never on the screen.
image_blank
        fdb     0,0
        fcb     0,0,FORMAT_PLAIN
        fdb     0
