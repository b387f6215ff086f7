// Position-independent code may be loaded at any address, whatever its `org` said.
#include "program/symbols/search/image.h"

#include <stdlib.h>

typedef struct extent {
    uint32_t start, end;
} extent;

static extent extent_of(const wv_draft *listing) {
    extent found = {ADDRESS_COUNT, 0};
    WV_FOR_EACH(const wv_draft_line, line, listing->lines) {
        uint32_t end = line->address + (uint32_t)line->size;
        found.start = line->address < found.start ? line->address : found.start;
        found.end = end > found.end ? end : found.end;
    }
    return found;
}

static bool is_within(extent range, uint32_t address) {
    return address >= range.start && address < range.end;
}

// Such code runs only at its own address, so the program must copy it there.
static bool jumps_to_itself(const wv_draft *listing, extent own) {
    enum { JMP_EXTENDED = 0x7E, JSR_EXTENDED = 0xBD };
    WV_FOR_EACH(const wv_draft_line, line, listing->lines) {
        const uint8_t *bytes = WV_ITEMS(listing->bytes, uint8_t) + line->first_byte;
        if (line->is_code && line->size == 3 &&
            (bytes[0] == JMP_EXTENDED || bytes[0] == JSR_EXTENDED) &&
            is_within(own, (uint32_t)bytes[1] << 8 | bytes[2])) {
            return true;
        }
    }
    return false;
}

static bool find_elsewhere(wv_image *image, wv_draft *listing, extent own, uint16_t *address) {
    size_t size = own.end - own.start;
    wv_wanted_byte *bytes = malloc(size * sizeof *bytes);
    if (bytes == NULL) {
        listing->failed = true;
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        bytes[i] = WV_ANY_BYTE;
    }
    WV_FOR_EACH(const wv_draft_line, line, listing->lines) {
        for (size_t i = 0; i < line->size; i++) {
            bytes[line->address - own.start + i] =
                WV_ITEMS(listing->bytes, uint8_t)[line->first_byte + i];
        }
    }
    bool is_found = wv_image_search(image, (wv_pattern){bytes, size}, 2, address) == 1;
    free(bytes);
    return is_found;
}

// An assembler writes its own addresses in the other formats, so there the listing is an old one.
static bool is_placed_later(wv_format format) {
    return format == WV_FORMAT_RAW || format == WV_FORMAT_CARTRIDGE || format == WV_FORMAT_CASSETTE;
}

void wv_follow_moved_code(wv_image *image, wv_draft *listing) {
    extent own = extent_of(listing);
    uint16_t address;
    if (!is_placed_later(image->program->format) || own.end <= own.start ||
        listing->loads_elsewhere || jumps_to_itself(listing, own) ||
        wv_count_code_in_place(image, listing) > 0 ||
        !find_elsewhere(image, listing, own, &address) ||
        !is_within((extent){address, address + own.end - own.start}, image->program->entry)) {
        return;
    }
    uint16_t distance = (uint16_t)(address - own.start);
    WV_FOR_EACH(wv_draft_line, line, listing->lines) {
        line->address = (uint16_t)(line->address + distance);
    }
    WV_FOR_EACH(wv_draft_symbol, symbol, listing->symbols) {
        if (symbol->kind != WV_SYMBOL_CONSTANT && symbol->value >= own.start &&
            symbol->value <= own.end) {
            symbol->value = (uint16_t)(symbol->value + distance);
        }
    }
}
