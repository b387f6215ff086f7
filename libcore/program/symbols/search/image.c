#include "program/symbols/search/image.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 500 << 20 }; // a second or so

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

size_t wv_image_search(wv_image *image, wv_pattern pattern, size_t most, uint16_t *address) {
    size_t count = 0;
    for (size_t at = 0; at + pattern.size <= ADDRESS_COUNT && count < most && image->steps_left > 0;
         at++) {
        if (matches(image, pattern, image->bytes + at, image->is_loaded + at) && count++ == 0) {
            *address = (uint16_t)at;
        }
    }
    for (size_t i = 0; count == 0 && image->has_overlaps && i < image->program->segment_count &&
                       image->steps_left > 0;
         i++) {
        const wv_segment *segment = &image->program->segments[i];
        image->steps_left--;
        for (size_t at = 0; at + pattern.size <= segment->size && count < most; at++) {
            if (matches(image, pattern, segment->bytes + at, NULL) && count++ == 0) {
                *address = (uint16_t)(segment->address + at);
            }
        }
    }
    return image->steps_left > 0 ? count : 0;
}
