#include "support/scalar_options.h"

#include "profile/calls/open_calls.h"

#include <stdlib.h>

static uint32_t ticks_per_field(const wv_profile *profile) {
    return wv_target_ticks_per_field(profile->target);
}

void wv_ledger_set_deadline(wv_profile *profile) {
    bool needs_every_step = profile->options.timeline || wv_active_listeners(profile) > 0 ||
                            profile->is_paused || profile->stop_depth != WV_NO_CALL_STOP;
    profile->flat_deadline = needs_every_step ? 0 : profile->field_end;
    profile->deadline = profile->flat != NULL ? 0 : profile->flat_deadline;
}

static void add_to_timeline(wv_profile *profile, const wv_time_span *span) {
    wv_spans *spans = &profile->timelines[WV_THIS_FIELD];
    wv_time_span *last = spans->count > 0 ? &spans->items[spans->count - 1] : NULL;
    if (spans->count > 0 && last->routine == span->routine && last->waiting == span->waiting &&
        last->delay == span->delay) {
        last->ticks += span->ticks;
        return;
    }
    if (spans->count == spans->capacity) {
        size_t capacity = 2 * spans->capacity + 1024;
        wv_time_span *items = realloc(spans->items, capacity * sizeof *items);
        if (items == NULL) {
            profile->lost_figures = true;
            return;
        }
        *spans = (wv_spans){items, spans->count, capacity};
    }
    spans->items[spans->count++] = *span;
}

static void book_within_field(wv_profile *profile, wv_cost now) {
    if (now.ticks == profile->booked.ticks) {
        return;
    }
    wv_time_span span = {.start_ticks = profile->booked.ticks,
                         .ticks = (uint32_t)(now.ticks - profile->booked.ticks),
                         .routine = profile->node->part,
                         .waiting = wv_is_waiting(profile->node),
                         .delay = profile->node->use == WV_TIME_DELAY};
    if (profile->is_paused) {
        profile->booked = now;
    } else {
        if (profile->flat != NULL && span.routine != WV_ROUTINE_WAIT) {
            wv_flat_pass(profile->flat, profile->node, profile->booked, now);
        }
        wv_ledger_add(profile, now);
    }
    if (profile->options.timeline) {
        add_to_timeline(profile, &span);
    }
    for (size_t i = 0; i < wv_active_listeners(profile); i++) {
        const wv_profile_listener *listener = profile->listeners[i];
        if (listener->span != NULL) {
            listener->span(listener->context, &span);
        }
    }
}

static void turn_field(wv_profile *profile) {
    if (!profile->is_paused) {
        wv_ledger_post(profile);
        wv_series_turn(&profile->fields, profile->field_end);
        wv_game_frames_turn_field(profile);
    }
    wv_spans spare = profile->timelines[WV_LAST_FIELD];
    spare.count = 0;
    profile->timelines[WV_LAST_FIELD] = profile->timelines[WV_THIS_FIELD];
    profile->timelines[WV_THIS_FIELD] = spare;
    profile->field_end += ticks_per_field(profile);
    wv_ledger_set_deadline(profile);
}

void wv_ledger_book_fully(wv_profile *profile, wv_cost now) {
    while (now.ticks >= profile->field_end) {
        // Cycles are shared between the fields as the time is.
        wv_cost from = profile->booked;
        uint64_t cycles = (now.cycles - from.cycles) * (profile->field_end - from.ticks) /
                          (now.ticks - from.ticks);
        book_within_field(profile, (wv_cost){from.cycles + cycles, profile->field_end});
        turn_field(profile);
    }
    book_within_field(profile, now);
}

void wv_ledger_change_state(wv_profile *profile) {
    wv_ledger_post(profile);
    wv_game_frames_change_state(profile);
}

