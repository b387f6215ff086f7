#include "profile/names.h"

#include <wyvern/place.h>

#include <stdlib.h>
#include <string.h>

_Static_assert((int)MAX_REPEATS <= (int)WV_MAX_RANGES, "--range could be given too often");

typedef named_routine place;

static bool find_place(const findings *self, const char *text, place *found) {
    *found = (place){.row = WV_NO_ROUTINE};
    for (size_t i = 0; i < self->settings->ranges.count; i++) {
        if (self->ranges[i].name != NULL && strcmp(self->ranges[i].name, text) == 0) {
            *found = (place){WV_ROUTINE_RANGE + (wv_routine_id)i, self->ranges[i].first, NULL};
            return true;
        }
    }
    // A routine with several names is shown with all of them, and a file's path has slashes too.
    const wv_symbols *symbols = self->run->symbols;
    const wv_target *target = wv_machine_target(self->run->machine);
    char *name = format_text("%.*s", (int)strcspn(text, strchr(text, ':') ? "" : "/"), text);
    wv_site site = {0};
    wv_find_place(symbols, target, name, &site, NULL);
    bool ok = session_find_address(self->run, name, &found->address);
    found->symbol = site.symbol != NULL && site.symbol->value == site.address ? site.symbol : NULL;
    free(name);
    return ok;
}

static bool find_routine_place(const findings *self, const char *text, place *found) {
    int row = find_choice("<irq>|<firq>|<nmi>|<wait>", text);
    *found = (place){.row = WV_ROUTINE_IRQ + (wv_routine_id)row};
    return row >= 0 || find_place(self, text, found);
}

static bool is_label(const wv_symbol *symbol) {
    return symbol != NULL && symbol->kind != WV_SYMBOL_CONSTANT;
}

named_routine find_named_routine(const findings *self, const char *text) {
    place found;
    find_routine_place(self, text, &found);
    return found;
}

bool is_named(const findings *self, named_routine found, const wv_routine *routine) {
    if (found.row != WV_NO_ROUTINE) {
        return routine->id == found.row;
    }
    return is_code(routine) && routine->first == found.address &&
           (!is_label(found.symbol) ||
            wv_symbol_is_at(self->run->symbols, found.symbol, routine->location));
}

bool find_routine(const findings *self, const char *text, wv_routine_id *routine) {
    place found = find_named_routine(self, text);
    *routine = found.row != WV_NO_ROUTINE ? found.row
               : is_label(found.symbol)   ? wv_profile_routine_named(self->profile, found.symbol)
                                          : wv_profile_routine_at(self->profile, found.address);
    const wv_routine *row = wv_report_find(self->report, found.address);
    if (found.row != WV_NO_ROUTINE || is_label(found.symbol)) {
        return true;
    }
    if (row != NULL && row->first == found.address) {
        *routine = row->id;
        return true;
    }
    return wv_profile_instruction(self->profile, found.address).runs > 0 ||
           report("'%s' never ran, and no routine is known to start there", text);
}

// Before the run

typedef struct reader {
    findings *found;
    named_places *places;
    wv_profile_options *options;
} reader;

static bool read_place(const reader *self, const char *text, bool may_be_row, place *found) {
    if (!(may_be_row ? find_routine_place : find_place)(self->found, text, found)) {
        return false;
    }
    if (is_label(found->symbol)) {
        self->places->labels[self->options->label_count++] = found->symbol;
    }
    return true;
}

static bool read_routines(const reader *self, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        place found;
        if (!read_place(self, names[i], true, &found)) {
            return false;
        }
    }
    return true;
}

static bool read_list(const reader *self, const char *const *names, size_t count,
                      uint16_t *addresses, const wv_symbol **labels) {
    for (size_t i = 0; i < count; i++) {
        place found;
        if (!read_place(self, names[i], false, &found)) {
            return false;
        }
        addresses[i] = found.address;
        labels[i] = is_label(found.symbol) ? found.symbol : NULL;
    }
    return true;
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

// What has a budget is a routine. A constant may be no address at all, unless it has laps.
static bool read_budget(const reader *self, const char *text, budget *item) {
    const char *equals = strrchr(text, '=');
    item->name = format_text("%.*s", (int)(equals - text), text);
    parse_number(equals + 1, INT64_MAX, &item->limit);
    place found;
    if (!read_place(self, item->name, true, &found)) {
        return false;
    }
    bool is_address = found.symbol == NULL || is_label(found.symbol);
    for (size_t i = 0; i < self->options->lap_count; i++) {
        is_address |= self->places->laps[i] == found.address;
    }
    if (found.row == WV_NO_ROUTINE && is_address) {
        self->places->routines[self->options->routine_count++] = found.address;
    }
    return true;
}

bool read_names(findings *self, named_places *places, wv_profile_options *options) {
    const profile_settings *settings = self->settings;
    const reader names = {self, places, options};
    options->ranges = self->ranges;
    options->range_count = settings->ranges.count;
    options->idle = places->idle;
    options->idle_count = settings->idle.count;
    options->idle_labels = self->idle_labels;
    options->laps = places->laps;
    options->lap_count = settings->laps.count;
    options->labels = places->labels;
    options->routines = places->routines;
    options->has_start = settings->start != NULL;
    options->has_stop = settings->stop != NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < settings->ranges.count; i++) {
        ok = read_range(self, settings->ranges.items[i], &self->ranges[i]);
    }
    ok = ok &&
         read_list(&names, settings->idle.items, settings->idle.count, places->idle,
                   self->idle_labels) &&
         read_list(&names, settings->laps.items, settings->laps.count, places->laps,
                   options->lap_labels) &&
         read_list(&names, &settings->start, options->has_start, &options->start,
                   &options->start_label) &&
         read_list(&names, &settings->stop, options->has_stop, &options->stop,
                   &options->stop_label) &&
         read_routines(&names, &settings->subtree, settings->subtree != NULL) &&
         read_routines(&names, settings->callers.items, settings->callers.count) &&
         read_routines(&names, settings->annotate.items, settings->annotate.count) &&
         read_routines(&names, settings->histograms.items, settings->histograms.count);
    for (size_t i = 0; ok && i < settings->budgets.count; i++) {
        ok = read_budget(&names, settings->budgets.items[i], &self->budgets[i]);
    }
    return ok;
}
