// The meter counts by address, for whatever is there now. When the memory map changes, or code is
// written over, the zones of those addresses are taken away, so that the next arrival looks again.
// The counts move to their own layer only when other code is about to run in their place.
#include "profile/map/code.h"
#include "profile/map/routine_map.h"
#include "profile/write_log.h"

#include <stdlib.h>
#include <string.h>

enum { IO_START = 0xFF00 };

static bool may_be_written(const wv_view *view) {
    return view->location.memory != WV_MEMORY_SYSTEM_ROM &&
           view->location.memory != WV_MEMORY_CARTRIDGE;
}

static wv_layer *last_layer_at(const wv_routine_map *map, size_t address) {
    const wv_view *view = map->residents.current[address / WV_PAGE_SIZE];
    return view == NULL ? NULL : view->layers[address % WV_PAGE_SIZE];
}

// Counts

static void add_count(wv_instruction_cost *sum, const wv_meter *meter, size_t address) {
    sum->runs += wv_meter_count_at(meter, address) / WV_ONE_RUN;
    sum->cycles += wv_meter_count_at(meter, address) % WV_ONE_RUN;
    sum->taken += meter->counts[true][address] / WV_ONE_RUN;
}

static void collect_count(wv_routine_map *map, size_t address) {
    wv_meter *meter = map->meter;
    wv_layer *layer = last_layer_at(map, address);
    if (layer == NULL || wv_meter_count_at(meter, address) == 0) {
        return;
    }
    wv_layer_page *page = layer->pages[address / WV_PAGE_SIZE];
    if (page != NULL && !map->drops_counts) {
        add_count(&page->costs[address % WV_PAGE_SIZE], meter, address);
    }
    meter->counts[false][address] = meter->counts[true][address] = 0;
}

static void collect_page(wv_routine_map *map, size_t page) {
    const wv_view *view = map->residents.current[page];
    const wv_meter *meter = map->meter;
    size_t start = page * WV_PAGE_SIZE;
    for (size_t at = start + view->first, end = start + view->end; at < end; at++) {
        if (WV_UNLIKELY(wv_meter_count_at(meter, at) != 0)) {
            collect_count(map, at);
        }
    }
}

void wv_map_collect_counts(wv_routine_map *map) {
    for (size_t i = 0; i < map->residents.used_page_count; i++) {
        collect_page(map, map->residents.used_pages[i]);
    }
}

void wv_map_clear_counts(wv_routine_map *map) {
    wv_map_collect_counts(map);
    for (wv_layer *layer = &map->first_layer; layer != NULL; layer = layer->next) {
        for (int32_t at = wv_find_up(layer, 0, WV_RAN); at < WV_ADDRESS_COUNT;
             at = wv_find_up(layer, (at | (WV_PAGE_SIZE - 1)) + 1, WV_RAN)) {
            wv_layer_page *page = layer->pages[at / WV_PAGE_SIZE];
            memset(page->costs, 0, sizeof page->costs);
        }
    }
}

wv_instruction_cost wv_map_cost(const wv_routine_map *map, const wv_layer *layer,
                                uint16_t address) {
    const wv_layer_page *page = layer->pages[address / WV_PAGE_SIZE];
    wv_instruction_cost cost =
        page == NULL ? (wv_instruction_cost){0} : page->costs[address % WV_PAGE_SIZE];
    if (last_layer_at(map, address) == layer && !map->drops_counts) {
        add_count(&cost, map->meter, address);
    }
    return cost;
}

// The memory map

static void put_zones_by(wv_meter *meter, size_t start, wv_view *view) {
    size_t first = start + view->first, count = view->end - view->first;
    memcpy(&view->zones[view->first], &meter->zone_at[first], count * sizeof *view->zones);
    memset(&meter->zone_at[first], 0, count * sizeof *view->zones);
    if (may_be_written(view)) {
        wv_meter_watch(meter, first, count, WV_WATCH_CODE, false);
    }
}

static void bring_zones_back(wv_meter *meter, size_t start, const wv_view *view) {
    size_t first = start + view->first, count = view->end - view->first;
    const uint32_t *zones = &view->zones[view->first];
    memcpy(&meter->zone_at[first], zones, count * sizeof *zones);
    if (may_be_written(view)) {
        for (size_t i = 0; i < count; i++) {
            wv_meter_watch(meter, first + i, 1, WV_WATCH_CODE, zones[i] != 0);
        }
    }
}

