#include "profile/export/drawing.h"

#include "cli/files.h"
#include "png/png_file.h"
#include "profile/export/export.h"
#include "window/draw/sheet.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    FONT_SIZE = 13 // at which a character is CHARACTER_WIDTH wide
};

_Static_assert((int)DRAWING_WIDTH == (int)SHEET_WIDTH, "a PNG is one sheet");

struct drawing {
    FILE *stream;
    const char *path;
    int height;
    sheet *page; // NULL for an SVG
};

drawing *begin_drawing(FILE *stream, const char *path, int height, uint32_t background) {
    drawing *self = allocated(calloc(1, sizeof *self));
    self->stream = stream;
    self->path = path;
    self->height = height;
    if (strcasecmp(path_extension(path), ".svg") == 0) {
        fprintf(stream,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                "viewBox=\"0 0 %d %d\" shape-rendering=\"crispEdges\" stroke=\"none\" "
                "font-family=\"DejaVu Sans Mono, monospace\" font-size=\"%d\">\n",
                DRAWING_WIDTH, height, DRAWING_WIDTH, height, FONT_SIZE);
    } else {
        self->page = sheet_open(height, FONT_SIZE);
        if (self->page == NULL) {
            free(self);
            return NULL;
        }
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
    if (self->page != NULL) {
        sheet_box(self->page, x, y, width, height, ink);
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
    if (self->page != NULL) {
        sheet_text(self->page, x, y, ink, text);
        return;
    }
    fprintf(self->stream, "<text x=\"%d\" y=\"%d\" fill=\"#%06lx\" xml:space=\"preserve\">", x,
            y + FONT_SIZE, (unsigned long)ink);
    write_xml_text(self->stream, text);
    fputs("</text>\n", self->stream);
}

static bool write_pixels(const drawing *self) {
    uint8_t *bytes = sheet_close(self->page);
    picture whole = {.pixels = bytes,
                     .width = DRAWING_WIDTH,
                     .height = (uint32_t)self->height,
                     .stride = 3 * DRAWING_WIDTH};
    bool ok = write_png(self->stream, self->path, &whole);
    free(bytes);
    return ok;
}

bool end_drawing(drawing *self) {
    bool ok = true;
    if (self->page == NULL) {
        fputs("</svg>\n", self->stream);
    } else {
        ok = write_pixels(self);
    }
    free(self);
    return ok;
}
