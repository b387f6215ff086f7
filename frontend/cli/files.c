#include "cli/files.h"

#include "cli/messages.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_READ_SIZE = 1 << 16,
    MAX_OPEN_OUTPUTS = 512,
};

static char **inputs;
static size_t input_count;

// Copies of the outputs that have a temporary file. A signal handler reads them.
static volatile output_file unfinished[MAX_OPEN_OUTPUTS];

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot != NULL && dot != name ? dot : strchr(name, '\0');
}

// Inputs

const char *input_path(size_t index) {
    return index < input_count ? inputs[index] : NULL;
}

static void remember_input(const char *path) {
    for (size_t i = 0; i < input_count; i++) {
        if (strcmp(inputs[i], path) == 0) {
            return;
        }
    }
    inputs = allocated(realloc(inputs, (input_count + 1) * sizeof *inputs));
    inputs[input_count++] = allocated(strdup(path));
}

static int read_stream(FILE *stream, size_t limit, file_contents *contents) {
    for (size_t capacity = FIRST_READ_SIZE;; capacity *= 2) {
        contents->bytes = allocated(realloc(contents->bytes, capacity + 1));
        errno = 0;
        contents->size +=
            fread(contents->bytes + contents->size, 1, capacity - contents->size, stream);
        contents->bytes[contents->size] = '\0';
        if (ferror(stream)) {
            return errno != 0 ? errno : EIO;
        }
        if (contents->size > limit) {
            return EFBIG;
        }
        if (contents->size < capacity) {
            return 0;
        }
    }
}

int read_file_quietly(const char *path, size_t limit, file_contents *contents) {
    *contents = (file_contents){0};
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        return errno;
    }
    struct stat status;
    bool is_regular = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
    if (is_regular) {
        remember_input(path);
    }
    bool too_large = is_regular && (uintmax_t)status.st_size > limit;
    int problem = too_large ? EFBIG : read_stream(stream, limit, contents);
    fclose(stream);
    if (problem != 0) {
        free(contents->bytes);
        *contents = (file_contents){0};
    }
    return problem;
}

bool read_file(const char *path, size_t limit, file_contents *contents) {
    int problem = read_file_quietly(path, limit, contents);
    if (problem == EFBIG) {
        bool whole = limit % MEBIBYTE == 0;
        return report("%s: the file is too large; the limit is %zu %s", path,
                      whole ? limit / MEBIBYTE : limit, whole ? "MiB" : "bytes");
    }
    return problem == 0 || report("%s: %s", path, strerror(problem));
}

// Outputs

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_input(const struct stat *file) {
    for (size_t i = 0; i < input_count; i++) {
        struct stat input;
        if (stat(inputs[i], &input) == 0 && same_file(&input, file)) {
            return true;
        }
    }
    return false;
}

static bool is_standard_output(const struct stat *file) {
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && same_file(&standard, file);
}

static void remove_unfinished(void) {
    for (size_t i = 0; i < MAX_OPEN_OUTPUTS; i++) {
        if (unfinished[i].temporary != NULL) {
            unlink(unfinished[i].temporary);
        }
    }
}

static void remove_unfinished_and_die(int number) {
    remove_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

static void clean_up_at_exit(void) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXFSZ};
    static bool arranged;
    if (arranged) {
        return;
    }
    arranged = true;
    atexit(remove_unfinished);
    for (size_t i = 0; i < sizeof fatal / sizeof fatal[0]; i++) {
        struct sigaction current;
        if (sigaction(fatal[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL) {
            signal(fatal[i], remove_unfinished_and_die);
        }
    }
}

// The entry for `target`, or for NULL a free one. NULL if there is none.
static volatile output_file *find_unfinished(const char *target) {
    for (size_t i = 0; i < MAX_OPEN_OUTPUTS; i++) {
        const char *other = unfinished[i].target;
        if (other == NULL || target == NULL ? other == target : strcmp(other, target) == 0) {
            return &unfinished[i];
        }
    }
    return NULL;
}

// The one spelling of a file's path, past any links, so that a link is written through.
static char *resolve_path(const char *path) {
    char *resolved = realpath(path, NULL);
    if (resolved != NULL || errno != ENOENT) {
        return resolved;
    }
    const char *name = path_name(path);
    char *folder = format_text("%.*s.", (int)(name - path), path);
    char *resolved_folder = realpath(folder, NULL);
    if (resolved_folder != NULL) {
        resolved = format_text("%s/%s", resolved_folder, name);
    }
    free(resolved_folder);
    free(folder);
    return resolved;
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool open_temporary(output_file *output, mode_t mode) {
    output->target = resolve_path(output->path);
    if (output->target == NULL) {
        return report("%s: %s", output->path, strerror(errno));
    }
    volatile output_file *entry = find_unfinished(NULL);
    if (entry == NULL || find_unfinished(output->target) != NULL) {
        return report("%s: %s", output->path,
                      entry == NULL ? "too many outputs" : "two outputs have this name");
    }
    clean_up_at_exit();
    int folder_length = (int)(path_name(output->target) - output->target);
    char *temporary = format_text("%.*s.wyvern-XXXXXX", folder_length, output->target);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        report("%s: %s", output->path, strerror(errno));
        free(temporary);
        return false;
    }
    fchmod(descriptor, mode); // some file systems have no modes
    output->temporary = temporary;
    output->stream = allocated(fdopen(descriptor, "wb"));
    *entry = *output;
    return true;
}

static bool open_stream(output_file *output) {
    const char *path = output->path;
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (exists && is_input(&file)) {
        return report("%s: this is an input of the command, so it will not be overwritten", path);
    }
    if (strcmp(path, "-") == 0 || (exists && is_standard_output(&file))) {
        output->stream = stdout;
        return true;
    }
    if (exists && !S_ISREG(file.st_mode)) {
        output->stream = fopen(path, "wb");
        return output->stream != NULL || report("%s: %s", path, strerror(errno));
    }
    if (exists && access(path, W_OK) != 0) {
        return report("%s: %s", path, strerror(errno));
    }
    return open_temporary(output, exists ? file.st_mode & 0777 : new_file_mode());
}

bool output_open(output_file *output, const char *path) {
    *output = (output_file){.path = allocated(strdup(path))};
    if (open_stream(output)) {
        return true;
    }
    output_discard(output);
    return false;
}

static bool close_stream(output_file *output) {
    FILE *stream = output->stream;
    output->stream = NULL;
    if (stream == NULL) {
        return true;
    }
    bool whole = !ferror(stream);
    return (stream == stdout ? fflush(stream) : fclose(stream)) == 0 && whole;
}

static void release(output_file *output) {
    if (output->temporary != NULL) {
        *find_unfinished(output->target) = (output_file){0};
    }
    free(output->path);
    free(output->target);
    free(output->temporary);
    *output = (output_file){0};
}

bool output_commit(output_file *output) {
    if (close_stream(output) &&
        (output->temporary == NULL || rename(output->temporary, output->target) == 0)) {
        release(output);
        return true;
    }
    report("%s: cannot write: %s", output->path, strerror(errno));
    output_discard(output);
    return false;
}

void output_discard(output_file *output) {
    close_stream(output);
    if (output->temporary != NULL) {
        unlink(output->temporary);
    }
    release(output);
}

bool write_file(const char *path, const void *bytes, size_t size) {
    output_file output;
    if (!output_open(&output, path)) {
        return false;
    }
    if (size > 0) {
        fwrite(bytes, 1, size, output.stream);
    }
    return output_commit(&output);
}
