#include "profile/calls/open_calls.h"
#include "profile/sweep/sweeper.h"

#include <string.h>

enum {
    RUNS_WORTH_A_CHANGE_OF_OBSERVER = 32,
    CYCLES_BETWEEN_PROGRESS = 1 << 22,
    CYCLES_TO_START_A_RUN = 1000, // as many as the host could have run in that time
};

// The caller gives the registers to the target afterwards.
static void set_place(wv_target *target, wv_registers *registers, wv_place place, uint16_t address,
                      uint16_t value) {
    uint8_t *bytes[] = {&registers->a, &registers->b, &registers->dp, &registers->cc};
    uint16_t *words[] = {&registers->x, &registers->y, &registers->u, &registers->s};
    if (place == WV_IN_WORD) {
        wv_target_poke(target, address++, (uint8_t)(value >> 8));
    }
    if (place == WV_IN_BYTE || place == WV_IN_WORD) {
        wv_target_poke(target, address, (uint8_t)value);
    } else if (place == WV_IN_D) {
        registers->a = (uint8_t)(value >> 8);
        registers->b = (uint8_t)value;
    } else if (place <= WV_IN_CC) {
        *bytes[place] = (uint8_t)value;
    } else if (place <= WV_IN_S) {
        *words[place - WV_IN_X] = value;
    }
}

void wv_set_place(wv_machine *machine, wv_place place, uint16_t address, uint16_t value) {
    wv_target *target = wv_machine_target(machine);
    wv_registers registers = wv_target_registers(target);
    set_place(target, &registers, place, address, value);
    if (place != WV_IN_BYTE && place != WV_IN_WORD) {
        wv_target_set_registers(target, &registers);
    }
}

static uint64_t count_values(const wv_sweep_input *input) {
    return (uint64_t)(input->last - input->first) / input->step + 1;
}

static wv_status plan(const wv_sweep *sweep, uint64_t *runs) {
    const uint64_t most = (uint64_t)1 << 32;
    *runs = sweep->random_runs > 0 ? sweep->random_runs : 1;
    if (sweep->input_count > WV_MAX_SWEEP_INPUTS) {
        return WV_ERROR_LIMIT;
    }
    for (size_t i = 0; i < sweep->input_count && *runs <= most; i++) {
        const wv_sweep_input *input = &sweep->inputs[i];
        if (input->first > input->last || input->first < INT16_MIN || input->last > UINT16_MAX ||
            input->step == 0 || input->place > WV_IN_S) {
            return WV_ERROR_ARGUMENT;
        }
        *runs *= sweep->random_runs > 0 ? 1 : count_values(input);
    }
    return *runs > most ? WV_ERROR_LIMIT : WV_OK;
}

static void advance(const wv_sweep *sweep, int32_t *values) {
    for (size_t i = sweep->input_count; i-- > 0;) {
        values[i] += sweep->inputs[i].step;
        if (values[i] <= sweep->inputs[i].last) {
            return;
        }
        values[i] = sweep->inputs[i].first;
    }
}

// The top bits of a linear congruential generator, with the constants of Knuth's MMIX.
static void draw_values(wv_sweeper *self) {
    for (size_t i = 0; i < self->sweep->input_count; i++) {
        const wv_sweep_input *input = &self->sweep->inputs[i];
        self->random = self->random * 6364136223846793005U + 1442695040888963407U;
        uint64_t count = count_values(input);
        uint64_t index = self->result->runs == 1 ? count - 1 : (self->random >> 32) * count >> 32;
        self->values[i] = input->first + (int32_t)(index * input->step);
    }
}

static void note_progress(wv_sweeper *self, uint64_t cycles) {
    const wv_sweep *sweep = self->sweep;
    self->cycles_since_progress += cycles + CYCLES_TO_START_A_RUN;
    if (self->cycles_since_progress >= CYCLES_BETWEEN_PROGRESS && sweep->progress != NULL) {
        self->cycles_since_progress = 0;
        self->is_cancelled =
            !sweep->progress(sweep->context, self->result->runs, self->result->planned_runs);
    }
}

