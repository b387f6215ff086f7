#include "profile/export/raster.h"

#include "profile/export/drawing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// The layout, in pixels. A scan line is SCALE high, and a tick is 1 / SCALE wide.
enum {
    SCALE = 2,
    MARGIN = 8,
    TOP = 56,
    BARS_WIDTH = WV_TICKS_PER_LINE / SCALE,
    BARS_LEFT = DRAWING_WIDTH - MARGIN - BARS_WIDTH,
    AXIS_LEFT = MARGIN + SCALE * WV_PICTURE_WIDTH,
    LINES_PER_MARK = 24,
    CYCLES_PER_MARK = 10,
    KEY_COLUMNS = 3,
    KEY_ROW_HEIGHT = 20,
    KEY_NAME_LENGTH = 23,
};

enum {
    BACKGROUND = 0x14161A,
    BLANKING = 0x23262C,
    WAITING = 0x343942,
    OTHERS = 0x9AA0A8,
    INK = 0xE8EAED,
    FAINT_INK = 0x9AA0A8,
};

static const uint32_t palette[] = {0xFF8A3D, 0x4DA3FF, 0x4CD97B, 0xF5D547, 0xE05CC8, 0x3FD8D8,
                                   0xF2555A, 0x9B7BFF, 0xB5E04A, 0xFFB3C7, 0xB9814E, 0x2E8B74,
                                   0xBFD9FF, 0x4A57C9, 0x9E3A5C, 0xFFF2C2};

enum { COLOURS = sizeof palette / sizeof *palette };

static void keep(raster_field *kept, const wv_time_span *spans, size_t count) {
    kept->spans = allocated(realloc(kept->spans, count * sizeof *spans));
    kept->span_count = count;
    memcpy(kept->spans, spans, count * sizeof *spans);
}

void keep_raster_field(raster_field *kept, const findings *found) {
    optional_number wanted = found->settings->raster_field;
    const wv_laps *fields = wv_profile_fields(found->profile);
    size_t count;
    const wv_time_span *spans = wv_profile_timeline(found->profile, WV_LAST_FIELD, &count);
    if (count > 0 && (wanted.given ? beam_in_run(found, spans->start_ticks).field == wanted.value
                                   : fields->count > 0 &&
                                         fields->worst.start_ticks == fields->last.start_ticks)) {
        keep(kept, spans, count);
        memcpy(kept->frame, wv_machine_frame(found->run->machine), sizeof kept->frame);
        return;
    }
    spans = wv_profile_timeline(found->profile, WV_THIS_FIELD, &count);
    if (count > 0 && (wanted.given ? beam_in_run(found, spans->start_ticks).field == wanted.value
                                   : fields->count == 0)) {
        keep(kept, spans, count);
        wv_machine_partial_frame(found->run->machine, kept->frame);
    }
}

// The busy time of a routine in the field.
typedef struct tally {
    wv_routine_id routine;
    uint64_t ticks;
} tally;

typedef struct chart {
    drawing *page;
    const findings *found;
    const raster_field *field;
    tally *tallies; // the busiest first, so that the first few have colours
    size_t tally_count;
    uint64_t waiting_ticks;
} chart;

static int busiest_first(const void *left, const void *right) {
    const tally *a = left, *b = right;
    if (a->ticks != b->ticks) {
        return a->ticks < b->ticks ? 1 : -1;
    }
    return a->routine < b->routine ? -1 : 1;
}

static void add_up(chart *self) {
    self->tallies = allocated(calloc(WV_NO_ROUTINE, sizeof *self->tallies));
    for (size_t i = 0; i < self->field->span_count; i++) {
        const wv_time_span *span = &self->field->spans[i];
        wv_routine_id routine = wv_profile_routine_of(self->found->profile, span->routine);
        if (span->waiting || routine == WV_NO_ROUTINE) {
            self->waiting_ticks += span->ticks;
        } else {
            self->tallies[routine].ticks += span->ticks;
        }
    }
    for (wv_routine_id routine = 0; routine < WV_NO_ROUTINE; routine++) {
        if (self->tallies[routine].ticks > 0) {
            self->tallies[self->tally_count++] = (tally){routine, self->tallies[routine].ticks};
        }
    }
    qsort(self->tallies, self->tally_count, sizeof *self->tallies, busiest_first);
}

static uint32_t colour_of(const chart *self, const wv_time_span *span) {
    wv_routine_id routine = wv_profile_routine_of(self->found->profile, span->routine);
    for (size_t i = 0; i < self->tally_count && i < COLOURS && !span->waiting; i++) {
        if (self->tallies[i].routine == routine) {
            return palette[i];
        }
    }
    return span->waiting ? WAITING : OTHERS;
}

static void draw_span(const chart *self, const wv_time_span *span) {
    char *name = routine_name(self->found->profile, span->routine);
    int at = (int)(span->start_ticks % self->found->model->ticks_per_field);
    for (int end = at + (int)span->ticks; at < end;) {
        int line = at / WV_TICKS_PER_LINE, line_start = line * WV_TICKS_PER_LINE;
        int stop = end - line_start < WV_TICKS_PER_LINE ? end : line_start + WV_TICKS_PER_LINE;
        int left = (at - line_start) / SCALE, right = (stop - line_start) / SCALE;
        char *tip = format_text("%s%s, line %d", name, span->waiting ? " (waiting)" : "", line);
        draw_box(self->page, BARS_LEFT + left, TOP + SCALE * line, right - left, SCALE,
                 colour_of(self, span), tip);
        free(tip);
        at = stop;
    }
    free(name);
}

