; A loop in RAM that changes the map type twice for each word, as a copy of the ROM to RAM does.
        include "start.inc"
CODE    equ     $4000
main    ldx     #payload
        ldu     #CODE
copy    lda     ,x+
        sta     ,u+
        cmpx    #payload_end
        blo     copy
        jmp     CODE

payload ldx     #$8000
word    ldd     ,x
        sta     SAM+$1f
        std     ,x++
        sta     SAM+$1e
        cmpx    #$c000
        blo     word
        jsr     count_pass
        bra     payload
payload_end
on_irq  rti
        include "vectors.inc"
