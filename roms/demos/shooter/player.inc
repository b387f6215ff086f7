; The wyvern, who flies it, and its flames.

PLAYER_LEFT     equ     2*X_SCALE       ; past these it will not be steered
PLAYER_RIGHT    equ     100*X_SCALE
PLAYER_TOP      equ     10*Y_SCALE
PLAYER_BOTTOM   equ     76*Y_SCALE
HOVER_SPEED     equ     Y_SCALE/4
FLAME_TURN      equ     SPRITE_USER

; In steps of two frames
RELOAD_TIME     equ     7               ; a flame is gone before its turn is given out again
SAFE_TIME       equ     50

player_kind
        fdb     0,0,wyvern_flaps,player_fly,sprite_idle,sprite_idle,0,0
        fcb     0,0
flame_kind
        fdb     0,GROUND_SPEED+4*X_SCALE,flame_animation,flame_fly,sprite_idle,sprite_free,0,0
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
        jsr     input_read              ; an empty joystick socket can read as a corner
        cmpb    #INPUT_UP+INPUT_LEFT
        beq     corner@
        cmpb    #INPUT_DOWN+INPUT_RIGHT
        bne     new_game
corner@ stb     <last_input

new_game
        ldd     #0
        std     <score
        sta     <score+2
        ldd     #SCORE_COLUMNS*256+SCORE_COLUMNS+HEART_COLUMNS
        sta     <score_columns
        stb     <stale_columns
        ldd     #FULL_HEARTS*256+SAFE_TIME
        sta     <hearts
        stb     <safe_time
        rts

player_fly
        odd_frames_to act@
        jsr     input_read
        lda     <is_human
        bne     steer@
        lda     <deaf_time
        beq     listen@
        dec     <deaf_time
        stb     <last_input
listen@ cmpb    <last_input
        bne     take_over@
        jsr     autopilot
steer@  bitb    #INPUT_FIRE
        beq     player_steer
        stb     <wants_fire
        bra     player_steer
take_over@
        inc     <is_human
        bra     new_game
act@    jsr     player_fire
        lda     <safe_time
        lbeq    player_collide
        dec     <safe_time
        rts

; Sets the velocity of the player at X from the INPUT_ bits in B.
player_steer
        ldu     #GROUND_SPEED
        bitb    #INPUT_LEFT
        beq     right@
        ldy     SPRITE_X,x
        cmpy    #PLAYER_LEFT
        blo     right@
        leau    -X_SCALE,u
right@  bitb    #INPUT_RIGHT
        beq     across@
        ldy     SPRITE_X,x
        cmpy    #PLAYER_RIGHT
        bhi     across@
        leau    X_SCALE,u
across@ stu     SPRITE_VX,x
        ldy     SPRITE_Y,x
        bitb    #INPUT_UP
        beq     down@
        ldu     #-Y_SCALE
        cmpy    #PLAYER_TOP
        bhs     rise@
down@   bitb    #INPUT_DOWN
        beq     hover@
        ldu     #Y_SCALE
        cmpy    #PLAYER_BOTTOM
        bls     rise@
hover@  ldu     #HOVER_SPEED
        lda     <frame_count+1
        bita    #8
        bne     rise@
        ldu     #-HOVER_SPEED
rise@   stu     SPRITE_VY,x
        rts

; Breathes a flame if one is wanted and the last one is far enough away.
player_fire
        lda     <reload_time
        beq     ready@
        dec     <reload_time
        clr     <wants_fire
done@   rts
ready@  lda     <wants_fire
        beq     done@
        lda     <frame_count+1
        anda    #3
        cmpa    #SPAWN_TURN
        bne     done@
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
        lda     #SAFE_TIME
        sta     <safe_time
        ldu     #hurt_sound
        jsr     sound_play
        ldu     #blast_kind
        jsr     spawn_here
        lda     #HEART_COLUMNS
        jsr     panel_change
        dec     <hearts
        bgt     done@
        lda     <is_human
        bne     game_over@
        lda     #FULL_HEARTS
        sta     <hearts
done@   rts
game_over@
        clr     <is_human               ; the demo plays on, under the final score
        clr     <score_columns
        lda     #SAFE_TIME
        sta     <deaf_time
        rts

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
        orb     #INPUT_FIRE
done@   rts

spawn_flame
        lda     #RELOAD_TIME
        sta     <reload_time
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
        eora    #2
        sta     <flame_turn
        sta     FLAME_TURN,x
        leax    ,u
        rts

flame_fly
        lda     <spare_count            ; enemies are proof against flames while the crowd is thin
        beq     done@
        lda     <frame_count+1
        anda    #3
        cmpa    FLAME_TURN,x
        bne     done@
        lda     #GROUP_ENEMY
        jsr     sprite_find_overlap
        bne     hit@
done@   rts
hit@    pshs    x
        leax    ,u
        jsr     sprite_hit
        puls    x
        jmp     sprite_free
