// Which flags are results of a routine, as against what its last instructions happened to leave.
#ifndef WV_OPTIMISE_ROUTINE_TEST_FLAGS_H
#define WV_OPTIMISE_ROUTINE_TEST_FLAGS_H

#include <wyvern/symbols.h>
#include <wyvern/target.h>

// Each set of flags is in the bits of CC, and has only N, Z, V and C.
typedef struct wv_flag_use {
    bool is_known;
    bool is_test; // the instruction does nothing but set flags
    uint8_t reads, writes;
} wv_flag_use;

typedef struct wv_returned_flags {
    uint8_t used_by_callers;
    uint8_t left_unused;              // set by a test in this run, which nothing has looked at
    wv_flag_use uses[UINT16_MAX + 1]; // of the instruction at each address, when it first ran
} wv_returned_flags;

// What the lines after each call of the routine use. `symbols` may be NULL.
uint8_t wv_flags_callers_use(const wv_symbols *symbols, const wv_target *target, uint16_t routine);

void wv_follow_flags(wv_returned_flags *self, const wv_target *target, const wv_step *step);

#endif
