#include "sprite/art.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_inside(int x, int y, int width, int height) {
    int across = (2 * x + 1 - width) * height;
    int down = (2 * y + 1 - height) * width;
    return (int64_t)across * across + (int64_t)down * down <=
           (int64_t)width * width * height * height;
}

// Most pixels take after the one above or the one before.
static uint8_t patch_colour(uint64_t *seed, const uint8_t *pixel, unsigned x, unsigned y,
                            unsigned width, unsigned change_in) {
    uint8_t neighbour = WV_SPRITE_CLEAR;
    if (x > 0 && (y == 0 || test_random(seed) % 2 == 0)) {
        neighbour = pixel[-1];
    } else if (y > 0) {
        neighbour = *(pixel - width);
    }
    bool fresh = neighbour == WV_SPRITE_CLEAR || test_random(seed) % change_in == 0;
    return fresh ? (uint8_t)(test_random(seed) % 4) : neighbour;
}

uint8_t *random_art(uint64_t *seed, unsigned width, unsigned height, art_style style) {
    uint8_t *pixels = malloc((size_t)width * height);
    assert_non_null(pixels);
    for (unsigned at = 0; at < width * height; at++) {
        unsigned x = at % width;
        unsigned y = at / width;
        uint8_t *pixel = &pixels[at];
        if (style == ART_NOISE || (style == ART_SPARSE && test_random(seed) % 60 == 0)) {
            *pixel = (uint8_t)(test_random(seed) % 5);
        } else if (style == ART_MIRROR && 2 * x >= width) {
            *pixel = pixels[y * width + width - 1 - x];
        } else if (style == ART_SOLID) {
            *pixel = patch_colour(seed, pixel, x, y, width, 30);
        } else if (style != ART_SPARSE && is_inside((int)x, (int)y, (int)width, (int)height)) {
            *pixel = patch_colour(seed, pixel, x, y, width, 6);
        } else {
            *pixel = WV_SPRITE_CLEAR;
        }
    }
    return pixels;
}

static wv_status read_source(void *source, const char *path, void **bytes, size_t *size,
                             wv_error *error) {
    (void)path;
    (void)error;
    *size = strlen(source);
    *bytes = malloc(*size);
    assert_non_null(*bytes);
    memcpy(*bytes, source, *size);
    return WV_OK;
}

built_sprite build_sprite(const wv_sheet *sheet, const wv_sprite_options *options) {
    built_sprite built;
    assert_int_equal(wv_sprite_make(sheet, options, &built.sprite, NULL), WV_OK);
    wv_asm_options reading = {.read = read_source, .user = built.sprite.source};
    assert_int_equal(wv_assemble("sprite.asm", &reading, &built.assembly), WV_OK);
    assert_int_equal(built.assembly->diagnostic_count, 0);
    assert_int_equal(built.assembly->segment_count, 1);
    assert_int_equal(built.assembly->segments[0].address, 0);
    assert_int_equal(built.assembly->segments[0].size, built.sprite.bytes);
    built.bytes = built.assembly->segments[0].bytes;
    return built;
}

void free_built_sprite(built_sprite *built) {
    wv_sprite_free(&built->sprite);
    wv_assembly_free(built->assembly);
}

int32_t symbol_of(const built_sprite *built, const char *format, ...) {
    char name[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < built->assembly->symbol_count; i++) {
        if (strcmp(built->assembly->symbols[i].name, name) == 0) {
            return built->assembly->symbols[i].value;
        }
    }
    return -1;
}
