// Emulators, paint programs and televisions all differ on the colours, so each is known by its hue.
#include "sprite/art/palettes.h"

#include "support/compiler.h"

#include <stdlib.h>

enum {
    KNOWN_SHADES = 7,
    KNOWN_SHADE_SLACK = 6,
};

typedef struct shade_range {
    int first_hue, last_hue;            // in degrees
    int min_saturation, max_saturation; // per cent
    int min_brightness, max_brightness;
} shade_range;

typedef struct colour {
    const char *name;
    shade_range ranges[2]; // the second, if there is one, is for paler shades
    uint32_t known[KNOWN_SHADES];
} colour;

// The known shades are the pure one, wyvern's, MAME's newer and older ones, and XRoar's on a
// Dragon, an NTSC CoCo and a PAL CoCo.
static const colour green = {
    "green",
    {{95, 150, 66, 100, 128, 255}, {80, 150, 50, 100, 160, 255}},
    {0x00FF00, 0x1CD510, 0x30D200, 0x07FF00, 0x1DAA1D, 0x2EBC24, 0x1DAE15}};
static const colour yellow = {
    "yellow",
    {{48, 75, 35, 100, 176, 255}},
    {0xFFFF00, 0xE8E23C, 0xC1E500, 0xFFFF00, 0xFFFF83, 0xFFFF97, 0xFFFF83}};
static const colour blue = {"blue",
                            {{215, 262, 66, 100, 96, 255}, {200, 262, 50, 100, 160, 255}},
                            {0x0000FF, 0x2A1CC8, 0x4C3AB4, 0x3B08FF, 0x1B166B, 0x2C2581, 0x1B166B}};
static const colour red = {"red",
                           {{-20, 12, 66, 100, 96, 255}, {-20, 12, 55, 100, 150, 255}},
                           {0xFF0000, 0xB4102C, 0x9A3236, 0xCC003B, 0x6B0F1B, 0x831A37, 0x6D0E24}};
static const colour buff = {"buff",
                            {{0, 360, 0, 22, 170, 255}},
                            {0xFFFFFF, 0xE6E8DC, 0xBFC8AD, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF}};
static const colour cyan = {"cyan",
                            {{138, 200, 40, 100, 110, 255}},
                            {0x00FFFF, 0x14C88C, 0x41AF71, 0x07E399, 0x1D9871, 0x2EAD73, 0x1D9C5D}};
static const colour magenta = {
    "magenta",
    {{272, 332, 40, 100, 128, 255}},
    {0xFF00FF, 0xE428E8, 0xC84EF0, 0xFF1CFF, 0xFF46FF, 0xFF5AFF, 0xFF44FF}};
static const colour orange = {
    "orange",
    {{8, 47, 60, 100, 150, 255}},
    {0xFF8000, 0xF06818, 0xD47F00, 0xFF8100, 0xFF5C1D, 0xFF703B, 0xFF5927}};
static const colour black = {
    "black",
    {{0, 360, 0, 100, 0, 64}},
    {0x000000, 0x080808, 0x263016, 0x000000, 0x050505, 0x0D0D0D, 0x050505}};
static const colour white = {
    "white",
    {{0, 360, 0, 22, 170, 255}},
    {0xFFFFFF, 0xE6E8DC, 0xBFC8AD, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFFFFF}};
static const colour artifact_blue = {
    "blue",
    {{185, 262, 50, 100, 96, 255}},
    {0x0000FF, 0x1080F8, 0x0080FF, 0x0080FF, 0x0080FF, 0x0080FF, 0x0080FF}};
static const colour artifact_red = {
    "red",
    {{-20, 47, 55, 100, 96, 255}},
    {0xFF0000, 0xF86010, 0xFF8000, 0xFF8000, 0xFF8000, 0xFF8000, 0xFF8000}};
// Beside green, the VDG's black is a dark green.
static const colour dark_green = {
    "black",
    {{0, 360, 0, 100, 0, 64}, {70, 160, 50, 100, 0, 127}},
    {0x000000, 0x003C00, 0x263016, 0x007C00, 0x050505, 0x0D0D0D, 0x050505}};

static const struct {
    const char *text;
    const colour *colours[PALETTE_COLOURS];
} palettes[] = {
    [WV_PALETTE_ANY] = {"any of the machine's palettes", {NULL}},
    [WV_PALETTE_GREEN] = {"green, yellow, blue and red", {&green, &yellow, &blue, &red}},
    [WV_PALETTE_BUFF] = {"buff, cyan, magenta and orange", {&buff, &cyan, &magenta, &orange}},
    [WV_PALETTE_ARTIFACT] = {"the artifact colours black, blue, red and white",
                             {&black, &artifact_blue, &artifact_red, &white}},
    [WV_PALETTE_BLACK_WHITE] = {"black and white", {&black, &white}},
    [WV_PALETTE_BLACK_GREEN] = {"black and green", {&dark_green, &green}},
};

typedef struct shade {
    int hue; // from 0 to 359
    int chroma, brightness;
} shade;

static int channel(uint32_t rgb, int index) {
    return (int)(rgb >> (16 - 8 * (index % 3)) & UINT8_MAX);
}

static shade shade_of(uint32_t rgb) {
    int top = 0;
    int least = UINT8_MAX;
    for (int i = 0; i < 3; i++) {
        top = channel(rgb, i) > channel(rgb, top) ? i : top;
        least = channel(rgb, i) < least ? channel(rgb, i) : least;
    }
    shade result = {0, channel(rgb, top) - least, channel(rgb, top)};
    if (result.chroma != 0) {
        int turn = 60 * (channel(rgb, top + 1) - channel(rgb, top + 2)) / result.chroma;
        result.hue = (360 + 120 * top + turn) % 360;
    }
    return result;
}

static bool is_within(shade given, const shade_range *range) {
    int hue = given.hue > range->last_hue ? given.hue - 360 : given.hue;
    return range->max_brightness != 0 && hue >= range->first_hue &&
           given.chroma * 100 >= given.brightness * range->min_saturation &&
           given.chroma * 100 <= given.brightness * range->max_saturation &&
           given.brightness >= range->min_brightness && given.brightness <= range->max_brightness;
}

int wv_palette_value(wv_palette palette, uint32_t rgb) {
    shade given = shade_of(rgb);
    const colour *const *colours = palettes[palette].colours;
    for (int value = 0; value < PALETTE_COLOURS && colours[value] != NULL; value++) {
        if (is_within(given, &colours[value]->ranges[0]) ||
            is_within(given, &colours[value]->ranges[1])) {
            return value;
        }
    }
    return NOT_IN_PALETTE;
}

const char *wv_palette_colour_name(wv_palette palette, int value) {
    return palettes[palette].colours[value]->name;
}

int wv_shade_distance(uint32_t one, uint32_t other) {
    int most = 0;
    for (int i = 0; i < 3; i++) {
        int distance = abs(channel(one, i) - channel(other, i));
        most = distance > most ? distance : most;
    }
    return most;
}

bool wv_palette_is_known_shade(wv_palette palette, int value, uint32_t rgb) {
    for (size_t i = 0; i < KNOWN_SHADES; i++) {
        uint32_t known = palettes[palette].colours[value]->known[i];
        if (wv_shade_distance(rgb, known) <= KNOWN_SHADE_SLACK) {
            return true;
        }
    }
    return false;
}

const char *wv_palette_text(wv_palette palette) {
    return palettes[(unsigned)palette < WV_COUNT_OF(palettes) ? palette : WV_PALETTE_ANY].text;
}
