; Sprites against the tiles of a map, still or scrolling.

; Gives the tiles that a run of search_length pixels reaches, along one axis. It starts at the
; screen's pixel D, and Y points at tiles_x or tiles_y. Gives A = how many, with Z set if none;
; B = the first; and U = the screen's pixel at which that one starts.
map_span
        addd    ,y
        tfr     d,u
        andb    #256-TILE_SIZE
        pshs    d                       ; the first tile's edge, in the map
        clra
        ldb     <search_length
        beq     none@
        leau    d,u
        tfr     u,d                     ; just past the run
        ldu     <tiles_rings
        bne     count@
        tst     ,s
        bpl     end@
        stu     ,s
end@    cmpd    tiles_width-tiles_x,y
        ble     count@
        ldd     tiles_width-tiles_x,y
count@  subd    ,s
        ble     none@
        addd    #TILE_SIZE-1
        lsra
        rorb
        lsrb
        lsrb
        stb     <search_length
        ldd     ,s
        subd    ,y
        tfr     d,u
        puls    d
        cmpd    tiles_width-tiles_x,y
        blo     inside@
        jsr     map_wrap
inside@ engine_shift TILE_SIZE,lsra,rorb
        lda     <search_length
        rts
none@   clra
        puls    u,pc

; Sets the search_ variables to the tiles that a box reaches, or gives Z set if there are none. It is
; A by B pixels, with its top left at the scaled point U, Y. Clobbers D, Y, U and CC.
map_cover
        stb     <search_rows
        sta     <search_length
        sty     <search_top
        tfr     u,d
        engine_shift X_SCALE,asra,rorb
        ldy     #tiles_x
        bsr     map_span
        beq     done@
        std     <search_columns
        stu     <search_left
        lda     <search_rows
        sta     <search_length
        ldd     <search_top
        engine_shift Y_SCALE,asra,rorb
        leay    tiles_y-tiles_x,y
        jsr     map_span
        std     <search_rows
        stu     <search_top
        tsta
done@   rts

; sprite_find_tile: find the first tile under a sprite's box that has any of some flags, looking
;           from left to right and then downwards.
; in:       X = the sprite, A = the flags, such as TILE_SOLID
; out:      A = all of the tile's flags, U = its x and Y = its y, ready for map_put; or Z set
; clobbers: B, CC
; cycles:   680 to 1164, for a 12x12 sprite on a still map
sprite_find_tile
        sta     <search_flags
        ldu     SPRITE_IMAGE,x
        ldd     IMAGE_WIDTH,u
        ldu     SPRITE_X,x
        ldy     SPRITE_Y,x

; The same for the box that map_cover takes, and search_flags.
map_search
        bsr     map_cover
        beq     done@
row@    ldb     <search_row
        jsr     map_row
        addd    <tiles_stride
        std     <search_row_end
        clra
        ldb     <search_column
        lslb
        rola
        leau    d,u
        ldd     <search_flags           ; and search_columns
tile@   pulu    y
        bita    TILE_FLAGS,y
        bne     found@
        cmpu    <search_row_end
        beq     wrap@
next@   decb
        bne     tile@
        ldd     <search_top
        addd    #TILE_SIZE
        std     <search_top
        inc     <search_row
        lda     <search_row
        cmpa    <tiles_down
        blo     below@
        clr     <search_row
below@  dec     <search_rows
        bne     row@
done@   rts
wrap@   exg     d,u
        subd    <tiles_stride
        exg     d,u
        bra     next@
found@  lda     TILE_FLAGS,y
        pshs    a
        negb
        addb    <search_columns
        lda     #TILE_SIZE
        mul
        addd    <search_left
        engine_shift X_SCALE,lslb,rola
        tfr     d,u
        ldd     <search_top
        engine_shift Y_SCALE,lslb,rola
        tfr     d,y
        lda     ,s+
        rts

; Gives D = where the leading edge of the sprite at X will be after its next move. \1 is its
; position, \2 its velocity, \3 the scroll's, \4 its size and \5 the scale. Takes U = its image.
block_edge macro
        ldd     #0
        tst     \2,x
        bmi     back@
        lda     \4,u
        deca
        ldb     #\5
        mul
back@   addd    \1,x
        addd    \2,x
        addd    <\3
        endm

; Goes to \4 if velocity \1 has brought that edge into no new tile, as in most frames. \2 is tiles_x or
; tiles_y, and \3 the scale. Otherwise it keeps D.
block_same_tile macro
        std     <search_left
        lda     <\2+1
        ldb     #\3
        mul
        addd    <search_left
        anda    #TILE_SIZE*\3/256-1     ; how far it is into its tile
        subd    \1,x
        cmpa    #TILE_SIZE*\3/256
        blo     \4
        ldd     <search_left
        endm

; Stops that sprite against the tile that starts at D, and sets bit \6 or \7 in the byte at S. Going
; forwards it stops at the very end of its pixel, so that the least push is blocked again.
block_stop macro
        subd    <\3
        std     \1,x
        ldd     #TILE_SIZE*\5
        tst     \2,x
        bmi     back@
        ldu     SPRITE_IMAGE,x
        lda     \4,u
        deca
        ldb     #\5
        mul
        coma
        comb
back@   addd    \1,x
        std     \1,x
        ldb     #\7
        tst     \2,x
        bpl     side@
        ldb     #\6
side@   orb     ,s
        stb     ,s
        ldd     #0
        std     \2,x
        endm

; sprite_block: keep a sprite's next move out of solid tiles. Call it last in its behaviour. Across
;           and then down, a move that would enter one puts the sprite against it, with that velocity
;           set to 0. Speeds may be up to 8 pixels a frame.
; in:       X = the sprite
; out:      B = INPUT_LEFT, _RIGHT, _UP or _DOWN for each way that is blocked, with Z set if none is
; clobbers: A, Y, U, CC
; cycles:   43 to 2201, for a 12x12 sprite on a still map
sprite_block
        lda     #TILE_SOLID
        sta     <search_flags
        clr     ,-s
        ldd     SPRITE_VX,x
        beq     block_down
        ldu     SPRITE_IMAGE,x
        ldd     SPRITE_Y,x
        addd    <scroll_vy
        tfr     d,y
        block_edge SPRITE_X,SPRITE_VX,scroll_vx,IMAGE_WIDTH,X_SCALE
        block_same_tile SPRITE_VX,tiles_x,X_SCALE,block_down
        pshs    d
        lda     #1
        ldb     IMAGE_HEIGHT,u
        puls    u
        jsr     map_search
        beq     block_down
        tfr     u,d
        block_stop SPRITE_X,SPRITE_VX,scroll_vx,IMAGE_WIDTH,X_SCALE,INPUT_LEFT,INPUT_RIGHT
block_down equ  *
        ldd     SPRITE_VY,x
        beq     block_done
        ldu     SPRITE_IMAGE,x
        block_edge SPRITE_Y,SPRITE_VY,scroll_vy,IMAGE_HEIGHT,Y_SCALE
        block_same_tile SPRITE_VY,tiles_y,Y_SCALE,block_done
        tfr     d,y
        ldd     SPRITE_X,x
        addd    SPRITE_VX,x
        addd    <scroll_vx
        pshs    d
        lda     IMAGE_WIDTH,u
        ldb     #1
        puls    u
        jsr     map_search
        beq     block_done
        tfr     y,d
        block_stop SPRITE_Y,SPRITE_VY,scroll_vy,IMAGE_HEIGHT,Y_SCALE,INPUT_UP,INPUT_DOWN
block_done equ  *
        ldb     ,s+
        rts
