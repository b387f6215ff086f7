; A tile background that fills the screen and scrolls by single pixels.
;
; What is in view is kept in four rings, one for each shift, so drawing it is a plain copy. A ring's
; rows are as long as the screen's and follow each other without a gap. Scrolling therefore only
; moves the view's start round the rings, by a byte or a row, and paints the edge that comes in.
;
; A ring's groups of eight bytes are stored last first. Pulling them from one stack and pushing them
; on another then puts them in order, with no need to step either pointer back.

        ifne    SCREEN_HEIGHT-96
        error   "the scrolling background is for 128x96 only: its rings would not fit in RAM"
        endc

RING_BYTES      equ     (96+TILE_SIZE)*ROW_BYTES        ; so columns can be whole tiles
RING_GUARD      equ     TILE_SIZE*ROW_BYTES     ; before and after each; a tile may spill into it
RING_STRIDE     equ     RING_BYTES+RING_GUARD
GROUP_BYTES     equ     8
        ifne    RING_GUARD+4*RING_STRIDE-TILES_RAM_SIZE
        error   "TILES_RAM_SIZE is stale"
        endc
        ifne    RING_STRIDE&255
        error   "tiles_ring works on high bytes"
        endc

        include "tiles_layout.inc"

; Reduces D, which is unsigned, to less than the word \1.
tiles_wrap macro
again@  subd    \1
        bcc     again@
        addd    \1
        endm

; Shifts D, which is signed, by two bits: a pixel.
tiles_quarter macro
        asra
        rorb
        asra
        rorb
        endm

tiles_quadruple macro
        lslb
        rola
        lslb
        rola
        endm

; Leaves in D the address of the ring for the present shift.
tiles_ring macro
        lda     <tiles_x+1
        anda    #3
        ldb     #RING_STRIDE/256
        mul
        tfr     b,a
        clrb
        addd    <tiles_rings
        endm

; Turns D, a distance in bytes from the view's start, into an offset within a ring's RAM.
; The distance is from -RING_GUARD to SCREEN_BYTES.
tiles_locate macro
        addd    <tiles_origin
        bmi     before@
        subd    #RING_BYTES
        bcc     within@
before@ addd    #RING_BYTES
within@ coma
        eorb    #256-GROUP_BYTES
        addd    #RING_BYTES
        endm

; Moves the view's start on by \1 bytes, from 0 to RING_BYTES.
tiles_turn macro
        ldd     <tiles_origin
        subd    #RING_BYTES-(\1)
        bcc     within@
        addd    #RING_BYTES
within@ std     <tiles_origin
        endm

; Adds 1 to the position \1, which wraps at \2, and leaves it in D.
tiles_forward macro
        ldd     <\1
        addd    #1
        tiles_wrap <\2
        std     <\1
        endm

; The same, taking 1 away.
tiles_back macro
        ldd     <\1
        bne     inside@
        ldd     <\2
inside@ subd    #1
        std     <\1
        endm

; tiles_start: begin to show a map, or jump to another part of one. It takes about 17 fields.
; in:       U = the map, D = TILES_RAM_SIZE bytes of RAM, X and Y = the pixel for the top left
; clobbers: D, X, Y, U, CC
; cycles:   286000 to 294000, for a map that is larger than the screen
tiles_start
        addd    #RING_GUARD
        std     <tiles_rings
        jsr     tiles_measure
        tfr     x,d
        tiles_wrap <tiles_width
        std     <tiles_x
        tfr     y,d
        tiles_wrap <tiles_height
        std     <tiles_y
        ldd     #0
        std     <tiles_origin
        std     <still_clean
row@    pshs    b
        jsr     tiles_paint_row
        puls    b
        incb
        cmpb    #SCREEN_HEIGHT
        blo     row@
        rts

; tiles_scroll: move the view over the map, and set the scroll velocity so that sprites go with the
;           ground. Each pixel of the move paints a row or a column.
; in:       A = pixels down, B = pixels right; each from -127 to 127
; clobbers: D, X, Y, U, CC
; cycles:   74 + 3000*rows + 2620*columns to 74 + 3110*rows + 5040*columns, for a map
;           that is larger than the screen
tiles_scroll
        pshs    d
        nega
        clrb
        tiles_quarter
        asra
        rorb                            ; times Y_SCALE
        std     <scroll_vy
        lda     1,s
        nega
        clrb
        tiles_quarter                   ; times X_SCALE
        std     <scroll_vx
        lda     ,s
        beq     across@
        bmi     up@
down@   tiles_forward tiles_y,tiles_height
        tiles_turn ROW_BYTES
        ldb     #SCREEN_HEIGHT-1
        jsr     tiles_paint_row
        dec     ,s
        bne     down@
        bra     across@
up@     tiles_back tiles_y,tiles_height
        tiles_turn RING_BYTES-ROW_BYTES
        clrb
        jsr     tiles_paint_row
        inc     ,s
        bne     up@
across@ lda     1,s
        beq     done@
        bmi     left@
right@  tiles_forward tiles_x,tiles_width
        andb    #3
        bne     same@
        tiles_turn 1
same@   ldb     #ROW_BYTES-1
        jsr     tiles_paint_column
        dec     1,s
        bne     right@
done@   puls    d,pc
left@   tiles_back tiles_x,tiles_width
        incb
        andb    #3
        bne     still@
        tiles_turn RING_BYTES-1
still@  clrb
        jsr     tiles_paint_column
        inc     1,s
        bne     left@
        puls    d,pc

        include "tiles_edges.inc"
        include "tiles_draw.inc"
        ifne    ENGINE_MAP
        include "tiles_patch.inc"
        endc
