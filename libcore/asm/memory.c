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
        arena_block *block = malloc(sizeof *block + room);
        if (block == NULL) {
            longjmp(as->escape, ESCAPE_MEMORY);
        }
        block->next = from->blocks;
        *from = (arena){block, (char *)block->contents, room};
    }
    from->free += size;
    from->room -= size;
    return memset(from->free - size, 0, size); // only now, so that unused pages are never touched
}

// The frames are left as they come, since each is set when it is pushed.
assembler *wv_asm_new_assembler(const char *path, const wv_asm_options *options) {
    assembler *as = malloc(sizeof *as);
    if (as != NULL) {
        memset(as, 0, offsetof(assembler, frames));
        as->path = path;
        as->options = options;
    }
    return as;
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
