; Mask and pixel data of any size, drawn a row at a time.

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
        bls     draw_columns
        lda     <draw_stride
        bra     draw_columns
gone@   jmp     off_screen
left@   tfr     a,b
        negb
        abx
        adda    <draw_stride
        ble     gone@

; Draws A columns of draw_rows rows, from the mask at X, at U.
draw_columns
        ldy     #column_loops-2
        lsla
        ldd     a,y
        std     <draw_entry
        ldd     <draw_plane
        leay    d,x
        jmp     [draw_entry]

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

; Draws the byte or two at offset \2, if a row of \1 bytes reaches it.
masked_bytes macro
        ifgt    \1-\2-1
        ldd     \2,u
        anda    \2,x
        andb    \2+1,x
        addd    \2,y
        std     \2,u
        endc
        ifeq    \1-\2-1
        lda     \2,u
        anda    \2,x
        ora     \2,y
        sta     \2,u
        endc
        endm

column_loop macro
columns_\1 equ  *
        masked_bytes \1,0
        masked_bytes \1,2
        masked_bytes \1,4
        masked_bytes \1,6
        ldb     <draw_stride
        abx
        leay    b,y
        leau    ROW_BYTES,u
        dec     <draw_rows
        bne     columns_\1
        rts
        endm

        column_loop 1
        column_loop 2
        column_loop 3
        column_loop 4
        column_loop 5
        column_loop 6
        column_loop 7

column_loops
        fdb     columns_1,columns_2,columns_3,columns_4,columns_5,columns_6,columns_7
