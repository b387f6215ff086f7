// Symbols, local and numbered labels, and whether another pass is needed.
#include "asm/assembler.h"

#include <inttypes.h>

enum {
    GLOBAL_SCOPE = 0,
    NUMBERED_SCOPE = 1 << 30, // plus the section's index
};

// A use that came before the definition, and so had the last pass's value.
typedef struct early_use {
    symbol *symbol;
    value value;
} early_use;

wv_span wv_asm_symbol_at(const assembler *as, const char *at) {
    const char *end = at;
    while (is_word_character(*end) ||
           (is_local_mark(*end) && (*end != '?' || as->reading == LWASM))) {
        end++;
    }
    if (*end == '{' && end > at) { // as in sizeof{ship}
        do {
            end++;
        } while (is_word_character(*end) || is_local_mark(*end));
        end += *end == '}';
    }
    return (wv_span){at, end};
}

static bool is_local(assembler *as, wv_span name) {
    bool local = false;
    for (const char *at = name.start; at < name.end; at++) {
        if (is_local_mark(*at)) {
            wv_asm_only_in(as, LWASM);
            local |= *at != '$' || !has_pragma(as, PRAGMA_DOLLAR_NOT_LOCAL);
        }
    }
    return local;
}

static wv_name name_here(assembler *as, wv_span text) {
    return (wv_name){.text = text, .scope = is_local(as, text) ? as->now.scope : GLOBAL_SCOPE};
}

// Local labels in a macro or `rept` may also be those of `parent`.
void wv_asm_new_scope(assembler *as, uint32_t parent) {
    *PUSH(as, as->scope_parents, uint32_t) = parent;
    as->now.scope = (uint32_t)ITEM_COUNT(as->scope_parents, uint32_t);
}

static symbol *entry_for(assembler *as, wv_name name) {
    name.any_case = has_pragma(as, PRAGMA_ANY_CASE) && name.scope < NUMBERED_SCOPE;
    symbol *entry = wv_names_find(&as->symbols, &name);
    if (entry == NULL) {
        if (as->symbols.count == MAX_LINES) {
            wv_asm_fatal(as, "there are more than %d symbols", MAX_LINES);
        }
        entry = wv_asm_allocate(as, &as->symbol_memory, sizeof *entry);
        entry->name = name;
        entry->name.text = wv_asm_copy(as, &as->symbol_memory, name.text);
        wv_asm_add_name(as, &as->symbols, &entry->name);
    }
    return entry;
}

symbol *wv_asm_symbol_named(assembler *as, wv_span name) {
    return entry_for(as, name_here(as, name));
}

// False if the symbol has not been defined, as far as this pass can tell.
static bool use(assembler *as, symbol *entry, value *meaning) {
    if (entry->pass == as->pass) {
        *meaning = entry->value;
    } else if (as->in_condition && (entry->is_guard || has_pragma(as, PRAGMA_UNDEFINED_IS_ZERO))) {
        return false;
    } else {
        if (as->in_condition) {
            wv_asm_refused_by(as, LWASM);
            entry->tested_by = wv_asm_innermost_conditional(as);
        }
        bool exists = entry->pass != 0 && entry->pass == as->pass - 1;
        *meaning = exists ? entry->value : (value){.ready = UINT32_MAX};
        if (entry->early_pass != as->pass) {
            entry->early_pass = as->pass;
            *PUSH(as, as->early, early_use) = (early_use){entry, *meaning};
        }
        // Statement numbers from the last pass may have shifted.
        meaning->ready = meaning->ready > as->now.statements ? meaning->ready : UINT32_MAX;
        if (!exists) {
            return false;
        }
    }
    as->statement.depends_on_place |= entry->is_variable;
    if (meaning->type == VALUE_STRING) {
        wv_asm_charge(as, span_size(*meaning->string));
    }
    if (meaning->type == VALUE_UNKNOWN && as->now.valueless == NULL &&
        !as->statement.may_be_undefined) {
        as->now.valueless = entry;
        as->now.valueless_use = as->statement;
    }
    return true;
}

static const char *advice_on(const assembler *as, wv_name name) {
    if (name.scope == GLOBAL_SCOPE) {
        return as->in_condition ? "; define it, or set the pragma condundefzero" : "";
    }
    return memchr(name.text.start, '$', span_size(name.text)) != NULL
               ? "; '$' makes it local, unless the pragma dollarnotlocal is set"
               : "; a blank line ends the scope of a local label";
}

static void report_undefined(assembler *as, wv_name name) {
    name.any_case = true;
    const symbol *namesake = wv_names_find_other(&as->symbols, &name);
    if (as->statement.may_be_undefined) {
        wv_asm_warn(as, "undefined symbol '%.*s'", SPAN(name.text));
    } else if (namesake != NULL && namesake->pass != 0) {
        wv_asm_error(as, "undefined symbol '%.*s'; letter case matters, and there is '%.*s'",
                     SPAN(name.text), SPAN(namesake->name.text));
    } else {
        wv_asm_error(as, "undefined symbol '%.*s'%s", SPAN(name.text), advice_on(as, name));
    }
}

