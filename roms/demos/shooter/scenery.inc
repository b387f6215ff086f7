; The ground, the sky and the stars.
;
; The ground is strips that repeat sideways and scroll at different speeds. Each is held in RAM at
; all four shifts with every row twice over, so that painting one is a plain copy from any column.

WIDE            equ     32              ; bytes before a strip repeats
NARROW          equ     8
GROUND_ROWS     equ     32
SKY_TOP         equ     6               ; below the panel

STRIP_COPIES    equ     0               ; 4 words: the last row at each shift
STRIP_PAIRS     equ     8               ; byte: half its rows
STRIP_MASK      equ     9               ; byte: its period less one
STRIP_ART       equ     10              ; word
STRIP_SIZE      equ     12

; The copies for each shift lie together, the strips in this order.
COPY_SIZE       equ     2*(NARROW*(GROUND_ROWS-10)+WIDE*10)
        reserve strip_copies,4*COPY_SIZE
NEXT_ROW set    strip_copies

; Describes the art \1, of \2 bytes by \3 rows.
strip   macro
NEXT_ROW set    NEXT_ROW+2*\2*\3
\1_strip
        fdb     NEXT_ROW-2*\2,NEXT_ROW-2*\2+COPY_SIZE
        fdb     NEXT_ROW-2*\2+2*COPY_SIZE,NEXT_ROW-2*\2+3*COPY_SIZE
        fcb     \3/2,\2-1
        fdb     \1
        endm

        strip   haze,NARROW,6
        strip   mountains,WIDE,10
        strip   forest,NARROW,6
        strip   meadow,NARROW,4
        strip   cliff,NARROW,6
STRIPS_END      equ     *
        assert  NEXT_ROW==strip_copies+COPY_SIZE,"COPY_SIZE does not match the strips"

; Makes the copies for shift 0.
copy_strips
        ldu     #strip_copies
        ldy     #haze_strip
strip@  ldx     STRIP_ART,y
row@    ldb     STRIP_MASK,y
        incb
        stb     <scratch
byte@   lda     ,x+
        sta     b,u
        sta     ,u+
        dec     <scratch
        bne     byte@
        leau    b,u
        cmpu    STRIP_COPIES,y
        bls     row@
        leay    STRIP_SIZE,y
        cmpy    #STRIPS_END
        blo     strip@
        rts

shift_byte macro
        ldd     \1,x
        lslb
        rola
        lslb
        rola
        sta     \1,u
        endm

; Makes each other copy from the one before. What a row takes from the next stays in its last byte,
; which is never painted.
shift_strips
        ldx     #strip_copies
        ldu     #strip_copies+COPY_SIZE
bytes@  shift_byte 0
        shift_byte 1
        shift_byte 2
        shift_byte 3
        leax    4,x
        leau    4,u
        cmpx    #strip_copies+3*COPY_SIZE
        blo     bytes@
        rts

; B = frame_count over 2 to the power \1: how far a layer has scrolled, in pixels.
slowed  macro
        ldd     <frame_count
        halve   \1
        endm

halve   macro
        lsra
        rorb
        ifgt    \1-1
        halve   \1-1
        endc
        endm

paint_ground
        ldd     <back_screen
        adda    #SCREEN_BYTES/256
        std     <paint_end
        ldb     <frame_count+1
        lslb
        ldx     #cliff_strip
        bsr     paint_narrow_strip
        ldb     <frame_count+1
        ldx     #meadow_strip
        bsr     paint_narrow_strip
        slowed  1
        ldx     #forest_strip
        bsr     paint_narrow_strip
        slowed  2
        ldx     #mountains_strip
        bsr     paint_wide_strip
        clrb
        ldx     #haze_strip
        bsr     paint_narrow_strip
        rts

; U = where to copy the last row of the strip at X from, once it has scrolled by B pixels.
find_strip macro
        lda     STRIP_PAIRS,x
        sta     <paint_pairs
        tfr     b,a
        anda    #3
        lsla
        ldu     a,x
        lsrb
        lsrb
        andb    STRIP_MASK,x
        leau    b,u
        endm

; Between these two, S walks down the screen and every other register but U carries pixels, CC
; too. That can unmask interrupts, so their sources must be off, as engine_init leaves them.
begin_painting macro
        pshs    cc,dp
        sts     <paint_stack
        lds     <paint_end
        endm

end_painting macro
        sts     >paint_end
        lds     >paint_stack
        puls    cc,dp,pc
        endm

narrow_row macro
        pulu    cc,d,dp,x,y
        pshs    cc,d,dp,x,y
        pshs    cc,d,dp,x,y
        pshs    cc,d,dp,x,y
        pshs    cc,d,dp,x,y
        leau    -3*NARROW,u
        endm

; Copies eight bytes from U, then moves U by \1 from their start.
copy_eight macro
        pulu    cc,d,dp,x,y
        pshs    cc,d,dp,x,y
        leau    \1-8,u
        endm

; Copies a row whose last eight bytes are at U, and steps back to the row above.
wide_row macro
        copy_eight -8
        copy_eight -8
        copy_eight -8
        copy_eight 24-2*WIDE
        endm

; These two paint the strip at X, scrolled by B pixels, above paint_end.
paint_narrow_strip
        find_strip
        begin_painting
rows@   narrow_row
        narrow_row
        dec     >paint_pairs
        bne     rows@
        end_painting

paint_wide_strip
        find_strip
        leau    WIDE-8,u
        begin_painting
rows@   wide_row
        wide_row
        dec     >paint_pairs
        bne     rows@
        end_painting

paint_sky
        ldu     <back_screen
        leau    SKY_TOP*ROW_BYTES,u
        ldd     #ALL_BLUE*256+SCREEN_HEIGHT-GROUND_ROWS-SKY_TOP
        jsr     screen_fill
        rts

; A star on blue at each of a byte's four pixels.
red_stars
        fcb     $EA,$BA,$AE,$AB
green_stars
        fcb     $2A,$8A,$A2,$A8
yellow_stars
        fcb     $6A,$9A,$A6,$A9

; A layer of stars \3, whose first is \2 rows into the sky, at a pixel in 2 to the power \1 frames.
star_layer macro
        slowed  \1
        addb    #\1*45                  ; the layers share one pattern, so start them apart
        ldu     <back_screen
        leau    (SKY_TOP+\2)*ROW_BYTES,u
        ldx     #\3
        bsr     paint_star_layer
        endm

paint_stars
        star_layer 3,1,red_stars
        star_layer 2,5,green_stars
        star_layer 1,9,yellow_stars
        rts

; Steps \1 rows down and \2 bytes to the right, with wrapping, and paints A there.
star    macro
        leau    \1*ROW_BYTES,u
        addb    #\2
        andb    #ROW_BYTES-1
        sta     b,u
        endm

paint_star_layer
        comb
        tfr     b,a
        anda    #3
        lda     a,x
        lsrb
        lsrb
        star    0,3
        star    3,13
        star    9,9
        star    9,17
        star    12,26
        star    3,12
        star    12,7
        rts
