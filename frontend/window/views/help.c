// The list of shortcuts. Each line is also a button.
#include "window/views/views.h"

enum {
    KEY_COLUMNS = 14,
    LIST_COLUMNS = KEY_COLUMNS + 32,
};

static const char FOOTNOTE[] =
    "All other keys go to the machine: Esc is BREAK and Home is CLEAR. Page Up and Page Down "
    "scroll the panel. Drop a file on the window to open it.";

static int list_height(const ui *u, action_id first, action_id end) {
    int height = 0;
    for (action_id id = first; id < end; id++) {
        height += u->row + (action_heading(id) != NULL ? u->row + u->gap : 0);
    }
    return height;
}

static void draw_list(workbench *bench, rect area, action_id first, action_id end) {
    ui *u = &bench->ui;
    for (action_id id = first; id < end; id++) {
        if (action_heading(id) != NULL) {
            cut_top(&area, id == first ? 0 : u->gap);
            ui_left(u, cut_top(&area, u->row), MUTED, "%s", action_heading(id));
        }
        rect line = cut_top(&area, u->row);
        if (ui_row(u, line) && id != DO_HELP) {
            bench->view.clicked_action = (int)id;
        }
        ui_left(u, cut_left(&line, KEY_COLUMNS * u->column), ACCENT, "%s",
                action_shortcut(id).text);
        ui_left(u, line, INK, "%s", actions[id].summary);
    }
}

void draw_help(workbench *bench, rect area) {
    ui *u = &bench->ui;
    const action_id middle = DO_SHOW_CYCLES;
    int margin = area.h > 40 * u->row ? 3 * u->gap : 3 * u->gap / 2;
    int width = SDL_min(2 * LIST_COLUMNS * u->column + 2 * u->gap, area.w - 2 * margin);
    int lists = SDL_max(list_height(u, 0, middle), list_height(u, middle, ACTION_COUNT));
    int height = lists + ui_paragraph_height(u, width, FOOTNOTE) + u->gap;
    rect box = centred(area, width, SDL_min(height, area.h));
    ui_card(u, inset(box, -margin, -margin), CARD);
    rect both = cut_top(&box, lists);
    draw_list(bench, cut_left(&both, width / 2 - u->gap), 0, middle);
    draw_list(bench, cut_right(&both, width / 2 - u->gap), middle, ACTION_COUNT);
    ui_rule(u, &box);
    ui_paragraph(u, &box, MUTED, FOOTNOTE);
    if (u->clicked) {
        bench->view.shows_help = false;
    }
}
