// Snapshots of the recent past, for rewinding. The newest is whole; each older one is the blocks in
// which it differs from the next. Even a guest that rewrites all its 64 KiB between any two keeps
// them under 26 MiB.
#ifndef WINDOW_RUN_CHECKPOINTS_H
#define WINDOW_RUN_CHECKPOINTS_H

#include <wyvern/machine.h>

enum {
    CHECKPOINT_FIELDS = 10,
    MOST_CHECKPOINTS = 384, // 64 seconds at 60 Hz
};

// Starts zeroed.
typedef struct checkpoints {
    uint8_t *newest, *spare;
    size_t size;
    struct checkpoint {
        uint64_t field;
        struct changed_block *blocks; // turn the next checkpoint into this one
        size_t block_count;
    } ring[MOST_CHECKPOINTS];
    size_t first, count;
} checkpoints;

void checkpoints_clear(checkpoints *past);

// Call it as each field starts. It saves the machine if that is due.
void checkpoints_offer(checkpoints *past, wv_machine *machine, uint64_t field);

// UINT64_MAX if there is none.
uint64_t checkpoints_oldest(const checkpoints *past);

// Restores the last checkpoint at or before `field`, or else the oldest, and forgets later ones.
// There must be one. The frame is stale until a whole field has run.
void checkpoints_restore(checkpoints *past, wv_machine *machine, uint64_t field);

#endif
