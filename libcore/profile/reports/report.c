// A report's routines, tree and edges, which are all sums over the paths.
#include "profile/calls/open_calls.h"
#include "profile/reports/builder.h"

#include <stdlib.h>

typedef wv_report_builder builder;

static wv_figures *figures_of(builder *self, wv_routine_id id) {
    wv_buffer *routines = &self->out->routines;
    if (wv_note_of(&self->paths, id)->place == 0) {
        wv_routine routine = {.id = id, .figures = WV_NO_FIGURES};
        wv_buffer_append(routines, &routine, sizeof routine);
        wv_note_of(&self->paths, id)->place = (uint32_t)(routines->size / sizeof routine);
    }
    return routines->failed
               ? &self->spare.figures
               : &((wv_routine *)routines->data)[wv_note_of(&self->paths, id)->place - 1].figures;
}

static void add_edge(builder *self, wv_call_edge edge) {
    if (edge.caller != WV_NO_ROUTINE) {
        wv_buffer_append(&self->out->edges, &edge, sizeof edge);
    }
}

static void enter_path(builder *self, const wv_path *path, size_t depth, bool is_final) {
    wv_figures *figures = figures_of(self, path->row);
    wv_add_figures(figures, &path->figures);
    bool is_outermost = wv_note_of(&self->paths, path->row)->times_on_path++ == 0;
    if (is_outermost) {
        wv_add_inclusive(figures, &path->figures);
    }
    if (is_final) {
        wv_tree_node node = {.routine = path->row, .depth = depth, .figures = path->figures};
        wv_buffer_append(&self->out->tree, &node, sizeof node);
    }
    if (is_final && is_outermost) {
        add_edge(self, (wv_call_edge){.caller = path->parent->row,
                                      .callee = path->row,
                                      .inclusive = path->figures.inclusive});
    }
}

static void walk_paths(builder *self, bool is_final) {
    const wv_path *root = self->paths.items;
    size_t depth = 0;
    for (const wv_path *path = root->first_child; path != NULL;) {
        enter_path(self, path, depth, is_final);
        if (path->first_child != NULL) {
            path = path->first_child;
            depth++;
            continue;
        }
        for (; path != root && path->next_sibling == NULL; path = path->parent, depth--) {
            wv_note_of(&self->paths, path->row)->times_on_path--;
        }
        if (path != root) {
            wv_note_of(&self->paths, path->row)->times_on_path--;
        }
        path = path->next_sibling;
    }
    self->out->report.total = root->figures.inclusive;
    self->out->report.waiting = root->figures.inclusive_waiting;
    self->out->report.delay = root->figures.inclusive_delay;
}

static void count_edges(builder *self) {
    wv_call_tree *tree = &self->paths.profile->tree;
    for (wv_link *link = tree->links; link < tree->links + tree->link_count; link++) {
        wv_figures entries = wv_link_figures(&self->paths, link);
        wv_node *from = entries.calls > 0 ? link->from : wv_node_call(link->from);
        const wv_path *caller = wv_path_of(&self->paths, from);
        const wv_path *callee = wv_path_of(&self->paths, link->to);
        if (entries.calls + entries.jumps == 0 || caller->parent == NULL ||
            callee->parent == NULL || (entries.calls == 0 && (caller == callee || from->is_task))) {
            continue;
        }
        figures_of(self, caller->row); // one that has not run since the figures were cleared
        add_edge(self, (wv_call_edge){caller->row, callee->row, entries.calls, entries.jumps, {0}});
        bool is_own = wv_row_of(&self->paths, link->from->part) == caller->row;
        wv_call_site site = {.caller = caller->row,
                             .callee = callee->row,
                             .address = is_own
                                            ? link->move.site
                                            : wv_map_first(self->paths.profile->map, caller->row),
                             .entries = entries.calls + entries.jumps,
                             .cycles = (uint64_t)entries.mean};
        site.cycles += entries.ended < site.entries ? entries.max : 0;
        wv_buffer_append(&self->out->sites, &site, sizeof site);
    }
}

// On a path of its own, an earlier routine's inclusive cost came to just its self cost.
static void add_earlier_callees(builder *self, const wv_report *earlier) {
    for (size_t i = 0; i < earlier->routine_count; i++) {
        const wv_figures *from = &earlier->routines[i].figures;
        wv_figures below = {
            .inclusive = {from->inclusive.cycles - from->self.cycles,
                          from->inclusive.ticks - from->self.ticks},
            .inclusive_waiting = {from->inclusive_waiting.cycles - from->waiting.cycles,
                                  from->inclusive_waiting.ticks - from->waiting.ticks},
            .inclusive_delay = {from->inclusive_delay.cycles - from->delay.cycles,
                                from->inclusive_delay.ticks - from->delay.ticks}};
        wv_add_inclusive(figures_of(self, wv_row_of(&self->paths, earlier->routines[i].id)),
                         &below);
    }
}

