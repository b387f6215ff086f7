// Finds symbols by name, and lines by file and number.
#include "program/symbols/table.h"
#include "support/error.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_CHOICES = 4, // in a message
    CHOICE_SIZE = 72,
    JMP_EXTENDED = 0x7E,
    BRA = 0x20,
    LBRA = 0x16,
};

static const wv_symbol_entry *named_from(const wv_symbols *symbols, wv_reference which,
                                         wv_span name) {
    while (which != 0 && !wv_word_is(name, wv_entry_at(symbols, which)->symbol.name)) {
        which = wv_name_index_next(&symbols->names, which);
    }
    return wv_entry_at(symbols, which);
}

const wv_symbol_entry *wv_first_named(const wv_symbols *symbols, wv_span name) {
    return named_from(symbols, wv_name_index_first(&symbols->names, name), name);
}

// The symbol before this one with its name, in any letter case.
static const wv_symbol_entry *next_named(const wv_symbols *symbols, const wv_symbol_entry *entry) {
    wv_reference own = (wv_reference)(entry - wv_entry_at(symbols, 1)) + 1;
    return named_from(symbols, wv_name_index_next(&symbols->names, own),
                      wv_span_of(entry->symbol.name));
}

// A function of C is named as in its source, but answers to the compiler's label too.
static wv_span as_named(const wv_symbols *symbols, wv_span name) {
    if (wv_first_named(symbols, name) == NULL && symbols->has_c) {
        wv_take_prefix(&name, "_");
    }
    return name;
}

const wv_symbol *wv_symbols_find(const wv_symbols *symbols, const char *name) {
    name = as_named(symbols, wv_span_of(name)).start;
    const wv_symbol *best = NULL;
    int best_score = 0;
    for (const wv_symbol_entry *entry = wv_first_named(symbols, wv_span_of(name)); entry != NULL;
         entry = next_named(symbols, entry)) {
        const wv_symbol *symbol = &entry->symbol;
        int score = 4 * (strcmp(symbol->name, name) == 0) +
                    2 * (symbol->kind <= WV_SYMBOL_UNKNOWN) + (entry->owner == WV_OWNER_USER);
        if (score >= best_score) {
            best = symbol;
            best_score = score;
        }
    }
    return best;
}

const wv_symbol *wv_symbols_follow_jump(const wv_symbols *symbols, const wv_symbol *symbol) {
    const wv_piece *piece = wv_piece_at(symbols, ((const wv_symbol_entry *)symbol)->piece);
    const wv_source_line *line = piece != NULL ? wv_piece_line(symbols, piece, symbol->value)
                                               : wv_symbols_line_at(symbols, symbol->value);
    if (line == NULL || !line->is_code || line->address != symbol->value || line->known_size < 2) {
        return symbol;
    }
    const uint8_t *bytes = line->bytes;
    int goal;
    if (line->known_size == 3 && (bytes[0] == JMP_EXTENDED || bytes[0] == LBRA)) {
        goal = (bytes[1] << 8 | bytes[2]) + (bytes[0] == LBRA ? symbol->value + 3 : 0);
    } else if (bytes[0] == BRA) {
        goal = symbol->value + 2 + (int8_t)bytes[1];
    } else {
        return symbol;
    }
    const wv_symbol *best = NULL;
    for (const wv_symbol_group *group = wv_group_at(symbols, symbols->best_group[(uint16_t)goal]);
         group != NULL; group = wv_group_at(symbols, group->next)) {
        const wv_symbol_entry *label = wv_entry_at(symbols, group->first);
        bool is_beside = label->piece == ((const wv_line_entry *)line)->piece;
        if (label->symbol.kind <= WV_SYMBOL_UNKNOWN && (best == NULL || is_beside)) {
            best = &label->symbol;
            if (is_beside) {
                break;
            }
        }
    }
    return best != NULL ? best : symbol;
}

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

// Whether one path is the end of the other, from the start of a name.
static bool is_same_file(wv_span one, wv_span other) {
    while (wv_take_prefix(&one, "./") || wv_take_prefix(&other, "./")) {
    }
    if (wv_span_is_empty(one) || wv_span_is_empty(other)) {
        return false;
    }
    for (; !wv_span_is_empty(one) && !wv_span_is_empty(other); one.end--, other.end--) {
        if (wv_to_lower(one.end[-1]) != wv_to_lower(other.end[-1]) &&
            !(is_separator(one.end[-1]) && is_separator(other.end[-1]))) {
            return false;
        }
    }
    wv_span rest = wv_span_is_empty(one) ? other : one;
    return wv_span_is_empty(rest) || is_separator(rest.end[-1]);
}

