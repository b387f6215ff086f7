; Sprites and a background fill, with the SAM set for 4K chips.
        include "start.inc"
main    sta     SAM+$1c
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
