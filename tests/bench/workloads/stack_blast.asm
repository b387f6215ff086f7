; Copies a moving window of ROM onto the visible screen, pulling with U and pushing with S.
        include "start.inc"
main    ldu     #$8000
        ldb     <PASSES+3
        leau    b,u
        leau    128,u
        lds     #SCREEN+3072
blast   pulu    d,x,y
        pshs    d,x,y
        pulu    d,x,y
        pshs    d,x,y
        pulu    d,x,y
        pshs    d,x,y
        pulu    d,x,y
        pshs    d,x,y
        cmps    #SCREEN
        bhi     blast
        lds     #STACK
        jsr     count_pass
        bra     main
on_irq  rti
        include "vectors.inc"
