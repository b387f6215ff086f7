// Which registers and flags are in use, on every path through the whole program.
//
// Each instruction first gets a summary of the way from there to its routine's return. A call then
// costs what its callee needs and no more, whoever else calls it. Last, what callers want after a
// return is carried into their callees.
#include "optimise/advice/analysis/code.h"

typedef struct summary {
    wv_register_set needs, passes, changes;
} summary;

enum { ENDS_INTERRUPT = 1 << 7 }; // among `changes`: an RTI lies ahead

static const summary unknown = {WV_EVERY_REGISTER, WV_EVERY_REGISTER, WV_EVERY_REGISTER};

static summary summary_of(const code *self, int index) {
    if (index == NONE) {
        return (summary){0};
    }
    const node *here = &self->nodes[index];
    return (summary){here->needs, here->passes, here->changes};
}

static summary either(summary a, summary b) {
    return (summary){a.needs | b.needs, a.passes | b.passes, a.changes | b.changes};
}

static summary in_turn(summary first, summary second) {
    return (summary){first.needs | (first.passes & second.needs), first.passes & second.passes,
                     first.changes | second.changes};
}

static const summary returning = {.passes = WV_EVERY_REGISTER};

static bool leaves_wildly(const code *self, const node *here) {
    return here->op.operation != WV_OP_rti && wv_leaves_wildly(self, here);
}

static summary after_call(const code *self, const node *call) {
    if (wv_may_come_back_anywhere(self, call)) {
        return unknown;
    }
    bool may_return = (self->nodes[call->target].exits & RETURNS_FOR_CALLER) != 0;
    return either(summary_of(self, call->next), may_return ? returning : (summary){0});
}

// From just after an instruction's own work.
static summary onward(const code *self, const node *here) {
    if (leaves_wildly(self, here)) {
        return unknown;
    }
    if (here->op.flow == WV_FLOW_RETURN) {
        return returning;
    }
    if (here->op.flow == WV_FLOW_CALL) {
        return in_turn(summary_of(self, here->target), after_call(self, here));
    }
    return either(summary_of(self, here->next), summary_of(self, here->target));
}

static summary own_work(const node *here) {
    const wv_decoded *op = &here->op;
    if (op->operation == WV_OP_cwai) { // the handler's needs are in code.reserved
        return (summary){0, WV_EVERY_REGISTER, WV_REGISTER_CC};
    }
    if (op->operation == WV_OP_rti) { // after FIRQ, it restores the flags alone
        return (summary){0, WV_EVERY_REGISTER & ~WV_REGISTER_CC,
                         WV_EVERY_REGISTER | ENDS_INTERRUPT};
    }
    return (summary){op->reads & ~here->saves.registers, WV_EVERY_REGISTER & ~op->writes,
                     op->writes};
}

static summary of_stand_in(const code *self, int stand_in) {
    summary all = {0};
    switch (stand_in) {
    case ANY_TAKEN:
        for (const link *each = self->taken; each != NULL; each = each->next) {
            all = either(all, summary_of(self, each->node));
        }
        return all;
    case ANYWHERE:
        return unknown;
    default:
        return (summary){stand_in == ROM_OUTPUT ? WV_REGISTER_A : 0, WV_EVERY_REGISTER,
                         WV_EVERY_REGISTER};
    }
}

static bool update_summary(code *self, node *here) {
    summary all = here->is_code ? in_turn(own_work(here), onward(self, here))
                                : of_stand_in(self, index_of(self, here) - self->count);
    // A saved register skips from the push to the pulls.
    wv_register_set saved = here->saves.registers;
    all.changes &= ~saved;
    for (size_t i = 0; i < here->saves.body.count; i++) {
        const held_at *step = &here->saves.body.items[i];
        wv_register_set back = saved & step->pulled;
        summary later = back != 0 ? onward(self, &self->nodes[step->node]) : (summary){0};
        all = either(all, (summary){later.needs & back, later.passes & back, later.changes & back});
    }
    all = either(all, summary_of(self, index_of(self, here)));
    bool has_grown =
        all.needs != here->needs || all.passes != here->passes || all.changes != here->changes;
    here->needs = all.needs;
    here->passes = all.passes;
    here->changes = all.changes;
    return has_grown;
}

static wv_register_set live(summary ahead, wv_register_set wanted) {
    return ahead.needs | (ahead.passes & wanted);
}

static void want(code *self, int index, wv_register_set wanted, worklist *work) {
    if (index != NONE && (wanted & ~self->nodes[index].wanted) != 0) {
        self->nodes[index].wanted |= wanted;
        wv_revisit(work, index);
    }
}

static void spread_wants(code *self, node *here, worklist *work) {
    if (index_of(self, here) == self->count + ANY_TAKEN) {
        for (const link *each = self->taken; each != NULL; each = each->next) {
            want(self, each->node, here->wanted, work);
        }
    } else if (here->is_code) {
        wv_register_set wanted = here->wanted;
        want(self, here->next, wanted, work);
        if (here->op.flow == WV_FLOW_CALL) {
            wanted = live(after_call(self, here), wanted);
        }
        want(self, here->target, leaves_wildly(self, here) ? WV_EVERY_REGISTER : wanted, work);
    }
}

// A handler may run between any two instructions. One that goes on into unknown code, as to
// BASIC's, is taken to leave alone the registers that an IRQ has stacked.
static void reserve_for_handlers(code *self) {
    for (int i = 0; i < self->count; i++) {
        const node *here = &self->nodes[i];
        bool is_fast = (here->marks & SEEN_FAST_INTERRUPT) != 0;
        bool has_run = is_fast || (here->marks & SEEN_INTERRUPT) != 0;
        bool may_run =
            here->is_taken && (here->changes & ENDS_INTERRUPT) != 0 && here->said->seen.runs == 0;
        if (!has_run && !may_run) {
            continue;
        }
        self->has_handlers = true;
        wv_register_set used = is_fast                            ? here->needs | ~here->passes
                               : here->needs != WV_EVERY_REGISTER ? here->needs
                                                                  : 0;
        bool reads_stacked = has_run && here->reach > 0 && here->reach < WHOLE_STACK;
        self->reserved |= reads_stacked ? WV_EVERY_REGISTER : used & WORK_REGISTERS;
    }
}

void wv_code_find_live(code *self) {
    wv_solve_backward(self, update_summary);
    reserve_for_handlers(self);
    for (int i = 0; i < self->count; i++) {
        node *here = &self->nodes[i];
        bool is_wanted_whole = here->is_open || (i == self->entry && self->returns_results);
        here->wanted = is_wanted_whole ? WV_EVERY_REGISTER : 0;
    }
    wv_solve_forward(self, spread_wants);
    wv_register_set always = ALWAYS_LIVE | self->reserved;
    for (int i = 0; i < self->count; i++) {
        node *here = &self->nodes[i];
        if (here->is_code) {
            here->live_in = always | live(summary_of(self, i), here->wanted);
            here->live_out = always | live(onward(self, here), here->wanted);
        }
    }
}
