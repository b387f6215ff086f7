// The 6809 alone, on the caller's bus, for machines other than the Dragon and the CoCo.
//
//     wv_bus bus = {.context = &board, .read = board_read, .write = board_write};
//     wv_cpu *cpu;
//     if (wv_cpu_create(&bus, &cpu) != WV_OK) { ... }
//     wv_cpu_reset(cpu);
//     wv_cpu_run(cpu, 1000000);
//     wv_cpu_destroy(cpu);
#ifndef WYVERN_CPU_H
#define WYVERN_CPU_H

#include <wyvern/location.h>

typedef struct wv_registers {
    uint16_t pc, x, y, u, s;
    uint8_t a, b, dp, cc;
} wv_registers;

// Bits of the condition code register.
enum {
    WV_CC_C = 0x01,
    WV_CC_V = 0x02,
    WV_CC_Z = 0x04,
    WV_CC_N = 0x08,
    WV_CC_I = 0x10,
    WV_CC_H = 0x20,
    WV_CC_F = 0x40,
    WV_CC_E = 0x80,
};

typedef enum wv_interrupt {
    WV_IRQ,
    WV_FIRQ,
    WV_NMI,
} wv_interrupt;

typedef enum wv_cpu_state {
    WV_CPU_RUNNING,
    WV_CPU_IN_SYNC,
    WV_CPU_IN_CWAI,
    WV_CPU_LOCKED, // it ran $14, $15 or $CD, and PC is at that instruction
} wv_cpu_state;

// `read` or `write` is called for every cycle that mapped memory does not answer. An idle cycle is
// a read of $FFFF. In a callback, the registers are as the instruction has left them so far.
typedef struct wv_bus {
    void *context;
    uint8_t (*read)(void *context, uint16_t address);
    void (*write)(void *context, uint16_t address, uint8_t value);
} wv_bus;

typedef struct wv_cpu wv_cpu;

// Copies `bus`. The caller owns the CPU, whose registers start as zero.
WV_API wv_status wv_cpu_create(const wv_bus *bus, wv_cpu **cpu);
WV_API void wv_cpu_destroy(wv_cpu *cpu);

// `peek` gives what the bus's `read` would, with no side effect. Without it, tools call `read`.
WV_API void wv_cpu_set_peek(wv_cpu *cpu, uint8_t (*peek)(void *context, uint16_t address));

enum { WV_CPU_PAGE_SIZE = 256, WV_CPU_MAX_MEMORY = 1 << 24 };

// Lends the CPU all the board's plain RAM and ROM, every bank of them, and unmaps everything.
// Either may be NULL with a size of 0. More than WV_CPU_MAX_MEMORY of one is WV_ERROR_LIMIT.
WV_API wv_status wv_cpu_set_memory(wv_cpu *cpu, uint8_t *ram, size_t ram_size, const uint8_t *rom,
                                   size_t rom_size);

// Puts `size` bytes of WV_MEMORY_RAM or WV_MEMORY_SYSTEM_ROM, from `offset` on, at `address`, or
// gives them back to the callbacks with WV_MEMORY_BUS. Writes to ROM go to the `write` callback,
// and a callback may map, to switch banks. Map the page of $FFFF too: the CPU is several times
// faster when its idle cycles call nobody.
//
// An address or size that is no multiple of
// WV_CPU_PAGE_SIZE, or memory that is not there, is WV_ERROR_ARGUMENT.
WV_API wv_status wv_cpu_map(wv_cpu *cpu, uint16_t address, size_t size, wv_memory_kind memory,
                            size_t offset);

enum { WV_CPU_DEFAULT_FIELD = 20000, WV_CPU_MAX_FIELD = 1 << 24 };

// How many cycles the board's display takes to refresh, which a profile counts as one field. Set it
// before making a profile; later, or outside 1 to WV_CPU_MAX_FIELD, it is WV_ERROR_ARGUMENT.
WV_API wv_status wv_cpu_set_field_length(wv_cpu *cpu, uint32_t cycles);

// Masks IRQ and FIRQ, disarms NMI, clears DP and reads the vector at $FFFE.
WV_API void wv_cpu_reset(wv_cpu *cpu);

// Runs whole instructions and interrupt entries until `cycles` have passed or something stops it,
// as in wv_target_run. Returns the cycles that it used, so a budget of 1 is a single step.
WV_API uint64_t wv_cpu_run(wv_cpu *cpu, uint64_t cycles);

// Called from a bus callback, the change counts for that very cycle.
WV_API void wv_cpu_set_line(wv_cpu *cpu, wv_interrupt line, bool asserted);

WV_API wv_cpu_state wv_cpu_get_state(const wv_cpu *cpu);
WV_API wv_registers wv_cpu_registers(const wv_cpu *cpu);

// Arms NMI, as loading S does. A new PC ends a wait or a lock-up.
WV_API void wv_cpu_set_registers(wv_cpu *cpu, const wv_registers *registers);

#endif
