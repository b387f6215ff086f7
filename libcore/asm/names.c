#include "asm/names.h"

#include "asm/text.h"
#include "support/hash.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 32 };

// Never 0, which marks a free slot.
static uint32_t hash_of(const wv_name *name) {
    uint64_t start = WV_EMPTY_HASH + ((uint64_t)name->scope << 8); // clear of the first letter
    return wv_fold_hash(wv_hash_name(start, name->text)) | 1U << 31;
}

static wv_name *find(const wv_names *names, const wv_name *name, bool takes_exact) {
    if (names->count == 0) {
        return NULL;
    }
    uint32_t hash = hash_of(name);
    size_t mask = names->capacity - 1;
    wv_name *near = NULL;
    for (size_t slot = hash & mask; names->hashes[slot] != 0; slot = (slot + 1) & mask) {
        if (names->hashes[slot] != hash || names->items[slot]->scope != name->scope) {
            continue;
        }
        wv_name *item = names->items[slot];
        if (spans_equal(item->text, name->text)) {
            if (takes_exact) {
                return item;
            }
        } else if ((item->any_case || name->any_case) && spans_match(item->text, name->text)) {
            near = item;
        }
    }
    return near;
}

void *wv_names_find(const wv_names *names, const wv_name *name) {
    return find(names, name, true);
}

void *wv_names_find_other(const wv_names *names, const wv_name *name) {
    return find(names, name, false);
}

static void place(wv_names *names, uint32_t hash, wv_name *item) {
    size_t mask = names->capacity - 1;
    size_t slot = hash & mask;
    while (names->hashes[slot] != 0) {
        slot = (slot + 1) & mask;
    }
    names->hashes[slot] = hash;
    names->items[slot] = item;
    names->count++;
}

bool wv_names_reserve(wv_names *names, size_t capacity) {
    wv_names larger = {.capacity = capacity};
    larger.hashes = calloc(larger.capacity, sizeof *larger.hashes);
    larger.items = calloc(larger.capacity, sizeof(wv_name *));
    if (larger.hashes == NULL || larger.items == NULL) {
        wv_names_clear(&larger);
        return false;
    }
    for (size_t slot = 0; slot < names->capacity; slot++) {
        if (names->hashes[slot] != 0) {
            place(&larger, names->hashes[slot], names->items[slot]);
        }
    }
    wv_names smaller = *names;
    *names = larger;
    wv_names_clear(&smaller);
    return true;
}

bool wv_names_add(wv_names *names, wv_name *item) {
    if (names->count >= names->capacity / 2 &&
        !wv_names_reserve(names, names->capacity > 0 ? names->capacity * 2 : FIRST_CAPACITY)) {
        return false;
    }
    place(names, hash_of(item), item);
    return true;
}

void wv_names_clear(wv_names *names) {
    free(names->hashes);
    free(names->items);
    *names = (wv_names){0};
}
