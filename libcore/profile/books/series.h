// Fields, game frames, or the laps of one label: their totals, their spread, and what ran in the
// worst.
#ifndef WV_PROFILE_BOOKS_SERIES_H
#define WV_PROFILE_BOOKS_SERIES_H

#include "profile/map/routine_map.h"

// Cycles by routine or by part.
typedef struct wv_shares {
    wv_lap_share *items;
    size_t count;
} wv_shares;

typedef struct wv_series {
    wv_laps laps;
    bool is_open;
    bool is_unmeasured;     // the open lap began before the figures were cleared
    uint64_t cleared_after; // so many of its cycles
    wv_lap open;
    wv_shares open_shares, worst_shares;
    wv_lap_share *shown_shares; // the worst's, by routine
    uint32_t *share_index;      // by id; it counts only if that item has the same id
    wv_lap_bin *bins, *shown_bins;
    size_t bin_end; // past the last that is in use
} wv_series;

// `series` starts as zeros. After a failure it must still be freed.
bool wv_series_init(wv_series *series);
void wv_series_free(wv_series *series);

// Forgets every lap. The open one will not be counted, but can still be the most busy.
void wv_series_clear(wv_series *series);

// The same for the open lap alone, which ends here.
void wv_series_break(wv_series *series);

// Closes the open lap, if there is one, and opens the next.
void wv_series_turn(wv_series *series, uint64_t ticks);

void wv_series_add(wv_series *series, wv_routine_id part, wv_cost cost, wv_time_use use);

const wv_laps *wv_series_read(wv_series *series, wv_routine_map *map);

#endif
