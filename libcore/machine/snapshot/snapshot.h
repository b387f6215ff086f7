// What the files that save and restore the machine call in each other.
#ifndef WV_MACHINE_SNAPSHOT_SNAPSHOT_H
#define WV_MACHINE_SNAPSHOT_SNAPSHOT_H

#include "machine/devices.h"
#include "target/codec.h"

#include <wyvern/snapshot.h>

// In state.c: everything but the header and the devices.
void wv_code_machine(wv_codec *codec, wv_machine *m, wv_snapshot_scope scope);

// In checkpoint.c.
void *wv_machine_take_checkpoint(wv_target *target);
void wv_machine_restore_checkpoint(wv_target *target, const void *checkpoint, uint64_t ram_blocks);

// In devices.c.
typedef struct wv_device_header {
    char name[WV_DEVICE_NAME_SIZE];
    size_t state_size;
} wv_device_header;

void wv_code_device_header(wv_codec *codec, wv_device_header *header);
void wv_code_device_requests(wv_codec *codec, wv_device_slot *slot);
void wv_code_device(wv_codec *codec, wv_device_slot *slot); // those two, and its state
wv_status wv_code_device_contents(wv_codec *codec, const wv_device *device,
                                  wv_snapshot_scope scope);
size_t wv_device_contents_size(const wv_device *device, wv_snapshot_scope scope);

#endif
