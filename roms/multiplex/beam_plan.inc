; Planning the beam racer's draws. Throughout, U is the place in the order, which is read from the
; top of the screen down, and Y is the next step of the plan.

; Ends a step whose routine is the image's at X for shift \1, and goes on to the next sprite if
; there is time for it.
plan_shift macro
        ldx     IMAGE_ROUTINES+2*\1,x
        stx     STEP_ROUTINE,y
        leay    PLAN_STEP,y
        ldd     <beam_spare
        subd    -2,x                    ; the sprite compiler puts a routine's cycles before it
        std     <beam_spare
        bpl     beam_next_sprite
        jmp     beam_pressed
        endm

; Makes the step at register \1 draw nothing. Clobbers D.
empty_step macro
        ldd     #0
        std     STEP_ADDRESS,\1
        ldd     #sprite_idle
        std     STEP_ROUTINE,\1
        dec     <beam_drawn
        endm

; Writes the plan for the next field. Clobbers D, X, Y, U and CC.
beam_make_plan
        inc     <mux_frame
        ldd     #0
        std     <beam_thinning
        std     <beam_doubt
        sta     <mux_left_out
        sta     <beam_reach
        lda     <mux_count
        sta     <beam_drawn
        ldb     #SPRITE_CYCLES
        mul
        addd    <beam_reserve
        std     <beam_overhead
        ldb     <beam_caution
        beq     thin@
        jsr     beam_take_care
thin@   ldb     <beam_excess
        beq     time@
        jsr     beam_thin_out
time@   lda     <mux_count              ; charging every step now keeps a sum out of the loop
        ldb     #STEP_CYCLES
        mul
        addd    <erase_time
        std     <mux_scratch
        lda     <beam_excess
        ldb     #IDLE_CYCLES
        mul
        addd    <mux_scratch
        coma
        comb
        addd    <beam_blank
        std     <beam_spare
        ldd     <beam_blank
        std     <beam_limit
        ldd     #PLAN_0+PLAN_1
        subd    <beam_plan
        std     <beam_plan
        ldy     <beam_plan
        ldu     #ORDER_END

; The quick way, for a compiled image that a box suits, well inside the screen.
beam_next_sprite equ *
        ldx     ,--u
        ldd     SPRITE_Y,x
        cmpd    #(LAST_BOX_ROW+1)*Y_SCALE
        bhs     beam_other
        andb    #ROW_BITS
        orb     SPRITE_X,x
        adda    #SCREEN_0/256
        std     STEP_ADDRESS,y
        ldd     SPRITE_X,x
        cmpa    #LAST_BOX_COLUMN
        bhi     beam_other
        ldx     SPRITE_IMAGE,x
        lda     IMAGE_HEIGHT,x
        cmpa    #BOX_ROWS
        bhi     beam_other
        lda     IMAGE_X_LIMIT,x         ; compiled, and no wider than BOX_PIXELS
        cmpa    #LAST_BOX_COLUMN
        bls     beam_other
        lslb
        bcs     shift_2@
        bmi     shift_1@
        plan_shift 0
shift_1@
        plan_shift 1
shift_2@
        bmi     shift_3@
        plan_shift 2
shift_3@
        plan_shift 3

; Any other sprite, which sprite_draw will draw; or the end of the order. A step has no room to name
; its sprite, so this one's routine is a JSR in the sprite's own record.
beam_other
        ldx     ,u
        cmpx    #mux_below
        beq     end@
        lda     SPRITE_ROLE,x
        cmpa    #ROLE_PUT_OFF
        beq     put_off@
        pshs    u
        jsr     beam_visible
        bcc     unseen@
        beam_charge OTHER_CYCLES
        bsr     beam_box
        leau    SPRITE_CALL,x
        stu     STEP_ROUTINE,y
        leay    PLAN_STEP,y
        lda     #OP_JSR
        sta     ,u
        ldd     #beam_draw_other
        std     1,u
        jsr     beam_draw_cycles
        puls    u
        std     <mux_scratch
        addd    <beam_doubt
        std     <beam_doubt
        ldd     <beam_spare
        subd    <mux_scratch
        std     <beam_spare
        lbpl    beam_next_sprite
        jmp     beam_pressed
