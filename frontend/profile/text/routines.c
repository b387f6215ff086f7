// The table of routines: work first, then the boot ROM, delay and waiting.
#include "profile/text/table.h"
#include "profile/text/text.h"

#include <stdlib.h>
#include <string.h>

static wv_cost less(wv_cost cost, wv_cost waiting, wv_cost delay) {
    return (wv_cost){cost.cycles - waiting.cycles - delay.cycles,
                     cost.ticks - waiting.ticks - delay.ticks};
}

static wv_cost own_work(const wv_figures *figures) {
    return less(figures->self, figures->waiting, figures->delay);
}

static wv_cost inclusive_work(const wv_figures *figures) {
    return less(figures->inclusive, figures->inclusive_waiting, figures->inclusive_delay);
}

// Order

// A routine, with the figure that puts it in order.
typedef struct ranked {
    uint64_t key;
    const wv_routine *routine;
} ranked;

typedef uint64_t ranking(const wv_routine *routine, const findings *found);

static uint64_t by_chosen_order(const wv_routine *routine, const findings *found) {
    const wv_figures *figures = &routine->figures;
    const uint64_t keys[] = {
        [SORT_SELF] = own_work(figures).ticks,
        [SORT_INCLUSIVE] = inclusive_work(figures).ticks,
        [SORT_CALLS] = figures->calls,
        [SORT_MAX] = figures->max,
        [SORT_ADDRESS] = UINT16_MAX - routine->first,
    };
    return keys[found->settings->sort];
}

static uint64_t by_delay(const wv_routine *routine, const findings *found) {
    (void)found;
    return routine->figures.delay.ticks;
}

static uint64_t by_waiting(const wv_routine *routine, const findings *found) {
    (void)found;
    return routine->figures.waiting.ticks;
}

static int highest_first(const void *left, const void *right) {
    const ranked *a = left, *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? 1 : -1;
    }
    return (a->routine > b->routine) - (a->routine < b->routine);
}

// The caller frees it.
static ranked *rank(const findings *found, const wv_report *report, ranking *key) {
    ranked *order = allocated(calloc(report->routine_count + 1, sizeof *order));
    for (size_t i = 0; i < report->routine_count; i++) {
        order[i] = (ranked){key(&report->routines[i], found), &report->routines[i]};
    }
    qsort(order, report->routine_count, sizeof *order, highest_first);
    return order;
}

// Cells

static void add_count(table *rows, const findings *found, uint64_t count) {
    if (found->game_frames == NULL || count == 0) {
        table_count(rows, count);
        return;
    }
    double each = (double)count / (double)found->game_frames->count;
    if (each < 0.05) {
        table_cell(rows, "<0.1");
    } else {
        table_cell(rows, "%.*f", each < 99.95 && count % found->game_frames->count != 0, each);
    }
}

static void add_cost(table *rows, const findings *found, wv_cost cost) {
    const wv_laps *frames = found->game_frames;
    if (frames == NULL) {
        table_number(rows, cost.cycles);
        table_share(rows, field_share(found, cost.ticks));
    } else {
        table_number(rows, (cost.cycles + frames->count / 2) / frames->count);
        table_share(rows, (double)cost.ticks / (double)frames->total.ticks);
    }
}

static void add_cost_alone(table *rows, const findings *found, wv_cost cost) {
    table_count(rows, 0);
    table_count(rows, 0);
    add_cost(rows, found, cost);
}

static void add_routine(table *rows, const findings *found, const wv_routine *routine,
                        const char *indent) {
    const wv_figures *figures = &routine->figures;
    if (routine->constant != NULL) {
        table_name(rows, "%s%s (%s)", indent, routine->name, routine->constant);
    } else {
        table_name(rows, "%s%s", indent, routine->name);
    }
    add_count(rows, found, figures->calls);
    add_count(rows, found, figures->jumps);
    add_cost(rows, found, own_work(figures));
    add_cost(rows, found, inclusive_work(figures));
    if (was_entered(figures)) {
        table_short_number(rows, figures->min);
        table_short_number(rows, (uint64_t)(figures->mean + 0.5));
        table_short_number(rows, figures->max);
    }
}

// Rows

// A sprite's row may be given with or without its "_*".
static bool names_row(const char *text, const wv_routine *row) {
    size_t length = strlen(text);
    return strncmp(row->name, text, length) == 0 &&
           (row->name[length] == '\0' || row->name[length] == '/' ||
            strcmp(row->name + length, "_*") == 0);
}

static bool is_opened(const findings *found, const wv_routine *row) {
    const text_list *opened = &found->settings->opened;
    for (size_t i = 0; i < opened->count; i++) {
        if (names_row(opened->items[i], row)) {
            return true;
        }
    }
    return false;
}

bool check_opened_rows(const findings *found) {
    const text_list *opened = &found->settings->opened;
    for (size_t i = 0; i < opened->count; i++) {
        size_t row = 0;
        while (row < found->grouped->routine_count &&
               !names_row(opened->items[i], &found->grouped->routines[row])) {
            row++;
        }
        if (row == found->grouped->routine_count) {
            return report("--open: the table has no row named '%s'", opened->items[i]);
        }
    }
    return true;
}

static void add_labels(table *rows, const findings *found, const wv_routine *row) {
    ranked *order = rank(found, found->labels, by_chosen_order);
    for (size_t i = 0; i < found->labels->routine_count; i++) {
        if (order[i].routine->group == row->id && order[i].routine->figures.self.ticks > 0) {
            add_routine(rows, found, order[i].routine, "  ");
        }
    }
    free(order);
}

