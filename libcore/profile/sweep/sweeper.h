// A sweep, one run at a time, so that a caller can look at each or keep two in step.
//
//     while (wv_sweeper_prepare(&sweeper) && wv_sweeper_run(&sweeper)) { ... }
#ifndef WV_PROFILE_SWEEP_SWEEPER_H
#define WV_PROFILE_SWEEP_SWEEPER_H

#include "profile/sweep/reading.h"

typedef struct wv_sweeper {
    wv_profile *profile;
    wv_target *target;
    const wv_sweep *sweep;
    wv_sweep_result *result;
    wv_checkpoint *start;
    wv_registers first_registers;
    int32_t values[WV_MAX_SWEEP_INPUTS]; // of the present run
    uint64_t random;
    uint64_t total_cycles, cycles_since_progress;
    unsigned traps_at_until;
    bool is_cancelled;

    wv_input_reading reading;
    bool is_observing;
    uint64_t needless_runs; // in a row, that could not have read an input for the first time
} wv_sweeper;

// Fails as wv_sweep_run does. The sweeper must not move until it is ended.
wv_status wv_sweeper_begin(wv_sweeper *self, wv_profile *profile, const wv_sweep *sweep,
                           wv_sweep_result *result);

// Goes back to the start and sets the next inputs. False if the sweep is over.
bool wv_sweeper_prepare(wv_sweeper *self);

// False if the run did not end.
bool wv_sweeper_run(wv_sweeper *self);

// It leaves the target as it is, and accepts a sweeper that is {0} or failed to begin.
void wv_sweeper_end(wv_sweeper *self);

#endif
