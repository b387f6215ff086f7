#include "sprite/search/tighten.h"

#include <string.h>

enum { UNKNOWN = -1 };

static bool is_byte(wv_sprite_instruction instruction, unsigned operation) {
    return instruction.operation == operation && instruction.reg <= REG_B;
}

// Makes code[at] do the work of code[other] too, on D, and takes the other out.
static size_t join(wv_sprite_instruction *code, size_t count, size_t at, size_t other,
                   uint8_t operation) {
    size_t high = code[at].reg == REG_A ? at : other;
    size_t low = at + other - high;
    code[at] =
        (wv_sprite_instruction){operation, REG_D, 0, code[high].operand << 8 | code[low].operand};
    memmove(&code[other], &code[other + 1], (count - other - 1) * sizeof *code);
    return count - 1;
}

// A load can move back to just after its register's last use.
static size_t join_loads(wv_sprite_instruction *code, size_t count) {
    for (size_t at = 0; at < count; at++) {
        if (!is_byte(code[at], OP_SET)) {
            continue;
        }
        unsigned other_half = SET_D ^ 1U << code[at].reg;
        size_t next = at + 1;
        while (next < count && (wv_sprite_instruction_touches(code[next]) & other_half) == 0) {
            next++;
        }
        if (next < count && is_byte(code[next], OP_SET)) {
            count = join(code, count, at, next, OP_SET);
        }
    }
    return count;
}

// Once both halves of D are masked, one ADDD is a byte shorter than two ORs.
static size_t join_ors(wv_sprite_instruction *code, size_t count) {
    for (size_t at = 2; at + 1 < count; at++) {
        if (is_byte(code[at - 2], OP_AND) && is_byte(code[at - 1], OP_AND) &&
            is_byte(code[at], OP_OR) && is_byte(code[at + 1], OP_OR)) {
            count = join(code, count, at, at + 1, OP_ADD);
        }
    }
    return count;
}

// A one-byte operation that turns `old` into `wanted`, or else OP_SET.
static uint8_t derivation(int old, int wanted) {
    if (wanted == 0) {
        return OP_CLEAR;
    }
    const int results[OP_COUNT] = {
        [OP_COMPLEMENT] = UINT8_MAX - old,   [OP_NEGATE] = 256 - old,   [OP_INCREMENT] = old + 1,
        [OP_DECREMENT] = old + UINT8_MAX,    [OP_SHIFT_LEFT] = old * 2, [OP_SHIFT_RIGHT] = old / 2,
        [OP_HALVE] = old / 2 | (old & 0x80),
    };
    for (unsigned operation = OP_COMPLEMENT; old != UNKNOWN && operation < OP_COUNT; operation++) {
        if (results[operation] % 256 == wanted) {
            return (uint8_t)operation;
        }
    }
    return OP_SET;
}

static void derive_constants(wv_sprite_instruction *code, size_t count) {
    int held[] = {[REG_A] = UNKNOWN, [REG_B] = UNKNOWN};
    for (wv_sprite_instruction *next = code; next < code + count; next++) {
        if (is_byte(*next, OP_SET)) {
            next->operation = derivation(held[next->reg], next->operand);
            held[next->reg] = next->operand;
            continue;
        }
        unsigned changes = wv_sprite_instruction_changes(*next);
        if ((changes & SET_A) != 0) {
            held[REG_A] = next->operation == OP_SET ? next->operand >> 8 : UNKNOWN;
        }
        if ((changes & SET_B) != 0) {
            held[REG_B] = next->operation == OP_SET ? next->operand & UINT8_MAX : UNKNOWN;
        }
    }
}

size_t wv_sprite_tighten(wv_sprite_instruction *code, size_t count) {
    count = join_ors(code, join_loads(code, count));
    derive_constants(code, count);
    return count;
}
