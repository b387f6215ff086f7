; The published way to draw a pre-shifted sprite, and the three known ways to find its copy.
;
; The shift is the top two bits of x's low byte, so it is already times 64, and a copy is 96 bytes.

; The three take turns. Each has the place of its copy for shift 0.
selections
        fdb     select_by_16_bit_offset,FORM_COPIES
        fdb     select_by_signed_offsets,FORM_REORDERED+2*COPY_BYTES
        fdb     select_by_abx,FORM_COPIES
SELECTIONS_END  equ     *

draw_by_reference_loop
        pshs    x
        ldu     <next_selection
        pulu    x,y
        cmpu    #SELECTIONS_END
        blo     turn@
        ldu     #selections
turn@   stu     <next_selection
        exg     x,y
        ldu     ,s
        ldd     SPRITE_IMAGE,u
        leax    d,x
        ldb     SPRITE_X+1,u
        jsr     ,y
        ldd     SPRITE_Y,u
        andb    #ROW_BITS
        adda    <back_screen
        orb     SPRITE_X,u
        leau    ,x
        tfr     d,x
        bsr     reference_loop
        puls    x,pc

; select_by_16_bit_offset: add the shift bits as a word, and then half of them.
; in:       X = the copy for shift 0, B = the low byte of x
; out:      X = the copy for x
; clobbers: D, CC
; cycles:   24
select_by_16_bit_offset
        andb    #SHIFT_BITS             ; 2
        clra                            ; 2  as a byte, 128 and 192 would count as negative
        leax    d,x                     ; 8
        lsrb                            ; 2
        leax    b,x                     ; 5
        rts                             ; 5

; select_by_signed_offsets: let shifts 2 and 3 be negative, with their copies before the others.
; in:       X = the copy for shift 0, B = the low byte of x
; out:      X = the copy for x
; clobbers: B, CC
; cycles:   19
select_by_signed_offsets
        andb    #SHIFT_BITS             ; 2
        leax    b,x                     ; 5
        asrb                            ; 2
        leax    b,x                     ; 5
        rts                             ; 5

; select_by_abx: ABX adds B without a sign, and is the cheapest. The engine does this.
; in:       X = the copy for shift 0, B = the low byte of x
; out:      X = the copy for x
; clobbers: B, CC
; cycles:   15
select_by_abx
        andb    #SHIFT_BITS             ; 2
        abx                             ; 3
        lsrb                            ; 2
        abx                             ; 3
        rts                             ; 5

reference_row macro
        pulu    d                       ; 7
        anda    ,x                      ; 4
        andb    1,x                     ; 5
        addd    46,u                    ; 7
        std     ,x                      ; 5
        pulu    d                       ; 7
        anda    2,x                     ; 5
        andb    3,x                     ; 5
        addd    46,u                    ; 7
        std     2,x                     ; 6
        leax    ROW_BYTES,x             ; 5
        endm

; reference_loop: draw twelve rows of 63 cycles. The return has a label of its own, so that a
;           profile shows the rows alone as this routine's self time.
; in:       U = a copy, X = the byte that holds its top left pixel
; clobbers: D, X, U, CC
; cycles:   756 + 5
reference_loop
        reference_row
        reference_row
        reference_row
        reference_row
        reference_row
        reference_row
        reference_row
        reference_row
        reference_row
        reference_row
        reference_row
        reference_row
reference_return
        rts
