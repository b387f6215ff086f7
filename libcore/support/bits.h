// Finding the ends of a set of bits, which must not be empty.
#ifndef WV_SUPPORT_BITS_H
#define WV_SUPPORT_BITS_H

#include <stdint.h>

// The number of the lowest bit that is set or, with a negative step, of the highest.
static inline int32_t wv_first_bit(uint64_t bits, int32_t step) {
#ifdef __GNUC__
    return step > 0 ? __builtin_ctzll(bits) : 63 - __builtin_clzll(bits);
#else
    int32_t bit = step > 0 ? 0 : 63;
    while (!(bits >> bit & 1)) {
        bit += step;
    }
    return bit;
#endif
}

#endif
