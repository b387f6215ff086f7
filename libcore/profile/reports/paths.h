// The call tree as a report shows it: one path for each chain of rows, with its figures. A row is a
// whole routine or, in a grouped report, a group of them.
#ifndef WV_PROFILE_REPORTS_PATHS_H
#define WV_PROFILE_REPORTS_PATHS_H

#include "profile/state.h"

// Figures that are still being added up have the sum of the entries in `mean`, and UINT64_MAX in
// `min` until one has ended.
#define WV_NO_FIGURES ((wv_figures){.min = UINT64_MAX})

typedef struct wv_path {
    struct wv_path *parent;                     // the root has none, and is no row
    struct wv_path *first_child, *next_sibling; // the dearest first
    struct wv_path *next_in_bucket;
    wv_routine_id row;
    wv_figures figures;
} wv_path;

typedef struct wv_paths {
    wv_profile *profile;
    wv_report_options options;
    bool is_flat;   // every row has one path, from the root
    wv_path *items; // the root first, and a parent before its children
    size_t count;
    wv_path **of_node; // by the index of a wv_node; the root for those outside the subtree
    wv_path **buckets;
    unsigned bucket_shift;
} wv_paths;

// What the report that is being made has noted of one id. The profile keeps these from one report
// to the next, since clearing them all would take longer than most reports.
typedef struct wv_row_note {
    uint32_t report;   // the number of the one that it is for
    wv_routine_id row; // of a part, plus 1; 0 until it is asked for
    uint32_t place;    // of a row: its index among the routines, plus 1; 0 if it has none yet
    uint32_t times_on_path;
} wv_row_note;

static inline wv_row_note *wv_note_of(const wv_paths *paths, size_t id) {
    wv_row_note *note = &paths->profile->row_notes[id];
    if (note->report != paths->profile->report_count) {
        *note = (wv_row_note){.report = paths->profile->report_count};
    }
    return note;
}

// `paths` has its profile, options and `is_flat`. After a failure it must still be freed.
bool wv_paths_build(wv_paths *paths, bool is_sorted);
void wv_paths_free(wv_paths *paths);

// A task's first node is the end of the routine that switched to it. What that goes on to is the
// task's own outermost code.
static inline const wv_node *wv_node_above(const wv_node *node, const wv_node *root) {
    bool stands_alone = node->is_task || (node->parent->is_task && node->kind == WV_NODE_JUMPED);
    return stands_alone ? root : node->parent;
}

wv_path *wv_path_of(const wv_paths *paths, const wv_node *node);
wv_routine_id wv_row_of(const wv_paths *paths, wv_routine_id part);

// The scope at which a jump to a part would enter its row.
wv_scope wv_row_scope(const wv_paths *paths, wv_routine_id part);

// What a link adds to the row that it leads to.
wv_figures wv_link_figures(const wv_paths *paths, wv_link *link);

// The report from before the tree was emptied, if it is to be added in. Otherwise NULL.
const wv_report *wv_earlier_report(const wv_paths *paths);

void wv_add_cost(wv_cost *sum, wv_cost cost);

// All but the inclusive costs, which are not a plain sum.
void wv_add_figures(wv_figures *sum, const wv_figures *figures);
void wv_add_inclusive(wv_figures *sum, const wv_figures *figures);

#endif
