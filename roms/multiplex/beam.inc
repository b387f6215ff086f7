; Racing the beam: software sprites on a single screen. Include mux_common.inc first.
;
; As a picture ends, beam_show erases the old sprites and then draws the new ones from the top down,
; each before the beam comes to it. The machine has no line counter, so it works that out
; beforehand from the cycles of each draw, and writes the draws out as a routine: the plan.
; Times count from the start of the erasing.

beam_fill       equ     MUX_METHOD_PAGE+0       ; word: the background's byte, twice
beam_field      equ     MUX_METHOD_PAGE+2       ; word: cycles in a field, less FRAME_CYCLES
beam_blank      equ     MUX_METHOD_PAGE+4       ; word: time until the beam is on the first row
beam_plan       equ     MUX_METHOD_PAGE+6       ; word: the newest plan
beam_steps      equ     MUX_METHOD_PAGE+8       ; word: just past its last step
beam_limit      equ     MUX_METHOD_PAGE+10      ; word: a time that suits the rest of the plan
beam_spare      equ     MUX_METHOD_PAGE+12      ; word: from the end of the plan so far to that
beam_doubt      equ     MUX_METHOD_PAGE+14      ; word: the plan's cycles that are only upper bounds
beam_reach      equ     MUX_METHOD_PAGE+16      ; byte: rows of the tallest sprite that fits no box
beam_drawn      equ     MUX_METHOD_PAGE+17      ; byte: sprites that the plan draws

; How to keep within a field
beam_overhead   equ     MUX_METHOD_PAGE+18      ; word: this frame's cycles, apart from the next two
beam_thinning   equ     MUX_METHOD_PAGE+20      ; word: to put off beam_excess sprites
beam_work       equ     MUX_METHOD_PAGE+22      ; word: to draw the plan, and later to erase it
beam_credit     equ     MUX_METHOD_PAGE+24      ; word: how much of the head start is in hand
beam_caution    equ     MUX_METHOD_PAGE+26      ; byte: fours of cycles kept spare after a miss
beam_excess     equ     MUX_METHOD_PAGE+27      ; byte: sprites to put off before planning
beam_counted    equ     MUX_METHOD_PAGE+28      ; byte: mux_count when that was set
beam_to_thin    equ     MUX_METHOD_PAGE+29      ; byte: how many of them are still to be found
beam_level      equ     MUX_METHOD_PAGE+30      ; byte: the highest priority to look among

; How to erase the sprites that are on the screen
erase_time      equ     MUX_METHOD_PAGE+31      ; word
erase_plan      equ     MUX_METHOD_PAGE+33      ; word: the plan that drew them
erase_passed    equ     MUX_METHOD_PAGE+35      ; word: the beam has passed boxes below this address
erase_top       equ     MUX_METHOD_PAGE+37      ; word: the first row to wipe
erase_rows      equ     MUX_METHOD_PAGE+39      ; byte: how many, or 0 to erase each sprite's box
        ifge    erase_rows-GAME_PAGE
        error   "the beam racer outgrows its part of the direct page"
        endc

; A plan has a step for each sprite, in order from the top: LDU #address and JSR routine. The
; address is also that of the box to erase, and is 0 for a sprite that is not drawn. RTS and a
; negative address end the plan.
STEP_ADDRESS    equ     1
STEP_ROUTINE    equ     4
PLAN_STEP       equ     6
STEP_CYCLES     equ     11
IDLE_CYCLES     equ     5               ; of sprite_idle, the routine of a step that draws nothing
PLAN_SIZE       equ     (POOL_SPRITES+1)*PLAN_STEP
PLAN_0          equ     MUX_LISTS
PLAN_1          equ     PLAN_0+PLAN_SIZE
        ifgt    PLAN_1+PLAN_SIZE-(MUX_RAM+MUX_RAM_SIZE)
        error   "the plans outgrow their RAM"
        endc
OP_LDU          equ     $CE
OP_JSR          equ     $BD
OP_RTS          equ     $39

BOX_ROWS        equ     12
BOX_BYTES       equ     4
BOX_PIXELS      equ     4*BOX_BYTES-3   ; that fit at every shift
LAST_BOX_ROW    equ     SCREEN_HEIGHT-BOX_ROWS
LAST_BOX_COLUMN equ     ROW_BYTES-BOX_BYTES

ROW_CYCLES      equ     2*57
PAL_FIELD       equ     312*57
NTSC_FIELD      equ     262*57
PICTURE_CYCLES  equ     SCREEN_HEIGHT*ROW_CYCLES

