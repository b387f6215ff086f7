// A report's routines, tree and edges, which are all sums over the paths.
#include "profile/paths.h"
#include "support/buffer.h"

#include <stdlib.h>
#include <string.h>

typedef struct owned_report {
    wv_report report; // first, so that a pointer to it is one to the whole
    wv_buffer routines, tree, edges, names;
} owned_report;

typedef struct routine_note {
    uint32_t row; // its index among the routines, plus 1; 0 if it has none yet
    uint32_t times_on_path;
} routine_note;

// Until `finish`, the tree and the edges hold ids in place of indices.
typedef struct builder {
    const wv_profile *profile;
    wv_paths paths;
    routine_note *notes; // by id
    owned_report *out;
    wv_routine spare; // stands in for a row once memory has run out
} builder;

static wv_figures *figures_of(builder *self, wv_routine_id id) {
    wv_buffer *routines = &self->out->routines;
    if (self->notes[id].row == 0) {
        wv_routine routine = {.id = id, .figures = WV_NO_FIGURES};
        wv_buffer_append(routines, &routine, sizeof routine);
        self->notes[id].row = (uint32_t)(routines->size / sizeof routine);
    }
    return routines->failed ? &self->spare.figures
                            : &((wv_routine *)routines->data)[self->notes[id].row - 1].figures;
}

static void add_edge(builder *self, wv_call_edge edge) {
    if (edge.caller != WV_NO_ROUTINE) {
        wv_buffer_append(&self->out->edges, &edge, sizeof edge);
    }
}

static void enter_path(builder *self, const wv_path *path, size_t depth) {
    wv_tree_node node = {.routine = path->routine, .depth = depth, .figures = path->figures};
    wv_buffer_append(&self->out->tree, &node, sizeof node);
    wv_figures *figures = figures_of(self, path->routine);
    wv_add_figures(figures, &path->figures);
    if (self->notes[path->routine].times_on_path++ == 0) {
        wv_add_cost(&figures->inclusive, path->figures.inclusive);
        wv_add_cost(&figures->inclusive_waiting, path->figures.inclusive_waiting);
        add_edge(self, (wv_call_edge){.caller = path->parent->routine,
                                      .callee = path->routine,
                                      .inclusive = path->figures.inclusive});
    }
}

static void walk_paths(builder *self) {
    const wv_path *root = self->paths.items;
    size_t depth = 0;
    for (const wv_path *path = root->first_child; path != NULL;) {
        enter_path(self, path, depth);
        if (path->first_child != NULL) {
            path = path->first_child;
            depth++;
            continue;
        }
        for (; path != root && path->next_sibling == NULL; path = path->parent, depth--) {
            self->notes[path->routine].times_on_path--;
        }
        if (path != root) {
            self->notes[path->routine].times_on_path--;
        }
        path = path->next_sibling;
    }
    self->out->report.total = root->figures.inclusive;
    self->out->report.waiting = root->figures.inclusive_waiting;
}

static void count_edges(builder *self) {
    const wv_profile *profile = self->profile;
    for (size_t i = 0; i < profile->tree.link_count; i++) {
        const wv_link *link = &profile->tree.links[i];
        const wv_path *callee = wv_path_of(&self->paths, profile, link->to);
        uint64_t calls = wv_link_calls(link), jumps = wv_link_jumps(link, &profile->map);
        const wv_path *caller =
            wv_path_of(&self->paths, profile, calls > 0 ? link->from : wv_node_call(link->from));
        // A caller that has not run since the figures were cleared has no row yet.
        if (calls + jumps > 0 && caller->parent != NULL && (calls > 0 || caller != callee)) {
            figures_of(self, caller->routine);
            add_edge(self, (wv_call_edge){caller->routine, callee->routine, calls, jumps, {0}});
        }
    }
}

