// The documented instruction set as data, for the assembler, the disassembler and the sprite
// compiler. It is made from opcode_table.h, as the CPU is.
#ifndef WV_CPU_OPCODES_H
#define WV_CPU_OPCODES_H

#include <wyvern/status.h>

typedef enum wv_mode {
    WV_MODE_INHERENT,
    WV_MODE_IMMEDIATE8,
    WV_MODE_IMMEDIATE16,
    WV_MODE_DIRECT,
    WV_MODE_INDEXED,
    WV_MODE_EXTENDED,
    WV_MODE_RELATIVE8,
    WV_MODE_RELATIVE16,
    WV_MODE_PAIR,    // TFR and EXG
    WV_MODE_STACK_S, // PSHS and PULS
    WV_MODE_STACK_U,
} wv_mode;

typedef struct wv_opcode {
    uint16_t code; // a prefix is in the high byte
    char mnemonic[6];
    uint8_t cycles; // before what a post-byte adds
    wv_mode mode;
} wv_opcode;

// In order of code. Second names, such as LSL for ASL and BHS for BCC, are the assembler's affair.
extern const wv_opcode wv_opcodes[];
extern const size_t wv_opcode_count;

// NULL if the code is undocumented.
const wv_opcode *wv_opcode_find(uint16_t code);

// The least that the instruction takes, given the byte that follows its opcode.
unsigned wv_opcode_cycles(const wv_opcode *opcode, uint8_t post_byte);

// What a long conditional branch adds when it is taken, and RTI when it pulls every register.
unsigned wv_opcode_extra_cycles(const wv_opcode *opcode);

#endif
