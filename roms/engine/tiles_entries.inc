; The tile background's block of the jump table.
        engine_entry tiles_start
        engine_entry tiles_scroll
        engine_entry tiles_draw
