; The score.

DIGIT_ROWS      equ     5

; score_add: add to the score, which wraps after 999999.
; in:       D = four BCD digits
; clobbers: D, CC
; cycles:   51
score_add
        exg     a,b
        adda    <score+2
        daa
        sta     <score+2
        tfr     b,a
        adca    <score+1
        daa
        sta     <score+1
        lda     <score
        adca    #0
        daa
        sta     <score
        rts

; score_draw: draw the score, 24x5 pixels, by inverting what is there: yellow on blue.
; in:       U = the address of its top left byte
; out:      U = the byte to its right
; clobbers: D, X, Y, CC
; cycles:   699
score_draw
        ldy     #score
pair@   ldb     ,y+
        bsr     digits_draw
        cmpy    #score+3
        blo     pair@
        rts

; digits_draw: draw two digits, 8x5 pixels, by inverting what is there.
; in:       B = two BCD digits, U = the address of the top left byte
; out:      U = the byte to their right
; clobbers: D, X, CC
; cycles:   209
digits_draw
        pshs    b
        lsrb
        lsrb
        lsrb
        lsrb
        bsr     digit@
        puls    b
        andb    #$0F
digit@  lda     #DIGIT_ROWS
        mul
        ldx     #digit_shapes
        abx
        ldd     1,x
        eora    1*ROW_BYTES,u
        eorb    2*ROW_BYTES,u
        sta     1*ROW_BYTES,u
        stb     2*ROW_BYTES,u
        lda     ,x
        eora    ,u
        sta     ,u+
        ldd     3,x
        eora    3*ROW_BYTES-1,u
        eorb    4*ROW_BYTES-1,u
        sta     3*ROW_BYTES-1,u
        stb     4*ROW_BYTES-1,u
        rts

digit_shapes
        fcb     $FC,$CC,$CC,$CC,$FC
        fcb     $30,$F0,$30,$30,$FC
        fcb     $FC,$0C,$FC,$C0,$FC
        fcb     $FC,$0C,$3C,$0C,$FC
        fcb     $CC,$CC,$FC,$0C,$0C
        fcb     $FC,$C0,$FC,$0C,$FC
        fcb     $FC,$C0,$FC,$CC,$FC
        fcb     $FC,$0C,$0C,$30,$30
        fcb     $FC,$CC,$FC,$CC,$FC
        fcb     $FC,$CC,$FC,$0C,$FC
