// The costs of one kind of entry: their least, sum and most, and their histogram.
#ifndef WV_PROFILE_BOOKS_TALLY_H
#define WV_PROFILE_BOOKS_TALLY_H

#include "support/compiler.h"

#include <wyvern/profile_report.h>

// A jump can enter code at up to four scopes at once, each of which lasts until control leaves it.
typedef enum wv_scope {
    WV_SCOPE_PART,    // a part that may yet turn out to be a routine
    WV_SCOPE_ROUTINE, // one label's code
    WV_SCOPE_STAGE,   // with the loops that follow it
    WV_SCOPE_HEAD,    // with all the labels that are within it
    WV_SCOPE_CALL,
    WV_SCOPE_COUNT,
} wv_scope;

typedef struct wv_tally {
    uint64_t ended, cycles, min, max; // without those that are still among the recent costs
    uint64_t worst;                   // of those that were not measured whole
    struct wv_tally *wider; // of the same jump, to the next scope, from WV_SCOPE_ROUTINE on
    wv_routine_id part;
    uint8_t scope;
    bool unmeasured_has_ended, began_unseen;
} wv_tally;

typedef struct wv_histogram_bin {
    wv_routine_id part;
    uint16_t index;
    uint8_t scope;
    wv_lap_bin costs; // a count of 0 for a free slot
} wv_histogram_bin;

// A routine has few different costs, so an entry that ends mostly only adds to one of these.
typedef struct wv_recent_cost {
    wv_tally *tally; // NULL for a free slot
    uint64_t cycles, count;
} wv_recent_cost;

// Entries at several scopes often begin and end together. Their cost is then added once, to the
// narrowest, plus this for each wider tally that is to have it too.
#define WV_AND_WIDER ((uint64_t)1 << 62)

enum { WV_RECENT_COSTS = 8192 };

// The bins of every tally, in one hash table. It starts as zeros.
typedef struct wv_histograms {
    wv_histogram_bin *bins;
    size_t capacity, count;
    unsigned coarseness; // low bits dropped from each index, to stay within a bound on memory
    bool has_failed;
    wv_recent_cost recent[WV_RECENT_COSTS];
} wv_histograms;

void wv_histograms_clear(wv_histograms *histograms);

// The index of the bin for a number of cycles: its own below 1,024, and 0.2% wide above.
enum { WV_BIN_COUNT = 32 * 512 };
size_t wv_bin_index(uint64_t cycles);
void wv_bin_add(wv_lap_bin *bin, wv_lap_bin more);

// Takes a recent cost, or all of them, into the tallies and the bins.
void wv_settle_cost(wv_histograms *histograms, wv_recent_cost *recent);
void wv_settle_costs(wv_histograms *histograms);

WV_INLINE wv_recent_cost *wv_recent_slot(const wv_tally *tally, wv_histograms *histograms,
                                         uint64_t cycles) {
    return &histograms->recent[((uintptr_t)tally + cycles) % WV_RECENT_COSTS];
}

// Adds a cost only if it is a recent one, and returns whether it was.
WV_INLINE bool wv_tally_again(const wv_tally *tally, wv_histograms *histograms, uint64_t cycles) {
    wv_recent_cost *recent = wv_recent_slot(tally, histograms, cycles);
    if (WV_UNLIKELY(recent->tally != tally) || WV_UNLIKELY(recent->cycles != cycles)) {
        return false;
    }
    recent->count++;
    return true;
}

WV_INLINE void wv_tally_add(wv_tally *tally, wv_histograms *histograms, uint64_t cycles) {
    if (!wv_tally_again(tally, histograms, cycles)) {
        wv_recent_cost *recent = wv_recent_slot(tally, histograms, cycles);
        wv_settle_cost(histograms, recent);
        *recent = (wv_recent_cost){tally, cycles, 1};
    }
}

#endif
