; rom_random: put a new byte in RANDOM. The sequence is x = 25173 x + 13849, modulo 65536, which
; has no bad seed; its high byte is the random one.
; clobbers: CC
MULTIPLIER      equ     25173
INCREMENT       equ     13849

rom_random
                pshs    d
                ldd     RANDOM
                ldb     #MULTIPLIER&$FF
                mul
                pshs    b
                lda     RANDOM+1
                ldb     #MULTIPLIER/256
                mul
                addb    ,s
                stb     ,s              ; the cross products reach only the high byte
                lda     RANDOM+1
                ldb     #MULTIPLIER&$FF
                mul
                adda    ,s+
                addd    #INCREMENT
                std     RANDOM
                puls    d,pc
