; The keyboard.

SHIFT_COLUMN    equ     $7F             ; as written to PIA0_DB
SHIFT_ROW       equ     $40
LAST_ROW        equ     6               ; Enter, Clear, Break and Shift, on both machines
KEY_COUNT       equ     51
SHIFTED_ZERO    equ     $12
LOWER_CASE      equ     $20

; rom_poll_key: find a key that has been pressed since the last call. A new key takes 10 ms.
; out:      A = its code, or 0, with Z to match
rom_poll_key
                pshs    b,x
                ldx     #COLUMN_KEYS
                clrb
                bsr     rom_read_rows
                ifndef  COCO
                stb     PIA0_DB         ; a Dragon leaves every column chosen
                cmpa    ALL_KEYS
                beq     none@           ; a Dragon looks no further
                sta     ALL_KEYS
                endc
                inca
                beq     none_down@
                ldb     #$FE
column@         bsr     rom_read_rows
                cmpb    #SHIFT_COLUMN
                bne     compare@
                ora     #SHIFT_ROW
compare@        pshs    a
                ora     ,x
                sta     ,x              ; forget the keys that have been let go
                eora    ,s+
                bne     found@
                leax    1,x
                orcc    #1
                rolb
                bcs     column@
                bra     done@
none_down@      ldd     #$FFFF
                std     ,x
                std     2,x
                std     4,x
                std     6,x
none@           clra
                bra     done@
found@          bsr     rom_take_key
                bsr     rom_apply_case
                jsr     rom_wait_moment ; while the contacts settle
done@           tsta
                puls    b,x,pc

; rom_read_rows: read the keys in the columns that are 0 in B. A fire button pulls its row low in
; every column, so rows that are low with no column chosen are left out.
; out:      A = rows, with 0 for a pressed key
rom_read_rows
                stb     PIA0_DB
                lda     PIA0_DA
                pshs    a
                lda     #$FF
                sta     PIA0_DB
                eora    PIA0_DA
                ora     ,s+
                ora     #$80            ; the comparator
                rts

; rom_take_key: note one new key as seen, and leave any other for the next call.
; in:       X = the column's byte of COLUMN_KEYS, A = its new keys as 1 bits
; out:      A = the key's code, B = 0 if Shift is down
; clobbers: X
rom_take_key
                pshs    a
                nega
                anda    ,s              ; the lowest of them
                sta     ,s
                eora    ,x
                sta     ,x
                tfr     x,d
                subb    #(COLUMN_KEYS&$FF)+8
row@            addb    #8
                lsr     ,s
                bcc     row@
                leas    1,s
                cmpb    #8*LAST_ROW
                bhs     numbered@
                subb    #8*LETTERS_ROW
                bpl     numbered@
                addb    #8*LAST_ROW
numbered@       pshs    b
                ldb     #SHIFT_COLUMN
                bsr     rom_read_rows
                puls    b
                anda    #SHIFT_ROW      ; 0 if Shift is down
                ldx     #rom_key_codes
                abx
                tfr     a,b
                tstb
                bne     unshifted@
                leax    KEY_COUNT,x
unshifted@      lda     ,x
                rts

; rom_apply_case: follow the case flag, which Shift+0 inverts.
; in:       A = a key's code, B = 0 if Shift is down
; out:      A = the code to give
rom_apply_case
                cmpa    #SHIFTED_ZERO
                bne     letter@
                com     CASE_FLAG
                clra
letter@         cmpa    #$41
                blo     done@
                cmpa    #$5A
                bhi     done@
                tstb
                beq     done@
                tst     CASE_FLAG
                bne     done@
                ora     #LOWER_CASE
done@           rts

; By key number, which counts along the rows from @, and then the same with Shift.
rom_key_codes
                fcc     "@ABCDEFGHIJKLMNOPQRSTUVWXYZ^"
                fcb     $0A,$08,$09
                fcc     " 0123456789:;,-./"
                fcb     NEW_LINE,CLEAR,BREAK
                assert  *-rom_key_codes==KEY_COUNT
                fcb     SHIFTED_AT
                fcc     "ABCDEFGHIJKLMNOPQRSTUVWXYZ_["
                fcb     SHIFTED_LEFT,$5D,SPACE,SHIFTED_ZERO,$21,QUOTE
                fcc     "#$%&'()*+<=>?"
                fcb     NEW_LINE,$5C,BREAK
                assert  *-rom_key_codes==2*KEY_COUNT
