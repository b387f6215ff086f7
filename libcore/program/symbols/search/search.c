// Chooses the files that a program's symbols come from.
#include "program/symbols/search/finder.h"

#include <stdlib.h>
#include <string.h>

// Listings come first, as only they give source lines and tell labels from constants.
static const char *const extensions[] = {".lst", ".LST", ".list", ".map",
                                         ".MAP", ".sym", ".SYM",  ".symbols"};

enum {
    CANDIDATE_COUNT = 2 * sizeof extensions / sizeof extensions[0], // game.map and game.bin.map
    ONE_BUILD_SECONDS = 60, // a file this much older than another is left from an earlier build
    LBSR = 0x17,
};

static wv_path candidate_path(const char *program, size_t index) {
    wv_span path = wv_span_of(program);
    return wv_make_path(wv_span_of(""), index % 2 == 0 ? wv_without_extension(path) : path,
                        extensions[index / 2]);
}

// Adds any file but a module's listing, if it fits the program.
static wv_status add_file(wv_finder *self, wv_symbol_file *file, bool is_named, wv_error *error) {
    wv_draft *draft = &file->draft;
    wv_status status = WV_OK;
    if (self->image != NULL && draft->kind == WV_DRAFT_LISTING) {
        wv_follow_moved_code(self->image, draft);
        status = wv_check_listing(self->image, draft, is_named, error);
    } else if (self->image != NULL && !is_named) {
        status = wv_check_map(self->image, draft, error);
    }
    return status == WV_OK ? wv_add_checked(self, file, error) : status;
}

// Beside the program

typedef struct search {
    bool exists[CANDIDATE_COUNT];
    int64_t modified[CANDIDATE_COUNT];
    wv_symbol_file file;
    wv_symbol_file stale;  // the last listing that did not fit
    wv_symbol_file module; // a listing that is of use only if there is no map
    wv_path used;
} search;

// Takes the best candidate off the list. Returns CANDIDATE_COUNT if none is left.
static size_t take_best(search *state) {
    size_t best = CANDIDATE_COUNT;
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        if (state->exists[i] && (best == CANDIDATE_COUNT ||
                                 state->modified[i] - ONE_BUILD_SECONDS > state->modified[best])) {
            best = i;
        }
    }
    if (best < CANDIDATE_COUNT) {
        state->exists[best] = false;
    }
    return best;
}

static void keep(wv_symbol_file *from, wv_symbol_file *to) {
    wv_close_symbol_file(to);
    *to = *from;
    *from = (wv_symbol_file){.bytes = NULL};
}

// A file that nobody asked for may be something else, such as a game's map, so it stops nothing.
static bool try_file(wv_finder *self, search *state, const char *path) {
    wv_symbol_file *file = &state->file;
    bool is_added = false;
    bool is_open = wv_open_if_there(self, path, file);
    if (is_open && file->draft.kind == WV_DRAFT_MODULE) {
        keep(file, &state->module);
    } else if (is_open) {
        wv_error reason;
        bool is_listing = file->draft.kind == WV_DRAFT_LISTING;
        wv_status status =
            !is_listing && wv_is_same_build(&file->draft, &state->stale.draft)
                ? wv_fail(&reason, WV_ERROR_INPUT, 0, "it is of the same build as that listing")
                : add_file(self, file, false, &reason);
        is_added = wv_take_read(self, status, path, &reason);
        if (is_added) {
            state->used = file->path;
        } else if (is_listing) {
            keep(file, &state->stale);
        }
    }
    wv_close_symbol_file(file);
    return is_added;
}

static bool try_candidates(wv_finder *self, search *state) {
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        wv_path path = candidate_path(self->program_path, i);
        wv_path previous = candidate_path(self->program_path, i - i % 2);
        bool is_repeat = i % 2 == 1 && strcmp(path.text, previous.text) == 0;
        state->exists[i] = !is_repeat && wv_find_file(self, path.text, &state->modified[i]);
    }
    for (size_t best; (best = take_best(state)) < CANDIDATE_COUNT;) {
        wv_path path = candidate_path(self->program_path, best);
        if (try_file(self, state, path.text)) {
            return true;
        }
    }
    return false;
}

// CMOC's programs set the stack's size, then call INILIB, main and exit. A cartridge does more
// first.
static bool find_c_start(wv_image *image, uint16_t *address) {
    enum { ANY = WV_ANY_BYTE, REACH = 64 };
    static const wv_wanted_byte start[] = {0xCC, ANY, ANY,  LBSR, ANY,  ANY, LBSR,
                                           ANY,  ANY, 0x34, 0x06, LBSR, ANY, ANY};
    for (int i = 0; i < REACH; i++) {
        *address = (uint16_t)(image->program->entry + i);
        if (wv_image_has_at(image, (wv_pattern){start, sizeof start / sizeof start[0]}, *address)) {
            return true;
        }
    }
    return false;
}

