// Reads a disk, a tape or a recording of one, and finds what to start on it.
#include "cli/extensions.h"
#include "session/content.h"
#include "wav/wav_file.h"

#include <stdlib.h>
#include <string.h>

bool is_recording(const char *path) {
    char start[12];
    return read_file_start(path, start, sizeof start) &&
           (memcmp(start + 8, "WAVE", 4) == 0 || memcmp(start + 8, "AIF", 3) == 0 ||
            memcmp(start, "fLaC", 4) == 0);
}

wv_media *media_from(const char *path, const file_contents *file, wv_format format) {
    wv_media *media;
    wv_error error;
    if (file == NULL) {
        remember_input(path);
        return read_recording(path);
    }
    if ((format == WV_FORMAT_DISK ? wv_media_read_disk : wv_media_read_tape)(
            file->bytes, file->size, &media, &error) != WV_OK) {
        report_error(path, &error);
    }
    return media;
}

wv_media *read_media(const char *path, wv_format format) {
    if (format == WV_FORMAT_CASSETTE && is_recording(path)) {
        return media_from(path, NULL, format);
    }
    file_contents file;
    if (!read_file(path, WV_MAX_PROGRAM_FILE, &file)) {
        return NULL;
    }
    // A tape in a loader's own format has no header to know it by.
    wv_format found = wv_program_format(file.bytes, file.size,
                                        &(wv_program_options){.file_name = path_name(path)});
    bool is_right = found == format || (has_extension(path, ".cas") &&
                                        format == WV_FORMAT_CASSETTE && found != WV_FORMAT_DISK);
    wv_media *media = is_right && !is_recording(path) ? media_from(path, &file, format) : NULL;
    if (!is_right) {
        report("%s: this is not a %s", path,
               format == WV_FORMAT_DISK ? "disk image" : "tape image or a recording");
    }
    free(file.bytes);
    return media;
}

bool content_take(content *self, const wv_media_file *file) {
    wv_error error;
    self->chosen = file;
    return file->kind == WV_FILE_BASIC ||
           wv_media_program(self->media, file, &self->program, &error) == WV_OK ||
           report_error(self->path, &error);
}

bool content_choose(content *self, const char *name) {
    const wv_media_file *file;
    wv_error error;
    if (self->media == NULL) {
        return name == NULL ||
               report("%s: this is not a disk or tape; leave out --file", self->path);
    }
    if (wv_media_choose(self->media, name, &file, &error) == WV_OK) {
        return content_take(self, file);
    }
    report_error(self->path, &error);
    return strstr(error.message, "...") != NULL && report("'wyvern info' lists them all");
}

bool content_follow_loader(content *self, wv_machine *machine, wv_loader *loader, wv_error *error) {
    loader->media = self->media;
    loader->file = self->chosen;
    if (wv_follow_loader(machine, loader, error) != WV_OK) {
        return false;
    }
    if (loader->started != NULL) {
        self->chosen = loader->started;
        return wv_media_program(self->media, self->chosen, &self->program, error) == WV_OK;
    }
    return true;
}
