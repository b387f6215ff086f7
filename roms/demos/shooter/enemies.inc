; The enemies. Each comes in over its own edge, roams, and leaves or is shot.
;
; At least CROWD sprites, the player among them, are always wholly on the screen. There is one more
; than that, so only one at a time may be shot, or on its way out or in.

CROWD           equ     12
MAX_ENEMIES     equ     CROWD
MAX_DARTS       equ     1
INSIDE_RIGHT    equ     (SCREEN_WIDTH-12)*X_SCALE
INSIDE_BOTTOM   equ     (SCREEN_HEIGHT-12)*Y_SCALE

ENEMY_HEIGHT    equ     SPRITE_USER     ; byte: the high byte of the y that it swings about
ENEMY_ROAM      equ     SPRITE_USER+1   ; word: its behaviour once it is in

; An entrance is a kind, and after it these. A place is a word plus a random byte times a factor.
ENTRANCE_ROAM   equ     KIND_SIZE
ENTRANCE_Y      equ     KIND_SIZE+2
ENTRANCE_Y_SPREAD equ   KIND_SIZE+4
ENTRANCE_X      equ     KIND_SIZE+5
ENTRANCE_X_SPREAD equ   KIND_SIZE+7

; Velocity \1 and \2, animation \3, score \4, and the behaviour \5.
enemy_kind macro
        fdb     \1,GROUND_SPEED+\2,\3,enemy_enter,enemy_explode,enemy_gone,\4,blast_sound
        fcb     0,0
        fdb     \5
        endm

; From \1 to about \2 pixels, at scale \3.
place   macro
        fdb     (\1)*\3
        fcb     ((\2)-(\1))*\3/256
        endm

saucer_entrance
        enemy_kind 0,-X_SCALE,saucer_spins,$0050,saucer_patrol
        place   16,56,Y_SCALE
        place   127,127,X_SCALE
bat_entrance
        enemy_kind 36,0,bat_flaps,$0080,bat_swoop
        place   -11,-11,Y_SCALE
        place   GAP_LEFT,GAP_RIGHT,X_SCALE
mine_entrance
        enemy_kind -Y_SCALE*2,-24,mine_spins,$0030,mine_bounce
        place   95,95,Y_SCALE
        place   56,112,X_SCALE
eye_entrance
        enemy_kind 0,X_SCALE,eye_swims,$0120,eye_watch
        place   16,24,Y_SCALE
        place   -11,-11,X_SCALE

entrances
        fdb     saucer_entrance,bat_entrance,mine_entrance,saucer_entrance
        fdb     eye_entrance,bat_entrance,mine_entrance
ENTRANCES_END   equ     *

blast_kind
        fdb     0,GROUND_SPEED,blast_fades,sprite_idle,sprite_idle,sprite_free,0,0
        fcb     0,0
dart_kind
        fdb     0,-16,dart_animation,sprite_idle,sprite_idle,dart_gone,0,0
        fcb     GROUP_DART,0

blast_sound
        fcb     14,1,1,$FF

OPENING_TOP     equ     14*Y_SCALE
OPENING_STEP    equ     17*Y_SCALE

; The first enemies start on the screen, in three ranks.
spawn_crowd
        ldx     #entrances
        stx     <next_entrance
        lda     #1-CROWD
        sta     <spare_count
        ldy     #48*X_SCALE
        ldu     #OPENING_TOP
next@   pshs    y,u
        bsr     spawn_enemy
        puls    y,u
        sty     SPRITE_X,x
        stu     SPRITE_Y,x
        ldd     #0
        std     SPRITE_VY,x
        ldb     #GROUND_SPEED-24
        std     SPRITE_VX,x
        leay    5*X_SCALE,y
        leau    OPENING_STEP,u
        cmpu    #OPENING_TOP+3*OPENING_STEP
        blo     placed@
        ldu     #OPENING_TOP
placed@ lda     <enemy_count
        cmpa    #MAX_ENEMIES
        blo     next@
        rts

admit_enemy
        lda     <enemy_count
        cmpa    #MAX_ENEMIES
        beq     done@
        lda     <frame_count+1
        anda    #3
        cmpa    #SPAWN_TURN
        beq     spawn_enemy
done@   rts

; X = a new enemy, at the next entrance.
spawn_enemy
        inc     <enemy_count
        ldx     <next_entrance
        ldu     ,x++
        cmpx    #ENTRANCES_END
        blo     spawn@
        ldx     #entrances
spawn@  stx     <next_entrance
        pshs    u
        jsr     sprite_spawn
        puls    u
        ldd     ENTRANCE_ROAM,u
        std     ENEMY_ROAM,x
        jsr     random
        pshs    b
        ldb     ENTRANCE_Y_SPREAD,u
        mul
        addd    ENTRANCE_Y,u
        std     SPRITE_Y,x
        lda     ,s
        ldb     ENTRANCE_X_SPREAD,u
        mul
        addd    ENTRANCE_X,u
        std     SPRITE_X,x
        puls    a
        ldb     #6
        mul
        adda    #2
        sta     ENEMY_HEIGHT,x
        rts

enemy_enter
        ldd     SPRITE_X,x
        cmpd    #INSIDE_RIGHT
        bhi     done@
        ldd     SPRITE_Y,x
        cmpd    #INSIDE_BOTTOM
        bhi     done@
        ldd     ENEMY_ROAM,x
        std     SPRITE_BEHAVE,x
        lda     #GROUP_ENEMY
        sta     SPRITE_GROUP,x
        inc     <spare_count
