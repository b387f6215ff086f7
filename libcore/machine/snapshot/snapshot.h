// What the files that save and restore the machine call in each other.
#ifndef WV_MACHINE_SNAPSHOT_SNAPSHOT_H
#define WV_MACHINE_SNAPSHOT_SNAPSHOT_H

#include "target/codec.h"

#include <wyvern/snapshot.h>

// In state.c: everything but the header and the devices.
void wv_code_machine(wv_codec *codec, wv_machine *m, wv_snapshot_scope scope);

// In checkpoint.c.
void *wv_machine_take_checkpoint(wv_target *target);
void wv_machine_restore_checkpoint(wv_target *target, const void *checkpoint);

#endif
