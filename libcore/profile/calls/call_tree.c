#include "profile/calls/call_tree.h"

#include <stdlib.h>
#include <string.h>

enum { WIDE_SCOPES = 2 };
enum { FLAT_WAITING = 1, FLAT_IN_INTERRUPT = 2 };

static wv_node *add_node(wv_call_tree *tree, wv_node node) {
    // The root and the rows of interrupts have no code, so their zones match no address.
    node.zone = WV_ZONE_KNOWN | node.part | (node.kind == WV_NODE_POLLING ? WV_ZONE_POLLING : 0U) |
                (node.kind == WV_NODE_DELAY ? WV_ZONE_DELAY : 0U);
    tree->nodes[tree->node_count] = node;
    return &tree->nodes[tree->node_count++];
}

bool wv_tree_init(wv_call_tree *tree) {
    tree->nodes = malloc(WV_TREE_CAPACITY * sizeof *tree->nodes);
    tree->links = malloc(WV_TREE_CAPACITY * sizeof *tree->links);
    tree->wide_tallies = malloc(sizeof *tree->wide_tallies * WIDE_SCOPES * WV_TREE_CAPACITY);
    if (tree->nodes == NULL || tree->links == NULL || tree->wide_tallies == NULL) {
        return false;
    }
    tree->serial = 1;
    add_node(tree, (wv_node){.part = WV_NO_ROUTINE});
    return true;
}

void wv_tree_free(wv_call_tree *tree) {
    free(tree->nodes);
    free(tree->links);
    free(tree->wide_tallies);
}

void wv_tree_empty(wv_call_tree *tree) {
    tree->serial++;
    tree->node_count = 1;
    tree->link_count = 0;
    tree->wide_tally_count = 0;
    tree->nodes[0].first_link = NULL;
    for (size_t i = 0; i < WV_COUNT_OF(tree->node_buckets); i++) {
        tree->node_buckets[i] = NULL;
        tree->link_buckets[i] = NULL;
    }
    memset((void *)tree->recent_links, 0, sizeof tree->recent_links);
}

static void clear_tally(wv_tally *tally) {
    *tally = (wv_tally){.wider = tally->wider, .part = tally->part, .scope = tally->scope};
}

void wv_tree_forget_frames(wv_call_tree *tree) {
    for (size_t i = 0; i < tree->node_count; i++) {
        tree->nodes[i].framed = (wv_cost){0};
    }
    for (size_t i = 0; i < tree->link_count; i++) {
        tree->links[i].framed_count = 0;
    }
}

void wv_tree_clear(wv_call_tree *tree) {
    wv_tree_forget_frames(tree);
    for (wv_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        node->self = node->before_frame = (wv_cost){0};
    }
    for (wv_link *link = tree->links; link < tree->links + tree->link_count; link++) {
        link->count = link->count_before_frame = 0;
        clear_tally(&link->tally);
    }
    for (size_t i = 0; i < tree->wide_tally_count; i++) {
        clear_tally(&tree->wide_tallies[i]);
    }
}

// Nodes that are made together have their buckets near each other, so a small tree touches few of
// the host's pages and a growing one few of its cache lines.
static size_t bucket_of(const wv_node *node, uint32_t key) {
    enum { SPREAD_BITS = 12 };
    return (size_t)((uintptr_t)node / 16 + (key * 0x9E3779B1U >> (32 - SPREAD_BITS))) %
           (1U << WV_TREE_BUCKET_BITS);
}

// A new node's first steps need no search, which in a large tree would miss the host's cache.
static uint8_t bucket_bit(size_t bucket) {
    return (uint8_t)(1U << bucket % 8);
}

static uint64_t bit_of(wv_routine_id part) {
    return (uint64_t)1 << (part * 0x9E3779B9U >> 26);
}

static bool is_on_path(const wv_node *node, wv_routine_id part) {
    while (node != NULL && node->part != part && (node->parts_on_path & bit_of(part))) {
        node = node->parent;
    }
    return node != NULL && node->part == part;
}

static wv_node *child(wv_call_tree *tree, wv_routine_map *map, wv_node *parent, wv_routine_id part,
                      wv_node_kind kind, uint16_t site) {
    size_t index = bucket_of(parent, part);
    wv_node **bucket = &tree->node_buckets[index];
    for (wv_node *node = parent->buckets & bucket_bit(index) ? *bucket : NULL; node != NULL;
         node = node->next_in_bucket) {
        if (node->parent == parent && node->part == part && node->kind == kind &&
            node->site == site) {
            return node;
        }
    }
    bool starts_waiting =
        kind == WV_NODE_POLLING || wv_map_is_idle(map, wv_map_routine_of(map, part));
    // A task that is started from an idle routine or a handler has work of its own.
    bool inherits = kind != WV_NODE_NEW_STACK || !parent->in_interrupt;
    unsigned flat_traits = kind == WV_NODE_CALLED ? site : 0;
    bool is_waiting =
        starts_waiting || (inherits && wv_is_waiting(parent)) || (flat_traits & FLAT_WAITING);
    wv_node node = {.part = part,
                    .parent = parent,
                    .next_in_bucket = *bucket,
                    .parts_on_path = parent->parts_on_path | bit_of(part),
                    .site = site,
                    .kind = (uint8_t)kind,
                    .use = is_waiting              ? WV_TIME_WAITING
                           : kind == WV_NODE_DELAY ? WV_TIME_DELAY
                                                   : WV_TIME_WORK,
                    .in_interrupt = parent->in_interrupt || wv_is_interrupt_row(part) ||
                                    (flat_traits & FLAT_IN_INTERRUPT),
                    .is_repeat = is_on_path(parent, part)};
    parent->buckets |= bucket_bit(index);
    return *bucket = add_node(tree, node);
}

