#include "cli/files.h"
#include "cli/messages.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uthash.h>

enum { FIRST_READ_SIZE = 1 << 16 };

typedef struct input {
    char *path;
    file_contents piped; // a pipe cannot be read twice, so what came from it is kept
    bool is_watched;
    UT_hash_handle hh;
} input;

static input *inputs;
static const char **watched;
static size_t watched_count;

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot != NULL && dot != name ? dot : strchr(name, '\0');
}

const char *input_path(size_t index) {
    return index < watched_count ? watched[index] : NULL;
}

void forget_inputs(void) {
    for (input *known = inputs; known != NULL; known = known->hh.next) {
        known->is_watched = false;
    }
    watched_count = 0;
}

bool is_same_file(const char *path, const char *other) {
    struct stat files[2];
    return other != NULL && stat(path, &files[0]) == 0 && stat(other, &files[1]) == 0 &&
           files[0].st_dev == files[1].st_dev && files[0].st_ino == files[1].st_ino;
}

bool is_input(const char *path) {
    const input *known = inputs;
    while (known != NULL && !is_same_file(path, known->path)) {
        known = known->hh.next;
    }
    return known != NULL;
}

static input *remember(const char *path) {
    input *known;
    HASH_FIND_STR(inputs, path, known);
    if (known == NULL) {
        known = allocated(calloc(1, sizeof *known));
        known->path = allocated(strdup(path));
        HASH_ADD_KEYPTR(hh, inputs, known->path, strlen(known->path), known);
    }
    return known;
}

static void watch(input *known) {
    if (!known->is_watched) {
        known->is_watched = true;
        watched = allocated(realloc(watched, (watched_count + 1) * sizeof *watched));
        watched[watched_count++] = known->path;
    }
}

void remember_input(const char *path) {
    watch(remember(path));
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

static int read_path(const char *path, size_t limit, file_contents *contents) {
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        return errno;
    }
    int problem = read_stream(stream, limit, contents);
    fclose(stream);
    if (problem != 0) {
        free(contents->bytes);
        *contents = (file_contents){0};
    }
    return problem;
}

int read_file_quietly(const char *path, size_t limit, file_contents *contents) {
    *contents = (file_contents){0};
    input *known = remember(path);
    struct stat file = {0};
    if (stat(path, &file) != 0 || !S_ISFIFO(file.st_mode)) {
        watch(known);
        return (uintmax_t)file.st_size > limit ? EFBIG : read_path(path, limit, contents);
    }
    int problem = known->piped.bytes == NULL ? read_path(path, limit, &known->piped) : 0;
    if (known->piped.bytes != NULL) {
        contents->size = known->piped.size;
        contents->bytes = allocated(malloc(contents->size + 1));
        memcpy(contents->bytes, known->piped.bytes, contents->size + 1);
    }
    return problem;
}

bool read_file_start(const char *path, void *bytes, size_t size) {
    struct stat file;
    FILE *stream = stat(path, &file) == 0 && S_ISREG(file.st_mode) ? fopen(path, "rb") : NULL;
    if (stream == NULL) {
        return false;
    }
    bool is_read = fread(bytes, size, 1, stream) == 1;
    fclose(stream);
    return is_read;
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
