; Every name of the engine's, apart from its routines. A game's USE_ settings come before this.
        include "settings.inc"
        include "hardware.inc"
        include "geometry.inc"
        include "records.inc"
        include "memory.inc"
        include "tiles_memory.inc"
        include "mux_definitions.inc"
        include "game_memory.inc"
