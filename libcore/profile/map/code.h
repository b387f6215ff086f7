// Reads the guest's code, as it is in memory now.
#ifndef WV_PROFILE_MAP_CODE_H
#define WV_PROFILE_MAP_CODE_H

#include "cpu/decode.h"
#include "target/tools.h"

#include <wyvern/target.h>

wv_decoded wv_decode_at(const wv_target *target, uint16_t address);

// Each new instruction has the code after it searched for a loop, so the same few are read again
// and again. It starts as zeros, but for its target.
typedef struct wv_code_reader {
    const wv_target *target;
    struct wv_read_instruction {
        wv_decoded code; // undocumented in a free slot
        uint16_t address;
        uint8_t bytes[WV_LONGEST_INSTRUCTION];
    } recent[128];
} wv_code_reader;

// As wv_decode_at. The result holds until the next call.
const wv_decoded *wv_read_code(wv_code_reader *reader, uint16_t address);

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
wv_loop wv_loop_at(wv_code_reader *reader, uint16_t address);

#endif
