#include "images.h"

#include "sprite/art.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

static void add_sheet(rig *bench, image_set *set, const wv_sheet *sheet,
                      wv_sprite_options options) {
    options.name = "art";
    wv_sprite sprite;
    assert_int_equal(wv_sprite_make(sheet, &options, &sprite, NULL), WV_OK);
    unsigned start = set->end != 0 ? set->end : GAME_IMAGES;
    assert_true(start + sprite.bytes <= GAME_SCRATCH);
    set->end = (uint16_t)(start + sprite.bytes);

    rig_assemble(bench, (uint16_t)start, sprite.source);
    for (unsigned frame = 0; frame < sprite.frames; frame++) {
        char name[16];
        snprintf(name, sizeof name, "art_%u", frame);
        set->descriptors[set->count++] = rig_symbol(bench, name);
    }
    wv_sprite_free(&sprite);
}

void add_standard_sheet(rig *bench, image_set *set) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, SOURCE_DIR "/tests/data/sprites/sheet.png"));
    png.format = PNG_FORMAT_RGBA;
    uint8_t *rgba = malloc(PNG_IMAGE_SIZE(png));
    uint8_t *pixels = malloc((size_t)png.width * png.height);
    assert_true(png_image_finish_read(&png, NULL, rgba, 0, NULL));
    assert_int_equal(wv_sprite_match_colours(rgba, png.width, png.height, NULL, pixels, NULL),
                     WV_OK);
    add_sheet(bench, set, &(wv_sheet){pixels, png.width, png.height},
              (wv_sprite_options){.width = 12, .height = 12});
    free(pixels);
    free(rgba);
}

void add_random_image(rig *bench, image_set *set, wv_sprite_options options) {
    uint8_t *pixels = random_art(&bench->seed, options.width, options.height,
                                 test_random(&bench->seed) % ART_STYLES);
    add_sheet(bench, set, &(wv_sheet){pixels, options.width, options.height}, options);
    free(pixels);
}

image_set upload_card_images(rig *bench) {
    enum {
        IMAGES = 16,
        IMAGE_BYTES = 72,
        ENABLE = 0x40,
        COLOURS = 9,
    };
    image_set set = {.end = GAME_IMAGES};
    while (set.end < GAME_IMAGES + IMAGES * IMAGE_BYTES) {
        int pair = random_between(bench, 0, COLOURS) << 4 | random_between(bench, 0, COLOURS);
        wv_poke(bench->machine, set.end++, (uint8_t)pair);
    }
    call_with(bench, "card_upload", IMAGES, GAME_IMAGES, 0);

    // Each has a priority of its own, so two sprites in the very same place have a set depth.
    while (set.count < IMAGES) {
        uint8_t image = (uint8_t)set.count;
        const uint8_t descriptor[] = {ENABLE + image, image, 0, 0, 6, 6};
        wv_machine_load_ram(bench->machine, set.end, descriptor, sizeof descriptor);
        set.descriptors[set.count++] = set.end;
        set.end += sizeof descriptor;
    }
    return set;
}

uint16_t random_image(rig *bench, const image_set *set) {
    return set->descriptors[test_random(&bench->seed) % set->count];
}
