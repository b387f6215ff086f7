; What the multiplexers' demos have in common: lettering, backdrops and swinging motion.

text_ink        equ     GAME_PAGE+0     ; byte: four pixels of the letters' colour,
text_paper      equ     GAME_PAGE+1     ; byte: and four of the colour behind them
stage_count     equ     GAME_PAGE+2     ; byte
DEMO_PAGE       equ     GAME_PAGE+3

GLYPH_ROWS      equ     5

        include "art/stage_font.inc"

; Writes the string at Y, which ends with 0, at the screen address in U. It knows digits, colons,
; capitals and spaces, each a byte wide. Clobbers D, X, Y, U and CC.
text_draw
        lda     ,y+
        beq     done@
        ldx     #font_letters
        suba    #'A'
        bhs     glyph@
        ldx     #font_digits
        adda    #'A'-'0'
        bcs     glyph@
        ldx     #space@
        clra
glyph@  ldb     #GLYPH_ROWS
        stb     <stage_count
        mul
        abx
row@    lda     <text_ink
        eora    <text_paper
        anda    ,x+
        eora    <text_paper
        sta     ,u
        leau    ROW_BYTES,u
        dec     <stage_count
        bne     row@
        leau    1-GLYPH_ROWS*ROW_BYTES,u
        bra     text_draw
done@   rts
space@  fill    0,GLYPH_ROWS

; Writes the string \4 at address \1, in colour \2 on colour \3.
caption macro
        ldd     #\2*256+\3
        std     <text_ink
        ldu     #\1
        ldy     #\4
        jsr     text_draw
        endm
