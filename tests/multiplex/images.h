// Images for tests, put into the machine's RAM. Any failure fails the test.
#ifndef TESTS_MULTIPLEX_IMAGES_H
#define TESTS_MULTIPLEX_IMAGES_H

#include "game.h"

#include <wyvern/sprite.h>

typedef struct image_set {
    uint16_t descriptors[32];
    size_t count;
    uint16_t end; // of the RAM used, from GAME_IMAGES; 0 while the set is empty
} image_set;

// Adds the eight frames that sprite costs are quoted on, compiled.
void add_standard_sheet(rig *bench, image_set *set);

// Adds one frame of random art. The options need no name.
void add_random_image(rig *bench, image_set *set, wv_sprite_options options);

// Random images at several priorities, uploaded to the card from GAME_IMAGES.
image_set upload_card_images(rig *bench);

uint16_t random_image(rig *bench, const image_set *set);

#endif
