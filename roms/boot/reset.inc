; From a reset to a warm or a cold start.

; rom_reset: set up the chips, then start warm if a program has asked for that, or else cold.
rom_reset
                orcc    #IRQ_MASK|FIRQ_MASK
                ldy     #rom_choose_start

; rom_set_up_chips: set up the PIAs and the SAM, with no stack, and go on at Y.
rom_set_up_chips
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
                jmp     ,y

rom_choose_start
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
                jsr     rom_set_variables
                jmp     rom_find_disk_rom

; Offsets from PIA0_DA, and their values. A control register of 0 chooses the direction register.
rom_chip_settings
                fcb     $01,0,$00,$00,$01,PIA_READY
                fcb     $03,0,$02,$FF,$03,PIA_READY,$02,$FF
                fcb     $21,0,$20,$FE,$21,PIA_READY,$20,SERIAL_IDLE
                fcb     $23,0,$22,$F8,$23,CARTRIDGE_ON,$22,0
rom_chip_settings_end
