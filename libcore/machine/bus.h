// The address decoder: any access, at the clock's present time. It takes no time itself.
#ifndef WV_MACHINE_BUS_H
#define WV_MACHINE_BUS_H

#include "machine/machine.h"

// The Dragon 64 keeps half of the PIAs' mirrors for its serial port.
WV_INLINE bool wv_is_pia(const wv_machine *m, size_t address) {
    return address >= WV_IO_START && address < WV_FIRST_DEVICE_ADDRESS &&
           ((address & 4) == 0 || m->model != WV_DRAGON64);
}

WV_INLINE wv_side wv_side_at(size_t address) {
    return (wv_side)((address >> 4 & 2) | (address >> 1 & 1));
}

// For all but the PIAs.
uint8_t wv_bus_read_other(wv_machine *m, size_t address);
void wv_bus_write_other(wv_machine *m, size_t address, uint8_t value);

WV_INLINE const wv_pia_access *wv_pia_access_at(size_t address) {
    return &wv_pia_accesses[address & WV_PIA_ADDRESS_LINES];
}

WV_INLINE uint8_t wv_bus_read(wv_machine *m, size_t address) {
    return wv_is_pia(m, address) ? wv_pia_access_at(address)->read(m)
                                 : wv_bus_read_other(m, address);
}

WV_INLINE void wv_bus_write(wv_machine *m, size_t address, uint8_t value) {
    if (wv_is_pia(m, address)) {
        wv_pia_access_at(address)->write(m, value);
    } else {
        wv_bus_write_other(m, address, value);
    }
}

// For a read that is about to be made: until when more such reads would give the same, and leave
// behind no more than the last of them alone would. It is 0 if that is not known.
uint64_t wv_bus_steady_until(const wv_machine *m, size_t address);

// A data access by the CPU, which the host may be watching. One that it is not ends in a call that
// needs no return.

uint8_t wv_bus_read_watched(wv_machine *m, size_t instruction, size_t address);
void wv_bus_write_watched(wv_machine *m, size_t instruction, size_t address, uint8_t value);

WV_INLINE uint8_t wv_bus_cpu_read(wv_machine *m, size_t instruction, size_t address) {
    return wv_target_watches_read(&m->target, address)
               ? wv_bus_read_watched(m, instruction, address)
               : wv_bus_read(m, address);
}

WV_INLINE void wv_bus_cpu_write(wv_machine *m, size_t instruction, size_t address, uint8_t value) {
    if (wv_target_watches_write(&m->target, address)) {
        wv_bus_write_watched(m, instruction, address, value);
    } else {
        wv_bus_write(m, address, value);
    }
}

#endif
