// The paths that control has taken, as a tree of nodes, and the steps between nodes, as links. A
// link remembers what it took to work out a step, so taking it again costs one look-up.
#ifndef WV_PROFILE_CALL_TREE_H
#define WV_PROFILE_CALL_TREE_H

#include "profile/routine_map.h"
#include "support/compiler.h"

enum {
    WV_TREE_INDEX_BITS = 17,
    WV_TREE_CAPACITY = 1 << WV_TREE_INDEX_BITS, // of nodes, and of links
    WV_TREE_BUCKET_BITS = 13,
};

typedef enum wv_node_kind {
    WV_NODE_CALLED,  // the root too
    WV_NODE_JUMPED,  // to, from within its parent's call
    WV_NODE_POLLING, // a polling loop in its parent
} wv_node_kind;

typedef struct wv_node {
    uint64_t key;                  // its index, in place for wv_link_key
    wv_cost unposted;              // self cost that ledger.c has not passed on yet
    struct wv_node *next_unposted; // NULL if it is not in the ledger's list
    uint32_t zone;
    wv_routine_id part;
    wv_cost self;
    struct wv_node *parent; // it comes earlier in the array; NULL for the root
    struct wv_node *next_in_bucket;
    wv_node_kind kind;
    bool is_waiting, is_idle; // what is below an idle node is idle too
    bool is_repeat;           // a node above it is of the same part
} wv_node;

typedef struct wv_link {
    uint64_t key;
    struct wv_link *next_in_bucket;
    wv_node *to;
    uint64_t count;
    uint64_t ended, ended_cycles, min, max; // of calls
    wv_node *from;
    uint16_t address;
    wv_arrival arrival;
} wv_link;

typedef struct wv_call_tree {
    wv_node *nodes; // the first is the root
    wv_link *links;
    size_t node_count, link_count;
    wv_node *node_buckets[1 << WV_TREE_BUCKET_BITS];
    wv_link *link_buckets[1 << WV_TREE_BUCKET_BITS];
} wv_call_tree;

// `tree` starts as zeros. After a failure it must still be freed.
bool wv_tree_init(wv_call_tree *tree);
void wv_tree_free(wv_call_tree *tree);

// Takes out every link and every node but the root. Their memory is left as it was.
void wv_tree_empty(wv_call_tree *tree);

// Sets every figure to zero.
void wv_tree_clear(wv_call_tree *tree);

// The node of the call that a node is in.
wv_node *wv_node_call(wv_node *node);

// Each finds the node or link, or else adds it.
wv_node *wv_tree_child(wv_call_tree *tree, const wv_routine_map *map, wv_node *parent,
                       wv_routine_id part, wv_node_kind kind);
wv_link *wv_tree_link(wv_call_tree *tree, const wv_routine_map *map, wv_node *from,
                      uint16_t address, uint32_t zone, wv_arrival arrival);

// Whether one more step of the CPU could overfill it.
WV_INLINE bool wv_tree_is_full(const wv_call_tree *tree) {
    const size_t most_added_by_a_step = 16;
    return tree->node_count > WV_TREE_CAPACITY - most_added_by_a_step ||
           tree->link_count > WV_TREE_CAPACITY - most_added_by_a_step;
}

// With the zone in the key, a link goes out of use by itself when the map changes.
WV_INLINE uint64_t wv_link_key(const wv_node *from, uint16_t address, uint32_t zone,
                               wv_arrival arrival) {
    return from->key | (uint64_t)arrival << (16 + WV_ZONE_BITS) | (uint64_t)zone << 16 | address;
}

WV_INLINE size_t wv_tree_bucket(uint64_t key) {
    return (size_t)(key * 0x9E3779B97F4A7C15U >> (64 - WV_TREE_BUCKET_BITS));
}

// NULL if there is none.
WV_INLINE wv_link *wv_tree_find_link(const wv_call_tree *tree, uint64_t key) {
    wv_link *link = tree->link_buckets[wv_tree_bucket(key)];
    while (link != NULL && WV_UNLIKELY(link->key != key)) {
        link = link->next_in_bucket;
    }
    return link;
}

#endif
