// Plays the two builds in turn, a frame at a time, and reaches a verdict.
#include "optimise/compare/parts.h"

#include <stdlib.h>

enum {
    // A build may take this many times as long as the other to arrive, and these fields more.
    PATIENCE = 8,
    PATIENCE_FIELDS = 100,

    // At the end, so many fields with no arrival are just an unfinished frame.
    LONGEST_UNFINISHED_FRAME = 50,

    // One of the game's own frames that takes more fields is a title or a change of level.
    LONGEST_FRAME_OF_PLAY = 50,
};

// Busy cycles, frame by frame.
typedef struct tally {
    uint64_t frames, sum, worst;
} tally;

typedef struct account {
    uint64_t busy; // up to the last arrival
    tally all, in_play;
} account;

typedef struct match {
    const wv_build *builds;
    const wv_compare_options *options;
    wv_comparison *result;
    wv_checkpoint *starts[2];
    wv_site sites[2];
    wv_buffer changes; // of wv_control_change

    wv_player players[2];
    account accounts[2];
    uint64_t all_ticks;  // of the old build's whole frames
    bool read_otherwise; // input changed in a frame in which they read it unequally often

    // Of the old build's latest arrival in the first field.
    bool came_at_once; // it was at the first instruction
    uint64_t early_sum;
} match;

static uint64_t time_in_frame(const wv_player *player) {
    return wv_player_time(player) - player->departed;
}

static uint64_t field_of(const wv_player *player) {
    return wv_player_time(player) / player->ticks_per_field;
}

static void play_as_long_as(wv_player *player, const wv_player *other) {
    wv_player_play(player, player->departed + PATIENCE * time_in_frame(other) +
                               PATIENCE_FIELDS * player->ticks_per_field);
}

static void hold_in_step(match *self) {
    wv_player *old = &self->players[WV_OLD], *new = &self->players[WV_NEW];
    uint64_t old_time = wv_player_time(old), new_time = wv_player_time(new);
    wv_player_hold(old_time < new_time ? old : new, old_time < new_time ? new_time : old_time);
}

static void depart(match *self) {
    wv_player *old = &self->players[WV_OLD], *new = &self->players[WV_NEW];
    size_t changes = self->result->input_at_arrivals ? wv_player_changes_by_now(old) : old->given;
    changes = new->given > changes ? new->given : changes;
    for (size_t i = 0; i < 2; i++) {
        self->result->builds[i].last_arrival_field = field_of(&self->players[i]);
        wv_player_depart(&self->players[i], changes);
    }
}

static wv_verdict look(match *self) {
    return wv_find_difference(self->builds, self->options, self->result) ? WV_DIFFERENT : WV_SAME;
}

static bool is_within_a_frame(const match *self) {
    const wv_player *old = &self->players[WV_OLD];
    uint64_t frames = self->accounts[WV_OLD].all.frames;
    uint64_t mean = frames > 0 ? self->all_ticks / frames : 0;
    return self->result->arrivals > 0 &&
           time_in_frame(old) <= 2 * mean + LONGEST_UNFINISHED_FRAME * old->ticks_per_field;
}

// Plays both to their next arrivals, and returns whether the old build's time has run out.
static bool play_frame(match *self) {
    wv_player *old = &self->players[WV_OLD], *new = &self->players[WV_NEW];
    size_t given_before = old->given;
    wv_player_play(old, self->options->fields * old->ticks_per_field);
    new->due = old->given;
    bool is_out_of_time = old->end == WV_END_OUT_OF_TIME;
    if (old->end == WV_END_CRASHED || old->is_cancelled) {
        return false;
    }
    if (!is_out_of_time) {
        play_as_long_as(new, old);
    } else {
        wv_player_play(new, new->departed + time_in_frame(old));
        bool is_ahead = new->end == WV_END_ARRIVED || new->end == WV_END_RETURNED;
        if (is_ahead && (new->end == WV_END_RETURNED || !is_within_a_frame(self))) {
            play_as_long_as(old, new);
        }
    }
    self->read_otherwise |= old->given > given_before && old->reads != new->reads;
    return is_out_of_time;
}

static void note_early_arrival(match *self) {
    const wv_player *old = &self->players[WV_OLD];
    if (self->options->has_at && field_of(old) == 0) {
        self->came_at_once = self->result->arrivals == 1 && time_in_frame(old) == 0;
        self->early_sum = wv_sum_compared(old->build, self->options);
    }
}

