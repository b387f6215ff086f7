; Floating-point arithmetic. A packed number is E, then M with the sign in place of its top bit.
; Each result is the exact one, rounded to nearest with a tie going away from zero.

WHOLE_E         equ     160             ; the exponent at which M is the value
FAC_SIZE        equ     6

; rom_load_fac: FAC = the packed number at X.
; clobbers: B, X
rom_load_fac
                ldb     ,x
                stb     <FAC_E
                ldb     1,x
                stb     <FAC_SIGN
                orb     #$80
                stb     <FAC_M
                ldb     2,x
                stb     <FAC_M+1
                ldx     3,x
                stx     <FAC_M+2
                ldx     #JUNK
                clr     <FAC_EXTRA
                ldb     <FAC_E
                rts

; rom_store_fac: pack FAC at X.
; clobbers: A, U
rom_store_fac
                ldu     #JUNK

; rom_pack: the same, for the routines here.
; clobbers: A
rom_pack
                pshs    b
                ldd     <FAC_M+2
                std     3,x
                lda     <FAC_SIGN
                ora     #$7F
                anda    <FAC_M
                ldb     <FAC_M+1
                std     1,x
                lda     <FAC_E
                sta     ,x
                puls    b,pc

; rom_load_arg: ARG = the packed number at X.
; out:      A = ARG_E, B = FAC_E with Z to match, SIGNS_DIFFER
rom_load_arg
                ldd     1,x
                sta     <ARG_SIGN
                ora     #$80
                std     <ARG_M
                lda     <ARG_SIGN
                eora    <FAC_SIGN
                sta     <SIGNS_DIFFER
                ldd     3,x
                std     <ARG_M+2
                lda     ,x
                sta     <ARG_E
                ldb     <FAC_E
                rts

; rom_subtract: FAC = the packed number at X, less FAC. rom_subtract_arg takes ARG in its place,
; and the other three operations have the same pair of entries.
; clobbers: D, X, ARG
rom_subtract
                bsr     rom_load_arg
rom_subtract_arg
                com     <FAC_SIGN
                com     <SIGNS_DIFFER
                bra     rom_add_arg

rom_add
                bsr     rom_load_arg
rom_add_arg
                ldd     <ARG_E          ; put the larger in FAC
                cmpd    <FAC_E
                bne     ordered@
                ldd     <ARG_M+1
                cmpd    <FAC_M+1
                bne     ordered@
                lda     <ARG_M+3
                cmpa    <FAC_M+3
ordered@        bls     align@
                ldx     #FAC_E
swap@           lda     ,x
                ldb     ARG_E-FAC_E,x
                sta     ARG_E-FAC_E,x
                stb     ,x+
                cmpx    #FAC_E+FAC_SIZE
                blo     swap@
align@          clr     <FAC_EXTRA
                ldb     <FAC_E
                lbeq    rom_zero
                tst     <ARG_E
                lbeq    rom_spoil_dx
                clra                    ; counts the 1 bits that fall off the end
                subb    <ARG_E
                beq     aligned@
                cmpb    #40
                lbhs    rom_spoil_dx
shift@          lsr     <ARG_M
                ror     <ARG_M+1
                ror     <ARG_M+2
                ror     <ARG_M+3
                ror     <FAC_EXTRA
                adca    #0
                decb
                bne     shift@
aligned@        tst     <SIGNS_DIFFER
                bmi     take@
                ldd     <FAC_M+2
                addd    <ARG_M+2
                std     <FAC_M+2
                ldd     <FAC_M
                adcb    <ARG_M+1
                adca    <ARG_M
                std     <FAC_M
                bcc     rom_normalise
                ror     <FAC_M
                ror     <FAC_M+1
                ror     <FAC_M+2
                ror     <FAC_M+3
                ror     <FAC_EXTRA
                ldx     #1
                bra     rom_scale
take@           nega                    ; borrow for those bits, so as to stay below the exact result
                lda     #0
                sbca    <FAC_EXTRA
                sta     <FAC_EXTRA
                ldd     <FAC_M+2
                sbcb    <ARG_M+3
                sbca    <ARG_M+2
                std     <FAC_M+2
                ldd     <FAC_M
                sbcb    <ARG_M+1
                sbca    <ARG_M
                std     <FAC_M
                bra     rom_normalise

; rom_normalise_signed: unless C is set, negate M and invert the sign. Then normalise.
rom_normalise_signed
                bcs     rom_normalise
                com     <FAC_SIGN
                com     <FAC_M
                com     <FAC_M+1
                com     <FAC_M+2
                com     <FAC_M+3
                neg     <FAC_EXTRA
                bne     rom_normalise
                bsr     rom_increment

