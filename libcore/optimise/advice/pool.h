// Memory that is all freed at once. If it runs out, control leaves through `escape`.
#ifndef WV_OPTIMISE_ADVICE_POOL_H
#define WV_OPTIMISE_ADVICE_POOL_H

#include "support/compiler.h"

#include <setjmp.h>
#include <stddef.h>

typedef struct wv_pool {
    jmp_buf *escape;
    struct wv_pool_block *blocks;
    char *spare;
    size_t spare_size;
} wv_pool;

// Zeroed, and never NULL.
void *wv_pool_take(wv_pool *pool, size_t size);
#define NEW(pool, type, count) ((type *)wv_pool_take(pool, sizeof(type) * (size_t)(count)))

char *wv_pool_copy(wv_pool *pool, const char *start, size_t size);
WV_PRINTF(2, 3) char *wv_pool_print(wv_pool *pool, const char *format, ...);

// The pool may then be used again.
void wv_pool_empty(wv_pool *pool);

// A growing array, which starts as {0}. Adding to it may move its items.
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }
// NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers
#define ADD(pool, list)                                                                            \
    ((list).items = wv_pool_grow(pool, (list).items, (list).count, sizeof *(list).items),          \
     &(list).items[(list).count++])
// NOLINTEND(bugprone-sizeof-expression)
void *wv_pool_grow(wv_pool *pool, void *items, size_t count, size_t item_size);

#endif
