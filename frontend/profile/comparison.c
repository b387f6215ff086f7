#include "profile/comparison.h"

#include "cli/files.h"
#include "cli/messages.h"
#include "profile/export/export.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_PROFILE = 256 * MEBIBYTE };

static bool is_count(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) && json_number_value(value) >= 0 &&
           json_number_value(value) <= (double)INT64_MAX;
}

static bool check_saved_profile(const char *path, const json_t *profile) {
    const json_t *version = json_object_get(profile, "version");
    if (json_number_value(version) > PROFILE_VERSION) {
        return report(
            "%s: this profile is of version %g, from a newer wyvern; this one reads up to "
            "version %d",
            path, json_number_value(version), PROFILE_VERSION);
    }
    const json_t *routines = json_object_get(profile, "routines");
    if (!json_is_array(routines) || !is_count(profile, "frames")) {
        return report("%s: not a saved profile; make one with --save or --json", path);
    }
    for (size_t i = 0; i < json_array_size(routines); i++) {
        const json_t *routine = json_array_get(routines, i);
        if (!json_is_string(json_object_get(routine, "name")) || !is_count(routine, "self") ||
            !is_count(routine, "calls")) {
            return report("%s: routine %zu lacks its name, its calls or its self cycles", path,
                          i + 1);
        }
    }
    return true;
}

json_t *read_saved_profile(const char *path) {
    file_contents file;
    if (!read_file(path, LARGEST_PROFILE, &file)) {
        return NULL;
    }
    const char *text = (const char *)file.bytes;
    bool is_utf16 = strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0;
    size_t start = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0, end = file.size;
    while (end > start && (text[end - 1] == '\0' || text[end - 1] == '\x1A')) {
        end--;
    }
    json_error_t error;
    json_t *profile = json_loadb(text + start, end - start, 0, &error);
    free(file.bytes);
    if (is_utf16) {
        report("%s: the file is UTF-16; save it as UTF-8, or make it with --save", path);
    } else if (profile == NULL) {
        report("%s:%d: not a saved profile: %s", path, error.line < 1 ? 1 : error.line, error.text);
    } else if (check_saved_profile(path, profile)) {
        return profile;
    }
    json_decref(profile);
    return NULL;
}

static double number_at(const json_t *object, const char *key) {
    return is_count(object, key) ? json_number_value(json_object_get(object, key)) : 0;
}

// A program that ends by itself has done the same work, however long that took.
static bool ran_for_set_time(const json_t *profile) {
    const char *end = json_string_value(json_object_get(profile, "ended"));
    return number_at(profile, "frames") > 0 &&
           (end == NULL || strcmp(end, "frames") == 0 || strcmp(end, "interrupted") == 0);
}

// Version 1 has no costs of entries by jump, no game frames, and no record of its options.
static bool is_first_version(const json_t *profile) {
    return number_at(profile, "version") < 2;
}

// What was measured

static bool is_of_subtree(const json_t *profile) {
    const json_t *fields = json_object_get(profile, "fields");
    return number_at(profile, "cycles") + 1 <
           number_at(fields, "count") * number_at(json_object_get(fields, "cycles"), "mean");
}

static bool has_item(const json_t *list, const json_t *item) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), item)) {
            return true;
        }
    }
    return false;
}

// The order of a list is no matter.
static bool is_same_option(const json_t *a, const json_t *b) {
    bool is_same = json_is_array(a) ? json_array_size(a) == json_array_size(b) : json_equal(a, b);
    for (size_t i = 0; i < json_array_size(a); i++) {
        is_same &= has_item(b, json_array_get(a, i));
    }
    return is_same;
}

static bool refuse(const char *path, const char *reason, const char *key) {
    return report("%s cannot be compared with this run: %s%s", path, reason, key);
}

bool are_comparable(const char *path, const json_t *before, const json_t *after) {
    const char *machine = json_string_value(json_object_get(before, "machine"));
    if (machine != NULL &&
        !json_equal(json_object_get(before, "machine"), json_object_get(after, "machine"))) {
        return refuse(path, "it was measured with --machine ", machine);
    }
    if (ran_for_set_time(before) != ran_for_set_time(after) && number_at(before, "frames") > 0 &&
        number_at(after, "frames") > 0) {
        return refuse(path, "one ran for a set time, and the other to its end", "");
    }
    if (is_first_version(before)) {
        bool has_subtree =
            json_is_string(json_object_get(json_object_get(after, "measured"), "subtree"));
        return is_of_subtree(before) == is_of_subtree(after) ||
               (is_of_subtree(before) && has_subtree) ||
               refuse(path, "they differ in --", "subtree");
    }
    const char *key;
    json_t *value;
    json_object_foreach(json_object_get(after, "measured"), key, value) {
        if (!is_same_option(value, json_object_get(json_object_get(before, "measured"), key))) {
            return refuse(path, "they differ in --", key);
        }
    }
    return true;
}

// What has changed

static const json_t *first_laps(const json_t *profile) {
    return json_array_get(json_object_get(profile, "laps"), 0);
}

