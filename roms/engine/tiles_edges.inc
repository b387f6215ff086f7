; Painting the edge of the tile background that scrolling brings into view.

; Turns D, a pixel row of the map, into the address of its row of entries.
tiles_find_row macro
        tiles_quarter
        asra
        rorb
        lda     <tiles_across
        mul
        lslb
        rola
        addd    <tiles_first
        endm

; Turns D, a pixel column of the map, into the offset of its entry within a row.
tiles_find_column macro
        tiles_quarter
        andb    #$FE
        endm

; Takes a byte from S, and stores it at each shift with what the next byte brings in.
tiles_spread macro
        ldd     ,s+
        sta     ,u+
        tiles_quadruple
        sta     ,x+
        tiles_quadruple
        sta     ,y+
        tiles_quadruple
        sta     RING_STRIDE-1,y
        endm
SPREAD_CODE     equ     24

row_stack       equ     scratch         ; word: S, before the row's pixels went on it
row_entries     equ     scratch+2       ; word: the map's row
row_place       equ     scratch+4       ; word: the row's start in the first ring
row_skip        equ     scratch+6       ; byte: how far into a group that is
row_groups      equ     scratch+7       ; byte
row_entry       equ     scratch+8       ; word: where to jump

; Paints row B of the view in all four rings. Clobbers D, X, Y, U and CC, and 34 bytes of stack.
tiles_paint_row
        sts     <row_stack
        pshs    b
        lda     #ROW_BYTES
        mul
        tiles_locate
        stb     <row_skip
        addd    <tiles_rings
        std     <row_place
        clra
        ldb     ,s
        addd    <tiles_y
        tiles_wrap <tiles_height
        stb     ,s
        tiles_find_row
        std     <row_entries
        ldd     <tiles_x
        addd    #SCREEN_WIDTH
        tiles_wrap <tiles_width
        tiles_find_column
        addd    <row_entries
        tfr     d,u
        puls    b
        andb    #TILE_SIZE-1
        lslb
        lda     #SCREEN_WIDTH/TILE_SIZE+1
        leau    2,u
tile@   ldx     ,--u
        ldx     b,x
        pshs    x
        cmpu    <row_entries
        beq     wrap@
        deca
        bne     tile@
        bra     spread@
wrap@   exg     d,u
        addd    <tiles_stride
        exg     d,u
        deca
        bne     tile@
spread@ ldb     <tiles_x+1
        andb    #TILE_SIZE/2
        beq     whole@
        leas    1,s                     ; the view starts in a tile's right half
whole@  lda     #ROW_BYTES/GROUP_BYTES
        sta     <row_groups
        ldu     <row_place
        ldb     <row_skip
        andb    #GROUP_BYTES-1
        stb     <row_skip
part@   lda     #SPREAD_CODE
        mul
        addd    #group@
        std     <row_entry
        leax    RING_STRIDE,u
        leay    2*RING_STRIDE,u
        jmp     [row_entry]
next@   leax    RING_STRIDE,u
        leay    2*RING_STRIDE,u
group@  tiles_spread
        tiles_spread
        tiles_spread
        tiles_spread
        tiles_spread
        tiles_spread
        tiles_spread
        tiles_spread
        ifne    *-group@-GROUP_BYTES*SPREAD_CODE
        error   "SPREAD_CODE is stale"
        endc
        leau    -2*GROUP_BYTES,u
        cmpu    <tiles_rings
        bhs     inside@
        leau    RING_BYTES,u
inside@ dec     <row_groups
        lbgt    next@
        bmi     done@
        ldb     #GROUP_BYTES            ; the last group has what the first one lacked
        subb    <row_skip
        jmp     part@
done@   lds     <row_stack
        rts

; Paints a tile's height of one column, around U, from pixel \1 on of the tile at X. The tile at Y
; is next to it.
tiles_column macro
        tiles_line \1,0
        tiles_line \1,1
        tiles_line \1,2
        tiles_line \1,3
        tiles_line \1,4
        tiles_line \1,5
        tiles_line \1,6
        tiles_line \1,7
        endm

; Line \2 of that.
tiles_line macro
        ifeq    \1&3
        lda     2*\2+\1/4,x
        else
        ifeq    \1&4
        ldd     2*\2,x
        else
        lda     2*\2+1,x
        ldb     2*\2,y
        endc
        endc
        ifeq    (\1&3)-3
        tiles_quarter
        stb     COLUMN_TOP-\2*ROW_BYTES,u
        else
        ifne    \1&3
        tiles_quadruple
        endc
        ifne    \1&2
        tiles_quadruple
        endc
        sta     COLUMN_TOP-\2*ROW_BYTES,u
        endc
        endm
COLUMN_TOP      equ     3*ROW_BYTES     ; from U, so that every offset fits a byte

column_entry    equ     scratch         ; word: in the map
column_next     equ     scratch+2       ; word: from there to the entry on its right
column_code     equ     scratch+4       ; word: where to jump
column_floor    equ     scratch+6       ; word: the least U for a tile that starts in the ring
column_tiles    equ     scratch+8       ; byte

; Paints byte column B of the view, in the ring for the present shift alone. The others get theirs
; when the view comes to them. Clobbers D, X, Y, U and CC.
tiles_paint_column
        pshs    b
        tiles_ring
        subd    #COLUMN_TOP
        std     <column_floor
        ldd     <tiles_y
        tiles_find_row
        tfr     d,y
        lda     <tiles_y+1
        anda    #TILE_SIZE-1
        ldb     #ROW_BYTES
        mul
        negb
        sbca    #0                      ; D = back to the top of the tile
        orb     ,s
        tiles_locate
        addd    <column_floor
        tfr     d,u
        clra
        puls    b
        lslb
        lslb
        addd    <tiles_x
        tiles_wrap <tiles_width
        tfr     d,x
        andb    #TILE_SIZE-1
        lslb
        pshs    x
        ldx     #codes@
        ldd     b,x
        std     <column_code
        puls    d
        tiles_find_column
        leax    d,y
        addd    #2
        subd    <tiles_stride           ; the last entry of a row is next to the first
        beq     edge@
        ldd     <tiles_stride
edge@   subd    <tiles_stride
        addd    #2
        std     <column_next
        lda     #SCREEN_HEIGHT/TILE_SIZE+1
        sta     <column_tiles
tile@   stx     <column_entry
        ldd     <column_next
        ldy     d,x
        ldx     ,x
        jmp     [column_code]
painted@
        leau    -TILE_SIZE*ROW_BYTES,u
        cmpu    <column_floor
        blo     spilt@
        ldd     <column_entry
        addd    <tiles_stride
        cmpd    <tiles_end
        blo     below@
        subd    <tiles_bytes
below@  tfr     d,x
        dec     <column_tiles
        bne     tile@
        rts
spilt@  leau    TILE_SIZE*ROW_BYTES+RING_BYTES,u        ; the same tile again, at the other end
        jmp     [column_code]
codes@  fdb     from_0@,from_1@,from_2@,from_3@,from_4@,from_5@,from_6@,from_7@
from_0@ tiles_column 0
        jmp     painted@
from_1@ tiles_column 1
        jmp     painted@
from_2@ tiles_column 2
        jmp     painted@
from_3@ tiles_column 3
        jmp     painted@
from_4@ tiles_column 4
        jmp     painted@
from_5@ tiles_column 5
        jmp     painted@
from_6@ tiles_column 6
        jmp     painted@
from_7@ tiles_column 7
        jmp     painted@
