#include "profile/findings.h"

#include "profile/names.h"

#include <inttypes.h>
#include <stdlib.h>

static char *name_by(size_t (*write)(const wv_profile *, wv_routine_id, char *, size_t),
                     const wv_profile *profile, wv_routine_id routine) {
    size_t size = write(profile, routine, NULL, 0) + 1;
    char *name = allocated(malloc(size));
    write(profile, routine, name, size);
    return name;
}

char *routine_name(const wv_profile *profile, wv_routine_id part) {
    return name_by(wv_profile_name, profile, wv_profile_routine_of(profile, part));
}

char *group_name(const wv_profile *profile, wv_routine_id part) {
    return name_by(wv_profile_group_name, profile, wv_profile_group_of(profile, part));
}

bool is_code(const wv_routine *routine) {
    return routine->id < WV_ROUTINE_IRQ || routine->id >= WV_ROUTINE_RANGE;
}

bool was_entered(const wv_figures *figures) {
    return figures->calls + figures->jumps > 0;
}

// The run

bool begin_findings(findings *self, const profile_settings *settings, session *run) {
    self->settings = settings;
    self->run = run;
    self->model = wv_model_describe(wv_machine_model(run->machine));
    wv_profile_options options = {
        .symbols = run->symbols,
        .not_before = (run->first_field + settings->from_field) * self->model->ticks_per_field,
        .by_calls = settings->by_calls,
        .in_call = session_is_in_call(run),
        .timeline = settings->exports[EXPORT_RASTER] != NULL,
    };
    named_places places;
    bool ok = read_names(self, &places, &options);
    if (ok) {
        check_memory(wv_profile_create(run->machine, &options, &self->profile));
    }
    return ok;
}

// Where a name means several routines, the worst verdict stands.
static void measure_budget(findings *self, budget *item) {
    static const int weights[] = {[WV_BUDGET_NEVER_RAN] = 0,
                                  [WV_BUDGET_KEPT] = 1,
                                  [WV_BUDGET_NEVER_ENDED] = 2,
                                  [WV_BUDGET_BEGAN_UNSEEN] = 3,
                                  [WV_BUDGET_BROKEN] = 4};
    wv_budget_result *sum = &item->result;
    sum->verdict = WV_BUDGET_NEVER_RAN;
    named_routine name = find_named_routine(self, item->name);
    for (size_t i = 0; i < self->report->routine_count; i++) {
        wv_budget_result one;
        if (is_named(self, name, &self->report->routines[i])) {
            check_memory(
                wv_check_budget(self->profile, self->report->routines[i].id, item->limit, &one));
            sum->verdict =
                weights[one.verdict] > weights[sum->verdict] ? one.verdict : sum->verdict;
            sum->worst = one.worst > sum->worst ? one.worst : sum->worst;
            sum->is_of_laps = one.is_of_laps;
        }
    }
}

static bool find_routines(const findings *self, const text_list *names, wv_routine_id *routines) {
    for (size_t i = 0; i < names->count; i++) {
        if (!find_routine(self, names->items[i], &routines[i])) {
            return false;
        }
    }
    return true;
}

// Frames in which only the boot ROM and its interrupt work are a wait for a key, and no game's.
static bool has_own_work(const wv_report *report) {
    for (size_t i = 0; i < report->routine_count; i++) {
        const wv_routine *routine = &report->routines[i];
        bool is_interrupt = routine->id >= WV_ROUTINE_IRQ && routine->id <= WV_ROUTINE_NMI;
        if (!routine->is_system && !is_interrupt &&
            routine->figures.self.ticks > routine->figures.waiting.ticks) {
            return true;
        }
    }
    return false;
}

