// The address decoder: any access, at the clock's present time. It takes no time itself.
#ifndef WV_MACHINE_BUS_H
#define WV_MACHINE_BUS_H

#include "machine/machine.h"

uint8_t wv_bus_read(wv_machine *m, size_t address);
void wv_bus_write(wv_machine *m, size_t address, uint8_t value);

#endif
