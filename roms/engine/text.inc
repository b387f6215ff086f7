; Text, in cells one byte wide and TEXT_HEIGHT rows high.

text_place      equ     scratch+9       ; word: the next cell's offset from the start of a screen
text_room       equ     scratch+11      ; byte: cells left on this row
TEXT_GLYPH_ROWS equ     TEXT_HEIGHT-1

; Colours the rows of the glyph at X, from \1 on.
text_rows macro
        lda     \1+0,x
        anda    <cell_bytes+7
        eora    <text_paper
        sta     <cell_bytes+\1
        iflt    \1+1-TEXT_GLYPH_ROWS
        text_rows \1+1
        endc
        endm

; text_draw: write text in text_ink on text_paper. Small letters show as capitals, and a character
;           that the font lacks as a question mark. Only cells that are wholly on the screen show.
; in:       U = the text, which a 0 ends; A = the top row, in pixels; B = the column, from 0 to 31
; clobbers: D, Y, U, CC
; cycles:   94 + 376*characters
text_draw
        pshs    x
        jsr     text_begin
next@   ldb     ,u+
        beq     done@
        bsr     text_character
        bra     next@
done@   puls    x,pc

; text_digits: write a number that is kept as BCD, as the score is.
; in:       U = its first byte, Y = how many, from 1 up; A and B as for text_draw
; clobbers: D, Y, U, CC
; cycles:   89 + 762*bytes
text_digits
        pshs    x,y
        jsr     text_begin
pair@   ldb     ,u
        lsrb
        lsrb
        lsrb
        lsrb
        bsr     digit@
        ldb     ,u+
        andb    #$0F
        bsr     digit@
        dec     3,s
        bne     pair@
        puls    x,y,pc
digit@  addb    #'0

; Writes character B in the next cell. Clobbers D, X, Y and CC.
text_character
        lda     <text_room
        beq     done@
        dec     <text_room
        subb    #32
        cmpb    #64
        blo     known@
        subb    #'a-32
        cmpb    #26
        blo     small@
        ldb     #'?-'A
small@  addb    #'A-32
known@  lda     #TEXT_GLYPH_ROWS
        mul
        addd    #text_font
        tfr     d,x
        ldb     <text_ink
        eorb    <text_paper
        stb     <cell_bytes+7           ; the bits in which they differ
        text_rows 0
        lda     <text_paper
        sta     <cell_bytes+TEXT_GLYPH_ROWS
        ldd     <text_place
        inc     <text_place+1           ; a row never crosses a page
        pshs    u
        jsr     background_put
        puls    u
done@   rts

; Starts at row A and column B. Clobbers D and CC.
text_begin
        clr     <text_room
        cmpa    #SCREEN_HEIGHT-TEXT_HEIGHT
        bhi     done@
        cmpb    #ROW_BYTES
        bhs     done@
        stb     <text_place+1
        negb
        addb    #ROW_BYTES
        stb     <text_room
        ldb     #ROW_BYTES
        mul
        orb     <text_place+1
        std     <text_place
        lda     #TEXT_HEIGHT
        sta     <cell_rows
done@   rts

        include "font.inc"
