; The second half of start-up, and the start of a cartridge.

; rom_find_disk_rom: end a cold start, in the cartridge if that begins with "DK".
rom_find_disk_rom
                ldx     CARTRIDGE
                cmpx    #DISK_ROM_MARK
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
