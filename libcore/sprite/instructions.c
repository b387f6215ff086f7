#include "sprite/instructions.h"

#include "cpu/opcodes.h"

#include <stdio.h>
#include <string.h>

enum {
    POST_NO_OFFSET = 0x84,
    POST_8_BITS = 0x88,
    POST_16_BITS = 0x89,
    MNEMONIC_SIZE = sizeof wv_opcodes[0].mnemonic,
    COMMENT_COLUMN = 32,
};

static const char register_names[] = "abxyud";

// The register's name completes the mnemonic.
static const char *const stems[OP_COUNT] = {
    [OP_SET] = "ld",          [OP_AND] = "and",        [OP_OR] = "or",
    [OP_ADD] = "add",         [OP_LOAD] = "ld",        [OP_STORE] = "st",
    [OP_AND_SCREEN] = "and",  [OP_OR_SCREEN] = "or",   [OP_POINT] = "lea",
    [OP_PUSH] = "psh",        [OP_ADVANCE] = "ab",     [OP_RETURN] = "rts",
    [OP_CLEAR] = "clr",       [OP_COMPLEMENT] = "com", [OP_NEGATE] = "neg",
    [OP_INCREMENT] = "inc",   [OP_DECREMENT] = "dec",  [OP_SHIFT_LEFT] = "asl",
    [OP_SHIFT_RIGHT] = "lsr", [OP_HALVE] = "asr",
};

static void spell(char *mnemonic, unsigned operation, unsigned reg) {
    snprintf(mnemonic, MNEMONIC_SIZE, "%s%.*s", stems[operation], operation != OP_RETURN,
             &register_names[reg]);
}

static wv_mode mode_of(unsigned operation, unsigned reg) {
    if (operation < OP_LOAD) {
        return reg <= REG_B ? WV_MODE_IMMEDIATE8 : WV_MODE_IMMEDIATE16;
    }
    if (operation == OP_PUSH) {
        return WV_MODE_STACK_U;
    }
    return is_indexed(operation) ? WV_MODE_INDEXED : WV_MODE_INHERENT;
}

// NULL if the 6809 cannot do this to that register.
static const wv_opcode *find_opcode(unsigned operation, unsigned reg) {
    char mnemonic[MNEMONIC_SIZE];
    spell(mnemonic, operation, reg);
    wv_mode mode = mode_of(operation, reg);
    for (size_t i = 0; i < wv_opcode_count; i++) {
        if (wv_opcodes[i].mode == mode && strcmp(wv_opcodes[i].mnemonic, mnemonic) == 0) {
            return &wv_opcodes[i];
        }
    }
    return NULL;
}

static uint8_t push_post_byte(unsigned set) {
    return (uint8_t)((set & SET_D) << 1 | (set & (SET_X | SET_Y)) << 2);
}

static uint8_t size_of(const wv_opcode *opcode) {
    int operand = opcode->mode == WV_MODE_IMMEDIATE16 ? 2 : opcode->mode != WV_MODE_INHERENT;
    return (uint8_t)((opcode->code > UINT8_MAX ? 2 : 1) + operand);
}

void wv_sprite_timings_init(wv_sprite_timings *timings) {
    for (unsigned operation = 0; operation < OP_COUNT; operation++) {
        for (unsigned reg = 0; reg < REG_COUNT; reg++) {
            const wv_opcode *opcode = find_opcode(operation, reg);
            timings->cycles[operation][reg] =
                opcode == NULL ? 0 : (uint8_t)wv_opcode_cycles(opcode, POST_NO_OFFSET);
            timings->bytes[operation][reg] = opcode == NULL ? 0 : size_of(opcode);
        }
    }
    const wv_opcode *load = find_opcode(OP_LOAD, REG_A);
    unsigned plain = timings->cycles[OP_LOAD][REG_A];
    timings->near_offset = (uint8_t)(wv_opcode_cycles(load, POST_8_BITS) - plain);
    timings->far_offset = (uint8_t)(wv_opcode_cycles(load, POST_16_BITS) - plain);
    const wv_opcode *push = find_opcode(OP_PUSH, REG_U);
    for (unsigned set = 0; set <= PUSHABLE; set++) {
        timings->push[set] = (uint8_t)wv_opcode_cycles(push, push_post_byte(set));
    }
}

wv_sprite_cost wv_sprite_code_cost(const wv_sprite_timings *timings, const wv_buffer *code) {
    wv_sprite_cost cost = {0};
    for (size_t i = 0; i < code->size / sizeof(wv_sprite_instruction); i++) {
        wv_sprite_instruction next = ((const wv_sprite_instruction *)code->data)[i];
        cost.cycles += (uint32_t)instruction_cycles(timings, next);
        cost.bytes += timings->bytes[next.operation][next.reg];
        if (is_indexed(next.operation) && (next.operand < -16 || next.operand >= 16)) {
            cost.bytes += is_near(next.operand) ? 1 : 2;
        }
    }
    return cost;
}

static unsigned set_of(unsigned reg) {
    return reg == REG_D ? SET_D : 1U << reg;
}

unsigned wv_sprite_instruction_changes(wv_sprite_instruction instruction) {
    bool changes = instruction.operation != OP_STORE && instruction.operation != OP_RETURN;
    return changes ? set_of(instruction.reg) : 0;
}

unsigned wv_sprite_instruction_touches(wv_sprite_instruction instruction) {
    switch (instruction.operation) {
    case OP_RETURN:
        return 0;
    case OP_PUSH:
        return SET_U | (unsigned)instruction.operand;
    case OP_ADVANCE:
        return SET_X | SET_B;
    default:
        return set_of(instruction.reg) |
               (is_indexed(instruction.operation) ? set_of(instruction.base) : 0);
    }
}

void wv_sprite_registers_print(wv_buffer *text, unsigned set, const char *names,
                               const char *separator) {
    for (unsigned reg = 0; set != 0; reg++) {
        unsigned named = (set & SET_D) == SET_D ? REG_D : reg;
        if ((set & set_of(named)) != 0) {
            set &= ~set_of(named);
            wv_buffer_print(text, "%c%s", names[named], set != 0 ? separator : "");
        }
    }
}

static void print_operand(wv_buffer *text, wv_sprite_instruction instruction) {
    unsigned operand = (unsigned)instruction.operand;
    switch (mode_of(instruction.operation, instruction.reg)) {
    case WV_MODE_IMMEDIATE8:
        wv_buffer_print(text, "#$%02X", operand);
        break;
    case WV_MODE_IMMEDIATE16:
        wv_buffer_print(text, "#$%04X", operand);
        break;
    case WV_MODE_INDEXED: // with a precision of 0, an offset of 0 prints as nothing
        wv_buffer_print(text, "%.0d,%c", (int)instruction.operand,
                        register_names[instruction.base]);
        break;
    case WV_MODE_STACK_U:
        wv_sprite_registers_print(text, operand, register_names, ",");
        break;
    default:
        break;
    }
}

void wv_sprite_instruction_print(wv_buffer *text, const wv_sprite_timings *timings,
                                 wv_sprite_instruction instruction) {
    char mnemonic[MNEMONIC_SIZE];
    spell(mnemonic, instruction.operation, instruction.reg);
    size_t start = text->size;
    wv_buffer_print(text, "        %-8s", mnemonic);
    print_operand(text, instruction);
    wv_buffer_print(text, "%*s; %d\n", COMMENT_COLUMN - (int)(text->size - start), "",
                    instruction_cycles(timings, instruction));
}
