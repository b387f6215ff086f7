// Code with the cost of each instruction, the breakpoints, and the calls that led to PC.
#include "cli/files.h"
#include "window/run/listing.h"
#include "window/views/views.h"

enum {
    MOST_ROWS = 256,
    MOST_CALLERS = 4,
    ROWS_AHEAD = 3, // kept in sight below PC
    MNEMONIC_COLUMNS = 6,
    OPERAND_COLUMNS = 11, // before a comment, where there is room
};

typedef struct code_columns {
    rect title, each, runs, cycles;
    bool is_whole; // totals, and not the mean of recent fields
    double dearest;
} code_columns;

typedef struct line_cost {
    double runs, cycles;
} line_cost;

static line_cost cost_of(const guest *run, const code_columns *columns, uint16_t address) {
    if (columns->is_whole) {
        wv_instruction_cost cost = wv_profile_instruction(run->profile, address);
        return (line_cost){(double)cost.runs, (double)cost.cycles};
    }
    instruction_load recent = run->costs.recent_instructions[address];
    return (line_cost){(double)recent.runs / RECENT_FIELDS, (double)recent.cycles / RECENT_FIELDS};
}

static int list_lines(const workbench *bench, int rows, listing_line *lines) {
    const code_state *code = &bench->view.code;
    int count = 0;
    for (uint16_t address = code->top; count < MOST_ROWS; address = lines[count++].next) {
        lines[count] = listing_at(bench->guest, address, !code->hides_source);
        rows -= 1 + (lines[count].label != NULL) + (lines[count].statement != NULL);
        if (rows < 0) {
            break;
        }
    }
    return count;
}

// Puts an instruction at the top if it starts a routine, and otherwise a little way down.
static void scroll_to(workbench *bench, uint16_t address, int rows) {
    code_state *code = &bench->view.code;
    const wv_profile *profile = bench->guest->profile;
    uint16_t first = wv_profile_location(profile, wv_profile_routine_at(profile, address)).address;
    code->top = address;
    for (int i = 0; i < rows / 4 && code->top != first; i++) {
        code->top = listing_before(bench->guest, code->top);
    }
}

static void scroll(workbench *bench, rect area, listing_line *lines) {
    const guest *run = bench->guest;
    code_state *code = &bench->view.code;
    int rows = area.h / bench->ui.row;
    int steps = ui_scrolls(&bench->ui, area);
    code->follows_pc &= steps == 0;
    for (; steps < 0; steps++) {
        code->top = listing_before(run, code->top);
    }
    for (; steps > 0; steps--) {
        code->top = listing_at(run, code->top, false).next;
    }
    if (code->seeks_mark) {
        code->seeks_mark = false;
        scroll_to(bench, code->mark, rows);
    } else if (code->follows_pc && bench->is_paused) {
        uint16_t pc = wv_machine_registers(run->machine).pc;
        int count = list_lines(bench, rows - ROWS_AHEAD, lines);
        while (count > 0 && lines[count - 1].address != pc) {
            count--;
        }
        if (count == 0) {
            scroll_to(bench, pc, rows);
        }
    }
}

static void draw_cost(workbench *bench, rect row, const code_columns *columns,
                      const listing_line *line) {
    ui *u = &bench->ui;
    line_cost cost = cost_of(bench->guest, columns, line->address);
    rect each = ui_cell(row, columns->each);
    if (cost.runs == 0) {
        if (line->instruction.cycles > 0) {
            ui_right(u, each, FAINT, "%u", line->instruction.cycles);
        }
        return;
    }
    rect cycles = ui_cell(row, columns->cycles);
    rect heat = inset(cycles, 0, 2 * u->hairline);
    canvas_fill(u->page,
                cut_right(&heat, (int)((heat.w - u->column) * cost.cycles / columns->dearest)),
                SEE_THROUGH(ACCENT, 195));
    ui_right(u, each, MUTED, "%s", format_number(cost.cycles / cost.runs).text);
    ui_right(u, ui_cell(row, columns->runs), MUTED, "%s", format_number(cost.runs).text);
    ui_right(u, cycles, INK, "%s", format_cycles(cost.cycles).text);
}

static void explain_line(workbench *bench, rect row, const listing_line *line) {
    wv_instruction_cost cost = wv_profile_instruction(bench->guest->profile, line->address);
    char place[160] = "";
    char taken[32] = "";
    if (line->source != NULL && line->source->file[0] != '\0') {
        snprintf(place, sizeof place, "%s:%u. ", path_name(line->source->file),
                 (unsigned)line->source->number);
    }
    if (line->instruction.flow == WV_FLOW_BRANCH && cost.runs > 0) {
        snprintf(taken, sizeof taken, "Taken %.0f%% of the time. ",
                 100.0 * (double)cost.taken / (double)cost.runs);
    }
    bool can_follow = line->instruction.has_target && line->instruction.flow != WV_FLOW_NEXT;
    ui_hint(&bench->ui, row, "%s%sClick for a breakpoint%s", place, taken,
            can_follow ? "; right-click to follow" : "");
    if (bench->ui.clicked) {
        toggle_stop(bench, WV_TRAP_EXECUTE, line->address);
    } else if (bench->ui.right_clicked && can_follow) {
        show_code(&bench->view, line->instruction.target);
    }
}

