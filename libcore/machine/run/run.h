// Running the machine. The run loop cuts time into slices, within which the CPU rate and the
// memory that the beam is near stay as they are, and gives each to the quickest build of the CPU
// that can take it.
#ifndef WV_MACHINE_RUN_RUN_H
#define WV_MACHINE_RUN_RUN_H

#include <wyvern/debug.h>

// All that the fast CPU checks.
typedef struct wv_slice {
    // Each instruction compares the clock with this alone. It counts cycles at the uniform rates
    // and ticks at the other, so outside the CPU it may only be set to 0, for "look up now".
    uint64_t deadline;

    // The host addresses at which the beam could notice a write before `watch_until`.
    uintptr_t watch_start, watch_size;
    uint64_t watch_until;
    uint64_t wary_until; // see watch.c
    bool is_watch_wide;

    uint64_t end; // in ticks

    // While every cycle is as long as the last, the time is `origin` + cycles x `step`.
    // Otherwise `step` is 0.
    uint64_t origin, step;
    unsigned shift; // that multiplies by `step`
} wv_slice;

// One slice or one step, as wv_target_kind describes it.
void wv_advance(wv_machine *m, uint64_t ticks, uint64_t cycles);

// The fast builds run to the end of the slice. They return sooner at an instruction that they
// leave to the observed build.
void wv_run_uniform(wv_machine *m);
void wv_run_uniform_metered(wv_machine *m);
void wv_run_by_address(wv_machine *m);
void wv_run_by_address_metered(wv_machine *m);

// One step of any kind, told to the meter and the observers. A wait ends with the slice.
void wv_run_observed_step(wv_machine *m, wv_step *step);

// One step of waiting, while a device halts the CPU.
void wv_run_halted(wv_machine *m);

// One such step, or more while they are observed and nothing could stop the run.
void wv_run_observed(wv_machine *m);

#endif
