// The call tree as a report shows it: one path for each chain of whole routines, with its figures.
#ifndef WV_PROFILE_PATHS_H
#define WV_PROFILE_PATHS_H

#include "profile/state.h"

// Figures that are still being added up have the sum of the calls in `mean`, and UINT64_MAX in
// `min` until a call has ended.
#define WV_NO_FIGURES ((wv_figures){.min = UINT64_MAX})

typedef struct wv_path {
    struct wv_path *parent;                     // the root has none, and is no routine
    struct wv_path *first_child, *next_sibling; // the dearest first
    struct wv_path *next_in_bucket;
    wv_routine_id routine;
    wv_figures figures;
} wv_path;

typedef struct wv_paths {
    wv_path *items; // the root first, and a parent before its children
    size_t count;
    wv_path **of_node; // by the index of a wv_node; the root for those outside the subtree
    wv_path **buckets;
} wv_paths;

// After a failure, `paths` must still be freed.
bool wv_paths_build(wv_paths *paths, const wv_profile *profile, wv_routine_id subtree,
                    bool with_open_calls);
void wv_paths_free(wv_paths *paths);

wv_path *wv_path_of(const wv_paths *paths, const wv_profile *profile, const wv_node *node);

// How many of a link's steps are calls, and how many are jumps.
uint64_t wv_link_calls(const wv_link *link);
uint64_t wv_link_jumps(const wv_link *link, const wv_routine_map *map);

void wv_add_cost(wv_cost *sum, wv_cost cost);

// All but the inclusive costs, which are not a plain sum.
void wv_add_figures(wv_figures *sum, const wv_figures *figures);

#endif
