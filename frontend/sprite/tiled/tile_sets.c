// A map's tile sets: each tile becomes a stamp, and the layers are renumbered to match.
#include "cli/messages.h"
#include "sprite/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

// Tiled keeps one more bit, for hexagons.
#define NUMBER_BITS 0x0FFFFFFFU

typedef struct tile_set {
    const char *path; // of the file that holds it
    const json_t *entry;
    uint32_t first_number;
    picture_list *list;
    tiled_map *map;
} tile_set;

// NULL if it could not be read.
static const wv_picture *read_picture(const tile_set *set, const json_t *owner) {
    size_t index = set->list->count;
    char *path = path_beside(set->path, text_member(owner, "image"));
    bool done = read_pictures(path, set->list);
    free(path);
    const char *key = text_member(owner, "transparentcolor");
    if (!done || key[0] == '\0') {
        return done ? &set->list->pictures[index] : NULL;
    }
    const wv_picture *picture = &set->list->pictures[index];
    unsigned long rgb = strtoul(key + (key[0] == '#'), NULL, 16);
    const uint8_t clear[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
    uint8_t *pixel = (uint8_t *)picture->rgba;
    for (size_t left = (size_t)picture->width * picture->height; left > 0; left--, pixel += 4) {
        pixel[3] = memcmp(pixel, clear, sizeof clear) == 0 ? 0 : pixel[3];
    }
    return picture;
}

static bool add_stamp(const tile_set *set, uint32_t id, wv_cel cel) {
    tiled_map *map = set->map;
    size_t index = map->level.stamp_count;
    uint32_t number = set->first_number + id;
    if (index == WV_LEVEL_MAX_STAMPS) {
        return report("%s: the tile sets have more than %d tiles", set->path, WV_LEVEL_MAX_STAMPS);
    }
    if (number <= (index > 0 ? map->numbers[index - 1] : 0)) {
        return report("%s: the tiles' numbers are out of order", set->path);
    }
    map->numbers[index] = number;
    map->cels[index] = cel;
    map->level.stamp_count++;
    return true;
}

// `room` is how many numbers there are before the next set's.
static bool add_grid(const tile_set *set, uint32_t room) {
    wv_cel cel = {0};
    uint32_t margin = 0;
    uint32_t spacing = 0;
    if (!required_number(set->path, set->entry, "tilewidth", &cel.width) ||
        !required_number(set->path, set->entry, "tileheight", &cel.height) ||
        !optional_number(set->path, set->entry, "margin", &margin) ||
        !optional_number(set->path, set->entry, "spacing", &spacing)) {
        return false;
    }
    cel.picture = read_picture(set, set->entry);
    uint32_t width = cel.picture != NULL ? cel.picture->width : 0;
    if (cel.picture == NULL || !optional_number(set->path, set->entry, "imagewidth", &width)) {
        return false;
    }
    if (width != cel.picture->width) {
        return report("%s: it was saved for a picture %u wide, but %s is %u; save it again",
                      set->path, width, text_member(set->entry, "image"), cel.picture->width);
    }
    uint32_t id = 0;
    for (uint64_t y = margin; cel.height > 0 && y + cel.height <= cel.picture->height;
         y += (uint64_t)cel.height + spacing) {
        for (uint64_t x = margin; x + cel.width <= width && id < room;
             x += (uint64_t)cel.width + spacing) {
            cel.x = (uint32_t)x;
            cel.y = (uint32_t)y;
            if (!add_stamp(set, id++, cel)) {
                return false;
            }
        }
    }
    return true;
}

// A tile of a collection has its own picture, or a part of one.
static bool add_loose_tile(const tile_set *set, const json_t *tile, uint32_t id) {
    wv_cel cel = {.picture = read_picture(set, tile)};
    if (cel.picture == NULL) {
        return false;
    }
    cel.width = cel.picture->width;
    cel.height = cel.picture->height;
    return optional_number(set->path, tile, "x", &cel.x) &&
           optional_number(set->path, tile, "y", &cel.y) &&
           optional_number(set->path, tile, "width", &cel.width) &&
           optional_number(set->path, tile, "height", &cel.height) && add_stamp(set, id, cel);
}

static int compare_numbers(const void *one, const void *other) {
    return (*(const uint32_t *)one > *(const uint32_t *)other) -
           (*(const uint32_t *)one < *(const uint32_t *)other);
}

// The stamp's index plus 1, or 0.
static uint32_t find_stamp(const tiled_map *map, uint32_t number) {
    const uint32_t *found =
        bsearch(&number, map->numbers, map->level.stamp_count, sizeof number, compare_numbers);
    return found != NULL ? (uint32_t)(found - map->numbers) + 1 : 0;
}

static bool has_collision_shape(const json_t *tile) {
    const json_t *group = json_object_get(tile, "objectgroup");
    group = group != NULL ? group : json_array_get(json_object_get(tile, "layers"), 0);
    return json_array_size(json_object_get(group, "objects")) > 0;
}

static bool describe_tile(const tile_set *set, const json_t *tile) {
    uint32_t id = 0;
    if (!required_number(set->path, tile, "id", &id) ||
        (!has_text(tile, "image", "") && !add_loose_tile(set, tile, id))) {
        return false;
    }
    uint32_t found = find_stamp(set->map, set->first_number + id);
    if (found == 0) {
        return true; // the picture has shrunk since
    }
    wv_stamp *stamp = &set->map->stamps[found - 1];
    const char *class_key = has_text(tile, "type", "") ? "class" : "type";
    stamp->name = has_text(tile, class_key, "") ? NULL : text_member(tile, class_key);
    stamp->flags = has_collision_shape(tile) || has_text(tile, class_key, "solid");
    return read_flags(set->path, tile, &stamp->flags);
}

static bool read_set(const tile_set *set, uint32_t room) {
    if (json_object_get(set->entry, "tileproperties") != NULL) {
        return report("%s: it is in the JSON of Tiled 1.1 or before; save it with a later Tiled",
                      set->path);
    }
    bool done = has_text(set->entry, "image", "") || add_grid(set, room);
    const json_t *tiles = json_object_get(set->entry, "tiles");
    for (size_t i = 0; done && i < json_array_size(tiles); i++) {
        done = describe_tile(set, json_array_get(tiles, i));
    }
    return done;
}

static bool read_external_set(tile_set set, uint32_t room) {
    char *path = path_beside(set.path, text_member(set.entry, "source"));
    file_contents file;
    bool done = read_file(path, MAX_DOCUMENT_SIZE, &file);
    if (done) {
        set.path = path;
        set.entry = parse_tiled(path, &file, set.map);
        done = set.entry != NULL && read_set(&set, room);
        free(file.bytes);
    }
    free(path);
    return done;
}

static bool renumber(tiled_map *map, const wv_layer *layer) {
    uint32_t across = map->level.across;
    uint32_t *cells = (uint32_t *)layer->cells;
    for (uint32_t at = 0; at < across * map->level.down; at++) {
        uint32_t number = cells[at] & NUMBER_BITS;
        uint32_t found = find_stamp(map, number);
        if (number != 0 && found == 0) {
            return report("%s: the cell at (%u, %u) has tile %u, which is in no tile set",
                          map->path, at % across, at / across, number);
        }
        cells[at] = found != 0 ? (cells[at] & WV_FLIPS) | found : 0;
        if (found == 0 || layer->hidden) {
            continue;
        }
        const wv_cel *cel = &map->cels[found - 1];
        if (cel->width != map->tile_width || cel->height != map->tile_height) {
            return report("%s: the cell at (%u, %u) has a tile of %ux%u, in a map of %ux%u ones",
                          map->path, at % across, at / across, cel->width, cel->height,
                          map->tile_width, map->tile_height);
        }
        map->used[found - 1] = true;
    }
    return true;
}

bool read_tile_sets(const json_t *document, picture_list *list, tiled_map *map) {
    const json_t *sets = json_object_get(document, "tilesets");
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(sets); i++) {
        tile_set set = {map->path, json_array_get(sets, i), 0, list, map};
        uint32_t next = NUMBER_BITS;
        done =
            required_number(map->path, set.entry, "firstgid", &set.first_number) &&
            optional_number(map->path, json_array_get(sets, i + 1), "firstgid", &next) &&
            (has_text(set.entry, "source", "") ? read_set(&set, next - set.first_number)
                                               : read_external_set(set, next - set.first_number));
    }
    for (size_t i = 0; done && i < map->level.layer_count; i++) {
        done = renumber(map, &map->layers[i]);
    }
    return done && (map->level.stamp_count > 0 || report("%s: the map has no tiles", map->path));
}
