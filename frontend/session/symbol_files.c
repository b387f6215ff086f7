// Gives libcore's loader the host's files.
#include "session/content.h"

#include <wyvern/load.h>

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static wv_status read_any(void *user, const char *path, void **bytes, size_t *size,
                          wv_error *error) {
    (void)user;
    file_contents file;
    int problem = read_file_quietly(path, WV_MAX_SYMBOL_FILE, &file);
    if (problem != 0) {
        snprintf(error->message, sizeof error->message, "%s", strerror(problem));
        return WV_ERROR_INPUT;
    }
    *bytes = file.bytes;
    *size = file.size;
    return WV_OK;
}

static bool find_file(void *user, const char *path, int64_t *modified) {
    (void)user;
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) {
        return false;
    }
    *modified = file.st_mtime;
    return true;
}

static wv_status list_folder(void *user, const char *path, void **bytes, size_t *size,
                             wv_error *error) {
    (void)user;
    (void)error;
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0) {
        return WV_ERROR_INPUT;
    }
    char *names;
    FILE *stream = allocated(open_memstream(&names, size));
    for (int i = 0; i < count; i++) {
        fwrite(entries[i]->d_name, strlen(entries[i]->d_name) + 1, 1, stream);
        free(entries[i]);
    }
    free(entries);
    check_memory(fclose(stream) == 0 ? WV_OK : WV_ERROR_MEMORY);
    *bytes = names;
    return WV_OK;
}

static void note(void *user, const char *path, const wv_error *reason) {
    (void)user;
    report_error(path, reason);
}

void content_add_symbols(const content *self, const session_options *options, wv_symbols *symbols,
                         char **found) {
    wv_load_options how = {.read = read_any, .find = find_file, .list = list_folder, .note = note};
    wv_loaded loaded = {self->program, self->assembly, NULL, NULL};
    if (self->assembly != NULL || options->symbol_files.count == 0) {
        check_memory(wv_load_symbols(self->path, &how, symbols, &loaded, NULL));
    }
    if (found != NULL) {
        *found = loaded.symbol_path;
    } else {
        free(loaded.symbol_path);
    }
}

bool add_named_symbol_files(const session_options *options, wv_symbols *symbols) {
    wv_load_options how = {.read = read_any,
                           .find = find_file,
                           .note = note,
                           .symbol_files = options->symbol_files.items,
                           .symbol_file_count = options->symbol_files.count};
    wv_loaded loaded = {0};
    wv_error error;
    return how.symbol_file_count == 0 ||
           wv_load_symbols(options->file != NULL ? options->file : "", &how, symbols, &loaded,
                           &error) == WV_OK ||
           report_error(loaded.failed_path, &error);
}
