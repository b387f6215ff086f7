// The CPU alone: a target made of the memory that its owner has mapped, and callbacks for the rest.
#ifndef WV_MACHINE_ALONE_ALONE_H
#define WV_MACHINE_ALONE_ALONE_H

#include "target/target.h"

enum { WV_CPU_PAGE_BITS = 8, WV_CPU_PAGES = 0x10000 / WV_CPU_PAGE_SIZE, WV_IDLE_ADDRESS = 0xFFFF };

// The interrupt lines, on their way through the CPU's synchroniser.
typedef struct wv_lines {
    uint64_t cycles;         // that the rest has been brought up to
    unsigned levels;         // now
    unsigned last_levels;    // in the last cycle
    unsigned last_sample;    // what the last cycle saw
    unsigned settled_sample; // what the cycle before saw
} wv_lines;

typedef struct wv_page {
    wv_memory_kind memory;
    uint32_t offset; // for the bus, 0
} wv_page;

struct wv_cpu {
    wv_processor cpu;
    uint64_t deadline; // the cycle at which the CPU must next look up from its instructions
    uint64_t end;      // of the slice
    wv_clock clock;
    wv_lines lines;
    bool is_in_step; // so a callback is part of the cycle that the clock has just counted
    wv_bus bus;
    uint8_t (*peek)(void *context, uint16_t address);

    uint8_t *ram;
    const uint8_t *rom;
    size_t ram_size, rom_size;
    wv_page pages[WV_CPU_PAGES];

    wv_page_base bases[WV_CPU_PAGES]; // of those that are mapped

    wv_target target;
};

WV_INLINE void wv_alone_set_clock(wv_cpu *cpu, uint64_t cycles) {
    cpu->clock.cycles = cycles;
    cpu->clock.ticks = cycles * WV_TICKS_PER_CYCLE;
}

// Whether the CPU will go on seeing what it sees now.
WV_INLINE bool wv_lines_are_settled(const wv_lines *lines) {
    unsigned held = lines->levels & ~(unsigned)WV_LINE_NMI;
    return lines->last_levels == lines->levels && lines->last_sample == held &&
           lines->settled_sample == held;
}

// Passes the levels through the synchroniser, up to the end of a cycle.
WV_INLINE void wv_lines_follow(wv_lines *lines, uint64_t cycles) {
    enum { CYCLES_TO_SETTLE = 3 };
    uint64_t count = wv_lines_are_settled(lines) ? 0 : cycles - lines->cycles;
    for (uint64_t n = wv_earlier(count, CYCLES_TO_SETTLE); n > 0; n--) {
        unsigned nmi_edge = lines->levels & ~lines->last_levels & WV_LINE_NMI;
        lines->settled_sample = (lines->settled_sample & WV_LINE_NMI) | lines->last_sample;
        lines->last_sample = (lines->levels & ~(unsigned)WV_LINE_NMI) | nmi_edge;
        lines->last_levels = lines->levels;
    }
    lines->cycles = cycles;
}

// Between two steps.
WV_INLINE void wv_alone_follow_lines(wv_cpu *cpu) {
    wv_lines_follow(&cpu->lines, cpu->clock.cycles);
}

// The CPU hears of each NMI edge once.
WV_INLINE unsigned wv_alone_sample_lines(wv_cpu *cpu) {
    unsigned lines = cpu->lines.settled_sample;
    cpu->lines.settled_sample &= ~(unsigned)WV_LINE_NMI;
    return lines;
}

WV_INLINE bool wv_alone_is_mapped(const wv_cpu *cpu, size_t address) {
    return cpu->pages[address >> WV_CPU_PAGE_BITS].memory != WV_MEMORY_BUS;
}

WV_INLINE bool wv_alone_idles_quietly(const wv_cpu *cpu) {
    return wv_alone_is_mapped(cpu, WV_IDLE_ADDRESS);
}

WV_INLINE bool wv_alone_can_run_fast(const wv_cpu *cpu) {
    return wv_alone_idles_quietly(cpu) && !cpu->target.need_every_step &&
           cpu->cpu.state == WV_CPU_RUNNING &&
           (cpu->target.marks[cpu->cpu.pc] & WV_MARKS_CODE) == 0;
}

// One cycle, which is not told to the host as an access.
WV_INLINE uint8_t wv_alone_read(wv_cpu *cpu, size_t address) {
    wv_alone_set_clock(cpu, cpu->clock.cycles + 1);
    if (wv_alone_is_mapped(cpu, address)) {
        return *wv_byte_at(cpu->bases[address >> WV_CPU_PAGE_BITS], address);
    }
    return cpu->bus.read(cpu->bus.context, (uint16_t)address);
}

// In memory.c. The first two spend a cycle; the others take no time.
uint8_t wv_alone_read_data(wv_cpu *cpu, size_t instruction, size_t address);
void wv_alone_write_data(wv_cpu *cpu, size_t instruction, size_t address, uint8_t value);
uint8_t wv_alone_peek(const wv_target *target, uint16_t address);
void wv_alone_poke(wv_target *target, uint16_t address, uint8_t value);
wv_location wv_alone_locate(const wv_target *target, uint16_t address);
uint8_t wv_alone_peek_at(const wv_target *target, wv_location location);
bool wv_alone_page_exists(const wv_cpu *cpu, wv_page page);
void wv_alone_set_pages(wv_cpu *cpu, size_t first, size_t count, const wv_page *pages);

// In observed.c: one step of any kind, or more while nothing could stop the run.
// A wait ends with the slice.
void wv_alone_run_observed(wv_cpu *cpu);

// To the end of the slice, or to an instruction that they leave to the observed CPU.
void wv_alone_run_fast(wv_cpu *cpu);
void wv_alone_run_fast_metered(wv_cpu *cpu);

// In state.c.
size_t wv_alone_state_size(const wv_target *target);
wv_status wv_alone_save(wv_target *target, uint8_t *bytes, size_t capacity);
wv_status wv_alone_restore(wv_target *target, const uint8_t *bytes, size_t size, wv_error *error);
void *wv_alone_take_checkpoint(wv_target *target);
void wv_alone_restore_checkpoint(wv_target *target, const void *checkpoint, uint64_t ram_blocks);

#endif
