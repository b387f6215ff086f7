// The past is a milestone every ten fields, and one at each change that the host makes. Any moment
// is reached by restoring a milestone and running on with the recorded input.
#include "debug/debugger/debugger.h"

#include <wyvern/snapshot.h>

#include <stdlib.h>

enum {
    MILESTONE_FIELDS = 10,
    PICTURE_FIELDS = 2, // a state has no picture, so this many whole fields must run to draw it
};

_Static_assert((WV_MOST_STATES - 3) * MILESTONE_FIELDS >= WV_PAST_FIELDS, "as the header promises");

_Static_assert(WV_MOST_STATES *MILESTONE_FIELDS < WV_KEPT_INPUTS, "every field has its input");

static wv_milestone *milestone(wv_past *past, size_t number) {
    return &past->milestones[number % WV_MOST_STATES];
}

uint64_t wv_past_moment(const wv_past *past, size_t number) {
    return past->milestones[number % WV_MOST_STATES].ticks;
}

static void free_milestone(wv_past *past, size_t number) {
    free(milestone(past, number)->calls);
    free(milestone(past, number)->hit_counts.data);
    *milestone(past, number) = (wv_milestone){0};
    if (number == 0) {
        free(past->first_snapshot);
        past->first_snapshot = NULL;
    }
}

// Drops the milestones from a moment on.
static void truncate_at(wv_past *past, uint64_t ticks) {
    size_t end = past->states.end;
    while (end > past->states.first && wv_past_moment(past, end - 1) >= ticks) {
        free_milestone(past, --end);
    }
    wv_states_truncate(&past->states, end);
}

void wv_past_clear(wv_past *past) {
    for (size_t number = past->states.first; number < past->states.end; number++) {
        free_milestone(past, number);
    }
    wv_states_clear(&past->states);
    free(past->first_snapshot);
    past->first_snapshot = NULL;
}

bool wv_past_is_due(const wv_debugger *debugger) {
    const wv_past *past = &debugger->past;
    uint32_t period = wv_target_ticks_per_field(debugger->target);
    return !debugger->options.is_light &&
           (past->states.end == 0 ||
            wv_now(debugger) / period >=
                wv_past_moment(past, past->states.end - 1) / period + MILESTONE_FIELDS);
}

static bool save_picture(wv_past *past, wv_machine *machine) {
    size_t size = wv_snapshot_size(machine, WV_SNAPSHOT_WHOLE);
    past->first_snapshot = malloc(size);
    return past->first_snapshot != NULL &&
           wv_snapshot_save(machine, WV_SNAPSHOT_WHOLE, past->first_snapshot, size) == WV_OK;
}

static bool add_milestone(wv_debugger *debugger, bool is_change) {
    wv_past *past = &debugger->past;
    wv_machine *machine = wv_target_machine(debugger->target);
    size_t size = wv_target_state_size(debugger->target);
    uint8_t *state = wv_states_draft(&past->states, size + debugger->options.state_size);
    if (state == NULL || wv_target_save(debugger->target, state, size) != WV_OK ||
        (past->states.end == 0 && machine != NULL && !save_picture(past, machine))) {
        return false;
    }
    if (debugger->options.save != NULL) {
        debugger->options.save(debugger->options.context, state + size);
    }
    size_t first = past->states.first;
    if (!wv_states_add(&past->states)) {
        return false;
    }
    if (past->states.first != first) {
        free_milestone(past, first);
    }
    wv_milestone *added = milestone(past, past->states.end - 1);
    *added = (wv_milestone){.ticks = wv_now(debugger),
                            .fed_until = debugger->options.feed->fed_until,
                            .is_examined = debugger->examined == wv_now(debugger),
                            .is_change = is_change};
    wv_save_hit_counts(debugger, &added->hit_counts);
    return wv_profile_save_calls(debugger->options.profile, &added->calls) == WV_OK &&
           !added->hit_counts.failed;
}

void wv_past_keep(wv_debugger *debugger, bool is_change) {
    if (debugger->options.is_light) {
        return;
    }
    truncate_at(&debugger->past, wv_now(debugger));
    if (!add_milestone(debugger, is_change)) {
        wv_past_clear(&debugger->past); // a past with a gap would be a false one
    }
}

uint64_t wv_past_oldest(const wv_debugger *debugger) {
    const wv_past *past = &debugger->past;
    size_t number = past->states.first;
    if (number == past->states.end) {
        return wv_now(debugger);
    }
    uint32_t period = wv_target_ticks_per_field(debugger->target);
    uint64_t drawn = (wv_past_moment(past, number) / period + 1 + PICTURE_FIELDS) * period;
    while (past->states.first > 0 && number + 1 < past->states.end &&
           wv_past_moment(past, number) < drawn) {
        number++;
    }
    return wv_past_moment(past, number);
}

size_t wv_past_before(const wv_past *past, uint64_t ticks) {
    size_t number = past->states.end - 1;
    while (number > past->states.first && wv_past_moment(past, number) >= ticks) {
        number--;
    }
    return number;
}

