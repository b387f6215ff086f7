// A user's file and the symbols that go with it. A function that returns false has reported why.
#ifndef FRONTEND_SESSION_CONTENT_H
#define FRONTEND_SESSION_CONTENT_H

#include "cli/files.h"
#include "session/session.h"

typedef struct content {
    const char *path;
    file_contents file;
    wv_program *program;   // NULL for a snapshot
    wv_assembly *assembly; // NULL unless the file is source
} content;

// Reads the operand, as --format and --load say. Free the content whatever the result.
bool content_read(content *self, const session_options *options);

// Reads a ROM or cartridge from an image, source or hex records, and leaves its image in `file`.
// `program` may then be NULL.
bool content_read_rom(content *self, const char *path, const session_options *options);

void content_free(content *self);

// Adds the symbols of source, or unless --symbols was given those in the file beside a binary.
// `found` may be NULL; it receives that file's path, which the caller frees.
void content_add_symbols(const content *self, const session_options *options, wv_symbols *symbols,
                         char **found);

// Puts the address of --entry, if it was given, in place of the program's own.
bool apply_entry_option(const session_options *options, const wv_symbols *symbols,
                        wv_program *program);

// Adds the files of --symbols.
bool add_named_symbol_files(const session_options *options, wv_symbols *symbols);

#endif
