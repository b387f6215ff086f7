// What `wyvern sprite` and `wyvern tiles` have in common.
#ifndef FRONTEND_SPRITE_ART_SETTINGS_H
#define FRONTEND_SPRITE_ART_SETTINGS_H

#include "cli/command.h"
#include "sprite/pictures.h"

typedef struct art_settings {
    const char *output, *name;
    bool is_bare; // the name is a label by itself
    wv_art_options art;
    uint32_t transparent;
    char file_name[WV_SPRITE_MAX_NAME + 1]; // made into a label
} art_settings;

extern const option art_options[];

// Reads WxH, each 1 or more.
bool parse_size(const char *text, uint32_t *width, uint32_t *height);

// Follows parse_arguments. The name is that of `path` by default, less its number if it is the
// first of a series.
void settle_art_settings(const command *self, art_settings *chosen, const char *path, bool series);

// Each reports a failure of libcore's and returns false, or exits if the options are to blame.
bool report_failure(const command *self, const char *path, wv_status status, const wv_error *error);
bool report_bad_art(const command *self, const char *path, const picture_list *list,
                    const wv_art *art, wv_status status, const wv_error *error);

// Whether standard output is free for a summary.
bool may_print(const art_settings *chosen);

// Says so if the art looks enlarged, and no scale was given.
void suggest_scale(const art_settings *chosen, const char *path, const wv_art *art);

#endif
