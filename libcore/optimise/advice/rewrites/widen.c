// A loop that fills or copies an even number of bytes does two in each turn. That is exact by
// itself, and the rules for pairs of bytes then make one word of the two where they may.
#include "optimise/advice/rewrites/rules.h"

#include <string.h>

enum { LEAST_TURNS = 8 };

static const kind widen = {"widen", "fill or copy two bytes in each turn", STAGE_SPEND, false};

// [a load,] a store, a count or a comparison, and the branch back.
typedef struct byte_loop {
    const code *program;
    const node *first, *store, *count, *branch;
    wv_register_set counter; // an accumulator that counts down, or a pointer that is compared
    const node *start;       // loads it
} byte_loop;

static bool steps_by_one(const node *here) {
    return here->op.step == 1 && !here->op.is_indirect && here->op.base != WV_REGISTER_S;
}

static bool is_constant(const node *here) {
    return (here->op.mode == WV_MODE_IMMEDIATE8 || here->op.mode == WV_MODE_IMMEDIATE16) &&
           (here->marks & SEEN_PATCHED) == 0;
}

static bool has_shape(byte_loop *self) {
    const wv_decoded *load = &self->first->op, *store = &self->store->op, *count = &self->count->op;
    bool copies = self->first != self->store;
    if ((store->operation != WV_OP_st8 && store->operation != WV_OP_clr) ||
        !steps_by_one(self->store) ||
        (copies && (load->operation != WV_OP_ld8 || !steps_by_one(self->first) ||
                    load->base == store->base))) {
        return false;
    }
    const char *branch = self->branch->opcode->mnemonic;
    self->counter = count->subject;
    if (count->operation == WV_OP_dec) {
        return strcmp(branch, "bne") == 0 && self->counter != 0 &&
               ((load->reads | load->writes | store->reads) & self->counter) == 0;
    }
    return count->operation == WV_OP_cmp16 && is_constant(self->count) &&
           (self->counter == load->base || self->counter == store->base) &&
           (strcmp(branch, "bne") == 0 || (self->branch->op.reads & FLAGS_NZVC) == WV_FLAG_C);
}

// The lines from the counter's load to the branch must always run as one.
static bool find_start(byte_loop *self) {
    const code *program = self->program;
    for (const node *here = self->branch;
         here > program->nodes && self->first - here <= LONGEST_GAP; here--) {
        if (!here->is_code || is_entry(here) || here->ways_in != 1 + (here == self->first) ||
            !here[-1].is_code || here[-1].op.flow != WV_FLOW_NEXT ||
            here[-1].next != index_of(program, here) ||
            (here->part == 0 && !program->source->slots.items[here->slot].follows_closely)) {
            return false;
        }
        const wv_decoded *op = &here[-1].op;
        if (here <= self->first && ((op->reads | op->writes) & self->counter) != 0) {
            self->start = here - 1;
            return (op->operation == WV_OP_ld8 || op->operation == WV_OP_ld16) &&
                   op->subject == self->counter && is_constant(self->start);
        }
    }
    return false;
}

// 0 if the number could change when code moves.
static int32_t turns_of(const byte_loop *self) {
    const node *start = self->start, *end = self->count;
    if (end->op.operation == WV_OP_dec) {
        return start->is_relocatable || (start->live_out & WV_FLAG_N) != 0
                   ? 0
                   : (uint8_t)start->op.value;
    }
    bool move_together = start->reference_count > 0 && end->reference_count > 0 &&
                         start->references[0].symbol == end->references[0].symbol &&
                         start->references[0].symbol != WV_ASM_NONE;
    for (int i = 1; i < start->reference_count + end->reference_count; i++) {
        uint32_t symbol = i < start->reference_count
                              ? start->references[i].symbol
                              : end->references[i - start->reference_count].symbol;
        move_together &= i == start->reference_count ||
                         (symbol != WV_ASM_NONE && !self->program->is_address[symbol]);
    }
    return move_together || (!start->is_relocatable && !end->is_relocatable)
               ? (uint16_t)end->op.value - (uint16_t)start->op.value
               : 0;
}

static const char *half_of(const byte_loop *self) {
    number count = wv_number_of(self->program, self->start);
    bool is_sum = strpbrk(count.text, "+-&|^!<>~") != NULL;
    return count.is_literal && !is_sum && strchr(count.text, '*') == NULL
               ? wv_pool_print(self->program->pool, "#%d", (uint8_t)count.value / 2)
               : wv_pool_print(self->program->pool, is_sum ? "#(%s)/2" : "#%s/2", count.text);
}

static void add_halved(const code *program, patch *into, const node *like) {
    statement *added = ADD(program->pool, into->statements);
    *added = *like->said;
    uint64_t lost = added->seen.runs / 2;
    added->seen.runs -= lost;
    added->seen.taken -= added->seen.taken > lost ? lost : added->seen.taken;
}

static void propose(const byte_loop *self, proposals *found) {
    const code *program = self->program;
    int64_t fewer_turns = (int64_t)(self->branch->said->seen.runs / 2);
    proposal result = {&widen, &widen,
                       .cycles = fewer_turns *
                                 (wv_cycles_once(self->count) + wv_cycles_once(self->branch))};
    for (const node *here = self->start; here < self->first; here++) {
        if (here == self->start && self->count->op.operation == WV_OP_dec) {
            wv_patch_add(program, wv_patch_replace(program, &result, index_of(program, here)), here,
                         here->opcode->mnemonic, half_of(self));
        } else {
            wv_patch_keep(program, &result, index_of(program, here));
        }
    }
    for (const node *here = self->first; here <= self->branch; here++) {
        patch *into = wv_patch_replace(program, &result, index_of(program, here));
        add_halved(program, into, here);
        for (const node *again = self->first; here == self->store && again <= here; again++) {
            add_halved(program, into, again);
            result.bytes -= again->op.size;
        }
    }
    *ADD(program->pool, *found) = result;
}

void wv_propose_widening(const code *program, proposals *found) {
    for (int i = 0; i < program->count; i++) {
        const node *branch = &program->nodes[i];
        if (!closes_loop(program, i) || branch->op.flow != WV_FLOW_BRANCH ||
            branch->opcode == NULL || branch->said->seen.taken == 0 || i - branch->target < 2 ||
            i - branch->target > 3) {
            continue;
        }
        byte_loop each = {
            program, &program->nodes[branch->target], branch - 2, branch - 1, branch, 0, NULL};
        if (has_shape(&each) && (each.counter & program->reserved) == 0 && find_start(&each) &&
            turns_of(&each) >= LEAST_TURNS && turns_of(&each) % 2 == 0) {
            propose(&each, found);
        }
    }
}
