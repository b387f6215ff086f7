// A machine's whole state, ROMs and devices included, in the portable format of docs/snapshots.md.
// Traps, observers and profiles belong to the host and are not part of it.
#ifndef WYVERN_SNAPSHOT_H
#define WYVERN_SNAPSHOT_H

#include <wyvern/machine.h>

typedef enum wv_snapshot_scope {
    WV_SNAPSHOT_WHOLE,

    // Leaves out the frames, which are most of the size. The guest goes on exactly as before, and
    // the frame is right again once a whole field has run. Made for rewinding.
    WV_SNAPSHOT_NO_FRAMES,
} wv_snapshot_scope;

// The size of a snapshot. It changes only with the cartridge, the devices or the media in them, and
// everything keeps its offset, so two snapshots can be compared byte by byte.
WV_API size_t wv_snapshot_size(const wv_machine *machine, wv_snapshot_scope scope);

// Writes wv_snapshot_size bytes. Less room than that is WV_ERROR_ARGUMENT.
WV_API wv_status wv_snapshot_save(wv_machine *machine, wv_snapshot_scope scope, uint8_t *bytes,
                                  size_t capacity);

// Makes `machine` the saved one, model included. It needs the same devices attached. A damaged or
// newer snapshot is WV_ERROR_INPUT, and leaves the machine as it was.
WV_API wv_status wv_snapshot_restore(wv_machine *machine, const uint8_t *bytes, size_t size,
                                     wv_error *error);

// Whether the bytes begin as a snapshot does.
WV_API bool wv_is_snapshot(const uint8_t *bytes, size_t size);

// Whether a snapshot holds the state of a device of this name, which must then be attached.
WV_API bool wv_snapshot_has_device(const uint8_t *bytes, size_t size, const char *name);

#endif
