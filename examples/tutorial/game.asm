; Collect the coins, and keep away from the flyer. The arrows run, and Space jumps.
USE_STILL       equ     1               ; sprites over a still background
USE_MAP         equ     1
USE_TEXT        equ     1
USE_COLLISION   equ     1               ; with the score and sound
USE_INPUT       equ     1
POOL_SPRITES    equ     4
        include "definitions.inc"

SKY             equ     level_0         ; the tiles, as `wyvern tiles` numbered them
COIN            equ     level_3
COINS           equ     8
ENEMY           equ     $01             ; a group of sprites

blocked         equ     SPRITE_USER     ; bytes of the hero: what sprite_block last gave,
facing          equ     SPRITE_USER+1   ; and $FF if it faces left

        org     ENGINE_RAM_END
start   jsr     engine_init
        ldu     #level
        ldx     #0                      ; the map's pixel at the top left of the screen
        ldy     #0
        jsr     map_start
        ldu     #picture
        jsr     map_draw
        ldu     #picture
        ldd     #still_ram
        jsr     still_start
        jsr     show_score
        ldu     #flyer_kind
        jsr     sprite_spawn            ; X = the new sprite
        ldd     #50*Y_SCALE
        std     SPRITE_Y,x
        ldd     #44*X_SCALE
        std     SPRITE_X,x
        ldu     #hero_kind
        jsr     sprite_spawn
        jsr     go_home

frame   jsr     still_update            ; restore, behave, animate, move and draw
        jsr     screen_flip
        bra     frame

hero_kind
        fdb     0,0                     ; velocity, down and across
        fdb     hero_animation
        fdb     hero_behave             ; called in every frame
        fdb     go_home,sprite_idle     ; called when hit, and when off the screen
        fdb     0,thud                  ; the score and the sound for a hit
        fcb     0,0                     ; group and priority
flyer_kind
        fdb     0,X_SCALE/4,flyer_animation,patrol,sprite_idle,sprite_idle,0,0
        fcb     ENEMY,0

hero_behave
        jsr     input_read              ; B = the keys
        ldy     #0
        bitb    #INPUT_LEFT
        beq     right@
        ldy     #-X_SCALE*3/4
right@  bitb    #INPUT_RIGHT
        beq     run@
        ldy     #X_SCALE*3/4
run@    lda     blocked,x
        bita    #INPUT_DOWN             ; is it standing on something?
        beq     fall@
        bitb    #INPUT_FIRE
        beq     fall@
        ldd     #-100                   ; about three pixels a frame, upwards
        std     SPRITE_VY,x
fall@   sty     SPRITE_VX,x
        ldd     SPRITE_VY,x
        addd    #5                      ; gravity
        std     SPRITE_VY,x
        bsr     face_forwards
        jsr     sprite_block            ; stop at walls, floors and ceilings
        stb     blocked,x
        bsr     take_coin
        lda     #ENEMY
        jsr     sprite_find_overlap
        lbne    sprite_hit
        rts

; Shows the hero walking the way that it is going.
face_forwards
        ldu     #hero_animation
        ldd     SPRITE_VX,x
        beq     done@
        bpl     face@
        ldu     #hero_animation_mirrored
face@   cmpa    facing,x
        beq     done@
        sta     facing,x
        jmp     sprite_animate
done@   rts

take_coin
        ldu     SPRITE_X,x
        leau    6*X_SCALE,u             ; U and Y = the middle of the hero
        ldy     SPRITE_Y,x
        leay    6*Y_SCALE,y
        jsr     map_get
        cmpd    #COIN
        bne     done@
        ldd     #SKY
        jsr     map_put
        ldu     #chime
        jsr     sound_play
        ldd     #1
        jsr     score_add
        bra     show_score
done@   rts

show_score
        ldu     #label
        lda     <score+2
        cmpa    #COINS
        blo     write@
        ldu     #won
write@  ldd     #1*256+4                ; row 1, column 4
        jsr     text_draw
        ldu     #score+2
        ldy     #1
        ldd     #1*256+1
        jmp     text_digits

go_home
        ldd     #12*X_SCALE
        std     SPRITE_X,x
        ldd     #76*Y_SCALE
        std     SPRITE_Y,x
        ldd     #0
        std     SPRITE_VX,x
        std     SPRITE_VY,x
        rts

; Turns the flyer round at x = 40 and x = 60.
patrol
        ldd     SPRITE_X,x
        subd    #40*X_SCALE
        cmpd    #20*X_SCALE
        bls     done@
        ldd     #0
        subd    SPRITE_VX,x
        std     SPRITE_VX,x
done@   rts

label   fcn     "coins"
won     fcn     "coins. You win!"
chime   fcb     8,14,-1,0               ; frames, period, slide, and 0 for a tone
thud    fcb     20,30,3,$FF

        include "hero.asm"
        include "flyer.asm"
        include "level.asm"
        include "engine_modules.inc"
        game_buffer picture,SCREEN_BYTES
        game_buffer still_ram,STILL_RAM_SIZE
        game_end start
        end     start
