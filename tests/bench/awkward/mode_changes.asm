; The VDG's mode and the SAM's change all the time, between writes to the screen.
        include "start.inc"
main    ldx     #SCREEN
next    lda     #$e0
        sta     PIA1+2
        sta     SAM+3
        bsr     work
        lda     #$c8
        sta     PIA1+2
        sta     SAM+2
        bsr     work
        cmpx    #SCREEN+3072
        blo     next
        jsr     count_pass
        bra     main

work    inc     ,x+
        inc     ,x+
        rts
on_irq  rti
        include "vectors.inc"
