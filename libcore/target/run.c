// When a run stops, and why.
#include "target/target.h"

typedef struct limits {
    uint64_t ticks, cycles;
    bool until_awake;
} limits;

static bool is_awake(const wv_target *target) {
    return target->cpu->state == WV_CPU_RUNNING && !target->is_halted;
}

static void pass_breakpoint(wv_target *target) {
    target->passed_breakpoint.cycles = target->clock->cycles;
    target->passed_breakpoint.pc = target->cpu->pc;
}

// Once for each time that the instruction is about to run.
static bool reaches_breakpoint(const wv_target *target) {
    size_t pc = target->cpu->pc;
    return (target->marks[pc] & WV_TRAP_EXECUTE) != 0 && is_awake(target) &&
           !target->kind->is_diverted(target) &&
           (target->passed_breakpoint.cycles != target->clock->cycles ||
            target->passed_breakpoint.pc != pc);
}

static wv_stop reason_to_stop(wv_target *target) {
    if (target->stop != WV_STOP_DONE) {
        return target->stop;
    }
    if (target->cpu->state == WV_CPU_LOCKED) {
        return WV_STOP_LOCKED;
    }
    if (target->call.is_open && target->cpu->pc == WV_RETURN_ADDRESS) {
        wv_target_will_move(target);
        target->call.is_open = false;
        target->cpu->pc = target->call.resume_pc;
        wv_target_moved(target, WV_MOVE_END_CALL);
        return WV_STOP_RETURNED;
    }
    if (reaches_breakpoint(target)) {
        pass_breakpoint(target);
        return WV_STOP_BREAKPOINT;
    }
    return WV_STOP_DONE;
}

// The fast CPU goes by the target's clock to tell whether it may log, as does the log's owner to
// see the picture. Once the time is up, that owner moves it on to the end of the next field.
static uint64_t end_for_log(const wv_target *target) {
    uint64_t now = target->clock->ticks, until = target->meter->log_until;
    return until == 0 ? WV_NEVER : now < until ? until : now + target->ticks_per_field / 2;
}

static void advance(wv_target *target, limits limit) {
    wv_probe *probe = target->probe;
    if (probe != NULL && target->clock->ticks >= probe->wake_ticks) {
        probe->wake(probe);
    } else if (target->meter == NULL) {
        target->kind->advance(target, limit.ticks, limit.cycles);
    } else {
        uint64_t start = target->clock->cycles;
        uint64_t ticks = probe != NULL ? wv_earlier(limit.ticks, probe->wake_ticks) : limit.ticks;
        ticks = wv_earlier(ticks, end_for_log(target));
        target->kind->advance(target, ticks,
                              wv_earlier(limit.cycles, start + WV_LONGEST_METERED_RUN));
        wv_meter_after_run(target->meter, target->clock->cycles - start);
    }
}

static wv_stop run(wv_target *target, limits limit) {
    const wv_clock *clock = target->clock;
    target->stop = WV_STOP_DONE;
    wv_stop stop;
    while ((stop = reason_to_stop(target)) == WV_STOP_DONE && clock->ticks < limit.ticks &&
           clock->cycles < limit.cycles && !(limit.until_awake && is_awake(target))) {
        advance(target, limit);
    }
    target->kind->end_run(target);
    return stop;
}

wv_stop wv_target_run(wv_target *target, uint64_t cycles) {
    uint64_t now = target->clock->cycles;
    uint64_t end = now + wv_earlier(cycles, WV_NEVER - now);
    return run(target, (limits){.ticks = WV_NEVER, .cycles = end});
}

wv_stop wv_target_run_until(wv_target *target, uint64_t ticks) {
    return run(target, (limits){.ticks = ticks, .cycles = WV_NEVER});
}

wv_stop wv_target_run_instruction(wv_target *target) {
    if (!is_awake(target)) {
        uint64_t period = target->ticks_per_field;
        uint64_t field_end = (target->clock->ticks / period + 1) * period;
        return run(target, (limits){.ticks = field_end, .cycles = WV_NEVER, .until_awake = true});
    }
    pass_breakpoint(target);
    return wv_target_run(target, 1);
}

void wv_target_begin_call(wv_target *target, uint16_t routine) {
    wv_processor *cpu = target->cpu;
    uint16_t s = (uint16_t)cpu->index[WV_INDEX_S];
    wv_target_will_move(target);
    wv_target_poke(target, --s, WV_RETURN_ADDRESS & 0xFF);
    wv_target_poke(target, --s, WV_RETURN_ADDRESS >> 8);
    cpu->index[WV_INDEX_S] = s;
    if (!target->call.is_open) {
        target->call = (wv_call_in_progress){true, (uint16_t)cpu->pc};
    }
    cpu->pc = routine;
    cpu->state = WV_CPU_RUNNING;
    wv_target_moved(target, WV_MOVE_BEGIN_CALL);
}

void wv_target_doze(wv_target *target, bool dozes) {
    wv_meter *meter = target->meter;
    if (meter != NULL && dozes) {
        meter->wait_address = (uint16_t)target->cpu->pc;
        meter->begin_wait(meter, target->clock->cycles, target->clock->ticks);
    }
    target->cpu->state = dozes ? WV_CPU_IN_SYNC : WV_CPU_RUNNING;
}

void wv_target_request_stop(wv_target *target) {
    if (target->stop == WV_STOP_DONE) {
        target->stop = WV_STOP_REQUESTED;
    }
    target->kind->end_advance(target);
}
