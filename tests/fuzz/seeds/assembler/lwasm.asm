        pragma  cescapes,autobranchlength
point   struct
x       rmb     1
y       rmd     1
        endstruct
load    macro
        ifstr   eq,\1,d
        ldd     \2
        else
l@      ld\1    {2},x
        bne     l@
        endc
        endm
        section code
!       load    a,sizeof{point}
        bra     <
        fcn     "\x41\n"
        rept    2
        leax    [at.y,pcr]
        endr
        section bss
at      point
        endsection
        end     0
