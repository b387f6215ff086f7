#include "sprite/pictures.h"

#include "cli/messages.h"
#include "png/png_file.h"
#include "sprite/documents.h"
#include "sprite/gif_reader.h"

#include <stdlib.h>
#include <string.h>

#define ASEPRITE_MARK "\xE0\xA5"

bool add_picture(picture_list *list, uint8_t *rgba, uint32_t width, uint32_t height, char *place,
                 uint32_t duration) {
    list->pixels += (size_t)width * height;
    if (list->count == WV_SPRITE_MAX_FRAMES || list->pixels > WV_ART_MAX_PIXELS) {
        report("%s: there is too much art; the limits are %d pictures and %d pixels in all", place,
               WV_SPRITE_MAX_FRAMES, WV_ART_MAX_PIXELS);
        free(rgba);
        free(place);
        return false;
    }
    list->pictures[list->count] = (wv_picture){rgba, width, height};
    list->places[list->count] = place;
    list->durations[list->count++] = duration;
    return true;
}

static bool has_mark(const file_contents *file, size_t offset, const char *mark) {
    return file->size >= offset + strlen(mark) &&
           memcmp(file->bytes + offset, mark, strlen(mark)) == 0;
}

bool is_picture_file(const file_contents *file) {
    char first = first_character(file);
    return has_mark(file, 4, ASEPRITE_MARK) || (first != '{' && first != '<');
}

bool decode_pictures(const char *path, const file_contents *file, picture_list *list) {
    if (has_mark(file, 0, "GIF8")) {
        return decode_gif(path, file, list);
    }
    if (has_mark(file, 4, ASEPRITE_MARK)) {
        return report(
            "%s: this is Aseprite's own file; use its Export Sprite Sheet, with JSON data", path);
    }
    if (!has_mark(file, 0, "\x89PNG")) {
        return report("%s: %s", path,
                      file->size == 0
                          ? "the file is empty"
                          : "this is not a PNG or GIF file, and does not start as JSON or XML");
    }
    rgba_picture png;
    return decode_png(path, file, &png) &&
           add_picture(list, png.pixels, png.width, png.height, format_text("%s", path), 0);
}

bool read_pictures(const char *path, picture_list *list) {
    file_contents file;
    if (!read_file(path, MAX_ART_FILE_SIZE, &file)) {
        return false;
    }
    bool done = decode_pictures(path, &file, list);
    free(file.bytes);
    return done;
}

void free_pictures(picture_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free((void *)list->pictures[i].rgba);
        free(list->places[i]);
    }
    list->count = list->pixels = 0;
}
