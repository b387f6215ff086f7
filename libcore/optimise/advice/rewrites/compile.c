// From the text of the rules to patterns.
#include "optimise/advice/rewrites/rules.h"

#include <ctype.h>
#include <string.h>

wv_register_set wv_register_named(char letter) {
    static const char letters[] = "abdxyusNZVCH";
    static const wv_register_set sets[] = {
        WV_REGISTER_A, WV_REGISTER_B, WV_REGISTER_D, WV_REGISTER_X, WV_REGISTER_Y, WV_REGISTER_U,
        WV_REGISTER_S, WV_FLAG_N,     WV_FLAG_Z,     WV_FLAG_V,     WV_FLAG_C,     WV_FLAG_H};
    const char *found = letter != '\0' ? strchr(letters, letter) : NULL;
    return found != NULL ? sets[found - letters] : 0;
}

static void read_indexed(wv_pool *pool, form *out, const char *comma) {
    out->is_indirect = out->operand[0] == '[';
    const char *start = out->operand + out->is_indirect, *base = comma + 1;
    out->kind = strcmp(base, "pcr") == 0 ? FORM_PC_RELATIVE : FORM_INDEXED;
    out->offset = comma == start + 1 && islower(*start) ? wv_register_named(*start) : 0;
    out->number = out->offset != 0 ? "" : wv_pool_copy(pool, start, (size_t)(comma - start));
    out->suffix = out->offset != 0 || out->is_indirect ? out->operand : comma;
    out->step = -(int)strspn(base, "-");
    base -= out->step;
    out->base = out->kind == FORM_INDEXED ? wv_register_named(*base) : 0;
    out->step += (int)strspn(base + 1, "+");
}

static void read_operand(wv_pool *pool, form *out, bool is_pattern) {
    const char *text = out->operand, *comma = strchr(text, ',');
    bool has_registers =
        strstr("tfr exg pshs puls pshu pulu", out->mnemonic) != NULL && strlen(out->mnemonic) >= 3;
    out->number = out->suffix = "";
    if (*text == '\0') {
        out->kind = FORM_NONE;
    } else if (has_registers && islower(*text)) {
        out->kind = FORM_REGISTERS;
        out->first = wv_register_named(*text);
        out->second = comma != NULL ? wv_register_named(comma[1]) : 0;
    } else if (*text == '#') {
        out->kind = FORM_IMMEDIATE;
        out->number = text + 1;
    } else if (comma != NULL) {
        read_indexed(pool, out, comma);
    } else if (*text == 'K' && !is_pattern) {
        out->kind = FORM_ADDRESS;
        out->number = text;
    } else {
        out->kind = FORM_WHOLE;
    }
}

// Reads up to a semicolon, and returns what follows it.
static const char *read_form(wv_pool *pool, const char *at, form *out, bool is_pattern) {
    at += strspn(at, " ");
    out->may_have_label = *at == '|';
    at += out->may_have_label;
    size_t size = strncmp(at, "...", 3) == 0 ? 3 : strcspn(at, " ;&");
    memcpy(out->mnemonic, at, size);
    at += size + strspn(at + size, " ");
    size = strcspn(at, " ;&");
    out->operand = wv_pool_copy(pool, at, size);
    read_operand(pool, out, is_pattern);
    if (out->mnemonic[0] == '.') {
        out->first = wv_register_named(*at);
    }
    at += size + strspn(at + size, " ");
    if (*at == '&') {
        form *also = NEW(pool, form, 1);
        out->also = also;
        return read_form(pool, at + 1, also, is_pattern);
    }
    return at + (*at == ';');
}

typedef struct expander {
    wv_pool *pool;
    rule_book *book;
    const rule *rule;
    wv_span choices['z' - 'a' + 1];
} expander;

static const char *fill_in(const expander *self, const char *text) {
    char filled[128];
    size_t size = 0;
    for (; *text != '\0'; text++) {
        wv_span part = *text == '{' ? self->choices[text[1] - 'a'] : (wv_span){text, text + 1};
        text += *text == '{' ? 2 : 0;
        while (part.start < part.end && size < sizeof filled) {
            filled[size++] = *part.start++;
        }
    }
    return wv_pool_copy(self->pool, filled, size);
}

static void add_pattern(expander *self) {
    pattern *made = NEW(self->pool, pattern, 1);
    *made = (pattern){.rule = self->rule,
                      .text = fill_in(self, self->rule->from),
                      .given = fill_in(self, self->rule->given)};
    const char *from = made->text, *to = fill_in(self, self->rule->to);
    for (; *from != '\0'; made->length++) {
        from = read_form(self->pool, from, &made->from[made->length], true);
        to = read_form(self->pool, to, &made->to[made->length], false);
    }
    for (const char *at = fill_in(self, self->rule->spoils); *at != '\0'; at++) {
        made->spoils |= wv_register_named(*at);
    }
    *ADD(self->pool, self->book->patterns) = made;
    const char *first = made->from[0].mnemonic;
    for (size_t i = 0; i < wv_opcode_count; i++) {
        const char *mnemonic = wv_opcodes[i].mnemonic;
        if (first[0] == '_' ? wv_opcodes[i].mode == WV_MODE_INDEXED
                            : first[0] == mnemonic[0] && strcmp(first, mnemonic) == 0) {
            *ADD(self->pool, self->book->by_opcode[i]) = made;
        }
    }
}

static void expand(expander *self, const char *each) {
    each += strspn(each, " ");
    if (*each == '\0') {
        add_pattern(self);
        return;
    }
    const char *at = strchr(each, '='), *end = each + strcspn(each, " ");
    while (at < end) {
        for (const char *name = each; *name != '='; name++) {
            const char *start = at + 1;
            at = start + strcspn(start, "/, ");
            self->choices[*name - 'a'] = (wv_span){start, at};
        }
        expand(self, end);
    }
}

rule_book *wv_compile_rules(wv_pool *pool, const rule *rules, size_t count) {
    rule_book *book = NEW(pool, rule_book, 1);
    book->by_opcode = NEW(pool, pattern_list, wv_opcode_count);
    for (size_t i = 0; i < count; i++) {
        expand(&(expander){.pool = pool, .book = book, .rule = &rules[i]}, rules[i].each);
    }
    return book;
}
