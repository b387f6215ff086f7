; A tile map that stands still, and reading and changing the tiles of any map.

        include "tiles_layout.inc"

; What map_cover finds: the tiles under a box
search_flags    equ     scratch         ; byte: those to look for
search_columns  equ     scratch+1       ; byte: how many tiles across
search_column   equ     scratch+2       ; byte: the first
search_rows     equ     scratch+3       ; byte
search_row      equ     scratch+4       ; byte
search_left     equ     scratch+5       ; word: the screen's pixel at which the first starts
search_top      equ     scratch+7       ; word
search_row_end  equ     scratch+9       ; word: just past the entries of the row
search_length   equ     scratch+11      ; byte

; map_start: use a map that does not scroll. It draws nothing.
; in:       U = the map; X and Y = its pixel for the screen's top left, rounded down to a whole tile.
;           They may be negative, to leave room above or beside the map
; clobbers: D, U, CC
; cycles:   152
map_start
        tfr     x,d
        andb    #256-TILE_SIZE
        std     <tiles_x
        tfr     y,d
        andb    #256-TILE_SIZE
        std     <tiles_y
        ldd     #0
        std     <tiles_rings
        jmp     tiles_measure

; Copies two rows of the tile at U to row \1 from X.
map_copy_rows macro
        ifeq    SCREEN_PIXEL_BITS-2
        pulu    d,y
        std     (\1)*ROW_BYTES,x
        sty     (\1+1)*ROW_BYTES,x
        else
        pulu    d
        sta     (\1)*ROW_BYTES,x
        stb     (\1+1)*ROW_BYTES,x
        endc
        endm

map_pixel_x     equ     scratch         ; word: a pixel of the map
map_pixel_y     equ     scratch+2       ; word
map_entries     equ     scratch+4       ; word: the map's row, or 0 if it has none there
map_tiles_left  equ     scratch+6       ; byte: tiles still to draw in the row
map_rows_left   equ     scratch+7       ; byte: rows

; map_draw: draw a screenful of the still map, with colour 0 wherever the map does not reach.
; in:       U = where: a screen, or RAM of SCREEN_BYTES for still_start
; clobbers: D, X, Y, U, CC
; cycles:   30251, for a map that fills the screen
map_draw
        leax    4*ROW_BYTES,u
        lda     #SCREEN_HEIGHT/TILE_SIZE
        sta     <map_rows_left
        ldd     <tiles_y
row@    std     <map_pixel_y
        ldu     #0
        cmpd    <tiles_height
        bhs     begin@
        engine_shift TILE_SIZE,lsra,rorb
        jsr     map_row
begin@  stu     <map_entries
        lda     #SCREEN_WIDTH/TILE_SIZE
        sta     <map_tiles_left
        ldd     <tiles_x
tile@   std     <map_pixel_x
        ldu     <map_entries
        beq     outside@
        cmpd    <tiles_width
        blo     inside@
outside@
        ldu     #map_nothing
        bra     copy@
inside@ engine_shift TILE_SIZE/2,lsra,rorb
        ldu     d,u
copy@   map_copy_rows -4
        map_copy_rows -2
        map_copy_rows 0
        map_copy_rows 2
        leax    SCREEN_PIXEL_BITS,x
        ldd     <map_pixel_x
        addd    #TILE_SIZE
        dec     <map_tiles_left
        bne     tile@
        leax    (TILE_SIZE-1)*ROW_BYTES,x
        ldd     <map_pixel_y
        addd    #TILE_SIZE
        dec     <map_rows_left
        lbne    row@
        rts

map_nothing
        fill    0,TILE_BYTES

; Gives in U and D the address of the entries of the map's row B. Clobbers CC.
map_row
        lda     <tiles_across
        mul
        lslb
        rola
        addd    <tiles_first
        tfr     d,u
        rts

; Turns D, a position scaled by \1, into the number of a tile in B, and stores it at \4. \2 is the
; view's position and \3 the map's size. Goes to map_missed if the map does not reach there.
map_tile_number macro
        engine_shift \1,asra,rorb
        addd    <\2
        cmpd    <\3
        blo     inside@
        ldy     <tiles_rings
        beq     map_missed
        ldy     #\2
        jsr     map_wrap
inside@ engine_shift TILE_SIZE,lsra,rorb
        stb     <\4
        endm

; Gives U = the address of the entry for the point U, Y, or Z set if the map does not reach it. It
; sets search_row and search_column. Clobbers D, Y and CC.
map_cell
        tfr     y,d
        map_tile_number Y_SCALE,tiles_y,tiles_height,search_row
        tfr     u,d
        map_tile_number X_SCALE,tiles_x,tiles_width,search_column
        ldb     <search_row
        bsr     map_row
        clra
        ldb     <search_column
        leau    d,u
        leau    d,u
        inca
map_missed equ  *
        rts

; Brings the pixel D into the map, which repeats. Y points at tiles_x or tiles_y. Clobbers CC.
map_wrap
        tsta
        bpl     after@
before@ addd    tiles_width-tiles_x,y
        bmi     before@
after@  subd    tiles_width-tiles_x,y
        bcc     after@
        addd    tiles_width-tiles_x,y
        rts

; map_get: find which tile is at a point of the screen.
; in:       U = x and Y = y, scaled as a sprite's are
; out:      D = the tile's address, or 0 with Z set if the map does not reach there
; clobbers: CC
; cycles:   232, on a still map
map_get
        pshs    y,u
        jsr     map_cell
        beq     none@
        ldd     ,u
        puls    y,u,pc
none@   ldd     #0
        puls    y,u,pc

; map_flags: find the flags of the tile at a point of the screen.
; in:       U = x and Y = y, scaled
; out:      A = the flags, or 0 if the map does not reach there; Z is set if they are 0
; clobbers: B, CC
; cycles:   274, on a still map
map_flags
        bsr     map_get
        beq     done@
        exg     d,u
        pshs    d
        lda     TILE_FLAGS,u
        puls    u
done@   rts

; map_put: change the tile at a point of the screen, in the map and in the picture. The map must be
;           in RAM. It does nothing if the map does not reach there.
; in:       U = x and Y = y, scaled; D = the new tile's address
; clobbers: D, Y, U, CC
; cycles:   1217, on a still map
map_put
        pshs    d,x
        jsr     map_cell
        beq     done@
        ldy     ,s
        sty     ,u
        ifne    ENGINE_SCROLL
        ldd     <tiles_rings
        beq     still@
        jsr     tiles_patch
        puls    d,x,pc
        endc
still@  lda     <search_column
        ldb     #TILE_SIZE
        mul
        subd    <tiles_x
        cmpd    #SCREEN_WIDTH
        bhs     done@
        engine_whole_bytes
        stb     1,s
        lda     <search_row
        ldb     #TILE_SIZE
        mul
        subd    <tiles_y
        cmpd    #SCREEN_HEIGHT
        bhs     done@
        lda     #ROW_BYTES
        mul
        orb     1,s
        std     ,s
        ifeq    SCREEN_PIXEL_BITS-2
        ldd     ,s
        pshs    y
        bsr     column@
        puls    y
        leay    1,y
        inc     1,s
        endc
        ldd     ,s
        bsr     column@
done@   puls    d,x,pc
column@ ldx     #cell_bytes
        pshs    d
byte@   lda     ,y
        sta     ,x+
        leay    SCREEN_PIXEL_BITS,y
        cmpx    #cell_bytes+TILE_SIZE
        blo     byte@
        lda     #TILE_SIZE
        sta     <cell_rows
        puls    d
        jmp     background_put
