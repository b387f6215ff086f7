// seeds: art/hero.gif art/hero-0.png art/*.json art/level.tm?
// The readers of GIFs, Aseprite's data and Tiled's maps, and then libcore on what they give.
#include "fuzz/fuzzer.h"
#include "sprite/aseprite.h"
#include "sprite/tiled/tiled.h"
#include "support/test.h"

#include <string.h>

enum { MOST_PIXELS = 1 << 16 }; // larger art is only slower

// In place of the program's own: a document can name only the samples.
bool read_file(const char *path, size_t limit, file_contents *contents) {
    static const char *const samples[] = {"hero-packed.png", "tiles.png", "tiles.tsx"};
    (void)limit;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (strcmp(path, samples[i]) == 0) {
            char full[4096];
            snprintf(full, sizeof full, SOURCE_DIR "/tests/data/art/%s", samples[i]);
            contents->bytes = test_read_file(full, &contents->size);
            return true;
        }
    }
    return false;
}

const char *path_name(const char *path) {
    return strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
}

const char *path_extension(const char *path) {
    return strrchr(path, '.') != NULL ? strrchr(path, '.') : path + strlen(path);
}

static bool unpack(const wv_cel *cels, size_t count, uint32_t width, uint32_t height, wv_art *art) {
    return count > 0 && (uint64_t)width * height <= MOST_PIXELS / count &&
           wv_art_unpack(cels, count, width, height, &(wv_art_options){0}, art, NULL) == WV_OK;
}

static void try_aseprite(const file_contents *file, picture_list *list) {
    static aseprite_sheet data;
    memset(&data, 0, sizeof data);
    wv_art art;
    if (decode_aseprite("a", file, list, &data) &&
        unpack(data.cels, data.frames, data.width, data.height, &art)) {
        wv_sprite_options options = {.name = "s",
                                     .width = art.width,
                                     .height = art.height,
                                     .method = WV_SPRITE_SHIFTED,
                                     .mirror = true,
                                     .durations = data.durations,
                                     .animations = data.tags,
                                     .animation_count = data.tag_count};
        wv_sheet sheet = wv_art_sheet(&art);
        wv_sprite sprite;
        REQUIRE(wv_sprite_make(&sheet, &options, &sprite, NULL) != WV_OK || sprite.bytes <= 65536);
        wv_sprite_free(&sprite);
        wv_art_free(&art);
    }
    json_decref(data.document);
}

static void try_tiled(const file_contents *file, picture_list *list) {
    static tiled_map map;
    memset(&map, 0, sizeof map);
    wv_art art;
    if (decode_tiled("a", file, list, &map) &&
        unpack(map.cels, map.level.stamp_count, map.tile_width, map.tile_height, &art)) {
        map.level.picture = wv_art_sheet(&art);
        wv_tiles tiles;
        wv_tiles_make(&map.level, &(wv_tiles_options){.name = "m"}, &tiles, NULL);
        for (size_t at = 0; at < (size_t)tiles.across * tiles.down; at++) {
            REQUIRE(tiles.map[at] < tiles.count);
        }
        wv_tiles_free(&tiles);
        wv_art_free(&art);
    }
    free_tiled(&map);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static picture_list list;
    file_contents file = {calloc(size + 1, 1), size};
    REQUIRE(file.bytes != NULL);
    memcpy(file.bytes, data, size);
    if (is_picture_file(&file)) {
        decode_pictures("a", &file, &list);
    } else {
        try_aseprite(&file, &list);
        free_pictures(&list);
        try_tiled(&file, &list);
    }
    free_pictures(&list);
    free(file.bytes);
    return 0;
}
