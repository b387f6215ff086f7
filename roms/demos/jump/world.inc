; The level: its scenery, coins and foes.

world_map
        fcc     "     a      a   "
        fcc     " b       a    a "
        fcc     "   a c     d    "
        fcc     "   effg  effg   "
        fcc     " d     a      c "
        fcc     "ffffg efffg efff"
        fcc     " a   c     d    "
        fcc     "  efffffffffffg "
        fcc     "  c          d  "
        fcc     "ffffg  eg  effff"
        fcc     "    d c   c  d  "
        fcc     "hhhhhhhhhhhhhhhh"

SPRITE_PATROL   equ     SPRITE_USER     ; byte: frames until a foe turns round
SPRITE_LAP      equ     SPRITE_USER+1   ; byte: frames from one turn to the next

; One of kind \1, standing in row \2 and column \3 of the map. A foe turns every \4 frames.
place macro
        fdb     \1,(\2+1)*CELL_Y-HEIGHT,\3*CELL_X+(CELL_X-WIDTH)/2
        fcb     \4
        endm

; Coins in row \1, at the four columns after it.
coin_row macro
        place   coin_kind,\1,\2,0
        place   coin_kind,\1,\3,0
        place   coin_kind,\1,\4,0
        place   coin_kind,\1,\5,0
        endm

COINS           equ     20
coins   coin_row 10,3,7,11,14
        coin_row 8,15,12,3,1
        coin_row 6,4,7,11,13
        coin_row 4,14,9,6,2
        coin_row 2,3,6,9,12
        fdb     0

foes    place   imp_kind,10,8,224
        place   imp_kind,6,3,128
        place   imp_kind,4,12,96
        place   imp_kind,2,3,96
        place   bat_kind,1,0,240
        place   bat_kind,3,7,120
        fdb     0

; Spawns each sprite that is placed in the list at Y.
add_cast
        ldu     ,y++
        beq     done@
        pshs    y
        jsr     sprite_spawn
        puls    y
        ldd     ,y++
        std     SPRITE_Y,x
        ldd     ,y++
        std     SPRITE_X,x
        lda     ,y+
        sta     SPRITE_PATROL,x
        sta     SPRITE_LAP,x
        bra     add_cast
done@   rts

patrol
        dec     SPRITE_PATROL,x
        bne     done@
        lda     SPRITE_LAP,x
        sta     SPRITE_PATROL,x
        ldd     #0
        subd    SPRITE_VY,x
        std     SPRITE_VY,x
        ldd     #0
        subd    SPRITE_VX,x
        std     SPRITE_VX,x
done@   rts

coin_hit
        clr     SPRITE_GROUP,x
        dec     <coins_left
        ldu     #sparkling
        jmp     sprite_animate

foe_hit
        pshs    x
        ldx     <hero_sprite
        jsr     hero_restart
        puls    x,pc

coin_kind
        fdb     0,0,spinning,sprite_idle,coin_hit,sprite_idle,$0010,coin_sound
        fcb     GROUP_COIN,0
imp_kind
        fdb     0,CARD_X_SCALE/2,stamping,patrol,foe_hit,sprite_idle,0,hurt_sound
        fcb     GROUP_FOE,0
bat_kind
        fdb     CARD_Y_SCALE*3/8,CARD_X_SCALE,flapping,patrol,foe_hit,sprite_idle,0,hurt_sound
        fcb     GROUP_FOE,0

spinning
        fcb     20
        fdb     face@
        fcb     5
        fdb     turned@
        fcb     5
        fdb     edge@
        fcb     5
        fdb     turned@
        fcb     0
        fdb     spinning
face@   card_image 4,0
turned@ card_image 5,0
edge@   card_image 6,0

sparkling
        fcb     6
        fdb     small@
        fcb     8
        fdb     large@
        fcb     0
        fdb     ANIMATION_FREE
small@  card_image 7,0
large@  card_image 8,0

stamping
        card_flipbook 9,10,10
flapping
        card_flipbook 11,12,7

coin_sound
        fcb     10,14,-1,0
hurt_sound
        fcb     25,30,4,$FF
