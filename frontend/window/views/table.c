// The live table of routines.
#include "window/memory.h"
#include "window/views/views.h"

#include <inttypes.h>
#include <string.h>

enum {
    NARROWEST_NAME = 16 // columns, with its swatch
};

static const struct {
    const char *title;
    int width; // in characters
    const char *meaning;
} columns[COLUMN_COUNT] = {
    {"routine", 0, "A routine takes in its loops. Click the square of one marked ▸ for its labels"},
    {"calls", 7, "Times called, or reached by a jump"},
    {"self", 8, "Cycles in its own instructions, without waiting"},
    {"total", 8, "Cycles in it and in all that it calls, without waiting"},
    {"worst", 8, "The dearest single entry so far, with all that it called"},
    {"time", 7, "Its own share of the time"},
    {"change", 8, "Cycles per call, against the build before the last reload"},
};

static int by_sort_key(const void *left, const void *right) {
    const table_row *a = left;
    const table_row *b = right;
    if (a->sort_key != b->sort_key) {
        return a->sort_key < b->sort_key ? 1 : -1;
    }
    int order = SDL_strcasecmp(a->name.text, b->name.text);
    return order != 0 ? order : (a->id > b->id) - (a->id < b->id);
}

static double per_field(const table_state *table, uint64_t amount) {
    return (double)amount / (table->fields > 0 ? table->fields : 1);
}

static double share(const table_state *table, uint64_t ticks) {
    return table->totals.total.ticks > 0 ? 100.0 * (double)ticks / (double)table->totals.total.ticks
                                         : 0;
}

static table_row make_row(const workbench *bench, const routine_tally *routine) {
    const guest *run = bench->guest;
    const table_state *table = &bench->view.table;
    table_row row = {
        .id = routine->id,
        .name = name_routine(run->profile, routine->id),
        .change = change_since(&bench->last_build, &run->build, &run->costs, routine->id),
    };
    row.values[COLUMN_CALLS] = per_field(table, routine->calls + routine->jumps);
    row.values[COLUMN_SELF] = per_field(table, routine->self);
    row.values[COLUMN_TOTAL] = per_field(table, routine->inclusive);
    row.values[COLUMN_WORST] = (double)routine->worst;
    row.values[COLUMN_SHARE] = share(table, routine->self_ticks);
    row.values[COLUMN_CHANGE] = row.change.now - row.change.before;
    row.sort_key = SDL_fabs(row.values[table->sorted_by]);
    return row;
}

static void sort_rows(const table_state *table, table_row *rows, size_t count) {
    qsort(rows, count, sizeof *rows, by_sort_key);
    for (size_t i = 0; table->is_reversed && i < count / 2; i++) {
        table_row other = rows[i];
        rows[i] = rows[count - 1 - i];
        rows[count - 1 - i] = other;
    }
}

// Those of the open row, which is the one before `at`.
static void insert_labels(workbench *bench, size_t at) {
    table_state *table = &bench->view.table;
    table_row *rows = &table->rows[at];
    size_t count = rows[-1].label_count;
    memmove(rows + count, rows, (table->count - at) * sizeof *rows);
    table->count += count;
    table_row *next = rows;
    for (size_t i = 0; i < table->totals.labels.count; i++) {
        const routine_tally *label = &table->totals.labels.items[i];
        if (label->group == table->open_row) {
            *next = make_row(bench, label);
            next->change = (cost_change){.kind = CHANGE_UNKNOWN};
            next->is_label = true;
            wv_profile_name(bench->guest->profile, label->id, next->name.text,
                            sizeof next->name.text);
            next++;
        }
    }
    sort_rows(table, rows, count);
}

void update_table(workbench *bench) {
    table_state *table = &bench->view.table;
    const figures *costs = &bench->guest->costs;
    figures_over(costs, table->span, &table->totals);
    table->fields =
        costs->is_final || table->span == SPAN_WHOLE_RUN ? 0 : (double)table->totals.fields;
    const tally *totals = &table->totals;
    table->count = totals->routines.count;
    RESERVE(table->rows, table->capacity, table->count + totals->labels.count);
    for (size_t i = 0; i < table->count; i++) {
        table->rows[i] = make_row(bench, &totals->routines.items[i]);
    }
    for (size_t i = 0; i < totals->labels.count; i++) {
        const routine_tally *group = tally_find(&totals->routines, totals->labels.items[i].group);
        if (group != NULL) {
            table->rows[group - totals->routines.items].label_count++;
        }
    }
    sort_rows(table, table->rows, table->count);
    for (size_t i = 0; i < table->count; i++) {
        if (table->rows[i].id == table->open_row && table->rows[i].label_count > 1) {
            insert_labels(bench, i + 1);
            break;
        }
    }
}

