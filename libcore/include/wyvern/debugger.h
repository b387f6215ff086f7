// A debugger for any target: named breakpoints, steps that follow the real calls, and an exact way
// back through the last minute. docs/debugging.md describes it for users.
//
//     wv_debugger *debugger;
//     if (wv_debugger_create(target, &(wv_debugger_options){.symbols = symbols}, &debugger)) { ...
//     } wv_debugger_add_breakpoint_text(debugger, WV_TRAP_EXECUTE, "draw if a == 3", NULL, &error);
//     if (wv_debugger_run(debugger, 500).reason == WV_PAUSE_BREAKPOINT) {
//         wv_debugger_step_back(debugger, WV_BY_INSTRUCTION);
//     }
//     wv_debugger_destroy(debugger);
//
// Going back restores an earlier state and runs on from there, with the same input. So run the
// target only through its debugger, and call wv_debugger_note_change after changing it yourself.
// Observers see those replays too.
#ifndef WYVERN_DEBUGGER_H
#define WYVERN_DEBUGGER_H

#include <wyvern/check.h>
#include <wyvern/feed.h>
#include <wyvern/place.h>
#include <wyvern/profile.h>

typedef struct wv_debugger wv_debugger;

// All that it points to is borrowed, and may be NULL.
typedef struct wv_debugger_options {
    const wv_symbols *symbols;
    wv_profile *profile; // the target's, which follows the calls; otherwise the debugger makes one
    wv_feed *feed;       // an input script, and where field 0 is

    // Only breakpoints, at nearly the speed of a plain run: no calls, past or last writers.
    bool is_light;

    void *context;

    // As a field begins, after the script. On a machine, set the user's keys and joysticks here;
    // the debugger records them, and makes no call in a replay. The CPU alone gets the call in a
    // replay too, and its owner must then do what it did the first time.
    void (*begin_field)(void *context, wv_target *target, uint64_t field);

    // For an owner that keeps figures for each field. `went_back` means that the target is now in
    // the past, and that the fields from there to the goal will be profiled and ended again.
    // Without it, the profile books nothing in a replay.
    void (*end_field)(void *context, uint64_t field);
    void (*went_back)(void *context);

    void (*log)(void *context, const char *message); // of a breakpoint that has one

    // The state of a board that lies behind the callbacks of the CPU alone.
    size_t state_size;
    void (*save)(void *context, uint8_t *state);
    void (*restore)(void *context, const uint8_t *state);

    wv_checker *checker; // the target's, which is then kept from seeing replays

    // Makes running about a fifth faster. wv_debugger_last_write then knows of none, but running
    // back to a write works as ever.
    bool skips_last_writers;
} wv_debugger_options;

// The target must outlive the debugger, which the caller owns. `options` may be NULL.
WV_API wv_status wv_debugger_create(wv_target *target, const wv_debugger_options *options,
                                    wv_debugger **debugger);
WV_API void wv_debugger_destroy(wv_debugger *debugger);

// For the open calls. NULL in a light debugger.
WV_API wv_profile *wv_debugger_profile(const wv_debugger *debugger);

// Breakpoints and watchpoints

typedef struct wv_breakpoint_request {
    const char *place;
    unsigned traps;  // WV_TRAP_EXECUTE, or either or both of WV_TRAP_READ and WV_TRAP_WRITE
    uint32_t length; // of what is watched; 0 is 1

    // Each may be NULL or empty.
    const char *condition; // a hit counts only if this expression is not zero
    const char *count;     // "3" or ">=3": from the third hit on; ">3"; "==3"; "%3": every third
    const char *message;   // logged in place of stopping; {a} is a value, and ${a} the same in hex
} wv_breakpoint_request;

typedef struct wv_breakpoint {
    uint32_t id;
    wv_breakpoint_request request; // its strings are never NULL
    bool is_found;                 // false only after wv_debugger_copy_breakpoints
    wv_site site;                  // the first, for a line of a macro
    uint64_t hits;                 // going back takes them back too
} wv_breakpoint;

// Copies the request. One that is named by a label or a line stops only while that code is there.
// A mistake is WV_ERROR_INPUT. `id` may be NULL.
WV_API wv_status wv_debugger_add_breakpoint(wv_debugger *debugger,
                                            const wv_breakpoint_request *request, uint32_t *id,
                                            wv_error *error);

// The same from "PLACE[:LENGTH] [if CONDITION] [hit COUNT] [log MESSAGE]".
WV_API wv_status wv_debugger_add_breakpoint_text(wv_debugger *debugger, unsigned traps,
                                                 const char *text, uint32_t *id, wv_error *error);
WV_API void wv_debugger_remove_breakpoint(wv_debugger *debugger, uint32_t id);

// In the order added, and by id. NULL if there is none. It lasts until one is added or removed.
WV_API const wv_breakpoint *wv_debugger_breakpoint_at(const wv_debugger *debugger, size_t index);
WV_API const wv_breakpoint *wv_debugger_find_breakpoint(const wv_debugger *debugger, uint32_t id);

// Whether a breakpoint has one of `traps` at an address, in the code that is there now.
WV_API bool wv_debugger_covers(const wv_debugger *debugger, uint32_t id, unsigned traps,
                               uint16_t address);

