// The row of buttons along the top.
#include "window/memory.h"
#include "window/views/views.h"

static const struct {
    action_id id;
    bool starts_group;
    bool is_spare; // left out of a narrow window
} buttons[] = {
    {.id = DO_PAUSE},
    {DO_STEP, .starts_group = true},
    {.id = DO_STEP_OVER},
    {.id = DO_STEP_OUT},
    {.id = DO_STEP_LINE},
    {.id = DO_STEP_FIELD},
    {DO_STEP_BACK, .starts_group = true},
    {.id = DO_REWIND},
    {.id = DO_FAST_FORWARD},
    {DO_RESTART, .starts_group = true},
    {DO_NEXT_DEMO, .is_spare = true},
    {DO_SAVE_STATE, .starts_group = true, .is_spare = true},
    {DO_LOAD_STATE, .is_spare = true},
    {DO_SCREENSHOT, .is_spare = true},
    {DO_BARS, .starts_group = true},
    {.id = DO_BEAM},
    {.id = DO_GRID},
};

int action_button_width(const workbench *bench, action_id id) {
    return ui_button_width(&bench->ui, actions[id].label);
}

void draw_action_button(workbench *bench, rect box, action_id id) {
    ui *u = &bench->ui;
    if (ui_button(u, box, id == DO_PAUSE && bench->is_paused ? "Run" : actions[id].label,
                  action_is_on(bench, id))) {
        bench->view.clicked_action = (int)id;
    }
    if (ui_hovers(u, box)) {
        ui_hint(u, box, "%s (%s)", actions[id].summary, action_shortcut(id).text);
    }
}

void draw_toolbar(workbench *bench, rect area) {
    ui *u = &bench->ui;
    area = inset(area, u->gap - u->hairline, u->gap);
    draw_action_button(bench, cut_right(&area, action_button_width(bench, DO_HELP)), DO_HELP);
    int wanted = u->gap;
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        wanted += action_button_width(bench, buttons[i].id) + buttons[i].starts_group * u->gap;
    }
    bool has_room = wanted <= area.w;
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (has_room || !buttons[i].is_spare) {
            cut_left(&area, buttons[i].starts_group * u->gap);
            draw_action_button(bench, cut_left(&area, action_button_width(bench, buttons[i].id)),
                               buttons[i].id);
        }
    }
}
