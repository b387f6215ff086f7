// Assembles a source file, for `wyvern asm` and for the commands that run one.
#ifndef FRONTEND_ASM_SOURCE_FILE_H
#define FRONTEND_ASM_SOURCE_FILE_H

#include "cli/values.h"

#include <wyvern/assemble.h>

typedef struct assembler_settings {
    text_list include_paths, defines, more_paths;
    const char *pragmas;
    wv_dialect dialect;
    bool references;     // for a command that needs wv_assembly.references
    bool carries_engine; // as wv_assemble_with_engine
} assembler_settings;

extern const option assembler_options[];

// For a caller that assembles through wv_load. The options borrow from `settings`.
wv_asm_options assembler_options_for(const assembler_settings *settings);
void report_diagnostics(const wv_assembly *assembly);

// Reports each diagnostic. Returns NULL if there was an error; otherwise the caller frees the
// result.
wv_assembly *assemble_file(const char *path, const assembler_settings *settings, bool listing);

#endif
