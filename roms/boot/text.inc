; The text screen. Every routine keeps all registers but CC.

; rom_print_string: print the zero-ended string that starts at X + 1.
rom_print_string
                pshs    a,x
next@           leax    1,x
                lda     ,x
                beq     done@
                bsr     rom_print_character
                bra     next@
done@           puls    a,x,pc

; rom_print_number: print D as an unsigned decimal number.
rom_print_number
                pshs    d,x
                ldx     #rom_powers_of_ten
                bra     compare@
skip@           leax    2,x
compare@        tst     3,x
                beq     digit@          ; the units are printed even when they are 0
                cmpd    ,x
                blo     skip@
digit@          clr     ,-s
count@          inc     ,s
                subd    ,x
                bcc     count@
                addd    ,x++
                pshs    a
                lda     1,s
                adda    #$30-1
                bsr     rom_print_character
                lda     ,s++
                tst     1,x
                bne     digit@
                puls    d,x,pc

rom_powers_of_ten
                fdb     10000,1000,100,10,1,0

; rom_print_character: send A to DEVICE. There is no printer or tape, so only the screen shows it.
rom_print_character
                tst     <DEVICE
                beq     rom_show_character
                rts

; rom_show_character: put A on the screen at CURSOR, and scroll when the screen is full.
rom_show_character
                pshs    d,x
                ldx     <CURSOR
                cmpa    #NEW_LINE
                beq     new_line@
                cmpa    #BACKSPACE
                beq     rub_out@
                cmpa    #$20
                blo     done@
                tsta
                bmi     put@            ; a block of semigraphics
                cmpa    #$60
                blo     normal@
                anda    #$1F            ; lower case is shown inverted
                bra     put@
normal@         ora     #$40
put@            sta     ,x+
                bra     moved@
rub_out@        cmpx    #SCREEN
                bls     done@
                lda     #BLANK
                sta     ,-x
                bra     moved@
new_line@       bsr     rom_clear_line
moved@          cmpx    #SCREEN_END
                blo     store@
                ldx     #SCREEN
scroll@         ldd     LINE_BYTES,x
                std     ,x++
                cmpx    #SCREEN_END-LINE_BYTES
                blo     scroll@
                bsr     rom_clear_line
                leax    -LINE_BYTES,x
store@          stx     <CURSOR
done@           puls    d,x,pc

; rom_clear_line: blank the line from X on.
; out:      X = the start of the next line
; clobbers: D, CC
rom_clear_line
                tfr     x,d
                lda     #BLANK
next@           sta     ,x+
                incb
                bitb    #LINE_BYTES-1
                bne     next@
                rts

; rom_clear_screen: blank the screen, and home the cursor.
rom_clear_screen
                pshs    d,x
                ldx     #SCREEN
                stx     <CURSOR
                ldd     #BLANK*256+BLANK
next@           std     ,x++
                cmpx    #SCREEN_END
                blo     next@
                puls    d,x,pc
