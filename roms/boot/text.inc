; Output, and the text screen.

LONGEST_STRING  equ     255

; rom_print_string: print the text at X + 1, up to a zero or a double quote.
; clobbers: D, X, U, FAC
rom_print_string
                ldb     #LONGEST_STRING
next@           leax    1,x
                lda     ,x
                beq     rom_end_string
                cmpa    #QUOTE
                beq     rom_end_string
                bsr     rom_print_character
                decb
                bne     next@
                bra     rom_end_string

; rom_print_number: print D as an unsigned decimal number.
; clobbers: D, X, U, FAC, ARG
rom_print_number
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
                com     <ARG_M

; rom_end_string: leave what BASIC leaves when it has printed a string.
rom_end_string
                ldd     #QUOTE*256+QUOTE
                std     <DELIMITERS
                lda     #$FF
                sta     <VALUE_TYPE
                jmp     rom_spoil_fac

rom_powers_of_ten
                fdb     10000,1000,100,10,1,0

; rom_print_space, rom_print_new_line: print that character.
; clobbers: A
rom_print_space
                lda     #SPACE
                bra     rom_print_character

rom_print_new_line
                lda     #NEW_LINE

; rom_print_character: send A to DEVICE. There is no printer or file, so only the screen shows it.
rom_print_character
                jsr     OUTPUT_HOOK
                tst     <DEVICE
                bne     rom_empty_hook
                ifndef  COCO
                bsr     rom_show_text
                endc
                bra     rom_show_character

; rom_output_hook: what the CoCo's output hook does until a program changes it.
rom_output_hook
                tst     <DEVICE
                beq     rom_show_text
rom_empty_hook
                rts

; rom_show_text: bring back the text display.
rom_show_text
                pshs    a,x
                ldx     #SAM
clear@          sta     ,x++
                cmpx    #SAM_DISPLAY_END
                blo     clear@
                sta     SAM_SET_F1
                lda     PIA1_DB
                anda    #$07
                sta     PIA1_DB
                puls    a,x,pc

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
; clobbers: D
rom_clear_line
                tfr     x,d
                lda     #BLANK
next@           sta     ,x+
                incb
                bitb    #LINE_BYTES-1
                bne     next@
                rts

; rom_colour_screen: fill the screen with colour B, from 0 for black to 8.
; out:      X = SCREEN_END
; clobbers: D
rom_colour_screen
                lda     #16
                mul
                tstb
                beq     black@
                decb                    ; the colour less one, and all four blocks lit
black@          orb     #$80
                bra     rom_fill_screen

; rom_clear_screen: blank the screen, and home the cursor.
; out:      X = SCREEN_END
; clobbers: B
rom_clear_screen
                ldb     #BLANK

; rom_fill_screen: fill the screen with B, and home the cursor.
; out:      X = SCREEN_END
rom_fill_screen
                pshs    a
                tfr     b,a
                ldx     #SCREEN
                stx     <CURSOR
next@           std     ,x++
                cmpx    #SCREEN_END
                blo     next@
                puls    a,pc
