; The wyvern, who flies it, and its flames.

PLAYER_LEFT     equ     1*X_SCALE
PLAYER_RIGHT    equ     100*X_SCALE
PLAYER_TOP      equ     SKY_TOP*Y_SCALE
PLAYER_BOTTOM   equ     78*Y_SCALE
HOVER_SPEED     equ     Y_SCALE/4
RELOAD_TIME     equ     14              ; a flame is gone before its turn is given out again
SAFE_TIME       equ     100
FLAME_RANGE     equ     117*X_SCALE/256 ; it goes out before it would need clipping
FLAME_TURN      equ     SPRITE_USER

player_kind
        fdb     0,0,wyvern_flaps,player_fly,sprite_idle,sprite_idle,0,0
        fcb     0,0
flame_kind
        fdb     0,GROUND_SPEED+3*X_SCALE,flame_animation,flame_fly,sprite_idle,sprite_free,0,0
        fcb     0,0

flame_sound
        fcb     7,2,2,0
hurt_sound
        fcb     24,10,1,0

spawn_player
        ldu     #player_kind
        jsr     sprite_spawn
        stx     <player
        ldd     #12*X_SCALE
        std     SPRITE_X,x
        ldd     #36*Y_SCALE
        std     SPRITE_Y,x
        jsr     input_read              ; a joystick at rest need not be centred
        stb     <last_input

new_game
        ldd     #0
        std     <score
        sta     <score+2
        inc     <score_is_stale
        ldd     #FULL_HEARTS*256+SAFE_TIME
        sta     <hearts
        stb     <safe_frames
        jmp     panel_fill_hearts

player_fly
        jsr     input_read
        lda     <is_human
        bne     steer@
        cmpb    <last_input
        bne     take_over@
        jsr     autopilot
steer@  pshs    b
        bsr     player_steer
        puls    b
        bsr     player_fire
        lda     <safe_frames
        beq     player_collide
        dec     <safe_frames
        rts
take_over@
        inc     <is_human
        pshs    x
        bsr     new_game
        puls    x,pc

; Sets the velocity of the player at X from the INPUT_ bits in B.
player_steer
        ldu     #-Y_SCALE
        bitb    #INPUT_UP
        bne     rise@
        ldu     #Y_SCALE
        bitb    #INPUT_DOWN
        bne     rise@
        ldu     #HOVER_SPEED
        lda     <frame_count+1
        bita    #8
        bne     rise@
        ldu     #-HOVER_SPEED
rise@   ldy     #-X_SCALE
        bitb    #INPUT_LEFT
        bne     limit@
        ldy     #X_SCALE
        bitb    #INPUT_RIGHT
        bne     limit@
        ldy     #0
limit@  stu     SPRITE_VY,x
        ldd     SPRITE_Y,x
        leau    d,u
        cmpu    #PLAYER_TOP
        blt     stop@
        cmpu    #PLAYER_BOTTOM
        ble     across@
stop@   clr     SPRITE_VY,x
        clr     SPRITE_VY+1,x
across@ tfr     y,d
        addd    SPRITE_X,x
        subd    #PLAYER_LEFT
        cmpd    #PLAYER_RIGHT-PLAYER_LEFT
        bls     go@
        ldy     #0
go@     leay    GROUND_SPEED,y
        sty     SPRITE_VX,x
        rts

; Breathes a flame if B has INPUT_FIRE and the last one is far enough away.
player_fire
        lda     <reload_frames
        beq     ready@
        dec     <reload_frames
done@   rts
ready@  bitb    #INPUT_FIRE
        beq     done@
        jmp     spawn_flame

player_collide
        lda     <frame_count+1
        anda    #7
        cmpa    #PLAYER_TURN
        bne     done@
        lda     #GROUP_ENEMY+GROUP_DART
        jsr     sprite_find_overlap
        bne     player_hurt
done@   rts

player_hurt
        pshs    x
        lda     #SAFE_TIME
        sta     <safe_frames
        ldu     #hurt_sound
        jsr     sound_play
        jsr     spawn_blast
        dec     <hearts
        beq     over@
        jsr     panel_lose_heart
        puls    x,pc
over@   lda     <is_human
        beq     again@
        clr     <is_human
        jsr     input_read
        stb     <last_input
        jsr     panel_keep_score
again@  jsr     new_game
        puls    x,pc

; B = the INPUT_ bits for the player at X: weave, line up with the oldest enemy, and fire in bursts.
autopilot
        ldu     SPRITE_NEXT,x
        ldd     SPRITE_Y,u
        subd    SPRITE_Y,x
        addd    #4*Y_SCALE
        ldb     #INPUT_UP
        tsta
        bmi     across@
        ldb     #INPUT_DOWN
        tsta
        bne     across@
        clrb
across@ lda     <frame_count+1
        anda    #$70
        cmpa    #$10
        bne     back@
        orb     #INPUT_RIGHT
back@   cmpa    #$50
        bne     fire@
        orb     #INPUT_LEFT
fire@   lda     <frame_count+1
        cmpa    #$C0                    ; the lull lets enemies get away
        bhs     done@
        lda     <spare_count
        ble     done@
        orb     #INPUT_FIRE
done@   rts

spawn_flame
        lda     #RELOAD_TIME
        sta     <reload_frames
        ldu     #flame_sound
        lda     <sound_now+SOUND_FRAMES ; a blast is worth more than a flame
        bne     spawn@
        jsr     sound_play
spawn@  ldu     #flame_kind
        jsr     sprite_spawn
        ldu     <player
        ldd     SPRITE_Y,u
        addd    #3*Y_SCALE
        std     SPRITE_Y,x
        ldd     SPRITE_X,u
        adda    #2
        std     SPRITE_X,x
        lda     <flame_turn
        sta     FLAME_TURN,x
        deca
        bpl     turn@
        lda     #FLAME_TURNS-1
turn@   sta     <flame_turn
        leax    ,u
        rts

flame_fly
        lda     SPRITE_X,x
        cmpa    #FLAME_RANGE
        bhs     out@
        lda     <frame_count+1
        anda    #3
        cmpa    FLAME_TURN,x
        bne     done@
        lda     #GROUP_ENEMY
        jsr     sprite_find_overlap
        bne     hit@
done@   rts
hit@    lda     <spare_count            ; enemies are proof against flames while the crowd is thin
        ble     done@
        pshs    x
        leax    ,u
        jsr     sprite_hit
        puls    x
out@    jmp     sprite_free
