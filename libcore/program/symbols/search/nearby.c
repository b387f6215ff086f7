// Finds a program's listings and maps by their content, when none has its name: it may have been
// renamed, moved to a folder of releases, or joined from modules.
#include "program/symbols/search/finder.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PARENTS = 3,
    MOST_FOLDERS = 400, // names that are tried as one
    MOST_FILES = 100,
    MOST_BYTES = 16 << 20,
    FEWEST_TELLING_BYTES = 16,
};

typedef struct fitting {
    wv_symbol_file file;
    size_t code_size; // 0 for a map
} fitting;

typedef struct nearby {
    wv_finder *finder;
    wv_buffer folders; // each with its separator and a NUL
    size_t folder_count, file_count, byte_count;
    fitting *found[MOST_FILES]; // the most code first
    size_t found_count;
    bool is_taken[ADDRESS_COUNT];
} nearby;

// The caller frees `start`.
static wv_span list_folder(const nearby *self, const char *folder) {
    const wv_load_options *options = self->finder->options;
    wv_path path = wv_make_path(wv_span_of(folder), wv_span_of("."), "");
    void *names = NULL;
    size_t size = 0;
    wv_error reason;
    if (options->list(options->user, path.text, &names, &size, &reason) != WV_OK || names == NULL) {
        return (wv_span){NULL, NULL};
    }
    return (wv_span){names, (char *)names + size};
}

static wv_span extension_of(wv_span name) {
    return (wv_span){wv_without_extension(name).end, name.end};
}

// The nearest folder with a repository, or else with a README. It is empty if there is neither.
static wv_path find_project(const nearby *self, wv_path folder) {
    wv_path found = {""};
    for (int up = 0; up <= MOST_PARENTS; up++) {
        wv_span names = list_folder(self, folder.text);
        bool has_repository = false;
        for (wv_span rest = names; !wv_span_is_empty(rest);) {
            wv_span name = wv_take_until(&rest, '\0');
            has_repository |= wv_word_is_among(name, ".git .hg");
            if (*found.text == '\0' && wv_word_is(wv_without_extension(name), "readme")) {
                found = folder;
            }
        }
        free((void *)names.start);
        if (has_repository) {
            return folder;
        }
        folder = wv_make_path(wv_span_of(folder.text), wv_span_of("../"), "");
    }
    return found;
}

// Other programs' files are passed over without a word.
static bool open_quietly(nearby *self, const char *path, wv_symbol_file *file) {
    wv_load_options options = *self->finder->options;
    wv_finder quiet = *self->finder;
    options.note = NULL;
    quiet.options = &options;
    bool is_open = wv_open_if_there(&quiet, path, file);
    self->finder->failed |= quiet.failed;
    self->byte_count += file->size;
    return is_open;
}

static bool fits(wv_image *image, fitting *each) {
    const wv_draft *draft = &each->file.draft;
    if (draft->kind == WV_DRAFT_LISTING) {
        each->code_size = wv_count_code_in_place(image, draft);
        return each->code_size >= FEWEST_TELLING_BYTES;
    }
    return draft->kind != WV_DRAFT_MODULE && wv_map_names_every_call(image, draft);
}

static void try_file(nearby *self, const char *path) {
    fitting *each = calloc(1, sizeof *each);
    self->finder->failed |= each == NULL;
    self->file_count++;
    if (each != NULL && open_quietly(self, path, &each->file) && fits(self->finder->image, each)) {
        size_t place = self->found_count++;
        for (; place > 0 && self->found[place - 1]->code_size < each->code_size; place--) {
            self->found[place] = self->found[place - 1];
        }
        self->found[place] = each;
    } else if (each != NULL) {
        wv_close_symbol_file(&each->file);
        free(each);
    }
}

static void queue_folder(nearby *self, wv_path folder) {
    if (*folder.text != '\0' && self->folder_count++ < MOST_FOLDERS) {
        wv_buffer_append(&self->folders, folder.text, strlen(folder.text) + 1);
    }
}

static void try_folder(nearby *self, wv_path folder, bool goes_down) {
    wv_span names = list_folder(self, folder.text);
    for (wv_span rest = names; !wv_span_is_empty(rest);) {
        wv_span name = wv_take_until(&rest, '\0');
        wv_span extension = extension_of(name);
        if (wv_span_is_empty(name) || *name.start == '.') {
            continue;
        }
        if (goes_down && wv_span_is_empty(extension)) {
            queue_folder(self, wv_make_path(wv_span_of(folder.text), name, "/"));
        } else if (self->file_count < MOST_FILES && self->byte_count < MOST_BYTES &&
                   wv_word_is_among(extension, ".lst .list .map .sym")) {
            try_file(self, wv_make_path(wv_span_of(folder.text), name, "").text);
        }
    }
    free((void *)names.start);
}

static void try_project(nearby *self, wv_path folder) {
    queue_folder(self, find_project(self, folder));
    for (size_t next = 0; next < self->folders.size; next += strlen(folder.text) + 1) {
        folder = wv_make_path(wv_span_of(""), wv_span_of((char *)self->folders.data + next), "");
        try_folder(self, folder, true);
    }
    self->finder->failed |= self->folders.failed;
}

// Returns false if another listing has some of the same code.
static bool take_code(nearby *self, const wv_draft *listing) {
    WV_FOR_EACH(const wv_draft_line, line, listing->lines) {
        if (line->is_code && self->is_taken[line->address]) {
            return false;
        }
    }
    WV_FOR_EACH(const wv_draft_line, line, listing->lines) {
        self->is_taken[line->address] |= line->is_code;
    }
    return true;
}

// Every listing that has code of its own, or else one map.
static size_t add_found(nearby *self, wv_path *first) {
    size_t count = 0;
    for (size_t i = 0; i < self->found_count; i++) {
        wv_symbol_file *file = &self->found[i]->file;
        bool is_wanted = self->found[i]->code_size > 0 ? take_code(self, &file->draft) : count == 0;
        wv_error reason = {0};
        if (is_wanted &&
            wv_take_read(self->finder, wv_add_checked(self->finder, file, &reason), file->path.text,
                         &reason) &&
            count++ == 0) {
            *first = file->path;
        }
        wv_close_symbol_file(file);
        free(self->found[i]);
    }
    return count;
}

bool wv_add_nearby(wv_finder *finder, wv_path *first) {
    if (finder->image == NULL || finder->options->list == NULL) {
        return false;
    }
    nearby *self = calloc(1, sizeof *self);
    if (self == NULL) {
        finder->failed = true;
        return false;
    }
    self->finder = finder;
    wv_span own = wv_folder_of(wv_span_of(finder->program_path));
    wv_path folder = wv_make_path(own, wv_span_of(wv_span_is_empty(own) ? "./" : ""), "");
    try_folder(self, folder, false);
    if (self->found_count == 0) {
        try_project(self, folder);
    }
    size_t count = add_found(self, first);
    if (count > 0) {
        wv_error note;
        wv_fail(&note, WV_OK, 0, "used for symbols, %sas it fits the program",
                count > 1 ? "with the listings of other modules, " : "");
        wv_note(finder, first->text, &note);
    }
    free(self->folders.data);
    free(self);
    return count > 0;
}