static void describe_span(const workbench *bench, char *text, size_t size) {
    const table_state *table = &bench->view.table;
    const figures *costs = &bench->guest->costs;
    if (costs->is_final) {
        snprintf(text, size, "from field %" PRIu64 " until it returned", costs->first_field);
    } else if (table->span == SPAN_WHOLE_RUN) {
        snprintf(text, size, "in all, since field %" PRIu64, costs->first_field);
    } else if (table->totals.fields > 1) {
        snprintf(text, size, "mean of the last %" PRIu64 " fields", table->totals.fields);
    } else {
        snprintf(text, size, "in the last whole field");
    }
}

static void draw_summary(workbench *bench, rect *area) {
    ui *u = &bench->ui;
    const table_state *table = &bench->view.table;
    const tally *totals = &table->totals;
    rect summary = cut_top(area, 2 * u->row);
    char text[64];
    snprintf(text, sizeof text, "%.0f%%",
             share(table, totals->total.ticks - totals->waiting.ticks));
    ui_write(u, &u->large, cut_left(&summary, 4 * u->large.advance), ALIGN_RIGHT, INK, text);
    cut_left(&summary, u->gap);
    rect line = cut_top(&summary, u->row);
    ui_next(u, &line, INK, "busy: %s of %s cycles",
            format_cycles(per_field(table, totals->total.cycles - totals->waiting.cycles)).text,
            format_cycles(per_field(table, totals->total.cycles)).text);
    if (totals->delay.cycles > 0) {
        ui_hint(u, line, "Delay is the part of the busy cycles that is in loops that only count");
        ui_left(u, line, MUTED, ", %s in delays",
                format_cycles(per_field(table, totals->delay.cycles)).text);
    }
    describe_span(bench, text, sizeof text);
    ui_left(u, summary, MUTED, "%s", text);
    cut_top(area, u->gap);
}

static void draw_span_buttons(workbench *bench, rect line) {
    static const struct {
        const char *label, *hint;
    } spans[] = {
        [SPAN_RECENT] = {"Recent fields", "Show the mean of about the last second"},
        [SPAN_LAST_FIELD] = {"Last field", "Show the last whole field alone"},
        [SPAN_WHOLE_RUN] = {"Whole run", "Show totals since the start, or since the last rewind"},
    };
    for (figure_span span = SPAN_RECENT; span <= SPAN_WHOLE_RUN; span++) {
        if (ui_next_button(&bench->ui, &line, spans[span].label, span == bench->view.table.span,
                           spans[span].hint)) {
            bench->view.table.span = span;
            bench->needs_figures = true;
        }
    }
}

// Each column's place in a row. A narrow table goes without the least needed.
static void place_columns(const workbench *bench, rect area, rect places[COLUMN_COUNT]) {
    static const table_column by_need[] = {COLUMN_SELF,  COLUMN_CHANGE, COLUMN_CALLS,
                                           COLUMN_SHARE, COLUMN_TOTAL,  COLUMN_WORST};
    bool has_long_numbers =
        per_field(&bench->view.table, bench->view.table.totals.total.cycles) >= 1e5;
    int widths[COLUMN_COUNT] = {0};
    int room = area.w / bench->ui.column - NARROWEST_NAME;
    for (size_t i = 0; i < COUNT_OF(by_need); i++) {
        table_column column = by_need[i];
        int width = columns[column].width + (has_long_numbers && column <= COLUMN_TOTAL ? 2 : 0);
        if (width <= room && (column != COLUMN_CHANGE || bench->last_build.names != NULL)) {
            widths[column] = width;
            room -= width;
        }
    }
    for (int column = COLUMN_COUNT - 1; column > COLUMN_ROUTINE; column--) {
        places[column] = cut_right(&area, widths[column] * bench->ui.column);
    }
    places[COLUMN_ROUTINE] = area;
}

static void draw_header(workbench *bench, rect line, const rect places[COLUMN_COUNT]) {
    ui *u = &bench->ui;
    table_state *table = &bench->view.table;
    for (table_column column = 0; column < COLUMN_COUNT; column++) {
        rect box = ui_cell(line, places[column]);
        bool is_key = column == table->sorted_by;
        const char *arrow = !is_key                                            ? ""
                            : table->is_reversed != (column == COLUMN_ROUTINE) ? "▴"
                                                                               : "▾";
        colour ink = is_key ? ACCENT : ui_hovers(u, box) ? INK : MUTED;
        if (column == COLUMN_ROUTINE) {
            ui_left(u, box, ink, "  %s%s", columns[column].title, arrow);
        } else {
            ui_right(u, box, ink, "%s%s", arrow, columns[column].title);
        }
        ui_hint(u, box, "%s. Click to sort", columns[column].meaning);
        if (ui_clicks(u, box)) {
            table->is_reversed = is_key && !table->is_reversed;
            table->sorted_by = column;
            bench->needs_figures = true;
        }
    }
}

