#include "support/scalar_options.h"

#include "profile/books/series.h"

#include "profile/books/tally.h"

#include <stdlib.h>
#include <string.h>

bool wv_series_init(wv_series *series) {
    series->open_shares.items = malloc(WV_NO_ROUTINE * sizeof(wv_lap_share));
    series->worst_shares.items = malloc(WV_NO_ROUTINE * sizeof(wv_lap_share));
    series->shown_shares = malloc(WV_NO_ROUTINE * sizeof(wv_lap_share));
    series->share_index = calloc(WV_NO_ROUTINE, sizeof *series->share_index);
    series->bins = calloc(WV_BIN_COUNT, sizeof *series->bins);
    series->shown_bins = malloc(WV_BIN_COUNT * sizeof *series->shown_bins);
    return series->open_shares.items != NULL && series->worst_shares.items != NULL &&
           series->shown_shares != NULL && series->share_index != NULL && series->bins != NULL &&
           series->shown_bins != NULL;
}

void wv_series_free(wv_series *series) {
    free(series->open_shares.items);
    free(series->worst_shares.items);
    free(series->shown_shares);
    free(series->share_index);
    free(series->bins);
    free(series->shown_bins);
}

void wv_series_clear(wv_series *series) {
    memset(series->bins, 0, series->bin_end * sizeof *series->bins);
    series->bin_end = 0;
    series->laps = (wv_laps){0};
    series->worst_shares.count = 0;
    series->is_unmeasured = true;
    series->cleared_after = series->open.cycles;
}

// Returns whether any of the open lap has been measured.
static bool note_open_lap(wv_series *series) {
    uint64_t busy = series->open.cycles - series->open.waiting;
    bool counts =
        series->is_open && !(series->is_unmeasured && series->open.cycles == series->cleared_after);
    if (counts && busy > series->laps.most_busy) {
        series->laps.most_busy = busy;
    }
    return counts;
}

void wv_series_break(wv_series *series) {
    note_open_lap(series);
    series->is_open = false;
}

static void widen(uint64_t *min, uint64_t *max, uint64_t value, bool is_first) {
    *min = is_first || value < *min ? value : *min;
    *max = value > *max ? value : *max;
}

static void add_to_bin(wv_series *series, uint64_t busy) {
    size_t index = wv_bin_index(busy);
    wv_bin_add(&series->bins[index], (wv_lap_bin){busy, busy, 1});
    series->bin_end = index < series->bin_end ? series->bin_end : index + 1;
}

static uint64_t work_ticks(const wv_lap *lap) {
    return lap->ticks - lap->waiting_ticks - lap->delay_ticks;
}

static void close_lap(wv_series *series) {
    wv_laps *laps = &series->laps;
    wv_lap lap = laps->last = series->open;
    bool is_first = laps->count++ == 0;
    widen(&laps->min_cycles, &laps->max_cycles, lap.cycles, is_first);
    widen(&laps->min_busy, &laps->max_busy, lap.cycles - lap.waiting, is_first);
    add_to_bin(series, lap.cycles - lap.waiting);
    laps->hardest = is_first || work_ticks(&lap) > work_ticks(&laps->hardest) ? lap : laps->hardest;

    laps->total.start_ticks = is_first ? lap.start_ticks : laps->total.start_ticks;
    laps->total.cycles += lap.cycles;
    laps->total.waiting += lap.waiting;
    laps->total.ticks += lap.ticks;
    laps->total.waiting_ticks += lap.waiting_ticks;
    laps->total.delay += lap.delay;
    laps->total.delay_ticks += lap.delay_ticks;

    // The last of equals is kept, since the first fields that are full are mostly a program's
    // set-up.
    if (lap.ticks - lap.waiting_ticks >= laps->worst.ticks - laps->worst.waiting_ticks) {
        wv_shares spare = series->worst_shares;
        series->worst_shares = series->open_shares;
        series->open_shares = spare;
        laps->worst = lap;
    }
}

void wv_series_turn(wv_series *series, uint64_t ticks) {
    series->laps.any_has_ended |= note_open_lap(series);
    if (series->is_open && !series->is_unmeasured) {
        close_lap(series);
    }
    series->is_open = true;
    series->is_unmeasured = false;
    series->open = (wv_lap){.start_ticks = ticks};
    series->open_shares.count = 0;
}

void wv_series_add(wv_series *series, wv_routine_id part, wv_cost cost, wv_time_use use) {
    if (!series->is_open) {
        return;
    }
    wv_shares *shares = &series->open_shares;
    uint32_t *index = &series->share_index[part];
    if (*index >= shares->count || shares->items[*index].routine != part) {
        *index = (uint32_t)shares->count++;
        shares->items[*index] = (wv_lap_share){.routine = part};
    }
    shares->items[*index].cycles += cost.cycles;
    series->open.cycles += cost.cycles;
    series->open.ticks += cost.ticks;
    if (use == WV_TIME_WAITING) {
        shares->items[*index].waiting += cost.cycles;
        series->open.waiting += cost.cycles;
        series->open.waiting_ticks += cost.ticks;
    } else if (use == WV_TIME_DELAY) {
        shares->items[*index].delay += cost.cycles;
        series->open.delay += cost.cycles;
        series->open.delay_ticks += cost.ticks;
    }
}

static int by_routine(const void *left, const void *right) {
    const wv_lap_share *a = left, *b = right;
    return (a->routine > b->routine) - (a->routine < b->routine);
}

static int busiest_first(const void *left, const void *right) {
    const wv_lap_share *a = left, *b = right;
    uint64_t busy_a = a->cycles - a->waiting, busy_b = b->cycles - b->waiting;
    return busy_a == busy_b ? by_routine(a, b) : (busy_a < busy_b) - (busy_a > busy_b);
}

// Adds up the parts of each routine.
static void show_worst_shares(wv_series *series, wv_routine_map *map) {
    wv_lap_share *shown = series->shown_shares;
    size_t parts = series->worst_shares.count, routines = 0;
    for (size_t i = 0; i < parts; i++) {
        shown[i] = series->worst_shares.items[i];
        shown[i].routine = wv_map_routine_of(map, shown[i].routine);
    }
    qsort(shown, parts, sizeof *shown, by_routine);
    for (size_t i = 0; i < parts; i++) {
        if (routines > 0 && shown[routines - 1].routine == shown[i].routine) {
            shown[routines - 1].cycles += shown[i].cycles;
            shown[routines - 1].waiting += shown[i].waiting;
            shown[routines - 1].delay += shown[i].delay;
        } else {
            shown[routines++] = shown[i];
        }
    }
    qsort(shown, routines, sizeof *shown, busiest_first);
    series->laps.worst_shares = shown;
    series->laps.worst_share_count = routines;
}

const wv_laps *wv_series_read(wv_series *series, wv_routine_map *map) {
    note_open_lap(series);
    show_worst_shares(series, map);
    series->laps.bins = series->shown_bins;
    series->laps.bin_count = 0;
    for (size_t i = 0; i < series->bin_end; i++) {
        if (series->bins[i].count > 0) {
            series->shown_bins[series->laps.bin_count++] = series->bins[i];
        }
    }
    return &series->laps;
}