// lwasm lists only the start of a long name.
static bool is_named_by(wv_span wanted, const char *file) {
    wv_span shown = wv_span_of(file);
    for (wv_span rest = wanted;
         wv_span_length(shown) == LWASM_FILE_WIDTH && !wv_span_is_empty(rest); rest.start++) {
        wv_span start = rest;
        if ((rest.start == wanted.start || is_separator(rest.start[-1])) &&
            wv_take_prefix(&start, file)) {
            return true;
        }
    }
    return is_same_file(wanted, shown);
}

typedef struct query {
    wv_span file, name;
    int32_t address; // negative for any
} query;

// 0 if the symbol does not fit. The order is: letter case, owner, kind.
static int score_of(const wv_symbol_entry *entry, const query *wanted) {
    const wv_symbol *symbol = &entry->symbol;
    if ((wanted->address >= 0 && symbol->value != wanted->address) ||
        (!wv_span_is_empty(wanted->file) && !is_named_by(wanted->file, entry->file))) {
        return 0;
    }
    bool is_exact = memcmp(symbol->name, wanted->name.start, wv_span_length(wanted->name)) == 0;
    int kind = symbol->kind <= WV_SYMBOL_UNKNOWN ? 3 : symbol->kind == WV_SYMBOL_LOCAL ? 2 : 1;
    return is_exact * 16 + (WV_OWNER_SYSTEM - (int)entry->owner) * 4 + kind;
}

// A map and a listing may both have a label. Two overlays with one address are still two routines.
static bool is_same_label(const wv_symbol_entry *one, const wv_symbol_entry *other) {
    return one->symbol.value == other->symbol.value &&
           (one->symbol.overlay == 0 || other->symbol.overlay == 0 ||
            strcmp(one->file, other->file) == 0);
}

// Fills in up to MOST_CHOICES different symbols that fit best, and returns how many.
static size_t find_choices(const wv_symbols *symbols, const query *wanted,
                           const wv_symbol_entry *choices[MOST_CHOICES]) {
    size_t count = 0;
    int best_score = 1;
    for (const wv_symbol_entry *entry = wv_first_named(symbols, wanted->name); entry != NULL;
         entry = next_named(symbols, entry)) {
        int score = score_of(entry, wanted);
        if (score < best_score) {
            continue;
        }
        count = score > best_score || entry->symbol.kind == WV_SYMBOL_CONSTANT ? 0 : count;
        best_score = score;
        size_t same = 0;
        while (same < count && !is_same_label(entry, choices[same])) {
            same++;
        }
        if (same < count) {
            choices[same] =
                entry->symbol.kind <= choices[same]->symbol.kind ? entry : choices[same];
        } else if (count < MOST_CHOICES) {
            choices[count++] = entry;
        }
    }
    return count;
}

static const char *last_of(wv_span text, char character) {
    while (text.end > text.start && text.end[-1] != character) {
        text.end--;
    }
    return text.end > text.start ? text.end - 1 : NULL;
}

// A name may itself have a colon or an at sign, so it is split only if it is not found whole.
static size_t look_up(const wv_symbols *symbols, const char *text,
                      const wv_symbol_entry *choices[MOST_CHOICES]) {
    query wanted = {.name = wv_span_of(text), .address = -1};
    if (wv_first_named(symbols, wanted.name) == NULL) {
        const char *at = last_of(wanted.name, '@');
        uint64_t address;
        if (at != NULL && wv_parse_number((wv_span){at + 1, wanted.name.end}, &address) &&
            address <= UINT16_MAX) {
            wanted.name.end = at;
            wanted.address = (int32_t)address;
        }
        const char *colon = last_of(wanted.name, ':');
        if (colon != NULL && wv_first_named(symbols, wanted.name) == NULL) {
            wanted.file = (wv_span){text, colon};
            wanted.name.start = colon + 1;
        }
    }
    wanted.name = as_named(symbols, wanted.name);
    return find_choices(symbols, &wanted, choices);
}

// The engine's include file gives each routine's name to its slot in the jump table.
static const wv_symbol *past_jump_table(const wv_symbols *symbols, const wv_symbol_entry *entry) {
    if (entry->symbol.kind == WV_SYMBOL_LABEL) {
        return &entry->symbol;
    }
    const wv_symbol *goal = wv_symbols_follow_jump(symbols, &entry->symbol);
    for (const wv_symbol_entry *named = wv_first_named(symbols, wv_span_of(entry->symbol.name));
         goal != &entry->symbol && named != NULL; named = next_named(symbols, named)) {
        if (named->symbol.value == goal->value) {
            return &named->symbol;
        }
    }
    return &entry->symbol;
}

