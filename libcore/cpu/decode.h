// What one instruction does to registers and memory, for the tools that reason about code.
#ifndef WV_CPU_DECODE_H
#define WV_CPU_DECODE_H

#include "cpu/opcodes.h"

#include <wyvern/cpu.h>
#include <wyvern/disassemble.h>

// A set of registers and flags. PC is in none: see `flow`.
typedef unsigned wv_register_set;

enum {
    WV_REGISTER_A = 1 << 0,
    WV_REGISTER_B = 1 << 1,
    WV_REGISTER_DP = 1 << 2,
    WV_REGISTER_X = 1 << 3, // Y, U and S follow, in the order of an index post-byte
    WV_REGISTER_Y = 1 << 4,
    WV_REGISTER_U = 1 << 5,
    WV_REGISTER_S = 1 << 6,
    WV_REGISTER_D = WV_REGISTER_A | WV_REGISTER_B,

    WV_FLAG_SHIFT = 8, // of CC's bits, within a set
    WV_FLAG_C = WV_CC_C << WV_FLAG_SHIFT,
    WV_FLAG_V = WV_CC_V << WV_FLAG_SHIFT,
    WV_FLAG_Z = WV_CC_Z << WV_FLAG_SHIFT,
    WV_FLAG_N = WV_CC_N << WV_FLAG_SHIFT,
    WV_FLAG_H = WV_CC_H << WV_FLAG_SHIFT,
    WV_REGISTER_CC = 0xFF << WV_FLAG_SHIFT,

    WV_EVERY_REGISTER = WV_REGISTER_CC | 0x7F,
};

// An instruction without its register or condition. The names are those of opcode_table.h.
// clang-format off
typedef enum wv_operation {
    WV_OP_undocumented,
    WV_OP_abx, WV_OP_adc8, WV_OP_add16, WV_OP_add8, WV_OP_and8, WV_OP_andcc, WV_OP_asl, WV_OP_asr,
    WV_OP_bit8, WV_OP_branch, WV_OP_bsr, WV_OP_clr, WV_OP_cmp16, WV_OP_cmp8, WV_OP_com, WV_OP_cwai,
    WV_OP_daa, WV_OP_dec, WV_OP_eor8, WV_OP_exg, WV_OP_inc, WV_OP_jmp, WV_OP_jsr, WV_OP_ld16,
    WV_OP_ld8, WV_OP_lea, WV_OP_lsr, WV_OP_mul, WV_OP_neg, WV_OP_nop, WV_OP_or8, WV_OP_orcc,
    WV_OP_psh, WV_OP_pul, WV_OP_rol, WV_OP_ror, WV_OP_rti, WV_OP_rts, WV_OP_sbc8, WV_OP_sex,
    WV_OP_st16, WV_OP_st8, WV_OP_sub16, WV_OP_sub8, WV_OP_swi, WV_OP_sync, WV_OP_tfr, WV_OP_tst,
    WV_OPERATION_COUNT,
} wv_operation;
// clang-format on

typedef struct wv_decoded {
    wv_operation operation; // an undocumented one, by opcode or post-byte, may do anything
    wv_mode mode;
    wv_flow flow;
    uint8_t size;
    wv_register_set subject; // named by the mnemonic: A for LDA, S for PSHS; 0 for INC of memory

    // Everything, with the registers that make its address. Those of a call are not the callee's.
    wv_register_set reads, writes;

    // The operand in memory. The stack's bytes are not one, and nor is where LEA or JMP points.
    bool reads_memory, writes_memory;
    uint8_t width; // of the operand, in bytes

    wv_register_set base, offset; // of an indexed address
    int8_t step;                  // by which `base` is moved: -2 to 2
    bool is_indirect;

    // `address` is the extended or PC-relative address, or a branch's target. Under `is_indirect`
    // it is that of the pointer.
    bool has_address;
    uint16_t address;

    // The immediate value, the constant offset, the low byte of a direct address, or the post-byte
    // of TFR, EXG, a push or a pull.
    int32_t value;

    // TFR and EXG: the first register, and the second. A push or a pull has its list in `source`.
    wv_register_set source, destination;
} wv_decoded;

// Decodes the instruction that starts `bytes` and sits at `address`.
wv_decoded wv_decode(const uint8_t bytes[WV_LONGEST_INSTRUCTION], uint16_t address);

// Whether it is a branch, jump or call that goes to `address` itself.
static inline bool wv_has_fixed_target(const wv_decoded *instruction) {
    return instruction->flow != WV_FLOW_NEXT && instruction->has_address &&
           !instruction->is_indirect;
}

#endif
