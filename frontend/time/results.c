// The results, as text or as JSON.
#include "profile/export/export.h"
#include "profile/text/table.h"
#include "profile/text/text.h"
#include "time/job.h"

#include <wyvern/inspect.h>

#include <inttypes.h>
#include <stdlib.h>

static char *name_input(const job *self, size_t index) {
    const char *setting = self->settings->sweeps.items[index];
    return format_text("%.*s", place_length(setting), setting);
}

// JSON

static json_t *inputs_json(const job *self, const int32_t *values) {
    json_t *object = allocated(json_object());
    for (size_t i = 0; i < self->sweep.input_count; i++) {
        char *place = name_input(self, i);
        json_t *key = text_json(place);
        json_object_set_new(object, json_string_value(key), allocated(json_integer(values[i])));
        json_decref(key);
        free(place);
    }
    return object;
}

static json_t *unread_json(const job *self, uint32_t unread) {
    json_t *names = allocated(json_array());
    for (size_t i = 0; i < self->sweep.input_count; i++) {
        char *place = name_input(self, i);
        if (unread >> i & 1) {
            json_array_append_new(names, text_json(place));
        }
        free(place);
    }
    return names;
}

static json_t *sweep_json(const job *self, const wv_sweep_result *result) {
    wv_registers r = result->worst_registers;
    return allocated(json_pack(
        "{so sI sI sf sI so so s{sisisisisisisisisi} so}", "routine",
        text_json(self->settings->routine), "runs", (json_int_t)result->runs, "min",
        (json_int_t)result->min, "mean", result->mean, "max", (json_int_t)result->max, "best",
        inputs_json(self, result->best), "worst", inputs_json(self, result->worst), "registers",
        "a", r.a, "b", r.b, "d", r.a << 8 | r.b, "x", r.x, "y", r.y, "u", r.u, "s", r.s, "dp", r.dp,
        "cc", r.cc, "unread", unread_json(self, result->unread)));
}

static void print_json(const job jobs[2], const wv_test_result *result, const char *fault,
                       json_t *annotation) {
    const job *self = &jobs[WV_NEW];
    json_t *object = sweep_json(self, &result->sweeps[WV_NEW]);
    if (self->settings->against != NULL) {
        json_object_set_new(object, "old", sweep_json(&jobs[WV_OLD], &result->sweeps[WV_OLD]));
    }
    if (self->settings->against != NULL || self->settings->expectations.count > 0) {
        json_object_set_new(object, "same", json_boolean(fault == NULL));
    }
    if (fault != NULL) {
        json_object_set_new(object, "input", inputs_json(self, result->sweeps[WV_NEW].stopped_on));
        json_object_set_new(object, "difference", text_json(fault));
    }
    if (annotation != NULL) {
        json_object_set_new(object, "annotation", annotation);
    }
    write_json(stdout, object);
    json_decref(object);
}

// Text

static void add_case(table *rows, const job *self, const wv_test_result *result, bool is_max) {
    const wv_sweep_result *old = &result->sweeps[WV_OLD], *new = &result->sweeps[WV_NEW];
    char *inputs = describe_inputs(self, is_max ? new->worst : new->best);
    table_name(rows, "%s", is_max ? "max" : "min");
    if (self->settings->against != NULL) {
        table_number(rows, is_max ? old->max : old->min);
    }
    table_number(rows, is_max ? new->max : new->min);
    table_cell(rows, "%s", inputs);
    free(inputs);
}

static void print_spread(const job *self, const wv_test_result *result) {
    bool has_old = self->settings->against != NULL;
    table rows = {.ends_with_text = true};
    table_titles(&rows, has_old ? "|old|new|first with" : "|cycles|first with");
    add_case(&rows, self, result, false);
    table_name(&rows, "mean");
    for (size_t i = has_old ? WV_OLD : WV_NEW; i < 2; i++) {
        table_cell(&rows, "%.1f", result->sweeps[i].mean);
    }
    add_case(&rows, self, result, true);
    table_print(&rows);
}

static void print_registers(const char *title, wv_registers r) {
    printf("%s: A=$%02X B=$%02X X=$%04X Y=$%04X U=$%04X S=$%04X DP=$%02X CC=%s\n", title, r.a, r.b,
           r.x, r.y, r.u, r.s, r.dp, wv_describe_flags(r.cc).text);
}

static void print_verdict(const time_settings *settings, const wv_test_result *result) {
    const wv_sweep_result *old = &result->sweeps[WV_OLD], *new = &result->sweeps[WV_NEW];
    if (settings->expectations.count > 0) {
        puts("The results are as expected.");
    }
    if (settings->against != NULL && new->mean == old->mean) {
        print_paragraph("The results are the same as in %s, and take as long.", settings->against);
    } else if (settings->against != NULL) {
        bool is_slower = new->mean > old->mean;
        print_paragraph("The results are the same as in %s, and take %.*f %s cycles%s.",
                        settings->against, new->runs > 1,
                        is_slower ? new->mean - old->mean : old->mean - new->mean,
                        is_slower ? "more" : "fewer", new->runs > 1 ? " on average" : "");
    }
}

static void print_text(const job *self, const wv_test_result *result) {
    const time_settings *settings = self->settings;
    const wv_sweep_result *new = &result->sweeps[WV_NEW];
    char *extent = new->arrivals == 0
                       ? format_text("through its return")
                       : format_text("up to %s%s", settings->until,
                                     new->arrivals < new->runs ? " or through its return" : "");
    if (self->sweep.input_count == 0) {
        print_paragraph("%s: %" PRIu64 " cycles, from its first instruction %s.", settings->routine,
                        new->max, extent);
        print_registers("After it", new->worst_registers);
    } else {
        print_paragraph("%s: %" PRIu64 " run%s, each from its first instruction %s.",
                        settings->routine, new->runs, plural(new->runs), extent);
        print_spread(self, result);
        print_registers("After min", new->best_registers);
        print_registers("After max", new->worst_registers);
    }
    free(extent);
    print_verdict(settings, result);
}

static void report_unread(const job *self, uint32_t unread) {
    fflush(stdout);
    for (size_t i = 0; i < self->sweep.input_count; i++) {
        char *place = name_input(self, i);
        if (unread >> i & 1) {
            report("%s was swept, but %s never read it", place, self->settings->routine);
        }
        free(place);
    }
}

void show_results(const job jobs[2], const wv_test_result *result, const char *fault) {
    const job *self = &jobs[WV_NEW];
    wv_routine_id routine = wv_profile_routine_at(self->profile, self->sweep.routine);
    wv_annotation *lines = NULL;
    if (self->settings->annotate && fault == NULL) {
        check_memory(wv_annotate_group(self->profile, routine, &lines));
    }
    if (self->settings->json) {
        print_json(jobs, result, fault,
                   lines == NULL ? NULL : annotation_json(self->profile, routine, lines));
    } else if (fault != NULL) {
        print_paragraph("%s: %s.", self->settings->routine, fault);
    } else {
        print_text(self, result);
        if (lines != NULL) {
            print_annotation(self->profile, routine, lines);
        }
    }
    if (fault == NULL) {
        report_unread(self, result->sweeps[WV_NEW].unread);
    }
    wv_annotation_destroy(lines);
}
