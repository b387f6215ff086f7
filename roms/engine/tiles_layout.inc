; The shape of the map in use, for the still routines and the scrolling ones alike.
        ifndef  tiles_width

tiles_width     equ     TILES_PAGE+4    ; word: the map's, in pixels
tiles_height    equ     TILES_PAGE+6    ; word
tiles_across    equ     TILES_PAGE+8    ; byte: its width in tiles
tiles_stride    equ     TILES_PAGE+9    ; word: bytes in a row of it
tiles_first     equ     TILES_PAGE+11   ; word: its first entry
tiles_bytes     equ     TILES_PAGE+13   ; word: the size of its entries
tiles_end       equ     TILES_PAGE+15   ; word: just past them
tiles_rings     equ     TILES_PAGE+17   ; word: the first ring, or 0 if the map is still
tiles_origin    equ     TILES_PAGE+19   ; word: how far round the rings the view starts
tiles_down      equ     TILES_PAGE+21   ; byte: its height in tiles

; Takes the measurements of the map at U. Clobbers D, U and CC.
tiles_measure
        ldb     MAP_WIDTH,u
        stb     <tiles_across
        lda     #2
        mul
        std     <tiles_stride
        engine_shift TILE_SIZE/2,lslb,rola
        std     <tiles_width
        ldb     MAP_HEIGHT,u
        stb     <tiles_down
        lda     #TILE_SIZE
        mul
        std     <tiles_height
        pulu    d
        stu     <tiles_first
        mul
        lslb
        rola
        std     <tiles_bytes
        addd    <tiles_first
        std     <tiles_end
        rts

        endc
