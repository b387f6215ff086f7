#include "profile/map/routine_map.h"

#include <stdlib.h>

enum {
    MOST_VERSIONS = 16, // code that is generated anew could otherwise have any number
};

bool wv_may_name_routine(const wv_symbol *symbol) {
    // Whatever the file says, a name for a RAM vector is not the name of any code.
    bool is_vector = symbol->value >= 0x100 && symbol->value <= 0x10F;
    bool is_code = symbol->kind == WV_SYMBOL_LABEL && !symbol->is_data;
    return is_code || (symbol->kind <= WV_SYMBOL_UNKNOWN && !is_vector);
}

static bool is_known_overlay(uint16_t overlay) {
    return overlay != 0 && overlay != WV_OVERLAY_UNKNOWN;
}

// A later version is not the code that was labelled, but a bare symbol or a buffer may name it.
static bool applies(const wv_routine_map *map, const wv_layer *layer, const wv_symbol *symbol) {
    bool labels_code =
        (symbol->kind == WV_SYMBOL_LABEL || symbol->kind == WV_SYMBOL_LOCAL) && !symbol->is_data;
    if (labels_code && (layer->version > 0 || symbol->overlay != layer->overlay)) {
        return false;
    }
    return wv_symbol_is_at(map->symbols, symbol, wv_layer_location(layer, symbol->value));
}

bool wv_map_is_under(const wv_routine_map *map, wv_routine_id part, const wv_symbol *label) {
    const wv_layer *layer = wv_map_layer_of(map, part);
    return label == NULL || layer == NULL || applies(map, layer, label);
}

const wv_symbol *wv_map_symbol(const wv_routine_map *map, const wv_layer *layer, uint16_t address,
                               const wv_symbol *after) {
    if (map->symbols == NULL) {
        return NULL;
    }
    const wv_symbol *symbol =
        after == NULL ? wv_symbols_at(map->symbols, address) : wv_symbols_next(map->symbols, after);
    while (symbol != NULL && !applies(map, layer, symbol)) {
        symbol = wv_symbols_next(map->symbols, symbol);
    }
    return symbol;
}

const wv_source_line *wv_map_line(const wv_routine_map *map, const wv_layer *layer,
                                  uint16_t address) {
    const wv_source_line *line =
        map->symbols == NULL || layer->version > 0
            ? NULL
            : wv_symbols_line_at_location(map->symbols, wv_layer_location(layer, address));
    return line != NULL && line->overlay == layer->overlay ? line : NULL;
}

// Filling a new layer

typedef struct filler {
    wv_routine_map *map;
    wv_layer *layer;
    int32_t first, end; // of the addresses at which its memory can be
} filler;

static bool shows_layer(const filler *self, int32_t address) {
    wv_location location = wv_target_locate(self->map->target, (uint16_t)address);
    return location.memory == self->layer->memory &&
           location.offset - location.address == self->layer->base;
}

static void find_extent(filler *self, uint16_t address) {
    const wv_layer *layer = self->layer;
    bool is_rom = layer->memory == WV_MEMORY_SYSTEM_ROM || layer->memory == WV_MEMORY_CARTRIDGE;
    self->first = 0;
    self->end = WV_ADDRESS_COUNT;
    if (!is_rom || is_known_overlay(layer->overlay) || !shows_layer(self, address)) {
        return;
    }
    self->first = self->end = address & ~(WV_PAGE_SIZE - 1);
    while (self->first > 0 && shows_layer(self, self->first - 1)) {
        self->first -= WV_PAGE_SIZE;
    }
    do {
        self->end += WV_PAGE_SIZE;
    } while (self->end < WV_ADDRESS_COUNT && shows_layer(self, self->end));
}

static void add_flags(const filler *self, uint16_t address, uint32_t flags) {
    if (address >= self->first && address < self->end) {
        wv_set_flags(self->layer, address, flags);
    }
}

static void add_symbol(const filler *self, const wv_symbol *symbol) {
    bool is_wanted = !self->map->options->by_calls || symbol->is_system || symbol->is_wait;
    if (!is_wanted || !wv_may_name_routine(symbol) || !applies(self->map, self->layer, symbol)) {
        return;
    }
    self->layer->is_system |= symbol->is_system;
    add_flags(self, symbol->value,
              WV_NAMED | (symbol->kind == WV_SYMBOL_LABEL ? WV_LABELLED | WV_STARTS : 0U) |
                  (symbol->is_wait ? WV_IDLE | WV_STARTS : 0U));
}

// An address that the user gave as a label means that label's code, and no other overlay's.
static void add_option(const filler *self, uint16_t address, uint32_t flags) {
    const wv_profile_options *options = self->map->options;
    bool is_label = false, is_here = false;
    for (size_t i = 0; i < options->label_count; i++) {
        if (options->labels[i]->value == address) {
            is_label = true;
            is_here |= applies(self->map, self->layer, options->labels[i]);
        }
    }
    if (is_here || !is_label) {
        bool is_in_range = wv_flags_at(self->layer, address) & WV_IN_RANGE;
        add_flags(self, address, is_in_range ? flags & ~(uint32_t)WV_STARTS : flags);
    }
}

