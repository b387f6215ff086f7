#include "profile/export/export.h"

#include "profile/histogram.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BARS = 32 }; // of each routine, unless its histogram is asked for

json_t *text_json(const char *text) {
    json_t *value = json_string(text);
    if (value == NULL) {
        char *escaped = harmless_text(text);
        value = json_string(escaped);
        free(escaped);
    }
    return allocated(value);
}

void write_json(FILE *stream, const json_t *value) {
    json_dumpf(value, stream, JSON_INDENT(1) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    fputc('\n', stream);
}

static void set(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        allocated(NULL);
    }
}

static void set_number(json_t *object, const char *key, uint64_t number) {
    set(object, key, json_integer((json_int_t)number));
}

static json_t *set_object(json_t *object, const char *key) {
    set(object, key, json_object());
    return json_object_get(object, key);
}

static json_t *set_array(json_t *object, const char *key) {
    set(object, key, json_array());
    return json_object_get(object, key);
}

static json_t *append(json_t *array, json_t *value) {
    return allocated(json_array_append_new(array, value) == 0 ? value : NULL);
}

static json_t *append_named(json_t *array, const char *key, const char *name) {
    json_t *object = append(array, json_object());
    set(object, key, text_json(name));
    return object;
}

static json_t *append_routine(json_t *array, const char *key, const wv_profile *profile,
                              wv_routine_id routine) {
    char *name = routine_name(profile, routine);
    json_t *object = append_named(array, key, name);
    free(name);
    return object;
}

static void set_counts(json_t *object, const wv_figures *figures) {
    set_number(object, "calls", figures->calls);
    set_number(object, "jumps", figures->jumps);
    set_number(object, "self", figures->self.cycles);
    set_number(object, "inclusive", figures->inclusive.cycles);
    set_number(object, "waiting", figures->waiting.cycles);
    set_number(object, "delay", figures->delay.cycles);
}

static void set_figures(json_t *object, const wv_figures *figures) {
    bool has_costs = was_entered(figures);
    set_counts(object, figures);
    set(object, "min", has_costs ? json_integer((json_int_t)figures->min) : json_null());
    set(object, "mean", has_costs ? json_real(figures->mean) : json_null());
    set(object, "max", has_costs ? json_integer((json_int_t)figures->max) : json_null());
    set_number(object, "inclusive_waiting", figures->inclusive_waiting.cycles);
    set_number(object, "inclusive_delay", figures->inclusive_delay.cycles);
}

static void set_histogram(json_t *object, const wv_lap_bin *bins, size_t count) {
    json_t *items = set_array(object, "histogram");
    for (size_t i = 0; i < count; i++) {
        json_t *bin = append(items, json_object());
        set_number(bin, "min", bins[i].min);
        set_number(bin, "max", bins[i].max);
        set_number(bin, "count", bins[i].count);
    }
}

static void set_entry_costs(json_t *object, const findings *found, const wv_routine *routine) {
    for (size_t i = 0; i < found->settings->histograms.count; i++) {
        if (found->spread[i] == routine->id) {
            set_histogram(object, routine->bins, routine->bin_count);
            return;
        }
    }
    wv_lap_bin bars[MOST_BARS];
    set_histogram(object, bars, make_bars(routine->bins, routine->bin_count, bars, MOST_BARS));
}

// By id. The caller frees it.
static const wv_routine **index_routines(const wv_report *report) {
    const wv_routine **index =
        (const wv_routine **)allocated(calloc(WV_NO_ROUTINE, sizeof(wv_routine *)));
    for (size_t i = 0; report != NULL && i < report->routine_count; i++) {
        index[report->routines[i].id] = &report->routines[i];
    }
    return index;
}

static void add_routines(json_t *routines, const findings *found) {
    const wv_report *report = found->report;
    const wv_routine **framed = index_routines(found->in_game_frames[0]);
    const wv_routine **groups = index_routines(found->grouped);
    for (size_t i = 0; i < report->routine_count; i++) {
        const wv_routine *routine = &report->routines[i];
        json_t *object = append_named(routines, "name", routine->name);
        set_number(object, "address", routine->first);
        set_figures(object, &routine->figures);
        set(object, "field_share", json_real(field_share(found, routine->figures.self.ticks)));
        set(object, "inclusive_field_share",
            json_real(field_share(found, routine->figures.inclusive.ticks)));
        set(object, "boot_rom", json_boolean(routine->is_system));
        if (routine->constant != NULL) {
            set(object, "constant", text_json(routine->constant));
        }
        if (groups[routine->group] != NULL &&
            strcmp(groups[routine->group]->name, routine->name) != 0) {
            set(object, "row", text_json(groups[routine->group]->name));
        }
        if (framed[routine->id] != NULL) {
            set_counts(set_object(object, "in_game_frames"), &framed[routine->id]->figures);
        }
        if (was_entered(&routine->figures)) {
            set_entry_costs(object, found, routine);
        }
    }
    free((void *)framed);
    free((void *)groups);
}

