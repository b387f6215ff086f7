// Keeps symbols, and finds them by address.
#include "program/symbols/table.h"

#include <stdlib.h>
#include <string.h>

wv_status wv_symbols_create(wv_symbols **symbols) {
    *symbols = calloc(1, sizeof **symbols);
    return *symbols != NULL ? WV_OK : WV_ERROR_MEMORY;
}

void wv_symbols_destroy(wv_symbols *symbols) {
    if (symbols == NULL) {
        return;
    }
    wv_texts_free(&symbols->texts);
    free(symbols->entries.data);
    free(symbols->groups.data);
    free(symbols->lines.data);
    free(symbols->pieces.data);
    free(symbols->piece_bytes.data);
    free(symbols->claims.data);
    free(symbols->locals.data);
    wv_name_index_free(&symbols->names);
    free(symbols);
}

const char *wv_keep_file(wv_symbols *symbols, wv_span file) {
    const char **last = symbols->last_files;
    size_t length = wv_span_length(file);
    for (size_t i = 0; i < WV_COUNT_OF(symbols->last_files) && length > 0; i++) {
        if (last[i] != NULL && strlen(last[i]) == length &&
            memcmp(last[i], file.start, length) == 0) {
            return last[i];
        }
    }
    last[1] = last[0];
    last[0] = wv_keep_text(symbols, file);
    return last[0];
}

static const wv_symbol *symbol_at(const wv_symbols *symbols, wv_reference which) {
    return which != 0 ? &wv_entry_at(symbols, which)->symbol : NULL;
}

static const wv_symbol *first_of(const wv_symbols *symbols, wv_reference group) {
    return group != 0 ? symbol_at(symbols, wv_group_at(symbols, group)->first) : NULL;
}

// Lower is better.
static unsigned rank_of(const wv_symbol_entry *entry) {
    return ((unsigned)entry->symbol.kind * 4 + entry->owner) * 2 + entry->has_no_bytes;
}

static bool has_lower_case(const char *name) {
    while (*name != '\0' && (*name < 'a' || *name > 'z')) {
        name++;
    }
    return *name != '\0';
}

static bool has_better_claim(const wv_symbol *later, const wv_symbol *earlier) {
    if (later->kind == WV_SYMBOL_LABEL) {
        return true; // the earlier one marks the end of what comes before
    }
    // Constants are usually in capitals. Beyond that, the order of the file should not matter.
    if (has_lower_case(later->name) != has_lower_case(earlier->name)) {
        return has_lower_case(later->name);
    }
    return strcmp(later->name, earlier->name) < 0;
}

static bool link_by_value(wv_symbols *symbols, wv_reference which) {
    wv_symbol_group *spare = wv_buffer_extend(&symbols->groups, sizeof *spare);
    if (spare == NULL) {
        return false;
    }
    wv_symbol_entry *added = wv_entry_at(symbols, which);
    wv_reference *link = &symbols->best_group[added->symbol.value];
    wv_symbol_group *group;
    while ((group = wv_group_at(symbols, *link)) != NULL &&
           rank_of(wv_entry_at(symbols, group->first)) < rank_of(added)) {
        link = &group->next;
    }
    wv_symbol_entry *first = group != NULL ? wv_entry_at(symbols, group->first) : NULL;
    if (first == NULL || rank_of(first) != rank_of(added) || first->piece != added->piece) {
        *spare = (wv_symbol_group){which, *link};
        added->group = *link = (wv_reference)(symbols->groups.size / sizeof *spare);
        return true;
    }
    symbols->groups.size -= sizeof *spare;
    added->group = *link;
    link = has_better_claim(&added->symbol, &first->symbol) ? &group->first : &first->next_in_group;
    added->next_in_group = *link;
    *link = which;
    return true;
}

