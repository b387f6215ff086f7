; The panel at the top: title, score and hearts. Sprites cross it only in the gap in its middle, so
; the rest stays on both screens, and is drawn again two bytes at a time when it changes.

PANEL_BYTES     equ     SKY_TOP*ROW_BYTES
GAP_COLUMN      equ     14
GAP_BYTES       equ     8
GAP_LEFT        equ     4*GAP_COLUMN    ; the x of a sprite that fits it
GAP_RIGHT       equ     4*(GAP_COLUMN+GAP_BYTES)-12
SCORE_PLACE     equ     ROW_BYTES+8
BLANK_PLACE     equ     ROW_BYTES+GAP_COLUMN
HEARTS_PLACE    equ     ROW_BYTES+22
FULL_HEARTS     equ     5

; Bits of stale_columns
SCORE_COLUMNS   equ     $07
HEART_COLUMNS   equ     $F8

build_panel
        ldx     #PANEL_BYTES-2
copy@   ldd     panel,x
        std     SCREEN_0,x
        std     SCREEN_1,x
        leax    -2,x
        cmpx    #0
        bpl     copy@
        rts

paint_panel
        ldu     <back_screen
        leau    GAP_COLUMN+GAP_BYTES,u
        ldx     #ALL_BLUE*256+ALL_BLUE
        leay    ,x
        ldb     #SKY_TOP
gap@    pshu    x,y
        pshu    x,y
        leau    ROW_BYTES+GAP_BYTES,u
        decb
        bne     gap@
        lda     <frame_count+1
        anda    #7
        cmpa    #PLAYER_TURN
        beq     done@
        lsra
        bcc     done@
        lda     <stale_columns
        bne     panel_redraw
done@   rts

; Draws the first column that is stale in A, on both screens.
panel_redraw
        tfr     a,b
        decb
        andb    <stale_columns
        stb     <stale_columns
        ldb     #-1
find@   incb
        lsra
        bcc     find@
        cmpb    #3
        blo     digits@
        subb    #3
        ldx     #panel+HEARTS_PLACE
        cmpb    <hearts
        blo     heart@
        ldx     #panel+BLANK_PLACE
heart@  lslb
        negb
        ldu     #SCREEN_0+HEARTS_PLACE+2*(FULL_HEARTS-1)
        leau    b,u
        bsr     copy_column
        bra     mirror@
digits@ ldx     #score
        lda     b,x
        pshs    a
        lslb
        ldu     #SCREEN_0+SCORE_PLACE
        leau    b,u
        ldx     #panel+BLANK_PLACE
        bsr     copy_column
        puls    b
        jsr     digits_draw
        leau    -2,u
mirror@ leax    ,u
        leau    SCREEN_1-SCREEN_0,u

; Copies five rows of two bytes from X to U.
copy_column
        ldd     ,x
        std     ,u
        ldd     1*ROW_BYTES,x
        std     1*ROW_BYTES,u
        ldd     2*ROW_BYTES,x
        std     2*ROW_BYTES,u
        ldd     3*ROW_BYTES,x
        std     3*ROW_BYTES,u
        ldd     4*ROW_BYTES,x
        std     4*ROW_BYTES,u
        rts

; Marks the columns in A as stale.
panel_change
        ora     <stale_columns
        sta     <stale_columns
        rts