static void add_edges(json_t *edges, const wv_report *report) {
    for (size_t i = 0; i < report->edge_count; i++) {
        const wv_call_edge *edge = &report->edges[i];
        json_t *object = append_named(edges, "caller", report->routines[edge->caller].name);
        set(object, "callee", text_json(report->routines[edge->callee].name));
        set_number(object, "calls", edge->calls);
        set_number(object, "jumps", edge->jumps);
        set_number(object, "inclusive", edge->inclusive.cycles);
    }
}

static void add_tree(json_t *tree, const wv_report *report) {
    for (size_t i = 0; i < report->tree_size; i++) {
        json_t *object = append_named(tree, "name", report->routines[report->tree[i].routine].name);
        set_number(object, "depth", report->tree[i].depth);
        set_figures(object, &report->tree[i].figures);
    }
}

static void set_spread(json_t *object, uint64_t min, uint64_t total, uint64_t count, uint64_t max) {
    set_number(object, "min", min);
    set(object, "mean", json_real((double)total / (double)count));
    set_number(object, "max", max);
}

static void set_moment(json_t *object, const findings *found, uint64_t ticks) {
    wv_beam beam = beam_in_run(found, ticks);
    set_number(object, "field", beam.field);
    set_number(object, "line", beam.line);
}

static void set_laps(json_t *object, const findings *found, const wv_laps *laps, bool with_bins) {
    set_number(object, "count", laps->count);
    if (laps->count == 0) {
        return;
    }
    set_spread(set_object(object, "cycles"), laps->min_cycles, laps->total.cycles, laps->count,
               laps->max_cycles);
    set_spread(set_object(object, "busy"), laps->min_busy, laps->total.cycles - laps->total.waiting,
               laps->count, laps->max_busy);
    set(object, "mean_delay", json_real((double)laps->total.delay / (double)laps->count));
    json_t *worst = set_object(object, "worst");
    set_moment(worst, found, laps->worst.start_ticks);
    set_number(worst, "cycles", laps->worst.cycles);
    set_number(worst, "waiting", laps->worst.waiting);
    json_t *shares = set_array(worst, "routines");
    for (size_t i = 0; i < laps->worst_share_count; i++) {
        const wv_lap_share *share = &laps->worst_shares[i];
        json_t *item = append_routine(shares, "name", found->profile, share->routine);
        set_number(item, "self", share->cycles);
        set_number(item, "waiting", share->waiting);
        set_number(item, "delay", share->delay);
    }
    if (with_bins) {
        set_histogram(object, laps->bins, laps->bin_count);
    }
}

static void set_tears(json_t *object, const findings *found) {
    const wv_tears *tears = wv_tears_found(found->tear_finder);
    set_number(object, "count", tears->total);
    json_t *routines = set_array(object, "routines");
    for (size_t i = 0; i < tears->routine_count && tears->routines[i].torn_calls > 0; i++) {
        json_t *item = append_routine(routines, "name", found->profile, tears->routines[i].routine);
        set_number(item, "drawing_calls", tears->routines[i].drawing_calls);
        set_number(item, "torn_calls", tears->routines[i].torn_calls);
    }
    json_t *calls = set_array(object, "calls");
    for (const wv_tear *tear = tears->tears; tear < tears->tears + tears->tear_count; tear++) {
        json_t *item = append_routine(calls, "name", found->profile, tear->routine);
        set_moment(set_object(item, "from"), found, tear->start_ticks);
        set_moment(set_object(item, "to"), found, tear->end_ticks);
        set_number(item, "first_shown", tear->first_field - found->run->first_field);
        set_number(item, "last_shown", tear->last_field - found->run->first_field);
        set_number(item, "row", tear->row);
    }
}

json_t *annotation_json(const wv_profile *profile, wv_routine_id routine,
                        const wv_annotation *lines) {
    json_t *object = allocated(json_object());
    char *name = routine_name(profile, routine);
    set(object, "name", text_json(name));
    free(name);
    json_t *items = set_array(object, "lines");
    for (const wv_annotated_line *line = lines->lines; line < lines->lines + lines->line_count;
         line++) {
        json_t *item = append_named(items, "text", line->text);
        set_number(item, "address", line->address);
        set_number(item, "runs", line->cost.runs);
        set_number(item, "cycles", line->cost.cycles);
        if (line->is_branch) {
            set_number(item, "taken", line->cost.taken);
        }
        if (line->source != NULL) {
            set(item, "file", text_json(line->source->file));
            set_number(item, "line", line->source->number);
        }
        if (line->source != NULL && line->source->assembly != NULL) {
            set(item, "assembly", text_json(line->source->assembly));
        }
    }
    return object;
}

static void add_budgets(json_t *budgets, const findings *found) {
    for (size_t i = 0; i < found->settings->budgets.count; i++) {
        const budget *item = &found->budgets[i];
        json_t *object = append_named(budgets, "name", item->name);
        set_number(object, "budget", item->limit);
        set(object, "worst",
            item->result.verdict == WV_BUDGET_NEVER_RAN
                ? json_null()
                : json_integer((json_int_t)item->result.worst));
        set(object, "kept", json_boolean(item->result.verdict == WV_BUDGET_KEPT));
    }
}

