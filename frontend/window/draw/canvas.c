#include "window/draw/canvas.h"

#include "window/memory.h"

#include <stdlib.h>
#include <string.h>

enum { TILE_WIDTH = 32, TILE_HEIGHT = 16 };

typedef struct stroke {
    enum { STROKE_BOX, STROKE_TEXT, STROKE_IMAGE } kind;
    rect box;
    colour ink;
    int radius;
    font *face;
    size_t text; // an offset into the canvas's text
    image source;
} stroke;

typedef struct tile {
    uint64_t hash; // 0 if this redraw has not touched it
    uint64_t painted_hash;
    size_t first_stroke; // those before it are hidden
} tile;

struct canvas {
    SDL_Surface *surface;
    rect bounds, limit;
    int columns, rows;
    tile *tiles;
    rect *changed;
    stroke *strokes;
    size_t stroke_count, stroke_capacity;
    char *text;
    size_t text_size, text_capacity;
    uint32_t scratch[PAINT_MAX_WIDTH * TILE_HEIGHT]; // for a surface in another format
};

canvas *canvas_create(void) {
    return allocate(1, sizeof(canvas));
}

void canvas_destroy(canvas *page) {
    if (page) {
        free(page->tiles);
        free(page->changed);
        free(page->strokes);
        free(page->text);
        free(page);
    }
}

void canvas_forget(canvas *page) {
    page->bounds = (rect){0};
}

void canvas_begin(canvas *page, SDL_Surface *surface) {
    if (surface->w != page->bounds.w || surface->h != page->bounds.h) {
        page->bounds = (rect){0, 0, surface->w, surface->h};
        page->columns = (surface->w + TILE_WIDTH - 1) / TILE_WIDTH;
        page->rows = (surface->h + TILE_HEIGHT - 1) / TILE_HEIGHT;
        size_t count = (size_t)page->columns * (size_t)page->rows;
        free(page->tiles);
        free(page->changed);
        page->tiles = allocate(count, sizeof *page->tiles);
        page->changed = allocate((size_t)page->rows, sizeof *page->changed);
    }
    page->surface = surface;
    page->limit = page->bounds;
    page->stroke_count = 0;
    page->text_size = 0;
}

void canvas_limit(canvas *page, rect area) {
    SDL_IntersectRect(&area, &page->bounds, &page->limit);
}

static uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

static uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    const uint8_t *bytes = data;
    uint64_t word = size;
    if (size < sizeof word) {
        while (size > 0) {
            word = word << 8 | bytes[--size];
        }
        return hash_word(hash, word);
    }
    // The last word overlaps the one before, in place of a loop over odd bytes.
    for (const uint8_t *last = bytes + size - sizeof word;; bytes += sizeof word) {
        memcpy(&word, bytes < last ? bytes : last, sizeof word);
        hash = hash_word(hash, word);
        if (bytes >= last) {
            return hash;
        }
    }
}

static uint64_t hash_pixels(const image *source, pixel_run columns, pixel_run rows) {
    uint64_t hash = 0;
    const uint8_t *row = source->pixels + rows.first * source->width + columns.first;
    for (int y = 0; y < rows.count; y++, row += source->width) {
        // Each row starts afresh, so that the processor can work on several at once.
        hash += hash_bytes(hash_word(1, (uint64_t)y << 8), row, (size_t)columns.count);
    }
    return hash;
}

// `hash` stands for all that the stroke shows, apart from its box and an image's pixels.
static void add_stroke(canvas *page, const stroke *drawn, uint64_t hash) {
    rect seen;
    if (!SDL_IntersectRect(&drawn->box, &page->limit, &seen)) {
        return;
    }
    hash = hash_bytes(hash_word(hash, drawn->ink), &drawn->box, sizeof drawn->box);
    bool opaque = drawn->kind != STROKE_TEXT && drawn->radius == 0 && drawn->ink >> 24 == 0;
    int right = seen.x + seen.w;
    int bottom = seen.y + seen.h;
    for (int y = seen.y, height; y < bottom; y += height) {
        height = SDL_min(TILE_HEIGHT - y % TILE_HEIGHT, bottom - y);
        pixel_run rows = paint_source_run((pixel_run){y - drawn->box.y, height}, drawn->box.h,
                                          drawn->source.height);
        tile *under = &page->tiles[y / TILE_HEIGHT * page->columns + seen.x / TILE_WIDTH];
        for (int x = seen.x, width; x < right; x += width, under++) {
            width = SDL_min(TILE_WIDTH - x % TILE_WIDTH, right - x);
            if (opaque && width == TILE_WIDTH && height == TILE_HEIGHT) {
                under->hash = 0;
                under->first_stroke = page->stroke_count;
            }
            // The size counts, because a limit may have cut this tile short.
            under->hash = hash_word(under->hash, hash + (uint64_t)(width << 8 | height));
            if (drawn->kind == STROKE_IMAGE) {
                pixel_run columns = paint_source_run((pixel_run){x - drawn->box.x, width},
                                                     drawn->box.w, drawn->source.width);
                under->hash += hash_pixels(&drawn->source, columns, rows);
            }
        }
    }
    RESERVE(page->strokes, page->stroke_capacity, page->stroke_count + 1);
    page->strokes[page->stroke_count++] = *drawn;
}

