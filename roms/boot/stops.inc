; BASIC's errors, and the other ends of a program.

FC_ERROR        equ     8               ; a bad argument
OV_ERROR        equ     10              ; overflow
DZ_ERROR        equ     20              ; division by zero
TM_ERROR        equ     24              ; the wrong type

rom_raise_fc
                ldb     #FC_ERROR

; rom_raise_error: offer error B to the hooks. If both return, the program is over.
rom_raise_error
                jsr     USER_ERROR_HOOK
                jsr     ERROR_HOOK
rom_unhandled_error
                fcb     LOCK_UP_OPCODE

; rom_no_handler: where SWI and NMI lead until a program sets their vectors.
rom_no_handler
                fcb     LOCK_UP_OPCODE
