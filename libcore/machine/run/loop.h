// Loops that only read and count, and so do the same on every turn until a counter runs out or
// something outside them changes.
#ifndef WV_MACHINE_RUN_LOOP_H
#define WV_MACHINE_RUN_LOOP_H

#include <wyvern/status.h>

enum {
    WV_LONGEST_LOOP = 10, // instructions
    WV_LOOP_BYTES = 32,   // that are looked at
    WV_NO_COUNTER = 0xFF,
};

typedef struct wv_loop_instruction {
    uint8_t offset; // from the loop's head

    // An instruction that steps a counter, or compares one, sets the flags as a subtraction of
    // `pivot` would, or as the matching addition.
    uint8_t counter; // the register's number in a TFR post-byte, or WV_NO_COUNTER
    uint16_t pivot;
    int16_t step;         // that the counter takes in one turn
    bool takes_step;      // here
    uint8_t flags_tested; // of those that it sets, by a branch
} wv_loop_instruction;

typedef struct wv_loop {
    size_t count;
    wv_loop_instruction instructions[WV_LONGEST_LOOP];
} wv_loop;

// Both take the WV_LOOP_BYTES bytes from some instruction on.

// How far back the head is of a loop that this instruction seems to be in, or -1.
int wv_loop_find_head(const uint8_t *bytes);

// Whether this instruction is the head of such a loop.
bool wv_loop_read(const uint8_t *bytes, wv_loop *loop);

// For an instruction that has just found its counter at `value`: in how many of the turns that
// follow it is sure to give the branches the same flags.
uint64_t wv_loop_like_turns(const wv_loop_instruction *instruction, unsigned value);

#endif
