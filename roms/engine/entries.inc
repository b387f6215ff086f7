; The jump table, in blocks at fixed addresses. New entries go at the end of their block.
        engine_block CARTRIDGE
        engine_entry engine_init
        engine_entry screen_flip
        engine_entry screen_show
        engine_entry field_wait
        engine_entry screen_fill
        engine_entry sprite_spawn
        engine_entry sprite_free
        engine_entry sprites_clear
        engine_entry sprites_update
        engine_entry sprites_recycle
        engine_entry sprite_idle
        engine_entry sprite_move
        engine_entry sprite_animate
        engine_entry sprite_next_step
        engine_entry sprite_draw
        engine_entry draw_preshifted
        engine_entry image_preshift
        engine_entry sprite_find_overlap
        engine_entry sprite_hit
        engine_entry score_add
        engine_entry score_draw
        engine_entry digits_draw
        engine_entry sound_play
        engine_entry input_read
        engine_entry random

        engine_block $C090
        include "tiles_entries.inc"

        engine_block $C0C0
        include "../multiplex/mux_entries.inc"
