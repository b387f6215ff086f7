// What a run has used each byte of RAM and of the cartridge for. docs/memory-map.md has the rules.
//
//     wv_mapper *mapper;
//     if (wv_mapper_create(machine, symbols, &mapper) != WV_OK) { ... }
//     wv_mapper_note_loaded(mapper, WV_MEMORY_RAM, 0x4000, 1234);
//     wv_run_fields(machine, 500);
//     wv_memory_map *map;
//     if (wv_mapper_report(mapper, &map) != WV_OK) { ... }
//     wv_memory_map_destroy(map);
//     wv_mapper_destroy(mapper);
#ifndef WYVERN_MEMORY_MAP_H
#define WYVERN_MEMORY_MAP_H

#include <wyvern/machine.h>
#include <wyvern/symbols.h>

typedef struct wv_mapper wv_mapper;

// A byte that has several uses is given the first.
typedef enum wv_memory_use {
    WV_USE_CODE,
    WV_USE_SCREEN,
    WV_USE_STACK,
    WV_USE_VARIABLES,   // written
    WV_USE_UNRUN_CODE,  // by the symbols
    WV_USE_CONSTANTS,   // only read
    WV_USE_UNUSED_DATA, // loaded or reserved, and never touched
    WV_USE_FREE,
    WV_MEMORY_USES,
} wv_memory_use;

typedef struct wv_memory_region {
    wv_location first; // RAM's `address` is its offset
    uint32_t size;
    wv_memory_use use;
} wv_memory_region;

typedef struct wv_stack_extent {
    uint16_t top, deepest;  // values of S
    wv_location deepest_at; // the instruction that took it there, or that an interrupt held up
    bool by_interrupt;
    uint32_t room; // free bytes just below `deepest`
} wv_stack_extent;

enum { WV_MAX_STACKS = 64 };

typedef struct wv_memory_map {
    // All of RAM in order, then the cartridge if the program has one. None spans two banks.
    const wv_memory_region *regions;
    size_t region_count;

    const wv_memory_region *free_blocks; // of RAM, the largest first
    size_t free_block_count;

    wv_stack_extent stacks[WV_MAX_STACKS]; // each on which calls were made, in order of first use
    size_t stack_count;

    // RAM that lies under the I/O page is left out, unless the program has reached it.
    uint32_t ram_size, cartridge_size;
    uint32_t ram_totals[WV_MEMORY_USES], cartridge_totals[WV_MEMORY_USES];
    bool knows_reserved; // a listing gave the size of all reserved space, so none was guessed
} wv_memory_map;

// Watches a machine from now on. The machine and the symbols, which may be NULL, must outlive the
// mapper. The caller owns it. A machine has one mapper or one profile at a time, and a second is
// WV_ERROR_ARGUMENT.
WV_API wv_status wv_mapper_create(wv_machine *machine, const wv_symbols *symbols,
                                  wv_mapper **mapper);
WV_API void wv_mapper_destroy(wv_mapper *mapper);

// Says that the program's file filled these bytes of RAM or of the cartridge.
WV_API void wv_mapper_note_loaded(wv_mapper *mapper, wv_memory_kind memory, uint32_t offset,
                                  uint32_t size);

// Where that is not known, as after a loader: takes RAM for loaded where it does not hold the $00
// and $FF of power-on.
WV_API void wv_mapper_guess_loaded(wv_mapper *mapper);

// Takes the space that `rmb` reserves from a listing of lwasm, asm6809 or wyvern. It needs the
// symbols. Without it, reserved space is taken to reach the next label.
WV_API void wv_mapper_note_listing(wv_mapper *mapper, const void *text, size_t size);

// The map so far, which the caller owns.
WV_API wv_status wv_mapper_report(wv_mapper *mapper, wv_memory_map **map);
WV_API void wv_memory_map_destroy(wv_memory_map *map);

#endif
