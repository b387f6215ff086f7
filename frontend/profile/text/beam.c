#include "profile/histogram.h"
#include "profile/text/table.h"
#include "profile/text/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_BARS = 12,
    LONGEST_BAR = 40,
    MOST_SHARES = 10,
    MOST_TEARS = 10,
};

static void print_histogram(const wv_lap_bin *bins, size_t bin_count, const char *titles) {
    static const char hashes[LONGEST_BAR + 1] = "########################################";
    wv_lap_bin bars[MOST_BARS];
    size_t count = make_bars(bins, bin_count, bars, MOST_BARS);
    uint64_t most = 1;
    for (size_t i = 0; i < count; i++) {
        most = bars[i].count > most ? bars[i].count : most;
    }
    table rows = {.ends_with_text = true};
    table_titles(&rows, titles);
    for (const wv_lap_bin *bar = bars; bar < bars + count; bar++) {
        if (bar->min == bar->max) {
            table_name(&rows, "%" PRIu64, bar->min);
        } else {
            table_name(&rows, "%" PRIu64 " to %" PRIu64, bar->min, bar->max);
        }
        table_number(&rows, bar->count);
        table_cell(&rows, "%.*s", (int)((bar->count * LONGEST_BAR + most - 1) / most), hashes);
    }
    putchar('\n');
    table_print(&rows);
}

static int most_work_first(const void *left, const void *right) {
    const wv_lap_share *a = left, *b = right;
    uint64_t work_a = a->cycles - a->waiting - a->delay, work_b = b->cycles - b->waiting - b->delay;
    return work_a != work_b ? (work_a < work_b ? 1 : -1) : a->routine < b->routine ? -1 : 1;
}

// What ran in the worst lap, by the rows of the table. The caller frees it.
static wv_lap_share *grouped_shares(const findings *found, const wv_laps *laps, size_t *count) {
    wv_lap_share *sums = allocated(calloc(laps->worst_share_count + 1, sizeof *sums));
    uint32_t *places = allocated(calloc(WV_NO_ROUTINE, sizeof *places)); // plus 1
    *count = 0;
    for (size_t i = 0; i < laps->worst_share_count; i++) {
        const wv_lap_share *share = &laps->worst_shares[i];
        wv_routine_id group = wv_profile_group_of(found->profile, share->routine);
        places[group] = places[group] != 0 ? places[group] : (uint32_t)++ * count;
        wv_lap_share *sum = &sums[places[group] - 1];
        *sum = (wv_lap_share){group, sum->cycles + share->cycles, sum->waiting + share->waiting,
                              sum->delay + share->delay};
    }
    free(places);
    qsort(sums, *count, sizeof *sums, most_work_first);
    return sums;
}

static void print_worst(const findings *found, const char *unit, const wv_laps *laps) {
    wv_beam start = beam_in_run(found, laps->worst.start_ticks);
    putchar('\n');
    print_paragraph("The worst %s began in field %" PRIu64 ", on line %u:", unit, start.field,
                    start.line);
    table rows = {0};
    table_titles(&rows, "routine|busy|share|of it delay|waiting");
    size_t hidden = 0, count;
    wv_lap_share rest = {0}, *shares = grouped_shares(found, laps, &count);
    for (const wv_lap_share *share = shares; share < shares + count; share++) {
        if (share >= shares + MOST_SHARES && share->waiting == 0 && found->settings->top != 0) {
            rest.cycles += share->cycles;
            hidden++;
            continue;
        }
        char *name = group_name(found->profile, share->routine);
        table_name(&rows, "%s", name);
        free(name);
        table_number(&rows, share->cycles - share->waiting);
        table_share(&rows, (double)(share->cycles - share->waiting) / (double)laps->worst.cycles);
        table_count(&rows, share->delay);
        table_count(&rows, share->waiting);
    }
    free(shares);
    if (hidden > 0) {
        table_name(&rows, "%zu more (--top 0)", hidden);
        table_number(&rows, rest.cycles);
        table_share(&rows, (double)rest.cycles / (double)laps->worst.cycles);
    }
    table_print(&rows);
}

