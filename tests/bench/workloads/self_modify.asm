; A loop in RAM that rewrites its own operands and one of its opcodes on every turn.
        include "start.inc"
CODE    equ     $4000
main    ldx     #payload
        ldu     #CODE
copy    lda     ,x+
        sta     ,u+
        cmpx    #payload_end
        blo     copy
        jmp     CODE

payload ldd     #SCREEN
        std     CODE+store+1-payload
pattern lda     #0
mix     adda    #$35
        sta     CODE+pattern+1-payload
store   sta     >SCREEN
        ldb     CODE+mix-payload
        eorb    #$03            ; ADDA and EORA by turns
        stb     CODE+mix-payload
        ldx     CODE+store+1-payload
        leax    1,x
        stx     CODE+store+1-payload
        cmpx    #SCREEN+3072
        blo     pattern
        jsr     count_pass
        bra     payload
payload_end
on_irq  rti
        include "vectors.inc"
