// What the rest of a routine is likely to cost, so that half-finished ones can be compared.
// Estimates are in sixteenths of a cycle. They only steer the search: any code that it finds is
// right, and its cycles are counted from its instructions.
#ifndef WV_SPRITE_SEARCH_ESTIMATE_H
#define WV_SPRITE_SEARCH_ESTIMATE_H

#include "sprite/search/drawing.h"

enum { CYCLE = 16 };

// A step of a routine, and a link to the one before it.
typedef struct wv_trail {
    int32_t link;
    pointer_move move;
    cell_write write;
} wv_trail;

// The start of a routine.
typedef struct wv_draft {
    cell_set todo;
    cell_set near;    // cells that its pointers reach with 8-bit offsets
    cell_set resting; // cells still to do that need no offset
    holdings held;
    int32_t cycles;
    int32_t writes, travel; // estimates for what is left; the first is relative to the band's start
    int32_t score;
    wv_trail last;
} wv_draft;

typedef struct wv_travel {
    int32_t by_offset, by_x; // X can also advance by B
} wv_travel;

typedef struct wv_estimator {
    const wv_sprite_timings *timings;
    wv_band band;
    wv_travel *onward; // to reach the cells beyond a pointer, by its position
    int32_t run[MAX_BAND_CELLS + 1][ROW_BYTES + 1]; // to draw neighbours, by first and count
    int32_t noise[MAX_BAND_CELLS];
    uint32_t random;
} wv_estimator;

// Starts from {0}. False if memory ran out; otherwise the caller frees `onward`.
bool wv_estimator_open(wv_estimator *guide, const wv_drawing *drawing,
                       const wv_sprite_timings *timings);

// Follows each change of `band`.
void wv_estimator_enter_band(wv_estimator *guide);

// Makes small, repeatable changes to the estimates, so that another pass takes other paths.
void wv_estimator_shake(wv_estimator *guide);

// What drawing `size` cells from `at` loses by the neighbours that it parts.
static inline int32_t estimate_waste(const wv_estimator *guide, cell_set todo, unsigned at,
                                     unsigned size) {
    cell_set pairs = pairs_in(&guide->band, todo);
    unsigned first = at;
    while (first > 0 && has_cell(pairs, first - 1)) {
        first--;
    }
    unsigned end = at + lowest_cell(~(pairs >> at)) + 1;
    return guide->run[first][at - first] + guide->run[at][size] +
           guide->run[at + size][end - at - size] - guide->run[first][end - first];
}

// What drawing them takes off the estimate, apart from that.
int32_t wv_estimate_progress(const wv_estimator *guide, cell_set todo, unsigned at, unsigned size);

// Sets `near`, `resting` and `travel`.
void wv_estimate_travel(const wv_estimator *guide, wv_draft *draft);

// Sets `score`, and forgets constants of no more use, so that drafts do not differ only in those.
void wv_estimate_score(const wv_estimator *guide, wv_draft *draft);

#endif
