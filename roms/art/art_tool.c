// art_tool NAME.art NAME.inc: turns the built-in art, which is kept as text, into 6809 source.
//
//     ; A comment. A heading starts each sheet, and spaces part its frames.
//     sprite spark compiled edges=shifted
//     .yy. y..y
//     yrry .rr.
//
// A pixel is . if clear, or else g, y, b or r. With mode=256x192 it is k or w, and in 128x192
// with `artifacts` it is k, b, r or w. After its name, a sheet has one of these methods:
//
//     compiled, preshifted, shifted or bitmap
//                as for `wyvern sprite`; mode=, edges=, shifts=, budget=, erase and mirror may
//                follow
//     tiles      frames of 8x8, each after its flags; solid=CHARACTERS names those of a map
//     card       for the sprite card, two pixels to a byte; it has w, c, m, o and k as well
//     map TILES  each character is a frame of the tiles or the bitmap TILES: . 1-9 a-z A-Z
#include "sprite/tiles/tile_source.h"
#include "support/buffer.h"
#include "support/error.h"
#include "support/lines.h"

#include <wyvern/sprite.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LINE = 4096,
    MAX_WORD = 64, // HEADING has this, less 1
};
#define HEADING        " sprite %63s %63s %n"
#define MAP_CHARACTERS ".123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct sheet {
    char name[MAX_WORD], method[MAX_WORD], tiles[MAX_WORD], solid[MAX_WORD];
    wv_sprite_options options;
    uint32_t line; // of its heading
    wv_buffer pixels;
    uint32_t width, height, frame_width;
} sheet;

static bool is_method(const sheet *art, const char *method) {
    return strcmp(art->method, method) == 0;
}

// The characters for each pixel value.
static const char *colours_of(const sheet *art) {
    if (is_method(art, "map")) {
        return MAP_CHARACTERS;
    }
    if (art->options.mode == WV_SCREEN_256X192) {
        return "kwww."; // the first w counts, and . has to be WV_SPRITE_CLEAR
    }
    return is_method(art, "card") ? ".gybrwcmok" : art->options.artifacts ? "kbrw." : "gybr.";
}

static wv_status add_row(sheet *art, const char *row, uint32_t line, wv_error *error) {
    const char *colours = colours_of(art);
    uint32_t width = 0;
    for (row += strspn(row, " \t"); *row != '\0'; row += strspn(row, " \t")) {
        uint32_t frame_width = (uint32_t)strcspn(row, " \t");
        if (art->frame_width == 0) {
            art->frame_width = frame_width;
        }
        if (frame_width != art->frame_width || strspn(row, colours) != frame_width) {
            return wv_fail(error, WV_ERROR_INPUT, line, "expected %u of the characters %s at %s",
                           (unsigned)art->frame_width, colours, row);
        }
        for (uint32_t x = 0; x < frame_width; x++) {
            uint8_t value = (uint8_t)(strchr(colours, *row++) - colours);
            wv_buffer_append(&art->pixels, &value, 1);
        }
        width += frame_width;
    }
    if (art->height++ > 0 && width != art->width) {
        return wv_fail(error, WV_ERROR_INPUT, line, "this row has another number of frames");
    }
    art->width = width;
    return WV_OK;
}

// Each frame in turn, row by row.
static wv_status write_card(const sheet *art, wv_buffer *out, wv_error *error) {
    if (art->frame_width % 2 != 0) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the width must be even");
    }
    unsigned frames = art->width / art->frame_width;
    wv_buffer_print(out, "%s_frames equ %u\n%s", art->name, frames, art->name);
    for (size_t row = 0; row < (size_t)frames * art->height; row++) {
        const uint8_t *pixels = (const uint8_t *)art->pixels.data + row % art->height * art->width +
                                row / art->height * art->frame_width;
        for (unsigned x = 0; x < art->frame_width; x += 2) {
            wv_buffer_print(out, "%s$%X%X", x == 0 ? "\n        fcb     " : ",", pixels[x],
                            pixels[x + 1]);
        }
    }
    wv_buffer_print(out, "\n\n");
    return WV_OK;
}

