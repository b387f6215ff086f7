// Seeded art, and sprites assembled from it. Any failure fails the test.
#ifndef TESTS_SPRITE_ART_H
#define TESTS_SPRITE_ART_H

#include <wyvern/assemble.h>
#include <wyvern/sprite.h>

typedef enum art_style {
    ART_NOISE,  // every pixel by itself
    ART_BLOB,   // a rounded shape with patches of colour, as real sprites are
    ART_MIRROR, // the same, with equal halves
    ART_SOLID,  // no clear pixels, and few colours
    ART_SPARSE, // a few pixels, far apart
    ART_STYLES,
} art_style;

// One frame. The caller frees it.
uint8_t *random_art(uint64_t *seed, unsigned width, unsigned height, art_style style);

typedef struct built_sprite {
    wv_sprite sprite;
    wv_assembly *assembly;
    const uint8_t *bytes; // for address 0
} built_sprite;

// Makes and assembles a sprite, and checks the size that the compiler gives for it.
built_sprite build_sprite(const wv_sheet *sheet, const wv_sprite_options *options);
void free_built_sprite(built_sprite *built);

// A symbol's value, or -1 if there is none.
__attribute__((format(printf, 2, 3))) int32_t symbol_of(const built_sprite *built,
                                                        const char *format, ...);

#endif
