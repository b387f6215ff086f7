#include "profile/text/table.h"
#include "profile/text/text.h"

#include <stdlib.h>

static uint64_t busy_ticks(const wv_figures *figures) {
    return figures->self.ticks - figures->waiting.ticks;
}

static const char *how_it_ended(const findings *found) {
    switch (found->run->end) {
    case SESSION_RETURNED:
        return ", until it returned";
    case SESSION_STOPPED:
        return ", until it reached the stop";
    case SESSION_INTERRUPTED:
        return ", until it was interrupted";
    case SESSION_CRASHED:
        return ", until it crashed";
    default:
        return "";
    }
}

void print_summary(const findings *found) {
    const wv_model_info *model = found->model;
    double fields = (double)found->elapsed.ticks / model->ticks_per_field;
    print_paragraph("%s: %s cycles in %.*f fields%s.", found->run->name,
                    with_commas(found->elapsed.cycles).text,
                    found->run->end == SESSION_FRAMES_DONE || fields >= 100 ? 0 : 2, fields,
                    how_it_ended(found));

    const wv_laps *laps = wv_profile_fields(found->profile);
    number_text per_field = with_commas(model->ticks_per_field / WV_TICKS_PER_CYCLE);
    if (laps->count == 0) {
        print_paragraph("A field is %s cycles.", per_field.text);
    } else {
        double busy = 1 - (double)laps->total.waiting_ticks / (double)laps->total.ticks;
        double worst = 1 - (double)laps->worst.waiting_ticks / (double)laps->worst.ticks;
        bool is_fast = laps->max_cycles > model->ticks_per_field / WV_TICKS_PER_CYCLE + 1;
        print_paragraph("A field is %s cycles%s; %.1f%% is busy on average, and %.1f%% at worst.",
                        per_field.text, is_fast ? " at the slow rate" : "", 100 * busy,
                        100 * worst);
    }
    if (found->settings->subtree != NULL) {
        print_paragraph("%s cycles were in %s and what it calls.",
                        with_commas(found->report->total.cycles).text, found->settings->subtree);
    }
}

// A routine, with the figure that puts it in order.
typedef struct ranked {
    uint64_t key;
    const wv_routine *routine;
} ranked;

static uint64_t sort_key(const wv_routine *routine, sort_order order) {
    const wv_figures *figures = &routine->figures;
    const uint64_t keys[] = {
        [SORT_SELF] = busy_ticks(figures),
        [SORT_INCLUSIVE] = figures->inclusive.ticks - figures->inclusive_waiting.ticks,
        [SORT_CALLS] = figures->calls,
        [SORT_MAX] = figures->max,
        [SORT_ADDRESS] = UINT16_MAX - routine->first,
    };
    return keys[order];
}

static int highest_first(const void *left, const void *right) {
    const ranked *a = left, *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? 1 : -1;
    }
    return (a->routine > b->routine) - (a->routine < b->routine);
}

static void add_name_and_counts(table *rows, const wv_routine *routine) {
    if (routine->constant != NULL) {
        table_name(rows, "%s (%s)", routine->name, routine->constant);
    } else {
        table_name(rows, "%s", routine->name);
    }
    table_count(rows, routine->figures.calls);
    table_count(rows, routine->figures.jumps);
}

static void add_cost(table *rows, const findings *found, wv_cost cost, wv_cost less) {
    table_number(rows, cost.cycles - less.cycles);
    table_share(rows, field_share(found, cost.ticks - less.ticks));
}

static void add_busy_routine(table *rows, const findings *found, const wv_routine *routine) {
    const wv_figures *figures = &routine->figures;
    add_name_and_counts(rows, routine);
    add_cost(rows, found, figures->self, figures->waiting);
    add_cost(rows, found, figures->inclusive, figures->inclusive_waiting);
    if (figures->calls > 0) {
        table_short_number(rows, figures->min);
        table_short_number(rows, (uint64_t)(figures->mean + 0.5));
        table_short_number(rows, figures->max);
    }
}

