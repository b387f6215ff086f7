; Making pre-shifted images from plain ones.

plain_stride    equ     scratch         ; byte
plain_padding   equ     scratch+1       ; byte: four clear pixels
plain_rows      equ     scratch+2       ; byte

; image_preshift: make a pre-shifted copy of a plain image. A compiled one stays compiled, and is
;           then drawn faster at the edges.
; in:       X = the image, U = RAM for the new one: IMAGE_SIZE + 8 * height * ((width + 6) / 4)
;           bytes, which is 401 at 12x12
; out:      U = the byte after them
; clobbers: D, X, Y, CC
; cycles:   10960, for a 12x12 image
image_preshift
        leay    ,u
        ldb     #IMAGE_SIZE
copy@   lda     ,x+
        sta     ,u+
        decb
        bne     copy@
        ldx     IMAGE_DATA,y
        stu     IMAGE_DATA,y
        lda     #FORMAT_PRESHIFTED
        sta     IMAGE_FORMAT,y
        ldb     IMAGE_WIDTH,y
        addb    #3
        lsrb
        lsrb
        stb     <plain_stride
        ldb     IMAGE_WIDTH,y
        addb    #6
        lsrb
        lsrb
        stb     <draw_stride
        lda     IMAGE_HEIGHT,y
        mul
        std     <draw_plane
        lda     #$FF
        bsr     widen_plane
        clra
        bsr     widen_plane
        ldx     IMAGE_DATA,y
        bsr     shift_copy
        bsr     shift_copy

; Makes the next copy at U from the one at X, and moves both on. A row's last pixel is padding in
; all but the last copy, so it can run on into the next row.
shift_copy
        lda     #$FF
        bsr     plane@
        clra
plane@  ldy     <draw_plane
        ldb     ,x
        bra     shift@
byte@   ldd     ,x+
shift@  lsra
        rorb
        lsra
        rorb
        stb     ,u+
        leay    -1,y
        bne     byte@
        leax    1,x
        rts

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
