; Pre-shifted 12x12 and 16x16 images, in unrolled rows, and clipping them at the sides.
;
; The macros work from these, which tuned_size sets:
;   TUNED_STRIDE    bytes in a row
;   TUNED_PLANE     bytes from the mask to the pixels
;   TUNED_BIAS      how far into a copy X points, so that 8-bit offsets reach all of it
;   TUNED_TOP       the row that U points at. Y points eight rows lower, so neither has to move

; Moves X on to the copy for the shift in B, which counts in units of X_SCALE.
tuned_select macro
        abx
        ifge    2*TUNED_PLANE-2*X_SCALE
        abx
        endc
        ifge    2*TUNED_PLANE-3*X_SCALE
        abx
        endc
        ifne    (2*TUNED_PLANE)&(X_SCALE-1)
        lsrb
        abx
        endc
        endm

; The same for the x whose low byte is in B, and then on to the first row on the screen.
tuned_select_row macro
        andb    #SHIFT_BITS
        tuned_select
        ldb     <draw_rows_above
        ifeq    TUNED_STRIDE&1
        lslb
        lslb
        else
        abx
        lslb
        ifeq    TUNED_STRIDE-5
        lslb
        endc
        endc
        abx
        endm

; Sets U, Y and X for the unrolled rows.
tuned_pointers macro
        ifne    TUNED_TOP
        leay    (TUNED_TOP+8)*ROW_BYTES,u
        leau    TUNED_TOP*ROW_BYTES,u
        else
        leay    8*ROW_BYTES,u
        endc
        ifne    TUNED_BIAS
        leax    TUNED_BIAS,x
        endc
        endm

; Draws the byte or two at column \2 of row \3, if a width of \1 bytes reaches it. The row is \4
; rows from register \5. Every offset is forced to 8 bits, which cost what 5 do, so that all rows are
; the same length. The mask leaves zeros under the pixels, so one ADDD does the work of two ORs.
tuned_bytes macro
TUNED_FROM set  (\3)*TUNED_STRIDE+\2-TUNED_BIAS
TUNED_TO set    (\4)*ROW_BYTES+\2
        ifgt    \1-\2-1
        ldd     <TUNED_TO,\5
        anda    <TUNED_FROM,x
        andb    <TUNED_FROM+1,x
        addd    <TUNED_FROM+TUNED_PLANE,x
        std     <TUNED_TO,\5
        endc
        ifeq    \1-\2-1
        lda     <TUNED_TO,\5
        anda    <TUNED_FROM,x
        ora     <TUNED_FROM+TUNED_PLANE,x
        sta     <TUNED_TO,\5
        endc
        endm

tuned_row macro
        tuned_bytes \1,0,\2,\3,\4
        tuned_bytes \1,2,\2,\3,\4
        tuned_bytes \1,4,\2,\3,\4
        endm

; Rows \2 down to 0, \1 bytes wide. The last comes first, so entering late draws fewer.
tuned_rows macro
        ifge    \2-TUNED_TOP-4
        tuned_row \1,\2,\2-TUNED_TOP-8,y
        else
        tuned_row \1,\2,\2-TUNED_TOP,u
        endc
        ifgt    \2
        tuned_rows \1,\2-1
        else
        rts
        endc
        endm

; The routines for an image of size \1 that has only \2 columns on the screen, at either side.
tuned_side macro
        ifgt    TUNED_STRIDE-\2
side_left_\2_of_\1 equ *-clip_routines_\1
        leau    TUNED_STRIDE-\2,u
        leax    TUNED_STRIDE-\2,x
side_right_\2_of_\1 equ *-clip_routines_\1
        ifeq    TUNED_STRIDE-1-\2
        ldy     #tuned_narrow_\1
        lda     #(tuned_end_\1-1-tuned_narrow_\1)/\1
        bra     clip_unrolled_\1
        else
        lda     #\2
        bra     clip_looped_\1
        endc
        endc
        endm

; The side table's byte for \3 columns showing at side \1, if an image of size \2 has more than that.
tuned_side_entry macro
        ifgt    TUNED_STRIDE-\3
        fcb     side_\1_\3_of_\2
        endc
        endm