static void draw_change(ui *u, rect box, const table_row *row) {
    double change = row->values[COLUMN_CHANGE];
    if (row->change.kind == CHANGE_NEW) {
        ui_right(u, box, NOTE, "new");
    } else if (change_shows(row->change)) {
        ui_right(u, box, change < 0 ? GOOD : BAD, "%c%s", change < 0 ? '-' : '+',
                 format_number(SDL_fabs(change)).text);
    } else if (row->change.kind != CHANGE_UNKNOWN) {
        ui_right(u, box, FAINT, "same");
    }
    if (row->change.kind >= CHANGE_PER_CALL) {
        ui_hint(u, box, "%s was %s cycles a %s, and is now %s", row->name.text,
                format_number(row->change.before).text,
                row->change.kind == CHANGE_PER_CALL ? "call" : "field",
                format_number(row->change.now).text);
    }
}

static void draw_name(ui *u, rect box, colour swatch, colour ink, const char *name) {
    rect mark = cut_left(&box, 2 * u->column);
    int size = u->body.size * 3 / 4;
    canvas_rounded(u->page, (rect){mark.x, mark.y + (mark.h - size) / 2, size, size}, size / 4,
                   swatch);
    ui_left(u, box, ink, "%s", name);
}

void show_routine(workbench *bench, wv_routine_id id) {
    if (id <= UINT16_MAX || (id >= WV_ROUTINE_OVERLAID && id != WV_NO_ROUTINE)) {
        show_code(&bench->view, wv_profile_location(bench->guest->profile, id).address);
    }
}

static void draw_row(workbench *bench, rect line, const rect places[COLUMN_COUNT],
                     const table_row *row) {
    ui *u = &bench->ui;
    table_state *table = &bench->view.table;
    rect name = ui_cell(line, places[COLUMN_ROUTINE]);
    bool is_open = row->id == table->open_row;
    bool is_clicked = ui_row(u, line);
    if (is_clicked && row->label_count > 1 && u->pointer.x < name.x + 2 * u->column) {
        table->open_row = is_open ? WV_NO_ROUTINE : row->id;
        bench->needs_figures = true;
    } else if (is_clicked) {
        show_routine(bench, row->id);
    }
    if (ui_hovers(u, line)) {
        bench->view.pointed_routine = row->is_label ? table->open_row : row->id;
        ui_hint(u, line,
                "The bars and the picture show where the beam was while %s ran. Click for its code",
                row->name.text);
    }
    if (row->is_label) {
        ui_left(u, name, MUTED, "    %s", row->name.text);
    } else {
        colour swatch = bench->view.swatches[bench->guest->costs.colours.by_routine[row->id]];
        draw_name(u, name, swatch, INK, row->name.text);
    }
    if (row->label_count > 1) {
        rect square = cut_left(&name, u->body.size * 3 / 4);
        ui_write(u, &u->body, inset(square, -u->column, 0), ALIGN_CENTRE, CARD,
                 is_open ? "▾" : "▸");
    }
    for (table_column column = COLUMN_CALLS; column <= COLUMN_WORST; column++) {
        double value = row->values[column];
        number_text number = column == COLUMN_CALLS ? format_number(value) : format_cycles(value);
        ui_right(u, ui_cell(line, places[column]),
                 value == 0              ? FAINT
                 : column == COLUMN_SELF ? INK
                                         : MUTED,
                 "%s", value == 0 ? "-" : number.text);
    }
    ui_right(u, ui_cell(line, places[COLUMN_SHARE]), INK, "%.1f%%", row->values[COLUMN_SHARE]);
    draw_change(u, ui_cell(line, places[COLUMN_CHANGE]), row);
}

static void draw_waiting(workbench *bench, rect line, const rect places[COLUMN_COUNT]) {
    ui *u = &bench->ui;
    const table_state *table = &bench->view.table;
    wv_cost waiting = table->totals.waiting;
    draw_name(u, ui_cell(line, places[COLUMN_ROUTINE]), HOVERED, MUTED, "waiting");
    ui_right(u, ui_cell(line, places[COLUMN_SELF]), MUTED, "%s",
             format_cycles(per_field(table, waiting.cycles)).text);
    ui_right(u, ui_cell(line, places[COLUMN_SHARE]), MUTED, "%.1f%%", share(table, waiting.ticks));
    ui_hint(u, line,
            "Time to spare: in SYNC or CWAI, in a loop that only polls, or in an --idle routine");
}

void draw_table(workbench *bench, rect area) {
    ui *u = &bench->ui;
    table_state *table = &bench->view.table;
    if (!bench->guest->costs.is_final) {
        draw_span_buttons(bench, ui_cut_footer(u, &area));
    }
    if (table->totals.total.cycles == 0) {
        ui_paragraph(u, &area, MUTED, "The figures appear once a whole field has run.");
        return;
    }
    draw_summary(bench, &area);
    rect places[COLUMN_COUNT];
    place_columns(bench, area, places);
    draw_header(bench, cut_top(&area, u->row), places);
    ui_rule(u, &area);
    rect list = area;
    cut_bottom(&list, u->row + u->gap);
    int shown = ui_list(u, list, (int)table->count, &table->first_row);
    for (int i = table->first_row; i < table->first_row + shown; i++) {
        draw_row(bench, cut_top(&area, u->row), places, &table->rows[i]);
    }
    ui_rule(u, &area);
    draw_waiting(bench, cut_top(&area, u->row), places);
}
