// Puts the listing of a module where the linker put its sections.
#include "program/symbols/search/image.h"

#include <stdlib.h>

enum { FEWEST_TELLING_BYTES = 4 }; // a shorter section could be found by chance

static wv_draft_section *section_at(const wv_draft *draft, wv_reference which) {
    return which != 0 ? &WV_ITEMS(draft->sections, wv_draft_section)[which - 1] : NULL;
}

// lwasm lists zeros where the linker will put an address.
static wv_wanted_byte wanted_byte(const wv_draft *listing, const wv_draft_line *line,
                                  size_t index) {
    uint8_t byte = WV_ITEMS(listing->bytes, uint8_t)[line->first_byte + index];
    return (wv_wanted_byte)(byte != 0 || (index == 0 && line->is_code) ? byte : WV_ANY_BYTE);
}

// Fills in `bytes`, which has room for a whole section.
static wv_pattern section_pattern(const wv_draft *listing, wv_reference section,
                                  wv_wanted_byte *bytes) {
    size_t size = 0;
    WV_FOR_EACH(const wv_draft_line, line, listing->lines) {
        for (size_t i = 0; line->section == section && i < line->size; i++) {
            while (size <= line->address + i) {
                bytes[size++] = WV_ANY_BYTE;
            }
            bytes[line->address + i] = wanted_byte(listing, line, i);
        }
    }
    return (wv_pattern){bytes, size};
}

static size_t count_known(wv_pattern pattern) {
    size_t count = 0;
    for (size_t i = 0; i < pattern.size; i++) {
        count += pattern.bytes[i] != WV_ANY_BYTE;
    }
    return count;
}

bool wv_find_module(const wv_draft *listing, wv_span module, wv_image *image, wv_draft *map) {
    wv_wanted_byte *bytes = malloc(ADDRESS_COUNT * sizeof *bytes);
    map->failed |= bytes == NULL;
    size_t size_before = map->sections.size;
    for (size_t i = 0; bytes != NULL && i < WV_ITEM_COUNT(listing->sections, wv_draft_section);
         i++) {
        wv_pattern pattern = section_pattern(listing, (wv_reference)i + 1, bytes);
        wv_draft_section found = {section_at(listing, (wv_reference)i + 1)->name, module, 0,
                                  (uint32_t)pattern.size, true};
        size_t count = count_known(pattern) >= FEWEST_TELLING_BYTES
                           ? wv_image_search(image, pattern, 2, &found.address)
                           : 2;
        if (count == 0) {
            map->sections.size = size_before;
            break;
        }
        if (count == 1) {
            wv_buffer_append(&map->sections, &found, sizeof found);
        }
    }
    free(bytes);
    return map->sections.size > size_before;
}

static wv_draft_symbol *twin_in_map(const wv_draft *map, wv_span module,
                                    const wv_draft_symbol *symbol) {
    wv_draft_symbol *twin = NULL;
    while ((twin = wv_draft_find(map, symbol->name, twin)) != NULL &&
           !wv_spans_equal(twin->module, module)) {
    }
    return twin;
}

static void move_sections(wv_draft *listing, const wv_draft *map, wv_span module) {
    WV_FOR_EACH(const wv_draft_section, placed, map->sections) {
        for (size_t i = 0; wv_spans_equal(placed->module, module) &&
                           i < WV_ITEM_COUNT(listing->sections, wv_draft_section);
             i++) {
            wv_draft_section *own = section_at(listing, (wv_reference)i + 1);
            *own = wv_spans_equal(own->name, placed->name) ? *placed : *own;
        }
    }
    WV_FOR_EACH(wv_draft_symbol, symbol, listing->symbols) {
        const wv_draft_section *section = section_at(listing, symbol->section);
        if (section != NULL) {
            symbol->value = (uint16_t)(symbol->value + section->address);
            symbol->is_dropped |= !section->is_placed;
        }
    }
}

