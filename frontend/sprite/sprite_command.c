// wyvern sprite: pictures in, assembly source out.
#include "cli/values.h"
#include "sprite/art_settings.h"
#include "sprite/aseprite.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// In the order of wv_sprite_method and of wv_sprite_edges.
#define METHODS "compiled|preshifted|shifted|bitmap"
#define EDGES   "preshifted|shifted|none"

enum {
    COLUMN = 7, // of the table of cycles
    USUAL_SIZE = 12,
    USUAL_FINE_SIZE = 16, // in 256x192
};

typedef struct settings {
    art_settings common;
    wv_art_grid grid;
    wv_sprite_options sprite;
} settings;

// All that has been read.
typedef struct inputs {
    const char *path; // that stands for them in a message
    picture_list list;
    aseprite_sheet data;
    wv_art art;
} inputs;

extern const command sprite_command;

static const char *size_value(void *field, const char *text) {
    wv_art_grid *grid = field;
    return parse_size(text, &grid->width, &grid->height) ? NULL
                                                         : "a width and height such as 12x12";
}

static const char *method_value(void *field, const char *text) {
    int choice = find_choice(METHODS, text);
    *(wv_sprite_method *)field = (wv_sprite_method)choice;
    return choice < 0 ? "compiled, preshifted, shifted or bitmap" : NULL;
}

static const char *edges_value(void *field, const char *text) {
    int choice = find_choice(EDGES, text);
    *(wv_sprite_edges *)field = (wv_sprite_edges)choice;
    return choice < 0 ? "preshifted, shifted or none" : NULL;
}

static const option frame_options[] = {
    {"size", 0, "WxH",
     "A frame's size on the screen; for a sheet, 12x12 by default, or 16x16 in 256x192", size_value,
     offsetof(settings, grid)},
    {"margin", 0, "N", "Pixels of the picture around all the frames", number_value,
     offsetof(settings, grid.margin)},
    {"spacing", 0, "N", "Pixels of the picture between frames", number_value,
     offsetof(settings, grid.spacing)},
    {"mirror", 0, NULL, "Add a mirror image of each frame and animation", flag_value,
     offsetof(settings, sprite.mirror)},
    {"rate", 0, "N", "The game's frames in a second, for the art's durations; 50 by default",
     count_value, offsetof(settings, sprite.rate)},
    {0},
};

static const option drawing_options[] = {
    {"method", 0, METHODS,
     "How it is drawn, from fastest to smallest, or bitmap for bare rows; compiled by default",
     method_value, offsetof(settings, sprite.method)},
    {"budget", 0, "BYTES", "Give the frames the fastest mix of methods that fits", count_value,
     offsetof(settings, sprite.budget)},
    {"shifts", 0, "N",
     "How many positions in a byte it can be drawn at: 1, 2, 4 or 8; all by default", count_value,
     offsetof(settings, sprite.shifts)},
    {"erase", 0, NULL,
     "Add routines that put a still background back faster; give it for a game with USE_STILL",
     flag_value, offsetof(settings, sprite.erase)},
    {"edges", 0, EDGES,
     "How the engine draws a compiled sprite at the screen's edges; preshifted by default, and "
     "none gives the routines alone",
     edges_value, offsetof(settings, sprite.edges)},
    {0},
};

// A shell lists hero-10.png before hero-2.png, so a series in that order goes by its numbers.
static int compare_numbered(const void *one, const void *other) {
    const char *left = *(const char *const *)one;
    const char *right = *(const char *const *)other;
    size_t lengths[] = {strlen(left), strlen(right)};
    return lengths[0] != lengths[1] ? (lengths[0] < lengths[1] ? -1 : 1) : strcmp(left, right);
}

static bool differ_in_a_number(const char *one, const char *other) {
    size_t same = 0;
    while (one[same] == other[same] && one[same] != '\0') {
        same++;
    }
    one += same + strspn(one + same, "0123456789");
    other += same + strspn(other + same, "0123456789");
    return strcmp(one, other) == 0;
}

// Locales differ on which of hero-1.png and hero-10.png is first, so either will do.
static bool is_in_shell_order(const char *one, const char *next) {
    size_t stem = (size_t)(path_extension(next) - next);
    return strcmp(one, next) < 0 || (strncmp(one, next, stem) == 0 && strcmp(one, next) != 0);
}

static void order_series(char **paths, size_t count) {
    bool is_series = true;
    for (size_t i = 1; is_series && i < count; i++) {
        is_series =
            differ_in_a_number(paths[i - 1], paths[i]) && is_in_shell_order(paths[i - 1], paths[i]);
    }
    if (is_series) {
        qsort((void *)paths, count, sizeof *paths, compare_numbered);
    }
}

