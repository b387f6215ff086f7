// The art is read in each palette that its mode has, and the one that it fits is kept.
#include "sprite/art/colours.h"

#include "sprite/art/palettes.h"
#include "support/error.h"

enum {
    ALPHA_SLACK = 15, // this near to clear or to solid counts as that
    SHADE_SLACK = 40, // two pixels further apart in a channel are meant to look different
    CANDIDATES = 3,
    RECENT_COLOURS = 61,
};

typedef struct spot {
    const wv_picture *picture;
    unsigned long x, y;
} spot;

// An attempt to read the art in one palette.
typedef struct reading {
    const wv_art_options *options;
    wv_palette palette;
    size_t misfits;        // pixels that it cannot show
    unsigned used;         // a bit for each pixel value
    bool has_other_shades; // than the well-known ones
    spot first_seen[PALETTE_COLOURS];
    struct {
        uint32_t key; // the colour plus 1
        int value;
    } recent[RECENT_COLOURS];
    const wv_picture *culprit; // of the first fault, which `error` describes
    wv_error error;
} reading;

static const uint8_t *pixel_at(spot at) {
    return at.picture->rgba + 4 * ((size_t)at.y * at.picture->width + at.x);
}

static uint32_t rgb_at(spot at) {
    const uint8_t *pixel = pixel_at(at);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

// Only the first fault is described.
static bool is_first_fault(reading *self, spot at) {
    bool first = self->culprit == NULL;
    self->culprit = first ? at.picture : self->culprit;
    return first;
}

static bool is_transparent(const wv_art_options *options, uint32_t rgb) {
    if (options->transparent == NULL || rgb == *options->transparent) {
        return options->transparent != NULL;
    }
    int value = wv_palette_value(WV_PALETTE_GREEN, *options->transparent);
    return options->any_shade && value != NOT_IN_PALETTE &&
           value == wv_palette_value(WV_PALETTE_GREEN, rgb);
}

static int read_colour(reading *self, spot at) {
    uint32_t rgb = rgb_at(at);
    if (is_transparent(self->options, rgb)) {
        return WV_SPRITE_CLEAR;
    }
    int value = wv_palette_value(self->palette, rgb);
    if (value == NOT_IN_PALETTE) {
        if (is_first_fault(self, at)) {
            wv_fail(&self->error, WV_ERROR_INPUT, 0,
                    "pixel (%lu, %lu) is #%06lX, which is not transparent or one of %s", at.x, at.y,
                    (unsigned long)rgb, wv_palette_text(self->palette));
        }
        return value;
    }
    spot *first = &self->first_seen[value];
    *first = first->picture == NULL ? at : *first;
    if (wv_shade_distance(rgb, rgb_at(*first)) > SHADE_SLACK && is_first_fault(self, at)) {
        wv_fail(&self->error, WV_ERROR_INPUT, 0,
                "pixel (%lu, %lu) is #%06lX and pixel (%lu, %lu)%s is #%06lX, but the screen has "
                "only one %s",
                at.x, at.y, (unsigned long)rgb, first->x, first->y,
                first->picture == at.picture ? "" : " of an earlier picture",
                (unsigned long)rgb_at(*first), wv_palette_colour_name(self->palette, value));
    }
    self->used |= 1U << value;
    self->has_other_shades |= !wv_palette_is_known_shade(self->palette, value, rgb);
    return value;
}

static uint8_t read_pixel(reading *self, spot at) {
    unsigned alpha = pixel_at(at)[3];
    if (alpha <= ALPHA_SLACK) {
        return WV_SPRITE_CLEAR;
    }
    uint32_t key = rgb_at(at) + 1;
    size_t slot = key % RECENT_COLOURS;
    if (self->recent[slot].key != key) {
        self->recent[slot].key = key;
        self->recent[slot].value = read_colour(self, at);
    }
    int value = self->recent[slot].value;
    if (alpha < UINT8_MAX - ALPHA_SLACK && value != WV_SPRITE_CLEAR && is_first_fault(self, at)) {
        wv_fail(&self->error, WV_ERROR_INPUT, 0,
                "pixel (%lu, %lu) is partly transparent, with alpha %u of 255; make it clear or "
                "solid",
                at.x, at.y, alpha);
    }
    self->misfits += value == NOT_IN_PALETTE;
    return value == NOT_IN_PALETTE ? WV_SPRITE_CLEAR : (uint8_t)value;
}

static void read_cel(reading *self, const wv_cel *cel, uint8_t *frame, size_t stride) {
    uint32_t across = self->options->scale_x;
    uint32_t down = self->options->scale_y;
    for (uint32_t y = 0; y < cel->height; y++) {
        uint8_t *row = frame + (cel->top + y) / down * stride;
        for (uint32_t x = 0; x < cel->width; x++) {
            spot at = {cel->picture, cel->x + (cel->turned ? cel->height - 1 - y : x),
                       cel->y + (cel->turned ? x : y)};
            uint8_t value = read_pixel(self, at);
            uint8_t *pixel = &row[(cel->left + x) / across];
            if (x % across == 0 && y % down == 0) {
                *pixel = value;
            } else if (*pixel != value && is_first_fault(self, at)) {
                wv_fail(&self->error, WV_ERROR_INPUT, 0,
                        "pixel (%lu, %lu) differs from the rest of its block, so the art is not "
                        "drawn at a scale of %lux%lu",
                        at.x, at.y, (unsigned long)across, (unsigned long)down);
            }
        }
    }
}

static reading read_art(const wv_cel *cels, const wv_art_options *options, wv_palette palette,
                        wv_art *art) {
    reading self = {.options = options, .palette = palette};
    for (size_t frame = 0; frame < art->frames; frame++) {
        read_cel(&self, &cels[frame], art->pixels + frame * art->width * art->height, art->width);
    }
    art->palette = palette;
    return self;
}

// Lower is better. A palette that fits in an emulator's own shades beats one that only fits.
static size_t badness(const reading *attempt) {
    return attempt->culprit != NULL ? 2 + attempt->misfits : attempt->has_other_shades;
}

// For art that fits no palette of 256x192, where the mode is a likelier mistake than any pixel.
static wv_status refuse_four_colours(const wv_cel *cels, const wv_art_options *options, wv_art *art,
                                     wv_error *error) {
    for (wv_palette palette = WV_PALETTE_GREEN; palette <= WV_PALETTE_BUFF; palette++) {
        if (read_art(cels, options, palette, art).culprit == NULL) {
            return wv_fail(
                error, WV_ERROR_INPUT, 0,
                "the art is in %s, which 256x192 lacks; choose the mode 128x96 or 128x192",
                wv_palette_text(palette));
        }
    }
    return WV_OK;
}

static wv_status choose_palette(const wv_cel *cels, const wv_art_options *options, wv_art *art,
                                wv_palette *chosen, wv_error *error) {
    static const wv_palette four[] = {WV_PALETTE_GREEN, WV_PALETTE_BUFF, WV_PALETTE_ARTIFACT};
    static const wv_palette two[] = {WV_PALETTE_BLACK_WHITE, WV_PALETTE_BLACK_GREEN,
                                     WV_PALETTE_ARTIFACT};
    const wv_palette *candidates = options->mode == WV_SCREEN_256X192 ? two : four;
    reading best = read_art(cels, options, candidates[0], art);
    bool ambiguous = false;
    for (size_t i = 1; i < CANDIDATES; i++) {
        reading next = read_art(cels, options, candidates[i], art);
        // White and orange are in both of these, with other values. Other ties go to the first.
        ambiguous = best.palette == WV_PALETTE_BUFF && badness(&next) == badness(&best);
        best = badness(&next) < badness(&best) ? next : best;
    }
    *chosen = best.palette;
    if (best.culprit != NULL) {
        return candidates == two ? refuse_four_colours(cels, options, art, error) : WV_OK;
    }
    if (ambiguous) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "the art could be in the buff palette or in artifact colours; choose a "
                       "palette");
    }
    bool has_no_colour = best.palette == WV_PALETTE_ARTIFACT && (best.used & 6) == 0;
    if (has_no_colour && options->mode == WV_SCREEN_128X96) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "the art is black and white, but 128x96 has no black; choose the mode "
                       "256x192, or make black transparent");
    }
    return WV_OK;
}

wv_status wv_art_paint(const wv_cel *cels, const wv_art_options *options, wv_art *art,
                       wv_error *error) {
    wv_palette palette = options->palette;
    if (palette == WV_PALETTE_ANY) {
        wv_status status = choose_palette(cels, options, art, &palette, error);
        if (status != WV_OK) {
            return status;
        }
    }
    reading result = read_art(cels, options, palette, art);
    art->culprit = result.culprit;
    return result.culprit == NULL ? WV_OK
                                  : wv_fail(error, WV_ERROR_INPUT, 0, "%s", result.error.message);
}

wv_status wv_sprite_match_colours(const uint8_t *rgba, uint32_t width, uint32_t height,
                                  const uint32_t *transparent, uint8_t *pixels, wv_error *error) {
    wv_picture picture = {rgba, width, height};
    wv_cel whole = {.picture = &picture, .width = width, .height = height};
    wv_art_options options = {
        .palette = WV_PALETTE_GREEN, .scale_x = 1, .scale_y = 1, .transparent = transparent};
    wv_art art = {.width = width, .height = height, .frames = 1};
    art.pixels = pixels;
    return wv_art_paint(&whole, &options, &art, error);
}
