// A frame is read at a time, so that the limits hold before memory is spent.
#include "sprite/gif_reader.h"

#include "cli/messages.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum {
    RGBA_SIZE = 4,
    MILLISECONDS_PER_TICK = 10,
    DEFAULT_TICKS = 10, // what viewers make of a delay of 0
};

typedef struct reader {
    const char *path;
    const file_contents *file;
    size_t position;
    GifFileType *gif;
    GraphicsControlBlock control; // for the next frame
    uint8_t *canvas;              // what it is drawn over
    size_t canvas_size;
    unsigned frames;
} reader;

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int read_bytes(GifFileType *gif, GifByteType *bytes, int wanted) {
    reader *self = gif->UserData;
    size_t left = self->file->size - self->position;
    size_t size = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(bytes, self->file->bytes + self->position, size);
    self->position += size;
    return (int)size;
}

static bool damaged(const reader *self, int code) {
    const char *cause =
        self->position == self->file->size ? "it is cut short" : GifErrorString(code);
    return report("%s: the GIF file is damaged: %s", self->path,
                  cause != NULL ? cause : "a block is malformed");
}

static bool read_extension(reader *self) {
    int code = 0;
    GifByteType *block = NULL;
    bool whole = DGifGetExtension(self->gif, &code, &block) == GIF_OK;
    if (whole && code == GRAPHICS_EXT_FUNC_CODE && block != NULL) {
        whole = DGifExtensionToGCB(block[0], block + 1, &self->control) == GIF_OK;
    }
    while (whole && block != NULL) {
        whole = DGifGetExtensionNext(self->gif, &block) == GIF_OK;
    }
    return whole || damaged(self, self->gif->Error);
}

static size_t row_offset(const GifFileType *gif, int row) {
    return ((size_t)(gif->Image.Top + row) * (size_t)gif->SWidth + (size_t)gif->Image.Left) *
           RGBA_SIZE;
}

static bool draw_row(const reader *self, GifPixelType *line, uint8_t *pixel) {
    GifFileType *gif = self->gif;
    const ColorMapObject *map = gif->Image.ColorMap != NULL ? gif->Image.ColorMap : gif->SColorMap;
    if (DGifGetLine(gif, line, gif->Image.Width) != GIF_OK) {
        return damaged(self, gif->Error);
    }
    for (int x = 0; x < gif->Image.Width; x++, pixel += RGBA_SIZE) {
        if (line[x] == self->control.TransparentColor) {
            continue;
        }
        if (map == NULL || line[x] >= map->ColorCount) {
            return damaged(self, D_GIF_ERR_NO_COLOR_MAP);
        }
        GifColorType colour = map->Colors[line[x]];
        memcpy(pixel, (uint8_t[]){colour.Red, colour.Green, colour.Blue, UINT8_MAX}, RGBA_SIZE);
    }
    return true;
}

static bool draw_rows(const reader *self, uint8_t *shown) {
    static const struct {
        int first, step;
    } passes[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}}; // the last four if it is interlaced
    const GifImageDesc *image = &self->gif->Image;
    GifPixelType *line = allocated(malloc((size_t)image->Width));
    bool drawn = true;
    for (int pass = image->Interlace; pass < (image->Interlace ? 5 : 1); pass++) {
        for (int y = passes[pass].first; drawn && y < image->Height; y += passes[pass].step) {
            drawn = draw_row(self, line, shown + row_offset(self->gif, y));
        }
    }
    free(line);
    return drawn;
}

static void dispose(reader *self, const uint8_t *shown) {
    const GifImageDesc *image = &self->gif->Image;
    if (self->control.DisposalMode != DISPOSE_PREVIOUS) {
        memcpy(self->canvas, shown, self->canvas_size);
    }
    for (int y = 0; self->control.DisposalMode == DISPOSE_BACKGROUND && y < image->Height; y++) {
        memset(self->canvas + row_offset(self->gif, y), 0, (size_t)image->Width * RGBA_SIZE);
    }
    self->control = no_control;
}

static bool read_frame(reader *self, picture_list *list) {
    GifFileType *gif = self->gif;
    const GifImageDesc *image = &gif->Image;
    if (DGifGetImageDesc(gif) != GIF_OK) {
        return damaged(self, gif->Error);
    }
    if (image->Width <= 0 || image->Height <= 0 || image->Left + image->Width > gif->SWidth ||
        image->Top + image->Height > gif->SHeight) {
        return report("%s: frame %u lies outside the GIF's %dx%d pixels", self->path, self->frames,
                      gif->SWidth, gif->SHeight);
    }
    int ticks = self->control.DelayTime != 0 ? self->control.DelayTime : DEFAULT_TICKS;
    uint8_t *shown = memcpy(allocated(malloc(self->canvas_size)), self->canvas, self->canvas_size);
    if (!add_picture(list, shown, (uint32_t)gif->SWidth, (uint32_t)gif->SHeight,
                     format_text("%s, frame %u", self->path, self->frames++),
                     (uint32_t)ticks * MILLISECONDS_PER_TICK) ||
        !draw_rows(self, shown)) {
        return false;
    }
    dispose(self, shown);
    return true;
}

static bool read_records(reader *self, picture_list *list) {
    GifFileType *gif = self->gif;
    if ((int64_t)gif->SWidth * gif->SHeight > WV_ART_MAX_PIXELS) {
        return report("%s: a picture of %dx%d is too large; the limit is %d pixels", self->path,
                      gif->SWidth, gif->SHeight, WV_ART_MAX_PIXELS);
    }
    self->canvas_size = (size_t)gif->SWidth * (size_t)gif->SHeight * RGBA_SIZE;
    self->canvas = allocated(calloc(self->canvas_size + 1, 1));
    for (GifRecordType type; DGifGetRecordType(gif, &type) == GIF_OK;) {
        if (type == TERMINATE_RECORD_TYPE) {
            return self->frames > 0 || report("%s: the GIF file has no picture", self->path);
        }
        if (!(type == IMAGE_DESC_RECORD_TYPE ? read_frame(self, list) : read_extension(self))) {
            return false;
        }
    }
    return damaged(self, gif->Error);
}

bool decode_gif(const char *path, const file_contents *file, picture_list *list) {
    reader self = {.path = path, .file = file, .control = no_control};
    int code = 0;
    self.gif = DGifOpen(&self, read_bytes, &code);
    if (self.gif == NULL) {
        return damaged(&self, code);
    }
    bool done = read_records(&self, list);
    if (done && self.frames == 1) {
        list->durations[list->count - 1] = 0;
    }
    free(self.canvas);
    DGifCloseFile(self.gif, &code);
    return done;
}