static bool move_together(const wv_view *one, const wv_view *other) {
    unsigned a = one->location.address, b = other->location.address;
    return a / WV_LOG_BLOCK == b / WV_LOG_BLOCK && a < IO_START && b < IO_START;
}

static void add_to_block(wv_routine_map *map, wv_view *view) {
    wv_residents *residents = &map->residents;
    // The CPU alone maps each page apart.
    size_t i = wv_target_machine(map->target) != NULL ? 0 : residents->block_count;
    while (i < residents->block_count && !move_together(residents->blocks[i], view)) {
        i++;
    }
    view->next_in_block = i < residents->block_count ? residents->blocks[i] : NULL;
    residents->block_count += i == residents->block_count;
    residents->blocks[i] = view;
}

void wv_map_remapped(wv_routine_map *map) {
    wv_residents *residents = &map->residents;
    for (size_t i = residents->block_count; i-- > 0;) {
        wv_view *view = residents->blocks[i];
        if (wv_same_byte(view->location, wv_target_locate(map->target, view->location.address))) {
            continue;
        }
        residents->blocks[i] = residents->blocks[--residents->block_count];
        for (; view != NULL; view = view->next_in_block) {
            residents->is_mapped[view->location.address / WV_PAGE_SIZE] = false;
            view->epoch = map->epoch;
            put_zones_by(map->meter, view->location.address, view);
        }
    }
}

static wv_view *find_view(wv_routine_map *map, size_t page, wv_location location) {
    wv_view *view = &map->residents.first_views[page];
    while (view != NULL && !wv_same_byte(view->location, location)) {
        view = view->next;
    }
    return view;
}

static wv_view *view_of(wv_routine_map *map, size_t page, wv_location location) {
    wv_residents *residents = &map->residents;
    wv_view *first = &residents->first_views[page];
    if (residents->current[page] == NULL) {
        residents->used_pages[residents->used_page_count++] = (uint8_t)page;
        first->location = location;
    }
    wv_view *view = find_view(map, page, location);
    if (view == NULL && (view = calloc(1, sizeof *view)) != NULL) {
        view->location = location;
        view->next = first->next;
        first->next = view;
    }
    map->has_failed |= view == NULL;
    return view != NULL ? view : first;
}

void wv_map_show(wv_routine_map *map, wv_view *view) {
    wv_residents *residents = &map->residents;
    size_t page = view->location.address / WV_PAGE_SIZE;
    if (residents->current[page] != NULL && residents->current[page] != view) {
        collect_page(map, page);
    }
    residents->current[page] = view;
    residents->is_mapped[page] = true;
    add_to_block(map, view);
    if (view->epoch == map->epoch) {
        bring_zones_back(map->meter, page * WV_PAGE_SIZE, view);
    }
}

static wv_location locate_page(const wv_routine_map *map, size_t page) {
    return wv_target_locate(map->target, (uint16_t)(page * WV_PAGE_SIZE));
}

static wv_view *map_page(wv_routine_map *map, size_t page) {
    if (!map->residents.is_mapped[page]) {
        wv_map_show(map, view_of(map, page, locate_page(map, page)));
    }
    return map->residents.current[page];
}

wv_view *wv_map_returning_view(wv_routine_map *map, uint16_t address) {
    size_t page = address / WV_PAGE_SIZE;
    wv_view *view =
        map->residents.is_mapped[page] ? NULL : find_view(map, page, locate_page(map, page));
    return view != NULL && view->epoch == map->epoch ? view : NULL;
}

void wv_map_forget_zones(wv_routine_map *map, const wv_layer *layer, int32_t first, int32_t end) {
    map->epoch++;
    for (int32_t at = first; at < end; at = wv_find_up(layer, at + 1, WV_RAN)) {
        if (last_layer_at(map, (size_t)at) == layer) {
            map->meter->zone_at[at] = 0;
            wv_meter_watch(map->meter, (size_t)at, 1, WV_WATCH_CODE, false);
        }
    }
}

// Code that is written over

