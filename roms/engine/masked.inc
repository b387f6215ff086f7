; Mask and pixel data of any size, drawn a row at a time.

; Draws A columns of draw_rows rows, from the mask at X, at U.
draw_columns
        ldy     #column_loops-2
        lsla
        ldd     a,y
        std     <draw_entry
        ldd     <draw_plane
        leay    d,x
        jmp     [draw_entry]

; Draws the byte or two at offset \2, if a row of \1 bytes reaches it.
masked_bytes macro
        ifgt    \1-(\2)-1
        ldd     \2,u
        anda    \2,x
        andb    \2+1,x
        addd    \2,y
        std     \2,u
        endc
        ifeq    \1-(\2)-1
        lda     \2,u
        anda    \2,x
        ora     \2,y
        sta     \2,u
        endc
        endm

column_loop macro
columns_\1 equ  *
        masked_bytes \1,0+0              ; lwasm would spend a cycle on an offset of plain 0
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
        ifne    ENGINE_ANY_WIDTH|ENGINE_TUNED_16
        column_loop 3
        endc
        ifne    ENGINE_ANY_WIDTH
        column_loop 4
        column_loop 5
        column_loop 6
        column_loop 7
        endc

column_loops
        fdb     columns_1,columns_2
        ifne    ENGINE_ANY_WIDTH|ENGINE_TUNED_16
        fdb     columns_3
        endc
        ifne    ENGINE_ANY_WIDTH
        fdb     columns_4,columns_5,columns_6,columns_7
        endc
