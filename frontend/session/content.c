#include "session/content.h"

#include <wyvern/snapshot.h>

#include <stdlib.h>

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

bool content_read_rom(content *self, const char *path, const session_options *options) {
    *self = (content){.path = path};
    if (!read_file(path, WV_MAX_PROGRAM_FILE, &self->file)) {
        return false;
    }
    if (self->file.size == 0) {
        return report("%s: the file is empty", path);
    }
    wv_program_options how = {.file_name = path_name(path)};
    if (!wv_program_is_source(self->file.bytes, self->file.size, &how)) {
        return true;
    }
    if (!assemble(self, options)) {
        return false;
    }
    void *image;
    size_t size;
    wv_error error;
    if (wv_assembly_write(self->assembly, WV_ASM_RAW, &image, &size, &error) != WV_OK) {
        return report_error(path, &error);
    }
    free(self->file.bytes);
    self->file = (file_contents){image, size};
    return true;
}

void content_free(content *self) {
    free(self->file.bytes);
    wv_program_destroy(self->program);
    wv_assembly_free(self->assembly);
    *self = (content){0};
}
