// Instructions, but for branches and the operands that address memory.
#include "asm/assembler.h"

enum {
    RTS = 0x39,
    BYTE_REGISTER = 0x08, // in a code
};

typedef struct cpu_register {
    const char *name;
    uint8_t code; // for TFR and EXG
    uint8_t stack_bits;
} cpu_register;

static const cpu_register registers[] = {
    {"a", 0x8, 0x02}, {"b", 0x9, 0x04}, {"d", 0x0, 0x06},  {"x", 0x1, 0x10},  {"y", 0x2, 0x20},
    {"u", 0x3, 0x40}, {"s", 0x4, 0x40}, {"pc", 0x5, 0x80}, {"cc", 0xA, 0x01}, {"dp", 0xB, 0x08},
};

static const cpu_register *register_named(wv_span name) {
    for (size_t i = 0; i < WV_COUNT_OF(registers); i++) {
        if (to_lower(*name.start) == *registers[i].name && span_is(name, registers[i].name)) {
            return &registers[i];
        }
    }
    return NULL;
}

bool wv_asm_is_register(wv_span name) {
    return register_named(name) != NULL || span_is(name, "pcr");
}

void wv_asm_refuse_register(assembler *as, const char *expected) {
    wv_span name = wv_asm_symbol_at(as, as->at);
    if (span_size(name) == 1 && strchr("efwvqz0", to_lower(*name.start)) != NULL) {
        wv_asm_fail(as, "'%c' is a 6309 register, and the CPU is a 6809", *name.start);
    }
    wv_asm_expected(as, expected);
}

static const cpu_register *next_register(assembler *as) {
    wv_span name = wv_asm_symbol_at(as, as->at);
    const cpu_register *found = register_named(name);
    if (found == NULL) {
        wv_asm_refuse_register(as, "a register");
    }
    as->at = name.end;
    return found;
}

void wv_asm_emit_opcode(assembler *as, const wv_opcode *opcode, uint8_t post_byte) {
    statement *line = &as->statement;
    line->is_instruction = true;
    if (as->options->listing) {
        line->cycles = (uint8_t)(line->cycles + wv_opcode_cycles(opcode, post_byte));
        line->extra_cycles = (uint8_t)wv_opcode_extra_cycles(opcode);
    }
    wv_asm_emit(as, opcode->code, opcode->code > 0xFF ? 2 : 1);
}

// asm6809 takes a register's code too. A 0 is more likely the 6309's register of zeros.
static unsigned next_register_code(assembler *as) {
    wv_span name = wv_asm_symbol_at(as, as->at);
    bool may_be_6309s = span_size(name) == 1 && strchr("efwvqz0", to_lower(*name.start)) != NULL &&
                        !(*name.start == '0' && as->has_syntax_of[ASM6809]);
    bool is_value = is_digit(*as->at) || *as->at == '$' || *as->at == '%' ||
                    (as->reading == ASM6809 && !is_empty(name) && register_named(name) == NULL &&
                     wv_asm_is_ever_defined(as, name));
    if (as->reading != ASM6809 || may_be_6309s || !is_value) {
        return next_register(as)->code;
    }
    return (unsigned)wv_asm_bounded(as, wv_asm_expression(as), 0, 15, "a register's code");
}

static uint8_t pair_post_byte(assembler *as, const wv_opcode *opcode) {
    const char *start = as->at;
    unsigned from = next_register_code(as);
    if (!wv_asm_accept(as, ',')) {
        wv_asm_expected(as, "a comma and a second register");
    }
    unsigned to = next_register_code(as);
    if ((from ^ to) & BYTE_REGISTER) {
        wv_asm_warn(as, "the registers %.*s differ in size", (int)(as->at - start), start);
    }
    uint8_t post_byte = (uint8_t)(from << 4 | to);
    wv_asm_note_transfer(as, opcode, post_byte);
    return post_byte;
}

// lwasm lets the list end with a comma, and takes what follows a space for a comment.
static bool more_registers(assembler *as) {
    const char *rest = skip_spaces(as->at + (*as->at == ','));
    if (*as->at == ',' && ends_field(as->at[1])) {
        bool is_register = register_named(wv_asm_symbol_at(as, rest)) != NULL;
        if (is_register && is_strictly_lwasm(as)) {
            wv_asm_doubt_gap(as, true);
            wv_asm_warn(as, "'%s' is a comment, because lwasm ends an operand at a space", rest);
        }
        if (!is_register) {
            wv_asm_refused_by(as, ASM6809);
        }
        if (!is_register || is_strictly_lwasm(as)) {
            wv_asm_skip_operand(as);
        }
    }
    return wv_asm_accept(as, ',');
}

static uint8_t stack_post_byte(assembler *as, const wv_opcode *opcode) {
    const char *own = opcode->mode == WV_MODE_STACK_S ? "s" : "u";
    uint32_t bits = 0;
    if (as->reading == ASM6809 && ends_statement(*as->at)) {
        wv_asm_warn(as, "there are no registers in the list");
        return 0;
    }
    do {
        if (accept(as, '#')) {
            wv_asm_refused_by(as, ASM6809);
            bits |= wv_asm_fit(as, wv_asm_expression(as), 1);
            continue;
        }
        const cpu_register *each = next_register(as);
        if (strcmp(each->name, own) == 0) {
            wv_asm_fail(as, "%s cannot go on its own stack", own);
        }
        bits |= each->stack_bits;
    } while (more_registers(as));
    wv_asm_note_stacking(as, opcode, (uint8_t)bits);
    return (uint8_t)bits;
}

static void immediate(assembler *as, const operation *instruction) {
    const wv_opcode *opcode = instruction->opcodes[WV_MODE_IMMEDIATE8];
    as->wants_word = opcode == NULL;
    opcode = as->wants_word ? instruction->opcodes[WV_MODE_IMMEDIATE16] : opcode;
    if (opcode == NULL) {
        wv_asm_fail(as, "'%.*s' takes no immediate operand", SPAN(instruction->name.text));
    }
    wv_asm_skip_gap(as);
    unsigned size = as->wants_word ? 2 : 1;
    as->wants_byte = size == 1;
    value number = wv_asm_expression(as);
    wv_asm_emit_opcode(as, opcode, 0);
    wv_asm_emit(as, wv_asm_fit(as, number, size), size);
}

void wv_asm_instruction(assembler *as, const operation *instruction) {
    const wv_opcode *opcode = instruction->any_opcode;
    switch (opcode->mode) {
    case WV_MODE_INHERENT:
        if (!ends_statement(*as->at)) {
            wv_asm_refused_by(as, ASM6809);
        }
        if (opcode->code == RTS) {
            wv_asm_note_return(as);
        }
        wv_asm_skip_operand(as);
        wv_asm_emit_opcode(as, opcode, 0);
        break;
    case WV_MODE_RELATIVE8:
    case WV_MODE_RELATIVE16:
        wv_asm_branch(as, opcode);
        break;
    case WV_MODE_PAIR:
    case WV_MODE_STACK_S:
    case WV_MODE_STACK_U: {
        uint8_t post_byte =
            opcode->mode == WV_MODE_PAIR ? pair_post_byte(as, opcode) : stack_post_byte(as, opcode);
        wv_asm_emit_opcode(as, opcode, post_byte);
        wv_asm_emit(as, post_byte, 1);
        break;
    }
    default:
        if (accept(as, '#')) {
            immediate(as, instruction);
        } else if (instruction->opcodes[WV_MODE_INDEXED] != NULL) {
            wv_asm_memory_operand(as, instruction);
        } else {
            wv_asm_expected(as, "an immediate operand, with '#'");
        }
    }
}
