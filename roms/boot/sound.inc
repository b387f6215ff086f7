; The users of the DAC and of the PIAs' control lines: joysticks, sound and the cassette motor.

DAC_STEP        equ     4
DAC_SWING       equ     $FC
AXES            equ     4

; rom_read_joysticks: measure the four axes into JOYSTICKS, from 0 to 63, by halving. It leaves
; source 0 selected, and sound off on a CoCo but as it was on a Dragon.
; clobbers: D, X, U
rom_read_joysticks
                ldb     PIA1_CRB
                pshs    b
                bsr     rom_sound_off   ; the DAC also drives the speaker
                ldx     #JOYSTICKS+AXES
axis@           tfr     x,d
                subb    #(JOYSTICKS&$FF)+1
                bsr     rom_select_source
                ldd     #SERIAL_IDLE*256+$80
try@            pshs    b
                ora     ,s
                sta     PIA1_DA
                tst     PIA0_DA
                bmi     keep@           ; the stick is above the DAC
                eora    ,s
keep@           puls    b
                lsrb
                cmpb    #DAC_STEP
                bhs     try@
                lsra
                lsra
                sta     ,-x
                cmpx    #JOYSTICKS
                bhi     axis@
                puls    b
                ifndef  COCO
                stb     PIA1_CRB
                endc
                rts

; rom_select_source: set the multiplexer to B, from 0 to 3.
; clobbers: D, U
rom_select_source
                ldu     #PIA0_CRA
                bsr     line@
line@           lda     ,u
                anda    #$FF-C2_HIGH
                lsrb
                bcc     store@
                ora     #C2_HIGH
store@          sta     ,u++
                rts

; rom_sound_on: connect the speaker.
; clobbers: A
rom_sound_on
                lda     PIA1_CRB
                ora     #C2_HIGH
                sta     PIA1_CRB
                rts

; rom_sound_off: disconnect it.
; clobbers: A
rom_sound_off
                lda     PIA1_CRB
                anda    #$FF-C2_HIGH
                sta     PIA1_CRB
                rts

; rom_tone: sound a square wave for 4 * B fields, which rom_irq counts. It leaves sound off.
; clobbers: D, X, U
rom_tone
                lda     #4
                mul
                std     <COUNTDOWN
                lda     PIA0_CRB
                ora     #C1_ENABLE
                sta     PIA0_CRB
                clrb
                bsr     rom_select_source
                bsr     rom_sound_on
                ldb     #SERIAL_IDLE

; rom_wait_tone: each half of a wave takes 10 * (261 - PITCH) cycles.
rom_wait_tone
                eorb    #DAC_SWING      ; 2
                stb     PIA1_DA         ; 5
                lda     <PITCH          ; 4
delay@          leax    -1,x            ; 5
                inca                    ; 2
                bne     delay@          ; 3
                pshs    d,x,y           ; 11 these three only take time
                puls    d,x,y           ; 11
                exg     x,x             ; 8
                ldx     >COUNTDOWN      ; 6
                bne     rom_wait_tone   ; 3
                bra     rom_sound_off

; rom_motor_on: start the cassette motor, and give it half a second.
; clobbers: A, X
rom_motor_on
                lda     PIA1_CRA
                ora     #C2_HIGH
                sta     PIA1_CRA
                ldx     #0
                jmp     rom_wait_turns

; rom_motor_off: stop it, and unmask IRQ and FIRQ.
; clobbers: A
rom_motor_off
                lda     PIA1_CRA
                anda    #$FF-C2_HIGH
                sta     PIA1_CRA
                andcc   #$FF-(IRQ_MASK|FIRQ_MASK)
                rts

; rom_send_tape_byte: send A to the DAC, low bit first: a wave of 1200 Hz for 0, or 2400 Hz for 1.
; clobbers: B, Y
rom_send_tape_byte
                pshs    a,x
                ldy     #8
bit@            ldx     #SLOW_TURNS
                lsra
                bcc     wave@
                ldx     #FAST_TURNS
wave@           pshs    x
                ldb     #DAC_SWING|SERIAL_IDLE
                stb     PIA1_DA
                jsr     rom_wait_turns
                puls    x
                ldb     #SERIAL_IDLE
                stb     PIA1_DA
                jsr     rom_wait_turns
                leay    -1,y
                bne     bit@
                puls    a,x,pc

SLOW_TURNS      equ     42              ; a wave takes 72 + 16 * turns cycles
FAST_TURNS      equ     19
