#include "session/content.h"

#include <wyvern/snapshot.h>

#include <stdlib.h>
#include <string.h>

static bool assemble(content *self, const session_options *options) {
    wv_error error;
    self->assembly = assemble_file(self->path, &options->assembler, false);
    return self->assembly != NULL &&
           (wv_program_from_assembly(self->assembly, &self->program, &error) == WV_OK ||
            report_error(self->path, &error));
}

bool content_open(content *self, const session_options *options) {
    *self = (content){.path = options->file};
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
    if (format == WV_FORMAT_SOURCE) {
        return options->load.given
                   ? report("%s: source has its own addresses; leave out --load", self->path)
                   : assemble(self, options);
    }
    wv_error error;
    return wv_program_read(file->bytes, file->size, &how, &self->program, &error) == WV_OK ||
           report_error(self->path, &error);
}

bool content_read(content *self, const session_options *options) {
    if (!content_open(self, options) || self->media == NULL) {
        return self->program != NULL || wv_is_snapshot(self->file.bytes, self->file.size);
    }
    const wv_media_file *code = wv_media_main_code(self->media);
    return content_choose(self, code != NULL ? code->name : NULL) &&
           (self->program != NULL || report("%s: this holds a BASIC program", self->path));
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
    *self = (content){.path = path};
    file_contents *file = &self->file;
    if (!read_file(path, WV_MAX_PROGRAM_FILE, file)) {
        return false;
    }
    if (file->size == 0) {
        return report("%s: the file is empty", path);
    }
    wv_program_options how = {.file_name = path_name(path)};
    wv_error error;
    if (wv_program_is_source(file->bytes, file->size, &how)) {
        if (!assemble(self, options)) {
            return false;
        }
    } else if (wv_program_read(file->bytes, file->size, &how, &self->program, &error) != WV_OK) {
        // Only a fault in a line of text shows that the file is no plain image.
        return error.line == 0 || report_error(path, &error);
    }
    free(file->bytes);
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
