// The CPU alone: a target made of the memory that its owner has mapped, and callbacks for the rest.
#ifndef WV_MACHINE_ALONE_ALONE_H
#define WV_MACHINE_ALONE_ALONE_H

#include "target/target.h"

enum { WV_CPU_PAGES = 0x10000 / WV_CPU_PAGE_SIZE, WV_IDLE_ADDRESS = 0xFFFF };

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
    wv_clock clock;
    wv_lines lines;
    wv_bus bus;
    uint8_t (*peek)(void *context, uint16_t address);

    uint8_t *ram;
    const uint8_t *rom;
    size_t ram_size, rom_size;
    wv_page pages[WV_CPU_PAGES];

    // These follow from `pages`. NULL stands for the bus.
    const uint8_t *readable[WV_CPU_PAGES];
    uint8_t *writable[WV_CPU_PAGES];

    wv_target target;
};

WV_INLINE void wv_alone_set_clock(wv_cpu *cpu, uint64_t cycles) {
    cpu->clock.cycles = cycles;
    cpu->clock.ticks = cycles * WV_TICKS_PER_CYCLE;
}

// Passes the levels through the synchroniser, up to the clock.
WV_INLINE void wv_alone_follow_lines(wv_cpu *cpu) {
    enum { CYCLES_TO_SETTLE = 3 };
    wv_lines *lines = &cpu->lines;
    for (uint64_t n = wv_earlier(cpu->clock.cycles - lines->cycles, CYCLES_TO_SETTLE); n > 0; n--) {
        unsigned nmi_edge = lines->levels & ~lines->last_levels & WV_LINE_NMI;
        lines->settled_sample = (lines->settled_sample & WV_LINE_NMI) | lines->last_sample;
        lines->last_sample = (lines->levels & ~(unsigned)WV_LINE_NMI) | nmi_edge;
        lines->last_levels = lines->levels;
    }
    lines->cycles = cpu->clock.cycles;
}

// Whether the CPU will go on seeing what it sees now.
WV_INLINE bool wv_lines_are_settled(const wv_lines *lines) {
    unsigned held = lines->levels & ~(unsigned)WV_LINE_NMI;
    return lines->last_levels == lines->levels && lines->last_sample == held &&
           lines->settled_sample == held;
}

// In memory.c. The first two spend a cycle; the others take no time.
uint8_t wv_alone_read(wv_cpu *cpu, size_t address);
void wv_alone_write(wv_cpu *cpu, size_t address, uint8_t value);
uint8_t wv_alone_peek(const wv_target *target, uint16_t address);
void wv_alone_poke(wv_target *target, uint16_t address, uint8_t value);
wv_location wv_alone_locate(const wv_target *target, uint16_t address);
uint8_t wv_alone_peek_at(const wv_target *target, wv_location location);
bool wv_alone_page_exists(const wv_cpu *cpu, wv_page page);
void wv_alone_set_pages(wv_cpu *cpu, size_t first, size_t count, const wv_page *pages);

// In observed.c: one step of any kind. A wait ends by `deadline`.
void wv_alone_run_observed_step(wv_cpu *cpu);

// In state.c.
size_t wv_alone_state_size(const wv_target *target);
wv_status wv_alone_save(wv_target *target, uint8_t *bytes, size_t capacity);
wv_status wv_alone_restore(wv_target *target, const uint8_t *bytes, size_t size, wv_error *error);
void *wv_alone_take_checkpoint(wv_target *target);
void wv_alone_restore_checkpoint(wv_target *target, const void *checkpoint);

#endif
