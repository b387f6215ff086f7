#include "profile/findings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)MAX_REPEATS <= (int)WV_MAX_RANGES, "--range could be given too often");

char *routine_name(const wv_profile *profile, wv_routine_id part) {
    wv_routine_id routine = wv_profile_routine_of(profile, part);
    size_t size = wv_profile_name(profile, routine, NULL, 0) + 1;
    char *name = allocated(malloc(size));
    wv_profile_name(profile, routine, name, size);
    return name;
}

bool is_code(const wv_routine *routine) {
    return routine->id < WV_ROUTINE_IRQ || routine->id >= WV_ROUTINE_RANGE;
}

// Names

// What a name on the command line stands for: a row that is no code's own, or else an address.
typedef struct place {
    wv_routine_id row;
    uint16_t address;
} place;

static bool find_place(const findings *self, const char *text, place *found) {
    *found = (place){.row = WV_NO_ROUTINE};
    for (size_t i = 0; i < self->settings->ranges.count; i++) {
        if (self->ranges[i].name != NULL && strcmp(self->ranges[i].name, text) == 0) {
            *found = (place){WV_ROUTINE_RANGE + (wv_routine_id)i, self->ranges[i].first};
            return true;
        }
    }
    // A routine with several names is shown with all of them.
    char *name = format_text("%.*s", (int)strcspn(text, "/"), text);
    bool ok = session_find_address(self->run, name, &found->address);
    free(name);
    return ok;
}

static bool find_address(const findings *self, const char *text, uint16_t *address) {
    place found;
    bool ok = find_place(self, text, &found);
    *address = found.address;
    return ok;
}

static bool find_routine_place(const findings *self, const char *text, place *found) {
    int row = find_choice("<irq>|<firq>|<nmi>|<wait>", text);
    *found = (place){.row = WV_ROUTINE_IRQ + (wv_routine_id)row};
    return row >= 0 || find_place(self, text, found);
}

// The routine of that name, or WV_NO_ROUTINE if none has been found to start there.
static wv_routine_id routine_named(const findings *self, const char *text) {
    place found;
    find_routine_place(self, text, &found);
    if (found.row != WV_NO_ROUTINE) {
        return found.row;
    }
    wv_routine_id routine = wv_profile_routine_at(self->profile, found.address);
    bool starts_here = routine < WV_ROUTINE_RANGE
                           ? routine == found.address
                           : self->ranges[routine - WV_ROUTINE_RANGE].first == found.address;
    return starts_here ? routine : WV_NO_ROUTINE;
}

static bool find_routine(const findings *self, const char *text, wv_routine_id *routine) {
    *routine = routine_named(self, text);
    uint16_t address;
    if (*routine != WV_NO_ROUTINE || !find_address(self, text, &address)) {
        return *routine != WV_NO_ROUTINE;
    }
    // An instruction that ran stands for its routine.
    *routine = wv_profile_routine_at(self->profile, address);
    return wv_profile_instruction(self->profile, address).runs > 0 ||
           report("'%s' never ran, and no routine is known to start there", text);
}

static bool read_range(findings *self, const char *text, wv_named_range *range) {
    const char *first = strchr(text, '=') + 1, *dots = strstr(first, "..");
    char *first_text = format_text("%.*s", (int)(dots - first), first);
    bool ok = session_find_address(self->run, first_text, &range->first) &&
              session_find_address(self->run, dots + 2, &range->last) &&
              (range->first <= range->last || report("the range %s ends before it begins", text));
    free(first_text);
    char *name = format_text("%.*s", (int)(first - 1 - text), text);
    for (const wv_named_range *other = self->ranges; ok && other < range; other++) {
        ok = strcmp(other->name, name) != 0 || report("two ranges are named '%s'", name);
    }
    range->name = name;
    return ok;
}

static bool find_addresses(const findings *self, const text_list *names, uint16_t *addresses) {
    for (size_t i = 0; i < names->count; i++) {
        if (!find_address(self, names->items[i], &addresses[i])) {
            return false;
        }
    }
    return true;
}

static bool are_known(const findings *self, const char *const *names, size_t count) {
    place found;
    for (size_t i = 0; i < count; i++) {
        if (!find_routine_place(self, names[i], &found)) {
            return false;
        }
    }
    return true;
}

static bool read_budgets(findings *self) {
    for (size_t i = 0; i < self->settings->budgets.count; i++) {
        const char *text = self->settings->budgets.items[i], *equals = strrchr(text, '=');
        const char *name = self->budgets[i].name = format_text("%.*s", (int)(equals - text), text);
        parse_number(equals + 1, INT64_MAX, &self->budgets[i].limit);
        if (!are_known(self, &name, 1)) {
            return false;
        }
    }
    return true;
}

