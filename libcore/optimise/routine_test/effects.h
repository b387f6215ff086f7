// What one run of a routine wrote, and where the same memory is in the other version.
#ifndef WV_OPTIMISE_ROUTINE_TEST_EFFECTS_H
#define WV_OPTIMISE_ROUTINE_TEST_EFFECTS_H

#include "optimise/routine_test/flags.h"
#include "support/buffer.h"

#include <wyvern/routine_test.h>

enum { WV_ADDRESSES = 0x10000, WV_UNMATCHED = -1 };

typedef struct wv_output_write {
    uint16_t address;
    uint8_t value;
} wv_output_write;

typedef struct wv_effects {
    wv_observer observer;
    wv_target *target;

    // For each address, its counterpart in the other version, or WV_UNMATCHED.
    int32_t counterparts[WV_ADDRESSES];
    bool is_ignored[WV_ADDRESSES];

    uint16_t first_s, stack_floor;    // the run's own part of the stack is between them
    uint32_t run;                     // counted from 1
    uint32_t last_used[WV_ADDRESSES]; // the last run in which a byte's first value was an input
    bool is_written[WV_ADDRESSES];
    uint16_t written[WV_ADDRESSES];
    size_t written_count;
    wv_buffer outputs; // of wv_output_write
    wv_returned_flags flags;
} wv_effects;

// On effects that are all zeros. The caller adds the observer, and frees `outputs`.
void wv_effects_init(wv_effects *self, const wv_routine_version *own,
                     const wv_routine_version *other);

// Makes an old version's flags count, as `finds_flags` says. Call it before adding the observer.
void wv_effects_find_flags(wv_effects *self, const wv_routine_version *own);

void wv_effects_begin_run(wv_effects *self, const wv_sweep *sweep);

// Sets the result's fault to the first way in which the two runs differ, if there is one.
void wv_compare_effects(const wv_effects effects[2], const wv_routine_test *test,
                        wv_test_result *result);

#endif
