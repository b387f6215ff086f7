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

// Several routines may have one name, and then count as one.
static void add_routine(compared_figures *sum, const json_t *routine, double scale) {
    double calls = number_at(routine, "calls") / scale;
    sum->is_present |= calls + number_at(routine, "self") > 0;
    sum->busy += (number_at(routine, "self") - number_at(routine, "waiting")) / scale;
    if (calls > 0) {
        double mean = is_count(routine, "mean") ? number_at(routine, "mean")
                                                : number_at(routine, "inclusive") / scale / calls;
        sum->mean += (mean - sum->mean) * (calls / (sum->calls + calls));
        sum->max = fmax(sum->max, number_at(routine, "max"));
        sum->calls += calls;
        sum->was_called = true;
    }
}

// `indices` has each name's place among the changes.
static void add_profile(comparison *self, json_t *indices, const json_t *profile, bool is_after) {
    double scale = self->is_per_field ? number_at(profile, "frames") : 1;
    const json_t *routines = json_object_get(profile, "routines");
    for (size_t i = 0; i < json_array_size(routines); i++) {
        const json_t *routine = json_array_get(routines, i);
        const char *name = json_string_value(json_object_get(routine, "name"));
        if (json_object_get(indices, name) == NULL) {
            json_object_set_new(indices, name, allocated(json_integer((json_int_t)self->count)));
            self->changes[self->count++].name = name;
        }
        change *item = &self->changes[json_integer_value(json_object_get(indices, name))];
        add_routine(is_after ? &item->after : &item->before, routine, scale);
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
    self.is_per_field = ran_for_set_time(before) && ran_for_set_time(after) &&
                        number_at(before, "frames") != number_at(after, "frames");
    json_t *indices = allocated(json_object());
    add_profile(&self, indices, before, false);
    add_profile(&self, indices, after, true);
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
