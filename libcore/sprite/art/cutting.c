// Finding the frames in pictures.
#include "sprite/art/colours.h"
#include "support/buffer.h"
#include "support/error.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_BLOCKS = 4 };

static wv_status out_of_memory(wv_error *error) {
    return wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
}

static wv_status too_large(wv_error *error) {
    return wv_fail(error, WV_ERROR_LIMIT, 0, "the frames come to more than %d pixels",
                   WV_ART_MAX_PIXELS);
}

static wv_status settle_options(wv_art_options *options, wv_error *error) {
    options->scale_x += options->scale_x == 0;
    options->scale_y += options->scale_y == 0;
    if ((unsigned)options->mode > WV_SCREEN_256X192 ||
        (unsigned)options->palette > WV_PALETTE_BLACK_GREEN) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "there is no such mode or palette");
    }
    if (options->scale_x > WV_ART_MAX_SCALE || options->scale_y > WV_ART_MAX_SCALE) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "a scale is at most %d", WV_ART_MAX_SCALE);
    }
    bool is_for_two = options->palette > WV_PALETTE_ARTIFACT;
    if (options->palette != WV_PALETTE_ANY && options->palette != WV_PALETTE_ARTIFACT &&
        is_for_two != (options->mode == WV_SCREEN_256X192)) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "%s has no palette of %s",
                       wv_screen_geometry(options->mode).name, wv_palette_text(options->palette));
    }
    return WV_OK;
}

static wv_status check_cel(const wv_cel *cel, size_t index, uint32_t width, uint32_t height,
                           const wv_art_options *options, wv_error *error) {
    uint64_t right = (uint64_t)cel->x + (cel->turned ? cel->height : cel->width);
    uint64_t bottom = (uint64_t)cel->y + (cel->turned ? cel->width : cel->height);
    if (right > cel->picture->width || bottom > cel->picture->height) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "frame %zu lies outside the picture of %lux%lu",
                       index, (unsigned long)cel->picture->width,
                       (unsigned long)cel->picture->height);
    }
    if ((uint64_t)cel->left + cel->width > width || (uint64_t)cel->top + cel->height > height) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "frame %zu does not fit in %lux%lu", index,
                       (unsigned long)width, (unsigned long)height);
    }
    uint32_t across = options->scale_x;
    uint32_t down = options->scale_y;
    if (cel->left % across + cel->width % across + width % across + cel->top % down +
            cel->height % down + height % down !=
        0) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "frame %zu, of %lux%lu, does not divide into blocks of %lux%lu", index,
                       (unsigned long)cel->width, (unsigned long)cel->height, (unsigned long)across,
                       (unsigned long)down);
    }
    return WV_OK;
}

static bool is_coloured(uint8_t value) {
    return value == 1 || value == 2;
}

// Whether artifact colours were drawn as the screen has them, two pixels wide.
static bool has_colours_in_pairs(const wv_art *art, size_t size) {
    for (size_t at = 0; at < size && art->width % 2 == 0; at += 2) {
        const uint8_t *pair = &art->pixels[at];
        if (pair[0] != pair[1] && (is_coloured(pair[0]) || is_coloured(pair[1]))) {
            return false;
        }
    }
    return art->width % 2 == 0;
}

// In 256x192, the two bits of an artifact colour's value are two pixels of the screen.
static bool make_stripes(wv_art *art) {
    size_t size = (size_t)art->width * art->height * art->frames;
    unsigned widening = has_colours_in_pairs(art, size) ? 1 : 2;
    uint8_t *stripes = calloc(size, widening);
    for (size_t at = 0; stripes != NULL && at < size * widening; at++) {
        uint8_t value = art->pixels[at / widening];
        stripes[at] = value == WV_SPRITE_CLEAR ? value : (uint8_t)(value >> (1 - at % 2) & 1);
    }
    free(art->pixels);
    art->pixels = stripes;
    art->width *= widening;
    return stripes != NULL;
}

wv_status wv_art_unpack(const wv_cel *cels, size_t count, uint32_t width, uint32_t height,
                        const wv_art_options *options, wv_art *art, wv_error *error) {
    *art = (wv_art){0};
    wv_art_options settled = *options;
    wv_status status = settle_options(&settled, error);
    if (status != WV_OK) {
        return status;
    }
    if (count == 0 || width == 0 || height == 0) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "there are no frames");
    }
    if ((uint64_t)width * height > WV_ART_MAX_PIXELS / count) {
        return too_large(error);
    }
    for (size_t i = 0; i < count; i++) {
        status = check_cel(&cels[i], i, width, height, &settled, error);
        if (status != WV_OK) {
            art->culprit = cels[i].picture;
            return status;
        }
    }
    art->width = width / settled.scale_x;
    art->height = height / settled.scale_y;
    art->frames = (uint32_t)count;
    size_t size = count * art->width * art->height;
    art->pixels = malloc(size);
    if (art->pixels == NULL) {
        return out_of_memory(error);
    }
    memset(art->pixels, WV_SPRITE_CLEAR, size);
    status = wv_art_paint(cels, &settled, art, error);
    if (status == WV_OK && settled.mode == WV_SCREEN_256X192 &&
        art->palette == WV_PALETTE_ARTIFACT && !make_stripes(art)) {
        status = out_of_memory(error);
    }
    if (status != WV_OK) {
        free(art->pixels);
        *art = (wv_art){.culprit = art->culprit};
    }
    return status;
}

