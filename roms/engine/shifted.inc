; Plain images, shifted while they are drawn.

shift_merged    equ     scratch         ; word: the screen under the mask
shift_factor    equ     scratch+2       ; byte: multiplying by it shifts right, out of A into B
shift_rows      equ     scratch+3       ; byte
shift_columns   equ     scratch+4       ; byte

; The bits of x's low byte that count, for each step.
shift_step_bits
        fcb     SHIFT_BITS,(2*SHIFT_BITS)&255,(4*SHIFT_BITS)&255,0

; Takes over from draw_masked.
draw_shifted
        ldb     IMAGE_FORMAT,y
        andb    #FORMAT_STEP
        lsrb
        lda     SPRITE_X+1,x
        ldx     SPRITE_X,x
        stx     <draw_column
        ldx     #shift_step_bits
        anda    b,x
        sta     <draw_shift
        ldb     IMAGE_WIDTH,y
        addb    #SCREEN_SHIFTS-1
        jsr     measure_data
        ldb     <draw_shift
        lbeq    clip_block
        ldd     <draw_plane
        leay    d,x
        lda     <draw_column
        bmi     shift_by_columns
        adda    <draw_stride
        cmpa    #ROW_BYTES
        bhs     shift_by_columns
        ldb     <draw_stride
        ifeq    SCREEN_SHIFTS-4
        subb    #3
        cmpb    #1
        bhi     shift_by_columns
        lda     <draw_shift
        lsla
        rolb
        lsla
        rolb
        lslb
        else
        cmpb    #2
        bne     shift_by_columns
        ldb     <draw_shift
        engine_shift_offset
        endc
        lda     <draw_column
        leau    a,u
        stx     <shift_merged
        ldx     #shift_loops-2
        ldx     b,x
        stx     <draw_entry
        ldx     <shift_merged
        jmp     [draw_entry]

; Other widths, and clipped ones, go a column of data at a time. Each lands on two of the screen's.
shift_by_columns
        ldd     <draw_column
        leau    a,u
        cmpa    #ROW_BYTES
        bge     gone@
        adda    <draw_stride
        bmi     gone@
        clra
        orcc    #CC_CARRY
factor@ rora
        ifeq    SCREEN_PIXEL_BITS-2
        lsra
        endc
        subb    #X_SCALE                ; which leaves carry clear
        bne     factor@
        sta     <shift_factor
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

; Shifts D by \1 bits, with instructions \2 and \3 for each.
shift_bits macro
        \2
        \3
        ifgt    \1-1
        shift_bits \1-1,\2,\3
        endc
        endm

; Merges a word of data at offset \1 with the screen's at \2, shifted by \3 bits with \4 and \5. \6
; ORs \7 into the mask, to make the pixels that were shifted in clear.
shift_word macro
        ldd     \1,x
        shift_bits \3,\4,\5
        \6      #\7
        anda    \2,u
        andb    \2+1,u
        std     <shift_merged
        ldd     \1,y
        shift_bits \3,\4,\5
        addd    <shift_merged
        std     \2,u
        endm

; A loop over rows of \1 bytes, from 2 to 4, shifted right by \2 bits. The first two bytes give the
; screen's first two, and the last, shifted the other way, give its last.
shift_loop macro
shift_\1_by_\2 equ *
SHIFT_KEPT set  $FF
        shift_kept \2
        shift_word 0+0,0+0,\2,lsra,rorb,ora,$FF-SHIFT_KEPT
        ifeq    \1-2
        lda     1,x
        ldb     1,y
        coma                            ; so that the zeros shifted in are clear pixels
        shift_bits 8-\2,lsla,lslb
        coma
        stb     <shift_merged
        anda    2,u
        ora     <shift_merged
        sta     2,u
        else
        shift_word \1-2,\1-1,8-\2,lslb,rola,orb,SHIFT_KEPT
        endc
        ifeq    \1-4
        ldd     1,x
        shift_bits \2,lsra,rorb
        andb    2,u
        stb     <shift_merged
        ldd     1,y
        shift_bits \2,lsra,rorb
        orb     <shift_merged
        stb     2,u
        endc
        leax    \1,x
        leay    \1,y
        leau    ROW_BYTES,u
        dec     <draw_rows
        bne     shift_\1_by_\2
        rts
        endm

; Halves SHIFT_KEPT \1 times.
shift_kept macro
SHIFT_KEPT set  SHIFT_KEPT/2
        ifgt    \1-1
        shift_kept \1-1
        endc
        endm

; Rows of 12 and 16 pixels have these loops when they need no clipping at the sides.
        ifeq    SCREEN_SHIFTS-4
        shift_loop 3,2
        shift_loop 3,4
        shift_loop 3,6
        shift_loop 4,2
        shift_loop 4,4
        shift_loop 4,6
shift_loops
        fdb     shift_3_by_2,shift_3_by_4,shift_3_by_6,0
        fdb     shift_4_by_2,shift_4_by_4,shift_4_by_6
        else
        shift_loop 2,1
        shift_loop 2,2
        shift_loop 2,3
        shift_loop 2,4
        shift_loop 2,5
        shift_loop 2,6
        shift_loop 2,7
shift_loops
        fdb     shift_2_by_1,shift_2_by_2,shift_2_by_3,shift_2_by_4
        fdb     shift_2_by_5,shift_2_by_6,shift_2_by_7
        endc
