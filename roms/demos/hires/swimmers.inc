; The submarine, the pearl, and the sea's creatures. A jellyfish's sting costs all the pearls.

GROUP_TOUCH     equ     $01
SIZE            equ     16
LAST_X          equ     (SCREEN_WIDTH-SIZE)*X_SCALE
FIRST_Y         equ     (WATER_TOP-8)*Y_SCALE
LAST_Y          equ     (SCREEN_HEIGHT-SIZE-6)*Y_SCALE
SUB_SPEED       equ     X_SCALE*3/2
JELLY_PUSH      equ     -30             ; upwards, at each beat
JELLY_BEAT      equ     61              ; frames in which sinking undoes that

beat_frames     equ     SPRITE_USER     ; byte: until a jellyfish's next beat

; A kind, where it starts, and its speed across in 32nds of a pixel.
swimmer macro
        fdb     \1,(\3)*Y_SCALE,(\2)*X_SCALE,\4
        endm

cast    swimmer pearl_kind,200,112,0
        swimmer fish_kind,20,50,32
        swimmer fish_kind,4,62,32
        swimmer fish_kind,120,100,21
        swimmer fish_kind,60,150,16
        swimmer fish_kind,200,78,-24
        swimmer fish_kind,222,88,-24
        swimmer fish_kind,150,122,-40
        swimmer jelly_kind,72,84,0
        swimmer jelly_kind,168,62,0
        swimmer jelly_kind,112,134,0
        swimmer submarine_kind,24,104,0
        fdb     0

; Clobbers D, X, Y, U and CC.
spawn_cast
        ldy     #cast
next@   ldu     ,y++
        beq     done@
        pshs    y
        jsr     sprite_spawn
        puls    u
        pulu    d,y
        std     SPRITE_Y,x
        sty     SPRITE_X,x
        pulu    d
        leay    ,u
        std     SPRITE_VX,x
        lda     SPRITE_X,x              ; so that they do not all keep time
        inca
        sta     beat_frames,x
        tst     SPRITE_VX,x
        bpl     next@
        ldu     #fish_swims_left
        jsr     sprite_animate
        bra     next@
done@   ldd     <first_sprite
        std     <the_pearl
        rts

submarine_kind
        fdb     0,0,submarine_animation,steer,sprite_idle,sprite_idle,0,0
        fcb     0,0
pearl_kind
        fdb     0,0,pearl_animation,sprite_idle,pearl_taken,sprite_idle,$0001,chime
        fcb     GROUP_TOUCH,0
fish_kind
        fdb     0,0,fish_swims,turn_at_sides,sprite_idle,sprite_idle,0,0
        fcb     0,0
jelly_kind
        fdb     0,0,jelly_beats,pulse,sting,sprite_idle,0,buzz
        fcb     GROUP_TOUCH,0

chime   fcb     8,14,-1,0
buzz    fcb     10,20,2,$FF

fish_swims
        fcb     9
        fdb     fish_0
        fcb     7
        fdb     fish_1
        fcb     0
        fdb     fish_swims
fish_swims_left
        fcb     9
        fdb     fish_2
        fcb     7
        fdb     fish_3
        fcb     0
        fdb     fish_swims_left
jelly_beats
        fcb     20
        fdb     jelly_1
        fcb     1
        fdb     jelly_0
        fcb     0
        fdb     ANIMATION_STOP

turn_at_sides
        ldd     SPRITE_X,x
        addd    SPRITE_VX,x
        cmpd    #LAST_X
        bls     done@
        ldu     #fish_swims
        ldd     #0
        subd    SPRITE_VX,x
        std     SPRITE_VX,x
        bpl     face@
        ldu     #fish_swims_left
face@   jmp     sprite_animate
done@   rts

; A jellyfish rests until its first beat.
pulse
        dec     beat_frames,x
        beq     beat@
        tst     beat_frames+1,x
        beq     done@
        ldd     SPRITE_VY,x
        addd    #1
        std     SPRITE_VY,x
done@   rts
beat@   ldd     #JELLY_BEAT*256+1
        std     beat_frames,x
        ldd     #JELLY_PUSH
        std     SPRITE_VY,x
        ldu     #jelly_beats
        jmp     sprite_animate

sting
        lda     <score+2
        beq     done@
        clr     <score+2
        bra     note_score
done@   rts

pearl_taken
        jsr     random
        anda    #ROW_BYTES-1
        clrb
        std     SPRITE_X,x
        jsr     random
        anda    #15
        adda    #WATER_TOP*Y_SCALE/256+2
        std     SPRITE_Y,x
note_score equ  *
        lda     #1
        sta     <is_score_stale
        rts

; Sets velocity \2 from bits \3 and \4 of the byte at S, unless position \1 would then be outside
; \5 to \6.
steer_along macro
        ldu     #0
        lda     ,s
        bita    #\3
        beq     on@
        ldu     #-SUB_SPEED
on@     bita    #\4
        beq     try@
        ldu     #SUB_SPEED
try@    stu     \2,x
        ldd     \1,x
        addd    \2,x
        subd    #\5
        cmpd    #\6-\5
        bls     inside@
        ldd     #0
        std     \2,x
inside@ equ     *
        endm

steer
        jsr     input_read
        bne     human@
        tst     <is_human
        bne     move@
        jsr     head_for_pearl
        bra     move@
human@  stb     <is_human
move@   pshs    b
        steer_along SPRITE_X,SPRITE_VX,INPUT_LEFT,INPUT_RIGHT,0,LAST_X
        steer_along SPRITE_Y,SPRITE_VY,INPUT_UP,INPUT_DOWN,FIRST_Y,LAST_Y
        puls    b
        bitb    #INPUT_LEFT+INPUT_RIGHT
        beq     touch@
        ldu     #submarine_animation
        bitb    #INPUT_LEFT
        beq     face@
        ldu     #submarine_animation_mirrored
face@   jsr     sprite_animate
touch@  lda     #GROUP_TOUCH
        jsr     sprite_find_overlap
        beq     done@
        pshs    x
        leax    ,u
        jsr     sprite_hit
        puls    x
done@   rts

; Sets bit \2 or \3 of B if the sprite at U is before or after the one at X, by position \1.
head_along macro
        lda     \1,u
        cmpa    \1,x
        beq     level@
        bgt     after@
        orb     #\2
        bra     level@
after@  orb     #\3
level@  equ     *
        endm

; Gives B = the controls that take the sprite at X towards the pearl. Clobbers A, U and CC.
head_for_pearl
        ldu     <the_pearl
        clrb
        head_along SPRITE_X,INPUT_LEFT,INPUT_RIGHT
        head_along SPRITE_Y,INPUT_UP,INPUT_DOWN
        rts
