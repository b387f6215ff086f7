#include "profile/state.h"

#include <string.h>

static uint32_t ticks_per_field(const wv_profile *profile) {
    return wv_model_describe(wv_machine_model(profile->machine))->ticks_per_field;
}

static size_t active_listeners(const wv_profile *profile) {
    return profile->phase == WV_BEFORE_START ? 0 : profile->listener_count;
}

static void set_deadline(wv_profile *profile) {
    bool wants_spans = profile->options.timeline || active_listeners(profile) > 0;
    profile->deadline = wants_spans ? 0 : profile->field_end;
}

static void add_to_timeline(wv_spans *spans, const wv_time_span *span) {
    wv_time_span *end = spans->items + spans->count;
    if (spans->count > 0 && end[-1].routine == span->routine && end[-1].waiting == span->waiting) {
        end[-1].ticks += span->ticks;
    } else {
        spans->items[spans->count++] = *span;
    }
}

static void book_within_field(wv_profile *profile, wv_cost now) {
    if (now.ticks == profile->booked.ticks) {
        return;
    }
    wv_time_span span = {.start_ticks = profile->booked.ticks,
                         .ticks = (uint32_t)(now.ticks - profile->booked.ticks),
                         .routine = profile->node->part,
                         .waiting = profile->node->is_waiting};
    wv_ledger_add(profile, now);
    if (profile->options.timeline) {
        add_to_timeline(&profile->timelines[WV_THIS_FIELD], &span);
    }
    for (size_t i = 0; i < active_listeners(profile); i++) {
        const wv_profile_listener *listener = profile->listeners[i];
        if (listener->span != NULL) {
            listener->span(listener->context, &span);
        }
    }
}

static void turn_field(wv_profile *profile) {
    wv_ledger_post(profile);
    wv_series_turn(&profile->fields, profile->field_end);
    wv_spans spare = {.items = profile->timelines[WV_LAST_FIELD].items};
    profile->timelines[WV_LAST_FIELD] = profile->timelines[WV_THIS_FIELD];
    profile->timelines[WV_THIS_FIELD] = spare;
    profile->field_end += ticks_per_field(profile);
    set_deadline(profile);
}

void wv_ledger_book_fully(wv_profile *profile, wv_cost now) {
    if (now.ticks < profile->booked.ticks) {
        return; // the host has rewound the machine, and has yet to say so
    }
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

void wv_ledger_post(wv_profile *profile) {
    while (profile->unposted != profile->tree.nodes) {
        wv_node *node = profile->unposted;
        profile->unposted = node->next_unposted;
        node->next_unposted = NULL;

        node->self.cycles += node->unposted.cycles;
        node->self.ticks += node->unposted.ticks;
        wv_series_add(&profile->fields, node->part, node->unposted, node->is_waiting);
        for (size_t i = 0; i < profile->options.lap_count; i++) {
            wv_series_add(&profile->laps[i], node->part, node->unposted, node->is_waiting);
        }
        node->unposted = (wv_cost){0};
    }
}

static wv_cost machine_clocks(const wv_profile *profile) {
    return (wv_cost){wv_machine_cycles(profile->machine), wv_machine_ticks(profile->machine)};
}

void wv_ledger_catch_up(wv_profile *profile) {
    wv_ledger_book_fully(profile, machine_clocks(profile));
    wv_ledger_post(profile);
}

static void join_field(wv_profile *profile) {
    profile->fields.is_open = false;
    if (profile->booked.ticks % ticks_per_field(profile) < WV_TICKS_PER_LINE) {
        wv_series_turn(&profile->fields, profile->booked.ticks);
    }
}

void wv_ledger_restart(wv_profile *profile) {
    wv_ledger_post(profile);
    wv_cost now = machine_clocks(profile);
    uint64_t field_end = (now.ticks / ticks_per_field(profile) + 1) * ticks_per_field(profile);
    if (now.ticks != profile->booked.ticks || field_end != profile->field_end) {
        profile->booked = now;
        profile->field_end = field_end;
        profile->timelines[WV_THIS_FIELD].count = 0;
        profile->timelines[WV_LAST_FIELD].count = 0;
        join_field(profile);
        for (size_t i = 0; i < profile->options.lap_count; i++) {
            profile->laps[i].is_open = false;
        }
    }
    profile->booked = now;
    set_deadline(profile);
}

void wv_ledger_clear(wv_profile *profile) {
    wv_ledger_post(profile);
    wv_tree_clear(&profile->tree);
    memset(profile->meter.runs, 0, sizeof profile->meter.runs);
    memset(profile->meter.cycles, 0, sizeof profile->meter.cycles);
    memset(profile->meter.taken, 0, sizeof profile->meter.taken);
    for (wv_frame *frame = profile->calls.innermost; frame > profile->calls.frames; frame--) {
        frame->is_uncounted = true;
    }
    wv_series_clear(&profile->fields);
    join_field(profile);
    for (size_t i = 0; i < profile->options.lap_count; i++) {
        wv_series_clear(&profile->laps[i]);
    }
    wv_report_destroy(profile->earlier);
    profile->earlier = NULL;
    profile->abandoned_calls = 0;
    profile->lost_figures = false;
}

// Listeners

static void tell_begin(const wv_profile *profile, const wv_profile_listener *listener,
                       wv_routine_id part) {
    if (listener->call_begins != NULL) {
        listener->call_begins(listener->context, part, profile->booked.ticks);
    }
}

static void tell_end(const wv_profile *profile, const wv_profile_listener *listener) {
    if (listener->call_ends != NULL) {
        listener->call_ends(listener->context, profile->booked.ticks);
    }
}

static void tell_open_calls(const wv_profile *profile, const wv_profile_listener *listener) {
    const wv_call_stack *calls = &profile->calls;
    for (const wv_frame *frame = calls->frames + 1; frame <= calls->innermost; frame++) {
        tell_begin(profile, listener, frame->link->to->part);
    }
}

void wv_ledger_call_begins(const wv_profile *profile, wv_routine_id part) {
    for (size_t i = 0; i < active_listeners(profile); i++) {
        tell_begin(profile, profile->listeners[i], part);
    }
}

void wv_ledger_call_ends(const wv_profile *profile) {
    for (size_t i = 0; i < active_listeners(profile); i++) {
        tell_end(profile, profile->listeners[i]);
    }
}

void wv_ledger_set_phase(wv_profile *profile, wv_profile_phase phase) {
    size_t told = active_listeners(profile);
    profile->phase = phase;
    for (size_t i = told; i < active_listeners(profile); i++) {
        tell_open_calls(profile, profile->listeners[i]);
    }
    set_deadline(profile);
}

wv_status wv_profile_add_listener(wv_profile *profile, const wv_profile_listener *listener) {
    if (profile->listener_count == WV_MAX_LISTENERS) {
        return WV_ERROR_LIMIT;
    }
    wv_ledger_catch_up(profile);
    profile->listeners[profile->listener_count++] = listener;
    if (active_listeners(profile) > 0) {
        tell_open_calls(profile, listener);
    }
    set_deadline(profile);
    return WV_OK;
}

void wv_profile_remove_listener(wv_profile *profile, const wv_profile_listener *listener) {
    wv_ledger_catch_up(profile);
    for (size_t i = 0; i < profile->listener_count; i++) {
        if (profile->listeners[i] != listener) {
            continue;
        }
        const wv_frame *frame = profile->calls.innermost;
        for (; frame > profile->calls.frames && active_listeners(profile) > 0; frame--) {
            tell_end(profile, listener);
        }
        profile->listeners[i] = profile->listeners[--profile->listener_count];
        break;
    }
    set_deadline(profile);
}
