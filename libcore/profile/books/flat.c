#include "support/scalar_options.h"

#include "profile/books/flat.h"

#include "profile/state.h"

#include <stdlib.h>

wv_flat_books *wv_flat_create(void) {
    wv_flat_books *flat = calloc(1, sizeof *flat);
    if (flat != NULL) {
        flat->next = flat->entries;
        flat->level = 1;
    }
    return flat;
}

static void begin(const wv_profile *profile, wv_routine_id id, bool is_apart) {
    wv_flat_books *flat = profile->flat;
    wv_flat_part *part = &flat->parts[id];
    if (part->epoch != profile->map->epoch) {
        wv_routine_id routine = wv_map_routine_of(profile->map, id);
        part->epoch = profile->map->epoch;
        part->rows[0] = &flat->rows[0][routine];
        part->rows[1] = &flat->rows[1][wv_map_group_of(profile->map, routine)];
    }
    wv_flat_open(flat, part, is_apart);
}

void wv_flat_begin(const wv_profile *profile, const wv_open_call *call, unsigned scopes) {
    if (scopes >> WV_SCOPE_CALL & 1) {
        begin(profile, wv_call_link(call)->to->part, call->kind != WV_CALL_PLAIN);
    }
    if (scopes >> WV_SCOPE_ROUTINE & 1) {
        begin(profile, call->entries[WV_SCOPE_ROUTINE].link->to->part, false);
    }
}

void wv_flat_end(wv_flat_books *flat, unsigned scopes) {
    if (scopes >> WV_SCOPE_ROUTINE & 1) {
        wv_flat_close(flat);
    }
    if (scopes >> WV_SCOPE_CALL & 1) {
        wv_flat_close(flat);
    }
}

void wv_flat_end_all(wv_flat_books *flat) {
    while (flat->next > flat->entries) {
        wv_flat_close(flat);
    }
}

void wv_flat_begin_all(const wv_profile *profile) {
    for (size_t depth = 0; depth <= wv_stack_depth(&profile->calls); depth++) {
        wv_flat_begin(profile, &profile->calls.calls[depth],
                      wv_open_scopes(&profile->calls, depth));
    }
}

void wv_flat_clear(wv_flat_books *flat) {
    for (wv_routine_id part = 0; part < WV_NO_ROUTINE; part++) {
        for (size_t i = 0; i < 2 && flat->parts[part].epoch != 0; i++) {
            flat->rows[i][part] = *flat->parts[part].rows[i] = (wv_flat_row){0};
        }
    }
}

void wv_flat_add_inclusive(const wv_flat_clocks *inclusive, wv_figures *figures) {
    wv_cost *parts[] = {[WV_TIME_DELAY] = &figures->inclusive_delay,
                        [WV_TIME_WAITING] = &figures->inclusive_waiting};
    for (size_t use = 0; use < WV_COUNT_OF(parts); use++) {
        wv_cost cost = inclusive->uses[use];
        figures->inclusive.cycles += cost.cycles;
        figures->inclusive.ticks += cost.ticks;
        if (parts[use] != NULL) {
            parts[use]->cycles += cost.cycles;
            parts[use]->ticks += cost.ticks;
        }
    }
}
