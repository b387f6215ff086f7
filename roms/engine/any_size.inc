; Pre-shifted images of any size, and clipping them at the sides.

; Takes over from draw_masked for a pre-shifted image that is not 12x12.
draw_any_size
        ldb     IMAGE_WIDTH,y
        addb    #6
        bsr     measure_data
        ldd     <draw_plane
        lslb
        rola                            ; the size of a copy
        lsl     <draw_shift
        bcc     odd@
        leax    d,x
        leax    d,x
odd@    lsl     <draw_shift
        bcc     clip_block
        leax    d,x

; Draws rows of mask at X, as measure_data describes them, from the row at U.
clip_block
        lda     <draw_column
        bmi     left@
        leau    a,u
        nega
        adda    #ROW_BYTES
        ble     gone@
        cmpa    <draw_stride
        bls     draw@
        lda     <draw_stride
        bra     draw@
gone@   jmp     off_screen
left@   tfr     a,b
        negb
        abx
        adda    <draw_stride
        ble     gone@
draw@   jmp     draw_columns

; For the sprite at X and its image at Y, whose rows have B / 4 bytes: sets draw_column, draw_shift,
; draw_stride and draw_plane, and gives X = the first row of mask that is on the screen.
measure_data
        lsrb
        lsrb
        stb     <draw_stride
        lda     IMAGE_HEIGHT,y
        mul
        std     <draw_plane
        ldd     SPRITE_X,x
        std     <draw_column
        lda     <draw_stride
        ldb     <draw_rows_above
        mul
        addd    IMAGE_DATA,y
        tfr     d,x
        rts
