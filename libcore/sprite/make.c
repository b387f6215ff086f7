// wv_sprite_make: checks the request, plans each frame, and has the source written.
#include "sprite/labels.h"
#include "sprite/plan.h"
#include "support/error.h"
#include "support/hash.h"

#include <stdlib.h>
#include <string.h>

// The header's limits are for four colours.
static unsigned long limit_for(const wv_sprite_options *options, unsigned long limit) {
    return limit * wv_screen_geometry(options->mode).pixels_per_byte / WV_SPRITE_SHIFTS;
}

static wv_status check_options(const wv_sprite_options *options, wv_error *error) {
    wv_geometry screen = wv_screen_geometry(options->mode);
    if ((unsigned)options->method > WV_SPRITE_BITMAP || (unsigned)options->edges > WV_EDGES_NONE ||
        screen.name == NULL) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "there is no such way to draw a sprite");
    }
    if (options->shifts != 0 && screen.pixels_per_byte % options->shifts != 0) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "a sprite in %s has 1, 2%s shifts", screen.name,
                       screen.pixels_per_byte == MAX_SHIFTS ? ", 4 or 8" : " or 4");
    }
    if (options->artifacts && screen.pixel_bits == 1 &&
        (options->shifts == MAX_SHIFTS || options->width % 2 != 0)) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0,
                       "artifact colours need an even width and at most 4 shifts, as a move of "
                       "one pixel swaps blue and red");
    }
    if (options->erase && options->method != WV_SPRITE_COMPILED) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "only a compiled sprite has erase routines");
    }
    return wv_check_name(options->name, error);
}

static wv_status check_animations(const wv_sprite_options *options, uint64_t frames,
                                  wv_error *error) {
    if (options->animation_count > WV_SPRITE_MAX_ANIMATIONS) {
        return wv_fail(error, WV_ERROR_LIMIT, 0, "there are more than %d animations",
                       WV_SPRITE_MAX_ANIMATIONS);
    }
    for (size_t i = 0; i < options->animation_count; i++) {
        const wv_sprite_animation *animation = &options->animations[i];
        if (animation->name == NULL ||
            (unsigned)animation->direction > WV_SPRITE_PING_PONG_REVERSE) {
            return wv_fail(error, WV_ERROR_ARGUMENT, 0, "an animation has no name or direction");
        }
        if (animation->first > animation->last || animation->last >= frames) {
            return wv_fail(error, WV_ERROR_INPUT, 0,
                           "the animation \"%.60s\" goes from frame %lu to %lu, but the frames are "
                           "0 to %lu",
                           animation->name, (unsigned long)animation->first,
                           (unsigned long)animation->last, (unsigned long)frames - 1);
        }
    }
    return WV_OK;
}

wv_status wv_check_pixels(const wv_sheet *sheet, wv_screen_mode mode, wv_error *error) {
    wv_geometry screen = wv_screen_geometry(mode);
    if (screen.name == NULL) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "there is no such mode");
    }
    for (size_t at = 0; at < (size_t)sheet->width * sheet->height; at++) {
        uint8_t value = sheet->pixels[at];
        if (value < WV_SPRITE_CLEAR && value >> screen.pixel_bits != 0) {
            return wv_fail(error, WV_ERROR_INPUT, 0,
                           "pixel (%zu, %zu) has the value %u, which %s lacks", at % sheet->width,
                           at / sheet->width, value, screen.name);
        }
    }
    return WV_OK;
}

static size_t count_drawn(const wv_sheet *sheet) {
    size_t count = 0;
    for (size_t at = 0; at < (size_t)sheet->width * sheet->height; at++) {
        count += sheet->pixels[at] < WV_SPRITE_CLEAR;
    }
    return count;
}

