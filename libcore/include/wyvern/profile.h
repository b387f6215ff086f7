// Exact cycles per routine, with no change to the program. docs/profile-rules.md has the rules.
//
//     wv_profile_options options = {.symbols = symbols};
//     wv_profile *profile;
//     if (wv_profile_create(machine, &options, &profile) != WV_OK) { ... }
//     wv_run_fields(machine, 50);
//     wv_report *report;
//     if (wv_profile_report(profile, WV_NO_ROUTINE, &report) != WV_OK) { ... }
//     printf("%s\n", report->routines[0].name); // the busiest
//     wv_report_destroy(report);
//     wv_profile_destroy(profile);
//
// A profile's memory has a fixed bound, and it works beside traps and observers. It follows the
// host's calls, resets and restores by itself. Call its functions between runs, unless they say
// otherwise.
#ifndef WYVERN_PROFILE_H
#define WYVERN_PROFILE_H

#include <wyvern/machine.h>
#include <wyvern/profile_report.h>
#include <wyvern/symbols.h>
#include <wyvern/target.h>

typedef struct wv_profile wv_profile;

enum { WV_MAX_LAPS = 8 };

// Addresses that count as one routine, whatever labels they have. Where two overlap, the later
// wins.
typedef struct wv_named_range {
    const char *name;
    uint16_t first, last;
} wv_named_range;

typedef struct wv_profile_options {
    const wv_symbols
        *symbols; // may be NULL; borrowed, and must not change, while the profile lasts

    const wv_named_range *ranges; // up to WV_MAX_RANGES; the names are borrowed
    size_t range_count;

    // First addresses of routines whose time, with all that they call, counts as waiting.
    const uint16_t *idle;
    size_t idle_count;

    // Up to WV_MAX_LAPS addresses. A lap is the time between two arrivals at one of them.
    const uint16_t *laps;
    size_t lap_count;

    // Measuring begins at the first arrival at `start`. The next arrival at `stop` ends the run,
    // with WV_STOP_REQUESTED. Arrivals before the tick `not_before` do neither.
    bool has_start, has_stop;
    uint16_t start, stop;
    uint64_t not_before;

    // Find routines from calls, as without symbols, and use the labels only as their names. This
    // suits a program whose loops have global labels.
    bool by_calls;

    bool in_call;  // PC is at a routine that has just been called, as after wv_begin_call
    bool timeline; // keep spans for wv_profile_timeline

    // Symbols that the user has named. A global label among them is a routine, and is never grouped
    // into another. Any address in these options that one of them has means that label's code only,
    // and no other bank's or overlay's.
    const wv_symbol *const *labels;
    size_t label_count;

    // More addresses that are routines, whatever labels they have.
    const uint16_t *routines;
    size_t routine_count;

    // Which label each of the addresses above stands for, or NULL. They are needed only if `labels`
    // has two overlays' labels for one address. `idle_labels` is borrowed, and may be NULL.
    const wv_symbol *lap_labels[WV_MAX_LAPS], *start_label, *stop_label;
    const wv_symbol *const *idle_labels;
} wv_profile_options;

// Starts profiling a machine, or any target, which must outlive the profile. The caller owns the
// profile. `options` may be NULL. Too many ranges or laps are WV_ERROR_LIMIT, and a second profile
// on one target is WV_ERROR_ARGUMENT.
WV_API wv_status wv_profile_create_on(wv_target *target, const wv_profile_options *options,
                                      wv_profile **profile);
WV_API wv_status wv_profile_create(wv_machine *machine, const wv_profile_options *options,
                                   wv_profile **profile);
WV_API void wv_profile_destroy(wv_profile *profile);
WV_API wv_target *wv_profile_target(const wv_profile *profile);

// Sets every figure to zero. Open calls stay open, but are not counted as calls.
WV_API void wv_profile_clear(wv_profile *profile);

// Drops the open calls, as a reset or a restore does, and keeps the figures.
WV_API void wv_profile_restart(wv_profile *profile, bool in_call);

