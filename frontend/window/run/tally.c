#include "window/run/tally.h"

#include "window/memory.h"

static int by_id(const void *left, const void *right) {
    const routine_tally *a = left;
    const routine_tally *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static void take_list(tally *totals, tally_list *list, wv_profile *profile, bool grouped) {
    wv_report *figures;
    wv_report_options options = {.subtree = WV_NO_ROUTINE, .grouped = grouped};
    check_memory(wv_profile_report_with(profile, &options, &figures));
    totals->total = figures->total;
    totals->waiting = figures->waiting;
    totals->delay = figures->delay;
    list->count = 0;
    RESERVE(list->items, list->capacity, 0);
    for (size_t i = 0; i < figures->routine_count; i++) {
        const wv_routine *routine = &figures->routines[i];
        const wv_figures *cost = &routine->figures;
        if (cost->inclusive.cycles == 0 || routine->id == WV_ROUTINE_WAIT) {
            continue;
        }
        RESERVE(list->items, list->capacity, list->count + 1);
        list->items[list->count++] = (routine_tally){
            .id = routine->id,
            .group = routine->group,
            .calls = cost->calls,
            .jumps = cost->jumps,
            .self = cost->self.cycles - cost->waiting.cycles,
            .self_ticks = cost->self.ticks - cost->waiting.ticks,
            .inclusive = cost->inclusive.cycles - cost->inclusive_waiting.cycles,
            .worst = cost->ended > 0 ? cost->max : 0,
        };
    }
    qsort(list->items, list->count, sizeof *list->items, by_id);
    wv_report_destroy(figures);
}

void tally_take(tally *totals, wv_profile *profile, uint64_t fields) {
    totals->fields = fields;
    take_list(totals, &totals->labels, profile, false);
    take_list(totals, &totals->routines, profile, true);
}

// A total can fall: the profile may find that part of a routine is another, or that a loop waits.
static uint64_t gain(uint64_t later, uint64_t earlier) {
    return later > earlier ? later - earlier : 0;
}

static wv_cost cost_gain(wv_cost later, wv_cost earlier) {
    return (wv_cost){gain(later.cycles, earlier.cycles), gain(later.ticks, earlier.ticks)};
}

static void subtract_list(tally_list *difference, const tally_list *later,
                          const tally_list *earlier) {
    difference->count = 0;
    RESERVE(difference->items, difference->capacity, later->count);
    for (size_t i = 0; i < later->count; i++) {
        routine_tally now = later->items[i];
        const routine_tally *then = tally_find(earlier, now.id);
        if (then != NULL) {
            now.calls = gain(now.calls, then->calls);
            now.jumps = gain(now.jumps, then->jumps);
            now.self = gain(now.self, then->self);
            now.self_ticks = gain(now.self_ticks, then->self_ticks);
            now.inclusive = gain(now.inclusive, then->inclusive);
        }
        if (now.inclusive > 0 || now.calls > 0) {
            difference->items[difference->count++] = now;
        }
    }
}

void tally_subtract(tally *difference, const tally *later, const tally *earlier) {
    difference->fields = later->fields - earlier->fields;
    difference->total = cost_gain(later->total, earlier->total);
    difference->waiting = cost_gain(later->waiting, earlier->waiting);
    difference->delay = cost_gain(later->delay, earlier->delay);
    subtract_list(&difference->routines, &later->routines, &earlier->routines);
    subtract_list(&difference->labels, &later->labels, &earlier->labels);
}

void tally_free(tally *totals) {
    free(totals->routines.items);
    free(totals->labels.items);
    *totals = (tally){0};
}

const routine_tally *tally_find(const tally_list *list, wv_routine_id id) {
    routine_tally key = {.id = id};
    return list->count == 0 ? NULL : bsearch(&key, list->items, list->count, sizeof key, by_id);
}
