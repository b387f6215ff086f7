name    equ     "up"
go_up   equ     later / 2.5
move    macro
1       adda    #go_\1 > 0 ? 1 << 2 : ~\2
        fcv     "&1", 0
        bne     1b
        endm
        org     $4000
        put     $0600
        if      !later
        elsif   1
        move    name, 010
        endif
        phase   $100
later   align   4, $12
        dephase
        section "more"
        assert  * < $8000, "too long"
