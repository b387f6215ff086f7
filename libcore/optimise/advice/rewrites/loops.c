// Work that can leave a loop: a constant kept in a spare register, a load that never changes, and a
// count kept in memory.
#include "optimise/advice/rewrites/rules.h"

#include <string.h>

enum { LONGEST_LOOP = 128 };

static const kind constant = {"loop-constant", "keep a constant in a spare register for the loop",
                              STAGE_SPEND, false};
static const kind invariant = {"loop-load", "load this once, before the loop", STAGE_SPEND, false};
static const kind counter = {"loop-count", "count the loop in a spare register", STAGE_SPEND,
                             false};

// Lines that are entered only by falling into the first, and that call nothing.
typedef struct loop {
    const code *program;
    const node *before, *first, *last;
    wv_register_set touched, written, live; // anywhere in it
} loop;

static bool find_loop(const code *program, int last, loop *found) {
    int first = program->nodes[last].target, ways_in = 0, ways_within = 0;
    if (first == 0 || last - first >= LONGEST_LOOP || program->nodes[first - 1].next != first ||
        program->nodes[last].said->seen.runs == 0) {
        return false;
    }
    const node *nodes = program->nodes;
    *found = (loop){program, &nodes[first - 1], &nodes[first], &nodes[last], 0, 0, 0};
    for (const node *here = found->first; here <= found->last; here++) {
        if (!here->is_code || is_entry(here) || here->op.flow == WV_FLOW_CALL || here->is_polling) {
            return false;
        }
        ways_in += here->ways_in;
        ways_within += (here->next >= first && here->next <= last) +
                       (here->target >= first && here->target <= last);
        found->touched |= here->op.reads | here->op.writes;
        found->written |= here->op.writes;
        found->live |= here->live_in | here->live_out;
    }
    // What is added goes after the line before, so no directive may come between.
    return ways_in == ways_within + 1 && found->before->target != first &&
           program->source->slots.items[found->first->slot].follows_closely;
}

static int64_t entries(const loop *self) {
    const sighting *seen = &self->before->said->seen;
    return (int64_t)(seen->runs - seen->taken);
}

static bool is_patched(const proposal *result, int index) {
    for (size_t i = 0; i < result->patches.count; i++) {
        if (result->patches.items[i].node == index) {
            return true;
        }
    }
    return false;
}

static statement *add_before(const loop *self, proposal *result, const char *mnemonic,
                             const char *operand, int cycles, int size) {
    patch *into = NULL;
    int index = index_of(self->program, self->before);
    for (size_t i = 0; i < result->patches.count; i++) {
        into = result->patches.items[i].node == index ? &result->patches.items[i] : into;
    }
    if (into == NULL) {
        into = wv_patch_replace(self->program, result, index);
        wv_patch_add_same(self->program, into);
    }
    wv_patch_add(self->program, into, self->before, mnemonic, operand);
    statement *added = &into->statements.items[into->statements.count - 1];
    added->seen = (sighting){.runs = (uint64_t)entries(self)};
    result->cycles -= entries(self) * cycles;
    result->bytes -= size;
    return added;
}

// The spare register is in use throughout now, so nothing else may change the loop in this round.
static void finish(const loop *self, proposal *result, proposals *found) {
    if (result->cycles <= 0) {
        return;
    }
    for (const node *here = self->first; here <= self->last; here++) {
        if (!is_patched(result, index_of(self->program, here))) {
            wv_patch_keep(self->program, result, index_of(self->program, here));
        }
    }
    *ADD(self->program->pool, *found) = *result;
}

static bool needs_assumption(const loop *self, const pattern *tried, int index) {
    proposal unused;
    const code *program = self->program;
    return !wv_try_pattern(program, tried, index, program->nodes[index].values, false, &unused);
}

// Adds what the rules would save if a register held a number throughout.
static void assume(const loop *self, const rule_book *book, wv_register_set holder, int32_t held,
                   proposal *result) {
    const code *program = self->program;
    for (int i = index_of(program, self->first); i <= index_of(program, self->last); i++) {
        value values[VALUE_COUNT];
        for (wv_register_set one = WV_REGISTER_A; one <= WV_REGISTER_U; one <<= 1) {
            if ((one & WORK_REGISTERS) != 0) {
                // Another rewrite of this round may spoil a value that is not in use.
                int which = wv_value_index(one);
                bool is_kept = (program->nodes[i].live_in & one) != 0;
                values[which] = (holder & one) != 0 ? (value){(uint16_t)held, true}
                                : is_kept           ? program->nodes[i].values[which]
                                                    : (value){UINT16_MAX, false};
            }
        }
        const pattern_list *list = &book->by_opcode[program->nodes[i].opcode - wv_opcodes];
        proposal best = {0}, tried;
        for (size_t k = 0; k < list->count; k++) {
            if (list->items[k]->rule->kind->stage == STAGE_BORROW &&
                wv_try_pattern(program, list->items[k], i, values, true, &tried) &&
                tried.cycles > best.cycles && needs_assumption(self, list->items[k], i) &&
                tried.reason == NULL && wv_find_obstacle(program, &tried) == NULL) {
                best = tried;
            }
        }
        for (size_t k = 0; k < best.patches.count; k++) {
            *ADD(program->pool, result->patches) = best.patches.items[k];
            i = best.patches.items[k].node;
        }
        result->cycles += best.cycles;
        result->bytes += best.bytes;
    }
}

