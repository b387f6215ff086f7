// Finds the items of an array by their names, in any letter case. It holds only hashes, so what it
// finds may have another name, which the caller must check. It starts as {0}.
#ifndef WV_PROGRAM_NAME_INDEX_H
#define WV_PROGRAM_NAME_INDEX_H

#include "support/buffer.h"
#include "support/lines.h"

// An index into an array, plus one, so that 0 is none.
typedef uint32_t wv_reference;

typedef struct wv_name_index {
    wv_buffer links;       // one for each item
    wv_reference *buckets; // the latest item in each
    size_t bucket_count;
    bool failed; // memory ran out
} wv_name_index;

// Enters the array's next item. False if memory ran out.
bool wv_name_index_add(wv_name_index *index, wv_span name);
size_t wv_name_index_count(const wv_name_index *index);
void wv_name_index_free(wv_name_index *index);

// The latest item that may have the name, and then each one before it.
wv_reference wv_name_index_first(const wv_name_index *index, wv_span name);
wv_reference wv_name_index_next(const wv_name_index *index, wv_reference item);

#endif
