// A profile's running totals at one moment, and what they came to between two such moments.
#ifndef WINDOW_RUN_TALLY_H
#define WINDOW_RUN_TALLY_H

#include <wyvern/profile.h>

// Waiting is left out of every routine's cycles.
typedef struct routine_tally {
    wv_routine_id id, group;
    uint64_t calls, jumps;
    uint64_t self, self_ticks, inclusive;
    uint64_t worst; // entry of the whole run; 0 if there was none
} routine_tally;

// Those that ran, in order of id.
typedef struct tally_list {
    routine_tally *items;
    size_t count, capacity;
} tally_list;

// Starts zeroed, and may be filled again and again.
typedef struct tally {
    uint64_t fields; // whole ones
    wv_cost total, waiting, delay;
    tally_list routines; // each with its loops, and a compiled sprite as one
    tally_list labels;   // the same cycles, label by label
} tally;

void tally_take(tally *totals, wv_profile *profile, uint64_t fields);
void tally_subtract(tally *difference, const tally *later, const tally *earlier);
void tally_free(tally *totals);

// NULL if the routine did not run.
const routine_tally *tally_find(const tally_list *list, wv_routine_id id);

#endif
