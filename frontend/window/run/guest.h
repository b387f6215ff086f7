// One program on its machine, with its profile and its debugger.
#ifndef WINDOW_RUN_GUEST_H
#define WINDOW_RUN_GUEST_H

#include "window/run/changes.h"
#include "window/window.h"

// What the window does for a guest.
typedef struct guest_host {
    void *context;
    // Sets the user's keys and joysticks as a field starts, after any script has set its own.
    void (*set_input)(void *context, wv_machine *machine);
    void (*log)(void *context, const char *message);
} guest_host;

typedef struct guest {
    session_options options;
    char *file;
    session *session;
    wv_machine *machine;
    wv_target *target;
    wv_debugger *debugger; // the session's
    const wv_model_info *model;
    guest_host host;

    const profiling_choices *profiling;
    uint16_t idle[MAX_REPEATS];
    wv_profile *profile;
    wv_checker *checker; // with --check
    size_t findings_shown;
    figures costs;
    build_record build;

    char *opening; // the input up to the first reset or loaded state, as a script; or NULL
} guest;

// Copies `options` and their file's name, and borrows `profiling`. Reports a failure.
guest *guest_open(const session_options *options, const profiling_choices *profiling,
                  guest_host host);
void guest_close(guest *self);

uint64_t guest_field(const guest *self);

// Whether this field has begun to run.
bool guest_is_mid_field(const guest *self);

// How far into its field a time is.
int guest_tick_in_field(const guest *self, uint64_t ticks);

// Fills a frame with what the screen shows: in mid-field, a half-drawn picture.
void guest_picture(const guest *self, uint8_t *frame);

// All input from the start to now, or to the first reset or loaded state. The caller frees it.
char *guest_input_script(const guest *self);

// The first breakpoint with one of `traps` at an address, or NULL.
const wv_breakpoint *guest_breakpoint_at(const guest *self, unsigned traps, uint16_t address);

// The machine's reset button.
void guest_reset(guest *self);

// Becomes the machine in a snapshot, and keeps its symbols. Reports a failure.
bool guest_restore(guest *self, const char *path);

#endif