static value undefined(assembler *as, wv_name name) {
    if (as->in_condition && (as->reading == ASM6809 || has_pragma(as, PRAGMA_UNDEFINED_IS_ZERO))) {
        // With no other sign that the source is asm6809's, this may well be a slip.
        if (as->reading == ASM6809 && !as->has_syntax_of[ASM6809] &&
            !wv_asm_symbol_named(as, name.text)->is_guard) {
            wv_asm_warn(as, "undefined symbol '%.*s' counts as 0", SPAN(name.text));
        }
        return integer_value(0);
    }
    if (as->pass > 1) {
        report_undefined(as, name);
    }
    return (value){.ready = UINT32_MAX};
}

value wv_asm_symbol_value(assembler *as, wv_span text) {
    wv_name name = name_here(as, text);
    value meaning;
    symbol *entry = entry_for(as, name);
    for (wv_name outer = name; !use(as, entry, &meaning); entry = entry_for(as, outer)) {
        outer.scope = outer.scope > 0 ? ITEMS(as->scope_parents, uint32_t)[outer.scope - 1] : 0;
        if (outer.scope == 0) {
            return undefined(as, name);
        }
        wv_asm_charge(as, span_size(text));
    }
    if (entry->is_variable) {
        as->statement.has_set_variable |= entry->pass == as->pass;
        as->statement.has_unset_variable |= entry->pass != as->pass;
    } else if (entry->late != 0 && entry->pass == as->pass) {
        meaning = wv_asm_late_value(as, entry);
    }
    wv_asm_refer(as, entry, meaning);
    return meaning;
}

bool wv_asm_is_ever_defined(assembler *as, wv_span name) {
    value meaning;
    return use(as, wv_asm_symbol_named(as, name), &meaning);
}

bool wv_asm_is_defined(assembler *as, wv_span text) {
    wv_name name = name_here(as, text);
    const symbol *entry = wv_names_find(&as->symbols, &name);
    return entry != NULL && entry->pass == as->pass;
}

bool wv_asm_is_variable(const assembler *as, wv_span name) {
    const symbol *entry = wv_names_find(&as->symbols, &(wv_name){.text = name});
    return entry != NULL && entry->is_variable;
}

// Each definition of a numbered label is a symbol, counted from 1. Symbol 0 holds the count.
static symbol *numbered(assembler *as, int64_t number, int64_t count) {
    const int64_t key[2] = {number, count};
    wv_span text = {(const char *)key, (const char *)key + sizeof key};
    return entry_for(as, (wv_name){text, NUMBERED_SCOPE + wv_asm_section_index(as), false});
}

static symbol *counter_of(assembler *as, int64_t number) {
    symbol *counter = numbered(as, number, 0);
    if (counter->pass != as->pass) {
        counter->pass = as->pass;
        counter->value.number = 0;
    }
    return counter;
}

bool wv_asm_has_numbered_label(assembler *as, int64_t number) {
    return counter_of(as, number)->value.number > 0;
}

value wv_asm_numbered_label(assembler *as, int64_t number, bool forward) {
    as->statement.depends_on_place = true;
    int64_t count = counter_of(as, number)->value.number + forward;
    if (!forward && number == 0 && span_is(as->statement.label, "!")) {
        wv_asm_doubt(as,
                     "on a line that starts with !, < is that line for asm6809, but not for lwasm");
        count -= as->reading == LWASM && !as->statement.label_pending;
    }
    value meaning = {0};
    if (count == 0 || !use(as, numbered(as, number, count), &meaning)) {
        const char *side = forward ? "after" : "before";
        if (number == 0) {
            wv_asm_error(as, "there is no label '!' %s this line", side);
        } else if (as->pass > 1 || !forward) {
            wv_asm_error(as, "there is no label '%" PRId64 "' %s this line", number, side);
        }
    }
    wv_asm_refer(as, NULL, meaning);
    return meaning;
}

static bool same_value(value a, value b) {
    return a.type == b.type && a.number == b.number && a.complemented == b.complemented &&
           (a.type != VALUE_REAL || a.real == b.real) &&
           (a.type != VALUE_STRING || spans_equal(*a.string, *b.string));
}

static void assign(assembler *as, symbol *entry, value meaning, bool is_address) {
    if (meaning.type == VALUE_STRING && same_value(entry->value, meaning)) {
        meaning.string = entry->value.string;
    } else if (meaning.type == VALUE_STRING) {
        wv_asm_charge(as, span_size(*meaning.string));
        wv_span *string = wv_asm_allocate(as, &as->symbol_memory, sizeof *string);
        *string = wv_asm_copy(as, &as->symbol_memory, *meaning.string);
        meaning.string = string;
    }
    if (is_address && entry->pass == as->pass - 1 && entry->value.type == VALUE_INTEGER) {
        as->now.here.drift = (int16_t)((uint64_t)meaning.number - (uint64_t)entry->value.number);
    }
    meaning.ready = meaning.ready > as->now.statements ? meaning.ready : as->now.statements;
    entry->value = meaning;
    entry->pass = as->pass;
    entry->file = as->statement.file;
    entry->line = as->statement.line;
}

