#include "compare/verdict.h"

#include "profile/export/export.h"
#include "profile/text/table.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FIELDS_WORTH_A_WORD = 50 }; // at the end, with no arrival

static const char *const build_names[] = {"old", "new"};

static const wv_target *target_of(const outcome *self, size_t build) {
    return wv_machine_target(self->runs[build]->machine);
}

static wv_text name_arrival(const outcome *self, size_t build) {
    return wv_name_place(self->runs[build]->symbols, target_of(self, build),
                         self->result.builds[build].at);
}

static bool is_at_end(const outcome *self) {
    return self->result.builds[WV_OLD].end != WV_END_ARRIVED;
}

// Why it could not tell, or NULL if it could. The caller frees it.
static char *explain_doubt(const outcome *self) {
    static const char *const deeds[] = {"arrives there again", "returns", "crashes",
                                        "neither arrives nor returns"};
    const wv_comparison *result = &self->result;
    const wv_build_result *old = &result->builds[WV_OLD], *new = &result->builds[WV_NEW];
    wv_text at = name_arrival(self, WV_OLD);
    switch (result->verdict) {
    case WV_NO_GAME_FRAME:
        return format_text("no game frame was found in %" PRIu64 " fields, and the program did not "
                           "return; name a label with --at, or give more --frames",
                           old->fields);
    case WV_NO_ARRIVAL:
        return format_text("neither build arrived at %s in %" PRIu64 " fields", at.text,
                           old->fields);
    case WV_BUILD_CRASHED: {
        size_t build = old->end == WV_END_CRASHED ? WV_OLD : WV_NEW;
        char *reason = session_explain_stop(self->runs[build], WV_STOP_LOCKED);
        char *text =
            format_text("the %s build crashed after %" PRIu64 " arrival%s: %s", build_names[build],
                        result->arrivals, plural(result->arrivals), reason);
        free(reason);
        return text;
    }
    case WV_UNEVEN:
        return !result->has_at
                   ? format_text("only the %s build returns",
                                 build_names[old->end == WV_END_RETURNED ? WV_OLD : WV_NEW])
                   : format_text("after %" PRIu64 " arrival%s at %s, the old build %s, but the "
                                 "new one %s",
                                 result->arrivals, plural(result->arrivals), at.text,
                                 deeds[old->end], deeds[new->end]);
    case WV_LOST_TRACK:
        return format_text("they are the same at %" PRIu64 " arrival%s at %s, but neither arrives "
                           "after field %" PRIu64 ", and they differ at the end; choose another "
                           "label with --at, or give --frames %" PRIu64,
                           result->arrivals, plural(result->arrivals), at.text,
                           old->last_arrival_field, old->last_arrival_field + 1);
    case WV_ONLY_AT_START:
        return format_text("the builds arrive at %s only as they start, and then run on to field "
                           "%" PRIu64 "; leave out --at, or name a label in the main loop",
                           at.text, old->fields);
    case WV_CANCELLED:
        return format_text("it was interrupted after %" PRIu64 " arrivals", result->arrivals);
    default:
        return NULL;
    }
}

static const wv_source_line *line_of_writer(const outcome *self, size_t build) {
    return wv_symbols_line_at_location(self->runs[build]->symbols,
                                       self->result.builds[build].writer);
}

// Text

static void print_writer(const outcome *self, size_t build) {
    const wv_build_result *result = &self->result.builds[build];
    printf("  %s  $%02X  ", build_names[build], result->value);
    if (!result->has_writer) {
        puts("not written since the start");
        return;
    }
    const wv_source_line *line = line_of_writer(self, build);
    wv_location writer = result->writer;
    fputs("written by ", stdout);
    print_safely(stdout, wv_name_location(self->runs[build]->symbols, writer).text);
    if (line != NULL && *line->file != '\0') {
        fputs(" (", stdout);
        print_safely(stdout, line->file);
        printf(":%" PRIu32 ")", line->number);
    }
    if (wv_same_byte(writer, wv_target_locate(target_of(self, build), writer.address))) {
        wv_instruction instruction = wv_disassemble_at(target_of(self, build), writer.address);
        printf(": %s %s", instruction.mnemonic, instruction.operand);
    }
    uint64_t age = self->result.arrivals + is_at_end(self) - 1 - result->written_arrival;
    if (age > 0 && result->written_arrival < self->result.arrivals) {
        printf(", %" PRIu64 " frame%s earlier", age, plural(age));
    }
    putchar('\n');
}