static void record(wv_sweeper *self, uint64_t cycles) {
    wv_sweep_result *result = self->result;
    if (result->runs == 0 || cycles < result->min) {
        result->min = cycles;
        result->best_registers = wv_target_registers(self->target);
        memcpy(result->best, self->values, sizeof self->values);
    }
    if (result->runs == 0 || cycles > result->max) {
        result->max = cycles;
        result->worst_registers = wv_target_registers(self->target);
        memcpy(result->worst, self->values, sizeof self->values);
    }
    self->total_cycles += cycles;
    result->mean = (double)self->total_cycles / (double)++result->runs;
}

// Copying all of RAM would take longer than most runs, so the profile notes which blocks
// have changed in any run so far.
static void watch_ram(wv_sweeper *self, bool watches) {
    bool is_machine = wv_target_machine(self->target) != NULL;
    wv_meter_watch(&self->profile->meter, 0, WV_ADDRESS_COUNT, WV_WATCH_UNCHANGED,
                   watches && is_machine);
    self->profile->changed_blocks = is_machine ? 0 : UINT64_MAX;
}

static void go_back(wv_sweeper *self) {
    self->profile->is_sweep_going_back = true;
    wv_checkpoint_restore_blocks(self->start, self->target, self->profile->changed_blocks);
    self->profile->is_sweep_going_back = false;
}

wv_status wv_sweeper_begin(wv_sweeper *self, wv_profile *profile, const wv_sweep *sweep,
                           wv_sweep_result *result) {
    wv_target *target = profile->target;
    *self = (wv_sweeper){.profile = profile,
                         .target = target,
                         .sweep = sweep,
                         .result = result,
                         .first_registers = wv_target_registers(target),
                         .random = sweep->seed};
    *result = (wv_sweep_result){.stop = WV_STOP_RETURNED};
    wv_status status = plan(sweep, &result->planned_runs);
    if (status != WV_OK) {
        return status;
    }
    wv_ledger_catch_up(profile);
    if (wv_checkpoint_take(target, &self->start) != WV_OK) {
        return WV_ERROR_MEMORY;
    }
    watch_ram(self, true);
    for (size_t i = 0; i < sweep->input_count; i++) {
        self->values[i] = sweep->inputs[i].first;
    }
    if (sweep->has_until) {
        self->traps_at_until = wv_target_get_traps(target, sweep->until);
        wv_target_set_traps(target, sweep->until, self->traps_at_until | WV_TRAP_EXECUTE);
    }
    wv_reading_init(&self->reading, target, sweep->finds_unread ? sweep->input_count : 0);
    return WV_OK;
}

// A run cannot read an input unless the earlier run that had the unread inputs at their first
// values did, since until then the two are the same.
static bool may_read_more(const wv_sweeper *self) {
    bool are_at_first = true, are_all_unread = true;
    for (size_t i = 0; i < self->sweep->input_count; i++) {
        bool is_unread = self->reading.unread >> i & 1;
        are_at_first &= !is_unread || self->values[i] == self->sweep->inputs[i].first;
        are_all_unread &= is_unread;
    }
    return are_at_first || (self->sweep->random_runs > 0 && !are_all_unread);
}

static void observe(wv_sweeper *self, bool observes) {
    if (observes == self->is_observing) {
        return;
    }
    self->is_observing =
        observes && wv_target_add_observer(self->target, &self->reading.observer) == WV_OK;
    if (!observes) {
        wv_target_remove_observer(self->target, &self->reading.observer);
    } else if (!self->is_observing) {
        self->reading.unread = 0; // what cannot be followed counts as read
    }
}

