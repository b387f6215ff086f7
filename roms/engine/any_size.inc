; Pre-shifted images of any size, and clipping them at the sides.

; Takes over from draw_masked for a pre-shifted image that has no tuned routines.
draw_any_size
        ldd     SPRITE_X,x
        std     <draw_column
        engine_image_step
        sta     <scratch
        addb    IMAGE_WIDTH,y
        bsr     measure_data
        lda     <scratch
        ldb     <draw_shift
        mul                             ; A is the number of the copy
        lsla
        ldb     <draw_stride
        mul
        lda     IMAGE_HEIGHT,y
        mul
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

; For the image at Y, whose rows hold B pixels: sets draw_stride and draw_plane, and gives X = the
; first row of mask that is on the screen.
measure_data
        engine_whole_bytes
        stb     <draw_stride
        lda     IMAGE_HEIGHT,y
        mul
        std     <draw_plane
        lda     <draw_stride
        ldb     <draw_rows_above
        mul
        addd    IMAGE_DATA,y
        tfr     d,x
        rts
