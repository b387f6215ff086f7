#include "profile/text/table.h"
#include "profile/text/text.h"

#include <inttypes.h>
#include <math.h>

void print_budgets(const findings *found) {
    table rows = {0};
    table_titles(&rows, "budget|cycles|worst|");
    for (size_t i = 0; i < found->settings->budgets.count; i++) {
        const budget *item = &found->budgets[i];
        table_name(&rows, "%s", item->name);
        table_number(&rows, item->limit);
        table_count(&rows, item->worst);
        if (item->kind == BUDGET_UNUSED) {
            table_cell(&rows, "NEVER CALLED");
        } else if (is_kept(item)) {
            table_cell(&rows, "%" PRIu64 " to spare", item->limit - item->worst);
        } else {
            table_cell(&rows, "%" PRIu64 " OVER", item->worst - item->limit);
        }
    }
    putchar('\n');
    table_print(&rows);
}

// One for a small number that is not whole.
static int decimals(double number) {
    return fabs(number) < 1000 && fabs(number - round(number)) >= 0.05;
}

static void add_figure(table *rows, bool had, double before, bool has, double after) {
    if (has) {
        table_cell(rows, "%.*f", decimals(after), after);
    } else {
        table_count(rows, 0);
    }
    if (had && has && fabs(after - before) >= 0.05) {
        table_cell(rows, "%+.*f", decimals(after - before), after - before);
    } else {
        table_count(rows, 0);
    }
}

void print_comparison(const comparison *changes) {
    putchar('\n');
    if (changes->count == 0) {
        print_paragraph("Nothing has changed since %s.", changes->path);
        return;
    }
    double before = changes->busy_before, after = changes->busy_after;
    print_paragraph("Since %s, the busy cycles%s have gone from %.*f to %.*f (%+.1f%%):",
                    changes->path, changes->is_per_field ? " per field" : "", decimals(before),
                    before, decimals(after), after, before > 0 ? 100 * (after / before - 1) : 0);
    table rows = {0};
    table_titles(&rows, changes->is_per_field
                            ? "routine|self/field|change|calls/field|change|mean|change|max|change"
                            : "routine|self|change|calls|change|mean|change|max|change");
    for (const change *item = changes->changes; item < changes->changes + changes->count; item++) {
        const compared_figures *old = &item->before, *now = &item->after;
        table_name(&rows, "%s%s", item->name,
                   !old->is_present  ? " (new)"
                   : now->is_present ? ""
                                     : " (gone)");
        add_figure(&rows, true, old->busy, true, now->busy);
        add_figure(&rows, true, old->calls, old->was_called || now->was_called, now->calls);
        add_figure(&rows, old->was_called, old->mean, now->was_called, now->mean);
        add_figure(&rows, old->was_called, old->max, now->was_called, now->max);
    }
    table_print(&rows);
}
