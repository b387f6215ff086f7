#include "machine/random_program.h"

#include "cpu/opcodes.h"
#include "support/test.h"

#include <wyvern/disassemble.h>

#include <string.h>

enum {
    ROM_START = 0x8000,
    HANDLER = 0x3F00,
    SCREEN = 0x0400,
    SAM = 0xFFC0,

    LDA_IMMEDIATE = 0x86,
    LDA_EXTENDED = 0xB6,
    STA_EXTENDED = 0xB7,
    STD_EXTENDED = 0xFD,
    LDD_EXTENDED = 0xFC,
    LDX_IMMEDIATE = 0x8E,
    LDU_IMMEDIATE = 0xCE,
};

static unsigned below(random_program *p, unsigned limit) {
    return test_random(&p->seed) % limit;
}

// The arguments must not draw random numbers twice: their order is up to the compiler.
#define EMIT(p, ...) emit(p, (const unsigned[]){__VA_ARGS__}, COUNT_OF(((unsigned[]){__VA_ARGS__})))

static void emit(random_program *p, const unsigned *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        p->rom[p->size++] = (uint8_t)bytes[i];
    }
}

static void emit_with_word(random_program *p, unsigned opcode, unsigned word) {
    EMIT(p, opcode, word >> 8, word);
}

static void emit_store(random_program *p, unsigned address, unsigned value) {
    EMIT(p, LDA_IMMEDIATE, value);
    emit_with_word(p, STA_EXTENDED, address);
}

static unsigned interesting_address(random_program *p) {
    static const unsigned edges[] = {0x0000, 0x2000, 0x8000, 0xFF00, 0xFF20, 0xFFD8};
    switch (below(p, 8)) {
    case 0:
        return below(p, 0x10000);
    case 1: {
        unsigned edge = edges[below(p, COUNT_OF(edges))];
        return (edge + below(p, 24) - 12) & 0xFFFF;
    }
    default:
        return SCREEN + below(p, 0x200U << below(p, 5));
    }
}

static void emit_documented_instruction(random_program *p) {
    unsigned code = wv_opcodes[below(p, (unsigned)wv_opcode_count)].code;
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)below(p, 256);
    }
    bytes[0] = (uint8_t)(code >> 8);
    bytes[code > 0xFF] = (uint8_t)code;

    // Most jumps would only lose the program.
    wv_instruction instruction = wv_disassemble(bytes, 0);
    if (instruction.flow == WV_FLOW_NEXT || below(p, 16) == 0) {
        memcpy(&p->rom[p->size], bytes, instruction.size);
        p->size += instruction.size;
    }
}

static void emit_sam_write(random_program *p) {
    enum { V = 0, F = 3, P1 = 10, R0, R1, M0, M1, TY };
    static const unsigned bits[] = {V,  V + 1, V + 2, V,  V + 1, V + 2, F, F + 6,
                                    P1, R0,    R0,    R1, M0,    M1,    TY};
    unsigned bit = bits[below(p, COUNT_OF(bits))];
    bool usual = bit == M1;
    bool value = bit < F || bit == R0 || below(p, 4) == 0 ? below(p, 2) != 0 : usual;
    emit_with_word(p, below(p, 8) == 0 ? STD_EXTENDED : STA_EXTENDED, SAM + bit * 2 + value);
}

static void emit_pia_access(random_program *p) {
    unsigned address = 0xFF00 + (below(p, 4) == 0 ? below(p, 64) : below(p, 4));
    if (below(p, 2) == 0) {
        emit_with_word(p, below(p, 4) == 0 ? LDD_EXTENDED : LDA_EXTENDED, address);
    } else {
        emit_store(p, address, below(p, 4) == 0 ? below(p, 256) : 0x34 + below(p, 4));
    }
}

// Pushes or stores across a stretch of the screen, so that the beam is met somewhere.
static void emit_screen_loop(random_program *p) {
    emit_with_word(p, LDU_IMMEDIATE, interesting_address(p));
    EMIT(p, 0xC6, below(p, 64) + 1); // ldb #count
    if (below(p, 2) == 0) {
        EMIT(p, 0x36, below(p, 256), 0x12, 0x12); // pshu, nop, nop
    } else {
        EMIT(p, 0xED, 0xC4, 0x33, 0x40 + below(p, 32)); // std ,u; leau n,u
    }
    EMIT(p, 0x4C, 0x5A, 0x26, 0xF8); // inca; decb; bne
}

