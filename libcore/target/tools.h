// What the library's own tools may use of a target, beyond <wyvern/target.h>.
#ifndef WV_TARGET_TOOLS_H
#define WV_TARGET_TOOLS_H

#include "target/meter.h"

#include <wyvern/machine.h>
#include <wyvern/target.h>

// Sets or, with NULL, removes the target's one meter. False if it has another already. It is safe
// between runs only.
bool wv_target_set_meter(wv_target *target, wv_meter *meter);

// Between runs: makes the CPU wait before the instruction at PC, as if after a SYNC, or ends that
// wait. Time passes and interrupts are served, and no memory is needed for a loop.
void wv_target_doze(wv_target *target, bool dozes);

// As wv_checkpoint_restore, for a caller that knows which blocks of a machine's RAM may have
// changed since. It has a bit for each.
enum { WV_RAM_BLOCK = 0x10000 / 64 };
void wv_checkpoint_restore_blocks(const wv_checkpoint *checkpoint, wv_target *target,
                                  uint64_t ram_blocks);

// Each peeks at a word: the high byte first, and round from $FFFF to $0000.
static inline uint16_t wv_word_at(const wv_target *target, unsigned address) {
    return (uint16_t)(wv_target_peek(target, (uint16_t)address) << 8 |
                      wv_target_peek(target, (uint16_t)(address + 1)));
}

static inline uint16_t wv_peek_word(const wv_machine *machine, unsigned address) {
    return (uint16_t)(wv_peek(machine, (uint16_t)address) << 8 |
                      wv_peek(machine, (uint16_t)(address + 1)));
}

#endif
