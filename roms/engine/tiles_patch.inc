; Showing one changed tile in the scrolling background's rings.

ring_first_x    equ     scratch+5       ; word: from the rings' first column to the tile, in pixels
ring_x          equ     scratch+7       ; word: the same for one repeat of the map
ring_y          equ     scratch+9       ; 2 bytes: rows left to paint, and the next one's row in view
ring_byte       equ     scratch+11      ; byte
ring_row        equ     scratch         ; word: the row's distance from the view's start, in bytes

; Puts A in ring \1, at U's place, keeping the bits \2. Then shifts D by a pixel, for the next ring.
tiles_patch_ring macro
        ifeq    \2
        sta     \1*RING_STRIDE+0,u
        endc
        ifne    (\2)&&($FF-\2)
        sta     <ring_byte
        lda     \1*RING_STRIDE+0,u
        anda    #\2
        ora     <ring_byte
        sta     \1*RING_STRIDE+0,u
        lda     <ring_byte
        endc
        ifne    \1-3
        tiles_quadruple
        endc
        endm

; Does so in all four, for the column \1 from the tile's first, if that is in view. \2 and \3 are the
; tile's bytes that go in A and B, or -1 for none. \4 to \7 are the bits of neighbouring tiles.
tiles_patch_column macro
        ldb     <ring_x+1
        addb    #4*(\1)
        bmi     outside@                ; which 128 and over are too
        lsrb
        lsrb
        clra
        addd    <ring_row
        tiles_locate
        addd    <tiles_rings
        tfr     d,u
        iflt    \2
        clra
        else
        lda     \2+0,y
        endc
        iflt    \3
        clrb
        else
        ldb     \3+0,y
        endc
        tiles_patch_ring 0,\4
        tiles_patch_ring 1,\5
        tiles_patch_ring 2,\6
        tiles_patch_ring 3,\7
outside@ equ    *
        endm

; Gives in D how far from pixel D the first repeat of the tile numbered \1 starts, in a map whose
; size is \2: from -7 up.
tiles_first_repeat macro
        pshs    d
        ldb     <\1
        lda     #TILE_SIZE
        mul
        addd    #TILE_SIZE-1
        subd    ,s++
        bpl     after@
        addd    <\2
after@  subd    #TILE_SIZE-1
        endm

; Paints the tile at Y wherever the map's search_column and search_row are in view.
; Clobbers D, X, Y, U and CC.
tiles_patch
        ldd     <tiles_x
        andb    #$FC
        tiles_first_repeat search_column,tiles_width
        std     <ring_first_x
        ldd     <tiles_y
        tiles_first_repeat search_row,tiles_height
down@   cmpd    #SCREEN_HEIGHT
        bge     done@
        tfr     d,x
        ldd     <ring_first_x
across@ cmpd    #SCREEN_WIDTH
        bgt     below@
        std     <ring_x
        stx     <ring_y
        bsr     tiles_patch_repeat
        leay    -TILE_BYTES,y
        ldd     <ring_x
        addd    <tiles_width
        bra     across@
below@  tfr     x,d
        addd    <tiles_height
        bra     down@
done@   rts

; Paints the tile at Y at ring_x and ring_y, and moves Y past it. Clobbers D, U and CC.
tiles_patch_repeat
        lda     #TILE_SIZE
        sta     <ring_y
row@    ldb     <ring_y+1
        cmpb    #SCREEN_HEIGHT
        lbhs    next@
        lda     #ROW_BYTES
        mul
        std     <ring_row
        tiles_patch_column -1,-1,0,$FF,$FC,$F0,$C0
        tiles_patch_column 0,0,1,0,0,0,0
        tiles_patch_column 1,1,-1,0,$03,$0F,$3F
next@   leay    2,y
        inc     <ring_y+1
        dec     <ring_y
        lbne    row@
        rts
