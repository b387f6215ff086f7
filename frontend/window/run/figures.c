#include "window/run/figures.h"

#include "window/memory.h"

#include <string.h>

enum {
    RECOLOUR_FIELDS = 25
};

static const tally NOTHING;

void figures_start(figures *costs, wv_profile *profile, uint64_t field) {
    memset(costs, 0, sizeof *costs);
    costs->profile = profile;
    costs->first_field = field;
    for (size_t i = 0; i < SWATCH_OTHER; i++) {
        costs->swatch_owners[i] = WV_NO_ROUTINE;
    }
}

void figures_free(figures *costs) {
    for (size_t i = 0; i < COUNT_OF(costs->at_field_end); i++) {
        tally_free(&costs->at_field_end[i]);
    }
    tally_free(&costs->final);
}

void figures_restart(figures *costs, uint64_t field) {
    wv_profile_restart(costs->profile, false);
    wv_profile_clear(costs->profile);
    costs->first_field = field;
    costs->fields = 0;
    costs->is_final = false;
    for (size_t i = 0; i < GRAPH_FIELDS; i++) {
        costs->graph[i].is_known &= costs->graph[i].field < field;
    }
}

static const tally *fields_ago(const figures *costs, uint64_t count) {
    return count >= costs->fields
               ? &NOTHING
               : &costs->at_field_end[(costs->fields - count) % COUNT_OF(costs->at_field_end)];
}

const tally *figures_latest(const figures *costs) {
    return costs->is_final ? &costs->final : fields_ago(costs, 0);
}

void figures_over(const figures *costs, figure_span span, tally *result) {
    if (costs->is_final) {
        tally_subtract(result, &costs->final, &NOTHING);
    } else if (span == SPAN_WHOLE_RUN) {
        tally_take(result, costs->profile, costs->fields);
    } else {
        tally_subtract(result, fields_ago(costs, 0),
                       fields_ago(costs, span == SPAN_RECENT ? RECENT_FIELDS : 1));
    }
}

unsigned figures_swatch(const figures *costs, wv_routine_id routine) {
    unsigned swatch = 0;
    while (swatch < SWATCH_OTHER && costs->swatch_owners[swatch] != routine) {
        swatch++;
    }
    return swatch;
}

unsigned figures_span_swatch(const figures *costs, const wv_time_span *span) {
    return span->waiting
               ? SWATCH_WAITING
               : figures_swatch(costs, wv_profile_routine_of(costs->profile, span->routine));
}

static const routine_tally *busiest_without_swatch(const figures *costs, const tally *recent) {
    const routine_tally *busiest = NULL;
    for (size_t i = 0; i < recent->count; i++) {
        const routine_tally *routine = &recent->routines[i];
        if ((busiest == NULL || routine->self > busiest->self) &&
            figures_swatch(costs, routine->id) == SWATCH_OTHER) {
            busiest = routine;
        }
    }
    return busiest;
}

static size_t least_used_swatch(const figures *costs, const tally *recent, uint64_t *cycles) {
    size_t least = 0;
    *cycles = UINT64_MAX;
    for (size_t i = 0; i < SWATCH_OTHER; i++) {
        const routine_tally *owner = tally_find(recent, costs->swatch_owners[i]);
        if ((owner != NULL ? owner->self : 0) < *cycles) {
            *cycles = owner != NULL ? owner->self : 0;
            least = i;
        }
    }
    return least;
}

// A routine keeps its colour until one without is half as busy again, so colours seldom change.
static void recolour(figures *costs) {
    tally recent = {0};
    figures_over(costs, SPAN_RECENT, &recent);
    for (const routine_tally *rival; (rival = busiest_without_swatch(costs, &recent)) != NULL;) {
        uint64_t cycles;
        size_t swatch = least_used_swatch(costs, &recent, &cycles);
        if (rival->self <= cycles + cycles / 2) {
            break;
        }
        costs->swatch_owners[swatch] = rival->id;
        for (size_t i = 0; i < GRAPH_FIELDS; i++) {
            costs->graph[i].ticks[SWATCH_OTHER] += costs->graph[i].ticks[swatch];
            costs->graph[i].ticks[swatch] = 0;
        }
    }
    tally_free(&recent);
}

static void add_to_graph(figures *costs, uint64_t field) {
    const wv_lap *lap = &wv_profile_fields(costs->profile)->last;
    field_load *load = &costs->graph[field % GRAPH_FIELDS];
    *load = (field_load){
        .field = field, .busy_cycles = (uint32_t)(lap->cycles - lap->waiting), .is_known = true};
    size_t count;
    const wv_time_span *spans = wv_profile_timeline(costs->profile, WV_LAST_FIELD, &count);
    for (size_t i = 0; i < count; i++) {
        load->ticks[figures_span_swatch(costs, &spans[i])] += spans[i].ticks;
    }
}

void figures_end_field(figures *costs, uint64_t field) {
    if (!costs->is_final) {
        costs->fields++;
        tally_take(&costs->at_field_end[costs->fields % COUNT_OF(costs->at_field_end)],
                   costs->profile, costs->fields);
        if (costs->fields < RECOLOUR_FIELDS || costs->fields % RECOLOUR_FIELDS == 0) {
            recolour(costs);
        }
    }
    add_to_graph(costs, field);
}

void figures_finish(figures *costs) {
    tally_take(&costs->final, costs->profile, costs->fields);
    costs->is_final = true;
    wv_profile_restart(costs->profile, false);
    recolour(costs);
}
