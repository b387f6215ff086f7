// The ROMs that are built into the library: "boot", "engine", and one for each demo. Everything
// here is static and constant, and is never freed.
#ifndef WYVERN_ROMS_H
#define WYVERN_ROMS_H

#include <wyvern/assemble.h>

typedef struct wv_rom {
    const char *name;
    const char *description; // one line
    const uint8_t *bytes;
    size_t size;
    uint16_t address; // of the first byte
    bool is_demo;     // a cartridge that starts by itself
    bool needs_sprite_card;
    // Its symbols and source lines, as wv_assemble gave them, with `bytes` as the one segment.
    // wv_assembly_write makes the text of its map from this.
    const wv_assembly *assembly;
} wv_rom;

// The ROM at `index`, in order of name, or NULL past the last.
WV_API const wv_rom *wv_rom_at(size_t index);

// NULL if no ROM has that name.
WV_API const wv_rom *wv_rom_find(const char *name);

// For wv_asm_options.read_built_in: gives the sprite engine's include files, such as "engine.inc".
WV_API wv_status wv_read_built_in(void *user, const char *path, void **bytes, size_t *size,
                                  wv_error *error);

#endif
