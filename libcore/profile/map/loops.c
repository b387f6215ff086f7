// Tells a loop that waits or counts from one that works, by following where each register's value
// comes from through one turn.
#include "profile/map/code.h"
#include "support/compiler.h"

enum {
    LONGEST_LOOP = 64,      // bytes
    MOST_INSTRUCTIONS = 64, // with those of the routines that it calls
    DEEPEST_CALL = 2,
    IO_START = 0xFF00,
    KEY_COLUMNS = 0xFF02, // writing it is part of reading the keyboard
};

// What a value depends on. A counter is named by its register, and so takes the low bits.
enum {
    COUNTERS = 0xFF,
    FROM_CELL = 0x80, // the one counter that may be in memory
    POLLED = 0x100,   // memory that the loop does not change
    COMPUTED = 0x200, // by more than counting
};

typedef struct step {
    wv_decoded code;
    bool is_in_callee;
} step;

typedef struct turn {
    const wv_target *target;
    step steps[MOST_INSTRUCTIONS];
    size_t count;
    bool has_call;
} turn;

// Reading the turn

// BASIC's keyboard and joystick routines, by their jump tables and their own addresses.
static bool reads_controls(const wv_target *target, uint16_t routine) {
    static const uint16_t entries[] = {0x8006, 0xBBE5, 0xA1C1, 0xA1CB, 0x8012, 0xBD52, 0xA9DE};
    bool is_listed = routine == wv_word_at(target, 0xA000) || routine == wv_word_at(target, 0xA00A);
    for (size_t i = 0; i < WV_COUNT_OF(entries); i++) {
        is_listed |= routine == entries[i];
    }
    return is_listed && wv_target_machine(target) != NULL &&
           wv_target_locate(target, routine).memory == WV_MEMORY_SYSTEM_ROM;
}

static bool add_step(turn *loop, wv_decoded code, bool is_in_callee) {
    if (loop->count == MOST_INSTRUCTIONS || code.operation == WV_OP_undocumented) {
        return false;
    }
    loop->steps[loop->count++] = (step){code, is_in_callee};
    return true;
}

// Adds the instructions of a routine that runs straight to its return.
static bool add_callee(turn *loop, wv_decoded call, unsigned depth) {
    if (!call.has_address || depth > DEEPEST_CALL) {
        return false;
    }
    uint16_t at = call.is_indirect ? wv_word_at(loop->target, call.address) : call.address;
    if (reads_controls(loop->target, at)) {
        wv_decoded poll = {
            .operation = WV_OP_ld8, .reads_memory = true, .writes = WV_REGISTER_A | WV_REGISTER_CC};
        return add_step(loop, poll, true);
    }
    for (unsigned seen = 0; seen < MOST_INSTRUCTIONS; seen++) {
        wv_decoded code = wv_decode_at(loop->target, at);
        if (code.flow == WV_FLOW_RETURN) {
            return true;
        }
        if (code.flow == WV_FLOW_JUMP) {
            return add_callee(loop, code, depth + 1);
        }
        bool keeps_registers = code.mode == WV_MODE_STACK_S;
        if (code.flow == WV_FLOW_CALL ? !add_callee(loop, code, depth + 1)
                                      : !keeps_registers && !add_step(loop, code, true)) {
            return false;
        }
        at = (uint16_t)(at + code.size);
    }
    return false;
}

// Judging it

typedef struct flow {
    unsigned sources[16];           // by the bit of a wv_register_set
    wv_register_set carried;        // from one turn into the next
    const wv_decoded *cell;         // an instruction that writes the counter in memory
    unsigned counters, that_decide; // whether a branch is taken
    bool polls;
} flow;

static bool is_counting(const wv_decoded *code) {
    bool is_immediate = code->mode == WV_MODE_IMMEDIATE8 || code->mode == WV_MODE_IMMEDIATE16;
    int32_t minus_one = code->mode == WV_MODE_IMMEDIATE8 ? 0xFF : 0xFFFF;
    switch (code->operation) {
    case WV_OP_inc:
    case WV_OP_dec:
        return true;
    case WV_OP_add8:
    case WV_OP_add16:
    case WV_OP_sub8:
    case WV_OP_sub16:
        return is_immediate && (code->value == 1 || code->value == minus_one);
    case WV_OP_lea:
        return code->base == code->subject && code->offset == 0 && !code->is_indirect &&
               code->value != 0 && code->value >= -2 && code->value <= 2;
    default:
        return false;
    }
}

static bool is_padding(const wv_decoded *code) {
    return code->mode == WV_MODE_PAIR && code->source == code->destination &&
           code->flow == WV_FLOW_NEXT;
}

static bool same_operand(const wv_decoded *a, const wv_decoded *b) {
    if (a->has_address || b->has_address) {
        return a->has_address == b->has_address && a->address == b->address &&
               a->is_indirect == b->is_indirect;
    }
    return a->mode == b->mode && a->base == b->base && a->offset == b->offset &&
           a->value == b->value && a->is_indirect == b->is_indirect;
}

static bool selects_keys(const wv_decoded *code) {
    return code->has_address && !code->is_indirect && code->address == KEY_COLUMNS &&
           code->width == 1 && !code->reads_memory;
}

