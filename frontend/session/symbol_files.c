// Finds and reads the symbols that go with a program.
#include "session/content.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Listings come first, as only they give source lines and tell labels from constants.
static const char *const extensions[] = {".lst", ".LST", ".list", ".map",
                                         ".MAP", ".sym", ".SYM",  ".symbols"};

enum {
    CANDIDATE_COUNT = 2 * sizeof extensions / sizeof extensions[0], // game.map and game.bin.map
    ONE_BUILD_SECONDS = 60, // a file this much older than another is left from an earlier build
};

typedef struct candidate {
    char *path; // NULL if there is no such file
    time_t modified;
} candidate;

static candidate find_candidate(const char *program, size_t index) {
    size_t stem = strlen(program) - (index % 2 == 0 ? strlen(path_extension(program)) : 0);
    char *path = format_text("%.*s%s", (int)stem, program, extensions[index / 2]);
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || strcmp(path, program) == 0) {
        free(path);
        return (candidate){0};
    }
    return (candidate){path, file.st_mtime};
}

static bool read_symbols(const char *path, wv_symbols *symbols, wv_error *error) {
    file_contents file;
    int problem = read_file_quietly(path, WV_MAX_SYMBOL_FILE, &file);
    if (problem != 0) {
        *error = (wv_error){0};
        snprintf(error->message, sizeof error->message, "%s", strerror(problem));
        return false;
    }
    bool ok = wv_symbols_read(symbols, file.bytes, file.size, error) == WV_OK;
    free(file.bytes);
    return ok;
}

// The best candidate that is not stale, taken off the list, or NULL.
static char *take_best(candidate candidates[CANDIDATE_COUNT]) {
    candidate *best = NULL;
    for (candidate *other = candidates; other < candidates + CANDIDATE_COUNT; other++) {
        if (other->path != NULL &&
            (best == NULL || other->modified - ONE_BUILD_SECONDS > best->modified)) {
            best = other;
        }
    }
    if (best == NULL) {
        return NULL;
    }
    char *path = best->path;
    best->path = NULL;
    return path;
}

// A file that nobody asked for may be something else, such as a game's map, so it stops nothing.
static char *add_symbols_beside(const char *program, wv_symbols *symbols) {
    candidate candidates[CANDIDATE_COUNT];
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        candidates[i] = find_candidate(program, i);
    }
    char *path;
    wv_error error;
    while ((path = take_best(candidates)) != NULL && !read_symbols(path, symbols, &error)) {
        report("%s: not used for symbols: %s", path, error.message);
        free(path);
    }
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        free(candidates[i].path);
    }
    return path;
}

void content_add_symbols(const content *self, const session_options *options, wv_symbols *symbols,
                         char **found) {
    char *path = NULL;
    if (self->assembly != NULL) {
        check_memory(wv_symbols_add_assembly(symbols, self->assembly));
    } else if (options->symbol_files.count == 0) {
        path = add_symbols_beside(self->path, symbols);
    }
    if (found != NULL) {
        *found = path;
    } else {
        free(path);
    }
}

bool add_named_symbol_files(const session_options *options, wv_symbols *symbols) {
    for (size_t i = 0; i < options->symbol_files.count; i++) {
        const char *path = options->symbol_files.items[i];
        wv_error error;
        if (!read_symbols(path, symbols, &error)) {
            return report_error(path, &error);
        }
    }
    return true;
}
