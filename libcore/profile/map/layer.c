#include "profile/map/layer.h"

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

static bool page_may_have(const wv_layer *layer, int32_t address, uint32_t flags) {
    const wv_layer_page *page = layer->pages[address / WV_PAGE_SIZE];
    return page != NULL && (page->any_flags & flags);
}

int32_t wv_find_down(const wv_layer *layer, int32_t address, uint32_t flags) {
    while (address >= 0 && !(wv_flags_at(layer, address) & flags)) {
        address = page_may_have(layer, address, flags) ? address - 1 : (address & ~0xFF) - 1;
    }
    return address;
}

int32_t wv_find_up(const wv_layer *layer, int32_t address, uint32_t flags) {
    while (address < WV_ADDRESS_COUNT && !(wv_flags_at(layer, address) & flags)) {
        address = page_may_have(layer, address, flags) ? address + 1 : (address | 0xFF) + 1;
    }
    return address;
}