static void write_map(const sheet *art, wv_buffer *out) {
    wv_buffer map = {0};
    for (size_t at = 0; at < art->pixels.size; at++) {
        uint16_t tile = ((const uint8_t *)art->pixels.data)[at];
        wv_buffer_append(&map, &tile, sizeof tile);
    }
    out->failed |= map.failed;
    if (!map.failed) {
        wv_write_map(out, art->name, art->tiles, map.data, art->width, art->height);
    }
    free(map.data);
}

static wv_status write_tiles(const sheet *art, wv_buffer *out, wv_error *error) {
    wv_tile tiles[sizeof MAP_CHARACTERS - 1];
    size_t count = art->width / WV_TILE_SIZE;
    if (art->frame_width != WV_TILE_SIZE || art->height != WV_TILE_SIZE ||
        count > WV_COUNT_OF(tiles)) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "expected up to %zu tiles of 8x8",
                       WV_COUNT_OF(tiles));
    }
    const uint8_t *pixels = art->pixels.data;
    for (size_t i = 0; i < count; i++) {
        tiles[i].flags = strchr(art->solid, MAP_CHARACTERS[i]) != NULL ? WV_TILE_SOLID : 0;
        for (size_t row = 0; row < WV_TILE_SIZE; row++) {
            memcpy(tiles[i].pixels + row * WV_TILE_SIZE,
                   pixels + row * art->width + i * WV_TILE_SIZE, WV_TILE_SIZE);
        }
    }
    wv_write_tiles(out, art->name, art->options.mode, tiles, count);
    return WV_OK;
}

static wv_status write_sprite(const sheet *art, wv_buffer *out, wv_error *error) {
    static const char *const methods[] = {"compiled", "preshifted", "shifted", "bitmap"};
    wv_sprite_options options = art->options;
    options.name = art->name;
    options.width = art->frame_width;
    options.height = art->height;
    // A word that is not listed runs past the last value, which the compiler refuses.
    while (options.method < WV_COUNT_OF(methods) && !is_method(art, methods[options.method])) {
        options.method++;
    }
    wv_sprite sprite;
    wv_sheet pixels = {art->pixels.data, art->width, art->height};
    wv_status status = wv_sprite_make(&pixels, &options, &sprite, error);
    if (status == WV_OK) {
        wv_buffer_print(out, "%s\n", sprite.source);
        wv_sprite_free(&sprite);
    }
    return status;
}

// Writes the sheet that has been read so far, if there is one, and empties it.
static wv_status finish(sheet *art, wv_buffer *out, wv_error *error) {
    wv_status status = WV_OK;
    if (art->pixels.data == NULL || art->pixels.failed) {
        status = art->line == 0 ? WV_OK : wv_fail(error, WV_ERROR_INPUT, 0, "there are no rows");
    } else if (is_method(art, "card")) {
        status = write_card(art, out, error);
    } else if (is_method(art, "map")) {
        write_map(art, out);
    } else if (is_method(art, "tiles")) {
        status = write_tiles(art, out, error);
    } else {
        status = write_sprite(art, out, error);
    }
    error->line = art->line;
    free(art->pixels.data);
    *art = (sheet){0};
    return status;
}

static bool read_number(const char *word, const char *key, uint32_t *number) {
    if (strncmp(word, key, strlen(key)) != 0) {
        return false;
    }
    char *end = NULL;
    *number = (uint32_t)strtoul(word + strlen(key), &end, 10);
    return *end == '\0';
}

static bool read_flag(const char *word, const char *name, bool *flag) {
    *flag |= strcmp(word, name) == 0;
    return strcmp(word, name) == 0;
}

