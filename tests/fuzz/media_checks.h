// What the fuzzers of disks and tapes do with one that has been read.
#ifndef TESTS_FUZZ_MEDIA_CHECKS_H
#define TESTS_FUZZ_MEDIA_CHECKS_H

#include "fuzz/fuzzer.h"

#include <wyvern/media.h>

#include <string.h>

// Frees the media, which is NULL if reading it failed.
static inline void check_media(wv_media *media, const wv_error *failure) {
    if (media == NULL) {
        REQUIRE(failure->message[0] != '\0');
        return;
    }
    wv_model model;
    const wv_media_file *file;
    wv_error error = {0};
    wv_media_model(media, &model);
    REQUIRE(wv_media_choose(media, NULL, &file, &error) == WV_OK ? file != NULL
                                                                 : error.message[0] != '\0');
    for (size_t i = 0; i < media->file_count; i++) {
        file = &media->files[i];
        REQUIRE(strlen(file->name) < sizeof file->name && file->end_pulse <= media->tape.count);
        wv_program *program;
        if (wv_media_program(media, file, &program, NULL) == WV_OK) {
            REQUIRE(file->damage[0] == '\0' && program->segment_count > 0);
            wv_program_destroy(program);
        }
    }
    wv_media_destroy(media);
}

#endif
