// The address decoder: any access, at the clock's present time. It takes no time itself.
#ifndef WV_MACHINE_BUS_H
#define WV_MACHINE_BUS_H

#include "machine/machine.h"

uint8_t wv_bus_read(wv_machine *m, size_t address);
void wv_bus_write(wv_machine *m, size_t address, uint8_t value);

// For a read that is about to be made: until when more such reads would give the same, and leave
// behind no more than the last of them alone would. It is 0 if that is not known.
uint64_t wv_bus_steady_until(const wv_machine *m, size_t address);

// A data access by the CPU, which the host may be watching.

WV_INLINE uint8_t wv_bus_cpu_read(wv_machine *m, size_t instruction, size_t address) {
    uint8_t value =
        address < WV_IO_START ? wv_memory_read(&m->memory, address) : wv_bus_read(m, address);
    wv_target_after_read(&m->target, instruction, address, value);
    return value;
}

WV_INLINE void wv_bus_cpu_write(wv_machine *m, size_t instruction, size_t address, uint8_t value) {
    wv_target_before_write(&m->target, address, value);
    wv_bus_write(m, address, value);
    wv_target_after_write(&m->target, instruction, address, value);
}

#endif
