#include "window/draw/paint.h"

#include <string.h>

enum { FULL_WEIGHT = 256 };

colour paint_mix(colour under, colour over, uint32_t weight) {
    uint32_t rest = FULL_WEIGHT - weight;
    uint32_t red_blue = ((under & 0xFF00FF) * rest + (over & 0xFF00FF) * weight) & 0xFF00FF00;
    uint32_t green = ((under & 0xFF00) * rest + (over & 0xFF00) * weight) & 0xFF0000;
    return (red_blue | green) >> 8;
}

static uint32_t *pixel_at(const paint_target *target, int x, int y) {
    return target->pixels + (y - target->area.y) * target->stride + (x - target->area.x);
}

static void fill_row(uint32_t *pixels, int count, colour ink) {
    uint32_t weight = FULL_WEIGHT - (ink >> 24);
    if (weight == FULL_WEIGHT) {
        SDL_memset4(pixels, ink, (size_t)count);
        return;
    }
    for (int x = 0; x < count; x++) {
        pixels[x] = paint_mix(pixels[x], ink, weight);
    }
}

// How far a pixel's centre lies into a rounded end, along one axis.
static float corner_depth(int position, int start, int length, int radius) {
    int depth = radius - SDL_min(position - start, start + length - 1 - position);
    return depth > 0 ? (float)depth - 0.5F : 0;
}

void paint_box(const paint_target *target, rect box, int radius, colour ink) {
    rect clip = target->clip;
    for (int y = clip.y; y < clip.y + clip.h; y++) {
        uint32_t *row = pixel_at(target, clip.x, y);
        float down = corner_depth(y, box.y, box.h, radius);
        if (down == 0) {
            fill_row(row, clip.w, ink);
            continue;
        }
        for (int x = 0; x < clip.w; x++) {
            float across = corner_depth(clip.x + x, box.x, box.w, radius);
            float cover =
                across > 0 ? (float)radius + 0.5F - SDL_sqrtf(across * across + down * down) : 1;
            cover = SDL_clamp(cover, 0, 1);
            row[x] = paint_mix(row[x], ink, (uint32_t)(cover * (float)(FULL_WEIGHT - (ink >> 24))));
        }
    }
}

static void paint_glyph(const paint_target *target, const SDL_Surface *glyph, SDL_Point at,
                        colour ink) {
    rect part;
    if (!glyph ||
        !SDL_IntersectRect(&(rect){at.x, at.y, glyph->w, glyph->h}, &target->clip, &part)) {
        return;
    }
    for (int y = part.y; y < part.y + part.h; y++) {
        const uint32_t *from = (const uint32_t *)glyph->pixels + (y - at.y) * (glyph->pitch / 4);
        uint32_t *to = pixel_at(target, part.x, y);
        for (int x = 0; x < part.w; x++) {
            uint32_t alpha = from[part.x - at.x + x] >> 24;
            to[x] = paint_mix(to[x], ink, alpha + (alpha >> 7));
        }
    }
}

void paint_text(const paint_target *target, font *face, SDL_Point at, const char *text,
                colour ink) {
    for (; *text && at.x < target->clip.x + target->clip.w; at.x += face->advance) {
        uint32_t character = utf8_next(&text);
        if (character != ' ' && at.x + 2 * face->advance > target->clip.x) {
            paint_glyph(target, font_glyph(face, character), at, ink);
        }
    }
}

// What one stretched pixel shows: the source's pixel `index`, and `weight` of the next.
typedef struct sample {
    int index;
    uint32_t weight;
} sample;

static uint32_t weight_of(int overhang, int source_size) {
    return overhang > 0 ? (uint32_t)(overhang * FULL_WEIGHT / source_size) : 0;
}

static sample sample_at(int position, int stretched_size, int source_size) {
    int index = position * source_size / stretched_size;
    int overhang = (position + 1) * source_size - (index + 1) * stretched_size;
    return (sample){index, weight_of(overhang, source_size)};
}

pixel_run paint_source_run(pixel_run part, int stretched_size, int source_size) {
    int first = part.first * source_size / stretched_size;
    int last = ((part.first + part.count) * source_size - 1) / stretched_size;
    return (pixel_run){first, last - first + 1};
}

// The samples of a stretched row, apart from the few that blend, so that both loops are simple.
typedef struct column_plan {
    int count, blend_count;
    uint16_t indices[PAINT_MAX_WIDTH];
    struct {
        uint16_t x, weight;
    } blends[PAINT_MAX_WIDTH];
} column_plan;

// sample_at for each column, by stepping and not dividing.
static void plan_columns(column_plan *plan, int first, int count, int stretched_size,
                         int source_size) {
    int index = first * source_size / stretched_size;
    int covered = first * source_size % stretched_size;
    plan->count = count;
    plan->blend_count = 0;
    for (int x = 0; x < count; x++) {
        plan->indices[x] = (uint16_t)index;
        covered += source_size;
        uint32_t weight = weight_of(covered - stretched_size, source_size);
        if (weight > 0) {
            plan->blends[plan->blend_count].x = (uint16_t)x;
            plan->blends[plan->blend_count++].weight = (uint16_t)weight;
        }
        for (; covered >= stretched_size; covered -= stretched_size) {
            index++;
        }
    }
}

static void stretch_row(uint32_t *restrict to, const column_plan *plan, const image *source,
                        int row) {
    const uint8_t *from = source->pixels + row * source->width;
    const colour *palette = source->palette;
    for (int x = 0; x < plan->count; x++) {
        to[x] = palette[from[plan->indices[x]]];
    }
    for (int i = 0; i < plan->blend_count; i++) {
        int x = plan->blends[i].x;
        const uint8_t *pixel = from + plan->indices[x];
        if (pixel[0] != pixel[1]) {
            to[x] = paint_mix(to[x], palette[pixel[1]], plan->blends[i].weight);
        }
    }
}

// Most modes show each row of memory more than once.
static bool rows_match(const image *source, pixel_run columns, int one, int other) {
    const uint8_t *first = source->pixels + columns.first;
    return one == other || memcmp(first + one * source->width, first + other * source->width,
                                  (size_t)columns.count) == 0;
}

void paint_image(const paint_target *target, rect box, const image *source) {
    rect clip = target->clip;
    pixel_run columns = paint_source_run((pixel_run){clip.x - box.x, clip.w}, box.w, source->width);
    column_plan plan;
    plan_columns(&plan, clip.x - box.x, clip.w, box.w, source->width);
    uint32_t next[PAINT_MAX_WIDTH];
    const uint32_t *stretched = NULL;
    int stretched_row = 0;
    for (int y = clip.y; y < clip.y + clip.h; y++) {
        sample row = sample_at(y - box.y, box.h, source->height);
        uint32_t *to = pixel_at(target, clip.x, y);
        if (stretched != NULL && rows_match(source, columns, stretched_row, row.index)) {
            memcpy(to, stretched, (size_t)clip.w * sizeof *to);
        } else {
            stretch_row(to, &plan, source, row.index);
            stretched = to;
        }
        stretched_row = row.index;
        if (row.weight > 0 && !rows_match(source, columns, row.index, row.index + 1)) {
            stretch_row(next, &plan, source, ++stretched_row);
            stretched = next;
            for (int x = 0; x < plan.count; x++) {
                to[x] = paint_mix(to[x], next[x], row.weight);
            }
        }
    }
}