static void define(assembler *as, wv_span name, value meaning, wv_asm_symbol_kind kind,
                   bool is_variable) {
    symbol *entry = wv_asm_symbol_named(as, name);
    if (entry->pass != as->pass) {
        bool is_local_label = entry->name.scope != GLOBAL_SCOPE;
        entry->kind = (uint8_t)(is_local_label ? WV_ASM_LOCAL : kind);
        entry->is_variable = is_variable;
        entry->next_line = (uint32_t)ITEM_COUNT(as->lines, wv_asm_line);
        entry->is_guard |= entry->early_pass == as->pass && wv_asm_is_open(as, entry->tested_by);
        entry->name.any_case |= has_pragma(as, PRAGMA_ANY_CASE);
        *PUSH(as, as->defined, symbol *) = entry;
    } else if (entry->line == 0 && !is_variable) {
        wv_asm_error(as, "'%.*s' is already defined, from outside the source", SPAN(name));
        return;
    } else if (!is_variable || !entry->is_variable) {
        wv_asm_error(as, "'%.*s' is already defined at %s:%" PRIu32, SPAN(name),
                     ITEMS(as->common.file_names, const char *)[entry->file], entry->line);
        return;
    }
    assign(as, entry, meaning, kind != WV_ASM_CONSTANT);
}

void wv_asm_define(assembler *as, wv_span name, value meaning, wv_asm_symbol_kind kind) {
    define(as, name, meaning, kind, false);
}

void wv_asm_define_variable(assembler *as, wv_span name, value meaning) {
    define(as, name, meaning, WV_ASM_CONSTANT, true);
}

bool wv_asm_is_symbol(const assembler *as, wv_span name) {
    return !is_empty(name) && wv_asm_symbol_at(as, name.start).end == name.end &&
           *name.start != '$' &&
           (!is_digit(*name.start) || memchr(name.start, '$', span_size(name)) != NULL);
}

// Gives the statement's label its meaning, if it has a label that has none yet.
void wv_asm_define_label(assembler *as, value meaning, wv_asm_symbol_kind kind) {
    statement *line = &as->statement;
    if (!line->label_pending) {
        return;
    }
    line->label_pending = false;
    line->shown = (int32_t)(meaning.number & 0xFFFF);
    wv_span label = line->label;
    if (wv_asm_is_symbol(as, label)) {
        if (span_size(label) <= 3 && as->reading == ASM6809 && wv_asm_is_register(label)) {
            wv_asm_refused_by(as, ASM6809);
        }
        define(as, label, meaning, kind, false);
    } else if (span_is(label, "!") ||
               (skip_digits(label.start) == label.end && span_size(label) < 10)) {
        int64_t number = 0;
        for (const char *at = label.start; is_digit(*at); at++) {
            number = number * 10 + (*at - '0');
        }
        assign(as, numbered(as, number, ++counter_of(as, number)->value.number), meaning,
               kind != WV_ASM_CONSTANT);
    } else {
        wv_asm_error(as, "'%.*s' is not a valid label", SPAN(label));
    }
}

// After a statement that gave bytes: the labels at an instruction are code.
void wv_asm_classify_labels(assembler *as) {
    size_t count = ITEM_COUNT(as->defined, symbol *);
    for (size_t i = as->now.labelled; as->statement.is_instruction && i < count; i++) {
        symbol *entry = ITEMS(as->defined, symbol *)[i];
        if (entry->kind == WV_ASM_DATA && entry->value.number == as->statement.shown) {
            entry->kind = WV_ASM_CODE;
        }
    }
    as->now.labelled = count;
}

void wv_asm_check_early_uses(assembler *as) {
    for (size_t i = 0; i < ITEM_COUNT(as->early, early_use); i++) {
        const early_use *early = &ITEMS(as->early, early_use)[i];
        symbol *entry = early->symbol;
        value final = entry->pass == as->pass ? entry->value : (value){0};
        // The first pass keeps quiet about what is undefined.
        if (as->pass == 1 || !same_value(early->value, final)) {
            as->now.unsettled = true;
            if (entry->name.scope < NUMBERED_SCOPE) {
                as->now.unsettled_symbol = entry;
                return;
            }
        }
    }
}

void wv_asm_publish_symbols(assembler *as) {
    for (size_t i = 0; i < ITEM_COUNT(as->defined, symbol *); i++) {
        symbol *entry = ITEMS(as->defined, symbol *)[i];
        if (entry->value.type == VALUE_INTEGER || entry->value.type == VALUE_REAL) {
            *PUSH(as, as->public_symbols, wv_asm_symbol) =
                (wv_asm_symbol){entry->name.text.start, (int32_t)(uint32_t)entry->value.number,
                                entry->kind, entry->next_line};
            entry->index = (uint32_t)ITEM_COUNT(as->public_symbols, wv_asm_symbol);
        }
    }
    as->result.symbols = as->public_symbols.data;
    as->result.symbol_count = ITEM_COUNT(as->public_symbols, wv_asm_symbol);
}