// These few names are all that the binary alone gives.
static void add_c_start(wv_finder *self, uint16_t start) {
    static const struct {
        const char *name;
        uint16_t call;
    } callees[] = {{"INILIB", 3}, {"main", 6}, {"exit", 11}};
    for (size_t i = 0; i < sizeof callees / sizeof callees[0]; i++) {
        const uint8_t *call = self->image->bytes + start + callees[i].call;
        uint16_t goal = (uint16_t)(start + callees[i].call + 3 + (call[1] << 8 | call[2]));
        wv_symbol symbol = {.name = callees[i].name, .value = goal, .kind = WV_SYMBOL_UNKNOWN};
        self->failed |= wv_symbols_add(self->symbols, &symbol) != WV_OK;
    }
    self->symbols->has_c = true;
    wv_note(self, self->program_path,
            &(wv_error){
                0, "for the names and lines of this C program, build it with cmoc --intermediate"});
}

// cmoc --intdir puts the map in a folder of the user's choice.
static bool try_folders(wv_finder *self, search *state, wv_span names) {
    wv_span program = wv_span_of(self->program_path);
    while (!wv_span_is_empty(names)) {
        wv_span name = wv_take_until(&names, '\0');
        wv_path folder = wv_make_path(wv_folder_of(program), name, "/");
        wv_path path = wv_make_path(wv_span_of(folder.text), wv_stem_of(program), ".map");
        if (!wv_span_is_empty(name) && *name.start != '.' && try_file(self, state, path.text)) {
            return true;
        }
    }
    return false;
}

static bool try_the_rest(wv_finder *self, search *state, bool is_c) {
    const wv_load_options *options = self->options;
    wv_path folder =
        wv_make_path(wv_folder_of(wv_span_of(self->program_path)), wv_span_of("."), "");
    void *names = NULL;
    size_t size = 0;
    wv_error reason;
    bool is_added = false;
    if (self->image != NULL && options->list != NULL &&
        options->list(options->user, folder.text, &names, &size, &reason) == WV_OK) {
        wv_span all = size > 0 ? (wv_span){names, (char *)names + size} : wv_span_of("");
        is_added =
            (is_c && try_folders(self, state, all)) || wv_add_objects(self, all, &state->used);
        free(names);
    }
    if (is_added || state->module.bytes == NULL) {
        return is_added;
    }
    state->used = state->module.path;
    is_added = wv_take_read(self, wv_add_lone_module(self, &state->module, &reason),
                            state->used.text, &reason);
    wv_close_symbol_file(&state->module);
    return is_added;
}

// As if a file of a disk or tape lay beside the image, in lower case and then in capitals.
static bool try_name_on_media(wv_finder *self, search *state, bool is_c) {
    const char *image_path = self->program_path;
    const char *name = self->options->name_on_media;
    wv_span folder = wv_folder_of(wv_span_of(image_path));
    bool is_added = false;
    for (int is_upper = 0; name != NULL && is_upper < 2 && !is_added; is_upper++) {
        wv_path path = wv_make_path(folder, wv_span_of(""), name);
        for (char *at = path.text + (*path.text != '\0' ? wv_span_length(folder) : 0); *at != '\0';
             at++) {
            char lower = (char)(*at == '/' || *at == '\\' ? '_' : wv_to_lower(*at));
            *at = (char)(is_upper ? wv_to_upper(lower) : lower);
        }
        wv_span stem = wv_stem_of(wv_span_of(path.text));
        if (!wv_span_is_empty(stem) && !wv_spans_equal(stem, wv_stem_of(wv_span_of(image_path)))) {
            self->program_path = path.text;
            is_added = try_candidates(self, state) || try_the_rest(self, state, is_c);
            self->program_path = image_path;
        }
    }
    return is_added;
}

