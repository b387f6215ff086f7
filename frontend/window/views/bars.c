// Raster bars: which routine had each cycle of each scan line. The field is folded into two strips,
// so that the lines of the picture stand level with the rows that they draw.
#include "window/views/views.h"

#include <string.h>

enum {
    NOTHING = SWATCH_COUNT,
    SHORT_CAPTION = 5, // characters
    LONG_CAPTION = 7,
};

static int strip_width(const ui *u, rect stage) {
    return u->small.advance * (stage.w > 76 * u->column ? LONG_CAPTION : SHORT_CAPTION);
}

int bars_width(const workbench *bench, rect stage) {
    return 2 * strip_width(&bench->ui, stage) + 2 * bench->ui.gap;
}

static void plot(view_state *view) {
    memset(view->bars, NOTHING, sizeof view->bars);
    for (size_t i = 0; i < view->raster.count; i++) {
        const raster_mark *mark = &view->raster.marks[i];
        bool is_dim = mark->is_stale || (view->pointed_routine != WV_NO_ROUTINE &&
                                         view->pointed_routine != mark->routine);
        size_t first = (size_t)mark->start / WV_TICKS_PER_CYCLE;
        size_t end = SDL_min((size_t)mark->end / WV_TICKS_PER_CYCLE, sizeof view->bars);
        memset(view->bars + first, mark->swatch + (is_dim ? SHADE_DIM * SHADE_STEP : 0),
               end - first);
    }
}

static void inspect_cycle(workbench *bench, int line, int cycle) {
    ui *u = &bench->ui;
    ui_tip(u, "Line %d, cycle %d", line, cycle);
    const raster_mark *mark =
        raster_at(&bench->view.raster, line * WV_TICKS_PER_LINE + cycle * WV_TICKS_PER_CYCLE);
    if (mark == NULL) {
        return;
    }
    bool is_polling = mark->swatch == SWATCH_WAITING && mark->routine != WV_ROUTINE_WAIT;
    ui_tip(u, "%s%s", is_polling ? "Waiting in " : "",
           name_routine(bench->guest->profile, mark->routine).text);
    if (u->clicked) {
        show_routine(bench, mark->routine);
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
    if (guest_is_mid_field(bench->guest) && beam_row >= 0 && beam_row < lines) {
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
    plot(&bench->view);
    area.y = bench->view.picture.box.y;
    area.h = bench->view.picture.box.h;
    cut_left(&area, u->gap);
    int width = (area.w - u->gap) / 2;
    bool is_wide = width >= LONG_CAPTION * u->small.advance;
    int blank_lines = run->model->first_picture_line;
    draw_strip(bench, cut_left(&area, width), 0, blank_lines, "blank");
    draw_strip(bench, cut_right(&area, width), blank_lines, WV_PICTURE_HEIGHT,
               is_wide ? "picture" : "image");
}
