// The JSON data that Aseprite exports with a sprite sheet, in its hash or its array form.
#ifndef FRONTEND_SPRITE_ASEPRITE_H
#define FRONTEND_SPRITE_ASEPRITE_H

#include "sprite/documents.h"
#include "sprite/pictures.h"

typedef struct aseprite_sheet {
    json_t *document; // it holds the tags' names; the caller releases it, even after a failure
    uint32_t width, height;
    wv_cel cels[WV_SPRITE_MAX_FRAMES];
    uint32_t durations[WV_SPRITE_MAX_FRAMES];
    wv_sprite_animation tags[WV_SPRITE_MAX_ANIMATIONS];
    size_t frames, tag_count;
} aseprite_sheet;

// `sheet` starts as {0}. Reads the picture that the data names, unless `list` has one already.
// If false, it has reported why.
bool decode_aseprite(const char *path, const file_contents *file, picture_list *list,
                     aseprite_sheet *sheet);

#endif