// Whether the user's label was passed only on the way to the program's work.
static bool arrived_only_at_start(const match *self) {
    const wv_comparison *result = self->result;
    return self->options->has_at && result->arrivals > 0 &&
           result->builds[WV_OLD].last_arrival_field == 0 &&
           (result->arrivals == 1 || !is_within_a_frame(self)) &&
           (self->came_at_once ||
            self->early_sum != wv_sum_compared(&self->builds[WV_OLD], self->options));
}

// For builds that did not both arrive.
static wv_verdict judge_end(match *self) {
    const wv_player *old = &self->players[WV_OLD], *new = &self->players[WV_NEW];
    const wv_comparison *result = self->result;
    if (old->is_cancelled) {
        return WV_CANCELLED;
    }
    if (old->end == WV_END_CRASHED || new->end == WV_END_CRASHED) {
        return WV_BUILD_CRASHED;
    }
    if (old->end == WV_END_OUT_OF_TIME && new->end == old->end && arrived_only_at_start(self)) {
        return WV_ONLY_AT_START;
    }
    if (old->end == WV_END_OUT_OF_TIME && new->end != WV_END_RETURNED && is_within_a_frame(self)) {
        return WV_SAME;
    }
    if (old->end != new->end) {
        return WV_UNEVEN;
    }
    if (result->has_at && result->arrivals == 0) {
        return WV_NO_ARRIVAL;
    }
    if (old->end == WV_END_RETURNED) {
        return look(self);
    }
    if (!result->has_at) {
        return WV_NO_GAME_FRAME;
    }
    return look(self) == WV_SAME ? WV_SAME : WV_LOST_TRACK;
}

static void add_frame(tally *to, uint64_t busy) {
    to->frames++;
    to->sum += busy;
    to->worst = busy > to->worst ? busy : to->worst;
}

static void count_frame(match *self) {
    const wv_player *old = &self->players[WV_OLD];
    uint64_t ticks = time_in_frame(old);
    self->all_ticks += ticks;
    for (size_t i = 0; i < 2; i++) {
        account *own = &self->accounts[i];
        uint64_t busy = wv_player_busy_cycles(&self->players[i]) - own->busy;
        own->busy += busy;
        add_frame(&own->all, busy);
        if (self->options->has_at || ticks <= LONGEST_FRAME_OF_PLAY * old->ticks_per_field) {
            add_frame(&own->in_play, busy);
        }
    }
}

static wv_verdict play_frames(match *self) {
    wv_player *old = &self->players[WV_OLD], *new = &self->players[WV_NEW];
    wv_comparison *result = self->result;
    for (;;) {
        bool is_last = play_frame(self);
        if (old->end != WV_END_ARRIVED || new->end != WV_END_ARRIVED) {
            return judge_end(self);
        }
        if (result->arrivals++ > 0) {
            count_frame(self);
        }
        note_early_arrival(self);
        if (result->held_in_step) {
            hold_in_step(self);
        }
        result->kept_other_time |= field_of(old) != field_of(new);
        wv_verdict verdict =
            old->end == WV_END_ARRIVED && new->end == WV_END_ARRIVED ? look(self) : judge_end(self);
        depart(self);
        if (verdict != WV_SAME || is_last) {
            return verdict;
        }
    }
}

static wv_status take_figures(wv_player *player, const account *own, wv_build_result *result) {
    result->end = player->end;
    result->fields = field_of(player);
    const tally *counted = own->in_play.frames > 0 ? &own->in_play : &own->all;
    result->frames = counted->frames;
    if (result->frames > 0) {
        result->mean_busy = (double)counted->sum / (double)counted->frames;
        result->worst_busy = counted->worst;
        return WV_OK;
    }
    wv_report *report;
    wv_status status = wv_profile_report(player->profile, WV_NO_ROUTINE, &report);
    if (status == WV_OK) {
        result->worst_busy = report->total.cycles - report->waiting.cycles;
        result->mean_busy = (double)result->worst_busy;
        wv_report_destroy(report);
    }
    return status;
}

