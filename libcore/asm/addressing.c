// Direct, extended and indexed operands, and the choice of their size.
#include "asm/assembler.h"

// An indexed post-byte is one of these forms, with a register and perhaps INDIRECT.
enum {
    AFTER_INCREMENT = 0x80,  // plus 1 for two
    BEFORE_DECREMENT = 0x82, // likewise
    NO_OFFSET = 0x84,
    OFFSET_B = 0x85,
    OFFSET_A = 0x86,
    OFFSET_8 = 0x88, // plus 1 for 16 bits
    OFFSET_D = 0x8B,
    PC_OFFSET_8 = 0x8C, // likewise
    EXTENDED_INDIRECT = 0x9F,
    INDIRECT = 0x10,
    REGISTER_SHIFT = 5,
};

enum {
    // Sizes that still have not settled by now are flipping each other, and all become long.
    PATIENT_PASSES = 24
};

typedef enum width {
    UNFORCED,
    BITS_0,
    BITS_5,
    BITS_8,
    BITS_16,
} width;

typedef struct operand {
    const operation *instruction;
    uint8_t indirect; // INDIRECT or 0
    width width;
    value offset;
    bool is_written_zero, has_no_offset;
} operand;

// lwasm fixes each size in its first pass, so a value from this line on takes the longest.
bool wv_asm_must_be_long(const assembler *as, value target) {
    return target.ready >= as->now.statements &&
           ((has_pragma(as, PRAGMA_FORWARD_IS_LONG) && !has_pragma(as, PRAGMA_SHORTEST)) ||
            as->pass > PATIENT_PASSES);
}

// From the end of an instruction of this size. A label further on has its address from the last
// pass; supposing that it has moved as the code here has, sizes settle in a few passes instead of
// dozens.
uint32_t wv_asm_distance(assembler *as, value target, unsigned size) {
    wv_asm_fit(as, target, 2);
    uint32_t distance = (uint32_t)target.number - (uint32_t)as->now.here.pc - size;
    if (target.ready > as->now.statements && as->now.here.drift != 0 &&
        as->options->dialect != WV_DIALECT_ASM6809) {
        as->now.unsettled = true;
        distance += (uint32_t)as->now.here.drift;
    }
    return distance;
}

// Whether a < or > before `at` forces a size; alone it names a `!` label.
bool wv_asm_starts_value(const assembler *as, const char *at) {
    char next = *(as->statement.allows_spaces ? skip_spaces(at) : at);
    return !ends_field(next) && next != ',' && next != ']';
}

static width forced_width(assembler *as) {
    const char *at = as->at;
    width forced = UNFORCED;
    if (at[0] == '<' && at[1] == '<' && wv_asm_starts_value(as, at + 2)) {
        forced = BITS_5;
        at++;
    } else if ((*at == '<' || *at == '>') && wv_asm_starts_value(as, at + 1)) {
        forced = *at == '<' ? BITS_8 : BITS_16;
    } else if (*at == '*' && (is_word_character(at[1]) || at[1] == '@' || at[1] == '?')) {
        wv_asm_only_in(as, LWASM);
        forced = BITS_8;
    }
    as->at = forced != UNFORCED ? skip_spaces(at + 1) : at;
    return forced;
}

static void close_bracket(assembler *as, const operand *parsed) {
    if (parsed->indirect) {
        wv_asm_skip_gap(as);
        if (!accept(as, ']')) {
            wv_asm_expected(as, "']'");
        }
    }
}

static void emit_post_byte(assembler *as, const operand *parsed, unsigned post_byte) {
    close_bracket(as, parsed);
    post_byte |= parsed->indirect;
    wv_asm_emit_opcode(as, parsed->instruction->opcodes[WV_MODE_INDEXED], (uint8_t)post_byte);
    wv_asm_emit(as, post_byte, 1);
}

static unsigned index_register(assembler *as) {
    static const char names[] = "xyus";
    const char *found = *as->at != '\0' ? strchr(names, to_lower(*as->at)) : NULL;
    if (found == NULL || is_word_character(as->at[1])) {
        wv_asm_refuse_register(as, "an index register");
    }
    as->at++;
    return (unsigned)(found - names) << REGISTER_SHIFT;
}

static unsigned count_signs(assembler *as, char sign) {
    return accept(as, sign) ? 1U + accept(as, sign) : 0;
}

// ,x ,x+ ,x++ ,-x ,--x
static void without_offset(assembler *as, const operand *parsed) {
    unsigned down = count_signs(as, '-');
    unsigned index = index_register(as);
    if (as->reading == ASM6809 && down == 0 && *skip_spaces(as->at) == '+') {
        as->at = skip_spaces(as->at);
    }
    unsigned up = down == 0 ? count_signs(as, '+') : 0;
    if (parsed->indirect && up + down == 1) {
        as->now.has_faulty_operand = true;
        (as->reading == ASM6809 ? wv_asm_warn : wv_asm_error)(
            as, "an indirect operand must step by two, as in [,x++]");
    }
    unsigned form = up > 0     ? AFTER_INCREMENT + up - 1
                    : down > 0 ? BEFORE_DECREMENT + down - 1
                               : NO_OFFSET;
    emit_post_byte(as, parsed, form | index);
}

