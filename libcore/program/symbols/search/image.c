#include "program/symbols/search/image.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEPS = 250 << 20, // well under a second
    BYTES_IN_A_STEP = 32,   // of memchr
};

wv_image *wv_image_create(const wv_program *program) {
    wv_image *image = calloc(1, sizeof *image);
    if (image == NULL) {
        return NULL;
    }
    image->program = program;
    image->steps_left = MOST_STEPS;
    for (size_t i = 0; i < program->segment_count; i++) {
        const wv_segment *segment = &program->segments[i];
        size_t room = ADDRESS_COUNT - (size_t)segment->address;
        size_t size = segment->size < room ? segment->size : room;
        image->has_overlaps |=
            size < segment->size || memchr(image->is_loaded + segment->address, true, size) != NULL;
        image->end =
            segment->address + size > image->end ? (uint32_t)(segment->address + size) : image->end;
        memcpy(image->bytes + segment->address, segment->bytes, size);
        memset(image->is_loaded + segment->address, true, size);
    }
    return image;
}

// `is_loaded` is NULL if all the bytes are.
static bool matches(wv_image *image, wv_pattern pattern, const uint8_t *bytes,
                    const bool *is_loaded) {
    for (size_t i = 0; i < pattern.size; i++) {
        if (image->steps_left == 0) {
            return false;
        }
        image->steps_left--;
        if (pattern.bytes[i] != WV_ANY_BYTE &&
            (pattern.bytes[i] != bytes[i] || (is_loaded != NULL && !is_loaded[i]))) {
            return false;
        }
    }
    return true;
}

bool wv_image_has_at(wv_image *image, wv_pattern pattern, uint16_t address) {
    if (address + pattern.size <= ADDRESS_COUNT &&
        matches(image, pattern, image->bytes + address, image->is_loaded + address)) {
        return true;
    }
    for (size_t i = 0;
         image->has_overlaps && i < image->program->segment_count && image->steps_left > 0; i++) {
        const wv_segment *segment = &image->program->segments[i];
        image->steps_left--;
        if (address >= segment->address &&
            address + pattern.size <= segment->address + (size_t)segment->size &&
            matches(image, pattern, segment->bytes + (address - segment->address), NULL)) {
            return true;
        }
    }
    return false;
}

// Looks for the pattern's first known byte, and then for the rest.
static size_t search_in(wv_image *image, wv_pattern pattern, wv_segment memory,
                        const bool *is_loaded, size_t most, uint16_t *address) {
    size_t anchor = 0;
    while (anchor < pattern.size && pattern.bytes[anchor] == WV_ANY_BYTE) {
        anchor++;
    }
    if (anchor == pattern.size || pattern.size > memory.size) {
        return 0;
    }
    wv_pattern rest = {pattern.bytes + anchor, pattern.size - anchor};
    const uint8_t *end = memory.bytes + (memory.size - rest.size) + 1;
    size_t count = 0;
    for (const uint8_t *at = memory.bytes + anchor;
         count < most && image->steps_left > 0 &&
         (at = memchr(at, rest.bytes[0], (size_t)(end - at))) != NULL;
         at++) {
        size_t offset = (size_t)(at - memory.bytes);
        if (matches(image, rest, at, is_loaded != NULL ? is_loaded + offset : NULL) &&
            count++ == 0) {
            *address = (uint16_t)(memory.address + offset - anchor);
        }
    }
    size_t cost = 1 + memory.size / BYTES_IN_A_STEP;
    image->steps_left -= cost < image->steps_left ? cost : image->steps_left;
    return count;
}

size_t wv_image_search(wv_image *image, wv_pattern pattern, size_t most, uint16_t *address) {
    // A section may end in reserved space, which the file need not have.
    while (pattern.size > 0 && pattern.bytes[pattern.size - 1] == WV_ANY_BYTE) {
        pattern.size--;
    }
    wv_segment all = {0, image->end, image->bytes};
    size_t count = search_in(image, pattern, all, image->is_loaded, most, address);
    for (size_t i = 0; count == 0 && image->has_overlaps && i < image->program->segment_count &&
                       image->steps_left > 0;
         i++) {
        count = search_in(image, pattern, image->program->segments[i], NULL, most, address);
    }
    return image->steps_left > 0 ? count : 0;
}
