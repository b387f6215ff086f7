// The bus of the CPU alone, for the fast CPU. It needs the last page mapped, so that idle cycles
// call nobody. The includer defines RUN_SLICE, the name of the function to make, and METERED.
#include "target/fast_options.h"

#include "machine/alone/alone.h"

#define PAGE_BITS WV_CPU_PAGE_BITS

typedef wv_cpu bus_owner;

#include "target/fast_cpu.h"

WV_INLINE wv_clock whole_clock(const core *c) {
    uint64_t cycles = c->bus.clock.cycles;
    return (wv_clock){.cycles = cycles, .ticks = cycles * WV_TICKS_PER_CYCLE};
}

WV_INLINE void take_clock(core *c) {
    c->bus.clock.cycles = c->bus.owner->clock.cycles;
}

// A callback or an observer may look at the registers.
WV_INLINE wv_cpu *begin_slow_cycle(core *c) {
    wv_copy_working(&c->cpu->working, c->r);
    c->bus.owner->clock.cycles = c->bus.clock.cycles;
    return c->bus.owner;
}

WV_INLINE void end_slow_cycle(core *c) {
    wv_copy_working(c->r, &c->cpu->working);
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

WV_INLINE unsigned bus_read_vector(core *c, size_t address) {
    unsigned value = wv_alone_read(begin_slow_cycle(c), address);
    end_slow_cycle(c);
    return value;
}

WV_INLINE void bus_dummy_read(core *c, size_t address) {
    if (WV_LIKELY(!is_marked(c, address, 1, WV_MARK_BUS))) {
        spend_on_memory(c, address);
    } else {
        bus_read_vector(c, address);
    }
}

WV_INLINE void spend_on_memory(core *c, WV_MAYBE_UNUSED size_t address) {
    c->bus.clock.cycles++;
}

WV_INLINE void bus_idle(core *c, unsigned cycles) {
    c->bus.clock.cycles += cycles;
}

WV_INLINE wv_page_base read_base(const core *c, size_t address) {
    return c->bus.owner->bases[address >> PAGE_BITS];
}

WV_INLINE bool bus_is_plain(core *c, size_t address, unsigned size, bool writing) {
    c->bus.span = read_base(c, address);
    return WV_LIKELY(!is_marked(c, address, size, writing ? WV_MARKS_WRITE : WV_MARKS_READ)) &&
           WV_LIKELY(!writing || c->bus.owner->pages[address >> PAGE_BITS].memory == WV_MEMORY_RAM);
}

WV_INLINE void bus_plain_write(core *c, size_t address, unsigned value) {
    spend_on_memory(c, address);
    store(c, address, value);
}

WV_INLINE unsigned bus_sample_lines(core *c) {
    return wv_alone_sample_lines(c->bus.owner);
}

// While a change of the lines is on its way, every instruction looks up.
WV_INLINE void set_deadline(core *c) {
    wv_cpu *cpu = c->bus.owner;
    bool is_quiet = wv_lines_are_settled(&cpu->lines) &&
                    wv_unmasked_lines(c->cpu, cpu->lines.settled_sample) == 0;
    cpu->deadline = is_quiet ? cpu->end : 0;
}

WV_INLINE bool is_past_deadline(const core *c) {
    return c->bus.clock.cycles >= c->bus.owner->deadline;
}

WV_INLINE void bus_alert(core *c) {
    c->bus.owner->deadline = 0;
}

WV_INLINE void check_entry(WV_MAYBE_UNUSED core *c) {
}

WV_INLINE bool catch_up(core *c) {
    wv_cpu *cpu = c->bus.owner;
    wv_alone_set_clock(cpu, c->bus.clock.cycles);
    wv_alone_follow_lines(cpu);
    return cpu->clock.cycles < cpu->end && wv_alone_idles_quietly(cpu);
}

WV_INLINE void run_slowly(wv_cpu *cpu) {
    wv_alone_run_observed(cpu);
    cpu->is_in_step = true;
}

void RUN_SLICE(wv_cpu *cpu) {
    run_slice(cpu);
}
