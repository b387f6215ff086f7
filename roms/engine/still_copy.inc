; Restoring a still background from a clean copy.

; still_start: show a picture on both screens, and keep it as their background. Call it again for
;           each new picture.
; in:       U = the picture, of SCREEN_BYTES, which must stay where it is; D = STILL_RAM_SIZE bytes
;           of RAM
; clobbers: D, X, Y, U, CC
; cycles:   44075
still_start
        stu     <still_clean
        tfr     d,x
        addd    #STILL_RAM_SIZE-1
        subd    <still_clean
        cmpd    #SCREEN_BYTES+STILL_RAM_SIZE-1
        blo     still_buffers_overlap
        tfr     x,d
        clr     <still_saving
        ldx     #STILL_RAM_SIZE/2
        jsr     still_begin
        ldd     <still_floor
        addd    #4*POOL_SPRITES         ; the quick loops' share
        std     <still_floor
        ldd     <still_other+2
        addd    #4*POOL_SPRITES
        std     <still_other+2
        rts

; One of them is too small. Wyvern explains a lock-up here by its label.
still_buffers_overlap fcb STILL_LOCK_UP

; Takes over from still_draw, with A columns of draw_rows rows covered at Y, and U = the list.
still_note
        cmpu    <still_floor
        lbls    still_full
        pshs    x
        ldx     #copy_loops-2
        lsla
        ldb     <draw_rows
        pshu    b
        ldx     a,x
        pshu    x
        pshu    y
        stu     <still_next
        puls    x
        jmp     sprite_draw

; Copies the byte or two at column \2, if a width of \1 reaches it, from the row at \3 from Y to
; the one at \4 from X.
copy_bytes macro
        ifgt    \1-\2-1
        ldd     \3+\2,y
        std     \4+\2,x
        endc
        ifeq    \1-\2-1
        lda     \3+\2,y
        sta     \4+\2,x
        endc
        endm

; Rows \2 to \3, of \1 columns. Y and X are \4 and \5 bytes past the start of row 0.
copy_rows macro
COPY_FROM set   (\2)*ROW_BYTES-(\4)
COPY_TO set     (\2)*ROW_BYTES-(\5)
        copy_bytes \1,0,COPY_FROM,COPY_TO
        copy_bytes \1,2,COPY_FROM,COPY_TO
        copy_bytes \1,4,COPY_FROM,COPY_TO
        copy_bytes \1,6,COPY_FROM,COPY_TO
        iflt    \2-(\3)
        copy_rows \1,\2+1,\3,\4,\5
        endc
        endm

; The routine for \1 columns and any number of rows, which it takes from the list.
; It copies two at a time.
copy_loop macro
copy_\1_columns
        ldd     ,s
        leay    d,x
        lsr     ,u+
        bcc     pair@
        leax    -ROW_BYTES,x
        leay    -ROW_BYTES,y
        inc     -1,u
        bra     odd@
pair@   copy_rows \1,0,0,ERASE_BIAS,0
odd@    copy_rows \1,1,1,ERASE_BIAS,0
        leax    2*ROW_BYTES,x
        leay    2*ROW_BYTES,y
        dec     -1,u
        bne     pair@
        pulu    x,pc
        endm

; The routine \1, for \2 columns and \3 rows, which is 12 or 16.
copy_box macro
\1
        ldd     ,s
        leay    d,x
        ifeq    \3-12
        copy_rows \2,0,3,ERASE_BIAS,0
        ldb     #255
        abx
        copy_rows \2,4,4,ERASE_BIAS,255
        leay    255-ERASE_BIAS,y
        copy_rows \2,5,11,255,255
        else
        ldb     #ERASE_BIAS
        abx
        copy_rows \2,0,7,ERASE_BIAS,ERASE_BIAS
        ldb     #255
        abx
        leay    255,y
        copy_rows \2,8,15,ERASE_BIAS+255,ERASE_BIAS+255
        endc
        pulu    x,pc
        endm

copy_loops
        fdb     copy_1_columns,copy_2_columns,copy_3_columns,copy_4_columns
        fdb     copy_5_columns,copy_6_columns,copy_7_columns

; What the list runs for an image that has no erase routine.
        copy_loop 1
        copy_loop 2
        copy_loop 3
        copy_loop 4
        copy_loop 5
        copy_loop 6
        copy_loop 7
        ifne    ENGINE_BOX_12
        copy_box copy_12_narrow,12/SCREEN_SHIFTS,12
        copy_box copy_12_wide,12/SCREEN_SHIFTS+1,12
        endc
        ifne    ENGINE_BOX_16
        copy_box copy_16_narrow,16/SCREEN_SHIFTS,16
        copy_box copy_16_wide,16/SCREEN_SHIFTS+1,16
        endc
