#include "program/symbols/files/draft.h"

#include "program/symbols/files/cmoc.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMESAKES = 4096 }; // that a search passes over

wv_status wv_draft_create(wv_draft *draft, wv_draft_kind kind) {
    *draft = (wv_draft){.kind = kind};
    draft->names = calloc(1, sizeof *draft->names);
    return draft->names != NULL ? WV_OK : WV_ERROR_MEMORY;
}

void wv_draft_free(wv_draft *draft) {
    free(draft->symbols.data);
    free(draft->lines.data);
    free(draft->bytes.data);
    free(draft->sections.data);
    free(draft->functions.data);
    free(draft->locals.data);
    wv_texts_free(&draft->texts);
    if (draft->names != NULL) {
        wv_name_index_free(draft->names);
        free(draft->names);
    }
    *draft = (wv_draft){0};
}

wv_status wv_draft_status(const wv_draft *draft) {
    return draft->failed || draft->symbols.failed || draft->lines.failed || draft->bytes.failed ||
                   draft->sections.failed || draft->functions.failed || draft->locals.failed ||
                   (draft->names != NULL && draft->names->failed)
               ? WV_ERROR_MEMORY
               : WV_OK;
}

wv_span wv_draft_keep(wv_draft *draft, wv_span text) {
    const char *copy = wv_texts_keep(&draft->texts, text);
    draft->failed |= copy == NULL;
    return wv_span_of(copy != NULL ? copy : "");
}

void wv_draft_add_symbol(wv_draft *draft, wv_draft_symbol symbol) {
    if (!wv_span_is_empty(symbol.name)) {
        wv_buffer_append(&draft->symbols, &symbol, sizeof symbol);
    }
}

bool wv_spans_equal(wv_span one, wv_span other) {
    size_t length = wv_span_length(one);
    return length == wv_span_length(other) &&
           (length == 0 || memcmp(one.start, other.start, length) == 0);
}

wv_span wv_take_until(wv_span *text, char separator) {
    wv_span taken = {text->start, text->start};
    while (taken.end < text->end && *taken.end != separator) {
        taken.end++;
    }
    text->start = taken.end < text->end ? taken.end + 1 : taken.end;
    return taken;
}

wv_draft_symbol *wv_draft_find(const wv_draft *draft, wv_span name, const wv_draft_symbol *after) {
    wv_draft_symbol *symbols = draft->symbols.data;
    size_t count = WV_ITEM_COUNT(draft->symbols, wv_draft_symbol);
    for (size_t i = wv_name_index_count(draft->names); i < count; i++) {
        if (!wv_name_index_add(draft->names, symbols[i].name)) {
            return NULL;
        }
    }
    wv_reference which =
        after == NULL ? wv_name_index_first(draft->names, name)
                      : wv_name_index_next(draft->names, (wv_reference)(after - symbols) + 1);
    for (int passed = 0; which != 0 && passed < MOST_NAMESAKES; passed++) {
        if (wv_spans_equal(name, symbols[which - 1].name)) {
            return &symbols[which - 1];
        }
        which = wv_name_index_next(draft->names, which);
    }
    return NULL;
}

static bool evaluate_term(const wv_draft *draft, wv_span term, uint16_t here, int64_t *value) {
    if (wv_word_is_among(term, "* .")) {
        *value = here;
        return true;
    }
    uint64_t number;
    wv_span binary = term;
    if (wv_parse_number(term, &number) ||
        (wv_take_prefix(&binary, "%") && wv_parse_digits(binary, 2, &number))) {
        *value = (int64_t)number;
        return number <= INT32_MAX;
    }
    const wv_draft_symbol *symbol = wv_draft_find(draft, term, NULL);
    *value = symbol != NULL ? symbol->value : 0;
    return symbol != NULL && !symbol->is_dropped && !symbol->is_doubtful;
}

bool wv_draft_evaluate(const wv_draft *draft, wv_span text, uint16_t here, int64_t *value) {
    if (wv_span_length(text) > 2 && *text.start == '(' && text.end[-1] == ')') {
        text = (wv_span){text.start + 1, text.end - 1};
    }
    if (wv_span_is_empty(text)) {
        return false;
    }
    wv_span rest = {text.start + 1, text.end};
    while (!wv_span_is_empty(rest) && strchr("+-*/<>&=!", *rest.start) == NULL) {
        rest.start++;
    }
    int64_t left;
    if (!evaluate_term(draft, (wv_span){text.start, rest.start}, here, &left)) {
        return false;
    }
    if (wv_span_is_empty(rest)) {
        *value = left;
        return true;
    }
    static const char *const operators[] = {"+", "-", "*", "/", ">>", "&", "==", "=", "!=", "<>"};
    size_t count = sizeof operators / sizeof operators[0];
    size_t which = 0;
    while (which < count && !wv_take_prefix(&rest, operators[which])) {
        which++;
    }
    int64_t right;
    if (which == count || !evaluate_term(draft, rest, here, &right)) {
        return false;
    }
    const int64_t results[] = {left + right,
                               left - right,
                               left * right,
                               right != 0 ? left / right : 0,
                               right < 32 ? left >> right : 0,
                               left & right,
                               left == right,
                               left == right,
                               left != right,
                               left != right};
    *value = results[which];
    return true;
}

