// What the debugger's files share. A moment of the run is named by the target's ticks.
#ifndef WV_DEBUG_DEBUGGER_DEBUGGER_H
#define WV_DEBUG_DEBUGGER_DEBUGGER_H

#include "debug/debugger/states.h"
#include "profile/write_log.h"

#include <wyvern/debugger.h>
#include <wyvern/expression.h>

#define WV_NO_MOMENT UINT64_MAX

// breakpoints.c

typedef struct wv_breakpoint_entry {
    wv_breakpoint shown;
    char *strings;
    wv_buffer sites; // of wv_site
    wv_scope scope;  // of its condition and its message
    wv_expression *condition;
    char count_rule; // '>' for from then on, '=' or '%'
    uint64_t count;
    uint64_t counts_from; // the moment at which it was set
} wv_breakpoint_entry;

typedef struct wv_hit_count {
    uint32_t id;
    uint64_t hits;
} wv_hit_count;

// Each counts the hits and logs the messages, and returns the pause that they call for.
wv_pause wv_hit_breakpoints(wv_debugger *debugger);
wv_pause wv_hit_watchpoints(wv_debugger *debugger);

void wv_save_hit_counts(const wv_debugger *debugger, wv_buffer *counts);
void wv_restore_hit_counts(wv_debugger *debugger, const wv_buffer *counts);
void wv_count_hits_from_now(wv_debugger *debugger); // for those that were set later
void wv_remove_all_breakpoints(wv_debugger *debugger);

// breakpoint_text.c

wv_status wv_parse_hit_count(const char *text, wv_breakpoint_entry *entry, wv_error *error);

// Fills in a message's values. With no `target`, it only checks that they can be read.
wv_status wv_expand_message(const wv_symbols *symbols, const wv_target *target,
                            const wv_breakpoint_entry *entry, wv_buffer *text, wv_error *error);

// past.c: the states that a replay can start from

// What goes with each of the states.
typedef struct wv_milestone {
    uint64_t ticks;
    uint64_t fed_until;
    bool is_examined;
    bool is_change; // running from the one before does not lead here
    wv_saved_calls *calls;
    wv_buffer hit_counts;
} wv_milestone;

typedef struct wv_past {
    wv_states states;
    wv_milestone milestones[WV_MOST_STATES];
    uint8_t *first_snapshot; // of state 0, with the picture, which no replay could draw
} wv_past;

void wv_past_clear(wv_past *past);
void wv_past_keep(wv_debugger *debugger, bool is_change);
bool wv_past_is_due(const wv_debugger *debugger);

// The earliest moment that can be gone back to; now, if there is no past.
uint64_t wv_past_oldest(const wv_debugger *debugger);

// The last milestone before a moment, or else the first; and a milestone's moment.
size_t wv_past_before(const wv_past *past, uint64_t ticks);
uint64_t wv_past_moment(const wv_past *past, size_t number);

// Puts the target at a milestone, for a search. A wv_past_go_to or wv_past_return must follow.
void wv_past_visit(wv_debugger *debugger, size_t number);

// As wv_advance_debugger, through the changes that were made then.
wv_pause wv_past_replay(wv_debugger *debugger, uint64_t limit, wv_step *step);
void wv_past_replay_to(wv_debugger *debugger, uint64_t ticks);

// Ends a search at the moment where it began.
void wv_past_return(wv_debugger *debugger, uint64_t ticks);

// Makes an earlier moment the present, and forgets what came after.
void wv_past_go_to(wv_debugger *debugger, uint64_t ticks);

// backwards.c: searches, which leave the target somewhere in the past

bool wv_has_past(wv_debugger *debugger);

// False if the CPU cannot move.
bool wv_replay_step(wv_debugger *debugger, wv_past_step *noted, wv_step *step);

// The last steps that began before `end`, the newest first.
size_t wv_search_steps(wv_debugger *debugger, uint64_t end, wv_past_step *steps, size_t capacity);
uint64_t wv_step_before(wv_debugger *debugger, uint64_t moment); // when it began
bool wv_search_write(wv_debugger *debugger, uint16_t address, uint32_t length, wv_access *write);

// stepping.c

enum { WV_MOST_UNDONE_STEPS = 1024 };

typedef struct wv_aim {
    wv_goal goal;
    wv_step_size size;
    uint64_t from_ticks;
    uint16_t from_pc;
    const wv_source_line *from_line;
    bool has_moved;    // in the code that is being stepped, and not only in an interrupt
    bool is_in_call;   // that is being run to its end
    size_t open_calls; // once it has ended
} wv_aim;

typedef struct wv_taken_step {
    uint64_t from, to;
    bool is_single; // one step of the CPU
} wv_taken_step;

// Whether PC is at the start of a line's code; `line` gets the line in any case.
bool wv_is_at_line(const wv_debugger *debugger, const wv_source_line **line);
bool wv_is_same_line(const wv_source_line *a, const wv_source_line *b);

// debugger.c

typedef enum wv_debugger_mode {
    WV_LIVE,
    WV_SEARCHING,  // a replay that leaves no trace
    WV_GOING_BACK, // the replay that leads to the new present
} wv_debugger_mode;

enum {
    WV_KEPT_INPUTS = 4096, // fields; more than the past has
};

// A wv_last_write, in two stores.
typedef struct wv_writer {
    uint64_t ticks;
    uint64_t addresses; // that of the instruction, above that of the byte; or WV_UNDONE_WRITE
} wv_writer;

#define WV_UNDONE_WRITE ((uint64_t)1 << 32)

// As they were set for one field.
typedef struct wv_controls {
    uint64_t keys; // a bit for each
    wv_joystick sticks[2];
} wv_controls;

struct wv_debugger {
    wv_debugger_options options;
    wv_target *target;
    wv_profile *own_profile;
    wv_feed own_feed;
    wv_debugger_mode mode;

    wv_buffer breakpoints; // of wv_breakpoint_entry
    uint32_t last_id;
    uint64_t examined; // the moment whose breakpoints have been counted

    wv_stop last_stop; // of the target
    wv_aim aim;
    wv_taken_step taken[WV_MOST_UNDONE_STEPS]; // in a ring
    size_t first_taken, end_taken;

    wv_past past;
    size_t next_milestone; // in a replay
    uint64_t left_at;      // a clock that differs from this has been moved by someone else
    wv_input *recording;
    wv_controls *inputs;     // by field, in a ring
    uint64_t recorded_until; // fields before this one get those again

    wv_write_reader write_reader;
    wv_writer *writers; // by place in RAM; NULL if they are not kept
};

static inline uint64_t wv_now(const wv_debugger *debugger) {
    return wv_target_ticks(debugger->target);
}

// Runs the target once: no further than `limit` or the end of the field or, if `step` is not NULL,
// for one step, which it describes.
wv_pause wv_advance_debugger(wv_debugger *debugger, uint64_t limit, wv_step *step);

// Forgets the writes that came after a moment.
void wv_undo_writers(wv_debugger *debugger, uint64_t ticks);

// Forgets the past if someone else has moved the clock.
void wv_notice_moves(wv_debugger *debugger);

#endif
