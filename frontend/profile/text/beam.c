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

// Merges neighbouring bins into at most MOST_BARS. A bar's width grows with its cycles, so that a
// few very long laps do not squeeze all the others into one.
static size_t make_bars(const wv_laps *laps, wv_lap_bin *bars) {
    for (double spread = 0;; spread = spread == 0 ? 0.0001 : spread * 1.2) {
        size_t count = 0, used = 0;
        for (; used < laps->bin_count; used++) {
            const wv_lap_bin *bin = &laps->bins[used];
            if (count > 0 &&
                (double)(bin->max - bars[count - 1].min) <= spread * (double)bin->max) {
                bars[count - 1].max = bin->max;
                bars[count - 1].count += bin->count;
            } else if (count < MOST_BARS) {
                bars[count++] = *bin;
            } else {
                break;
            }
        }
        if (used == laps->bin_count) {
            return count;
        }
    }
}

static void print_histogram(const wv_laps *laps, const char *titles) {
    static const char hashes[LONGEST_BAR + 1] = "########################################";
    wv_lap_bin bars[MOST_BARS];
    size_t count = make_bars(laps, bars);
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

static void print_worst(const findings *found, const char *unit, const wv_laps *laps) {
    wv_beam start = beam_in_run(found, laps->worst.start_ticks);
    putchar('\n');
    print_paragraph("The worst %s began in field %" PRIu64 ", on line %u:", unit, start.field,
                    start.line);
    table rows = {0};
    table_titles(&rows, "routine|busy|share|waiting");
    size_t hidden = 0;
    wv_lap_share rest = {0};
    for (size_t i = 0; i < laps->worst_share_count; i++) {
        const wv_lap_share *share = &laps->worst_shares[i];
        if (i >= MOST_SHARES && share->waiting == 0 && found->settings->top != 0) {
            rest.cycles += share->cycles;
            hidden++;
            continue;
        }
        char *name = routine_name(found->profile, share->routine);
        table_name(&rows, "%s", name);
        free(name);
        table_number(&rows, share->cycles - share->waiting);
        table_share(&rows, (double)(share->cycles - share->waiting) / (double)laps->worst.cycles);
        table_count(&rows, share->waiting);
    }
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

void print_laps(const findings *found, const char *label, const wv_laps *laps) {
    putchar('\n');
    const char *end = laps->count == 0 ? "." : ":";
    if (label == NULL) {
        print_paragraph("%s whole field%s%s", with_commas(laps->count).text, plural(laps->count),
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
    print_histogram(laps, label == NULL ? "busy cycles|fields|" : "busy cycles|laps|");
    print_worst(found, label == NULL ? "field" : "lap", laps);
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
