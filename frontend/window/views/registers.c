// The CPU's registers, above the code and the memory.
#include "window/views/views.h"

#include <wyvern/inspect.h>

static void offer_edit(workbench *bench, rect box, const char *name) {
    if (ui_hovers(&bench->ui, box)) {
        point_at_value(bench, "%%%s", name);
        if (bench->ui.right_clicked) {
            bench->view.clicked_action = DO_EDIT;
        }
    }
}

// Clicking a register that holds an address shows the memory there.
static void draw_register(workbench *bench, rect box, const char *name, unsigned value,
                          int digits) {
    ui *u = &bench->ui;
    box.w = SDL_min(box.w, (3 + digits) * u->column);
    offer_edit(bench, box, name);
    if (digits == 4) {
        if (ui_row(u, box)) {
            show_panel(&bench->view, PANEL_MEMORY);
            bench->view.memory.top = (uint16_t)value;
        }
        if (ui_hovers(u, box)) {
            ui_hint(u, box, "%s is %u, or %s. Click for the memory there; right-click to edit",
                    name, value, name_data(bench->guest, (uint16_t)value).text);
        }
    } else {
        ui_hint(u, box, "%s is %u, or signed %d. Right-click to edit", name, value, (int8_t)value);
    }
    ui_next(u, &box, MUTED, "%-3s", name);
    ui_left(u, box, bench->is_paused ? INK : FAINT, "%0*X", digits, value);
}

static void draw_flags(workbench *bench, rect box, uint8_t cc) {
    ui *u = &bench->ui;
    ui_hint(u, box, "The condition codes are $%02X. Those in capitals are set", cc);
    offer_edit(bench, box, "CC");
    ui_next(u, &box, MUTED, "CC ");
    wv_text flags = wv_describe_flags(cc);
    for (const char *flag = flags.text; *flag != '\0'; flag++) {
        ui_next(u, &box, SDL_isupper(*flag) && bench->is_paused ? ACCENT : FAINT, "%c", *flag);
    }
}

void draw_registers(workbench *bench, rect *area) {
    static const char *const states[] = {[WV_CPU_RUNNING] = "",
                                         [WV_CPU_IN_SYNC] = "in SYNC",
                                         [WV_CPU_IN_CWAI] = "in CWAI",
                                         [WV_CPU_LOCKED] = "locked"};
    ui *u = &bench->ui;
    wv_registers now = wv_machine_registers(bench->guest->machine);
    int width = SDL_min(area->w / 5, 12 * u->column);
    rect line = cut_top(area, u->row);
    draw_register(bench, cut_left(&line, width), "PC", now.pc, 4);
    draw_register(bench, cut_left(&line, width), "X", now.x, 4);
    draw_register(bench, cut_left(&line, width), "Y", now.y, 4);
    draw_register(bench, cut_left(&line, width), "U", now.u, 4);
    draw_register(bench, line, "S", now.s, 4);
    line = cut_top(area, u->row);
    draw_register(bench, cut_left(&line, width), "A", now.a, 2);
    draw_register(bench, cut_left(&line, width), "B", now.b, 2);
    draw_register(bench, cut_left(&line, width), "DP", now.dp, 2);
    draw_flags(bench, cut_left(&line, 11 * u->column), now.cc);
    if (bench->is_paused) {
        ui_right(u, line, NOTE, "%s", states[wv_machine_cpu_state(bench->guest->machine)]);
    }
    ui_rule(u, area);
}
