#include "profile/state.h"

#include <stdio.h>
#include <string.h>

typedef struct name_writer {
    char *text;
    size_t size, length;
} name_writer;

static void add_name(name_writer *out, const char *name) {
    size_t used = out->length < out->size ? out->length : out->size;
    int length = snprintf(used < out->size ? out->text + used : NULL, out->size - used, "%s%s",
                          out->length > 0 ? "/" : "", name);
    out->length += length < 0 ? 0 : (size_t)length;
}

// How good a name a symbol is for the routine at its value. Only the best are shown.
typedef enum claim {
    NO_CLAIM,
    MAY_BE_LABEL,
    LABELS_DATA, // as of a buffer that code is copied to
    LABELS_CODE,
} claim;

static claim claim_of(const wv_routine_map *map, const wv_symbol *symbol) {
    if (!wv_may_name_routine(symbol) ||
        (symbol->is_system && !wv_map_is_system(map, symbol->value))) {
        return NO_CLAIM;
    }
    return symbol->kind == WV_SYMBOL_UNKNOWN ? MAY_BE_LABEL
           : symbol->is_data                 ? LABELS_DATA
                                             : LABELS_CODE;
}

static const wv_symbol *first_symbol(const wv_routine_map *map, wv_routine_id routine) {
    bool has_any = map->symbols != NULL && routine <= UINT16_MAX;
    return has_any ? wv_symbols_at(map->symbols, (uint16_t)routine) : NULL;
}

static claim best_claim(const wv_routine_map *map, wv_routine_id routine) {
    claim best = NO_CLAIM;
    for (const wv_symbol *symbol = first_symbol(map, routine); symbol != NULL;
         symbol = wv_symbols_next(map->symbols, symbol)) {
        best = claim_of(map, symbol) > best ? claim_of(map, symbol) : best;
    }
    return best;
}

// Constants are mostly in capitals, so the names that are not come first.
static void add_symbols(name_writer *out, const wv_routine_map *map, wv_routine_id routine) {
    claim best = best_claim(map, routine);
    for (int in_capitals = 0; in_capitals < 2 && best != NO_CLAIM; in_capitals++) {
        for (const wv_symbol *symbol = first_symbol(map, routine); symbol != NULL;
             symbol = wv_symbols_next(map->symbols, symbol)) {
            if (claim_of(map, symbol) == best && (best != LABELS_DATA || out->length == 0) &&
                (strpbrk(symbol->name, "abcdefghijklmnopqrstuvwxyz") == NULL) == in_capitals) {
                add_name(out, symbol->name);
            }
        }
    }
}

const char *wv_constant_at(const wv_routine_map *map, wv_routine_id routine) {
    const wv_symbol *symbol =
        best_claim(map, routine) == NO_CLAIM ? first_symbol(map, routine) : NULL;
    while (symbol != NULL && symbol->is_system) {
        symbol = wv_symbols_next(map->symbols, symbol);
    }
    return symbol == NULL ? NULL : symbol->name;
}

size_t wv_profile_name(const wv_profile *profile, wv_routine_id routine, char *name, size_t size) {
    static const char rows[][8] = {"<irq>", "<firq>", "<nmi>", "<wait>"};
    const wv_routine_map *map = &profile->map;
    name_writer out = {.size = size};
    out.text = name;
    if (routine >= WV_ROUTINE_RANGE + map->range_count) {
        add_name(&out, "<none>");
    } else if (routine >= WV_ROUTINE_RANGE) {
        add_name(&out, map->ranges[routine - WV_ROUTINE_RANGE].name);
    } else if (routine >= WV_ROUTINE_IRQ) {
        add_name(&out, rows[routine - WV_ROUTINE_IRQ]);
    } else {
        add_symbols(&out, map, routine);
        if (out.length == 0) {
            char address[8];
            snprintf(address, sizeof address, "$%04X", (unsigned)(uint16_t)routine);
            add_name(&out, address);
        }
    }
    return out.length;
}