// The run

bool begin_findings(findings *self, const profile_settings *settings, session *run) {
    self->settings = settings;
    self->run = run;
    self->model = wv_model_describe(wv_machine_model(run->machine));
    uint16_t idle[MAX_REPEATS], laps[MAX_REPEATS];
    wv_profile_options options = {
        .symbols = run->symbols,
        .ranges = self->ranges,
        .range_count = settings->ranges.count,
        .idle = idle,
        .idle_count = settings->idle.count,
        .laps = laps,
        .lap_count = settings->laps.count,
        .has_start = settings->start != NULL,
        .has_stop = settings->stop != NULL,
        .not_before = (run->first_field + settings->from_field) * self->model->ticks_per_field,
        .by_calls = settings->by_calls,
        .in_call = session_is_in_call(run),
        .timeline = settings->exports[EXPORT_RASTER] != NULL,
    };
    bool ok = true;
    for (size_t i = 0; ok && i < settings->ranges.count; i++) {
        ok = read_range(self, settings->ranges.items[i], &self->ranges[i]);
    }
    ok = ok && find_addresses(self, &settings->idle, idle) &&
         find_addresses(self, &settings->laps, laps) &&
         (!options.has_start || find_address(self, settings->start, &options.start)) &&
         (!options.has_stop || find_address(self, settings->stop, &options.stop)) &&
         are_known(self, &settings->subtree, settings->subtree != NULL) &&
         are_known(self, settings->callers.items, settings->callers.count) &&
         are_known(self, settings->annotate.items, settings->annotate.count) && read_budgets(self);
    if (ok) {
        check_memory(wv_profile_create(run->machine, &options, &self->profile));
    }
    return ok;
}

static void measure_budget(findings *self, budget *item) {
    const wv_routine *routine = wv_report_find(self->report, routine_named(self, item->name));
    if (routine != NULL && routine->figures.calls > 0) {
        item->kind = BUDGET_OF_CALLS;
        item->worst = routine->figures.max;
        return;
    }
    for (size_t i = 0; i < self->settings->laps.count; i++) {
        const wv_laps *laps = wv_profile_laps(self->profile, i);
        if (strcmp(self->settings->laps.items[i], item->name) == 0 && laps->count > 0) {
            item->kind = BUDGET_OF_LAPS;
            item->worst = laps->max_busy;
        }
    }
}

bool complete_findings(findings *self) {
    const profile_settings *settings = self->settings;
    check_memory(wv_profile_report(self->profile, WV_NO_ROUTINE, &self->report));
    self->elapsed = self->report->total;
    if (settings->subtree != NULL) {
        wv_routine_id subtree;
        if (!find_routine(self, settings->subtree, &subtree)) {
            return false;
        }
        wv_report_destroy(self->report);
        check_memory(wv_profile_report(self->profile, subtree, &self->report));
    }
    for (size_t i = 0; i < settings->callers.count; i++) {
        if (!find_routine(self, settings->callers.items[i], &self->callers[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < settings->annotate.count; i++) {
        if (!find_routine(self, settings->annotate.items[i], &self->annotated[i])) {
            return false;
        }
        check_memory(wv_annotate(self->profile, self->annotated[i], &self->annotations[i]));
    }
    for (size_t i = 0; i < settings->budgets.count; i++) {
        measure_budget(self, &self->budgets[i]);
    }
    return true;
}

void free_findings(findings *self) {
    wv_tear_finder_destroy(self->tear_finder);
    wv_profile_destroy(self->profile);
    wv_report_destroy(self->report);
    for (size_t i = 0; i < MAX_REPEATS; i++) {
        wv_annotation_destroy(self->annotations[i]);
        free(self->budgets[i].name);
        free((char *)self->ranges[i].name);
    }
}

// Questions

bool is_kept(const budget *self) {
    return self->kind != BUDGET_UNUSED && self->worst <= self->limit;
}

bool check_budgets(const findings *self) {
    bool ok = true;
    for (const budget *item = self->budgets; item < self->budgets + self->settings->budgets.count;
         item++) {
        if (item->kind == BUDGET_UNUSED) {
            ok = report("%s was never called, so its budget cannot be checked", item->name);
        } else if (!is_kept(item)) {
            ok = report("%s is over its budget: its worst %s took %" PRIu64 " cycles of %" PRIu64,
                        item->name, item->kind == BUDGET_OF_LAPS ? "lap" : "call", item->worst,
                        item->limit);
        }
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
