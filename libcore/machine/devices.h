// The devices attached to the cartridge port.
#ifndef WV_MACHINE_DEVICES_H
#define WV_MACHINE_DEVICES_H

#include <wyvern/device.h>

enum { WV_LINE_COUNT = 3, WV_DEVICE_NAME_SIZE = 32 };

typedef struct wv_device_slot {
    const wv_device *device;
    uint64_t requests[WV_LINE_COUNT]; // by wv_interrupt: asserted from this time on
} wv_device_slot;

typedef struct wv_devices {
    unsigned count;
    wv_device_slot slots[WV_MAX_DEVICES];
} wv_devices;

void wv_devices_reset(wv_machine *m);
uint8_t wv_devices_peek(const wv_machine *m, uint16_t address);
uint8_t wv_devices_read(wv_machine *m, uint16_t address);
void wv_devices_write(wv_machine *m, uint16_t address, uint8_t value);
void wv_devices_overlay(const wv_devices *devices, unsigned row, uint64_t end_ticks,
                        uint8_t *pixels);

#endif
