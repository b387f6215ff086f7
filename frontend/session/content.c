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

bool content_read(content *self, const session_options *options) {
    *self = (content){.path = options->file};
    if (!read_file(self->path, WV_MAX_PROGRAM_FILE, &self->file)) {
        return false;
    }
    const file_contents *file = &self->file;
    if (options->format == WV_FORMAT_UNKNOWN && wv_is_snapshot(file->bytes, file->size)) {
        return true;
    }
    wv_program_options how = {options->format, path_name(self->path), options->load.given,
                              options->load.value};
    if (wv_program_is_source(file->bytes, file->size, &how)) {
        return options->load.given
                   ? report("%s: source has its own addresses; leave out --load", self->path)
                   : assemble(self, options);
    }
    wv_error error;
    return wv_program_read(file->bytes, file->size, &how, &self->program, &error) == WV_OK ||
           report_error(self->path, &error);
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
    *self = (content){0};
}
