#include "model.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROW_BYTES = 32,
    CARD_SIDE = 12,
    CARD_ENABLE = 0x40,
    TWO_COLOUR_MODE = 0x10, // GM0
};

int floor_divide(int value, int divisor) {
    return (value - (value < 0 ? divisor - 1 : 0)) / divisor;
}

static void plot(picture out, int line, int column, unsigned colour) {
    if (line >= 0 && line < WV_PICTURE_HEIGHT && column >= 0 && column < WV_PICTURE_WIDTH) {
        out[line][column] = (uint8_t)colour;
    }
}

static unsigned two_bits(uint8_t byte, int pixel) {
    return (unsigned)byte >> (6 - 2 * (pixel % 4)) & 3U;
}

static void paint_four_colours(uint8_t *line, const uint8_t *bytes) {
    for (int column = 0; column < WV_PICTURE_WIDTH; column++) {
        line[column] = (uint8_t)two_bits(bytes[column / 8], column / 2);
    }
}

static void paint_two_colours(uint8_t *line, const uint8_t *bytes) {
    for (int column = 0; column < WV_PICTURE_WIDTH; column++) {
        line[column] = bytes[column / 8] >> (7 - column % 8) & 1 ? WV_BUFF : WV_BLACK;
    }
}

static void paint_software_sprite(const rig *bench, const model_sprite *sprite, picture out) {
    const wv_machine *machine = bench->machine;
    int width = wv_peek(machine, sprite->image + IMAGE_WIDTH);
    int height = wv_peek(machine, sprite->image + IMAGE_HEIGHT);
    int stride = (width + (wv_peek(machine, sprite->image + IMAGE_FORMAT) & 1 ? 6 : 3)) / 4;
    int mask = rig_word(bench, sprite->image + IMAGE_DATA);
    int top = floor_divide(sprite->y, UNITS_PER_ROW);
    int left = floor_divide(sprite->x, UNITS_PER_PIXEL);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int address = mask + y * stride + x / 4;
            if (two_bits(wv_peek(machine, (uint16_t)address), x) != 0) {
                continue;
            }
            unsigned colour = two_bits(wv_peek(machine, (uint16_t)(address + height * stride)), x);
            for (int quarter = 0; quarter < 4; quarter++) {
                plot(out, 2 * (top + y) + quarter / 2, 2 * (left + x) + quarter % 2, colour);
            }
        }
    }
}

void model_beam(const rig *bench, const scene *cast, const uint8_t background[SCREEN_BYTES],
                picture out) {
    for (int line = 0; line < WV_PICTURE_HEIGHT; line += 2) {
        paint_four_colours(out[line], background + line / 2 * ROW_BYTES);
        memcpy(out[line + 1], out[line], sizeof out[line]);
    }
    for (size_t i = 0; i < cast->count; i++) {
        if (!cast->sprites[i].left_out) {
            paint_software_sprite(bench, &cast->sprites[i], out);
        }
    }
}

// Here `priority` is the card's, from the image's descriptor.
static int compare_depths(const void *first, const void *second) {
    const model_sprite *a = first;
    const model_sprite *b = second;
    if (a->priority != b->priority) {
        return a->priority - b->priority;
    }
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static void paint_card_sprite(const rig *bench, const model_sprite *sprite, uint16_t images,
                              picture out) {
    uint8_t bytes[CARD_SIDE * CARD_SIDE / 2];
    size_t number = wv_peek(bench->machine, sprite->image + 1);
    wv_peek_bytes(bench->machine, (uint16_t)(images + number * sizeof bytes), bytes, sizeof bytes);
    int top = floor_divide(sprite->y, UNITS_PER_LINE);
    int left = floor_divide(sprite->x, UNITS_PER_CARD_PIXEL);
    for (int i = 0; i < CARD_SIDE * CARD_SIDE; i++) {
        unsigned nibble = i % 2 ? bytes[i / 2] % 16U : bytes[i / 2] / 16U;
        if (nibble != 0) {
            plot(out, top + i / CARD_SIDE, left + i % CARD_SIDE, nibble - 1);
        }
    }
}

// The demos' backdrops hardly change, and painting them is most of a test's time.
static void paint_backdrop(const rig *bench, picture out) {
    static struct {
        uint8_t bytes[ROW_BYTES], mode, pixels[WV_PICTURE_WIDTH];
    } lines[WV_PICTURE_HEIGHT];
    for (unsigned line = 0; line < WV_PICTURE_HEIGHT; line++) {
        wv_row_source source = wv_machine_row_source(bench->machine, line);
        uint8_t bytes[ROW_BYTES];
        wv_peek_bytes(bench->machine, source.address, bytes, sizeof bytes);
        if (source.mode != lines[line].mode || memcmp(bytes, lines[line].bytes, ROW_BYTES) != 0) {
            lines[line].mode = source.mode;
            memcpy(lines[line].bytes, bytes, sizeof bytes);
            (source.mode & TWO_COLOUR_MODE ? paint_two_colours
                                           : paint_four_colours)(lines[line].pixels, bytes);
        }
        memcpy(out[line], lines[line].pixels, sizeof out[line]);
    }
}

void model_card(const rig *bench, const scene *cast, uint16_t images, picture out) {
    paint_backdrop(bench, out);
    scene layers = {.count = 0};
    for (size_t i = 0; i < cast->count; i++) {
        model_sprite sprite = cast->sprites[i];
        uint8_t control = wv_peek(bench->machine, sprite.image);
        sprite.priority = control % 16;
        if (!sprite.left_out && (control & CARD_ENABLE)) {
            layers.sprites[layers.count++] = sprite;
        }
    }
    qsort(layers.sprites, layers.count, sizeof layers.sprites[0], compare_depths);
    for (size_t i = 0; i < layers.count; i++) {
        paint_card_sprite(bench, &layers.sprites[i], images, out);
    }
}

bool picture_is_shown(const rig *bench, picture expected) {
    const uint8_t *shown =
        wv_machine_frame(bench->machine) + WV_PICTURE_TOP * WV_FRAME_WIDTH + WV_PICTURE_LEFT;
    for (int line = 0; line < WV_PICTURE_HEIGHT; line++) {
        if (memcmp(shown + line * WV_FRAME_WIDTH, expected[line], WV_PICTURE_WIDTH) != 0) {
            return false;
        }
    }
    return true;
}
