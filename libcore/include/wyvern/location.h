// Where a byte really is. An address says only where the CPU sees it now: RAM may lie under the
// ROM, a cartridge may have banks, and several pieces of code may take turns at one place in RAM.
#ifndef WYVERN_LOCATION_H
#define WYVERN_LOCATION_H

#include <wyvern/status.h>

#include <stdalign.h>

typedef enum wv_memory_kind {
    WV_MEMORY_RAM,
    WV_MEMORY_SYSTEM_ROM, // on the CPU alone, whatever its owner has mapped as ROM
    WV_MEMORY_CARTRIDGE,
    WV_MEMORY_BUS, // I/O, a device's own memory, or the callbacks of the CPU alone
} wv_memory_kind;

typedef struct wv_location {
    alignas(8) wv_memory_kind memory; // as two whole words, it is returned several times as fast
    uint32_t offset;                  // into that memory, across all its banks
    uint16_t address;                 // at which the CPU sees it

    // Which piece of code is there, where the symbols have several for this address; otherwise 0.
    // A target cannot tell, so wv_symbols_locate fills it in.
    uint16_t overlay;
} wv_location;

// Whether both are the same byte of memory, by any address and whatever it holds.
static inline bool wv_same_byte(wv_location a, wv_location b) {
    return a.memory == b.memory && a.offset == b.offset;
}

#endif
