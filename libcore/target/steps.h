// How each build of the CPU describes a step.
#ifndef WV_TARGET_STEPS_H
#define WV_TARGET_STEPS_H

#include "cpu/core.h"
#include "target/clock.h"

WV_INLINE wv_step describe_step(const core *c, wv_step_kind kind, wv_clock start, wv_clock end) {
    return (wv_step){
        .kind = kind,
        .flow = (wv_flow)(c->flow % FLOW_TAKEN),
        .taken = (c->flow & FLOW_TAKEN) != 0,
        .from = (uint16_t)c->from,
        .to = (uint16_t)*c->pc,
        .s = (uint16_t)c->cpu->index[WV_INDEX_S],
        .cycles = (uint32_t)(end.cycles - start.cycles),
        .ticks = (uint32_t)(end.ticks - start.ticks),
        .end_cycles = end.cycles,
        .end_ticks = end.ticks,
    };
}

#endif
