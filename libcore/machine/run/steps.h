// How the machine's builds of the CPU describe a step.
#ifndef WV_MACHINE_RUN_STEPS_H
#define WV_MACHINE_RUN_STEPS_H

#include "cpu/core.h"
#include "machine/clock.h"

WV_INLINE wv_step describe_step(const core *c, wv_step_kind kind, wv_clock start, wv_clock end) {
    return (wv_step){
        .kind = kind,
        .flow = c->flow,
        .taken = c->taken,
        .from = (uint16_t)c->from,
        .to = (uint16_t)c->r.pc,
        .s = c->cpu->index[WV_INDEX_S],
        .cycles = (uint32_t)(end.cycles - start.cycles),
        .ticks = (uint32_t)(end.ticks - start.ticks),
        .end_cycles = end.cycles,
        .end_ticks = end.ticks,
    };
}

#endif
