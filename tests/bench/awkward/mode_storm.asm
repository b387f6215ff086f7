; Does nothing but change the VDG's mode, between text and graphics, every seven cycles or so.
        include "start.inc"
main    ldx     #1000
        ldd     #$00c0
change  sta     PIA1+2
        stb     PIA1+2
        sta     PIA1+2
        stb     PIA1+2
        leax    -1,x
        bne     change
        jsr     count_pass
        bra     main
on_irq  rti
        include "vectors.inc"