// A label is of the piece that it starts a line of, or else of the piece that it ends.
static void join_piece(wv_symbols *symbols, wv_symbol_entry *entry, const wv_line_entry *before,
                       const wv_line_entry *after) {
    uint16_t value = entry->symbol.value;
    const wv_line_entry *own = NULL;
    if (after != NULL && value >= after->line.address &&
        value < after->line.address + after->line.size) {
        own = after;
    } else if (before != NULL && value == before->line.address + before->line.size) {
        own = before;
    }
    entry->has_no_bytes = (before != NULL || after != NULL) && (own == NULL || own == before) &&
                          entry->symbol.kind != WV_SYMBOL_CONSTANT;
    if (own == NULL || entry->symbol.kind == WV_SYMBOL_CONSTANT) {
        return;
    }
    wv_piece *piece = wv_piece_at(symbols, own->piece);
    entry->piece = own->piece;
    entry->file = *entry->file != '\0' ? entry->file : own->line.file;
    entry->symbol.overlay = piece->overlay;
    entry->next_in_piece = piece->first_label;
    piece->first_label = (wv_reference)wv_symbols_count(symbols);
}

// By name, since a game may carry its own copy of the engine, built by any assembler.
static bool is_engine_wait(const char *name) {
    static const char names[][20] = {"sound_until_sync", "beam_wait", "beam_time_field",
                                     "card_wait"};
    for (size_t i = 0; i < WV_COUNT_OF(names); i++) {
        if (*name == *names[i] && strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

wv_status wv_put_symbol(wv_symbols *symbols, wv_symbol_entry entry, wv_reference before,
                        wv_reference after) {
    wv_symbol_entry *added = entry.symbol.name != NULL && entry.file != NULL
                                 ? wv_buffer_extend(&symbols->entries, sizeof entry)
                                 : NULL;
    if (added == NULL) {
        return WV_ERROR_MEMORY;
    }
    *added = entry;
    added->symbol.overlay = 0;
    added->symbol.is_wait |= is_engine_wait(entry.symbol.name);
    join_piece(symbols, added, wv_line_entry_at(symbols, before), wv_line_entry_at(symbols, after));
    symbols->has_owner[entry.owner] = true;
    symbols->page_has_label[entry.symbol.value / PAGE_BYTES] |=
        entry.symbol.kind <= WV_SYMBOL_UNKNOWN;
    wv_reference which = (wv_reference)wv_symbols_count(symbols);
    bool is_linked = wv_name_index_add(&symbols->names, wv_span_of(entry.symbol.name)) &&
                     link_by_value(symbols, which);
    return is_linked ? WV_OK : WV_ERROR_MEMORY;
}

wv_status wv_symbols_add(wv_symbols *symbols, const wv_symbol *symbol) {
    wv_symbol_entry entry = {.symbol = *symbol, .file = ""};
    entry.symbol.name = wv_keep_text(symbols, wv_span_of(symbol->name));
    entry.owner = symbol->is_system ? WV_OWNER_SYSTEM : WV_OWNER_USER;
    bool has_line = !symbol->is_system && symbol->kind != WV_SYMBOL_UNKNOWN;
    return wv_put_symbol(symbols, entry, 0, has_line ? symbols->user_line[symbol->value] : 0);
}

size_t wv_symbols_count(const wv_symbols *symbols) {
    return symbols->entries.size / sizeof(wv_symbol_entry);
}

const wv_symbol *wv_symbols_get(const wv_symbols *symbols, size_t index) {
    return index < wv_symbols_count(symbols) ? symbol_at(symbols, (wv_reference)index + 1) : NULL;
}

const char *wv_symbols_file_of(const wv_symbols *symbols, const wv_symbol *symbol) {
    (void)symbols;
    return ((const wv_symbol_entry *)symbol)->file;
}

const wv_symbol *wv_symbols_at(const wv_symbols *symbols, uint16_t address) {
    return first_of(symbols, symbols->best_group[address]);
}

const wv_symbol *wv_symbols_next(const wv_symbols *symbols, const wv_symbol *symbol) {
    const wv_symbol_entry *entry = (const wv_symbol_entry *)symbol;
    return entry->next_in_group != 0 ? symbol_at(symbols, entry->next_in_group)
                                     : first_of(symbols, wv_group_at(symbols, entry->group)->next);
}

const wv_symbol *wv_symbols_before(const wv_symbols *symbols, uint16_t address) {
    for (int32_t at = address; at >= 0; at--) {
        if (!symbols->page_has_label[at / PAGE_BYTES]) {
            at -= at % PAGE_BYTES;
            continue;
        }
        const wv_symbol *symbol = first_of(symbols, symbols->best_group[at]);
        if (symbol != NULL && symbol->kind <= WV_SYMBOL_UNKNOWN) {
            return symbol;
        }
    }
    return NULL;
}