wv_node *wv_tree_new_stack(wv_call_tree *tree, wv_routine_map *map, wv_node *call, uint16_t site) {
    return child(tree, map, call, call->part, WV_NODE_NEW_STACK, site);
}

// Recursion goes back to an earlier node of the path, if that drops only repeats from it. The path
// then has the same routines on it, so every inclusive figure stays exact.
static wv_node *called_node(wv_call_tree *tree, wv_routine_map *map, wv_node *caller,
                            wv_routine_id part) {
    if (tree->is_flat) {
        return child(tree, map, tree->nodes, part, WV_NODE_CALLED,
                     (wv_is_waiting(caller) ? FLAT_WAITING : 0) |
                         (caller->in_interrupt ? FLAT_IN_INTERRUPT : 0));
    }
    for (wv_node *node = caller;; node = node->parent) {
        if (node->kind == WV_NODE_CALLED && node->part == part) {
            return node;
        }
        if (!node->is_repeat || node->kind == WV_NODE_POLLING || node->kind == WV_NODE_NEW_STACK) {
            return child(tree, map, caller, part, WV_NODE_CALLED, 0);
        }
    }
}

static wv_node *loop_in(wv_call_tree *tree, wv_routine_map *map, wv_node *node, uint32_t zone) {
    if (!(zone & (WV_ZONE_POLLING | WV_ZONE_DELAY))) {
        return node;
    }
    wv_node_kind kind = zone & WV_ZONE_POLLING ? WV_NODE_POLLING : WV_NODE_DELAY;
    return child(tree, map, node, zone & WV_ZONE_PART, kind, 0);
}

wv_node *wv_tree_neighbour(wv_call_tree *tree, wv_routine_map *map, wv_node *from, uint32_t zone) {
    wv_node *node = wv_node_call(from);
    if (node->part != (zone & WV_ZONE_PART)) {
        node = child(tree, map, node, zone & WV_ZONE_PART, WV_NODE_JUMPED, 0);
    }
    return loop_in(tree, map, node, zone);
}

static size_t link_bucket(const wv_node *from, wv_move move) {
    return bucket_of(from, (uint32_t)move.site << 16 | move.address);
}

wv_link *wv_tree_find_link(wv_call_tree *tree, const wv_node *from, wv_move move) {
    size_t index = link_bucket(from, move);
    wv_link *link = from->buckets & bucket_bit(index) ? tree->link_buckets[index] : NULL;
    while (link != NULL && !(wv_link_is(link, from, move) && link->move.arrival == move.arrival)) {
        link = link->next_in_bucket;
    }
    wv_link **slot = wv_recent_link_slot(tree, move);
    if (link != NULL && link != slot[0] && !(move.zone & WV_ZONE_MARKED)) {
        slot[1] = slot[0];
        slot[0] = link;
    }
    return link;
}

wv_link *wv_tree_link(wv_call_tree *tree, wv_routine_map *map, wv_node *from, wv_move move) {
    wv_link *link = wv_tree_find_link(tree, from, move);
    if (link != NULL) {
        return link;
    }
    wv_routine_id part = move.zone & WV_ZONE_PART;
    bool is_call = wv_is_call(move.arrival);
    wv_node *to = is_call ? loop_in(tree, map, called_node(tree, map, from, part), move.zone)
                          : wv_tree_neighbour(tree, map, from, move.zone);
    size_t index = link_bucket(from, move);
    wv_link **bucket = &tree->link_buckets[index];
    from->buckets |= bucket_bit(index);
    link = &tree->links[tree->link_count++];
    *link = (wv_link){.next_in_bucket = *bucket,
                      .to = to,
                      .move = move,
                      .tally = {.part = part, .scope = is_call ? WV_SCOPE_CALL : WV_SCOPE_ROUTINE},
                      .from = from,
                      .next_to_node = to->first_link};
    if (!is_call) {
        wv_tally *wide = link->tally.wider = &tree->wide_tallies[tree->wide_tally_count];
        tree->wide_tally_count += WIDE_SCOPES;
        wide[0] = (wv_tally){.wider = &wide[1], .part = part, .scope = WV_SCOPE_STAGE};
        wide[1] = (wv_tally){.part = part, .scope = WV_SCOPE_HEAD};
    }
    return *bucket = to->first_link = link;
}
