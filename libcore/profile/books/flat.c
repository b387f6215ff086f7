#include "profile/books/flat.h"

#include "profile/state.h"

#include <stdlib.h>

wv_flat_books *wv_flat_create(void) {
    wv_flat_books *flat = calloc(1, sizeof *flat);
    if (flat != NULL) {
        flat->next = flat->entries;
    }
    return flat;
}

WV_INLINE void begin(const wv_profile *profile, wv_routine_id part, bool is_apart) {
    wv_flat_books *flat = profile->flat;
    if (WV_UNLIKELY(flat->rows_of[part].epoch != profile->map->epoch)) {
        wv_routine_id routine = wv_map_routine_of(profile->map, part);
        flat->rows_of[part].epoch = profile->map->epoch;
        flat->rows_of[part].ids[0] = routine;
        flat->rows_of[part].ids[1] = wv_map_group_of(profile->map, routine);
    }
    wv_flat_entry *entry = flat->next++;
    entry->start = flat->clocks;
    entry->is_apart = is_apart;
    flat->level += is_apart;
    for (size_t i = 0; i < 2; i++) {
        wv_flat_row *row = &flat->rows[i][flat->rows_of[part].ids[i]];
        entry->rows[i] = row->open_in == flat->level + 1 ? NULL : row;
        entry->were_open_in[i] = row->open_in;
        row->open_in = flat->level + 1;
    }
}

WV_INLINE void end(wv_flat_books *flat) {
    const wv_flat_entry *entry = --flat->next;
    for (size_t i = 0; i < 2; i++) {
        wv_flat_row *row = entry->rows[i];
        if (row == NULL) {
            continue;
        }
        row->open_in = entry->were_open_in[i];
        for (size_t use = 0; use < WV_COUNT_OF(flat->clocks.uses); use++) {
            wv_cost *sum = &row->inclusive.uses[use];
            sum->cycles += flat->clocks.uses[use].cycles - entry->start.uses[use].cycles;
            sum->ticks += flat->clocks.uses[use].ticks - entry->start.uses[use].ticks;
        }
    }
    if (entry->is_apart) {
        flat->level--;
        flat->clocks = entry->start;
    }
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
        end(flat);
    }
    if (scopes >> WV_SCOPE_CALL & 1) {
        end(flat);
    }
}

void wv_flat_end_all(wv_flat_books *flat) {
    while (flat->next > flat->entries) {
        end(flat);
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
        for (size_t i = 0; i < 2 && flat->rows_of[part].epoch != 0; i++) {
            flat->rows[i][part] = flat->rows[i][flat->rows_of[part].ids[i]] = (wv_flat_row){0};
        }
    }
}

void wv_flat_add_inclusive(const wv_flat_row *row, wv_figures *figures) {
    wv_cost *parts[] = {[WV_TIME_DELAY] = &figures->inclusive_delay,
                        [WV_TIME_WAITING] = &figures->inclusive_waiting};
    for (size_t use = 0; use < WV_COUNT_OF(parts); use++) {
        wv_cost cost = row->inclusive.uses[use];
        figures->inclusive.cycles += cost.cycles;
        figures->inclusive.ticks += cost.ticks;
        if (parts[use] != NULL) {
            parts[use]->cycles += cost.cycles;
            parts[use]->ticks += cost.ticks;
        }
    }
}
