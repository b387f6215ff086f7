; 100 frames of sprites that cross the scrolling background and its edges, score and collide.
        include "engine.inc"
        org     ENGINE_RAM_END
start   jsr     engine_init
        ldu     #map
        ldd     #tiles_ram
        ldx     #0
        ldy     #0
        jsr     tiles_start
frame   ldb     <frame_count+1
        bitb    #3
        bne     scroll@
        ldu     #flyer_kind
        bitb    #4
        beq     spawn@
        ldu     #masked_kind
spawn@  jsr     sprite_spawn
        jsr     random
        anda    #$1F
        std     SPRITE_X,x
scroll@ ldb     <frame_count+1
        andb    #16                     ; it stands still for half of the time
        beq     view@
        ldb     #1
view@   tfr     b,a
        jsr     tiles_scroll
        jsr     tiles_draw
        jsr     sprites_update
        ldu     <back_screen
        jsr     score_draw
        jsr     screen_flip
        lda     <frame_count+1
        cmpa    #100
        blo     frame
        rts

text_draw                               ; a name that the engine has since taken
        lda     #1
        jsr     sprite_find_overlap
        lbne    sprite_hit
        rts

flyer_kind
        fdb     70,50,flyer_animation,text_draw,sprite_idle,sprite_free,$0025,0
        fcb     0,0
masked_kind
        fdb     45,-70,masked_animation,sprite_idle,sprite_idle,sprite_free,0,0
        fcb     1,0
map     fcb     2,1
        fdb     brick,water
brick   fdb     $5555,$FF7F,$FF7F,$FF7F,$5555,$7FFF,$7FFF,$7FFF
water   fdb     $AAAA,$AAAA,$A2AA,$88AA,$AAAA,$AAAA,$AAA2,$AA88
        include "flyer.asm"
        include "masked.asm"
tiles_ram
        end     start
