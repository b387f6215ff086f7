; The keyboard.

SHIFT_COLUMN    equ     $7F             ; as written to PIA0_DB
SHIFT_ROW       equ     $40
LAST_ROW        equ     6               ; Enter, Clear, Break and Shift, on both machines
KEY_COUNT       equ     51

; rom_poll_key: find a key that has been pressed since the last call. It never waits.
; out:      A = its code, or 0, with Z to match
; clobbers: CC
rom_poll_key
                pshs    b,x
                ldx     #COLUMN_KEYS
                clrb
                bsr     rom_read_rows
                sta     ALL_KEYS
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
                clra
                bra     done@
found@          bsr     rom_take_key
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
; out:      A = the key's code
; clobbers: B, X, CC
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
                tsta
                bne     unshifted@
                leax    KEY_COUNT,x
unshifted@      lda     ,x
                rts

; By key number, which counts along the rows from @, and then the same with Shift.
rom_key_codes
                fcc     "@ABCDEFGHIJKLMNOPQRSTUVWXYZ^"
                fcb     $0A,$08,$09
                fcc     " 0123456789:;,-./"
                fcb     NEW_LINE,$0C,$03
                assert  *-rom_key_codes==KEY_COUNT
                fcb     $13
                fcc     "ABCDEFGHIJKLMNOPQRSTUVWXYZ_["
                fcb     $15,$5D,$20,$12,$21,$22
                fcc     "#$%&'()*+<=>?"
                fcb     NEW_LINE,$5C,$03
                assert  *-rom_key_codes==2*KEY_COUNT
