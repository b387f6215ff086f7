// From the marks on each byte to a map.
#include "optimise/map/mapper.h"
#include "optimise/screen.h"
#include "support/buffer.h"

#include <stdlib.h>

enum { PAGE = 256, IO_PAGE = 0xFF00, BANK_SIZE = WV_ROM_SIZE, SMALLEST_CARTRIDGE = 0x800 };

typedef struct owned_map {
    wv_memory_map map; // first, so that a pointer to it is one to all this
    wv_buffer regions, free_blocks;
} owned_map;

// What the symbols say

static bool starts_something(const wv_symbols *symbols, uint32_t address) {
    const wv_symbol *symbol = wv_symbols_at(symbols, (uint16_t)address);
    const wv_source_line *line = wv_symbols_line_at(symbols, (uint16_t)address);
    return (symbol != NULL && symbol->kind == WV_SYMBOL_LABEL && !symbol->is_system) ||
           (line != NULL && !line->is_system);
}

// Reserved space has a label but no line, so it is taken to reach whatever comes next, unless that
// is far off at a round address, as after an ORG.
static uint32_t reserved_size(const wv_symbols *symbols, uint16_t label) {
    uint32_t end = label + 1U;
    while (end < WV_MOST_RAM && !starts_something(symbols, end)) {
        end++;
    }
    return end - label > PAGE && end % PAGE == 0 ? 1 : end - label;
}

static void mark_symbols(wv_mapper *self) {
    const wv_symbols *symbols = self->symbols;
    for (size_t i = 0; i < wv_symbols_line_count(symbols); i++) {
        const wv_source_line *line = wv_symbols_get_line(symbols, i);
        wv_location here = wv_symbols_locate(symbols, self->target, line->address);
        if (here.memory == WV_MEMORY_SYSTEM_ROM) {
            here = (wv_location){WV_MEMORY_RAM, line->address, line->address, 0};
        } else if (here.memory == WV_MEMORY_CARTRIDGE &&
                   !wv_source_line_is_at(symbols, line, here)) {
            continue;
        }
        for (uint32_t left = line->is_system ? 0 : line->size; left > 0; left--, here.offset++) {
            uint8_t *marks = wv_mapper_marks(self, here);
            if (marks != NULL) {
                *marks |= line->is_code ? WV_BYTE_IS_CODE : WV_BYTE_LOADED;
            }
        }
    }
    for (size_t i = 0; !self->knows_reserved && i < wv_symbols_count(symbols); i++) {
        const wv_symbol *label = wv_symbols_get(symbols, i);
        if (label->kind == WV_SYMBOL_LABEL && label->is_data && !label->is_system &&
            wv_symbols_line_at(symbols, label->value) == NULL &&
            wv_target_locate(self->target, label->value).memory == WV_MEMORY_RAM) {
            wv_mapper_note_loaded(self, WV_MEMORY_RAM, label->value,
                                  reserved_size(symbols, label->value));
        }
    }
}

// Regions

static wv_memory_use use_of(uint8_t marks, bool is_shown) {
    return marks & WV_BYTE_RAN        ? WV_USE_CODE
           : is_shown                 ? WV_USE_SCREEN
           : marks & WV_BYTE_IN_STACK ? WV_USE_STACK
           : marks & WV_BYTE_WRITTEN  ? WV_USE_VARIABLES
           : marks & WV_BYTE_IS_CODE  ? WV_USE_UNRUN_CODE
           : marks & WV_BYTE_READ     ? WV_USE_CONSTANTS
           : marks & WV_BYTE_LOADED   ? WV_USE_UNUSED_DATA
                                      : WV_USE_FREE;
}

static void add_byte(owned_map *made, wv_location location, wv_memory_use use) {
    bool is_ram = location.memory == WV_MEMORY_RAM;
    (is_ram ? made->map.ram_totals : made->map.cartridge_totals)[use]++;
    wv_memory_region *regions = made->regions.data;
    size_t count = made->regions.size / sizeof *regions;
    bool starts_memory = (is_ram ? location.offset : location.offset % BANK_SIZE) == 0;
    if (count > 0 && !starts_memory && regions[count - 1].use == use) {
        regions[count - 1].size++;
    } else {
        wv_buffer_append(&made->regions, &(wv_memory_region){location, 1, use}, sizeof *regions);
    }
}

