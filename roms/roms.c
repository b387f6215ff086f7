// Finds what the build has embedded.
#include "support/error.h"

#include <stdlib.h>
#include <string.h>
#include <wyvern/roms.h>

#define ROM(identifier) extern const wv_rom identifier;
#include "rom_list.inc"
#undef ROM

static const wv_rom *const roms[] = {
#define ROM(identifier) &(identifier),
#include "rom_list.inc"
    NULL,
};

static const struct built_in_file {
    const char *path; // such as "engine/engine.inc"
    const uint8_t *bytes;
    size_t size;
} files[] = {
#include "include_list.inc"
};

const wv_rom *wv_rom_at(size_t index) {
    return index < WV_COUNT_OF(roms) ? roms[index] : NULL;
}

const wv_rom *wv_rom_find(const char *name) {
    const wv_rom *const *rom = roms;
    while (*rom != NULL && strcmp((*rom)->name, name) != 0) {
        rom++;
    }
    return *rom;
}

// A file answers to its name alone, or to any path that ends with its folder and name.
static bool answers_to(const struct built_in_file *file, const char *path) {
    size_t size = strlen(path);
    size_t tail = strlen(file->path);
    return strcmp(path, strchr(file->path, '/')) == 0 ||
           (size > tail && path[size - tail - 1] == '/' &&
            strcmp(path + size - tail, file->path) == 0);
}

wv_status wv_read_built_in(void *user, const char *path, void **bytes, size_t *size,
                           wv_error *error) {
    (void)user;
    for (size_t i = 0; i < WV_COUNT_OF(files); i++) {
        if (answers_to(&files[i], path + strcspn(path, "/"))) {
            *bytes = malloc(files[i].size);
            if (*bytes == NULL) {
                return wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
            }
            memcpy(*bytes, files[i].bytes, files[i].size);
            *size = files[i].size;
            return WV_OK;
        }
    }
    return wv_fail(error, WV_ERROR_INPUT, 0, "no such file is built in");
}
