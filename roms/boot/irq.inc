; The field interrupt.

; rom_irq: count a field. It writes nothing else, as programs reuse the rest of low memory.
rom_irq
                lda     PIA0_CRB
                bpl     done@
                lda     PIA0_DB
                ldx     TIMER
                leax    1,x
                stx     TIMER
done@           rti