static wv_status compare_with_map(const wv_draft *listing, const wv_draft *map, wv_span module,
                                  wv_error *error) {
    WV_FOR_EACH(const wv_draft_line, line, listing->lines) {
        const wv_draft_section *section = section_at(listing, line->section);
        uint32_t end = line->address + (uint32_t)line->size;
        if (section != NULL && section->is_placed &&
            (end > section->size || section->address + end > ADDRESS_COUNT)) {
            return wv_fail(error, WV_ERROR_INPUT, line->row,
                           "the listing is of another build than the map: this line is past the "
                           "end of its section");
        }
    }
    WV_FOR_EACH(const wv_draft_symbol, label, listing->symbols) {
        bool is_global = label->kind <= WV_SYMBOL_UNKNOWN && label->section != 0 &&
                         !label->is_dropped && !label->is_doubtful;
        const wv_draft_symbol *twin = is_global ? twin_in_map(map, module, label) : NULL;
        if (twin != NULL && twin->value != label->value) {
            return wv_fail(
                error, WV_ERROR_INPUT, 0,
                "the listing is of another build than the map, which has '%.*s' at $%04X",
                wv_quoted_length(label->name), label->name.start, twin->value);
        }
    }
    return WV_OK;
}

static wv_status compare_with_program(const wv_draft *listing, wv_image *image, wv_error *error) {
    wv_wanted_byte *bytes = malloc(ADDRESS_COUNT * sizeof *bytes);
    wv_status status = bytes != NULL ? WV_OK : WV_ERROR_MEMORY;
    for (size_t i = 0; status == WV_OK && i < WV_ITEM_COUNT(listing->sections, wv_draft_section);
         i++) {
        const wv_draft_section *section = section_at(listing, (wv_reference)i + 1);
        wv_pattern pattern = section_pattern(listing, (wv_reference)i + 1, bytes);

        // A raw file has each section straight after the last, wherever it is to run.
        wv_format format = image->program->format;
        uint16_t address;
        if (section->is_placed && !wv_image_has_at(image, pattern, section->address) &&
            !((format == WV_FORMAT_RAW || format == WV_FORMAT_CARTRIDGE) &&
              wv_image_search(image, pattern, 1, &address) > 0)) {
            status =
                wv_fail(error, WV_ERROR_INPUT, 0,
                        "the listing is of another build: the program does not have its section "
                        "'%.*s' at $%04X",
                        wv_quoted_length(section->name), section->name.start, section->address);
        }
    }
    free(bytes);
    return status;
}

static void move_line(wv_draft *listing, wv_draft_line *line, const wv_image *image) {
    const wv_draft_section *section = section_at(listing, line->section);
    line->is_dropped = section == NULL || !section->is_placed;
    if (line->is_dropped) {
        return;
    }
    uint16_t address = line->address = (uint16_t)(line->address + section->address);
    bool is_there = image != NULL;
    for (size_t i = 0; is_there && i < line->size; i++) {
        wv_wanted_byte wanted = wanted_byte(listing, line, i);
        is_there = image->is_loaded[address + i] &&
                   (wanted == WV_ANY_BYTE || wanted == image->bytes[address + i]);
    }
    for (size_t i = 0; is_there && i < line->size; i++) {
        WV_ITEMS(listing->bytes, uint8_t)[line->first_byte + i] = image->bytes[address + i];
    }
}

wv_status wv_link_module(wv_draft *listing, wv_draft *map, wv_span module, wv_image *image,
                         bool *map_is_stale, wv_error *error) {
    move_sections(listing, map, module);
    wv_status status = compare_with_map(listing, map, module, error);
    *map_is_stale = false;
    if (status == WV_OK && image != NULL) {
        status = compare_with_program(listing, image, error);
        *map_is_stale = status == WV_ERROR_INPUT;
    }
    if (status != WV_OK) {
        return status;
    }
    WV_FOR_EACH(wv_draft_line, line, listing->lines) {
        move_line(listing, line, image);
    }
    WV_FOR_EACH(wv_draft_symbol, symbol, listing->symbols) {
        symbol->is_dropped |= symbol->is_doubtful && map->symbols.size > 0 &&
                              twin_in_map(map, module, symbol) == NULL;
    }
    WV_FOR_EACH(wv_draft_symbol, symbol, map->symbols) {
        const wv_draft_symbol *listed = NULL;
        while (wv_spans_equal(symbol->module, module) && !symbol->is_dropped &&
               (listed = wv_draft_find(listing, symbol->name, listed)) != NULL) {
            symbol->is_dropped = !listed->is_dropped;
        }
    }
    return WV_OK;
}