// Changes the colour set about once a line, and writes to the screen while the beam lags over that.
static void emit_raster_loop(random_program *p) {
    emit_with_word(p, LDU_IMMEDIATE, interesting_address(p));
    EMIT(p, 0xC6, below(p, 256)); // ldb #count
    size_t head = p->size;
    EMIT(p, LDA_EXTENDED, 0xFF, 0x22, 0x88, 0x08, STA_EXTENDED, 0xFF, 0x22);
    EMIT(p, 0x6C, 0xC4, 0x33, 0xC8, below(p, 64)); // inc ,u; leau n,u
    for (unsigned count = below(p, 24); count > 0; count--) {
        EMIT(p, 0x12); // nop
    }
    EMIT(p, 0x5A, 0x26, (unsigned)(head - p->size - 3)); // decb; bne
}

// Changes a bit of the instruction that follows, where the program is running in RAM.
static void emit_patch(random_program *p) {
    unsigned offset = below(p, 2);
    EMIT(p, 0xA6, 0x8C, 5 + offset);                      // lda n,pc
    EMIT(p, 0x88, 1U << below(p, 8), 0xA7, 0x8C, offset); // eora #bit; sta n,pc
    emit_documented_instruction(p);
}

// One instruction of a loop that only reads and counts, or of one that nearly does.
static void emit_loop_instruction(random_program *p) {
    static const unsigned one_byte[] = {0x12, 0x3D, 0x4A, 0x5A, 0x4C, 0x5C, 0x4D, 0x5D,
                                        0x4F, 0x44, 0x58, 0x49, 0x53, 0x3A, 0x19};
    static const unsigned with_byte[] = {0x80, 0x81, 0x84, 0x85, 0x86, 0x89, 0x8B,
                                         0xC0, 0xC1, 0xC6, 0xCB, 0x96, 0x0D, 0x21};
    static const unsigned with_word[] = {0x83, 0xC3, 0x8C, 0xCC, 0x8E};
    static const unsigned reads[] = {0xB6, 0xF6, 0x7D, 0xB5, 0xFC, 0xB1, 0xBC, 0xFB};
    unsigned choice = below(p, 20);
    unsigned number = below(p, 3) == 0 ? below(p, 0x10000) : below(p, 7) - 3;
    if (choice < 5) {
        EMIT(p, one_byte[below(p, COUNT_OF(one_byte))]);
    } else if (choice < 9) {
        EMIT(p, with_byte[below(p, COUNT_OF(with_byte))], number);
    } else if (choice < 11) {
        emit_with_word(p, with_word[below(p, COUNT_OF(with_word))], number);
    } else if (choice < 14) {
        EMIT(p, 0x30 + choice % 2, choice % 2 * 0x20 + (number & 0x1F)); // leax n,x; leay n,y
    } else if (choice < 18) {
        unsigned address = 0xFF00 + (below(p, 4) == 0 ? below(p, 0x100) : below(p, 4));
        emit_with_word(p, reads[below(p, COUNT_OF(reads))], address);
    } else if (choice < 19) {
        EMIT(p, 0xA6, below(p, 2) == 0 ? number & 0x7F : 0x80 + (number & 0x66)); // lda indexed
    } else {
        EMIT(p, 0x22 + below(p, 14), number & 3); // a way out, or over the next instruction
    }
}

// The machine skips the turns of such loops.
static void emit_quiet_loop(random_program *p) {
    size_t head = p->size;
    for (unsigned count = below(p, 4) + 1; count > 0; count--) {
        emit_loop_instruction(p);
    }
    unsigned condition = below(p, 2) == 0 ? 0x26 : 0x20 + below(p, 16);
    if (below(p, 8) == 0 && condition != 0x20) {
        EMIT(p, 0x10);
        emit_with_word(p, condition, (unsigned)(head - p->size - 3));
    } else {
        EMIT(p, condition, (unsigned)(head - p->size - 2));
    }
}

