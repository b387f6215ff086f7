// Nothing here says what an instruction does, only which registers and flags it touches.
#include "machine/run/loop.h"

#include "cpu/opcodes.h"

#include <wyvern/cpu.h>

// Registers, by their numbers in a TFR post-byte.
enum { REG_D, REG_X, REG_Y, REG_U, REG_S, REG_A = 8, REG_B };

enum { NZ = WV_CC_N | WV_CC_Z, NZV = NZ | WV_CC_V, NZVC = NZV | WV_CC_C };

typedef struct effect {
    unsigned size;          // 0 for an instruction that no such loop has
    unsigned reads, writes; // sets of registers
    unsigned flags_set, flags_used;
    int distance; // of a branch, from its end

    // If it adds a constant to a register, or compares one with a constant.
    unsigned subject;
    int addend;
    bool has_subject, keeps_sum;

    bool is_branch;
} effect;

static unsigned set_of(unsigned number) {
    return number == REG_D ? 1U << REG_A | 1U << REG_B : 1U << number;
}

static void add_constant(effect *e, unsigned number, int addend, bool keeps_sum) {
    e->has_subject = true;
    e->subject = number;
    e->addend = addend;
    e->keeps_sum = keeps_sum;
}

static int16_t word_at(const uint8_t *bytes) {
    return (int16_t)(bytes[0] << 8 | bytes[1]);
}

// False for the forms that step their register, and the undocumented ones.
static bool read_indexing(const uint8_t *operand, effect *e) {
    static const int8_t extra_bytes[16] = {-1, -1, -1, -1, 0, 0, 0, -1, 1, 2, -1, 0, 1, 2, -1, 2};
    unsigned form = operand[0] & 0x0FU;
    bool is_long = operand[0] >= 0x80;
    if (is_long && extra_bytes[form] < 0) {
        return false;
    }
    e->size += 1 + (is_long ? (unsigned)extra_bytes[form] : 0);
    if (!is_long || form < 0xC) {
        e->reads |= set_of(REG_X + (operand[0] >> 5 & 3U));
    }
    if (is_long && (form == 0x5 || form == 0x6 || form == 0xB)) {
        e->reads |= set_of(form == 0x5 ? REG_B : form == 0x6 ? REG_A : REG_D);
    }
    return true;
}

static bool read_operand(wv_mode mode, const uint8_t *operand, effect *e) {
    if (mode == WV_MODE_INDEXED) {
        return read_indexing(operand, e);
    }
    bool is_word =
        mode == WV_MODE_IMMEDIATE16 || mode == WV_MODE_EXTENDED || mode == WV_MODE_RELATIVE16;
    e->size += mode == WV_MODE_INHERENT ? 0 : is_word ? 2 : 1;
    return true;
}

static void read_branch(const wv_opcode *opcode, const uint8_t *operand, effect *e) {
    static const uint8_t flags_by_pair[8] = {
        0, WV_CC_C | WV_CC_Z, WV_CC_C, WV_CC_Z, WV_CC_V, WV_CC_N, WV_CC_N | WV_CC_V, NZV,
    };
    bool is_lbra = opcode->code == 0x16;
    e->is_branch = (opcode->code & 0xFF) != 0x21; // BRN only passes the time
    e->flags_used = is_lbra ? 0 : flags_by_pair[opcode->code >> 1 & 7];
    e->distance = opcode->mode == WV_MODE_RELATIVE8 ? (int8_t)operand[0] : word_at(operand);
}

// The columns of $00-$7F that work on one operand. Of those on memory, only TST writes nothing.
static bool read_unary(unsigned code, effect *e) {
    enum { LSR = 0x4, ROR = 0x6, ASR, ROL = 0x9, DEC, INC = 0xC, TST, CLR = 0xF };
    unsigned column = code & 15;
    bool is_shift_right = column == LSR || column == ASR;
    bool keeps_carry = column == DEC || column == INC || column == TST;
    e->flags_set = is_shift_right ? NZ | WV_CC_C : keeps_carry ? NZV : NZVC;
    if (code >> 4 != 4 && code >> 4 != 5) {
        return column == TST;
    }
    unsigned number = code >> 4 == 4 ? REG_A : REG_B;
    e->reads |= column == CLR ? 0 : set_of(number);
    e->writes = column == TST ? 0 : set_of(number);
    if (keeps_carry) {
        add_constant(e, number, column == DEC ? -1 : column == INC ? 1 : 0, column != TST);
    }
    return column != ROR && column != ROL;
}

