; The engine as a cartridge: a jump table, and then every module.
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
        include "engine_code.inc"
        include "tiles.inc"
        include "../multiplex/mux_code.inc"
        align   256                     ; XRoar takes any odd bytes for a header

        assert  *<=CARTRIDGE_END,"the engine outgrows its cartridge"
        assert  ENGINE_PAGE_END<=TILES_PAGE,"the engine outgrows its part of the direct page"
        assert  SPRITE_POOL+POOL_SPRITES*SPRITE_SIZE<=ENGINE_RAM_END,"the pool outgrows its RAM"
        assert  rows_of_3-rows_of_4==TUNED_SIZE*ROW_OF_4_CODE+1,"unrolled rows differ in length"
