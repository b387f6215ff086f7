#include "cli/files.h"
#include "cli/messages.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OPEN_OUTPUTS = 512 };

// Copies of the outputs that have a temporary file. A signal handler reads them.
static volatile output_file unfinished[MAX_OPEN_OUTPUTS];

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
    if (exists && S_ISREG(file.st_mode) && is_input(path)) {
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

bool check_output(const char *path) {
    struct stat file;
    if (stat(path, &file) == 0 && S_ISFIFO(file.st_mode)) {
        return true; // its reader would take a trial for the real thing
    }
    output_file trial;
    bool ok = output_open(&trial, path);
    output_discard(&trial);
    return ok;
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

bool output_commit_all(output_file *outputs, size_t count) {
    output_file *failed = NULL;
    for (output_file *at = outputs; failed == NULL && at < outputs + count; at++) {
        failed = close_stream(at) ? NULL : at;
    }
    for (output_file *at = outputs; failed == NULL && at < outputs + count; at++) {
        if (at->temporary != NULL && rename(at->temporary, at->target) != 0) {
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
    return failed == NULL;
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
