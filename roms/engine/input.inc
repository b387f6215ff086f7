; The arrow keys, the space bar and the right joystick.

RESET_VECTOR    equ     $FFFE
DRAGON_RESET    equ     $B3             ; its high byte in a Dragon's ROM, and in no CoCo's
DRAGON_ARROWS   equ     $20
COCO_ARROWS     equ     $08
RIGHT_FIRE      equ     $01
STICK_LOW       equ     16*4            ; as DAC levels
STICK_HIGH      equ     48*4

; Finds which of the two keyboard matrices is fitted. Clobbers D and CC.
input_init
        ldb     #DRAGON_ARROWS
        lda     RESET_VECTOR
        cmpa    #DRAGON_RESET
        beq     found@
        ldb     #COCO_ARROWS
found@  stb     <arrow_row
        rts

; Shifts the key in column \1 into B.
read_key macro
        lda     #$FF-\1
        sta     PIA0_B
        lda     PIA0_A
        anda    <arrow_row
        suba    #1                      ; a pressed key reads as 0, and borrows
        rolb
        endm

; Sets bit \1 or \2 of B if the selected axis is near its low or its high end.
read_axis macro
        lda     #STICK_LOW
        sta     PIA1_A
        lda     PIA0_A
        bmi     not_low@
        orb     #\1
not_low@
        lda     #STICK_HIGH
        sta     PIA1_A
        lda     PIA0_A
        bpl     not_high@
        orb     #\2
not_high@
        endm

; input_read: read the arrow keys, the space bar and the right joystick, on any model.
; out:      B = INPUT_ bits, with Z set if there are none
; clobbers: A, CC
; cycles:   246 to 252
input_read
        clrb
        read_key $80                    ; space
        read_key $40                    ; right
        read_key $20                    ; left
        read_key $10                    ; down
        read_key $08                    ; up
        lda     #$FF                    ; with no column driven, only a button pulls a row low
        sta     PIA0_B
        lda     PIA0_A
        bita    #RIGHT_FIRE
        bne     stick@
        orb     #INPUT_FIRE
stick@  lda     PIA1_A
        pshs    a
        lda     #PIA_PLAIN              ; the DAC's trial levels would be heard
        sta     PIA1_B_CONTROL
        read_axis INPUT_LEFT,INPUT_RIGHT
        lda     PIA0_A_CONTROL
        ora     #PIA_C2_HIGH
        sta     PIA0_A_CONTROL
        read_axis INPUT_UP,INPUT_DOWN
        lda     PIA0_A_CONTROL
        anda    #$FF-PIA_C2_HIGH
        sta     PIA0_A_CONTROL
        puls    a
        sta     PIA1_A
        lda     #PIA_PLAIN+PIA_C2_HIGH
        sta     PIA1_B_CONTROL
        tstb
        rts
