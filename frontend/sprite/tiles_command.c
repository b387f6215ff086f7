// wyvern tiles: a picture of a level or a map from Tiled in, the engine's map and tiles out.
#include "cli/values.h"
#include "sprite/art_settings.h"
#include "sprite/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SOLID = 8192,
    WIDEST_PRINTED_MAP = 32,
};

typedef struct settings {
    art_settings common;
    uint32_t solid[MAX_SOLID];
    size_t solid_count;
    uint32_t background;
    bool used_only;
} settings;

typedef struct inputs {
    const char *path;
    picture_list list;
    tiled_map map;
    wv_art art;
} inputs;

extern const command tiles_command;

static const char *solid_value(void *field, const char *text) {
    settings *chosen = field;
    do {
        uint64_t first = 0;
        text = scan_number(text + strspn(text, " "), MAX_SOLID - 1, &first);
        uint64_t last = first;
        text = text != NULL && *text == '-' ? scan_number(text + 1, MAX_SOLID - 1, &last) : text;
        if (text == NULL || last < first || last - first >= MAX_SOLID - chosen->solid_count ||
            (*text != ',' && *text != '\0')) {
            return "tile numbers such as 1,3-5";
        }
        while (first <= last) {
            chosen->solid[chosen->solid_count++] = (uint32_t)first++;
        }
    } while (*text++ == ',');
    return NULL;
}

static const option level_options[] = {
    {"solid", 0, "LIST", "The tiles that are solid, by the numbers that are printed: 1,3-5",
     solid_value, 0},
    {"background", 0, "N", "The pixel value for wherever the level is transparent; 0 by default",
     number_value, offsetof(settings, background)},
    {"used-only", 0, NULL, "Leave out the tiles of a tile set that the map does not use",
     flag_value, offsetof(settings, used_only)},
    {0},
};

// A stamp that is not needed is left clear, so that it may be of any size and colours.
static wv_status unpack_stamps(const settings *chosen, inputs *in, bool used_only,
                               wv_error *error) {
    tiled_map *map = &in->map;
    for (size_t i = 0; i < map->level.stamp_count; i++) {
        wv_cel *cel = &map->cels[i];
        bool fits = cel->width == map->tile_width && cel->height == map->tile_height;
        if (!map->used[i] && (used_only || !fits)) {
            cel->width = cel->height = 0;
            map->stamps[i].optional = true;
        }
    }
    return wv_art_unpack(map->cels, map->level.stamp_count, map->tile_width, map->tile_height,
                         &chosen->common.art, &in->art, error);
}

static wv_status unpack_map(const settings *chosen, inputs *in, wv_error *error) {
    tiled_map *map = &in->map;
    wv_status status = unpack_stamps(chosen, in, chosen->used_only, error);
    if (status == WV_ERROR_INPUT && !chosen->used_only) {
        wv_error first = *error;
        status = unpack_stamps(chosen, in, true, error);
        if (status == WV_OK) {
            report("%s: the unused tiles are left out, because in one of them %s", in->path,
                   first.message);
        }
    }
    for (size_t i = 0; status == WV_OK && i < map->level.mark_count; i++) {
        wv_mark *mark = &map->marks[i];
        mark->x = (int32_t)((int64_t)mark->x * in->art.width / map->tile_width);
        mark->y = (int32_t)((int64_t)mark->y * in->art.height / map->tile_height);
    }
    return status;
}

static bool read_level(const settings *chosen, inputs *in) {
    file_contents file;
    if (!read_file(in->path, MAX_ART_FILE_SIZE, &file)) {
        return false;
    }
    bool is_picture = is_picture_file(&file);
    bool done = is_picture ? decode_pictures(in->path, &file, &in->list)
                           : decode_tiled(in->path, &file, &in->list, &in->map);
    free(file.bytes);
    if (!done || (is_picture && in->list.count > 1)) {
        return done && report("%s: a level is one picture, and this is an animation", in->path);
    }
    wv_error error;
    wv_status status = is_picture ? wv_art_cut(in->list.pictures, 1, &(wv_art_grid){0},
                                               &chosen->common.art, &in->art, &error)
                                  : unpack_map(chosen, in, &error);
    return status == WV_OK ||
           report_bad_art(&tiles_command, in->path, &in->list, &in->art, status, &error);
}

static void print_map(const wv_tiles *tiles) {
    int digits = snprintf(NULL, 0, "%u", tiles->count - 1);
    for (uint32_t at = 0; at < tiles->across * tiles->down; at++) {
        printf("%*u%c", digits, tiles->map[at], (at + 1) % tiles->across == 0 ? '\n' : ' ');
    }
}

// For a map too wide to print.
static void print_first_cells(const wv_tiles *tiles) {
    puts(" tile  first column and row");
    uint32_t next = 0;
    for (uint32_t at = 0; at < tiles->across * tiles->down; at++) {
        if (tiles->map[at] == next) {
            printf("%5u  %u, %u\n", next++, at % tiles->across, at / tiles->across);
        }
    }
}

static bool convert(const settings *chosen, const inputs *in) {
    wv_tiles_options options = {
        .name = chosen->common.name,
        .mode = chosen->common.art.mode,
        .artifacts = in->art.palette == WV_PALETTE_ARTIFACT,
        .background = chosen->background < UINT8_MAX ? (uint8_t)chosen->background : UINT8_MAX,
        .solid = chosen->solid,
        .solid_count = chosen->solid_count,
    };
    suggest_scale(&chosen->common, in->path, &in->art);
    wv_level level = in->map.level;
    level.picture = wv_art_sheet(&in->art);
    wv_tiles tiles;
    wv_error error;
    wv_status status = wv_tiles_make(&level, &options, &tiles, &error);
    if (status != WV_OK) {
        return report_failure(&tiles_command, in->path, status, &error);
    }
    bool done = write_file(chosen->common.output, tiles.source, strlen(tiles.source));
    if (done && may_print(&chosen->common)) {
        (tiles.across <= WIDEST_PRINTED_MAP ? print_map : print_first_cells)(&tiles);
        printf("The art is in %s.\n%s: a map of %ux%u and %u distinct tile%s, %u bytes in all\n",
               wv_palette_text(in->art.palette), options.name, tiles.across, tiles.down,
               tiles.count, tiles.count == 1 ? "" : "s", tiles.bytes);
    }
    wv_tiles_free(&tiles);
    return done;
}

static int run(int argc, char **argv) {
    static settings chosen;
    static inputs in;
    option_group groups[] = {
        {"Options", art_options, &chosen.common}, {"The level", level_options, &chosen}, {0}};
    in.path = parse_arguments(&tiles_command, groups, argc, argv)[0];
    chosen.common.is_bare = true;
    settle_art_settings(&tiles_command, &chosen.common, in.path, false);
    bool done = read_level(&chosen, &in) && convert(&chosen, &in);
    wv_art_free(&in.art);
    free_tiled(&in.map);
    free_pictures(&in.list);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command tiles_command = {
    .name = "tiles",
    .operands = "LEVEL -o OUT.asm",
    .summary = "Turn a level into a map and tiles for the engine",
    .description = "LEVEL is a PNG or GIF picture of the whole level, or a .tmx or .tmj map from "
                   "Tiled. It is cut into tiles of 8x8 pixels, and equal ones are kept once. The "
                   "map is NAME, and the tiles are NAME_0 onwards in the order that they appear.",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
