// How much shorter the full search's code can be than the quick one's. It gains a little anywhere,
// and much only by keeping a constant for solid cells that share a value. The allowances are beyond
// the most that any one routine of hundreds has shown, and a sheet near a limit averages many.
#include "sprite/search/drawing.h"
#include "sprite/search/search.h"

enum {
    PERCENT_KEPT = 88,
    // A value in this many cells of a band may save a quarter of a byte in each, or a whole one.
    REPEATED = 3,
    COMMON = 8,
    QUARTERS = 4,
};

static uint32_t saving_on_repeats(const wv_band *band) {
    uint32_t quarters = 0;
    for (unsigned at = 0; at < band->count; at++) {
        cell_set same = band->cells[at].keep == 0 ? band->with_value[band->cells[at].value] : 0;
        unsigned count = 0;
        for (; same != 0; same &= same - 1) {
            count++;
        }
        quarters += count >= COMMON ? QUARTERS : count >= REPEATED;
    }
    return (quarters + QUARTERS - 1) / QUARTERS;
}

uint32_t wv_sprite_least_bytes(const wv_frame *frame, unsigned shift, uint32_t quick_bytes) {
    wv_drawing drawing;
    wv_band band;
    bool opened = wv_drawing_open(&drawing, frame, shift);
    uint32_t least = opened ? quick_bytes * PERCENT_KEPT / 100 : 0;
    for (unsigned first = 0; least > 0 && first < drawing.count; first += band.count) {
        wv_band_init(&band, &drawing, first);
        uint32_t saving = saving_on_repeats(&band);
        least = least > saving ? least - saving : 0;
    }
    wv_drawing_close(&drawing);
    return least;
}