static bool is_spare(const loop *self, wv_register_set registers) {
    return ((self->touched | self->live) & registers) == 0;
}

static void keep_zero(const loop *self, const rule_book *book, proposals *found) {
    static const struct {
        wv_register_set holder;
        const char *mnemonic, *operand;
        int cycles, size;
    } loads[] = {{WV_REGISTER_D, "ldd", "#0", 3, 3}, {WV_REGISTER_X, "ldx", "#0", 3, 3},
                 {WV_REGISTER_U, "ldu", "#0", 3, 3}, {WV_REGISTER_Y, "ldy", "#0", 4, 4},
                 {WV_REGISTER_A, "lda", "#0", 2, 2}, {WV_REGISTER_B, "ldb", "#0", 2, 2}};
    for (size_t i = 0; i < WV_COUNT_OF(loads); i++) {
        if (is_spare(self, loads[i].holder)) {
            proposal result = {.kind = &constant, .origin = &loads[i]};
            result.summary = "keep a zero in a spare register, and store it in place of CLR";
            assume(self, book, loads[i].holder, 0, &result);
            add_before(self, &result, loads[i].mnemonic, loads[i].operand, loads[i].cycles,
                       loads[i].size);
            finish(self, &result, found);
        }
    }
}

// A loop that fills with the byte in one accumulator can have it in both.
static void keep_copy(const loop *self, const rule_book *book, proposals *found) {
    enum { SOME_BYTE = UINT16_MAX, TFR_CYCLES = 6, TFR_SIZE = 2 }; // no rule's number is that
    static const char summary[] = "keep the byte in both A and B, and store it as a word";
    bool is_from_a = is_spare(self, WV_REGISTER_B);
    if ((is_from_a || is_spare(self, WV_REGISTER_A)) && (self->written & WV_REGISTER_D) == 0 &&
        (self->first->live_in & WV_REGISTER_D) != 0) {
        proposal result = {&constant, summary, .summary = summary};
        assume(self, book, WV_REGISTER_D, SOME_BYTE, &result);
        add_before(self, &result, "tfr",
                   wv_in_case(self->program, self->before, is_from_a ? "a,b" : "b,a"), TFR_CYCLES,
                   TFR_SIZE);
        finish(self, &result, found);
    }
}

// Frees B, if all that it does is count down from a load just before, by giving its work to A.
static bool count_in_a(const loop *self, proposal *result) {
    const code *program = self->program;
    const node *load = self->before;
    while (load > program->nodes && self->before - load < LONGEST_GAP && load->ways_in == 1 &&
           !is_entry(load) && !load->starts_block && load->op.flow == WV_FLOW_NEXT &&
           ((load->op.reads | load->op.writes) & WV_REGISTER_D) == 0 && load[-1].is_code) {
        load--;
    }
    if (!is_spare(self, WV_REGISTER_A) || load->op.operation != WV_OP_ld8 ||
        load->op.subject != WV_REGISTER_B || (self->last[1].live_in & WV_REGISTER_B) != 0 ||
        !self->last[1].is_code) {
        return false;
    }
    wv_patch_add(program, wv_patch_replace(program, result, index_of(program, load)), load, "lda",
                 load->said->operand);
    for (const node *here = load + 1; here < self->before; here++) {
        wv_patch_keep(program, result, index_of(program, here));
    }
    for (const node *here = self->first; here <= self->last; here++) {
        bool leaves = here != self->last && here->op.flow != WV_FLOW_NEXT;
        bool uses_b = ((here->op.reads | here->op.writes) & WV_REGISTER_B) != 0;
        if (leaves || (uses_b && (here->op.operation != WV_OP_dec || here->op.writes_memory))) {
            return false;
        }
        if (uses_b) {
            wv_patch_add(program, wv_patch_replace(program, result, index_of(program, here)), here,
                         "deca", "");
        }
    }
    return true;
}

static void keep_stride(const loop *self, const rule_book *book, proposals *found) {
    for (const node *here = self->first; here <= self->last; here++) {
        const wv_decoded *op = &here->op;
        if (op->operation != WV_OP_lea || op->subject != WV_REGISTER_X || op->base != op->subject ||
            op->value <= 0 || op->value > UINT8_MAX) {
            continue;
        }
        proposal result = {.kind = &constant, .origin = &constant};
        result.summary = "keep the step in B, and add it with ABX";
        if (is_spare(self, WV_REGISTER_B) || count_in_a(self, &result)) {
            assume(self, book, WV_REGISTER_B, op->value, &result);
            const char *step = wv_number_of(self->program, here).text;
            add_before(self, &result, "ldb", wv_pool_print(self->program->pool, "#%s", step), 2, 2);
            finish(self, &result, found);
        }
        return;
    }
}

