// Loads a program with its symbols in one call, reading every file through the caller.
//
//     wv_load_options options = {.read = read_file};
//     wv_loaded game;
//     if (wv_load("game.bin", &options, symbols, &game, &error) == WV_OK) {
//         wv_launch_program(machine, game.program, &error); // from <wyvern/launch.h>
//     }
//     wv_loaded_free(&game);
//
// Source is assembled, and has its own symbols. A binary's are looked for beside it, and are used
// only if they are of the same build. docs/symbols.md has the rules.
#ifndef WYVERN_LOAD_H
#define WYVERN_LOAD_H

#include <wyvern/program.h>
#include <wyvern/symbols.h>

// Only `read` is needed, and not even that for a caller who gives `bytes` and wants no symbols.
typedef struct wv_load_options {
    wv_asm_reader *read; // it is also asked for files that may not exist
    void *user;          // for every callback

    wv_program_options program; // `file_name` defaults to the path
    wv_asm_options assembler; // `read` and `user` default to the above, and the engine is built in

    bool carries_engine; // assemble source as wv_assemble_with_engine does

    // To use in place of those beside the program. One that cannot be used is an error.
    const char *const *symbol_files;
    size_t symbol_file_count;

    // The program's file, if the caller has read it already.
    const uint8_t *bytes;
    size_t size;

    // Whether a regular file exists, and when it last changed, in seconds from any fixed time. With
    // this, a file that is much older than another beside the program is tried last.
    bool (*find)(void *user, const char *path, int64_t *modified);

    // As `read`, but gives the names in a folder, each followed by a NUL. With this, a program that
    // has no map takes its symbols from the object files that it was linked from, or from listings
    // of any name in its project that have its bytes.
    wv_asm_reader *list;

    // Says why a file was passed over, or how to get symbols.
    void (*note)(void *user, const char *path, const wv_error *reason);

    // If the path is that of a disk or tape, the program's name on it. It is tried after the
    // path's.
    const char *name_on_media;

    // Reads the first `size` bytes of a file, or returns false. With this, the object files of
    // other compilers are not read whole.
    bool (*read_start)(void *user, const char *path, void *bytes, size_t size);
} wv_load_options;

typedef struct wv_loaded {
    wv_program *program;
    wv_assembly *assembly;   // NULL unless the file is source; it has any diagnostics
    char *symbol_path;       // the file beside the program that gave its symbols, or NULL
    const char *failed_path; // after a failure, the path or the symbol file that `error` is about
} wv_loaded;

// Adds the symbols to `symbols`, unless that is NULL. Free `loaded` whatever the result.
WV_API wv_status wv_load(const char *path, const wv_load_options *options, wv_symbols *symbols,
                         wv_loaded *loaded, wv_error *error);

// The second half of wv_load, for a program that came from elsewhere: it looks beside `path`, which
// need not exist, and fills in the two paths of `loaded`. Without a program, nothing is checked.
WV_API wv_status wv_load_symbols(const char *path, const wv_load_options *options,
                                 wv_symbols *symbols, wv_loaded *loaded, wv_error *error);

WV_API void wv_loaded_free(wv_loaded *loaded);

#endif
