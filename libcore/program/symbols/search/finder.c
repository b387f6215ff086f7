// Paths, and the caller's files.
#include "program/symbols/search/finder.h"

#include <stdlib.h>
#include <string.h>

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

wv_span wv_folder_of(wv_span path) {
    while (!wv_span_is_empty(path) && !is_separator(path.end[-1])) {
        path.end--;
    }
    return path;
}

wv_span wv_without_extension(wv_span path) {
    const char *name = wv_folder_of(path).end;
    for (const char *at = path.end; at > name + 1; at--) {
        if (at[-1] == '.') {
            return (wv_span){path.start, at - 1};
        }
    }
    return path;
}

wv_span wv_stem_of(wv_span path) {
    return (wv_span){wv_folder_of(path).end, wv_without_extension(path).end};
}

static char *put_span(char *at, wv_span text) {
    size_t length = wv_span_length(text);
    return length > 0 ? (char *)memcpy(at, text.start, length) + length : at;
}

wv_path wv_make_path(wv_span folder, wv_span name, const char *ending) {
    wv_path path; // not cleared, as it is large and a search makes hundreds
    char *end = path.text;
    if (!wv_span_is_empty(name) && is_separator(*name.start)) {
        folder.end = folder.start;
    }
    if (wv_span_length(folder) + wv_span_length(name) + strlen(ending) < sizeof path.text) {
        end = put_span(put_span(put_span(end, folder), name), wv_span_of(ending));
    }
    *end = '\0';
    return path;
}

bool wv_find_file(const wv_finder *self, const char *path, int64_t *modified) {
    const wv_load_options *options = self->options;
    *modified = 0;
    return *path != '\0' && strcmp(path, self->program_path) != 0 &&
           (options->find == NULL || options->find(options->user, path, modified));
}

void wv_note(const wv_finder *self, const char *path, const wv_error *reason) {
    if (self->options->note != NULL) {
        self->options->note(self->options->user, path, reason);
    }
}

bool wv_take_read(wv_finder *self, wv_status status, const char *path, const wv_error *reason) {
    self->failed |= status == WV_ERROR_MEMORY;
    if (status != WV_OK && status != WV_ERROR_MEMORY) {
        wv_error note;
        wv_fail(&note, status, 0, "not used for symbols: %s", reason->message);
        wv_note(self, path, &note);
    }
    return status == WV_OK;
}

bool wv_read_if_there(wv_finder *self, const char *path, void **bytes, size_t *size) {
    int64_t modified;
    *bytes = NULL;
    if (self->failed || !wv_find_file(self, path, &modified)) {
        return false;
    }
    wv_error reason = {0};
    wv_status status = self->options->read(self->options->user, path, bytes, size, &reason);
    if (status != WV_OK) {
        *bytes = NULL;
    }
    bool must_exist = self->options->find != NULL || status == WV_ERROR_MEMORY;
    return must_exist ? wv_take_read(self, status, path, &reason) : status == WV_OK;
}

bool wv_open_if_there(wv_finder *self, const char *path, wv_symbol_file *file) {
    *file = (wv_symbol_file){.path = wv_make_path(wv_span_of(""), wv_span_of(path), "")};
    wv_error reason;
    return wv_read_if_there(self, path, &file->bytes, &file->size) &&
           wv_take_read(self, wv_draft_read(&file->draft, file->bytes, file->size, &reason), path,
                        &reason);
}

void wv_close_symbol_file(wv_symbol_file *file) {
    wv_draft_free(&file->draft);
    free(file->bytes);
    file->bytes = NULL;
}