static void fill_layer(wv_routine_map *map, wv_layer *layer, uint16_t address) {
    const wv_profile_options *options = map->options;
    filler self = {.map = map, .layer = layer};
    find_extent(&self, address);
    for (size_t i = 0; map->symbols != NULL && i < wv_symbols_count(map->symbols); i++) {
        add_symbol(&self, wv_symbols_get(map->symbols, i));
    }
    for (size_t i = 0; i < options->range_count; i++) {
        for (uint32_t at = options->ranges[i].first; at <= options->ranges[i].last; at++) {
            add_flags(&self, (uint16_t)at, WV_IN_RANGE);
        }
    }
    for (size_t i = 0; i < options->label_count; i++) {
        const wv_symbol *label = options->labels[i];
        if (label->kind == WV_SYMBOL_LABEL || label->kind == WV_SYMBOL_UNKNOWN) {
            add_option(&self, label->value, WV_CHOSEN | WV_STARTS);
        }
    }
    for (size_t i = 0; i < options->routine_count; i++) {
        add_option(&self, options->routines[i], WV_CHOSEN | WV_STARTS);
    }
    for (size_t i = 0; i < options->idle_count; i++) {
        const wv_symbol *label = options->idle_labels != NULL ? options->idle_labels[i] : NULL;
        if (label == NULL || applies(map, layer, label)) {
            add_option(&self, options->idle[i], WV_IDLE | WV_CHOSEN | WV_STARTS);
        }
    }
    for (size_t i = 0; i < options->lap_count; i++) {
        add_option(&self, options->laps[i], WV_MARKED);
    }
    if (options->has_start) {
        add_option(&self, options->start, WV_MARKED);
    }
    if (options->has_stop) {
        add_option(&self, options->stop, WV_MARKED);
    }
}

static wv_layer *add_layer(wv_routine_map *map, wv_location location, unsigned version) {
    wv_layer *layer = calloc(1, sizeof *layer);
    if (layer == NULL) {
        map->has_failed = true;
        return NULL;
    }
    layer->memory = location.memory;
    layer->base = location.offset - location.address;
    layer->overlay = location.overlay;
    layer->version = version;
    layer->next = map->first_layer.next;
    map->first_layer.next = layer;
    fill_layer(map, layer, location.address);
    return layer;
}

// The map

wv_routine_map *wv_map_create(const wv_target *target, const wv_profile_options *options,
                              wv_meter *meter) {
    wv_routine_map *map = calloc(1, sizeof *map);
    if (map != NULL) {
        map->epoch = 1;
        map->reader.target = target;
        map->target = target;
        map->meter = meter;
        map->options = options;
        map->symbols = options->symbols;
        map->next_id = WV_ROUTINE_OVERLAID;
        fill_layer(map, &map->first_layer, 0);
    }
    return map;
}

void wv_map_destroy(wv_routine_map *map) {
    if (map == NULL) {
        return;
    }
    wv_layer_empty(&map->first_layer);
    for (wv_layer *layer = map->first_layer.next, *next; layer != NULL; layer = next) {
        next = layer->next;
        wv_layer_empty(layer);
        free(layer);
    }
    for (size_t i = 0; i < map->residents.used_page_count; i++) {
        const wv_view *first = &map->residents.first_views[map->residents.used_pages[i]];
        for (wv_view *view = first->next, *next; view != NULL; view = next) {
            next = view->next;
            free(view);
        }
    }
    free(map);
}

bool wv_map_has_failed(const wv_routine_map *map) {
    bool has_failed = map->has_failed;
    for (const wv_layer *layer = &map->first_layer; layer != NULL; layer = layer->next) {
        has_failed |= layer->has_failed;
    }
    return has_failed;
}

// One piece of source is the same code in whichever memory it runs.
static bool holds(const wv_layer *layer, wv_location location) {
    return layer->version == 0 && layer->overlay == location.overlay &&
           (is_known_overlay(location.overlay) ||
            (layer->memory == location.memory &&
             layer->base == location.offset - location.address));
}

wv_layer *wv_map_layer(wv_routine_map *map, wv_location location) {
    wv_layer *layer = &map->first_layer;
    while (layer != NULL && !holds(layer, location)) {
        layer = layer->next;
    }
    layer = layer != NULL ? layer : add_layer(map, location, 0);
    return layer != NULL ? layer : &map->first_layer;
}

wv_layer *wv_map_next_version(wv_routine_map *map, wv_layer *layer) {
    if (layer->next_version == NULL && layer->version + 1 < MOST_VERSIONS) {
        layer->next_version = add_layer(map, wv_layer_location(layer, 0), layer->version + 1);
    }
    return layer->next_version != NULL ? layer->next_version : layer;
}

wv_layer *wv_map_layer_of_label(wv_routine_map *map, const wv_symbol *label) {
    wv_location location = wv_target_locate(map->target, label->value);
    for (wv_layer *layer = &map->first_layer; layer != NULL; layer = layer->next) {
        if ((wv_flags_at(layer, label->value) & WV_RAN) && applies(map, layer, label)) {
            return layer;
        }
    }
    location.overlay = label->overlay;
    if (!wv_symbol_is_at(map->symbols, label, location)) {
        location = (wv_location){WV_MEMORY_RAM, label->value, label->value, label->overlay};
    }
    return wv_map_layer(map, location);
}

wv_routine_id wv_map_part(wv_routine_map *map, wv_layer *layer, uint16_t address) {
    wv_layer_page *page = wv_layer_touch(layer, address);
    if (page != NULL && page->parts[address % WV_PAGE_SIZE] != 0) {
        return page->parts[address % WV_PAGE_SIZE] - 1;
    }
    wv_routine_id id = address;
    if (map->parts[id].layer != NULL) {
        if (page == NULL || map->next_id == WV_NO_ROUTINE) {
            return id; // with no id to spare, it shares the row of the first at its address
        }
        id = map->next_id++;
    }
    map->parts[id] = (wv_part){.layer = layer, .address = address};
    if (page != NULL) {
        page->parts[address % WV_PAGE_SIZE] = id + 1;
    }
    return id;
}
