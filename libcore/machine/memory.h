// RAM and ROM, as three banks of 32 KiB.
//
// The banks that the SAM maps are kept side by side at the start of `bytes`, so that the fast CPU
// indexes that window with its own address and needs no page table. When the map changes, the
// window shrinks to the part that is still right until the banks have been moved.
#ifndef WV_MACHINE_MEMORY_H
#define WV_MACHINE_MEMORY_H

#include "support/compiler.h"

#include <wyvern/target.h>

typedef enum wv_bank {
    WV_BANK_LOW_RAM,
    WV_BANK_HIGH_RAM,
    WV_BANK_ROM, // the system ROM, then the cartridge
    WV_BANK_COUNT,
} wv_bank;

enum {
    WV_BANK_SIZE = 0x8000,
    WV_OPEN_BUS = 0xFF,
    WV_FETCH_SLACK = 16, // video copies 16 bytes at a time, wherever it starts
};

typedef struct wv_memory {
    uint8_t bytes[WV_BANK_COUNT * WV_BANK_SIZE + WV_FETCH_SLACK];
    uint32_t bank_start[WV_BANK_COUNT];
    bool window_is_stale;
    uint64_t next_move_cycle;

    // The Dragon 64's other system ROM, which changes places with the one in the bank.
    uint8_t spare_rom[WV_ROM_SIZE];
    bool has_second_rom, second_rom_selected;
} wv_memory;

void wv_memory_init(wv_machine *m);

// Narrows the window to what is still right, and ends the slice.
void wv_memory_map_changed(wv_machine *m);

// Moves the banks to suit the map, unless they have only just been moved.
void wv_memory_settle(wv_machine *m);

void wv_memory_select_rom(wv_machine *m, bool second);

wv_location wv_memory_locate(const wv_machine *m, uint16_t address);
uint8_t wv_memory_peek_at(const wv_machine *m, wv_location location);

WV_INLINE size_t wv_ram_offset(const wv_memory *memory, size_t ram_address) {
    return memory->bank_start[ram_address / WV_BANK_SIZE] + ram_address % WV_BANK_SIZE;
}

// For $8000-$FEFF, and for $FFE0-$FFFF, which shows the end of the system ROM.
WV_INLINE size_t wv_rom_offset(const wv_memory *memory, size_t address) {
    return memory->bank_start[WV_BANK_ROM] +
           (address >= 0xFFE0 ? address - 0xC000 : address - 0x8000);
}

#endif