static bool within(int64_t number, int64_t half_range) {
    return number >= -half_range && number < half_range;
}

static width offset_width(const assembler *as, const operand *parsed) {
    int64_t offset = parsed->offset.number;
    bool keeps_zero = has_pragma(as, PRAGMA_KEEP_ZERO_OFFSET) ||
                      (parsed->is_written_zero && as->options->dialect == WV_DIALECT_LWASM);
    if (parsed->width != UNFORCED) {
        return parsed->width;
    }
    if (wv_asm_must_be_long(as, parsed->offset) || !within(offset, 128)) {
        return BITS_16;
    }
    if (offset == 0 && !keeps_zero) {
        return BITS_0;
    }
    return within(offset, 16) && !parsed->indirect ? BITS_5 : BITS_8;
}

// An offset that is forced short must fit once it is cut to 16 bits, as an address is.
static uint32_t short_offset(assembler *as, value offset, int half_range) {
    offset.number = (int16_t)wv_asm_fit(as, offset, 2);
    if (as->reading == ASM6809 && !within(offset.number, half_range)) {
        as->now.has_faulty_operand = true;
        wv_asm_warn(as, "the offset %d does not fit", (int)offset.number);
        return (uint32_t)offset.number;
    }
    return (uint32_t)wv_asm_bounded(as, offset, -half_range, half_range - 1, "the offset");
}

static void from_register(assembler *as, const operand *parsed) {
    unsigned index = index_register(as);
    switch (offset_width(as, parsed)) {
    case BITS_0:
        emit_post_byte(as, parsed, NO_OFFSET | index);
        break;
    case BITS_5:
        emit_post_byte(as, parsed, (short_offset(as, parsed->offset, 16) & 0x1F) | index);
        break;
    case BITS_8:
        emit_post_byte(as, parsed, OFFSET_8 | index);
        wv_asm_emit(as, short_offset(as, parsed->offset, 128), 1);
        break;
    default:
        emit_post_byte(as, parsed, (OFFSET_8 + 1) | index);
        wv_asm_emit(as, wv_asm_fit(as, parsed->offset, 2), 2);
    }
}

static void note_target(assembler *as, const operand *parsed) {
    if (as->options->references && !parsed->indirect &&
        (span_is(parsed->instruction->name.text, "jmp") ||
         span_is(parsed->instruction->name.text, "jsr"))) {
        wv_asm_mark_target(as);
    }
}

// `n,pc` gives the offset itself, and `label,pcr` the address that it must reach.
static void from_pc(assembler *as, const operand *parsed, bool is_address) {
    value offset = parsed->offset;
    if (is_address && offset.type != VALUE_UNKNOWN) {
        note_target(as, parsed);
        uint32_t size = parsed->instruction->opcodes[WV_MODE_INDEXED]->code > 0xFF ? 4 : 3;
        uint32_t distance = wv_asm_distance(as, offset, size);
        // lwasm does not see that addresses wrap round.
        offset.number =
            as->options->dialect == WV_DIALECT_LWASM ? (int32_t)distance : (int16_t)distance;
    }
    bool is_long = parsed->width == UNFORCED
                       ? wv_asm_must_be_long(as, offset) || !within(offset.number, 128)
                       : parsed->width == BITS_16;
    emit_post_byte(as, parsed, PC_OFFSET_8 + is_long);
    if (!is_long) {
        wv_asm_emit(as, short_offset(as, offset, 128), 1);
    } else {
        wv_asm_emit(as, is_address ? (uint32_t)offset.number - 1 : wv_asm_fit(as, offset, 2), 2);
    }
}

// After the comma.
static void with_offset(assembler *as, const operand *parsed) {
    wv_span base = wv_asm_symbol_at(as, as->at);
    bool is_pcr = span_is(base, "pcr");
    bool is_pc = is_pcr || span_is(base, "pc");
    if (parsed->width == BITS_5 && (is_pc || parsed->indirect)) {
        wv_asm_fail(as, "this kind of operand has no 5-bit offset");
    }
    if (is_pc) {
        as->at = base.end;
        from_pc(as, parsed, !parsed->has_no_offset && (is_pcr || has_pragma(as, PRAGMA_PC_AS_PCR)));
    } else if (parsed->is_written_zero && (*as->at == '-' || *base.end == '+')) {
        without_offset(as, parsed); // Motorola's 0,x+
    } else {
        from_register(as, parsed);
    }
}

