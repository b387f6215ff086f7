; The two users of the DAC. Both keep all registers but CC, and put the PIAs back as they were.

DAC_STEP        equ     4
TONE_HIGH       equ     $FC
TONE_UNIT       equ     4*FIELD_CYCLES/10 ; a length of 1, in turns of the 10-cycle delay loop
TONE_OVERHEAD   equ     3               ; the rest of half a wave, in the same turns

; rom_read_joysticks: measure the four axes into JOYSTICKS, from 0 to 63, by halving.
rom_read_joysticks
                pshs    d,x
                bsr     rom_save_pias
                andb    #$FF-C2_HIGH
                stb     PIA1_CRB        ; mute, as the DAC also drives the speaker
                ldx     #JOYSTICKS
axis@           tfr     x,d
                subb    #JOYSTICKS&$FF
                jsr     rom_select_source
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
                sta     ,x+
                cmpx    #JOYSTICKS+4
                blo     axis@
                bra     rom_restore_pias

; rom_tone: sound a square wave for 4 * B fields. PITCH 89 is middle C, and higher is higher.
rom_tone
                pshs    d,x
                bsr     rom_save_pias
                orb     #C2_HIGH
                stb     PIA1_CRB
                clrb
                bsr     rom_select_source
                lda     #SERIAL_IDLE
                sta     PIA1_DA
                ldb     5,s
                beq     rom_restore_pias
                ldx     #0
length@         leax    TONE_UNIT,x
half_wave@      lda     PIA1_DA
                eora    #TONE_HIGH
                sta     PIA1_DA
                lda     <PITCH
                leax    -TONE_OVERHEAD,x
delay@          leax    -1,x
                inca
                bne     delay@
                cmpx    #0
                bgt     half_wave@
                decb
                bne     length@

; rom_restore_pias: undo rom_save_pias, and return from its caller with D and X.
rom_restore_pias
                puls    d,x
                sta     PIA1_DA
                exg     d,x
                sta     PIA0_CRA
                stb     PIA0_CRB
                tfr     x,d
                stb     PIA1_CRB
                puls    d,x,pc

; rom_save_pias: leave the DAC and three control registers on the stack, in four bytes.
; out:      B = PIA1_CRB
; clobbers: A, X, CC
rom_save_pias
                ldx     ,s
                lda     PIA0_CRA
                ldb     PIA0_CRB
                std     ,s
                lda     PIA1_DA
                ldb     PIA1_CRB
                pshs    d
                jmp     ,x

; rom_select_source: set the multiplexer to B, from 0 to 3.
; clobbers: D, CC
rom_select_source
                lda     PIA0_CRA
                bsr     rom_set_c2
                sta     PIA0_CRA
                lda     PIA0_CRB
                bsr     rom_set_c2
                sta     PIA0_CRB
                rts

; rom_set_c2: move the lowest bit of B into the C2 bit of A.
rom_set_c2
                anda    #$FF-C2_HIGH
                lsrb
                bcc     done@
                ora     #C2_HIGH
done@           rts
