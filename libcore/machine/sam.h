// The SAM's control register: video mode and offset, memory map, and CPU rate.
#ifndef WV_MACHINE_SAM_H
#define WV_MACHINE_SAM_H

#include "support/compiler.h"

#include <wyvern/machine.h>

typedef enum wv_rate {
    WV_RATE_SLOW,
    WV_RATE_BY_ADDRESS, // RAM and the first PIA are slow, and the rest fast
    WV_RATE_FAST,
} wv_rate;

typedef struct wv_sam {
    uint16_t bits;

    // Decoded from `bits`.
    wv_rate rate;
    uint8_t video_mode;
    uint16_t display_offset;
    uint16_t ram_top;  // the CPU sees RAM below this address
    uint16_t ram_page; // added to the CPU's address
    uint16_t ram_mask; // the address bits that reach the RAM
} wv_sam;

enum { WV_IO_START = 0xFF00, WV_PIA1_START = 0xFF20 };

enum { WV_SAM_MAP_BITS = 0xE400 }; // P1, M0, M1 and TY

// A write to $FFC0-$FFDF.
void wv_sam_write(wv_machine *m, unsigned address);

void wv_sam_set_bits(wv_machine *m, uint16_t bits);

// Brings the decoded fields, and the memory map, into line with `bits`.
void wv_sam_decode(wv_machine *m);

// Where in RAM a CPU address lands, or -1.
WV_INLINE int32_t wv_sam_ram_address(const wv_sam *sam, size_t address) {
    return address < sam->ram_top ? (int32_t)((address | sam->ram_page) & sam->ram_mask) : -1;
}

// Whether a cycle is slow at WV_RATE_BY_ADDRESS.
WV_INLINE bool wv_sam_is_slow_address(const wv_sam *sam, size_t address) {
    return address < sam->ram_top || (address >= WV_IO_START && address < WV_PIA1_START);
}

#endif
