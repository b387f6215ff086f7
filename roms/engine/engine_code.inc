; The engine's routines, for a program that carries its own copy. Include definitions.inc first.
        include "variables.inc"
        include "screen.inc"
        include "sound.inc"
        include "input.inc"
        include "random.inc"
        include "score.inc"
        include "pool.inc"
        include "animation.inc"
        include "update.inc"
        include "collision.inc"
        include "draw.inc"
        include "preshifted.inc"
        include "masked.inc"
        include "preshift.inc"

; A program short of room can define ENGINE_TUNED_ONLY. Then only pre-shifted 12x12 data is drawn,
; and any other image counts as off the screen wherever compiled code cannot draw it.
        ifdef   ENGINE_TUNED_ONLY
draw_any_size equ off_screen
draw_shifted equ off_screen
        else
        include "any_size.inc"
        include "shifted.inc"
        endc
