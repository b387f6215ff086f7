// The bus of the CPU alone, for the fast CPU. It needs the last page mapped, so that idle cycles
// call nobody. The includer defines RUN_SLICE, the name of the function to make, and METERED.
#include "support/scalar_options.h"

#include "machine/alone/alone.h"

#define PAGE_BITS       WV_CPU_PAGE_BITS
#define LAST_PAGE_IS_IO false
#define KEEPS_TABLE     true

typedef wv_cpu bus_owner;

typedef struct bus_clock {
    uint64_t cycles;
} bus_clock, passed_clock;

#include "target/fast/cpu.h"

WV_INLINE wv_clock whole_clock(const core *c) {
    uint64_t cycles = c->bus.clock.cycles;
    return (wv_clock){cycles, cycles * WV_TICKS_PER_CYCLE, (cycles - 1) * WV_TICKS_PER_CYCLE};
}

WV_INLINE void take_clock(core *c) {
    c->bus.clock.cycles = c->bus.owner->clock.cycles;
}

WV_INLINE void give_clock(core *c) {
    wv_alone_set_clock(c->bus.owner, c->bus.clock.cycles);
}

WV_INLINE passed_clock pass_clock(core *c) {
    return c->bus.clock;
}

WV_INLINE void receive_clock(core *c, passed_clock clock) {
    c->bus.clock = clock;
}

// A callback or an observer may look at the registers.
WV_INLINE wv_cpu *begin_slow_cycle(core *c) {
    c->cpu->pc = *c->pc;
    c->bus.owner->clock.cycles = c->bus.clock.cycles;
    return c->bus.owner;
}

WV_INLINE void end_slow_cycle(core *c) {
    *c->pc = c->cpu->pc;
    take_clock(c);
}

WV_INLINE unsigned bus_read(core *c, size_t address) {
    unsigned value = wv_alone_read_data(begin_slow_cycle(c), c->from, address);
    end_slow_cycle(c);
    return value;
}

WV_INLINE void bus_write(core *c, size_t address, unsigned value) {
    wv_alone_write_data(begin_slow_cycle(c), c->from, address, (uint8_t)value);
    end_slow_cycle(c);
}

WV_INLINE unsigned read_quietly(core *c, size_t address) {
    unsigned value = wv_alone_read(begin_slow_cycle(c), address);
    end_slow_cycle(c);
    return value;
}

WV_INLINE unsigned bus_read_vector(core *c, size_t address) {
    return goes_quickly(c, false) ? 0 : read_quietly(c, address);
}

WV_INLINE void bus_dummy_read(core *c, size_t address) {
    if (goes_quickly(c, (c->bus.owner->target.marks[address] & WV_MARK_BUS) == 0)) {
        c->bus.clock.cycles++;
    } else {
        read_quietly(c, address);
    }
}

WV_INLINE void spend_on(core *c, WV_MAYBE_UNUSED cycle_kind kind) {
    c->bus.clock.cycles++;
}

WV_INLINE void bus_idle(core *c, unsigned cycles) {
    c->bus.clock.cycles += cycles;
}

WV_INLINE wv_page_base read_base(const core *c, size_t address) {
    return c->bus.owner->bases[address >> PAGE_BITS];
}

WV_INLINE wv_page_base write_base(const core *c, size_t address) {
    return read_base(c, address);
}

WV_INLINE bool can_store(core *c, WV_MAYBE_UNUSED unsigned size) {
    return c->bus.owner->pages[c->bus.span_address >> PAGE_BITS].memory == WV_MEMORY_RAM;
}

WV_INLINE unsigned bus_sample_lines(core *c) {
    return wv_alone_sample_lines(c->bus.owner);
}

// While a change of the lines is on its way, every instruction looks up.
WV_INLINE void set_deadline(core *c) {
    wv_cpu *cpu = c->bus.owner;
    bool is_quiet = wv_lines_are_settled(&cpu->lines) &&
                    wv_unmasked_lines(c->cpu, cpu->lines.settled_sample) == 0;
    cpu->deadline = is_quiet ? wv_earlier(cpu->end, cpu->clock.cycles + LONGEST_CHAIN) : 0;
}

WV_INLINE bool is_past_deadline(const wv_cpu *cpu, passed_clock clock) {
    return clock.cycles >= cpu->deadline;
}

WV_INLINE void review_deadline(core *c) {
    c->bus.owner->deadline = 0;
}

WV_INLINE bool can_enter(WV_MAYBE_UNUSED const core *c) {
    return true;
}

WV_INLINE bool can_go_on(wv_cpu *cpu) {
    wv_alone_follow_lines(cpu);
    return cpu->clock.cycles < cpu->end && wv_alone_idles_quietly(cpu);
}

WV_INLINE void run_slowly(wv_cpu *cpu) {
    wv_alone_follow_lines(cpu);
    wv_alone_run_observed(cpu);
    cpu->is_in_step = true;
}

void RUN_SLICE(wv_cpu *cpu) {
    run_slice(cpu);
}
