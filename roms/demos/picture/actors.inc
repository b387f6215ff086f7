; The hero, the coins and the enemies.

RUN_SPEED       equ     X_SCALE*3/4
GRAVITY         equ     5
JUMP_SPEED      equ     100             ; enough for three tiles
FALL_SPEED      equ     3*Y_SCALE

hero_pose       equ     SPRITE_USER     ; byte: the offset in hero_poses of its animation
hero_blocked    equ     SPRITE_USER+1   ; byte: what sprite_block last gave
POSE_LEFT       equ     2
POSE_RUNNING    equ     4
POSE_JUMPING    equ     8

patrol_left     equ     SPRITE_USER     ; byte: the column at which an enemy turns right
patrol_right    equ     SPRITE_USER+1   ; byte: and that at which it turns left

; A kind, where it starts, and for an enemy the x at which it turns back.
actor macro
        fdb     \1,(\3)*Y_SCALE,(\2)*X_SCALE
        fcb     (\2)/4,(\4)/4
        endm

COINS           equ     8
cast    actor   coin_kind,4,30,0
        actor   coin_kind,24,54,0
        actor   coin_kind,44,20,0
        actor   coin_kind,60,30,0
        actor   coin_kind,80,54,0
        actor   coin_kind,108,30,0
        actor   coin_kind,36,79,0
        actor   coin_kind,112,79,0
        actor   slime_kind,56,81,96
        actor   bat_kind,48,10,100
        actor   bat_kind,44,56,56
        actor   hero_kind,4,76,0
        fdb     0

; Spawns each actor in the list at Y. Clobbers D, X, Y, U and CC.
spawn_cast
        ldu     ,y++
        beq     done@
        pshs    y
        jsr     sprite_spawn
        puls    u
        pulu    d,y
        std     SPRITE_Y,x
        sty     SPRITE_X,x
        pulu    d
        std     SPRITE_USER,x
        leay    ,u
        bra     spawn_cast
done@   clr     hero_pose,x             ; it comes last, to be in front
        rts

hero_kind
        fdb     0,0,hero_stands,hero_behave,sprite_idle,sprite_idle,0,0
        fcb     0,0
coin_kind
        fdb     0,0,coin_spins,sprite_idle,coin_taken,sprite_idle,$0010,chime
        fcb     GROUP_COIN,0
slime_kind
        fdb     0,0,slime_wobbles,patrol,enemy_touched,sprite_idle,0,thud
        fcb     GROUP_ENEMY,0
bat_kind
        fdb     0,0,bat_flaps,patrol,enemy_touched,sprite_idle,0,thud
        fcb     GROUP_ENEMY,0

chime   fcb     8,14,-1,0
thud    fcb     25,30,3,$FF
spring  fcb     6,50,-5,0

; An animation \1 that shows images \3 and \4 in turn, for \2 frames each.
two_steps macro
\1      fcb     \2
        fdb     \3
        fcb     \2
        fdb     \4
        fcb     0
        fdb     \1
        endm

        two_steps hero_stands,50,hero_0,hero_0
        two_steps hero_stands_left,50,hero_2,hero_2
        two_steps hero_runs,5,hero_1,hero_0
        two_steps hero_runs_left,5,hero_3,hero_2
        two_steps hero_jumps,50,hero_1,hero_1
        two_steps hero_jumps_left,50,hero_3,hero_3
        two_steps slime_wobbles,9,slime_0,slime_1
        two_steps bat_flaps,6,bat_0,bat_1
coin_spins
        fcb     14
        fdb     coin_0
        fcb     4
        fdb     coin_1
        fcb     4
        fdb     coin_2
        fcb     4
        fdb     coin_1
        fcb     0
        fdb     coin_spins

hero_poses
        fdb     hero_stands,hero_stands_left,hero_runs,hero_runs_left,hero_jumps,hero_jumps_left

hero_behave
        ldy     #0
        lda     hero_pose,x
        anda    #POSE_LEFT
        ldb     <controls
        bitb    #INPUT_LEFT
        beq     right@
        ldy     #-RUN_SPEED
        lda     #POSE_RUNNING+POSE_LEFT
right@  bitb    #INPUT_RIGHT
        beq     run@
        ldy     #RUN_SPEED
        lda     #POSE_RUNNING
run@    sty     SPRITE_VX,x
        ldb     hero_blocked,x
        bitb    #INPUT_DOWN
        bne     ground@
        anda    #POSE_LEFT
        ora     #POSE_JUMPING
        bra     pose@
ground@ ldb     <controls
        bitb    #INPUT_FIRE+INPUT_UP
        beq     pose@
        ldy     #-JUMP_SPEED
        sty     SPRITE_VY,x
        pshs    a
        ldu     #spring
        jsr     sound_play
        puls    a
pose@   cmpa    hero_pose,x
        beq     fall@
        sta     hero_pose,x
        ldu     #hero_poses
        ldu     a,u
        jsr     sprite_animate
fall@   ldd     SPRITE_VY,x
        cmpd    #FALL_SPEED
        bge     block@
        addd    #GRAVITY
        std     SPRITE_VY,x
block@  jsr     sprite_block
        stb     hero_blocked,x
        lda     #GROUP_COIN+GROUP_ENEMY
        jsr     sprite_find_overlap
        beq     done@
        pshs    x
        leax    ,u
        jsr     sprite_hit
        puls    x
done@   rts

coin_taken
        dec     <coins_left
        lda     #1
        sta     <is_score_stale
        jmp     sprite_free

enemy_touched
        inc     <is_hurt
        rts

patrol
        ldb     SPRITE_X,x
        cmpb    patrol_left,x
        ble     right@
        cmpb    patrol_right,x
        blt     done@
        ldd     #0
        subd    <pace
        bra     turn@
right@  ldd     <pace
turn@   std     SPRITE_VX,x
done@   rts
