#include "cli/extensions.h"
#include "cli/files.h"
#include "cli/messages.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OPEN_OUTPUTS = 512, MAX_LINKS = 40 };

// Copies of the outputs that have a temporary file. A signal handler reads them.
static volatile output_file unfinished[MAX_OPEN_OUTPUTS];

// Outputs that will be written later. Each belongs to the option whose text `path` points into.
static struct reservation {
    const char *path;
    char *target;
} reserved[MAX_OPEN_OUTPUTS];
static size_t reserved_count;

static bool is_standard_output(const struct stat *file) {
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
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

// The one spelling of a file's path, past any links, so that a link is written through even if it
// leads to no file yet.
static char *resolve_path(const char *path, unsigned links) {
    char *resolved = realpath(path, NULL);
    if (resolved != NULL || errno != ENOENT) {
        return resolved;
    }
    const char *name = path_name(path);
    char *folder = format_text("%.*s.", (int)(name - path), path);
    char *resolved_folder = realpath(folder, NULL);
    char link[PATH_MAX] = "";
    if (resolved_folder != NULL && links < MAX_LINKS && readlink(path, link, sizeof link - 1) > 0) {
        char *next =
            link[0] == '/' ? format_text("%s", link) : format_text("%s/%s", resolved_folder, link);
        resolved = resolve_path(next, links + 1);
        free(next);
    } else if (resolved_folder != NULL) {
        resolved = format_text("%s/%s", resolved_folder, name);
    }
    free(resolved_folder);
    free(folder);
    return resolved;
}

static const struct reservation *find_reservation(const char *path, const char *target) {
    for (size_t i = 0; i < reserved_count; i++) {
        if (reserved[i].path == path ||
            (target != NULL && strcmp(reserved[i].target, target) == 0)) {
            return &reserved[i];
        }
    }
    return NULL;
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool open_temporary(output_file *output, mode_t mode, bool is_reserved) {
    output->target = resolve_path(output->path, 0);
    if (output->target == NULL) {
        return report("%s: %s", output->path, strerror(errno));
    }
    volatile output_file *entry = find_unfinished(NULL);
    if (entry == NULL || find_unfinished(output->target) != NULL ||
        (!is_reserved && find_reservation(NULL, output->target) != NULL)) {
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

static bool open_stream(output_file *output, bool is_reserved) {
    const char *path = output->path;
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (exists && S_ISREG(file.st_mode) && !is_reserved && !output->replaces_input &&
        is_input(path)) {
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
    return open_temporary(output, exists ? file.st_mode & 0777 : new_file_mode(), is_reserved);
}

static bool open_output(output_file *output, const char *path, bool replaces_input) {
    *output = (output_file){.path = allocated(strdup(path)), .replaces_input = replaces_input};
    if (open_stream(output, find_reservation(path, NULL) != NULL)) {
        return true;
    }
    output_discard(output);
    return false;
}

bool output_open(output_file *output, const char *path) {
    return open_output(output, path, false);
}

bool output_open_over_input(output_file *output, const char *path) {
    return open_output(output, path, true);
}

static bool reserve(const char *path, const char *formats, bool replaces_input) {
    if (path == NULL || find_reservation(path, NULL) != NULL) {
        return true;
    }
    struct stat file;
    if (stat(path, &file) == 0 && S_ISFIFO(file.st_mode)) {
        return check_extension(path, formats); // its reader would take a trial for the real thing
    }
    output_file trial;
    bool ok = open_output(&trial, path, replaces_input) && check_extension(path, formats);
    if (ok && trial.target != NULL && reserved_count < MAX_OPEN_OUTPUTS) {
        reserved[reserved_count++] = (struct reservation){path, allocated(strdup(trial.target))};
    }
    output_discard(&trial);
    return ok;
}

bool reserve_output(const char *path, const char *formats) {
    return reserve(path, formats, false);
}

bool reserve_output_over_input(const char *path, const char *formats) {
    return reserve(path, formats, true);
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

// A reload may have made an input of the file since it was reserved. Both are then kept.
static bool put_in_place(const output_file *output) {
    if (output->replaces_input || !is_input(output->target)) {
        return rename(output->temporary, output->target) == 0;
    }
    const char *extension = path_extension(output->target);
    char *spare = NULL;
    for (unsigned number = 1; spare == NULL || access(spare, F_OK) == 0; number++) {
        free(spare);
        spare = format_text("%.*s-%u%s", (int)(extension - output->target), output->target, number,
                            extension);
    }
    bool ok = rename(output->temporary, spare) == 0;
    if (ok) {
        report("%s: this has become an input, so the output is in %s", output->path,
               path_name(spare));
    }
    free(spare);
    return ok;
}

bool output_commit_all(output_file *outputs, size_t count) {
    output_file *failed = NULL;
    bool is_well_named = true;
    for (output_file *at = outputs; failed == NULL && at < outputs + count; at++) {
        failed = close_stream(at) ? NULL : at;
        is_well_named &=
            failed != NULL || at->temporary == NULL || check_content(at->path, at->temporary);
    }
    for (output_file *at = outputs; failed == NULL && is_well_named && at < outputs + count; at++) {
        if (at->temporary != NULL && !put_in_place(at)) {
            failed = at;
        } else {
            release(at);
        }
    }
    if (failed != NULL) {
        report("%s: cannot write: %s", failed->path, strerror(errno));
    }
    for (size_t i = 0; i < count; i++) {
        output_discard(&outputs[i]);
    }
    return failed == NULL && is_well_named;
}

bool output_commit(output_file *output) {
    return output_commit_all(output, 1);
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
