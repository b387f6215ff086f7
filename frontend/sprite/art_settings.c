#include "sprite/art_settings.h"

#include "cli/values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// In the order of wv_screen_mode and of wv_palette.
#define MODES    "128x96|128x192|256x192"
#define PALETTES "any|green|buff|artifact|black-white|black-green"

// asm6809 takes none of these as a label.
#define REGISTERS "a|b|d|e|f|q|s|u|v|w|x|y|cc|dp|md|pc|pcr"

enum { HEX_COLOUR_DIGITS = 6 };

bool parse_size(const char *text, uint32_t *width, uint32_t *height) {
    uint64_t across = 0;
    uint64_t down = 0;
    const char *rest = scan_number(text, UINT32_MAX, &across);
    if (rest == NULL || tolower((unsigned char)*rest) != 'x' ||
        !parse_number(rest + 1, UINT32_MAX, &down)) {
        return false;
    }
    *width = (uint32_t)across;
    *height = (uint32_t)down;
    return across != 0 && down != 0;
}

static const char *mode_value(void *field, const char *text) {
    int choice = find_choice(MODES, text);
    *(wv_screen_mode *)field = (wv_screen_mode)choice;
    return choice < 0 ? "128x96, 128x192 or 256x192" : NULL;
}

static const char *palette_value(void *field, const char *text) {
    int choice = find_choice(PALETTES, text);
    *(wv_palette *)field = (wv_palette)choice;
    return choice < 0 ? "green, buff, artifact, black-white or black-green" : NULL;
}

static const char *scale_value(void *field, const char *text) {
    wv_art_options *art = field;
    if (count_value(&art->scale_x, text) == NULL) {
        art->scale_y = art->scale_x;
        return NULL;
    }
    return parse_size(text, &art->scale_x, &art->scale_y) ? NULL : "a scale such as 2x1 or 4";
}

static const char *colour_value(void *field, const char *text) {
    static const uint32_t named_rgb[] = {0x00FF00, 0xFFFF00, 0x0000FF, 0xFF0000,
                                         0x000000, 0xFFFFFF, 0xFF00FF, 0x00FFFF};
    int named = find_choice("green|yellow|blue|red|black|white|magenta|cyan", text);
    const char *digits = text + (text[0] == '#' || text[0] == '$');
    if (digits[0] == '0' && tolower((unsigned char)digits[1]) == 'x') {
        digits += 2;
    }
    bool is_hex = strspn(digits, "0123456789abcdefABCDEF") == HEX_COLOUR_DIGITS &&
                  digits[HEX_COLOUR_DIGITS] == '\0';
    if (named < 0 && !is_hex) {
        return "a colour such as FF00FF, magenta, black or green";
    }
    art_settings *chosen = field;
    chosen->transparent = is_hex ? (uint32_t)strtoul(digits, NULL, 16) : named_rgb[named];
    chosen->art.transparent = &chosen->transparent;
    chosen->art.any_shade = !is_hex;
    return NULL;
}

const option art_options[] = {
    {"output", 'o', "FILE", "Where to write the source; - is standard output", text_value,
     offsetof(art_settings, output)},
    {"name", 0, "NAME", "What the labels start with; the file's name by default", text_value,
     offsetof(art_settings, name)},
    {"mode", 0, MODES, "The screen that it is for; 128x96 by default", mode_value,
     offsetof(art_settings, art.mode)},
    {"scale", 0, "WxH", "How many of the picture's pixels make one on the screen, such as 2x1",
     scale_value, offsetof(art_settings, art)},
    {"transparent", 0, "COLOUR", "A colour to take as transparent: RRGGBB, or a name such as black",
     colour_value, 0},
    {"palette", 0, "NAME",
     "The art's colours, if they could be taken two ways: green, buff, artifact, black-white or "
     "black-green",
     palette_value, offsetof(art_settings, art.palette)},
    {0},
};

void settle_art_settings(const command *self, art_settings *chosen, const char *path, bool series) {
    if (chosen->output == NULL) {
        usage_error(self, "name the file to write with -o");
    }
    const char *next = path_name(path);
    const char *end = path_extension(path);
    while (series && end > next + 1 && !isalpha((unsigned char)end[-1])) {
        end--;
    }
    char *name = chosen->file_name;
    snprintf(name, sizeof chosen->file_name, "%.*s", (int)(end - next), next);
    bool may_be_label =
        isalpha((unsigned char)*next) && (!chosen->is_bare || find_choice(REGISTERS, name) < 0);
    size_t length = may_be_label ? 0 : (size_t)sprintf(name, "%s_", self->name);
    for (; next < end && length < WV_SPRITE_MAX_NAME; next++) {
        name[length++] = (char)(isalnum((unsigned char)*next) ? *next : '_');
    }
    name[length] = '\0';
    chosen->name = chosen->name != NULL ? chosen->name : name;
}

bool report_failure(const command *self, const char *path, wv_status status,
                    const wv_error *error) {
    if (status == WV_ERROR_ARGUMENT) {
        bool is_name = strncmp(error->message, "a name ", strlen("a name ")) == 0;
        usage_error(self, "%s%s", is_name ? "--name: " : "", error->message);
    }
    return report_error(path, error);
}

static bool has_transparency(const wv_picture *picture) {
    for (size_t at = 0; at < (size_t)picture->width * picture->height; at++) {
        if (picture->rgba[4 * at + 3] != UINT8_MAX) {
            return true;
        }
    }
    return false;
}

bool report_bad_art(const command *self, const char *path, const picture_list *list,
                    const wv_art *art, wv_status status, const wv_error *error) {
    const wv_picture *culprit = art->culprit;
    report_failure(self, culprit != NULL ? list->places[culprit - list->pictures] : path, status,
                   error);
    if (culprit != NULL && strstr(error->message, "not transparent") != NULL &&
        !has_transparency(culprit)) {
        report("the file has no transparent colour; --transparent RRGGBB names one");
    }
    return false;
}

void suggest_scale(const art_settings *chosen, const char *path, const wv_art *art) {
    uint32_t across;
    uint32_t down;
    bool is_striped = art->palette == WV_PALETTE_ARTIFACT && chosen->art.mode == WV_SCREEN_256X192;
    if (chosen->art.scale_x == 0 && !is_striped && wv_art_find_scale(art, &across, &down)) {
        report("%s: note: the art is all blocks of %ux%u pixels; if it was saved enlarged, give "
               "--scale %ux%u",
               path, across, down, across, down);
    }
}

bool may_print(const art_settings *chosen) {
    return strcmp(chosen->output, "-") != 0;
}
