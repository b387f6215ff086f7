// Memory as a sheet with a row for each page of 256 bytes, in a colour for each use.
#include "cli/files.h"
#include "map/report.h"
#include "profile/export/drawing.h"
#include "profile/text/table.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    ROW_BYTES = 256,
    BYTE_WIDTH = 3,
    ROW_HEIGHT = 4,
    LABEL_EVERY = 0x1000,
    MARGIN = 12,
    LEFT = MARGIN + 6 * CHARACTER_WIDTH,
    NOTES_LEFT = LEFT + ROW_BYTES * BYTE_WIDTH + CHARACTER_WIDTH,
    LEGEND_COLUMNS = 4,
    LEGEND_WIDTH = 240,
    LINE = TEXT_HEIGHT + 4,
    RAM_TOP = MARGIN + 4 * LINE,
    CARTRIDGE_GAP = 2 * LINE,
    SMALLEST_NOTED = 512, // bytes

    BACKGROUND = 0x14161B,
    INK = 0xD8DCE4,
    FAINT_INK = 0x8A90A0,
};

static int top_of(const wv_memory_map *map, wv_memory_kind memory, uint32_t offset) {
    uint32_t above =
        memory == WV_MEMORY_RAM ? 0 : map->ram_size / ROW_BYTES * ROW_HEIGHT + CARTRIDGE_GAP;
    return RAM_TOP + (int)(above + offset / ROW_BYTES * ROW_HEIGHT);
}

static void draw_legend(drawing *page, const session *run, const wv_memory_map *map) {
    char *title = format_text("%s: RAM, 256 bytes to a row", run->name);
    draw_text(page, MARGIN, MARGIN, INK, title);
    free(title);
    for (int use = 0; use < WV_MEMORY_USES; use++) {
        int x = LEFT + use % LEGEND_COLUMNS * LEGEND_WIDTH,
            y = MARGIN + (1 + use / LEGEND_COLUMNS) * LINE + 6;
        char *text =
            format_text("%s %s", use_styles[use].title,
                        with_commas(map->ram_totals[use] + map->cartridge_totals[use]).text);
        draw_box(page, x, y + 2, 12, 12, use_styles[use].colour, NULL);
        draw_text(page, x + 18, y, FAINT_INK, text);
        free(text);
    }
}

static void draw_region(drawing *page, const wv_memory_map *map, const wv_memory_region *region) {
    char *tip = format_text("$%04X: %" PRIu32 " bytes, %s", region->first.address, region->size,
                            use_styles[region->use].title);
    uint32_t end = region->first.offset + region->size;
    for (uint32_t at = region->first.offset, count; at < end; at += count) {
        uint32_t column = at % ROW_BYTES, rows = column == 0 ? (end - at) / ROW_BYTES : 0;
        uint32_t width = end - at < ROW_BYTES - column ? end - at : ROW_BYTES - column;
        count = rows > 0 ? rows * ROW_BYTES : width;
        draw_box(page, LEFT + (int)column * BYTE_WIDTH, top_of(map, region->first.memory, at),
                 (int)width * BYTE_WIDTH, (rows > 0 ? (int)rows : 1) * ROW_HEIGHT,
                 use_styles[region->use].colour, tip);
    }
    free(tip);
}

static void draw_addresses(drawing *page, const wv_memory_map *map) {
    char text[32];
    for (uint32_t at = 0; at < map->ram_size; at += LABEL_EVERY) {
        snprintf(text, sizeof text, "$%04" PRIX32, at);
        draw_text(page, MARGIN, top_of(map, WV_MEMORY_RAM, at) - 2, FAINT_INK, text);
    }
    for (uint32_t at = 0; at < map->cartridge_size; at += LABEL_EVERY) {
        snprintf(text, sizeof text, "$%04" PRIX32, WV_CARTRIDGE_ADDRESS + at % WV_ROM_SIZE);
        draw_text(page, MARGIN, top_of(map, WV_MEMORY_CARTRIDGE, at) - 2, FAINT_INK, text);
    }
    if (map->cartridge_size > 0) {
        draw_text(page, MARGIN, top_of(map, WV_MEMORY_CARTRIDGE, 0) - LINE - 4, INK, "Cartridge");
    }
}

// A note that would run into the one above is left out.
static void draw_notes(drawing *page, const wv_memory_map *map) {
    size_t count;
    map_block *blocks = list_blocks(map, &count);
    int next_free = 0;
    for (const map_block *block = blocks; block < blocks + count; block++) {
        int y = top_of(map, block->first.memory, block->first.offset + block->size / 2) -
                TEXT_HEIGHT / 2;
        bool is_stack = block->title == use_styles[WV_USE_STACK].title;
        if ((block->size >= SMALLEST_NOTED || is_stack) && y >= next_free) {
            char *note = format_text("%s %s", block->title, with_commas(block->size).text);
            draw_text(page, NOTES_LEFT, y, block->is_free ? FAINT_INK : INK, note);
            free(note);
            next_free = y + TEXT_HEIGHT - 2;
        }
    }
    free(blocks);
}

bool write_map_picture(const session *run, const wv_memory_map *map, const char *path) {
    output_file file = {0};
    if (!output_open(&file, path)) {
        return false;
    }
    int bottom = map->cartridge_size > 0 ? top_of(map, WV_MEMORY_CARTRIDGE, map->cartridge_size)
                                         : top_of(map, WV_MEMORY_RAM, map->ram_size);
    drawing *page = begin_drawing(file.stream, path, bottom + MARGIN, BACKGROUND);
    if (page != NULL) {
        draw_legend(page, run, map);
        for (size_t i = 0; i < map->region_count; i++) {
            draw_region(page, map, &map->regions[i]);
        }
        draw_addresses(page, map);
        draw_notes(page, map);
    }
    bool ok = page != NULL && end_drawing(page) && output_commit(&file);
    output_discard(&file);
    return ok;
}
