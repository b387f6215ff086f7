// A map from Tiled, as .tmx or .tmj, with its tile sets. A function that returns false has reported
// why.
#ifndef FRONTEND_SPRITE_TILED_TILED_H
#define FRONTEND_SPRITE_TILED_TILED_H

#include "sprite/documents.h"
#include "sprite/pictures.h"

#include <wyvern/tiles.h>

// Starts as {0}. Its level lacks only the picture, which comes from the cels.
typedef struct tiled_map {
    const char *path;
    json_t *documents; // a list of all that were read, which hold the names
    uint32_t tile_width, tile_height;
    wv_level level;
    wv_layer layers[WV_LEVEL_MAX_LAYERS];
    wv_mark marks[WV_LEVEL_MAX_MARKS];
    wv_stamp stamps[WV_LEVEL_MAX_STAMPS];
    wv_cel cels[WV_LEVEL_MAX_STAMPS];
    uint32_t numbers[WV_LEVEL_MAX_STAMPS]; // Tiled's for each stamp, rising
    bool used[WV_LEVEL_MAX_STAMPS];        // by a layer that shows
} tiled_map;

// Adds the tile sets' pictures to `list`. Whatever the result, the caller frees the map.
bool decode_tiled(const char *path, const file_contents *file, picture_list *list, tiled_map *map);
void free_tiled(tiled_map *map);

// For the two halves of the reader. The map keeps the document that is returned.
const json_t *parse_tiled(const char *path, const file_contents *file, tiled_map *map);
bool read_flags(const char *place, const json_t *object, uint8_t *flags);
bool read_tile_sets(const json_t *document, picture_list *list, tiled_map *map);

#endif
