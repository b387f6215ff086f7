#include "support/scalar_options.h"

#include "profile/books/tally.h"

#include <stdlib.h>
#include <string.h>

enum {
    BINS_PER_OCTAVE = 512,
    FIRST_CAPACITY = 1 << 10,
    MOST_CAPACITY = 1 << 18,
    INDEX_BITS = 14,
};

size_t wv_bin_index(uint64_t cycles) {
    unsigned octave = 0;
    while (cycles >> octave >= 2 * BINS_PER_OCTAVE) {
        octave++;
    }
    size_t index = octave * BINS_PER_OCTAVE + (size_t)(cycles >> octave);
    return index < WV_BIN_COUNT ? index : WV_BIN_COUNT - 1; // days on end share the last
}

void wv_bin_add(wv_lap_bin *bin, wv_lap_bin more) {
    bin->min = bin->count == 0 || more.min < bin->min ? more.min : bin->min;
    bin->max = more.max > bin->max ? more.max : bin->max;
    bin->count += more.count;
}

static void insert(wv_histograms *self, wv_histogram_bin bin) {
    bin.index = (uint16_t)(bin.index >> self->coarseness << self->coarseness);
    uint64_t key = (uint64_t)bin.part << 24 | (uint64_t)bin.scope << 16 | bin.index;
    size_t at = (size_t)(key * 0x9E3779B97F4A7C15U >> 40);
    for (;; at++) {
        wv_histogram_bin *slot = &self->bins[at & (self->capacity - 1)];
        if (slot->costs.count == 0) {
            *slot = bin;
            self->count++;
            return;
        }
        if (slot->part == bin.part && slot->index == bin.index && slot->scope == bin.scope) {
            wv_bin_add(&slot->costs, bin.costs);
            return;
        }
    }
}

// Doubles the table or, at its bound, the width of its bins.
static void make_room(wv_histograms *self) {
    struct {
        wv_histogram_bin *bins;
        size_t capacity;
    } old = {self->bins, self->capacity};
    bool is_at_bound = old.capacity >= MOST_CAPACITY && self->coarseness < INDEX_BITS;
    size_t capacity = old.capacity == 0 ? FIRST_CAPACITY : old.capacity << !is_at_bound;
    wv_histogram_bin *bins = calloc(capacity, sizeof *bins);
    if (bins == NULL) {
        self->has_failed = true;
        return;
    }
    self->bins = bins;
    self->capacity = capacity;
    self->count = 0;
    self->coarseness += is_at_bound;
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.bins[i].costs.count > 0) {
            insert(self, old.bins[i]);
        }
    }
    free(old.bins);
}

void wv_histograms_clear(wv_histograms *histograms) {
    free(histograms->bins);
    memset(histograms, 0, sizeof *histograms);
}

static void settle(wv_histograms *histograms, wv_tally *tally, wv_lap_bin run) {
    tally->min = tally->ended == 0 || run.min < tally->min ? run.min : tally->min;
    tally->max = run.max > tally->max ? run.max : tally->max;
    tally->ended += run.count;
    tally->cycles += run.count * run.min;

    while (2 * histograms->count >= histograms->capacity && !histograms->has_failed) {
        make_room(histograms);
    }
    if (!histograms->has_failed) {
        insert(histograms,
               (wv_histogram_bin){tally->part, (uint16_t)wv_bin_index(run.min), tally->scope, run});
    }
}

void wv_settle_cost(wv_histograms *histograms, wv_recent_cost *recent) {
    uint64_t cycles = recent->cycles % WV_AND_WIDER, wider = recent->cycles / WV_AND_WIDER;
    for (wv_tally *tally = recent->tally; tally != NULL;
         tally = wider-- > 0 ? tally->wider : NULL) {
        settle(histograms, tally, (wv_lap_bin){cycles, cycles, recent->count});
    }
    recent->tally = NULL;
}

void wv_settle_costs(wv_histograms *histograms) {
    for (size_t i = 0; i < WV_RECENT_COSTS; i++) {
        wv_settle_cost(histograms, &histograms->recent[i]);
    }
}
