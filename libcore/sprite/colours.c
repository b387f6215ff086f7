// From a picture's colours to pixel values. Emulators, paint programs and televisions all differ on
// the four colours, so each is known by its hue.
#include "support/error.h"

#include <wyvern/sprite.h>

#include <stdlib.h>

enum {
    COLOURS = 4,
    ALPHA_SLACK = 15, // this near to clear or to solid counts as that
    SHADE_SLACK = 40, // two pixels further apart in a channel are meant to look different
};

static const struct {
    const char *name;
    int first_hue, last_hue; // in degrees
    int min_saturation;      // per cent
    int min_brightness;
} palette[COLOURS] = {
    {"green", 95, 150, 66, 128},
    {"yellow", 48, 75, 40, 176},
    {"blue", 215, 262, 66, 96},
    {"red", -20, 12, 66, 96},
};

// From -60 to 300 degrees.
static int hue_of(const uint8_t *rgb, int brightness, int chroma) {
    int top = rgb[0] == brightness ? 0 : rgb[1] == brightness ? 1 : 2;
    return 120 * top + 60 * (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma;
}

// The pixel value, or -1.
static int classify(const uint8_t *rgb) {
    int brightness = 0;
    int least = UINT8_MAX;
    for (int i = 0; i < 3; i++) {
        brightness = rgb[i] > brightness ? rgb[i] : brightness;
        least = rgb[i] < least ? rgb[i] : least;
    }
    int chroma = brightness - least;
    if (chroma == 0) {
        return -1;
    }
    int hue = hue_of(rgb, brightness, chroma);
    for (int value = 0; value < COLOURS; value++) {
        if (hue >= palette[value].first_hue && hue <= palette[value].last_hue &&
            chroma * 100 >= brightness * palette[value].min_saturation &&
            brightness >= palette[value].min_brightness) {
            return value;
        }
    }
    return -1;
}

static unsigned long rgb_of(const uint8_t *pixel) {
    return (unsigned long)pixel[0] << 16 | (unsigned long)pixel[1] << 8 | pixel[2];
}

static bool same_shade(const uint8_t *one, const uint8_t *other) {
    return abs(one[0] - other[0]) <= SHADE_SLACK && abs(one[1] - other[1]) <= SHADE_SLACK &&
           abs(one[2] - other[2]) <= SHADE_SLACK;
}

wv_status wv_sprite_match_colours(const uint8_t *rgba, uint32_t width, uint32_t height,
                                  const uint32_t *transparent, uint8_t *pixels, wv_error *error) {
    const uint8_t *first_seen[COLOURS] = {0};
    for (size_t at = 0; at < (size_t)width * height; at++) {
        const uint8_t *pixel = rgba + 4 * at;
        if (pixel[3] <= ALPHA_SLACK || (transparent != NULL && rgb_of(pixel) == *transparent)) {
            pixels[at] = WV_SPRITE_CLEAR;
            continue;
        }
        if (pixel[3] < UINT8_MAX - ALPHA_SLACK) {
            return wv_fail(error, WV_ERROR_INPUT, 0,
                           "pixel (%zu, %zu) is partly transparent, with alpha %u of 255; "
                           "make it clear or solid",
                           at % width, at / width, pixel[3]);
        }
        int value = classify(pixel);
        if (value < 0) {
            return wv_fail(error, WV_ERROR_INPUT, 0,
                           "pixel (%zu, %zu) is #%06lX, which is not green, yellow, blue, red "
                           "or transparent",
                           at % width, at / width, rgb_of(pixel));
        }
        const uint8_t *first = first_seen[value] != NULL ? first_seen[value] : pixel;
        if (!same_shade(first, pixel)) {
            size_t first_at = (size_t)(first - rgba) / 4;
            return wv_fail(error, WV_ERROR_INPUT, 0,
                           "pixel (%zu, %zu) is #%06lX and pixel (%zu, %zu) is #%06lX, but the "
                           "screen has only one %s",
                           at % width, at / width, rgb_of(pixel), first_at % width,
                           first_at / width, rgb_of(first), palette[value].name);
        }
        first_seen[value] = first;
        pixels[at] = (uint8_t)value;
    }
    return WV_OK;
}
