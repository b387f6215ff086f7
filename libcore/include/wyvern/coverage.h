// Which lines of source have run, and which ways their branches went.
//
//     wv_coverage *coverage;
//     if (wv_profile_coverage(profile, symbols, &coverage) != WV_OK) { ... }
//     for (size_t i = 0; i < coverage->line_count; i++) { ... coverage->lines[i].runs ... }
//     wv_coverage_destroy(coverage);
#ifndef WYVERN_COVERAGE_H
#define WYVERN_COVERAGE_H

#include <wyvern/profile.h>

typedef struct wv_covered_branch {
    uint64_t taken, passed;
} wv_covered_branch;

typedef struct wv_covered_line {
    const wv_source_line *source; // the first that has its file and number

    // Of its busiest instruction. For a line of a macro, the sum over all its uses.
    uint64_t runs;

    const wv_covered_branch *branches; // its conditional ones
    size_t branch_count;

    const wv_symbol *routine; // a label that starts here, and is called or is a function of C
    uint64_t entries;         // of that routine's first instruction
} wv_covered_line;

typedef struct wv_coverage {
    const wv_covered_line *lines; // each that made code, by file and then number
    size_t line_count;
} wv_coverage;

// The boot ROM is left out. `symbols` are the profile's, and the result borrows from them. The
// caller owns it.
WV_API wv_status wv_profile_coverage(const wv_profile *profile, const wv_symbols *symbols,
                                     wv_coverage **coverage);
WV_API void wv_coverage_destroy(wv_coverage *coverage);

#endif
