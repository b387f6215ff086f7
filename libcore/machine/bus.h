// The address decoder: any access, at the clock's present time. It takes no time itself.
#ifndef WV_MACHINE_BUS_H
#define WV_MACHINE_BUS_H

#include "machine/machine.h"

uint8_t wv_bus_read(wv_machine *m, size_t address);
void wv_bus_write(wv_machine *m, size_t address, uint8_t value);

WV_INLINE void wv_bus_cpu_write(wv_machine *m, size_t instruction, size_t address, uint8_t value) {
    if (m->target.meter != NULL) {
        wv_meter_write(m->target.meter, address, value);
    }
    wv_bus_write(m, address, value);
    if (WV_UNLIKELY(m->target.need_every_write)) {
        wv_target_tell_of_access(&m->target, instruction, address, value, true);
    }
}

#endif
