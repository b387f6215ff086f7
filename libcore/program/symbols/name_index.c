// Buckets are lists, because adding to one needs nothing that is in it. In a large index, the host
// can then work on through the cache misses.
#include "program/symbols/name_index.h"

#include "support/hash.h"

#include <stdlib.h>

enum { FIRST_BUCKET_COUNT = 256, GROWTH = 4 };

typedef struct link {
    uint32_t hash;
    wv_reference next; // in the bucket
} link;

static link *link_of(const wv_name_index *index, wv_reference item) {
    return (link *)index->links.data + item - 1;
}

static wv_reference *bucket_of(const wv_name_index *index, uint32_t hash) {
    return &index->buckets[hash & (index->bucket_count - 1)];
}

static uint32_t hash_of(wv_span name) {
    return wv_fold_hash(wv_hash_name(WV_EMPTY_HASH, name));
}

static void put_in_bucket(wv_name_index *index, wv_reference item) {
    link *own = link_of(index, item);
    wv_reference *bucket = bucket_of(index, own->hash);
    own->next = *bucket;
    *bucket = item;
}

static bool grow(wv_name_index *index) {
    size_t count = index->bucket_count > 0 ? index->bucket_count * GROWTH : FIRST_BUCKET_COUNT;
    wv_reference *buckets = calloc(count, sizeof *buckets);
    if (buckets == NULL) {
        return false;
    }
    free(index->buckets);
    index->buckets = buckets;
    index->bucket_count = count;
    for (wv_reference item = 1; item <= wv_name_index_count(index); item++) {
        put_in_bucket(index, item);
    }
    return true;
}

bool wv_name_index_add(wv_name_index *index, wv_span name) {
    bool has_room =
        !index->failed && (wv_name_index_count(index) < index->bucket_count / 2 || grow(index));
    link *added = has_room ? wv_buffer_extend(&index->links, sizeof *added) : NULL;
    if (added == NULL) {
        index->failed = true;
        return false;
    }
    added->hash = hash_of(name);
    put_in_bucket(index, (wv_reference)wv_name_index_count(index));
    return true;
}

size_t wv_name_index_count(const wv_name_index *index) {
    return index->links.size / sizeof(link);
}

void wv_name_index_free(wv_name_index *index) {
    free(index->links.data);
    free(index->buckets);
}

static wv_reference first_with_hash(const wv_name_index *index, wv_reference item, uint32_t hash) {
    while (item != 0 && link_of(index, item)->hash != hash) {
        item = link_of(index, item)->next;
    }
    return item;
}

wv_reference wv_name_index_first(const wv_name_index *index, wv_span name) {
    uint32_t hash = hash_of(name);
    return index->buckets != NULL ? first_with_hash(index, *bucket_of(index, hash), hash) : 0;
}

wv_reference wv_name_index_next(const wv_name_index *index, wv_reference item) {
    const link *own = link_of(index, item);
    return first_with_hash(index, own->next, own->hash);
}
