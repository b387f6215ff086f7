#include "profile/export/drawing.h"

#include "cli/files.h"
#include "png/png_file.h"
#include "profile/export/export.h"
#include "window/draw/paint.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    FONT_SIZE = 13 // at which a character is CHARACTER_WIDTH wide
};

_Static_assert((int)DRAWING_WIDTH <= (int)PAINT_MAX_WIDTH, "a PNG is painted in one piece");

struct drawing {
    FILE *stream;
    const char *path;
    paint_target target; // without pixels for an SVG
    font face;
};

drawing *begin_drawing(FILE *stream, const char *path, int height, uint32_t background) {
    drawing *self = allocated(calloc(1, sizeof *self));
    self->stream = stream;
    self->path = path;
    self->target.area = (rect){0, 0, DRAWING_WIDTH, height};
    self->target.stride = DRAWING_WIDTH;
    if (strcasecmp(path_extension(path), ".svg") == 0) {
        fprintf(stream,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                "viewBox=\"0 0 %d %d\" shape-rendering=\"crispEdges\" stroke=\"none\" "
                "font-family=\"DejaVu Sans Mono, monospace\" font-size=\"%d\">\n",
                DRAWING_WIDTH, height, DRAWING_WIDTH, height, FONT_SIZE);
    } else if (TTF_Init() == 0 && font_set_size(&self->face, FONT_SIZE)) {
        self->target.pixels = allocated(calloc((size_t)height * DRAWING_WIDTH, sizeof(uint32_t)));
    } else {
        report("%s: cannot open the font: %s", path, SDL_GetError());
        free(self);
        return NULL;
    }
    draw_box(self, 0, 0, DRAWING_WIDTH, height, background, NULL);
    return self;
}

static void write_xml_text(FILE *stream, const char *user_text) {
    char *text = harmless_text(user_text);
    for (const char *next = text; *next != '\0'; next++) {
        // XML has no place for U+FFFE and U+FFFF.
        if (strncmp(next, "\xEF\xBF", 2) == 0 && (next[2] & 0xFE) == 0xBE) {
            next += 2;
        } else {
            fprintf(stream, strchr("<>&", *next) != NULL ? "&#%d;" : "%c", *next);
        }
    }
    free(text);
}

void draw_box(drawing *self, int x, int y, int width, int height, uint32_t ink, const char *tip) {
    rect box = {x, y, width, height};
    if (self->target.pixels != NULL) {
        if (SDL_IntersectRect(&box, &self->target.area, &self->target.clip)) {
            paint_box(&self->target, box, 0, ink);
        }
        return;
    }
    fprintf(self->stream, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06lx\"", x,
            y, width, height, (unsigned long)ink);
    if (tip == NULL) {
        fputs("/>\n", self->stream);
    } else {
        fputs("><title>", self->stream);
        write_xml_text(self->stream, tip);
        fputs("</title></rect>\n", self->stream);
    }
}

void draw_text(drawing *self, int x, int y, uint32_t ink, const char *text) {
    if (self->target.pixels != NULL) {
        self->target.clip = self->target.area;
        paint_text(&self->target, &self->face, (SDL_Point){x, y}, text, ink);
        return;
    }
    fprintf(self->stream, "<text x=\"%d\" y=\"%d\" fill=\"#%06lx\" xml:space=\"preserve\">", x,
            y + FONT_SIZE, (unsigned long)ink);
    write_xml_text(self->stream, text);
    fputs("</text>\n", self->stream);
}

static bool write_pixels(const drawing *self) {
    size_t count = (size_t)self->target.area.h * DRAWING_WIDTH;
    uint8_t *bytes = allocated(malloc(3 * count));
    for (size_t i = 0; i < 3 * count; i++) {
        bytes[i] = (uint8_t)(self->target.pixels[i / 3] >> (16 - 8 * (i % 3)));
    }
    picture whole = {.pixels = bytes,
                     .width = DRAWING_WIDTH,
                     .height = (uint32_t)self->target.area.h,
                     .stride = 3 * DRAWING_WIDTH};
    bool ok = write_png(self->stream, self->path, &whole);
    free(bytes);
    return ok;
}

bool end_drawing(drawing *self) {
    bool ok = true;
    if (self->target.pixels == NULL) {
        fputs("</svg>\n", self->stream);
    } else {
        ok = write_pixels(self);
        font_close(&self->face);
        TTF_Quit();
    }
    free(self->target.pixels);
    free(self);
    return ok;
}
