#include "asm/source_file.h"

#include "cli/files.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <time.h>
#include <wyvern/pack.h>
#include <wyvern/roms.h>

enum { LARGEST_SOURCE = 64 * MEBIBYTE };

static const char *dialect_value(void *field, const char *text) {
    int choice = find_choice("auto|lwasm|asm6809", text);
    if (choice < 0) {
        return "auto, lwasm or asm6809";
    }
    *(wv_dialect *)field = (wv_dialect)choice;
    return NULL;
}

const option assembler_options[] = {
    {"include", 'I', "FOLDER", "Also look here for included files; may be repeated",
     text_list_value, offsetof(assembler_settings, include_paths)},
    {"define", 'D', "NAME[=VALUE]", "Define a symbol, as 1 by default; may be repeated",
     text_list_value, offsetof(assembler_settings, defines)},
    {"also", 0, "SOURCE", "Assemble this after the first source, as one program; may be repeated",
     text_list_value, offsetof(assembler_settings, more_paths)},
    {"dialect", 0, "auto|lwasm|asm6809",
     "Give that tool's exact bytes. The default gives the meaning that the source's own tool gives "
     "it, in the shortest encodings",
     dialect_value, offsetof(assembler_settings, dialect)},
    {"pragma", 0, "LIST", "Start with these lwasm pragmas, such as cescapes,condundefzero",
     text_value, offsetof(assembler_settings, pragmas)},
    {0},
};

static wv_status read_source(void *user, const char *path, void **bytes, size_t *size,
                             wv_error *error) {
    (void)user;
    file_contents contents;
    int failure = read_file_quietly(path, LARGEST_SOURCE, &contents);
    if (failure != 0) {
        snprintf(error->message, sizeof error->message, "%s",
                 failure == EFBIG ? "the file is larger than 64 MiB" : strerror(failure));
        return WV_ERROR_INPUT;
    }
    *bytes = contents.bytes;
    *size = contents.size;
    return WV_OK;
}

static void report_diagnostic(const wv_asm_diagnostic *diagnostic) {
    const char *kind = diagnostic->is_error ? "error" : "warning";
    if (diagnostic->line == 0) {
        report_plainly("%s: %s: %s", diagnostic->file, kind, diagnostic->message);
    } else {
        report_plainly("%s:%" PRIu32 ": %s: %s", diagnostic->file, diagnostic->line, kind,
                       diagnostic->message);
    }
}

void report_diagnostics(const wv_assembly *assembly) {
    for (size_t i = 0; i < assembly->diagnostic_count; i++) {
        report_diagnostic(&assembly->diagnostics[i]);
    }
}

static const struct tm *local_time(void *user) {
    (void)user;
    return localtime(&(time_t){time(NULL)});
}

wv_asm_options assembler_options_for(const assembler_settings *settings) {
    return (wv_asm_options){
        .local_time = local_time,
        .read = read_source,
        .read_built_in = wv_read_built_in,
        .include_paths = settings->include_paths.items,
        .include_path_count = settings->include_paths.count,
        .defines = settings->defines.items,
        .define_count = settings->defines.count,
        .pragmas = settings->pragmas,
        .dialect = settings->dialect,
        .more_paths = settings->more_paths.items,
        .more_path_count = settings->more_paths.count,
        .references = settings->references,
    };
}

wv_assembly *assemble_file(const char *path, const assembler_settings *settings, bool listing) {
    wv_asm_options options = assembler_options_for(settings);
    options.listing = listing;
    wv_assembly *assembly = NULL;
    wv_error error;
    wv_status status = settings->carries_engine
                           ? wv_assemble_with_engine(path, &options, &assembly, &error)
                           : wv_assemble(path, &options, &assembly);
    if (status == WV_ERROR_LIMIT && assembly == NULL) {
        report_error(path, &error);
        return NULL;
    }
    report_diagnostics(allocated(assembly));
    if (status != WV_OK) {
        wv_assembly_free(assembly);
        return NULL;
    }
    return assembly;
}
