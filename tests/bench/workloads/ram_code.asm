; Code in RAM: an insertion sort and a string search, copied down from ROM.
        include "start.inc"
CODE    equ     $4000
TABLE   equ     $3000
SEED    equ     $20
main    ldx     #payload
        ldu     #CODE
copy    lda     ,x+
        sta     ,u+
        cmpx    #payload_end
        blo     copy
        jmp     CODE

payload bsr     shuffle
        bsr     sort
        bsr     search
        jsr     count_pass
        bra     payload

shuffle ldx     #TABLE
        ldb     <SEED
next    lda     #37
        mul
        incb
        stb     ,x+
        cmpx    #TABLE+96
        blo     next
        stb     <SEED
        rts

sort    ldx     #TABLE+1
insert  leay    ,x
        lda     ,x+
shift   cmpa    -1,y
        bhs     place
        ldb     ,-y
        stb     1,y
        cmpy    #TABLE
        bhi     shift
place   sta     ,y
        cmpx    #TABLE+96
        blo     insert
        rts

search  ldu     #$8000
        clrb
look    pshs    b,u
        ldx     #TABLE
        lda     b,x
        cmpa    ,u
        bne     differs
        inc     <SEED+1
differs puls    b,u
        leau    3,u
        incb
        bpl     look
        rts
payload_end
on_irq  rti
        include "vectors.inc"
