; rom_reset: set up the chips, then start warm if a program has asked for that, or else cold.
rom_reset
                orcc    #IRQ_MASK|FIRQ_MASK
                ldx     #rom_chip_settings
setting@        ldd     ,x++
                ldu     #PIA0_DA
                stb     a,u
                cmpx    #rom_chip_settings_end
                blo     setting@
                ldx     #SAM
sam@            sta     ,x++
                cmpx    #SAM_END
                blo     sam@
                sta     SAM_SET_F1
                sta     SAM_SET_M1
                clra
                tfr     a,dp
                lds     #STACK
                lda     <WARM_FLAG
                cmpa    #WARM_MARK
                bne     cold@
                ldx     <WARM_VECTOR
                lda     ,x
                cmpa    #NOP_OPCODE
                bne     cold@
                jmp     ,x
cold@           ldu     #SCREEN
                ldx     #0
                ldy     #0
clear@          pshu    x,y
                cmpu    #0
                bne     clear@
                ldu     #SWI3_VECTOR
                lda     #JMP_OPCODE
                ldx     #rom_no_handler
vector@         sta     ,u+
                stx     ,u++
                cmpu    #TIMER
                blo     vector@
                ldx     #rom_irq
                stx     IRQ_VECTOR+1
                ldx     #rom_firq
                stx     FIRQ_VECTOR+1
                ldx     #ALL_KEYS
keys@           com     ,x+
                cmpx    #JOYSTICKS
                blo     keys@
                ldx     #rom_warm_start
                stx     <WARM_VECTOR
                lda     #WARM_MARK
                sta     <WARM_FLAG
                ldx     CARTRIDGE
                cmpx    #$444B          ; "DK"
                bne     rom_warm_start
                bsr     rom_finish_setup
                bsr     rom_await_field
                jmp     CARTRIDGE+2

rom_warm_start
                nop
                bsr     rom_finish_setup
                andcc   #$FF-FIRQ_MASK  ; an autostart cartridge takes over here
                bsr     rom_await_field

; rom_ready: the launcher calls a program from here, and the program returns to here.
rom_ready
                andcc   #$FF-IRQ_MASK
idle@           jsr     rom_poll_key    ; the sign, in any ROM, that start-up is over
                sync
                bra     idle@

; rom_finish_setup: clear the screen, and enable the field and cartridge interrupts at the PIAs.
rom_finish_setup
                clr     <DEVICE
                ldd     #(PIA_READY|C1_ENABLE)*256+(PIA_READY|C1_RISING|C1_ENABLE)
                sta     PIA0_CRB
                stb     PIA1_CRB
                jmp     rom_clear_screen

; rom_await_field: return as a field starts, with its interrupt cleared. IRQ must be masked.
; A program that starts then has a whole first field, and no interrupt before its first instruction.
rom_await_field
                lda     PIA0_DB
                sync
                lda     PIA0_DB
                rts

; rom_firq: start an autostart cartridge.
rom_firq
                tst     PIA1_CRB
                bmi     cartridge@
                rti
cartridge@      lds     #STACK
                ldd     #(PIA_READY|C1_RISING)*256+(PIA_READY|C1_RISING|C1_ENABLE)
                sta     PIA1_CRB        ; or the cartridge's own request would end the SYNC
                bsr     rom_await_field
                stb     PIA1_CRB
                jmp     CARTRIDGE

; rom_no_handler: where SWI and NMI lead until a program sets their vectors.
rom_no_handler
                fcb     LOCK_UP_OPCODE

; Offsets from PIA0_DA, and their values. A control register of 0 chooses the direction register.
rom_chip_settings
                fcb     $01,0,$00,$00,$01,PIA_READY
                fcb     $03,0,$02,$FF,$03,PIA_READY,$02,$FF
                fcb     $21,0,$20,$FE,$21,PIA_READY,$20,SERIAL_IDLE
                fcb     $23,0,$22,$F8,$23,PIA_READY,$22,0
rom_chip_settings_end
