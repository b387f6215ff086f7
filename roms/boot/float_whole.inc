; Comparing floating-point numbers, and whole ones.

; rom_compare: compare FAC with the packed number at X.
; out:      B = 1, 0 or -1 as FAC is above, at or below it, with N and Z to match and V clear
rom_compare
                tst     ,x
                beq     rom_sign
                ldb     1,x
                comb
                tst     <FAC_E
                beq     rom_sign_of_b
                eorb    <FAC_SIGN
                bpl     rom_sign        ; the signs differ
                pshs    a
                lda     ,x
                ldb     1,x
                orb     #$80
                cmpd    <FAC_E
                bne     differ@
                ldd     2,x
                cmpd    <FAC_M+1
                bne     differ@
                ldb     4,x
                subb    <FAC_M+3
                bne     differ@
                puls    a,pc
differ@         puls    a
                ldb     <FAC_SIGN
                bcs     rom_sign_of_b   ; FAC is further from zero
                comb
                bra     rom_sign_of_b

; rom_sign: the same, with zero.
rom_sign
                ldb     <FAC_E
                beq     rom_compared
                ldb     <FAC_SIGN
rom_sign_of_b
                lslb
                ldb     #1
                bcc     rom_compared
                ldb     #-1
rom_compared
                rts

; rom_from_integer: FAC = D, which is signed.
; clobbers: D, X
rom_from_integer
                clr     <VALUE_TYPE
                sta     <FAC_SIGN
                bsr     rom_apply_sign
                std     <FAC_M
                ldd     #(WHOLE_E-16)*256
                sta     <FAC_E
                stb     <FAC_M+2
                stb     <FAC_M+3
                stb     <FAC_EXTRA
                jmp     rom_normalise

; rom_to_integer: D = FAC, rounded down.
; clobbers: X, FAC
rom_to_integer
                ldb     #TM_ERROR
                tst     <VALUE_TYPE
                lbne    rom_raise_error
                bsr     rom_floor
                ldd     <FAC_E
                cmpa    #WHOLE_E-16
                blo     rom_low_word
                cmpd    #(WHOLE_E-16)*256+$80
                lbne    rom_raise_fc
                lda     <FAC_SIGN       ; only -32768 is left
                coma
                anda    #$80
                ora     <FAC_M+1
                lbne    rom_raise_fc

; rom_low_word: D = the low 16 bits of FAC, which is whole.
; clobbers: FAC
rom_low_word
                bsr     rom_drop_fraction
                ldd     <FAC_M+2

; rom_apply_sign: negate D if FAC is negative.
rom_apply_sign
                tst     <FAC_SIGN
                bpl     done@
                coma
                comb
                addd    #1
done@           rts

; rom_floor: round FAC down. rom_truncate rounds towards zero.
; clobbers: D, X
rom_floor
                tst     <FAC_E
                lbeq    rom_zero
                bsr     rom_drop_fraction
                tsta
                beq     whole@
                tst     <FAC_SIGN
                bpl     whole@
                jsr     rom_increment
whole@          jmp     rom_normalise

rom_truncate
                bsr     rom_drop_fraction
                jmp     rom_normalise

; rom_drop_fraction: shift M right until it is the whole part.
; out:      A = 0 if there was no fraction
; clobbers: B
rom_drop_fraction
                clra
                sta     <FAC_EXTRA
                ldb     #WHOLE_E
                subb    <FAC_E
                bls     done@
                cmpb    #32
                bls     shift@
                ldb     #32
shift@          lsr     <FAC_M
                ror     <FAC_M+1
                ror     <FAC_M+2
                ror     <FAC_M+3
                adca    #0
                decb
                bne     shift@
                ldb     #WHOLE_E
                stb     <FAC_E
done@           rts
