// The sample program in tests/data/formats, and what its tests share.
#ifndef TESTS_PROGRAM_SAMPLES_H
#define TESTS_PROGRAM_SAMPLES_H

#include "support/test.h"

#include <wyvern/program.h>

#include <stdlib.h>
#include <string.h>

#define SAMPLE(name) SOURCE_DIR "/tests/data/formats/" name

// A string literal that may hold NULs, as two arguments.
#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

enum {
    SAMPLE_LOAD = 0x4000,
    SAMPLE_ENTRY = 0x4094,
};

static inline void assert_mentions(const wv_error *error, const char *words) {
    if (strstr(error->message, words) == NULL) {
        fail_msg("'%s' does not mention '%s'", error->message, words);
    }
}

static inline wv_program *read_sample(const char *path) {
    size_t size;
    uint8_t *bytes = test_read_file(path, &size);
    wv_program_options options = {.file_name = path, .load = SAMPLE_LOAD};
    options.has_load = strcmp(path, SAMPLE("sample.raw")) == 0;
    wv_program *program;
    assert_int_equal(wv_program_read(bytes, size, &options, &program, NULL), WV_OK);
    free(bytes);
    return program;
}

#endif