typedef enum binary_kind { OTHER, LOAD, LOGIC, TEST_BITS, COMPARE, SUBTRACT, ADD } binary_kind;

typedef struct binary {
    binary_kind kind;
    unsigned number;
} binary;

// $80-$FF and the prefixed pages, whatever their addressing mode.
static binary binary_of(unsigned code) {
    static const binary_kind on_accumulators[16] = {
        [0x0] = SUBTRACT, [0x1] = COMPARE, [0x4] = LOGIC, [0x5] = TEST_BITS,
        [0x6] = LOAD,     [0x8] = LOGIC,   [0xA] = LOGIC, [0xB] = ADD,
    };
    switch (code & 0xFFCF) {
    case 0x83:
        return (binary){SUBTRACT, REG_D};
    case 0xC3:
        return (binary){ADD, REG_D};
    case 0x8C:
        return (binary){COMPARE, REG_X};
    case 0x1083:
        return (binary){COMPARE, REG_D};
    case 0x108C:
        return (binary){COMPARE, REG_Y};
    case 0x1183:
        return (binary){COMPARE, REG_U};
    case 0xCC:
        return (binary){LOAD, REG_D};
    case 0x8E:
        return (binary){LOAD, REG_X};
    case 0x108E:
        return (binary){LOAD, REG_Y};
    case 0xCE:
        return (binary){LOAD, REG_U};
    default:
        return (binary){code > 0xFF ? OTHER : on_accumulators[code & 15],
                        (code & 0x40) != 0 ? REG_B : REG_A};
    }
}

static bool read_binary(const wv_opcode *opcode, const uint8_t *operand, effect *e) {
    binary b = binary_of(opcode->code);
    e->reads |= b.kind == LOAD ? 0 : set_of(b.number);
    e->writes = b.kind == COMPARE || b.kind == TEST_BITS ? 0 : set_of(b.number);
    e->flags_set = b.kind >= COMPARE ? NZVC : NZV;
    bool is_byte = opcode->mode == WV_MODE_IMMEDIATE8;
    if (b.kind >= COMPARE && (is_byte || opcode->mode == WV_MODE_IMMEDIATE16)) {
        int value = is_byte ? (int8_t)operand[0] : word_at(operand);
        add_constant(e, b.number, b.kind == ADD ? value : -value, b.kind != COMPARE);
    }
    return b.kind != OTHER;
}

// Only a short offset from the register itself.
static bool read_lea(unsigned number, const uint8_t *operand, effect *e) {
    bool is_five_bits = operand[0] < 0x80;
    int offset = is_five_bits ? ((operand[0] & 0x1F) ^ 0x10) - 0x10 : (int8_t)operand[1];
    e->writes = set_of(number);
    e->flags_set = number == REG_U ? 0 : WV_CC_Z;
    add_constant(e, number, offset, true);
    return e->reads == e->writes && (is_five_bits || (operand[0] & 0x1F) == 0x08);
}

static bool read_operation(const wv_opcode *opcode, const uint8_t *operand, effect *e) {
    enum { NOP = 0x12, LBRA = 0x16, EXG = 0x1E, TFR, LEAX = 0x30, LEAY, LEAU = 0x33, MUL = 0x3D };
    unsigned code = opcode->code;
    switch (code) {
    case NOP:
        return true;
    case EXG:
    case TFR: { // of a register with itself, to pass the time
        unsigned number = operand[0] & 15U;
        return number == operand[0] >> 4 && (number <= REG_U || number == REG_A || number == REG_B);
    }
    case LEAX:
    case LEAY:
    case LEAU:
        return read_lea(code == LEAU ? REG_U : REG_X + (code & 1), operand, e);
    case MUL:
        e->reads = e->writes = set_of(REG_D);
        e->flags_set = WV_CC_Z | WV_CC_C;
        return true;
    default:
        break;
    }
    if (code == LBRA || (code & 0xF0) == 0x20) {
        read_branch(opcode, operand, e);
        return true;
    }
    if ((code & 0x80) != 0) {
        return read_binary(opcode, operand, e);
    }
    return (code < 0x10 || (code >= 0x40 && code < 0x80)) && read_unary(code, e);
}

static effect effect_at(const uint8_t *bytes, size_t offset) {
    enum { LONGEST_INSTRUCTION = 5 };
    if (offset + LONGEST_INSTRUCTION > WV_LOOP_BYTES) {
        return (effect){0};
    }
    bytes += offset;
    bool has_prefix = bytes[0] == 0x10 || bytes[0] == 0x11;
    const wv_opcode *opcode = wv_opcode_find(has_prefix ? (uint16_t)word_at(bytes) : bytes[0]);
    effect e = {.size = has_prefix ? 2 : 1};
    const uint8_t *operand = bytes + e.size;
    bool is_known = opcode != NULL && read_operand(opcode->mode, operand, &e) &&
                    read_operation(opcode, operand, &e);
    return is_known ? e : (effect){0};
}

