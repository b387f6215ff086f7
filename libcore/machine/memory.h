// RAM, the ROMs and the cartridge, and which of them the CPU sees in each page of 8 KiB.
#ifndef WV_MACHINE_MEMORY_H
#define WV_MACHINE_MEMORY_H

#include "target/pages.h"

#include <wyvern/target.h>

enum {
    WV_PAGE_BITS = 13,
    WV_PAGE_SIZE = 1 << WV_PAGE_BITS,
    WV_PAGES = 0x10000 / WV_PAGE_SIZE,
    WV_RECENT_MAPS = 7,
    WV_RAM_SIZE = 0x10000,
    WV_HALF_SIZE = 0x8000,
    WV_ROM_START = 0x8000,
    WV_SMALLEST_CARTRIDGE = 0x800,
    WV_VECTORS_START = 0xFFE0, // from here on the CPU sees the end of the system ROM
    WV_OPEN_BUS = 0xFF,
    WV_FETCH_SLACK = 16, // video copies 16 bytes at a time, wherever it starts
};

typedef struct wv_map {
    wv_page_base read_base[WV_PAGES], write_base[WV_PAGES];
    unsigned seams; // a bit for each page that does not follow on from the one before
    unsigned key;   // the SAM's bits and the bank that it was made for, or 0
} wv_map;

typedef struct wv_memory {
    wv_map map;
    unsigned marked_seams;              // which may be more than the map has
    wv_map recent_maps[WV_RECENT_MAPS]; // for a guest that switches all the time

    bool has_second_rom, second_rom_selected; // on the Dragon 64
    uint8_t cartridge_bank;
    uint32_t cartridge_size; // a power of two; one below WV_ROM_SIZE is stored over and over

    bool is_rom_guarded;
    uint8_t rom_entries[WV_ROM_SIZE / 8];

    _Alignas(max_align_t) uint8_t ram[WV_RAM_SIZE + WV_FETCH_SLACK]; // read in rows, copied whole
    uint8_t roms[2][WV_ROM_SIZE];
    uint8_t *cartridge; // one of the next two
    uint8_t one_bank[WV_ROM_SIZE];
    uint8_t *banks; // WV_MAX_CARTRIDGE_SIZE bytes, once a cartridge has needed them
    uint8_t lost_writes[WV_PAGE_SIZE + WV_LONGEST_WRITE]; // to ROM, and to RAM that is not there
} wv_memory;

void wv_memory_init(wv_machine *m);

// Brings the pages into line with the SAM and the cartridge's bank.
void wv_memory_switch(wv_machine *m);

// Takes away the marks of seams that have gone. They do no harm, but slow the CPU down.
void wv_memory_tidy(wv_machine *m);

// Brings the pages into line with the devices too.
void wv_memory_map(wv_machine *m);

// The same, where what the pages lead to may have been replaced too.
void wv_memory_replaced(wv_machine *m);

// Makes room for a cartridge of this size, and changes nothing else. NULL if memory ran out.
uint8_t *wv_memory_cartridge_room(wv_memory *memory, size_t size);

void wv_memory_select_rom(wv_machine *m, bool second);
void wv_memory_select_bank(wv_machine *m, unsigned bank);

wv_location wv_memory_locate(const wv_machine *m, uint16_t address);
uint8_t wv_memory_peek_at(const wv_machine *m, wv_location location);

// Below $FF00.
WV_INLINE uint8_t wv_memory_read(const wv_memory *memory, size_t address) {
    return *wv_byte_at(memory->map.read_base[address >> WV_PAGE_BITS], address);
}

WV_INLINE uint8_t wv_memory_read_vector(const wv_memory *memory, size_t address) {
    return memory->roms[memory->second_rom_selected][address % WV_ROM_SIZE];
}

#endif