static void draw_line(workbench *bench, rect row, const code_columns *columns,
                      const listing_line *line) {
    ui *u = &bench->ui;
    const guest *run = bench->guest;
    const code_state *code = &bench->view.code;
    bool is_at_pc = bench->is_paused && line->address == wv_machine_registers(run->machine).pc;
    ui_row(u, row);
    if (is_at_pc || (code->has_mark && code->mark == line->address)) {
        ui_card(u, inset(row, -u->gap / 2, 0), is_at_pc ? NOTED : CHOSEN);
    }
    if (ui_hovers(u, row)) {
        explain_line(bench, row, line);
    }
    draw_cost(bench, row, columns, line);
    row.w = columns->each.x - row.x;
    ui_next(u, &row, BAD,
            guest_breakpoint_at(run, WV_TRAP_EXECUTE, line->address) != NULL ? "●" : " ");
    ui_next(u, &row, NOTE, is_at_pc ? "▸" : " ");
    ui_next(u, &row, FAINT, "%04X ", line->address);
    ui_next(u, &row, INK, "%-*s", MNEMONIC_COLUMNS - 1, line->mnemonic);
    ui_next(u, &row, INK, " %-*s", row.w > 2 * OPERAND_COLUMNS * u->column ? OPERAND_COLUMNS : 0,
            line->operand);
    if ((utf8_length(line->comment) + 1) * u->column <= row.w ||
        row.w > OPERAND_COLUMNS * u->column) {
        ui_left(u, row, FAINT, " %s", line->comment);
    }
}

static code_columns draw_header(workbench *bench, rect line) {
    ui *u = &bench->ui;
    const figures *costs = &bench->guest->costs;
    bool is_whole = bench->view.table.fields == 0 || costs->fields < RECENT_FIELDS;
    code_columns columns = {.is_whole = is_whole};
    ui_hint(u, line,
            "An instruction's cycles each time; then how often it ran and what it cost, %s",
            is_whole ? "in all" : "in a recent field");
    columns.cycles = cut_right(&line, (is_whole ? 10 : 8) * u->column);
    columns.runs = cut_right(&line, (line.w < 42 * u->column ? 0 : is_whole ? 10 : 7) * u->column);
    columns.each = cut_right(&line, 5 * u->column);
    columns.title = line;
    ui_right(u, columns.each, MUTED, "each");
    ui_right(u, columns.runs, MUTED, "runs");
    ui_right(u, columns.cycles, MUTED, "cycles");
    return columns;
}

static void draw_callers(workbench *bench, rect *area) {
    ui *u = &bench->ui;
    const guest *run = bench->guest;
    wv_call_frame calls[MOST_CALLERS];
    size_t rows = area->h > 24 * u->row ? MOST_CALLERS : 2;
    size_t open = wv_profile_open_calls(run->profile, calls, rows);
    rect list = cut_bottom(area, (int)rows * u->row + u->gap);
    ui_rule(u, &list);
    if (open == 0) {
        ui_left(u, cut_top(&list, u->row), FAINT, "No call is known to be open");
    }
    for (size_t i = 0; i < open && i < rows; i++) {
        rect line = cut_top(&list, u->row);
        uint16_t back = calls[i].return_address;
        if (back != WV_RETURN_ADDRESS && ui_row(u, line)) {
            show_code(&bench->view, back);
        }
        ui_next(u, &line, MUTED, i == 0 ? "returns to " : "   then to ");
        if (i + 1 == rows && open > rows) {
            ui_right(u, cut_right(&line, 11 * u->column), FAINT, "+%zu more", open - rows);
        }
        ui_left(u, line, ACCENT, "%s",
                back == WV_RETURN_ADDRESS ? "the end of the program" : name_place(run, back).text);
    }
}

static void draw_buttons(workbench *bench, rect line) {
    ui *u = &bench->ui;
    code_state *code = &bench->view.code;
    draw_action_button(bench, cut_left(&line, action_button_width(bench, DO_GO_TO)), DO_GO_TO);
    if (ui_next_button(u, &line, "PC", false, "Show the next instruction to run")) {
        show_code(&bench->view, wv_machine_registers(bench->guest->machine).pc);
        code->has_mark = false;
    }
    if (ui_next_button(u, &line, "Source", !code->hides_source,
                       "Show the source where it is known, or disassemble what is in memory now")) {
        code->hides_source = !code->hides_source;
    }
}

void draw_code(workbench *bench, rect area) {
    ui *u = &bench->ui;
    draw_registers(bench, &area);
    draw_buttons(bench, ui_cut_footer(u, &area));
    if (bench->is_paused) {
        draw_callers(bench, &area);
    }
    code_columns columns = draw_header(bench, cut_top(&area, u->row));
    listing_line lines[MOST_ROWS];
    scroll(bench, area, lines);
    int count = list_lines(bench, area.h / u->row, lines);
    ui_left(u, columns.title, MUTED, "%s: %s", columns.is_whole ? "In all" : "Per field",
            name_place(bench->guest, bench->view.code.top).text);
    for (int i = 0; i < count; i++) {
        double cycles = cost_of(bench->guest, &columns, lines[i].address).cycles;
        columns.dearest = SDL_max(columns.dearest, cycles);
    }
    for (int i = 0; i < count; i++) {
        const wv_symbol *label = lines[i].label;
        if (label != NULL) {
            ui_left(u, cut_top(&area, u->row), label->kind == WV_SYMBOL_LOCAL ? MUTED : ACCENT,
                    "%s%s", label->kind == WV_SYMBOL_LOCAL ? "  " : "", label->name);
        }
        if (lines[i].statement != NULL) {
            ui_left(u, cut_top(&area, u->row), GOOD, "  %s", lines[i].statement);
        }
        draw_line(bench, cut_top(&area, u->row), &columns, &lines[i]);
    }
}