static bool with_accumulator(assembler *as, const operand *parsed) {
    char name = to_lower(*as->at);
    if ((name == 'e' || name == 'f' || name == 'w') && as->at[1] == ',' &&
        !wv_asm_is_ever_defined(as, (wv_span){as->at, as->at + 1})) {
        wv_asm_refuse_register(as, "an offset");
    }
    if ((name != 'a' && name != 'b' && name != 'd') || *skip_spaces(as->at + 1) != ',') {
        return false;
    }
    as->at++;
    wv_asm_skip_gap(as);
    wv_asm_accept(as, ',');
    unsigned form = name == 'a' ? OFFSET_A : name == 'b' ? OFFSET_B : OFFSET_D;
    emit_post_byte(as, parsed, form | index_register(as));
    return true;
}

// `leax label` is a slip that asm6809 lets pass. A later line may show that the source is its own.
static void without_register(assembler *as, const operand *parsed, uint32_t address) {
    bool is_asm6809s = as->has_syntax_of[ASM6809] || as->common.named_tool == ASM6809;
    wv_span name = parsed->instruction->name.text;
    if (as->reading != ASM6809 || !is_asm6809s || parsed->width == BITS_8) {
        as->now.unsettled |= as->pass == 1;
        wv_asm_fail(as, "'%.*s' needs an indexed operand", SPAN(name));
    }
    wv_asm_warn(as, "'%.*s' needs an indexed operand; asm6809 gives it an undefined one",
                SPAN(name));
    emit_post_byte(as, parsed, EXTENDED_INDIRECT & ~INDIRECT);
    wv_asm_emit(as, address, 2);
}

static void absolute(assembler *as, const operand *parsed) {
    const wv_opcode *const *opcodes = parsed->instruction->opcodes;
    uint32_t address = wv_asm_fit(as, parsed->offset, 2);
    if (parsed->width == BITS_5 || (parsed->indirect && parsed->width == BITS_8)) {
        wv_asm_expected(as, "a comma and an index register");
    }
    if (parsed->indirect) {
        emit_post_byte(as, parsed, EXTENDED_INDIRECT);
        wv_asm_emit(as, address, 2);
        return;
    }
    if (opcodes[WV_MODE_EXTENDED] == NULL) {
        without_register(as, parsed, address);
        return;
    }
    bool is_direct = parsed->width == BITS_8 ||
                     (parsed->width == UNFORCED && parsed->offset.type != VALUE_UNKNOWN &&
                      (int)(address >> 8) == as->now.here.direct_page &&
                      !wv_asm_must_be_long(as, parsed->offset) &&
                      !wv_asm_must_stay_extended(as, parsed->offset));
    if (is_direct && parsed->width == UNFORCED) {
        wv_asm_note_direct_operand(as);
    }
    note_target(as, parsed);
    wv_asm_emit_opcode(as, opcodes[is_direct ? WV_MODE_DIRECT : WV_MODE_EXTENDED], 0);
    wv_asm_emit(as, address, is_direct ? 1 : 2);
}

// lwasm 4.21 takes the first character of `*` or `*+3` for a mark of direct addressing.
static void misread_star(assembler *as, operand *parsed, const char *star) {
    wv_asm_warn(as, "lwasm takes this '*' for '<'; put the operand in parentheses");
    as->at = star + (star[1] == '+' || star[1] == '-');
    parsed->offset = wv_asm_expression(as);
    parsed->width = BITS_8;
}

void wv_asm_memory_operand(assembler *as, const operation *instruction) {
    operand parsed = {.instruction = instruction};
    if (accept(as, '[')) {
        parsed.indirect = INDIRECT;
        wv_asm_skip_gap(as);
    }
    if (accept(as, ',')) {
        wv_asm_skip_gap(as);
        if (to_lower(*as->at) == 'p') {
            wv_asm_refused_by(as, LWASM);
            parsed.offset = integer_value(0);
            parsed.has_no_offset = true;
            with_offset(as, &parsed);
        } else {
            without_offset(as, &parsed);
        }
    } else if (!with_accumulator(as, &parsed)) {
        const char *start = as->at;
        parsed.width = forced_width(as);
        parsed.is_written_zero = as->at[0] == '0' && as->at[1] == ',';
        parsed.offset = wv_asm_expression(as);
        if (wv_asm_accept(as, ',')) {
            with_offset(as, &parsed);
        } else {
            if (*start == '*' && parsed.width == UNFORCED && !parsed.indirect &&
                as->options->dialect == WV_DIALECT_LWASM) {
                misread_star(as, &parsed, start);
            }
            absolute(as, &parsed);
        }
    }
    // asm6809 takes a remark's first sign for a step of the register.
    if (is_space(*as->at) && is_letter(as->at[-1]) && as->at[-2] != '-' &&
        !as->statement.has_remark) {
        char next = *skip_spaces(as->at);
        if (next == '+' || next == '-') {
            wv_asm_refused_by(as, ASM6809);
        }
    }
}