// Finds the carried registers and the cell. False if the loop has an instruction that only work
// could need.
static bool survey(flow *values, const turn *loop) {
    wv_register_set inherited = 0, written = 0;
    for (const step *next = loop->steps; next < loop->steps + loop->count; next++) {
        const wv_decoded *code = &next->code;
        if (code->step != 0 || code->mode == WV_MODE_STACK_S || code->mode == WV_MODE_STACK_U ||
            code->operation == WV_OP_sync || code->operation == WV_OP_cwai) {
            return false;
        }
        if (code->writes_memory && !selects_keys(code)) {
            if ((code->has_address && code->address >= IO_START) ||
                (values->cell != NULL && !same_operand(values->cell, code))) {
                return false;
            }
            values->cell = code;
        }
        if (!is_padding(code)) {
            inherited |= code->reads & ~written;
            written |= code->writes;
        }
    }
    values->carried = inherited & written;
    return true;
}

static unsigned sources_of(const flow *values, wv_register_set registers) {
    unsigned sources = 0;
    for (unsigned bit = 0; bit < WV_COUNT_OF(values->sources); bit++) {
        sources |= registers >> bit & 1 ? values->sources[bit] : 0;
    }
    return sources;
}

// False if the step does work.
static bool follow(flow *values, const step *next) {
    const wv_decoded *code = &next->code;
    bool counts = is_counting(code);
    bool has_operand = code->reads_memory || code->writes_memory;
    bool is_cell = has_operand && values->cell != NULL && same_operand(values->cell, code);
    bool walks_memory = has_operand && (sources_of(values, code->base | code->offset) & COUNTERS);
    if (walks_memory || (!counts && (code->writes & values->carried))) {
        return false;
    }

    unsigned sources = sources_of(values, code->reads);
    if (code->reads_memory) {
        sources |= is_cell ? FROM_CELL : POLLED;
    }
    if (counts) {
        sources |= sources & FROM_CELL ? 0 : code->subject;
        values->counters |= sources & COUNTERS;
    } else if (code->operation != WV_OP_ld8 && code->operation != WV_OP_ld16 && !is_cell) {
        sources |= COMPUTED;
    }
    bool stores = code->operation == WV_OP_st8 || code->operation == WV_OP_st16;
    if (is_cell && code->writes_memory && !counts && !(stores && sources == FROM_CELL)) {
        return false;
    }
    if (code->flow == WV_FLOW_BRANCH) {
        values->that_decide |= sources & COUNTERS;
        values->polls |= !next->is_in_callee && (sources & (POLLED | COUNTERS)) == POLLED;
    }
    for (unsigned bit = 0; bit < WV_COUNT_OF(values->sources); bit++) {
        values->sources[bit] = code->writes >> bit & 1 ? sources : values->sources[bit];
    }
    return true;
}

static wv_loop_kind judge(const turn *loop) {
    flow values = {0};
    if (!survey(&values, loop)) {
        return WV_LOOP_WORKS;
    }
    // A loop may test at its top what it counts at its bottom, so it takes two turns to tell.
    for (size_t i = 0; i < 2 * loop->count; i++) {
        const step *next = &loop->steps[i % loop->count];
        if (!is_padding(&next->code) && !follow(&values, next)) {
            return WV_LOOP_WORKS;
        }
    }
    if (values.polls) {
        return values.cell == NULL ? WV_LOOP_POLLS : WV_LOOP_WORKS;
    }
    if (loop->has_call || (values.counters & ~values.that_decide)) {
        return WV_LOOP_WORKS;
    }
    if (values.counters != 0) {
        return WV_LOOP_COUNTS;
    }
    return values.cell == NULL ? WV_LOOP_POLLS : WV_LOOP_WORKS;
}

// The offset just past the last jump back to `address`, or 0. Most code has none.
static unsigned furthest_close(const wv_target *target, uint16_t address) {
    unsigned size = 0;
    for (unsigned offset = 0; offset < LONGEST_LOOP;) {
        wv_decoded code = wv_decode_at(target, (uint16_t)(address + offset));
        offset += code.size;
        if (wv_has_fixed_target(&code) && code.flow != WV_FLOW_CALL && code.address == address) {
            size = offset;
        }
        if (code.flow == WV_FLOW_JUMP || code.flow == WV_FLOW_RETURN) {
            break;
        }
    }
    return size;
}

wv_loop wv_loop_at(const wv_target *target, uint16_t address) {
    turn loop;
    loop.target = target;
    loop.count = 0;
    loop.has_call = false;
    wv_loop found = {WV_LOOP_WORKS, 0};
    for (unsigned offset = 0, end = furthest_close(target, address); offset < end;) {
        wv_decoded code = wv_decode_at(target, (uint16_t)(address + offset));
        offset += code.size;
        loop.has_call |= code.flow == WV_FLOW_CALL;
        if (!(code.flow == WV_FLOW_CALL ? add_callee(&loop, code, 1)
                                        : add_step(&loop, code, false))) {
            break;
        }
        if (wv_has_fixed_target(&code) && code.flow != WV_FLOW_CALL && code.address == address) {
            wv_loop_kind kind = judge(&loop);
            found = kind == WV_LOOP_WORKS ? found : (wv_loop){kind, offset};
        }
    }
    return found;
}
