// Reads the guest's code, as it is in memory now.
#ifndef WV_PROFILE_MAP_CODE_H
#define WV_PROFILE_MAP_CODE_H

#include "cpu/decode.h"
#include "target/tools.h"

#include <wyvern/target.h>

wv_decoded wv_decode_at(const wv_target *target, uint16_t address);

// Whether the instruction is a JMP or an LBRA, as the RAM vectors hold.
bool wv_is_long_jump(const wv_target *target, uint16_t address);

// Whether the bytes before an address are a call, so that it may be a return address.
bool wv_follows_call(const wv_target *target, uint16_t address);

typedef enum wv_loop_kind {
    WV_LOOP_WORKS,
    WV_LOOP_POLLS,  // it changes no memory, and only a chip or an interrupt can end it
    WV_LOOP_COUNTS, // it does nothing but count to its end
} wv_loop_kind;

typedef struct wv_loop {
    wv_loop_kind kind;
    unsigned size; // in bytes; 0 if it works

    // A second stretch, for a loop that branches over work.
    uint16_t tail;
    unsigned tail_size;
} wv_loop;

// The longest loop that starts at an address and does no work. In loops.c.
wv_loop wv_loop_at(const wv_target *target, uint16_t address);

#endif