static bool is_shared(const wv_routine_map *map, uint16_t address) {
    return map->symbols != NULL && wv_symbols_is_shared(map->symbols, address);
}

static void lose_routine(wv_routine_map *map, const wv_layer *layer, int32_t address) {
    int32_t first = wv_find_down(layer, address, WV_STARTS);
    int32_t end = wv_find_up(layer, address + 1, WV_STARTS);
    first = first == WV_NOWHERE ? address : first;
    int32_t last = wv_find_down(layer, end - 1, WV_RAN);
    for (int32_t page = first / WV_PAGE_SIZE; page <= last / WV_PAGE_SIZE; page++) {
        map->residents.has_lost_code[page] = true;
    }
    wv_map_forget_zones(map, layer, first, end);
}

// Whether several opcodes in a row have been written, or all that the routine has.
static bool is_being_replaced(const wv_layer *layer, int32_t address) {
    unsigned run = 1;
    int32_t low = address, high = address;
    while (run < WV_REPLACING_RUN && !(wv_flags_at(layer, low) & WV_STARTS) &&
           (low = wv_find_down(layer, low - 1, WV_RAN | WV_STARTS)) != WV_NOWHERE &&
           (wv_flags_at(layer, low) & WV_REWRITTEN)) {
        run++;
    }
    bool is_whole = low == WV_NOWHERE || (wv_flags_at(layer, low) & WV_REWRITTEN);
    while (run < WV_REPLACING_RUN &&
           (high = wv_find_up(layer, high + 1, WV_RAN | WV_STARTS)) < WV_ADDRESS_COUNT &&
           !(wv_flags_at(layer, high) & WV_STARTS)) {
        if (!(wv_flags_at(layer, high) & WV_REWRITTEN)) {
            return false;
        }
        run++;
    }
    return run == WV_REPLACING_RUN || (is_whole && run > 1);
}

static void forget_loop(wv_routine_map *map, wv_layer *layer, int32_t address) {
    const uint32_t in_loop = WV_POLLING | WV_DELAY;
    int32_t first = address, end = address;
    while (first > 0 && (wv_flags_at(layer, first - 1) & in_loop)) {
        first--;
    }
    while (end < WV_ADDRESS_COUNT && (wv_flags_at(layer, end) & in_loop)) {
        end++;
    }
    for (int32_t at = first; at < end; at++) {
        wv_clear_flags(layer, (uint16_t)at, in_loop);
    }
    wv_map_forget_zones(map, layer, first, end);
}

void wv_map_code_written(wv_routine_map *map, uint16_t address, uint8_t value) {
    wv_layer *layer = last_layer_at(map, address);
    uint32_t flags = wv_flags_at(layer, address);
    if (map->meter->zone_at[address] == WV_ZONE_OF_VECTOR) {
        wv_map_forget_zones(map, layer, address, address + 1);
        return;
    }
    if (is_shared(map, address)) {
        lose_routine(map, layer, address);
        return;
    }
    if (!(flags & WV_REWRITTEN)) {
        wv_set_flags(layer, address, WV_REWRITTEN);
        if (is_being_replaced(layer, address)) {
            lose_routine(map, layer, address);
        }
    }
    if ((flags & (WV_POLLING | WV_DELAY)) && value != wv_target_peek(map->target, address)) {
        forget_loop(map, layer, address);
    }
}

static bool may_have_changed(wv_location location, uint64_t ram_blocks) {
    return ram_blocks == UINT64_MAX ||
           (location.memory == WV_MEMORY_RAM && (ram_blocks >> location.offset / WV_RAM_BLOCK & 1));
}

void wv_map_memory_replaced(wv_routine_map *map, uint64_t ram_blocks) {
    wv_map_remapped(map);
    for (size_t i = 0; i < map->residents.used_page_count; i++) {
        size_t page = map->residents.used_pages[i];
        for (wv_view *other = &map->residents.first_views[page]; other; other = other->next) {
            other->epoch = 0;
        }
        const wv_view *view = map->residents.current[page];
        map->residents.has_lost_code[page] |= !map->residents.is_mapped[page];
        if (!may_have_changed(view->location, ram_blocks)) {
            continue;
        }
        for (size_t at = view->first; at < view->end; at++) {
            uint16_t address = (uint16_t)(page * WV_PAGE_SIZE + at);
            wv_layer *layer = view->layers[at];
            if (map->meter->zone_at[address] != 0 && (wv_flags_at(layer, address) & WV_HAS_BYTE) &&
                (is_shared(map, address) ||
                 wv_byte_that_ran(layer, address) != wv_target_peek(map->target, address))) {
                lose_routine(map, layer, address);
            }
        }
    }
}

