// The probe shares the marks of read traps and of observed writes, which send an access the slow
// way.
#include "target/target.h"

#include <string.h>

enum { GIVEN_BYTES = 0x10000 };

bool wv_target_set_probe(wv_target *target, wv_probe *probe) {
    if (probe != NULL && target->probe != NULL) {
        return false;
    }
    for (size_t address = 0; address < 0x10000; address++) {
        if (probe != NULL) {
            probe->marks[address] = target->marks[address] & WV_TRAP_READ;
        } else if (target->probe != NULL) {
            wv_target_probe_accesses(target, address, 0);
        }
    }
    target->probe = probe;
    return true;
}

static bool is_observed(const wv_target *target, size_t address) {
    for (unsigned i = 0; i < target->observer_count; i++) {
        if (address - target->observers[i].first_write < target->observers[i].write_count) {
            return true;
        }
    }
    return false;
}

void wv_target_probe_accesses(wv_target *target, size_t address, unsigned accesses) {
    unsigned trap = target->probe->marks[address] & WV_TRAP_READ;
    target->probe->marks[address] = (uint8_t)(trap | accesses << 2);
    unsigned marks = target->marks[address] & ~(unsigned)(WV_TRAP_READ | WV_MARK_OBSERVED);
    bool wants_writes = (accesses & WV_TRAP_WRITE) != 0 || is_observed(target, address);
    target->marks[address] = (uint8_t)(marks | trap | (accesses & WV_TRAP_READ) |
                                       (wants_writes ? WV_MARK_OBSERVED : 0U));
}

void wv_target_probe_interrupt(wv_target *target, unsigned lines, uint64_t cycles) {
    wv_interrupt line = (lines & WV_LINE_NMI) != 0    ? WV_NMI
                        : (lines & WV_LINE_FIRQ) != 0 ? WV_FIRQ
                                                      : WV_IRQ;
    target->probe->interrupt(target->probe, line, cycles);
}

void wv_target_keep_turns(wv_target *target) {
    target->kind->end_advance(target);
}

size_t wv_target_ram_size(const wv_target *target) {
    return target->kind->ram_size(target);
}

void wv_target_give_ram(wv_target *target, size_t offset, size_t size) {
    for (size_t at = offset; at < offset + size && at < GIVEN_BYTES; at++) {
        target->given[at / 8] |= (uint8_t)(1U << at % 8);
    }
    if (target->probe != NULL) {
        target->probe->ram_given(target->probe, offset, size);
    }
}

void wv_target_forget_given(wv_target *target) {
    memset(target->given, 0, sizeof target->given);
    target->is_all_given = false;
}

bool wv_target_was_given(const wv_target *target, size_t offset) {
    return offset < GIVEN_BYTES &&
           (target->is_all_given || (target->given[offset / 8] >> offset % 8 & 1) != 0);
}
