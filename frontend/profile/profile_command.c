#include "cli/files.h"
#include "profile/export/export.h"
#include "profile/export/lcov.h"
#include "profile/export/raster.h"
#include "profile/text/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct job {
    profile_settings settings;
    findings found;
    json_t *saved; // of --compare
    output_file outputs[EXPORT_COUNT];
    bool has_begun; // the fields before --from-field are over
    trace_writer *trace;
    raster_field raster;
} job;

static bool open_files(job *self) {
    const profile_settings *settings = &self->settings;
    for (size_t i = 0; i < EXPORT_COUNT; i++) {
        if (settings->exports[i] != NULL && !output_open(&self->outputs[i], settings->exports[i])) {
            return false;
        }
    }
    return true;
}

static void begin_if_due(job *self) {
    findings *found = &self->found;
    if (self->has_begun || session_field(found->run) < self->settings.from_field) {
        return;
    }
    self->has_begun = true;
    // With a start label, the profile clears itself.
    if (self->settings.from_field > 0 && self->settings.start == NULL) {
        wv_profile_clear(found->profile);
    }
    if (self->settings.tears) {
        check_memory(wv_tear_finder_create(found->profile, &found->tear_finder));
    }
    if (self->settings.exports[EXPORT_TRACE_EVENTS] != NULL) {
        self->trace = begin_trace_events(self->outputs[EXPORT_TRACE_EVENTS].stream, found);
    }
}

static bool after_field(void *context) {
    job *self = context;
    begin_if_due(self);
    if (self->settings.exports[EXPORT_RASTER] != NULL) {
        keep_raster_field(&self->raster, &self->found);
    }
    return true;
}

// Returns false if nothing was measured.
static bool check_window(const job *self) {
    const profile_settings *settings = &self->settings;
    wv_profile_phase phase = wv_profile_get_phase(self->found.profile);
    uint64_t fields = session_field(self->found.run);
    if (!self->has_begun) {
        return report("the run ended in field %" PRIu64 ", before --from-field", fields);
    }
    if (phase == WV_BEFORE_START) {
        return report("the run ended in field %" PRIu64 " without reaching %s", fields,
                      settings->start);
    }
    if (phase == WV_MEASURING && settings->stop != NULL) {
        report("the run ended in field %" PRIu64 " without reaching %s", fields, settings->stop);
    }
    return true;
}

static void report_limits(const wv_report *figures) {
    if (figures->abandoned_calls > 0) {
        report("%" PRIu64
               " calls were given up: the program calls without returning, and its stack "
               "has run right round memory",
               figures->abandoned_calls);
    }
    if (figures->tree_is_partial) {
        report("the call tree outgrew its memory: each routine's figures are whole, but the tree, "
               "callers and subtrees are not");
    }
}

static void print_text(const findings *found, const comparison *changes) {
    const profile_settings *settings = found->settings;
    print_summary(found);
    bool has_other_table = settings->tree || settings->fields || settings->tears ||
                           settings->callers.count + settings->annotate.count +
                                   settings->laps.count + settings->histograms.count >
                               0 ||
                           changes != NULL;
    if (!has_other_table || settings->opened.count > 0) {
        print_routines(found);
    }
    if (settings->tree) {
        print_tree(found);
    }
    for (size_t i = 0; i < settings->callers.count; i++) {
        print_callers(found, found->callers[i]);
    }
    for (size_t i = 0; i < settings->annotate.count; i++) {
        print_annotation(found->profile, found->annotated[i], found->group_annotations[i]);
    }
    for (size_t i = 0; i < settings->histograms.count; i++) {
        print_entry_costs(found, found->spread[i]);
    }
    if (settings->fields) {
        print_laps(found, "field", NULL, wv_profile_fields(found->profile));
    }
    if (settings->fields && found->pace.fields > 1) {
        print_laps(found, "game frame", NULL, wv_profile_game_frames(found->profile));
    }
    for (size_t i = 0; i < settings->laps.count; i++) {
        print_laps(found, "lap", settings->laps.items[i], wv_profile_laps(found->profile, i));
    }
    if (settings->tears) {
        print_tears(found);
    }
    if (changes != NULL) {
        print_comparison(changes);
    }
    if (settings->budgets.count > 0) {
        print_budgets(found);
    }
}