static void take_reports(findings *self, wv_report_options options) {
    if (options.subtree != WV_NO_ROUTINE) {
        wv_report_destroy(self->report);
        check_memory(wv_profile_report_with(self->profile, &options, &self->report));
    }
    options.grouped = true;
    check_memory(wv_profile_report_with(self->profile, &options, &self->grouped));
    self->labels = self->report;
    self->rows = self->grouped;

    self->pace = wv_profile_game_pace(self->profile);
    if (self->pace.fields == 0 || self->report->tree_is_partial) {
        return;
    }
    for (size_t i = 0; i < 2; i++) {
        options =
            (wv_report_options){.subtree = options.subtree, .grouped = i, .in_game_frames = true};
        check_memory(wv_profile_report_with(self->profile, &options, &self->in_game_frames[i]));
    }
    if (options.subtree == WV_NO_ROUTINE && !has_own_work(self->in_game_frames[0])) {
        self->pace = (wv_game_pace){0};
        for (size_t i = 0; i < 2; i++) {
            wv_report_destroy(self->in_game_frames[i]);
            self->in_game_frames[i] = NULL;
        }
    } else if (!self->settings->totals && self->in_game_frames[0]->total.ticks > 0) {
        self->game_frames = wv_profile_game_frames(self->profile);
        self->labels = self->in_game_frames[0];
        self->rows = self->in_game_frames[1];
    }
}

bool complete_findings(findings *self) {
    const profile_settings *settings = self->settings;
    wv_report_options options = {.subtree = WV_NO_ROUTINE, .histograms = true};
    check_memory(wv_profile_report_with(self->profile, &options, &self->report));
    self->elapsed = self->report->total;
    if ((settings->subtree != NULL && !find_routine(self, settings->subtree, &options.subtree)) ||
        !find_routines(self, &settings->callers, self->callers) ||
        !find_routines(self, &settings->annotate, self->annotated) ||
        !find_routines(self, &settings->histograms, self->spread)) {
        return false;
    }
    for (size_t i = 0; i < settings->budgets.count; i++) {
        measure_budget(self, &self->budgets[i]);
    }
    for (size_t i = 0; i < settings->annotate.count; i++) {
        check_memory(wv_annotate(self->profile, self->annotated[i], &self->annotations[i]));
        check_memory(
            wv_annotate_group(self->profile, self->annotated[i], &self->group_annotations[i]));
    }
    take_reports(self, options);
    return true;
}

void free_findings(findings *self) {
    wv_tear_finder_destroy(self->tear_finder);
    wv_profile_destroy(self->profile);
    wv_report_destroy(self->report);
    wv_report_destroy(self->grouped);
    wv_report_destroy(self->in_game_frames[0]);
    wv_report_destroy(self->in_game_frames[1]);
    for (size_t i = 0; i < MAX_REPEATS; i++) {
        wv_annotation_destroy(self->annotations[i]);
        wv_annotation_destroy(self->group_annotations[i]);
        free(self->budgets[i].name);
        free((char *)self->ranges[i].name);
    }
}

// Questions

static bool check_budget(const budget *item) {
    const char *unit = item->result.is_of_laps ? "lap" : "entry";
    switch (item->result.verdict) {
    case WV_BUDGET_KEPT:
        return true;
    case WV_BUDGET_BROKEN:
        return report("%s is over its budget: its worst %s took %" PRIu64 " cycles of %" PRIu64,
                      item->name, unit, item->result.worst, item->limit);
    case WV_BUDGET_NEVER_ENDED:
        return report("no %s of %s ended, so its budget cannot be checked", unit, item->name);
    case WV_BUDGET_BEGAN_UNSEEN:
        return report("%s was already running as the run began, so its budget cannot be checked; "
                      "--from-field or --start can leave that entry out",
                      item->name);
    default:
        return report("%s was never called or jumped to, so its budget cannot be checked",
                      item->name);
    }
}

bool check_budgets(const findings *self) {
    bool ok = true;
    for (size_t i = 0; i < self->settings->budgets.count; i++) {
        ok &= check_budget(&self->budgets[i]);
    }
    return ok;
}

uint64_t measured_frames(const findings *self) {
    uint64_t end = wv_machine_ticks(self->run->machine);
    return beam_in_run(self, end).field - beam_in_run(self, end - self->elapsed.ticks).field;
}

double field_share(const findings *self, uint64_t ticks) {
    uint64_t field = self->model->ticks_per_field;
    return (double)ticks / (double)(self->elapsed.ticks > field ? self->elapsed.ticks : field);
}

wv_beam beam_in_run(const findings *self, uint64_t ticks) {
    wv_beam beam = wv_beam_at(wv_machine_model(self->run->machine), ticks);
    beam.field -= self->run->first_field;
    return beam;
}