int wv_loop_find_head(const uint8_t *bytes) {
    size_t offset = 0;
    for (size_t i = 0; i < WV_LONGEST_LOOP; i++) {
        effect e = effect_at(bytes, offset);
        offset += e.size;
        int back = -e.distance - (int)offset;
        if (e.size == 0 || (e.is_branch && back >= 0)) {
            return e.size != 0 && back < WV_LOOP_BYTES ? back : -1;
        }
    }
    return -1;
}

// A register whose value passes from one turn to the next must be a counter: one instruction steps
// it, and nothing else touches it but to compare it with a constant.
static bool find_counters(const effect *effects, wv_loop *loop) {
    unsigned written = 0, inherited = 0;
    for (size_t i = 0; i < loop->count; i++) {
        inherited |= effects[i].reads & ~written;
        written |= effects[i].writes;
    }
    unsigned carried = inherited & written;
    for (size_t i = 0; i < loop->count; i++) {
        const effect *e = &effects[i];
        if (((e->reads | e->writes) & carried) == 0) {
            continue;
        }
        wv_loop_instruction *instruction = &loop->instructions[i];
        unsigned steps = 0;
        for (const effect *other = effects; other < effects + loop->count; other++) {
            if (((other->reads | other->writes) & e->reads) == 0) {
                continue;
            }
            if (!other->has_subject || other->subject != e->subject) {
                return false;
            }
            steps += other->keeps_sum;
            instruction->step = (int16_t)(other->keeps_sum ? other->addend : instruction->step);
        }
        if (!e->has_subject || steps != 1) {
            return false;
        }
        instruction->counter = (uint8_t)e->subject;
        instruction->pivot = (uint16_t)-e->addend;
        instruction->takes_step = e->keeps_sum;
    }
    return true;
}

// Each flag that a branch tests must come from the same turn, or from before the loop.
static bool trace_flags(const effect *effects, wv_loop *loop) {
    unsigned set_anywhere = 0, inherited = 0;
    for (size_t i = 0; i < loop->count; i++) {
        unsigned wanted = effects[i].flags_used;
        for (size_t source = i; source-- > 0;) {
            loop->instructions[source].flags_tested |=
                (uint8_t)(wanted & effects[source].flags_set);
            wanted &= ~effects[source].flags_set;
        }
        inherited |= wanted;
        set_anywhere |= effects[i].flags_set;
    }
    return (inherited & set_anywhere) == 0;
}

bool wv_loop_read(const uint8_t *bytes, wv_loop *loop) {
    effect effects[WV_LONGEST_LOOP];
    size_t offset = 0;
    for (loop->count = 0; loop->count < WV_LONGEST_LOOP;) {
        effect e = effects[loop->count] = effect_at(bytes, offset);
        loop->instructions[loop->count++] =
            (wv_loop_instruction){.offset = (uint8_t)offset, .counter = WV_NO_COUNTER};
        offset += e.size;
        if (e.size == 0) {
            return false;
        }
        if (e.is_branch && e.distance == -(int)offset) {
            return find_counters(effects, loop) && trace_flags(effects, loop);
        }
    }
    return false;
}

// The flags of a sum or a difference change only where the value crosses one of five boundaries,
// and Z only at the first two.
uint64_t wv_loop_like_turns(const wv_loop_instruction *instruction, unsigned value) {
    uint64_t turns = UINT64_MAX;
    if (instruction->flags_tested == 0 || instruction->step == 0) {
        return turns;
    }
    unsigned sign = instruction->counter >= REG_A ? 0x80 : 0x8000;
    unsigned pivot = instruction->pivot;
    const unsigned boundaries[] = {pivot, pivot + 1, pivot ^ sign, 0, sign};
    bool rises = instruction->step > 0;
    unsigned stride = (unsigned)(rises ? instruction->step : -instruction->step);
    for (size_t i = 0; i < (instruction->flags_tested == WV_CC_Z ? 2U : 5U); i++) {
        unsigned room =
            (rises ? boundaries[i] - 1 - value : value - boundaries[i]) & (2 * sign - 1);
        turns = room / stride < turns ? room / stride : turns;
    }
    return turns;
}
