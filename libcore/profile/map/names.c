#include "profile/state.h"

#include <wyvern/device.h>

#include <stdio.h>
#include <string.h>

enum {
    MOST_NAMES = 4, // of one routine
    LONGEST_UNIQUE_NAME = 512,
    CARTRIDGE_BANK_SIZE = 0x4000,
};

typedef struct name_writer {
    char *text;
    size_t size, length, names;
    bool is_unique; // a label that two routines have gets its file or its address
} name_writer;

static void add_text(name_writer *out, const char *separator, const char *text) {
    size_t used = out->length < out->size ? out->length : out->size;
    int length = snprintf(used < out->size ? out->text + used : NULL, out->size - used, "%s%s",
                          out->length > 0 ? separator : "", text);
    out->length += length < 0 ? 0 : (size_t)length;
}

// How good a name a symbol is for the routine at its value. Only the best are shown.
typedef enum claim {
    NO_CLAIM,
    MAY_BE_LABEL,
    LABELS_DATA, // as of a buffer that code is copied to
    LABELS_CODE,
} claim;

static claim claim_of(const wv_symbol *symbol) {
    if (!wv_may_name_routine(symbol)) {
        return NO_CLAIM;
    }
    return symbol->kind == WV_SYMBOL_UNKNOWN ? MAY_BE_LABEL
           : symbol->is_data                 ? LABELS_DATA
                                             : LABELS_CODE;
}

static const wv_symbol *next_symbol(const wv_routine_map *map, wv_routine_id routine,
                                    const wv_symbol *after) {
    const wv_layer *layer = wv_map_layer_of(map, routine);
    if (layer == NULL && routine > UINT16_MAX) {
        return NULL;
    }
    return wv_map_symbol(map, layer != NULL ? layer : &map->first_layer, wv_map_first(map, routine),
                         after);
}

static claim best_claim(const wv_routine_map *map, wv_routine_id routine) {
    claim best = NO_CLAIM;
    for (const wv_symbol *symbol = NULL;
         best != LABELS_CODE && (symbol = next_symbol(map, routine, symbol)) != NULL;) {
        best = claim_of(symbol) > best ? claim_of(symbol) : best;
    }
    return best;
}

static void add_symbol(name_writer *out, const wv_routine_map *map, const wv_symbol *symbol) {
    char unique[LONGEST_UNIQUE_NAME] = "";
    if (out->is_unique && strlen(symbol->name) < sizeof unique / 2 && !symbol->is_system) {
        wv_symbols_unique_name(map->symbols, symbol, unique, sizeof unique);
    }
    add_text(out, "/",
             out->names++ == MOST_NAMES ? "..."
             : *unique != '\0'          ? unique
                                        : symbol->name);
}

// Constants are mostly in capitals, so the names that are not come first.
static claim add_symbols(name_writer *out, const wv_routine_map *map, wv_routine_id routine) {
    claim best = best_claim(map, routine);
    size_t most = best == LABELS_DATA ? 1 : MOST_NAMES + 1;
    for (int in_capitals = 0; in_capitals < 2 && best != NO_CLAIM; in_capitals++) {
        for (const wv_symbol *symbol = NULL;
             out->names < most && (symbol = next_symbol(map, routine, symbol)) != NULL;) {
            if (claim_of(symbol) == best &&
                (strpbrk(symbol->name, "abcdefghijklmnopqrstuvwxyz") == NULL) == in_capitals) {
                add_symbol(out, map, symbol);
            }
        }
    }
    return best;
}

const char *wv_constant_at(const wv_routine_map *map, wv_routine_id routine) {
    const wv_symbol *symbol =
        best_claim(map, routine) == NO_CLAIM ? next_symbol(map, routine, NULL) : NULL;
    while (symbol != NULL && symbol->is_system) {
        symbol = next_symbol(map, routine, symbol);
    }
    return symbol == NULL ? NULL : symbol->name;
}

// Tells it from other code at its address.
static void add_place(name_writer *out, const wv_routine_map *map, wv_routine_id routine) {
    const wv_part *part = &map->parts[routine];
    static const char memories[][12] = {"(RAM)", "(ROM)", "(bank 0)", "(I/O)"};
    static const char banks[][8] = {"RAM", "ROM", "bank 0", "device"};
    char text[32];
    wv_location location = wv_layer_location(part->layer, part->address);
    if (part->layer->version > 0) {
        snprintf(text, sizeof text, "(overlay %u)", part->layer->version + 1);
        add_text(out, " ", text);
    } else if (location.memory == WV_MEMORY_CARTRIDGE && location.offset >= CARTRIDGE_BANK_SIZE) {
        snprintf(text, sizeof text, "(bank %u)", (unsigned)(location.offset / CARTRIDGE_BANK_SIZE));
        add_text(out, " ", text);
    } else if (routine >= WV_ROUTINE_OVERLAID && out->names == 0 &&
               best_claim(map, part->address) == NO_CLAIM) {
        bool is_other_bank = map->parts[part->address].layer->memory == location.memory;
        snprintf(text, sizeof text, "(%s $%X)", banks[location.memory],
                 (unsigned)(location.offset % WV_MAX_DEVICE_MEMORY));
        add_text(out, " ", is_other_bank ? text : memories[location.memory]);
    }
}

static size_t write_name(const wv_profile *profile, wv_routine_id routine, char *name, size_t size,
                         bool is_unique) {
    static const char rows[][8] = {"<irq>", "<firq>", "<nmi>", "<wait>"};
    const wv_routine_map *map = profile->map;
    name_writer out = {.size = size, .is_unique = is_unique};
    out.text = name;
    if (!wv_profile_has_routine(profile, routine)) {
        add_text(&out, "", "<none>");
    } else if (wv_is_range(routine)) {
        add_text(&out, "", map->options->ranges[routine - WV_ROUTINE_RANGE].name);
    } else if (routine >= WV_ROUTINE_IRQ && routine <= WV_ROUTINE_WAIT) {
        add_text(&out, "", rows[routine - WV_ROUTINE_IRQ]);
    } else {
        claim best = add_symbols(&out, map, routine);
        if (best == NO_CLAIM) {
            char address[8];
            snprintf(address, sizeof address, "$%04X", wv_map_first(map, routine));
            add_text(&out, "", address);
        }
        if (best != LABELS_CODE && wv_map_layer_of(map, routine) != NULL) {
            add_place(&out, map, routine);
        }
    }
    return out.length;
}

size_t wv_profile_name(const wv_profile *profile, wv_routine_id routine, char *name, size_t size) {
    return write_name(profile, routine, name, size, false);
}

size_t wv_profile_group_name(const wv_profile *profile, wv_routine_id group, char *name,
                             size_t size) {
    if (wv_map_sprite_of(profile->map, group) == WV_NO_ROUTINE) {
        return write_name(profile, group, name, size, true);
    }
    const char *label = wv_map_sprite_label(profile->map, group)->name;
    return (size_t)snprintf(name, size, "%.*s_*", (int)wv_sprite_name_length(label), label);
}
