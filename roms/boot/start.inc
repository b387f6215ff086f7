; The end of start-up, and the start of a cartridge.

; rom_find_disk_rom: end a cold start, in the cartridge if that begins with "DK".
rom_find_disk_rom
                ldx     CARTRIDGE
                cmpx    #DISK_ROM_MARK
                bne     rom_warm_start
                jsr     rom_clear_screen
                lda     #PIA_READY|C1_ENABLE
                sta     PIA0_CRB
                bsr     rom_wait_field
                jmp     CARTRIDGE+2

; rom_warm_start: let an autostart cartridge take over, or else finish as BASIC's greeting does.
rom_warm_start
                orcc    #IRQ_MASK
                lds     #STACK
                clra
                tfr     a,dp
                sta     <DEVICE
                jsr     rom_clear_screen
                ldd     #(PIA_READY|C1_ENABLE)*256+CARTRIDGE_ON
                sta     PIA0_CRB
                stb     PIA1_CRB
                andcc   #$FF-FIRQ_MASK
                ldx     #COLUMN_KEYS
                lda     #$FF
keys@           sta     ,x+
                cmpx    #JOYSTICKS
                blo     keys@
                ifndef  COCO
                sta     ALL_KEYS
                endc
                sta     <VALUE_TYPE
                ldd     #QUOTE*256+QUOTE
                std     <DELIMITERS
                lda     #WARM_MARK
                sta     <WARM_FLAG
                ldx     <WARM_VECTOR
                bne     ready@          ; a disk ROM has its own
                ldx     #WARM_ENTRY
                stx     <WARM_VECTOR
ready@          bsr     rom_wait_field

; rom_ready: the launcher calls a program from here, and the program returns to here.
rom_ready
                andcc   #$FF-IRQ_MASK
idle@           jsr     rom_poll_key    ; the sign, in any ROM, that start-up is over
                sync
                bra     idle@

; rom_quit: where a program goes back to BASIC's prompt. The screen stays as it is.
rom_quit
                lds     #STACK
                bra     rom_ready

; rom_wait_field: return as a field starts, with its interrupt cleared. IRQ must be masked.
; A program that starts then has a whole first field, and no interrupt before its first instruction.
; clobbers: A
rom_wait_field
                lda     PIA0_DB
                sync
                lda     PIA0_DB
                rts

; rom_firq: start an autostart cartridge, with every interrupt off at the PIAs.
rom_firq
                tst     PIA1_CRB
                bmi     cartridge@
                rti
cartridge@      lds     #STACK
                ldb     #PIA_READY
                stb     PIA1_CRB
                bsr     rom_wait_field
                stb     PIA0_CRB
                jmp     CARTRIDGE