static void add_beside(wv_finder *self, char **used) {
    search *state = calloc(1, sizeof *state);
    uint16_t start = 0;
    bool is_c = self->image != NULL && find_c_start(self->image, &start);
    if (state == NULL) {
        self->failed = true;
        return;
    }
    if (try_candidates(self, state) || try_the_rest(self, state, is_c) ||
        try_name_on_media(self, state, is_c) || wv_add_nearby(self, &state->used)) {
        free(*used);
        *used = malloc(strlen(state->used.text) + 1);
        self->failed |= *used == NULL;
        if (*used != NULL) {
            memcpy(*used, state->used.text, strlen(state->used.text) + 1);
        }
    } else if (is_c && self->image != NULL) {
        add_c_start(self, start);
    }
    wv_close_symbol_file(&state->stale);
    wv_close_symbol_file(&state->module);
    free(state);
}

// Named by the user

static wv_status open_named(const wv_finder *self, const char *path, wv_symbol_file *file,
                            wv_error *error) {
    size_t size;
    wv_error problem = {0};
    file->path = wv_make_path(wv_span_of(""), wv_span_of(path), "");
    wv_status status =
        self->options->read(self->options->user, path, &file->bytes, &size, &problem);
    if (status != WV_OK) {
        file->bytes = NULL;
        return wv_fail(error, status, 0, "%s",
                       *problem.message != '\0' ? problem.message : "the file cannot be read");
    }
    return wv_draft_read(&file->draft, file->bytes, size, error);
}

// A module's listing needs a map. If none was named, there may be one beside the program.
static wv_status add_named_module(wv_finder *self, wv_symbol_file *listing, bool *has_map,
                                  wv_error *error) {
    wv_status status = WV_OK;
    for (size_t i = 0; i < CANDIDATE_COUNT && !*has_map; i++) {
        wv_path path = candidate_path(self->program_path, i);
        wv_symbol_file map = {.bytes = NULL};
        *has_map = wv_word_is(wv_span_of(extensions[i / 2]), ".map") &&
                   wv_open_if_there(self, path.text, &map) && map.draft.kind == WV_DRAFT_LINK_MAP;
        status = *has_map ? add_file(self, &map, false, error) : status;
        wv_close_symbol_file(&map);
    }
    return status != WV_OK || listing->is_used ? status : wv_add_lone_module(self, listing, error);
}

static wv_status add_named(wv_finder *self, const char **failed_path, wv_error *error) {
    const char *const *paths = self->options->symbol_files;
    size_t count = self->options->symbol_file_count;
    self->named = calloc(count, sizeof *self->named);
    wv_status status = self->named != NULL ? WV_OK : WV_ERROR_MEMORY;
    bool has_map = false;
    for (size_t i = 0; i < count && status == WV_OK; i++) {
        *failed_path = paths[i];
        status = open_named(self, paths[i], &self->named[i], error);
        has_map |= self->named[i].draft.kind == WV_DRAFT_LINK_MAP;
    }
    static const wv_draft_kind order[] = {WV_DRAFT_LISTING, WV_DRAFT_LINK_MAP, WV_DRAFT_MODULE,
                                          WV_DRAFT_MAP, WV_DRAFT_EQUATES};
    for (size_t step = 0; step < count * (sizeof order / sizeof order[0]) && status == WV_OK;
         step++) {
        wv_symbol_file *file = &self->named[step % count];
        if (file->draft.kind == order[step / count] && !file->is_used) {
            *failed_path = paths[step % count];
            status = file->draft.kind == WV_DRAFT_MODULE
                         ? add_named_module(self, file, &has_map, error)
                         : add_file(self, file, true, error);
        }
    }
    for (size_t i = 0; self->named != NULL && i < count; i++) {
        wv_close_symbol_file(&self->named[i]);
    }
    free(self->named);
    return status;
}

wv_status wv_load_symbols(const char *path, const wv_load_options *options, wv_symbols *symbols,
                          wv_loaded *loaded, wv_error *error) {
    wv_finder self = {.options = options, .program_path = path, .symbols = symbols};
    loaded->failed_path = path;
    wv_status status =
        loaded->assembly != NULL ? wv_symbols_add_assembly(symbols, loaded->assembly) : WV_OK;
    bool has_files = options->symbol_file_count > 0 || loaded->assembly == NULL;
    if (status == WV_OK && has_files && loaded->program != NULL) {
        self.image = wv_image_create(loaded->program);
        status = self.image != NULL ? WV_OK : WV_ERROR_MEMORY;
    }
    if (self.image != NULL) {
        self.image->may_be_part = options->name_on_media != NULL;
    }
    if (status == WV_OK && options->symbol_file_count > 0) {
        status = add_named(&self, &loaded->failed_path, error);
    } else if (status == WV_OK && has_files) {
        add_beside(&self, &loaded->symbol_path);
    }
    free(self.image);
    return self.failed || status == WV_ERROR_MEMORY
               ? wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY))
               : status;
}