static void load(wv_debugger *debugger, size_t number) {
    wv_past *past = &debugger->past;
    const uint8_t *state = wv_states_get(&past->states, number);
    size_t size = past->states.size - debugger->options.state_size;
    if (number == 0 && past->first_snapshot != NULL) {
        wv_machine *machine = wv_target_machine(debugger->target);
        wv_snapshot_restore(machine, past->first_snapshot,
                            wv_snapshot_size(machine, WV_SNAPSHOT_WHOLE), NULL);
    } else {
        wv_target_restore(debugger->target, state, size, NULL);
    }
    if (debugger->options.restore != NULL) {
        debugger->options.restore(debugger->options.context, state + size);
    }
    const wv_milestone *loaded = milestone(past, number);
    wv_profile_restore_calls(debugger->options.profile, loaded->calls);
    wv_restore_hit_counts(debugger, &loaded->hit_counts);
    debugger->options.feed->fed_until = loaded->fed_until;
    debugger->next_milestone = number + 1;
    debugger->left_at = wv_now(debugger);
    debugger->examined = loaded->is_examined ? wv_now(debugger) : WV_NO_MOMENT;
}

// A search leaves the last writers alone.
static void set_mode(wv_debugger *debugger, wv_debugger_mode mode) {
    bool was_searching = debugger->mode == WV_SEARCHING;
    debugger->mode = mode;
    if (debugger->options.checker != NULL) {
        wv_checker_set_paused(debugger->options.checker, mode != WV_LIVE);
    }
    if (debugger->writers == NULL || was_searching == (mode == WV_SEARCHING)) {
        return;
    }
    if (was_searching) {
        wv_start_reading(&debugger->write_reader, debugger->options.profile);
    } else {
        wv_stop_reading(&debugger->write_reader);
    }
}

void wv_past_visit(wv_debugger *debugger, size_t number) {
    wv_debugger_forget_aim(debugger);
    set_mode(debugger, WV_SEARCHING);
    wv_profile_set_paused(debugger->options.profile, true);
    load(debugger, number);
}

// The picture lags behind the CPU, and a restore would leave a gap in it. Saving catches it up.
static void finish_drawing(wv_debugger *debugger) {
    wv_states *states = &debugger->past.states;
    wv_target_save(debugger->target, wv_states_draft(states, states->size), states->size);
}

wv_pause wv_past_replay(wv_debugger *debugger, uint64_t limit, wv_step *step) {
    wv_past *past = &debugger->past;
    size_t next = debugger->next_milestone;
    uint64_t next_ticks = next < past->states.end ? wv_past_moment(past, next) : WV_NO_MOMENT;
    wv_pause pause = wv_advance_debugger(debugger, next_ticks < limit ? next_ticks : limit, step);
    if (wv_now(debugger) >= next_ticks) {
        debugger->next_milestone++;
        if (milestone(past, next)->is_change) {
            finish_drawing(debugger);
            load(debugger, next);
            pause.reason = pause.reason == WV_PAUSE_LOCKED ? WV_PAUSE_NONE : pause.reason;
        }
    }
    return pause;
}

void wv_past_replay_to(wv_debugger *debugger, uint64_t ticks) {
    while (wv_now(debugger) < ticks &&
           wv_past_replay(debugger, ticks, NULL).reason != WV_PAUSE_LOCKED) {
    }
}

// The milestone from which a replay draws the whole picture of a moment.
static size_t start_for(const wv_debugger *debugger, uint64_t ticks) {
    uint64_t period = wv_target_ticks_per_field(debugger->target);
    uint64_t field = ticks / period;
    if (wv_target_machine(debugger->target) == NULL) {
        return wv_past_before(&debugger->past, ticks + 1);
    }
    return wv_past_before(&debugger->past,
                          field > PICTURE_FIELDS ? (field - PICTURE_FIELDS) * period : 0);
}

static void arrive(wv_debugger *debugger, uint64_t ticks) {
    wv_past_replay_to(debugger, ticks);
    debugger->examined = wv_now(debugger);
    set_mode(debugger, WV_LIVE);
    wv_profile_set_paused(debugger->options.profile, false);
}

void wv_past_return(wv_debugger *debugger, uint64_t ticks) {
    wv_past_visit(debugger, start_for(debugger, ticks));
    arrive(debugger, ticks);
}

void wv_past_go_to(wv_debugger *debugger, uint64_t ticks) {
    truncate_at(&debugger->past, ticks + 1);
    wv_undo_writers(debugger, ticks);
    while (debugger->end_taken > debugger->first_taken &&
           debugger->taken[(debugger->end_taken - 1) % WV_MOST_UNDONE_STEPS].to > ticks) {
        debugger->end_taken--;
    }
    wv_past_visit(debugger, start_for(debugger, ticks));
    set_mode(debugger, WV_GOING_BACK);
    if (debugger->options.went_back != NULL) {
        wv_profile_set_paused(debugger->options.profile, false);
        debugger->options.went_back(debugger->options.context);
    }
    arrive(debugger, ticks);
    wv_count_hits_from_now(debugger);
}