static void draw_picture(const chart *self) {
    int top = TOP + SCALE * self->found->model->first_picture_line;
    draw_box(self->page, MARGIN, TOP, SCALE * WV_PICTURE_WIDTH, top - TOP, BLANKING, NULL);
    draw_text(self->page, 2 * MARGIN, TOP + MARGIN, FAINT_INK,
              "Borders and blanking: the beam is off the picture");
    for (int y = 0; y < WV_PICTURE_HEIGHT; y++) {
        const uint8_t *row =
            &self->field->frame[(WV_PICTURE_TOP + y) * WV_FRAME_WIDTH + WV_PICTURE_LEFT];
        for (int x = 0, end = 1; x < WV_PICTURE_WIDTH; end++) {
            if (end == WV_PICTURE_WIDTH || row[end] != row[x]) {
                draw_box(self->page, MARGIN + SCALE * x, top + SCALE * y, SCALE * (end - x), SCALE,
                         wv_colour_rgb(row[x]), NULL);
                x = end;
            }
        }
    }
}

static void draw_axes(const chart *self) {
    const wv_model_info *model = self->found->model;
    char text[16];
    for (int line = model->first_picture_line % LINES_PER_MARK; line < model->lines_per_field;
         line += LINES_PER_MARK) {
        snprintf(text, sizeof text, "%3d", line);
        draw_box(self->page, AXIS_LEFT, TOP + SCALE * line, BARS_LEFT - AXIS_LEFT, 1, WAITING,
                 NULL);
        draw_text(self->page, AXIS_LEFT + MARGIN, TOP + SCALE * line + 1, FAINT_INK, text);
    }
    draw_text(self->page, AXIS_LEFT + 4, TOP - TEXT_HEIGHT - 2, FAINT_INK, "line");
    for (int cycle = CYCLES_PER_MARK; cycle < WV_TICKS_PER_LINE / WV_TICKS_PER_CYCLE;
         cycle += CYCLES_PER_MARK) {
        int x = BARS_LEFT + cycle * WV_TICKS_PER_CYCLE / SCALE;
        snprintf(text, sizeof text, cycle == CYCLES_PER_MARK ? "%d cycles" : "%d", cycle);
        draw_box(self->page, x, TOP - TEXT_HEIGHT, 1, TEXT_HEIGHT, WAITING, NULL);
        draw_text(self->page, x + 3, TOP - TEXT_HEIGHT - 2, FAINT_INK, text);
    }
}

static int key_top(const chart *self) {
    return TOP + SCALE * self->found->model->lines_per_field + 2 * MARGIN;
}

static void draw_key_entry(const chart *self, size_t index, uint32_t ink, const char *name,
                           uint64_t ticks) {
    int x = MARGIN + (int)(index % KEY_COLUMNS) * (DRAWING_WIDTH / KEY_COLUMNS);
    int y = key_top(self) + (int)(index / KEY_COLUMNS) * KEY_ROW_HEIGHT;
    double lines = (double)ticks / WV_TICKS_PER_LINE;
    char *text = format_text("%5.1f lines %.*s%s", lines, KEY_NAME_LENGTH, name,
                             strlen(name) > KEY_NAME_LENGTH ? "..." : "");
    draw_box(self->page, x, y + 1, 2 * CHARACTER_WIDTH, TEXT_HEIGHT - 2, ink, NULL);
    draw_text(self->page, x + 3 * CHARACTER_WIDTH, y, INK, text);
    free(text);
}

static void draw_key(const chart *self) {
    size_t entries = 0;
    uint64_t other_ticks = 0;
    for (size_t i = 0; i < self->tally_count; i++) {
        if (i < COLOURS) {
            char *name = routine_name(self->found->profile, self->tallies[i].routine);
            draw_key_entry(self, entries++, palette[i], name, self->tallies[i].ticks);
            free(name);
        } else {
            other_ticks += self->tallies[i].ticks;
        }
    }
    if (other_ticks > 0) {
        draw_key_entry(self, entries++, OTHERS, "other routines", other_ticks);
    }
    if (self->waiting_ticks > 0) {
        draw_key_entry(self, entries, WAITING, "waiting", self->waiting_ticks);
    }
}

static void draw_title(const chart *self) {
    uint64_t busy = 0;
    for (size_t i = 0; i < self->tally_count; i++) {
        busy += self->tallies[i].ticks;
    }
    const findings *found = self->found;
    char *title =
        format_text("Field %" PRIu64 ", %.1f%% busy: %s",
                    beam_in_run(found, self->field->spans->start_ticks).field,
                    100.0 * (double)busy / found->model->ticks_per_field, found->run->name);
    draw_text(self->page, MARGIN, MARGIN, INK, title);
    free(title);
}

bool write_raster(FILE *stream, const char *path, const raster_field *kept, const findings *found) {
    if (kept->span_count == 0) {
        return report("%s: the run ended before the field that was to be drawn", path);
    }
    chart self = {.found = found, .field = kept};
    add_up(&self);
    int entries = (self.tally_count > COLOURS ? COLOURS + 1 : (int)self.tally_count) + 1;
    int key_height = (entries + KEY_COLUMNS - 1) / KEY_COLUMNS * KEY_ROW_HEIGHT;
    self.page = begin_drawing(stream, path, key_top(&self) + key_height + MARGIN, BACKGROUND);
    if (self.page != NULL) {
        draw_title(&self);
        draw_picture(&self);
        draw_axes(&self);
        for (size_t i = 0; i < kept->span_count; i++) {
            draw_span(&self, &kept->spans[i]);
        }
        draw_key(&self);
    }
    free(self.tallies);
    return self.page != NULL && end_drawing(self.page);
}
