// Gathers the modules of a linked program: their listings, their object files and their C.
#include "program/symbols/files/cmoc.h"
#include "program/symbols/search/finder.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MODULES = 1024, MOST_C_FILES = 64 };

// Paths in a map or a listing count from where the tool ran, which is most likely one of these.
static wv_span folder_to_try(const wv_finder *self, const char *beside, size_t index) {
    return wv_folder_of(wv_span_of(index == 0 ? beside : index == 1 ? self->program_path : ""));
}

enum { FOLDERS_TO_TRY = 3 };

static bool is_among(const wv_span *spans, size_t count, wv_span wanted) {
    while (count > 0 && !wv_spans_equal(spans[count - 1], wanted)) {
        count--;
    }
    return count > 0;
}

// Returns the file's bytes, which the listing borrows, or NULL.
static void *fill_in_c(wv_finder *self, wv_symbol_file *listing, wv_span file) {
    for (size_t i = 0; i < 2 * FOLDERS_TO_TRY; i++) {
        wv_span folder = folder_to_try(self, listing->path.text, i / 2);
        wv_path parent = wv_make_path(folder, wv_span_of(i % 2 == 0 ? "" : "../"), "");
        wv_path path = wv_make_path(wv_span_of(parent.text), file, "");
        void *bytes;
        size_t size;
        wv_lines lines;
        if (!wv_read_if_there(self, path.text, &bytes, &size)) {
            continue;
        }
        if (wv_lines_open(&lines, bytes, size, NULL) != WV_OK ||
            !wv_fill_in_c_text(&listing->draft, file, lines)) {
            wv_note(
                self, path.text,
                &(wv_error){0, "its lines are not shown, as it has changed since it was compiled"});
        }
        return bytes;
    }
    return NULL;
}

static wv_status commit_module(wv_finder *self, wv_symbol_file *listing) {
    wv_span files[MOST_C_FILES];
    void *texts[MOST_C_FILES];
    size_t count = 0;
    WV_FOR_EACH(const wv_draft_line, function, listing->draft.functions) {
        if (count < MOST_C_FILES && !is_among(files, count, function->file)) {
            files[count] = function->file;
            texts[count++] = fill_in_c(self, listing, function->file);
        }
    }
    wv_status status = wv_draft_commit(&listing->draft, self->symbols);
    while (count > 0) {
        free(texts[--count]);
    }
    return status;
}

static wv_symbol_file *find_named_listing(const wv_finder *self, wv_span module) {
    for (size_t i = 0; i < self->options->symbol_file_count; i++) {
        wv_symbol_file *file = &self->named[i];
        const wv_draft_line *first = file->draft.lines.data;
        wv_span stem = wv_stem_of(module);
        if (file->draft.kind == WV_DRAFT_MODULE && !file->is_used &&
            (wv_spans_equal(wv_stem_of(wv_span_of(file->path.text)), stem) ||
             (first != NULL && wv_spans_equal(wv_stem_of(first->file), stem)))) {
            return file;
        }
    }
    return NULL;
}

static bool open_listing(wv_finder *self, const char *map_path, wv_span module,
                         wv_symbol_file *file) {
    static const char *const endings[] = {".lst", ".LST", ".list", ".o.lst", ".s.lst", ".asm.lst"};
    for (size_t i = 0; i <= FOLDERS_TO_TRY; i++) {
        bool is_bare = i == FOLDERS_TO_TRY;
        wv_span folder = folder_to_try(self, map_path, is_bare ? 0 : i);
        wv_span name = is_bare ? wv_stem_of(module) : wv_without_extension(module);
        for (size_t j = 0; j < sizeof endings / sizeof endings[0]; j++) {
            wv_path path = wv_make_path(folder, name, endings[j]);
            if (wv_open_if_there(self, path.text, file) && file->draft.kind == WV_DRAFT_MODULE) {
                return true;
            }
            bool was_there = file->bytes != NULL;
            wv_close_symbol_file(file);
            if (was_there) {
                return false;
            }
        }
    }
    return false;
}

typedef struct linking {
    wv_span modules[MOST_MODULES];
    wv_symbol_file *listings[MOST_MODULES]; // each one that fits; those not named are on the heap
    bool is_named[MOST_MODULES];
    size_t count;
} linking;

static wv_status link_next(wv_finder *self, linking *all, wv_draft *map, const char *map_path,
                           wv_error *error) {
    size_t index = all->count - 1;
    wv_span module = all->modules[index];
    wv_symbol_file *file = find_named_listing(self, module);
    bool is_named = all->is_named[index] = file != NULL;
    file = is_named ? file : calloc(1, sizeof *file);
    if (file == NULL) {
        return WV_ERROR_MEMORY;
    }
    wv_status status = WV_OK;
    if (is_named || open_listing(self, map_path, module, file)) {
        wv_error reason = {0};
        bool map_is_stale;
        file->is_used = true;
        status = wv_link_module(&file->draft, map, module, self->image, &map_is_stale, &reason);
        if (map_is_stale) {
            status = wv_fail(error, status, 0,
                             "the map is of another build, as is %.60s: the program does not have "
                             "that listing's bytes",
                             file->path.text);
        } else if (is_named && status == WV_ERROR_INPUT) {
            status = wv_fail(error, status, 0, "%.60s: %s", file->path.text, reason.message);
        } else if (wv_take_read(self, status, file->path.text, &reason)) {
            all->listings[index] = file;
            return WV_OK;
        } else {
            status = self->failed ? WV_ERROR_MEMORY : WV_OK;
        }
    }
    if (!is_named) {
        wv_close_symbol_file(file);
        free(file);
    }
    return status;
}

