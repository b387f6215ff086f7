#include "cpu/decode.h"

enum {
    NZ = WV_FLAG_N | WV_FLAG_Z,
    NZV = NZ | WV_FLAG_V,
    NZC = NZ | WV_FLAG_C,
    NZVC = NZV | WV_FLAG_C,
    PC_IN_PAIR = 5,
    PC_IN_LIST = 0x80,
    BRA = 0x20,
    LBRA = 0x16,
};

// The table's last column: the register that it names, or the flags that a branch tests.
// clang-format off
enum {
    ARG_NONE = 0, ARG_MEMORY = 0, ARG_SWI = 0, ARG_SWI2 = 0, ARG_SWI3 = 0,
    ARG_A = WV_REGISTER_A, ARG_B = WV_REGISTER_B, ARG_D = WV_REGISTER_D, ARG_X = WV_REGISTER_X,
    ARG_Y = WV_REGISTER_Y, ARG_U = WV_REGISTER_U, ARG_S = WV_REGISTER_S,
    ARG_RA = 0, ARG_RN = 0, ARG_CC = WV_FLAG_C, ARG_CS = WV_FLAG_C, ARG_NE = WV_FLAG_Z,
    ARG_EQ = WV_FLAG_Z, ARG_VC = WV_FLAG_V, ARG_VS = WV_FLAG_V, ARG_PL = WV_FLAG_N,
    ARG_MI = WV_FLAG_N, ARG_HI = WV_FLAG_C | WV_FLAG_Z, ARG_LS = ARG_HI,
    ARG_GE = WV_FLAG_N | WV_FLAG_V, ARG_LT = ARG_GE, ARG_GT = NZV, ARG_LE = NZV,
};
// clang-format on

// The three pages of opcodes, one after another.
#define SLOT(code) ((code) < 0x100 ? (code) : (code)-0x0F00)

