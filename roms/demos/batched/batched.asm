; A rippling fleet: 64 sprites from 7 slots, loaded in batches.
;
; Each of the seven columns rises and falls as one, with its sprites at least 17 lines apart, which
; is what a slot takes to serve one. So seven slots always suffice, and an interrupt loads a row.
        include "engine/definitions.inc"
        include "demos/stage/cast.inc"

        org     CARTRIDGE
        jmp     start
        include "demos/stage/stage.inc"
        include "demos/stage/night.inc"
        include "demos/stage/swing.inc"

COLUMNS         equ     7
PAL_ROWS        equ     9               ; and the leader, ahead of the middle column
NTSC_ROWS       equ     7               ; its field is shorter
IMAGE_FRAMES    equ     22
ROW_STEP        equ     18*CARD_Y_SCALE
COLUMN_STEP     equ     28*CARD_X_SCALE
RISE            equ     11*CARD_Y_SCALE
SWAY            equ     64*CARD_X_SCALE
LEFT            equ     6*CARD_X_SCALE
COLUMN_DROP     equ     13              ; each row is a V, which flexes as it rises and falls
COLUMN_PHASE    equ     2
ROW_PHASE       equ     9

row             equ     DEMO_PAGE+0     ; byte
column          equ     DEMO_PAGE+1     ; byte
rows            equ     DEMO_PAGE+2     ; byte

start   jsr     engine_init
        jsr     night_show
        jsr     card_init
        upload_all aliens,images_end
        ldd     #CARD_BATCHED*256+COLUMNS
        jsr     card_method
blank@  ldd     CARD_RASTER             ; only PAL has so many lines before the picture
        bmi     blank@
picture@
        ldd     CARD_RASTER
        bpl     picture@
        cmpd    #-100*CARD_Y_SCALE
        blt     pal@
        caption NIGHT_LAST_TEXT,ALL_LIT,ALL_DARK,ntsc_title
        lda     #NTSC_ROWS
        bra     fleet@
pal@    caption NIGHT_LAST_TEXT,ALL_LIT,ALL_DARK,pal_title
        lda     #PAL_ROWS
fleet@  sta     <rows
        clr     <row
row@    clr     <column
alien@  bsr     add_alien
        inc     <column
        ldd     <row
        cmpb    #COLUMNS
        blo     alien@
        inc     <row
        inca
        cmpa    <rows
        blo     row@
        ldb     #COLUMNS/2
        stb     <column
        bsr     add_alien

play    jsr     mux_update
        jsr     card_show
        bra     play

add_alien
        ldu     #alien_kind
        jsr     sprite_spawn
        lda     <row
        lsra
        ldb     #FLIPBOOK_SIZE
        mul
        addd    #animations
        tfr     d,u
        jsr     sprite_animate
        lda     <mux_count              ; a few change image in each field, not all in one
spread@ suba    #IMAGE_FRAMES
        bpl     spread@
        nega
        sta     SPRITE_TIMER,x
        lda     <row
        ldb     #ROW_STEP/2
        mul
        lslb
        rola
        std     SPRITE_Y,x
        bsr     depth@
        lda     #COLUMN_DROP
        mul
        addd    SPRITE_Y,x
        std     SPRITE_Y,x
        lda     <column
        ldb     #COLUMN_STEP/4
        mul
        lslb
        rola
        lslb
        rola
        addd    #LEFT
        std     SPRITE_X,x
        bsr     depth@
        lda     #COLUMN_PHASE
        mul
        swing_from SPRITE_Y,SPRITE_Y_PHASE,rising
        lda     <row
        ldb     #ROW_PHASE
        mul
        swing_from SPRITE_X,SPRITE_X_PHASE,swaying
        jmp     mux_sort
depth@  ldb     <column                 ; into B: columns from the nearer side
        cmpb    #COLUMNS/2
        bls     done@
        negb
        addb    #COLUMNS-1
done@   rts

ripple
        swing   SPRITE_VY,SPRITE_Y_PHASE,rising
        swing   SPRITE_VX,SPRITE_X_PHASE,swaying
        rts

rising  swing_table 2,RISE
swaying swing_table 2,SWAY

alien_kind
        plain_kind 0,ripple,0

animations
        card_flipbook 0,1,IMAGE_FRAMES
        card_flipbook 2,3,IMAGE_FRAMES
        card_flipbook 4,5,IMAGE_FRAMES
        card_flipbook 6,7,IMAGE_FRAMES
        card_flipbook 8,9,IMAGE_FRAMES

pal_title
        fcc     "BATCHED: 64 SPRITES FROM 7 SLOTS"
        fcb     0
ntsc_title
        fcc     "BATCHED: 50 SPRITES FROM 7 SLOTS"
        fcb     0

        include "engine/engine_code.inc"
        include "multiplex/mux_common.inc"
        include "multiplex/card.inc"
        include "art/batched_fleet.inc"
images_end
