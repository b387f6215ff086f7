; The data of tile maps, still or scrolling.

; A tile is 8x8 pixels: eight rows of two bytes, or of one at 256x192.
TILE_SIZE       equ     8
TILE_BYTES      equ     TILE_SIZE*SCREEN_PIXEL_BITS
        ifne    ENGINE_MAP
TILE_FLAGS      equ     -1      ; byte: just before its pixels
TILE_SOLID      equ     $01     ; the other bits are the game's
        endc

; A map that scrolls repeats in both directions. Around a still one there is nothing.
MAP_WIDTH       equ     0       ; byte: 1 to 255 tiles
MAP_HEIGHT      equ     1       ; byte: the same
MAP_TILES       equ     2       ; a word for each tile, row by row: the address of its pixels

TILES_RAM_SIZE  equ     $3900   ; what tiles_start needs of the game's RAM

; The pixel of the map that is at the top left of the screen. A game only reads them.
tiles_x         equ     TILES_PAGE+0    ; word
tiles_y         equ     TILES_PAGE+2    ; word