; Cycles that the picture depends on, so each is an upper bound.
WAKE_CYCLES     equ     220             ; the end of the wait, and the calls around the work
BOX_CYCLES      equ     160
NO_BOX_CYCLES   equ     17              ; to pass over a step that drew nothing
WIPE_CYCLES     equ     400
WIPE_ROW_CYCLES equ     54
COMPILED_CYCLES equ     140             ; sprite_draw's, around a compiled routine
TUNED_CYCLES    equ     1000            ; its whole time for a pre-shifted 12x12 image
MASKED_CYCLES   equ     500             ; for any other, with these for its rows and bytes
MASKED_ROW_CYCLES equ   31
MASKED_BYTE_CYCLES equ  15
PLAIN_BYTE_CYCLES equ   101

; A head start depends on these.
LEAST_SPRITE_CYCLES equ 160             ; to move, sort and plan any sprite
PASSED_MARGIN   equ     WAKE_CYCLES+WIPE_CYCLES

; Cycles that only the frame rate depends on.
FRAME_CYCLES    equ     700             ; mux_update and beam_show, apart from erasing and drawing,
SPRITE_CYCLES   equ     212             ; and this for each sprite
OTHER_CYCLES    equ     450             ; more for one that beam_other plans
PUT_OFF_CYCLES  equ     95              ; for one that is put off
TAKE_OUT_CYCLES equ     400             ; or that is taken out of the plan
PASS_CYCLES     equ     35              ; for each sprite that beam_thin_out passes over
THINNING_CYCLES equ     400             ; for thinning at all
HEADROOM        equ     500             ; kept spare while sprites take turns, since costs then vary
CAUTION_STEP    equ     64              ; added to beam_caution for a missed field
LEAST_DRAWING   equ     3500            ; rather than draw less than this, let the rate fall
DEFAULT_RESERVE equ     1000

TOP_PRIORITY    equ     3

; Adds \1 cycles to beam_overhead. Clobbers D.
beam_charge macro
        ldd     <beam_overhead
        addd    #\1
        std     <beam_overhead
        endm

; beam_init: start the beam racer with no sprites, on SCREEN_0 filled with one byte. Call
;           engine_init first. It times a field, to tell PAL from NTSC.
; in:       A = the background's byte
; clobbers: D, X, Y, U, CC
; cycles:   10822, and up to two fields
beam_init
        sta     <beam_fill
        sta     <beam_fill+1
        ldu     #SCREEN_0
        stu     <back_screen
        stu     <front_screen
        ldb     #SCREEN_HEIGHT
        jsr     screen_fill
        lda     <front_screen
        jsr     screen_show
        jsr     mux_clear
        ldx     #beam_limit
clear@  clr     ,x+
        cmpx    #erase_rows
        bls     clear@
        ldd     #DEFAULT_RESERVE
        std     <beam_reserve
        clr     <beam_head_start
        ldx     #PLAN_0
        ldd     #OP_LDU*256+OP_JSR
step@   sta     STEP_ADDRESS-1,x
        stb     STEP_ROUTINE-1,x
        leax    PLAN_STEP,x
        cmpx    #PLAN_1+PLAN_SIZE
        blo     step@
        ldx     #PLAN_0
        stx     <beam_plan
        stx     <beam_steps
        sta     STEP_ADDRESS,x          ; negative: an empty plan
        jsr     beam_plan_erase
        bsr     beam_time_field
        bsr     beam_time_field
        ldd     #NTSC_FIELD
        cmpx    #(PAL_FIELD+NTSC_FIELD)/2
        blo     known@
        ldd     #PAL_FIELD
known@  subd    #FRAME_CYCLES
        std     <beam_field
        subd    #PICTURE_CYCLES+WAKE_CYCLES-FRAME_CYCLES
        std     <beam_blank
        rts

; Waits for a picture to end, and gives in X the cycles that it took. Clobbers A and CC.
beam_time_field
        ldx     #0
        lda     PIA0_B
count@  leax    13,x                    ; the cycles of this loop
        lda     PIA0_B_CONTROL
        bpl     count@
        rts

; beam_show: sort the sprites, wait for the picture to end, and show them in the next one. Those
;           that cannot be drawn in time are put off, the lowest priority first. It plays sound
;           while it waits, and masks interrupts from then on.
; clobbers: D, X, Y, U, CC
; cycles:   892 + 309*sprites to 896 + 309*sprites, their images' routines and the wait, for a few
;           compiled images that are on the screen and in order
beam_show
        jsr     mux_sort
        jsr     beam_find_passed
        jsr     beam_make_plan
        pshs    cc
        orcc    #CC_IRQ+CC_FIRQ
        jsr     beam_erase
        jsr     [beam_plan]
        ldx     <beam_steps
        lda     #OP_LDU
        sta     ,x
        puls    cc
        ldd     <beam_limit
        subd    <beam_spare
        subd    <erase_time
        std     <beam_work
        jsr     beam_plan_erase
        ldd     <beam_work
        addd    <erase_time
        std     <beam_work
        jmp     beam_balance

        include "beam_erase.inc"
        include "beam_plan.inc"
        include "beam_overload.inc"
