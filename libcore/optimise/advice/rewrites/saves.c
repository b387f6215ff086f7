// Registers that are pushed and pulled for nothing: nobody uses them afterwards, or nothing changes
// them in between.
#include "optimise/advice/rewrites/rules.h"

enum { LIST_CYCLES = 5, LIST_SIZE = 2, RTS_CYCLES = 5, RTS_SIZE = 1, PC_IN_LIST = 0x80 };

static const kind unwanted = {"dead-save", "nothing needs the old value, on any path", STAGE_SPEND,
                              false};
static const kind untouched = {"dead-save", "nothing is changed before the pull", STAGE_BORROW,
                               false};

static void shorten_list(const code *program, int index, wv_register_set dropped,
                         proposal *result) {
    const node *here = &program->nodes[index];
    wv_register_set left = here->op.source & ~dropped;
    bool with_pc = (here->op.value & PC_IN_LIST) != 0;
    patch *into = wv_patch_replace(program, result, index);
    int cycles = 0, size = 0;
    if (left != 0 || (with_pc && here->op.operation == WV_OP_psh)) {
        wv_patch_add(program, into, here, here->opcode->mnemonic,
                     wv_in_case(program, here, wv_list_text(program, left, with_pc)));
        cycles = LIST_CYCLES + wv_stack_position(left, 0) + (with_pc ? 2 : 0);
        size = LIST_SIZE;
    } else if (with_pc) {
        wv_patch_add(program, into, here, "rts", "");
        cycles = RTS_CYCLES;
        size = RTS_SIZE;
    }
    result->cycles += wv_cycles_spent(here) - (int64_t)here->said->seen.runs * cycles;
    result->bytes += here->op.size - size;
}

// How many of the bytes from S up to `end` belong to dropped registers.
static int dropped_below(const node *push, int top, int end, wv_register_set dropped) {
    int bytes = 0;
    for (wv_register_set one = WV_REGISTER_A; one <= WV_REGISTER_U; one <<= 1) {
        int at = top + wv_stack_position(push->op.source, one);
        bytes += (dropped & one) != 0 && at >= 0 && at < end ? wv_stack_position(one, 0) : 0;
    }
    return bytes;
}

// An offset from S that reaches past a dropped register has to shrink.
static bool close_gap(const code *program, int index, int gap, proposal *result) {
    const node *here = &program->nodes[index];
    const char *written = here->said->operand;
    if (here->op.is_indirect || here->op.step != 0 || written[0] == '<' || written[0] == '>') {
        return false;
    }
    number offset = wv_number_of(program, here);
    int32_t shrunk = offset.value - gap;
    const char *text = !offset.is_literal
                           ? wv_pool_print(program->pool, "(%s)-%d", offset.text, gap)
                       : shrunk != 0 ? wv_pool_print(program->pool, "%d", (int)shrunk)
                                     : "";
    wv_patch_add(program, wv_patch_replace(program, result, index), here, here->opcode->mnemonic,
                 wv_pool_print(program->pool, "%s%s", text, wv_in_case(program, here, ",s")));
    result->cycles += (int64_t)here->said->seen.runs *
                      (wv_offset_cycles(offset.value) - wv_offset_cycles(shrunk));
    result->bytes += wv_offset_size(offset.value) - wv_offset_size(shrunk);
    return true;
}

static void propose(const code *program, int index, const kind *why, wv_register_set dropped,
                    proposals *found) {
    const node *push = &program->nodes[index];
    proposal result = {.kind = why, .origin = why};
    result.summary = wv_pool_print(program->pool, "do not save %s: %s",
                                   wv_names_text(program, dropped), why->summary);
    shorten_list(program, index, dropped, &result);
    for (size_t i = 0; i < push->saves.body.count; i++) {
        held_at step = push->saves.body.items[i];
        const node *here = &program->nodes[step.node];
        int gap = here->op.base == WV_REGISTER_S
                      ? dropped_below(push, step.top, here->op.value, dropped)
                      : 0;
        if ((step.pulled & dropped) != 0) {
            shorten_list(program, step.node, step.pulled & dropped, &result);
        } else if (gap > 0 && !close_gap(program, step.node, gap, &result)) {
            return;
        }
    }
    *ADD(program->pool, *found) = result;
}

void wv_propose_saves(const code *program, proposals *found) {
    for (int i = 0; i < program->count; i++) {
        const node *push = &program->nodes[i];
        if (push->saves.registers == 0 || push->said->seen.runs == 0) {
            continue;
        }
        wv_register_set wanted = 0, changed = program->reserved;
        for (size_t k = 0; k < push->saves.body.count; k++) {
            held_at step = push->saves.body.items[k];
            const node *here = &program->nodes[step.node];
            wanted |= step.pulled & here->live_out;
            changed |= here->op.writes & ~step.pulled;
            changed |= here->op.flow == WV_FLOW_CALL ? program->nodes[here->target].changes : 0;
        }
        if ((push->saves.registers & ~wanted) != 0) {
            propose(program, i, &unwanted, push->saves.registers & ~wanted, found);
        } else if ((push->saves.registers & ~changed) != 0) {
            propose(program, i, &untouched, push->saves.registers & ~changed, found);
        }
    }
}
