// How much shorter the full search's code can be than the quick one's. It gains a little anywhere,
// and much only by keeping a constant for solid cells that share a value. The allowances are beyond
// the most that any one routine of thousands has shown, and a sheet near a limit averages many.
#include "sprite/search/drawing.h"
#include "sprite/search/search.h"

enum {
    PERCENT_KEPT = 88,
    // A value in this many cells of a band may save a byte in each.
    REPEATS = 3,
};

static uint32_t repeated_cells(const wv_band *band) {
    uint32_t repeated = 0;
    for (unsigned at = 0; at < band->count; at++) {
        cell_set same = band->cells[at].keep == 0 ? band->with_value[band->cells[at].value] : 0;
        for (unsigned count = 1; count < REPEATS; count++) {
            same &= same - 1;
        }
        repeated += same != 0;
    }
    return repeated;
}

uint32_t wv_sprite_least_bytes(const wv_frame *frame, unsigned shift, uint32_t quick_bytes) {
    wv_drawing drawing;
    wv_band band;
    bool opened = wv_drawing_open(&drawing, frame, shift);
    uint32_t least = opened ? quick_bytes * PERCENT_KEPT / 100 : 0;
    for (unsigned first = 0; least > 0 && first < drawing.count; first += band.count) {
        wv_band_init(&band, &drawing, first);
        uint32_t saving = repeated_cells(&band);
        least = least > saving ? least - saving : 0;
    }
    wv_drawing_close(&drawing);
    return least;
}