unseen@ puls    u
        ldd     <beam_spare
        subd    #IDLE_CYCLES
        std     <beam_spare
        bra     skip@
put_off@
        lda     #ROLE_SORTED
        sta     SPRITE_ROLE,x
        lda     SPRITE_TRUE_Y,x
        sta     SPRITE_Y,x
skip@   empty_step y
        leay    PLAN_STEP,y
        jmp     beam_next_sprite
end@    sty     <beam_steps
        ldd     #OP_RTS*256+$FF
        std     ,y
        rts

beam_draw_other
        puls    x
        leax    -SPRITE_CALL-3,x
        jmp     sprite_draw

; Gives the step at Y the box on the screen that is nearest to the sprite at X, whose image is at U.
; Notes an image that is too large for it. Clobbers D and CC.
beam_box
        ldd     SPRITE_Y,x
        bpl     top@
        ldd     #0
top@    cmpd    #LAST_BOX_ROW*Y_SCALE
        blo     row@
        ldd     #LAST_BOX_ROW*Y_SCALE
row@    andb    #ROW_BITS
        adda    #SCREEN_0/256
        std     STEP_ADDRESS,y
        lda     SPRITE_X,x
        bmi     size@
        cmpa    #LAST_BOX_COLUMN
        bls     column@
        lda     #LAST_BOX_COLUMN
column@ ora     STEP_ADDRESS+1,y
        sta     STEP_ADDRESS+1,y
size@   ldd     IMAGE_WIDTH,u
        cmpa    #BOX_PIXELS
        bhi     large@
        cmpb    #BOX_ROWS
        bls     done@
large@  cmpb    <beam_reach
        bls     done@
        stb     <beam_reach
done@   rts

; Gives in D the most cycles that sprite_draw can take for the sprite at X. Clobbers U and CC.
beam_draw_cycles
        ldu     SPRITE_IMAGE,x
        ldd     SPRITE_Y,x
        cmpd    IMAGE_Y_LIMIT,u
        bhs     masked@
        ldd     SPRITE_X,x
        cmpd    IMAGE_X_LIMIT,u
        bhs     masked@
        lda     #4
        mul                             ; A is the shift
        lsla
        adda    #IMAGE_ROUTINES
        ldu     a,u
        ldd     -2,u
        addd    #COMPILED_CYCLES
        rts
masked@ ldb     IMAGE_WIDTH,u
        lda     IMAGE_FORMAT,u
        lsra
        bcc     plain@
        bita    #FORMAT_STEP/2
        bne     any_size@
        lda     IMAGE_HEIGHT,u
        cmpd    #TUNED_SIZE*256+TUNED_SIZE
        bne     any_size@
        ldd     #TUNED_CYCLES
        rts
any_size@
        addb    #6
        lsrb
        lsrb
        lda     #MASKED_BYTE_CYCLES
        mul
        addb    #MASKED_ROW_CYCLES
        lda     IMAGE_HEIGHT,u
        bra     total@
plain@  addb    #3
        lsrb
        lsrb
        lda     IMAGE_HEIGHT,u
        inca                            ; a column costs a row's worth to start
        beq     too_slow@
        mul
        tsta
        bne     too_slow@
        lda     #PLAIN_BYTE_CYCLES
total@  mul
        addd    #MASKED_CYCLES
        cmpd    #PAL_FIELD
        blo     done@
too_slow@
        ldd     #PAL_FIELD
done@   rts

; The newest step ends after beam_limit. Moves the limit down to that step's own row, and if that is
; not enough, takes steps out.
beam_pressed
        ldd     STEP_ADDRESS-PLAN_STEP,y
        suba    #SCREEN_0/256
        y_to_row
        ldb     #ROW_CYCLES
        mul
        addd    <beam_blank
        ldx     <beam_limit
        std     <beam_limit
        stx     <mux_scratch
        subd    <mux_scratch
        addd    <beam_spare
        std     <beam_spare
        lbpl    beam_next_sprite
again@  jsr     beam_take_out
        bcs     done@
        lda     <beam_spare
        bmi     again@
done@   jmp     beam_next_sprite
