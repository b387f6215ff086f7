// Arrays on the heap. As in the rest of the program, a failed allocation ends it with a message.
#ifndef WINDOW_MEMORY_H
#define WINDOW_MEMORY_H

#include "cli/messages.h"

#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Zeroed.
static inline void *allocate(size_t count, size_t size) {
    return allocated(calloc(count > 0 ? count : 1, size));
}

static inline void *reserve_items(void *items, size_t *capacity, size_t count, size_t size) {
    if (items != NULL && count <= *capacity) {
        return items;
    }
    *capacity = count + count / 2 + 1;
    return allocated(realloc(items, *capacity * size));
}

// Makes room for `count` items.
#define RESERVE(items, capacity, count)                                                            \
    ((items) = reserve_items(items, &(capacity), count, sizeof *(items)))

#endif