// How many frames of `size` lie along `length`, or 0 if they do not come out even. Tools differ on
// whether the last frame is followed by the margin, the spacing, both or neither.
static uint32_t frames_along(uint32_t length, uint64_t size, const wv_art_grid *grid) {
    if (grid->margin + size > length) {
        return 0;
    }
    uint64_t step = size + grid->spacing;
    uint64_t rest = length - grid->margin - size;
    const uint64_t endings[] = {grid->margin, (uint64_t)grid->margin + grid->spacing, 0,
                                grid->spacing};
    for (size_t i = 0; i < WV_COUNT_OF(endings); i++) {
        if (rest >= endings[i] && (rest - endings[i]) % step == 0) {
            return (uint32_t)((rest - endings[i]) / step + 1);
        }
    }
    return 0;
}

static wv_status add_cels(const wv_picture *picture, const wv_art_grid *grid, uint64_t width,
                          uint64_t height, wv_buffer *cels, wv_error *error) {
    uint64_t across = frames_along(picture->width, width, grid);
    uint64_t frames = across * frames_along(picture->height, height, grid);
    if (frames == 0 || (grid->width == 0 && frames > 1)) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "a sheet of %lux%lu %s %llux%llu%s",
                       (unsigned long)picture->width, (unsigned long)picture->height,
                       grid->width == 0 ? "differs from the first picture's"
                                        : "does not divide into frames of",
                       (unsigned long long)width, (unsigned long long)height,
                       (grid->margin | grid->spacing) != 0 ? " with that margin and spacing" : "");
    }
    unsigned long long total = frames + cels->size / sizeof(wv_cel);
    if (total > WV_SPRITE_MAX_FRAMES) {
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "the sheet has %llu frames of %llux%llu; the limit is %d", total,
                       (unsigned long long)width, (unsigned long long)height, WV_SPRITE_MAX_FRAMES);
    }
    for (uint64_t i = 0; i < frames; i++) {
        wv_cel cel = {.picture = picture,
                      .x = (uint32_t)(grid->margin + i % across * (width + grid->spacing)),
                      .y = (uint32_t)(grid->margin + i / across * (height + grid->spacing)),
                      .width = (uint32_t)width,
                      .height = (uint32_t)height};
        wv_buffer_append(cels, &cel, sizeof cel);
    }
    return cels->failed ? out_of_memory(error) : WV_OK;
}

// Of a frame, in the picture's own pixels.
static uint64_t frame_length(uint32_t given, uint32_t scale, uint32_t whole, uint32_t margin) {
    if (given != 0) {
        return (uint64_t)given * scale;
    }
    return whole > 2 * (uint64_t)margin ? whole - 2 * margin : 1;
}

wv_status wv_art_cut(const wv_picture *pictures, size_t count, const wv_art_grid *grid,
                     const wv_art_options *options, wv_art *art, wv_error *error) {
    *art = (wv_art){0};
    wv_art_options settled = *options;
    wv_status status = settle_options(&settled, error);
    wv_buffer cels = {0};
    uint64_t width = 0;
    uint64_t height = 0;
    for (size_t i = 0; status == WV_OK && i < count; i++) {
        width = frame_length(grid->width, settled.scale_x, pictures->width, grid->margin);
        height = frame_length(grid->height, settled.scale_y, pictures->height, grid->margin);
        art->culprit = &pictures[i];
        status = add_cels(&pictures[i], grid, width, height, &cels, error);
    }
    if (status == WV_OK) {
        status = wv_art_unpack(cels.data, cels.size / sizeof(wv_cel), (uint32_t)width,
                               (uint32_t)height, &settled, art, error);
    }
    free(cels.data);
    return status;
}

wv_sheet wv_art_sheet(const wv_art *art) {
    return (wv_sheet){art->pixels, art->width, art->height * art->frames};
}

void wv_art_free(wv_art *art) {
    free(art->pixels);
    *art = (wv_art){0};
}

static uint32_t common_factor(uint32_t one, uint32_t other) {
    while (other != 0) {
        uint32_t rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

bool wv_art_find_scale(const wv_art *art, uint32_t *across, uint32_t *down) {
    *across = art->width;
    *down = art->height;
    const uint8_t *pixel = art->pixels;
    for (size_t row = 0; row < (size_t)art->height * art->frames; row++) {
        uint32_t y = (uint32_t)(row % art->height);
        for (uint32_t x = 0; x < art->width; x++, pixel++) {
            *across = x > 0 && pixel[0] != pixel[-1] ? common_factor(x, *across) : *across;
            *down = y > 0 && pixel[0] != *(pixel - art->width) ? common_factor(y, *down) : *down;
        }
    }
    // A plain bar or box says nothing of its scale.
    return (*across > 1 || *down > 1) && art->width >= *across * LEAST_BLOCKS &&
           art->height >= *down * LEAST_BLOCKS;
}
