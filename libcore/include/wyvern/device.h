// Hardware of your own in the cartridge or cassette port: I/O addresses, memory, timers, the CPU's
// lines, a picture overlay and saved state. A machine with no device pays nothing for this.
#ifndef WYVERN_DEVICE_H
#define WYVERN_DEVICE_H

#include <wyvern/snapshot.h>

enum {
    WV_MAX_DEVICES = 8,
    WV_FIRST_DEVICE_ADDRESS = 0xFF40,
    WV_LAST_DEVICE_ADDRESS = 0xFFBF,
    WV_MAX_DEVICE_STATE = 0x10000,
    WV_MAX_DEVICE_CONTENTS = 1 << 28,
    WV_MAX_DEVICE_MEMORY = 1 << 24,
    WV_DEVICE_PAGE_SIZE = 0x2000,
};

// Any callback may be NULL. In `read` and `write`, wv_machine_ticks is the end of that bus cycle,
// and the registers are as the instruction has left them so far. Callbacks may look at the machine
// and call the wv_device_ functions, but must not run it.
typedef struct wv_device {
    const char *name; // identifies its state in a snapshot; at most 31 bytes
    void *context;
    uint16_t first_address, last_address; // both 0 if it has none

    void (*reset)(void *context, wv_machine *machine);
    uint8_t (*read)(void *context, wv_machine *machine, uint16_t address);
    uint8_t (*peek)(void *context, const wv_machine *machine, uint16_t address); // no side effect
    void (*write)(void *context, wv_machine *machine, uint16_t address, uint8_t value);

    // Paints over the 256 wv_colour pixels of picture row 0-191, once a field, in order. A row is
    // due when its line ends, at `end_ticks`. The call may come later than that, but always before
    // the device's next `read`, `write`, `timer` or `save`.
    void (*overlay)(void *context, unsigned row, uint64_t end_ticks, uint8_t *pixels);

    // `state_size` bytes that are the same on every host. `restore` must accept any bytes.
    size_t state_size;
    void (*save)(void *context, uint8_t *state);
    void (*restore)(void *context, const uint8_t *state);

    // The time of wv_device_set_timer has come. The call is at the end of that instruction, or
    // sooner if the CPU reaches a device in it, so the machine's clock may be past `ticks`.
    void (*timer)(void *context, wv_machine *machine, uint64_t ticks);

    // State that is large or has no fixed size, such as a disk. All three are set, or none.
    // WV_SNAPSHOT_NO_FRAMES is for rewinding and checkpoints: it may leave out what the guest
    // cannot change, and its size must stay the same while the machine runs. `restore_contents`
    // comes before `restore`, must be safe on any bytes, and must change nothing if it fails.
    size_t (*contents_size)(void *context, wv_snapshot_scope scope);
    void (*save_contents)(void *context, wv_snapshot_scope scope, uint8_t *bytes);
    wv_status (*restore_contents)(void *context, wv_snapshot_scope scope, const uint8_t *bytes,
                                  size_t size);

    // The level from the tape at `ticks`, which is now, with no side effect. It sets `*until` to
    // when that may next change, or WV_NEVER. The CPU reads it in bit 0 of $FF20, and can send it
    // to the speaker. One device at most has this.
    bool (*tape_input)(void *context, uint64_t ticks, uint64_t *until);

    // The cassette motor or the DAC (0-63) has just changed. It is also called on attaching.
    void (*tape_output)(void *context, wv_machine *machine, bool motor, uint8_t dac);

    // What wv_device_map can show. Saving any RAM in it is the device's own affair.
    uint8_t *memory;
    size_t memory_size;
} wv_device;

// The machine borrows `device` until it is detached or the machine is destroyed. Addresses outside
// the range above, or that another device has, are WV_ERROR_ARGUMENT; one device too many is
// WV_ERROR_LIMIT.
WV_API wv_status wv_attach_device(wv_machine *machine, const wv_device *device);
WV_API void wv_detach_device(wv_machine *machine, const wv_device *device);

// Snapshots keep what the functions below ask for. A reset undoes it all, before the `reset` call.

#define WV_NEVER UINT64_MAX

// Holds `line` asserted from `ticks` on, in place of the device's earlier request for that line.
// A time that has passed means now, and WV_NEVER releases it.
WV_API void wv_device_interrupt(wv_machine *machine, const wv_device *device, wv_interrupt line,
                                uint64_t ticks);

// The same for CART, which is CB1 of PIA1: it is low until `ticks`, and then high.
WV_API void wv_device_drive_cart(wv_machine *machine, const wv_device *device, uint64_t ticks);

// Sets the device's one timer, or with WV_NEVER cancels it.
WV_API void wv_device_set_timer(wv_machine *machine, const wv_device *device, uint64_t ticks);

// Halts the CPU at the end of its instruction, or lets it go. Meanwhile the clock, the beam and the
// timers go on, and the time counts as waiting.
WV_API void wv_device_halt(wv_machine *machine, const wv_device *device, bool halted);

typedef enum wv_device_mapping {
    WV_DEVICE_UNMAPPED,
    WV_DEVICE_ROM,
    WV_DEVICE_RAM,
} wv_device_mapping;

// Shows WV_DEVICE_PAGE_SIZE bytes of the device's memory, from `offset` on, at `address`, which is
// $C000 or $E000. They hide the cartridge, and the pages of devices attached later. Another
// address, or memory that is not there, is WV_ERROR_ARGUMENT.
WV_API wv_status wv_device_map(wv_machine *machine, const wv_device *device, uint16_t address,
                               wv_device_mapping mapping, size_t offset);

#endif