wv_status wv_add_linked(wv_finder *self, wv_draft *map, const char *map_path, wv_error *error) {
    linking *all = calloc(1, sizeof *all);
    if (all == NULL) {
        return WV_ERROR_MEMORY;
    }
    wv_status status = wv_draft_status(map);
    WV_FOR_EACH(const wv_draft_section, section, map->sections) {
        if (status == WV_OK && all->count < MOST_MODULES &&
            !is_among(all->modules, all->count, section->module)) {
            all->modules[all->count++] = section->module;
            status = link_next(self, all, map, map_path, error);
        }
    }
    for (size_t i = 0; i < all->count; i++) {
        wv_symbol_file *file = all->listings[i];
        status = status == WV_OK && file != NULL ? commit_module(self, file) : status;
        if (file != NULL && !all->is_named[i]) {
            wv_close_symbol_file(file);
            free(file);
        }
    }
    free(all);
    return status == WV_OK ? wv_draft_commit(map, self->symbols) : status;
}

wv_status wv_add_checked(wv_finder *self, wv_symbol_file *file, wv_error *error) {
    wv_draft *draft = &file->draft;
    return draft->kind == WV_DRAFT_LINK_MAP ? wv_add_linked(self, draft, file->path.text, error)
                                            : wv_draft_commit(draft, self->symbols);
}

wv_status wv_add_lone_module(wv_finder *self, wv_symbol_file *listing, wv_error *error) {
    wv_draft map;
    wv_span module = wv_span_of(listing->path.text);
    bool map_is_stale;
    wv_status status = wv_draft_create(&map, WV_DRAFT_LINK_MAP);
    if (status == WV_OK &&
        (self->image == NULL || !wv_find_module(&listing->draft, module, self->image, &map))) {
        status =
            wv_draft_status(&map) != WV_OK
                ? WV_ERROR_MEMORY
                : wv_fail(error, WV_ERROR_INPUT, 0,
                          "this lists a module before linking, and its code was not found in the "
                          "program; link with lwlink --map");
    }
    if (status == WV_OK) {
        status = wv_link_module(&listing->draft, &map, module, self->image, &map_is_stale, error);
    }
    wv_draft_free(&map);
    return status == WV_OK ? commit_module(self, listing) : status;
}

// The host's own object files may lie beside a program too, and are far larger than lwasm's.
static bool is_foreign_object(const wv_finder *self, const char *path) {
    const wv_load_options *options = self->options;
    char start[sizeof WV_OBJECT_SIGNATURE];
    int64_t modified;
    return options->read_start != NULL && wv_find_file(self, path, &modified) &&
           options->read_start(options->user, path, start, sizeof start) &&
           memcmp(start, WV_OBJECT_SIGNATURE, sizeof start) != 0;
}

bool wv_add_objects(wv_finder *self, wv_span names, wv_path *first) {
    wv_draft map;
    wv_buffer files = {0}; // the bytes of each, which the map borrows
    self->failed |= wv_draft_create(&map, WV_DRAFT_LINK_MAP) != WV_OK;
    for (size_t tried = 0; !wv_span_is_empty(names) && tried < MOST_MODULES && !self->failed;) {
        wv_span name = wv_take_until(&names, '\0');
        if (!wv_word_is_among((wv_span){wv_without_extension(name).end, name.end}, ".o .obj")) {
            continue;
        }
        tried++;
        wv_path path = wv_make_path(wv_folder_of(wv_span_of(self->program_path)), name, "");
        if (is_foreign_object(self, path.text)) {
            continue;
        }
        void **bytes = wv_buffer_extend(&files, sizeof *bytes);
        size_t size;
        bool is_first = map.sections.size == 0;
        self->failed |= bytes == NULL;
        if (bytes != NULL && wv_read_if_there(self, path.text, bytes, &size) &&
            wv_find_object(*bytes, size, name, self->image, &map) && is_first) {
            *first = path;
        }
    }
    wv_error reason;
    self->failed |= wv_draft_status(&map) != WV_OK;
    bool is_added = !self->failed && map.sections.size > 0 &&
                    wv_take_read(self, wv_add_linked(self, &map, self->program_path, &reason),
                                 first->text, &reason);
    wv_draft_free(&map);
    for (size_t i = 0; i < WV_ITEM_COUNT(files, void *); i++) {
        free(WV_ITEMS(files, void *)[i]);
    }
    free(files.data);
    return is_added;
}
