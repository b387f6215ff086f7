; still_update's quick loops, for compiled images that need no clipping, over a clean copy. One is
; for images with erase routines, and there is one each for 12x12 and 16x16 images without. A loop
; runs until it meets an image of another sort. They are laid out so that every branch is short.

; The end of loop \1 for shift \2. \3 is the images' size, or 0 if they have erase routines. If \4
; is not 0, it is for any shift but 0, and U is the image's address plus twice the shift.
still_shift macro
        engine_move_y 0
        ifeq    \3
        cmpa    IMAGE_Y_LIMIT,y
        else
        cmpa    #(SCREEN_HEIGHT+1-\3)*Y_SCALE/256
        endc
        bhs     still_\1_low_\2
still_\1_row_\2 equ *
        andb    #ROW_BITS
        orb     SPRITE_X,x
        adda    <back_screen
        ifne    \4
        leay    -2*\2,u
        endc
        ldu     <still_next
        ifeq    \3
        ldx     IMAGE_ERASERS+2*\2,y
        else
        ifeq    \2
        ldx     #copy_\1_narrow
        else
        ldx     #copy_\1_wide
        endc
        endc
        pshu    d,x
        stu     <still_next
        tfr     d,u
        jsr     [IMAGE_ROUTINES+2*\2,y]
        ldx     <current_sprite
        ldx     SPRITE_NEXT,x
        bne     still_\1
        rts
        endm

; Where that goes when y's high byte cannot tell.
still_low macro
still_\1_low_\2 equ *
        cmpd    IMAGE_Y_LIMIT,y
        blo     still_\1_row_\2
        jmp     still_any_draw
        endm

; The loop still_\1, for images of \2 by \2, or if that is 0 for those with erase routines.
still_loop macro
other@  jmp     still_choose_loop
        ifeq    \2
large@  bita    #FORMAT_ERASERS
        beq     other@
still_\1_move equ *
        engine_move_x 0
        jmp     right@
        endc
        ifeq    SCREEN_SHIFTS-4
        still_low \1,2
        still_low \1,3
shift_2@
        bmi     shift_3@
        still_shift \1,2,\2,0
shift_3@
        still_shift \1,3,\2,0
        endc
still_\1 equ    *
        stx     <current_sprite
        jsr     [SPRITE_BEHAVE,x]
        dec     SPRITE_TIMER,x
        beq     step@
        ldy     SPRITE_IMAGE,x
image@
        ifeq    \2
        lda     IMAGE_FORMAT,y
        cmpa    #FORMAT_SMALL+FORMAT_ERASERS
        blo     large@
        engine_move_x 0
        cmpa    #SMALL_X_LIMIT
        else
        ldd     IMAGE_WIDTH,y
        subd    #\2*256+\2
        bne     other@
still_\1_move equ *
        engine_move_x 0
        cmpa    IMAGE_X_LIMIT,y
        endc
        bhs     right@
column@
        ifeq    SCREEN_SHIFTS-4
        lslb
        bcs     shift_2@
        bmi     shift_1@
        still_shift \1,0,\2,0
shift_1@
        still_shift \1,1,\2,0
        else
        andb    #SHIFT_BITS
        bne     shifted@
        still_shift \1,0,\2,0
shifted@
        engine_shift_offset
        leau    b,y
        still_shift \1,1,\2,1
        endc
step@   ldu     SPRITE_ANIMATION,x
take@   pulu    a,y
        sta     SPRITE_TIMER,x
        beq     ended@
        stu     SPRITE_ANIMATION,x
        sty     SPRITE_IMAGE,x
        bra     image@
right@  cmpd    IMAGE_X_LIMIT,y
        blo     column@
        jmp     still_any_down
        still_low \1,0
        still_low \1,1
ended@  leau    ,y
        cmpu    #ANIMATION_FREE
        bhi     take@
        jsr     sprite_next_step
        jmp     still_choose_loop
        endm

; Goes on in loop \1, and has the next frame start there.
still_enter macro
        ldu     #still_\1
        stu     <still_first_loop
        jmp     still_\1_move
        endm

still_try_size macro
        cmpd    #\1*256+\1
        bne     other@
        still_enter \1
other@  equ     *
        endm

; Goes on with the sprite at X, whose image is at Y, in the loop that suits it.
still_choose_loop equ *
        ifne    ENGINE_ERASE
        lda     IMAGE_FORMAT,y
        bita    #FORMAT_ERASERS
        beq     size@
        still_enter erase
        endc
size@   ldd     IMAGE_WIDTH,y
        ifne    ENGINE_BOX_12
        still_try_size 12
        endc
        ifne    ENGINE_BOX_16
        still_try_size 16
        endc
        jmp     still_any_move

        ifne    ENGINE_ERASE
        still_loop erase,0
        endc
        ifne    ENGINE_BOX_12
        still_loop 12,12
        endc
        ifne    ENGINE_BOX_16
        still_loop 16,16
        endc