static void print_difference(const outcome *self) {
    const wv_comparison *result = &self->result;
    const wv_build_result *old = &result->builds[WV_OLD], *new = &result->builds[WV_NEW];
    char *when = is_at_end(self) ? format_text("at the end")
                                 : format_text("at arrival %" PRIu64 " at %s", result->arrivals,
                                               name_arrival(self, WV_OLD).text);
    print_paragraph("Different %s, in field %" PRIu64 ".", when, old->fields);
    free(when);
    char *moved = old->address != new->address
                      ? format_text(" ($%04X in the new build)", new->address)
                      : format_text("%s", "");
    if (result->difference == WV_IN_DISPLAY_MODE) {
        print_paragraph("The display mode differs, at $%04X:", old->address);
    } else {
        wv_text name =
            wv_name_data(self->runs[WV_OLD]->symbols, target_of(self, WV_OLD), old->address);
        if (result->difference == WV_IN_SCREEN) {
            snprintf(name.text, sizeof name.text, "$%04X on the screen", old->address);
        }
        print_paragraph("%" PRIu32 " %s %s%s:", result->differing_bytes,
                        result->differing_bytes == 1 ? "byte differs, at" : "bytes differ, first",
                        name.text, moved);
    }
    free(moved);
    print_writer(self, WV_OLD);
    print_writer(self, WV_NEW);
    if (result->kept_other_time) {
        print_paragraph(
            "The builds arrive in different fields. If the program reads a clock in the "
            "middle of a frame, that alone can make them differ.");
    }
}

static void add_saving(table *rows, const char *name, double old, double new, int decimals) {
    table_name(rows, "%s", name);
    table_cell(rows, "%.*f", decimals, old);
    table_cell(rows, "%.*f", decimals, new);
    table_cell(rows, "%.*f", decimals, old - new);
    table_cell(rows, "%.1f%%", old > 0 ? 100 * (old - new) / old : 0);
}

static void print_sameness(const outcome *self) {
    const wv_comparison *result = &self->result;
    const wv_build_result *old = &result->builds[WV_OLD], *new = &result->builds[WV_NEW];
    const char *what = self->options->range_count == 0 ? "screen"
                       : self->options->screen_too     ? "screen and memory"
                                                       : "memory";
    if (result->has_at) {
        print_paragraph("Same %s at %" PRIu64 " arrival%s at %s, in %" PRIu64 " fields%s.", what,
                        result->arrivals, plural(result->arrivals), name_arrival(self, WV_OLD).text,
                        old->fields, old->end == WV_END_RETURNED ? ", and on return" : "");
    } else {
        print_paragraph("Same %s on return. There is no game frame to compare at.", what);
    }
    if (old->end == WV_END_OUT_OF_TIME &&
        old->fields > old->last_arrival_field + FIELDS_WORTH_A_WORD) {
        print_paragraph("The last arrival was in field %" PRIu64 ". The %" PRIu64
                        " fields after it were "
                        "not compared one by one; another label for --at may cover them.",
                        old->last_arrival_field, old->fields - old->last_arrival_field);
    }
    table rows = {0};
    table_titles(&rows, "busy cycles|old|new|saved|%");
    if (old->frames > 0) {
        add_saving(&rows, "mean frame", old->mean_busy, new->mean_busy, 1);
    }
    add_saving(&rows, old->frames > 0 ? "worst frame" : "whole run", (double)old->worst_busy,
               (double)new->worst_busy, 0);
    table_print(&rows);
    uint64_t old_fields = old->last_arrival_field, new_fields = new->last_arrival_field;
    uint64_t gap = old_fields > new_fields ? old_fields - new_fields : new_fields - old_fields;
    if (result->held_in_step) {
        print_paragraph("Play depends on the time, so the faster build was held back at each "
                        "arrival. Left to themselves, they play differently.");
    } else if (gap > 1 + old_fields / 100) {
        print_paragraph("The game runs %s: these frames take %" PRIu64 " fields in the new build, "
                        "and %" PRIu64 " in the old.",
                        new_fields < old_fields ? "faster" : "slower", new_fields, old_fields);
    }
}