static bool read_option(sheet *art, const char *word) {
    static const char *const edges[] = {"edges=preshifted", "edges=shifted", "edges=none"};
    wv_sprite_options *options = &art->options;
    if (is_method(art, "map")) {
        return art->tiles[0] == '\0' && sscanf(word, "%63s", art->tiles) == 1;
    }
    for (wv_sprite_edges kind = WV_EDGES_PRESHIFTED; kind <= WV_EDGES_NONE; kind++) {
        if (strcmp(word, edges[kind]) == 0) {
            options->edges = kind;
            return true;
        }
    }
    for (wv_screen_mode mode = WV_SCREEN_128X96; mode <= WV_SCREEN_256X192; mode++) {
        if (strncmp(word, "mode=", 5) == 0 &&
            strcmp(word + 5, wv_screen_geometry(mode).name) == 0) {
            options->mode = mode;
            return true;
        }
    }
    return read_number(word, "shifts=", &options->shifts) ||
           read_number(word, "budget=", &options->budget) ||
           read_flag(word, "erase", &options->erase) ||
           read_flag(word, "mirror", &options->mirror) ||
           read_flag(word, "artifacts", &options->artifacts) ||
           sscanf(word, "solid=%63s", art->solid) == 1;
}

static wv_status read_line(sheet *art, wv_span span, uint32_t line, wv_buffer *out,
                           wv_error *error) {
    char text[MAX_LINE];
    if (snprintf(text, sizeof text, "%.*s", (int)(span.end - span.start), span.start) >= MAX_LINE) {
        return wv_fail(error, WV_ERROR_LIMIT, line, "the line is too long");
    }
    text[strcspn(text, ";")] = '\0';
    sheet next = {.line = line};
    int used = 0;
    if (sscanf(text, HEADING, next.name, next.method, &used) == 2) {
        wv_status status = finish(art, out, error);
        *art = next;
        for (char *word = strtok(text + used, " \t"); word != NULL; word = strtok(NULL, " \t")) {
            if (status == WV_OK && !read_option(art, word)) {
                status = wv_fail(error, WV_ERROR_INPUT, line, "there is no option %s", word);
            }
        }
        return status;
    }
    if (text[strspn(text, " \t")] == '\0') {
        return WV_OK;
    }
    return art->line != 0 ? add_row(art, text, line, error)
                          : wv_fail(error, WV_ERROR_INPUT, line, "expected sprite NAME METHOD");
}

static wv_status convert(const wv_buffer *in, wv_buffer *out, wv_error *error) {
    wv_lines lines;
    wv_status status = wv_lines_open(&lines, in->data, in->size, error);
    sheet art = {0};
    for (wv_span span; status == WV_OK && wv_lines_next(&lines, &span);) {
        status = read_line(&art, span, lines.number, out, error);
    }
    status = status == WV_OK ? finish(&art, out, error) : status;
    free(art.pixels.data);
    return status;
}

static bool read_file(const char *path, wv_buffer *contents) {
    FILE *file = fopen(path, "rb");
    for (char block[BUFSIZ]; file != NULL && !feof(file) && !ferror(file);) {
        wv_buffer_append(contents, block, fread(block, 1, sizeof block, file));
    }
    bool whole = file != NULL && !ferror(file) && !contents->failed;
    if (file == NULL || fclose(file) != 0 || !whole) {
        perror(path);
        return false;
    }
    return true;
}

static bool write_file(const char *path, const wv_buffer *contents) {
    FILE *file = fopen(path, "wb");
    bool whole = file != NULL && !contents->failed && fputs(contents->data, file) >= 0;
    if (file == NULL || fclose(file) != 0 || !whole) {
        perror(path);
        remove(path);
        return false;
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: art_tool NAME.art NAME.inc\n", stderr);
        return 2;
    }
    wv_buffer in = {0};
    wv_buffer out = {0};
    wv_buffer_print(&out, "; Made from art in the source tree, which is the file to edit.\n\n");
    wv_error error;
    bool done = read_file(argv[1], &in);
    if (done && convert(&in, &out, &error) != WV_OK) {
        fprintf(stderr, "%s:%u: %s\n", argv[1], (unsigned)error.line, error.message);
        done = false;
    }
    done = done && write_file(argv[2], &out);
    free(in.data);
    free(out.data);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
