// The contract between the instructions and a bus.
//
// Each instruction is written once, in instructions/, as the bus cycles that it makes. A source
// file compiles them for its own bus: it defines `bus_locals`, includes this
// file, and defines the bus_ functions below, which are then inlined.
#ifndef WV_CPU_CORE_H
#define WV_CPU_CORE_H

#include "cpu/processor.h"

#include <wyvern/debug.h>

enum { FLOW_TAKEN = 0x100 };

// A local, which the compiler takes apart into host registers.
typedef struct core {
    wv_processor *cpu;
    size_t *pc; // the CPU's own, or for speed a local copy
    bus_locals bus;

    // About the current step.
    size_t from;
    const unsigned *bases; // the index registers as it found them, even where `cpu` is a copy
    unsigned flow;         // a wv_flow, with FLOW_TAKEN for a branch that was
} core;

WV_INLINE void begin_step(core *c) {
    c->from = *c->pc;
    c->flow = WV_FLOW_NEXT;
}

// One cycle each, at any address.
WV_INLINE unsigned bus_read(core *c, size_t address);
WV_INLINE void bus_write(core *c, size_t address, unsigned value);
WV_INLINE void bus_dummy_read(core *c, size_t address);
WV_INLINE unsigned bus_read_vector(core *c, size_t address);

// One cycle each, in the instruction stream: take the byte at PC, or read ahead and ignore it.
WV_INLINE unsigned bus_fetch(core *c);
WV_INLINE void bus_look_ahead(core *c, unsigned offset);

// Cycles that address $FFFF.
WV_INLINE void bus_idle(core *c, unsigned cycles);

// A bus may vouch that up to LONGEST_SPAN bytes are plain memory, which nothing else is watching.
// They are then reached, one cycle each, with no further check.
enum { LONGEST_SPAN = 12 };
WV_INLINE bool bus_is_plain(core *c, size_t address, unsigned size, bool writing);
WV_INLINE unsigned bus_plain_read(core *c, size_t address);
WV_INLINE void bus_plain_write(core *c, size_t address, unsigned value);

// PC has just been loaded, or a branch taken; it may be told twice. `is_chosen` is for JMP, LBRA, a
// call, and a return from one.
WV_INLINE void bus_jumped(core *c, bool is_chosen);

// The interrupt lines as they stood in the next-to-last cycle. It reports an NMI edge only once.
WV_INLINE unsigned bus_sample_lines(core *c);

// The CPU has cleared an interrupt mask, or stopped running, so the run loop may have to look up.
WV_INLINE void bus_alert(core *c);

#endif
