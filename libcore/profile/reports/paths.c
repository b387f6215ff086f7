#include "profile/reports/paths.h"

#include "profile/calls/open_calls.h"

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
    wv_add_cost(&sum->delay, figures->delay);
    sum->min = figures->min < sum->min ? figures->min : sum->min;
    sum->max = figures->max > sum->max ? figures->max : sum->max;
    sum->worst = figures->worst > sum->worst ? figures->worst : sum->worst;
    sum->mean += figures->mean;
    sum->ended += figures->ended;
    sum->any_has_ended |= figures->any_has_ended;
    sum->began_unseen |= figures->began_unseen;
}

void wv_add_inclusive(wv_figures *sum, const wv_figures *figures) {
    wv_add_cost(&sum->inclusive, figures->inclusive);
    wv_add_cost(&sum->inclusive_waiting, figures->inclusive_waiting);
    wv_add_cost(&sum->inclusive_delay, figures->inclusive_delay);
}

wv_routine_id wv_row_of(const wv_paths *paths, wv_routine_id part) {
    if (part >= WV_NO_ROUTINE) {
        return part;
    }
    wv_row_note *note = wv_note_of(paths, part);
    if (note->row == 0) {
        wv_routine_id routine = wv_map_routine_of(paths->profile->map, part);
        note->row =
            1 + (paths->options.grouped ? wv_map_group_of(paths->profile->map, routine) : routine);
    }
    return note->row - 1;
}

wv_scope wv_row_scope(const wv_paths *paths, wv_routine_id part) {
    wv_routine_map *map = paths->profile->map;
    if (!paths->options.grouped) {
        return WV_SCOPE_ROUTINE;
    }
    wv_routine_id row = wv_map_row_of(map, wv_map_routine_of(map, part));
    bool is_whole = row == wv_map_head_of(map, row) && !wv_map_is_main_loop(map, row);
    return is_whole ? WV_SCOPE_HEAD : WV_SCOPE_STAGE;
}

wv_figures wv_link_figures(const wv_paths *paths, wv_link *link) {
    wv_routine_map *map = paths->profile->map;
    wv_scope scope = WV_SCOPE_CALL;
    if (!wv_is_call(link->move.arrival)) {
        if (link->epoch != map->epoch) {
            wv_plan_link(map, link);
        }
        scope = wv_row_scope(paths, link->to->part);
        wv_routine_id stage = wv_map_stage_of(map, wv_map_routine_of(map, link->to->part));
        bool is_other_stage =
            scope == WV_SCOPE_STAGE && stage != wv_map_row_of(map, wv_map_routine_of(map, stage));
        if (!(link->begins >> scope & 1) || is_other_stage) {
            return WV_NO_FIGURES;
        }
    }
    wv_tally *tally = wv_link_tally(link, scope);
    uint64_t count = paths->options.in_game_frames ? link->framed_count : link->count;
    return (wv_figures){.calls = scope == WV_SCOPE_CALL ? count : 0,
                        .jumps = scope == WV_SCOPE_CALL ? 0 : count,
                        .min = tally->ended > 0 ? tally->min : UINT64_MAX,
                        .max = tally->max,
                        .mean = (double)tally->cycles,
                        .ended = tally->ended,
                        .worst = tally->worst > tally->max ? tally->worst : tally->max,
                        .any_has_ended = tally->ended > 0 || tally->unmeasured_has_ended,
                        .began_unseen = tally->began_unseen};
}

wv_path *wv_path_of(const wv_paths *paths, const wv_node *node) {
    return paths->of_node[node - paths->profile->tree.nodes];
}

static wv_path *child_path(wv_paths *paths, wv_path *parent, wv_routine_id row) {
    uint64_t key = (uint64_t)(parent - paths->items) << 20 | row;
    wv_path **bucket = &paths->buckets[key * 0x9E3779B97F4A7C15U >> paths->bucket_shift];
    for (wv_path *path = *bucket; path != NULL; path = path->next_in_bucket) {
        if (path->parent == parent && path->row == row) {
            return path;
        }
    }
    wv_path *path = &paths->items[paths->count++];
    *path = (wv_path){
        .parent = parent, .next_in_bucket = *bucket, .row = row, .figures = WV_NO_FIGURES};
    return *bucket = path;
}

static wv_path *path_above(const wv_paths *paths, const wv_node *node) {
    return paths->is_flat ? paths->items
                          : wv_path_of(paths, wv_node_above(node, paths->profile->tree.nodes));
}

