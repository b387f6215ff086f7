// What the library knows of the built-in system ROM, which it learns from the ROM's labels.
#ifndef WV_PROGRAM_BOOT_ROM_H
#define WV_PROGRAM_BOOT_ROM_H

#include <wyvern/launch.h>

enum {
    WV_ROM_ADDRESS = 0x8000,
    WV_LOCK_UP_OPCODE = 0xCD, // fills the ROM's gaps
};

// The addresses that a program may call, as a bit each.
typedef struct wv_rom_entries {
    uint8_t bits[WV_ROM_SIZE / 8];
} wv_rom_entries;

wv_rom_entries wv_boot_rom_entries(wv_model model);

static inline bool wv_is_rom_entry(const wv_rom_entries *entries, uint16_t address) {
    unsigned offset = (unsigned)address - WV_ROM_ADDRESS;
    return offset < WV_ROM_SIZE && (entries->bits[offset / 8] >> offset % 8 & 1) != 0;
}

// The address of a label that the ROM is known to have.
uint16_t wv_boot_rom_label(wv_model model, const char *name);

#endif
