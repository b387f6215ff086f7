; Functions of FAC. Each keeps its packed values on the stack, and clobbers D, X, U and ARG.

PACKED          equ     5
UNIT_E          equ     128             ; the exponent of numbers from 1/2 to below 1
ROOT_HALF_M     equ     $B505
NEWTON_STEPS    equ     5

; with ROUTINE,CONSTANT and with_local ROUTINE,OFFSET: call with X at a packed number.
with            macro
                ldx     #\2
                jsr     \1
                endm

with_local      macro
                leax    \2,s
                jsr     \1
                endm

; rom_square_root: by Newton's method, from a guess with half the exponent.
rom_square_root
                jsr     rom_sign
                lbeq    rom_spoil_dxu
                lbmi    rom_raise_fc
                leas    -2*PACKED,s
                with_local rom_pack,0
                lda     <FAC_E
                lsra
                adca    #UNIT_E/2
                sta     <FAC_E
                ldu     #NEWTON_STEPS
step@           with_local rom_pack,PACKED
                with_local rom_divide,0
                with_local rom_add,PACKED
                dec     <FAC_E
                leau    -1,u
                cmpu    #0
                bne     step@
                leas    2*PACKED,s
                jmp     rom_spoil_dxu

; rom_logarithm: ln(m * 2^e) = ln m + e ln 2, with m between the roots of 1/2 and 2.
rom_logarithm
                jsr     rom_sign
                lble    rom_raise_fc
                lda     #UNIT_E
                ldx     <FAC_M
                cmpx    #ROOT_HALF_M
                adca    #0
                ldb     <FAC_E
                sta     <FAC_E
                clra
                subb    <FAC_E
                sbca    #0
                pshs    d
                leas    -2*PACKED,s
                with_local rom_pack,0
                with    rom_add,rom_minus_one
                with_local rom_pack,PACKED
                with_local rom_load_fac,0
                with    rom_add,rom_one
                with_local rom_divide,PACKED
                ldu     #rom_logarithm_series
                jsr     rom_odd_series
                with_local rom_pack,0
                ldd     2*PACKED,s
                jsr     rom_from_integer
                with    rom_multiply,rom_ln_2
                with_local rom_add,0
                leas    2*PACKED+2,s
                jmp     rom_spoil_dxu

; rom_exponential: e^(n ln 2 + r) = e^r * 2^n.
rom_exponential
                ldu     #rom_steps_of_ln_2
                lda     <FAC_E
                cmpa    #UNIT_E+7
                bls     in_range@
                tst     <FAC_SIGN
                lbpl    rom_raise_ov
                jmp     rom_zero
in_range@       jsr     rom_reduce
                pshs    d
                ldu     #rom_exponential_series
                jsr     rom_polynomial
                puls    x
                jmp     rom_scale

rom_cosine
                with    rom_add,rom_half_pi

; rom_sine: sin(n pi + r) = sin r, negated if n is odd.
rom_sine
                ldu     #rom_steps_of_pi
                lda     <FAC_E
                cmpa    #WHOLE_E
                lbhs    rom_zero        ; no digit of the angle is left
                jsr     rom_reduce
                lsrb
                bcc     even@
                com     <FAC_SIGN
even@           ldu     #rom_sine_series

; rom_odd_series: FAC = FAC * the polynomial at U of FAC^2.
rom_odd_series
                leas    -PACKED,s
                with_local rom_pack,0
                jsr     rom_multiply
                bsr     rom_polynomial
                with_local rom_multiply,0
                leas    PACKED,s
                rts

; rom_polynomial: FAC = the polynomial at U of FAC, by Horner's rule.
rom_polynomial
                leas    -PACKED-1,s
                with_local rom_pack,1
                lda     ,u+
                sta     ,s
                leax    ,u
                jsr     rom_load_fac
term@           with_local rom_multiply,1
                leau    PACKED,u
                leax    ,u
                jsr     rom_add
                dec     ,s
                bne     term@
                leas    PACKED+1,s
                rts

rom_tangent
                leas    -2*PACKED,s
                with_local rom_pack,0
                bsr     rom_sine
                with_local rom_pack,PACKED
                with_local rom_load_fac,0
                bsr     rom_cosine
                with_local rom_divide,PACKED
                leas    2*PACKED,s
                rts

; rom_reduce: take the nearest multiple of a constant from FAC.
; in:       U = the constant's table
; out:      D = which multiple
rom_reduce
                leas    -2*PACKED-2,s
                with_local rom_pack,0
                leax    ,u
                jsr     rom_multiply
                with    rom_add,rom_half
                jsr     rom_floor
                with_local rom_pack,PACKED
                jsr     rom_low_word
                std     2*PACKED,s
                with_local rom_load_fac,PACKED
                leax    PACKED,u
                jsr     rom_multiply
                with_local rom_add,0
                with_local rom_pack,0
                with_local rom_load_fac,PACKED
                leax    2*PACKED,u
                jsr     rom_multiply
                with_local rom_add,0
                leas    2*PACKED,s
                puls    d,pc

; rom_arctangent: each identity narrows the range, until the series is short.
rom_arctangent
                jsr     rom_sign
                bpl     positive@
                clr     <FAC_SIGN       ; arctan -x = -arctan x
                bsr     positive@
                com     <FAC_SIGN
                rts
positive@       lda     <FAC_E
                cmpa    #UNIT_E
                bls     below_one@
                with    rom_divide,rom_one ; arctan x = pi/2 - arctan(1/x)
                bsr     below_one@
                ldx     #rom_half_pi
                jmp     rom_subtract
below_one@      ldu     #rom_arctangent_series
                with    rom_compare,rom_tan_15
                lble    rom_odd_series
                leas    -2*PACKED,s     ; arctan x = pi/6 + arctan((x r - 1) / (x + r)), r^2 = 3
                with_local rom_pack,0
                with    rom_multiply,rom_root_3
                with    rom_add,rom_minus_one
                with_local rom_pack,PACKED
                with_local rom_load_fac,0
                with    rom_add,rom_root_3
                with_local rom_divide,PACKED
                leas    2*PACKED,s
                jsr     rom_odd_series
                ldx     #rom_sixth_pi
                jmp     rom_add