; All the routines for images of \1 by \1. \2 names the one that draws without clipping.
tuned_size macro
TUNED_STRIDE set (\1+2*SCREEN_SHIFTS-2)/SCREEN_SHIFTS
TUNED_PLANE set TUNED_STRIDE*\1
TUNED_BIAS set  (TUNED_PLANE/65)*32
TUNED_TOP set   \1-12
tuned_stride_\1 equ TUNED_STRIDE
; Takes over from draw_masked. The signed byte column picks a routine from the table.
clip_sides_\1
        ldd     SPRITE_X,x
        ldx     IMAGE_DATA,y
        leau    a,u
        ldy     #side_table_\1+128
        lda     a,y
        ldy     #clip_routines_\1
        jmp     a,y
clip_routines_\1 equ *
side_gone_\1 equ 0
        jmp     off_screen
        tuned_side \1,1
        tuned_side \1,2
        tuned_side \1,3
        tuned_side \1,4
side_whole_\1 equ *-clip_routines_\1
        lda     <draw_rows
        cmpa    #\1
        lbeq    \2
        ldy     #tuned_wide_\1
        lda     #(tuned_narrow_\1-1-tuned_wide_\1)/\1
clip_unrolled_\1 equ *
        tuned_select_row
        ldb     #\1
        subb    <draw_rows
        mul
        leay    d,y
        sty     <draw_entry
        tuned_pointers
        jmp     [draw_entry]
clip_looped_\1 equ *
        tuned_select_row
        ldy     #TUNED_PLANE
        sty     <draw_plane
        ldb     #TUNED_STRIDE
        stb     <draw_stride
        jmp     draw_columns
; For byte columns -128 to 127. The book-ends fill all the rest, so x is never compared.
side_table_\1
        fill    side_gone_\1,128+1-TUNED_STRIDE
        tuned_side_entry left,\1,1
        tuned_side_entry left,\1,2
        tuned_side_entry left,\1,3
        tuned_side_entry left,\1,4
        fill    side_whole_\1,ROW_BYTES+1-TUNED_STRIDE
        tuned_side_entry right,\1,4
        tuned_side_entry right,\1,3
        tuned_side_entry right,\1,2
        tuned_side_entry right,\1,1
        fill    side_gone_\1,128-ROW_BYTES
\2
        tuned_pointers
        andb    #SHIFT_BITS
        bne     select@
        jmp     tuned_narrow_\1         ; the last column is empty
select@ tuned_select
tuned_wide_\1 equ *
        tuned_rows TUNED_STRIDE,\1-1
tuned_narrow_\1 equ *
        tuned_rows TUNED_STRIDE-1,\1-1
tuned_end_\1 equ *
        endm

; draw_preshifted: draw a pre-shifted 12x12 image without clipping, in a mode of four colours.
; in:       X = its data, U = the byte that holds its top left pixel, B = the low byte of x
; clobbers: D, X, Y, CC
; cycles:   610 to 722; the least is for shift 0, whose fourth column is empty
        ifne    ENGINE_TUNED_12
        tuned_size 12,draw_preshifted
        endc

; The same for 16x16, in any mode, but it clobbers U too.
        ifne    ENGINE_TUNED_16
        tuned_size 16,draw_preshifted_16
        endc

; Goes on to \2 if the image at Y is \1 by \1, and its last column is on the screen.
tuned_short_cut macro
        cmpx    #\1*256+\1
        bne     other@
        cmpa    #ROW_BYTES-tuned_stride_\1
        bhi     other@
        leau    a,u
        ldx     IMAGE_DATA,y
        jmp     \2
other@  equ     *
        endm

        ifne    ENGINE_SPRITES
; The same as draw_masked, for current_sprite with all its rows on the screen, D = its x and U = its
; top row. It is a short cut for a tuned image that needs no clipping.
draw_all_rows
        ldb     IMAGE_FORMAT,y
        decb
        bne     masked@
        ldb     SPRITE_X+1,x
        ldx     IMAGE_WIDTH,y
        ifne    ENGINE_TUNED_12
        tuned_short_cut 12,draw_preshifted
        endc
        ifne    ENGINE_TUNED_16
        tuned_short_cut 16,draw_preshifted_16
        endc
        ldx     <current_sprite
masked@ jmp     draw_masked
        endc