// While it is paused, a profile follows calls and keeps its timeline, but counts nothing. It is for
// playing again what has been counted once.
WV_API void wv_profile_set_paused(wv_profile *profile, bool is_paused);

// Where the run stands against the options' `start` and `stop`.
typedef enum wv_profile_phase {
    WV_BEFORE_START,
    WV_MEASURING,
    WV_STOPPED,
} wv_profile_phase;

WV_API wv_profile_phase wv_profile_get_phase(const wv_profile *profile);

// The figures so far, which the caller owns. Its cost follows the size of the call tree, not the
// length of the run. With a `subtree` other than WV_NO_ROUTINE, only that routine and what ran
// below it are counted.
WV_API wv_status wv_profile_report(wv_profile *profile, wv_routine_id subtree, wv_report **report);
WV_API wv_status wv_profile_report_with(wv_profile *profile, const wv_report_options *options,
                                        wv_report **report);

// Routines. These may also be called from an observer or a listener.

// The routine of the code that is at an address now, as far as is known by now. An id in a span, a
// call or a lap may be of a part of a routine; wv_profile_routine_of gives the whole.
WV_API wv_routine_id wv_profile_routine_at(const wv_profile *profile, uint16_t address);
WV_API wv_routine_id wv_profile_routine_of(const wv_profile *profile, wv_routine_id part);

// The routine that a symbol's address is in, within that symbol's own bank or overlay.
WV_API wv_routine_id wv_profile_routine_named(const wv_profile *profile, const wv_symbol *label);

// Its row in a grouped report, as of the last report.
WV_API wv_routine_id wv_profile_group_of(const wv_profile *profile, wv_routine_id part);

WV_API wv_location wv_profile_location(const wv_profile *profile, wv_routine_id routine);

// Writes the name of a routine or of a group, cut to fit, as snprintf would. Returns its whole
// length. Two routines may have one name; a group's tells them apart, as in other.s:helper.
WV_API size_t wv_profile_name(const wv_profile *profile, wv_routine_id routine, char *name,
                              size_t size);
WV_API size_t wv_profile_group_name(const wv_profile *profile, wv_routine_id group, char *name,
                                    size_t size);

// Instructions

typedef struct wv_instruction_cost {
    uint64_t runs, cycles;
    uint64_t taken; // of a conditional branch
} wv_instruction_cost;

// Of the instruction that starts at an address now.
WV_API wv_instruction_cost wv_profile_instruction(const wv_profile *profile, uint16_t address);

// Of the one at an address within a line of the symbols, whether or not that is in memory now.
WV_API wv_instruction_cost wv_profile_line_instruction(const wv_profile *profile,
                                                       const wv_source_line *line,
                                                       uint16_t address);

typedef enum wv_time_use {
    WV_TIME_WORK,
    WV_TIME_DELAY,   // in a loop that only counts
    WV_TIME_WAITING, // in a loop that only polls
} wv_time_use;

// Of an instruction that has run, and is at its address now.
WV_API wv_time_use wv_profile_use_of(const wv_profile *profile, uint16_t address);

// The call stack

typedef struct wv_call_frame {
    wv_routine_id routine;
    uint16_t return_address;
    uint16_t site; // the calling instruction, or the one that the interrupt held up
    uint16_t slot; // where the return address is
    bool is_interrupt;
    wv_routine_id caller; // that has `site`, or WV_NO_ROUTINE
} wv_call_frame;

// Writes up to `capacity` open calls of the running task, the innermost first, and returns how many
// are open.
WV_API size_t wv_profile_open_calls(const wv_profile *profile, wv_call_frame *calls,
                                    size_t capacity);

// Stops the run, with WV_STOP_REQUESTED, when a call of the running task next ends and leaves no
// more than `open`. WV_NO_CALL_STOP takes that back.
#define WV_NO_CALL_STOP SIZE_MAX
WV_API void wv_profile_stop_after_calls(wv_profile *profile, size_t open);

// The open calls of every task, to keep beside a saved state. The caller frees them with free().
// Give them back to the same profile, just after that state has been restored.
typedef struct wv_saved_calls wv_saved_calls;
WV_API wv_status wv_profile_save_calls(const wv_profile *profile, wv_saved_calls **saved);
WV_API void wv_profile_restore_calls(wv_profile *profile, const wv_saved_calls *saved);

