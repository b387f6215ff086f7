#include "profile/reference.h"

#include "support/test.h"

static reference_frame *top(reference *self) {
    return &self->frames[self->depth];
}

static void open_call(reference *self, wv_routine_id routine, unsigned slot, bool is_interrupt) {
    assert_true(++self->depth < COUNT_OF(self->frames));
    *top(self) = (reference_frame){routine,       routine, (uint16_t)slot, is_interrupt, 0,
                                   WV_NO_ROUTINE, 0,       false};
    self->rows[routine].calls++;
}

static void add_cost(reference_row *row, uint64_t cycles, bool has_ended) {
    row->max = cycles > row->max ? cycles : row->max;
    if (has_ended) {
        row->min = row->ended++ == 0 || cycles < row->min ? cycles : row->min;
        row->ended_cycles += cycles;
    }
}

static void close_entry(reference *self, bool has_ended) {
    reference_frame *frame = top(self);
    if (frame->entered != WV_NO_ROUTINE) {
        add_cost(&self->rows[frame->entered], frame->cycles - frame->entered_at,
                 has_ended && frame->is_counted);
    }
    frame->entered = WV_NO_ROUTINE;
}

static void open_entry(reference *self, wv_routine_id routine, uint64_t so_far, bool is_counted) {
    top(self)->entered = routine;
    top(self)->entered_at = top(self)->cycles - so_far;
    top(self)->is_counted = is_counted;
}

static void close_call(reference *self) {
    close_entry(self, true);
    add_cost(&self->rows[top(self)->called], top(self)->cycles, true);
    self->depth--;
}

static bool is_gone(const reference *self, const reference_frame *frame, unsigned s) {
    return frame > self->frames && frame->return_slot >> 12 == s >> 12 && frame->return_slot < s;
}

static void close_gone_calls(reference *self, unsigned s) {
    while (is_gone(self, top(self), s)) {
        close_call(self);
    }
}

// A call that has lost its return address goes on, unless it has come back to one of its callers.
// Returns whether it does, and then ends the others that have lost theirs.
static bool close_callers(reference *self, unsigned s) {
    const reference_frame inner = *top(self);
    for (const reference_frame *frame = top(self); is_gone(self, frame, s); frame--) {
        if (frame->is_interrupt || frame == self->frames + 1 ||
            frame[-1].running == inner.running) {
            return false;
        }
    }
    if (is_gone(self, top(self), s)) {
        self->depth--;
        close_gone_calls(self, s);
        self->frames[++self->depth] = inner;
    }
    return true;
}

// The routine that is running goes on, with its entry if it was jumped to.
static void close_calls_under_running(reference *self, unsigned s) {
    const reference_frame inner = *top(self);
    size_t depth = self->depth;
    top(self)->entered = WV_NO_ROUTINE;
    close_gone_calls(self, s);
    bool moves = self->depth < depth && top(self)->running != inner.running;
    if (inner.entered != WV_NO_ROUTINE || moves) {
        close_entry(self, true);
    }
    if (inner.entered != WV_NO_ROUTINE) {
        open_entry(self, inner.entered, inner.cycles - inner.entered_at, inner.is_counted);
    } else if (moves && inner.running != top(self)->called) {
        open_entry(self, inner.running, 0, false);
    }
    top(self)->running = inner.running;
}

static void charge_once(reference *self, wv_routine_id routine, uint32_t cycles) {
    if (routine != WV_NO_ROUTINE && self->rows[routine].charged_at != self->steps) {
        self->rows[routine].charged_at = self->steps;
        self->rows[routine].inclusive += cycles;
    }
}

static void charge(reference *self, const wv_step *step) {
    self->rows[top(self)->running].self += step->cycles;
    self->rows[top(self)->running].self_ticks += step->ticks;
    for (reference_frame *frame = top(self);; frame--) {
        frame->cycles += step->cycles;
        charge_once(self, frame->called, step->cycles);
        charge_once(self, frame->running, step->cycles);
        if (frame == self->frames || frame->is_interrupt) {
            return;
        }
    }
}

