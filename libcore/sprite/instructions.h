// The few instructions that compiled sprites are made of: their cycles, sizes and text.
#ifndef WV_SPRITE_INSTRUCTIONS_H
#define WV_SPRITE_INSTRUCTIONS_H

#include "support/buffer.h"

#include <wyvern/sprite.h>

// The first five can hold a value of their own, and the first four are in the order of PSHU.
typedef enum wv_sprite_register {
    REG_A,
    REG_B,
    REG_X,
    REG_Y,
    REG_U,
    REG_D,
    REG_COUNT,
} wv_sprite_register;

// Sets of registers.
enum {
    SET_A = 1 << REG_A,
    SET_B = 1 << REG_B,
    SET_X = 1 << REG_X,
    SET_Y = 1 << REG_Y,
    SET_U = 1 << REG_U,
    SET_D = SET_A | SET_B,
    PUSHABLE = SET_D | SET_X | SET_Y,
};

typedef enum wv_sprite_operation {
    // With an immediate operand.
    OP_SET,
    OP_AND,
    OP_OR,
    OP_ADD,
    // With an offset from a base register.
    OP_LOAD,
    OP_STORE,
    OP_AND_SCREEN,
    OP_OR_SCREEN,
    OP_POINT,
    // With a set of registers.
    OP_PUSH,
    // With no operand.
    OP_ADVANCE,
    OP_RETURN,
    OP_CLEAR,
    OP_COMPLEMENT,
    OP_NEGATE,
    OP_INCREMENT,
    OP_DECREMENT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_HALVE,
    OP_COUNT,
} wv_sprite_operation;

typedef struct wv_sprite_instruction {
    uint8_t operation;
    uint8_t reg; // that it works on: U for a push, X for an advance, A for a return
    uint8_t base;
    int32_t operand;
} wv_sprite_instruction;

// Taken from the opcode table once, as the search asks millions of times.
typedef struct wv_sprite_timings {
    uint8_t cycles[OP_COUNT][REG_COUNT]; // with no offset
    uint8_t bytes[OP_COUNT][REG_COUNT];  // likewise
    uint8_t near_offset, far_offset;     // what an offset of up to 8 bits adds, and one of 16
    uint8_t push[PUSHABLE + 1];
} wv_sprite_timings;

void wv_sprite_timings_init(wv_sprite_timings *timings);

static inline bool is_near(int offset) {
    return offset >= INT8_MIN && offset <= INT8_MAX;
}

static inline bool is_indexed(unsigned operation) {
    return operation >= OP_LOAD && operation <= OP_POINT;
}

static inline int offset_cycles(const wv_sprite_timings *timings, int offset) {
    return offset == 0 ? 0 : is_near(offset) ? timings->near_offset : timings->far_offset;
}

static inline int instruction_cycles(const wv_sprite_timings *timings,
                                     wv_sprite_instruction instruction) {
    if (instruction.operation == OP_PUSH) {
        return timings->push[instruction.operand];
    }
    return timings->cycles[instruction.operation][instruction.reg] +
           (is_indexed(instruction.operation) ? offset_cycles(timings, instruction.operand) : 0);
}

// The set of registers that it changes, and the set that it reads or changes.
unsigned wv_sprite_instruction_changes(wv_sprite_instruction instruction);
unsigned wv_sprite_instruction_touches(wv_sprite_instruction instruction);

// A line of source, with the cycles as its comment.
void wv_sprite_instruction_print(wv_buffer *text, const wv_sprite_timings *timings,
                                 wv_sprite_instruction instruction);

// The cycles and bytes of a run of instructions.
wv_sprite_cost wv_sprite_code_cost(const wv_sprite_timings *timings, const wv_buffer *code);

// Names a set, such as "d,x", with `separator` between registers.
void wv_sprite_registers_print(wv_buffer *text, unsigned set, const char *names,
                               const char *separator);

#endif
