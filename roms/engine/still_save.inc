; Restoring a still background that has no clean copy: what a sprite will cover is saved in the list.
; After its address and its routine, an entry has its columns, its rows, and then the bytes.

SAVED_COLUMNS   equ     4
SAVED_ROWS      equ     5
SAVED_BYTES     equ     6

; still_start_saving: the same as still_start, but the picture is not needed afterwards, so it may
;           be on one of the screens.
; in:       U = the picture; D = RAM, and X = its size in bytes: 8, and for each sprite
;           12 + 2 * its height * the most columns that it can cover
; clobbers: D, X, Y, U, CC
; cycles:   44036
still_start_saving
        ldy     #SCREEN_0               ; so that what would go to the copy does no harm
        sty     <still_clean
        exg     d,x
        lsra
        rorb
        exg     d,x
        clr     <still_saving
        inc     <still_saving
        jmp     still_begin

; Takes over from still_draw, with A columns of draw_rows rows covered at Y, and U = the list.
still_save
        pshs    a,x
        ldb     <draw_rows
        stb     <scratch
        mul
        addd    #SAVED_BYTES
        addd    <still_floor
        cmpd    <still_next
        bhi     full@
        lda     #ROW_BYTES
        ldb     <draw_rows
        mul
        leay    d,y
        ldx     #save_loops-4
        lda     ,s
        lsla
        lsla
        leax    a,x
        pshs    x
        jsr     [,x]
        puls    x
        puls    a
        ldb     <draw_rows
        ldx     2,x
        pshu    d
        pshu    x
        pshu    y
        stu     <still_next
        puls    x
        jmp     sprite_draw
full@   puls    a,x
        jmp     still_full

; Pushes \2 bytes, from 1 to 4, from offset \1 of Y.
save_bytes macro
        ifne    (\2)&1
        ldb     \1,y
        else
        ldd     \1,y
        endc
        ifgt    \2-2
        ldx     \1+\2-2,y
        endc
        ifeq    \2-1
        pshu    b
        endc
        ifeq    \2-2
        pshu    d
        endc
        ifeq    \2-3
        pshu    b,x
        endc
        ifeq    \2-4
        pshu    d,x
        endc
        endm

; Pulls them back, to offset \1 of X.
unsave_bytes macro
        ifeq    \2-1
        pulu    b
        endc
        ifeq    \2-2
        pulu    d
        endc
        ifeq    \2-3
        pulu    b,y
        endc
        ifeq    \2-4
        pulu    d,y
        endc
        ifne    (\2)&1
        stb     \1,x
        else
        std     \1,x
        endc
        ifgt    \2-2
        sty     \1+\2-2,x
        endc
        endm

; The two routines for \1 columns. Saving works upwards from the row above Y, and leaves Y at the top.
save_loop macro
save_\1_columns
        leay    -ROW_BYTES,y
        ifgt    \1-4
        save_bytes 4,\1-4
        save_bytes 0+0,4
        else
        save_bytes 0+0,\1
        endc
        dec     <scratch
        bne     save_\1_columns
        rts
unsave_\1_columns
        pulu    d
        stb     <scratch
row@
        ifgt    \1-4
        unsave_bytes 0+0,4
        unsave_bytes 4,\1-4
        else
        unsave_bytes 0+0,\1
        endc
        leax    ROW_BYTES,x
        dec     <scratch
        bne     row@
        pulu    x,pc
        endm

        save_loop 1
        save_loop 2
        save_loop 3
        save_loop 4
        save_loop 5
        save_loop 6
        save_loop 7

save_loops
        fdb     save_1_columns,unsave_1_columns,save_2_columns,unsave_2_columns
        fdb     save_3_columns,unsave_3_columns,save_4_columns,unsave_4_columns
        fdb     save_5_columns,unsave_5_columns,save_6_columns,unsave_6_columns
        fdb     save_7_columns,unsave_7_columns

        ifne    ENGINE_TEXT|ENGINE_MAP

patch_offset    equ     draw_plane      ; word: of the cell, from the start of a screen
patch_column    equ     draw_column     ; byte: of the cell, within an entry

; Makes background_put's change, at offset D, in what both lists have saved.
; Clobbers X, Y, U and CC.
still_patch
        std     <patch_offset
        ldu     <still_next
        bsr     list@
        ldu     <still_other
        bsr     list@
        ldd     <patch_offset
done@   rts
next@   ldd     SAVED_COLUMNS,u
        mul
        leau    d,u
        leau    SAVED_BYTES,u
list@   ldd     ,u
        beq     done@
        ldb     <patch_offset+1
        subb    1,u
        andb    #ROW_BYTES-1
        cmpb    SAVED_COLUMNS,u
        bhs     next@
        stb     <patch_column
        ldd     <patch_offset
        addd    #SCREEN_0
        subd    ,u
        tfr     d,x
        ldb     ,u
        cmpb    #SCREEN_1/256
        blo     first@
        leax    SCREEN_BYTES,x
first@  tfr     x,d
        engine_shift ROW_BYTES,asra,rorb
        tfr     d,x                     ; the cell's first row, counted from the entry's
        addd    #TILE_SIZE              ; no cell is taller
        bmi     next@
        subb    SAVED_ROWS,u
        sbca    #0
        subd    #TILE_SIZE
        bpl     next@
        ldy     #cell_bytes
row@    tfr     x,d
        tsta
        bne     outside@
        cmpb    SAVED_ROWS,u
        bhs     outside@
        lda     SAVED_COLUMNS,u
        mul
        addb    <patch_column
        adca    #0
        pshs    u
        leau    d,u
        lda     ,y
        sta     SAVED_BYTES,u
        puls    u
outside@
        leax    1,x
        leay    1,y
        tfr     y,d
        subb    #cell_bytes
        cmpb    <cell_rows
        blo     row@
        lbra    next@

        endc
