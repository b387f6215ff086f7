; A full screen of tiles that scrolls in any direction, under 32 sprites. The view tours the map by
; itself, and the arrow keys or the joystick take it over.
USE_SPRITES     equ     1
USE_SCROLL      equ     1
USE_INPUT       equ     1
        include "engine/definitions.inc"

IDLE_FRAMES     equ     125             ; with no input, until the tour goes on

tour_next       equ     GAME_PAGE+0     ; word: the heading after this one
tour_heading    equ     GAME_PAGE+2     ; 2 bytes: down and right, in half pixels a frame
tour_frames     equ     GAME_PAGE+4     ; byte: until the next heading
steer_frames    equ     GAME_PAGE+5     ; byte: until the tour goes on

        org     CARTRIDGE
start   jsr     engine_init
        jsr     choose_cpu_rate
        ldu     #islands
        ldd     #rings
        ldx     #16
        ldy     #8
        jsr     tiles_start
        ldd     #tour
        std     <tour_next
        ldd     #1*256+0
        std     <tour_frames
        jsr     spawn_flocks

main_loop
        bsr     steer
        jsr     tiles_scroll
        ldd     #0                      ; these sprites fly with the view, not with the ground
        std     <scroll_vy
        std     <scroll_vx
        jsr     tiles_draw
        jsr     sprites_update
        jsr     screen_flip
        bra     main_loop

; Gives this frame's step of the view: A down and B right. Clobbers U and CC.
steer
        jsr     input_read
        andb    #INPUT_UP+INPUT_DOWN+INPUT_LEFT+INPUT_RIGHT
        beq     idle@
        lda     #IDLE_FRAMES
        sta     <steer_frames
        ldu     #directions
        tfr     b,a
        anda    #INPUT_UP+INPUT_DOWN
        lsrb
        lsrb
        lda     a,u
        ldb     b,u
        rts
idle@   lda     <steer_frames
        beq     tour@
        dec     <steer_frames
        clra
        rts
tour@   dec     <tour_frames
        bne     step@
        ldu     <tour_next
        ldd     ,u++
        std     <tour_heading
        lda     ,u+
        sta     <tour_frames
        cmpu    #tour_end
        blo     more@
        ldu     #tour
more@   stu     <tour_next
step@   lda     <frame_count+1          ; a half pixel is a step in every other frame
        anda    #1
        tfr     a,b
        adda    <tour_heading
        addb    <tour_heading+1
        asra
        asrb
        rts

; By a pair of opposite INPUT_ bits.
directions
        fcb     0,-1,1,0

; Down, right and frames. Each time round, it passes over other parts of the map.
tour    fcb     0,2,100
        fcb     1,2,60
        fcb     2,2,30
        fcb     2,1,20
        fcb     2,0,20
        fcb     2,-1,12
        fcb     1,-2,24
        fcb     0,-2,70
        fcb     -1,-2,20
        fcb     -2,-2,24
        fcb     -2,-1,12
        fcb     -2,0,16
        fcb     -2,1,16
        fcb     -2,2,20
        fcb     -1,2,40
        fcb     0,2,60
        fcb     1,2,30
        fcb     2,2,98
        fcb     1,2,14
tour_end equ    *

        include "flocks.inc"
        include "demos/cpu_rate.inc"
        include "art/flyers.inc"
        include "art/islands.inc"
        include "engine/engine_modules.inc"
        align   256                     ; XRoar takes any odd bytes for a header

        game_buffer rings,TILES_RAM_SIZE
        game_end start
