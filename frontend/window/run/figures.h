// What the table and the graph show: the cost of recent fields, and each routine's colour.
#ifndef WINDOW_RUN_FIGURES_H
#define WINDOW_RUN_FIGURES_H

#include "window/run/swatches.h"

#include <wyvern/feed.h>

enum {
    GRAPH_FIELDS = 256,
    RECENT_FIELDS = 50,
};

typedef enum figure_span {
    SPAN_RECENT,
    SPAN_LAST_FIELD,
    SPAN_WHOLE_RUN,
} figure_span;

typedef struct field_load {
    uint64_t field;
    uint32_t ticks[SWATCH_COUNT];
    uint32_t busy_cycles;
    uint32_t fields; // that it took
    bool is_known;
} field_load;

// Totals wrap; their differences do not.
typedef struct instruction_load {
    uint32_t runs, cycles;
} instruction_load;

typedef struct figures {
    wv_profile *profile;
    const wv_feed *feed;          // says which field is the first
    uint64_t first_field, fields; // counted since the start or the last rewind

    // A tally costs as much as running a field, so most fields have none unless `is_thorough`.
    bool is_thorough;
    tally marks[RECENT_FIELDS + 1]; // at the ends of fields, in a ring
    uint64_t mark_count;

    tally final; // when the program returned
    bool is_final;
    field_load graph[GRAPH_FIELDS]; // by field number, in a ring
    swatches colours;

    // For a game whose frames take several fields, each field's entry in `game_frames` is the whole
    // frame that it is part of.
    unsigned pace; // fields to a frame; at least 1
    field_load game_frames[GRAPH_FIELDS];
    field_load open_game_frame;
    wv_profile_listener listener;

    // By address, brought up to date every RECENT_FIELDS.
    instruction_load instruction_totals[UINT16_MAX + 1], recent_instructions[UINT16_MAX + 1];
} figures;

void figures_start(figures *costs, wv_profile *profile, const wv_feed *feed);
void figures_free(figures *costs);

// Counts from zero again, after the machine has been moved to `field`. The graph's past stays.
void figures_restart(figures *costs, uint64_t field);

void figures_end_field(figures *costs, uint64_t field);

// Takes the tally for the field that has just ended, if that was left out.
void figures_mark(figures *costs);

// The program has returned. What runs after it is not counted.
void figures_finish(figures *costs);

// What the graph shows for a field. It may be of an older one, or not known.
const field_load *figures_load(const figures *costs, uint64_t field);

void figures_over(const figures *costs, figure_span span, tally *result);
const tally *figures_latest(const figures *costs);

// Whether a routine, or anything that it calls, ran in the last few fields.
bool figures_is_active(const figures *costs, wv_routine_id routine);

unsigned figures_span_swatch(const figures *costs, const wv_time_span *span);

#endif
