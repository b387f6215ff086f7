// PNG files in and out. A function that returns false has reported why.
#ifndef FRONTEND_PNG_PNG_FILE_H
#define FRONTEND_PNG_PNG_FILE_H

#include "cli/files.h"
#include "modules/modules.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Four bytes a pixel: red, green, blue and alpha.
typedef struct rgba_picture {
    uint8_t *pixels; // the caller frees them
    uint32_t width, height;
} rgba_picture;

// Takes any still PNG of up to 16 million pixels. Colours are as stored, whatever its gamma.
bool decode_png(const char *path, const file_contents *file, rgba_picture *result);

typedef struct picture {
    const uint8_t *pixels; // a byte each if there is a palette; otherwise red, green and blue
    uint32_t width, height;
    size_t stride;           // bytes from one row to the next
    const uint32_t *palette; // up to 256 of 0xRRGGBB, or NULL
    unsigned palette_size;
} picture;

// `path` names the stream in a message. The stream is usually that of an output_file.
bool write_png(FILE *stream, const char *path, const picture *image);

// The 256x192 picture within a frame of <wyvern/video.h>, indexed by wv_colour.
bool write_screenshot(FILE *stream, const char *path, const uint8_t *frame);

#ifndef MODULE_PNG
#define decode_png FROM_MODULE(png, decode_png)
#define write_png  FROM_MODULE(png, write_png)
#endif

#endif
