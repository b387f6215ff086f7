// Skipping the turns of a loop that would all be alike.
//
// Now and then the run loop looks at where the CPU is, and marks the head of any such loop. At a
// marked head it runs one turn on the observed CPU, and works out how many more would be the same.
// It adds all but one of those to the clock, the counters and the meter. The CPU itself runs that
// last one, which leaves the flags and the PIAs as they would have been.
#ifndef WV_MACHINE_RUN_SKIPPING_H
#define WV_MACHINE_RUN_SKIPPING_H

#include "machine/run/loop.h"
#include "support/compiler.h"

#include <wyvern/machine.h>

enum { WV_KNOWN_LOOPS = 32 };

typedef struct wv_known_loop {
    size_t head;
    uint8_t bytes[WV_LOOP_BYTES];
    wv_loop loop;
    int32_t credit; // cycles skipped lately, less what each try costs the host
} wv_known_loop;

// None of this can change what the guest does. Times are in cycles, and may lie after the clock if
// that has been put back.
typedef struct wv_skipping {
    uint64_t searched_at, search_interval;
    uint64_t rest_from, rest_length; // while the CPU runs the turns that follow a skip

    // What the turn that is being watched has read.
    bool is_watching, has_read_pins;
    unsigned io_reads;
    uint64_t steady_until; // in ticks

    wv_known_loop known[WV_KNOWN_LOOPS];
} wv_skipping;

WV_INLINE bool wv_skipping_rests(const wv_skipping *skipping, uint64_t cycles) {
    return cycles - skipping->rest_from < skipping->rest_length;
}

void wv_search_for_loop(wv_machine *m);

// At a marked head. It stays within the slice, and may take no step at all.
void wv_skip_loop(wv_machine *m);

// The observed CPU is about to read this address of $FF00 or more, in the turn being watched.
void wv_skipping_note_read(wv_machine *m, size_t address);

#endif
