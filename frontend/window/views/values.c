// The user's expressions and the program's variables, the stack, and the chips.
#include "window/memory.h"
#include "window/views/views.h"

#include <string.h>
#include <wyvern/inspect.h>

enum {
    MOST_VARIABLES = 4096,
    MOST_CALLS = 128,
    STACK_ROWS = 256,
    NAME_COLUMNS = 16,
    CHIP_COLUMNS = 5,
    FACT_COLUMNS = 12,
};

static void draw_pair(ui *u, rect line, colour ink, const char *name, const char *value) {
    rect left = cut_left(&line, SDL_max(NAME_COLUMNS * u->column, line.w * 2 / 5));
    ui_left(u, cut_left(&left, left.w - u->column), ink, "%s", name);
    ui_left(u, line, INK, "%s", value);
}

// Variables

// Returns whether the user asked to remove it.
static bool draw_display(workbench *bench, rect line, const char *text) {
    ui *u = &bench->ui;
    wv_text value = describe_expression(bench->guest, text);
    draw_pair(u, line, NOTE, text, value.text);
    if (ui_hovers(u, line)) {
        point_at_value(bench, "%s", text);
        ui_hint(u, line, "%s is %s. Right-click to remove it", text, value.text);
    }
    return ui_hovers(u, line) && u->right_clicked;
}

static void draw_variable(workbench *bench, rect line, const wv_variable *variable) {
    ui *u = &bench->ui;
    uint16_t address = variable->symbol->value;
    if (ui_row(u, line)) {
        show_panel(&bench->view, PANEL_MEMORY);
        bench->view.memory.top = address;
    }
    draw_pair(u, line, ACCENT, variable->symbol->name,
              wv_describe_variable(bench->guest->target, variable).text);
    if (ui_hovers(u, line)) {
        point_at_value(bench, "[%s]%s", name_place(bench->guest, address).text,
                       variable->size == 2 ? ".w" : "");
        ui_hint(u, line,
                "At $%04X. Click for its memory; Ctrl+E edits; Ctrl+B finds its last write",
                address);
    }
}

static void draw_local(workbench *bench, rect line, const wv_local *local) {
    ui *u = &bench->ui;
    draw_pair(u, line, GOOD, local->name, describe_expression(bench->guest, local->name).text);
    if (ui_hovers(u, line)) {
        point_at_value(bench, "%s", local->name);
        ui_hint(u, line, "A local %s, at %d,u. Ctrl+E edits", local->type, local->offset);
    }
}

static void draw_variables(workbench *bench, rect area, int *first) {
    ui *u = &bench->ui;
    values_state *values = &bench->view.values;
    wv_variable *variables = allocate(MOST_VARIABLES, sizeof *variables);
    size_t count = wv_list_variables(bench->guest->session->symbols, bench->guest->target,
                                     variables, MOST_VARIABLES);
    const wv_symbols *symbols = bench->guest->session->symbols;
    const wv_source_line *here = wv_scope_at_pc(symbols, bench->guest->target).line;
    size_t local_count = 0;
    const wv_local *locals =
        here != NULL && bench->is_paused ? wv_symbols_locals_at(symbols, here, &local_count) : NULL;
    int first_global = values->display_count + (int)local_count;
    int rows = first_global + (int)SDL_min(count, MOST_VARIABLES);
    if (rows == 0) {
        ui_paragraph(u, &area, MUTED,
                     "The program has no labelled data in RAM. Add an expression, such as "
                     "[score].w, with the button below.");
    }
    int removed = -1;
    int shown = ui_list(u, area, rows, first);
    for (int i = *first; i < *first + shown; i++) {
        rect line = cut_top(&area, u->row);
        if (i >= first_global) {
            draw_variable(bench, line, &variables[i - first_global]);
        } else if (locals != NULL && i >= values->display_count) {
            draw_local(bench, line, &locals[i - values->display_count]);
        } else if (draw_display(bench, line, values->displays[i].text)) {
            removed = i;
        }
    }
    if (removed >= 0) {
        memmove(&values->displays[removed], &values->displays[removed + 1],
                (size_t)(--values->display_count - removed) * sizeof *values->displays);
    }
    free(variables);
}

// The stack

static const wv_call_frame *call_at(const wv_call_frame *calls, size_t count, uint16_t address) {
    for (size_t i = 0; i < count; i++) {
        if (calls[i].slot == address) {
            return &calls[i];
        }
    }
    return NULL;
}

