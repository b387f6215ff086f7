// A user's file and the symbols that go with it. A function that returns false has reported why.
#ifndef FRONTEND_SESSION_CONTENT_H
#define FRONTEND_SESSION_CONTENT_H

#include "cli/files.h"
#include "session/session.h"

#include <wyvern/loader.h>

typedef struct content {
    const char *path;
    file_contents file;
    wv_program *program;         // NULL for a snapshot, and for BASIC on a disk or tape
    wv_assembly *assembly;       // NULL unless the file is source
    wv_media *media;             // NULL unless the file is a disk, a tape or a recording
    const wv_media_file *chosen; // of its files
    bool is_rom;
} content;

// Reads the operand, as --format and --load say. Free the content whatever the result.
bool content_open(content *self, const session_options *options);

// Then finds the file to start on a disk or tape, by a name that may be NULL; or takes a given one.
bool content_choose(content *self, const char *name);
bool content_take(content *self, const wv_media_file *file);

// Follows the chosen BASIC on a machine that has booted, and then chooses the machine code that it
// has started, if that came from a file. This one reports nothing.
bool content_follow_loader(content *self, wv_machine *machine, wv_loader *loader, wv_error *error);

// Whether a file starts as a sound recording does.
bool is_recording(const char *path);

// A disk for WV_FORMAT_DISK, or else a tape, which the caller owns. For media_from, `file` is its
// image, or NULL for a recording.
wv_media *read_media(const char *path, wv_format format);
wv_media *media_from(const char *path, const file_contents *file, wv_format format);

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

// Adds the files of --symbols, which must fit the program if `self` has one.
bool add_named_symbol_files(const content *self, const session_options *options,
                            wv_symbols *symbols);

#endif
