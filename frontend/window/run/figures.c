#include "window/run/figures.h"

#include "window/memory.h"

#include <string.h>

enum {
    MARK_FIELDS = 25,
    ACTIVE_FIELDS = 10,
};

static const tally NOTHING;

static void add_span(void *context, const wv_time_span *span) {
    figures *costs = context;
    costs->open_game_frame.ticks[figures_span_swatch(costs, span)] += span->ticks;
}

static void end_game_frame(void *context, const wv_lap *frame) {
    figures *costs = context;
    uint64_t period = wv_target_ticks_per_field(wv_profile_target(costs->profile));
    uint64_t first = (frame->start_ticks + period / 2) / period;
    uint64_t end = (frame->start_ticks + frame->ticks + period / 2) / period;
    field_load load = costs->open_game_frame;
    costs->open_game_frame = (field_load){0};
    uint64_t ticks = 0;
    for (size_t i = 0; i < SWATCH_COUNT; i++) {
        ticks += load.ticks[i];
    }
    load.is_known = ticks < frame->ticks + period / 2; // or else it has what came before the frame
    load.busy_cycles = (uint32_t)(frame->cycles - frame->waiting);
    load.fields = (uint32_t)(end - first);
    for (uint64_t field = first; load.is_known && field < end; field++) {
        load.field = field - costs->feed->first_field;
        costs->game_frames[load.field % GRAPH_FIELDS] = load;
    }
}

void figures_start(figures *costs, wv_profile *profile, const wv_feed *feed) {
    memset(costs, 0, sizeof *costs);
    costs->profile = profile;
    costs->feed = feed;
    costs->first_field = wv_feed_field(feed, wv_profile_target(profile));
    costs->pace = 1;
    swatches_start(&costs->colours);
    costs->listener = (wv_profile_listener){
        .context = costs, .span = add_span, .game_frame_ends = end_game_frame};
    wv_profile_add_listener(profile, &costs->listener);
}

const field_load *figures_load(const figures *costs, uint64_t field) {
    return &(costs->pace > 1 ? costs->game_frames : costs->graph)[field % GRAPH_FIELDS];
}

void figures_free(figures *costs) {
    if (costs->profile != NULL) {
        wv_profile_remove_listener(costs->profile, &costs->listener);
    }
    for (size_t i = 0; i < COUNT_OF(costs->marks); i++) {
        tally_free(&costs->marks[i]);
    }
    tally_free(&costs->final);
}

void figures_restart(figures *costs, uint64_t field) {
    wv_profile_clear(costs->profile);
    costs->first_field = field;
    costs->fields = costs->mark_count = 0;
    costs->is_final = false;
    for (size_t i = 0; i < GRAPH_FIELDS; i++) {
        costs->graph[i].is_known &= costs->graph[i].field < field;
    }
}

// The last tally that is at least so many fields older than the newest.
static const tally *fields_ago(const figures *costs, uint64_t count) {
    const tally *newest = NULL;
    for (uint64_t i = costs->mark_count; i-- > 0;) {
        const tally *mark = &costs->marks[i % COUNT_OF(costs->marks)];
        newest = newest != NULL ? newest : mark;
        if (mark->fields + count <= newest->fields) {
            return mark;
        }
    }
    return &NOTHING;
}

void figures_mark(figures *costs) {
    if (!costs->is_final && fields_ago(costs, 0)->fields != costs->fields) {
        tally_take(&costs->marks[costs->mark_count++ % COUNT_OF(costs->marks)], costs->profile,
                   costs->fields);
    }
}

const tally *figures_latest(const figures *costs) {
    return costs->is_final ? &costs->final : fields_ago(costs, 0);
}

bool figures_is_active(const figures *costs, wv_routine_id routine) {
    const routine_tally *now = tally_find(&fields_ago(costs, 0)->routines, routine);
    const routine_tally *then = tally_find(&fields_ago(costs, ACTIVE_FIELDS)->routines, routine);
    return !costs->is_final && now != NULL && (then == NULL || then->inclusive != now->inclusive);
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

unsigned figures_span_swatch(const figures *costs, const wv_time_span *span) {
    return span->waiting
               ? SWATCH_WAITING
               : costs->colours.by_routine[wv_profile_group_of(costs->profile, span->routine)];
}

static void turn_grey(field_load *load, unsigned swatch) {
    load->ticks[SWATCH_OTHER] += load->ticks[swatch];
    load->ticks[swatch] = 0;
}

// After a rewind it takes a few frames to tell, and the last pace stands until then.
static void find_pace(figures *costs) {
    unsigned pace = wv_profile_game_pace(costs->profile).fields;
    costs->pace = pace > 0 ? pace : costs->fields < RECENT_FIELDS ? costs->pace : 1;
}

// A program's first fields are seldom like the rest, so they take no colour from an earlier build.
static void recolour(figures *costs) {
    tally recent = {0};
    figures_over(costs, SPAN_RECENT, &recent);
    unsigned changed = swatches_assign(&costs->colours, costs->profile, &recent,
                                       costs->is_final || costs->fields >= MARK_FIELDS);
    tally_free(&recent);
    for (unsigned swatch = 0; swatch < SWATCH_OTHER; swatch++) {
        for (size_t i = 0; changed >> swatch & 1 && i < GRAPH_FIELDS; i++) {
            turn_grey(&costs->graph[i], swatch);
            turn_grey(&costs->game_frames[i], swatch);
        }
    }
}

static void add_to_graph(figures *costs, uint64_t field) {
    const wv_lap *lap = &wv_profile_fields(costs->profile)->last;
    field_load *load = &costs->graph[field % GRAPH_FIELDS];
    *load = (field_load){.field = field,
                         .busy_cycles = (uint32_t)(lap->cycles - lap->waiting),
                         .fields = 1,
                         .is_known = true};
    size_t count;
    const wv_time_span *spans = wv_profile_timeline(costs->profile, WV_LAST_FIELD, &count);
    for (size_t i = 0; i < count; i++) {
        load->ticks[figures_span_swatch(costs, &spans[i])] += spans[i].ticks;
    }
}

static void measure_instructions(figures *costs) {
    for (size_t address = 0; address <= UINT16_MAX; address++) {
        wv_instruction_cost cost = wv_profile_instruction(costs->profile, (uint16_t)address);
        instruction_load now = {(uint32_t)cost.runs, (uint32_t)cost.cycles};
        instruction_load before = costs->fields > RECENT_FIELDS ? costs->instruction_totals[address]
                                                                : (instruction_load){0};
        costs->recent_instructions[address] =
            (instruction_load){now.runs - before.runs, now.cycles - before.cycles};
        costs->instruction_totals[address] = now;
    }
}

void figures_end_field(figures *costs, uint64_t field) {
    if (!costs->is_final) {
        costs->fields++;
        if (costs->fields < MARK_FIELDS || costs->fields % MARK_FIELDS == 0) {
            figures_mark(costs);
            recolour(costs);
            find_pace(costs);
        } else if (costs->is_thorough) {
            figures_mark(costs);
        }
        if (costs->fields % RECENT_FIELDS == 0) {
            measure_instructions(costs);
        }
    }
    add_to_graph(costs, field);
}

void figures_finish(figures *costs) {
    tally_take(&costs->final, costs->profile, costs->fields);
    costs->is_final = true;
    costs->pace = 1;
    recolour(costs);
}
