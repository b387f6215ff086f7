// The search for a program's symbols among the files that its build left.
#ifndef WV_PROGRAM_FINDER_H
#define WV_PROGRAM_FINDER_H

#include "program/symbols/search/image.h"

#include <wyvern/load.h>

enum { LONGEST_PATH = 4096 };

typedef struct wv_path {
    char text[LONGEST_PATH]; // empty if it would be too long
} wv_path;

typedef struct wv_symbol_file {
    wv_path path;
    void *bytes;
    size_t size;
    wv_draft draft;
    bool is_used;
} wv_symbol_file;

typedef struct wv_finder {
    const wv_load_options *options;
    const char *program_path;
    wv_symbols *symbols;
    wv_image *image;       // NULL if there is no program to check against
    wv_symbol_file *named; // one for each of `options->symbol_files`
    bool failed;           // memory ran out
} wv_finder;

// finder.c

// The folder with its separator, the name without its extension, and the path without that.
wv_span wv_folder_of(wv_span path);
wv_span wv_stem_of(wv_span path);
wv_span wv_without_extension(wv_span path);

// A name from the root does not go in the folder.
wv_path wv_make_path(wv_span folder, wv_span name, const char *ending);

// Whether a file may exist. Without the caller's `find`, any may, and all are of one age.
bool wv_find_file(const wv_finder *self, const char *path, int64_t *modified);

// Reads a file that nobody asked for. Returns false if it is not there.
bool wv_read_if_there(wv_finder *self, const char *path, void **bytes, size_t *size);

// The same, and reads its symbols, with a note if it has none. Free `file` whatever the result.
bool wv_open_if_there(wv_finder *self, const char *path, wv_symbol_file *file);
void wv_close_symbol_file(wv_symbol_file *file);

void wv_note(const wv_finder *self, const char *path, const wv_error *reason);

// Notes that a file is not used, if `status` is a failure. Returns whether it is WV_OK.
bool wv_take_read(wv_finder *self, wv_status status, const char *path, const wv_error *reason);

// modules.c. Each adds nothing if it fails.

// Adds a linker's map, with the listing of each module that has one.
wv_status wv_add_linked(wv_finder *self, wv_draft *map, const char *map_path, wv_error *error);

// Adds any file but a module's listing, with no further check against the program.
wv_status wv_add_checked(wv_finder *self, wv_symbol_file *file, wv_error *error);

// Adds a module's listing, at the addresses where the program has its bytes.
wv_status wv_add_lone_module(wv_finder *self, wv_symbol_file *listing, wv_error *error);

// Adds the object files among `names` that the program was linked from, and gives one's path.
bool wv_add_objects(wv_finder *self, wv_span names, wv_path *first);

// nearby.c

// Adds the files of any name, in the program's folder or its project, that are shown to fit it.
bool wv_add_nearby(wv_finder *finder, wv_path *first);

#endif
