// Where --apply puts the files of a project.
//
// In another folder, the new source gets a copy of every file that it includes. Beside the
// original, only those that change are copied, under new names, and the lines that include them
// follow suit.
#include "advise/advise.h"
#include "cli/files.h"
#include "cli/messages.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct copy {
    char *path;       // to write; NULL if the original will do
    const char *name; // for the lines that include it, if they must change
    bool drops_folder;
    char *text;
    size_t size;
} copy;

typedef struct project {
    const wv_advice *advice;
    const char *out;
    copy *copies;
} project;

static int folder_size(const char *path) {
    return (int)(path_name(path) - path);
}

static bool is_same_folder(const char *a, const char *b) {
    char *first = format_text("%.*s.", folder_size(a), a);
    char *second = format_text("%.*s.", folder_size(b), b);
    struct stat one, other;
    bool is_same = stat(first, &one) == 0 && stat(second, &other) == 0 &&
                   one.st_dev == other.st_dev && one.st_ino == other.st_ino;
    free(first);
    free(second);
    return is_same;
}

// gfx.asm becomes gfx-fast.asm, for fast.asm.
static void rename_beside(project *self, size_t index) {
    const char *path = self->advice->sources[index].path, *extension = path_extension(path);
    const char *stem = path_name(self->out);
    copy *made = &self->copies[index];
    made->path = format_text("%.*s-%.*s%s", (int)(strlen(path) - strlen(extension)), path,
                             (int)(strlen(stem) - strlen(path_extension(stem))), stem, extension);
    made->name = path_name(made->path);
}

static void place_in_folder(project *self, size_t index) {
    const char *first = self->advice->sources[0].path, *path = self->advice->sources[index].path;
    const char *within =
        strncmp(path, first, (size_t)folder_size(first)) == 0 ? path + folder_size(first) : path;
    copy *made = &self->copies[index];
    made->drops_folder = within[0] == '/' || strstr(within, "../") != NULL;
    within = made->drops_folder ? path_name(path) : within;
    made->path = format_text("%.*s%s", folder_size(self->out), self->out, within);
    made->name = made->drops_folder ? within : NULL;
}

// The file's name in a line that includes one, or NULL.
static const char *included_name(const char *line, size_t *size) {
    static const char *const directives[] = {"include", ".include", "use", "lib", "includebin"};
    const char *word = line + strcspn(line, " \t\r\n;*");
    word += strspn(word, " \t");
    size_t length = strcspn(word, " \t\r\n");
    for (size_t i = 0; i < sizeof directives / sizeof *directives; i++) {
        if (length == strlen(directives[i]) && strncasecmp(word, directives[i], length) == 0) {
            const char *name = word + length + strspn(word + length, " \t");
            bool is_quoted = *name == '"' || *name == '\'';
            *size = strcspn(name + is_quoted, is_quoted ? "\"'\r\n" : " \t\r\n,;");
            return name + is_quoted;
        }
    }
    return NULL;
}

// The source that a name leads to: the one whose path ends with most of it, nearest its includer.
static size_t source_named(const project *self, size_t includer, const char *name, size_t size) {
    const wv_advised_source *sources = self->advice->sources;
    size_t found = 0;
    for (size_t i = 1; i < self->advice->source_count; i++) {
        const char *path = sources[i].path;
        size_t length = strlen(path);
        if (length >= size && memcmp(path + length - size, name, size) == 0 &&
            (length == size || path[length - size - 1] == '/')) {
            size_t folder = (size_t)folder_size(sources[includer].path);
            bool is_beside =
                length == folder + size && !strncmp(path, sources[includer].path, folder);
            found = found == 0 || is_beside ? i : found;
        }
    }
    return found;
}

// Returns whether a line had to change.
static bool write_text(project *self, size_t index) {
    const wv_advised_source *from = &self->advice->sources[index];
    copy *made = &self->copies[index];
    free(made->text);
    FILE *text = allocated(open_memstream(&made->text, &made->size));
    const char *copied = from->text;
    for (const char *line = from->text; *line != '\0'; line += strspn(line, "\r\n")) {
        size_t size;
        const char *name = included_name(line, &size);
        const copy *other = &self->copies[name != NULL ? source_named(self, index, name, size) : 0];
        if (name != NULL && other->name != NULL) {
            const char *start = name + size;
            while (start > name && (other->drops_folder || start[-1] != '/')) {
                start--;
            }
            fwrite(copied, 1, (size_t)(start - copied), text);
            fputs(other->name, text);
            copied = name + size;
        }
        line += strcspn(line, "\r\n");
    }
    fwrite(copied, 1, (size_t)(from->text + from->size - copied), text);
    fclose(text);
    return copied != from->text;
}

static void plan(project *self) {
    const wv_advice *advice = self->advice;
    bool is_beside = is_same_folder(advice->sources[0].path, self->out);
    self->copies[0].path = format_text("%s", self->out);
    for (size_t i = 1; i < advice->source_count; i++) {
        if (!advice->sources[i].is_built_in && !is_beside) {
            place_in_folder(self, i);
        } else if (advice->sources[i].is_changed) {
            rename_beside(self, i);
        }
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = 0; i < advice->source_count; i++) {
            if (write_text(self, i) && self->copies[i].path == NULL) {
                rename_beside(self, i);
                has_grown = true;
            }
        }
    }
}

// The user has named only the main file, so another is replaced only along with that one.
static bool may_write(const copy *made, bool replaces_main) {
    FILE *old = replaces_main ? NULL : fopen(made->path, "rb"); // which makes it no input
    if (old == NULL) {
        return true;
    }
    size_t same = 0;
    while (same < made->size && fgetc(old) == (unsigned char)made->text[same]) {
        same++;
    }
    bool is_same = same == made->size && fgetc(old) == EOF;
    fclose(old);
    return is_same ||
           report("%s: --apply needs this name for an included file; move what is there, "
                  "or choose another folder",
                  made->path);
}

static void make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777); // if it fails, opening the file says why
        *slash = '/';
    }
}

bool write_new_sources(const wv_advice *advice, const char *path) {
    size_t count = advice->source_count, opened = 0;
    project self = {advice, path, allocated(calloc(count, sizeof(copy)))};
    output_file *outputs = allocated(calloc(count, sizeof *outputs));
    struct stat unused;
    bool replaces_main = stat(path, &unused) == 0, ok = true;
    plan(&self);
    for (size_t i = 0; ok && i < count; i++) {
        copy *made = &self.copies[i];
        if (made->path != NULL) {
            make_folders(made->path);
            ok = may_write(made, replaces_main) && output_open(&outputs[opened], made->path);
            if (ok) {
                fwrite(made->text, 1, made->size, outputs[opened++].stream);
            }
        }
    }
    ok = ok && output_commit_all(outputs, opened);
    for (size_t i = 0; i < count; i++) {
        if (ok && i > 0 && self.copies[i].path != NULL && advice->sources[i].is_changed) {
            report("wrote %s, for %s", self.copies[i].path, advice->sources[i].path);
        }
        output_discard(&outputs[i]);
        free(self.copies[i].path);
        free(self.copies[i].text);
    }
    free(outputs);
    free(self.copies);
    return ok;
}
