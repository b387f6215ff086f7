; Between floating point and decimal text. Both ways scale by ten in 56 bits, so that only the last
; rounding shows. The number is then the fraction in WIDE + 1 to WIDE + 7, times 2^X.

WIDE_BITS       equ     56
DIGITS          equ     $55             ; 10 bytes
SHOWN_DIGITS    equ     9
POWER           equ     SCRATCH         ; of ten
DIGITS_END      equ     SCRATCH+1       ; 2 bytes
PAST_POINT      equ     SCRATCH+1
DIGIT_0         equ     $30
PLUS            equ     $2B
MINUS           equ     $2D
POINT           equ     $2E
COLON           equ     $3A
LETTER_E        equ     $45

; rom_format: write FAC as zero-ended text, after a space or a minus sign.
; out:      X = NUMBER_BUFFER
; clobbers: D, U, FAC
rom_format
                ldu     #NUMBER_BUFFER
                lda     #SPACE
                jsr     rom_sign
                bpl     sign@
                lda     #MINUS
sign@           sta     ,u+
                bsr     rom_format_digits
                ldx     #NUMBER_BUFFER
                rts

; rom_format_digits: write FAC at U, zero-ended and with no sign.
; clobbers: D, X, U, FAC
rom_format_digits
                ldd     #DIGIT_0*256
                std     ,u
                tst     <FAC_E
                beq     done@
                pshs    u
                bsr     rom_find_digits
                puls    u
                ldb     <POWER          ; digits before the point
                clr     <POWER          ; now the exponent to show
                cmpb    #SHOWN_DIGITS
                bgt     exponent@
                cmpb    #-1
                bgt     digits@
                blt     exponent@
                ldx     #POINT*256+DIGIT_0
                stx     ,u++
                bra     digits@
exponent@       decb
                stb     <POWER
                ldb     #1
digits@         ldx     #DIGITS
digit@          tstb
                bne     put@
                lda     #POINT
                sta     ,u+
put@            lda     ,x+
                adda    #DIGIT_0
                sta     ,u+
                decb
                bgt     put@
                cmpx    <DIGITS_END
                blo     digit@
                ldx     #LETTER_E*256+PLUS
                ldb     <POWER
                beq     end@
                bpl     tens@
                negb
                leax    MINUS-PLUS,x
tens@           stx     ,u++
                lda     #DIGIT_0-1
ten@            inca
                subb    #10
                bcc     ten@
                addb    #DIGIT_0+10
                std     ,u++
end@            clr     ,u
done@           jmp     rom_spoil_fac

; rom_find_digits: round FAC, which is not 0, to the fraction DIGITS times 10^POWER.
; out:      DIGITS_END is past the last digit that is not 0
rom_find_digits
                jsr     rom_clear_wide
                ldd     <FAC_M
                ora     #$80
                std     <WIDE+1
                ldd     <FAC_M+2
                std     <WIDE+3
                ldx     #-UNIT_E
                ldb     <FAC_E
                abx
                clr     <POWER
down@           cmpx    #0
                ble     up@
                jsr     rom_wide_tenth
                inc     <POWER
                bra     down@
up@             cmpx    #-3
                bge     align@
                jsr     rom_wide_tenfold
                dec     <POWER
                bra     up@
halve@          jsr     rom_halve_wide
align@          cmpx    #0
                bne     halve@
                ldx     #DIGITS
digit@          clra
                sta     <WIDE
                jsr     rom_append_digit
                lda     <WIDE
                bne     keep@
                cmpx    #DIGITS
                bne     keep@
                dec     <POWER          ; a leading zero
                bra     digit@
keep@           sta     ,x+
                cmpx    #DIGITS+SHOWN_DIGITS
                bls     digit@
                ldb     ,-x
                cmpb    #5
                blo     trim@
carry@          inc     ,-x
                lda     ,x
                cmpa    #10
                blo     trim@
                clr     ,x
                cmpx    #DIGITS
                bne     carry@
                inc     ,x
                inc     <POWER
trim@           ldx     #DIGITS+SHOWN_DIGITS+1
zero@           leax    -1,x
                tst     -1,x
                beq     zero@
                stx     <DIGITS_END
                rts

; rom_classify: the end of THIS_CHARACTER, which passes over spaces.
; out:      C set for a digit; Z set for a zero byte or a colon
rom_classify
                cmpa    #COLON
                bhs     done@
                cmpa    #SPACE
                beq     space@
                cmpa    #DIGIT_0
                bhs     digit@
                cmpa    #0
done@           rts
digit@          cmpa    #COLON
                rts
space@          jmp     <NEXT_CHARACTER

