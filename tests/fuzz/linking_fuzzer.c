// seeds: symbols/*.lst symbols/*.map symbols/c/*.lst symbols/c/*.map symbols/c/*.o symbols/c/*.c
//
// The input takes the place of each file of a linked C program in turn.
#include "fuzz/fuzzer.h"
#include "support/test.h"

#include <wyvern/load.h>

#include <stdio.h>
#include <string.h>

static const char *const files[] = {"game.map", "twice.lst", "twice.c",
                                    "game.lst", "twice.o",   "game.bin"};

enum { FIRST_WITHOUT_MAP = 3, FUZZED_FILES = 5 };

typedef struct folder {
    size_t replaced;
    const uint8_t *data;
    size_t size;
} folder;

static wv_status give(const void *data, size_t size, void **bytes, size_t *given) {
    *bytes = malloc(size + 1);
    REQUIRE(*bytes != NULL);
    if (size > 0) {
        memcpy(*bytes, data, size);
    }
    *given = size;
    return WV_OK;
}

static wv_status read_file(void *user, const char *path, void **bytes, size_t *size,
                           wv_error *error) {
    (void)error;
    const folder *self = user;
    for (size_t i = self->replaced >= FIRST_WITHOUT_MAP; i < COUNT_OF(files); i++) {
        if (strcmp(path, files[i]) != 0) {
            continue;
        }
        if (i == self->replaced) {
            return give(self->data, self->size, bytes, size);
        }
        char real[1024];
        snprintf(real, sizeof real, "%s/tests/data/symbols/c/%s", SOURCE_DIR, path);
        *bytes = test_read_file(real, size);
        return WV_OK;
    }
    return WV_ERROR_INPUT;
}

static wv_status list(void *user, const char *path, void **bytes, size_t *size, wv_error *error) {
    (void)path, (void)error;
    const folder *self = user;
    return self->replaced > FIRST_WITHOUT_MAP ? give("twice.o", sizeof "twice.o", bytes, size)
                                              : WV_ERROR_INPUT;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t replaced = 0; replaced < FUZZED_FILES; replaced++) {
        folder self = {replaced, data, size};
        wv_load_options options = {.read = read_file, .list = list, .user = &self};
        wv_symbols *symbols;
        wv_loaded loaded;
        REQUIRE(wv_symbols_create(&symbols) == WV_OK);
        REQUIRE(wv_load("game.bin", &options, symbols, &loaded, NULL) == WV_OK);
        const wv_source_line *line;
        for (size_t i = 0; (line = wv_symbols_get_line(symbols, i)) != NULL; i++) {
            wv_location start = {.address = line->address, .overlay = line->overlay};
            REQUIRE(line->known_size == line->size && wv_source_line_is_at(symbols, line, start));
        }
        wv_loaded_free(&loaded);
        wv_symbols_destroy(symbols);
    }
    return 0;
}