done@   rts

; Sends the enemy at X off with velocity \1 and \2, if it can be spared and the player is not firing.
leave_if_spare macro
        lda     <spare_count
        beq     stay@
        lda     <reload_time
        bne     stay@
        ldd     #\1
        ldu     #GROUND_SPEED+\2
        jmp     enemy_leave
stay@
        endm

enemy_leave
        std     SPRITE_VY,x
        stu     SPRITE_VX,x
        ldd     #sprite_idle
        std     SPRITE_BEHAVE,x
        clr     SPRITE_GROUP,x
        dec     <spare_count
        rts

; The enemy's record becomes its blast.
enemy_explode
        lda     <score_columns
        jsr     panel_change
        ldu     #blast_fades
        jsr     sprite_animate
        dec     <enemy_count
        ldd     #0
        ldu     #GROUND_SPEED
        bra     enemy_leave

enemy_gone
        dec     <enemy_count
        jmp     sprite_free

; Spawns kind U where the sprite at X is. X is kept, and U = the new one.
spawn_here
        pshs    x
        jsr     sprite_spawn
        leau    ,x
        puls    x
        ldd     SPRITE_Y,x
        std     SPRITE_Y,u
        ldd     SPRITE_X,x
        std     SPRITE_X,u
        rts

; These change velocity \1 by \2, as far as \3, and return. Used in every other frame, they turn
; from a speed of v in v * v / \2 of scaled distance, which each behaviour leaves room for.
accelerate macro
        ldd     \1,x
        addd    #\2
        cmpd    #\3
        bgt     done@
        std     \1,x
done@   rts
        endm

brake   macro
        ldd     \1,x
        subd    #\2
        cmpd    #\3
        blt     done@
        std     \1,x
done@   rts
        endm

; Swings about the height in A, at up to \1.
swing   macro
        cmpa    SPRITE_Y,x
        bls     up@
        accelerate SPRITE_VY,2,\1
up@     brake   SPRITE_VY,2,-\1
        endm

; Turns back left of column \1 and right of column \2, to a speed of \3.
patrol  macro
        lda     SPRITE_X,x
        cmpa    #\1
        blo     right@
        cmpa    #\2
        bhi     left@
        rts
right@  accelerate SPRITE_VX,8,GROUND_SPEED+\3
left@   brake   SPRITE_VX,8,GROUND_SPEED-\3
        endm

; Each behaviour steers up and down in even frames, and across in odd ones.

; Sweeps the whole width, bobbing. It leaves on the left.
saucer_patrol
        odd_frames_to across@
        lda     ENEMY_HEIGHT,x
        swing   14
across@ lda     SPRITE_X,x
        cmpa    #3
        bhs     roam@
        leave_if_spare 0,-X_SCALE
roam@   patrol  3,25,40

; Dives and climbs through the sky. It leaves at the top, through the gap in the panel.
bat_swoop
        odd_frames_to across@
        lda     #4
        swing   36
across@ lda     SPRITE_Y,x
        cmpa    #1
        bne     roam@
        ldb     SPRITE_VY,x
        bmi     rising@
        ldb     SPRITE_VX+1,x           ; it came straight down through the gap, and can now veer
        cmpb    #GROUND_SPEED
        bne     roam@
        lda     ENEMY_HEIGHT,x
        ldb     #12
        mul
        addb    #GROUND_SPEED-54
        stb     SPRITE_VX+1,x
        rts
rising@ lda     SPRITE_X,x
        suba    #GAP_LEFT/4
        cmpa    #(GAP_RIGHT-GAP_LEFT)/4
        bhs     roam@
        leave_if_spare -Y_SCALE,0
roam@   patrol  9,26,32

MINE_FLOOR      equ     72*Y_SCALE
GRAVITY         equ     2

; Bounces along the meadow. It leaves through the bottom.
mine_bounce
        ldd     SPRITE_VY,x
        addd    #GRAVITY
        std     SPRITE_VY,x
        bmi     roam@
        lda     SPRITE_Y,x
        cmpa    #MINE_FLOOR/256
        blo     roam@
        leave_if_spare Y_SCALE*2,0
        jsr     random
        orb     #$E0
        subb    #40
        sex
        std     SPRITE_VY,x
roam@   patrol  6,26,24

; Keeps its distance, follows the player's height and spits darts. It leaves on the right.
eye_watch
        odd_frames_to across@
        ldu     <player
        lda     SPRITE_Y,u
        adda    ENEMY_HEIGHT,x
        lsra
        inca
        swing   12
across@ lda     <frame_count+1
        anda    #$3F
        cmpa    #DART_TURN
        beq     spawn_dart
        lda     SPRITE_X,x
        cmpa    #26
        blo     roam@
        leave_if_spare 0,X_SCALE
roam@   patrol  19,25,28

spawn_dart
        lda     <dart_count
        cmpa    #MAX_DARTS
        bhs     done@
        lda     SPRITE_X,x
        cmpa    #16
        blo     done@
        inc     <dart_count
        ldu     #dart_kind
        jsr     spawn_here
        ldd     SPRITE_Y,u
        addd    #4*Y_SCALE
        std     SPRITE_Y,u
done@   rts

dart_gone
        dec     <dart_count
        jmp     sprite_free