bool wv_sweeper_prepare(wv_sweeper *self) {
    const wv_sweep *sweep = self->sweep;
    if (self->result->runs > 0 || self->is_cancelled) {
        go_back(self);
        if (self->result->runs == self->result->planned_runs || self->is_cancelled) {
            return false;
        }
        if (sweep->random_runs > 0) {
            draw_values(self);
        } else {
            advance(sweep, self->values);
        }
    }
    wv_registers registers = self->first_registers;
    for (size_t i = 0; i < sweep->input_count; i++) {
        const wv_sweep_input *input = &sweep->inputs[i];
        set_place(self->target, &registers, input->place, input->address,
                  (uint16_t)self->values[i]);
    }
    wv_target_set_registers(self->target, &registers);
    return true;
}

static void enter(wv_sweeper *self) {
    if (self->reading.unread != 0) {
        self->needless_runs = may_read_more(self) ? 0 : self->needless_runs + 1;
        self->reading.is_resting = self->needless_runs > 0;
        observe(self, self->needless_runs < RUNS_WORTH_A_CHANGE_OF_OBSERVER);
        wv_reading_begin_run(&self->reading, self->sweep);
    }
    if (self->sweep->jumps) {
        wv_registers registers = wv_target_registers(self->target);
        registers.pc = self->sweep->routine;
        wv_target_set_registers(self->target, &registers);
    } else {
        wv_target_begin_call(self->target, self->sweep->routine);
    }
}

static bool is_at_until(const wv_sweeper *self, wv_stop stop) {
    return stop == WV_STOP_BREAKPOINT && self->sweep->has_until &&
           wv_target_registers(self->target).pc == self->sweep->until;
}

// Returns WV_STOP_DONE in place of the stops that the sweep has made for itself.
static wv_stop run_a_while(wv_sweeper *self, uint64_t start, uint64_t cycles) {
    wv_stop stop = wv_target_run(self->target, cycles);
    if (self->reading.has_asked_to_stop) {
        self->reading.has_asked_to_stop = false;
        observe(self, false);
        return stop == WV_STOP_REQUESTED ? WV_STOP_DONE : stop;
    }
    return is_at_until(self, stop) && wv_target_cycles(self->target) == start ? WV_STOP_DONE : stop;
}

bool wv_sweeper_run(wv_sweeper *self) {
    wv_profile *profile = self->profile;
    enter(self);
    uint64_t start = wv_target_cycles(self->target), spent = 0, clock = wv_task_clock(profile);
    wv_stop stop = WV_STOP_DONE;
    while (stop == WV_STOP_DONE && spent < self->sweep->max_cycles && !self->is_cancelled) {
        uint64_t left = self->sweep->max_cycles - spent, before = spent;
        stop = run_a_while(self, start,
                           left < CYCLES_BETWEEN_PROGRESS ? left : CYCLES_BETWEEN_PROGRESS);
        spent = wv_target_cycles(self->target) - start;
        note_progress(self, spent - before);
    }
    wv_ledger_catch_up(profile);
    self->result->unread = self->reading.unread;
    bool has_arrived = is_at_until(self, stop);
    if (has_arrived || (stop == WV_STOP_RETURNED && !self->sweep->jumps)) {
        self->result->arrivals += has_arrived;
        record(self, has_arrived ? wv_task_clock(profile) - clock : profile->host_call_cycles);
        return true;
    }
    if (self->is_cancelled) {
        go_back(self);
    } else {
        self->result->stop = stop == WV_STOP_RETURNED ? WV_STOP_REQUESTED : stop;
        memcpy(self->result->stopped_on, self->values, sizeof self->values);
    }
    return false;
}

void wv_sweeper_end(wv_sweeper *self) {
    if (self->start == NULL) {
        return;
    }
    observe(self, false);
    watch_ram(self, false);
    if (self->sweep->has_until) {
        wv_target_set_traps(self->target, self->sweep->until, self->traps_at_until);
    }
    wv_checkpoint_destroy(self->start);
}

wv_status wv_sweep_run(wv_profile *profile, const wv_sweep *sweep, wv_sweep_result *result) {
    wv_sweeper self;
    wv_status status = wv_sweeper_begin(&self, profile, sweep, result);
    while (status == WV_OK && wv_sweeper_prepare(&self) && wv_sweeper_run(&self)) {
    }
    wv_sweeper_end(&self);
    return status;
}
