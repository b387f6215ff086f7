// Notices when the files that a program was made from change.
#ifndef WINDOW_HOST_WATCHER_H
#define WINDOW_HOST_WATCHER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Starts zeroed.
typedef struct watcher {
    struct watched_file {
        char *path;
        uint64_t stamp;
    } * files;
    size_t count, capacity;
    bool settling;
} watcher;

// Watches a file from its present state on. It need not exist, and may be watched already.
void watcher_add(watcher *watch, const char *path);
void watcher_clear(watcher *watch);

// True once for each change, at the first call to find that the files have stopped changing: an
// editor or a build may be half way through writing them.
bool watcher_poll(watcher *watch);

#endif
