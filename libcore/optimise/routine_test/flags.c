#include "optimise/routine_test/flags.h"

#include "cpu/decode.h"

enum {
    RESULT_FLAGS = WV_CC_N | WV_CC_Z | WV_CC_V | WV_CC_C,
    FURTHEST_USE = 16, // instructions after a call
};

static wv_decoded decode_at(const wv_target *target, uint16_t address) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_target_peek_bytes(target, address, bytes, sizeof bytes);
    return wv_decode(bytes, address);
}

static wv_flag_use use_of(const wv_decoded *instruction) {
    wv_flag_use use = {.is_known = true,
                       .reads = instruction->reads >> WV_FLAG_SHIFT & RESULT_FLAGS,
                       .writes = instruction->writes >> WV_FLAG_SHIFT & RESULT_FLAGS};
    switch (instruction->operation) {
    case WV_OP_andcc:
    case WV_OP_orcc: {
        int32_t changed =
            instruction->operation == WV_OP_orcc ? instruction->value : ~instruction->value;
        return (wv_flag_use){true, true, 0, (uint8_t)(changed & RESULT_FLAGS)};
    }
    case WV_OP_bit8:
    case WV_OP_cmp16:
    case WV_OP_cmp8:
    case WV_OP_tst:
        use.is_test = true;
        return use;
    case WV_OP_psh:
        use.reads = 0; // saving a flag is no use of it
        return use;
    default:
        return use;
    }
}

static uint8_t used_from(const wv_target *target, uint16_t address) {
    unsigned used = 0, kept = RESULT_FLAGS;
    for (unsigned i = 0; i < FURTHEST_USE; i++) {
        wv_decoded instruction = decode_at(target, address);
        wv_flag_use use = use_of(&instruction);
        if (instruction.operation == WV_OP_undocumented ||
            (instruction.flow != WV_FLOW_NEXT && instruction.flow != WV_FLOW_BRANCH)) {
            break;
        }
        used |= use.reads & kept;
        kept &= ~(unsigned)use.writes;
        address = (uint16_t)(address + instruction.size);
    }
    return (uint8_t)used;
}

uint8_t wv_flags_callers_use(const wv_symbols *symbols, const wv_target *target, uint16_t routine) {
    uint8_t used = 0;
    for (size_t i = 0; symbols != NULL && i < wv_symbols_line_count(symbols); i++) {
        const wv_source_line *line = wv_symbols_get_line(symbols, i);
        wv_decoded call = decode_at(target, line->address);
        if (line->is_code && call.flow == WV_FLOW_CALL && wv_has_fixed_target(&call) &&
            call.address == routine) {
            used |= used_from(target, (uint16_t)(line->address + call.size));
        }
    }
    return used;
}

void wv_follow_flags(wv_returned_flags *self, const wv_target *target, const wv_step *step) {
    if (step->kind != WV_STEP_INSTRUCTION) {
        return;
    }
    wv_flag_use *use = &self->uses[step->from];
    if (!use->is_known) {
        wv_decoded instruction = decode_at(target, step->from);
        *use = use_of(&instruction);
    }
    // Once one of a test's flags has been used, the test is explained.
    unsigned left = (use->reads & self->left_unused) != 0 ? 0 : self->left_unused;
    self->left_unused =
        (uint8_t)(use->is_test ? left | use->writes : left & ~(unsigned)use->writes);
}
