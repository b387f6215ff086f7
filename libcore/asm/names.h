// A hash table of named things. It holds pointers to items that begin with a `wv_name`, and owns
// neither the items nor their text. It starts as {0}.
#ifndef WV_ASM_NAMES_H
#define WV_ASM_NAMES_H

#include "support/lines.h"

typedef struct wv_name {
    wv_span text;
    uint32_t scope; // the same text in another scope is another name
    bool any_case;  // whether it answers to its text in any letter case
} wv_name;

typedef struct wv_names {
    uint32_t *hashes; // 0 marks a free slot
    wv_name **items;
    size_t count, capacity;
} wv_names;

// An item with exactly this text, or else one in another letter case if either name allows that.
void *wv_names_find(const wv_names *names, const wv_name *name);

// The same, but never the item with exactly this text.
void *wv_names_find_other(const wv_names *names, const wv_name *name);

// False if memory ran out.
bool wv_names_add(wv_names *names, wv_name *item);

// Makes room for half of `capacity` items, which is a power of 2. False if memory ran out.
bool wv_names_reserve(wv_names *names, size_t capacity);

// Frees the table's memory, and leaves it empty.
void wv_names_clear(wv_names *names);

#endif
