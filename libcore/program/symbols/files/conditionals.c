// lwasm lists a label in a false conditional with an address, as if it had been defined. What else
// the branch lists shows whether it was taken, and failing that the condition may.
#include "program/symbols/files/listing.h"

enum { MOST_RIVALS = 16 };

static size_t symbol_count(const wv_listing *reader) {
    return WV_ITEM_COUNT(reader->draft->symbols, wv_draft_symbol);
}

static wv_verdict opposite(wv_verdict verdict) {
    return verdict == WV_TAKEN ? WV_SKIPPED : verdict == WV_SKIPPED ? WV_TAKEN : WV_UNDECIDED;
}

static wv_verdict compute(const wv_listing *reader, const wv_listed_line *line) {
    wv_span test = line->operation;
    int64_t value;
    if (!wv_draft_evaluate(reader->draft, line->operand, line->address, &value) ||
        wv_word_is_among(line->operand, "* .")) {
        return WV_UNDECIDED; // a name that the listing lacks may have come from the command line
    }
    if (wv_word_is_among(test, "ifdef ifndef")) {
        return wv_word_is(test, "ifdef") ? WV_TAKEN : WV_SKIPPED;
    }
    if (wv_word_is_among(test, "if ifne ifeq")) {
        return (value == 0) == wv_word_is(test, "ifeq") ? WV_TAKEN : WV_SKIPPED;
    }
    // The listing shows 16 bits of a value, so a large one may be negative.
    if (wv_word_is_among(test, "ifgt ifge iflt ifle") && value <= INT16_MAX) {
        const char *true_tests = value > 0 ? "ifgt ifge" : value < 0 ? "iflt ifle" : "ifge ifle";
        return wv_word_is_among(test, true_tests) ? WV_TAKEN : WV_SKIPPED;
    }
    return WV_UNDECIDED;
}

static wv_verdict shown_by(const wv_listed_line *line) {
    wv_span operation = line->operation;
    if (!wv_span_is_empty(line->bytes) || line->shows_value || line->is_from_macro ||
        (line->has_address && wv_span_is_empty(line->label))) {
        return WV_TAKEN;
    }
    bool should_show = wv_is_instruction(operation) || wv_is_equate(operation) ||
                       wv_word_is_among(operation, "fcb fdb fqb fcn fcs setdp");
    return should_show ? WV_SKIPPED : WV_UNDECIDED;
}

static wv_verdict verdict_on(const wv_conditional *self, bool branch) {
    if (self->shown[branch] != WV_UNDECIDED) {
        return self->shown[branch];
    }
    if (self->shown[!branch] == WV_TAKEN) {
        return WV_SKIPPED;
    }
    if (self->computed != WV_UNDECIDED) {
        return branch ? opposite(self->computed) : self->computed;
    }
    return self->seems_skipped[branch] ? WV_SKIPPED : WV_UNDECIDED;
}

bool wv_is_skipping(const wv_listing *reader) {
    for (size_t i = 0; i < reader->conditional_depth && i < MOST_NESTING; i++) {
        const wv_conditional *each = &reader->conditionals[i];
        if (each->computed != WV_UNDECIDED || each->in_else || each->shown[0] != WV_UNDECIDED) {
            if (verdict_on(each, each->in_else) == WV_SKIPPED) {
                return true;
            }
        }
    }
    return false;
}