// Aseprite's data is decoded last, as a picture that is given takes the place of the one it names.
static bool read_inputs(char **paths, inputs *in) {
    file_contents data = {0};
    bool done = true;
    for (char **path = paths; done && *path != NULL; path++) {
        file_contents file;
        if (!read_file(*path, MAX_ART_FILE_SIZE, &file)) {
            done = false;
        } else if (is_picture_file(&file) || data.bytes != NULL) {
            done = decode_pictures(*path, &file, &in->list);
            free(file.bytes);
        } else {
            data = file;
            in->path = *path;
        }
    }
    done = done && (data.bytes == NULL || decode_aseprite(in->path, &data, &in->list, &in->data));
    free(data.bytes);
    return done;
}

// One picture is a sheet of the usual frames, unless it is too small for that or is a backdrop.
static wv_art_grid settle_grid(const settings *chosen, const picture_list *list) {
    wv_art_grid grid = chosen->grid;
    const wv_art_options *art = &chosen->common.art;
    uint32_t usual = art->mode == WV_SCREEN_256X192 ? USUAL_FINE_SIZE : USUAL_SIZE;
    uint32_t width = list->pictures->width / (art->scale_x > 0 ? art->scale_x : 1);
    uint32_t height = list->pictures->height / (art->scale_y > 0 ? art->scale_y : 1);
    wv_geometry screen = wv_screen_geometry(art->mode);
    bool is_backdrop = chosen->sprite.method == WV_SPRITE_BITMAP && width == screen.width &&
                       height == screen.height;
    if (grid.width == 0 && list->count == 1 && !is_backdrop &&
        (width >= 2 * usual || height >= 2 * usual)) {
        grid.width = grid.height = usual;
    }
    return grid;
}

static bool find_frames(const settings *chosen, inputs *in) {
    const aseprite_sheet *data = &in->data;
    const wv_art_options *options = &chosen->common.art;
    wv_art_grid grid = settle_grid(chosen, &in->list);
    wv_error error;
    wv_status status =
        data->document != NULL
            ? wv_art_unpack(data->cels, data->frames, data->width, data->height, options, &in->art,
                            &error)
            : wv_art_cut(in->list.pictures, in->list.count, &grid, options, &in->art, &error);
    if (status != WV_OK) {
        report_bad_art(&sprite_command, in->path, &in->list, &in->art, status, &error);
        return strstr(error.message, "does not divide into frames") != NULL &&
               report(
                   "--size, --margin, --spacing and --scale say how the frames lie. --size counts "
                   "the screen's pixels; the margin, the spacing and the sizes above count the "
                   "file's");
    }
    const wv_art_grid *given = &chosen->grid;
    if (data->document != NULL && given->width != 0 &&
        (given->width != in->art.width || given->height != in->art.height)) {
        return report("%s: the frames are %ux%u, not %ux%u", in->path, in->art.width,
                      in->art.height, given->width, given->height);
    }
    return true;
}

// Returns the sum of the cycles that it printed.
static unsigned long print_routines(const wv_sprite *sprite, unsigned frame, unsigned per_byte) {
    unsigned long cycles = 0;
    unsigned long bytes = 0;
    printf("%5u  ", frame);
    for (unsigned shift = 0; shift < per_byte; shift += per_byte / sprite->shifts) {
        wv_sprite_cost cost = sprite->routines[frame * per_byte + shift];
        printf("%*u", COLUMN, cost.cycles);
        cycles += cost.cycles;
        bytes += cost.bytes;
    }
    printf("%*s  %7lu\n", sprite->shifts < 4 ? COLUMN * (4 - (int)sprite->shifts) : 0, "", bytes);
    return cycles;
}

static void print_methods(const wv_sprite *sprite) {
    static const char *const methods[] = {"compiled", "pre-shifted", "shifted", "bitmap"};
    puts("frame    bytes  method");
    for (unsigned frame = 0; frame < sprite->frames; frame++) {
        wv_sprite_image image = sprite->images[frame];
        bool is_slow_at_edges =
            image.method == WV_SPRITE_COMPILED && image.edges == WV_EDGES_SHIFTED;
        printf("%5u  %7u  %s%s%s%s\n", frame, image.bytes, methods[image.method],
               is_slow_at_edges ? ", shifted at the edges" : "",
               image.erase ? ", with erase routines" : "", image.bytes == 0 ? " (shared)" : "");
    }
}