void canvas_fill(canvas *page, rect box, colour ink) {
    canvas_rounded(page, box, 0, ink);
}

void canvas_rounded(canvas *page, rect box, int radius, colour ink) {
    stroke drawn = {.kind = STROKE_BOX, .box = box, .ink = ink, .radius = radius};
    add_stroke(page, &drawn, hash_word(STROKE_BOX, (uint64_t)radius));
}

void canvas_text(canvas *page, font *face, SDL_Point at, const char *text, colour ink) {
    size_t size = strlen(text) + 1;
    RESERVE(page->text, page->text_capacity, page->text_size + size);
    memcpy(page->text + page->text_size, text, size);
    // A glyph may lean a pixel out of its cell, and an underscore may hang below it.
    rect box = {at.x, at.y, utf8_length(text) * face->advance + 1, face->height + 1};
    stroke drawn = {
        .kind = STROKE_TEXT, .box = box, .ink = ink, .face = face, .text = page->text_size};
    page->text_size += size;
    add_stroke(page, &drawn, hash_bytes(STROKE_TEXT, text, size));
}

void canvas_image(canvas *page, rect box, image source) {
    stroke drawn = {.kind = STROKE_IMAGE, .box = box, .source = source};
    uint64_t shape =
        hash_word(hash_word(STROKE_IMAGE, (uint64_t)source.width), (uint64_t)source.height);
    add_stroke(page, &drawn,
               hash_bytes(shape, source.palette, source.palette_size * sizeof(colour)));
}

static void paint_strokes(const canvas *page, paint_target target, size_t first_stroke) {
    rect area = target.area;
    for (size_t i = first_stroke; i < page->stroke_count; i++) {
        const stroke *drawn = &page->strokes[i];
        rect box = drawn->box;
        if (box.y >= area.y + area.h || box.x >= area.x + area.w ||
            !SDL_IntersectRect(&box, &area, &target.clip)) {
            continue;
        }
        switch (drawn->kind) {
        case STROKE_BOX:
            paint_box(&target, box, drawn->radius, drawn->ink);
            break;
        case STROKE_TEXT:
            paint_text(&target, drawn->face, (SDL_Point){box.x, box.y}, page->text + drawn->text,
                       drawn->ink);
            break;
        case STROKE_IMAGE:
            paint_image(&target, box, &drawn->source);
            break;
        }
    }
}

static void paint_area(canvas *page, rect area, size_t first_stroke) {
    SDL_Surface *surface = page->surface;
    void *corner = (uint8_t *)surface->pixels + area.y * surface->pitch +
                   area.x * surface->format->BytesPerPixel;
    if (surface->format->format == SDL_PIXELFORMAT_XRGB8888) {
        paint_strokes(page, (paint_target){corner, surface->pitch / 4, .area = area}, first_stroke);
        return;
    }
    paint_strokes(page, (paint_target){page->scratch, area.w, .area = area}, first_stroke);
    SDL_ConvertPixels(area.w, area.h, SDL_PIXELFORMAT_XRGB8888, page->scratch, area.w * 4,
                      surface->format->format, corner, surface->pitch);
}

static bool has_changed(const tile *square) {
    return square->hash != 0 && square->hash != square->painted_hash;
}

// Paints each run of like tiles that have changed, and returns the area from the first to the last.
static rect paint_row(canvas *page, int row) {
    tile *tiles = &page->tiles[row * page->columns];
    rect changed = {0};
    for (int column = 0; column < page->columns; column++) {
        int first = column;
        size_t first_stroke = tiles[first].first_stroke;
        if (!has_changed(&tiles[first])) {
            continue;
        }
        while (column + 1 < page->columns && column + 1 - first < PAINT_MAX_WIDTH / TILE_WIDTH &&
               has_changed(&tiles[column + 1]) && tiles[column + 1].first_stroke == first_stroke) {
            column++;
        }
        rect area = {first * TILE_WIDTH, row * TILE_HEIGHT, (column + 1 - first) * TILE_WIDTH,
                     TILE_HEIGHT};
        SDL_IntersectRect(&area, &page->limit, &area);
        paint_area(page, area, first_stroke);
        SDL_UnionRect(&changed, &area, &changed);
    }
    for (int column = 0; column < page->columns; column++) {
        if (tiles[column].hash != 0) {
            tiles[column] = (tile){.painted_hash = tiles[column].hash};
        }
    }
    return changed;
}

int canvas_end(canvas *page, const rect **changed) {
    int count = 0;
    for (int row = 0; row < page->rows; row++) {
        page->changed[count] = paint_row(page, row);
        count += !SDL_RectEmpty(&page->changed[count]);
    }
    *changed = page->changed;
    return count;
}
