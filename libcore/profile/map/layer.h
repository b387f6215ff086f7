// What is known of the code in one place: a bank of memory, or one of the overlays that take turns
// there. A layer is indexed by the CPU's address, and holds only the pages that are in use.
#ifndef WV_PROFILE_MAP_LAYER_H
#define WV_PROFILE_MAP_LAYER_H

#include <wyvern/profile.h>

enum { WV_PAGE_SIZE = 0x100, WV_PAGE_COUNT = 0x100, WV_ADDRESS_COUNT = 0x10000, WV_NOWHERE = -1 };

// The flags of an address.
enum {
    // From the symbols and the options.
    WV_LABELLED = 1 << 0, // with a global label
    WV_NAMED = 1 << 1,    // a symbol that may be a label has this value
    WV_CHOSEN = 1 << 2,   // the user has named that label
    WV_IN_RANGE = 1 << 3,
    WV_IDLE = 1 << 4,
    WV_MARKED = 1 << 5, // a lap, the start or the stop

    // From reading ahead, and so by instructions that may never run.
    WV_READ_AHEAD = 1 << 6,
    WV_CALL_TARGET = 1 << 7,
    WV_BRANCH_TARGET = 1 << 8,   // of any branch or jump
    WV_FLOWS_INTO = 1 << 9,      // from the instruction before, or a conditional branch further up
    WV_ALWAYS_REPEATS = 1 << 10, // an unconditional jump comes back here
    WV_CALLED_AHEAD = 1 << 11,   // in code without labels, so a routine may start here
    WV_JUMPED_AHEAD = 1 << 12,   // the same, by a long jump
    WV_REPEATS_CALLS = 1 << 20,  // it always repeats, with several calls on the way

    // From running.
    WV_STARTS = 1 << 13, // a routine starts here
    WV_HEADS = 1 << 14,  // and it is no mere label within another
    WV_RAN = 1 << 15,
    WV_HAS_BYTE = 1 << 16,  // it is part of an instruction that ran
    WV_REWRITTEN = 1 << 17, // its opcode has been written since it ran
    WV_POLLING = 1 << 18,
    WV_DELAY = 1 << 19,

    WV_STARTS_PART = WV_STARTS | WV_NAMED | WV_CALLED_AHEAD | WV_JUMPED_AHEAD,
    WV_FLAG_COUNT = 21,
};

// For each flag, a bit for each address of a page or each page of a layer, so that a search takes
// no longer for going far.
typedef struct wv_flag_index {
    uint64_t words[WV_PAGE_SIZE / 64][WV_FLAG_COUNT];
} wv_flag_index;

typedef struct wv_layer_page {
    wv_flag_index index; // of the addresses that have each flag
    uint32_t flags[WV_PAGE_SIZE];
    uint32_t parts[WV_PAGE_SIZE];            // the id of the part that starts there, plus 1
    uint8_t bytes[WV_PAGE_SIZE];             // as they first ran
    wv_instruction_cost costs[WV_PAGE_SIZE]; // without those that the meter holds now
} wv_layer_page;

typedef struct wv_layer {
    wv_memory_kind memory;
    uint32_t base;    // a location's offset less its address
    uint16_t overlay; // as the symbols number them

    // Overlays that the symbols do not know are told apart by their opcodes. The first is version
    // 0.
    unsigned version;
    struct wv_layer *next_version;

    struct wv_layer *next;
    bool is_system;  // it has the built-in ROM's symbols
    bool has_failed; // a page could not be allocated
    wv_layer_page *pages[WV_PAGE_COUNT];
    wv_flag_index index; // of the pages that have ever had each flag
} wv_layer;

// Frees its pages, and not itself.
void wv_layer_empty(wv_layer *layer);

// The page of an address, which it adds if need be. NULL if memory ran out.
wv_layer_page *wv_layer_touch(wv_layer *layer, uint16_t address);

void wv_set_flags(wv_layer *layer, uint16_t address, uint32_t flags);
void wv_clear_flags(wv_layer *layer, uint16_t address, uint32_t flags);

// The nearest address at or below this one with any of the flags, or WV_NOWHERE.
int32_t wv_find_down(const wv_layer *layer, int32_t address, uint32_t flags);

// The same at or above it, or WV_ADDRESS_COUNT.
int32_t wv_find_up(const wv_layer *layer, int32_t address, uint32_t flags);

static inline uint32_t wv_flags_at(const wv_layer *layer, int32_t address) {
    const wv_layer_page *page = layer->pages[address / WV_PAGE_SIZE];
    return page == NULL ? 0 : page->flags[address % WV_PAGE_SIZE];
}

// For an address that has WV_HAS_BYTE.
static inline uint8_t wv_byte_that_ran(const wv_layer *layer, int32_t address) {
    return layer->pages[address / WV_PAGE_SIZE]->bytes[address % WV_PAGE_SIZE];
}

static inline wv_location wv_layer_location(const wv_layer *layer, uint16_t address) {
    return (wv_location){layer->memory, layer->base + address, address, layer->overlay};
}

#endif
