// Files with one symbol to a line:
//
//     Symbol: draw (game.bin) = 400B     the map of lwasm or lwlink
//     draw EQU $400B                     lwasm's symbol dump
//     draw equ 16395                     asm6809
//     draw equ $400B ; code              wyvern
#include "program/symbols/symbols.h"

#include <string.h>

typedef struct definition {
    wv_span name; // empty if the line defines nothing that could be an address
    wv_symbol symbol;
} definition;

// Negative numbers are constants, and wider ones are of no use. lwasm writes -1 as FFFFFFFF.
static void set_value(definition *found, uint64_t magnitude, bool is_negative) {
    uint32_t value = (uint32_t)(is_negative ? 0 - magnitude : magnitude);
    found->symbol.value = (uint16_t)value;
    if (magnitude > UINT32_MAX || (value > UINT16_MAX && value < (uint32_t)INT16_MIN)) {
        found->name.end = found->name.start;
    } else if (value > UINT16_MAX) {
        found->symbol.kind = WV_SYMBOL_CONSTANT;
    }
}

static bool parse_map_line(wv_span rest, definition *found) {
    found->name = wv_take_word(&rest);
    wv_span digits = {rest.end, rest.end};
    while (digits.start > rest.start && digits.start[-1] != '=') {
        digits.start--;
    }
    uint64_t value;
    if (digits.start == rest.start || !wv_parse_digits(wv_span_trim(digits), 16, &value)) {
        return false;
    }

    // The map adds its value to a local label's name, as in loop$_4011.
    wv_span name = found->name;
    uint64_t suffix;
    if (wv_span_length(name) > sizeof "_FFFF" && name.end[-5] == '_' &&
        wv_parse_digits((wv_span){name.end - 4, name.end}, 16, &suffix) && suffix == value &&
        memchr(name.start, '$', wv_span_length(name)) != NULL) {
        found->symbol.kind = WV_SYMBOL_LOCAL;
    }
    set_value(found, value, false);
    return true;
}

static bool parse_equate(wv_span rest, definition *found) {
    wv_span operation = wv_take_word(&rest);
    wv_span number = wv_take_word(&rest);
    if (!wv_word_is_among(operation, "equ set =") || wv_span_is_empty(number)) {
        return false;
    }
    if (wv_word_is(operation, "set")) {
        found->symbol.kind = WV_SYMBOL_CONSTANT;
    }
    if (wv_word_is(wv_take_word(&rest), ";")) {
        wv_span note = wv_take_word(&rest);
        if (wv_word_is_among(note, "code data")) {
            found->symbol.kind = WV_SYMBOL_LABEL;
            found->symbol.is_data = wv_word_is(note, "data");
        } else if (wv_word_is_among(note, "constant <<incomplete>>")) {
            found->symbol.kind = WV_SYMBOL_CONSTANT;
        }
    }

    // asm6809 also lists fractions, strings and registers, and the entry address as .exec.
    bool is_negative = wv_take_prefix(&number, "-");
    uint64_t value;
    if (wv_parse_number(number, &value) && !wv_word_is(found->name, ".exec")) {
        set_value(found, value, is_negative);
    } else {
        found->name.end = found->name.start;
    }
    return true;
}

static bool parse_line(wv_span line, definition *found) {
    wv_span first = wv_take_word(&line);
    *found = (definition){.symbol.kind = WV_SYMBOL_UNKNOWN};
    if (wv_span_is_empty(first) || *first.start == ';' || *first.start == '*' ||
        *first.start == '#' || wv_word_is(first, "Section:")) {
        return true;
    }
    if (wv_word_is(first, "Symbol:")) {
        return parse_map_line(line, found);
    }
    found->name = (wv_span){first.start, first.end[-1] == ':' ? first.end - 1 : first.end};
    return parse_equate(line, found);
}

wv_status wv_read_symbol_file(wv_symbols *symbols, wv_lines *lines, wv_error *error) {
    for (wv_span line; wv_lines_next(lines, &line);) {
        definition found;
        if (!parse_line(line, &found)) {
            return wv_fail(error, WV_ERROR_INPUT, lines->number,
                           "expected a map, symbol file or listing from lwasm, asm6809 or wyvern, "
                           "with lines such as 'NAME equ $4000'");
        }
        if (wv_span_is_empty(found.name)) {
            continue;
        }
        if (found.symbol.kind == WV_SYMBOL_UNKNOWN && wv_is_local_name(found.name)) {
            found.symbol.kind = WV_SYMBOL_LOCAL;
        }
        wv_status status = wv_symbols_add_span(symbols, found.name, found.symbol);
        if (status != WV_OK) {
            return status;
        }
    }
    return WV_OK;
}
