// Chrome's trace event format: a slice for each call, one within it for each routine that is jumped
// to and each wait, and a second track of fields.
#include "profile/export/export.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    CODE_TRACK = 1,
    FIELD_TRACK = 2,

    // Times are in sixteenths of a microsecond, just under a tick. They are exact in a reader's
    // floating point, so a slice that ends with its parent does not seem to outlast it.
    UNITS_PER_MICROSECOND = 16,
};

typedef struct slice {
    wv_routine_id routine;
    uint64_t start_ticks;
} slice;

typedef struct level {
    slice call, guest; // the guest is what runs in place of the called routine, if anything
} level;

struct trace_writer {
    FILE *stream;
    const findings *found;
    wv_profile_listener listener;
    level *levels; // the first is of no call
    size_t depth, capacity;
    uint64_t first_ticks, field_start, end_ticks;

    // Slices that were open from the first are written last, from the outside in. They may be of
    // one length too, and a reader then nests them in the order of the file.
    struct held_slice {
        wv_routine_id routine;
        uint64_t end_ticks;
    } * held;
    size_t held_count;

    char *names[WV_NO_ROUTINE]; // as JSON
};

static uint64_t time_at(const trace_writer *self, uint64_t ticks) {
    const wv_model_info *model = self->found->model;
    const uint64_t units_per_second = UINT64_C(1000000) * UNITS_PER_MICROSECOND;
    ticks -= self->found->run->first_field * model->ticks_per_field;
    return ticks / model->ticks_per_second * units_per_second +
           ticks % model->ticks_per_second * units_per_second / model->ticks_per_second;
}

static void write_event(trace_writer *self, const char *name, int track, uint64_t start_ticks,
                        uint64_t end_ticks) {
    const unsigned per_unit = 10000 / UNITS_PER_MICROSECOND;
    uint64_t start = time_at(self, start_ticks), length = time_at(self, end_ticks) - start;
    if (length > 0) {
        fprintf(self->stream,
                ",\n{\"name\":%s,\"cat\":\"6809\",\"ph\":\"X\",\"pid\":1,\"tid\":%d,"
                "\"ts\":%" PRIu64 ".%04u,\"dur\":%" PRIu64 ".%04u,\"args\":{}}",
                name, track, start / UNITS_PER_MICROSECOND,
                (unsigned)(start % UNITS_PER_MICROSECOND) * per_unit,
                length / UNITS_PER_MICROSECOND,
                (unsigned)(length % UNITS_PER_MICROSECOND) * per_unit);
    }
}

static char *quoted(const char *text) {
    json_t *value = text_json(text);
    char *result = allocated(json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII));
    json_decref(value);
    return result;
}

static void write_slice(trace_writer *self, slice whole, uint64_t end_ticks) {
    if (self->names[whole.routine] == NULL) {
        char *name = routine_name(self->found->profile, whole.routine);
        self->names[whole.routine] = quoted(name);
        free(name);
    }
    write_event(self, self->names[whole.routine], CODE_TRACK, whole.start_ticks, end_ticks);
}

static void end_slice(trace_writer *self, slice *open, uint64_t ticks) {
    if (open->routine == WV_NO_ROUTINE) {
        return;
    }
    if (open->start_ticks == self->first_ticks) {
        self->held = allocated(realloc(self->held, (self->held_count + 1) * sizeof *self->held));
        self->held[self->held_count++] = (struct held_slice){open->routine, ticks};
    } else {
        write_slice(self, *open, ticks);
    }
    open->routine = WV_NO_ROUTINE;
}

static void note_time(trace_writer *self, uint64_t ticks) {
    if (self->first_ticks == UINT64_MAX) {
        self->first_ticks = self->field_start = ticks;
    }
    self->end_ticks = ticks;
}

static void end_field(trace_writer *self) {
    char name[32];
    snprintf(name, sizeof name, "\"field %" PRIu64 "\"",
             beam_in_run(self->found, self->field_start).field);
    write_event(self, name, FIELD_TRACK, self->field_start, self->end_ticks);
    self->field_start = self->end_ticks;
}

static void on_span(void *context, const wv_time_span *span) {
    trace_writer *self = context;
    note_time(self, span->start_ticks);
    level *top = &self->levels[self->depth];
    wv_routine_id routine = wv_profile_routine_of(self->found->profile, span->routine);
    routine = routine == top->call.routine ? WV_NO_ROUTINE : routine;
    if (routine != top->guest.routine) {
        end_slice(self, &top->guest, span->start_ticks);
        top->guest = (slice){routine, span->start_ticks};
    }
    note_time(self, span->start_ticks + span->ticks);
    if (self->end_ticks % self->found->model->ticks_per_field == 0) {
        end_field(self);
    }
}

static void on_call_begins(void *context, wv_routine_id routine, uint64_t ticks) {
    trace_writer *self = context;
    note_time(self, ticks);
    if (self->levels[self->depth].guest.routine == WV_ROUTINE_WAIT) {
        end_slice(self, &self->levels[self->depth].guest, ticks);
    }
    if (++self->depth == self->capacity) {
        self->capacity *= 2;
        self->levels = allocated(realloc(self->levels, self->capacity * sizeof *self->levels));
    }
    self->levels[self->depth] =
        (level){{wv_profile_routine_of(self->found->profile, routine), ticks}, {WV_NO_ROUTINE, 0}};
}

static void on_call_ends(void *context, uint64_t ticks) {
    trace_writer *self = context;
    end_slice(self, &self->levels[self->depth].guest, ticks);
    end_slice(self, &self->levels[self->depth--].call, ticks);
}

static void write_name(FILE *stream, const char *what, int track, const char *name) {
    char *text = quoted(name);
    fprintf(stream,
            "{\"name\":\"%s_name\",\"cat\":\"__metadata\",\"ph\":\"M\",\"pid\":1,\"tid\":%d,"
            "\"ts\":0,\"args\":{\"name\":%s}}",
            what, track, text);
    free(text);
}

trace_writer *begin_trace_events(FILE *stream, const findings *found) {
    trace_writer *self = allocated(calloc(1, sizeof *self));
    self->stream = stream;
    self->found = found;
    self->listener = (wv_profile_listener){
        .context = self, .span = on_span, .call_begins = on_call_begins, .call_ends = on_call_ends};
    self->first_ticks = UINT64_MAX;
    self->capacity = 1;
    self->levels = allocated(malloc(sizeof *self->levels));
    self->levels[0] = (level){{WV_NO_ROUTINE, 0}, {WV_NO_ROUTINE, 0}};

    fputs("{\"traceEvents\":[\n", stream);
    write_name(stream, "process", CODE_TRACK, found->run->name);
    fputs(",\n", stream);
    write_name(stream, "thread", CODE_TRACK, "6809");
    fputs(",\n", stream);
    write_name(stream, "thread", FIELD_TRACK, "Fields");
    check_memory(wv_profile_add_listener(found->profile, &self->listener));
    return self;
}

void end_trace_events(trace_writer *self) {
    if (self == NULL) {
        return;
    }
    wv_profile_remove_listener(self->found->profile, &self->listener);
    end_slice(self, &self->levels[0].guest, self->end_ticks);
    while (self->held_count > 0) {
        struct held_slice held = self->held[--self->held_count];
        write_slice(self, (slice){held.routine, self->first_ticks}, held.end_ticks);
    }
    if (self->first_ticks != UINT64_MAX) {
        end_field(self);
    }
    fputs("\n]}\n", self->stream);
    for (size_t i = 0; i < WV_NO_ROUTINE; i++) {
        free(self->names[i]);
    }
    free(self->held);
    free(self->levels);
    free(self);
}
