// Gives a target its input once in each field, however its runs are cut up.
//
//     wv_feed feed = {.script = script, .first_field = wv_machine_beam(machine).field};
//     while (wv_feed_field(&feed, target) < 500) {
//         wv_feed_input(&feed, target);
//         wv_run_fields(machine, 1); // or any shorter run
//     }
#ifndef WYVERN_FEED_H
#define WYVERN_FEED_H

#include <wyvern/input.h>
#include <wyvern/target.h>

typedef struct wv_feed {
    const wv_input *script; // may be NULL; only a machine has keys
    uint64_t first_field;   // of the target, which is the script's field 0
    uint64_t fed_until;     // the field after the last that was fed; 0 at first
} wv_feed;

// Whole fields since the first. It follows the target, so it is right after a rewind too.
WV_API uint64_t wv_feed_field(const wv_feed *feed, const wv_target *target);

// Whether the present field has had its input.
WV_API bool wv_feed_is_fed(const wv_feed *feed, const wv_target *target);

// Applies the present field's input, unless it has had it.
WV_API void wv_feed_input(wv_feed *feed, wv_target *target);

#endif
