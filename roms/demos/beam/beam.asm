; 24 compiled sprites on a stock machine's single screen, erased and drawn ahead of the beam.
; Holding a key or the fire button lets in more than there is time for, and they take turns,
; apart from the ladybirds, which have a higher priority.
        include "engine/definitions.inc"
        include "demos/stage/cast.inc"

        org     CARTRIDGE
        jmp     start
        include "demos/stage/stage.inc"

PAL_BUGS        equ     24
NTSC_BUGS       equ     17              ; its field is shorter
EXTRA_BUGS      equ     4
HEAD_START      equ     10
GAME_CYCLES     equ     400             ; the behaviours' and the main loop's, in a field

TOP             equ     8*Y_SCALE       ; under the caption
BOTTOM          equ     (SCREEN_HEIGHT-12)*Y_SCALE
RIGHT           equ     (SCREEN_WIDTH-13)*X_SCALE

TOP_SPEED_Y     equ     11
TOP_SPEED_X     equ     28
GLANCE          equ     16              ; frames between looks at a bug
IMAGE_FRAMES    equ     12

regulars        equ     DEMO_PAGE+0     ; byte: bugs that there is time for
next_kind       equ     DEMO_PAGE+1     ; word

start   jsr     engine_init
        ldx     #SPRITE_POOL            ; steer looks at free records too
        clra
        clrb
still@  std     SPRITE_Y,x
        std     SPRITE_X,x
        std     SPRITE_VY,x
        std     SPRITE_VX,x
        leax    SPRITE_SIZE,x
        cmpx    #SPRITE_POOL+POOL_SPRITES*SPRITE_SIZE
        blo     still@
        lda     #ALL_BLUE
        jsr     beam_init
        ldd     #GAME_CYCLES
        std     <beam_reserve
        lda     #HEAD_START
        sta     <beam_head_start
        ldu     #SCREEN_0
        ldd     #ALL_RED*256+GLYPH_ROWS+2
        jsr     screen_fill
        caption SCREEN_0+ROW_BYTES+1,ALL_YELLOW,ALL_RED,title
        lda     #PAL_BUGS
        ldx     <beam_field
        cmpx    #NTSC_FIELD
        bhi     count@
        lda     #NTSC_BUGS
count@  sta     <regulars
        ldx     #kinds
        stx     <next_kind
        clr     PIA0_B                  ; drive every column, so that one read shows any key
bug@    jsr     add_bug
        jsr     mux_sort
        lda     <mux_count
        cmpa    <regulars
        blo     bug@

play    jsr     steer
        jsr     mux_update
        jsr     beam_show
        ldb     <mux_count
        subb    <regulars
        lda     PIA0_A
        coma
        lsla                            ; the top bit is the joystick's comparator
        bne     more@
        tstb
        beq     play
        ldx     <last_sprite
        jsr     sprite_free
        bra     play
more@   cmpb    #EXTRA_BUGS
        bhs     play
        bsr     add_bug
        bra     play

; Spawns the next kind of bug at X, somewhere on the screen.
add_bug
        ldu     <next_kind
        leax    KIND_SIZE,u
        cmpx    #kinds_end
        blo     spawn@
        ldx     #kinds
spawn@  stx     <next_kind
        jsr     sprite_spawn
y@      jsr     random
        anda    #$0F
        cmpd    #BOTTOM-TOP-2*GLANCE*TOP_SPEED_Y
        bhs     y@
        addd    #TOP+GLANCE*TOP_SPEED_Y
        std     SPRITE_Y,x
x@      jsr     random
        anda    #$1F
        cmpd    #RIGHT-2*GLANCE*TOP_SPEED_X
        bhs     x@
        addd    #GLANCE*TOP_SPEED_X
        std     SPRITE_X,x
        ldu     #SPRITE_VY
        ldd     #(TOP_SPEED_Y-7)*256+7
        bsr     speed@
        ldu     #SPRITE_VX
        ldd     #(TOP_SPEED_X-15)*256+15
        bsr     speed@
        ldb     <mux_count              ; spread the changes of image evenly
spread@ subb    #IMAGE_FRAMES
        bpl     spread@
        negb
        stb     SPRITE_TIMER,x
        rts
; The velocity at offset U gets a random sign, and a size of A plus random bits of B.
speed@  pshs    d
        jsr     random
        andb    1,s
        addb    ,s++
        lsra
        bcc     sign@
        negb
sign@   sex
        exg     d,u
        stu     d,x
        rts

; Reverses velocity \2 if it is taking position \1 further below \3 or above \4.
turn_back macro
        ldu     \1,x
        ldb     \2+1,x
        bmi     low@
        cmpu    #\4
        blt     done@
        bra     turn@
low@    cmpu    #\3
        bgt     done@
turn@   negb
        sex
        std     \2,x
done@
        endm

; Turns back bugs that are near an edge and heading for it. There is no time to look at them all in
; every frame, so this takes the pool's records two at a time.
steer
        lda     <mux_frame
        anda    #GLANCE-1
        ldb     #2*SPRITE_SIZE
        mul
        addd    #SPRITE_POOL
        tfr     d,x
        bsr     bug@
        leax    SPRITE_SIZE,x
bug@    turn_back SPRITE_Y,SPRITE_VY,TOP+GLANCE*TOP_SPEED_Y,BOTTOM-GLANCE*TOP_SPEED_Y
        turn_back SPRITE_X,SPRITE_VX,GLANCE*TOP_SPEED_X,RIGHT-GLANCE*TOP_SPEED_X
        rts

; Shows each of \1's two frames in turn.
flutter macro
start@  fcb     IMAGE_FRAMES
        fdb     \1_0
        fcb     IMAGE_FRAMES
        fdb     \1_1
        fcb     0
        fdb     start@
        endm

crawling flutter ladybird
hopping flutter frog
flapping flutter butterfly
buzzing flutter bee
nodding flutter toadstool

kinds   plain_kind crawling,sprite_idle,1
        plain_kind hopping,sprite_idle,0
        plain_kind flapping,sprite_idle,0
        plain_kind buzzing,sprite_idle,0
        plain_kind nodding,sprite_idle,0
kinds_end

title   fcc     "RACING THE BEAM: NO 2ND SCREEN"
        fcb     0

        include "engine/engine_code.inc"
        include "multiplex/mux_common.inc"
        include "multiplex/beam.inc"
        include "art/beam_bugs.inc"

        align   256                     ; XRoar takes any odd bytes for a header
        assert  *<=CARTRIDGE_END,"the demo outgrows its cartridge"
