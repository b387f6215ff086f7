; Choosing how to draw a sprite, and clipping it at the top and the bottom.

TUNED_SIZE      equ     12

; A small image needs no clipping if the high bytes of its position are below these.
SMALL_Y_LIMIT   equ     (SCREEN_HEIGHT+1-SMALL_SIDE)*Y_SCALE/256
SMALL_X_LIMIT   equ     (SCREEN_WIDTH+1-SMALL_SIDE)*X_SCALE/256

; Turns B, the low byte of an x, into twice its shift.
engine_shift_offset macro
        ifeq    SCREEN_SHIFTS-4
        rolb
        rolb
        rolb
        rolb
        else
        lsrb
        lsrb
        lsrb
        lsrb
        endc
        andb    #2*SCREEN_SHIFTS-2
        endm

; sprite_draw: draw a sprite on the back screen by its image's method, clipped on all four sides.
; in:       X = the sprite, or just its first six bytes: y, x and image
; out:      carry set if none of its bytes is on the screen
; clobbers: D, Y, U, CC
; cycles:   75 to 4115, for a 12x12 image; the most is for a plain one at a side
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
        engine_shift_offset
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

; For the sprite at X and its image at Y: sets draw_rows and draw_rows_above, and gives U = the
; address of the first row that is on the screen. Goes to \1 if none is. Clobbers D and CC.
engine_clip_rows macro
        ldd     SPRITE_Y,x
        bmi     above@
        cmpa    #SCREEN_BYTES/256
        bhs     \1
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
above@  cmpa    #-Y_SCALE               ; 256 rows up
        blt     \1
        ldu     <back_screen
        y_to_row
        nega
        sta     <draw_rows_above
        nega
        adda    IMAGE_HEIGHT,y
        bcc     \1
        cmpa    #SCREEN_HEIGHT
        bls     rows@
        lda     #SCREEN_HEIGHT
rows@   sta     <draw_rows
        beq     \1
        endm

; Draws the sprite at X from the data of its image, at Y. It works out the rows, then jumps on with
; U = the address of the first one on the screen. Clobbers D, X, Y, U and CC.
draw_masked
        engine_clip_rows off_screen
        lda     IMAGE_FORMAT,y
        anda    #FORMAT_PRESHIFTED+FORMAT_STEP
        cmpa    #FORMAT_PRESHIFTED
        bne     other@
        ldd     IMAGE_WIDTH,y
        ifne    ENGINE_TUNED_12
        cmpd    #12*256+12
        lbeq    clip_sides_12
        endc
        ifne    ENGINE_TUNED_16
        cmpd    #16*256+16
        lbeq    clip_sides_16
        endc
        jmp     draw_any_size
other@  bita    #FORMAT_PRESHIFTED
        lbne    draw_any_size
        jmp     draw_shifted
