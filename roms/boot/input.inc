; Waiting for keys and lines, and the devices that are not there.

LONGEST_LINE    equ     249
BLINK_STEPS     equ     11
MOMENT_TURNS    equ     1118            ; 10 ms, at 8 cycles each

; rom_wait_moment: pause for 10 ms.
; clobbers: X
rom_wait_moment
                ldx     #MOMENT_TURNS

; rom_wait_turns: pause for 8 * X cycles, with 0 for 65536.
; out:      X = 0
rom_wait_turns
                leax    -1,x
                bne     rom_wait_turns
                rts

; rom_blink: take the cursor one step through its colours, which lasts 10 ms.
; clobbers: D, X
rom_blink
                dec     <BLINK_COUNT
                bpl     pause@
                ldb     #BLINK_STEPS-1
                stb     <BLINK_COUNT
                lda     [CURSOR]
                adda    #$10
                ora     #$8F
                sta     [CURSOR]
pause@          ldd     #JUNK
                bra     rom_wait_moment

; rom_read_device: read from DEVICE. No file can be open, so only the keyboard has anything.
; out:      A = the character
rom_read_device
                jsr     INPUT_HOOK
                clr     <END_OF_FILE
                tst     <DEVICE
                beq     rom_read_key
                com     <END_OF_FILE
                clra
                rts

; rom_read_key: wait for a key, with a cursor.
; out:      A = its code
rom_read_key
                pshs    b,x
again@          bsr     rom_blink
                jsr     rom_poll_key
                beq     again@
                ldb     #BLANK
                stb     [CURSOR]
                tsta
                puls    b,x,pc

; rom_read_ascii: rom_read_device, less bit 7.
rom_read_ascii
                bsr     rom_read_device
                anda    #$7F
                rts

; rom_read_saved_key: wait for a key, with no cursor. Break ends the program.
; out:      A = its code, which is also in SAVED_KEY
rom_read_saved_key
                pshs    x
again@          bsr     rom_wait_moment
                jsr     rom_poll_key
                beq     again@
                cmpa    #SHIFTED_AT
                beq     again@
                cmpa    #BREAK
                lbeq    rom_quit
                sta     <SAVED_KEY
                puls    x,pc

; rom_read_line: read and echo a line, which is left zero-ended in LINE_BUFFER.
; out:      X = LINE_BUFFER - 1, B = its length + 1, C set if Break ended it
; clobbers: A
rom_read_line
                jsr     LINE_HOOK
                clr     <SAVED_KEY
start@          ldx     #LINE_BUFFER
                ldb     #1
key@            bsr     rom_read_ascii
                tst     <END_OF_FILE
                bne     enter@
                cmpa    #NEW_LINE
                beq     enter@
                cmpa    #BREAK
                beq     break@
                cmpa    #CLEAR
                beq     clear@
                cmpa    #BACKSPACE
                beq     rub_out@
                cmpa    #SHIFTED_LEFT
                beq     rub_out@
                cmpa    #SPACE
                blo     key@
                cmpa    #$7A
                bhi     key@
                cmpb    #LONGEST_LINE
                bhi     key@
                sta     ,x+
                incb
                jsr     rom_print_character
                bra     key@
clear@          jsr     rom_clear_screen
                bra     start@
rub_out@        cmpb    #1
                beq     key@
                decb
                leax    -1,x
                pshs    a
                lda     #BACKSPACE
                jsr     rom_print_character
                puls    a
                cmpa    #SHIFTED_LEFT
                beq     rub_out@
                bra     key@
break@          bsr     rom_end_line
                orcc    #CARRY
                rts
enter@          bsr     rom_end_line
                andcc   #$FF-CARRY
                rts

rom_end_line
                clr     ,x
                ldx     #LINE_BUFFER-1
                jmp     rom_print_new_line

; rom_close_all, rom_close: close every file, or DEVICE. None is open, so they choose the screen.
; clobbers: A
rom_close_all
                jsr     CLOSE_ALL_HOOK
rom_close
                jsr     CLOSE_HOOK
                lda     #JUNK&$FF
                clr     <DEVICE
                rts
