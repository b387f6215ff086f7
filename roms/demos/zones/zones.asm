; An aquarium: 32 sprites from 5 slots, in 8 fixed zones of 24 lines.
;
; Three fish keep within each band. A jellyfish drifts between each band and the next, and counts in
; both while it is across the boundary, so a band needs 5 slots at most.
        include "engine/definitions.inc"
        include "demos/stage/cast.inc"

        org     CARTRIDGE
        jmp     start
        include "demos/stage/stage.inc"
        include "demos/stage/scenery.inc"
        include "demos/stage/swing.inc"

BANDS           equ     8
SLOTS           equ     5
BAND            equ     CARD_LINES/BANDS*CARD_Y_SCALE
LAST_BAND       equ     (BANDS-1)*BAND
RIGHT           equ     (CARD_WIDTH-CARD_SIDE)*CARD_X_SCALE

SPRITE_FLIPBOOK equ     SPRITE_USER+1   ; word: a fish's animation when it faces right

band_top        equ     DEMO_PAGE+0     ; word

start   jsr     engine_init
        ldx     #sea_tiles
        ldy     #sea_map
        jsr     scenery_draw
        caption SCREEN_0+90*ROW_BYTES+1,ALL_RED,ALL_YELLOW,title
        jsr     card_init
        upload_all clownfish,sea_tiles
        ldd     #CARD_ZONES*256+SLOTS
        jsr     card_method
        ldb     #BANDS
        jsr     card_bands
        ldd     #0
band@   std     <band_top
        ldu     #clownfish_right
        bsr     add_fish
        ldu     #angelfish_right
        bsr     add_fish
        ldu     #puffer_right
        bsr     add_fish
        ldd     <band_top
        cmpd    #LAST_BAND
        beq     crab@
        bsr     add_jellyfish
        ldd     <band_top
        addd    #BAND
        bra     band@
crab@   ldu     #crab_right             ; the last band has none below it for a jellyfish
        bsr     add_fish

play    jsr     mux_update
        jsr     card_show
        bra     play

; Spawns a fish whose animation is at U.
add_fish
        pshs    u
        ldu     #fish_kind
        bsr     add_swimmer
        puls    u
        stu     SPRITE_FLIPBOOK,x
        swing_from SPRITE_Y,SPRITE_Y_PHASE,bobbing
        jsr     random
        andb    #15
        addb    #10
        lsra
        bcc     speed@
        negb
speed@  sex
        std     SPRITE_VX,x
        jmp     face_ahead

add_jellyfish
        ldu     #jellyfish_kind
        bsr     add_swimmer
        stb     SPRITE_X_PHASE,x
        swing_from SPRITE_Y,SPRITE_Y_PHASE,rising
        ldd     SPRITE_X,x              ; leave room for its sway
        lsra
        rorb
        std     SPRITE_X,x
        ldb     SPRITE_X_PHASE,x
        addb    #64
        swing_from SPRITE_X,SPRITE_X_PHASE,swaying
        rts

; Spawns the kind at U at X, anywhere along the top of the band. Gives a random phase in B.
add_swimmer
        jsr     sprite_spawn
        ldd     <band_top
        std     SPRITE_Y,x
x@      jsr     random
        anda    #$1F
        cmpd    #RIGHT
        bhs     x@
        std     SPRITE_X,x
        jmp     random

swim
        swing   SPRITE_VY,SPRITE_Y_PHASE,bobbing
        ldd     SPRITE_X,x
        addd    SPRITE_VX,x
        cmpd    #RIGHT
        bhi     turn@
        rts
turn@   ldd     #0
        subd    SPRITE_VX,x
        std     SPRITE_VX,x

face_ahead
        ldu     SPRITE_FLIPBOOK,x
        lda     SPRITE_VX,x
        bpl     show@
        leau    FLIPBOOK_SIZE,u
show@   jmp     sprite_animate

drift
        swing   SPRITE_VY,SPRITE_Y_PHASE,rising
        swing   SPRITE_VX,SPRITE_X_PHASE,swaying
        rts

; A band's last 17 lines belong to the next as well: 11 for the sprite, and 6 to load a slot.
bobbing swing_table 4,7*CARD_Y_SCALE
rising  swing_table 1,BAND+6*CARD_Y_SCALE
swaying swing_table 1,110*CARD_X_SCALE

fish_kind
        plain_kind 0,swim,0
jellyfish_kind
        plain_kind pulsing,drift,0

; Each animation that faces right is followed by one that faces left.
clownfish_right
        card_flipbook 0,1,9
        card_flipbook 2,3,9
angelfish_right
        card_flipbook 4,5,12
        card_flipbook 6,7,12
puffer_right
        card_flipbook 8,9,30
        card_flipbook 10,11,30
pulsing card_flipbook 12,13,20
crab_right
        card_flipbook 14,15,8
        card_flipbook 15,14,8

sea_map fill    ' ',6*MAP_COLUMNS
        fcc     "              a "
        fcc     " a            b "
        fcc     " b        a   b "
        fcc     "ab   a    b  ab "
        fcc     "bb c b d  b cbbd"
        fcc     "eeeeeeeeeeeeeeee"

title   fcc     "ZONES: 32 SPRITES FROM 5 SLOTS"
        fcb     0

        include "engine/engine_code.inc"
        include "multiplex/mux_common.inc"
        include "multiplex/card.inc"
        include "art/zones_sea.inc"
