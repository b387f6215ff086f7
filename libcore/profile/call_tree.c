#include "profile/call_tree.h"

#include <stdlib.h>

static wv_node *add_node(wv_call_tree *tree, wv_node node) {
    node.key = (uint64_t)tree->node_count << (64 - WV_TREE_INDEX_BITS);
    // The root and the rows of interrupts have no code, so their zones match no address.
    node.zone = WV_ZONE_KNOWN | node.part | (node.kind == WV_NODE_POLLING ? WV_ZONE_POLLING : 0U);
    tree->nodes[tree->node_count] = node;
    return &tree->nodes[tree->node_count++];
}

bool wv_tree_init(wv_call_tree *tree) {
    tree->nodes = malloc(WV_TREE_CAPACITY * sizeof *tree->nodes);
    tree->links = malloc(WV_TREE_CAPACITY * sizeof *tree->links);
    if (tree->nodes == NULL || tree->links == NULL) {
        return false;
    }
    add_node(tree, (wv_node){.part = WV_NO_ROUTINE});
    return true;
}

void wv_tree_free(wv_call_tree *tree) {
    free(tree->nodes);
    free(tree->links);
}

void wv_tree_empty(wv_call_tree *tree) {
    tree->node_count = 1;
    tree->link_count = 0;
    for (size_t i = 0; i < WV_COUNT_OF(tree->node_buckets); i++) {
        tree->node_buckets[i] = NULL;
        tree->link_buckets[i] = NULL;
    }
}

void wv_tree_clear(wv_call_tree *tree) {
    for (size_t i = 0; i < tree->node_count; i++) {
        tree->nodes[i].self = (wv_cost){0};
    }
    for (wv_link *link = tree->links; link < tree->links + tree->link_count; link++) {
        link->count = link->ended = link->ended_cycles = link->max = 0;
        link->min = UINT64_MAX;
    }
}

wv_node *wv_node_call(wv_node *node) {
    while (node->kind != WV_NODE_CALLED) {
        node = node->parent;
    }
    return node;
}

wv_node *wv_tree_child(wv_call_tree *tree, const wv_routine_map *map, wv_node *parent,
                       wv_routine_id part, wv_node_kind kind) {
    wv_node **bucket = &tree->node_buckets[wv_tree_bucket(parent->key | part)];
    for (wv_node *node = *bucket; node != NULL; node = node->next_in_bucket) {
        if (node->parent == parent && node->part == part && node->kind == kind) {
            return node;
        }
    }
    wv_node node = {.part = part, .parent = parent, .next_in_bucket = *bucket, .kind = kind};
    node.is_idle = parent->is_idle || wv_map_is_idle(map, wv_map_routine_of(map, part));
    node.is_waiting = node.is_idle || kind == WV_NODE_POLLING;
    for (const wv_node *above = parent; above != NULL && !node.is_repeat; above = above->parent) {
        node.is_repeat = above->part == part;
    }
    return *bucket = add_node(tree, node);
}

// Recursion goes back to an earlier node of the path, if that drops only repeats from it. The path
// then has the same routines on it, so every inclusive figure stays exact.
static wv_node *called_node(wv_call_tree *tree, const wv_routine_map *map, wv_node *caller,
                            wv_routine_id part) {
    for (wv_node *node = caller;; node = node->parent) {
        if (node->kind == WV_NODE_CALLED && node->part == part) {
            return node;
        }
        if (!node->is_repeat) {
            return wv_tree_child(tree, map, caller, part, WV_NODE_CALLED);
        }
    }
}

static wv_node *destination(wv_call_tree *tree, const wv_routine_map *map, wv_node *from,
                            uint32_t zone, wv_arrival arrival) {
    wv_routine_id part = zone & WV_ZONE_PART;
    wv_node *node = wv_node_call(from);
    if (arrival == WV_BY_CALL || arrival == WV_BY_INTERRUPT) {
        node = called_node(tree, map, from->kind == WV_NODE_POLLING ? from->parent : from, part);
    } else if (node->part != part) {
        node = wv_tree_child(tree, map, node, part, WV_NODE_JUMPED);
    }
    return zone & WV_ZONE_POLLING ? wv_tree_child(tree, map, node, part, WV_NODE_POLLING) : node;
}

wv_link *wv_tree_link(wv_call_tree *tree, const wv_routine_map *map, wv_node *from,
                      uint16_t address, uint32_t zone, wv_arrival arrival) {
    uint64_t key = wv_link_key(from, address, zone, arrival);
    wv_link *link = wv_tree_find_link(tree, key);
    if (link == NULL) {
        wv_link **bucket = &tree->link_buckets[wv_tree_bucket(key)];
        link = &tree->links[tree->link_count++];
        *link = (wv_link){.key = key,
                          .next_in_bucket = *bucket,
                          .to = destination(tree, map, from, zone, arrival),
                          .min = UINT64_MAX,
                          .from = from,
                          .address = address,
                          .arrival = arrival};
        *bucket = link;
    }
    return link;
}
