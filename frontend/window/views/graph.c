// The busy time of recent fields against the budget, in the table's colours; or of recent frames,
// for a game that takes several fields over each. New ones overwrite the oldest from left to right,
// so a peak stays where it is while the user points at it.
#include "window/memory.h"
#include "window/transport.h"
#include "window/views/views.h"

#include <inttypes.h>
#include <string.h>

enum {
    NOTHING = SWATCH_COUNT,
    SWEEP_GAP = 6, // fields left empty ahead of the newest
};

static const field_load *load_in_column(const guest *run, uint64_t now, int column) {
    const field_load *load = figures_load(&run->costs, (uint64_t)column);
    return load->is_known && now - load->field <= GRAPH_FIELDS - SWEEP_GAP ? load : NULL;
}

// In ticks.
static uint32_t budget_of(const guest *run) {
    return run->costs.pace * run->model->ticks_per_field;
}

static void plot_column(uint8_t *pixels, int height, const field_load *load, uint32_t budget) {
    int y = height;
    uint64_t ticks = 0;
    for (unsigned swatch = 0; load != NULL && swatch < SWATCH_COUNT; swatch++) {
        ticks += load->ticks[swatch];
        int top = swatch == SWATCH_WAITING
                      ? 0
                      : height - (int)((ticks * (uint64_t)height + budget / 2) / budget);
        while (y > SDL_max(top, 0)) {
            pixels[--y * GRAPH_FIELDS] = (uint8_t)swatch;
        }
    }
    while (y > 0) {
        pixels[--y * GRAPH_FIELDS] = NOTHING;
    }
}

// Only the columns that have changed are plotted again.
static void plot(workbench *bench, int height) {
    graph_state *graph = &bench->view.graph;
    bool is_resized = graph->height != height;
    if (is_resized) {
        free(graph->pixels);
        graph->pixels = allocate((size_t)height, GRAPH_FIELDS);
        graph->height = height;
    }
    uint64_t now = guest_field(bench->guest);
    for (int column = 0; column < GRAPH_FIELDS; column++) {
        static const field_load empty;
        const field_load *load = load_in_column(bench->guest, now, column);
        const uint32_t *ticks = (load != NULL ? load : &empty)->ticks;
        if (is_resized || memcmp(graph->plotted[column], ticks, sizeof empty.ticks) != 0) {
            memcpy(graph->plotted[column], ticks, sizeof empty.ticks);
            plot_column(graph->pixels + column, height, load, budget_of(bench->guest));
        }
    }
}

static double busy_share(const guest *run, const field_load *load) {
    uint32_t ticks = 0;
    for (unsigned swatch = 0; swatch < SWATCH_WAITING; swatch++) {
        ticks += load->ticks[swatch];
    }
    return SDL_min(100.0 * load->fields / run->costs.pace, 100.0 * ticks / budget_of(run));
}

static void draw_heading(workbench *bench, rect line) {
    ui *u = &bench->ui;
    const guest *run = bench->guest;
    const field_load *peak = NULL;
    uint64_t now = guest_field(run);
    for (int column = 0; column < GRAPH_FIELDS; column++) {
        const field_load *load = load_in_column(run, now, column);
        if (load != NULL && (peak == NULL || load->busy_cycles > peak->busy_cycles)) {
            peak = load;
        }
    }
    if (run->costs.pace > 1) {
        ui_next(u, &line, INK, "Busy cycles in each frame of %u fields", run->costs.pace);
    } else {
        ui_next(u, &line, INK, "Busy cycles in each field");
    }
    if (peak != NULL) {
        double share = busy_share(run, peak);
        ui_right(u, line, share > 99.5 ? NOTE : MUTED, "peak %s (%.0f%%)",
                 format_number(peak->busy_cycles).text, share);
    }
}

static void inspect_field(workbench *bench, rect box) {
    ui *u = &bench->ui;
    const guest *run = bench->guest;
    int column = (u->pointer.x - box.x) * GRAPH_FIELDS / box.w;
    const field_load *load = load_in_column(run, guest_field(run), column);
    if (load == NULL) {
        return;
    }
    canvas_fill(
        u->page,
        (rect){box.x + column * box.w / GRAPH_FIELDS, box.y, box.w / GRAPH_FIELDS + 1, box.h},
        SEE_THROUGH(0xFFFFFF, 150));
    ui_tip(u, "Field %" PRIu64 ": %s cycles, %.0f%%", load->field,
           format_number(load->busy_cycles).text, busy_share(run, load));
    if (run->costs.pace > 1) {
        ui_tip(u, "Its frame took %" PRIu32 " fields", load->fields);
    }
    uint64_t ticks =
        (uint64_t)(box.y + box.h - 1 - u->pointer.y) * budget_of(run) / (uint64_t)box.h;
    for (unsigned swatch = 0; swatch < SWATCH_WAITING; ticks -= load->ticks[swatch++]) {
        if (ticks < load->ticks[swatch]) {
            ui_tip(u, "%s: %.1f%%",
                   swatch == SWATCH_OTHER ? "other routines"
                                          : run->costs.colours.owners[swatch].text,
                   100.0 * load->ticks[swatch] / budget_of(run));
            break;
        }
    }
    if (u->clicked) {
        uint64_t end = load->field + 1;
        transport_pause(bench);
        if (end < guest_field(run) + guest_is_mid_field(run)) {
            transport_rewind_to(bench, end);
        }
        bench->view.table.span = SPAN_LAST_FIELD;
    }
}

void draw_graph(workbench *bench, rect area) {
    ui *u = &bench->ui;
    ui_card(u, area, CARD);
    area = inset(area, u->gap, u->gap * 2 / 3);
    draw_heading(bench, cut_top(&area, u->row));
    cut_top(&area, u->row / 2);
    cut_bottom(&area, u->gap / 2);
    rect scale = cut_left(&area, 6 * u->small.advance + u->gap / 2);
    if (SDL_RectEmpty(&area)) {
        return;
    }
    plot(bench, area.h);
    canvas_image(u->page, area,
                 (image){bench->view.graph.pixels, GRAPH_FIELDS, area.h, bench->view.swatches,
                         SHADED_COLOURS});
    uint32_t budget = budget_of(bench->guest) / WV_TICKS_PER_CYCLE;
    for (int halves = 0; halves <= 2; halves++) {
        int y = area.y + area.h - area.h * halves / 2;
        canvas_fill(u->page, (rect){area.x, y, area.w, u->hairline},
                    halves == 2 ? NOTE : SEE_THROUGH(INK, 200));
        static const char *const labels[] = {"0", "half", "budget"};
        ui_write(u, &u->small, (rect){scale.x, y - u->row / 2, scale.w - u->gap / 2, u->row},
                 ALIGN_RIGHT, halves == 2 ? NOTE : FAINT, labels[halves]);
    }
    ui_hint(u, area,
            "The budget is one %s: %s cycles at the normal rate. Click a field to rewind to it",
            bench->guest->costs.pace > 1 ? "frame" : "field", format_number(budget).text);
    if (ui_hovers(u, area)) {
        inspect_field(bench, area);
    }
}
