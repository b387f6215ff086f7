        include "engine.inc"

        org     ENGINE_RAM_END
start   jsr     engine_init
        ldu     #flyer_kind
        jsr     sprite_spawn            ; X = the new sprite, at (0, 0)

frame   ldu     <back_screen
        lda     #ALL_BLUE
        ldb     #SCREEN_HEIGHT
        jsr     screen_fill
        jsr     sprites_update          ; behave, animate, move, clip and draw
        jsr     screen_flip
        bra     frame

flyer_kind
        fdb     Y_SCALE/2,X_SCALE       ; half a pixel down and one across in each frame
        fdb     flyer_animation
        fdb     bounce                  ; called in every frame
        fdb     sprite_idle,sprite_idle ; called when hit, and when off the screen
        fdb     0,0                     ; score and sound
        fcb     0,0                     ; group and priority

; X = the sprite. Turns it back if its next move would leave the screen.
bounce  ldd     SPRITE_X,x
        addd    SPRITE_VX,x
        cmpd    #(SCREEN_WIDTH-12)*X_SCALE
        bls     down@
        ldd     #0
        subd    SPRITE_VX,x
        std     SPRITE_VX,x
down@   ldd     SPRITE_Y,x
        addd    SPRITE_VY,x
        cmpd    #(SCREEN_HEIGHT-12)*Y_SCALE
        bls     done@
        ldd     #0
        subd    SPRITE_VY,x
        std     SPRITE_VY,x
done@   rts

        include "flyer.asm"
        end     start
