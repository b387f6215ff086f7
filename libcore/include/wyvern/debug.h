// Breakpoints, watchpoints and observers. They change nothing that the guest can see. A trap costs
// nothing until it is hit. While there is an observer of steps or reads, the machine runs on its
// observed CPU, which is several times slower. Observing writes alone costs much less.
#ifndef WYVERN_DEBUG_H
#define WYVERN_DEBUG_H

#include <wyvern/disassemble.h>
#include <wyvern/machine.h>

// Bits of a trap mask.
enum {
    WV_TRAP_EXECUTE = 1, // a breakpoint: stop before the instruction
    WV_TRAP_READ = 2,    // watchpoints: stop after it; fetches and dummy reads do not count
    WV_TRAP_WRITE = 4,
};

// Replaces the traps at an address; 0 removes them.
WV_API void wv_set_traps(wv_machine *machine, uint16_t address, unsigned traps);
WV_API unsigned wv_get_traps(const wv_machine *machine, uint16_t address);

// A data read or write by the CPU.
typedef struct wv_access {
    uint64_t ticks;       // at the end of its cycle
    uint16_t instruction; // the address of the instruction that made it
    uint16_t address;
    int32_t ram_address; // where the SAM sent it, or -1 for ROM and I/O
    uint8_t value;
    bool is_write;
} wv_access;

// The access behind the last WV_STOP_WATCHPOINT.
WV_API wv_access wv_last_watch_hit(const wv_machine *machine);

// The address of the last call, return or jump other than a short branch: after a lock-up, the
// instruction that sent control astray.
WV_API uint16_t wv_last_jump(const wv_machine *machine);

typedef enum wv_step_kind {
    WV_STEP_INSTRUCTION, // of SYNC, its first 2 cycles; of CWAI, its first 16
    WV_STEP_WAIT,        // time in SYNC or CWAI; one wait may come as several steps
    WV_STEP_WAKE,        // the last 2 cycles of SYNC
    WV_STEP_IRQ,         // interrupt entries; out of CWAI they take 4 cycles
    WV_STEP_FIRQ,
    WV_STEP_NMI,
} wv_step_kind;

// Something that the CPU has just done. Every cycle belongs to exactly one step.
typedef struct wv_step {
    wv_step_kind kind;
    wv_flow flow;  // WV_FLOW_CALL for an interrupt entry
    bool taken;    // for WV_FLOW_BRANCH
    uint16_t from; // PC before it; for a wait or a wake, that is just past the SYNC or CWAI
    uint16_t to;   // PC after it
    uint16_t s;    // S after it
    uint32_t cycles, ticks;         // that it took
    uint64_t end_cycles, end_ticks; // the clocks after it
} wv_step;

// Any callback may be NULL. They may look at the machine and call wv_request_stop, but must not
// run or change it. In `read` and `write`, the registers are as the instruction has left them so
// far.
typedef struct wv_observer {
    void *context;
    void (*step)(void *context, wv_machine *machine, const wv_step *step);
    void (*read)(void *context, wv_machine *machine, const wv_access *access);
    void (*write)(void *context, wv_machine *machine, const wv_access *access);
} wv_observer;

enum { WV_MAX_OBSERVERS = 8 };

// The machine borrows `observer`, which must not change, until it is removed. One too many is
// WV_ERROR_LIMIT.
WV_API wv_status wv_add_observer(wv_machine *machine, const wv_observer *observer);
WV_API void wv_remove_observer(wv_machine *machine, const wv_observer *observer);

// From a callback: ends the run after the current step, with WV_STOP_REQUESTED.
WV_API void wv_request_stop(wv_machine *machine);

#endif
