; Choosing how to draw a sprite, and clipping it at the top and the bottom.

TUNED_SIZE      equ     12

; sprite_draw: draw a sprite on the back screen by its image's method, clipped on all four sides.
; in:       X = the sprite, or just its first six bytes: y, x and image
; out:      carry set if none of its bytes is on the screen
; clobbers: D, Y, U, CC
; cycles:   75 to 4080, for a 12x12 image; the most is for a plain one at a side
sprite_draw
        pshs    x
        ldy     SPRITE_IMAGE,x
        ldd     SPRITE_Y,x
        cmpd    IMAGE_Y_LIMIT,y
        bhs     masked@
        andb    #ROW_BITS
        adda    <back_screen
        tfr     d,u
        ldd     SPRITE_X,x
        cmpd    IMAGE_X_LIMIT,y
        bhs     masked@
        leau    a,u
        rolb
        rolb
        rolb
        rolb
        andb    #6                      ; twice the shift
        addb    #IMAGE_ROUTINES
        jsr     [b,y]
        clra
        puls    x,pc
masked@ bsr     draw_masked
        lsr     <left_screen
        puls    x,pc

; Where every way of drawing ends if there is nothing to draw.
off_screen
        inc     <left_screen
        rts

; Turns the y in D into a row number in A.
y_to_row macro
        lslb
        rola
        lslb
        rola
        lslb
        rola
        endm

; Draws the sprite at X from the data of its image, at Y. It works out the rows, then jumps on with
; U = the address of the first one on the screen. Clobbers D, X, Y, U and CC.
draw_masked
        ldd     SPRITE_Y,x
        bmi     above@
        cmpa    #SCREEN_BYTES/256
        bhs     off_screen
        andb    #ROW_BITS
        adda    <back_screen
        tfr     d,u
        suba    <back_screen
        y_to_row
        stb     <draw_rows_above        ; none: the shifts have emptied B
        nega
        adda    #SCREEN_HEIGHT
        cmpa    IMAGE_HEIGHT,y
        bls     rows@
        lda     IMAGE_HEIGHT,y
        bra     rows@
above@  cmpa    #-256*Y_SCALE/256
        blt     off_screen
        ldu     <back_screen
        y_to_row
        nega
        sta     <draw_rows_above
        nega
        adda    IMAGE_HEIGHT,y
        bcc     off_screen
        cmpa    #SCREEN_HEIGHT
        bls     rows@
        lda     #SCREEN_HEIGHT
rows@   sta     <draw_rows
        beq     off_screen
        lda     IMAGE_FORMAT,y
        lbeq    draw_shifted
        ldd     IMAGE_WIDTH,y
        cmpd    #TUNED_SIZE*256+TUNED_SIZE
        beq     clip_sides
        jmp     draw_any_size
