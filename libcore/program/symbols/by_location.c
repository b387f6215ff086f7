// The symbols and lines that apply at a location.
#include "program/boot_rom.h"
#include "program/symbols/table.h"

const wv_piece *wv_next_claimant(const wv_symbols *symbols, wv_reference *claim, uint16_t address) {
    while (*claim != 0) {
        const wv_claim *each = (const wv_claim *)symbols->claims.data + *claim - 1;
        *claim = each->next;
        if (wv_piece_covers(wv_piece_at(symbols, each->piece), address)) {
            return wv_piece_at(symbols, each->piece);
        }
    }
    return NULL;
}

wv_owner wv_owner_of(const wv_symbols *symbols, wv_location location) {
    wv_owner owner = location.memory == WV_MEMORY_SYSTEM_ROM  ? WV_OWNER_SYSTEM
                     : location.memory == WV_MEMORY_CARTRIDGE ? WV_OWNER_CARTRIDGE
                                                              : WV_OWNER_USER;
    return symbols->has_owner[owner] ? owner : WV_OWNER_USER;
}

const wv_source_line *wv_symbols_line_at_location(const wv_symbols *symbols, wv_location location) {
    uint16_t address = location.address;
    bool is_users = wv_owner_of(symbols, location) == WV_OWNER_USER;
    const wv_line_entry *latest = wv_line_entry_at(
        symbols, is_users ? symbols->user_line[address] : symbols->built_in_line[address]);
    if (latest == NULL || wv_source_line_is_at(symbols, &latest->line, location)) {
        return latest != NULL ? &latest->line : NULL;
    }
    wv_reference claim = is_users ? symbols->page_claims[address / PAGE_BYTES] : 0;
    for (const wv_piece *piece; (piece = wv_next_claimant(symbols, &claim, address)) != NULL;) {
        if (piece->overlay == location.overlay) {
            return wv_piece_line(symbols, piece, address);
        }
    }
    return NULL;
}

static bool fits_overlay(uint16_t overlay, wv_location location) {
    return overlay == 0 || location.overlay == 0 || overlay == location.overlay;
}

bool wv_source_line_is_at(const wv_symbols *symbols, const wv_source_line *line,
                          wv_location location) {
    const wv_piece *piece = wv_piece_at(symbols, ((const wv_line_entry *)line)->piece);
    return location.address >= line->address && location.address < line->address + line->size &&
           piece->owner == wv_owner_of(symbols, location) && fits_overlay(line->overlay, location);
}

// Whether a symbol can name a location, or one shortly before it. `line` is the one at the
// location.
static bool applies(const wv_symbols *symbols, const wv_symbol_entry *entry, wv_location location,
                    const wv_source_line *line) {
    const wv_symbol *symbol = &entry->symbol;
    if (symbol->kind == WV_SYMBOL_CONSTANT) {
        return true;
    }
    // A built-in ROM's labels below the ROM itself are its variables.
    bool is_variable = entry->owner != WV_OWNER_USER && symbol->value < WV_ROM_ADDRESS;
    if ((is_variable ? WV_OWNER_USER : entry->owner) != wv_owner_of(symbols, location)) {
        return false;
    }
    if (entry->has_no_bytes) {
        // After an end or in reserved space, a piece of code is not this label's.
        return line == NULL || !line->is_code;
    }
    return fits_overlay(symbol->overlay, location);
}

static const wv_symbol *first_that_applies(const wv_symbols *symbols, wv_reference which,
                                           wv_location location, const wv_source_line *line) {
    for (const wv_symbol_group *group = wv_group_at(symbols, which); group != NULL;
         group = wv_group_at(symbols, group->next)) {
        const wv_symbol_entry *first = wv_entry_at(symbols, group->first);
        if (applies(symbols, first, location, line)) {
            return &first->symbol;
        }
    }
    return NULL;
}

bool wv_symbol_is_at(const wv_symbols *symbols, const wv_symbol *symbol, wv_location location) {
    return symbol->value == location.address &&
           applies(symbols, (const wv_symbol_entry *)symbol, location,
                   wv_symbols_line_at_location(symbols, location));
}

const wv_symbol *wv_symbols_at_location(const wv_symbols *symbols, wv_location location) {
    return first_that_applies(symbols, symbols->best_group[location.address], location,
                              wv_symbols_line_at_location(symbols, location));
}

const wv_symbol *wv_symbols_next_at_location(const wv_symbols *symbols, const wv_symbol *symbol,
                                             wv_location location) {
    const wv_symbol_entry *entry = (const wv_symbol_entry *)symbol;
    if (entry->next_in_group != 0) {
        return &wv_entry_at(symbols, entry->next_in_group)->symbol;
    }
    return first_that_applies(symbols, wv_group_at(symbols, entry->group)->next, location,
                              wv_symbols_line_at_location(symbols, location));
}

const wv_symbol *wv_symbols_before_location(const wv_symbols *symbols, wv_location location) {
    if (location.overlay == WV_OVERLAY_UNKNOWN) {
        return NULL;
    }
    const wv_source_line *line = wv_symbols_line_at_location(symbols, location);
    for (int32_t at = location.address; at >= 0; at--) {
        if (!symbols->page_has_label[at / PAGE_BYTES]) {
            at -= at % PAGE_BYTES;
            continue;
        }
        const wv_symbol *symbol =
            first_that_applies(symbols, symbols->best_group[at], location, line);
        if (symbol != NULL && symbol->kind <= WV_SYMBOL_UNKNOWN) {
            return symbol;
        }
    }
    return NULL;
}
