// Running towards a goal. A step goes an instruction at a time, but runs through a call at full
// speed, until the profile says that the call has ended.
#include "debug/debugger/debugger.h"

#include <string.h>

static size_t open_calls(const wv_debugger *debugger) {
    wv_profile *profile = debugger->options.profile;
    return profile != NULL ? wv_profile_open_calls(profile, NULL, 0) : 0;
}

bool wv_is_at_line(const wv_debugger *debugger, const wv_source_line **line) {
    uint16_t pc = wv_target_registers(debugger->target).pc;
    *line = wv_line_at(debugger->options.symbols, debugger->target, pc);
    *line = *line != NULL && (*line)->is_system ? NULL : *line;
    return *line != NULL && (*line)->address == pc &&
           wv_target_cpu_state(debugger->target) == WV_CPU_RUNNING;
}

static bool is_same_use(const wv_source_line *a, const wv_source_line *b) {
    return a != NULL && b != NULL && a->use_number != 0 && a->use_number == b->use_number &&
           strcmp(a->use_file, b->use_file) == 0;
}

bool wv_is_same_line(const wv_source_line *a, const wv_source_line *b) {
    return a != NULL && b != NULL && a->number == b->number && strcmp(a->file, b->file) == 0 &&
           (a->use_number == 0 || is_same_use(a, b));
}

static void run_through_call(wv_debugger *debugger, size_t calls_after) {
    debugger->aim.is_in_call = true;
    debugger->aim.open_calls = calls_after;
    wv_profile_stop_after_calls(debugger->options.profile, calls_after);
}

static void end_call(wv_debugger *debugger) {
    if (debugger->aim.is_in_call) {
        debugger->aim.is_in_call = false;
        wv_profile_stop_after_calls(debugger->options.profile, WV_NO_CALL_STOP);
    }
}

void wv_debugger_forget_aim(wv_debugger *debugger) {
    end_call(debugger);
    debugger->aim.goal = WV_GOAL_NONE;
}

void wv_debugger_aim(wv_debugger *debugger, wv_goal goal, wv_step_size size) {
    wv_notice_moves(debugger);
    wv_debugger_forget_aim(debugger);
    debugger->examined = wv_now(debugger);
    if (goal == WV_GOAL_NONE) {
        debugger->recorded_until = 0;
        return;
    }
    wv_aim *aim = &debugger->aim;
    *aim = (wv_aim){.goal = goal,
                    .from_ticks = wv_now(debugger),
                    .from_pc = wv_target_registers(debugger->target).pc,
                    .has_moved = wv_target_cpu_state(debugger->target) != WV_CPU_RUNNING};
    aim->has_moved &= goal != WV_GOAL_OUT;
    wv_is_at_line(debugger, &aim->from_line);
    aim->size = aim->from_line != NULL && goal != WV_GOAL_OUT ? size : WV_BY_INSTRUCTION;
    if (goal == WV_GOAL_OUT && open_calls(debugger) > 0) {
        aim->has_moved = true;
        run_through_call(debugger, open_calls(debugger) - 1);
    }
}

static bool has_arrived(const wv_debugger *debugger) {
    const wv_aim *aim = &debugger->aim;
    if (!aim->has_moved || aim->size == WV_BY_INSTRUCTION) {
        return aim->has_moved;
    }
    const wv_source_line *line;
    wv_is_at_line(debugger, &line);
    if (aim->size == WV_BY_MACRO && is_same_use(line, aim->from_line)) {
        return false;
    }
    // PC is past a SYNC or a CWAI all the time that it waits.
    return wv_target_cpu_state(debugger->target) == WV_CPU_RUNNING &&
           (!wv_is_same_line(line, aim->from_line) ||
            wv_target_registers(debugger->target).pc == aim->from_pc);
}

static bool enters_call(const wv_debugger *debugger, bool is_interrupt) {
    const wv_aim *aim = &debugger->aim;
    const wv_source_line *line;
    return aim->goal == WV_GOAL_INTO &&
           (aim->size == WV_BY_INSTRUCTION || (!is_interrupt && wv_is_at_line(debugger, &line)));
}

