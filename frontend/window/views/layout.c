// Where each view goes: the panel is beside the stage, or in a tall window below it.
#include "window/transport.h"
#include "window/views/views.h"

enum {
    NARROWEST_PANEL = 48, // columns
    WIDEST_PANEL = 84,
    SHORTEST_GRAPH = 6, // rows
};

typedef struct layout {
    rect toolbar, stage, panel, status;
} layout;

static layout lay_out(const workbench *bench) {
    const ui *u = &bench->ui;
    layout parts = {.stage = bench->screen.bounds};
    if (bench->view.is_picture_only) {
        return parts;
    }
    rect *body = &parts.stage;
    parts.toolbar = cut_top(body, u->row * 4 / 3 + 2 * u->gap);
    parts.status = cut_bottom(body, u->row + u->gap);
    *body = inset(*body, u->gap, 0);
    if (body->w > body->h * 6 / 5) {
        int columns = SDL_clamp(body->w * 39 / 100 / u->column, NARROWEST_PANEL, WIDEST_PANEL);
        parts.panel = cut_right(body, columns * u->column);
        cut_right(body, u->gap);
    } else {
        parts.panel = cut_bottom(body, body->h * 42 / 100);
        cut_bottom(body, u->gap);
    }
    return parts;
}

static void draw_picture_alone(workbench *bench, rect stage) {
    ui *u = &bench->ui;
    canvas_fill(u->page, stage, 0x000000);
    rect frame = fit_frame(bench, stage);
    draw_picture(bench, centred(stage, frame.w, frame.h));
    rect inner = inset(stage, u->gap, u->gap);
    draw_problem(bench, cut_bottom(&inner, problem_height(bench, inner)));
    draw_floating_notice(bench, stage);
}

// Unless it is `in_full`, the graph is left as it is.
static void draw_stage(workbench *bench, rect stage, bool in_full) {
    ui *u = &bench->ui;
    if (bench->view.is_picture_only) {
        draw_picture_alone(bench, stage);
        return;
    }
    int beside = bench->view.shows_bars ? bars_width(bench, stage) : 0;
    rect frame = fit_frame(
        bench, (rect){0, 0, stage.w - beside, stage.h - SHORTEST_GRAPH * u->row - u->gap});
    rect below = stage;
    rect top = cut_top(&below, frame.h);
    cut_top(&below, u->gap);
    if (!in_full) {
        canvas_limit(u->page, top);
    }
    canvas_fill(u->page, stage, BACKDROP);

    int problem = problem_height(bench, stage);
    bool was_blocked = u->is_blocked;
    u->is_blocked |= problem > below.h; // it lies over the picture
    raster_update(&bench->view.raster, bench->guest, transport_is_moving(bench));
    top = centred(top, frame.w + beside, frame.h);
    draw_picture(bench, cut_left(&top, frame.w));
    if (bench->view.shows_bars) {
        draw_bars(bench, top);
    }
    u->is_blocked = was_blocked;

    if (problem > 0) {
        rect rest = stage;
        draw_problem(bench, cut_bottom(&rest, SDL_max(problem, below.h)));
    } else if (in_full) {
        draw_graph(bench, below);
    }
    ui_draw_tip(u, stage);
}

static void draw_panel(workbench *bench, rect panel) {
    static void (*const draw[])(workbench *, rect) = {
        [PANEL_CYCLES] = draw_table, [PANEL_CODE] = draw_code,     [PANEL_MEMORY] = draw_memory,
        [PANEL_STOPS] = draw_stops,  [PANEL_VALUES] = draw_values, [PANEL_PAST] = draw_past};
    ui *u = &bench->ui;
    ui_card(u, panel, CARD);
    rect area = inset(panel, u->gap * 4 / 3, u->gap);
    rect tabs = cut_top(&area, u->row * 4 / 3);
    for (action_id id = DO_SHOW_CYCLES; id <= DO_SHOW_PAST; id++) {
        draw_action_button(bench, cut_left(&tabs, tabs.w / (int)(DO_SHOW_PAST + 1 - id)), id);
    }
    cut_top(&area, u->gap);
    draw[bench->view.panel](bench, area);
    ui_draw_tip(u, panel);
}

static bool has_dialogue(const view_state *view) {
    return view->shows_help || view->prompt.kind != PROMPT_NONE;
}

static bool begin_redraw(workbench *bench) {
    display *screen = &bench->screen;
    if (!display_begin(screen)) {
        return false;
    }
    if (!ui_begin(&bench->ui, screen->page, screen->bounds, screen->density)) {
        report("cannot open the font: %s", SDL_GetError());
        bench->is_closing = bench->has_failed = true;
        return false;
    }
    bench->ui.is_blocked = has_dialogue(&bench->view);
    return true;
}

static void draw_dialogue(workbench *bench) {
    ui *u = &bench->ui;
    rect bounds = bench->screen.bounds;
    u->is_blocked = false;
    canvas_fill(u->page, bounds, SEE_THROUGH(0x000000, 110));
    (bench->view.prompt.kind != PROMPT_NONE ? draw_prompt
                                            : draw_help)(bench, inset(bounds, u->gap, u->gap));
}

static void draw_all(workbench *bench) {
    if (!begin_redraw(bench)) {
        return;
    }
    bool is_in_dialogue = bench->ui.is_blocked;
    layout parts = lay_out(bench);
    bench->view.pointed_routine = WV_NO_ROUTINE;
    bench->view.pointed_value.text[0] = '\0';
    canvas_fill(bench->ui.page, bench->screen.bounds, BACKDROP);
    if (!bench->view.is_picture_only) {
        draw_toolbar(bench, parts.toolbar);
        draw_panel(bench, parts.panel);
    }
    draw_stage(bench, parts.stage, true);
    if (parts.status.h > 0) {
        draw_status(bench, parts.status);
    }
    if (is_in_dialogue) {
        draw_dialogue(bench);
    }
    display_end(&bench->screen);
}

void draw_window(workbench *bench) {
    bool was_clicked = bench->ui.clicked || bench->ui.right_clicked;
    if (bench->needs_figures) {
        bench->needs_figures = false;
        update_table(bench);
    }
    draw_all(bench);
    ui_end(&bench->ui);
    update_title(bench);
    // A click may have changed what was drawn before it was noticed.
    bench->needs_redraw = was_clicked;
    if (bench->view.clicked_action >= 0) {
        action_id id = (action_id)bench->view.clicked_action;
        bench->view.clicked_action = -1;
        action_perform(bench, id);
    }
}

void draw_stage_only(workbench *bench) {
    if (has_dialogue(&bench->view)) {
        draw_window(bench);
    } else if (begin_redraw(bench)) {
        rect stage = lay_out(bench).stage;
        canvas_limit(bench->ui.page, stage);
        draw_stage(bench, stage, ui_hovers(&bench->ui, stage)); // a tip may lie over the graph
        display_end(&bench->screen);
    }
}
