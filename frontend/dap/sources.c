// Matches the files that the symbols name with those on this computer. A file that is not there,
// such as the built-in engine's source, is put together from the lines that the symbols have.
#include "cli/files.h"
#include "dap/adapter.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_LINES = 1000000 };

static source_entry *entry_named(const adapter *self, const char *name) {
    for (size_t i = self->source_count; i-- > 0;) {
        if (self->sources[i].name == name || strcmp(self->sources[i].name, name) == 0) {
            return &self->sources[i];
        }
    }
    return NULL;
}

// Takes over `path`. Links are kept where they can be, since the editor knows a file by its path.
static char *if_it_exists(char *path) {
    struct stat file;
    bool exists = stat(path, &file) == 0 && S_ISREG(file.st_mode);
    if (exists && *path == '/' && strstr(path, "/.") == NULL) {
        return path;
    }
    char *real = exists ? realpath(path, NULL) : NULL;
    free(path);
    return real;
}

// A listing names its files from where the build ran: often the program's folder or the one above.
static char *find_file(const char *program, const char *name) {
    int folder = program != NULL ? (int)(path_name(program) - program) : 0;
    char *path = if_it_exists(format_text("%.*s%s", *name == '/' ? 0 : folder, program, name));
    const char *const others[][2] = {{"../", name}, {"", path_name(name)}};
    if (path == NULL) {
        path = if_it_exists(format_text("%s", name));
    }
    for (size_t i = 0; path == NULL && i < sizeof others / sizeof others[0]; i++) {
        path = if_it_exists(format_text("%.*s%s%s", folder, program, others[i][0], others[i][1]));
    }
    return path;
}

void forget_sources(adapter *self) {
    for (size_t i = 0; i < self->source_count; i++) {
        free(self->sources[i].path);
    }
    free(self->sources);
    self->sources = NULL;
    self->source_count = 0;
}

static void add_source(adapter *self, const char *name, bool is_system) {
    if (entry_named(self, name) != NULL) {
        return;
    }
    const char *program = self->settings.session.file != NULL ? self->settings.session.file : "";
    bool is_built_in = is_system || strncmp(name, "roms/", 5) == 0;
    self->sources =
        allocated(realloc(self->sources, (self->source_count + 1) * sizeof *self->sources));
    self->sources[self->source_count++] = (source_entry){
        name, is_built_in ? if_it_exists(format_text("%s", name)) : find_file(program, name)};
}

void find_sources(adapter *self) {
    forget_sources(self);
    const wv_source_line *line;
    for (size_t i = 0; (line = wv_symbols_get_line(self->program->symbols, i)) != NULL; i++) {
        add_source(self, line->file, line->is_system);
        if (line->use_number != 0) {
            add_source(self, line->use_file, line->is_system);
        }
    }
}

void set_source_of_use(const adapter *self, json_t *object, const wv_source_line *line) {
    set_source(self, object, &(wv_source_line){.file = line->use_file, .number = line->use_number});
}

void set_source(const adapter *self, json_t *object, const wv_source_line *line) {
    const source_entry *entry = line != NULL ? entry_named(self, line->file) : NULL;
    if (entry == NULL) {
        return;
    }
    const char *name = path_name(entry->path != NULL ? entry->path : entry->name);
    json_t *source = json_pack("{so}", "name", text_json(*name != '\0' ? name : "listing"));
    if (entry->path != NULL) {
        json_object_set_new(source, "path", text_json(entry->path));
    } else {
        json_object_set_new(source, "sourceReference", json_integer(entry - self->sources + 1));
    }
    json_object_set_new(object, "source", source);
    json_object_set_new(object, "line",
                        json_integer((json_int_t)line->number - 1 + self->line_base));
}

static const source_entry *entry_referred_to(adapter *self, const json_t *object) {
    json_int_t reference = number_argument(self, object, "sourceReference", 0);
    return reference > 0 && (size_t)reference <= self->source_count ? &self->sources[reference - 1]
                                                                    : NULL;
}

const char *source_name(adapter *self, const json_t *source) {
    const source_entry *referred = entry_referred_to(self, source);
    const char *path = text_argument(self, source, "path", "");
    if (referred != NULL || *path == '\0') {
        return referred != NULL ? referred->name : NULL;
    }
    source_entry *found = NULL;
    for (size_t i = 0; i < self->source_count; i++) {
        source_entry *entry = &self->sources[i];
        if (entry->path != NULL
                ? is_same_file(entry->path, path)
                : found == NULL && strcmp(path_name(entry->name), path_name(path)) == 0) {
            found = entry;
        }
    }
    if (found != NULL && *path == '/') { // from now on it goes by the editor's own name for it
        free(found->path);
        found->path = format_text("%s", path);
    }
    return found != NULL ? found->name : NULL;
}

json_t *on_source(adapter *self, const json_t *arguments) {
    const source_entry *entry = entry_referred_to(self, json_object_get(arguments, "source"));
    entry = entry != NULL ? entry : entry_referred_to(self, arguments);
    if (entry == NULL) {
        return refuse(self, "there is no such source");
    }
    const char **texts = allocated(calloc(MOST_LINES + 1, sizeof *texts));
    uint32_t last = 0;
    const wv_source_line *line;
    for (size_t i = 0; (line = wv_symbols_get_line(self->program->symbols, i)) != NULL; i++) {
        if (line->number <= MOST_LINES && strcmp(line->file, entry->name) == 0) {
            texts[line->number] = line->text;
            last = line->number > last ? line->number : last;
        }
    }
    char *content;
    size_t size;
    FILE *stream = allocated(open_memstream(&content, &size));
    for (uint32_t number = 1; number <= last; number++) {
        char *text = format_text("%s", texts[number] != NULL ? texts[number] : "");
        for (char *tab = text; (tab = strchr(tab, '\t')) != NULL;) {
            *tab = ' ';
        }
        print_safely(stream, text);
        fputc('\n', stream);
        free(text);
    }
    fclose(stream);
    json_t *body = json_pack("{ss}", "content", allocated(content));
    free(content);
    free(texts);
    return body;
}