static void add_flat_books(builder *self) {
    const wv_flat_row *rows = self->paths.profile->flat->rows[self->paths.options.grouped];
    for (wv_routine_id id = 0; id < WV_NO_ROUTINE; id++) {
        if (wv_map_layer_of(self->paths.profile->map, id) != NULL ||
            (id >= WV_ROUTINE_IRQ && id < WV_ROUTINE_OVERLAID)) {
            wv_routine_id row = wv_row_of(&self->paths, id);
            if (wv_note_of(&self->paths, row)->place != 0) {
                wv_flat_add_inclusive(&rows[id].inclusive, figures_of(self, row));
            }
        }
    }
}

typedef struct branch {
    uint32_t first_child, next_sibling, above; // indices of nodes; no child or sibling is 0
} branch;

// A row's inclusive cost is what the walk has passed when it leaves the row, less what it had when
// it came to it.
static void pass_row(builder *self, const wv_node *node, const wv_flat_clocks *passed,
                     bool leaves) {
    wv_routine_id row = wv_row_of(&self->paths, node->part);
    wv_row_note *note = wv_note_of(&self->paths, row);
    bool is_outermost = leaves ? --note->times_on_path == 0 : note->times_on_path++ == 0;
    if (is_outermost && row != WV_ROUTINE_WAIT) {
        wv_flat_clocks change = *passed;
        for (size_t use = 0; !leaves && use < WV_COUNT_OF(change.uses); use++) {
            change.uses[use] = (wv_cost){0 - change.uses[use].cycles, 0 - change.uses[use].ticks};
        }
        wv_flat_add_inclusive(&change, figures_of(self, row));
    }
}

// For a full tree, whose paths would take as much memory again.
static void add_inclusive_of_nodes(builder *self) {
    const wv_node *nodes = self->paths.profile->tree.nodes;
    size_t count = self->paths.profile->tree.node_count;
    branch *branches = calloc(count, sizeof *branches);
    if (branches == NULL) {
        self->out->routines.failed = true;
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        branches[i].above = (uint32_t)(wv_node_above(&nodes[i], nodes) - nodes);
        branches[i].next_sibling = branches[branches[i].above].first_child;
        branches[branches[i].above].first_child = i;
    }
    wv_flat_clocks passed = {0};
    for (uint32_t at = 0; at != 0 || branches[at].first_child != 0;) {
        uint32_t child = branches[at].first_child;
        if (child != 0) {
            branches[at].first_child = branches[child].next_sibling;
            pass_row(self, &nodes[child], &passed, false);
            wv_add_cost(&passed.uses[nodes[child].use], nodes[child].self);
        } else {
            pass_row(self, &nodes[at], &passed, true);
        }
        at = child != 0 ? child : branches[at].above;
    }
    free(branches);
}

// Flat paths gave each row only its self cost as its inclusive one.
static void replace_inclusive(builder *self, const wv_report *earlier) {
    wv_routine *routines = self->out->routines.data;
    for (size_t i = 0; i < self->out->routines.size / sizeof *routines; i++) {
        wv_figures *figures = &routines[i].figures;
        if (routines[i].id != WV_ROUTINE_WAIT) {
            figures->inclusive = figures->inclusive_waiting = figures->inclusive_delay =
                (wv_cost){0};
        }
    }
    (self->paths.profile->flat != NULL ? add_flat_books : add_inclusive_of_nodes)(self);
    for (size_t i = 0; earlier != NULL && i < earlier->routine_count; i++) {
        if (earlier->routines[i].id != WV_ROUTINE_WAIT) {
            wv_add_inclusive(figures_of(self, wv_row_of(&self->paths, earlier->routines[i].id)),
                             &earlier->routines[i].figures);
        }
    }
}

static void add_unused_routines(builder *self) {
    const wv_profile *profile = self->paths.profile;
    const wv_symbols *symbols = profile->options.by_calls ? NULL : profile->options.symbols;
    for (size_t i = 0; symbols != NULL && i < wv_symbols_count(symbols); i++) {
        const wv_symbol *symbol = wv_symbols_get(symbols, i);
        if (symbol->kind == WV_SYMBOL_LABEL && !symbol->is_data && !symbol->is_system) {
            figures_of(self, wv_row_of(&self->paths, wv_profile_routine_named(profile, symbol)));
        }
    }
    for (wv_routine_id i = 0; i < profile->options.range_count; i++) {
        figures_of(self, WV_ROUTINE_RANGE + i);
    }
}