; rom_parse: FAC = the number at TEXT_POINTER, which is left at the first character not used.
; clobbers: D, X, U
rom_parse
                jsr     rom_clear_wide
                clr     <PAST_POINT
                ldx     #0              ; the power of ten
                jsr     <THIS_CHARACTER
                jsr     rom_parse_sign
                stb     <FAC_SIGN
                bra     look@
digit@          suba    #DIGIT_0
                leax    1,x
                tst     <WIDE+1
                bne     place@          ; it is past the 14th, and too small to matter
                leax    -1,x
                jsr     rom_append_digit
place@          ldb     <PAST_POINT
                leax    b,x
next@           jsr     <NEXT_CHARACTER
look@           bcs     digit@
                cmpa    #POINT
                bne     exponent@
                com     <PAST_POINT
                bne     next@
exponent@       cmpa    #LETTER_E
                bne     scale@
                bsr     rom_parse_exponent
scale@          ldd     <WIDE+6
                bne     not_zero@
                ldd     <WIDE+4
                bne     not_zero@
                ldd     <WIDE+2
                bne     not_zero@
                tst     <WIDE+1
                lbeq    rom_zero
not_zero@       pshs    y
                leay    ,x
                ldx     #WIDE_BITS
                jsr     rom_normalise_wide
power@          cmpy    #0
                beq     round@
                blt     tenth@
                bsr     rom_wide_tenfold
                leay    -1,y
                bra     power@
tenth@          jsr     rom_wide_tenth
                leay    1,y
                bra     power@
round@          puls    y
                ldd     <WIDE+1
                std     <FAC_M
                ldd     <WIDE+3
                std     <FAC_M+2
                lda     #UNIT_E
                ldb     <WIDE+5
                sta     <FAC_E
                stb     <FAC_EXTRA
                jmp     rom_scale

; rom_parse_exponent: add the number after the E to X. One of 200 or more counts as 200.
rom_parse_exponent
                clr     <POWER
                jsr     <NEXT_CHARACTER
                bsr     rom_parse_sign
                pshs    b
                bcc     end@
digit@          suba    #DIGIT_0
                pshs    a
                lda     <POWER
                cmpa    #20
                blo     append@
                lda     #20
                clr     ,s
append@         ldb     #10
                mul
                addb    ,s+
                stb     <POWER
                jsr     <NEXT_CHARACTER
                bcs     digit@
end@            clra
                ldb     <POWER
                tst     ,s+
                beq     add@
                negb
                sbca    #0
add@            leax    d,x
                rts

; rom_parse_sign: pass over the character in A if it is a sign.
; out:      B = $FF for a minus sign, or 0; A and C as from THIS_CHARACTER
rom_parse_sign
                ldb     #$FF
                cmpa    #MINUS
                beq     sign@
                clrb
                cmpa    #PLUS
                beq     sign@
                jmp     <THIS_CHARACTER
sign@           jmp     <NEXT_CHARACTER

; rom_wide_tenfold: multiply the wide number by ten. This and the rest clobber D and U.
rom_wide_tenfold
                clra
                bsr     rom_append_digit

; rom_normalise_wide: shift it, which is not 0, until the fraction's top bit is the first that is set.
rom_normalise_wide
                tst     <WIDE
                beq     left@
                bsr     rom_halve_wide
                bra     rom_normalise_wide
double@         ldu     #WIDE+7
                clra
                ldb     #7
byte@           rol     ,u
                leau    -1,u
                decb
                bne     byte@
                leax    -1,x
left@           tst     <WIDE+1
                bpl     double@
                rts

; rom_wide_tenth: divide it by ten. This rounds up, so that an exact tie still rounds as one.
rom_wide_tenth
                ldu     #WIDE+1
                clra                    ; the remainder
                pshs    x
byte@           ldb     ,u
                ldx     #8
bit@            lslb
                rola
                cmpa    #10
                blo     next@
                suba    #10
                incb
next@           leax    -1,x
                bne     bit@
                stb     ,u+
                cmpu    #WIDE+8
                blo     byte@
                puls    x
                tsta
                beq     rom_normalise_wide
carry@          inc     ,-u
                beq     carry@
                bra     rom_normalise_wide

; rom_halve_wide: shift WIDE right, and add one to X.
rom_halve_wide
                ldu     #WIDE
                clra
                ldb     #8
byte@           ror     ,u+
                decb
                bne     byte@
                leax    1,x
                rts

; rom_append_digit: WIDE = 10 * WIDE + A.
rom_append_digit
                ldu     #WIDE+8
byte@           pshs    a
                lda     ,-u
                ldb     #10
                mul
                addb    ,s+
                adca    #0
                stb     ,u
                cmpu    #WIDE
                bne     byte@
                rts

rom_clear_wide
                ldu     #WIDE+8
byte@           clr     ,-u
                cmpu    #WIDE
                bne     byte@
                rts