// From the start, by the rules that the result names.
static wv_status play(match *self) {
    wv_comparison *result = self->result;
    wv_status status = WV_OK;
    for (size_t i = 0; i < 2; i++) {
        wv_checkpoint_restore(self->starts[i], wv_machine_target(self->builds[i].machine));
        self->players[i] = (wv_player){
            .build = &self->builds[i],
            .at = result->has_at ? &self->sites[i] : NULL,
            .reports_to = i == WV_OLD ? self->options : NULL,
            .rule = result->input_at_arrivals ? WV_INPUT_AT_ARRIVALS
                    : i == WV_OLD             ? WV_INPUT_BY_FIELD
                                              : WV_INPUT_BY_READS,
            .changes = self->changes.data,
            .change_count = self->changes.size / sizeof(wv_control_change),
        };
        self->accounts[i] = (account){0};
        result->builds[i].at = self->sites[i].address;
        status = status == WV_OK ? wv_player_begin(&self->players[i]) : status;
    }
    self->all_ticks = result->arrivals = 0;
    if (status == WV_OK) {
        result->verdict = play_frames(self);
    }
    for (size_t i = 0; i < 2; i++) {
        status = status == WV_OK
                     ? take_figures(&self->players[i], &self->accounts[i], &result->builds[i])
                     : status;
        wv_player_end(&self->players[i]);
    }
    return status;
}

static wv_status find_writers(match *self) {
    wv_writer_watch watches[2];
    wv_status status = WV_OK;
    for (size_t i = 0; i < 2; i++) {
        watches[i] = (wv_writer_watch){{.context = &watches[i], .write = wv_note_writer},
                                       self->builds[i].symbols,
                                       self->result->difference,
                                       &self->result->arrivals,
                                       &self->result->builds[i]};
        status = status == WV_OK ? wv_add_observer(self->builds[i].machine, &watches[i].observer)
                                 : status;
    }
    status = status == WV_OK ? play(self) : status;
    for (size_t i = 0; i < 2; i++) {
        wv_remove_observer(self->builds[i].machine, &watches[i].observer);
    }
    return status;
}

static bool may_be_from_timing(const wv_comparison *result) {
    return result->verdict != WV_SAME && result->verdict != WV_CANCELLED && result->arrivals > 0;
}

// Each rule after the first takes the play further from the script's, so it is tried only where
// there is evidence that it could explain a difference.
static wv_status play_until_sure(match *self) {
    wv_comparison *result = self->result;
    wv_status status = play(self);
    if (status == WV_OK && may_be_from_timing(result) && result->kept_other_time) {
        result->held_in_step = true;
        status = play(self);
    }
    if (status == WV_OK && may_be_from_timing(result) && self->read_otherwise) {
        result->held_in_step = result->input_at_arrivals = true;
        status = play(self);
    }
    if (status == WV_OK && result->verdict == WV_DIFFERENT && self->options->finds_writers) {
        status = find_writers(self);
    }
    return status;
}

static bool are_comparable(const wv_build builds[2], const wv_compare_options *options) {
    for (size_t i = 0; i < options->range_count; i++) {
        const wv_memory_range *old = &builds[WV_OLD].ranges[i], *new = &builds[WV_NEW].ranges[i];
        if (old->size != new->size || old->size == 0 || old->size > 0x10000U - old->address ||
            new->size > 0x10000U - new->address) {
            return false;
        }
    }
    return builds[WV_OLD].machine != builds[WV_NEW].machine && options->fields <= UINT32_MAX &&
           wv_machine_model(builds[WV_OLD].machine) == wv_machine_model(builds[WV_NEW].machine);
}

wv_status wv_compare(const wv_build builds[2], const wv_compare_options *options,
                     wv_comparison *result) {
    *result = (wv_comparison){.verdict = WV_CANCELLED, .has_at = options->has_at};
    if (!are_comparable(builds, options)) {
        return WV_ERROR_ARGUMENT;
    }
    match self = {.builds = builds,
                  .options = options,
                  .result = result,
                  .sites = {builds[WV_OLD].at, builds[WV_NEW].at}};
    if (options->input != NULL) {
        wv_list_control_changes(options->input, options->fields, builds[WV_OLD].machine,
                                &self.changes);
    }
    wv_status status = self.changes.failed ? WV_ERROR_MEMORY : WV_OK;
    for (size_t i = 0; status == WV_OK && i < 2; i++) {
        status = wv_checkpoint_take(wv_machine_target(builds[i].machine), &self.starts[i]);
    }
    if (status == WV_OK && !options->has_at) {
        status = wv_find_game_frame(builds, options, self.sites, &result->has_at);
    }
    status = status == WV_OK ? play_until_sure(&self) : status;
    wv_checkpoint_destroy(self.starts[WV_OLD]);
    wv_checkpoint_destroy(self.starts[WV_NEW]);
    free(self.changes.data);
    return status;
}
