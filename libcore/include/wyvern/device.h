// Hardware of your own in the cartridge port: I/O addresses, timed interrupts, a picture overlay
// and saved state. A machine with no device pays nothing for this.
#ifndef WYVERN_DEVICE_H
#define WYVERN_DEVICE_H

#include <wyvern/machine.h>

enum {
    WV_MAX_DEVICES = 4,
    WV_FIRST_DEVICE_ADDRESS = 0xFF40,
    WV_LAST_DEVICE_ADDRESS = 0xFFBF,
    WV_MAX_DEVICE_STATE = 0x10000,
};

// Any callback may be NULL. In `read` and `write`, wv_machine_ticks is the end of that bus cycle.
// Callbacks may call wv_peek and wv_device_interrupt, but must not run the machine.
typedef struct wv_device {
    const char *name; // identifies its state in a snapshot; at most 31 bytes
    void *context;
    uint16_t first_address, last_address;

    void (*reset)(void *context, wv_machine *machine);
    uint8_t (*read)(void *context, wv_machine *machine, uint16_t address);
    uint8_t (*peek)(void *context, const wv_machine *machine, uint16_t address); // no side effect
    void (*write)(void *context, wv_machine *machine, uint16_t address, uint8_t value);

    // Paints over the 256 wv_colour pixels of picture row 0-191, once a field, in order. A row is
    // due when its line ends, at `end_ticks`. The call may come later than that, but always before
    // the device's next `read`, `write` or `save`.
    void (*overlay)(void *context, unsigned row, uint64_t end_ticks, uint8_t *pixels);

    // `state_size` bytes that are the same on every host. `restore` must accept any bytes.
    size_t state_size;
    void (*save)(void *context, uint8_t *state);
    void (*restore)(void *context, const uint8_t *state);
} wv_device;

// The machine borrows `device` until it is detached or the machine is destroyed. Addresses outside
// the range above, or that another device has, are WV_ERROR_ARGUMENT; one device too many is
// WV_ERROR_LIMIT.
WV_API wv_status wv_attach_device(wv_machine *machine, const wv_device *device);
WV_API void wv_detach_device(wv_machine *machine, const wv_device *device);

#define WV_NEVER UINT64_MAX

// Holds `line` asserted from `ticks` on, in place of the device's earlier request for that line.
// A time that has passed means now, and WV_NEVER releases it. Snapshots keep the request.
WV_API void wv_device_interrupt(wv_machine *machine, const wv_device *device, wv_interrupt line,
                                uint64_t ticks);

#endif