// Whether an operand's text means the same on the line before the loop.
static bool may_move(const code *program, const node *here) {
    for (int i = 0; i < here->reference_count; i++) {
        uint32_t symbol = here->references[i].symbol;
        if (symbol == WV_ASM_NONE || program->assembly->symbols[symbol].kind == WV_ASM_LOCAL) {
            return false;
        }
    }
    return true;
}

static void hoist_load(const loop *self, const node *load, proposals *found) {
    const wv_decoded *op = &load->op;
    bool is_constant = op->mode == WV_MODE_IMMEDIATE8 || op->mode == WV_MODE_IMMEDIATE16;
    bool loads = op->operation == WV_OP_ld8 || op->operation == WV_OP_ld16;
    bool clears = op->operation == WV_OP_clr && op->subject != 0;
    if (!((loads && is_constant) || clears) || (op->writes & self->first->live_in) != 0 ||
        (op->writes & ~op->subject & load->live_out) != 0 || !may_move(self->program, load)) {
        return;
    }
    for (const node *here = self->first; here <= self->last; here++) {
        if (here != load && (here->op.writes & op->subject) != 0) {
            return;
        }
    }
    proposal result = {&invariant, &invariant, .cycles = wv_cycles_spent(load), .bytes = op->size};
    wv_patch_replace(self->program, &result, index_of(self->program, load));
    statement *moved = add_before(self, &result, load->opcode->mnemonic, load->said->operand,
                                  wv_cycles_once(load), op->size);
    moved->moved_from = load->said->moved_from;
    if (moved->moved_from == NULL && load->part == 0) {
        moved->moved_from = &self->program->source->slots.items[load->slot];
    }
    finish(self, &result, found);
}

// Whether nothing else in the loop, and no interrupt handler, uses the count's byte.
static bool has_count_to_itself(const loop *self, const node *count) {
    const sighting *own = &count->said->seen;
    for (const node *here = self->first; here < count; here++) {
        const sighting *seen = &here->said->seen;
        int32_t named = wv_operand_address(here), address = wv_operand_address(count);
        bool uses_memory = here->op.reads_memory || here->op.writes_memory ||
                           here->op.subject == WV_REGISTER_U || here->op.is_indirect;
        bool leaves =
            here->op.flow != WV_FLOW_NEXT && (here->target < index_of(self->program, self->first) ||
                                              here->target > index_of(self->program, count));
        bool may_meet = named != NONE ? address >= named && address < named + here->op.width
                                      : !seen->has_range || (seen->lowest <= own->highest &&
                                                             seen->highest >= own->lowest);
        if (leaves || (uses_memory && may_meet) || (here->op.writes & WV_REGISTER_DP) != 0) {
            return false;
        }
    }
    return own->has_range && !self->program->has_handlers;
}

static void count_in_register(const loop *self, proposals *found) {
    enum { DEC_IN_REGISTER = 2, DEC_OVER_LOAD = 2 };
    const code *program = self->program;
    const node *count = self->last - 1;
    bool is_a = is_spare(self, WV_REGISTER_A);
    if (count < self->first || count->op.operation != WV_OP_dec || !count->op.writes_memory ||
        wv_operand_address(count) == NONE || self->last->op.flow != WV_FLOW_BRANCH ||
        self->last->ways_in != 1 || (!is_a && !is_spare(self, WV_REGISTER_B)) ||
        (self->last[1].live_in & WV_FLAG_V) != 0 || !self->last[1].is_code ||
        !may_move(program, count) || !has_count_to_itself(self, count)) {
        return;
    }
    int move_cycles = wv_cycles_once(count) - DEC_OVER_LOAD;
    proposal result = {&counter, &counter, .bytes = -1};
    result.cycles = wv_cycles_spent(count) - (int64_t)count->said->seen.runs * DEC_IN_REGISTER -
                    entries(self) * move_cycles;
    patch *into = wv_patch_replace(program, &result, index_of(program, count));
    wv_patch_add(program, into, count, is_a ? "deca" : "decb", "");
    into = wv_patch_replace(program, &result, index_of(program, self->last));
    wv_patch_add_same(program, into);
    wv_patch_add(program, into, count, is_a ? "sta" : "stb", count->said->operand);
    into->statements.items[1].seen.runs = (uint64_t)entries(self);
    add_before(self, &result, is_a ? "lda" : "ldb", count->said->operand, move_cycles,
               count->op.size);
    finish(self, &result, found);
}

void wv_propose_loops(const code *program, const rule_book *book, proposals *found) {
    for (int i = 0; i < program->count; i++) {
        loop each;
        if (!closes_loop(program, i) || !find_loop(program, i, &each)) {
            continue;
        }
        for (const node *here = each.first; here <= each.last; here++) {
            hoist_load(&each, here, found);
        }
        keep_copy(&each, book, found);
        // A load before the loop sets these flags.
        if ((each.first->live_in & (WV_FLAG_N | WV_FLAG_Z | WV_FLAG_V)) == 0) {
            keep_zero(&each, book, found);
            keep_stride(&each, book, found);
            count_in_register(&each, found);
        }
    }
}
