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

static bool read_start(void *user, const char *path, void *bytes, size_t size) {
    (void)user;
    return read_file_start(path, bytes, size);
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

static wv_status add_symbols(const content *self, text_list named, wv_symbols *symbols,
                             wv_loaded *loaded, wv_error *error) {
    wv_load_options how = {.read = read_any,
                           .symbol_files = named.items,
                           .symbol_file_count = named.count,
                           .find = find_file,
                           .list = list_folder,
                           .note = note,
                           .read_start = read_start,
                           .name_on_media = self->chosen != NULL ? self->chosen->name : NULL};

    // A plain image of a ROM does not say where it goes, so it is checked as a cartridge is.
    wv_segment bytes = {WV_CARTRIDGE_ADDRESS, (uint32_t)self->file.size, self->file.bytes};
    wv_program image = {.format = WV_FORMAT_CARTRIDGE, .segments = &bytes, .segment_count = 1};
    loaded->program = self->program != NULL ? self->program : self->is_rom ? &image : NULL;
    wv_status status =
        wv_load_symbols(self->path != NULL ? self->path : "", &how, symbols, loaded, error);
    loaded->program = NULL;
    return status;
}

void content_add_symbols(const content *self, const session_options *options, wv_symbols *symbols,
                         char **found) {
    wv_loaded loaded = {.assembly = self->assembly};
    if (self->assembly != NULL || options->symbol_files.count == 0) {
        check_memory(add_symbols(self, (text_list){0}, symbols, &loaded, NULL));
    }
    if (found != NULL) {
        *found = loaded.symbol_path;
    } else {
        free(loaded.symbol_path);
    }
}

bool add_named_symbol_files(const content *self, const session_options *options,
                            wv_symbols *symbols) {
    wv_loaded loaded = {0};
    wv_error error;
    return options->symbol_files.count == 0 ||
           add_symbols(self, options->symbol_files, symbols, &loaded, &error) == WV_OK ||
           report_error(loaded.failed_path, &error);
}
