#include "profile/paths.h"

#include <stdlib.h>

void wv_add_cost(wv_cost *sum, wv_cost cost) {
    sum->cycles += cost.cycles;
    sum->ticks += cost.ticks;
}

void wv_add_figures(wv_figures *sum, const wv_figures *figures) {
    sum->calls += figures->calls;
    sum->jumps += figures->jumps;
    wv_add_cost(&sum->self, figures->self);
    wv_add_cost(&sum->waiting, figures->waiting);
    sum->min = figures->min < sum->min ? figures->min : sum->min;
    sum->max = figures->max > sum->max ? figures->max : sum->max;
    sum->mean += figures->mean;
    sum->ended += figures->ended;
}

uint64_t wv_link_calls(const wv_link *link) {
    return link->arrival == WV_BY_CALL || link->arrival == WV_BY_INTERRUPT ? link->count : 0;
}

uint64_t wv_link_jumps(const wv_link *link, const wv_routine_map *map) {
    wv_routine_id routine = wv_map_routine_of(map, link->to->part);
    bool moves = link->arrival == WV_BY_JUMP || link->arrival == WV_BY_FALLING;
    bool from_another =
        link->arrival == WV_BY_UNWINDING || (moves && link->from->parent != NULL &&
                                             wv_map_routine_of(map, link->from->part) != routine);
    return from_another && link->address == wv_map_first(map, routine) ? link->count : 0;
}

wv_path *wv_path_of(const wv_paths *paths, const wv_profile *profile, const wv_node *node) {
    return paths->of_node[node - profile->tree.nodes];
}

static wv_path *child_path(wv_paths *paths, wv_path *parent, wv_routine_id routine) {
    wv_path **bucket =
        &paths->buckets[wv_tree_bucket((uint64_t)(parent - paths->items) << 32 | routine)];
    for (wv_path *path = *bucket; path != NULL; path = path->next_in_bucket) {
        if (path->parent == parent && path->routine == routine) {
            return path;
        }
    }
    wv_path *path = &paths->items[paths->count++];
    *path = (wv_path){
        .parent = parent, .next_in_bucket = *bucket, .routine = routine, .figures = WV_NO_FIGURES};
    return *bucket = path;
}

static void add_nodes(wv_paths *paths, const wv_profile *profile, wv_routine_id subtree) {
    wv_path *root = paths->of_node[0] = paths->items;
    for (size_t i = 1; i < profile->tree.node_count; i++) {
        const wv_node *node = &profile->tree.nodes[i];
        wv_routine_id routine = wv_map_routine_of(&profile->map, node->part);
        wv_path *path = wv_path_of(paths, profile, node->parent);
        bool is_wanted = path != root || subtree == WV_NO_ROUTINE || subtree == routine;
        if (is_wanted && path->routine != routine) {
            path = child_path(paths, path, routine);
        }
        paths->of_node[i] = path;
        wv_add_cost(&path->figures.self, node->self);
        wv_add_cost(&path->figures.waiting, node->is_waiting ? node->self : (wv_cost){0});
    }
}

static void add_links(wv_paths *paths, const wv_profile *profile) {
    for (size_t i = 0; i < profile->tree.link_count; i++) {
        const wv_link *link = &profile->tree.links[i];
        wv_figures figures = {.calls = wv_link_calls(link),
                              .jumps = wv_link_jumps(link, &profile->map),
                              .min = link->min,
                              .max = link->max,
                              .mean = (double)link->ended_cycles,
                              .ended = link->ended};
        wv_add_figures(&wv_path_of(paths, profile, link->to)->figures, &figures);
    }
}

