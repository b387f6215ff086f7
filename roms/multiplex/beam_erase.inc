; Erasing the beam racer's sprites, and waiting for the beam.

; Clears a row of a box, at offset \1 from U.
erase_row macro
        std     \1,u
        std     \1+2,u
        endm

; Fills the box at U with D, which X must equal. Clobbers U.
erase_box macro
        erase_row 0*ROW_BYTES
        erase_row 1*ROW_BYTES
        erase_row 2*ROW_BYTES
        erase_row 3*ROW_BYTES
        leau    8*ROW_BYTES+BOX_BYTES,u ; the other rows are then within 8-bit offsets
        pshu    d,x
        erase_row -4*ROW_BYTES
        erase_row -3*ROW_BYTES
        erase_row -2*ROW_BYTES
        erase_row -1*ROW_BYTES
        erase_row 1*ROW_BYTES
        erase_row 2*ROW_BYTES
        erase_row 3*ROW_BYTES
        endm

; Waits for the field sync flag, playing sound meanwhile. Clobbers D and CC.
beam_wait
        lda     <sound_now+SOUND_FRAMES
        lbne    sound_until_sync
wait@   lda     PIA0_B_CONTROL
        bpl     wait@
        rts

; Waits for the picture to end, and erases the sprites of the last plan. With a head start, it
; spends the wait on boxes that the beam has passed. The next frame then starts that much sooner,
; so time saved in a cheap field pays for a dear one. Clobbers D, X, Y, U and CC.
beam_erase
        ldy     <erase_plan
        ldx     <beam_fill
        lda     PIA0_B_CONTROL
        bmi     missed@
        lda     <erase_rows
        bne     wait@
        lda     <beam_head_start
        beq     wait@
        sta     <mux_scratch
        ldd     <beam_fill
early@  ldu     STEP_ADDRESS,y
        ble     wait@
        cmpu    <erase_passed
        bge     wait@
        erase_box
        leay    PLAN_STEP,y
        tst     PIA0_B_CONTROL
        bmi     ended@
        dec     <mux_scratch
        bne     early@
        bra     wait@
missed@ lda     PIA0_B                  ; there is no telling how long ago, so let this one go
        ldd     <erase_time             ; a game's first frame is no sign of overload
        beq     wait@
        lda     <beam_caution
        adda    #CAUTION_STEP
        bcs     wait@
        sta     <beam_caution
wait@   jsr     beam_wait
ended@  lda     PIA0_B
        ldb     <erase_rows
        bne     beam_wipe
        ldd     <beam_fill
        bra     test@
box@    erase_box
next@   leay    PLAN_STEP,y
test@   ldu     STEP_ADDRESS,y
        bgt     box@
        beq     next@
        rts

; Sets erase_passed, from the least time that can go by between the last picture's end and the next
; beam_erase. Call it while the last plan's figures stand. Clobbers D and CC.
beam_find_passed
        lda     <beam_head_start
        ldb     #BOX_CYCLES
        mul
        addd    <beam_doubt
        addd    <beam_spare
        addd    <beam_blank
        addd    #PASSED_MARGIN
        std     <mux_scratch
        lda     <mux_count
        ldb     #LEAST_SPRITE_CYCLES
        mul
        addd    <beam_limit
        subd    <mux_scratch
        asra                            ; the beam passes a byte of the screen in under 4 cycles
        rorb
        asra
        rorb
        addd    #SCREEN_0-(BOX_ROWS+1)*ROW_BYTES
        std     <erase_passed
        rts

; Fills B whole rows from erase_top. screen_fill works upwards, and would meet an NTSC beam if it
; had more than half of the screen at once.
beam_wipe
        ldu     <erase_top
        cmpb    #SCREEN_HEIGHT/2
        bls     rest@
        lda     <beam_fill
        ldb     #SCREEN_HEIGHT/2
        jsr     screen_fill
        ldu     <erase_top
        leau    SCREEN_BYTES/2,u
        ldb     <erase_rows
        subb    #SCREEN_HEIGHT/2
rest@   lda     <beam_fill
        jmp     screen_fill

; Chooses how the newest plan's sprites will be erased: box by box, or by wiping the rows that they
; span, if that is quicker or one is too large for a box. Clobbers D, X, U and CC.
beam_plan_erase
        ldx     <beam_plan
        ldu     <beam_steps
        lda     <beam_drawn
        beq     none@
        stx     <erase_plan
        ldb     #BOX_CYCLES-NO_BOX_CYCLES
        mul
        std     <erase_time
        lda     <mux_count
        ldb     #NO_BOX_CYCLES
        mul
        addd    <erase_time
        std     <erase_time
first@  ldd     STEP_ADDRESS,x
        bne     top@
        leax    PLAN_STEP,x
        bra     first@
top@    andb    #ROW_BITS
        std     <erase_top
last@   leau    -PLAN_STEP,u
        ldd     STEP_ADDRESS,u
        beq     last@
        subd    <erase_top
        y_to_row
        ldb     <beam_reach
        bne     large@
        adda    #BOX_ROWS
        sta     <erase_rows
        bsr     time@
        cmpd    <erase_time
        blo     wipe@
        ldx     <erase_time             ; the boxes could all be at the top
        cmpx    <beam_blank
        bhs     wipe@
        clr     <erase_rows
        rts
none@   stu     <erase_plan
        clrb
        stb     <erase_rows
wipe@   std     <erase_time
        rts
large@  cmpb    #BOX_ROWS
        bhs     reach@
        ldb     #BOX_ROWS
reach@  stb     <erase_rows
        adda    <erase_rows
        bcc     span@
        lda     #$FF
span@   sta     <erase_rows
        ldd     #SCREEN_0+SCREEN_BYTES
        subd    <erase_top
        y_to_row
        cmpa    <erase_rows
        bhs     inside@
        sta     <erase_rows
inside@ lda     <erase_rows
        bsr     time@
        bra     wipe@
time@   ldb     #WIPE_ROW_CYCLES
        mul
        addd    #WIPE_CYCLES
        rts
