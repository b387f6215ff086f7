// A routine is a series of steps. Each may move a pointer, and then draws one to six neighbouring
// cells with a single store or push. This file says what a step does, once, for both the search,
// which wants its cycles, and the output, which wants its instructions.
#ifndef WV_SPRITE_SEARCH_STEPS_H
#define WV_SPRITE_SEARCH_STEPS_H

#include "sprite/frame.h"
#include "sprite/instructions.h"

#include <string.h>

typedef enum move_kind {
    MOVE_NONE,
    MOVE_POINT,   // LEA
    MOVE_ADVANCE, // ABX
} move_kind;

typedef struct pointer_move {
    uint16_t position; // the new one, as a cell's offset
    uint8_t kind;
    uint8_t reg;
} pointer_move;

typedef struct cell_write {
    uint16_t cell; // the first
    uint8_t data;  // the set of registers that carry the cells; more than two are pushed
} cell_write;

// What is known of the registers between two steps.
typedef struct holdings {
    uint16_t value[REG_D]; // a constant, a pointer's position, or else 0
    uint8_t constants;     // sets of registers
    uint8_t pointers;
    // The accumulator, as a set, that has lain idle since the other was loaded. Widening that load
    // to LDD fills it more cheaply than a load of its own.
    uint8_t idle;
} holdings;

typedef struct coder {
    const wv_sprite_timings *timings;
    holdings *held;
    wv_buffer *code; // NULL to count cycles only
    int cycles;
} coder;

static inline bool is_constant(const holdings *held, unsigned reg) {
    return (held->constants >> reg & 1) != 0;
}

static inline bool is_pointer(const holdings *held, unsigned reg) {
    return (held->pointers >> reg & 1) != 0;
}

static inline bool same_holdings(const holdings *one, const holdings *other) {
    return one->constants == other->constants && one->pointers == other->pointers &&
           one->idle == other->idle && memcmp(one->value, other->value, sizeof one->value) == 0;
}

static inline void forget(holdings *held, unsigned reg) {
    held->value[reg] = 0;
    held->constants &= (uint8_t) ~(1U << reg);
    held->pointers &= (uint8_t) ~(1U << reg);
}

static inline unsigned cells_carried(unsigned set) {
    return (set & 1) + (set >> REG_B & 1) +
           2 * ((set >> REG_X & 1) + (set >> REG_Y & 1) + (set >> REG_U & 1));
}

// A cell with clear pixels may need bits cleared, or set, or both.
static inline bool needs_and(wv_cell cell) {
    return (cell.keep | cell.value) != UINT8_MAX;
}

static inline bool needs_or(wv_cell cell) {
    return cell.value != 0;
}

// Such a cell starts with an accumulator that is ANDed or ORed with the screen. If the cell needs
// both, the second operation puts right half of its own bits, so many constants will do.
static inline bool starts_and(wv_cell cell, unsigned constant) {
    return needs_and(cell) && (constant | cell.value) == (cell.keep | cell.value);
}

static inline bool starts_or(wv_cell cell, unsigned constant) {
    return needs_or(cell) && (constant & (cell.keep | cell.value)) == cell.value;
}

// Whether an accumulator that holds `constant` can draw the cell with no load.
static inline bool suits(wv_cell cell, unsigned constant) {
    return cell.keep == 0 ? constant == cell.value
                          : starts_and(cell, constant) || starts_or(cell, constant);
}

// One constant that does.
static inline unsigned first_constant(wv_cell cell) {
    return cell.keep != 0 && needs_and(cell) ? cell.keep : cell.value;
}

WV_INLINE void emit(coder *out, unsigned operation, unsigned reg, unsigned base, int operand) {
    wv_sprite_instruction instruction = {(uint8_t)operation, (uint8_t)reg, (uint8_t)base, operand};
    out->cycles += instruction_cycles(out->timings, instruction);
    if (out->code != NULL) {
        wv_buffer_append(out->code, &instruction, sizeof instruction);
    }
}

// The pointer that reaches `offset` most cheaply.
WV_INLINE unsigned best_pointer(const coder *out, int offset) {
    unsigned best = REG_U;
    int least = INT8_MAX;
    for (unsigned reg = REG_X; reg <= REG_U; reg++) {
        int cycles = offset_cycles(out->timings, offset - out->held->value[reg]);
        if (is_pointer(out->held, reg) && cycles < least) {
            best = reg;
            least = cycles;
        }
    }
    return best;
}

WV_INLINE void emit_at(coder *out, unsigned operation, unsigned reg, int offset) {
    unsigned base = best_pointer(out, offset);
    emit(out, operation, reg, base, offset - out->held->value[base]);
}