// A faster build gets more done in a field, so the game's own frame is the better measure.
static comparison_unit unit_for(const json_t *before, const json_t *after) {
    if (!ran_for_set_time(before) || !ran_for_set_time(after)) {
        return PER_RUN;
    }
    if (is_first_version(before)) {
        return PER_FIELD;
    }
    if (number_at(json_object_get(before, "game_frames"), "count") > 0 &&
        number_at(json_object_get(after, "game_frames"), "count") > 0) {
        return PER_GAME_FRAME;
    }
    if (number_at(first_laps(before), "count") > 0 && number_at(first_laps(after), "count") > 0 &&
        json_equal(json_object_get(first_laps(before), "label"),
                   json_object_get(first_laps(after), "label"))) {
        return PER_LAP;
    }
    return number_at(before, "frames") != number_at(after, "frames") ? PER_FIELD : PER_RUN;
}

static double units_in(const json_t *profile, comparison_unit unit) {
    const double counts[] = {
        [PER_RUN] = 1,
        [PER_FIELD] = number_at(profile, "frames"),
        [PER_LAP] = number_at(first_laps(profile), "count"),
        [PER_GAME_FRAME] = number_at(json_object_get(profile, "game_frames"), "count"),
    };
    return counts[unit];
}

typedef struct side {
    const json_t *profile;
    bool is_after;
    bool has_only_call_costs; // as one of the two has
} side;

// Several routines may have one name, and then count as one.
static void add_routine(compared_figures *sum, const json_t *routine, const comparison *self,
                        side from) {
    const json_t *counts =
        self->unit == PER_GAME_FRAME ? json_object_get(routine, "in_game_frames") : routine;
    double scale = units_in(from.profile, self->unit);
    double calls = number_at(routine, "calls"), jumps = number_at(routine, "jumps");
    sum->is_present |= number_at(counts, "calls") + number_at(counts, "self") > 0;
    sum->busy += (number_at(counts, "self") - number_at(counts, "waiting")) / scale;
    sum->calls += number_at(counts, "calls") / scale;
    if (sum->is_present && calls + jumps > 0) {
        bool has_costs = is_count(routine, "mean") && !(from.has_only_call_costs && jumps > 0);
        double mean = has_costs ? number_at(routine, "mean")
                                : number_at(routine, "inclusive") / (calls + jumps);
        sum->entries += calls + jumps;
        sum->mean += (mean - sum->mean) * ((calls + jumps) / sum->entries);
        sum->max = fmax(sum->max, has_costs ? number_at(routine, "max") : mean);
        sum->has_costs = true;
    }
}

// `indices` has each name's place among the changes.
static void add_profile(comparison *self, json_t *indices, side from) {
    const json_t *routines = json_object_get(from.profile, "routines");
    for (size_t i = 0; i < json_array_size(routines); i++) {
        const json_t *routine = json_array_get(routines, i);
        const char *name = json_string_value(json_object_get(routine, "name"));
        if (json_object_get(indices, name) == NULL) {
            json_object_set_new(indices, name, allocated(json_integer((json_int_t)self->count)));
            self->changes[self->count++].name = name;
        }
        change *item = &self->changes[json_integer_value(json_object_get(indices, name))];
        add_routine(from.is_after ? &item->after : &item->before, routine, self, from);
    }
}

static bool differs(const change *item) {
    const compared_figures *a = &item->before, *b = &item->after;
    const double least = 0.05; // less would be shown as no change
    return a->is_present != b->is_present || fabs(a->calls - b->calls) >= least ||
           fabs(a->busy - b->busy) >= least || fabs(a->mean - b->mean) >= least ||
           fabs(a->max - b->max) >= least;
}

static int largest_first(const void *left, const void *right) {
    const change *a = left, *b = right;
    double size_a = fabs(a->after.busy - a->before.busy);
    double size_b = fabs(b->after.busy - b->before.busy);
    return size_a < size_b ? 1 : size_a > size_b ? -1 : strcmp(a->name, b->name);
}

comparison compare_profiles(const char *path, const json_t *before, const json_t *after) {
    size_t most = json_array_size(json_object_get(before, "routines")) +
                  json_array_size(json_object_get(after, "routines"));
    comparison self = {.path = path, .changes = allocated(calloc(most + 1, sizeof(change)))};
    self.unit = unit_for(before, after);
    json_t *indices = allocated(json_object());
    add_profile(&self, indices, (side){before, false, is_first_version(before)});
    add_profile(&self, indices, (side){after, true, is_first_version(before)});
    json_decref(indices);

    size_t changed = 0;
    for (size_t i = 0; i < self.count; i++) {
        self.busy_before += self.changes[i].before.busy;
        self.busy_after += self.changes[i].after.busy;
        if (differs(&self.changes[i])) {
            self.changes[changed++] = self.changes[i];
        }
    }
    self.count = changed;
    qsort(self.changes, self.count, sizeof *self.changes, largest_first);
    return self;
}
