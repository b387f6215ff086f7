// The devices attached to the cartridge and cassette ports.
#ifndef WV_MACHINE_DEVICES_H
#define WV_MACHINE_DEVICES_H

#include <wyvern/device.h>

enum { WV_LINE_COUNT = 3, WV_DEVICE_NAME_SIZE = 32, WV_DEVICE_PAGES = 2 };

typedef struct wv_device_page {
    wv_device_mapping mapping;
    uint32_t offset;
} wv_device_page;

// What one device has asked for.
typedef struct wv_device_slot {
    const wv_device *device;
    uint64_t requests[WV_LINE_COUNT]; // by wv_interrupt: asserted from this time on
    uint64_t cart_high_from, timer;
    bool halts;
    wv_device_page pages[WV_DEVICE_PAGES];
} wv_device_slot;

typedef struct wv_devices {
    unsigned count;
    wv_device_slot slots[WV_MAX_DEVICES];

    // These follow from the slots, and from the PIAs.
    uint64_t next_timer;   // the first of theirs, and of `tape_changes`
    uint64_t tape_changes; // when the speaker must next hear the tape
    uint64_t firing;       // the time of the timer whose callback is running, or WV_NEVER
    const wv_device *tape;
    bool has_overlay, has_tape_output;
    bool motor; // as the devices were last told, with `dac`
    uint8_t dac;
} wv_devices;

// A slot that asks for nothing.
wv_device_slot wv_idle_slot(const wv_device *device);

// Works out what follows from the slots.
void wv_devices_review(wv_machine *m);

void wv_devices_reset(wv_machine *m);
bool wv_devices_claim(const wv_devices *devices, uint16_t address);
uint8_t wv_devices_peek(const wv_machine *m, uint16_t address);
uint8_t wv_devices_read(wv_machine *m, uint16_t address);
void wv_devices_write(wv_machine *m, uint16_t address, uint8_t value);
void wv_devices_overlay(const wv_devices *devices, unsigned row, uint64_t end_ticks,
                        uint8_t *pixels);
void wv_devices_tape_output(wv_machine *m, bool motor, uint8_t dac);

// In device_requests.c.
void wv_devices_release(wv_machine *m, const wv_device *device);
void wv_devices_fire_timers(wv_machine *m);
uint64_t wv_devices_cart_high_from(const wv_devices *devices);

#endif