static void add_nodes(wv_paths *paths) {
    const wv_call_tree *tree = &paths->profile->tree;
    wv_routine_id subtree = wv_row_of(paths, paths->options.subtree);
    wv_path *root = paths->of_node[0] = paths->items;
    for (size_t i = 1; i < tree->node_count; i++) {
        const wv_node *node = &tree->nodes[i];
        wv_routine_id row = wv_row_of(paths, node->part);
        wv_path *path = path_above(paths, node);
        bool is_wanted = path != root || subtree == WV_NO_ROUTINE || subtree == row;
        if (is_wanted && path->row != row) {
            path = child_path(paths, path, row);
        }
        paths->of_node[i] = path;
        wv_cost self = paths->options.in_game_frames ? node->framed : node->self;
        wv_add_cost(&path->figures.self, self);
        if (node->use != WV_TIME_WORK) {
            wv_add_cost(wv_is_waiting(node) ? &path->figures.waiting : &path->figures.delay, self);
        }
    }
}

static void add_links(wv_paths *paths) {
    wv_call_tree *tree = &paths->profile->tree;
    for (wv_link *link = tree->links; link < tree->links + tree->link_count; link++) {
        wv_figures figures = wv_link_figures(paths, link);
        wv_add_figures(&wv_path_of(paths, link->to)->figures, &figures);
    }
}

const wv_report *wv_earlier_report(const wv_paths *paths) {
    return paths->options.subtree == WV_NO_ROUTINE && !paths->options.in_game_frames
               ? paths->profile->earlier[paths->options.grouped]
               : NULL;
}

static void add_up(wv_paths *paths) {
    for (wv_path *path = paths->items + paths->count - 1; path > paths->items; path--) {
        wv_add_cost(&path->figures.inclusive, path->figures.self);
        wv_add_cost(&path->figures.inclusive_waiting, path->figures.waiting);
        wv_add_cost(&path->figures.inclusive_delay, path->figures.delay);
        wv_add_inclusive(&path->parent->figures, &path->figures);
    }
}

static int cheapest_first(const void *left, const void *right) {
    const wv_path *a = *(const wv_path *const *)left, *b = *(const wv_path *const *)right;
    uint64_t cost_a = a->figures.inclusive.ticks, cost_b = b->figures.inclusive.ticks;
    if (cost_a != cost_b) {
        return cost_a < cost_b ? -1 : 1;
    }
    return (a->row < b->row) - (a->row > b->row);
}

// Leaves out the paths on which nothing has happened since the figures were cleared.
static bool link_children(wv_paths *paths, bool is_sorted) {
    wv_path **order = (wv_path **)calloc(paths->count, sizeof(wv_path *));
    if (order == NULL) {
        return false;
    }
    size_t count = 0;
    for (wv_path *path = paths->items + paths->count - 1; path > paths->items; path--) {
        const wv_figures *figures = &path->figures;
        bool has_costs = figures->max > 0 && !paths->options.in_game_frames;
        if (figures->inclusive.ticks + figures->calls + figures->jumps > 0 || has_costs ||
            path->first_child != NULL) {
            order[count++] = path;
            path->parent->first_child = path;
        }
    }
    for (size_t i = 0; i < count; i++) {
        order[i]->parent->first_child = NULL;
    }
    if (is_sorted) {
        qsort((void *)order, count, sizeof(wv_path *), cheapest_first);
    }
    for (size_t i = 0; i < count; i++) {
        order[i]->next_sibling = order[i]->parent->first_child;
        order[i]->parent->first_child = order[i];
    }
    free((void *)order);
    return true;
}

bool wv_paths_build(wv_paths *paths, bool is_sorted) {
    const wv_report *earlier = wv_earlier_report(paths);
    size_t nodes = paths->profile->tree.node_count;
    size_t most = nodes + (earlier != NULL ? earlier->routine_count : 0);
    for (paths->bucket_shift = 63; (UINT64_MAX >> paths->bucket_shift) < most;) {
        paths->bucket_shift--;
    }
    paths->items = malloc(most * sizeof(wv_path));
    paths->of_node = (wv_path **)malloc(nodes * sizeof(wv_path *));
    paths->buckets =
        (wv_path **)calloc((size_t)(UINT64_MAX >> paths->bucket_shift) + 1, sizeof(wv_path *));
    wv_profile *profile = paths->profile;
    if (profile->row_notes == NULL) {
        profile->row_notes = calloc(WV_NO_ROUTINE, sizeof *profile->row_notes);
    }
    profile->report_count++;
    if (paths->items == NULL || paths->of_node == NULL || paths->buckets == NULL ||
        profile->row_notes == NULL) {
        return false;
    }
    paths->items[paths->count++] = (wv_path){.row = WV_NO_ROUTINE};
    wv_settle_costs(&paths->profile->histograms);
    add_nodes(paths);
    add_links(paths);
    for (size_t i = 0; earlier != NULL && i < earlier->routine_count; i++) {
        const wv_routine *routine = &earlier->routines[i];
        wv_add_figures(&child_path(paths, paths->items, wv_row_of(paths, routine->id))->figures,
                       &routine->figures);
    }
    add_up(paths);
    return link_children(paths, is_sorted);
}

void wv_paths_free(wv_paths *paths) {
    free(paths->items);
    free((void *)paths->of_node);
    free((void *)paths->buckets);
}
