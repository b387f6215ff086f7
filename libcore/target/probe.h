// The checker's hook in the CPU loop. Nearly every instruction and access passes it by: it hears
// only of those that it has asked for, and changes what it asks for as the program runs.
#ifndef WV_TARGET_PROBE_H
#define WV_TARGET_PROBE_H

#include "target/meter.h"

#include <wyvern/target.h>

typedef struct wv_probe wv_probe;

struct wv_probe {
    // It hears of an instruction whose `concerns` share a bit with this. It chooses their meanings.
    uint32_t alert;
    uint64_t wake_ticks; // when `wake` is next due; it must move this on

    // Before a step. The target's registers are right, but its clocks may lag behind `cycles`. An
    // instruction that the fast CPU hands on is told twice.
    void (*instruction)(wv_probe *probe, uint64_t cycles);
    void (*interrupt)(wv_probe *probe, wv_interrupt line, uint64_t cycles);

    // After a data access that it has asked for, as an observer would hear of it.
    void (*access)(wv_probe *probe, uint16_t instruction, uint16_t address, bool is_write);

    void (*wake)(wv_probe *probe); // between steps
    void (*host_moved)(wv_probe *probe, wv_host_move why);
    void (*map_changed)(wv_probe *probe);
    void (*ram_given)(wv_probe *probe, size_t offset, size_t size); // the host has written it

    uint8_t marks[0x10000]; // the target's own business
    uint32_t concerns[0x10000];
};

// Sets or, with NULL, removes the target's one probe, between runs. False if it has another. The
// target must have a meter for as long, since only the metered CPUs look for a probe.
bool wv_target_set_probe(wv_target *target, wv_probe *probe);

// Asks to hear of WV_TRAP_READ, WV_TRAP_WRITE, both or neither at an address.
void wv_target_probe_accesses(wv_target *target, size_t address, unsigned accesses);

// Keeps the turns of the present loop from being skipped, so that the probe hears of each.
void wv_target_keep_turns(wv_target *target);

size_t wv_target_ram_size(const wv_target *target);

// Whether the host has loaded or poked a byte of the first 64K of RAM, since that was last filled.
// A restored state counts as all loaded.
bool wv_target_was_given(const wv_target *target, size_t offset);

#endif
