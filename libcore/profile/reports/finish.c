#include "profile/reports/builder.h"

#include <stdlib.h>
#include <string.h>

typedef wv_report_builder builder;

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static void sort(wv_buffer *items, size_t size, int (*order)(const void *, const void *)) {
    if (items->size > 0) {
        qsort(items->data, items->size / size, size, order);
    }
}

// Routines

static uint64_t busy_ticks(const wv_figures *figures) {
    return figures->self.ticks - figures->waiting.ticks;
}

static int busiest_first(const void *left, const void *right) {
    const wv_routine *a = left, *b = right;
    int order = compare(busy_ticks(&b->figures), busy_ticks(&a->figures));
    order = order != 0 ? order : compare(b->figures.self.ticks, a->figures.self.ticks);
    return order != 0 ? order : compare(a->id, b->id);
}

static void finish_figures(wv_figures *figures) {
    figures->min = figures->ended > 0 ? figures->min : figures->max;
    figures->mean =
        figures->ended > 0 ? figures->mean / (double)figures->ended : (double)figures->max;
}

static void name_routines(builder *self, wv_routine *routines, size_t count) {
    const wv_profile *profile = self->paths.profile;
    wv_buffer *names = &self->out->names;
    size_t (*write_name)(const wv_profile *, wv_routine_id, char *, size_t) =
        self->paths.options.grouped ? wv_profile_group_name : wv_profile_name;
    for (size_t i = 0; i < count; i++) {
        size_t size = write_name(profile, routines[i].id, NULL, 0) + 1;
        char *name = wv_buffer_extend(names, size);
        write_name(profile, routines[i].id, name, name == NULL ? 0 : size);
        routines[i].constant = wv_constant_at(profile->map, routines[i].id);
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
    const wv_profile *profile = self->paths.profile;
    wv_routine *routines = self->out->routines.data;
    size_t count = self->out->report.routine_count;
    sort(&self->out->routines, sizeof *routines, busiest_first);
    for (size_t i = 0; i < count; i++) {
        wv_routine *routine = &routines[i];
        const wv_layer *layer = wv_map_layer_of(profile->map, routine->id);
        wv_note_of(&self->paths, routine->id)->place = (uint32_t)i + 1;
        routine->first = wv_map_first(profile->map, routine->id);
        routine->last = wv_map_last(profile->map, routine->id);
        routine->is_system =
            layer != NULL && (layer->is_system || profile->map->parts[routine->id].is_rom_hook);
        routine->location = wv_profile_location(profile, routine->id);
        routine->group =
            self->paths.options.grouped ? routine->id : wv_map_group_of(profile->map, routine->id);
        finish_figures(&routine->figures);
    }
    name_routines(self, routines, count);
}

static size_t place_of(const builder *self, size_t id) {
    return wv_note_of(&self->paths, id)->place - 1;
}

// Calls

static void finish_tree(builder *self) {
    wv_tree_node *tree = self->out->tree.data;
    size_t size = self->out->tree.size / sizeof *tree;
    for (size_t i = 0; i < size; i++) {
        tree[i].routine = place_of(self, tree[i].routine);
        finish_figures(&tree[i].figures);
    }
    self->out->report.tree = tree;
    self->out->report.tree_size = size;
}

static int edges_by_caller(const void *left, const void *right) {
    const wv_call_edge *a = left, *b = right;
    return a->caller != b->caller ? compare(a->caller, b->caller) : compare(a->callee, b->callee);
}

static void finish_edges(builder *self) {
    wv_call_edge *edges = self->out->edges.data;
    size_t count = self->out->edges.size / sizeof *edges, merged = 0;
    for (size_t i = 0; i < count; i++) {
        edges[i].caller = place_of(self, edges[i].caller);
        edges[i].callee = place_of(self, edges[i].callee);
    }
    sort(&self->out->edges, sizeof *edges, edges_by_caller);
    for (size_t i = 0; i < count; i++) {
        if (merged > 0 && edges_by_caller(&edges[merged - 1], &edges[i]) == 0) {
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

static int sites_by_caller(const void *left, const void *right) {
    const wv_call_site *a = left, *b = right;
    return a->caller != b->caller   ? compare(a->caller, b->caller)
           : a->callee != b->callee ? compare(a->callee, b->callee)
                                    : compare(a->address, b->address);
}

static void finish_sites(builder *self) {
    wv_call_site *sites = self->out->sites.data;
    size_t count = self->out->sites.size / sizeof *sites, merged = 0;
    for (size_t i = 0; i < count; i++) {
        sites[i].caller = place_of(self, sites[i].caller);
        sites[i].callee = place_of(self, sites[i].callee);
    }
    sort(&self->out->sites, sizeof *sites, sites_by_caller);
    for (size_t i = 0; i < count; i++) {
        if (merged > 0 && sites_by_caller(&sites[merged - 1], &sites[i]) == 0) {
            sites[merged - 1].entries += sites[i].entries;
            sites[merged - 1].cycles += sites[i].cycles;
        } else {
            sites[merged++] = sites[i];
        }
    }
    self->out->report.sites = sites;
    self->out->report.site_count = merged;
}

// Histograms

static bool is_rows_bin(const builder *self, const wv_histogram_bin *bin) {
    wv_routine_map *map = self->paths.profile->map;
    wv_scope scope = wv_row_scope(&self->paths, bin->part);
    wv_routine_id routine = wv_map_routine_of(map, bin->part);
    if (bin->scope == WV_SCOPE_PART) {
        return scope == WV_SCOPE_ROUTINE && routine == bin->part;
    }
    return bin->scope == WV_SCOPE_CALL ||
           (bin->scope == scope && (scope != WV_SCOPE_STAGE ||
                                    wv_map_stage_of(map, routine) == wv_map_row_of(map, routine)));
}

// Here a bin's `part` is the index of its routine.
static int bins_by_routine(const void *left, const void *right) {
    const wv_histogram_bin *a = left, *b = right;
    return a->part != b->part ? compare(a->part, b->part) : compare(a->index, b->index);
}

static void add_histograms(builder *self) {
    const wv_histograms *all = &self->paths.profile->histograms;
    wv_buffer chosen = {0};
    for (size_t i = 0; i < all->capacity; i++) {
        wv_histogram_bin bin = all->bins[i];
        if (bin.costs.count > 0 && is_rows_bin(self, &bin) &&
            wv_note_of(&self->paths, wv_row_of(&self->paths, bin.part))->place != 0) {
            bin.part = (wv_routine_id)place_of(self, wv_row_of(&self->paths, bin.part));
            wv_buffer_append(&chosen, &bin, sizeof bin);
        }
    }
    const wv_histogram_bin *bins = chosen.data;
    size_t count = chosen.size / sizeof *bins, used = 0;
    wv_lap_bin *merged = wv_buffer_extend(&self->out->bins, count * sizeof *merged);
    self->out->bins.failed |= chosen.failed;
    sort(&chosen, sizeof *bins, bins_by_routine);
    for (size_t i = 0; i < count && !self->out->bins.failed; i++) {
        wv_routine *routine = (wv_routine *)self->out->routines.data + bins[i].part;
        if (i == 0 || bins_by_routine(&bins[i - 1], &bins[i]) != 0) {
            routine->bins = routine->bin_count++ == 0 ? &merged[used] : routine->bins;
            used++;
        }
        wv_bin_add(&merged[used - 1], bins[i].costs);
    }
    free(chosen.data);
}

void wv_finish_report(wv_report_builder *self) {
    finish_routines(self);
    finish_tree(self);
    finish_edges(self);
    finish_sites(self);
    if (self->paths.options.histograms && self->paths.options.subtree == WV_NO_ROUTINE) {
        add_histograms(self);
    }
}
