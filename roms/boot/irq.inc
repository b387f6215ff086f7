; The field interrupt.

; rom_irq: count a field, with any DP. It writes nothing else, as programs reuse low memory.
rom_irq
                lda     PIA0_CRB
                bpl     done@
                lda     PIA0_DB
                ldx     TIMER
                leax    1,x
                stx     TIMER
                ldx     >COUNTDOWN
                beq     done@
                leax    -1,x
                stx     >COUNTDOWN
done@           rti
