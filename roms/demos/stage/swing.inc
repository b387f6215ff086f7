; Swinging to and fro. A table has a velocity for each value of mux_frame, and a sprite reads it at
; a phase of its own. The velocities rise and fall in straight lines, which moves a sprite in very
; nearly a sine wave, and they add up to nothing, so it never drifts.

SPRITE_Y_PHASE  equ     SPRITE_USER
SPRITE_X_PHASE  equ     SPRITE_USER+1

; A table of \1 swings, each about \2 scaled units from one end to the other. A sprite at phase 0 is
; at the top or the left end.
swing_table macro
SWING_QUARTER set 64/\1
SWING_PHASE set 0
        rept    256
SWING_RAMP set  SWING_PHASE%(2*SWING_QUARTER)*2+1
        if      SWING_RAMP>2*SWING_QUARTER
SWING_RAMP set  4*SWING_QUARTER-SWING_RAMP
        endif
SWING_SPEED set (SWING_RAMP*(\2)/SWING_QUARTER/SWING_QUARTER+1)/2
        fcb     SWING_SPEED*(1-SWING_PHASE/(2*SWING_QUARTER)%2*2)
SWING_PHASE set SWING_PHASE+1
        endr
        endm

; Sets velocity \1 of the sprite at X from its phase \2 and table \3. Clobbers D, U and CC.
swing macro
        ldb     \2,x
        addb    <mux_frame
        ldu     #\3+128                 ; the offset is signed, so flip its top bit
        eorb    #$80
        ldb     b,u
        sex
        std     \1,x
        endm

; Gives in D how far the table at U has moved a sprite by phase B. Clobbers U and CC.
swing_distance
        pshs    x
        ldx     #0
        tstb
        beq     done@
add@    lda     ,u+
        leax    a,x
        decb
        bne     add@
done@   tfr     x,d
        puls    x,pc

; Starts a swing for the sprite at X: sets its phase \2 to B, and moves its
; position \1 to match table \3. Clobbers D, U and CC.
swing_from macro
        stb     \2,x
        addb    <mux_frame
        ldu     #\3
        jsr     swing_distance
        addd    \1,x
        std     \1,x
        endm
