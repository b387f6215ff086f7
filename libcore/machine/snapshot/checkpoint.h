// A machine's state, to go back to many thousand times a second. Unlike a snapshot it is a plain
// copy, for that one machine, and leaves out the ROM and what the guest cannot see.
#ifndef WV_MACHINE_SNAPSHOT_CHECKPOINT_H
#define WV_MACHINE_SNAPSHOT_CHECKPOINT_H

#include <wyvern/machine.h>

typedef struct wv_checkpoint wv_checkpoint;

// NULL if memory ran out. The caller frees it with free.
wv_checkpoint *wv_checkpoint_take(wv_machine *machine);

void wv_checkpoint_restore(const wv_checkpoint *checkpoint, wv_machine *machine);

#endif
