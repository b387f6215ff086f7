#include "map/report.h"

#include <stdlib.h>

enum {
    SMALLEST_FREE_BLOCK = 64, // a smaller one goes with the code or data on both sides of it
    SMALLEST_OWN_BLOCK = 256, // of data, beside code
    LONGEST_VARIABLE = 2,
};

const use_style use_styles[WV_MEMORY_USES] = {
    [WV_USE_CODE] = {"code", "code that ran", 0x3D8BFF},
    [WV_USE_SCREEN] = {"screen", "screen", 0x3FBF5F},
    [WV_USE_STACK] = {"stack", "stack", 0xFF4D6D},
    [WV_USE_VARIABLES] = {"variables", "data written", 0xFF9F1C},
    [WV_USE_CONSTANTS] = {"constants", "data only read", 0xF2E86D},
    [WV_USE_UNRUN_CODE] = {"unrun_code", "code that never ran", 0x27477A},
    [WV_USE_UNUSED_DATA] = {"unused", "loaded, never touched", 0x77705A},
    [WV_USE_FREE] = {"free", "free", 0x23262E},
};

static const char code[] = "code", data[] = "data", mixed[] = "code and data";

static const char *title_of(const wv_memory_region *region) {
    switch (region->use) {
    case WV_USE_CODE:
    case WV_USE_UNRUN_CODE:
        return code;
    case WV_USE_SCREEN:
    case WV_USE_STACK:
    case WV_USE_FREE:
        return use_styles[region->use].title;
    default:
        return data;
    }
}

static bool is_program(const map_block *block) {
    return block->title == code || block->title == data || block->title == mixed;
}

static bool is_large_data(const map_block *block) {
    return block->title == data && block->size >= SMALLEST_OWN_BLOCK;
}

static size_t join_blocks(map_block *blocks, size_t count, bool mixes) {
    size_t kept = 0;
    for (const map_block *next = blocks; next < blocks + count; next++) {
        map_block *last = &blocks[kept > 0 ? kept - 1 : 0];
        bool starts_bank = next->first.memory == WV_MEMORY_CARTRIDGE &&
                           next->first.address == WV_CARTRIDGE_ADDRESS;
        if (kept > 0 && !starts_bank && is_program(last) && is_program(next) &&
            (last->title == next->title ||
             (mixes && !is_large_data(last) && !is_large_data(next)))) {
            last->title = last->title == next->title ? last->title : mixed;
            last->size += next->size;
        } else {
            blocks[kept++] = *next;
        }
    }
    return kept;
}

map_block *list_blocks(const wv_memory_map *map, size_t *count) {
    map_block *blocks = allocated(calloc(map->region_count, sizeof *blocks));
    for (size_t i = 0; i < map->region_count; i++) {
        const wv_memory_region *region = &map->regions[i];
        const char *title = title_of(region);
        blocks[i] =
            (map_block){region->first, region->size, title, title == use_styles[WV_USE_FREE].title};
    }
    for (size_t i = 1; i + 1 < map->region_count; i++) {
        if (blocks[i].is_free && blocks[i].size < SMALLEST_FREE_BLOCK &&
            is_program(&blocks[i - 1]) && is_program(&blocks[i + 1])) {
            blocks[i].title = data;
            blocks[i].is_free = false;
        }
    }
    *count = join_blocks(blocks, join_blocks(blocks, map->region_count, false), true);
    return blocks;
}

static const wv_symbol *own_label_at(const session *run, wv_location first, int32_t offset) {
    first.offset = (uint32_t)((int32_t)first.offset + offset);
    first.address = (uint16_t)(first.address + offset);
    const wv_symbol *symbol = wv_symbols_at_location(run->symbols, first);
    return symbol != NULL && symbol->kind <= WV_SYMBOL_UNKNOWN && !symbol->is_system ? symbol
                                                                                     : NULL;
}

wv_text name_block(const session *run, const wv_memory_map *map, const map_block *block) {
    wv_text name = {""};
    const wv_symbol *label = NULL;
    if (block->is_free && !map->knows_reserved) {
        for (int32_t back = 1;
             label == NULL && back <= LONGEST_VARIABLE && back <= block->first.address; back++) {
            label = own_label_at(run, block->first, -back);
        }
        label =
            label != NULL && wv_symbols_line_at(run->symbols, label->value) == NULL ? label : NULL;
    }
    for (int32_t i = 0; !block->is_free && label == NULL && i < (int32_t)block->size; i++) {
        label = own_label_at(run, block->first, i);
    }
    if (label != NULL) {
        snprintf(name.text, sizeof name.text, "%s%s", block->is_free ? "after " : "", label->name);
    }
    return name;
}
