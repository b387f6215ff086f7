#include "window/run/checkpoints.h"

#include "window/memory.h"

#include <string.h>
#include <wyvern/snapshot.h>

enum { BLOCK_SIZE = 128 };

struct changed_block {
    uint32_t offset;
    uint8_t bytes[BLOCK_SIZE];
};

static struct checkpoint *last(checkpoints *past) {
    return &past->ring[(past->first + past->count - 1) % MOST_CHECKPOINTS];
}

static void free_blocks(struct checkpoint *point) {
    free(point->blocks);
    point->blocks = NULL;
    point->block_count = 0;
}

void checkpoints_clear(checkpoints *past) {
    for (size_t i = 0; i < MOST_CHECKPOINTS; i++) {
        free(past->ring[i].blocks);
    }
    free(past->newest);
    free(past->spare);
    memset(past, 0, sizeof *past);
}

// Counts the blocks of `old` that `new` lacks, and copies them if `blocks` is not NULL.
static size_t find_changes(const uint8_t *old, const uint8_t *new, size_t size,
                           struct changed_block *blocks) {
    size_t count = 0;
    for (uint32_t offset = 0; offset < size; offset += BLOCK_SIZE) {
        if (memcmp(old + offset, new + offset, BLOCK_SIZE) == 0) {
            continue;
        }
        if (blocks != NULL) {
            blocks[count].offset = offset;
            memcpy(blocks[count].bytes, old + offset, BLOCK_SIZE);
        }
        count++;
    }
    return count;
}

void checkpoints_offer(checkpoints *past, wv_machine *machine, uint64_t field) {
    if (past->count > 0 && field < last(past)->field + CHECKPOINT_FIELDS) {
        return;
    }
    if (past->count == 0) {
        past->size = wv_snapshot_size(machine, WV_SNAPSHOT_NO_FRAMES);
        past->newest = allocate(past->size / BLOCK_SIZE + 1, BLOCK_SIZE);
        past->spare = allocate(past->size / BLOCK_SIZE + 1, BLOCK_SIZE);
    }
    uint8_t *old = past->newest;
    past->newest = past->spare;
    past->spare = old;
    wv_snapshot_save(machine, WV_SNAPSHOT_NO_FRAMES, past->newest, past->size);
    if (past->count > 0) {
        struct checkpoint *point = last(past);
        point->block_count = find_changes(old, past->newest, past->size, NULL);
        point->blocks = allocate(point->block_count, sizeof *point->blocks);
        find_changes(old, past->newest, past->size, point->blocks);
    }
    if (past->count == MOST_CHECKPOINTS) {
        free_blocks(&past->ring[past->first]);
        past->first = (past->first + 1) % MOST_CHECKPOINTS;
        past->count--;
    }
    past->count++;
    last(past)->field = field;
}

uint64_t checkpoints_oldest(const checkpoints *past) {
    return past->count > 0 ? past->ring[past->first].field : UINT64_MAX;
}

void checkpoints_restore(checkpoints *past, wv_machine *machine, uint64_t field) {
    while (past->count > 1 && last(past)->field > field) {
        past->count--;
        struct checkpoint *point = last(past);
        for (size_t i = 0; i < point->block_count; i++) {
            memcpy(past->newest + point->blocks[i].offset, point->blocks[i].bytes, BLOCK_SIZE);
        }
        free_blocks(point);
    }
    wv_snapshot_restore(machine, past->newest, past->size, NULL);
}
