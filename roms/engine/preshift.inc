; Making pre-shifted images from plain ones.

plain_stride    equ     scratch         ; byte
plain_padding   equ     scratch+1       ; byte: clear pixels
plain_rows      equ     scratch+2       ; byte
plain_copies    equ     scratch+3       ; byte: still to be made
plain_shifts    equ     scratch+4       ; byte: copies in all

; The rest of shift_plane, for a step that divides each byte by \1.
shift_plane_by macro
        ldb     ,x
        bra     shift@
byte@   ldd     ,x+
shift@  engine_shift \1,lsra,rorb
        stb     ,u+
        leay    -1,y
        bne     byte@
        leax    1,x
        rts
        endm

; image_preshift: make a pre-shifted copy of a plain image. A compiled one stays compiled, and is
;           then drawn faster at the edges, but loses any erase routines.
; in:       X = the image, U = RAM for the new one: IMAGE_SIZE and the data that records.inc
;           describes, which is 401 bytes at 12x12
; out:      U = the byte after them
; clobbers: D, X, Y, CC
; cycles:   11104, for a 12x12 image
image_preshift
        leay    ,u
        ldb     #IMAGE_SIZE
copy@   lda     ,x+
        sta     ,u+
        decb
        bne     copy@
        engine_image_step
        sta     <plain_copies
        addb    IMAGE_WIDTH,y
        engine_whole_bytes
        stb     <draw_stride
        lda     IMAGE_HEIGHT,y
        mul
        std     <draw_plane
        ldx     IMAGE_DATA,y
        stu     IMAGE_DATA,y
        lda     IMAGE_FORMAT,y
        anda    #FORMAT_STEP
        ora     #FORMAT_PRESHIFTED
        sta     IMAGE_FORMAT,y
        ldb     IMAGE_WIDTH,y
        addb    #SCREEN_SHIFTS-1
        engine_whole_bytes
        stb     <plain_stride
        lda     #$FF
        bsr     widen_plane
        clra
        bsr     widen_plane
        ldx     IMAGE_DATA,y
        lda     <plain_copies
        sta     <plain_shifts
next@   dec     <plain_copies
        beq     done@
        lda     #$FF
        bsr     shift_plane
        clra
        bsr     shift_plane
        bra     next@
done@   rts

; Makes the next copy of a plane at U from the one at X, shifting in bits of A, and moves both on.
; A row ends in padding in all but the last copy, so it can run on into the next row.
shift_plane
        ldy     <draw_plane
        ldb     <plain_shifts
        cmpb    #4
        blo     by_4@
        ifeq    SCREEN_SHIFTS-8
        beq     by_2@
        shift_plane_by 2
        endc
by_2@   shift_plane_by 4
by_4@   shift_plane_by 16

; Copies the plain rows at X to U, padded with A to the pre-shifted stride, and moves both on.
widen_plane
        sta     <plain_padding
        lda     IMAGE_HEIGHT,y
        sta     <plain_rows
row@    ldb     <plain_stride
byte@   lda     ,x+
        sta     ,u+
        decb
        bne     byte@
        lda     <plain_stride
        cmpa    <draw_stride
        beq     next@
        lda     <plain_padding
        sta     ,u+
next@   dec     <plain_rows
        bne     row@
        rts
