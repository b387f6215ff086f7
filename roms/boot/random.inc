; Random numbers. Both routines clobber D, X, U and ARG.

; rom_random: for FAC = n, a whole number from 1 to n; for 0, a fraction. A negative FAC becomes
; the seed, and gives a fraction.
rom_random
                jsr     rom_sign
                beq     rom_random_fraction
                bmi     seed@
                jsr     rom_floor
                leas    -PACKED,s
                leax    ,s
                jsr     rom_pack
                bsr     rom_random_fraction
                clr     <FAC_M+3        ; or the product could round up to n
                leax    ,s
                jsr     rom_multiply
                leas    PACKED,s
                jsr     rom_floor
                ldx     #rom_one
                jmp     rom_add
seed@           ldd     <FAC_M
                std     RANDOM
                ldd     <FAC_M+2
                eorb    <FAC_E
                std     RANDOM+2

; rom_random_fraction: step RANDOM, and FAC = RANDOM / 2^32. The step is Marsaglia's xorshift, by
; 8, 9 and 23 bits: programs read single bytes of the seed, and this makes all four random.
rom_random_fraction
                ldu     #RANDOM
                ldd     ,u
                bne     step@
                ldd     2,u
                bne     step@
                com     3,u             ; or it would stay 0
step@           ldd     ,u
                eora    1,u
                eorb    2,u
                std     ,u
                lda     2,u
                eora    3,u
                sta     2,u
                ldd     ,u
                lsra
                rorb
                pshs    d
                ldb     2,u
                rorb
                eorb    3,u
                lda     2,u
                eora    1,s
                std     2,u
                std     <FAC_M+2
                lsra
                rorb
                tfr     b,a
                ldb     #0
                rorb
                eora    ,u
                eorb    1,u
                eorb    ,s++
                std     ,u
                std     <FAC_M
                ldd     #UNIT_E*256
                sta     <FAC_E
                stb     <FAC_SIGN
                stb     <FAC_EXTRA
                jmp     rom_normalise
