#include "cpu/processor.h"

wv_registers wv_processor_registers(const wv_processor *cpu) {
    return (wv_registers){
        .pc = (uint16_t)cpu->working.pc,
        .x = cpu->index[WV_INDEX_X],
        .y = cpu->index[WV_INDEX_Y],
        .u = cpu->index[WV_INDEX_U],
        .s = cpu->index[WV_INDEX_S],
        .a = (uint8_t)cpu->working.a,
        .b = (uint8_t)cpu->working.b,
        .dp = cpu->dp,
        .cc = (uint8_t)wv_pack_cc(cpu, &cpu->working),
    };
}

void wv_processor_set_registers(wv_processor *cpu, const wv_registers *registers) {
    if (registers->pc != cpu->working.pc) {
        cpu->state = WV_CPU_RUNNING;
    }
    cpu->working.pc = registers->pc;
    cpu->working.a = registers->a;
    cpu->working.b = registers->b;
    cpu->index[WV_INDEX_X] = registers->x;
    cpu->index[WV_INDEX_Y] = registers->y;
    cpu->index[WV_INDEX_U] = registers->u;
    cpu->index[WV_INDEX_S] = registers->s;
    cpu->dp = registers->dp;
    cpu->nmi_armed = true;
    wv_unpack_cc(cpu, &cpu->working, registers->cc);
}

void wv_processor_reset(wv_processor *cpu, uint16_t vector) {
    cpu->working.pc = vector;
    cpu->dp = 0;
    cpu->masks |= WV_CC_F | WV_CC_I;
    cpu->state = WV_CPU_RUNNING;
    cpu->nmi_armed = false;
    cpu->nmi_pending = false;
}
