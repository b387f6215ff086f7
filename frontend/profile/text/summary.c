#include "profile/text/table.h"
#include "profile/text/text.h"

#include <inttypes.h>
#include <math.h>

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

static double percent(uint64_t part, uint64_t whole) {
    return 100 * (double)part / (double)whole;
}

static wv_cost work_of(const wv_lap *lap) {
    return (wv_cost){lap->cycles - lap->waiting - lap->delay,
                     lap->ticks - lap->waiting_ticks - lap->delay_ticks};
}

static void print_fields(const findings *found) {
    const wv_laps *laps = wv_profile_fields(found->profile);
    const wv_lap *total = &laps->total;
    uint32_t period = found->model->ticks_per_field;
    number_text cycles = with_commas(period / WV_TICKS_PER_CYCLE);
    if (laps->count == 0) {
        print_paragraph("A field is %s cycles.", cycles.text);
        return;
    }
    // A game that takes several fields for a frame fills some of them by design.
    char worst[40] = "", delay[48] = "";
    if (found->pace.fields < 2) {
        snprintf(worst, sizeof worst, ", and %.1f%% at worst",
                 percent(work_of(&laps->hardest).ticks, period));
    }
    if (percent(total->delay_ticks, total->ticks) >= 0.05) {
        snprintf(delay, sizeof delay, " Delay loops take another %.1f%%.",
                 percent(total->delay_ticks, total->ticks));
    }
    bool is_fast = laps->max_cycles > period / WV_TICKS_PER_CYCLE + 1;
    print_paragraph("A field is %s cycles%s; %.1f%% is busy on average%s.%s", cycles.text,
                    is_fast ? " at the slow rate" : "", percent(work_of(total).ticks, total->ticks),
                    worst, delay);
}

static void print_game_frames(const findings *found) {
    const wv_laps *frames = wv_profile_game_frames(found->profile);
    const wv_game_pace *pace = &found->pace;
    uint64_t ticks = (uint64_t)pace->fields * found->model->ticks_per_field;
    wv_cost work = work_of(&frames->total), most = work_of(&frames->hardest);
    char late[64] = "";
    if (pace->late_frames > 0) {
        snprintf(late, sizeof late, ", but %s took longer", with_commas(pace->late_frames).text);
    }
    print_paragraph(
        "Its %s show %s game frames of %u field%s (%.3g a second)%s. A frame works for "
        "%s cycles (%.1f%%%s) on average, and %s (%.1f%%) at worst, in field %" PRIu64 ".",
        pace->flips_pages ? "page flips" : "waits", with_commas(frames->count).text, pace->fields,
        plural(pace->fields),
        round((double)found->model->ticks_per_second / found->model->ticks_per_field) /
            pace->fields,
        late, with_commas((work.cycles + frames->count / 2) / frames->count).text,
        percent(work.ticks, ticks * frames->count),
        pace->late_frames > 0 ? " of the usual length" : "", with_commas(most.cycles).text,
        percent(most.ticks, ticks), beam_in_run(found, frames->hardest.start_ticks).field);
}

void print_summary(const findings *found) {
    double fields = (double)found->elapsed.ticks / found->model->ticks_per_field;
    print_paragraph("%s: %s cycles in %.*f fields%s.", found->run->name,
                    with_commas(found->elapsed.cycles).text,
                    found->run->end == SESSION_FRAMES_DONE || fields >= 100 ? 0 : 2, fields,
                    how_it_ended(found));
    print_fields(found);
    if (found->pace.fields > 0) {
        print_game_frames(found);
    }
    if (found->settings->subtree != NULL) {
        print_paragraph("%s cycles were in %s and what it calls.",
                        with_commas(found->report->total.cycles).text, found->settings->subtree);
    }
}
