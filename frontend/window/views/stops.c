// The list of breakpoints and watchpoints.
#include "window/views/views.h"

static const char *kind_of(unsigned trap) {
    return trap == WV_TRAP_EXECUTE ? "break" : trap == WV_TRAP_WRITE ? "write" : "read";
}

void toggle_stop(workbench *bench, unsigned trap, uint16_t address) {
    const session *run = bench->guest->session;
    stops_toggle(&bench->stops, run, trap, address);
    announce(bench, "%s the %s at %s",
             wv_get_traps(run->machine, address) & trap ? "Set" : "Removed",
             trap == WV_TRAP_EXECUTE ? "breakpoint" : "watchpoint",
             name_place(run->symbols, address).text);
}

// Returns whether the user asked to remove it.
static bool draw_point(workbench *bench, rect line, const stop_point *point) {
    ui *u = &bench->ui;
    bool removes = ui_button(
        u, inset(cut_right(&line, ui_button_width(u, "Remove")), 0, u->hairline), "Remove", false);
    cut_right(&line, u->gap);
    if (point->is_found && ui_row(u, line)) {
        if (point->trap == WV_TRAP_EXECUTE) {
            show_code(&bench->view, point->address);
        } else {
            show_panel(&bench->view, PANEL_MEMORY);
            bench->view.memory.top = point->address;
        }
    }
    ui_next(u, &line, point->is_found ? BAD : FAINT, "● ");
    ui_next(u, &line, MUTED, "%-6s", kind_of(point->trap));
    rect where = cut_right(&line, 12 * u->column);
    if (!point->is_found) {
        ui_right(u, where, NOTE, "not found");
    } else if (point->length > 1) {
        ui_right(u, where, MUTED, "$%04X-$%04X", point->address,
                 (uint16_t)(point->address + point->length - 1));
    } else {
        ui_right(u, where, MUTED, "$%04X", point->address);
    }
    ui_left(u, line, INK, "%s", point->place);
    return removes;
}

void draw_stops(workbench *bench, rect area) {
    ui *u = &bench->ui;
    stop_list *stops = &bench->stops;
    rect footer = ui_cut_footer(u, &area);
    for (action_id id = DO_BREAK; id <= DO_WATCH_READS; id++) {
        draw_action_button(bench, cut_left(&footer, action_button_width(bench, id)), id);
    }
    if (stops->count == 0) {
        ui_paragraph(u, &area, INK, "No breakpoints or watchpoints are set.");
        cut_top(&area, u->row);
        ui_paragraph(u, &area, MUTED,
                     "Add one by name with the buttons below. Or click an instruction in Code, or "
                     "right-click a byte in Memory or a pixel in the picture.");
        return;
    }
    int shown = ui_list(u, area, (int)stops->count, &bench->view.first_stop);
    for (int i = bench->view.first_stop; i < bench->view.first_stop + shown; i++) {
        if (draw_point(bench, cut_top(&area, u->row), &stops->points[i])) {
            stops_remove(stops, bench->guest->session, (size_t)i);
            return;
        }
    }
}
