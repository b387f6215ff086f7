; Sprites and a background fill, at the address-dependent rate.
        include "start.inc"
main    sta     SAM+$17
        ldd     #SCREEN
        std     <BUFFER
        jsr     place_actors
pass    jsr     paint_background
        jsr     draw_actors
        jsr     count_pass
        bra     pass
        include "sprites.inc"
on_irq  rti
        include "vectors.inc"