void wv_ledger_post(wv_profile *profile) {
    while (profile->unposted != profile->tree.nodes) {
        wv_node *node = profile->unposted;
        profile->unposted = node->next_unposted;
        node->next_unposted = NULL;

        wv_series_add(&profile->fields, node->part, node->unposted, node->use);
        wv_series_add(&profile->game_frames.series, node->part, node->unposted, node->use);
        for (size_t i = 0; i < profile->options.lap_count; i++) {
            wv_series_add(&profile->laps[i], node->part, node->unposted, node->use);
        }
        wv_game_frames_touch(&profile->game_frames, node);
        node->self.cycles += node->unposted.cycles;
        node->self.ticks += node->unposted.ticks;
        node->unposted = (wv_cost){0};
    }
}

static wv_cost target_clocks(const wv_profile *profile) {
    return (wv_cost){wv_target_cycles(profile->target), wv_target_ticks(profile->target)};
}

void wv_ledger_catch_up(wv_profile *profile) {
    wv_ledger_book_fully(profile, target_clocks(profile));
    wv_ledger_post(profile);
}

static void join_field(wv_profile *profile) {
    profile->fields.is_open = false;
    if (profile->booked.ticks % ticks_per_field(profile) < WV_TICKS_PER_LINE) {
        wv_series_turn(&profile->fields, profile->booked.ticks);
    }
}

// The laps that are open will never be whole.
static void break_laps(wv_profile *profile) {
    join_field(profile);
    for (size_t i = 0; i < profile->options.lap_count; i++) {
        wv_series_break(&profile->laps[i]);
    }
    wv_game_frames_break(profile);
}

void wv_ledger_restart(wv_profile *profile) {
    wv_ledger_post(profile);
    wv_cost now = target_clocks(profile);
    uint64_t field_end = (now.ticks / ticks_per_field(profile) + 1) * ticks_per_field(profile);
    bool has_moved = now.ticks != profile->booked.ticks || field_end != profile->field_end;
    profile->booked = now;
    profile->field_end = field_end;
    if (has_moved) {
        profile->timelines[WV_THIS_FIELD].count = 0;
        profile->timelines[WV_LAST_FIELD].count = 0;
        break_laps(profile);
    }
    wv_ledger_set_deadline(profile);
}

void wv_ledger_clear(wv_profile *profile) {
    wv_ledger_post(profile);
    wv_game_frames_clear(profile);
    wv_tree_clear(&profile->tree);
    wv_histograms_clear(&profile->histograms);
    wv_map_clear_counts(profile->map);
    if (profile->flat != NULL) {
        wv_flat_end_all(profile->flat);
        wv_flat_clear(profile->flat);
        wv_flat_begin_all(profile);
    }
    wv_leave_all_unmeasured(profile);
    wv_series_clear(&profile->fields);
    join_field(profile);
    for (size_t i = 0; i < profile->options.lap_count; i++) {
        wv_series_clear(&profile->laps[i]);
    }
    for (size_t i = 0; i < WV_COUNT_OF(profile->earlier); i++) {
        wv_report_destroy(profile->earlier[i]);
        profile->earlier[i] = NULL;
    }
    profile->abandoned_calls = 0;
    profile->lost_figures = false;
}

void wv_ledger_set_phase(wv_profile *profile, wv_profile_phase phase) {
    bool were_told = wv_active_listeners(profile) > 0;
    profile->phase = phase;
    if (!were_told) {
        wv_tell_all_begin(profile);
    }
    wv_ledger_set_deadline(profile);
}

void wv_profile_set_paused(wv_profile *profile, bool is_paused) {
    if (is_paused == profile->is_paused) {
        return;
    }
    wv_ledger_catch_up(profile);
    wv_note_open_entries(profile, profile->calls.calls);
    wv_map_collect_counts(profile->map);
    wv_tell_all_end(profile);
    profile->is_paused = profile->map->drops_counts = is_paused;
    wv_tell_all_begin(profile);
    wv_leave_all_unmeasured(profile);
    break_laps(profile);
    wv_ledger_set_deadline(profile);
}
