; The panel at the top: score, title and hearts. It is kept drawn in RAM, and copied in each frame.

PANEL_BYTES     equ     SKY_TOP*ROW_BYTES
        reserve panel_copy,PANEL_BYTES
SCORE_PLACE     equ     panel_copy+ROW_BYTES+1
TITLE_PLACE     equ     panel_copy+ROW_BYTES+12
HEARTS_PLACE    equ     panel_copy+ROW_BYTES+22
SCORE_BYTES     equ     6
HEART_BYTES     equ     2
FULL_HEARTS     equ     5

build_panel
        ldu     #panel_copy
        ldx     #panel
copy@   ldd     ,x++
        std     ,u++
        cmpx    #panel+PANEL_BYTES
        blo     copy@
        bra     panel_show_score

paint_panel
        lda     <frame_count+1
        anda    #7
        cmpa    #PANEL_TURN
        bne     paint@
        lda     <score_is_stale
        beq     paint@
        bsr     panel_show_score
paint@  ldd     <back_screen
        ldb     #PANEL_BYTES
        std     <paint_end
        lda     #SKY_TOP
        sta     <paint_pairs
        ldu     #panel_copy+PANEL_BYTES-8
        begin_painting
row@    wide_row ROW_BYTES
        dec     >paint_pairs
        bne     row@
        end_painting

panel_show_score
        clr     <score_is_stale
        ldu     #SCORE_PLACE

; Draws the score at U, in place of what was there.
panel_put_score
        leax    ,u
        bsr     panel_erase
        bsr     panel_erase
        bsr     panel_erase
        jmp     score_draw

; Puts the score where the title was, to stay while the demo plays on.
panel_keep_score
        ldx     #TITLE_PLACE+SCORE_BYTES
        bsr     panel_erase
        ldu     #TITLE_PLACE
        bra     panel_put_score

; Erases two columns at X, and moves X past them.
panel_erase
        ldd     #ALL_BLUE*256+ALL_BLUE
        std     4*ROW_BYTES,x
        std     3*ROW_BYTES,x
        std     2*ROW_BYTES,x
        std     1*ROW_BYTES,x
        std     ,x++
        rts

; Shows one heart fewer: as many as `hearts` now holds.
panel_lose_heart
        ldx     #HEARTS_PLACE+(FULL_HEARTS-1)*HEART_BYTES
        ldb     <hearts
        lslb
        negb
        leax    b,x
        bra     panel_erase

panel_fill_hearts
        ldx     #panel+HEARTS_PLACE-panel_copy
        ldu     #HEARTS_PLACE
row@    ldb     #FULL_HEARTS*HEART_BYTES-2
pair@   ldy     b,x
        sty     b,u
        subb    #2
        bpl     pair@
        leax    ROW_BYTES,x
        leau    ROW_BYTES,u
        cmpx    #panel+PANEL_BYTES
        blo     row@
        rts