static wv_pause take_step(wv_debugger *debugger) {
    wv_aim *aim = &debugger->aim;
    size_t calls_before = open_calls(debugger);
    wv_step step;
    wv_pause pause = wv_advance_debugger(debugger, WV_NO_MOMENT, &step);
    bool is_interrupt = step.kind >= WV_STEP_IRQ;
    size_t calls = open_calls(debugger);
    bool has_called = step.flow == WV_FLOW_CALL && calls > 0 && calls >= calls_before;
    if (has_called && !enters_call(debugger, is_interrupt)) {
        run_through_call(debugger, calls - 1);
        aim->has_moved |= !is_interrupt && aim->goal != WV_GOAL_OUT;
        return pause;
    }
    // With no call known to be open, as after a snapshot, a step out ends at any return.
    aim->has_moved = aim->goal != WV_GOAL_OUT || step.flow == WV_FLOW_RETURN;
    if (pause.reason == WV_PAUSE_NONE && has_arrived(debugger)) {
        pause.reason = WV_PAUSE_ARRIVED;
    }
    return pause;
}

static wv_pause finish_call(wv_debugger *debugger) {
    wv_pause pause = wv_advance_debugger(debugger, WV_NO_MOMENT, NULL);
    // The count of calls means nothing while another task runs, so the profile must have asked for
    // the stop, unless a watchpoint has hidden that.
    bool may_have_asked =
        pause.reason == WV_PAUSE_REQUESTED ||
        (pause.reason == WV_PAUSE_NONE && debugger->last_stop == WV_STOP_WATCHPOINT);
    if (may_have_asked && open_calls(debugger) <= debugger->aim.open_calls) {
        end_call(debugger);
        pause.reason = has_arrived(debugger) ? WV_PAUSE_ARRIVED : WV_PAUSE_NONE;
    }
    return pause;
}

static wv_pause approach(wv_debugger *debugger) {
    const wv_aim *aim = &debugger->aim;
    if (aim->goal == WV_GOAL_NONE) {
        return wv_advance_debugger(debugger, WV_NO_MOMENT, NULL);
    }
    if (aim->goal != WV_GOAL_SCAN_LINE) {
        return aim->is_in_call ? finish_call(debugger) : take_step(debugger);
    }
    uint64_t next_line = (aim->from_ticks / WV_TICKS_PER_LINE + 1) * WV_TICKS_PER_LINE;
    wv_pause pause = wv_advance_debugger(debugger, next_line, NULL);
    if (pause.reason == WV_PAUSE_NONE && wv_now(debugger) >= next_line) {
        pause.reason = WV_PAUSE_ARRIVED;
    }
    return pause;
}

// So that a step back can undo just this.
static void note_taken_step(wv_debugger *debugger) {
    const wv_aim *aim = &debugger->aim;
    if (aim->goal == WV_GOAL_NONE || wv_now(debugger) == aim->from_ticks) {
        return;
    }
    debugger->first_taken += debugger->end_taken - debugger->first_taken == WV_MOST_UNDONE_STEPS;
    debugger->taken[debugger->end_taken++ % WV_MOST_UNDONE_STEPS] =
        (wv_taken_step){aim->from_ticks, wv_now(debugger),
                        aim->goal == WV_GOAL_INTO && aim->size == WV_BY_INSTRUCTION};
}

wv_pause wv_debugger_run(wv_debugger *debugger, uint32_t fields) {
    wv_notice_moves(debugger);
    uint32_t period = wv_target_ticks_per_field(debugger->target);
    uint64_t end = (wv_now(debugger) / period + fields) * period;
    wv_pause pause = {0};
    while (pause.reason == WV_PAUSE_NONE && wv_now(debugger) < end) {
        pause = approach(debugger);
    }
    if (pause.reason != WV_PAUSE_NONE) {
        note_taken_step(debugger);
        wv_debugger_forget_aim(debugger);
    }
    return pause;
}
