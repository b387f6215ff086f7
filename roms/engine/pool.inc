; The pool of sprite records. Live sprites form a list, in the order in which they are drawn.

; sprites_clear: free every sprite at once. A sprite's own routines must not call it.
; clobbers: D, X, U, CC
; cycles:   1618
sprites_clear
        ldx     #LIST_HEAD
        stx     <last_sprite
        ldu     #0
        stu     <first_sprite
        stu     <dying_sprites
        ldx     #SPRITE_POOL+POOL_SPRITES*SPRITE_SIZE
link@   leax    -SPRITE_SIZE,x
        stu     SPRITE_PREVIOUS,x
        leau    ,x
        cmpx    #SPRITE_POOL
        bne     link@
        stx     <free_sprites
        rts

; sprite_spawn: make a sprite at (0, 0), in front of all the others.
; in:       U = its kind
; out:      X = the sprite, or 0 with Z set if the pool is empty
; clobbers: D, Y, U, CC
; cycles:   13 to 233
sprite_spawn
        ldx     <free_sprites
        beq     done@
        ldd     SPRITE_PREVIOUS,x
        std     <free_sprites
        pulu    d,y
        std     SPRITE_KIND,x
        sty     SPRITE_KIND+2,x
        pulu    d,y
        std     SPRITE_KIND+4,x
        sty     SPRITE_KIND+6,x
        pulu    d,y
        std     SPRITE_KIND+8,x
        sty     SPRITE_KIND+10,x
        pulu    d,y
        std     SPRITE_KIND+12,x
        sty     SPRITE_KIND+14,x
        ldd     ,u
        std     SPRITE_KIND+16,x
        ldd     #0
        std     SPRITE_Y,x
        std     SPRITE_X,x
        std     SPRITE_NEXT,x
        std     SPRITE_USER,x
        std     SPRITE_USER+2,x
        ldu     SPRITE_ANIMATION,x
        jsr     sprite_animate
        ldu     <last_sprite
        stu     SPRITE_PREVIOUS,x
        stx     SPRITE_NEXT,u
        stx     <last_sprite
done@   rts

; sprite_free: take a sprite out of the game. Freeing it again does nothing.
;           Its record stays harmless, and its SPRITE_NEXT valid, until sprites_recycle, so
;           a walk along the list can carry on from it.
; in:       X = the sprite
; clobbers: D, U, CC
; cycles:   19 to 119
sprite_free
        ldd     #sprite_freed
        cmpd    SPRITE_BEHAVE,x
        beq     sprite_freed
        std     SPRITE_BEHAVE,x
        std     SPRITE_HIT,x
        std     SPRITE_LEAVE,x
        ldd     #image_blank
        std     SPRITE_IMAGE,x
        ldd     #animation_none
        std     SPRITE_ANIMATION,x
        ldd     #FREED_Y
        std     SPRITE_Y,x
        stb     SPRITE_GROUP,x
        ldu     SPRITE_PREVIOUS,x
        ldd     SPRITE_NEXT,x
        std     SPRITE_NEXT,u
        bne     inner@
        stu     <last_sprite
        bra     bury@
inner@  exg     d,u
        std     SPRITE_PREVIOUS,u
bury@   ldd     <dying_sprites
        std     SPRITE_PREVIOUS,x
        stx     <dying_sprites
sprite_freed equ *
        rts

; sprites_recycle: let sprite_spawn have the records freed since the last call.
;           sprites_update calls it. A game with a loop of its own calls it between frames.
; clobbers: D, X, U, CC
; cycles:   13 + 38*freed
sprites_recycle
        ldx     <dying_sprites
        beq     done@
        ldu     SPRITE_PREVIOUS,x
        ldd     <free_sprites
        std     SPRITE_PREVIOUS,x
        stx     <free_sprites
        stu     <dying_sprites
        bra     sprites_recycle
done@   rts

; sprite_idle: do nothing, for a kind that needs no routine in some place.
; cycles:   5
sprite_idle
        rts
