; Moving sprites, and the parts that the loops over all of them share.

; Adds velocity \2 to position \1 of the sprite at X, and leaves it in D. If \3 is not 0, the scroll
; velocity \4 is added too.
move_along macro
        ldd     \1,x
        addd    \2,x
        ifne    \3
        addd    <\4
        endc
        std     \1,x
        endm

engine_move_y macro
        move_along SPRITE_Y,SPRITE_VY,\1,scroll_vy
        endm

engine_move_x macro
        move_along SPRITE_X,SPRITE_VX,\1,scroll_vx
        endm

; sprite_move: add a sprite's own velocity and the scroll velocity to its position.
; in:       X = the sprite
; clobbers: D, CC
; cycles:   53
sprite_move
        engine_move_y 1
        engine_move_x 1
        rts