static void print_costs(const wv_sprite_options *chosen, const wv_sprite *sprite,
                        wv_palette palette) {
    unsigned per_byte = wv_screen_geometry(chosen->mode).pixels_per_byte;
    unsigned long total = 0;
    unsigned compiled = 0;
    if (chosen->budget != 0) {
        print_methods(sprite);
    }
    for (unsigned frame = 0; frame < sprite->frames; frame++) {
        if (sprite->images[frame].method != WV_SPRITE_COMPILED) {
            continue;
        }
        if (compiled++ == 0) {
            printf("frame     cycles at shifts 0 to %u%*s\n", per_byte - per_byte / sprite->shifts,
                   11 + (sprite->shifts > 4 ? 4 * COLUMN : 0), "bytes");
        }
        total += print_routines(sprite, frame, per_byte);
    }
    printf("The art is in %s.\n", wv_palette_text(palette));
    printf("%s: %u frame%s of %ux%u, %u bytes in all", chosen->name, sprite->frames,
           sprite->frames == 1 ? "" : "s", chosen->width, chosen->height, sprite->bytes);
    if (compiled > 0) {
        printf(", %.1f cycles on average%s", (double)total / compiled / sprite->shifts,
               compiled < sprite->frames ? " where compiled" : "");
    }
    printf("\n");
}

static void warn_if_too_wide(const char *path, const wv_sprite_options *options) {
    unsigned widest = WV_SPRITE_MAX_ENGINE_WIDTH / WV_SPRITE_SHIFTS *
                      wv_screen_geometry(options->mode).pixels_per_byte;
    bool is_bare = options->method == WV_SPRITE_BITMAP ||
                   (options->method == WV_SPRITE_COMPILED && options->edges == WV_EDGES_NONE);
    if (options->width > widest && !is_bare) {
        report("%s: warning: the frames are %u wide and the engine draws up to %u, so there are no "
               "images or animations for it",
               path, options->width, widest);
    }
}

static bool convert(const settings *chosen, const inputs *in) {
    wv_sprite_options options = chosen->sprite;
    options.name = chosen->common.name;
    options.mode = chosen->common.art.mode;
    options.width = in->art.width;
    options.height = in->art.height;
    options.artifacts = in->art.palette == WV_PALETTE_ARTIFACT;
    options.animations = in->data.tags;
    options.animation_count = in->data.tag_count;
    if (in->data.document != NULL) {
        options.durations = in->data.durations;
    } else if (in->art.frames == in->list.count) {
        options.durations = in->list.durations;
    }
    suggest_scale(&chosen->common, in->path, &in->art);
    wv_sheet sheet = wv_art_sheet(&in->art);
    wv_sprite sprite;
    wv_error error;
    wv_status status = wv_sprite_make(&sheet, &options, &sprite, &error);
    if (status != WV_OK) {
        return report_failure(&sprite_command, in->path, status, &error);
    }
    warn_if_too_wide(in->path, &options);
    bool done = write_file(chosen->common.output, sprite.source, strlen(sprite.source));
    if (done && may_print(&chosen->common)) {
        print_costs(&options, &sprite, in->art.palette);
    }
    wv_sprite_free(&sprite);
    return done;
}

static int run(int argc, char **argv) {
    settings chosen = {0};
    option_group groups[] = {{"Options", art_options, &chosen.common},
                             {"Frames", frame_options, &chosen},
                             {"Drawing", drawing_options, &chosen},
                             {0}};
    char **paths = parse_arguments(&sprite_command, groups, argc, argv);
    size_t count = 1;
    while (paths[count] != NULL) {
        count++;
    }
    order_series(paths, count);
    chosen.common.is_bare = chosen.sprite.method == WV_SPRITE_BITMAP;
    settle_art_settings(&sprite_command, &chosen.common, paths[0],
                        count > 1 && differ_in_a_number(paths[0], paths[1]));

    static inputs in;
    in.path = paths[0];
    bool done = read_inputs(paths, &in) && find_frames(&chosen, &in) && convert(&chosen, &in);
    wv_art_free(&in.art);
    json_decref(in.data.document);
    free_pictures(&in.list);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const command sprite_command = {
    .name = "sprite",
    .operands = "ART... -o OUT.asm",
    .summary = "Turn pictures into 6809 sprite source",
    .description =
        "ART is a PNG sheet, a file for each frame, a GIF, or the JSON that Aseprite exports with "
        "a "
        "sheet. It may be in any of the machine's palettes, and transparent pixels stay "
        "transparent. A compiled sprite has a routine NAME_F_S for frame F and shift S, called "
        "with U at the screen byte of its top left pixel.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run,
};