static void draw_return(workbench *bench, rect line, const wv_call_frame *call, uint16_t word) {
    ui *u = &bench->ui;
    if (word != WV_RETURN_ADDRESS && ui_row(u, line)) {
        show_code(&bench->view, word);
    }
    bool is_changed = word != wv_return_point(bench->guest->target, call);
    ui_next(u, &line, is_changed ? BAD : MUTED, "%s",
            is_changed           ? "changed to "
            : call->is_interrupt ? "resumes at "
                                 : "returns to ");
    ui_left(u, line, ACCENT, "%s",
            word == WV_RETURN_ADDRESS ? "the end of the program"
                                      : name_place(bench->guest, word).text);
}

// A return address takes one row, and the bytes between two of them go two to a row.
static void draw_stack(workbench *bench, rect area, int *first) {
    ui *u = &bench->ui;
    const guest *run = bench->guest;
    wv_call_frame calls[MOST_CALLS];
    size_t open = wv_profile_open_calls(run->profile, calls, MOST_CALLS);
    open = SDL_min(open, MOST_CALLS);
    uint16_t s = wv_target_registers(run->target).s;
    int shown = ui_list(u, area, STACK_ROWS, first);
    for (int row = 0, offset = 0; row < *first + shown; row++) {
        uint16_t address = (uint16_t)(s + offset);
        const wv_call_frame *call = call_at(calls, open, address);
        bool is_byte = call == NULL && call_at(calls, open, (uint16_t)(address + 1)) != NULL;
        uint8_t bytes[2];
        wv_target_peek_bytes(run->target, address, bytes, sizeof bytes);
        if (row >= *first) {
            rect line = cut_top(&area, u->row);
            if (ui_hovers(u, line)) {
                point_at_value(bench, "[$%04X]%s", address, is_byte ? "" : ".w");
            }
            ui_next(u, &line, FAINT, "%04X %3d,s  ", address, offset);
            ui_next(u, &line, INK, is_byte ? "%02X     " : "%02X %02X  ", bytes[0], bytes[1]);
            if (call != NULL) {
                draw_return(bench, line, call, (uint16_t)(bytes[0] << 8 | bytes[1]));
            }
        }
        offset += is_byte ? 1 : 2;
    }
}

// The chips

static void draw_chips(workbench *bench, rect area, int *first) {
    ui *u = &bench->ui;
    wv_chip_fact facts[WV_CHIP_FACTS];
    wv_describe_chips(bench->guest->machine, facts);
    int shown = ui_list(u, area, WV_CHIP_FACTS, first);
    for (int i = *first; i < *first + shown; i++) {
        rect line = cut_top(&area, u->row);
        bool starts_chip = i == *first || strcmp(facts[i].chip, facts[i - 1].chip) != 0;
        ui_hint(u, line, "%s %s: %s", facts[i].chip, facts[i].name, facts[i].value);
        ui_left(u, cut_left(&line, CHIP_COLUMNS * u->column), ACCENT, "%s",
                starts_chip ? facts[i].chip : "");
        ui_left(u, cut_left(&line, FACT_COLUMNS * u->column), MUTED, "%s", facts[i].name);
        ui_left(u, line, INK, "%s", facts[i].value);
    }
}

void draw_values(workbench *bench, rect area) {
    static const struct {
        const char *label, *hint;
        void (*draw)(workbench *bench, rect area, int *first);
    } pages[PAGE_COUNT] = {
        {"Variables", "Your expressions, and the program's labelled data", draw_variables},
        {"Stack", "Memory from S up, with the return addresses marked", draw_stack},
        {"Chips", "How the SAM, the VDG and the PIAs are set", draw_chips},
    };
    ui *u = &bench->ui;
    values_state *values = &bench->view.values;
    draw_registers(bench, &area);
    rect footer = ui_cut_footer(u, &area);
    for (enum values_page page = 0; page < PAGE_COUNT; page++) {
        if (ui_next_button(u, &footer, pages[page].label, page == values->page, pages[page].hint)) {
            values->page = page;
        }
    }
    draw_action_button(bench, cut_right(&footer, action_button_width(bench, DO_EDIT)), DO_EDIT);
    draw_action_button(bench, cut_right(&footer, action_button_width(bench, DO_DISPLAY)),
                       DO_DISPLAY);
    pages[values->page].draw(bench, area, &values->first_row[values->page]);
}
