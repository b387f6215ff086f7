// Holds a routine to a number of cycles. A budget that is kept is a promise: no entry cost more,
// by call or by jump, whether it ended, was still open at the end, or was open when measuring
// began.
//
//     wv_budget_result result;
//     if (wv_check_budget(profile, wv_profile_routine_named(profile, draw), 500, &result)) { ... }
//     assert(result.verdict == WV_BUDGET_KEPT);
#ifndef WYVERN_BUDGET_H
#define WYVERN_BUDGET_H

#include <wyvern/profile.h>

typedef enum wv_budget_verdict {
    WV_BUDGET_KEPT,
    WV_BUDGET_BROKEN,

    // It cannot be told.
    WV_BUDGET_NEVER_RAN,
    WV_BUDGET_NEVER_ENDED,  // no entry or lap has ended
    WV_BUDGET_BEGAN_UNSEEN, // it was running when the profile was made
} wv_budget_verdict;

typedef struct wv_budget_result {
    wv_budget_verdict verdict;
    uint64_t worst;
    bool is_of_laps; // it is among the options' `laps` and was never called: busy cycles of a lap
} wv_budget_result;

// An entry's cost is inclusive, and takes in the loops of its own that have global labels. Put the
// routine among the options' `labels` or `routines`, so that it counts as one however it is
// reached.
WV_API wv_status wv_check_budget(wv_profile *profile, wv_routine_id routine, uint64_t cycles,
                                 wv_budget_result *result);

#endif