// On a path of its own, an earlier routine's inclusive cost came to just its self cost.
static void add_earlier_callees(builder *self) {
    const wv_report *earlier = self->profile->earlier;
    for (size_t i = 0; i < earlier->routine_count; i++) {
        const wv_figures *from = &earlier->routines[i].figures;
        wv_figures *to =
            figures_of(self, wv_map_routine_of(&self->profile->map, earlier->routines[i].id));
        to->inclusive.cycles += from->inclusive.cycles - from->self.cycles;
        to->inclusive.ticks += from->inclusive.ticks - from->self.ticks;
        to->inclusive_waiting.cycles += from->inclusive_waiting.cycles - from->waiting.cycles;
        to->inclusive_waiting.ticks += from->inclusive_waiting.ticks - from->waiting.ticks;
    }
}

static void add_unused_routines(builder *self) {
    const wv_routine_map *map = &self->profile->map;
    bool has_labels = map->symbols != NULL && !map->by_calls;
    for (size_t i = 0; has_labels && i < wv_symbols_count(map->symbols); i++) {
        const wv_symbol *symbol = wv_symbols_get(map->symbols, i);
        if (symbol->kind == WV_SYMBOL_LABEL && !symbol->is_data && !symbol->is_system) {
            figures_of(self, wv_map_routine_at(map, symbol->value));
        }
    }
    for (wv_routine_id i = 0; i < map->range_count; i++) {
        figures_of(self, WV_ROUTINE_RANGE + i);
    }
}

// Finishing

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int busiest_first(const void *left, const void *right) {
    const wv_routine *a = left, *b = right;
    int order = compare(b->figures.self.ticks - b->figures.waiting.ticks,
                        a->figures.self.ticks - a->figures.waiting.ticks);
    order = order != 0 ? order : compare(b->figures.self.ticks, a->figures.self.ticks);
    return order != 0 ? order : compare(a->id, b->id);
}

static int by_caller(const void *left, const void *right) {
    const wv_call_edge *a = left, *b = right;
    return a->caller != b->caller ? compare(a->caller, b->caller) : compare(a->callee, b->callee);
}

static void finish_figures(wv_figures *figures) {
    figures->min = figures->ended > 0 ? figures->min : figures->max;
    figures->mean =
        figures->ended > 0 ? figures->mean / (double)figures->ended : (double)figures->max;
}

static void name_routines(builder *self, wv_routine *routines, size_t count) {
    wv_buffer *names = &self->out->names;
    for (size_t i = 0; i < count; i++) {
        size_t size = wv_profile_name(self->profile, routines[i].id, NULL, 0) + 1;
        char *name = wv_buffer_extend(names, size);
        wv_profile_name(self->profile, routines[i].id, name, name == NULL ? 0 : size);
        routines[i].constant = wv_constant_at(&self->profile->map, routines[i].id);
        if (routines[i].constant != NULL) {
            wv_buffer_append(names, routines[i].constant, strlen(routines[i].constant) + 1);
        }
    }
    const char *text = names->data;
    for (size_t i = 0; i < count && !names->failed; i++) {
        routines[i].name = text;
        text += strlen(text) + 1;
        if (routines[i].constant != NULL) {
            routines[i].constant = text;
            text += strlen(text) + 1;
        }
    }
}

static void finish_routines(builder *self) {
    const wv_routine_map *map = &self->profile->map;
    wv_routine *routines = self->out->routines.data;
    size_t count = self->out->report.routine_count;
    if (count > 0) {
        qsort(routines, count, sizeof *routines, busiest_first);
    }
    for (size_t i = 0; i < count; i++) {
        self->notes[routines[i].id].row = (uint32_t)i + 1;
        routines[i].first = wv_map_first(map, routines[i].id);
        routines[i].last = wv_map_last(map, routines[i].id);
        routines[i].is_system = wv_map_is_system(map, routines[i].id);
        finish_figures(&routines[i].figures);
    }
    name_routines(self, routines, count);
}

static void finish_tree(builder *self) {
    wv_tree_node *tree = self->out->tree.data;
    size_t size = self->out->tree.size / sizeof *tree;
    for (size_t i = 0; i < size; i++) {
        tree[i].routine = self->notes[tree[i].routine].row - 1;
        finish_figures(&tree[i].figures);
    }
    self->out->report.tree = tree;
    self->out->report.tree_size = size;
}

