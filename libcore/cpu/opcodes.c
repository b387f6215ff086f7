#include "cpu/opcodes.h"

#include "support/compiler.h"

#include <stdlib.h>

const wv_opcode wv_opcodes[] = {
#define OPCODE(code, mnemonic, mode, cycles, operation, argument)                                  \
    {code, #mnemonic, cycles, WV_MODE_##mode},
#define UNDOCUMENTED(code, mode, operation, argument)
#include "cpu/opcode_table.h"
};

const size_t wv_opcode_count = WV_COUNT_OF(wv_opcodes);

static int compare_code(const void *code, const void *opcode) {
    return *(const uint16_t *)code - ((const wv_opcode *)opcode)->code;
}

const wv_opcode *wv_opcode_find(uint16_t code) {
    return bsearch(&code, wv_opcodes, wv_opcode_count, sizeof wv_opcodes[0], compare_code);
}

static unsigned indexed_cycles(uint8_t post_byte) {
    // By the low four bits: ,R+ ,R++ ,-R ,--R ,R B,R A,R - n8,R n16,R - D,R n8,PC n16,PC - [n16]
    static const uint8_t added[16] = {2, 3, 2, 3, 0, 1, 1, 0, 1, 4, 0, 4, 1, 5, 0, 2};
    if ((post_byte & 0x80) == 0) {
        return 1;
    }
    return added[post_byte & 0x0F] + ((post_byte & 0x10) != 0 ? 3U : 0U);
}

static unsigned stacked_bytes(uint8_t mask) {
    unsigned bytes = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
        if ((mask >> bit & 1) != 0) {
            bytes += bit < 4 ? 1 : 2;
        }
    }
    return bytes;
}

unsigned wv_opcode_cycles(const wv_opcode *opcode, uint8_t post_byte) {
    switch (opcode->mode) {
    case WV_MODE_INDEXED:
        return opcode->cycles + indexed_cycles(post_byte);
    case WV_MODE_STACK_S:
    case WV_MODE_STACK_U:
        return opcode->cycles + stacked_bytes(post_byte);
    default:
        return opcode->cycles;
    }
}

unsigned wv_opcode_extra_cycles(const wv_opcode *opcode) {
    enum { RTI = 0x3B, LBHI = 0x1022, LBLE = 0x102F };
    if (opcode->code == RTI) {
        return 9;
    }
    return opcode->code >= LBHI && opcode->code <= LBLE ? 1 : 0;
}
