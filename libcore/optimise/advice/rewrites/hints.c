// Larger changes, which cost bytes or reshape the program, and so are the author's to judge.
#include "optimise/advice/rewrites/proposal.h"

#include <stdlib.h>

enum {
    LONGEST_LOOP = 24, // instructions
    FEWEST_TURNS = 4,
    UNROLLED = 4,
    LARGEST_INLINED = 24, // bytes
    RTS_CYCLES = 5,
    PULLED_PC_CYCLES = 2,
    PAGE = 256,
};

static const kind direct_page = {"direct-page", NULL, STAGE_FINISH, false};
static const kind unroll = {"unroll", NULL, STAGE_FINISH, false};
static const kind inlining = {"inline", NULL, STAGE_FINISH, false};
static const kind sprite = {"sprite", NULL, STAGE_FINISH, false};

static void add_hint(const code *program, proposals *found, const node *where, proposal hint) {
    hint.origin = hint.kind;
    wv_patch_keep(program, &hint, index_of(program, where));
    *ADD(program->pool, *found) = hint;
}

static const char *name_in(const code *program, const node *here) {
    uint32_t symbol = here->reference_count > 0 ? here->references->symbol : WV_ASM_NONE;
    return symbol != WV_ASM_NONE ? program->assembly->symbols[symbol].name : here->said->operand;
}

static void find_variables(const code *program, proposals *found) {
    typedef struct uses {
        const node *busiest;
        int64_t cycles;
        int bytes;
    } uses;
    uses *by_symbol = NEW(program->pool, uses, program->assembly->symbol_count);
    for (const node *here = program->nodes; here < program->nodes + program->count; here++) {
        const wv_decoded *op = &here->op;
        if (!here->is_code || !(op->reads_memory || op->writes_memory) || !op->has_address ||
            op->is_indirect || touches_io(here) || here->pinned != NULL ||
            here->reference_count == 0 || here->references->symbol == WV_ASM_NONE ||
            (here->marks & SEEN_ON_SCREEN) != 0 ||
            abs(op->address - here->references->value) >= PAGE) {
            continue;
        }
        int inside = program->at[op->address];
        if (inside == NONE || !program->nodes[inside].is_code) {
            uses *each = &by_symbol[here->references->symbol];
            int saved =
                op->mode == WV_MODE_EXTENDED ? 1 : wv_cycles_once(here) - here->opcode->cycles;
            each->cycles += (int64_t)here->said->seen.runs * saved;
            each->bytes += op->size - (here->opcode->code > UINT8_MAX ? 3 : 2);
            if (each->busiest == NULL || here->said->seen.runs > each->busiest->said->seen.runs) {
                each->busiest = here;
            }
        }
    }
    for (size_t i = 0; i < program->assembly->symbol_count; i++) {
        const uses *each = &by_symbol[i];
        if (each->cycles > 0) {
            const char *summary = wv_pool_print(program->pool, "put %s in the direct page",
                                                name_in(program, each->busiest));
            add_hint(program, found, each->busiest,
                     (proposal){&direct_page, NULL, summary, .cycles = each->cycles,
                                .bytes = each->bytes});
        }
    }
}

static bool only_counts(const wv_decoded *op) {
    return op->operation == WV_OP_dec || op->operation == WV_OP_inc ||
           op->operation == WV_OP_cmp8 || op->operation == WV_OP_cmp16 ||
           op->operation == WV_OP_lea;
}

// A loop that copies from one pointer to the screen, and steps down a row.
static bool draws_sprite(const node *first, const node *last) {
    wv_register_set drawn = 0, read = 0, stepped = 0;
    for (const node *here = first; here < last; here++) {
        const wv_decoded *op = &here->op;
        drawn |= op->writes_memory && (here->marks & SEEN_ON_SCREEN) != 0 ? op->base : 0;
        read |= op->reads_memory && op->step != 0 ? op->base : 0;
        read |= op->operation == WV_OP_pul ? op->subject & WV_REGISTER_U : 0;
        stepped |= op->operation == WV_OP_abx ? WV_REGISTER_X : 0;
        if (op->operation == WV_OP_lea && (abs(op->value) >= 8 || op->offset != 0)) {
            stepped |= op->subject;
        }
    }
    return (drawn & stepped) != 0 && (read & ~drawn) != 0;
}

