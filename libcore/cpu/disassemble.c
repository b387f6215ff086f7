#include <wyvern/disassemble.h>

#include "cpu/opcodes.h"
#include "support/compiler.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct decoder {
    const uint8_t *bytes;
    uint16_t address;
    wv_instruction out;
} decoder;

static unsigned take8(decoder *d) {
    return d->bytes[d->out.size++];
}

static unsigned take16(decoder *d) {
    unsigned high = take8(d);
    return high << 8 | take8(d);
}

static int take_offset(decoder *d, bool wide) {
    return wide ? (int)(take16(d) ^ 0x8000) - 0x8000 : (int)(take8(d) ^ 0x80) - 0x80;
}

static WV_PRINTF(2, 3) void say(decoder *d, const char *format, ...) {
    size_t length = strlen(d->out.operand);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(d->out.operand + length, sizeof d->out.operand - length, format, arguments);
    va_end(arguments);
}

static void say_target(decoder *d, const char *force, unsigned target) {
    d->out.has_target = true;
    d->out.target = (uint16_t)target;
    say(d, "%s$%04X", force, d->out.target);
}

static void say_relative(decoder *d, const char *force, int offset) {
    say_target(d, force, (unsigned)(d->address + d->out.size + offset));
}

static bool fits(int value, int bits) {
    return value >= -(1 << (bits - 1)) && value < 1 << (bits - 1);
}

// A size is forced wherever an assembler might choose a shorter one.
static void say_offset(decoder *d, bool wide, bool indirect, char base) {
    int offset = take_offset(d, wide);
    if (wide && !fits(offset, 10)) {
        say_target(d, "", (unsigned)offset); // more likely a table than a field
        say(d, ",%c", base);
    } else if (wide) {
        say(d, "%s%d,%c", fits(offset, 8) ? ">" : "", offset, base);
    } else {
        say(d, "%s%d,%c", offset == 0 || (!indirect && fits(offset, 5)) ? "<" : "", offset, base);
    }
}

static bool decode_indexed(decoder *d) {
    unsigned post_byte = take8(d);
    char base = "xyus"[post_byte >> 5 & 3];
    if (post_byte < 0x80) {
        int offset = (int)((post_byte & 0x1F) ^ 0x10) - 0x10;
        say(d, "%s%d,%c", offset == 0 ? "<<" : "", offset, base);
        return true;
    }

    static const char *const before_base[16] = {
        ",", ",", ",-", ",--", ",", "b,", "a,", [0xB] = "d,",
    };
    static const char *const after_base[2] = {"+", "++"};
    unsigned form = post_byte & 0x0F;
    bool indirect = (post_byte & 0x10) != 0;
    if (indirect && (form == 0x0 || form == 0x2)) {
        return false;
    }
    say(d, "%s", indirect ? "[" : "");
    if (before_base[form] != NULL) {
        say(d, "%s%c%s", before_base[form], base, form < 2 ? after_base[form] : "");
    } else if (form == 0x8 || form == 0x9) {
        say_offset(d, form == 0x9, indirect, base);
    } else if (form == 0xC || form == 0xD) {
        // The register bits are ignored here, so those bytes reassemble with them clear.
        int offset = take_offset(d, form == 0xD);
        say_relative(d, form == 0xC ? "<" : abs(offset) <= 130 ? ">" : "", offset);
        say(d, ",pcr");
    } else if (post_byte == 0x9F) {
        say_target(d, "", take16(d));
    } else {
        return false;
    }
    say(d, "%s", indirect ? "]" : "");
    return true;
}

static bool decode_pair(decoder *d, bool exchanges) {
    static const char *const names[16] = {
        "d", "x", "y", "u", "s", "pc", [8] = "a", "b", "cc", "dp",
    };
    enum { PC = 5 };
    unsigned pair = take8(d);
    unsigned from = pair >> 4;
    unsigned to = pair & 0x0F;
    if (names[from] == NULL || names[to] == NULL || (from < 8) != (to < 8)) {
        return false;
    }
    if (to == PC || (exchanges && from == PC)) {
        d->out.flow = WV_FLOW_JUMP;
    }
    say(d, "%s,%s", names[from], names[to]);
    return true;
}

