; Three flocks of sprites, each spread along a closed path.

LEG_FRAMES      equ     8
PATH_END        equ     -128

flyer_frames    equ     SPRITE_USER     ; byte: left of this leg
flyer_leg       equ     SPRITE_USER+1   ; word: the next one

; A flock is a kind, and then these.
FLOCK_Y         equ     KIND_SIZE       ; word: where the path starts
FLOCK_X         equ     FLOCK_Y+2       ; word
FLOCK_PATH      equ     FLOCK_X+2       ; word
FLOCK_COUNT     equ     FLOCK_PATH+2    ; byte
FLOCK_GAP       equ     FLOCK_COUNT+1   ; byte: frames from one sprite to the next
FLOCK_SIZE      equ     FLOCK_GAP+1

; The animation, the path, its first y and x, the count and the gap.
flock macro
        fdb     0,0,\1,follow_path,sprite_idle,sprite_idle,0,0
        fcb     0,0
        fdb     \3*Y_SCALE,\4*X_SCALE,\2
        fcb     \5,\6
        endm

flocks  flock   butterfly_animation,outer_path,42,115,17,17
        flock   parrot_flaps,middle_path,42,95,12,17
        flock   balloon_animation,inner_path,42,72,3,21
flocks_end equ  *

parrot_flaps
        fcb     3
        fdb     parrot_0
        fcb     2
        fdb     parrot_1
        fcb     3
        fdb     parrot_2
        fcb     2
        fdb     parrot_1
        fcb     0
        fdb     parrot_flaps

; Each leg is a number of pixels down and a number right.
outer_path
        fcb     9,-1,8,-2,7,-5,6,-6,5,-7,3,-8,2,-9,1,-8,0,-9,0,-9
        fcb     -1,-8,-1,-9,-3,-8,-4,-8,-5,-6,-6,-6,-8,-3,-9,-2,-8,0,-9,2
        fcb     -8,3,-6,6,-5,7,-4,7,-3,8,-1,9,-1,9,0,8,0,9,1,8
        fcb     2,9,4,8,4,7,6,6,7,5,8,2,9,1
        fcb     PATH_END
        fdb     outer_path

middle_path
        fcb     -7,-2,-7,-5,-4,-6,-3,-7,-2,-7,-1,-8,0,-8,2,-7,2,-8,4,-7
        fcb     5,-5,7,-4,8,0,7,4,5,6,4,6,2,8,2,7,0,8,-1,8
        fcb     -2,7,-3,7,-4,7,-7,4,-7,2
        fcb     PATH_END
        fdb     middle_path

inner_path
        fcb     6,-5,2,-9,-2,-9,-6,-5,-6,5,-2,9,2,9,6,5
        fcb     PATH_END
        fdb     inner_path

; A sprite's behaviour. Clobbers D, U and CC.
follow_path
        dec     flyer_frames,x
        beq     turn@
        rts
again@  ldu     1,u
        bra     leg@
turn@   ldu     flyer_leg,x
leg@    ldb     ,u
        cmpb    #PATH_END
        beq     again@
        lslb                            ; times Y_SCALE / LEG_FRAMES
        lslb
        sex
        std     SPRITE_VY,x
        ldb     1,u
        lslb                            ; times X_SCALE / LEG_FRAMES
        lslb
        lslb
        sex
        std     SPRITE_VX,x
        leau    2,u
        stu     flyer_leg,x
        lda     #LEG_FRAMES
        sta     flyer_frames,x
        rts

spawn_flocks
        ldu     #flocks
flock@  bsr     spawn_flock
        leau    FLOCK_SIZE,u
        cmpu    #flocks_end
        blo     flock@
        rts

; Spawns the flock at U. Each sprite starts where the last one is, and flies on from there.
; Clobbers D, X, Y and CC.
spawn_flock
        lda     FLOCK_COUNT,u
        pshs    a,u
        jsr     sprite_spawn
        ldu     1,s
        ldd     FLOCK_Y,u
        std     SPRITE_Y,x
        ldd     FLOCK_X,u
        std     SPRITE_X,x
        ldd     FLOCK_PATH,u
        std     flyer_leg,x
        inc     flyer_frames,x
next@   dec     ,s
        bne     another@
        puls    a,u,pc
another@
        ldu     1,s
        pshs    x
        jsr     sprite_spawn
        puls    y
        ldu     #inherited
copy@   ldb     ,u+
        bmi     copied@
        lda     b,y
        sta     b,x
        bra     copy@
copied@ lda     ,s
        sta     SPRITE_TIMER,x          ; so that they do not all flap together
        ldu     1,s
        lda     FLOCK_GAP,u
fly@    pshs    a
        jsr     follow_path
        jsr     sprite_move
        puls    a
        deca
        bne     fly@
        bra     next@

; The bytes of a sprite that say where it is on its path.
inherited
        fcb     SPRITE_Y,SPRITE_Y+1,SPRITE_X,SPRITE_X+1
        fcb     SPRITE_VY,SPRITE_VY+1,SPRITE_VX,SPRITE_VX+1
        fcb     flyer_frames,flyer_leg,flyer_leg+1,-1
