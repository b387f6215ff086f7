; A starry sky in the 256x192 mode, whose black shows off the card's colours.

NIGHT_SCREEN    equ     ENGINE_RAM_END
NIGHT_BYTES     equ     CARD_LINES*ROW_BYTES
NIGHT_LAST_TEXT equ     NIGHT_SCREEN+NIGHT_BYTES-(GLYPH_ROWS+1)*ROW_BYTES
VDG_RG6         equ     $F0
ALL_LIT         equ     $FF
ALL_DARK        equ     $00
STARS           equ     90

; Shows the sky. Clobbers D, X, Y, U and CC.
night_show
        ldu     #NIGHT_SCREEN
        ldd     #ALL_DARK*256+CARD_LINES
        jsr     screen_fill
        ldy     #STARS
star@   jsr     random
        anda    #$1F
        cmpd    #NIGHT_LAST_TEXT-NIGHT_SCREEN-2*ROW_BYTES
        bhs     star@
        addd    #NIGHT_SCREEN
        tfr     d,x
        jsr     random
        andb    #7
        lda     #1
bit@    decb
        bmi     plot@
        lsla
        bra     bit@
plot@   sta     ,x
        leay    -1,y
        bne     star@
        lda     PIA1_B
        ora     #VDG_RG6+VDG_CSS
        sta     PIA1_B
        sta     SAM_V1+1
        lda     #NIGHT_SCREEN/256
        jmp     screen_show
