// Finds calls whose screen writes were split between two displayed fields: the beam showed some of
// what the call drew, but had already passed the rest. Writes to a hidden page tear nothing. An
// entry by jump counts as a call.
//
// A call is torn if its own writes are split. One that takes less than a field is also torn if its
// callees' writes are split between them, unless one of those is torn itself.
#ifndef WYVERN_TEARS_H
#define WYVERN_TEARS_H

#include <wyvern/profile.h>

typedef struct wv_tear_finder wv_tear_finder;

enum { WV_MAX_TEARS = 10000 };

typedef struct wv_tear {
    wv_routine_id routine;
    uint64_t start_ticks, end_ticks;  // of the call
    uint64_t first_field, last_field; // that first showed one of its writes
    uint8_t row;                      // the highest picture row that the first field missed
} wv_tear;

typedef struct wv_tear_count {
    wv_routine_id routine;
    uint64_t drawing_calls; // that wrote to the picture, if only through their callees
    uint64_t torn_calls;
} wv_tear_count;

typedef struct wv_tears {
    uint64_t total;
    const wv_tear *tears; // the first WV_MAX_TEARS, in the order that the calls ended
    size_t tear_count;
    const wv_tear_count *routines; // each that drew, the most torn first
    size_t routine_count;
} wv_tears;

// Watches a profile's machine, as one of the profile's listeners. A second finder on it has the
// first's findings. The caller owns the finder, and destroys it before the profile. The CPU alone
// has no beam, and is WV_ERROR_ARGUMENT.
WV_API wv_status wv_tear_finder_create(wv_profile *profile, wv_tear_finder **finder);
WV_API void wv_tear_finder_destroy(wv_tear_finder *finder);

// Of the calls that have ended. The finder owns the result, which lasts until the machine next
// runs.
WV_API const wv_tears *wv_tears_found(wv_tear_finder *finder);

#endif
