// Times one routine, on every combination of some inputs.
//
//     wv_sweep_input b = {.place = WV_IN_B, .last = 255, .step = 1};
//     wv_sweep sweep = {.routine = draw, .inputs = &b, .input_count = 1, .max_cycles = 1000000};
//     wv_sweep_result result;
//     if (wv_sweep_run(profile, &sweep, &result) != WV_OK) { ... }
#ifndef WYVERN_SWEEP_H
#define WYVERN_SWEEP_H

#include <wyvern/profile.h>

typedef enum wv_place {
    WV_IN_A,
    WV_IN_B,
    WV_IN_DP,
    WV_IN_CC,
    WV_IN_BYTE, // of memory; those from here on hold 16 bits
    WV_IN_WORD,
    WV_IN_D,
    WV_IN_X,
    WV_IN_Y,
    WV_IN_U,
    WV_IN_S,
} wv_place;

// Sets a register or, at `address`, memory. An 8-bit place takes the value's low byte.
WV_API void wv_set_place(wv_machine *machine, wv_place place, uint16_t address, uint16_t value);

// The values first, first + step and so on, up to `last`. They may be negative.
typedef struct wv_sweep_input {
    wv_place place;
    uint16_t address;
    int32_t first, last;
    uint16_t step;
} wv_sweep_input;

enum { WV_MAX_SWEEP_INPUTS = 16 };

typedef struct wv_sweep {
    uint16_t routine;
    const wv_sweep_input *inputs; // the last changes fastest; with none, there is one run
    size_t input_count;
    uint64_t max_cycles; // of one run

    // Called now and then, unless it is NULL. Returning false ends the sweep.
    bool (*progress)(void *context, uint64_t runs, uint64_t planned_runs);
    void *context;

    // A run also ends on arriving at `until`, before the instruction there.
    bool has_until;
    uint16_t until;

    // Jump to the routine, and push no return address. Such a run can end only at `until`: if the
    // program returns instead, the sweep's `stop` is WV_STOP_REQUESTED.
    bool jumps;

    // Other than 0: so many runs in place of every combination. The first two have the least and
    // the greatest values, and the others have values that depend on the seed alone.
    uint64_t random_runs;
    uint32_t seed;

    bool finds_unread; // a run that could be the first to read an input is several times slower
} wv_sweep;

// Cycles are inclusive, as in a profile: from the routine's first cycle through its return, without
// interrupts and time in SYNC and CWAI. Of several equal cases, the first is given.
typedef struct wv_sweep_result {
    uint64_t runs, planned_runs; // `runs` counts those that returned
    uint64_t min, max;
    double mean;
    int32_t best[WV_MAX_SWEEP_INPUTS], worst[WV_MAX_SWEEP_INPUTS];

    // WV_STOP_RETURNED, unless a run did not return. That ends the sweep, and leaves the machine as
    // it stopped: WV_STOP_DONE is for one that used up `max_cycles`.
    wv_stop stop;
    int32_t stopped_on[WV_MAX_SWEEP_INPUTS];

    wv_registers best_registers, worst_registers; // as those runs ended
    uint64_t arrivals;                            // the runs that ended at `until`
    uint32_t unread; // with `finds_unread`: a bit for each input that no run read
} wv_sweep_result;

// Runs on the profile's target, and adds to the profile. Every run starts from the state that the
// machine is in now, and the last leaves it so, though its picture and sound are then undefined.
// More inputs than the most, or more than 2^32 runs, are WV_ERROR_LIMIT.
WV_API wv_status wv_sweep_run(wv_profile *profile, const wv_sweep *sweep, wv_sweep_result *result);

#endif
