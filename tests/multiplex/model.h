// What a field should look like, painted a pixel at a time from the sprites that were due.
#ifndef TESTS_MULTIPLEX_MODEL_H
#define TESTS_MULTIPLEX_MODEL_H

#include "game.h"

#include <wyvern/video.h>

typedef struct model_sprite {
    int y, x; // scaled
    uint16_t record, image;
    uint8_t priority;
    bool left_out; // by the multiplexer's own count
} model_sprite;

// The live sprites as the game handed them over. The beam racer's are in the order of drawing.
typedef struct scene {
    model_sprite sprites[POOL_SPRITES];
    size_t count;
} scene;

typedef uint8_t picture[WV_PICTURE_HEIGHT][WV_PICTURE_WIDTH];

// Rounds towards minus infinity.
int floor_divide(int value, int divisor);

// Software sprites, from their images' masks and pixels, over `background`.
void model_beam(const rig *bench, const scene *cast, const uint8_t background[SCREEN_BYTES],
                picture out);

// The card's sprites over the screen in memory. The images were uploaded from address `images`.
void model_card(const rig *bench, const scene *cast, uint16_t images, picture out);

bool picture_is_shown(const rig *bench, picture expected);

#endif
