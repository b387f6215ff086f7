// A memory map, for people and for programs.
#ifndef FRONTEND_MAP_REPORT_H
#define FRONTEND_MAP_REPORT_H

#include "session/session.h"

#include <wyvern/memory_map.h>
#include <wyvern/place.h>

// blocks.c

typedef struct use_style {
    const char *key, *title;
    uint32_t colour;
} use_style;

extern const use_style use_styles[WV_MEMORY_USES];

// Neighbouring regions, taken together so that a map fits a page.
typedef struct map_block {
    wv_location first;
    uint32_t size;
    const char *title;
    bool is_free;
} map_block;

// The caller frees them.
map_block *list_blocks(const wv_memory_map *map, size_t *count);

// The first of the program's labels in a block or, for a free one, "after LABEL" if the last before
// it is of reserved space of unknown size. It may be empty.
wv_text name_block(const session *run, const wv_memory_map *map, const map_block *block);

// report.c
void print_map(const session *run, const wv_memory_map *map);
void print_map_json(const session *run, const wv_memory_map *map);

// picture.c. Returns false, having reported why.
bool write_map_picture(const session *run, const wv_memory_map *map, const char *path);

#endif