static void add_rest(table *rows, const findings *found, size_t count, wv_cost cost) {
    if (count > 0) {
        table_name(rows, "%zu more (--top 0)", count);
        add_cost_alone(rows, found, cost);
    }
}

static void add_working_routines(table *rows, const findings *found, bool in_boot_rom) {
    ranked *order = rank(found, found->rows, by_chosen_order);
    size_t shown = 0, hidden = 0, top = found->settings->top;
    wv_cost rest = {0};
    for (size_t i = 0; i < found->rows->routine_count; i++) {
        const wv_routine *routine = order[i].routine;
        bool only_stands_open =
            own_work(&routine->figures).ticks == 0 && !was_entered(&routine->figures);
        if (routine->is_system != in_boot_rom || only_stands_open ||
            inclusive_work(&routine->figures).ticks == 0) {
            continue;
        }
        if (in_boot_rom && shown == 0) {
            table_heading(rows,
                          "In the boot ROM, whose routines do not cost what the originals do:");
        }
        if (top == 0 || shown < top || is_opened(found, routine)) {
            add_routine(rows, found, routine, "");
            shown++;
        } else {
            rest.cycles += own_work(&routine->figures).cycles;
            rest.ticks += own_work(&routine->figures).ticks;
            hidden++;
        }
        if (is_opened(found, routine)) {
            add_labels(rows, found, routine);
        }
    }
    add_rest(rows, found, hidden, rest);
    free(order);
}

static void add_idle_time(table *rows, const findings *found, ranking *key, const char *heading) {
    ranked *order = rank(found, found->rows, key);
    size_t hidden = 0, top = found->settings->top;
    wv_cost rest = {0};
    for (size_t i = 0; i < found->rows->routine_count && order[i].key > 0; i++) {
        const wv_routine *routine = order[i].routine;
        wv_cost cost = key == by_delay ? routine->figures.delay : routine->figures.waiting;
        if (i == 0) {
            table_heading(rows, heading);
        }
        if (top == 0 || i < top) {
            table_name(rows, "%s%s", routine->name,
                       routine->id == WV_ROUTINE_WAIT ? " (SYNC, CWAI)" : "");
            add_cost_alone(rows, found, cost);
        } else {
            rest = (wv_cost){rest.cycles + cost.cycles, rest.ticks + cost.ticks};
            hidden++;
        }
    }
    add_rest(rows, found, hidden, rest);
    free(order);
}

// Notes

static const wv_routine *hardest_worker(const wv_report *report) {
    const wv_routine *best = NULL;
    for (const wv_routine *routine = report->routines;
         routine < report->routines + report->routine_count; routine++) {
        if (is_code(routine) && !routine->is_system &&
            own_work(&routine->figures).ticks >
                (best == NULL ? 0 : own_work(&best->figures).ticks)) {
            best = routine;
        }
    }
    return best;
}

// The busiest row that takes in other labels, or NULL.
static const wv_routine *first_group(const findings *found) {
    for (size_t i = 0; i < found->labels->routine_count; i++) {
        const wv_routine *label = &found->labels->routines[i];
        if (label->group != label->id && !label->is_system && own_work(&label->figures).ticks > 0) {
            return wv_report_find(found->rows, label->group);
        }
    }
    return NULL;
}

static void print_notes(const findings *found) {
    const wv_report *rows = found->rows;
    const wv_routine *waits = wv_report_find(rows, WV_ROUTINE_WAIT);
    bool has_idle_loops =
        rows->delay.ticks + rows->waiting.ticks > (waits == NULL ? 0 : waits->figures.self.ticks);
    putchar('\n');
    print_paragraph("self: cycles of work in its own instructions. inclusive: with all that it "
                    "calls. %s min, mean, max: inclusive cycles of one entry%s.",
                    found->game_frames != NULL ? "frame: the share of a game frame."
                                               : "field: the share of a field.",
                    has_idle_loops ? ", with any delay or polling in it" : "");
    const wv_routine *first = hardest_worker(rows), *group = first_group(found);
    if (first != NULL) {
        print_paragraph("Look at %s first: --annotate shows a routine line by line.", first->name);
    }
    if (group != NULL && found->settings->opened.count == 0) {
        print_paragraph("Some rows, such as %s, take in other labels: --open lists them.",
                        group->name);
    }
}

void print_routines(const findings *found) {
    if (found->rows->total.ticks == 0) {
        return;
    }
    putchar('\n');
    table rows = {0};
    if (found->game_frames != NULL) {
        const wv_report *all = found->grouped, *framed = found->rows;
        print_paragraph("For one game frame, on average. --totals shows the whole run, with the %s "
                        "cycles of work outside these frames.",
                        with_commas(less(all->total, all->waiting, all->delay).cycles -
                                    less(framed->total, framed->waiting, framed->delay).cycles)
                            .text);
    }
    table_titles(&rows, found->game_frames != NULL
                            ? "routine|calls|jumps|self|frame|inclusive|frame|min|mean|max"
                            : "routine|calls|jumps|self|field|inclusive|field|min|mean|max");
    add_working_routines(&rows, found, false);
    add_working_routines(&rows, found, true);
    add_idle_time(&rows, found, by_delay, "Delay, in loops that only count:");
    add_idle_time(&rows, found, by_waiting, "Waiting, which is time to spare:");
    table_print(&rows);
    print_notes(found);
}