static void decode_register_list(decoder *d, bool on_s, bool pulls) {
    const char *const names[8] = {"cc", "a", "b", "dp", "x", "y", on_s ? "u" : "s", "pc"};
    unsigned mask = take8(d);
    if (mask == 0) {
        say(d, "#0");
    }
    for (unsigned bit = 0; bit < 8; bit++) {
        if ((mask >> bit & 1) != 0) {
            say(d, "%s%s", d->out.operand[0] != '\0' ? "," : "", names[bit]);
        }
    }
    if (pulls && mask >= 0x80) {
        d->out.flow = on_s ? WV_FLOW_RETURN : WV_FLOW_JUMP;
    }
}

static bool decode_operand(decoder *d, const wv_opcode *opcode) {
    switch (opcode->mode) {
    case WV_MODE_INHERENT:
        break;
    case WV_MODE_IMMEDIATE8:
        say(d, "#$%02X", take8(d));
        break;
    case WV_MODE_IMMEDIATE16:
        say(d, "#$%04X", take16(d));
        break;
    case WV_MODE_DIRECT:
        say(d, "<$%02X", take8(d));
        break;
    case WV_MODE_EXTENDED: {
        unsigned target = take16(d);
        say_target(d, target < 0x100 ? ">" : "", target);
        break;
    }
    case WV_MODE_RELATIVE8:
    case WV_MODE_RELATIVE16:
        say_relative(d, "", take_offset(d, opcode->mode == WV_MODE_RELATIVE16));
        break;
    case WV_MODE_INDEXED:
        return decode_indexed(d);
    case WV_MODE_PAIR:
        return decode_pair(d, strcmp(opcode->mnemonic, "exg") == 0);
    case WV_MODE_STACK_S:
    case WV_MODE_STACK_U:
        decode_register_list(d, opcode->mode == WV_MODE_STACK_S, (opcode->code & 1) != 0);
        break;
    }
    return true;
}

static wv_flow flow_of(const wv_opcode *opcode) {
    static const struct {
        char mnemonic[5];
        wv_flow flow;
    } transfers[] = {
        {"jmp", WV_FLOW_JUMP},   {"bra", WV_FLOW_JUMP},   {"lbra", WV_FLOW_JUMP},
        {"jsr", WV_FLOW_CALL},   {"bsr", WV_FLOW_CALL},   {"lbsr", WV_FLOW_CALL},
        {"swi", WV_FLOW_CALL},   {"swi2", WV_FLOW_CALL},  {"swi3", WV_FLOW_CALL},
        {"rts", WV_FLOW_RETURN}, {"rti", WV_FLOW_RETURN},
    };
    for (size_t i = 0; i < WV_COUNT_OF(transfers); i++) {
        if (strcmp(opcode->mnemonic, transfers[i].mnemonic) == 0) {
            return transfers[i].flow;
        }
    }
    bool relative = opcode->mode == WV_MODE_RELATIVE8 || opcode->mode == WV_MODE_RELATIVE16;
    return relative ? WV_FLOW_BRANCH : WV_FLOW_NEXT;
}

wv_instruction wv_disassemble(const uint8_t bytes[WV_LONGEST_INSTRUCTION], uint16_t address) {
    decoder d = {.bytes = bytes, .address = address};
    bool prefixed = bytes[0] == 0x10 || bytes[0] == 0x11;
    const wv_opcode *opcode = wv_opcode_find((uint16_t)(prefixed ? take16(&d) : take8(&d)));
    if (opcode != NULL) {
        memcpy(d.out.mnemonic, opcode->mnemonic, sizeof opcode->mnemonic);
        d.out.cycles = (uint8_t)wv_opcode_cycles(opcode, bytes[d.out.size]);
        d.out.max_cycles = (uint8_t)(d.out.cycles + wv_opcode_extra_cycles(opcode));
        d.out.flow = flow_of(opcode);
        if (decode_operand(&d, opcode)) {
            return d.out;
        }
    }

    d.out = (wv_instruction){.mnemonic = "fcb", .size = opcode != NULL ? d.out.size : 1};
    for (unsigned i = 0; i < d.out.size; i++) {
        say(&d, "%s$%02X", i > 0 ? "," : "", bytes[i]);
    }
    return d.out;
}
