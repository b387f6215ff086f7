// What the views remember from one redraw to the next.
#ifndef WINDOW_VIEWS_VIEW_STATE_H
#define WINDOW_VIEWS_VIEW_STATE_H

#include "window/draw/paint.h"
#include "window/run/changes.h"
#include "window/run/places.h"
#include "window/run/raster.h"

#include <wyvern/debugger.h>
#include <wyvern/video.h>

typedef enum panel_kind {
    PANEL_CYCLES,
    PANEL_CODE,
    PANEL_MEMORY,
    PANEL_STOPS,
    PANEL_VALUES,
    PANEL_PAST,
} panel_kind;

typedef enum table_column {
    COLUMN_ROUTINE,
    COLUMN_CALLS,
    COLUMN_SELF,
    COLUMN_TOTAL,
    COLUMN_WORST,
    COLUMN_SHARE,
    COLUMN_CHANGE,
    COLUMN_COUNT,
} table_column;

typedef struct table_row {
    wv_routine_id id;
    wv_text name;
    double values[COLUMN_COUNT];
    double sort_key;
    cost_change change;
    size_t label_count; // in it; one with several can be opened
    bool is_label;      // under the open row
} table_row;

typedef struct table_state {
    figure_span span;
    table_column sorted_by;
    bool is_reversed;
    int first_row;
    wv_routine_id open_row; // or WV_NO_ROUTINE

    tally totals;
    double fields; // what the totals are divided by; 0 if they are shown whole
    table_row *rows;
    size_t count, capacity;
} table_state;

typedef struct code_state {
    uint16_t top;
    bool follows_pc;
    bool hides_source;
    bool has_mark; // an instruction that the user asked to see
    uint16_t mark;
    bool seeks_mark;
} code_state;

typedef struct memory_state {
    uint16_t top;
} memory_state;

enum {
    MOST_DISPLAYS = 32,
    PAST_STEPS = 500,
};

typedef struct values_state {
    enum values_page {
        PAGE_VARIABLES,
        PAGE_STACK,
        PAGE_CHIPS,
        PAGE_COUNT,
    } page;
    int first_row[PAGE_COUNT];
    wv_text displays[MOST_DISPLAYS]; // the user's expressions
    int display_count;
} values_state;

typedef struct past_state {
    bool is_current;
    wv_past_step steps[PAST_STEPS];
    int count, first_row;
} past_state;

// Each image holds every colour in each of these shades.
enum {
    SHADE_PLAIN,
    SHADE_DIM,
    SHADE_LIT,
    SHADE_COUNT,
    SHADE_STEP = 16,
    SHADED_COLOURS = SHADE_COUNT * SHADE_STEP,
};

enum {
    CYCLES_PER_LINE = WV_TICKS_PER_LINE / WV_TICKS_PER_CYCLE,
    MOST_LINES = 312,
};

typedef struct picture_state {
    rect box; // the 256x192 picture in the window
    uint8_t pixels[WV_FRAME_WIDTH * WV_FRAME_HEIGHT];
    colour palette[SHADED_COLOURS];
} picture_state;

typedef struct graph_state {
    uint8_t *pixels;
    int height;
    uint32_t plotted[GRAPH_FIELDS][SWATCH_COUNT]; // the ticks that each column shows
} graph_state;

typedef enum prompt_kind {
    PROMPT_NONE,
    PROMPT_BREAK,
    PROMPT_WATCH_WRITES,
    PROMPT_WATCH_READS,
    PROMPT_BACK_TO_WRITE,
    PROMPT_EDIT,
    PROMPT_DISPLAY,
    PROMPT_GO_TO,
} prompt_kind;

typedef struct prompt_state {
    prompt_kind kind;
    char text[256];
    char complaint[256];
    int choice;    // among the symbols that match; -1 for the text as typed
    bool is_offer; // the text is what the pointer was on, and typing replaces it
} prompt_state;

typedef struct notice_state {
    char text[512];
    bool is_failure;
    double until;
} notice_state;

typedef struct problem_state {
    const char *title;
    char *text; // NULL if there is none
    bool is_crash, is_finding;
} problem_state;

typedef struct view_state {
    bool is_picture_only, shows_help;
    bool shows_bars, shows_beam, shows_grid;
    panel_kind panel;
    wv_routine_id pointed_routine; // in the table
    wv_text pointed_value;         // "a" or "[$4000]", for a prompt to start with; or ""
    int clicked_action;            // an action_id, to be done once the window is drawn; or -1

    table_state table;
    code_state code;
    memory_state memory;
    int first_stop;
    values_state values;
    past_state past;
    picture_state picture;
    raster raster;
    uint8_t bars[CYCLES_PER_LINE * MOST_LINES];
    graph_state graph;
    colour swatches[SHADED_COLOURS];
    prompt_state prompt;
    notice_state notice;
    problem_state problem;
} view_state;

// `view` starts zeroed.
void view_state_start(view_state *view, bool is_picture_only);
void view_state_free(view_state *view);

void show_panel(view_state *view, panel_kind panel);

// Opens the code at an instruction, and marks it.
void show_code(view_state *view, uint16_t address);

#endif
