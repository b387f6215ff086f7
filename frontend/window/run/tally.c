#include "window/run/tally.h"

#include "window/memory.h"

static int by_id(const void *left, const void *right) {
    const routine_tally *a = left;
    const routine_tally *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

void tally_take(tally *totals, wv_profile *profile, uint64_t fields) {
    wv_report *figures = NULL;
    wv_profile_report(profile, WV_NO_ROUTINE, &figures);
    figures = allocated(figures);
    totals->fields = fields;
    totals->total = figures->total;
    totals->waiting = figures->waiting;
    totals->count = 0;
    RESERVE(totals->routines, totals->capacity, 0);
    for (size_t i = 0; i < figures->routine_count; i++) {
        const wv_figures *cost = &figures->routines[i].figures;
        if (cost->inclusive.cycles == 0 || figures->routines[i].id == WV_ROUTINE_WAIT) {
            continue;
        }
        RESERVE(totals->routines, totals->capacity, totals->count + 1);
        totals->routines[totals->count++] = (routine_tally){
            .id = figures->routines[i].id,
            .calls = cost->calls,
            .jumps = cost->jumps,
            .self = cost->self.cycles - cost->waiting.cycles,
            .self_ticks = cost->self.ticks - cost->waiting.ticks,
            .inclusive = cost->inclusive.cycles - cost->inclusive_waiting.cycles,
            .worst = cost->calls > 0 ? cost->max : 0,
        };
    }
    qsort(totals->routines, totals->count, sizeof *totals->routines, by_id);
    wv_report_destroy(figures);
}

// A total can fall: the profile may find that part of a routine is another, or that a loop waits.
static uint64_t gain(uint64_t later, uint64_t earlier) {
    return later > earlier ? later - earlier : 0;
}

static wv_cost cost_gain(wv_cost later, wv_cost earlier) {
    return (wv_cost){gain(later.cycles, earlier.cycles), gain(later.ticks, earlier.ticks)};
}

void tally_subtract(tally *difference, const tally *later, const tally *earlier) {
    difference->fields = later->fields - earlier->fields;
    difference->total = cost_gain(later->total, earlier->total);
    difference->waiting = cost_gain(later->waiting, earlier->waiting);
    difference->count = 0;
    RESERVE(difference->routines, difference->capacity, later->count);
    for (size_t i = 0; i < later->count; i++) {
        routine_tally now = later->routines[i];
        const routine_tally *then = tally_find(earlier, now.id);
        if (then != NULL) {
            now.calls = gain(now.calls, then->calls);
            now.jumps = gain(now.jumps, then->jumps);
            now.self = gain(now.self, then->self);
            now.self_ticks = gain(now.self_ticks, then->self_ticks);
            now.inclusive = gain(now.inclusive, then->inclusive);
        }
        if (now.inclusive > 0 || now.calls > 0) {
            difference->routines[difference->count++] = now;
        }
    }
}

void tally_free(tally *totals) {
    free(totals->routines);
    *totals = (tally){0};
}

const routine_tally *tally_find(const tally *totals, wv_routine_id id) {
    routine_tally key = {.id = id};
    return totals->count == 0 ? NULL
                              : bsearch(&key, totals->routines, totals->count, sizeof key, by_id);
}
