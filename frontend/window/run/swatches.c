#include "window/run/swatches.h"

#include "window/memory.h"

#include <string.h>

typedef struct member {
    wv_text name;
    wv_routine_id id;
    uint64_t cycles;
} member;

void swatches_start(swatches *colours) {
    memset(colours->by_routine, SWATCH_OTHER, sizeof colours->by_routine);
}

static int busiest_first(const void *left, const void *right) {
    const member *a = left;
    const member *b = right;
    return a->cycles == b->cycles  ? strcmp(a->name.text, b->name.text)
           : a->cycles < b->cycles ? 1
                                   : -1;
}

// The caller frees the list, which is as long as the tally's.
static member *rank(const wv_profile *profile, const tally *recent) {
    size_t count = recent->routines.count;
    member *members = allocate(count, sizeof *members);
    for (size_t i = 0; i < count; i++) {
        const routine_tally *routine = &recent->routines.items[i];
        members[i] = (member){name_routine(profile, routine->id), routine->id, routine->self};
    }
    qsort(members, count, sizeof *members, busiest_first);
    return members;
}

static uint8_t owned_by(const swatches *colours, const char *name) {
    uint8_t swatch = 0;
    while (swatch < SWATCH_OTHER && strcmp(colours->owners[swatch].text, name) != 0) {
        swatch++;
    }
    return swatch;
}

// A rival has to be half as busy again, so that colours seldom change.
static uint8_t outdone_by(const uint64_t *cycles, uint64_t rival) {
    uint8_t least = 0;
    for (size_t swatch = 1; swatch < SWATCH_OTHER; swatch++) {
        least = cycles[swatch] < cycles[least] ? (uint8_t)swatch : least;
    }
    return rival > cycles[least] + cycles[least] / 2 ? least : SWATCH_OTHER;
}

static void take_away(swatches *colours, uint8_t swatch) {
    uint8_t *end = colours->by_routine + sizeof colours->by_routine;
    for (uint8_t *at = colours->by_routine;
         (at = memchr(at, swatch, (size_t)(end - at))) != NULL;) {
        *at = SWATCH_OTHER;
    }
}

unsigned swatches_assign(swatches *colours, const wv_profile *profile, const tally *recent,
                         bool may_take) {
    member *members = rank(profile, recent);
    uint64_t cycles[SWATCH_OTHER + 1] = {0};
    for (size_t i = 0; i < recent->routines.count; i++) {
        cycles[owned_by(colours, members[i].name.text)] = members[i].cycles;
    }
    unsigned changed = 0;
    for (size_t i = 0; i < recent->routines.count; i++) {
        uint8_t swatch = owned_by(colours, members[i].name.text);
        if (swatch == SWATCH_OTHER && members[i].cycles > 0) {
            swatch = owned_by(colours, "");
            swatch =
                swatch == SWATCH_OTHER && may_take ? outdone_by(cycles, members[i].cycles) : swatch;
            if (swatch != SWATCH_OTHER) {
                take_away(colours, swatch);
                colours->owners[swatch] = members[i].name;
                cycles[swatch] = members[i].cycles;
                changed |= 1U << swatch;
            }
        }
        colours->by_routine[members[i].id] = swatch;
    }
    free(members);
    return changed;
}
