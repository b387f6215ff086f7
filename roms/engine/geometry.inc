; The screen that the engine draws on. All else that depends on the mode is worked out from here.

        ifne    ENGINE_256X192
SCREEN_PIXEL_BITS equ   1
SCREEN_HEIGHT   equ     192
SCREEN_GREEN    equ     ENGINE_RG6              ; black and green
        else
SCREEN_PIXEL_BITS equ   2
        ifne    ENGINE_128X192
SCREEN_HEIGHT   equ     192
SCREEN_GREEN    equ     ENGINE_CG6
        else
SCREEN_HEIGHT   equ     96
SCREEN_GREEN    equ     VDG_CG3                 ; green, yellow, blue and red
        endc
        endc

; The other two choices of screen_colours.
SCREEN_BUFF     equ     SCREEN_GREEN+VDG_CSS    ; buff, cyan, magenta and orange, or black and buff
SCREEN_ARTIFACT equ     ENGINE_RG6+VDG_CSS      ; on NTSC, pairs of bits: black, blue, orange, white

ROW_BYTES       equ     32
SCREEN_SHIFTS   equ     8/SCREEN_PIXEL_BITS     ; pixels in a byte
SCREEN_WIDTH    equ     ROW_BYTES*SCREEN_SHIFTS
SCREEN_BYTES    equ     ROW_BYTES*SCREEN_HEIGHT

; Positions and velocities are signed and scaled. The high byte of x is then the byte column and
; the next bits are the shift; y without its low five bits is the offset of the row.
X_SCALE         equ     256/SCREEN_SHIFTS
Y_SCALE         equ     ROW_BYTES
SHIFT_BITS      equ     256-X_SCALE             ; of x's low byte
ROW_BITS        equ     256-Y_SCALE             ; of y's low byte

; A byte of one colour. At 256x192, $00 is dark and $FF is light.
ALL_GREEN       equ     $00
ALL_YELLOW      equ     $55
ALL_BLUE        equ     $AA
ALL_RED         equ     $FF

; What a screen starts as, and what text is first written in.
        ifeq    SCREEN_PIXEL_BITS-1
SCREEN_PAPER    equ     $00
        else
SCREEN_PAPER    equ     ALL_BLUE
        endc
SCREEN_INK      equ     $FF-SCREEN_PAPER

; Repeats instructions \2 and \3 once for each doubling in \1, which is a power of two.
engine_shift macro
        ifgt    \1-1
        \2
        \3
        engine_shift \1/2,\2,\3
        endc
        endm

; Turns B, a number of pixels, into the bytes that they fill, rounded down.
engine_whole_bytes macro
        lsrb
        lsrb
        ifeq    SCREEN_SHIFTS-8
        lsrb
        endc
        endm