; rom_normalise: shift M and FAC_EXTRA until M's top bit is set, and round.
; clobbers: D, X
rom_normalise
                ldx     #0

; rom_scale: the same, and multiply by 2^X. Too small a result is 0, and too large an OV error.
rom_scale
                ldb     <FAC_E
                abx
                ldd     <FAC_M
                bmi     round@
                bne     shift@
                ldd     <FAC_M+2
                bne     shift@
                tst     <FAC_EXTRA
                beq     rom_zero
shift@          leax    -1,x
                lsl     <FAC_EXTRA
                rol     <FAC_M+3
                rol     <FAC_M+2
                rol     <FAC_M+1
                rol     <FAC_M
                bpl     shift@
round@          tst     <FAC_EXTRA
                bpl     rounded@
                bsr     rom_increment
                bne     rounded@
                lda     #$80
                sta     <FAC_M
                leax    1,x
rounded@        clr     <FAC_EXTRA
                tfr     x,d
                stb     <FAC_E
                subd    #0
                ble     rom_zero
                tsta
                beq     rom_spoil_dx
rom_raise_ov
                ldb     #OV_ERROR
                jmp     rom_raise_error

; rom_zero: FAC = 0.
; clobbers: D, X
rom_zero
                ldd     #0
                std     <FAC_E
                std     <FAC_E+2
                std     <FAC_E+4
                sta     <FAC_EXTRA
                bra     rom_spoil_dx

; rom_spoil_fac, rom_spoil_dxu, rom_spoil_dx: the ends of routines that clobber those.
rom_spoil_fac
                com     <FAC_E
                com     <FAC_M+1
rom_spoil_dxu
                ldu     #JUNK
rom_spoil_dx
                ldd     #JUNK
                ldx     #JUNK
                rts

; rom_increment: add 1 to M.
; out:      Z set if it has wrapped to 0
rom_increment
                inc     <FAC_M+3
                bne     done@
                inc     <FAC_M+2
                bne     done@
                inc     <FAC_M+1
                bne     done@
                inc     <FAC_M
done@           rts

rom_multiply
                jsr     rom_load_arg
rom_multiply_arg
                tst     <FAC_E
                beq     rom_zero
                tst     <ARG_E
                beq     rom_zero
                pshs    y,u
                ldx     #0
                stx     <WIDE+4
                stx     <WIDE+6
                ldy     #FAC_M+4        ; long multiplication, a byte of each at a time
row@            leau    WIDE+4-FAC_M,y
                leay    -1,y
                ldx     #ARG_M+4
                clra
column@         sta     <SCRATCH        ; the carry
                lda     ,-x
                ldb     ,y
                mul
                addb    <SCRATCH
                adca    #0
                addb    ,-u
                adca    #0
                stb     ,u
                cmpx    #ARG_M
                bne     column@
                sta     ,-u
                cmpy    #FAC_M
                bne     row@
                puls    y,u
                ldx     #-128
                bra     rom_take_wide

rom_divide
                jsr     rom_load_arg
rom_divide_arg
                ldb     #DZ_ERROR
                tst     <FAC_E
                lbeq    rom_raise_error
                tst     <ARG_E
                lbeq    rom_zero
                ldx     #40             ; bits of quotient; ARG_M is the remainder
                clr     <SCRATCH        ; and this is its 33rd bit
try@            ldd     <ARG_M+2
                subd    <FAC_M+2
                std     <SCRATCH+1
                ldd     <ARG_M
                sbcb    <FAC_M+1
                sbca    <FAC_M
                bcc     fits@
                tst     <SCRATCH
                bne     fits@
                clra
                bra     note@
fits@           std     <ARG_M
                ldd     <SCRATCH+1
                std     <ARG_M+2
                coma                    ; for its carry
note@           rol     <WIDE+4
                rol     <WIDE+3
                rol     <WIDE+2
                rol     <WIDE+1
                rol     <WIDE
                clr     <SCRATCH
                lsl     <ARG_M+3
                rol     <ARG_M+2
                rol     <ARG_M+1
                rol     <ARG_M
                rol     <SCRATCH
                leax    -1,x
                bne     try@
                com     <FAC_E          ; 255 - E
                ldx     #129-255

; rom_take_wide: end a product or a quotient, whose exponent is X + ARG_E + FAC_E.
rom_take_wide
                ldd     <WIDE
                std     <FAC_M
                ldd     <WIDE+2
                std     <FAC_M+2
                lda     <WIDE+4
                sta     <FAC_EXTRA
                lda     <SIGNS_DIFFER
                sta     <FAC_SIGN
                ldb     <ARG_E
                abx
                jmp     rom_scale
