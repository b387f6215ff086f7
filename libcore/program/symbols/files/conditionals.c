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
    return WV_UNDECIDED;
}

static wv_verdict shown_by(const wv_listed_line *line) {
    wv_span operation = line->operation;
    if (!wv_span_is_empty(line->bytes) || line->shows_value ||
        (line->has_address && wv_span_is_empty(line->label))) {
        return WV_TAKEN;
    }
    bool should_show = wv_is_instruction(operation) || wv_is_equate(operation) ||
                       wv_word_is_among(operation, "fcb fdb fqb fcn fcs setdp");
    return should_show ? WV_SKIPPED : WV_UNDECIDED;
}

static void close_conditional(wv_listing *reader, wv_conditional *self) {
    size_t ends[] = {self->in_else ? self->first_symbol[1] : symbol_count(reader),
                     symbol_count(reader)};
    for (int branch = 0; branch <= self->in_else; branch++) {
        wv_verdict verdict = self->shown[branch];
        if (verdict == WV_UNDECIDED && self->shown[!branch] == WV_TAKEN) {
            verdict = WV_SKIPPED;
        } else if (verdict == WV_UNDECIDED) {
            verdict = branch == 0 ? self->computed : opposite(self->computed);
        }
        for (size_t i = self->first_symbol[branch]; i < ends[branch]; i++) {
            wv_draft_symbol *symbol = &WV_ITEMS(reader->draft->symbols, wv_draft_symbol)[i];
            symbol->is_dropped |= verdict == WV_SKIPPED;
            symbol->is_doubtful |= verdict == WV_UNDECIDED;
        }
    }
    if (self > reader->conditionals && (self->shown[0] == WV_TAKEN || self->shown[1] == WV_TAKEN)) {
        self[-1].shown[self[-1].in_else] = WV_TAKEN;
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
                                                           .section = reader->section};
        }
        reader->conditional_depth++;
    } else if (is_else || wv_word_is_among(operation, "endc endif")) {
        reader->conditional_depth -= depth > 0 && !is_else;
        if (self == NULL) {
            return;
        }
        wv_verdict computed = self->in_else ? opposite(self->computed) : self->computed;
        wv_verdict shown = self->shown[self->in_else];
        if (shown == WV_SKIPPED || (shown == WV_UNDECIDED && computed == WV_SKIPPED)) {
            reader->section = self->section;
        }
        if (is_else) {
            self->in_else = true;
            self->first_symbol[1] = symbol_count(reader);
            self->section = reader->section;
        } else {
            close_conditional(reader, self);
        }
    } else if (self != NULL && self->shown[self->in_else] != WV_TAKEN) {
        wv_verdict shown = shown_by(line);
        self->shown[self->in_else] = shown != WV_UNDECIDED ? shown : self->shown[self->in_else];
    }
}

// A global name has one definition, so a doubtful one gives way to a certain one.
void wv_settle_doubts(wv_draft *draft) {
    WV_FOR_EACH(wv_draft_symbol, symbol, draft->symbols) {
        symbol->is_dropped |= symbol->is_doubtful && symbol->took_no_space;
        const wv_draft_symbol *rival = NULL;
        for (int i = 0; symbol->is_doubtful && symbol->kind != WV_SYMBOL_LOCAL && i < MOST_RIVALS &&
                        (rival = wv_draft_find(draft, symbol->name, rival)) != NULL;
             i++) {
            symbol->is_dropped |= !rival->is_doubtful && !rival->is_dropped;
        }
    }
}
