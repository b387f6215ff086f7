// The 6809's state, in the form that is quickest to execute on.
#ifndef WV_CPU_PROCESSOR_H
#define WV_CPU_PROCESSOR_H

#include "support/compiler.h"

#include <wyvern/cpu.h>

// In the order in which an indexed post-byte numbers them.
enum { WV_INDEX_X, WV_INDEX_Y, WV_INDEX_U, WV_INDEX_S };

// Bits of a sample of the interrupt lines. NMI's stands for an edge, the others for a level.
enum { WV_LINE_IRQ = 1 << WV_IRQ, WV_LINE_FIRQ = 1 << WV_FIRQ, WV_LINE_NMI = 1 << WV_NMI };

// The flags are kept as the raw results that set them, and are only picked apart when something
// tests them.
typedef struct wv_processor {
    size_t pc;
    unsigned a, b;
    uint32_t nz;       // N is bit 31; Z is set when bits 0-15 are clear
    unsigned carry;    // bit 8
    unsigned overflow; // bit 7
    unsigned index[4];
    uint16_t last_jump;
    uint8_t dp;
    uint8_t half_carry; // bit 4
    uint8_t masks;      // E, F and I, where CC has them
    uint8_t state;      // a wv_cpu_state
    bool nmi_armed, nmi_pending;
    bool cwai_waited;
} wv_processor;

#define WV_NEGATIVE 0x80000000U

WV_INLINE unsigned wv_pack_cc(const wv_processor *cpu) {
    return cpu->masks | (cpu->half_carry & 0x10U) << 1 | cpu->nz >> 31 << 3 |
           ((uint16_t)cpu->nz == 0 ? WV_CC_Z : 0U) | (cpu->overflow >> 6 & WV_CC_V) |
           (cpu->carry >> 8 & WV_CC_C);
}

WV_INLINE void wv_unpack_cc(wv_processor *cpu, unsigned cc) {
    cpu->masks = cc & (WV_CC_E | WV_CC_F | WV_CC_I);
    cpu->half_carry = (uint8_t)(cc >> 1);
    cpu->nz = (cc & WV_CC_N) << 28 | (~cc & WV_CC_Z);
    cpu->overflow = cc << 6;
    cpu->carry = cc << 8;
}

// The lines of a sample that CC does not mask.
WV_INLINE unsigned wv_unmasked_lines(const wv_processor *cpu, unsigned lines) {
    unsigned masked = ((cpu->masks & WV_CC_I) != 0 ? WV_LINE_IRQ : 0U) |
                      ((cpu->masks & WV_CC_F) != 0 ? WV_LINE_FIRQ : 0U);
    return lines & ~masked;
}

// Whether a sample of the lines makes the next step an interrupt entry.
WV_INLINE bool wv_interrupt_is_due(const wv_processor *cpu, unsigned lines) {
    unsigned heard = cpu->nmi_armed ? lines : lines & ~(unsigned)WV_LINE_NMI;
    return cpu->nmi_pending || wv_unmasked_lines(cpu, heard) != 0;
}

wv_registers wv_processor_registers(const wv_processor *cpu);
void wv_processor_set_registers(wv_processor *cpu, const wv_registers *registers);

// `vector` is the word at $FFFE.
void wv_processor_reset(wv_processor *cpu, uint16_t vector);

#endif
