// What the MC6847 makes of a byte, in each of its modes.
#ifndef WV_MACHINE_VIDEO_VDG_H
#define WV_MACHINE_VIDEO_VDG_H

#include "support/compiler.h"

#include <wyvern/video.h>

// The mode lines, as PIA1 drives them.
enum {
    WV_VDG_CSS = 0x08,
    WV_VDG_GM0 = 0x10, // also selects semigraphics 6 and the external character set
    WV_VDG_GM = 0x70,
    WV_VDG_GRAPHICS = 0x80,
};

enum { WV_CELL_ROWS = 12 };

// Eight pixels for each value of a byte. The 16-byte modes show each of them twice.
typedef struct wv_patterns {
    uint8_t pixels[256][8];
} wv_patterns;

// Patterns depend on CSS and GM0, and outside the graphics modes on the row of the cell.
enum { WV_PATTERN_TABLES = 4 * (WV_CELL_ROWS + 1) };

// Each table is made when it is first needed.
typedef struct wv_pattern_cache {
    bool is_made[WV_PATTERN_TABLES];
    _Alignas(uint64_t) wv_patterns tables[WV_PATTERN_TABLES]; // so that none spans two cache lines
} wv_pattern_cache;

void wv_vdg_make_patterns(wv_patterns *patterns, unsigned mode, unsigned cell_row);

WV_INLINE const wv_patterns *wv_vdg_patterns(wv_pattern_cache *cache, unsigned mode, unsigned row) {
    unsigned cell_row = (mode & WV_VDG_GRAPHICS) != 0 ? WV_CELL_ROWS : row % WV_CELL_ROWS;
    unsigned table = cell_row * 4 + (mode >> 3 & 3);
    if (WV_UNLIKELY(!cache->is_made[table])) {
        wv_vdg_make_patterns(&cache->tables[table], mode, cell_row);
        cache->is_made[table] = true;
    }
    return &cache->tables[table];
}

WV_INLINE unsigned wv_vdg_row_bytes(unsigned mode) {
    enum { NARROW_MODES = 1 << 0x8 | 1 << 0x9 | 1 << 0xB | 1 << 0xD }; // CG1, RG1, RG2, RG3
    return (NARROW_MODES >> (mode >> 4) & 1) != 0 ? 16 : 32;
}

WV_INLINE uint8_t wv_vdg_border(unsigned mode) {
    if ((mode & WV_VDG_GRAPHICS) == 0) {
        return WV_BLACK;
    }
    return (mode & WV_VDG_CSS) != 0 ? WV_BUFF : WV_GREEN;
}

// While the picture is lost, fetch `n` of a line gives the snow at WV_SNOW_STRIDE x line + n.
enum { WV_SNOW_STRIDE = 13, WV_SNOW_SIZE = 312 * WV_SNOW_STRIDE + 64 };

WV_INLINE uint8_t wv_vdg_snow(uint32_t position) {
    uint32_t mixed = (position + 1) * 0x9E3779B1U;
    return (uint8_t)((mixed ^ mixed >> 15) * 0x85EBCA6BU >> 24);
}

#endif
