; Sprites and a background fill, at the fast rate.
        include "start.inc"
main    sta     SAM+$19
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