static void add_spread(table *rows, const char *name, uint64_t min, uint64_t total, uint64_t count,
                       uint64_t max) {
    table_name(rows, "%s", name);
    table_number(rows, min);
    table_cell(rows, "%.1f", (double)total / (double)count);
    table_number(rows, max);
}

void print_entry_costs(const findings *found, wv_routine_id routine) {
    const wv_routine *row = wv_report_find(found->grouped, routine);
    char *name = routine_name(found->profile, routine);
    putchar('\n');
    if (row == NULL || row->figures.ended == 0) {
        print_paragraph("No entry of %s ended.", name);
    } else {
        print_paragraph("%s entr%s of %s ended, and took %.1f cycles on average:",
                        with_commas(row->figures.ended).text, row->figures.ended == 1 ? "y" : "ies",
                        name, row->figures.mean);
        print_histogram(row->bins, row->bin_count, "cycles|entries|");
    }
    free(name);
}

void print_laps(const findings *found, const char *unit, const char *label, const wv_laps *laps) {
    putchar('\n');
    const char *end = laps->count == 0 ? "." : ":";
    if (label == NULL) {
        print_paragraph("%s whole %s%s%s", with_commas(laps->count).text, unit, plural(laps->count),
                        end);
    } else {
        print_paragraph("%s lap%s between arrivals at %s%s", with_commas(laps->count).text,
                        plural(laps->count), label, end);
    }
    if (laps->count == 0) {
        return;
    }
    table rows = {0};
    table_titles(&rows, "cycles|min|mean|max");
    add_spread(&rows, "busy", laps->min_busy, laps->total.cycles - laps->total.waiting, laps->count,
               laps->max_busy);
    if (laps->total.waiting > 0) {
        add_spread(&rows, "with waiting", laps->min_cycles, laps->total.cycles, laps->count,
                   laps->max_cycles);
    }
    table_print(&rows);
    char titles[40];
    snprintf(titles, sizeof titles, "busy cycles|%ss|", unit);
    print_histogram(laps->bins, laps->bin_count, titles);
    print_worst(found, unit, laps);
}

static void print_torn_calls(const findings *found, const wv_tears *tears) {
    size_t count = tears->tear_count;
    count = count > MOST_TEARS && found->settings->top != 0 ? MOST_TEARS : count;
    table rows = {0};
    table_titles(&rows, count < tears->total
                            ? "the first torn calls|from field|line|to field|line|torn at row"
                            : "torn call|from field|line|to field|line|torn at row");
    for (const wv_tear *tear = tears->tears; tear < tears->tears + count; tear++) {
        char *name = routine_name(found->profile, tear->routine);
        table_name(&rows, "%s", name);
        free(name);
        const wv_beam ends[] = {beam_in_run(found, tear->start_ticks),
                                beam_in_run(found, tear->end_ticks)};
        for (size_t i = 0; i < 2; i++) {
            table_number(&rows, ends[i].field);
            table_number(&rows, ends[i].line);
        }
        table_number(&rows, tear->row);
    }
    putchar('\n');
    table_print(&rows);
    print_paragraph("The picture's row 0 is on line %u.", found->model->first_picture_line);
}

void print_tears(const findings *found) {
    const wv_tears *tears = wv_tears_found(found->tear_finder);
    putchar('\n');
    if (tears->total == 0) {
        print_paragraph("No call tore the picture%s.",
                        tears->routine_count == 0 ? ": none wrote to memory that was on show" : "");
        return;
    }
    print_paragraph("%s call%s split screen writes between displayed fields:",
                    with_commas(tears->total).text, plural(tears->total));
    table rows = {0};
    table_titles(&rows, "routine|calls that drew|torn");
    for (size_t i = 0; i < tears->routine_count && tears->routines[i].torn_calls > 0; i++) {
        char *name = routine_name(found->profile, tears->routines[i].routine);
        table_name(&rows, "%s", name);
        free(name);
        table_number(&rows, tears->routines[i].drawing_calls);
        table_number(&rows, tears->routines[i].torn_calls);
    }
    table_print(&rows);
    print_torn_calls(found, tears);
}