static void judge_loop(const code *program, const node *last, proposals *found) {
    const node *first = &program->nodes[last->target];
    const sighting *seen = &last->said->seen;
    int64_t cycles = 0;
    bool is_innermost = true;
    for (const node *here = first; here <= last; here++) {
        if (!here->is_code || here->pinned != NULL || here->op.flow == WV_FLOW_CALL) {
            return;
        }
        is_innermost &= here == last || !closes_loop(program, index_of(program, here));
        cycles += wv_cycles_spent(here);
    }
    uint64_t turns = seen->runs / (seen->runs > seen->taken ? seen->runs - seen->taken : 1);
    if (turns < FEWEST_TURNS || cycles == 0) {
        return;
    }
    if (draws_sprite(first, last)) {
        add_hint(program, found, first,
                 (proposal){&sprite, NULL,
                            "this loop draws a sprite; code from 'wyvern sprite' takes about half "
                            "as long, and more bytes",
                            .cycles = cycles / 2});
    }
    if (is_innermost && only_counts(&last[-1].op)) {
        int64_t overhead = wv_cycles_spent(last) + wv_cycles_spent(last - 1);
        const char *summary = wv_pool_print(
            program->pool,
            "unroll this loop %d times: it makes about %d turns, and counting them is %d%% of it",
            UNROLLED, (int)turns, (int)(100 * overhead / cycles));
        add_hint(
            program, found, first,
            (proposal){&unroll, NULL, summary, .cycles = overhead - overhead / UNROLLED,
                       .bytes = -(UNROLLED - 1) * (last[-1].line->address - first->line->address)});
    }
}

static void judge_call(const code *program, const node *call, proposals *found) {
    const node *first = &program->nodes[call->target], *last = first;
    int size = 0;
    for (; last->is_code && falls_through(&last->op) && size <= LARGEST_INLINED; last++) {
        size += last->op.size;
    }
    if (!last->is_code || last->op.flow != WV_FLOW_RETURN || size > LARGEST_INLINED ||
        first->reach > 0 || call->pinned != NULL) {
        return;
    }
    for (const node *here = first; here < last; here++) {
        bool leaves = here->op.flow == WV_FLOW_BRANCH &&
                      (here->target < call->target || here->target > index_of(program, last));
        if (leaves || here->pinned != NULL) {
            return;
        }
    }
    bool is_rts = last->op.operation == WV_OP_rts;
    int saved = wv_cycles_once(call) + (is_rts ? RTS_CYCLES : PULLED_PC_CYCLES);
    add_hint(
        program, found, call,
        (proposal){&inlining, NULL,
                   wv_pool_print(program->pool, "write %s in line here", name_in(program, call)),
                   .cycles = (int64_t)call->said->seen.runs * saved,
                   .bytes = call->op.size - size - (is_rts ? 0 : last->op.size)});
}

void wv_propose_hints(const code *program, proposals *found) {
    find_variables(program, found);
    for (int i = 0; i < program->count; i++) {
        const node *here = &program->nodes[i];
        if (!here->is_code || here->said->seen.runs == 0) {
            continue;
        }
        if (closes_loop(program, i) && here->op.flow == WV_FLOW_BRANCH && here->target < i &&
            i - here->target < LONGEST_LOOP) {
            judge_loop(program, here, found);
        } else if (here->op.flow == WV_FLOW_CALL && is_line(program, here->target)) {
            judge_call(program, here, found);
        }
    }
}