static void add_open_calls(wv_paths *paths, const wv_profile *profile) {
    uint64_t clock = profile->booked.cycles - profile->excluded;
    const wv_call_stack *calls = &profile->calls;
    for (const wv_frame *frame = calls->innermost; frame > calls->frames; frame--) {
        wv_figures *figures = &wv_path_of(paths, profile, frame->link->to)->figures;
        if (!frame->is_uncounted && clock - frame->start > figures->max) {
            figures->max = clock - frame->start;
        }
        clock = frame->is_interrupt ? frame->start : clock;
    }
}

static void add_earlier(wv_paths *paths, const wv_profile *profile) {
    for (size_t i = 0; i < profile->earlier->routine_count; i++) {
        const wv_routine *routine = &profile->earlier->routines[i];
        wv_path *path =
            child_path(paths, paths->items, wv_map_routine_of(&profile->map, routine->id));
        wv_add_figures(&path->figures, &routine->figures);
    }
}

static void add_up(wv_paths *paths) {
    for (wv_path *path = paths->items + paths->count - 1; path > paths->items; path--) {
        wv_add_cost(&path->figures.inclusive, path->figures.self);
        wv_add_cost(&path->figures.inclusive_waiting, path->figures.waiting);
        wv_add_cost(&path->parent->figures.inclusive, path->figures.inclusive);
        wv_add_cost(&path->parent->figures.inclusive_waiting, path->figures.inclusive_waiting);
    }
}

static int cheapest_first(const void *left, const void *right) {
    const wv_path *a = *(const wv_path *const *)left, *b = *(const wv_path *const *)right;
    uint64_t cost_a = a->figures.inclusive.ticks, cost_b = b->figures.inclusive.ticks;
    if (cost_a != cost_b) {
        return cost_a < cost_b ? -1 : 1;
    }
    return (a->routine < b->routine) - (a->routine > b->routine);
}

// Leaves out the paths on which nothing has happened since the figures were cleared.
static bool link_children(wv_paths *paths) {
    wv_path **order = calloc(paths->count, sizeof(wv_path *));
    if (order == NULL) {
        return false;
    }
    size_t count = 0;
    for (wv_path *path = paths->items + paths->count - 1; path > paths->items; path--) {
        const wv_figures *figures = &path->figures;
        if (figures->inclusive.ticks + figures->calls + figures->jumps > 0 ||
            path->first_child != NULL) {
            order[count++] = path;
            path->parent->first_child = path;
        }
    }
    for (size_t i = 0; i < count; i++) {
        order[i]->parent->first_child = NULL;
    }
    qsort((void *)order, count, sizeof(wv_path *), cheapest_first);
    for (size_t i = 0; i < count; i++) {
        order[i]->next_sibling = order[i]->parent->first_child;
        order[i]->parent->first_child = order[i];
    }
    free((void *)order);
    return true;
}

bool wv_paths_build(wv_paths *paths, const wv_profile *profile, wv_routine_id subtree,
                    bool with_open_calls) {
    bool with_earlier = profile->earlier != NULL && subtree == WV_NO_ROUTINE;
    size_t most = profile->tree.node_count + (with_earlier ? profile->earlier->routine_count : 0);
    *paths = (wv_paths){.items = malloc(most * sizeof(wv_path)),
                        .count = 1,
                        .of_node = (wv_path **)malloc(profile->tree.node_count * sizeof(wv_path *)),
                        .buckets = (wv_path **)calloc(1 << WV_TREE_BUCKET_BITS, sizeof(wv_path *))};
    if (paths->items == NULL || paths->of_node == NULL || paths->buckets == NULL) {
        return false;
    }
    paths->items[0] = (wv_path){.routine = WV_NO_ROUTINE};
    add_nodes(paths, profile, subtree);
    add_links(paths, profile);
    if (with_open_calls) {
        add_open_calls(paths, profile);
    }
    if (with_earlier) {
        add_earlier(paths, profile);
    }
    add_up(paths);
    return link_children(paths);
}

void wv_paths_free(wv_paths *paths) {
    free(paths->items);
    free((void *)paths->of_node);
    free((void *)paths->buckets);
}
