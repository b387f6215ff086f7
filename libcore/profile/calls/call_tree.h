// The paths that control has taken, as a tree of nodes, and the steps between nodes, as links. A
// link remembers what it took to work out a step, so taking it again costs one look-up.
#ifndef WV_PROFILE_CALLS_CALL_TREE_H
#define WV_PROFILE_CALLS_CALL_TREE_H

#include "profile/books/tally.h"
#include "profile/map/routine_map.h"

enum {
    WV_TREE_INDEX_BITS = 17,
    WV_TREE_CAPACITY = 1 << WV_TREE_INDEX_BITS, // of nodes, and of links
    WV_TREE_BUCKET_BITS = 16,
    WV_RECENT_LINKS = 1024,
    WV_MOST_ADDED_BY_A_STEP = 16,
};

typedef enum wv_node_kind {
    WV_NODE_CALLED,  // the root too
    WV_NODE_JUMPED,  // to, from within its parent's call
    WV_NODE_POLLING, // a loop in its parent
    WV_NODE_DELAY,

    // Its parent's call, since that moved S to a new stack. If this turns out to be another task's
    // stack, all that is below the node stands on its own.
    WV_NODE_NEW_STACK,
} wv_node_kind;

typedef struct wv_node {
    wv_cost unposted;              // self cost that ledger.c has not passed on yet
    struct wv_node *next_unposted; // NULL if it is not in the ledger's list
    uint32_t zone;
    wv_routine_id part;
    wv_cost self;
    struct wv_node *parent; // it comes earlier in the array; NULL for the root
    struct wv_node *next_in_bucket;
    struct wv_link *first_link; // of those that lead here

    // Self cost within whole game frames, and as it stood when the open frame began.
    wv_cost framed, before_frame;
    struct wv_node *next_in_frame; // NULL if it has not run in the open frame

    uint64_t parts_on_path; // a bit for each, by its hash: quick to ask, and never wrongly clear
    uint16_t site;          // of the instruction that moved S; in a flat tree, what a call inherits
    uint8_t kind;           // a wv_node_kind
    uint8_t use;            // a wv_time_use; if it is waiting, so is all that is below it
    bool in_interrupt;
    bool is_repeat; // a node above it is of the same part
    bool is_task;
    uint8_t buckets; // a bit for each that has one of its children or links, by its index
} wv_node;

// One step from a node. It holds no pointer, and so outlasts the tree.
typedef struct wv_move {
    uint32_t zone;          // of `address`
    uint16_t site, address; // of the instruction that makes it, and that it goes to
    wv_arrival arrival;
} wv_move;

typedef struct wv_link {
    wv_node *from, *to;
    uint64_t count;
    wv_move move;

    // The entries that it ends and begins, as a bit for each wv_scope, as of the map's epoch.
    uint32_t epoch;
    uint8_t ends, begins;

    wv_tally tally; // of its calls, or of its entries to a part or a routine
    struct wv_link *next_in_bucket, *next_to_node;
    uint64_t framed_count, count_before_frame;
} wv_link;

typedef struct wv_call_tree {
    wv_node *nodes; // the first is the root
    wv_link *links;
    wv_tally *wide_tallies;
    size_t node_count, link_count, wide_tally_count;
    uint64_t serial; // from 1; it moves on when the tree is emptied
    bool is_flat;    // every call's node is a child of the root

    // By arrival and by the step alone, so that the host can fetch a link before it knows the node.
    // There are two of each, the newer first, for code that runs on two paths in turn.
    wv_link *recent_links[WV_BY_INTERRUPT + 1][WV_RECENT_LINKS][2];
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
void wv_tree_forget_frames(wv_call_tree *tree); // only those of whole game frames

// Each finds the node or link, or else adds it.
wv_node *wv_tree_new_stack(wv_call_tree *tree, wv_routine_map *map, wv_node *call, uint16_t site);
wv_link *wv_tree_link(wv_call_tree *tree, wv_routine_map *map, wv_node *from, wv_move move);

// NULL if there is none. A link goes out of use by itself when its address changes zone.
wv_link *wv_tree_find_link(wv_call_tree *tree, const wv_node *from, wv_move move);

// The node for code of some zone that runs in the same call as `from`.
wv_node *wv_tree_neighbour(wv_call_tree *tree, wv_routine_map *map, wv_node *from, uint32_t zone);

// Whether so many more steps of the CPU could overfill it.
WV_INLINE bool wv_tree_is_full(const wv_call_tree *tree, size_t steps) {
    size_t most = tree->node_count > tree->link_count ? tree->node_count : tree->link_count;
    return most + steps * WV_MOST_ADDED_BY_A_STEP > WV_TREE_CAPACITY;
}

// The node of the call that a node is in.
WV_INLINE wv_node *wv_node_call(wv_node *node) {
    while (node->kind != WV_NODE_CALLED && node->kind != WV_NODE_NEW_STACK) {
        node = node->parent;
    }
    return node;
}

WV_INLINE bool wv_is_waiting(const wv_node *node) {
    return node->use == WV_TIME_WAITING;
}

WV_INLINE bool wv_is_call(wv_arrival arrival) {
    return arrival == WV_BY_CALL || arrival == WV_BY_INTERRUPT;
}

WV_INLINE wv_tally *wv_link_tally(wv_link *link, wv_scope scope) {
    return scope == WV_SCOPE_STAGE || scope == WV_SCOPE_HEAD
               ? &link->tally.wider[scope - WV_SCOPE_STAGE]
               : &link->tally;
}

WV_INLINE wv_link **wv_recent_link_slot(wv_call_tree *tree, wv_move move) {
    return tree->recent_links[move.arrival]
                             [((size_t)move.site + 8U * (size_t)move.address) % WV_RECENT_LINKS];
}

// All but the arrival.
WV_INLINE bool wv_link_is(const wv_link *link, const wv_node *from, wv_move move) {
    return WV_LIKELY(link->from == from) && WV_LIKELY(link->move.site == move.site) &&
           WV_LIKELY(link->move.zone == move.zone) && WV_LIKELY(link->move.address == move.address);
}

// The link, if it was lately found for that step and leads to no mark. Otherwise NULL.
WV_INLINE wv_link *wv_tree_recent_link(wv_call_tree *tree, const wv_node *from, wv_move move) {
    wv_link **slot = wv_recent_link_slot(tree, move);
    wv_link *link = slot[0];
    if (WV_LIKELY(link != NULL) && wv_link_is(link, from, move)) {
        return link;
    }
    link = slot[1];
    return link != NULL && wv_link_is(link, from, move) ? link : NULL;
}

#endif
