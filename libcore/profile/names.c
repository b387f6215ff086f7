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

// Constants are mostly in capitals, so a name that is not comes first.
static bool looks_like_code(const wv_symbol *symbol) {
    return !symbol->is_data && strpbrk(symbol->name, "abcdefghijklmnopqrstuvwxyz") != NULL;
}

static void add_symbols(name_writer *out, const wv_routine_map *map, uint16_t address,
                        bool likely) {
    const wv_symbol *symbol = map->symbols == NULL ? NULL : wv_symbols_at(map->symbols, address);
    for (; symbol != NULL; symbol = wv_symbols_next(map->symbols, symbol)) {
        if (wv_map_is_named_by(map, symbol) && looks_like_code(symbol) == likely) {
            add_name(out, symbol->name);
        }
    }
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
        add_symbols(&out, map, (uint16_t)routine, true);
        add_symbols(&out, map, (uint16_t)routine, false);
        if (out.length == 0) {
            char address[8];
            snprintf(address, sizeof address, "$%04X", (unsigned)(uint16_t)routine);
            add_name(&out, address);
        }
    }
    return out.length;
}
