; The multiplexers' part of the engine's jump table. New entries go at the end.
        engine_entry mux_clear
        engine_entry mux_update
        engine_entry mux_move
        engine_entry mux_leave
        engine_entry mux_sort
        engine_entry beam_init
        engine_entry beam_show
        engine_entry card_init
        engine_entry card_upload
        engine_entry card_method
        engine_entry card_bands
        engine_entry card_reserve
        engine_entry card_show
