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
        table_count(&rows, item->result.worst);
        if (item->result.verdict == WV_BUDGET_KEPT) {
            table_cell(&rows, "%" PRIu64 " to spare", item->limit - item->result.worst);
        } else if (item->result.verdict == WV_BUDGET_BROKEN) {
            table_cell(&rows, "%" PRIu64 " OVER", item->result.worst - item->limit);
        } else {
            table_cell(&rows, "%s",
                       item->result.verdict == WV_BUDGET_NEVER_RAN     ? "NEVER CALLED"
                       : item->result.verdict == WV_BUDGET_NEVER_ENDED ? "NEVER ENDED"
                                                                       : "START NOT SEEN");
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
    static const char *const units[][2] = {
        [PER_RUN] = {"", ""},
        [PER_FIELD] = {" per field", "/field"},
        [PER_LAP] = {" per lap", "/lap"},
        [PER_GAME_FRAME] = {" per game frame", "/frame"},
    };
    const char *const *unit = units[changes->unit];
    double before = changes->busy_before, after = changes->busy_after;
    print_paragraph("Since %s, the busy cycles%s have gone from %.*f to %.*f (%+.1f%%):",
                    changes->path, unit[0], decimals(before), before, decimals(after), after,
                    before > 0 ? 100 * (after / before - 1) : 0);
    char titles[80];
    snprintf(titles, sizeof titles, "routine|self%s|change|calls%s|change|mean|change|max|change",
             unit[1], unit[1]);
    table rows = {0};
    table_titles(&rows, titles);
    for (const change *item = changes->changes; item < changes->changes + changes->count; item++) {
        const compared_figures *old = &item->before, *now = &item->after;
        table_name(&rows, "%s%s", item->name,
                   !old->is_present  ? " (new)"
                   : now->is_present ? ""
                                     : " (gone)");
        add_figure(&rows, true, old->busy, true, now->busy);
        add_figure(&rows, true, old->calls, old->calls + now->calls > 0, now->calls);
        add_figure(&rows, old->has_costs, old->mean, now->has_costs, now->mean);
        add_figure(&rows, old->has_costs, old->max, now->has_costs, now->max);
    }
    table_print(&rows);
}