static void close_conditional(wv_listing *reader, wv_conditional *self) {
    size_t ends[] = {self->in_else ? self->first_symbol[1] : symbol_count(reader),
                     symbol_count(reader)};
    for (int branch = 0; branch <= self->in_else; branch++) {
        wv_verdict verdict = verdict_on(self, branch);
        for (size_t i = self->first_symbol[branch]; i < ends[branch]; i++) {
            wv_draft_symbol *symbol = &WV_ITEMS(reader->draft->symbols, wv_draft_symbol)[i];
            symbol->is_dropped |= verdict == WV_SKIPPED;
            symbol->is_doubtful |= verdict == WV_UNDECIDED;
        }
    }
    if (self == reader->conditionals) {
        return;
    }
    // If a branch that should have been taken was not, the whole conditional was skipped.
    wv_verdict *outer = &self[-1].shown[self[-1].in_else];
    bool first_failed = self->shown[0] == WV_SKIPPED;
    bool second_failed = self->shown[1] == WV_SKIPPED;
    if (self->shown[0] == WV_TAKEN || self->shown[1] == WV_TAKEN) {
        *outer = WV_TAKEN;
    } else if (*outer == WV_UNDECIDED &&
               ((first_failed && (second_failed || self->computed == WV_TAKEN)) ||
                (second_failed && self->computed == WV_SKIPPED))) {
        *outer = WV_SKIPPED;
    }
}

void wv_follow_conditionals(wv_listing *reader, const wv_listed_line *line) {
    size_t depth = reader->conditional_depth;
    wv_conditional *self =
        depth > 0 && depth <= MOST_NESTING ? &reader->conditionals[depth - 1] : NULL;
    wv_span operation = line->operation;
    bool is_else = wv_word_is(operation, "else");
    if (wv_word_is_among(
            operation,
            "if ifeq ifne ifgt ifge iflt ifle ifdef ifndef ifp1 ifp2 ifpragma ifopt ifstr")) {
        if (depth < MOST_NESTING) {
            reader->conditionals[depth] = (wv_conditional){.first_symbol = {symbol_count(reader)},
                                                           .computed = compute(reader, line),
                                                           .section = reader->section,
                                                           .has_totals = reader->has_totals};
        }
        reader->conditional_depth++;
    } else if (is_else || wv_word_is_among(operation, "endc endif")) {
        reader->conditional_depth -= depth > 0 && !is_else;
        if (self == NULL) {
            return;
        }
        if (verdict_on(self, self->in_else) == WV_SKIPPED) {
            reader->section = self->section;
            reader->has_totals = self->has_totals;
        }
        if (is_else) {
            self->in_else = true;
            self->first_symbol[1] = symbol_count(reader);
            self->section = reader->section;
            self->has_totals = reader->has_totals;
        } else {
            close_conditional(reader, self);
        }
    } else if (self != NULL && self->shown[self->in_else] != WV_TAKEN) {
        self->seems_skipped[self->in_else] |=
            line->calls_macro ||
            (!line->has_address && wv_reserves_space(operation) && !wv_word_is(line->operand, "0"));
        wv_verdict shown = shown_by(line);
        self->shown[self->in_else] = shown != WV_UNDECIDED ? shown : self->shown[self->in_else];
    }
}

void wv_confirm_symbol(wv_listing *reader, wv_span row) {
    wv_span name = wv_take_word(&row);
    uint64_t value;
    wv_draft_symbol *symbol = NULL;
    reader->has_symbol_table = true;
    bool has_value = wv_parse_digits(wv_take_word(&row), 16, &value);
    for (int i = 0; has_value && i < MOST_RIVALS &&
                    (symbol = wv_draft_find(reader->draft, name, symbol)) != NULL;
         i++) {
        symbol->is_doubtful &= symbol->value != value;
    }
}

// A global name has one definition, so a doubtful one gives way to a certain one.
void wv_settle_doubts(wv_listing *reader) {
    wv_draft *draft = reader->draft;
    WV_FOR_EACH(wv_draft_symbol, symbol, draft->symbols) {
        symbol->is_dropped |=
            symbol->is_doubtful && (symbol->took_no_space || reader->has_symbol_table);
        const wv_draft_symbol *rival = NULL;
        for (int i = 0; symbol->is_doubtful && symbol->kind != WV_SYMBOL_LOCAL && i < MOST_RIVALS &&
                        (rival = wv_draft_find(draft, symbol->name, rival)) != NULL;
             i++) {
            symbol->is_dropped |= !rival->is_doubtful && !rival->is_dropped;
        }
    }
}