static void finish_edges(builder *self) {
    wv_call_edge *edges = self->out->edges.data;
    size_t count = self->out->edges.size / sizeof *edges, merged = 0;
    for (size_t i = 0; i < count; i++) {
        edges[i].caller = self->notes[edges[i].caller].row - 1;
        edges[i].callee = self->notes[edges[i].callee].row - 1;
    }
    if (count > 0) {
        qsort(edges, count, sizeof *edges, by_caller);
    }
    for (size_t i = 0; i < count; i++) {
        if (merged > 0 && by_caller(&edges[merged - 1], &edges[i]) == 0) {
            edges[merged - 1].calls += edges[i].calls;
            edges[merged - 1].jumps += edges[i].jumps;
            wv_add_cost(&edges[merged - 1].inclusive, edges[i].inclusive);
        } else {
            edges[merged++] = edges[i];
        }
    }
    self->out->report.edges = edges;
    self->out->report.edge_count = merged;
}

static bool has_failed(const owned_report *out) {
    return out->routines.failed || out->tree.failed || out->edges.failed || out->names.failed;
}

static bool fill(builder *self, wv_routine_id subtree, bool is_final) {
    if (!wv_paths_build(&self->paths, self->profile, subtree, is_final)) {
        return false;
    }
    walk_paths(self);
    if (self->profile->earlier != NULL && subtree == WV_NO_ROUTINE) {
        add_earlier_callees(self);
    }
    if (is_final) {
        count_edges(self);
    }
    if (is_final && subtree == WV_NO_ROUTINE) {
        add_unused_routines(self);
    }
    wv_report *report = &self->out->report;
    report->routines = self->out->routines.data;
    report->routine_count = self->out->routines.size / sizeof(wv_routine);
    report->tree_is_partial = self->profile->earlier != NULL;
    report->abandoned_calls = self->profile->abandoned_calls;
    if (is_final && !has_failed(self->out)) {
        finish_routines(self);
        finish_tree(self);
        finish_edges(self);
    }
    return !has_failed(self->out);
}

// One that is not final has only its routines' ids and unfinished figures. NULL if memory ran out.
static wv_report *make_report(const wv_profile *profile, wv_routine_id subtree, bool is_final) {
    builder self = {.profile = profile,
                    .notes = calloc(WV_NO_ROUTINE, sizeof(routine_note)),
                    .out = calloc(1, sizeof(owned_report))};
    bool ok = self.notes != NULL && self.out != NULL && fill(&self, subtree, is_final);
    wv_paths_free(&self.paths);
    free(self.notes);
    if (!ok) {
        wv_report_destroy((wv_report *)self.out);
    }
    return ok ? (wv_report *)self.out : NULL;
}

void wv_report_carry(wv_profile *profile) {
    wv_report *earlier = make_report(profile, WV_NO_ROUTINE, false);
    wv_report_destroy(profile->earlier);
    profile->earlier = earlier;
    profile->lost_figures |= earlier == NULL;
}

wv_status wv_profile_report(wv_profile *profile, wv_routine_id subtree, wv_report **report) {
    wv_ledger_catch_up(profile);
    *report = profile->lost_figures ? NULL : make_report(profile, subtree, true);
    return *report == NULL ? WV_ERROR_MEMORY : WV_OK;
}

void wv_report_destroy(wv_report *report) {
    owned_report *owned = (owned_report *)report;
    if (owned != NULL) {
        free(owned->routines.data);
        free(owned->tree.data);
        free(owned->edges.data);
        free(owned->names.data);
        free(owned);
    }
}

const wv_routine *wv_report_find(const wv_report *report, wv_routine_id id) {
    for (size_t i = 0; i < report->routine_count; i++) {
        if (report->routines[i].id == id) {
            return &report->routines[i];
        }
    }
    return NULL;
}
