; Random numbers, the same in every run.

; random: step a 16-bit xorshift generator, with shifts of 7, 9 and 8.
; out:      D = 1 to 65535, each once before any comes again
; clobbers: CC
; cycles:   43
random
        ldd     <random_seed
        lsra
        rorb
        eorb    <random_seed
        stb     <random_seed
        rorb
        eorb    <random_seed+1
        tfr     b,a
        eora    <random_seed
        std     <random_seed
        rts