// Returns false if the saved profile measured something else.
static bool show(job *self) {
    const profile_settings *settings = &self->settings;
    FILE *saved = self->outputs[EXPORT_JSON].stream;
    bool needs_json = settings->json || saved != NULL || self->saved != NULL;
    json_t *json = needs_json ? profile_json(&self->found) : NULL;
    comparison changes = {0};
    if (self->saved != NULL && !are_comparable(settings->compare, self->saved, json)) {
        json_decref(json);
        return false;
    }
    if (self->saved != NULL) {
        changes = compare_profiles(settings->compare, self->saved, json);
        json_object_set_new(json, "comparison", comparison_json(&changes));
    }
    if (settings->prints_text) {
        print_text(&self->found, self->saved != NULL ? &changes : NULL);
    } else if (settings->json) {
        write_json(stdout, json);
    }
    if (saved != NULL) {
        write_json(saved, json);
    }
    free(changes.changes);
    json_decref(json);
    return true;
}

static bool write_exports(job *self) {
    static void (*const writers[EXPORT_COUNT])(FILE *, const findings *) = {
        [EXPORT_CSV] = write_csv,
        [EXPORT_CALLGRIND] = write_callgrind,
        [EXPORT_FOLDED] = write_folded,
    };
    for (size_t i = 0; i < EXPORT_COUNT; i++) {
        if (writers[i] != NULL && self->outputs[i].stream != NULL) {
            writers[i](self->outputs[i].stream, &self->found);
        }
    }
    FILE *lcov = self->outputs[EXPORT_LCOV].stream;
    if (lcov != NULL && !write_lcov(lcov, self->found.run, self->found.profile)) {
        return false;
    }
    output_file *raster = &self->outputs[EXPORT_RASTER];
    return (raster->stream == NULL ||
            write_raster(raster->stream, raster->path, &self->raster, &self->found)) &&
           output_commit_all(self->outputs, EXPORT_COUNT);
}

// A program that crashes, or a budget that is broken, still gets its report and its files.
static bool profile(job *self, session *run) {
    if (!begin_findings(&self->found, &self->settings, run) || !open_files(self)) {
        return false;
    }
    begin_if_due(self);
    bool ok = session_run(run, after_field, self);
    end_trace_events(self->trace);
    ok &= session_finish(run);
    if (!check_window(self) || !complete_findings(&self->found) ||
        !check_opened_rows(&self->found) || !show(self)) {
        return false;
    }
    ok &= write_exports(self);
    fflush(stdout);
    report_limits(self->found.report);
    return check_budgets(&self->found) && ok;
}

// A saved profile is compared on the machine that it names.
static bool read_comparison(job *self) {
    if (self->settings.compare == NULL) {
        return true;
    }
    self->saved = read_saved_profile(self->settings.compare);
    const char *name = json_string_value(json_object_get(self->saved, "machine"));
    session_options *chosen = &self->settings.session;
    for (wv_model model = 0; name != NULL && !chosen->model.given && model < WV_MODEL_COUNT;
         model++) {
        if (strcmp(wv_model_describe(model)->name, name) == 0) {
            chosen->model.given = true;
            chosen->model.value = model;
        }
    }
    return self->saved != NULL;
}

static int run(int argc, char **argv) {
    job *self = allocated(calloc(1, sizeof *self));
    read_profile_settings(&self->settings, argc, argv);
    session *opened = read_comparison(self) ? session_open(&self->settings.session) : NULL;
    bool ok = opened != NULL && profile(self, opened);
    for (size_t i = 0; i < EXPORT_COUNT; i++) {
        output_discard(&self->outputs[i]);
    }
    free_findings(&self->found);
    session_close(opened);
    json_decref(self->saved);
    free(self->raster.spans);
    free(self);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command profile_command = {
    .name = "profile",
    .operands = "[FILE]",
    .summary = "Run a program without a window, and show its cycles per routine",
    .description = "With no FILE, it profiles the demo. The run ends when the program returns, "
                   "after --frames, or on Ctrl-C. A ROUTINE or LABEL is a symbol, an address, or "
                   "the name of a --range. The table of routines is shown unless another is asked "
                   "for.",
    .max_operands = 1,
    .run = run,
};
