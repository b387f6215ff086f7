#include "profile/text/table.h"
#include "profile/text/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_INDENT = 10, // levels; below that, the depth is written out
    TAB_WIDTH = 8,
};

void print_tree(const findings *found) {
    const wv_report *report = found->grouped;
    table rows = {0};
    table_titles(&rows, "call tree|calls|jumps|inclusive|field|self|waiting");
    for (const wv_tree_node *node = report->tree; node < report->tree + report->tree_size; node++) {
        const char *name = report->routines[node->routine].name;
        if (node->depth <= DEEPEST_INDENT) {
            table_name(&rows, "%*s%s", 2 * (int)node->depth, "", name);
        } else {
            table_name(&rows, "%*s[%zu] %s", 2 * DEEPEST_INDENT, "", node->depth, name);
        }
        table_count(&rows, node->figures.calls);
        table_count(&rows, node->figures.jumps);
        table_number(&rows, node->figures.inclusive.cycles);
        table_share(&rows, field_share(found, node->figures.inclusive.ticks));
        table_number(&rows, node->figures.self.cycles);
        table_count(&rows, node->figures.waiting.cycles);
    }
    putchar('\n');
    table_print(&rows);
}

static int dearest_first(const void *left, const void *right) {
    const wv_call_edge *a = left, *b = right;
    if (a->inclusive.ticks != b->inclusive.ticks) {
        return a->inclusive.ticks < b->inclusive.ticks ? 1 : -1;
    }
    return a->caller + a->callee < b->caller + b->callee ? -1 : 1;
}

static void print_edges(const findings *found, wv_routine_id routine, bool are_callers) {
    const wv_report *report = found->grouped;
    wv_call_edge *edges = allocated(calloc(report->edge_count + 1, sizeof *edges));
    size_t count = 0;
    for (size_t i = 0; i < report->edge_count; i++) {
        const wv_call_edge *edge = &report->edges[i];
        if (report->routines[are_callers ? edge->callee : edge->caller].id == routine) {
            edges[count++] = *edge;
        }
    }
    qsort(edges, count, sizeof *edges, dearest_first);

    char *name = group_name(found->profile, routine);
    putchar('\n');
    if (count == 0) {
        print_paragraph(are_callers ? "No routine calls %s." : "%s calls no routine.", name);
    } else {
        print_paragraph(are_callers ? "What %s costs, by caller:" : "What %s calls:", name);
        table rows = {0};
        table_titles(&rows, "routine|calls|jumps|inclusive|field");
        for (const wv_call_edge *edge = edges; edge < edges + count; edge++) {
            table_name(&rows, "%s",
                       report->routines[are_callers ? edge->caller : edge->callee].name);
            table_count(&rows, edge->calls);
            table_count(&rows, edge->jumps);
            table_number(&rows, edge->inclusive.cycles);
            table_share(&rows, field_share(found, edge->inclusive.ticks));
        }
        table_print(&rows);
    }
    free(name);
    free(edges);
}

void print_callers(const findings *found, wv_routine_id routine) {
    wv_routine_id row = wv_profile_group_of(found->profile, routine);
    print_edges(found, row, true);
    print_edges(found, row, false);
}

// The caller frees it.
static char *without_tabs(const char *text) {
    char *result = allocated(malloc(TAB_WIDTH * strlen(text) + 1));
    size_t length = 0;
    for (; *text != '\0'; text++) {
        do {
            result[length++] = (char)(*text == '\t' ? ' ' : *text);
        } while (*text == '\t' && length % TAB_WIDTH != 0);
    }
    result[length] = '\0';
    return result;
}

static void add_line_costs(table *rows, const wv_annotated_line *line, uint64_t total) {
    wv_instruction_cost cost = line->cost;
    bool ran = cost.runs > 0;
    table_count(rows, cost.runs);
    table_cell(rows, "%.*" PRIu64, ran && line->is_branch, line->is_branch ? cost.taken : 0);
    if (ran) {
        table_cell(rows, "%.*f", cost.cycles % cost.runs != 0,
                   (double)cost.cycles / (double)cost.runs);
        table_number(rows, cost.cycles);
        table_share(rows, (double)cost.cycles / (double)total);
    }
    for (int blanks = ran ? 0 : 3; blanks > 0; blanks--) {
        table_count(rows, 0);
    }
}

static void add_heading(table *rows, const char *prefix, const char *text) {
    char *plain = without_tabs(text);
    table_name(rows, "%s", "");
    add_line_costs(rows, &(wv_annotated_line){0}, 0);
    table_cell(rows, "%s%s", prefix, plain);
    free(plain);
}

static bool is_same_line(const wv_source_line *a, const wv_source_line *b) {
    return a != NULL && a->number == b->number && strcmp(a->file, b->file) == 0;
}

void print_annotation(const wv_profile *profile, wv_routine_id routine,
                      const wv_annotation *lines) {
    char *name = routine_name(profile, routine);
    const wv_source_line *first = lines->line_count > 0 ? lines->lines[0].source : NULL;
    putchar('\n');
    if (first != NULL && *first->file != '\0') {
        print_paragraph("%s, from %s:%" PRIu32 ", took %s cycles:", name, first->file,
                        first->number, with_commas(lines->cycles).text);
    } else if (lines->line_count > 0) {
        print_paragraph("%s took %s cycles:", name, with_commas(lines->cycles).text);
    } else {
        print_paragraph("%s has no instructions of its own.", name);
    }
    free(name);

    table rows = {.ends_with_text = true};
    table_titles(&rows, "at|runs|taken|each|cycles|share|");
    for (size_t i = 0; i < lines->line_count; i++) {
        const wv_annotated_line *line = &lines->lines[i];
        const wv_source_line *source = line->source;
        bool is_compiled = source != NULL && source->assembly != NULL;
        if (line->label != NULL) {
            add_heading(&rows, "", line->label);
        }
        if (is_compiled && (i == 0 || !is_same_line(line[-1].source, source))) {
            char number[16];
            snprintf(number, sizeof number, "%" PRIu32 ": ", source->number);
            add_heading(&rows, number, line->text + strspn(line->text, " \t"));
        }
        table_name(&rows, "$%04X", line->address);
        add_line_costs(&rows, line, lines->cycles);
        char *text = without_tabs(is_compiled ? source->assembly : line->text);
        table_cell(&rows, "%s", text);
        free(text);
    }
    table_print(&rows);
}
