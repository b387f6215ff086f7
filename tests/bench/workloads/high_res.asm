; 256x192: plots diagonal lines pixel by pixel, then scrolls part of the screen by one pixel.
        include "start.inc"
main    lda     #$f8
        sta     PIA1+2
        sta     SAM+3           ; 6 KiB graphics
        ldu     #bits
pass    clr     <$20
line    ldx     #SCREEN
        ldb     <$20
        addb    <PASSES+3
plot    pshs    b
        andb    #7
        lda     b,u
        ldb     ,s
        lsrb
        lsrb
        lsrb
        eora    b,x
        sta     b,x
        puls    b
        incb
        leax    32,x
        cmpx    #SCREEN+6144
        blo     plot
        lda     <$20
        adda    #64
        sta     <$20
        bne     line
        ldx     #SCREEN+2048
scroll  ror     ,x+
        ror     ,x+
        ror     ,x+
        ror     ,x+
        cmpx    #SCREEN+4096
        blo     scroll
        jsr     count_pass
        bra     pass
bits    fcb     $80,$40,$20,$10,$08,$04,$02,$01
on_irq  rti
        include "vectors.inc"