static void add_ram(const wv_mapper *self, owned_map *made) {
    wv_shown_screen now = wv_find_screen(self->machine);
    uint32_t size = wv_model_describe(wv_machine_model(self->machine))->ram_size;
    while (size > IO_PAGE && self->ram[size - 1] == 0) {
        size--;
    }
    made->map.ram_size = (size + PAGE - 1) / PAGE * PAGE;
    for (uint32_t at = 0; at < made->map.ram_size; at++) {
        bool is_shown = self->fields_shown[at / WV_SHORTEST_ROW] >= WV_LEAST_FIELDS_SHOWN ||
                        at - now.address < now.size;
        add_byte(made, (wv_location){WV_MEMORY_RAM, at, (uint16_t)at, 0},
                 use_of(self->ram[at], is_shown));
    }
}

// A read of an empty port makes no cartridge.
static void add_cartridge(const wv_mapper *self, owned_map *made) {
    uint32_t used = sizeof self->cartridge;
    while (used > 0 && (self->cartridge[used - 1] & ~WV_BYTE_READ) == 0) {
        used--;
    }
    uint32_t size = used > 0 ? SMALLEST_CARTRIDGE : 0;
    while (size < used) {
        size += size < BANK_SIZE ? size : BANK_SIZE;
    }
    made->map.cartridge_size = size;
    for (uint32_t at = 0; at < size; at++) {
        uint16_t address = (uint16_t)(WV_CARTRIDGE_ADDRESS + at % BANK_SIZE);
        if (address >= IO_PAGE && self->cartridge[at] == 0) {
            continue; // the CPU cannot reach it, so it is not free
        }
        add_byte(made, (wv_location){WV_MEMORY_CARTRIDGE, at, address, 0},
                 use_of(self->cartridge[at], false));
    }
}

static int compare_blocks(const void *left, const void *right) {
    const wv_memory_region *a = left, *b = right;
    if (a->size != b->size) {
        return a->size > b->size ? -1 : 1;
    }
    return (a->first.offset > b->first.offset) - (a->first.offset < b->first.offset);
}

static void list_free_blocks(const wv_mapper *self, owned_map *made) {
    wv_memory_map *map = &made->map;
    for (size_t n = 0; n < map->region_count; n++) {
        const wv_memory_region *region = &map->regions[n];
        if (region->use != WV_USE_FREE || region->first.memory != WV_MEMORY_RAM) {
            continue;
        }
        wv_buffer_append(&made->free_blocks, region, sizeof *region);
        for (wv_stack_extent *stack = map->stacks; stack < map->stacks + map->stack_count;
             stack++) {
            if (wv_ram_address(self->machine, stack->deepest) ==
                (int32_t)(region->first.offset + region->size)) {
                stack->room = region->size;
            }
        }
    }
    map->free_blocks = made->free_blocks.data;
    map->free_block_count = made->free_blocks.size / sizeof *map->free_blocks;
    if (map->free_block_count > 0) {
        qsort(made->free_blocks.data, map->free_block_count, sizeof *map->free_blocks,
              compare_blocks);
    }
}

wv_status wv_mapper_report(wv_mapper *mapper, wv_memory_map **map) {
    owned_map *made = calloc(1, sizeof *made);
    *map = (wv_memory_map *)made;
    if (made == NULL) {
        return WV_ERROR_MEMORY;
    }
    wv_mapper_note_field(mapper);
    wv_mapper_note_stack(mapper);
    for (size_t i = 0; i < mapper->stack_count; i++) {
        made->map.stacks[made->map.stack_count++] = mapper->stacks[i];
    }
    if (mapper->symbols != NULL) {
        mark_symbols(mapper);
    }
    made->map.knows_reserved = mapper->knows_reserved;
    add_ram(mapper, made);
    add_cartridge(mapper, made);
    made->map.regions = made->regions.data;
    made->map.region_count = made->regions.size / sizeof *made->map.regions;
    list_free_blocks(mapper, made);
    if (made->regions.failed || made->free_blocks.failed) {
        wv_memory_map_destroy(*map);
        *map = NULL;
        return WV_ERROR_MEMORY;
    }
    return WV_OK;
}

void wv_memory_map_destroy(wv_memory_map *map) {
    owned_map *made = (owned_map *)map;
    if (made != NULL) {
        free(made->regions.data);
        free(made->free_blocks.data);
        free(made);
    }
}
