; Every name of the engine's, apart from its routines.
        include "hardware.inc"
        include "records.inc"
        include "memory.inc"
        include "tiles_memory.inc"
        include "../multiplex/mux_definitions.inc"
