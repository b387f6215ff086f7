// What is on S at each instruction, who looks at it, and which pushes only save registers.
#include "optimise/advice/analysis/code.h"

enum { UNSET = INT16_MIN, RETURN_SIZE = 2, PC_IN_LIST = 0x80, LONGEST_SAVE = 1000 };

int wv_stack_position(wv_register_set list, wv_register_set one) {
    static const wv_register_set order[] = {WV_REGISTER_CC, WV_REGISTER_A, WV_REGISTER_B,
                                            WV_REGISTER_DP, WV_REGISTER_X, WV_REGISTER_Y,
                                            WV_REGISTER_U,  WV_REGISTER_S};
    int position = 0;
    for (size_t i = 0; i < WV_COUNT_OF(order) && order[i] != one; i++) {
        position += (list & order[i]) == 0 ? 0 : i < 4 ? 1 : 2;
    }
    return position;
}

static bool is_list_on_s(const wv_decoded *op, wv_operation operation) {
    return op->operation == operation && op->subject == WV_REGISTER_S;
}

static bool has_plain_offset(const wv_decoded *op) {
    return op->base == WV_REGISTER_S && op->offset == 0;
}

int wv_stack_growth(const node *here) {
    const wv_decoded *op = &here->op;
    if (is_list_on_s(op, WV_OP_psh)) {
        return wv_stack_position(op->source, 0) + ((op->value & PC_IN_LIST) != 0 ? 2 : 0);
    }
    if (is_list_on_s(op, WV_OP_pul)) {
        return -wv_stack_position(op->source, 0);
    }
    if (op->subject == WV_REGISTER_S && (op->writes & WV_REGISTER_S) != 0) {
        bool is_sum =
            op->operation == WV_OP_lea && has_plain_offset(op) && op->step == 0 && !op->is_indirect;
        return is_sum ? -op->value : UNKNOWN_DEPTH;
    }
    if (op->base == WV_REGISTER_S) {
        return -op->step;
    }
    bool is_moved = op->mode >= WV_MODE_PAIR && (op->writes & WV_REGISTER_S) != 0;
    return is_moved ? UNKNOWN_DEPTH : 0;
}

// Whether the value of S goes somewhere, so that any pointer may lead into the stack.
static bool exposes_stack(const wv_decoded *op) {
    if (op->base == WV_REGISTER_S) {
        bool is_copied = op->operation == WV_OP_lea && op->subject != WV_REGISTER_S;
        return op->offset != 0 || (is_copied && !op->is_indirect);
    }
    if (op->mode == WV_MODE_PAIR || op->mode == WV_MODE_STACK_U) {
        return (op->reads & WV_REGISTER_S) != 0;
    }
    return op->operation == WV_OP_st16 && op->subject == WV_REGISTER_S;
}

// The bytes from `*first` up to the result, as offsets from S before it, that an operand uses.
static int operand_on_stack(const wv_decoded *op, int *first) {
    *first = op->step < 0 ? op->step : op->value;
    if (!has_plain_offset(op) || (op->operation == WV_OP_lea && !op->is_indirect)) {
        return *first = 0;
    }
    return *first + (op->is_indirect ? 2 : op->width);
}

// LEAS 2,S often falls into the routine's ordinary RTS.
static void merge_depth(code *self, int index, int depth, worklist *work) {
    node *there = is_line(self, index) ? &self->nodes[index] : NULL;
    if (there == NULL || there->depth == depth || there->depth == UNKNOWN_DEPTH) {
        return;
    }
    if (there->op.operation == WV_OP_rts && there->depth + depth == -RETURN_SIZE &&
        (depth == 0 || there->depth == 0)) {
        there->depth = 0;
        there->may_have_dropped = true;
        return;
    }
    there->depth = there->depth == UNSET ? depth : UNKNOWN_DEPTH;
    wv_revisit(work, index);
}

