// Reads or assembles a program, and then finds its symbols.
#include "support/error.h"

#include <wyvern/load.h>
#include <wyvern/pack.h>

#include <stdlib.h>

static wv_status assemble(const char *path, const wv_load_options *options, wv_loaded *loaded,
                          wv_error *error) {
    if (options->program.has_load) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "source has its own addresses; leave out --load");
    }
    wv_asm_options how = options->assembler;
    if (how.read == NULL) {
        how.read = options->read;
        how.user = options->user;
    }
    how.read_built_in = how.read_built_in != NULL ? how.read_built_in : wv_read_built_in;
    wv_status status = options->carries_engine
                           ? wv_assemble_with_engine(path, &how, &loaded->assembly, error)
                           : wv_assemble(path, &how, &loaded->assembly);
    if (status == WV_ERROR_LIMIT && loaded->assembly == NULL) {
        return status;
    }
    if (status == WV_OK) {
        return wv_program_from_assembly(loaded->assembly, &loaded->program, error);
    }
    for (size_t i = 0; loaded->assembly != NULL && i < loaded->assembly->diagnostic_count; i++) {
        const wv_asm_diagnostic *diagnostic = &loaded->assembly->diagnostics[i];
        if (diagnostic->is_error) {
            loaded->failed_path = diagnostic->file;
            return wv_fail(error, status, diagnostic->line, "%s", diagnostic->message);
        }
    }
    return wv_fail(error, status, 0, "%s", wv_status_text(status));
}

wv_status wv_load(const char *path, const wv_load_options *options, wv_symbols *symbols,
                  wv_loaded *loaded, wv_error *error) {
    *loaded = (wv_loaded){.failed_path = path};
    void *own_bytes = NULL;
    size_t size = options->size;
    wv_error problem = {0};
    wv_status status = options->bytes != NULL
                           ? WV_OK
                           : options->read(options->user, path, &own_bytes, &size, &problem);
    if (status != WV_OK) {
        return wv_fail(error, status, 0, "%s",
                       *problem.message != '\0' ? problem.message : "the file cannot be read");
    }
    const uint8_t *bytes = options->bytes != NULL ? options->bytes : own_bytes;
    wv_program_options how = options->program;
    how.file_name = how.file_name != NULL ? how.file_name : path;
    status = wv_program_is_source(bytes, size, &how)
                 ? assemble(path, options, loaded, error)
                 : wv_program_read(bytes, size, &how, &loaded->program, error);
    free(own_bytes);
    return status == WV_OK && symbols != NULL
               ? wv_load_symbols(path, options, symbols, loaded, error)
               : status;
}

void wv_loaded_free(wv_loaded *loaded) {
    wv_program_destroy(loaded->program);
    wv_assembly_free(loaded->assembly);
    free(loaded->symbol_path);
    *loaded = (wv_loaded){0};
}