static const struct {
    uint8_t operation, mode;
    uint16_t argument;
} opcodes[0x300] = {
#define OPCODE(code, mnemonic, mode, cycles, operation, argument)                                  \
    [SLOT(code)] = {WV_OP_##operation, WV_MODE_##mode, ARG_##argument},
#define UNDOCUMENTED(code, mode, operation, argument)
#include "cpu/opcode_table.h"
};

// What an operation does with its subject, and with an operand in memory.
enum {
    USES_SUBJECT = 1,
    SETS_SUBJECT = 2,
    USES_OPERAND = 4,
    SETS_OPERAND = 8,

    LOADS = SETS_SUBJECT | USES_OPERAND,
    STORES = USES_SUBJECT | SETS_OPERAND,
    COMPARES = USES_SUBJECT | USES_OPERAND,
    COMBINES = COMPARES | SETS_SUBJECT,
    MODIFIES = COMBINES | SETS_OPERAND, // it has one or the other
};

// From the data sheet. A flag that it calls undefined is given as the CPU treats it.
static const struct {
    uint8_t uses;
    uint16_t reads, writes;
} operations[WV_OPERATION_COUNT] = {
    [WV_OP_abx] = {0, WV_REGISTER_X | WV_REGISTER_B, WV_REGISTER_X},
    [WV_OP_adc8] = {COMBINES, WV_FLAG_C, NZVC | WV_FLAG_H},
    [WV_OP_add16] = {COMBINES, 0, NZVC},
    [WV_OP_add8] = {COMBINES, 0, NZVC | WV_FLAG_H},
    [WV_OP_and8] = {COMBINES, 0, NZV},
    [WV_OP_asl] = {MODIFIES, 0, NZVC},
    [WV_OP_asr] = {MODIFIES, 0, NZC},
    [WV_OP_bit8] = {COMPARES, 0, NZV},
    [WV_OP_branch] = {USES_SUBJECT, 0, 0},
    [WV_OP_bsr] = {0, WV_REGISTER_S, WV_REGISTER_S},
    [WV_OP_clr] = {SETS_SUBJECT | SETS_OPERAND, 0, NZVC},
    [WV_OP_cmp16] = {COMPARES, 0, NZVC},
    [WV_OP_cmp8] = {COMPARES, 0, NZVC},
    [WV_OP_com] = {MODIFIES, 0, NZVC},
    [WV_OP_cwai] = {0, WV_EVERY_REGISTER, WV_REGISTER_CC | WV_REGISTER_S},
    [WV_OP_daa] = {0, WV_REGISTER_A | WV_FLAG_C | WV_FLAG_H, WV_REGISTER_A | NZVC},
    [WV_OP_dec] = {MODIFIES, 0, NZV},
    [WV_OP_eor8] = {COMBINES, 0, NZV},
    [WV_OP_inc] = {MODIFIES, 0, NZV},
    [WV_OP_jsr] = {0, WV_REGISTER_S, WV_REGISTER_S},
    [WV_OP_ld16] = {LOADS, 0, NZV},
    [WV_OP_ld8] = {LOADS, 0, NZV},
    [WV_OP_lea] = {SETS_SUBJECT, 0, 0},
    [WV_OP_lsr] = {MODIFIES, 0, NZC},
    [WV_OP_mul] = {0, WV_REGISTER_D, WV_REGISTER_D | WV_FLAG_Z | WV_FLAG_C},
    [WV_OP_neg] = {MODIFIES, 0, NZVC},
    [WV_OP_or8] = {COMBINES, 0, NZV},
    [WV_OP_psh] = {USES_SUBJECT | SETS_SUBJECT, 0, 0},
    [WV_OP_pul] = {USES_SUBJECT | SETS_SUBJECT, 0, 0},
    [WV_OP_rol] = {MODIFIES, WV_FLAG_C, NZVC},
    [WV_OP_ror] = {MODIFIES, WV_FLAG_C, NZC},
    [WV_OP_rti] = {0, WV_REGISTER_S, WV_EVERY_REGISTER}, // at the most
    [WV_OP_rts] = {0, WV_REGISTER_S, WV_REGISTER_S},
    [WV_OP_sbc8] = {COMBINES, WV_FLAG_C, NZVC},
    [WV_OP_sex] = {0, WV_REGISTER_B, WV_REGISTER_A | NZ},
    [WV_OP_st16] = {STORES, 0, NZV},
    [WV_OP_st8] = {STORES, 0, NZV},
    [WV_OP_sub16] = {COMBINES, 0, NZVC},
    [WV_OP_sub8] = {COMBINES, 0, NZVC},
    [WV_OP_swi] = {0, WV_EVERY_REGISTER, WV_REGISTER_CC | WV_REGISTER_S},
    [WV_OP_tst] = {COMPARES, 0, NZV},
};

typedef struct decoder {
    const uint8_t *bytes;
    uint16_t address;
    wv_decoded out;
} decoder;

static int32_t take_number(decoder *d, bool is_wide) {
    int32_t first = d->bytes[d->out.size++];
    return is_wide ? first << 8 | d->bytes[d->out.size++] : first;
}

static int32_t take_offset(decoder *d, bool is_wide) {
    int32_t sign = is_wide ? 0x8000 : 0x80;
    return (take_number(d, is_wide) ^ sign) - sign;
}

static void take_relative_address(decoder *d, bool is_wide) {
    d->out.value = take_offset(d, is_wide);
    d->out.has_address = true;
    d->out.address = (uint16_t)(d->address + d->out.size + d->out.value);
}

static void take_extended_address(decoder *d) {
    d->out.has_address = true;
    d->out.address = (uint16_t)take_number(d, true);
}

static bool decode_indexed(decoder *d) {
    static const int8_t steps[16] = {1, 2, -1, -2};
    static const uint8_t offsets[16] = {
        [0x5] = WV_REGISTER_B, [0x6] = WV_REGISTER_A, [0xB] = WV_REGISTER_D};
    wv_decoded *out = &d->out;
    unsigned post_byte = (unsigned)take_number(d, false), form = post_byte & 0x0F;
    out->base = (unsigned)WV_REGISTER_X << (post_byte >> 5 & 3);
    if (post_byte < 0x80) {
        out->value = (int32_t)((post_byte & 0x1F) ^ 0x10) - 0x10;
        return true;
    }
    out->is_indirect = (post_byte & 0x10) != 0;
    out->step = steps[form];
    out->offset = offsets[form];
    if (form == 0x8 || form == 0x9) {
        out->value = take_offset(d, form == 0x9);
    } else if (form == 0xC || form == 0xD) {
        out->base = 0;
        take_relative_address(d, form == 0xD);
    } else if (post_byte == 0x9F) {
        out->base = 0;
        take_extended_address(d);
    } else if (form == 0x7 || form == 0xA || form >= 0xE) {
        return false;
    }
    return !(out->is_indirect && (out->step == 1 || out->step == -1));
}

static bool decode_pair(decoder *d) {
    // clang-format off
    static const uint16_t named[16] = {
        WV_REGISTER_D, WV_REGISTER_X, WV_REGISTER_Y, WV_REGISTER_U, WV_REGISTER_S,
        [8] = WV_REGISTER_A, WV_REGISTER_B, WV_REGISTER_CC, WV_REGISTER_DP,
    };
    // clang-format on
    wv_decoded *out = &d->out;
    out->value = take_number(d, false);
    unsigned from = (unsigned)out->value >> 4, to = (unsigned)out->value & 0x0F;
    bool exchanges = out->operation == WV_OP_exg;
    out->source = named[from];
    out->destination = named[to];
    out->reads |= out->source | (exchanges ? out->destination : 0);
    out->writes |= out->destination | (exchanges ? out->source : 0);
    if (to == PC_IN_PAIR || (exchanges && from == PC_IN_PAIR)) {
        out->flow = WV_FLOW_JUMP;
    }
    return (named[from] != 0 || from == PC_IN_PAIR) && (named[to] != 0 || to == PC_IN_PAIR) &&
           (from < 8) == (to < 8);
}

static void decode_list(decoder *d) {
    wv_decoded *out = &d->out;
    bool is_on_s = out->subject == WV_REGISTER_S;
    const wv_register_set listed[] = {WV_REGISTER_CC,
                                      WV_REGISTER_A,
                                      WV_REGISTER_B,
                                      WV_REGISTER_DP,
                                      WV_REGISTER_X,
                                      WV_REGISTER_Y,
                                      is_on_s ? WV_REGISTER_U : WV_REGISTER_S};
    out->value = take_number(d, false);
    for (unsigned bit = 0; bit < 7; bit++) {
        out->source |= (out->value >> bit & 1) != 0 ? listed[bit] : 0;
    }
    if (out->operation == WV_OP_psh) {
        out->reads |= out->source;
        return;
    }
    out->writes |= out->source;
    if (out->value & PC_IN_LIST) {
        out->flow = is_on_s ? WV_FLOW_RETURN : WV_FLOW_JUMP;
    }
}

static bool decode_operand(decoder *d) {
    wv_decoded *out = &d->out;
    switch (out->mode) {
    case WV_MODE_INHERENT:
        break;
    case WV_MODE_IMMEDIATE8:
    case WV_MODE_IMMEDIATE16:
        out->value = take_number(d, out->mode == WV_MODE_IMMEDIATE16);
        break;
    case WV_MODE_DIRECT:
        out->value = take_number(d, false);
        out->reads |= WV_REGISTER_DP;
        break;
    case WV_MODE_EXTENDED:
        take_extended_address(d);
        break;
    case WV_MODE_RELATIVE8:
    case WV_MODE_RELATIVE16:
        take_relative_address(d, out->mode == WV_MODE_RELATIVE16);
        break;
    case WV_MODE_INDEXED:
        return decode_indexed(d);
    case WV_MODE_PAIR:
        return decode_pair(d);
    case WV_MODE_STACK_S:
    case WV_MODE_STACK_U:
        decode_list(d);
        break;
    }
    return true;
}

static wv_flow flow_of(wv_operation operation, unsigned code) {
    switch (operation) {
    case WV_OP_branch:
        return code == BRA || code == LBRA ? WV_FLOW_JUMP : WV_FLOW_BRANCH;
    case WV_OP_jmp:
        return WV_FLOW_JUMP;
    case WV_OP_bsr:
    case WV_OP_jsr:
    case WV_OP_swi:
        return WV_FLOW_CALL;
    case WV_OP_rti:
    case WV_OP_rts:
        return WV_FLOW_RETURN;
    default:
        return WV_FLOW_NEXT;
    }
}

static void add_effects(wv_decoded *out) {
    unsigned uses = operations[out->operation].uses;
    bool is_in_memory = out->mode == WV_MODE_DIRECT || out->mode == WV_MODE_INDEXED ||
                        out->mode == WV_MODE_EXTENDED;
    out->reads_memory = is_in_memory && (uses & USES_OPERAND);
    out->writes_memory = is_in_memory && (uses & SETS_OPERAND);
    out->width = out->subject <= WV_REGISTER_B ? 1 : 2;
    out->reads |= operations[out->operation].reads | out->base | out->offset |
                  (uses & USES_SUBJECT ? out->subject : 0);
    out->writes |= operations[out->operation].writes | (out->step != 0 ? out->base : 0) |
                   (uses & SETS_SUBJECT ? out->subject : 0);

    unsigned mask = (unsigned)out->value << WV_FLAG_SHIFT;
    if (out->operation == WV_OP_andcc || out->operation == WV_OP_orcc) {
        out->writes = (out->operation == WV_OP_orcc ? mask : ~mask) & WV_REGISTER_CC;
    } else if (out->operation == WV_OP_lea && out->subject <= WV_REGISTER_Y) {
        out->writes |= WV_FLAG_Z;
    } else if (out->operation == WV_OP_branch) {
        out->subject = 0;
    }
}

wv_decoded wv_decode(const uint8_t bytes[WV_LONGEST_INSTRUCTION], uint16_t address) {
    decoder d = {.bytes = bytes, .address = address};
    unsigned code = (unsigned)take_number(&d, (bytes[0] & 0xFE) == 0x10);
    d.out.operation = (wv_operation)opcodes[SLOT(code)].operation;
    d.out.mode = (wv_mode)opcodes[SLOT(code)].mode;
    d.out.subject = opcodes[SLOT(code)].argument;
    d.out.flow = flow_of(d.out.operation, code);
    bool has_opcode = d.out.operation != WV_OP_undocumented;
    if (!has_opcode || !decode_operand(&d)) {
        return (wv_decoded){.size = has_opcode ? d.out.size : 1,
                            .reads = WV_EVERY_REGISTER,
                            .writes = WV_EVERY_REGISTER};
    }
    add_effects(&d.out);
    return d.out;
}
