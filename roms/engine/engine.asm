; The engine as a cartridge: a jump table, and then every module.
USE_SPRITES     equ     1
USE_STILL       equ     1
USE_SAVE_UNDER  equ     1
USE_COLLISION   equ     1
USE_PRESHIFT    equ     1
USE_MAP         equ     1
USE_SCROLL      equ     1
USE_TEXT        equ     1
USE_INPUT       equ     1
USE_RANDOM      equ     1
USE_BEAM        equ     1
USE_CARD        equ     1
        include "definitions.inc"

engine_block macro
        fill    0,\1-*
        endm

engine_entry macro
\1_entry
        jmp     \1
        endm

        org     CARTRIDGE
        include "entries.inc"
        include "module_list.inc"
        align   256                     ; XRoar takes any odd bytes for a header

        game_end CARTRIDGE
