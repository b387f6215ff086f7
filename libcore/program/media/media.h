// What the readers and writers of disks and tapes share.
#ifndef WV_PROGRAM_MEDIA_H
#define WV_PROGRAM_MEDIA_H

#include "program/formats/formats.h"

#include <wyvern/media.h>

#define WV_NO_NAME "(unnamed)"

enum { WV_NAME_LENGTH = 8, WV_EXTENSION_LENGTH = 3 };

// A disk or tape being read. It starts as {0}.
typedef struct wv_media_builder {
    wv_media media;      // all but its files and pointers
    wv_buffer recording; // the sectors or pulses
    wv_buffer files;     // of wv_media_file, with no `bytes` yet
    wv_buffer contents;  // of each file in turn
    wv_media_file file;  // the one being read
} wv_media_builder;

// Names the file being read, from fields that are padded with spaces or zeros. `extension` may be
// NULL.
void wv_media_begin_file(wv_media_builder *builder, const uint8_t *name, const uint8_t *extension);
void wv_media_add_bytes(wv_media_builder *builder, const uint8_t *bytes, size_t size);
// The bytes of that file so far.
wv_bytes wv_media_bytes_read(const wv_media_builder *builder);
// Only the first damage is kept.
WV_PRINTF(2, 3) void wv_media_damage(wv_media_builder *builder, const char *format, ...);
void wv_media_end_file(wv_media_builder *builder);

// Makes the media if `status` is WV_OK, frees the rest, and returns the outcome.
wv_status wv_media_finish(wv_media_builder *builder, wv_status status, wv_media **media,
                          wv_error *error);

static inline wv_bytes wv_file_bytes(const wv_media_file *file) {
    return (wv_bytes){file->bytes, file->size};
}

static inline void wv_put_word(uint8_t *bytes, size_t word) {
    bytes[0] = (uint8_t)(word >> 8);
    bytes[1] = (uint8_t)word;
}

static inline wv_status wv_out_of_memory(wv_error *error) {
    return wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
}

// WV_ERROR_INPUT, with the file's name, if it is damaged.
wv_status wv_check_file(const wv_media_file *file, wv_error *error);

// Whether a name as a user or a loader writes it, such as "game/bin:0", is this file's. One with no
// extension matches any.
bool wv_file_answers_to(const wv_media_file *file, const char *name);

// The machine code of one file alone. `starts_itself` may be NULL.
wv_status wv_file_program(const wv_media *media, const wv_media_file *file, wv_program **program,
                          bool *starts_itself, wv_error *error);

// Whether machine code with these addresses is really a picture or other data, and whether a tape's
// file is that and comes before a program.
bool wv_is_picture(size_t load, size_t entry, size_t size);
bool wv_is_loading_screen(const wv_media *media, const wv_media_file *file);

#endif
