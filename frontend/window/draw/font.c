#include "window/draw/font.h"

#include <string.h>

// The build makes these from the font file.
extern const unsigned char font_file[];
extern const int font_file_size;

enum { REPLACEMENT_CHARACTER = 0xFFFD };

bool font_set_size(font *face, int size) {
    if (face->face && face->size == size) {
        return true;
    }
    font_close(face);
    face->face = TTF_OpenFontRW(SDL_RWFromConstMem(font_file, font_file_size), 1, size);
    if (!face->face) {
        return false;
    }
    TTF_SetFontHinting(face->face, TTF_HINTING_LIGHT);
    face->size = size;
    face->height = TTF_FontHeight(face->face);
    return TTF_GlyphMetrics32(face->face, '0', NULL, NULL, NULL, NULL, &face->advance) == 0;
}

void font_close(font *face) {
    for (size_t i = 0; i < FONT_CACHE_SIZE; i++) {
        SDL_FreeSurface(face->cache[i].surface);
    }
    TTF_CloseFont(face->face);
    memset(face, 0, sizeof *face);
}

const SDL_Surface *font_glyph(font *face, uint32_t character) {
    // ASCII keeps its slots; all other characters share the rest.
    size_t slot = character < 128 ? character : 128 + character % (FONT_CACHE_SIZE - 128);
    struct cached_glyph *glyph = &face->cache[slot];
    if (glyph->character != character) {
        SDL_FreeSurface(glyph->surface);
        glyph->character = character;
        glyph->surface =
            TTF_RenderGlyph32_Blended(face->face, character, (SDL_Color){255, 255, 255, 255});
    }
    return glyph->surface;
}

uint32_t utf8_next(const char **text) {
    uint32_t first = (uint8_t)(*text)[0];
    ++*text;
    if (first >= ' ' && first < 0x7F) {
        return first;
    }
    if (first < 0xC2 || first > 0xF4) {
        return REPLACEMENT_CHARACTER;
    }
    int following = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
    uint32_t character = first & (0x3FU >> following);
    for (; following > 0; following--) {
        uint32_t next = (uint8_t)(*text)[0];
        if ((next & 0xC0) != 0x80) {
            return REPLACEMENT_CHARACTER;
        }
        character = character << 6 | (next & 0x3F);
        ++*text;
    }
    return character;
}

int utf8_length(const char *text) {
    int length = 0;
    for (; *text; length++) {
        utf8_next(&text);
    }
    return length;
}

size_t utf8_prefix(const char *text, int characters) {
    const char *end = text;
    for (; *end && characters > 0; characters--) {
        utf8_next(&end);
    }
    return (size_t)(end - text);
}