static void emit_fragment(random_program *p) {
    unsigned choice = below(p, 100);
    if (choice < 20 && p->has_quiet_loops) {
        emit_quiet_loop(p);
    } else if (choice < 22 && choice >= 20) {
        emit_raster_loop(p);
    } else if (choice < 25 && choice >= 22) {
        emit_patch(p);
    } else if (choice < 55) {
        emit_documented_instruction(p);
    } else if (choice < 63) {
        emit_with_word(p, choice < 60 ? LDX_IMMEDIATE : LDU_IMMEDIATE, interesting_address(p));
    } else if (choice < 73) {
        emit_pia_access(p);
    } else if (choice < 76) {
        EMIT(p, LDA_EXTENDED, 0xFF, 0x22, 0x88, 0x08, STA_EXTENDED, 0xFF, 0x22); // flip CSS
    } else if (choice < 79) {
        emit_store(p, 0xFF22, below(p, 256));
    } else if (choice < 84) {
        emit_sam_write(p);
    } else if (choice < 92) {
        emit_screen_loop(p);
    } else if (choice < 95) {
        EMIT(p, 0x8D, 0x02, 0x20 + below(p, 16), 0x01, 0x39); // bsr to an rts that a branch skips
    } else if (choice < 98) {
        EMIT(p, choice == 95 ? 0x1A : 0x1C, choice == 95 ? 0x50 : 0xAF); // orcc, andcc
    } else {
        p->rom[p->size++] = (uint8_t)below(p, 256);
    }
}

void random_program_make(random_program *p, uint64_t seed) {
    p->seed = seed;
    for (size_t i = 0; i < sizeof p->ram; i += 2) {
        unsigned word = below(p, 0x10000);
        p->ram[i] = (uint8_t)word;
        p->ram[i + 1] = (uint8_t)(word >> 8);
    }
    memcpy(p->rom, p->ram, sizeof p->rom);

    p->has_quiet_loops = below(p, 2) == 0;
    p->size = 0;
    emit_store(p, SAM + 0x1D, 0);
    emit_store(p, SAM + 0x09, 0); // the screen at $0400
    emit_store(p, 0xFF22, 0xF8);
    emit_store(p, 0xFF23, 0x34);

    // Some programs change modes all the time, and others repeat a few fragments.
    size_t end = (size_t)(HANDLER - 64) >> below(p, 8);
    size_t loop = p->size;
    for (p->start_count = 0; p->size < end; emit_fragment(p)) {
        p->starts[p->start_count++] = (uint16_t)p->size;
    }
    emit_with_word(p, 0x16, (unsigned)(loop - p->size - 3)); // lbra

    p->size = HANDLER;
    emit_with_word(p, LDA_EXTENDED, 0xFF00);
    emit_with_word(p, LDA_EXTENDED, 0xFF02);
    EMIT(p, 0x3B); // rti
    for (p->size = WV_ROM_SIZE - 16; p->size < WV_ROM_SIZE - 2;) {
        EMIT(p, (ROM_START + HANDLER) >> 8, 0);
    }
    EMIT(p, ROM_START >> 8, 0);
    memcpy(&p->ram[0x4000], p->rom, sizeof p->rom);
    memcpy(&p->ram[ROM_START], p->rom, sizeof p->rom);
}

wv_machine *random_program_load(const random_program *p, wv_model model) {
    wv_machine *machine;
    assert_int_equal(wv_machine_create(model, &machine), WV_OK);
    assert_int_equal(wv_machine_set_rom(machine, p->rom, sizeof p->rom), WV_OK);
    assert_int_equal(wv_machine_load_ram(machine, 0, p->ram, wv_model_describe(model)->ram_size),
                     WV_OK);
    wv_machine_reset(machine);
    return machine;
}

wv_registers random_program_restart(random_program *p) {
    wv_registers registers = {0};
    unsigned copy = below(p, 3) == 0 ? 0x4000 : ROM_START;
    registers.pc = (uint16_t)(copy + p->starts[below(p, (unsigned)p->start_count)]);
    if (below(p, 32) == 0) {
        registers.pc = (uint16_t)interesting_address(p);
    }
    registers.x = (uint16_t)interesting_address(p);
    registers.y = (uint16_t)interesting_address(p);
    registers.s = (uint16_t)(below(p, 4) == 0 ? interesting_address(p) : 0x0300);
    registers.dp = (uint8_t)(interesting_address(p) >> 8);
    registers.cc = (uint8_t)below(p, 256);
    return registers;
}
