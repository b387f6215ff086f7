#include "profile/map/layer.h"

#include "support/bits.h"
#include "support/compiler.h"

#include <stdlib.h>

void wv_layer_empty(wv_layer *layer) {
    for (size_t i = 0; i < WV_PAGE_COUNT; i++) {
        free(layer->pages[i]);
    }
}

wv_layer_page *wv_layer_touch(wv_layer *layer, uint16_t address) {
    wv_layer_page **page = &layer->pages[address / WV_PAGE_SIZE];
    if (*page == NULL) {
        *page = calloc(1, sizeof **page);
        layer->has_failed |= *page == NULL;
    }
    return *page;
}

_Static_assert(WV_PAGE_SIZE == WV_PAGE_COUNT, "one kind of index serves addresses and pages");

WV_INLINE void set_in_index(wv_flag_index *index, unsigned place, uint32_t flags, bool is_set) {
    uint64_t bit = (uint64_t)1 << place % 64;
    for (; flags != 0; flags &= flags - 1) {
        uint64_t *word = &index->words[place / 64][wv_first_bit(flags, 1)];
        *word = is_set ? *word | bit : *word & ~bit;
    }
}

void wv_set_flags(wv_layer *layer, uint16_t address, uint32_t flags) {
    wv_layer_page *page = wv_layer_touch(layer, address);
    if (page != NULL) {
        flags &= ~page->flags[address % WV_PAGE_SIZE];
        page->flags[address % WV_PAGE_SIZE] |= flags;
        set_in_index(&page->index, address % WV_PAGE_SIZE, flags, true);
        set_in_index(&layer->index, address / WV_PAGE_SIZE, flags, true);
    }
}

void wv_clear_flags(wv_layer *layer, uint16_t address, uint32_t flags) {
    flags &= wv_flags_at(layer, address);
    if (flags != 0) {
        wv_layer_page *page = layer->pages[address / WV_PAGE_SIZE];
        page->flags[address % WV_PAGE_SIZE] &= ~flags;
        set_in_index(&page->index, address % WV_PAGE_SIZE, flags, false);
    }
}

// The nearest place with any of the flags, from this one in the direction of `step`, or WV_NOWHERE.
WV_INLINE int32_t find_in_index(const wv_flag_index *index, int32_t place, uint32_t flags,
                                int32_t step) {
    if (place < 0) {
        return WV_NOWHERE;
    }
    uint64_t ahead = step > 0 ? UINT64_MAX << place % 64 : UINT64_MAX >> (63 - place % 64);
    for (int32_t word = place / 64; word >= 0 && word < WV_PAGE_SIZE / 64; word += step) {
        uint64_t bits = 0;
        for (uint32_t rest = flags; rest != 0; rest &= rest - 1) {
            bits |= index->words[word][wv_first_bit(rest, 1)] & ahead;
        }
        if (bits != 0) {
            return word * 64 + wv_first_bit(bits, step);
        }
        ahead = UINT64_MAX;
    }
    return WV_NOWHERE;
}

// Searches from an address to the end of memory that `step` leads to, and returns where it stopped.
WV_INLINE int32_t find(const wv_layer *layer, int32_t address, uint32_t flags, int32_t step) {
    if (address < 0 || address >= WV_ADDRESS_COUNT) {
        return address;
    }
    int32_t place = address % WV_PAGE_SIZE;
    for (int32_t number = address / WV_PAGE_SIZE; number != WV_NOWHERE;
         number = find_in_index(&layer->index, number + step, flags, step)) {
        const wv_layer_page *page = layer->pages[number];
        place = page == NULL ? WV_NOWHERE : find_in_index(&page->index, place, flags, step);
        if (place != WV_NOWHERE) {
            return number * WV_PAGE_SIZE + place;
        }
        place = step > 0 ? 0 : WV_PAGE_SIZE - 1;
    }
    return step > 0 ? WV_ADDRESS_COUNT : WV_NOWHERE;
}

int32_t wv_find_down(const wv_layer *layer, int32_t address, uint32_t flags) {
    return find(layer, address, flags, -1);
}

int32_t wv_find_up(const wv_layer *layer, int32_t address, uint32_t flags) {
    return find(layer, address, flags, 1);
}
