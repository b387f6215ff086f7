#include "profile/map/layer.h"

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

void wv_set_flags(wv_layer *layer, uint16_t address, uint32_t flags) {
    wv_layer_page *page = wv_layer_touch(layer, address);
    if (page != NULL) {
        page->flags[address % WV_PAGE_SIZE] |= flags;
        page->any_flags |= flags;
    }
}

void wv_clear_flags(wv_layer *layer, uint16_t address, uint32_t flags) {
    wv_layer_page *page = layer->pages[address / WV_PAGE_SIZE];
    if (page != NULL) {
        page->flags[address % WV_PAGE_SIZE] &= ~flags;
    }
}

// Searches from an address to the end of memory that `step` leads to, and returns where it stopped.
WV_INLINE int32_t find(const wv_layer *layer, int32_t address, uint32_t flags, int32_t step) {
    while (address >= 0 && address < WV_ADDRESS_COUNT) {
        const wv_layer_page *page = layer->pages[address / WV_PAGE_SIZE];
        int32_t start = address - address % WV_PAGE_SIZE, end = step > 0 ? WV_PAGE_SIZE : -1;
        for (int32_t i = page != NULL && (page->any_flags & flags) ? address - start : end;
             i != end; i += step) {
            if (page->flags[i] & flags) {
                return start + i;
            }
        }
        address = start + end;
    }
    return address;
}

int32_t wv_find_down(const wv_layer *layer, int32_t address, uint32_t flags) {
    return find(layer, address, flags, -1);
}

int32_t wv_find_up(const wv_layer *layer, int32_t address, uint32_t flags) {
    return find(layer, address, flags, 1);
}
