#include "program/symbols/symbols.h"
#include "support/buffer.h"

#include <stdlib.h>
#include <string.h>

enum {
    ADDRESS_COUNT = 0x10000,
    PAGE_BYTES = 0x100,
    TEXT_BLOCK_SIZE = 0x10000,
};

// An index into `entries` or `lines`, plus one, so that 0 is none.
typedef uint32_t reference;

typedef struct entry {
    wv_symbol symbol;
    reference next; // with the same value
} entry;

// Strings are kept in blocks that never move.
typedef struct text_block {
    struct text_block *previous;
    size_t used, size;
    char text[];
} text_block;

struct wv_symbols {
    wv_buffer entries;
    wv_buffer lines;
    text_block *texts;
    const char *last_file;
    reference best_symbol[ADDRESS_COUNT];
    reference line[ADDRESS_COUNT];
    bool page_has_label[ADDRESS_COUNT / PAGE_BYTES];
};

wv_status wv_symbols_create(wv_symbols **symbols) {
    *symbols = calloc(1, sizeof **symbols);
    return *symbols != NULL ? WV_OK : WV_ERROR_MEMORY;
}

void wv_symbols_destroy(wv_symbols *symbols) {
    if (symbols == NULL) {
        return;
    }
    while (symbols->texts != NULL) {
        text_block *block = symbols->texts;
        symbols->texts = block->previous;
        free(block);
    }
    free(symbols->entries.data);
    free(symbols->lines.data);
    free(symbols);
}

static const char *keep_text(wv_symbols *symbols, wv_span text) {
    size_t length = wv_span_length(text);
    text_block *block = symbols->texts;
    if (block == NULL || block->size - block->used <= length) {
        size_t size = length + TEXT_BLOCK_SIZE;
        block = malloc(sizeof *block + size);
        if (block == NULL) {
            return NULL;
        }
        *block = (text_block){.previous = symbols->texts, .size = size};
        symbols->texts = block;
    }
    char *copy = memcpy(block->text + block->used, text.start, length);
    copy[length] = '\0';
    block->used += length + 1;
    return copy;
}

static entry *entry_at(const wv_symbols *symbols, reference which) {
    return which != 0 ? (entry *)symbols->entries.data + which - 1 : NULL;
}

static const wv_symbol *symbol_at(const wv_symbols *symbols, reference which) {
    return which != 0 ? &entry_at(symbols, which)->symbol : NULL;
}

static bool has_lower_case(const char *name) {
    return strpbrk(name, "abcdefghijklmnopqrstuvwxyz") != NULL;
}

static bool has_better_claim(const wv_symbol *later, const wv_symbol *earlier) {
    if (later->kind != earlier->kind) {
        return later->kind < earlier->kind;
    }
    if (later->is_system != earlier->is_system) {
        return earlier->is_system;
    }
    if (later->kind == WV_SYMBOL_LABEL) {
        return true; // the earlier one marks the end of what comes before
    }
    // Constants are usually in capitals. Beyond that, the order of the file should not matter.
    if (has_lower_case(later->name) != has_lower_case(earlier->name)) {
        return has_lower_case(later->name);
    }
    return strcmp(later->name, earlier->name) < 0;
}

wv_status wv_symbols_add_span(wv_symbols *symbols, wv_span name, wv_symbol symbol) {
    if (symbols == NULL) {
        return WV_OK;
    }
    symbol.name = keep_text(symbols, name);
    entry *added = symbol.name != NULL ? wv_buffer_extend(&symbols->entries, sizeof *added) : NULL;
    if (added == NULL) {
        return WV_ERROR_MEMORY;
    }
    reference *link = &symbols->best_symbol[symbol.value];
    entry *best = entry_at(symbols, *link);
    if (best != NULL && !has_better_claim(&symbol, &best->symbol)) {
        link = &best->next;
    }
    symbols->page_has_label[symbol.value / PAGE_BYTES] |= symbol.kind <= WV_SYMBOL_UNKNOWN;
    *added = (entry){symbol, *link};
    *link = (reference)wv_symbols_count(symbols);
    return WV_OK;
}

