// Gathers the files of a disk or tape.
#include "program/media/media.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *wv_media_text(wv_media_kind kind) {
    switch (kind) {
    case WV_MEDIA_RSDOS:
        return "RS-DOS disk";
    case WV_MEDIA_DRAGONDOS:
        return "DragonDOS disk";
    case WV_MEDIA_TAPE:
        return "tape";
    default:
        return "disk with no RS-DOS or DragonDOS directory";
    }
}

static int unpadded_length(const uint8_t *field, int length) {
    while (length > 0 && (field[length - 1] == ' ' || field[length - 1] == '\0')) {
        length--;
    }
    return length;
}

void wv_media_begin_file(wv_media_builder *builder, const uint8_t *name, const uint8_t *extension) {
    wv_media_file *file = &builder->file;
    *file = (wv_media_file){0};
    int length = extension != NULL ? unpadded_length(extension, WV_EXTENSION_LENGTH) : 0;
    snprintf(file->name, sizeof file->name, "%.*s%s%.*s", unpadded_length(name, WV_NAME_LENGTH),
             (const char *)name, length > 0 ? "." : "", length,
             length > 0 ? (const char *)extension : "");
}

void wv_media_add_bytes(wv_media_builder *builder, const uint8_t *bytes, size_t size) {
    wv_buffer_append(&builder->contents, bytes, size);
    builder->file.size += size;
}

wv_bytes wv_media_bytes_read(const wv_media_builder *builder) {
    const wv_buffer *contents = &builder->contents;
    size_t size = builder->file.size;
    if (contents->failed || size == 0) {
        return (wv_bytes){(const uint8_t *)"", 0};
    }
    return (wv_bytes){(const uint8_t *)contents->data + contents->size - size, size};
}

void wv_media_damage(wv_media_builder *builder, const char *format, ...) {
    if (builder->file.damage[0] == '\0') {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(builder->file.damage, sizeof builder->file.damage, format, arguments);
        va_end(arguments);
    }
}

void wv_media_end_file(wv_media_builder *builder) {
    wv_buffer_append(&builder->files, &builder->file, sizeof builder->file);
}

// What a wv_media points into follows it.
typedef struct owner {
    wv_media media;
    void *recording, *files, *contents;
} owner;

wv_status wv_media_finish(wv_media_builder *builder, wv_status status, wv_media **media,
                          wv_error *error) {
    *media = NULL;
    wv_buffer_extend(&builder->contents, 0); // so that empty files point somewhere
    bool failed = builder->recording.failed || builder->files.failed || builder->contents.failed;
    owner *made = status == WV_OK && !failed ? malloc(sizeof *made) : NULL;
    if (made == NULL) {
        free(builder->recording.data);
        free(builder->files.data);
        free(builder->contents.data);
        return status != WV_OK ? status : wv_out_of_memory(error);
    }
    *made = (owner){builder->media, builder->recording.data, builder->files.data,
                    builder->contents.data};
    if (made->media.kind == WV_MEDIA_TAPE) {
        made->media.tape = (wv_tape){made->recording, builder->recording.size / sizeof(uint16_t)};
    } else {
        made->media.disk.bytes = made->recording;
    }
    wv_media_file *files = made->files;
    made->media.files = files;
    made->media.file_count = builder->files.size / sizeof *files;
    const uint8_t *bytes = made->contents;
    for (size_t i = 0; i < made->media.file_count; i++) {
        files[i].bytes = bytes;
        bytes += files[i].size;
    }
    *media = &made->media;
    return WV_OK;
}

void wv_media_destroy(wv_media *media) {
    owner *made = (owner *)media;
    if (made != NULL) {
        free(made->recording);
        free(made->files);
        free(made->contents);
        free(made);
    }
}

wv_status wv_check_file(const wv_media_file *file, wv_error *error) {
    if (file->damage[0] == '\0') {
        return WV_OK;
    }
    return wv_fail(error, WV_ERROR_INPUT, 0, "%s%s%s", file->name,
                   file->name[0] != '\0' ? ": " : "", file->damage);
}
