; The hero: running, jumping, landing and touching things.

RUN_SPEED       equ     CARD_X_SCALE*3/2
GRAVITY         equ     3
JUMP_SPEED      equ     -62             ; enough for the next ledge, 32 lines up
FALL_LIMIT      equ     4*CARD_Y_SCALE
SAFE_FRAMES     equ     175
FIRST_FLOOR     equ     'e'             ; tiles from this one on can be stood on
START_Y         equ     (MAP_ROWS-1)*CELL_Y-HEIGHT
START_X         equ     CELL_X

add_hero
        ldu     #hero_kind
        jsr     sprite_spawn
        stx     <hero_sprite
        clrb
        jsr     card_reserve
        ldu     #standing_right
        stu     <hero_pose

hero_restart
        ldd     #START_Y
        std     SPRITE_Y,x
        ldd     #START_X
        std     SPRITE_X,x
        ldd     #0
        std     SPRITE_VY,x
        lda     #SAFE_FRAMES
        sta     <hero_safe
        rts

hero_behave
        bsr     hero_run
        ldd     SPRITE_VY,x
        addd    #GRAVITY
        cmpd    #FALL_LIMIT
        bgt     falling@
        std     SPRITE_VY,x
        bmi     done@
falling@
        ldd     SPRITE_Y,x              ; do its feet pass the top of a cell in this frame?
        addd    #HEIGHT-1
        pshs    a
        addd    SPRITE_VY,x
        cmpa    ,s+
        beq     done@
        bsr     is_floor
        blo     done@
        ldb     <controls
        bitb    #INPUT_DOWN
        beq     land@
        cmpa    #MAP_ROWS-1
        blo     done@
land@   clrb
        subd    #HEIGHT
        std     SPRITE_Y,x
        ldd     #0
        std     SPRITE_VY,x
        lda     <controls
        bita    #INPUT_UP+INPUT_FIRE
        beq     done@
        ldd     #JUMP_SPEED
        std     SPRITE_VY,x
        ldu     #jump_sound
        jmp     sound_play
done@   rts

; Compares the cell in map row A under the middle of the sprite at X with FIRST_FLOOR. Keeps A.
is_floor
        pshs    a
        ldb     #MAP_COLUMNS
        mul
        addd    #world_map
        tfr     d,u
        ldd     SPRITE_X,x
        addd    #WIDTH/2
        lsra
        ldb     a,u
        cmpb    #FIRST_FLOOR
        puls    a,pc

hero_run
        ldu     #running_left
        ldy     #-RUN_SPEED
        lda     <controls
        bita    #INPUT_LEFT
        bne     run@
        ldu     #running_right
        ldy     #RUN_SPEED
        bita    #INPUT_RIGHT
        bne     run@
        ldy     #0
        ldu     <hero_pose
        cmpu    #standing_right
        bhs     run@
        leau    standing_right-running_right,u
run@    tfr     y,d
        addd    SPRITE_X,x
        cmpd    #RIGHT
        bls     clear@
        ldy     #0
clear@  sty     SPRITE_VX,x
        cmpu    <hero_pose
        beq     done@
        stu     <hero_pose
        jmp     sprite_animate
done@   rts

; Calls the hit routine of a coin or a foe that the hero touches.
hero_touch
        lda     #GROUP_COIN+GROUP_FOE
        ldb     <hero_safe
        beq     touch@
        dec     <hero_safe
        lda     #GROUP_COIN
touch@  ldx     <hero_sprite
        jsr     sprite_find_overlap
        beq     done@
        leax    ,u
        jmp     sprite_hit
done@   rts

; Sets the controls to head for the first coin that is left.
autopilot
        clr     <controls
        ldu     <first_sprite
find@   lda     SPRITE_GROUP,u
        bita    #GROUP_COIN
        bne     found@
        ldu     SPRITE_NEXT,u
        bne     find@
        rts
found@  ldx     <hero_sprite
        ldd     SPRITE_X,u
        subd    SPRITE_X,x
        ldb     #INPUT_RIGHT
        tsta
        bpl     height@
        ldb     #INPUT_LEFT
        inca
        bmi     height@
        clrb                            ; near enough
height@ lda     SPRITE_Y,u
        suba    SPRITE_Y,x
        bmi     up@
        cmpa    #2
        blo     done@
        orb     #INPUT_DOWN
        bra     done@
up@     orb     #INPUT_UP
done@   stb     <controls
        rts

hero_kind
        plain_kind standing_right,hero_behave,0

; Shows the card's images \1 and \2 in turn, in front of all the others.
hero_flipbook macro
start@  fcb     5
        fdb     hero_images+\1*CARD_IMAGE_SIZE
        fcb     5
        fdb     hero_images+\2*CARD_IMAGE_SIZE
        fcb     0
        fdb     start@
        endm

running_right
        hero_flipbook 1,0
running_left
        hero_flipbook 3,2
standing_right
        hero_flipbook 0,0
        hero_flipbook 2,2

hero_images
        card_image 0,15
        card_image 1,15
        card_image 2,15
        card_image 3,15

jump_sound
        fcb     8,40,-3,0
