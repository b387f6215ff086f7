; For a demo whose frame needs more cycles than NTSC fields have: there the SAM runs ROM at double
; speed. Clobbers A, X and CC.
SHORT_FIELD_POLLS equ   16000/13
choose_cpu_rate
        bsr     field@
        bsr     field@
        cmpx    #SHORT_FIELD_POLLS
        bhs     done@
        sta     SAM_R0+1
done@   rts
field@  ldx     #0
        lda     PIA0_B
poll@   leax    1,x
        lda     PIA0_B_CONTROL
        bpl     poll@
        rts