static void add_blank_counts(table *rows) {
    table_count(rows, 0);
    table_count(rows, 0);
}

static void add_busy_routines(table *rows, const findings *found, const ranked *order,
                              bool in_boot_rom) {
    size_t shown = 0, hidden = 0, top = found->settings->top;
    wv_cost rest = {0};
    for (size_t i = 0; i < found->report->routine_count; i++) {
        const wv_figures *figures = &order[i].routine->figures;
        if (order[i].routine->is_system != in_boot_rom ||
            figures->inclusive.ticks == figures->inclusive_waiting.ticks) {
            continue;
        }
        if (in_boot_rom && shown == 0) {
            table_heading(rows,
                          "In the boot ROM, whose routines do not cost what the originals do:");
        }
        if (top == 0 || shown < top) {
            add_busy_routine(rows, found, order[i].routine);
            shown++;
        } else {
            rest.cycles += figures->self.cycles - figures->waiting.cycles;
            rest.ticks += busy_ticks(figures);
            hidden++;
        }
    }
    if (hidden > 0) {
        table_name(rows, "%zu more (--top 0)", hidden);
        add_blank_counts(rows);
        add_cost(rows, found, rest, (wv_cost){0});
    }
}

static void add_waiting(table *rows, const findings *found) {
    table_heading(rows, "Waiting, which is time to spare:");
    for (size_t i = 0; i < found->report->routine_count; i++) {
        const wv_routine *routine = &found->report->routines[i];
        if (routine->figures.waiting.ticks > 0) {
            table_name(rows, "%s%s", routine->name,
                       routine->id == WV_ROUTINE_WAIT ? " (SYNC, CWAI)" : "");
            add_blank_counts(rows);
            add_cost(rows, found, routine->figures.waiting, (wv_cost){0});
        }
    }
}

static void print_advice(const findings *found) {
    const wv_report *report = found->report;
    bool has_polling = false;
    const wv_routine *busiest = NULL;
    for (const wv_routine *routine = report->routines + report->routine_count;
         routine-- > report->routines;) {
        bool is_own_code = is_code(routine) && !routine->is_system;
        busiest = is_own_code && busy_ticks(&routine->figures) > 0 ? routine : busiest;
        has_polling |= routine->id != WV_ROUTINE_WAIT && routine->figures.waiting.ticks > 0;
    }
    putchar('\n');
    print_paragraph("self: cycles in its own instructions. inclusive: with all that it calls. "
                    "field: the share of a field. min, mean, max: inclusive cycles of one call%s.",
                    has_polling ? ", with any polling or idling in it" : "");
    if (busiest != NULL) {
        bool may_be_loop =
            busiest->figures.calls == 0 && *busiest->name != '$' && !found->settings->by_calls;
        print_paragraph("Look at %s first: --annotate shows a routine line by line, and --idle "
                        "sets aside one that only passes the time.%s",
                        busiest->name,
                        may_be_loop ? " If it is a loop, --by-calls gives it to its routine." : "");
    }
}

void print_routines(const findings *found) {
    const wv_report *report = found->report;
    if (report->total.ticks == 0) {
        return;
    }
    ranked *order = allocated(calloc(report->routine_count, sizeof *order));
    for (size_t i = 0; i < report->routine_count; i++) {
        order[i] =
            (ranked){sort_key(&report->routines[i], found->settings->sort), &report->routines[i]};
    }
    qsort(order, report->routine_count, sizeof *order, highest_first);

    table rows = {0};
    table_titles(&rows, "routine|calls|jumps|self|field|inclusive|field|min|mean|max");
    add_busy_routines(&rows, found, order, false);
    add_busy_routines(&rows, found, order, true);
    if (report->waiting.ticks > 0) {
        add_waiting(&rows, found);
    }
    putchar('\n');
    table_print(&rows);
    free(order);
    print_advice(found);
}
