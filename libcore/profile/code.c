#include "profile/code.h"

#include "cpu/opcodes.h"
#include "support/compiler.h"

#include <string.h>

enum {
    LONGEST_POLLING_LOOP = 32,
    PIA0_CONTROL_A = 0xFF01, // holds the line sync flag
    PIA0_CONTROL_B = 0xFF03, // and the field sync flag
};

enum {
    REGISTER_A = 1,
    REGISTER_B = 2,
    REGISTER_X = 4, // Y, U and S follow, in the order of an index post-byte
};

typedef enum effect {
    TESTS,
    LOADS,
    MODIFIES, // its register, or memory if it names none
} effect;

// What may stand in a polling loop, by mnemonic without the register.
static const struct {
    char stem[4];
    effect effect;
} operations[] = {
    {"tst", TESTS},    {"bit", TESTS},    {"cmp", TESTS},    {"nop", TESTS},    {"ld", LOADS},
    {"lea", LOADS},    {"and", MODIFIES}, {"or", MODIFIES},  {"eor", MODIFIES}, {"sub", MODIFIES},
    {"add", MODIFIES}, {"com", MODIFIES}, {"asl", MODIFIES}, {"lsr", MODIFIES}, {"rol", MODIFIES},
    {"ror", MODIFIES}, {"inc", MODIFIES}, {"dec", MODIFIES},
};

// What is known of one turn of a loop, as far as it has been read.
typedef struct turn {
    unsigned inherited; // registers that were read before being written
    unsigned written;
    bool changes_memory, reads_sync;
} turn;

wv_instruction wv_instruction_at(const wv_machine *machine, uint16_t address) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_peek_bytes(machine, address, bytes, sizeof bytes);
    return wv_disassemble(bytes, address);
}

uint16_t wv_word_at(const wv_machine *machine, uint16_t address) {
    return (uint16_t)(wv_peek(machine, address) << 8 | wv_peek(machine, (uint16_t)(address + 1)));
}

static unsigned registers_named(char letter) {
    static const char names[] = "abxyus";
    if (letter == 'd') {
        return REGISTER_A | REGISTER_B;
    }
    return letter == '\0' ? 0 : 1U << (strchr(names, letter) - names);
}

static bool has_offset_form(uint8_t post_byte, unsigned form) {
    return (post_byte & 0x8F) == (0x80 | form);
}

static void note_index(turn *loop, uint8_t post_byte) {
    bool has_base = (post_byte & 0x8C) != 0x8C;
    unsigned base = has_base ? (unsigned)REGISTER_X << (post_byte >> 5 & 3) : 0;
    bool adds_d = has_offset_form(post_byte, 0xB);
    unsigned offset = (adds_d || has_offset_form(post_byte, 6) ? REGISTER_A : 0U) |
                      (adds_d || has_offset_form(post_byte, 5) ? REGISTER_B : 0U);
    loop->inherited |= (base | offset) & ~loop->written;
    bool steps_base = (post_byte & 0x8C) == 0x80;
    if (steps_base) {
        loop->written |= base;
    }
}

// False if a polling loop has no use for the instruction.
static bool note_operation(turn *loop, const wv_opcode *opcode, const uint8_t *operand) {
    if (opcode->mode == WV_MODE_INDEXED) {
        note_index(loop, operand[0]);
    } else if (opcode->mode == WV_MODE_EXTENDED) {
        unsigned address = (unsigned)operand[0] << 8 | operand[1];
        loop->reads_sync |= address == PIA0_CONTROL_A || address == PIA0_CONTROL_B;
    }
    for (size_t i = 0; i < WV_COUNT_OF(operations); i++) {
        size_t length = strlen(operations[i].stem);
        if (strncmp(opcode->mnemonic, operations[i].stem, length) != 0 ||
            strlen(opcode->mnemonic) > length + 1) {
            continue;
        }
        unsigned registers = registers_named(opcode->mnemonic[length]);
        if (operations[i].effect != LOADS) {
            loop->inherited |= registers & ~loop->written;
        }
        if (operations[i].effect != TESTS) {
            loop->written |= registers;
            loop->changes_memory |= registers == 0;
        }
        return true;
    }
    return false;
}

static bool may_jump(const wv_opcode *opcode) {
    return opcode->mode == WV_MODE_RELATIVE8 || opcode->mode == WV_MODE_RELATIVE16 ||
           (opcode->mode == WV_MODE_EXTENDED && strcmp(opcode->mnemonic, "jmp") == 0);
}

unsigned wv_polling_loop_size(const wv_machine *machine, uint16_t address) {
    turn loop = {0};
    unsigned size = 0;
    for (unsigned offset = 0; offset < LONGEST_POLLING_LOOP;) {
        uint16_t at = (uint16_t)(address + offset);
        uint8_t bytes[WV_LONGEST_INSTRUCTION];
        wv_peek_bytes(machine, at, bytes, sizeof bytes);
        bool has_prefix = (bytes[0] & 0xFE) == 0x10;
        const wv_opcode *opcode =
            wv_opcode_find((uint16_t)(has_prefix ? bytes[0] << 8 | bytes[1] : bytes[0]));
        if (opcode == NULL ||
            !(may_jump(opcode) || note_operation(&loop, opcode, bytes + 1 + has_prefix))) {
            break;
        }
        wv_instruction instruction = wv_disassemble(bytes, at);
        offset += instruction.size;
        if (instruction.flow == WV_FLOW_CALL) {
            break;
        }
        if (may_jump(opcode) && instruction.target == address) {
            bool repeats = !loop.changes_memory && (loop.inherited & loop.written) == 0;
            if (repeats || (loop.reads_sync && size == 0 && instruction.flow == WV_FLOW_BRANCH)) {
                size = offset;
            }
        }
        if (instruction.flow == WV_FLOW_JUMP) {
            break;
        }
    }
    return size;
}

bool wv_offsets_s(const wv_machine *machine, uint16_t address) {
    uint8_t bytes[2];
    wv_peek_bytes(machine, address, bytes, sizeof bytes);
    bool is_indirect = (bytes[1] & 0x90) == 0x90;
    bool has_base = (bytes[1] & 0x8C) != 0x8C;
    return bytes[0] == 0x32 && (bytes[1] & 0x60) == 0x60 && has_base && !is_indirect;
}

bool wv_is_long_jump(const wv_machine *machine, uint16_t address) {
    uint8_t opcode = wv_peek(machine, address);
    return opcode == 0x7E || opcode == 0x6E || opcode == 0x0E || opcode == 0x16;
}
