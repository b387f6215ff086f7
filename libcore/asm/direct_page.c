// Whether page 0 may be reached directly before any `setdp`. lwasm assumes so, and asm6809 does
// not. The effect is the same, unless the program gives DP another value.
#include "asm/assembler.h"

enum {
    EXG = 0x1E,
    A_CODE = 0x8,
    B_CODE = 0x9,
    DP_CODE = 0xB,
    DP_BIT = 0x08,
    PC_BIT = 0x80,
    PULLS = 0x01, // in the opcode
};

const char wv_asm_direct_page_doubt[] =
    "the program changes DP and has no 'setdp' yet, so only lwasm takes this address as direct";

// A rival has to match lwasm's bytes wherever the effect is the same.
int wv_asm_first_direct_page(const assembler *as) {
    bool is_unknown = as->options->dialect == WV_DIALECT_ASM6809 ||
                      (as->is_rival ? as->dp.is_changed : as->dp.is_written);
    return as->reading == ASM6809 && is_unknown ? -1 : 0;
}

static void note_write(assembler *as, bool changes) {
    int before = wv_asm_first_direct_page(as);
    as->dp.is_written = true;
    as->dp.is_changed |= changes;
    as->now.unsettled |= wv_asm_first_direct_page(as) != before;
}

// Whether the line before has just put 0 in the accumulator, and no label lets code in between.
static bool has_just_cleared(const assembler *as, unsigned code) {
    static const struct {
        uint8_t code, size, bytes[3];
    } clearers[] = {
        {A_CODE, 1, {0x4F}}, {A_CODE, 2, {0x86}}, {A_CODE, 3, {0xCC}},
        {B_CODE, 1, {0x5F}}, {B_CODE, 2, {0xC6}}, {B_CODE, 3, {0xCC}},
    };
    if (as->lines.size == 0 || as->now.labelled != ITEM_COUNT(as->defined, symbol *) ||
        !is_empty(as->statement.label)) {
        return false;
    }
    const wv_asm_line *before = LAST_ITEM(as->lines, wv_asm_line);
    for (size_t i = 0; before->is_instruction && i < WV_COUNT_OF(clearers); i++) {
        size_t size = clearers[i].size;
        if (clearers[i].code == code && before->size == size && as->bytes.size >= size &&
            memcmp(ITEMS(as->bytes, uint8_t) + as->bytes.size - size, clearers[i].bytes, size) ==
                0) {
            return true;
        }
    }
    return false;
}

void wv_asm_note_transfer(assembler *as, const wv_opcode *opcode, uint8_t post_byte) {
    unsigned from = post_byte >> 4;
    if ((post_byte & 0xF) == DP_CODE) {
        note_write(as, !has_just_cleared(as, from));
    } else if (opcode->code == EXG && from == DP_CODE) {
        note_write(as, true);
    }
}

// A pull restores DP if the same registers have been pushed on that stack.
void wv_asm_note_stacking(assembler *as, const wv_opcode *opcode, uint8_t post_byte) {
    unsigned list = post_byte & ~(unsigned)PC_BIT;
    uint32_t *pushed = &as->dp.pushed[opcode->mode == WV_MODE_STACK_U][list / 32];
    if ((opcode->code & PULLS) == 0) {
        *pushed |= 1U << list % 32;
    } else if ((list & DP_BIT) != 0) {
        note_write(as, (*pushed >> list % 32 & 1) == 0);
    }
}

// lwasm gives an address from further on its extended form, and the direct one is only the same
// while DP is what it assumes.
bool wv_asm_must_stay_extended(const assembler *as, value address) {
    return as->dp.is_changed && !as->now.has_set_direct_page &&
           address.ready >= as->now.statements && has_pragma(as, PRAGMA_FORWARD_IS_LONG) &&
           is_strictly_lwasm(as) && !as->common.has_own_syntax;
}

// This is no doubt yet, for most programs leave DP alone.
void wv_asm_note_direct_operand(assembler *as) {
    if (!as->now.has_set_direct_page && !as->statement.is_built_in) {
        as->dp.is_assumed = true;
        if (as->statement.doubt == NULL) {
            as->statement.doubt = wv_asm_direct_page_doubt;
        }
    }
}