static void spread_depth(code *self, node *here, worklist *work) {
    if (here->is_code && here->depth != UNSET) {
        int growth = wv_stack_growth(here), depth = here->depth + growth;
        if (here->depth == UNKNOWN_DEPTH || growth == UNKNOWN_DEPTH || depth < -WHOLE_STACK ||
            depth > UNKNOWN_DEPTH / 2) {
            depth = UNKNOWN_DEPTH;
        }
        merge_depth(self, here->next, depth, work);
        if (here->op.flow != WV_FLOW_CALL) {
            merge_depth(self, here->target, depth, work);
        }
    }
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

// How far up from S an instruction itself looks, or what it calls.
static int own_reach(const code *self, const node *here) {
    int first, growth = wv_stack_growth(here);
    int reach = larger(operand_on_stack(&here->op, &first), growth != UNKNOWN_DEPTH ? -growth : 0);
    if (here->op.flow == WV_FLOW_CALL) {
        const node *called = &self->nodes[here->target];
        bool is_misled = (called->exits & RETURNS_FOR_CALLER) != 0 && here->depth != 0;
        int callee = is_misled ? WHOLE_STACK : called->reach;
        reach = larger(reach, callee == WHOLE_STACK ? callee : callee - RETURN_SIZE);
    }
    return exposes_stack(&here->op) ? WHOLE_STACK : reach;
}

// Whether the return address is read or written in place, or another is put there.
static bool handles_return_address(const code *self, const node *here) {
    int first, end = operand_on_stack(&here->op, &first), growth = wv_stack_growth(here);
    if (here->op.flow == WV_FLOW_CALL && own_reach(self, here) < WHOLE_STACK) {
        first = 0;
        end = own_reach(self, here);
    }
    return here->depth != UNKNOWN_DEPTH &&
           ((end > here->depth && first < here->depth + RETURN_SIZE && end > first) ||
            (here->depth < 0 && growth > 0 && growth != UNKNOWN_DEPTH));
}

static bool drops_return_address(const node *here) {
    return here->depth >= 0 && here->depth + wv_stack_growth(here) < 0;
}

static bool returns_for_caller(const node *here) {
    return here->op.flow == WV_FLOW_RETURN && here->op.operation != WV_OP_rti &&
           here->depth + wv_stack_growth(here) == -RETURN_SIZE;
}

static bool leaves(const code *self, const node *here) {
    return here->op.flow == WV_FLOW_RETURN ||
           (here->op.flow != WV_FLOW_CALL && here->target >= self->count);
}

bool wv_leaves_wildly(const code *self, const node *here) {
    return leaves(self, here) && here->depth + wv_stack_growth(here) != 0 &&
           !returns_for_caller(here);
}

bool wv_may_come_back_anywhere(const code *self, const node *call) {
    unsigned exits = self->nodes[call->target].exits;
    return ((exits & RETURNS_ELSEWHERE) != 0 && call->next == index_of(self, call) + 1) ||
           ((exits & RETURNS_FOR_CALLER) != 0 && call->depth != 0);
}

static void join(const node *after, int *reach, unsigned *exits) {
    *reach = larger(*reach, after->reach);
    *exits |= after->exits;
}

static void follow_instruction(const code *self, const node *here, int *reach, unsigned *exits) {
    int own = own_reach(self, here);
    if (own >= WHOLE_STACK || wv_leaves_wildly(self, here) ||
        (own > 0 && here->depth == UNKNOWN_DEPTH)) {
        *reach = WHOLE_STACK;
    } else if (own > 0) {
        *reach = larger(0, own - here->depth);
    }
    if (returns_for_caller(here) || here->may_have_dropped) {
        *exits = RETURNS_FOR_CALLER;
    }
    if (here->next != NONE) {
        join(&self->nodes[here->next], reach, exits);
    }
    if (here->target != NONE && here->op.flow != WV_FLOW_CALL) {
        join(&self->nodes[here->target], reach, exits);
    }
    if (handles_return_address(self, here)) {
        *exits |= USES_RETURN | RETURNS_ELSEWHERE;
    } else if (drops_return_address(here)) {
        *exits |= USES_RETURN | (*reach == WHOLE_STACK ? RETURNS_ELSEWHERE : 0);
    }
}

static bool update_reach(code *self, node *here) {
    int reach = 0, stand_in = index_of(self, here) - self->count;
    unsigned exits = 0;
    bool abandons_stack = here->op.operation == WV_OP_ld16 && here->op.subject == WV_REGISTER_S &&
                          here->op.mode == WV_MODE_IMMEDIATE16;
    if (stand_in == ANY_TAKEN) {
        for (const link *each = self->taken; each != NULL; each = each->next) {
            join(&self->nodes[each->node], &reach, &exits);
        }
    } else if (stand_in >= 0) {
        reach = stand_in == ANYWHERE ? WHOLE_STACK : 0;
    } else if (!abandons_stack) {
        follow_instruction(self, here, &reach, &exits);
    }
    join(here, &reach, &exits);
    reach = reach < WHOLE_STACK ? reach : WHOLE_STACK;
    bool has_changed = reach != here->reach || exits != here->exits;
    here->reach = reach;
    here->exits = exits;
    return has_changed;
}

// A walk from a push to the pulls that undo it.
typedef struct walk {
    code *program;
    int push;
    save found;
    int *visitor, *place, *arrivals; // by node; `place` is an index into the body
} walk;

// Strikes out the registers with a byte from `first` to `end` above S, but for those that `pulled`
// brings back, which it returns.
static wv_register_set strike(walk *self, int top, int first, int end, wv_register_set pulled) {
    wv_register_set list = self->program->nodes[self->push].op.source, back = 0;
    for (wv_register_set one = WV_REGISTER_A; one <= WV_REGISTER_U && first < end; one <<= 1) {
        int at = top + wv_stack_position(list, one), after = at + wv_stack_position(one, 0);
        if ((pulled & list & one) != 0 && wv_stack_position(pulled, one) == at) {
            back |= one;
        } else if (at < end && after > first && after > 0) {
            self->found.registers &= ~one;
        }
    }
    return back;
}

static bool arrive(walk *self, int index, int top) {
    if (!is_line(self->program, index) || index == self->push) {
        return index == NONE;
    }
    if (self->visitor[index] != self->push + 1) {
        self->visitor[index] = self->push + 1;
        self->place[index] = (int)self->found.body.count;
        self->arrivals[index] = 0;
        *ADD(self->program->pool, self->found.body) = (held_at){index, top, 0};
    }
    self->arrivals[index]++;
    return self->found.body.items[self->place[index]].top == top;
}

static bool step_on(walk *self, held_at *step, int size) {
    const node *here = &self->program->nodes[step->node];
    int top = step->top, growth = wv_stack_growth(here), first;
    bool has_patched_offset = here->op.base == WV_REGISTER_S && (here->marks & SEEN_PATCHED) != 0;
    if (growth == UNKNOWN_DEPTH || exposes_stack(&here->op) || is_entry(here) ||
        has_patched_offset) {
        return false;
    }
    int end = operand_on_stack(&here->op, &first);
    strike(self, top, first, end, 0);
    if (here->op.flow == WV_FLOW_CALL) {
        strike(self, top, 0, own_reach(self->program, here), 0);
    }
    step->pulled =
        strike(self, top, 0, -growth, is_list_on_s(&here->op, WV_OP_pul) ? here->op.source : 0);
    if (top + growth + size <= 0) {
        return true;
    }
    // Once part of it has been pulled, a push would put other bytes in that place.
    return here->op.flow != WV_FLOW_RETURN && !(top < 0 && growth > 0) &&
           arrive(self, here->next, top + growth) &&
           (here->op.flow == WV_FLOW_CALL || arrive(self, here->target, top + growth));
}

static void find_save(walk *self, int push) {
    node *nodes = self->program->nodes;
    save *found = &self->found;
    self->push = push;
    *found = (save){.registers = nodes[push].op.source & WORK_REGISTERS};
    bool holds = arrive(self, nodes[push].next, 0);
    for (size_t i = 0; holds && i < found->body.count; i++) {
        holds = i < LONGEST_SAVE && found->registers != 0 &&
                step_on(self, &found->body.items[i], wv_stack_growth(&nodes[push]));
    }
    // No other push may lead to these pulls.
    for (size_t i = 0; holds && i < found->body.count; i++) {
        int index = found->body.items[i].node;
        holds = self->arrivals[index] == nodes[index].ways_in;
    }
    if (!holds || found->registers == 0) {
        return;
    }
    nodes[push].saves = *found;
    for (size_t i = 0; i < found->body.count; i++) {
        int after = nodes[found->body.items[i].node].next;
        if (found->body.items[i].pulled != 0 && after != NONE) {
            wv_add_link(self->program, &nodes[after].dependents, push);
        }
    }
}

void wv_code_follow_stack(code *self) {
    for (int i = 0; i < self->count; i++) {
        self->nodes[i].depth = is_entry(&self->nodes[i]) || i == self->entry ? 0 : UNSET;
    }
    wv_solve_forward(self, spread_depth);
    for (int i = 0; i < self->count; i++) {
        node *here = &self->nodes[i];
        here->is_open |= here->depth == UNSET; // a loop that nothing leads to
        here->depth = here->depth == UNSET ? UNKNOWN_DEPTH : here->depth;
    }
    wv_solve_backward(self, update_reach);

    walk search = {.program = self,
                   .visitor = NEW(self->pool, int, self->count),
                   .place = NEW(self->pool, int, self->count),
                   .arrivals = NEW(self->pool, int, self->count)};
    for (int i = 0; i < self->count; i++) {
        const node *here = &self->nodes[i];
        if (here->is_code && is_list_on_s(&here->op, WV_OP_psh)) {
            find_save(&search, i);
        }
        if (here->is_called && (here->exits & USES_RETURN) != 0) {
            wv_pin_routine(self, i, "its routine uses its own return address", false);
        }
        // Such a routine may come back a few bytes on, to skip an instruction.
        if (here->op.flow == WV_FLOW_CALL && here->is_code && here->next == i + 1 &&
            is_line(self, here->target) &&
            (self->nodes[here->target].exits & RETURNS_ELSEWHERE) != 0) {
            for (int k = i + 1; k <= i + 3 && k < self->count; k++) {
                self->nodes[k].pinned = "the routine called before it uses its return address";
                self->nodes[k].is_open = true;
            }
        }
    }
}
