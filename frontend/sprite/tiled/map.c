// The map and its layers.
#include "sprite/tiled/tiled.h"

#include "cli/values.h"
#include "sprite/tiled/cells.h"
#include "sprite/tiled/xml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The names that Tiled's users give to the property, or to a layer of walls.
#define SOLID_NAMES "solid|collides|collide|collision|collisions|collidable|blocked"

enum { FURTHEST_MARK = 32767 };

const json_t *parse_tiled(const char *path, const file_contents *file, tiled_map *map) {
    json_t *document =
        first_character(file) == '<' ? parse_tiled_xml(path, file) : parse_json(path, file);
    map->documents = map->documents != NULL ? map->documents : allocated(json_array());
    return json_array_append_new(map->documents, document) == 0 ? document : NULL;
}

bool read_flags(const char *place, const json_t *object, uint8_t *flags) {
    const json_t *properties = json_object_get(object, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        uint32_t value = 0;
        if (find_choice(SOLID_NAMES, text_member(property, "name")) >= 0) {
            value = flag_member(property, "value", false) ? WV_TILE_SOLID : 0;
        } else if (has_text(property, "name", "flags") &&
                   (!read_number(json_object_get(property, "value"), &value) ||
                    value > UINT8_MAX)) {
            return report("%s: the property \"flags\" is not a number from 0 to 255", place);
        }
        *flags |= (uint8_t)value;
    }
    return true;
}

static bool read_tile_layer(const char *place, const json_t *entry, wv_layer layer,
                            tiled_map *map) {
    wv_level *level = &map->level;
    if (level->layer_count == WV_LEVEL_MAX_LAYERS) {
        return report("%s: a map has at most %d layers", place, WV_LEVEL_MAX_LAYERS);
    }
    size_t count = (size_t)level->across * level->down;
    uint32_t *cells = allocated(calloc(count + 1, sizeof *cells));
    layer.cells = cells;
    map->layers[level->layer_count++] = layer;
    return decode_cells(place, entry, cells, count);
}

static bool read_marks(const char *place, const json_t *objects, tiled_map *map) {
    for (size_t i = 0; i < json_array_size(objects); i++) {
        const json_t *object = json_array_get(objects, i);
        if (has_text(object, "name", "")) {
            continue;
        }
        // Tiled places a tile by its bottom edge, and anything else by its top.
        double x = real_member(object, "x");
        double y = real_member(object, "y") -
                   (json_object_get(object, "gid") != NULL ? real_member(object, "height") : 0);
        if (map->level.mark_count == WV_LEVEL_MAX_MARKS ||
            !(fabs(x) <= FURTHEST_MARK && fabs(y) <= FURTHEST_MARK)) {
            return report("%s: a map has up to %d named objects, within %d pixels of its corner",
                          place, WV_LEVEL_MAX_MARKS, FURTHEST_MARK);
        }
        map->marks[map->level.mark_count++] =
            (wv_mark){text_member(object, "name"), (int32_t)lround(x), (int32_t)lround(y)};
    }
    return true;
}

static bool read_layers(const json_t *parent, wv_layer inherited, tiled_map *map);

// NOLINTNEXTLINE(misc-no-recursion): groups nest, and the parsers limit how deeply
static bool read_layer(const char *place, const json_t *entry, wv_layer layer, tiled_map *map) {
    bool is_clear = json_object_get(entry, "opacity") != NULL && real_member(entry, "opacity") == 0;
    layer.hidden |= is_clear || !flag_member(entry, "visible", true);
    layer.flags |= find_choice(SOLID_NAMES, text_member(entry, "name")) >= 0 ? WV_TILE_SOLID : 0;
    if (!read_flags(place, entry, &layer.flags)) {
        return false;
    }
    if (has_text(entry, "type", "objectgroup")) {
        return read_marks(place, json_object_get(entry, "objects"), map);
    }
    bool is_group = has_text(entry, "type", "group");
    if (!is_group && layer.hidden && layer.flags == 0) {
        return true;
    }
    if (has_text(entry, "type", "imagelayer")) {
        return has_text(entry, "image", "") ||
               report("%s: a picture behind the tiles cannot be part of a map; hide the layer",
                      place);
    }
    if (real_member(entry, "offsetx") != 0 || real_member(entry, "offsety") != 0) {
        return report("%s: it is offset from the grid; set its offsets to 0", place);
    }
    return is_group ? read_layers(entry, layer, map) : read_tile_layer(place, entry, layer, map);
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool read_layers(const json_t *parent, wv_layer inherited, tiled_map *map) {
    const json_t *layers = json_object_get(parent, "layers");
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(layers); i++) {
        const json_t *entry = json_array_get(layers, i);
        char *place = format_text("%s: layer \"%s\"", map->path, text_member(entry, "name"));
        done = read_layer(place, entry, inherited, map);
        free(place);
    }
    return done;
}

static bool read_shape(const json_t *document, tiled_map *map) {
    const char *path = map->path;
    if (json_object_get(document, "layers") == NULL) {
        return report("%s: this is not a map from Tiled, as it has no layers", path);
    }
    if (!has_text(document, "orientation", "orthogonal") &&
        !has_text(document, "orientation", "")) {
        return report("%s: the map is %s, and the engine's are orthogonal", path,
                      text_member(document, "orientation"));
    }
    if (flag_member(document, "infinite", false)) {
        return report("%s: the map is infinite; turn that off in its properties", path);
    }
    wv_level *level = &map->level;
    if (!required_number(path, document, "width", &level->across) ||
        !required_number(path, document, "height", &level->down) ||
        !required_number(path, document, "tilewidth", &map->tile_width) ||
        !required_number(path, document, "tileheight", &map->tile_height)) {
        return false;
    }
    if (level->across - 1 >= WV_MAP_MAX_SIZE || level->down - 1 >= WV_MAP_MAX_SIZE) {
        return report("%s: a map of %ux%u is not from 1x1 to %dx%d", path, level->across,
                      level->down, WV_MAP_MAX_SIZE, WV_MAP_MAX_SIZE);
    }
    return (map->tile_width > 0 && map->tile_height > 0) ||
           report("%s: the tiles have no size", path);
}

bool decode_tiled(const char *path, const file_contents *file, picture_list *list, tiled_map *map) {
    map->path = path;
    map->level = (wv_level){.stamps = map->stamps, .layers = map->layers, .marks = map->marks};
    const json_t *document = parse_tiled(path, file, map);
    return document != NULL && read_shape(document, map) &&
           read_layers(document, (wv_layer){0}, map) &&
           (map->level.layer_count > 0 || report("%s: no layer of tiles is showing", path)) &&
           read_tile_sets(document, list, map);
}

void free_tiled(tiled_map *map) {
    for (size_t i = 0; i < map->level.layer_count; i++) {
        free((void *)map->layers[i].cells);
    }
    json_decref(map->documents);
}
