// Which bits of a result were never set, given those of its operands.
#ifndef WV_DEBUG_CHECK_JUNK_H
#define WV_DEBUG_CHECK_JUNK_H

#include "cpu/decode.h"

// The suspect that first loaded some junk, in the high half, and the address that it came from.
typedef uint32_t wv_origin;

typedef struct wv_junk {
    unsigned bits;
    wv_origin origin;
} wv_junk;

typedef struct wv_operand {
    unsigned value, junk;
} wv_operand;

typedef struct wv_junk_result {
    unsigned bits, flags; // `flags` may have some that the operation leaves alone
} wv_junk_result;

// An operation on one operand has it in `right`. `width` is in bytes, and `carry` is a single bit.
wv_junk_result wv_junk_of(wv_operation operation, unsigned width, wv_operand left, wv_operand right,
                          wv_operand carry);

// Of a sum, in which a carry takes junk upwards.
static inline unsigned wv_junk_of_sum(unsigned bits) {
    return (bits | (0U - bits)) & 0xFFFF;
}

// Whether the way that a branch goes depends on junk in the flags that it tests.
bool wv_junk_decides(unsigned tested, unsigned cc, unsigned junk);

#endif