static void add_what_was_asked(json_t *object, const findings *found) {
    const profile_settings *settings = found->settings;
    if (settings->tree) {
        add_tree(set_array(object, "tree"), found->report);
    }
    json_t *laps = settings->laps.count > 0 ? set_array(object, "laps") : NULL;
    for (size_t i = 0; i < settings->laps.count; i++) {
        set_laps(append_named(laps, "label", settings->laps.items[i]), found,
                 wv_profile_laps(found->profile, i), true);
    }
    json_t *annotations = settings->annotate.count > 0 ? set_array(object, "annotations") : NULL;
    for (size_t i = 0; i < settings->annotate.count; i++) {
        append(annotations,
               annotation_json(found->profile, found->annotated[i], found->annotations[i]));
    }
    if (settings->tears) {
        set_tears(set_object(object, "tears"), found);
    }
    if (settings->budgets.count > 0) {
        add_budgets(set_array(object, "budgets"), found);
    }
}

static void set_name(json_t *object, const char *key, const char *name) {
    set(object, key, name == NULL ? json_null() : text_json(name));
}

// By the options' own names. A range is known by its name, since its addresses move with the code.
static void set_what_was_measured(json_t *object, const findings *found) {
    const profile_settings *settings = found->settings;
    set_name(object, "subtree", settings->subtree);
    set_name(object, "start", settings->start);
    set_name(object, "stop", settings->stop);
    set(object, "by-calls", json_boolean(settings->by_calls));
    json_t *idle = set_array(object, "idle"), *ranges = set_array(object, "range");
    for (size_t i = 0; i < settings->idle.count; i++) {
        append(idle, text_json(settings->idle.items[i]));
    }
    for (size_t i = 0; i < settings->ranges.count; i++) {
        append(ranges, text_json(found->ranges[i].name));
    }
}

static void set_game_frames(json_t *object, const findings *found) {
    set_laps(object, found, wv_profile_game_frames(found->profile), found->settings->fields);
    set_number(object, "fields", found->pace.fields);
    set_number(object, "late", found->pace.late_frames);
    set(object, "found_by", json_string(found->pace.flips_pages ? "page flips" : "waits"));
}

json_t *profile_json(const findings *found) {
    static const char *const ends[] = {
        [SESSION_FRAMES_DONE] = "frames",
        [SESSION_RETURNED] = "returned",
        [SESSION_STOPPED] = "stop",
        [SESSION_CRASHED] = "crashed",
        [SESSION_INTERRUPTED] = "interrupted",
    };
    const wv_report *report = found->report;
    json_t *object = allocated(json_object());
    set(object, "format", json_string("wyvern-profile"));
    set_number(object, "version", PROFILE_VERSION);
    set(object, "program", text_json(found->run->name));
    set(object, "machine", json_string(found->model->name));
    set(object, "ended", json_string(ends[found->run->end]));
    set_number(object, "cycles", report->total.cycles);
    set_number(object, "waiting", report->waiting.cycles);
    set_number(object, "delay", report->delay.cycles);
    set_what_was_measured(set_object(object, "measured"), found);
    set_number(object, "frames", measured_frames(found));
    set_number(object, "cycles_per_field", found->model->ticks_per_field / WV_TICKS_PER_CYCLE);
    set(object, "tree_is_partial", json_boolean(report->tree_is_partial));
    set_number(object, "abandoned_calls", report->abandoned_calls);
    add_routines(set_array(object, "routines"), found);
    add_edges(set_array(object, "edges"), report);
    set_laps(set_object(object, "fields"), found, wv_profile_fields(found->profile),
             found->settings->fields);
    if (found->in_game_frames[0] != NULL) {
        set_game_frames(set_object(object, "game_frames"), found);
    }
    add_what_was_asked(object, found);
    return object;
}

static json_t *compared_json(const compared_figures *figures) {
    if (!figures->is_present) {
        return json_null();
    }
    json_t *object = json_object();
    set(object, "busy", json_real(figures->busy));
    set(object, "calls", json_real(figures->calls));
    set(object, "mean", figures->has_costs ? json_real(figures->mean) : json_null());
    set(object, "max", figures->has_costs ? json_real(figures->max) : json_null());
    return object;
}

json_t *comparison_json(const comparison *changes) {
    json_t *object = json_object();
    static const char *const units[] = {[PER_RUN] = "run",
                                        [PER_FIELD] = "field",
                                        [PER_LAP] = "lap",
                                        [PER_GAME_FRAME] = "game frame"};
    set(object, "per", json_string(units[changes->unit]));
    set(object, "per_field", json_boolean(changes->unit == PER_FIELD));
    set(object, "busy_before", json_real(changes->busy_before));
    set(object, "busy_after", json_real(changes->busy_after));
    json_t *items = set_array(object, "changes");
    for (size_t i = 0; i < changes->count; i++) {
        json_t *item = append_named(items, "name", changes->changes[i].name);
        set(item, "before", compared_json(&changes->changes[i].before));
        set(item, "after", compared_json(&changes->changes[i].after));
    }
    return object;
}
