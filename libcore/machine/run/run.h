// Running the machine. The run loop cuts time into slices, within which the memory map and the CPU
// rate stay as they are, and gives each to the quickest build of the CPU that can take it.
#ifndef WV_MACHINE_RUN_RUN_H
#define WV_MACHINE_RUN_RUN_H

#include <wyvern/debug.h>

enum {
    WV_INSTRUCTION_REACH = 5, // past its first byte, counting reads ahead
    WV_LONGEST_WRITE = 12,
};

// All that the fast CPU checks.
typedef struct wv_slice {
    // Each instruction compares the clock with this alone. It counts cycles at the uniform rates
    // and ticks at the other, so outside the CPU it may only be set to 0, for "look up now".
    uint64_t deadline;

    // Addresses below these are in the flat window of memory.h.
    size_t code_limit, read_limit, write_limit;

    // Writes that the beam could notice before `watch_until`.
    size_t watch_start, watch_size;
    uint64_t watch_until;

    uint64_t end; // in ticks
} wv_slice;

typedef struct wv_call_in_progress {
    bool is_open;
    uint16_t resume_pc;
} wv_call_in_progress;

// What the host has hung on the machine.
typedef struct wv_watchers {
    struct wv_meter *meter;
    const wv_observer *observers[WV_MAX_OBSERVERS];
    unsigned observer_count, trap_count;
    bool need_every_step, need_every_write;
    wv_stop stop; // WV_STOP_DONE until something asks for one
    wv_access last_hit;
    struct {
        uint64_t cycles;
        size_t pc;
    } passed_breakpoint;
    uint8_t traps[0x10000];
} wv_watchers;

// Tells the traps and the observers of a data access that has just been made.
void wv_tell_of_access(wv_machine *m, size_t instruction, size_t address, uint8_t value,
                       bool is_write);

// The fast builds run to the end of the slice. They return false, sooner, at an instruction that
// they leave to the observed build: one that is undocumented or lies outside the flat window.
bool wv_run_uniform(wv_machine *m);
bool wv_run_uniform_metered(wv_machine *m);
bool wv_run_by_address(wv_machine *m);
bool wv_run_by_address_metered(wv_machine *m);

// One step of any kind, told to the meter and the observers. A wait ends with the slice.
void wv_run_observed_step(wv_machine *m);

#endif
