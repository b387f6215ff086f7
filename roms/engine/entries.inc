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
        engine_entry screen_colours

; A program has these modules' names only if it asks for them, so they cannot clash with its own.
        ifne    ENGINE_STILL|ENGINE_SAVE_UNDER
        engine_block $C060
        engine_entry still_start
        engine_entry still_start_saving
        engine_entry still_update
        engine_entry still_restore
        engine_entry still_draw
        endc

        ifne    ENGINE_TEXT
        engine_block $C080
        engine_entry text_draw
        engine_entry text_digits
        endc

        engine_block $C090
        engine_entry tiles_start
        engine_entry tiles_scroll
        engine_entry tiles_draw

        ifne    ENGINE_MAP
        engine_block $C0A0
        engine_entry map_start
        engine_entry map_draw
        engine_entry map_get
        engine_entry map_flags
        engine_entry map_put
        engine_entry sprite_find_tile
        engine_entry sprite_block
        endc

        engine_block $C0C0
        include "mux_entries.inc"