static bool has_failed(const wv_owned_report *out) {
    return out->routines.failed || out->tree.failed || out->edges.failed || out->sites.failed ||
           out->bins.failed || out->names.failed;
}

static bool fill(builder *self, bool is_final) {
    const wv_profile *profile = self->paths.profile;
    if (!wv_paths_build(&self->paths, is_final)) {
        return false;
    }
    walk_paths(self, is_final);
    if (self->paths.is_flat && self->paths.options.subtree == WV_NO_ROUTINE &&
        !self->paths.options.in_game_frames) {
        replace_inclusive(self, wv_earlier_report(&self->paths));
    } else if (wv_earlier_report(&self->paths) != NULL) {
        add_earlier_callees(self, wv_earlier_report(&self->paths));
    }
    if (is_final && profile->flat == NULL) {
        count_edges(self);
    }
    if (is_final && self->paths.options.subtree == WV_NO_ROUTINE && !self->paths.options.grouped) {
        add_unused_routines(self);
    }
    wv_report *report = &self->out->report;
    report->routines = self->out->routines.data;
    report->routine_count = self->out->routines.size / sizeof(wv_routine);
    report->tree_is_partial = profile->earlier[0] != NULL || profile->flat != NULL;
    report->abandoned_calls = profile->abandoned_calls;
    if (is_final && !has_failed(self->out)) {
        wv_finish_report(self);
    }
    return !has_failed(self->out);
}

// One that is not final has only its routines' ids and unfinished figures. NULL if memory ran out.
static wv_report *make_report(wv_profile *profile, wv_report_options options, bool is_final) {
    builder self = {.paths = {.profile = profile,
                              .options = options,
                              .is_flat = profile->tree.is_flat || !is_final},
                    .out = calloc(1, sizeof(wv_owned_report))};
    bool ok = self.out != NULL && fill(&self, is_final);
    wv_paths_free(&self.paths);
    if (!ok) {
        wv_report_destroy((wv_report *)self.out);
    }
    return ok ? (wv_report *)self.out : NULL;
}

void wv_report_carry(wv_profile *profile) {
    for (size_t i = 0; i < WV_COUNT_OF(profile->earlier); i++) {
        wv_report *earlier = make_report(
            profile, (wv_report_options){.subtree = WV_NO_ROUTINE, .grouped = i > 0}, false);
        wv_report_destroy(profile->earlier[i]);
        profile->earlier[i] = earlier;
        profile->lost_figures |= earlier == NULL;
    }
}

wv_status wv_profile_report_with(wv_profile *profile, const wv_report_options *options,
                                 wv_report **report) {
    wv_ledger_catch_up(profile);
    wv_note_open_entries(profile, profile->calls.calls);
    wv_find_endless_routines(profile);
    if (profile->flat != NULL) {
        wv_flat_end_all(profile->flat);
        wv_flat_begin_all(profile);
    }
    *report = make_report(profile, *options, true);
    if (profile->lost_figures || profile->histograms.has_failed ||
        wv_map_has_failed(profile->map)) {
        wv_report_destroy(*report);
        *report = NULL;
    }
    return *report == NULL ? WV_ERROR_MEMORY : WV_OK;
}

wv_status wv_profile_report(wv_profile *profile, wv_routine_id subtree, wv_report **report) {
    return wv_profile_report_with(profile, &(wv_report_options){.subtree = subtree}, report);
}

void wv_report_destroy(wv_report *report) {
    wv_owned_report *owned = (wv_owned_report *)report;
    if (owned != NULL) {
        free(owned->routines.data);
        free(owned->tree.data);
        free(owned->edges.data);
        free(owned->sites.data);
        free(owned->bins.data);
        free(owned->names.data);
        free(owned);
    }
}

const wv_routine *wv_report_find(const wv_report *report, wv_routine_id id) {
    const wv_routine *at_address = NULL;
    for (size_t i = report->routine_count; i-- > 0;) {
        const wv_routine *routine = &report->routines[i];
        if (routine->id == id) {
            return routine;
        }
        at_address =
            routine->id >= WV_ROUTINE_OVERLAID && routine->first == id ? routine : at_address;
    }
    return at_address;
}
