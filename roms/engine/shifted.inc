; Plain images, shifted while they are drawn.

shift_merged    equ     scratch         ; word: the screen under the mask
shift_factor    equ     scratch+2       ; byte: multiplying by it shifts right, out of A into B
shift_rows      equ     scratch+3       ; byte
shift_columns   equ     scratch+4       ; byte

; Takes over from draw_masked.
draw_shifted
        ldb     IMAGE_WIDTH,y
        addb    #3
        jsr     measure_data
        ldb     <draw_shift
        andb    #SHIFT_BITS
        lbeq    clip_block
        ldd     <draw_plane
        leay    d,x
        lda     <draw_stride
        cmpa    #TUNED_SIZE/4
        lbne    shift_by_columns
        ldd     <draw_column
        cmpa    #ROW_BYTES-3
        lbhs    shift_by_columns
        leau    a,u
        lslb
        bcc     shift_by_1
        bpl     shift_by_2
        jmp     shift_by_3

; Shifts D by \1 pixels, with instructions \2 and \3 for each bit.
shift_pixels macro
        \2
        \3
        \2
        \3
        ifgt    \1-1
        shift_pixels \1-1,\2,\3
        endc
        endm

; A loop over rows of three bytes, shifted right by \1 pixels. The first two bytes give the screen's
; first two, and the last two, shifted the other way, give the rest. \2 is the mask's clear pixels
; on the left.
shift_by macro
shift_by_\1 equ *
        ldd     ,x
        shift_pixels \1,lsra,rorb
        ora     #\2
        anda    ,u
        andb    1,u
        std     <shift_merged
        ldd     ,y
        shift_pixels \1,lsra,rorb
        addd    <shift_merged
        std     ,u
        ldd     1,x
        shift_pixels 4-\1,lslb,rola
        orb     #$FF-\2
        anda    2,u
        andb    3,u
        std     <shift_merged
        ldd     1,y
        shift_pixels 4-\1,lslb,rola
        addd    <shift_merged
        std     2,u
        leax    3,x
        leay    3,y
        leau    ROW_BYTES,u
        dec     <draw_rows
        bne     shift_by_\1
        rts
        endm

        shift_by 1,$C0
        shift_by 2,$F0
        shift_by 3,$FC

; Other widths, and clipped ones, go a column of data at a time. Each lands on two of the screen's.
shift_by_columns
        ldd     <draw_column
        leau    a,u
        cmpa    #ROW_BYTES
        bge     gone@
        adda    <draw_stride
        bmi     gone@
        lda     #64
        lslb
        bcc     factor@
        lda     #16
        lslb
        bcc     factor@
        lda     #4
factor@ sta     <shift_factor
        lda     <draw_stride
        sta     <shift_columns
column@ pshs    x,y,u
        lda     <draw_rows
        sta     <shift_rows
        lda     <draw_column
        cmpa    #ROW_BYTES-1
        blo     both@
        beq     left@
        inca
        bne     next@
        bsr     shift_right_half
        bra     next@
gone@   jmp     off_screen
left@   bsr     shift_left_half
        bra     next@
both@   bsr     shift_both_halves
next@   puls    x,y,u
        leax    1,x
        leay    1,y
        leau    1,u
        inc     <draw_column
        dec     <shift_columns
        bne     column@
        rts

; Draws one column of data: the left byte of the two if \2 is 1, and the right one if \3 is.
shift_column macro
\1      equ     *
        lda     ,x
        coma                            ; so that the zeros shifted in are clear pixels
        ldb     <shift_factor
        mul
        ifne    \2
        coma
        anda    ,u
        endc
        ifne    \3
        comb
        andb    1,u
        endc
        std     <shift_merged
        lda     ,y
        ldb     <shift_factor
        mul
        ifne    \2
        ora     <shift_merged
        sta     ,u
        endc
        ifne    \3
        orb     <shift_merged+1
        stb     1,u
        endc
        ldb     <draw_stride
        abx
        leay    b,y
        leau    ROW_BYTES,u
        dec     <shift_rows
        bne     \1
        rts
        endm

        shift_column shift_both_halves,1,1
        shift_column shift_left_half,1,0
        shift_column shift_right_half,0,1