// Arrivals

static bool is_version_of(const wv_layer *first, const wv_layer *layer) {
    while (first != NULL && first != layer) {
        first = first->next_version;
    }
    return first != NULL;
}

// Whether an address is within the routine that is running, and cannot be the start of another.
static bool is_within(const wv_routine_map *map, wv_routine_id from, uint16_t address) {
    const wv_part *part = &map->parts[from];
    int32_t start = wv_find_down(part->layer, address, WV_STARTS);
    return (start == part->address ||
            start == wv_find_down(part->layer, part->address, WV_STARTS)) &&
           ((wv_flags_at(part->layer, address) & WV_RAN) ||
            address - wv_find_down(part->layer, address, WV_RAN | WV_STARTS) < WV_SAMPLE_REACH);
}

wv_layer *wv_map_resident(wv_routine_map *map, uint16_t address, wv_routine_id from) {
    wv_layer *former = map_page(map, address / WV_PAGE_SIZE)->layers[address % WV_PAGE_SIZE];
    if (map->meter->zone_at[address] != 0) {
        return former;
    }
    wv_layer *first = wv_map_layer(
        map, map->symbols == NULL ? wv_target_locate(map->target, address)
                                  : wv_symbols_locate(map->symbols, map->target, address));
    wv_layer *running = wv_map_layer_of(map, from);
    if (is_version_of(first, running) && is_within(map, from, address)) {
        return running;
    }
    if (map->residents.has_lost_code[address / WV_PAGE_SIZE]) {
        return wv_map_best_version(map, first, address);
    }
    if (is_version_of(first, former)) {
        return former;
    }
    return wv_map_source_disagrees(map, first, address) ? wv_map_best_version(map, first, address)
                                                        : first;
}

void wv_map_admit(wv_routine_map *map, wv_layer *layer, uint16_t address) {
    wv_view *view = map_page(map, address / WV_PAGE_SIZE);
    unsigned index = address % WV_PAGE_SIZE;
    if (view->layers[index] != layer) {
        collect_count(map, address);
        view->layers[index] = layer;
    }
    view->first = view->end == 0 || index < view->first ? index : view->first;
    view->end = index < view->end ? view->end : index + 1;
    map->meter->zone_at[address] = WV_ZONE_KNOWN;
    wv_meter_watch(map->meter, address, 1, WV_WATCH_CODE, may_be_written(view));

    if (wv_flags_at(layer, address) & WV_RAN) {
        wv_clear_flags(layer, address, WV_REWRITTEN);
        return;
    }
    wv_set_flags(layer, address, WV_RAN);
    for (unsigned i = 0, size = wv_decode_at(map->target, address).size; i < size; i++) {
        uint16_t at = (uint16_t)(address + i);
        wv_layer_page *page = wv_layer_touch(layer, at);
        if (page != NULL && (i == 0 || !(wv_flags_at(layer, at) & WV_RAN))) {
            page->bytes[at % WV_PAGE_SIZE] = wv_target_peek(map->target, at);
            wv_set_flags(layer, at, WV_HAS_BYTE);
        }
    }
}

void wv_map_read(const wv_routine_map *map, const wv_layer *layer, uint16_t address,
                 uint8_t bytes[WV_LONGEST_INSTRUCTION]) {
    bool may_be_gone = layer->overlay != 0 || layer->version > 0 || layer->next_version != NULL;
    for (unsigned i = 0; i < WV_LONGEST_INSTRUCTION; i++) {
        uint16_t at = (uint16_t)(address + i);
        bytes[i] = may_be_gone && (wv_flags_at(layer, at) & WV_HAS_BYTE)
                       ? wv_byte_that_ran(layer, at)
                       : wv_target_peek_at(map->target, wv_layer_location(layer, at));
    }
}
