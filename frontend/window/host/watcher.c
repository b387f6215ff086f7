#include "window/host/watcher.h"

#include "window/memory.h"

#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define NANOSECONDS(status) ((status).st_ctimensec)
#else
#define NANOSECONDS(status) ((status).st_ctim.tv_nsec)
#endif

// Differs whenever the file is written, replaced or removed.
static uint64_t stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    uint64_t changed = (uint64_t)status.st_ctime * 1000000000 + (uint64_t)NANOSECONDS(status);
    return changed + (uint64_t)status.st_size + ((uint64_t)status.st_ino << 32);
}

void watcher_add(watcher *watch, const char *path) {
    for (size_t i = 0; i < watch->count; i++) {
        if (strcmp(watch->files[i].path, path) == 0) {
            return;
        }
    }
    RESERVE(watch->files, watch->capacity, watch->count + 1);
    watch->files[watch->count++] = (struct watched_file){allocated(strdup(path)), stamp_of(path)};
}

void watcher_clear(watcher *watch) {
    for (size_t i = 0; i < watch->count; i++) {
        free(watch->files[i].path);
    }
    free(watch->files);
    *watch = (watcher){0};
}

bool watcher_poll(watcher *watch) {
    bool was_settling = watch->settling;
    watch->settling = false;
    for (size_t i = 0; i < watch->count; i++) {
        uint64_t stamp = stamp_of(watch->files[i].path);
        watch->settling |= stamp != watch->files[i].stamp;
        watch->files[i].stamp = stamp;
    }
    return was_settling && !watch->settling;
}
