// One 6809 instruction as text that the assembler turns back into the same bytes, but for the two
// post-byte bits that the CPU ignores in the PC-relative forms.
#ifndef WYVERN_DISASSEMBLE_H
#define WYVERN_DISASSEMBLE_H

#include <wyvern/status.h>

enum { WV_LONGEST_INSTRUCTION = 5 };

// Where control goes after an instruction.
typedef enum wv_flow {
    WV_FLOW_NEXT,   // on to the next instruction
    WV_FLOW_BRANCH, // a conditional branch
    WV_FLOW_JUMP,   // JMP, BRA, LBRA, or TFR, EXG or PULU into PC
    WV_FLOW_CALL,   // JSR, BSR, LBSR, or a software interrupt
    WV_FLOW_RETURN, // RTS, RTI, or PULS with PC
} wv_flow;

typedef struct wv_instruction {
    char mnemonic[8]; // lower case; "fcb" for bytes that are no documented instruction
    char operand[32];
    uint8_t size;
    uint8_t cycles;     // the least that it takes; 0 for "fcb"
    uint8_t max_cycles; // more than `cycles` for a long conditional branch and RTI
    wv_flow flow;
    bool has_target; // the operand holds `target`, written as $XXXX, which a caller may name
    uint16_t target;
} wv_instruction;

// Decodes the instruction that starts `bytes` and sits at `address`.
WV_API wv_instruction wv_disassemble(const uint8_t bytes[WV_LONGEST_INSTRUCTION], uint16_t address);

#endif
