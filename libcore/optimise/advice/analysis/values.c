// What is known of each register's value on every path: a constant, or an upper bound.
#include "optimise/advice/analysis/code.h"

#include <string.h>

static const wv_register_set holders[VALUE_COUNT] = {WV_REGISTER_A, WV_REGISTER_B, WV_REGISTER_X,
                                                     WV_REGISTER_Y, WV_REGISTER_U};

static void forget(value *values, wv_register_set registers) {
    for (int i = 0; i < VALUE_COUNT; i++) {
        if ((registers & holders[i]) != 0) {
            values[i] = (value){i <= VALUE_B ? UINT8_MAX : UINT16_MAX, false};
        }
    }
}

static value at_most(unsigned most, bool is_exact) {
    return most <= UINT8_MAX ? (value){(uint16_t)most, is_exact} : (value){UINT8_MAX, false};
}

// The next number that is all ones, so that a loop settles in a few turns.
static uint16_t widened(unsigned most) {
    for (unsigned shift = 1; shift < 16; shift *= 2) {
        most |= most >> shift;
    }
    return (uint16_t)most;
}

static value accumulator_after(const node *here, value old, value operand) {
    switch (here->op.operation) {
    case WV_OP_clr:
        return (value){0, true};
    case WV_OP_ld8:
        return operand;
    case WV_OP_and8:
        return at_most(old.most < operand.most ? old.most : operand.most, false);
    case WV_OP_or8:
    case WV_OP_eor8:
        return at_most(widened(old.most | operand.most), false);
    case WV_OP_add8:
        return at_most((unsigned)old.most + operand.most, false);
    case WV_OP_inc:
        return at_most(old.most + 1U, false);
    case WV_OP_asl:
        return at_most(old.most * 2U, false);
    case WV_OP_lsr:
        return at_most(old.most / 2U, false);
    default:
        return at_most(UINT8_MAX, false);
    }
}

static void run(const node *here, value *values) {
    const wv_decoded *op = &here->op;
    const value *old = here->values;
    bool is_constant = (op->mode == WV_MODE_IMMEDIATE8 || op->mode == WV_MODE_IMMEDIATE16) &&
                       !here->is_relocatable && (here->marks & SEEN_PATCHED) == 0;
    value operand = {is_constant ? (uint16_t)op->value : UINT8_MAX,
                     is_constant && here->reference_count == 0};
    forget(values, op->writes);
    if ((op->subject == WV_REGISTER_A || op->subject == WV_REGISTER_B) &&
        (op->writes & op->subject) != 0) {
        int which = op->subject == WV_REGISTER_A ? VALUE_A : VALUE_B;
        values[which] = accumulator_after(here, old[which], operand);
    } else if (op->operation == WV_OP_ld16 && is_constant && op->subject == WV_REGISTER_D) {
        values[VALUE_A] = (value){operand.most >> 8, operand.is_exact};
        values[VALUE_B] = (value){operand.most & UINT8_MAX, operand.is_exact};
    } else if (op->operation == WV_OP_ld16 && is_constant) {
        for (int i = VALUE_X; i < VALUE_COUNT; i++) {
            values[i] = op->subject == holders[i] ? operand : values[i];
        }
    } else if (op->operation == WV_OP_mul) {
        unsigned product = (unsigned)old[VALUE_A].most * old[VALUE_B].most;
        values[VALUE_A] = at_most(product >> 8, false);
        values[VALUE_B] = at_most(product, false);
    } else if (op->operation == WV_OP_tfr && (op->source | op->destination) == WV_REGISTER_D &&
               op->source != op->destination) {
        bool is_to_b = op->destination == WV_REGISTER_B;
        values[is_to_b ? VALUE_B : VALUE_A] = old[is_to_b ? VALUE_A : VALUE_B];
    }
}

static void merge(code *self, int index, const value *values, worklist *work) {
    if (!is_line(self, index)) {
        return;
    }
    node *there = &self->nodes[index];
    bool has_changed = !there->has_values;
    for (int i = 0; i < VALUE_COUNT; i++) {
        value old = there->values[i], joined = values[i];
        if (there->has_values) {
            joined.is_exact &= old.is_exact && old.most == joined.most;
            joined.most = joined.most > old.most ? widened(joined.most) : old.most;
        }
        has_changed |= joined.most != old.most || joined.is_exact != old.is_exact;
        there->values[i] = joined;
    }
    there->has_values = true;
    if (has_changed) {
        wv_revisit(work, index);
    }
}

static void spread_values(code *self, node *here, worklist *work) {
    if (!here->has_values) {
        return;
    }
    value values[VALUE_COUNT];
    memcpy(values, here->values, sizeof values);
    run(here, values);
    forget(values, self->reserved);
    if (here->op.flow == WV_FLOW_CALL) {
        forget(values, self->nodes[here->target].changes);
    } else {
        merge(self, here->target, values, work);
    }
    merge(self, here->next, values, work);
}

void wv_code_find_values(code *self) {
    for (int i = 0; i < self->count; i++) {
        node *here = &self->nodes[i];
        here->has_values = here->is_code && (is_entry(here) || i == self->entry);
        forget(here->values, WV_EVERY_REGISTER);
    }
    wv_solve_forward(self, spread_values);
}
