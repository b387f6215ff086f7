; A backdrop of 16 by 12 tiles, each of 8x8 pixels. In a map, "a" is tile 1, "b" is tile 2 and so
; on, and a space is tile 0.

MAP_COLUMNS     equ     16
MAP_ROWS        equ     12
TILE_ROWS       equ     8
TILE_NUMBER     equ     $1F             ; the bits of a map's character that give its tile

; Draws the map at Y on SCREEN_0, with the tiles at X. Clobbers D, X, Y, U and CC.
scenery_draw
        pshs    x
        ldu     #SCREEN_0
tile@   lda     ,y+
        anda    #TILE_NUMBER
        ldb     #2*TILE_ROWS
        mul
        addd    ,s
        tfr     d,x
        lda     #TILE_ROWS
        sta     <stage_count
row@    ldd     ,x++
        std     ,u
        leau    ROW_BYTES,u
        dec     <stage_count
        bne     row@
        tfr     u,d
        addb    #2
        andb    #ROW_BYTES-1
        beq     next@                   ; A is already at the next row of tiles
        deca
next@   tfr     d,u
        cmpu    #SCREEN_0+SCREEN_BYTES
        blo     tile@
        puls    x,pc
