// Many sources give every loop a global label. Each label keeps figures of its own, and this file
// finds the routine that it is really part of. It also gathers the routines of a compiled sprite.
#include "profile/map/routine_map.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ALIASES = 8, MOST_SHIFTS = 8, LONGEST_SPRITE_NAME = 256, END_OF_HOOKS = 0x1A9 };

static bool is_within_another(const wv_routine_map *map, wv_routine_id routine) {
    return routine < WV_NO_ROUTINE && map->parts[routine].role > WV_ROLE_HEAD;
}

wv_routine_id wv_map_head_of(wv_routine_map *map, wv_routine_id routine) {
    while (is_within_another(map, routine)) {
        routine = map->parts[routine].enclosing;
    }
    return routine;
}

wv_routine_id wv_map_stage_of(wv_routine_map *map, wv_routine_id routine) {
    while (is_within_another(map, routine) && map->parts[routine].role == WV_ROLE_INNER) {
        routine = map->parts[routine].enclosing;
    }
    return routine;
}

bool wv_map_is_main_loop(const wv_routine_map *map, wv_routine_id head) {
    return head < WV_NO_ROUTINE &&
           (map->parts[head].holds_main_loop || map->parts[head].seems_endless);
}

wv_routine_id wv_map_row_of(wv_routine_map *map, wv_routine_id routine) {
    if (wv_map_is_main_loop(map, wv_map_head_of(map, routine))) {
        return wv_map_stage_of(map, routine);
    }
    while (is_within_another(map, routine) && !(wv_map_flags(map, routine) & WV_CHOSEN)) {
        routine = map->parts[routine].enclosing;
    }
    return routine;
}

// Whether the code of the routine `from` runs on into a label, with no other routine between them.
static bool leads_into(wv_routine_map *map, const wv_part *part, wv_visit visit) {
    wv_routine_id head = wv_map_head_of(map, visit.from);
    uint32_t flags = wv_flags_at(part->layer, part->address);
    if (wv_map_layer_of(map, head) != part->layer || visit.address != part->address ||
        map->parts[head].role != WV_ROLE_HEAD || map->parts[head].address >= part->address ||
        (flags & WV_CALL_TARGET) || visit.arrival == WV_BY_UNWINDING) {
        return false;
    }
    int32_t before = wv_find_down(part->layer, part->address - 1, WV_HEADS | WV_CALL_TARGET);
    return before == map->parts[head].address &&
           (visit.arrival == WV_BY_FALLING || (flags & WV_FLOWS_INTO));
}

static wv_role role_within(wv_routine_map *map, const wv_part *part, wv_routine_id enclosing) {
    uint32_t flags = wv_flags_at(part->layer, part->address);
    bool may_be_main_loop = (flags & WV_REPEATS_CALLS) ||
                            ((flags & WV_ALWAYS_REPEATS) &&
                             map->parts[wv_map_stage_of(map, enclosing)].role == WV_ROLE_HEAD);
    bool is_stage = (flags & WV_CHOSEN) || !(flags & WV_BRANCH_TARGET) || may_be_main_loop;
    return is_stage ? WV_ROLE_STAGE : WV_ROLE_INNER;
}

void wv_map_note_role(wv_routine_map *map, wv_routine_id routine, wv_visit visit) {
    if (wv_map_layer_of(map, routine) == NULL) {
        return;
    }
    wv_part *part = &map->parts[routine];
    bool is_call = visit.arrival == WV_BY_CALL;
    const wv_layer *origin = wv_map_layer_of(map, visit.from);
    part->was_called |= is_call;
    part->is_rom_hook |= origin != NULL && origin->is_system && part->address < END_OF_HOOKS &&
                         !(wv_map_flags(map, routine) & WV_NAMED);
    if (part->role == WV_ROLE_UNKNOWN && !is_call && leads_into(map, part, visit)) {
        part->role = role_within(map, part, visit.from);
        part->enclosing = visit.from;
        return;
    }
    wv_routine_id head = wv_map_head_of(map, routine);
    bool comes_from_outside = visit.arrival != WV_BY_RESUMING && !wv_is_range(visit.from) &&
                              wv_map_head_of(map, visit.from) != head &&
                              wv_map_head_of(map, wv_map_routine_of(map, visit.called)) != head;
    if (part->role == WV_ROLE_UNKNOWN ||
        (part->role != WV_ROLE_HEAD && (is_call || comes_from_outside))) {
        map->epoch += part->role != WV_ROLE_UNKNOWN;
        part->role = WV_ROLE_HEAD;
        wv_set_flags(part->layer, part->address, WV_HEADS);
    }
}

// Compiled sprites

static const char *before_number(const char *name, const char *end) {
    const char *at = end;
    while (at > name && isdigit((unsigned char)at[-1])) {
        at--;
    }
    return at < end && at > name + 1 && at[-1] == '_' ? at - 1 : NULL;
}

size_t wv_sprite_name_length(const char *label) {
    static const char erase[] = "_erase";
    const char *end = label + strlen(label);
    if ((size_t)(end - label) > strlen(erase) && strcmp(end - strlen(erase), erase) == 0) {
        end -= strlen(erase);
    }
    const char *shift = before_number(label, end);
    const char *frame = shift != NULL && end - shift == 2 ? before_number(label, shift) : NULL;
    return frame == NULL ? 0 : (size_t)(frame - label);
}

const wv_symbol *wv_map_sprite_label(const wv_routine_map *map, wv_routine_id routine) {
    const wv_layer *layer = wv_map_layer_of(map, routine);
    const wv_symbol *label = NULL;
    for (unsigned tries = 0; layer != NULL && tries < MOST_ALIASES; tries++) {
        label = wv_map_symbol(map, layer, map->parts[routine].address, label);
        if (label == NULL || wv_sprite_name_length(label->name) > 0) {
            return label;
        }
    }
    return NULL;
}

wv_routine_id wv_map_sprite_of(wv_routine_map *map, wv_routine_id routine) {
    const wv_symbol *label = wv_map_sprite_label(map, routine);
    char name[LONGEST_SPRITE_NAME];
    if (label == NULL || (wv_map_flags(map, routine) & WV_CHOSEN)) {
        return WV_NO_ROUTINE;
    }
    for (unsigned shift = 0; shift < MOST_SHIFTS; shift++) {
        snprintf(name, sizeof name, "%.*s_0_%u", (int)wv_sprite_name_length(label->name),
                 label->name, shift);
        const wv_symbol *first = wv_symbols_find(map->symbols, name);
        wv_layer *layer = first == NULL ? NULL : wv_map_layer_of_label(map, first);
        if (layer != NULL && !(wv_flags_at(layer, first->value) & WV_CHOSEN)) {
            return wv_map_part(map, layer, first->value);
        }
    }
    return WV_NO_ROUTINE;
}

wv_routine_id wv_map_group_of(wv_routine_map *map, wv_routine_id routine) {
    wv_routine_id row = wv_map_row_of(map, routine), sprite = wv_map_sprite_of(map, row);
    return sprite != WV_NO_ROUTINE ? sprite : row;
}