static void move(reference *self, const wv_step *step) {
    wv_routine_id left = top(self)->running, reached = self->routine_at[step->to];
    bool jumps = step->flow == WV_FLOW_JUMP || (step->flow == WV_FLOW_BRANCH && step->taken);
    size_t depth = self->depth;
    if (step->flow == WV_FLOW_RETURN && self->depth > 0 && step->s == top(self)->return_slot + 2) {
        close_call(self); // whatever its caller has done to its own stack
    } else if (step->flow == WV_FLOW_RETURN || reached != left) {
        close_gone_calls(self, step->s);
    }
    // After a return, it is the caller that goes on.
    if (step->flow == WV_FLOW_RETURN && self->depth < depth) {
        left = top(self)->running;
    } else if (jumps || step->flow == WV_FLOW_RETURN) {
        self->rows[step->to].was_jumped_to = true;
    }
    if (left >= WV_ROUTINE_IRQ && step->to < 0x200) {
        return; // back in a RAM vector
    }
    bool starts_again = self->depth < depth && step->flow != WV_FLOW_RETURN && step->to == reached;
    if (reached != top(self)->running || starts_again) {
        close_entry(self, true);
        if (step->to == reached || reached != top(self)->called) {
            self->rows[reached].jumps++;
            open_entry(self, reached, 0, true);
        }
    }
    top(self)->running = reached;
}

static void run_instruction(reference *self, const wv_machine *machine, const wv_step *step) {
    self->runs[step->from]++;
    self->cycles[step->from] += step->cycles;
    self->taken[step->from] += step->flow == WV_FLOW_BRANCH && step->taken;
    uint8_t opcode = wv_peek(machine, step->from);
    bool is_lds = opcode == 0x10 && (wv_peek(machine, (uint16_t)(step->from + 1)) & 0xCF) == 0xCE;
    unsigned slot = step->s + (opcode == 0x3F ? 10U : 0U);
    unsigned s = is_lds ? step->s : slot + 2;
    bool has_jumped_out = is_lds && top(self)->entered != WV_NO_ROUTINE;
    if ((is_lds || step->flow == WV_FLOW_CALL) && (has_jumped_out || !close_callers(self, s))) {
        close_calls_under_running(self, s);
    }
    if (step->flow == WV_FLOW_CALL) {
        open_call(self, self->routine_at[step->to], slot, false);
    } else if (opcode != 0x13 && opcode != 0x3C) { // SYNC and CWAI have yet to finish
        move(self, step);
    }
}

void reference_step(void *context, wv_machine *machine, const wv_step *step) {
    reference *self = context;
    self->steps++;
    if (step->kind == WV_STEP_WAIT) {
        self->rows[WV_ROUTINE_WAIT].self += step->cycles;
        self->rows[WV_ROUTINE_WAIT].self_ticks += step->ticks;
        self->rows[WV_ROUTINE_WAIT].inclusive += step->cycles;
        return;
    }
    if (step->kind >= WV_STEP_IRQ) {
        bool pushed_all = (wv_machine_registers(machine).cc & WV_CC_E) != 0;
        open_call(self, WV_ROUTINE_IRQ + (wv_routine_id)(step->kind - WV_STEP_IRQ),
                  step->s + (pushed_all ? 10U : 1U), true);
    }
    charge(self, step);
    if (step->kind == WV_STEP_INSTRUCTION) {
        run_instruction(self, machine, step);
    } else if (step->kind == WV_STEP_WAKE) {
        self->cycles[step->from - 1] += step->cycles;
        move(self, step);
    }
}

void reference_begin(reference *self, const wv_machine *machine) {
    wv_registers registers = wv_machine_registers(machine);
    self->frames[0] = (reference_frame){
        .called = WV_NO_ROUTINE, .running = WV_NO_ROUTINE, .entered = WV_NO_ROUTINE};
    open_call(self, self->routine_at[registers.pc], registers.s, false);
}

void reference_end(reference *self) {
    for (; self->depth > 0; self->depth--) {
        close_entry(self, false);
        add_cost(&self->rows[top(self)->called], top(self)->cycles, false);
    }
}