void wv_symbols_unique_name(const wv_symbols *symbols, const wv_symbol *symbol, char *text,
                            size_t capacity) {
    const wv_symbol_entry *entry = (const wv_symbol_entry *)symbol;
    const char *base = entry->file + strlen(entry->file);
    while (base > entry->file && !is_separator(base[-1])) {
        base--;
    }
    const struct {
        const char *file;
        bool has_address;
    } forms[] = {{"", false}, {base, false}, {entry->file, false}, {"", true}, {entry->file, true}};
    size_t form = 0;
    for (; form + 1 < sizeof forms / sizeof forms[0]; form++) {
        query wanted = {wv_span_of(forms[form].file), wv_span_of(symbol->name),
                        forms[form].has_address ? symbol->value : -1};
        const wv_symbol_entry *choices[MOST_CHOICES];
        if (find_choices(symbols, &wanted, choices) == 1 &&
            (is_same_label(choices[0], entry) || past_jump_table(symbols, choices[0]) == symbol)) {
            break;
        }
    }
    char address[sizeof "@$FFFF"] = "";
    if (forms[form].has_address) {
        snprintf(address, sizeof address, "@$%04X", symbol->value);
    }
    const char *file = forms[form].file;
    snprintf(text, capacity, "%s%s%s%s", file, *file != '\0' ? ":" : "", symbol->name, address);
}

wv_status wv_symbols_resolve(const wv_symbols *symbols, const char *name, const wv_symbol **found,
                             wv_error *error) {
    const wv_symbol_entry *choices[MOST_CHOICES];
    size_t count = look_up(symbols, name, choices);
    *found = count == 1 ? past_jump_table(symbols, choices[0]) : NULL;
    if (count <= 1) {
        return count == 1 ? WV_OK
                          : wv_fail(error, WV_ERROR_INPUT, 0, "no symbol is named '%.80s'", name);
    }
    char list[MOST_CHOICES * (CHOICE_SIZE + sizeof " or ")] = "";
    for (size_t length = 0, i = count; i-- > 0;) {
        char choice[CHOICE_SIZE];
        wv_symbols_unique_name(symbols, &choices[i]->symbol, choice, sizeof choice);
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%s",
                                   length > 0 ? " or " : "", choice);
    }
    return wv_fail(error, WV_ERROR_ARGUMENT, 0, "'%.40s' is ambiguous; write %s%s", name,
                   count == MOST_CHOICES ? "a name such as " : "", list);
}

// The instructions that follow the first from one line of C are not places of their own.
static bool continues_statement(const wv_source_line *line, const wv_source_line *previous) {
    return previous != NULL && line->assembly != NULL && previous->number == line->number &&
           previous->address + previous->size == line->address &&
           wv_word_is(wv_span_of(previous->file), line->file);
}

const wv_source_line *wv_symbols_find_line(const wv_symbols *symbols, const char *file,
                                           uint32_t number, const wv_source_line *after) {
    const wv_line_entry *first = symbols->lines.data;
    size_t start = after != NULL ? (size_t)((const wv_line_entry *)after - first) + 1 : 0;
    const wv_source_line *best = NULL;
    const char *compared = NULL;
    bool is_in_file = false;
    number = after != NULL ? after->number : number;
    for (size_t i = start; i < wv_symbols_line_count(symbols); i++) {
        const wv_source_line *line = &first[i].line;
        if (compared == NULL || line->file != compared) {
            compared = line->file;
            is_in_file = is_named_by(wv_span_of(file), compared);
        }
        if (!is_in_file || !line->is_code || line->number < number ||
            continues_statement(line, i > 0 ? &first[i - 1].line : NULL)) {
            continue;
        }
        if (line->number == number) {
            return line;
        }
        best = after == NULL && (best == NULL || line->number < best->number) ? line : best;
    }
    return best;
}

const wv_source_line *wv_symbols_find_use(const wv_symbols *symbols, const char *file,
                                          uint32_t number) {
    const wv_source_line *best = NULL;
    const wv_source_line *line;
    for (size_t i = 0; (line = wv_symbols_get_line(symbols, i)) != NULL; i++) {
        if (line->starts_use && line->use_number >= number &&
            (best == NULL || line->use_number < best->use_number) &&
            is_named_by(wv_span_of(file), line->use_file)) {
            best = line;
        }
    }
    return best;
}
