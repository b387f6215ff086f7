; Pre-shifted 12x12 images, and clipping them at the sides.

TUNED_STRIDE    equ     4
TUNED_PLANE     equ     TUNED_STRIDE*TUNED_SIZE
ROW_OF_3_CODE   equ     27              ; bytes that tuned_rows spends on each row
ROW_OF_4_CODE   equ     30

; Moves X on to the copy for the x whose low byte is in B: the shift times 64, and half as much
; again.
select_copy macro
        andb    #SHIFT_BITS
        abx
        lsrb
        abx
        endm

; The same as draw_masked, for a sprite with all its rows on the screen, D = its x and U = its top
; row. It is a short cut for a pre-shifted 12x12 image that needs no clipping.
draw_all_rows
        cmpa    #ROW_BYTES-TUNED_STRIDE
        bhi     masked@
        leau    a,u
        lda     IMAGE_FORMAT,y
        beq     masked@
        lda     #TUNED_SIZE
        cmpa    IMAGE_WIDTH,y
        bne     masked@
        cmpa    IMAGE_HEIGHT,y
        bne     masked@
        ldx     IMAGE_DATA,y
        jmp     draw_preshifted
masked@ jmp     draw_masked

; Takes over from draw_masked. The signed byte column picks a routine from side_table.
clip_sides
        ldd     SPRITE_X,x
        ldx     IMAGE_DATA,y
        leau    a,u
        ldy     #side_table+128
        lda     a,y
        ldy     #side_routines
        jmp     a,y
side_routines equ *
side_gone equ *-side_routines
        jmp     off_screen
side_left_1 equ *-side_routines
        leau    3,u
        leax    3,x
side_right_1 equ *-side_routines
        lda     #1
        bra     narrow@
side_left_2 equ *-side_routines
        leau    2,u
        leax    2,x
side_right_2 equ *-side_routines
        lda     #2
narrow@ select_copy
        ldb     <draw_rows_above
        lslb
        lslb
        abx
        ldy     #TUNED_PLANE
        sty     <draw_plane
        ldb     #TUNED_STRIDE
        stb     <draw_stride
        jmp     draw_columns
side_left_3 equ *-side_routines
        leau    1,u
        leax    1,x
side_right_3 equ *-side_routines
        ldy     #rows_of_3
        lda     #ROW_OF_3_CODE
        bra     wide@
side_whole equ *-side_routines
        lda     <draw_rows
        cmpa    #TUNED_SIZE
        lbeq    draw_preshifted
        ldy     #rows_of_4
        lda     #ROW_OF_4_CODE
wide@   select_copy
        ldb     <draw_rows_above
        lslb
        lslb
        abx
        ldb     #TUNED_SIZE             ; enter the unrolled rows late, with both pointers set back
        subb    <draw_rows
        stb     <scratch
        mul
        leay    d,y
        sty     <draw_entry
        ldb     <scratch
        negb
        lslb
        lslb
        leax    b,x
        lslb                            ; -88 at the least, so this still fits
        sex
        lslb
        rola
        lslb
        rola
        leau    d,u
        leay    8*ROW_BYTES,u
        jmp     [draw_entry]

; For byte columns -128 to 127. The book-ends fill all the rest, so x is never compared.
side_table
        fill    side_gone,128-3
        fcb     side_left_1,side_left_2,side_left_3
        fill    side_whole,ROW_BYTES-3
        fcb     side_right_3,side_right_2,side_right_1
        fill    side_gone,128-ROW_BYTES

; Each draws from offset \1 of the copy at X to offset \2 from register \3. Every offset is forced
; to 8 bits, which cost what 5 do, so that all rows are the same length. The mask leaves zeros under
; the pixels, so one ADDD does the work of two ORs.
tuned_pair macro
        ldd     <\2,\3
        anda    <\1,x
        andb    <\1+1,x
        addd    <\1+TUNED_PLANE,x
        std     <\2,\3
        endm

tuned_byte macro
        lda     <\2,\3
        anda    <\1,x
        ora     <\1+TUNED_PLANE,x
        sta     <\2,\3
        endm

; Row \2, \1 bytes wide, which is \3 rows from register \4.
tuned_row macro
        tuned_pair \2*TUNED_STRIDE,\3*ROW_BYTES,\4
        ifeq    \1-4
        tuned_pair \2*TUNED_STRIDE+2,\3*ROW_BYTES+2,\4
        else
        tuned_byte \2*TUNED_STRIDE+2,\3*ROW_BYTES+2,\4
        endc
        endm

; All twelve, \1 bytes wide, with U at row 0 and Y at row 8: no pointer has to move.
tuned_rows macro
        tuned_row \1,0,0,u
        tuned_row \1,1,1,u
        tuned_row \1,2,2,u
        tuned_row \1,3,3,u
        tuned_row \1,4,-4,y
        tuned_row \1,5,-3,y
        tuned_row \1,6,-2,y
        tuned_row \1,7,-1,y
        tuned_row \1,8,0,y
        tuned_row \1,9,1,y
        tuned_row \1,10,2,y
        tuned_row \1,11,3,y
        rts
        endm

; draw_preshifted: draw a pre-shifted 12x12 image without clipping.
; in:       X = its data, U = the byte that holds its top left pixel, B = the low byte of x
; clobbers: D, X, Y, CC
; cycles:   610 to 722; the least is for shift 0, whose fourth column is empty
draw_preshifted
        leay    8*ROW_BYTES,u
        andb    #SHIFT_BITS
        bne     select@
        jmp     rows_of_3
select@ abx
        lsrb
        abx
rows_of_4 equ *
        tuned_rows 4
rows_of_3 equ *
        tuned_rows 3