static wv_status check_sheet(const wv_sheet *sheet, const wv_sprite_options *options,
                             wv_error *error) {
    unsigned long width = options->width;
    unsigned long height = options->height;
    unsigned long widest = options->method == WV_SPRITE_BITMAP
                               ? WV_SPRITE_MAX_BITMAP_WIDTH
                               : limit_for(options, WV_SPRITE_MAX_WIDTH);
    if (width == 0 || height == 0 || width > widest || height > WV_SPRITE_MAX_HEIGHT) {
        return wv_fail(error, WV_ERROR_LIMIT, 0, "a frame of %lux%lu is not from 1x1 to %lux%d",
                       width, height, widest, WV_SPRITE_MAX_HEIGHT);
    }
    uint64_t frames = (uint64_t)(sheet->width / width) * (sheet->height / height);
    if (frames == 0 || sheet->width % width != 0 || sheet->height % height != 0) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "a sheet of %lux%lu does not divide into frames of %lux%lu",
                       (unsigned long)sheet->width, (unsigned long)sheet->height, width, height);
    }
    if (frames > WV_SPRITE_MAX_FRAMES) {
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "the sheet has %llu frames of %lux%lu; the limit is %d",
                       (unsigned long long)frames, width, height, WV_SPRITE_MAX_FRAMES);
    }
    size_t drawn =
        options->method == WV_SPRITE_COMPILED && options->budget == 0 ? count_drawn(sheet) : 0;
    if (drawn > limit_for(options, WV_SPRITE_MAX_COMPILED_PIXELS)) {
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "the sheet has %zu pixels to draw; the limit for compiled sprites is %lu",
                       drawn, limit_for(options, WV_SPRITE_MAX_COMPILED_PIXELS));
    }
    wv_status status = check_animations(options, frames, error);
    return status == WV_OK ? wv_check_pixels(sheet, options->mode, error) : status;
}

static wv_sprite_image form_asked_for(const wv_sprite_options *options) {
    wv_sprite_image form = {options->method, options->edges, options->erase, 0};
    if (options->method != WV_SPRITE_COMPILED) {
        form.edges = form.method == WV_SPRITE_PRESHIFTED ? WV_EDGES_PRESHIFTED : WV_EDGES_SHIFTED;
    } else if (options->width > limit_for(options, WV_SPRITE_MAX_ENGINE_WIDTH)) {
        form.edges = WV_EDGES_NONE;
    }
    return form;
}

static bool has_pairs(const wv_plan *plan) {
    return plan->options->artifacts && plan->screen.pixel_bits == 1;
}

static void copy_frame(const wv_plan *plan, const wv_sheet *sheet, unsigned index, uint8_t *to) {
    size_t width = plan->options->width;
    size_t height = plan->options->height;
    size_t across = sheet->width / width;
    size_t frame = index % plan->sheet_frames;
    const uint8_t *row =
        sheet->pixels + frame / across * height * sheet->width + frame % across * width;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            // An artifact colour's two pixels keep their order.
            size_t from = frame == index ? x : (width - 1 - x) ^ has_pairs(plan);
            *to++ = row[y * sheet->width + from];
        }
    }
}

// `pixels` has room for every frame.
static void add_images(wv_plan *plan, const wv_sheet *sheet, uint8_t *pixels) {
    const wv_sprite_options *options = plan->options;
    size_t size = (size_t)options->width * options->height;
    bool shares = options->method != WV_SPRITE_BITMAP && (options->mirror || options->budget != 0);
    for (unsigned index = 0; index < plan->count; index++) {
        uint8_t *own = pixels + index * size;
        copy_frame(plan, sheet, index, own);
        uint64_t hash = wv_hash_bytes(WV_EMPTY_HASH, own, size);
        unsigned alike = 0;
        while (alike < index && (plan->images[alike].hash != hash ||
                                 memcmp(pixels + alike * size, own, size) != 0)) {
            alike++;
        }
        plan->images[index] = (wv_planned_image){
            .frame = {own, options->width, options->height, options->width,
                      plan->screen.pixel_bits},
            .hash = hash,
            .original = shares ? alike : index,
            .first_alike = alike,
            .form = form_asked_for(options),
        };
    }
}

static wv_plan new_plan(const wv_sheet *sheet, const wv_sprite_options *options) {
    wv_plan plan = {.options = options, .screen = wv_screen_geometry(options->mode)};
    plan.step = options->shifts != 0 ? plan.screen.pixels_per_byte / options->shifts
                                     : 1U + has_pairs(&plan);
    plan.for_engine = options->method != WV_SPRITE_BITMAP &&
                      form_asked_for(options).edges != WV_EDGES_NONE &&
                      options->width <= limit_for(options, WV_SPRITE_MAX_ENGINE_WIDTH);
    plan.sheet_frames = sheet->width / options->width * (sheet->height / options->height);
    plan.count = plan.sheet_frames << options->mirror;
    plan.images = calloc(plan.count, sizeof *plan.images);
    wv_sprite_timings_init(&plan.timings);
    return plan;
}

