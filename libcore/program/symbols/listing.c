#include "program/symbols/listing.h"

#include "cpu/opcodes.h"

#include <stdio.h>
#include <string.h>

static bool is_comment_or_empty(wv_span word) {
    return wv_span_is_empty(word) || *word.start == ';' || *word.start == '*';
}

bool wv_is_equate(wv_span word) {
    return wv_word_is_among(word, "equ set =");
}

static bool makes_data(wv_span word) {
    return wv_word_is_among(word,
                            "fcb fdb fqb fcc fcn fcs fcv fci fill rmb rmd rmq rzb zmb zmd zmq "
                            "bsz includebin .db .dw .ds .byte .word .ascii .asciz .blkb");
}

bool wv_is_operation(wv_span word) {
    for (size_t i = 0; i < wv_opcode_count; i++) {
        if (wv_to_lower(*word.start) == wv_opcodes[i].mnemonic[0] &&
            wv_word_is(word, wv_opcodes[i].mnemonic)) {
            return true;
        }
    }
    return makes_data(word) ||
           wv_word_is_among(word, "lsl lsla lslb bhs blo lbhs lblo equ set = org put end setdp "
                                  "section endsection align include");
}

static bool starts_with_label(const wv_listed_line *line, wv_span first, wv_span second) {
    if (line->at_margin || first.end[-1] == ':' || wv_is_equate(second)) {
        return true;
    }
    if (line->margin_known || wv_is_operation(first)) {
        return false;
    }
    return line->size == 0 || (!wv_span_is_empty(second) && wv_is_operation(second));
}

// asm6809 lists a macro's labels with their parameters, as in draw\1. The address takes the place
// of each parameter, so that every expansion has a name of its own.
static wv_status add_named(wv_symbols *symbols, wv_span name, wv_symbol symbol) {
    char expanded[128];
    size_t length = 0;
    for (const char *at = name.start; at < name.end; at++) {
        if (length + sizeof "_FFFF" > sizeof expanded) {
            return wv_symbols_add_span(symbols, name, symbol);
        }
        if (*at != '\\' && *at != '&') {
            expanded[length++] = *at;
            continue;
        }
        length +=
            (size_t)snprintf(expanded + length, sizeof expanded - length, "_%04X", symbol.value);
        while (at + 1 < name.end && (wv_digit_value(at[1]) < 10 || at[1] == '{' || at[1] == '}')) {
            at++;
        }
    }
    return wv_symbols_add_span(symbols, (wv_span){expanded, expanded + length}, symbol);
}

static wv_status add_symbol(const wv_listing *reader, const wv_listed_line *line) {
    wv_span rest = line->text;
    wv_span name = wv_take_word(&rest);
    wv_span operation = wv_take_word(&rest);
    if (is_comment_or_empty(name) || wv_word_is_among(operation, "macro macr struct")) {
        return WV_OK;
    }
    const char *colon = memchr(name.start, ':', wv_span_length(name));
    if (colon == NULL && !starts_with_label(line, name, operation)) {
        return WV_OK;
    }
    name.end = colon != NULL ? colon : name.end;
    wv_symbol symbol = {.value = line->address, .kind = WV_SYMBOL_LABEL};
    bool has_dollar = memchr(name.start, '$', wv_span_length(name)) != NULL;
    if (wv_is_local_name(name) || (has_dollar && !reader->dollars_are_global)) {
        symbol.kind = WV_SYMBOL_LOCAL;
    } else if (wv_is_equate(operation)) {
        // "NAME equ *" is how older sources write a label, and also how they mark an end.
        bool is_here = wv_word_is(operation, "equ") && wv_word_is_among(wv_take_word(&rest), "* .");
        symbol.kind = is_here ? WV_SYMBOL_UNKNOWN : WV_SYMBOL_CONSTANT;
    } else if (line->shows_value) {
        return WV_OK;
    }
    return wv_span_is_empty(name) ? WV_OK : add_named(reader->symbols, name, symbol);
}

void wv_listing_add_text(wv_listing *reader, const wv_listed_line *next) {
    const wv_listed_line *line = &reader->pending;
    if (reader->status == WV_OK && line->has_address && line->size > 0) {
        wv_source_line source = {.number = line->number, .address = line->address};
        source.size = line->size < UINT16_MAX ? (uint16_t)line->size : UINT16_MAX;
        reader->status = wv_symbols_add_line_spans(reader->symbols, line->file, line->text, source);
    }
    reader->pending = *next;
}

static void follow_pragmas(wv_listing *reader, wv_span text) {
    if (!wv_word_is_among(wv_take_word(&text), "pragma *pragma")) {
        return;
    }
    for (wv_span names = wv_take_word(&text); !wv_span_is_empty(names); names.start++) {
        wv_span rest = names;
        reader->dollars_are_global |=
            wv_take_prefix(&rest, "dollarnotlocal") || wv_take_prefix(&rest, "nodollarlocal");
    }
}

void wv_listing_add(wv_listing *reader, const wv_listed_line *line) {
    wv_listing_add_text(reader, line);
    if (reader->status != WV_OK || !line->has_address) {
        follow_pragmas(reader, line->text);
        return;
    }
    size_t count = wv_symbols_count(reader->symbols);
    reader->status = add_symbol(reader, line);
    wv_span rest = line->text;
    if (wv_symbols_count(reader->symbols) > count) {
        wv_take_word(&rest);
    }
    bool is_data = makes_data(wv_take_word(&rest));
    if (is_data) {
        wv_symbols_mark_data(reader->symbols, reader->first_unplaced);
    }
    if (is_data || line->size > 0) {
        reader->first_unplaced = wv_symbols_count(reader->symbols);
    }
}

wv_status wv_listing_finish(wv_listing *reader) {
    wv_listing_add_text(reader, &(wv_listed_line){0});
    return reader->status;
}
