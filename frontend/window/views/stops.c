// The list of breakpoints and watchpoints.
#include "window/memory.h"
#include "window/views/views.h"

static const char *kind_of(unsigned trap) {
    return trap == WV_TRAP_EXECUTE ? "break"
           : trap == WV_TRAP_WRITE ? "write"
           : trap == WV_TRAP_READ  ? "read"
                                   : "both";
}

void toggle_stop(workbench *bench, unsigned trap, uint16_t address) {
    const guest *run = bench->guest;
    wv_text place = name_place(run, address);
    const wv_breakpoint *point = guest_breakpoint_at(run, trap, address);
    announce(bench, "%s the %s at %s", point == NULL ? "Set" : "Removed",
             trap == WV_TRAP_EXECUTE ? "breakpoint" : "watchpoint", place.text);
    if (point == NULL) {
        wv_breakpoint_request request = {.place = place.text, .traps = trap};
        wv_debugger_add_breakpoint(run->debugger, &request, NULL, NULL);
    }
    for (; point != NULL; point = guest_breakpoint_at(run, trap, address)) {
        wv_debugger_remove_breakpoint(run->debugger, point->id);
    }
}

static void draw_details(ui *u, rect line, const wv_breakpoint *point) {
    const wv_breakpoint_request *request = &point->request;
    const char *const parts[][2] = {
        {"if", request->condition}, {"hit", request->count}, {"log", request->message}};
    cut_left(&line, 2 * u->column);
    ui_next(u, &line, FAINT, "%s hit%s", format_number((double)point->hits).text,
            point->hits == 1 ? "" : "s");
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (*parts[i][1] != '\0') {
            ui_next(u, &line, MUTED, "  %s ", parts[i][0]);
            ui_next(u, &line, INK, "%s", parts[i][1]);
        }
    }
}

// Returns whether the user asked to remove it.
static bool draw_point(workbench *bench, rect line, const wv_breakpoint *point) {
    ui *u = &bench->ui;
    const wv_breakpoint_request *request = &point->request;
    bool removes = ui_button(
        u, inset(cut_right(&line, ui_button_width(u, "Remove")), 0, u->hairline), "Remove", false);
    cut_right(&line, u->gap);
    if (point->is_found && ui_row(u, line)) {
        if (request->traps == WV_TRAP_EXECUTE) {
            show_code(&bench->view, point->site.address);
        } else {
            show_panel(&bench->view, PANEL_MEMORY);
            bench->view.memory.top = point->site.address;
        }
    }
    ui_next(u, &line, point->is_found ? BAD : FAINT, "● ");
    ui_next(u, &line, MUTED, "%-6s", kind_of(request->traps));
    rect where = cut_right(&line, 12 * u->column);
    if (!point->is_found) {
        ui_right(u, where, NOTE, "not found");
    } else if (request->length > 1) {
        ui_right(u, where, MUTED, "$%04X-$%04X", point->site.address,
                 (uint16_t)(point->site.address + request->length - 1));
    } else {
        ui_right(u, where, MUTED, "$%04X", point->site.address);
    }
    ui_left(u, line, INK, "%s", request->place);
    return removes;
}

void draw_stops(workbench *bench, rect area) {
    ui *u = &bench->ui;
    wv_debugger *debugger = bench->guest->debugger;
    int count = 0;
    while (wv_debugger_breakpoint_at(debugger, (size_t)count) != NULL) {
        count++;
    }
    rect footer = ui_cut_footer(u, &area);
    for (action_id id = DO_BREAK; id <= DO_WATCH_READS; id++) {
        draw_action_button(bench, cut_left(&footer, action_button_width(bench, id)), id);
    }
    if (count == 0) {
        ui_paragraph(u, &area, INK, "No breakpoints or watchpoints are set.");
        cut_top(&area, u->row);
        ui_paragraph(u, &area, MUTED,
                     "Add one by name with the buttons below. Or click an instruction in Code, or "
                     "right-click a byte in Memory or a pixel in the picture.");
        return;
    }
    int shown = ui_list(u, area, 2 * count, &bench->view.first_stop);
    for (int row = bench->view.first_stop; row < bench->view.first_stop + shown; row++) {
        const wv_breakpoint *point = wv_debugger_breakpoint_at(debugger, (size_t)row / 2);
        if (row % 2 == 1) {
            draw_details(u, cut_top(&area, u->row), point);
        } else if (draw_point(bench, cut_top(&area, u->row), point)) {
            wv_debugger_remove_breakpoint(debugger, point->id);
            return;
        }
    }
}