wv_status wv_symbols_add(wv_symbols *symbols, const wv_symbol *symbol) {
    return wv_symbols_add_span(symbols, wv_span_of(symbol->name), *symbol);
}

void wv_symbols_mark_data(wv_symbols *symbols, size_t first) {
    for (size_t i = first; i < wv_symbols_count(symbols); i++) {
        wv_symbol *symbol = &entry_at(symbols, (reference)i + 1)->symbol;
        symbol->is_data = symbol->kind == WV_SYMBOL_LABEL;
    }
}

wv_status wv_symbols_add_line_spans(wv_symbols *symbols, wv_span file, wv_span text,
                                    wv_source_line line) {
    if (symbols == NULL) {
        return WV_OK;
    }
    const char *last = symbols->last_file;
    size_t length = wv_span_length(file);
    if (last == NULL || strlen(last) != length || memcmp(last, file.start, length) != 0) {
        symbols->last_file = keep_text(symbols, file);
    }
    line.file = symbols->last_file;
    line.text = keep_text(symbols, text);
    if (line.file == NULL || line.text == NULL) {
        return WV_ERROR_MEMORY;
    }
    wv_buffer_append(&symbols->lines, &line, sizeof line);
    if (symbols->lines.failed) {
        return WV_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < line.size && line.address + i < ADDRESS_COUNT; i++) {
        symbols->line[line.address + i] = (reference)(symbols->lines.size / sizeof line);
    }
    return WV_OK;
}

wv_status wv_symbols_add_line(wv_symbols *symbols, const wv_source_line *line) {
    return wv_symbols_add_line_spans(symbols, wv_span_of(line->file), wv_span_of(line->text),
                                     *line);
}

size_t wv_symbols_count(const wv_symbols *symbols) {
    return symbols->entries.size / sizeof(entry);
}

const wv_symbol *wv_symbols_get(const wv_symbols *symbols, size_t index) {
    return index < wv_symbols_count(symbols) ? symbol_at(symbols, (reference)index + 1) : NULL;
}

const wv_symbol *wv_symbols_find(const wv_symbols *symbols, const char *name) {
    wv_span wanted = wv_span_of(name);
    const wv_symbol *best = NULL;
    int best_score = 0;
    const wv_symbol *symbol;
    for (size_t i = 0; (symbol = wv_symbols_get(symbols, i)) != NULL; i++) {
        if (!wv_word_is(wanted, symbol->name)) {
            continue;
        }
        int score = 1 + 2 * (strcmp(symbol->name, name) == 0) + (symbol->kind <= WV_SYMBOL_UNKNOWN);
        if (score > best_score) {
            best = symbol;
            best_score = score;
        }
    }
    return best;
}

const wv_symbol *wv_symbols_at(const wv_symbols *symbols, uint16_t address) {
    return symbol_at(symbols, symbols->best_symbol[address]);
}

const wv_symbol *wv_symbols_next(const wv_symbols *symbols, const wv_symbol *symbol) {
    return symbol_at(symbols, ((const entry *)symbol)->next);
}

const wv_symbol *wv_symbols_before(const wv_symbols *symbols, uint16_t address) {
    for (int32_t at = address; at >= 0; at--) {
        if (!symbols->page_has_label[at / PAGE_BYTES]) {
            at -= at % PAGE_BYTES;
            continue;
        }
        const wv_symbol *symbol = symbol_at(symbols, symbols->best_symbol[at]);
        if (symbol != NULL && symbol->kind <= WV_SYMBOL_UNKNOWN) {
            return symbol;
        }
    }
    return NULL;
}

const wv_source_line *wv_symbols_line_at(const wv_symbols *symbols, uint16_t address) {
    reference which = symbols->line[address];
    return which != 0 ? (const wv_source_line *)symbols->lines.data + which - 1 : NULL;
}
