; Everything that a program needs to call the engine's cartridge, which `--engine` plugs in.
;
; With ENGINE_CARRIED defined, the same program gets a copy in RAM instead, of the modules that have
; USE_ settings. The copy goes at ENGINE_AT if that is defined, or else just before the program.
        include "definitions.inc"

        ifdef   ENGINE_CARRIED

; The images come later, so every method is carried. Routines that only add speed are carried if
; CARRY_name is defined, where the images define IMAGES_name.
        engine_needed TUNED_16,CARRY_PRESHIFTED_16
        engine_needed ERASE,CARRY_ERASE
        engine_needed BOX_12,CARRY_BOX_12
        engine_needed BOX_16,CARRY_BOX_16

        ifdef   ENGINE_AT
        org     ENGINE_AT
ENGINE_RAM_END  equ     ENGINE_BUFFERS_END
        include "module_list.inc"
        else
        org     ENGINE_BUFFERS_END
        include "module_list.inc"
ENGINE_RAM_END  equ     *
        endc

        else

        ifne    SCREEN_HEIGHT-96
        error   "the cartridge draws 128x96 only: include definitions.inc and engine_modules.inc"
        endc
        ifne    POOL_SPRITES-72
        error   "the cartridge has 72 sprites: include definitions.inc and engine_modules.inc"
        endc

engine_block macro
ENGINE_ENTRY set \1
        endm

engine_entry macro
\1      equ     ENGINE_ENTRY
ENGINE_ENTRY set ENGINE_ENTRY+3
        endm

        include "entries.inc"

        endc
