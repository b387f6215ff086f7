// Checks a routine's results over a sweep: against expected values, and against an older version.
// docs/timing.md has the rules.
//
//     wv_routine_test test = {.versions = {{old_profile, old_symbols, &old_sweep},
//                                          {new_profile, new_symbols, &new_sweep}},
//                             .registers = 1 << WV_IN_D};
//     wv_test_result result;
//     if (wv_test_routine(&test, &result) != WV_OK) { ... }
//     if (result.fault == WV_NO_FAULT && result.sweeps[WV_NEW].stop == WV_STOP_RETURNED) { ... }
#ifndef WYVERN_ROUTINE_TEST_H
#define WYVERN_ROUTINE_TEST_H

#include <wyvern/compare.h>
#include <wyvern/expression.h>
#include <wyvern/sweep.h>

typedef struct wv_routine_version {
    wv_profile *profile;
    const wv_symbols *symbols; // may be NULL; memory that has moved is matched by its labels
    const wv_sweep *sweep;     // both have as many values of as many inputs, and the same seed

    const wv_memory_range *ignored; // memory that is not compared
    size_t ignored_count;
} wv_routine_version;

// `value` is worked out from a run's inputs, and `place` from its results. A register or memory
// equals a value that fits it, signed or unsigned.
typedef struct wv_expectation {
    const wv_expression *place, *value;
} wv_expectation;

enum { WV_MAX_EXPECTATIONS = 1024 };

typedef struct wv_routine_test {
    wv_routine_version versions[2]; // the old one's profile is NULL if there is none
    unsigned registers;             // to compare: a bit for each wv_place other than WV_IN_CC
    uint8_t flags;                  // to compare: bits of CC

    // Also compare the flags that the old version returns: those that a caller of it uses, and
    // those that it sets by a test of which it makes no use itself.
    bool finds_flags;

    const wv_expectation *expectations; // of the new version
    size_t expectation_count;
} wv_routine_test;

typedef enum wv_test_fault {
    WV_NO_FAULT,
    WV_UNEXPECTED,     // `index` is the expectation's, and values[WV_OLD] what it expected
    WV_NOT_WORKED_OUT, // the expectation `index` divides by zero
    WV_OTHER_REGISTER, // `index` is the wv_place
    WV_OTHER_MEMORY,
    WV_OTHER_OUTPUT, // write `index` to I/O; the value is -1 in a version that made no such write

    // Only version `index` wrote the byte, which held that value by chance: neither had read it.
    // It is given only once the sweeps have found no other fault, and have restored the targets.
    WV_LONE_STORE,
} wv_test_fault;

typedef struct wv_test_result {
    wv_sweep_result sweeps[2];

    // The first ends the sweeps, with its inputs in their `stopped_on`, and leaves the targets as
    // that run did.
    wv_test_fault fault;
    size_t index;
    uint16_t addresses[2];
    int64_t values[2];
} wv_test_result;

// Fails as wv_sweep_run does, with WV_ERROR_ARGUMENT for two sweeps that do not match, and with
// WV_ERROR_LIMIT for too many expectations.
WV_API wv_status wv_test_routine(const wv_routine_test *test, wv_test_result *result);

#endif
