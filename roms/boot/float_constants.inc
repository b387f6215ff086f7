; Packed numbers for the functions.

rom_half
                fcb     $80,$00,$00,$00,$00 ; 1/2
rom_one
                fcb     $81,$00,$00,$00,$00 ; 1
rom_minus_one
                fcb     $81,$80,$00,$00,$00 ; -1
rom_root_3
                fcb     $81,$5D,$B3,$D7,$43 ; the square root of 3
rom_ln_2
                fcb     $80,$31,$72,$17,$F8 ; ln 2
rom_half_pi
                fcb     $81,$49,$0F,$DA,$A2 ; pi/2
rom_sixth_pi
                fcb     $80,$06,$0A,$91,$C1 ; pi/6
rom_tan_15
                fcb     $7F,$09,$30,$A2,$F5 ; the tangent of pi/12

; For rom_reduce: 1/C, then -C in two parts, of which the first has few bits.
rom_steps_of_pi
                fcb     $7F,$22,$F9,$83,$6E ; 1/pi
                fcb     $82,$C9,$00,$00,$00 ; -201/64
                fcb     $76,$FD,$AA,$22,$17 ; 201/64 - pi

; The same for ln 2.
rom_steps_of_ln_2
                fcb     $81,$38,$AA,$3B,$29 ; 1/ln 2
                fcb     $80,$B1,$80,$00,$00 ; -355/512
                fcb     $74,$5E,$80,$82,$E3 ; 355/512 - ln 2

; Taylor series for rom_polynomial: the degree, then the coefficients from the highest.
rom_exponential_series
                fcb     9
                fcb     $6E,$38,$EF,$1D,$2B ; 1/9!
                fcb     $71,$50,$0D,$00,$D0 ; 1/8!
                fcb     $74,$50,$0D,$00,$D0 ; 1/7!
                fcb     $77,$36,$0B,$60,$B6 ; 1/6!
                fcb     $7A,$08,$88,$88,$89 ; 1/5!
                fcb     $7C,$2A,$AA,$AA,$AB ; 1/4!
                fcb     $7E,$2A,$AA,$AA,$AB ; 1/3!
                fcb     $80,$00,$00,$00,$00 ; 1/2!
                fcb     $81,$00,$00,$00,$00 ; 1/1!
                fcb     $81,$00,$00,$00,$00 ; 1/0!

; sin(x) / x, in x^2.
rom_sine_series
                fcb     7
                fcb     $58,$D7,$3F,$9F,$3A ; -1/15!
                fcb     $60,$30,$92,$30,$9D ; 1/13!
                fcb     $67,$D7,$32,$2B,$40 ; -1/11!
                fcb     $6E,$38,$EF,$1D,$2B ; 1/9!
                fcb     $74,$D0,$0D,$00,$D0 ; -1/7!
                fcb     $7A,$08,$88,$88,$89 ; 1/5!
                fcb     $7E,$AA,$AA,$AA,$AB ; -1/3!
                fcb     $81,$00,$00,$00,$00 ; 1/1!

; arctan(x) / x, in x^2.
rom_arctangent_series
                fcb     7
                fcb     $7D,$88,$88,$88,$89 ; -1/15
                fcb     $7D,$1D,$89,$D8,$9E ; 1/13
                fcb     $7D,$BA,$2E,$8B,$A3 ; -1/11
                fcb     $7D,$63,$8E,$38,$E4 ; 1/9
                fcb     $7E,$92,$49,$24,$92 ; -1/7
                fcb     $7E,$4C,$CC,$CC,$CD ; 1/5
                fcb     $7F,$AA,$AA,$AA,$AB ; -1/3
                fcb     $81,$00,$00,$00,$00 ; 1/1

; ln((1 + x) / (1 - x)) / x, in x^2.
rom_logarithm_series
                fcb     5
                fcb     $7E,$3A,$2E,$8B,$A3 ; 2/11
                fcb     $7E,$63,$8E,$38,$E4 ; 2/9
                fcb     $7F,$12,$49,$24,$92 ; 2/7
                fcb     $7F,$4C,$CC,$CC,$CD ; 2/5
                fcb     $80,$2A,$AA,$AA,$AB ; 2/3
                fcb     $82,$00,$00,$00,$00 ; 2/1
