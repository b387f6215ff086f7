// A device's saved state has its numbers high byte first, so that it is the same on every host.
#ifndef WV_DEVICES_BYTES_H
#define WV_DEVICES_BYTES_H

#include <stddef.h>
#include <stdint.h>

// Each moves `*at` past the number.
static inline void wv_save_number(uint8_t **at, uint64_t number, size_t size) {
    while (size-- > 0) {
        *(*at)++ = (uint8_t)(number >> 8 * size);
    }
}

static inline uint64_t wv_restore_number(const uint8_t **at, size_t size) {
    uint64_t number = 0;
    while (size-- > 0) {
        number = number << 8 | *(*at)++;
    }
    return number;
}

#endif
