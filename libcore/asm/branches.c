// Branches, and lwasm's conditional return.
#include "asm/assembler.h"

enum {
    BRA = 0x20,
    BSR = 0x8D,
    LBRA = 0x16,
    LBSR = 0x17,
    RTS = 0x39,
    LONG_BRANCH_PREFIX = 0x1000,
    OPPOSITE_CONDITION = 0x01,
    RETURN_REACH = 128,
};

// A branch of the other length.
static const wv_opcode *twin_of(const wv_opcode *branch) {
    uint16_t code = branch->code;
    return wv_opcode_find(code == BRA    ? LBRA
                          : code == LBRA ? BRA
                          : code == BSR  ? LBSR
                          : code == LBSR ? BSR
                                         : code ^ LONG_BRANCH_PREFIX);
}

// An RTS is about to be assembled.
void wv_asm_note_return(assembler *as) {
    as->now.last_return.section = as->now.section;
    as->now.last_return.line_pc = as->statement.pc;
    as->now.last_return.pc = as->now.here.pc;
}

// Without its pragma, ?RTS may be a local label.
static bool accept_quick_return(assembler *as) {
    if (*as->at != '?') {
        return false;
    }
    wv_span name = field_at(as->at, "");
    if (!span_is(name, "?rts") ||
        (!has_pragma(as, PRAGMA_QUICK_RETURN) && wv_asm_is_ever_defined(as, name))) {
        return false;
    }
    wv_asm_only_in(as, LWASM);
    as->at = name.end;
    return true;
}

static bool has_return_in_reach(const assembler *as) {
    int64_t distance = as->now.here.pc - as->now.last_return.line_pc;
    return as->now.last_return.section == as->now.section && distance > 0 &&
           distance <= RETURN_REACH;
}

// The opposite branch, over an RTS.
static void branch_over_return(assembler *as, const wv_opcode *opcode) {
    opcode = opcode->mode == WV_MODE_RELATIVE8 ? opcode : twin_of(opcode);
    if (opcode->code == BSR) {
        wv_asm_fail(as, "there is no RTS within %d bytes before this line", RETURN_REACH);
    }
    wv_asm_emit_opcode(as, wv_opcode_find(opcode->code ^ OPPOSITE_CONDITION), 0);
    wv_asm_emit(as, 1, 1);
    wv_asm_note_return(as);
    wv_asm_emit(as, RTS, 1);
    as->statement.extra_cycles = (uint8_t)wv_opcode_cycles(wv_opcode_find(RTS), 0);
}

void wv_asm_branch(assembler *as, const wv_opcode *opcode) {
    bool is_forced = (*as->at == '<' || *as->at == '>') && wv_asm_starts_value(as, as->at + 1);
    if (is_forced && (as->at[1] == '+' || as->at[1] == '-') && as->reading == LWASM &&
        !has_pragma(as, PRAGMA_AUTO_BRANCH_LENGTH)) {
        is_forced = false; // a `!` label and an offset
    }
    bool is_long = is_forced && *as->at == '>';
    as->at = skip_spaces(as->at + is_forced);
    if (is_forced && !has_pragma(as, PRAGMA_AUTO_BRANCH_LENGTH)) {
        wv_asm_refused_by(as, LWASM);
    }
    accept(as, '#');
    bool returns = accept_quick_return(as);
    if (returns && !has_return_in_reach(as)) {
        branch_over_return(as, opcode);
        return;
    }
    value target = returns ? integer_value(as->now.last_return.pc) : wv_asm_expression(as);
    if (returns) {
        wv_asm_refer(as, NULL, target);
    }
    wv_asm_mark_target(as);
    int16_t short_offset = (int16_t)wv_asm_distance(as, target, 2);
    bool is_near = target.type == VALUE_UNKNOWN || (short_offset >= -128 && short_offset <= 127);
    if (returns || has_pragma(as, PRAGMA_AUTO_BRANCH_LENGTH)) {
        is_long = is_forced ? is_long : !is_near || wv_asm_must_be_long(as, target);
        opcode = is_long == (opcode->mode == WV_MODE_RELATIVE16) ? opcode : twin_of(opcode);
    }
    unsigned size = opcode->mode == WV_MODE_RELATIVE8 ? 1 : 2;
    if (size == 1 && !is_near) {
        wv_asm_error(as, "the target is %d bytes away, beyond a short branch: use l%s",
                     short_offset, opcode->mnemonic);
    }
    wv_asm_emit_opcode(as, opcode, 0);
    wv_asm_emit(as, (uint32_t)target.number - (uint32_t)(as->now.here.pc + size), size);
}
