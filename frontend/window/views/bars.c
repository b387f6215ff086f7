// Raster bars: which routine had each cycle of each scan line. The field is folded into two strips,
// so that the lines of the picture stand level with the rows that they draw.
#include "window/views/views.h"

#include <string.h>

enum {
    NOTHING = SWATCH_COUNT,
    SHORT_CAPTION = 3, // characters
    LONG_CAPTION = 7,
};

static int strip_width(const ui *u, rect stage) {
    return u->small.advance * (stage.w > 76 * u->column ? LONG_CAPTION + 1 : SHORT_CAPTION + 1);
}

int bars_width(const workbench *bench, rect stage) {
    return 2 * strip_width(&bench->ui, stage) + bench->ui.gap * 3 / 2;
}

static void plot_field(workbench *bench, wv_timeline field, bool is_stale) {
    const guest *run = bench->guest;
    wv_routine_id pointed = bench->view.pointed_routine;
    size_t count;
    const wv_time_span *spans = wv_profile_timeline(run->profile, field, &count);
    for (size_t i = 0; i < count; i++) {
        bool is_dim =
            is_stale || (pointed != WV_NO_ROUTINE &&
                         pointed != wv_profile_routine_of(run->profile, spans[i].routine));
        unsigned ink =
            figures_span_swatch(&run->costs, &spans[i]) + (is_dim ? SHADE_DIM * SHADE_STEP : 0);
        size_t start = (size_t)guest_tick_in_field(run, spans[i].start_ticks);
        size_t first = start / WV_TICKS_PER_CYCLE;
        size_t end =
            SDL_min((start + spans[i].ticks) / WV_TICKS_PER_CYCLE, sizeof bench->view.bars);
        memset(bench->view.bars + first, (int)ink, end - first);
    }
}

static const wv_time_span *span_at(const guest *run, int tick) {
    for (wv_timeline field = run->is_mid_field ? WV_THIS_FIELD : WV_LAST_FIELD;
         field <= WV_LAST_FIELD; field++) {
        size_t count;
        const wv_time_span *spans = wv_profile_timeline(run->profile, field, &count);
        for (size_t i = 0; i < count; i++) {
            if ((uint32_t)(tick - guest_tick_in_field(run, spans[i].start_ticks)) <
                spans[i].ticks) {
                return &spans[i];
            }
        }
    }
    return NULL;
}

static void inspect_cycle(workbench *bench, int line, int cycle) {
    ui *u = &bench->ui;
    const guest *run = bench->guest;
    ui_tip(u, "Line %d, cycle %d", line, cycle);
    const wv_time_span *span = span_at(run, line * WV_TICKS_PER_LINE + cycle * WV_TICKS_PER_CYCLE);
    if (span == NULL) {
        return;
    }
    wv_routine_id routine = wv_profile_routine_of(run->profile, span->routine);
    ui_tip(u, "%s%s", span->waiting && routine != WV_ROUTINE_WAIT ? "Waiting in " : "",
           name_routine(run->profile, routine).text);
    if (u->clicked && routine <= UINT16_MAX) {
        show_code(&bench->view, (uint16_t)routine);
    }
}

// `box` has the height of the picture.
static void draw_strip(workbench *bench, rect box, int first_line, int lines, const char *caption) {
    ui *u = &bench->ui;
    box.h = box.h * lines / WV_PICTURE_HEIGHT;
    if (SDL_RectEmpty(&box)) {
        return;
    }
    rect heading = {box.x, box.y - u->row, box.w, u->row};
    ui_write(u, &u->small, heading, ALIGN_CENTRE, MUTED, caption);
    canvas_image(u->page, box,
                 (image){bench->view.bars + first_line * CYCLES_PER_LINE, CYCLES_PER_LINE, lines,
                         bench->view.swatches, SHADED_COLOURS});
    wv_beam beam = wv_machine_beam(bench->guest->machine);
    int beam_row = beam.line - first_line;
    if (bench->guest->is_mid_field && beam_row >= 0 && beam_row < lines) {
        rect mark = {box.x, box.y + (beam_row + 1) * box.h / lines, box.w, u->hairline};
        canvas_fill(u->page, inset(mark, -2 * u->hairline, 0), 0xFFFFFF);
    }
    rect whole;
    SDL_UnionRect(&box, &heading, &whole);
    ui_hint(u, whole, "What ran on lines %d to %d, %s. A row is one line of %d cycles", first_line,
            first_line + lines - 1,
            first_line == 0 ? "before the picture" : "as the beam drew the picture",
            CYCLES_PER_LINE);
    if (ui_hovers(u, box)) {
        inspect_cycle(bench, first_line + (u->pointer.y - box.y) * lines / box.h,
                      (u->pointer.x - box.x) * CYCLES_PER_LINE / box.w);
    }
}

void draw_bars(workbench *bench, rect area) {
    ui *u = &bench->ui;
    const guest *run = bench->guest;
    memset(bench->view.bars, NOTHING, sizeof bench->view.bars);
    plot_field(bench, WV_LAST_FIELD, run->is_mid_field);
    if (run->is_mid_field) {
        plot_field(bench, WV_THIS_FIELD, false);
    }
    area.y = bench->view.picture.box.y;
    area.h = bench->view.picture.box.h;
    cut_left(&area, u->gap);
    int width = (area.w - u->gap / 2) / 2;
    bool is_wide = width >= LONG_CAPTION * u->small.advance;
    int blank_lines = run->model->first_picture_line;
    draw_strip(bench, cut_left(&area, width), 0, blank_lines, is_wide ? "blank" : "off");
    draw_strip(bench, cut_right(&area, width), blank_lines, WV_PICTURE_HEIGHT,
               is_wide ? "picture" : "on");
}
