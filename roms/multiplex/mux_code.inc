; All of the multiplexers' routines. They need engine_code.inc as well.
        include "mux_common.inc"
        include "beam.inc"
        include "card.inc"