// Fields, game frames and laps

// One of them. Busy time is the whole less the waiting, and work is that less the delay.
typedef struct wv_lap {
    uint64_t start_ticks;
    uint64_t cycles, waiting;
    uint64_t ticks, waiting_ticks;
    uint64_t delay, delay_ticks;
} wv_lap;

typedef struct wv_lap_share {
    wv_routine_id routine;
    uint64_t cycles, waiting; // its self cycles, and the part of them that was waiting
    uint64_t delay;
} wv_lap_share;

// Whole fields, or whole laps, since the figures were cleared; a field that was joined in its first
// line is whole enough. The worst is the last of those with the most busy time.
typedef struct wv_laps {
    uint64_t count;
    wv_lap total, last, worst;
    uint64_t min_cycles, max_cycles;
    uint64_t min_busy, max_busy;

    const wv_lap_share *worst_shares; // what ran in the worst, the busiest first
    size_t worst_share_count;

    const wv_lap_bin *bins; // by busy cycles, in rising order; none is empty
    size_t bin_count;

    wv_lap hardest; // the first with the most work

    // For budgets. These take in the lap that is open, and one that was when measuring began.
    uint64_t most_busy;
    bool any_has_ended;
} wv_laps;

// The profile owns the result, which lasts until the machine next runs. wv_profile_laps takes an
// index into the options' `laps`, and gives NULL past the last.
WV_API const wv_laps *wv_profile_fields(wv_profile *profile);
WV_API const wv_laps *wv_profile_laps(wv_profile *profile, size_t index);

// The game's own frames, found from its waits and its page flips.
WV_API const wv_laps *wv_profile_game_frames(wv_profile *profile);

typedef struct wv_game_pace {
    unsigned fields;      // that most frames take; 0 if the run has too few frames to go by
    uint64_t late_frames; // that took more
    bool flips_pages;

    // Most frames end with the wait at `wait`, within the call that is made at `call_to_wait`.
    bool has_wait;
    uint16_t wait, call_to_wait;
} wv_game_pace;

WV_API wv_game_pace wv_profile_game_pace(wv_profile *profile);

// The beam

// A stretch of time in one routine, within one field. Each begins where the last ended.
typedef struct wv_time_span {
    uint64_t start_ticks;
    uint32_t ticks;
    wv_routine_id routine;
    bool waiting, delay;
} wv_time_span;

typedef enum wv_timeline {
    WV_THIS_FIELD, // as far as the beam has come
    WV_LAST_FIELD,
} wv_timeline;

// Empty without the `timeline` option. The spans last until the machine next runs.
WV_API const wv_time_span *wv_profile_timeline(wv_profile *profile, wv_timeline field,
                                               size_t *count);

// Events as they happen, once measuring has begun. Any callback may be NULL; none may run or change
// the machine.
typedef struct wv_profile_listener {
    void *context;
    void (*span)(void *context, const wv_time_span *span);
    void (*call_begins)(void *context, wv_routine_id routine, uint64_t ticks);
    void (*call_ends)(void *context, uint64_t ticks); // of the innermost open call

    // Entries by jump, which nest with the calls: to a routine, and to each step of its work that
    // has a label. A loop's label is none.
    void (*jump_begins)(void *context, wv_routine_id routine, uint64_t ticks);
    void (*jump_ends)(void *context, uint64_t ticks);

    void (*game_frame_ends)(void *context, const wv_lap *frame);
} wv_profile_listener;

enum { WV_MAX_LISTENERS = 4 };

// The profile borrows `listener` until it is removed. One too many is WV_ERROR_LIMIT. Calls that
// are open begin for it when it is added, and end when it is removed. So do a task's, each time
// that it is switched in and out.
WV_API wv_status wv_profile_add_listener(wv_profile *profile, const wv_profile_listener *listener);
WV_API void wv_profile_remove_listener(wv_profile *profile, const wv_profile_listener *listener);

#endif
