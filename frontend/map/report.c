#include "map/report.h"

#include "profile/export/export.h"
#include "profile/text/table.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FREE_BLOCKS_SHOWN = 8, SYSTEM_RAM_END = 0x400, UPPER_RAM = 0x8000 };

// Text

static void add_range(table *rows, wv_location first, uint32_t size) {
    table_name(rows, "$%04X-$%04X", first.address, (unsigned)(first.address + size - 1));
    table_number(rows, size);
}

static void print_blocks(const session *run, const wv_memory_map *map) {
    size_t count;
    map_block *blocks = list_blocks(map, &count);
    table rows = {.ends_with_text = true};
    table_titles(&rows, "RAM|bytes|use");
    for (const map_block *block = blocks; block < blocks + count; block++) {
        if (block->first.memory == WV_MEMORY_CARTRIDGE && block->first.offset % WV_ROM_SIZE == 0) {
            char *title =
                map->cartridge_size > WV_ROM_SIZE
                    ? format_text("Cartridge, bank %" PRIu32, block->first.offset / WV_ROM_SIZE)
                    : format_text("Cartridge");
            table_heading(&rows, title);
            free(title);
        }
        wv_text name = name_block(run, map, block);
        add_range(&rows, block->first, block->size);
        table_cell(&rows, "%s%s%s", block->title,
                   *name.text == '\0' ? ""
                   : block->is_free   ? ", "
                                      : ", from ",
                   name.text);
    }
    table_print(&rows);
    free(blocks);
}

static void print_totals(const wv_memory_map *map) {
    table rows = {0};
    table_titles(&rows, "bytes of|RAM|cartridge");
    for (size_t use = 0; use < WV_MEMORY_USES; use++) {
        table_name(&rows, "%s", use_styles[use].title);
        table_number(&rows, map->ram_totals[use]);
        table_count(&rows, map->cartridge_totals[use]);
    }
    table_print(&rows);
}

static void print_stack(const session *run, const wv_stack_extent *stack) {
    print_paragraph("The stack from $%04X went %d bytes deep, to $%04X, %s %s. Below it, %s bytes "
                    "are free.",
                    stack->top, stack->top - stack->deepest, stack->deepest,
                    stack->by_interrupt ? "on an interrupt at" : "at",
                    wv_name_location(run->symbols, stack->deepest_at).text,
                    with_commas(stack->room).text);
}

static void print_free_blocks(const session *run, const wv_memory_map *map) {
    table rows = {.ends_with_text = true};
    table_titles(&rows, "largest free|bytes|note");
    for (size_t i = 0; i < map->free_block_count && i < FREE_BLOCKS_SHOWN; i++) {
        const wv_memory_region *block = &map->free_blocks[i];
        add_range(&rows, block->first, block->size);
        wv_text after = name_block(run, map, &(map_block){.first = block->first, .is_free = true});
        if (*after.text != '\0') {
            table_cell(&rows, "%s, which may take some of it", after.text);
            continue;
        }
        table_cell(&rows, "%s",
                   block->first.offset < SYSTEM_RAM_END ? "the system ROM has variables below $0400"
                   : block->first.offset + block->size > UPPER_RAM
                       ? "from $8000, it needs the all-RAM map"
                       : "");
    }
    table_print(&rows);
}

void print_map(const session *run, const wv_memory_map *map) {
    print_paragraph(
        "%s: %s of %s bytes of RAM were never loaded, reserved or touched in %" PRIu64 " field%s.",
        run->name, with_commas(map->ram_totals[WV_USE_FREE]).text, with_commas(map->ram_size).text,
        session_field(run), plural(session_field(run)));
    putchar('\n');
    print_blocks(run, map);
    putchar('\n');
    print_totals(map);
    putchar('\n');
    for (size_t i = 0; i < map->stack_count; i++) {
        print_stack(run, &map->stacks[i]);
    }
    if (map->free_block_count > 0) {
        putchar('\n');
        print_free_blocks(run, map);
    }
}

// JSON

static json_t *regions_json(const wv_memory_region *regions, size_t count) {
    json_t *list = allocated(json_array());
    for (const wv_memory_region *region = regions; count-- > 0; region++) {
        json_array_append_new(
            list, allocated(json_pack(
                      "{ss si sI sI ss}", "memory",
                      region->first.memory == WV_MEMORY_RAM ? "ram" : "cartridge", "address",
                      region->first.address, "offset", (json_int_t)region->first.offset, "size",
                      (json_int_t)region->size, "use", use_styles[region->use].key)));
    }
    return list;
}

static json_t *totals_json(const uint32_t *totals, uint32_t size) {
    json_t *object = allocated(json_pack("{sI}", "size", (json_int_t)size));
    for (size_t use = 0; use < WV_MEMORY_USES; use++) {
        json_object_set_new(object, use_styles[use].key, json_integer(totals[use]));
    }
    return object;
}

void print_map_json(const session *run, const wv_memory_map *map) {
    json_t *stacks = allocated(json_array());
    for (const wv_stack_extent *stack = map->stacks; stack < map->stacks + map->stack_count;
         stack++) {
        json_array_append_new(
            stacks, allocated(json_pack(
                        "{si si si so sb sI}", "top", stack->top, "deepest", stack->deepest,
                        "depth", stack->top - stack->deepest, "at",
                        text_json(wv_name_location(run->symbols, stack->deepest_at).text),
                        "by_interrupt", stack->by_interrupt, "room", (json_int_t)stack->room)));
    }
    json_t *object = allocated(json_pack(
        "{so ss sI so so so so so}", "program", text_json(run->name), "machine",
        wv_model_describe(wv_machine_model(run->machine))->name, "fields",
        (json_int_t)session_field(run), "ram", totals_json(map->ram_totals, map->ram_size),
        "cartridge", totals_json(map->cartridge_totals, map->cartridge_size), "stacks", stacks,
        "free", regions_json(map->free_blocks, map->free_block_count), "regions",
        regions_json(map->regions, map->region_count)));
    write_json(stdout, object);
    json_decref(object);
}
