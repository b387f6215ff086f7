; Everything that a program needs to call the engine's cartridge, which `--engine` plugs in.
        include "definitions.inc"

engine_block macro
ENGINE_ENTRY set \1
        endm

engine_entry macro
\1      equ     ENGINE_ENTRY
ENGINE_ENTRY set ENGINE_ENTRY+3
        endm

        include "entries.inc"
