// The embedded monospaced font at one size, with its glyphs rendered on first use.
#ifndef WINDOW_DRAW_FONT_H
#define WINDOW_DRAW_FONT_H

#include <SDL_ttf.h>
#include <stdbool.h>
#include <stdint.h>

enum { FONT_CACHE_SIZE = 512 };

typedef struct font {
    TTF_Font *face;
    int size;    // in pixels
    int advance; // the width of every character
    int height;
    struct cached_glyph {
        uint32_t character;
        SDL_Surface *surface;
    } cache[FONT_CACHE_SIZE];
} font;

// Opens or resizes a zeroed or open font. On failure, SDL_GetError has the cause.
bool font_set_size(font *face, int size);
void font_close(font *face);

// An ARGB8888 surface whose alpha is the glyph, or NULL. It lasts until the next call.
const SDL_Surface *font_glyph(font *face, uint32_t character);

// Takes one character from UTF-8 text. A malformed or control byte gives U+FFFD.
uint32_t utf8_next(const char **text);

// How many characters the text has, and how many bytes its first `characters` take.
int utf8_length(const char *text);
size_t utf8_prefix(const char *text, int characters);

#endif
