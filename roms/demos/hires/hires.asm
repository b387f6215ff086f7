; A dive for pearls at 256x192. An NTSC CoCo shows it in artifact colours. The submarine steers
; itself until a key or the joystick takes over.
USE_256X192     equ     1
USE_STILL       equ     1
USE_TEXT        equ     1
USE_COLLISION   equ     1
USE_INPUT       equ     1
USE_RANDOM      equ     1
POOL_SPRITES    equ     16
        include "engine/definitions.inc"

PANEL_ROWS      equ     10
SURFACE_ROWS    equ     28
REEF_ROWS       equ     60
WATER_TOP       equ     PANEL_ROWS+SURFACE_ROWS
REEF_TOP        equ     SCREEN_HEIGHT-REEF_ROWS
WATER_BLUE      equ     $55

is_human        equ     GAME_PAGE+0     ; byte
is_score_stale  equ     GAME_PAGE+1     ; byte
the_pearl       equ     GAME_PAGE+2     ; word

        org     CARTRIDGE
start   jsr     engine_init
        lda     #SCREEN_ARTIFACT
        jsr     screen_colours
        bsr     paint_sea
        ldu     #clean_copy
        ldd     #still_ram
        jsr     still_start
        ldu     #panel
        ldd     #1*256+1
        jsr     text_draw
        ldd     #0*256+1
        std     <is_human               ; and is_score_stale
        jsr     spawn_cast

main_loop
        jsr     still_update
        lsr     <is_score_stale
        bcc     flip@
        ldu     #score+2
        ldy     #1
        ldd     #1*256+29
        jsr     text_digits
flip@   jsr     screen_flip
        bra     main_loop

; Paints the clean copy. Rows of blue, further and further apart, make the water darken with depth.
paint_sea
        ldu     #clean_copy
        ldd     #0*256+SCREEN_HEIGHT
        jsr     screen_fill
        ldu     #surface
        ldx     #clean_copy+PANEL_ROWS*ROW_BYTES
        ldy     #SURFACE_ROWS*ROW_BYTES/2
        bsr     copy@
        ldy     #water_gaps
row@    pshs    x,y
        leau    ,x
        ldd     #WATER_BLUE*256+1
        jsr     screen_fill
        puls    x,y
        lda     #ROW_BYTES
        ldb     ,y+
        beq     reef@
        mul
        leax    d,x
        bra     row@
reef@   ldu     #reef
        ldx     #clean_copy+REEF_TOP*ROW_BYTES
        ldy     #REEF_ROWS*ROW_BYTES/2
copy@   pulu    d
        std     ,x++
        leay    -1,y
        bne     copy@
        rts

water_gaps
        fcb     1,1,2,1,2,1,2,2,2,2,2,2,3,3,3,4,4,5,6,7,9,11,0

panel   fcn     "PEARL DIVER          PEARLS"

        include "swimmers.inc"
        include "art/hires_actors.inc"
        include "art/hires_sea.inc"
        include "engine/engine_modules.inc"
        align   256                     ; XRoar takes any odd bytes for a header

        game_buffer clean_copy,SCREEN_BYTES
        game_buffer still_ram,STILL_RAM_SIZE
        game_end start
        end     start