WV_INLINE void set_constant(coder *out, unsigned reg, unsigned constant) {
    holdings *held = out->held;
    if (is_constant(held, reg) && held->value[reg] == constant) {
        return;
    }
    emit(out, OP_SET, reg, 0, (int)constant);
    forget(held, reg);
    held->value[reg] = (uint16_t)constant;
    held->constants |= (uint8_t)(1U << reg);
    if (held->idle == 1U << reg) {
        const uint8_t *load = out->timings->cycles[OP_SET];
        out->cycles -= load[REG_A] + load[REG_B] - load[REG_D];
        held->idle = 0;
    } else if (reg <= REG_B) {
        held->idle = (uint8_t)(SET_D ^ 1U << reg);
    }
}

WV_INLINE void prime(coder *out, unsigned reg, wv_cell cell) {
    if (!is_constant(out->held, reg) || !suits(cell, out->held->value[reg])) {
        set_constant(out, reg, first_constant(cell));
    }
}

// Brings the background into a primed accumulator.
WV_INLINE void blend(coder *out, unsigned reg, wv_cell cell) {
    if (cell.keep == 0) {
        return;
    }
    bool and_first = starts_and(cell, out->held->value[reg]);
    emit_at(out, and_first ? OP_AND_SCREEN : OP_OR_SCREEN, reg, cell.offset);
    if (and_first && needs_or(cell)) {
        emit(out, OP_OR, reg, 0, cell.value);
    } else if (!and_first && needs_and(cell)) {
        emit(out, OP_AND, reg, 0, cell.keep | cell.value);
    }
    forget(out->held, reg);
}

WV_INLINE void blend_pair(coder *out, const wv_cell *pair) {
    emit_at(out, OP_LOAD, REG_D, pair[0].offset);
    for (unsigned reg = REG_A; reg <= REG_B; reg++) {
        if (needs_and(pair[reg])) {
            emit(out, OP_AND, reg, 0, pair[reg].keep);
        }
        forget(out->held, reg);
    }
    for (unsigned reg = REG_A; reg <= REG_B; reg++) {
        if (needs_or(pair[reg])) {
            emit(out, OP_OR, reg, 0, pair[reg].value);
        }
    }
}

// Fills the accumulators in `set` with the first one or two cells.
WV_INLINE void fill_accumulators(coder *out, unsigned set, const wv_cell *cells) {
    if (set == SET_A || set == SET_B) {
        unsigned reg = set == SET_A ? REG_A : REG_B;
        prime(out, reg, cells[0]);
        blend(out, reg, cells[0]);
    } else if (set == SET_D && cells[0].keep != 0 && cells[1].keep != 0) {
        blend_pair(out, cells);
    } else if (set == SET_D) {
        prime(out, REG_A, cells[0]);
        prime(out, REG_B, cells[1]);
        blend(out, REG_A, cells[0]);
        blend(out, REG_B, cells[1]);
    }
    out->held->idle &= (uint8_t)~set;
}

static inline unsigned word_at(const wv_cell *pair) {
    return (unsigned)pair[0].value << 8 | pair[1].value;
}

WV_INLINE void make_move(coder *out, pointer_move move) {
    holdings *held = out->held;
    if (move.kind == MOVE_NONE) {
        return;
    }
    if (move.kind == MOVE_ADVANCE) {
        set_constant(out, REG_B, (unsigned)(move.position - held->value[REG_X]));
        emit(out, OP_ADVANCE, REG_X, 0, 0);
        held->idle &= (uint8_t)~SET_B;
    } else {
        emit_at(out, OP_POINT, move.reg, move.position);
    }
    forget(held, move.reg);
    held->value[move.reg] = move.position;
    held->pointers |= (uint8_t)(1U << move.reg);
}

// A pointer must be left besides the data's registers, and for a push U must be just past the
// cells. Index registers carry only solid cells.
WV_INLINE void make_write(coder *out, cell_write write, const wv_cell *all_cells) {
    const wv_cell *cells = all_cells + write.cell;
    unsigned stored = write.data == SET_A ? REG_A : write.data == SET_B ? REG_B : REG_D;
    fill_accumulators(out, write.data & SET_D, cells);
    const wv_cell *pair = cells + cells_carried(write.data & SET_D);
    for (unsigned reg = REG_X; write.data >> reg != 0; reg++) {
        if ((write.data >> reg & 1) != 0) {
            set_constant(out, reg, word_at(pair));
            pair += 2;
            stored = reg;
        }
    }
    if (cells_carried(write.data) > 2) {
        emit(out, OP_PUSH, REG_U, 0, write.data);
        out->held->value[REG_U] = cells[0].offset;
    } else {
        emit_at(out, OP_STORE, stored, cells[0].offset);
    }
}

#endif
