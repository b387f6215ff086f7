; A loop in which most of the opcodes are undocumented, and one has a prefix that means nothing.
        include "start.inc"
main    ldx     #SCREEN
next    lda     ,x
        fcb     $41             ; NEGA
        fcb     $55             ; LSRB
        fcb     $4b             ; DECA that sets C
        fcb     $1b             ; NOP
        fcb     $10,$4c         ; INCA
        fcb     $01,$40         ; NEG <$40
        sta     ,x+
        cmpx    #SCREEN+3072
        blo     next
        jsr     count_pass
        bra     main
on_irq  rti
        include "vectors.inc"
