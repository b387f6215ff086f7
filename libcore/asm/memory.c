// Allocation that escapes when it fails, so that no caller has to check.
#include "asm/assembler.h"

#include <stdlib.h>

enum { BLOCK_SIZE = 1 << 16 };

typedef struct arena_block {
    struct arena_block *next;
    int64_t contents[];
} arena_block;

void *wv_asm_allocate(assembler *as, arena *from, size_t size) {
    size = (size | (sizeof(int64_t) - 1)) + 1;
    if (size > from->room) {
        size_t room = size > BLOCK_SIZE / 4 ? size : BLOCK_SIZE;
        arena_block *block = calloc(1, sizeof *block + room);
        if (block == NULL) {
            longjmp(as->escape, ESCAPE_MEMORY);
        }
        block->next = from->blocks;
        *from = (arena){block, (char *)block->contents, room};
    }
    from->free += size;
    from->room -= size;
    return from->free - size;
}

void wv_asm_free_arena(arena *memory) {
    while (memory->blocks != NULL) {
        arena_block *block = memory->blocks;
        memory->blocks = block->next;
        free(block);
    }
    *memory = (arena){0};
}

void *wv_asm_extend(assembler *as, wv_buffer *buffer, size_t size) {
    void *added = wv_buffer_extend(buffer, size);
    if (added == NULL) {
        longjmp(as->escape, ESCAPE_MEMORY);
    }
    return added;
}

void wv_asm_append(assembler *as, wv_buffer *buffer, wv_span text) {
    memcpy(wv_asm_extend(as, buffer, span_size(text)), text.start, span_size(text));
}

wv_span wv_asm_copy(assembler *as, arena *from, wv_span text) {
    char *copy = wv_asm_allocate(as, from, span_size(text) + 1);
    memcpy(copy, text.start, span_size(text));
    return (wv_span){copy, copy + span_size(text)};
}

void wv_asm_add_name(assembler *as, wv_names *names, wv_name *item) {
    if (!wv_names_add(names, item)) {
        longjmp(as->escape, ESCAPE_MEMORY);
    }
}
