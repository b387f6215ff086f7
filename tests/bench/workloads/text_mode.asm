; Scrolls a screen of text and semigraphics as fast as it can.
        include "start.inc"
main    clr     PIA1+2
        sta     SAM+4
        clrb
pass    ldx     #SCREEN
scroll  ldu     32,x
        stu     ,x++
        cmpx    #SCREEN+480
        blo     scroll
print   stb     ,x+
        addb    #7
        cmpx    #SCREEN+512
        blo     print
        pshs    b
        jsr     count_pass
        puls    b
        bra     pass
on_irq  rti
        include "vectors.inc"