// For a new build of a program: looks up each of another debugger's again by its name, and keeps
// its id. `debugger` must have none yet.
WV_API wv_status wv_debugger_copy_breakpoints(wv_debugger *debugger, const wv_debugger *from);

// Running

typedef enum wv_pause_reason {
    WV_PAUSE_NONE,       // the fields have passed
    WV_PAUSE_ARRIVED,    // at the goal of a step, in either direction
    WV_PAUSE_BREAKPOINT, // PC is at it
    WV_PAUSE_WATCHPOINT, // just after the instruction
    WV_PAUSE_RETURNED,   // as WV_STOP_RETURNED
    WV_PAUSE_LOCKED,     // as WV_STOP_LOCKED
    WV_PAUSE_REQUESTED,  // by a callback, or by a trap that is not the debugger's
    WV_PAUSE_OLDEST,     // the past goes back no further
} wv_pause_reason;

typedef struct wv_pause {
    wv_pause_reason reason;
    uint32_t breakpoint; // its id, or 0
    wv_access access;    // for a watchpoint
} wv_pause;

typedef enum wv_goal {
    WV_GOAL_NONE,      // run on
    WV_GOAL_INTO,      // one step
    WV_GOAL_OVER,      // the same, with any call or interrupt run to its end
    WV_GOAL_OUT,       // until the innermost open call has ended
    WV_GOAL_SCAN_LINE, // to the start of the next
} wv_goal;

// By lines, a step passes over interrupts and over calls of code that has no source. Where PC has
// no line, it is a step of one instruction.
typedef enum wv_step_size {
    WV_BY_INSTRUCTION,
    WV_BY_LINE,
    WV_BY_MACRO, // as by line, but forwards it passes all the lines of this use of a macro
} wv_step_size;

// Sets the goal of the next runs, until any pause. A breakpoint at PC does not count. After going
// back, a step is given the input that was recorded, while WV_GOAL_NONE takes live input again.
WV_API void wv_debugger_aim(wv_debugger *debugger, wv_goal goal, wv_step_size size);

// Drops the goal, and changes nothing else.
WV_API void wv_debugger_forget_aim(wv_debugger *debugger);

// Runs until a pause, or at most until `fields` more have begun.
WV_API wv_pause wv_debugger_run(wv_debugger *debugger, uint32_t fields);

// "breakpoint at draw", "watchpoint: draw+7 wrote $2A to score" and so on. <wyvern/crash.h> has
// more to say about a lock-up.
WV_API wv_text wv_debugger_describe_pause(const wv_debugger *debugger, const wv_pause *pause);

// Changing the target

// Evaluates `value`, and gives it to the register or memory that `place` stands for, as
// wv_expression_assign does. The name of a byte or word variable stands for its contents. The
// change becomes part of the past.
WV_API wv_status wv_debugger_assign(wv_debugger *debugger, const char *place, const char *value,
                                    wv_error *error);

// Makes a change of the caller's own part of the past, if it left the clock as it was.
WV_API void wv_debugger_note_change(wv_debugger *debugger);

// Starts a new past and a new recording from here, as after restoring a snapshot.
WV_API void wv_debugger_forget_past(wv_debugger *debugger);

// Going back. The state is then exactly as it was, with the picture and the open calls.

enum { WV_PAST_FIELDS = 3800 }; // how far the past reaches; each change takes up to 10 from it

// Undoes the step that led here. Anywhere else, goes to the start of the instruction or line
// before.
WV_API wv_pause wv_debugger_step_back(wv_debugger *debugger, wv_step_size size);

// To the last place at which a breakpoint or a watchpoint would have paused. With none set, from a
// crash, it goes to the first cause if that is known.
WV_API wv_pause wv_debugger_run_back(wv_debugger *debugger);

// To just before the last instruction that wrote to any of these bytes. The result has the access.
// If the past has no such write, it is WV_PAUSE_NONE and nothing moves.
WV_API wv_pause wv_debugger_run_back_to_write(wv_debugger *debugger, uint16_t address,
                                              uint32_t length);

// To the start of a field, or as near as the past reaches. Live input takes over from there. False
// if it did not move.
WV_API bool wv_debugger_rewind(wv_debugger *debugger, uint64_t field);

// Whether an observer is being told of something that has happened before.
WV_API bool wv_debugger_is_replaying(const wv_debugger *debugger);

// Looking back

typedef struct wv_past_step {
    uint64_t ticks; // at its start
    wv_step_kind kind;
    uint32_t cycles;
    wv_location location;   // of PC
    wv_registers registers; // before it
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
} wv_past_step;

// Writes up to `capacity` of the last steps, the newest first, and returns how many. It finds them
// by a replay, so running pays nothing for this.
WV_API size_t wv_debugger_last_steps(wv_debugger *debugger, wv_past_step *steps, size_t capacity);

typedef struct wv_last_write {
    uint64_t ticks; // 0 if none is known
    uint16_t instruction;
    uint16_t address; // as the CPU gave it
    bool is_undone;   // by going back, so wv_debugger_run_back_to_write must find the one before
} wv_last_write;

// The last write to a byte of a machine's RAM, or to an address of the CPU alone.
WV_API wv_last_write wv_debugger_last_write(const wv_debugger *debugger, wv_location location);

// A machine's keys and joysticks since the past began, for wv_input_write. The debugger owns it.
WV_API const wv_input *wv_debugger_recording(const wv_debugger *debugger);

#endif
