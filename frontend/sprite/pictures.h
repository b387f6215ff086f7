// PNG and GIF files, read into a list of pictures. A function that returns false has reported why.
#ifndef FRONTEND_SPRITE_PICTURES_H
#define FRONTEND_SPRITE_PICTURES_H

#include "cli/files.h"

#include <wyvern/art.h>

enum { MAX_ART_FILE_SIZE = 64 * MEBIBYTE };

// Starts as {0}, and owns what is added to it.
typedef struct picture_list {
    wv_picture pictures[WV_SPRITE_MAX_FRAMES];
    char *places[WV_SPRITE_MAX_FRAMES];       // for messages: "ship.png" or "ship.gif, frame 2"
    uint32_t durations[WV_SPRITE_MAX_FRAMES]; // in milliseconds; 0 if it is a still picture
    size_t count, pixels;
} picture_list;

// Takes over `rgba` and `place`, even if the list is full.
bool add_picture(picture_list *list, uint8_t *rgba, uint32_t width, uint32_t height, char *place,
                 uint32_t duration);

// Whether the file starts as a picture, and not as text. That of an unknown kind counts.
bool is_picture_file(const file_contents *file);

// Each adds a PNG's picture, or every frame of a GIF.
bool decode_pictures(const char *path, const file_contents *file, picture_list *list);
bool read_pictures(const char *path, picture_list *list);

void free_pictures(picture_list *list);

#endif
