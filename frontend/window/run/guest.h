// One program on its machine, with its profile and its past.
#ifndef WINDOW_RUN_GUEST_H
#define WINDOW_RUN_GUEST_H

#include "window/run/changes.h"
#include "window/run/checkpoints.h"
#include "window/run/writers.h"
#include "window/window.h"

// Sets the user's keys and joysticks as a field starts, after any script has set its own.
typedef struct live_input {
    void *context;
    void (*apply)(void *context, wv_machine *machine);
} live_input;

typedef struct guest {
    session_options options;
    char *file;
    session *session;
    wv_machine *machine;
    const wv_model_info *model;
    live_input input;

    const profiling_choices *profiling;
    uint16_t idle[MAX_REPEATS];
    wv_profile *profile;
    figures costs;
    build_record build;
    writers writers;

    checkpoints past;
    wv_input *recording; // all input since the start, or since a reset or a loaded state
    wv_input *opening;   // what came before the first of those, or NULL
    bool is_mid_field;   // this field's input has been applied

    struct goal {
        wv_observer observer;
        uint16_t stack; // S must be at least this
        int32_t pc;     // or -1 for any return
    } goal;
} guest;

// Copies `options` and their file's name, and borrows `profiling`. Reports a failure.
guest *guest_open(const session_options *options, const profiling_choices *profiling,
                  live_input input);
void guest_close(guest *self);

uint64_t guest_field(const guest *self);

// How far into its field a time is.
int guest_tick_in_field(const guest *self, uint64_t ticks);

// Fills a frame with what the screen shows: in mid-field, a half-drawn picture.
void guest_picture(const guest *self, uint8_t *frame);

typedef enum run_extent {
    RUN_INSTRUCTION,
    RUN_LINE,
    RUN_FIELD,
} run_extent;

wv_stop guest_run(guest *self, run_extent extent);

// Later runs stop with WV_STOP_REQUESTED once the call at PC has returned. False if it is no call.
bool guest_aim_past_call(guest *self);

// The same, once the routine that is running has returned.
void guest_aim_at_return(guest *self);
void guest_forget_aim(guest *self);

// Goes back to the start of `field`, or as near as the past reaches. False if it did not move.
bool guest_rewind(guest *self, uint64_t field);

// The machine's reset button.
void guest_reset(guest *self);

// Becomes the machine in a snapshot, and keeps its symbols. Reports a failure.
bool guest_restore(guest *self, const char *path);

#endif
