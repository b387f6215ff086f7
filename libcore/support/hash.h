// FNV-1a, for hash tables and for telling whether bytes have changed. No hash is ever stored.
#ifndef WV_SUPPORT_HASH_H
#define WV_SUPPORT_HASH_H

#include "support/lines.h"

#define WV_EMPTY_HASH UINT64_C(0xCBF29CE484222325)

static inline uint64_t wv_hash_byte(uint64_t hash, uint8_t byte) {
    return (hash ^ byte) * UINT64_C(0x100000001B3);
}

static inline uint64_t wv_hash_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = wv_hash_byte(hash, bytes[i]);
    }
    return hash;
}

// The same in any letter case.
static inline uint64_t wv_hash_name(uint64_t hash, wv_span name) {
    for (const char *at = name.start; at < name.end; at++) {
        hash = wv_hash_byte(hash, (uint8_t)(*at | ('a' - 'A')));
    }
    return hash;
}

// For choosing a slot by the low bits, which alone would ignore the high bits of each byte.
static inline uint32_t wv_fold_hash(uint64_t hash) {
    return (uint32_t)(hash ^ hash >> 32);
}

#endif
