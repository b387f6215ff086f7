// Tells a loop that waits or counts from one that works, by following where each register's value
// comes from through one turn.
#include "profile/map/code.h"
#include "support/compiler.h"

enum {
    LONGEST_LOOP = 64,      // bytes
    LONGEST_STRETCH = 16,   // of the two of a loop that has work between them
    MOST_INSTRUCTIONS = 64, // with those of the routines that it calls
    DEEPEST_CALL = 2,
    MOST_PUSHES = 4,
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

// Stands for all that a turn has pushed, as one more register.
enum { PUSHED = 1 << 7 };

typedef struct step {
    wv_decoded code;
    bool is_in_callee;
} step;

typedef struct turn {
    wv_code_reader *reader;
    step steps[MOST_INSTRUCTIONS];
    size_t count;
    bool has_call;
    const wv_decoded *cell; // a step that writes the counter in memory
    wv_register_set pushes[MOST_PUSHES];
    size_t push_count;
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

static unsigned size_of(wv_register_set registers) {
    return registers == WV_REGISTER_A || registers == WV_REGISTER_B ? 1 : 2;
}

// A compiler keeps the parts of an expression on the stack, and that changes no variable. This
// turns such an instruction into one on registers. False if the stack is used in any other way.
static bool fold_stack(turn *loop, wv_decoded *code) {
    bool is_list = code->mode == WV_MODE_STACK_S;
    if (is_list && code->operation == WV_OP_psh) {
        if (loop->push_count == MOST_PUSHES) {
            return false;
        }
        wv_register_set kept = code->source | (loop->push_count > 0 ? PUSHED : 0U);
        loop->pushes[loop->push_count++] = code->source;
        *code = (wv_decoded){.operation = WV_OP_ld16, .reads = kept, .writes = PUSHED};
        return true;
    }
    if (loop->push_count == 0 || (!is_list && code->base != WV_REGISTER_S)) {
        return true;
    }
    wv_register_set pushed = loop->pushes[--loop->push_count];
    if (is_list) {
        bool restores = code->source == pushed && !(pushed & WV_REGISTER_CC);
        *code = (wv_decoded){.operation = WV_OP_nop};
        return restores;
    }
    bool pulls = code->step == (int)size_of(pushed) && !code->writes_memory && !code->is_indirect;
    code->reads = (code->reads & ~(unsigned)WV_REGISTER_S) | PUSHED;
    code->writes &= ~(unsigned)WV_REGISTER_S;
    code->reads_memory = false;
    code->step = 0;
    return pulls;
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

// False for an instruction that only work could need, which ends most searches at once.
static bool add_step(turn *loop, wv_decoded code, bool is_in_callee) {
    if (loop->count == MOST_INSTRUCTIONS || code.operation == WV_OP_undocumented ||
        !fold_stack(loop, &code) || code.step != 0 || code.mode == WV_MODE_STACK_S ||
        code.mode == WV_MODE_STACK_U || code.operation == WV_OP_sync ||
        code.operation == WV_OP_cwai) {
        return false;
    }
    if (code.writes_memory && !selects_keys(&code)) {
        if ((code.has_address && code.address >= IO_START) ||
            (loop->cell != NULL && !same_operand(loop->cell, &code))) {
            return false;
        }
        loop->cell = &loop->steps[loop->count].code;
    }
    loop->steps[loop->count++] = (step){code, is_in_callee};
    return true;
}

// Adds every instruction that a short routine could run.
static bool add_callee(turn *loop, wv_decoded call, unsigned depth) {
    if (!call.has_address || depth > DEEPEST_CALL) {
        return false;
    }
    uint16_t at = call.is_indirect ? wv_word_at(loop->reader->target, call.address) : call.address;
    if (reads_controls(loop->reader->target, at)) {
        wv_decoded poll = {
            .operation = WV_OP_ld8, .reads_memory = true, .writes = WV_REGISTER_A | WV_REGISTER_CC};
        return add_step(loop, poll, true);
    }
    if (call.is_indirect &&
        wv_target_locate(loop->reader->target, call.address).memory == WV_MEMORY_RAM) {
        return false; // it may point at work later on
    }
    const uint16_t first = at;
    for (unsigned seen = 0, furthest = first; seen < MOST_INSTRUCTIONS; seen++) {
        wv_decoded code = *wv_read_code(loop->reader, at);
        bool goes_away = code.flow == WV_FLOW_CALL || code.flow == WV_FLOW_JUMP;
        bool ends = code.flow == WV_FLOW_RETURN || code.flow == WV_FLOW_JUMP;
        bool keeps_registers = code.mode == WV_MODE_STACK_S || code.flow == WV_FLOW_RETURN;
        if (goes_away ? !add_callee(loop, code, depth + 1)
                      : !keeps_registers && !add_step(loop, code, true)) {
            return false;
        }
        if (code.flow == WV_FLOW_BRANCH) {
            if (code.address < first) {
                return false;
            }
            furthest = code.address > furthest ? code.address : furthest;
        }
        at = (uint16_t)(at + code.size);
        if (ends && at > furthest) {
            return true;
        }
    }
    return false;
}

static bool add_instruction(turn *loop, wv_decoded code) {
    loop->has_call |= code.flow == WV_FLOW_CALL;
    return code.flow == WV_FLOW_CALL ? add_callee(loop, code, 1) : add_step(loop, code, false);
}

static void begin_turn(turn *loop, wv_code_reader *reader) {
    loop->reader = reader;
    loop->count = loop->push_count = 0;
    loop->has_call = false;
    loop->cell = NULL;
}

// Judging it

typedef struct flow {
    unsigned sources[16];           // by the bit of a wv_register_set
    wv_register_set carried;        // from one turn into the next
    const wv_decoded *cell;         // an instruction that writes the counter in memory
    unsigned counters, that_decide; // whether a branch is taken
    bool polls;
    bool pads_with_mul; // nothing else has to do with D, so the product is not wanted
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

static bool is_padding(const flow *values, const wv_decoded *code) {
    return (code->operation == WV_OP_mul && values->pads_with_mul) ||
           (code->mode == WV_MODE_PAIR && code->source == code->destination &&
            code->flow == WV_FLOW_NEXT);
}

static bool pads_with_mul(const turn *loop) {
    bool multiplies = false;
    wv_register_set used = 0;
    for (const step *next = loop->steps; next < loop->steps + loop->count; next++) {
        multiplies |= next->code.operation == WV_OP_mul;
        used |= next->code.operation == WV_OP_mul ? 0 : next->code.reads | next->code.writes;
    }
    return multiplies && !(used & WV_REGISTER_D);
}

static wv_register_set carried_registers(const flow *values, const turn *loop) {
    wv_register_set inherited = 0, written = 0;
    for (const step *next = loop->steps; next < loop->steps + loop->count; next++) {
        const wv_decoded *code = &next->code;
        if (!is_padding(values, code)) {
            inherited |= code->reads & ~written;
            written |= code->writes;
        }
    }
    return inherited & written;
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
    if (loop->push_count > 0) {
        return WV_LOOP_WORKS;
    }
    flow values = {.cell = loop->cell, .pads_with_mul = pads_with_mul(loop)};
    values.carried = carried_registers(&values, loop);
    // A loop may test at its top what it counts at its bottom, so it takes two turns to tell.
    for (size_t i = 0; i < 2 * loop->count; i++) {
        const step *next = &loop->steps[i % loop->count];
        if (!is_padding(&values, &next->code) && !follow(&values, next)) {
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
    return values.cell == NULL && !values.pads_with_mul ? WV_LOOP_POLLS : WV_LOOP_WORKS;
}

static bool closes_loop(const wv_decoded *code, uint16_t address) {
    return wv_has_fixed_target(code) && code->flow != WV_FLOW_CALL && code->address == address;
}

// Adds the instructions from an address through the first branch or jump, which it gives in `last`.
// Returns their size, or 0.
static unsigned add_stretch(turn *loop, uint16_t address, wv_decoded *last) {
    for (unsigned size = 0; size < LONGEST_STRETCH;) {
        *last = *wv_read_code(loop->reader, (uint16_t)(address + size));
        size += last->size;
        if (last->flow == WV_FLOW_RETURN || !add_instruction(loop, *last)) {
            break;
        }
        if (last->flow == WV_FLOW_BRANCH || last->flow == WV_FLOW_JUMP) {
            return size;
        }
    }
    return 0;
}

// A main loop that tests a flag, and branches over its work to the jump that closes it.
static wv_loop loop_around_work(wv_code_reader *reader, uint16_t address) {
    turn loop;
    begin_turn(&loop, reader);
    wv_decoded skip, close;
    unsigned size = add_stretch(&loop, address, &skip);
    if (size == 0 || skip.flow != WV_FLOW_BRANCH || skip.address <= address + size) {
        return (wv_loop){0};
    }
    unsigned tail_size = add_stretch(&loop, skip.address, &close);
    bool polls = tail_size > 0 && close.flow == WV_FLOW_JUMP && closes_loop(&close, address) &&
                 judge(&loop) == WV_LOOP_POLLS;
    return polls ? (wv_loop){WV_LOOP_POLLS, size, skip.address, tail_size} : (wv_loop){0};
}

wv_loop wv_loop_at(wv_code_reader *reader, uint16_t address) {
    turn loop;
    begin_turn(&loop, reader);
    wv_loop found = {0};
    bool branches = false;
    for (unsigned offset = 0; offset < LONGEST_LOOP;) {
        wv_decoded code = *wv_read_code(reader, (uint16_t)(address + offset));
        offset += code.size;
        if (!add_instruction(&loop, code)) {
            break;
        }
        branches |= code.flow == WV_FLOW_BRANCH;
        if (closes_loop(&code, address)) {
            wv_loop_kind kind = judge(&loop);
            found = kind == WV_LOOP_WORKS ? found : (wv_loop){.kind = kind, .size = offset};
        }
        if (code.flow == WV_FLOW_JUMP || code.flow == WV_FLOW_RETURN) {
            break;
        }
    }
    return found.size > 0 || !branches ? found : loop_around_work(reader, address);
}
