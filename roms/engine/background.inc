; Writing text and tiles into the background.

background_row macro
        lda     <cell_bytes+\1
        sta     <(\1-4)*ROW_BYTES,x
        sta     <(\1-4)*ROW_BYTES,y
        sta     <(\1-4)*ROW_BYTES,u
        endm

; Writes a column of cell_rows bytes, which is 6 or 8, from cell_bytes, at offset D. Over a still
; background they go to both screens and the clean copy, and otherwise to the back screen alone.
; Clobbers D, X, Y, U and CC.
background_put
        ifne    ENGINE_SAVE_UNDER
        ldx     <still_clean
        beq     write@
        tst     <still_saving
        beq     write@
        jsr     still_patch
        endc
write@  addd    #4*ROW_BYTES
        ldx     <back_screen
        leax    d,x
        ldu     <still_clean
        bne     still@
        leay    ,x
        leau    ,x
        bra     rows@
still@  leau    d,u
        ldy     <front_screen
        leay    d,y
rows@   background_row 0
        background_row 1
        background_row 2
        background_row 3
        background_row 4
        background_row 5
        lda     <cell_rows
        cmpa    #8
        blo     done@
        background_row 6
        background_row 7
done@   rts
