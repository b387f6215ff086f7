#include "optimise/advice/pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 1 << 16, FIRST_CAPACITY = 4 };

typedef struct wv_pool_block {
    struct wv_pool_block *next;
    max_align_t bytes[];
} block;

static char *add_block(wv_pool *pool, size_t size) {
    block *added = calloc(1, sizeof *added + size);
    if (added == NULL) {
        longjmp(*pool->escape, 1);
    }
    added->next = pool->blocks;
    pool->blocks = added;
    return (char *)added->bytes;
}

void *wv_pool_take(wv_pool *pool, size_t size) {
    size = (size / _Alignof(max_align_t) + 1) * _Alignof(max_align_t);
    if (size > BLOCK_SIZE / 4) {
        return add_block(pool, size);
    }
    if (size > pool->spare_size) {
        pool->spare = add_block(pool, BLOCK_SIZE);
        pool->spare_size = BLOCK_SIZE;
    }
    pool->spare_size -= size;
    return pool->spare + pool->spare_size;
}

char *wv_pool_copy(wv_pool *pool, const char *start, size_t size) {
    return memcpy(wv_pool_take(pool, size + 1), start, size);
}

char *wv_pool_print(wv_pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = wv_pool_take(pool, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void wv_pool_empty(wv_pool *pool) {
    while (pool->blocks != NULL) {
        block *next = pool->blocks->next;
        free(pool->blocks);
        pool->blocks = next;
    }
    *pool = (wv_pool){.escape = pool->escape};
}

// A list is full whenever its count is a power of two.
void *wv_pool_grow(wv_pool *pool, void *items, size_t count, size_t item_size) {
    if (count == 0) {
        return wv_pool_take(pool, FIRST_CAPACITY * item_size);
    }
    if (count < FIRST_CAPACITY || (count & (count - 1)) != 0) {
        return items;
    }
    return memcpy(wv_pool_take(pool, 2 * count * item_size), items, count * item_size);
}
