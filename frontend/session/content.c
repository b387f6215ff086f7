#include "session/content.h"

#include <wyvern/load.h>
#include <wyvern/snapshot.h>

#include <stdlib.h>
#include <string.h>

// Reads or assembles the program in `file`. Its symbols come later, once it is known where it goes.
static wv_status load(content *self, const session_options *options, wv_program_options how,
                      wv_error *error) {
    wv_load_options settings = {.program = how,
                                .assembler = assembler_options_for(&options->assembler),
                                .carries_engine = options->assembler.carries_engine,
                                .bytes = self->file.bytes,
                                .size = self->file.size};
    wv_loaded loaded;
    wv_status status = wv_load(self->path, &settings, NULL, &loaded, error);
    self->program = loaded.program;
    self->assembly = loaded.assembly;
    if (self->assembly != NULL) {
        report_diagnostics(self->assembly);
    }
    return status;
}

static bool report_failure(const content *self, const wv_error *error) {
    for (size_t i = 0; self->assembly != NULL && i < self->assembly->diagnostic_count; i++) {
        if (self->assembly->diagnostics[i].is_error) {
            return false; // it has been reported
        }
    }
    return report_error(self->path, error);
}

bool content_open(content *self, const session_options *options) {
    *self = (content){.path = options->file};
    if (options->build != NULL) {
        wv_error error;
        return wv_program_from_assembly(options->build, &self->program, &error) == WV_OK ||
               report_error(self->path, &error);
    }
    if ((options->format == WV_FORMAT_UNKNOWN || options->format == WV_FORMAT_CASSETTE) &&
        is_recording(self->path)) {
        self->media = media_from(self->path, NULL, WV_FORMAT_CASSETTE);
        return self->media != NULL;
    }
    if (!read_file(self->path, WV_MAX_PROGRAM_FILE, &self->file)) {
        return false;
    }
    const file_contents *file = &self->file;
    if (options->format == WV_FORMAT_UNKNOWN && wv_is_snapshot(file->bytes, file->size)) {
        return true;
    }
    wv_program_options how = {options->format, path_name(self->path), options->load.given,
                              options->load.value};
    wv_format format = wv_program_format(file->bytes, file->size, &how);
    if ((format == WV_FORMAT_DISK || format == WV_FORMAT_CASSETTE) && file->size > 0 &&
        !options->load.given) {
        self->media = media_from(self->path, file, format);
        return self->media != NULL;
    }
    wv_error error;
    return load(self, options, how, &error) == WV_OK || report_failure(self, &error);
}

// From the lowest address to the highest, with zeros in the gaps.
static file_contents flatten(const wv_program *program) {
    size_t start = UINT16_MAX;
    size_t end = 0;
    const wv_segment *last = program->segments + program->segment_count;
    for (const wv_segment *segment = program->segments; segment < last; segment++) {
        start = segment->address < start ? segment->address : start;
        end = segment->address + segment->size > end ? segment->address + segment->size : end;
    }
    file_contents image = {allocated(calloc(end - start + 1, 1)), end - start};
    for (const wv_segment *segment = program->segments; segment < last; segment++) {
        memcpy(image.bytes + (segment->address - start), segment->bytes, segment->size);
    }
    return image;
}

bool content_read_rom(content *self, const char *path, const session_options *options) {
    *self = (content){.path = path, .is_rom = true};
    file_contents *file = &self->file;
    if (!read_file(path, WV_MAX_PROGRAM_FILE, file)) {
        return false;
    }
    if (file->size == 0) {
        return report("%s: the file is empty", path);
    }
    wv_program_options how = {.file_name = path_name(path)};
    wv_error error;
    if (load(self, options, how, &error) != WV_OK) {
        // Only a fault in source, or in a line of text, shows that the file is no plain image.
        bool is_plain = error.line == 0 && !wv_program_is_source(file->bytes, file->size, &how);
        return is_plain || report_failure(self, &error);
    }
    free(file->bytes);
    *file = (file_contents){0};
    if (wv_program_is_cartridge(self->program)) {
        return wv_program_cartridge_image(self->program, &file->bytes, &file->size, &error) ==
                   WV_OK ||
               report_error(path, &error);
    }
    *file = flatten(self->program);
    return true;
}

void content_free(content *self) {
    free(self->file.bytes);
    wv_program_destroy(self->program);
    wv_assembly_free(self->assembly);
    wv_media_destroy(self->media);
    *self = (content){0};
}
