#include "profile/state.h"

#include <wyvern/sweep.h>

#include <string.h>

enum {
    CYCLES_BETWEEN_PROGRESS = 1 << 22,
    CYCLES_TO_START_A_RUN = 1000, // as many as the host could have run in that time
};

static void set_place(wv_target *target, wv_place place, uint16_t address, uint16_t value) {
    wv_registers registers = wv_target_registers(target);
    uint8_t *bytes[] = {&registers.a, &registers.b, &registers.dp, &registers.cc};
    uint16_t *words[] = {&registers.x, &registers.y, &registers.u, &registers.s};
    if (place == WV_IN_WORD) {
        wv_target_poke(target, address++, (uint8_t)(value >> 8));
    }
    if (place == WV_IN_BYTE || place == WV_IN_WORD) {
        wv_target_poke(target, address, (uint8_t)value);
        return;
    }
    if (place == WV_IN_D) {
        registers.a = (uint8_t)(value >> 8);
        registers.b = (uint8_t)value;
    } else if (place <= WV_IN_CC) {
        *bytes[place] = (uint8_t)value;
    } else if (place <= WV_IN_S) {
        *words[place - WV_IN_X] = value;
    }
    wv_target_set_registers(target, &registers);
}

void wv_set_place(wv_machine *machine, wv_place place, uint16_t address, uint16_t value) {
    set_place(wv_machine_target(machine), place, address, value);
}

static wv_status plan(const wv_sweep *sweep, uint64_t *runs) {
    if (sweep->input_count > WV_MAX_SWEEP_INPUTS) {
        return WV_ERROR_LIMIT;
    }
    *runs = 1;
    for (size_t i = 0; i < sweep->input_count; i++) {
        const wv_sweep_input *input = &sweep->inputs[i];
        if (input->first > input->last || input->first < INT16_MIN || input->last > UINT16_MAX ||
            input->step == 0 || input->place > WV_IN_S) {
            return WV_ERROR_ARGUMENT;
        }
        *runs *= (uint64_t)(input->last - input->first) / input->step + 1;
        if (*runs > (uint64_t)1 << 32) {
            return WV_ERROR_LIMIT;
        }
    }
    return WV_OK;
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

typedef struct sweeper {
    wv_profile *profile;
    const wv_sweep *sweep;
    wv_sweep_result *result;
    int32_t values[WV_MAX_SWEEP_INPUTS];
    uint64_t total_cycles, cycles_since_progress;
    bool is_cancelled;
} sweeper;

static void note_progress(sweeper *self, uint64_t cycles) {
    const wv_sweep *sweep = self->sweep;
    self->cycles_since_progress += cycles + CYCLES_TO_START_A_RUN;
    if (self->cycles_since_progress >= CYCLES_BETWEEN_PROGRESS && sweep->progress != NULL) {
        self->cycles_since_progress = 0;
        self->is_cancelled =
            !sweep->progress(sweep->context, self->result->runs, self->result->planned_runs);
    }
}

static void record(sweeper *self, uint64_t cycles) {
    wv_sweep_result *result = self->result;
    if (result->runs == 0 || cycles < result->min) {
        result->min = cycles;
        memcpy(result->best, self->values, sizeof self->values);
    }
    if (result->runs == 0 || cycles > result->max) {
        result->max = cycles;
        memcpy(result->worst, self->values, sizeof self->values);
    }
    self->total_cycles += cycles;
    result->mean = (double)self->total_cycles / (double)++result->runs;
}

static void run_once(sweeper *self) {
    wv_profile *profile = self->profile;
    wv_target *target = profile->target;
    const wv_sweep *sweep = self->sweep;
    for (size_t i = 0; i < sweep->input_count; i++) {
        const wv_sweep_input *input = &sweep->inputs[i];
        set_place(target, input->place, input->address, (uint16_t)self->values[i]);
    }
    wv_target_begin_call(target, sweep->routine);

    uint64_t start = wv_target_cycles(target), spent = 0;
    wv_stop stop = WV_STOP_DONE;
    while (stop == WV_STOP_DONE && spent < sweep->max_cycles && !self->is_cancelled) {
        uint64_t left = sweep->max_cycles - spent, before = spent;
        stop =
            wv_target_run(target, left < CYCLES_BETWEEN_PROGRESS ? left : CYCLES_BETWEEN_PROGRESS);
        spent = wv_target_cycles(target) - start;
        note_progress(self, spent - before);
    }
    wv_ledger_catch_up(profile);
    if (stop == WV_STOP_RETURNED) {
        record(self, profile->host_call_cycles);
    } else if (!self->is_cancelled) {
        self->result->stop = stop;
        memcpy(self->result->stopped_on, self->values, sizeof self->values);
    }
}

wv_status wv_sweep_run(wv_profile *profile, const wv_sweep *sweep, wv_sweep_result *result) {
    *result = (wv_sweep_result){.stop = WV_STOP_RETURNED};
    wv_status status = plan(sweep, &result->planned_runs);
    if (status != WV_OK) {
        return status;
    }
    wv_ledger_catch_up(profile);
    wv_target *target = profile->target;
    wv_checkpoint *start;
    if (wv_checkpoint_take(target, &start) != WV_OK) {
        return WV_ERROR_MEMORY;
    }
    sweeper self = {.profile = profile, .sweep = sweep, .result = result};
    for (size_t i = 0; i < sweep->input_count; i++) {
        self.values[i] = sweep->inputs[i].first;
    }
    while (result->runs < result->planned_runs && !self.is_cancelled) {
        run_once(&self);
        if (result->stop != WV_STOP_RETURNED) {
            break;
        }
        wv_checkpoint_restore(start, target);
        advance(sweep, self.values);
    }
    wv_checkpoint_destroy(start);
    return WV_OK;
}
