#include "png/png_file.h"

#include "cli/messages.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PIXELS = 4096 * 4096,
    SIGNATURE_SIZE = 8,
    CHUNK_OVERHEAD = 12, // its length, type and checksum
    RGBA_SIZE = 4,
};

// libpng's simple interface would apply gamma, and takes 16-bit colour to be linear, so the same
// art would give different colours from different programs. Hence the full one, for reading.
typedef struct reader {
    const char *path;
    file_contents file;
    size_t position;
} reader;

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    reader *input = png_get_io_ptr(png);
    if (size > input->file.size - input->position) {
        png_error(png, "it is cut short");
    }
    memcpy(bytes, input->file.bytes + input->position, size);
    input->position += size;
}

static void give_up(png_structp png, png_const_charp message) {
    const reader *input = png_get_error_ptr(png);
    report("%s: the PNG file is damaged: %s", input->path, message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static bool decode(png_structp png, png_infop info, reader *input, rgba_picture *result) {
    png_set_read_fn(png, input, read_bytes);
    // A damaged tRNS must not pass for a picture with no transparency.
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    result->width = png_get_image_width(png, info);
    result->height = png_get_image_height(png, info);
    if ((uint64_t)result->width * result->height > MAX_PIXELS) {
        return report("%s: a picture of %ux%u is too large; the limit is %d pixels", input->path,
                      result->width, result->height, MAX_PIXELS);
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t stride = (size_t)result->width * RGBA_SIZE;
    result->pixels = allocated(calloc(result->height, stride));
    for (int pass = 0; pass < passes; pass++) {
        for (size_t row = 0; row < result->height; row++) {
            png_read_row(png, result->pixels + row * stride, NULL);
        }
    }
    png_read_end(png, NULL);
    return true;
}

static bool try_to_decode(png_structp png, png_infop info, reader *input, rgba_picture *result) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    return decode(png, info, input, result);
}

// libpng would give the first frame alone.
static bool is_animated(const file_contents *file) {
    for (uint64_t at = SIGNATURE_SIZE; at + CHUNK_OVERHEAD <= file->size;
         at += CHUNK_OVERHEAD + (uint64_t)png_get_uint_32(file->bytes + at)) {
        if (memcmp(file->bytes + at + 4, "fdAT", 4) == 0) {
            return true;
        }
    }
    return false;
}

bool decode_png(const char *path, const file_contents *file, rgba_picture *result) {
    *result = (rgba_picture){0};
    reader input = {.path = path, .file = *file};
    bool done = false;
    if (file->size < SIGNATURE_SIZE || png_sig_cmp(file->bytes, 0, SIGNATURE_SIZE) != 0) {
        report("%s: this is not a PNG file", path);
    } else if (is_animated(file)) {
        report("%s: this is an animated PNG (APNG), which wyvern does not read; export a GIF, a "
               "sheet, or a file for each frame",
               path);
    } else {
        png_structp png = allocated(
            png_create_read_struct(PNG_LIBPNG_VER_STRING, &input, give_up, ignore_warning));
        png_infop info = allocated(png_create_info_struct(png));
        done = try_to_decode(png, info, &input, result);
        png_destroy_read_struct(&png, &info, NULL);
    }
    if (!done) {
        free(result->pixels);
        *result = (rgba_picture){0};
    }
    return done;
}

bool write_png(FILE *stream, const char *path, const picture *image) {
    // With every entry present, libpng keeps to a byte for each pixel, which scripts read easily.
    uint8_t colours[PNG_MAX_PALETTE_LENGTH][3] = {0};
    for (unsigned i = 0; i < image->palette_size; i++) {
        colours[i][0] = (uint8_t)(image->palette[i] >> 16);
        colours[i][1] = (uint8_t)(image->palette[i] >> 8);
        colours[i][2] = (uint8_t)image->palette[i];
    }
    png_image png = {
        .version = PNG_IMAGE_VERSION,
        .width = image->width,
        .height = image->height,
        .format = image->palette != NULL ? PNG_FORMAT_RGB_COLORMAP : PNG_FORMAT_RGB,
        .colormap_entries = PNG_MAX_PALETTE_LENGTH,
    };
    if (png_image_write_to_stdio(&png, stream, 0, image->pixels, (png_int_32)image->stride,
                                 colours) == 0) {
        return report("%s: %s", path, ferror(stream) ? strerror(errno) : png.message);
    }
    return true;
}