static void free_plan(wv_plan *plan) {
    for (size_t at = 0; plan->images != NULL && at < (size_t)plan->count * MAX_SHIFTS; at++) {
        free(plan->images[at / MAX_SHIFTS].draw[at % MAX_SHIFTS].code.data);
        free(plan->images[at / MAX_SHIFTS].erase[at % MAX_SHIFTS].code.data);
    }
    free(plan->images);
}

// False if memory ran out.
static bool describe(const wv_plan *plan, wv_sprite *sprite) {
    unsigned shifts = plan->screen.pixels_per_byte;
    bool compiled = plan->options->method == WV_SPRITE_COMPILED;
    sprite->frames = plan->count;
    sprite->bytes = (uint32_t)wv_plan_bytes(plan);
    sprite->shifts = shifts / plan->step;
    sprite->images = calloc(plan->count, sizeof *sprite->images);
    sprite->routines = compiled ? calloc(plan->count, shifts * sizeof *sprite->routines) : NULL;
    if (sprite->images == NULL || (compiled && sprite->routines == NULL)) {
        return false;
    }
    for (unsigned index = 0; index < plan->count; index++) {
        const wv_planned_image *image = &plan->images[plan->images[index].original];
        sprite->images[index] = image->form;
        sprite->images[index].bytes = wv_plan_image_bytes(plan, index, image->form);
        for (unsigned shift = 0; compiled && shift < shifts; shift++) {
            if (image->form.method == WV_SPRITE_COMPILED) {
                sprite->routines[index * shifts + shift] =
                    image->draw[shift - shift % plan->step].cost;
            }
        }
    }
    return true;
}

static wv_status too_large(const wv_plan *plan, wv_error *error) {
    const wv_sprite_options *options = plan->options;
    if (options->budget != 0 && options->budget <= ADDRESS_SPACE) {
        return wv_fail(
            error, WV_ERROR_LIMIT, 0,
            "at %lux%lu a frame, the sprite needs at least %llu bytes, and the budget is %lu",
            (unsigned long)options->width, (unsigned long)options->height,
            (unsigned long long)wv_plan_bytes(plan), (unsigned long)options->budget);
    }
    return wv_fail(
        error, WV_ERROR_LIMIT, 0,
        "at %lux%lu a frame, the sprite comes to more than the 6809's 64 KiB by this method",
        (unsigned long)options->width, (unsigned long)options->height);
}

static wv_status carry_out(wv_plan *plan, wv_sprite *sprite, wv_error *error) {
    wv_buffer animations = {0};
    wv_buffer text = {0};
    if (plan->for_engine) {
        wv_write_animations(plan, &animations);
    }
    bool fits = plan->options->budget != 0 ? wv_plan_to_budget(plan) : wv_plan_as_asked(plan);
    if (fits && !plan->failed) {
        wv_write_sprite(plan, &animations, &text);
        sprite->source = text.data;
        plan->failed = text.failed || !describe(plan, sprite);
    }
    free(animations.data);
    return fits ? WV_OK : too_large(plan, error);
}

wv_status wv_sprite_make(const wv_sheet *sheet, const wv_sprite_options *options, wv_sprite *sprite,
                         wv_error *error) {
    *sprite = (wv_sprite){0};
    wv_status status = check_options(options, error);
    status = status == WV_OK ? check_sheet(sheet, options, error) : status;
    if (status != WV_OK) {
        return status;
    }
    wv_plan plan = new_plan(sheet, options);
    uint8_t *pixels = calloc(plan.count, (size_t)options->width * options->height);
    plan.failed = plan.images == NULL || pixels == NULL;
    if (!plan.failed) {
        add_images(&plan, sheet, pixels);
        status = carry_out(&plan, sprite, error);
    }
    if (plan.failed) {
        status = wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    if (status != WV_OK) {
        wv_sprite_free(sprite);
    }
    free_plan(&plan);
    free(pixels);
    return status;
}

void wv_sprite_free(wv_sprite *sprite) {
    free(sprite->source);
    free(sprite->routines);
    free(sprite->images);
    *sprite = (wv_sprite){0};
}
