// A routine line by line, with what each line has cost.
#ifndef WYVERN_ANNOTATE_H
#define WYVERN_ANNOTATE_H

#include <wyvern/profile.h>

typedef struct wv_annotated_line {
    uint16_t address, size;
    const char *text;             // the source line or, without one, the disassembly
    const char *label;            // a label at this address that `text` does not show, or NULL
    const wv_source_line *source; // NULL for disassembly

    // For a line of several instructions, `runs` is of the first, and the others are sums.
    wv_instruction_cost cost;
    bool is_branch; // it is one conditional branch
} wv_annotated_line;

typedef struct wv_annotation {
    const wv_annotated_line *lines;
    size_t line_count;
    uint64_t cycles; // of all the lines
} wv_annotation;

// The caller owns the result, which borrows from the profile's symbols. The disassembly is of
// memory as it is now, or of an overlay as it first ran. The rows of interrupts and waits have no
// lines.
WV_API wv_status wv_annotate(const wv_profile *profile, wv_routine_id routine,
                             wv_annotation **annotation);

// The same, with the loops that have global labels of their own.
WV_API wv_status wv_annotate_group(const wv_profile *profile, wv_routine_id routine,
                                   wv_annotation **annotation);

// Accepts NULL.
WV_API void wv_annotation_destroy(wv_annotation *annotation);

#endif
