; Putting sprites off, when there are too many for a field or too many near the top of the screen.

; Sets the carry if the sprite at X has a box and some of it is on the screen. Gives U = its image.
; Clobbers D.
beam_visible
        ldu     SPRITE_IMAGE,x
        clra
        ldb     IMAGE_HEIGHT,u
        lbne    mux_on_screen
        rts

; Empties the step with the lowest priority among those before Y, whose sprites are at U and on in
; the order. Among equals it spares one that was put off in the last field. Sets the carry if they
; are all empty. Clobbers D, X and CC.
beam_take_out
        pshs    y,u
        ldd     #$FFFF
        std     <mux_weakest
        ldx     #0
        pshs    x                       ; the victim's step
rival@  pulu    x
        leay    -PLAN_STEP,y
        lda     STEP_ADDRESS,y
        beq     next@
        ldd     SPRITE_MISSED,x         ; and SPRITE_MISS_RUN
        inca
        cmpa    <mux_frame
        beq     claim@
        clrb
claim@  lda     SPRITE_PRIORITY,x
        cmpd    <mux_weakest
        bhi     next@
        sty     ,s
        stx     <mux_victim
        std     <mux_weakest
        beq     found@                  ; no claim is less than none
next@   cmpy    <beam_plan
        bne     rival@
found@  coma
        ldy     ,s++
        beq     done@
        ldx     <mux_victim
        jsr     mux_miss
        beam_charge TAKE_OUT_CYCLES
        ldu     STEP_ROUTINE,y
        ldd     -2,u
        leau    -SPRITE_CALL,u
        cmpu    <mux_victim
        bne     refund@
        jsr     beam_draw_cycles
        std     <mux_scratch
        ldd     <beam_doubt
        subd    <mux_scratch
        std     <beam_doubt
        ldd     <mux_scratch
refund@ addd    <beam_spare
        subd    #IDLE_CYCLES
        std     <beam_spare
        empty_step y
        clra
done@   puls    y,u,pc

; Puts off B sprites before they are planned: those of priority 0, then 1, then 2, then any. Each
; field carries on round the engine's list from where the last one stopped. A sprite is marked by
; moving it off the screen, which costs the others nothing. Clobbers D, X, Y, U and CC.
beam_thin_out
        addb    <mux_count              ; follow spawns and frees at once
        subb    <beam_counted
        bhi     some@
        clr     <beam_excess
        rts
some@   stb     <beam_excess
        stb     <beam_to_thin
        lda     #PUT_OFF_CYCLES
        mul
        addd    #THINNING_CYCLES
        tfr     d,y                     ; to become beam_thinning
        clr     <beam_level
        ldx     <mux_turn
        beq     start@
        lda     SPRITE_ROLE,x
        bne     level@
start@  ldx     <first_sprite
        beq     done@
level@  stx     <mux_victim
sprite@ lda     SPRITE_PRIORITY,x
        cmpa    <beam_level
        bhi     next@
        ldb     SPRITE_Y,x
        cmpb    #SCREEN_BYTES/256
        bhs     edge@
        lda     SPRITE_X,x
        cmpa    #ROW_BYTES
        blo     mark@
edge@   jsr     beam_visible
        bcc     next@
        ldb     SPRITE_Y,x
mark@   stb     SPRITE_TRUE_Y,x
        inc     SPRITE_MISSES,x
        ldd     #ROLE_PUT_OFF*256+FREED_Y/256
        sta     SPRITE_ROLE,x
        stb     SPRITE_Y,x
        dec     <beam_to_thin
        bne     on@
        ldx     SPRITE_NEXT,x
        bra     enough@
next@   leay    PASS_CYCLES,y
on@     ldx     SPRITE_NEXT,x
        bne     round@
        ldx     <first_sprite
round@  cmpx    <mux_victim
        bne     sprite@
        lda     <beam_level
        inca
        beq     enough@
        cmpa    #TOP_PRIORITY
        blo     raise@
        lda     #$FF
raise@  sta     <beam_level
        bra     sprite@
enough@ stx     <mux_turn
done@   sty     <beam_thinning
        ldb     <beam_excess
        subb    <beam_to_thin           ; there may have been too few on the screen
        stb     <beam_excess
        stb     <mux_left_out
        ldx     <mux_left_total
        abx
        stx     <mux_left_total
        rts

; Adds B fours of cycles to beam_overhead, and lets beam_caution wear off. A load that only just
; fits by the plan's figures would otherwise miss field after field. Clobbers D and CC.
beam_take_care
        lda     #4
        mul
        addd    <beam_overhead
        std     <beam_overhead
        lda     <mux_frame
        anda    #7
        bne     done@
        dec     <beam_caution
done@   rts

; Sets beam_excess so that a field like the one just planned would take no longer than a field.
; The plan's own mean cost for a sprite is the measure. Clobbers D, X and CC.
beam_balance
        ldd     <beam_field
        subd    <beam_overhead
        subd    <beam_work
        tst     <beam_excess
        bne     thinned@
        addd    <beam_credit
        bmi     limit@
        std     <beam_credit
        lda     <beam_head_start
        ldb     #BOX_CYCLES
        mul
        cmpd    <beam_credit
        bhs     done@
        std     <beam_credit
        rts
thinned@
        tsta
        bmi     limit@
        bsr     shares@                 ; would they all fit, with no thinning to pay for?
        pshs    d
        lda     <mux_scratch+1
        ldb     <beam_excess
        mul
        cmpd    ,s++
        bhi     limit@
        clr     <beam_excess
done@   rts
limit@  lda     <mux_count
        sta     <beam_counted
        ldd     #0
        std     <beam_credit
        ldd     <beam_field
        subd    <beam_overhead
        subd    <beam_thinning
        subd    #HEADROOM
        cmpd    #LEAST_DRAWING
        bge     room@
        ldd     #LEAST_DRAWING
room@   subd    <beam_work
        bmi     over@
        bsr     shares@
        cmpd    <mux_scratch
        blo     done@
        lda     <beam_excess
        beq     done@
        dec     <beam_excess
        rts
over@   coma
        comb
        bsr     shares@
more@   inc     <beam_excess
        subd    <mux_scratch
        bhi     more@
        rts
; D times one more than the sprites drawn, and in mux_scratch beam_work, both over 64.
shares@ pshs    d
        ldd     <beam_work
        bsr     scale@
        ora     #1                      ; never 0
        sta     <mux_scratch+1
        clr     <mux_scratch
        puls    d
        bsr     scale@
        ldb     <beam_drawn
        incb
        mul
        rts
scale@  cmpa    #$40
        blo     shift@
        ldd     #$3FFF
shift@  lslb
        rola
        lslb
        rola
        rts
