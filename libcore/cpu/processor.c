#include "cpu/processor.h"

wv_registers wv_processor_registers(const wv_processor *cpu) {
    return (wv_registers){
        .pc = (uint16_t)cpu->pc,
        .x = (uint16_t)cpu->index[WV_INDEX_X],
        .y = (uint16_t)cpu->index[WV_INDEX_Y],
        .u = (uint16_t)cpu->index[WV_INDEX_U],
        .s = (uint16_t)cpu->index[WV_INDEX_S],
        .a = (uint8_t)cpu->a,
        .b = (uint8_t)cpu->b,
        .dp = cpu->dp,
        .cc = (uint8_t)wv_pack_cc(cpu),
    };
}

void wv_processor_set_registers(wv_processor *cpu, const wv_registers *registers) {
    if (registers->pc != cpu->pc) {
        cpu->state = WV_CPU_RUNNING;
    }
    cpu->pc = registers->pc;
    cpu->a = registers->a;
    cpu->b = registers->b;
    cpu->index[WV_INDEX_X] = registers->x;
    cpu->index[WV_INDEX_Y] = registers->y;
    cpu->index[WV_INDEX_U] = registers->u;
    cpu->index[WV_INDEX_S] = registers->s;
    cpu->dp = registers->dp;
    cpu->nmi_armed = true;
    wv_unpack_cc(cpu, registers->cc);
}

void wv_processor_reset(wv_processor *cpu, uint16_t vector) {
    cpu->pc = vector;
    cpu->dp = 0;
    cpu->masks |= WV_CC_F | WV_CC_I;
    cpu->state = WV_CPU_RUNNING;
    cpu->nmi_armed = false;
    cpu->nmi_pending = false;
}
