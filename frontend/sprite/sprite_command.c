// wyvern sprite: a PNG sheet in, assembly source out.
#include "cli/files.h"
#include "cli/values.h"
#include "png/png_file.h"

#include <wyvern/sprite.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// In the order of wv_sprite_method, of wv_sprite_edges and of the pixel values.
#define METHODS "compiled|preshifted|shifted|bitmap"
#define EDGES   "preshifted|shifted|none"
#define PALETTE "green|yellow|blue|red"

enum {
    DEFAULT_SIZE = 12,
    HEX_COLOUR_DIGITS = 6,
};

typedef struct transparent_colour {
    int value; // a pixel value, in whatever shade, or -1
    bool has_rgb;
    uint32_t rgb;
} transparent_colour;

typedef struct settings {
    const char *output;
    wv_sprite_options sprite;
    transparent_colour transparent;
} settings;

extern const command sprite_command;

static const char *size_value(void *field, const char *text) {
    uint64_t width = 0;
    uint64_t height = 0;
    const char *rest = scan_number(text, UINT32_MAX, &width);
    if (rest == NULL || tolower((unsigned char)*rest) != 'x' ||
        !parse_number(rest + 1, UINT32_MAX, &height) || width == 0 || height == 0) {
        return "a width and height such as 12x12";
    }
    wv_sprite_options *sprite = field;
    sprite->width = (uint32_t)width;
    sprite->height = (uint32_t)height;
    return NULL;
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

static const char *colour_value(void *field, const char *text) {
    static const uint32_t named_rgb[] = {0x000000, 0xFFFFFF, 0xFF00FF, 0x00FFFF};
    int named = find_choice("black|white|magenta|cyan", text);
    transparent_colour *colour = field;
    *colour = (transparent_colour){.value = find_choice(PALETTE, text)};
    if (colour->value >= 0) {
        return NULL;
    }
    const char *digits = text + (text[0] == '#' || text[0] == '$');
    if (digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x') {
        digits += 2;
    }
    bool is_hex = strspn(digits, "0123456789abcdefABCDEF") == HEX_COLOUR_DIGITS &&
                  digits[HEX_COLOUR_DIGITS] == '\0';
    if (named < 0 && !is_hex) {
        return "a colour such as FF00FF, magenta, black or green";
    }
    colour->has_rgb = true;
    colour->rgb = is_hex ? (uint32_t)strtoul(digits, NULL, 16) : named_rgb[named];
    return NULL;
}

static const option options[] = {
    {"output", 'o', "FILE", "Where to write the source; - is standard output", text_value,
     offsetof(settings, output)},
    {"size", 0, "WxH", "A frame's size in pixels; 12x12 by default", size_value,
     offsetof(settings, sprite)},
    {"method", 0, METHODS,
     "How it is drawn, from fastest to smallest, or bitmap for bare tiles; compiled by default",
     method_value, offsetof(settings, sprite.method)},
    {"name", 0, "NAME", "What the labels start with; the sheet's name by default", text_value,
     offsetof(settings, sprite.name)},
    {"transparent", 0, "COLOUR", "A colour to take as transparent: RRGGBB, or a name such as black",
     colour_value, offsetof(settings, transparent)},
    {"edges", 0, EDGES,
     "How the engine draws a compiled sprite at the screen's edges; preshifted by default, and "
     "none gives the routines alone",
     edges_value, offsetof(settings, sprite.edges)},
    {0},
};

// The file's name, made into a label.
static void default_name(const char *path, char name[WV_SPRITE_MAX_NAME + 1]) {
    const char *next = path_name(path);
    size_t length = 0;
    if (!isalpha((unsigned char)*next)) {
        length = (size_t)sprintf(name, "sprite_");
    }
    for (; next < path_extension(path) && length < WV_SPRITE_MAX_NAME; next++) {
        name[length++] = (char)(isalnum((unsigned char)*next) ? *next : '_');
    }
    name[length] = '\0';
}

static bool has_transparency(const rgba_picture *png) {
    for (size_t at = 0; at < (size_t)png->width * png->height; at++) {
        if (png->pixels[4 * at + 3] != UINT8_MAX) {
            return true;
        }
    }
    return false;
}

static bool match_colours(const char *path, const rgba_picture *png, transparent_colour transparent,
                          uint8_t *pixels) {
    wv_error error;
    if (wv_sprite_match_colours(png->pixels, png->width, png->height,
                                transparent.has_rgb ? &transparent.rgb : NULL, pixels,
                                &error) != WV_OK) {
        report_error(path, &error);
        if (!transparent.has_rgb && !has_transparency(png)) {
            report("the file has no transparent colour; --transparent RRGGBB names one");
        }
        return false;
    }
    for (size_t at = 0; at < (size_t)png->width * png->height; at++) {
        pixels[at] = pixels[at] == transparent.value ? WV_SPRITE_CLEAR : pixels[at];
    }
    return true;
}

static void print_costs(const wv_sprite_options *chosen, const wv_sprite *sprite) {
    unsigned long total = 0;
    unsigned count = sprite->routines != NULL ? sprite->frames * WV_SPRITE_SHIFTS : 0;
    if (count > 0) {
        printf("%5s  %-28s  %s\n", "frame", "   cycles at shifts 0 to 3", "  bytes");
    }
    for (unsigned first = 0; first < count; first += WV_SPRITE_SHIFTS) {
        unsigned long bytes = 0;
        printf("%5u  ", first / WV_SPRITE_SHIFTS);
        for (unsigned at = first; at < first + WV_SPRITE_SHIFTS; at++) {
            printf("%7u", sprite->routines[at].cycles);
            total += sprite->routines[at].cycles;
            bytes += sprite->routines[at].bytes;
        }
        printf("  %7lu\n", bytes);
    }
    printf("%s: %u frame%s of %ux%u, %u bytes in all", chosen->name, sprite->frames,
           sprite->frames == 1 ? "" : "s", chosen->width, chosen->height, sprite->bytes);
    if (count > 0) {
        printf(", %.1f cycles on average", (double)total / count);
    }
    printf("\n");
}

static bool write_source(const settings *chosen, const wv_sprite *sprite) {
    output_file output;
    if (!output_open(&output, chosen->output)) {
        return false;
    }
    bool alone = output.stream == stdout;
    fputs(sprite->source, output.stream);
    if (!output_commit(&output)) {
        return false;
    }
    if (!alone) {
        print_costs(&chosen->sprite, sprite);
    }
    return true;
}

static int convert(const char *path, const wv_sheet *sheet, const settings *chosen) {
    wv_sprite sprite;
    wv_error error;
    wv_status status = wv_sprite_make(sheet, &chosen->sprite, &sprite, &error);
    if (status == WV_ERROR_ARGUMENT) {
        report("--name %s: %s", chosen->sprite.name, error.message);
        return EXIT_USAGE;
    }
    bool done = status == WV_OK ? write_source(chosen, &sprite) : report_error(path, &error);
    wv_sprite_free(&sprite);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(int argc, char **argv) {
    char name[WV_SPRITE_MAX_NAME + 1];
    settings chosen = {
        .sprite = {.name = name, .width = DEFAULT_SIZE, .height = DEFAULT_SIZE},
        .transparent.value = -1,
    };
    option_group groups[] = {{"Options", options, &chosen}, {0}};
    const char *path = parse_arguments(&sprite_command, groups, argc, argv)[0];
    if (chosen.output == NULL) {
        usage_error(&sprite_command, "name the file to write with -o");
    }
    default_name(path, name);

    rgba_picture png;
    if (!read_png(path, &png)) {
        return EXIT_FAILURE;
    }
    uint8_t *pixels = allocated(calloc(png.width, png.height));
    int status = match_colours(path, &png, chosen.transparent, pixels)
                     ? convert(path, &(wv_sheet){pixels, png.width, png.height}, &chosen)
                     : EXIT_FAILURE;
    free(pixels);
    free(png.pixels);
    return status;
}

const command sprite_command = {
    .name = "sprite",
    .operands = "SHEET -o OUT.asm",
    .summary = "Turn a PNG sheet into 6809 sprite source",
    .description =
        "Reads frames left to right, then downwards. Green, yellow, blue and red are pixel values "
        "0 to 3, and transparent pixels stay transparent. A compiled sprite has a routine NAME_F_S "
        "for frame F and shift S, called with U at the screen byte of its top left pixel.",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