// A map that is read after a listing of the same code has nothing to add about its symbols.
static bool is_listed_already(const wv_symbols *symbols, const wv_draft_symbol *symbol) {
    const wv_symbol_entry *entry =
        symbol->kind == WV_SYMBOL_UNKNOWN && !symbol->is_listed && wv_span_is_empty(symbol->module)
            ? wv_first_named(symbols, symbol->name)
            : NULL;
    return entry != NULL && entry->owner == WV_OWNER_USER && entry->symbol.value == symbol->value &&
           wv_spans_equal(symbol->name, wv_span_of(entry->symbol.name));
}

static bool commit_locals(const wv_draft *draft, wv_symbols *symbols) {
    WV_FOR_EACH(const wv_local, from, draft->locals) {
        wv_local local = *from;
        local.name = wv_keep_text(symbols, wv_span_of(from->name));
        local.type = wv_keep_text(symbols, wv_span_of(from->type));
        if (local.name == NULL || local.type == NULL) {
            return false;
        }
        wv_buffer_append(&symbols->locals, &local, sizeof local);
    }
    return !symbols->locals.failed;
}

static wv_status commit_line(const wv_draft *draft, const wv_draft_line *from, uint32_t first_local,
                             wv_symbols *symbols) {
    bool is_c = !wv_span_is_empty(from->assembly);
    wv_source_line line = {
        .number = from->number,
        .address = from->address,
        .size = from->size,
        .bytes = WV_ITEMS(draft->bytes, uint8_t) + from->first_byte,
        .known_size = from->size,
        .is_code = from->is_code,
        .has_dp = from->has_dp,
        .dp = from->dp,
        .use_number = from->use_number,
    };
    line.file = wv_keep_file(symbols, from->file);
    line.use_file = from->use_number != 0 ? wv_keep_file(symbols, from->use_file) : NULL;
    line.text = wv_keep_text(symbols, from->text);
    line.assembly = is_c ? wv_keep_text(symbols, from->assembly) : NULL;
    if ((is_c && line.assembly == NULL) || wv_put_line(symbols, line, WV_OWNER_USER) != WV_OK) {
        return WV_ERROR_MEMORY;
    }
    wv_line_entry *entry = wv_line_entry_at(symbols, (wv_reference)wv_symbols_line_count(symbols));
    entry->first_local = first_local + from->first_local;
    entry->local_count = from->local_count;
    return WV_OK;
}

wv_status wv_draft_commit(wv_draft *draft, wv_symbols *symbols) {
    symbols->has_c |= wv_name_c_symbols(draft);
    size_t count = WV_ITEM_COUNT(draft->lines, wv_draft_line);
    wv_reference *added = calloc(count + 2, sizeof *added); // for each line, with none at each end
    uint32_t first_local = (uint32_t)WV_ITEM_COUNT(symbols->locals, wv_local);
    wv_status status =
        added != NULL && commit_locals(draft, symbols) ? wv_draft_status(draft) : WV_ERROR_MEMORY;
    for (size_t i = 0; i < count && status == WV_OK; i++) {
        const wv_draft_line *from = &WV_ITEMS(draft->lines, wv_draft_line)[i];
        if (!from->is_dropped) {
            status = commit_line(draft, from, first_local, symbols);
            added[i + 1] = (wv_reference)wv_symbols_line_count(symbols);
        }
    }
    free(draft->lines.data); // before the symbols need as much memory again
    draft->lines = (wv_buffer){0};
    WV_FOR_EACH(const wv_draft_symbol, from, draft->symbols) {
        if (status != WV_OK || from->is_dropped || is_listed_already(symbols, from)) {
            continue;
        }
        wv_symbol_entry entry = {
            .symbol = {.name = wv_keep_text(symbols, from->name),
                       .value = from->value,
                       .kind = from->kind,
                       .is_data = from->is_data && from->kind == WV_SYMBOL_LABEL},
            .file = wv_keep_file(symbols, from->module),
        };
        status = wv_put_symbol(symbols, entry, from->is_listed ? added[from->next_line] : 0,
                               from->is_listed ? added[from->next_line + 1] : 0);
    }
    free(added);
    return status;
}
