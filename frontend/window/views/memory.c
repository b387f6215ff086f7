// Memory as the CPU sees it, with the bytes of the last field's writes picked out.
#include "window/views/views.h"

enum {
    ADDRESS_COLUMNS = 6,
};

static wv_last_write last_write_to(const guest *run, uint16_t address) {
    return wv_debugger_last_write(run->debugger, wv_target_locate(run->target, address));
}

static void inspect_byte(workbench *bench, rect box, uint16_t address, uint8_t value) {
    ui *u = &bench->ui;
    wv_last_write write = last_write_to(bench->guest, address);
    wv_text name = name_data(bench->guest, address);
    ui_tip(u, "%s = $%02X, or %u", name.text, value, value);
    tip_last_write(bench, &write);
    point_at_value(bench, "[$%04X]", address);
    ui_hint(u, box,
            "Click for the code that wrote $%04X; right-click to stop at writes; Ctrl+E to edit",
            address);
    if (u->clicked && write.ticks != 0) {
        show_code(&bench->view, write.instruction);
    } else if (u->right_clicked) {
        toggle_stop(bench, WV_TRAP_WRITE, address);
    }
}

static void draw_byte(workbench *bench, rect box, uint16_t address, uint8_t value) {
    ui *u = &bench->ui;
    const guest *run = bench->guest;
    if (wv_get_traps(run->machine, address) & (WV_TRAP_READ | WV_TRAP_WRITE)) {
        ui_card(u, box, ALARM);
    } else if (ui_hovers(u, box)) {
        ui_card(u, box, HOVERED);
    }
    uint64_t written = last_write_to(run, address).ticks;
    bool is_fresh =
        written != 0 && wv_machine_ticks(run->machine) - written < run->model->ticks_per_field;
    char text[3];
    snprintf(text, sizeof text, "%02X", value);
    ui_write(u, &u->body, box, ALIGN_CENTRE, is_fresh ? NOTE : value == 0 ? FAINT : INK, text);
    if (ui_hovers(u, box)) {
        inspect_byte(bench, box, address, value);
    }
}

static void draw_line(workbench *bench, rect line, uint16_t address, int bytes) {
    ui *u = &bench->ui;
    char characters[17] = "";
    ui_left(u, cut_left(&line, ADDRESS_COLUMNS * u->column - u->column / 2), MUTED, "%04X",
            address);
    for (int i = 0; i < bytes; i++, address++) {
        uint8_t value = wv_peek(bench->guest->machine, address);
        characters[i] = (char)(value >= ' ' && value < 0x7F ? value : '.');
        draw_byte(bench, cut_left(&line, 3 * u->column), address, value);
    }
    if (line.w > bytes * u->column) {
        ui_left(u, line, FAINT, " %s", characters);
    }
}

void draw_memory(workbench *bench, rect area) {
    ui *u = &bench->ui;
    memory_state *memory = &bench->view.memory;
    draw_registers(bench, &area);
    rect footer = ui_cut_footer(u, &area);
    draw_action_button(bench, cut_left(&footer, action_button_width(bench, DO_GO_TO)), DO_GO_TO);
    if (ui_next_button(u, &footer, "Screen", false,
                       "Show the memory that the picture comes from")) {
        memory->top = wv_machine_row_source(bench->guest->machine, 0).address;
    }
    draw_action_button(bench, cut_left(&footer, action_button_width(bench, DO_EDIT)), DO_EDIT);
    ui_write(u, &u->small, footer, ALIGN_RIGHT, NOTE, "yellow: just written");

    int bytes = area.w / u->column >= ADDRESS_COLUMNS + 3 * 16 ? 16 : 8;
    memory->top = (uint16_t)(memory->top + ui_scrolls(u, area) * bytes);
    for (uint16_t address = memory->top; area.h >= u->row; address = (uint16_t)(address + bytes)) {
        draw_line(bench, cut_top(&area, u->row), address, bytes);
    }
}