void print_outcome(const outcome *self) {
    char *doubt = explain_doubt(self);
    if (doubt != NULL) {
        print_paragraph("Not shown to be the same: %s.", doubt);
    } else if (self->result.verdict == WV_DIFFERENT) {
        print_difference(self);
    } else {
        print_sameness(self);
    }
    if (self->result.input_at_arrivals) {
        print_paragraph("The builds read their input differently, so it changed only at arrivals.");
    }
    free(doubt);
}

// JSON

static void put(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, allocated(value));
}

static json_t *pair(json_t *old, json_t *new) {
    return json_pack("{soso}", "old", old, "new", new);
}

static json_t *counts(uint64_t old, uint64_t new) {
    return pair(json_integer((json_int_t)old), json_integer((json_int_t) new));
}

static json_t *writer_json(const outcome *self, size_t build) {
    const wv_build_result *result = &self->result.builds[build];
    if (!result->has_writer) {
        return json_null();
    }
    const wv_source_line *line = line_of_writer(self, build);
    json_t *object = allocated(json_object());
    put(object, "address", json_integer(result->writer.address));
    put(object, "name",
        text_json(wv_name_location(self->runs[build]->symbols, result->writer).text));
    if (line != NULL) {
        put(object, "file", text_json(line->file));
        put(object, "line", json_integer(line->number));
    }
    put(object, "after_arrival", json_integer((json_int_t)result->written_arrival));
    return object;
}

void print_outcome_json(const outcome *self) {
    static const char *const verdicts[] = {"same",       "different",   "no-game-frame",
                                           "no-arrival", "crashed",     "uneven",
                                           "lost-track", "interrupted", "only-at-start"};
    static const char *const differences[] = {"screen", "mode", "memory"};
    const wv_comparison *result = &self->result;
    const wv_build_result *old = &result->builds[WV_OLD], *new = &result->builds[WV_NEW];
    bool differs = result->verdict == WV_DIFFERENT;
    json_t *object = allocated(json_object());
    put(object, "same", json_boolean(result->verdict == WV_SAME));
    put(object, "verdict", json_string(verdicts[result->verdict]));
    put(object, "arrivals", json_integer((json_int_t)result->arrivals));
    put(object, "address", differs ? json_integer(old->address) : json_null());
    put(object, "at", result->has_at ? text_json(name_arrival(self, WV_OLD).text) : json_null());
    put(object, "busy", pair(json_real(old->mean_busy), json_real(new->mean_busy)));
    put(object, "worst", counts(old->worst_busy, new->worst_busy));
    put(object, "fields", counts(old->fields, new->fields));
    put(object, "held_in_step", json_boolean(result->held_in_step));
    put(object, "input_at_arrivals", json_boolean(result->input_at_arrivals));
    if (differs) {
        put(object, "in", json_string(differences[result->difference]));
        put(object, "bytes", json_integer(result->differing_bytes));
        put(object, "addresses", counts(old->address, new->address));
        put(object, "values", counts(old->value, new->value));
        put(object, "writers", pair(writer_json(self, WV_OLD), writer_json(self, WV_NEW)));
    }
    char *doubt = explain_doubt(self);
    if (doubt != NULL) {
        put(object, "reason", text_json(doubt));
    }
    free(doubt);
    write_json(stdout, object);
    json_decref(object);
}
