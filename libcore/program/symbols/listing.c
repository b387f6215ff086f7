// Listings, which give source lines and tell labels from constants:
//
//     4000 3726             (       sample.asm):00025         put_row pulu d,y     lwasm
//     4000 3726             put_row pulu d,y                                       asm6809
//     4000 3726           9    25  put_row pulu d,y                                wyvern
//
// Bytes that do not fit go on lines of their own. An editor may have changed the spacing, so
// columns are trusted only where nothing else tells.
#include "cpu/opcodes.h"
#include "program/symbols/symbols.h"

#include <string.h>

enum {
    TAB_WIDTH = 8,
    ADDRESS_DIGITS = 4,
    PREFIX_WIDTH = 22,     // of the address and bytes, in lwasm and asm6809
    LWASM_CYCLE_WIDTH = 9, // from the line number to the source
    LWASM_TOTAL_WIDTH = 8,
    WYVERN_NUMBER_END = 28,
    WYVERN_TEXT_COLUMN = 30,
};

typedef struct listed_line {
    bool has_address;
    bool shows_value; // `address` is an equate's value
    uint16_t address;
    size_t size;
    wv_span file, text;
    uint32_t number;
    bool at_margin;    // the source starts in its first column
    bool margin_known; // if not, a label may seem to be indented
} listed_line;

// A line is added once the next one shows that it has no more bytes.
typedef struct listing {
    wv_symbols *symbols;
    listed_line pending;
    size_t first_unplaced; // the index of the first label that no code or data has followed yet
    wv_status status;
} listing;

static size_t column_of(wv_span line, const char *place) {
    size_t column = 0;
    for (const char *at = line.start; at < place; at++) {
        column += *at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
    }
    return column;
}

static const char *at_column(wv_span line, size_t wanted) {
    const char *at = line.start;
    for (size_t column = 0; at < line.end && column < wanted; at++) {
        column += *at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
    }
    return at;
}

static bool parse_address(wv_span word, uint16_t *address) {
    uint64_t value;
    if (wv_span_length(word) != ADDRESS_DIGITS || !wv_parse_digits(word, 16, &value)) {
        return false;
    }
    *address = (uint16_t)value;
    return true;
}

// How many bytes a word shows, or 0 if it is not pairs of hexadecimal digits.
static size_t bytes_in(wv_span word) {
    for (const char *at = word.start; at < word.end; at++) {
        if (wv_digit_value(*at) > 15) {
            return 0;
        }
    }
    return wv_span_length(word) % 2 == 0 ? wv_span_length(word) / 2 : 0;
}

// The bytes on a line that has nothing else.
static size_t continued_bytes(wv_span line) {
    return !wv_span_is_empty(line) && wv_is_blank(*line.start) ? bytes_in(wv_span_trim(line)) : 0;
}

static bool is_comment_or_empty(wv_span word) {
    return wv_span_is_empty(word) || *word.start == ';' || *word.start == '*';
}

static bool is_equate(wv_span word) {
    return wv_word_is_among(word, "equ set =");
}

static bool makes_data(wv_span word) {
    return wv_word_is_among(word,
                            "fcb fdb fqb fcc fcn fcs fcv fci fill rmb rmd rmq rzb zmb zmd zmq "
                            "bsz includebin .db .dw .ds .byte .word .ascii .asciz .blkb");
}

static bool is_operation(wv_span word) {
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

static bool starts_with_label(const listed_line *line, wv_span first, wv_span second) {
    if (line->at_margin || first.end[-1] == ':' || is_equate(second)) {
        return true;
    }
    if (line->margin_known || is_operation(first)) {
        return false;
    }
    return line->size == 0 || (!wv_span_is_empty(second) && is_operation(second));
}

static wv_status add_symbol(wv_symbols *symbols, const listed_line *line) {
    wv_span rest = line->text;
    wv_span name = wv_take_word(&rest);
    wv_span operation = wv_take_word(&rest);
    if (is_comment_or_empty(name)) {
        return WV_OK;
    }
    const char *colon = memchr(name.start, ':', wv_span_length(name));
    if (colon == NULL && !starts_with_label(line, name, operation)) {
        return WV_OK;
    }
    name.end = colon != NULL ? colon : name.end;
    wv_symbol symbol = {.value = line->address, .kind = WV_SYMBOL_LABEL};
    if (wv_is_local_name(name)) {
        symbol.kind = WV_SYMBOL_LOCAL;
    } else if (is_equate(operation)) {
        // "NAME equ *" is how older sources write a label, and also how they mark an end.
        bool is_here = wv_word_is(operation, "equ") && wv_word_is_among(wv_take_word(&rest), "* .");
        symbol.kind = is_here ? WV_SYMBOL_UNKNOWN : WV_SYMBOL_CONSTANT;
    } else if (line->shows_value) {
        return WV_OK;
    }
    return wv_span_is_empty(name) ? WV_OK : wv_symbols_add_span(symbols, name, symbol);
}

static void replace_pending(listing *reader, const listed_line *next) {
    const listed_line *line = &reader->pending;
    if (reader->status == WV_OK && line->has_address && line->size > 0) {
        wv_source_line source = {.number = line->number, .address = line->address};
        source.size = line->size < UINT16_MAX ? (uint16_t)line->size : UINT16_MAX;
        reader->status = wv_symbols_add_line_spans(reader->symbols, line->file, line->text, source);
    }
    reader->pending = *next;
}

static void add_line(listing *reader, const listed_line *line) {
    replace_pending(reader, line);
    if (reader->status != WV_OK || !line->has_address) {
        return;
    }
    size_t count = wv_symbols_count(reader->symbols);
    reader->status = add_symbol(reader->symbols, line);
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

static wv_status finish(listing *reader) {
    replace_pending(reader, &(listed_line){0});
    return reader->status;
}

// lwasm

static bool parse_line_number(wv_span word, uint32_t *number) {
    uint64_t value;
    if (wv_span_length(word) < 5 || !wv_parse_digits(word, 10, &value)) {
        return false;
    }
    *number = (uint32_t)value;
    return true;
}

// Splits a line around "(FILE):NUMBER", or around NUMBER alone after --list-nofiles.
static bool split_lwasm_line(wv_span line, wv_span *prefix, listed_line *parsed) {
    const char *place = at_column(line, PREFIX_WIDTH);
    wv_span rest = {place, line.end};
    *parsed = (listed_line){.file = {place, place}};
    bool number_is_next = place < line.end && wv_digit_value(*place) < 10 && place[-1] == ' ';
    if (!number_is_next) {
        place = memchr(line.start, '(', wv_span_length(line));
        const char *close = place;
        while (close != NULL && close + 1 < line.end && memcmp(close, "):", 2) != 0) {
            close++;
        }
        if (close == NULL || close + 1 >= line.end) {
            return false;
        }
        parsed->file = wv_span_trim((wv_span){place + 1, close});
        rest.start = close + 2;
    }
    *prefix = (wv_span){line.start, place};
    bool has_number = parse_line_number(wv_take_word(&rest), &parsed->number);
    parsed->text = rest;
    return has_number;
}

bool wv_is_lwasm_listing_line(wv_span line) {
    wv_span prefix;
    listed_line parsed;
    return split_lwasm_line(line, &prefix, &parsed) &&
           (!wv_span_is_empty(parsed.file) || parsed.number == 1);
}

// Pragmas c and ct put "[5]" or "(5)" and a running total before the source.
static void skip_lwasm_cycles(listed_line *parsed) {
    wv_span rest = parsed->text;
    wv_span word = wv_take_word(&rest);
    const char *start = parsed->text.start;
    ptrdiff_t margin = LWASM_CYCLE_WIDTH;
    if (!wv_span_is_empty(word) && word.start - start == 1 &&
        (*word.start == '[' || *word.start == '(')) {
        parsed->text = rest;
        uint64_t total;
        if (wv_parse_digits(wv_take_word(&rest), 10, &total)) {
            parsed->text = rest;
            margin += LWASM_TOTAL_WIDTH;
        }
        word = wv_span_trim(parsed->text);
    }
    parsed->at_margin = word.start - start == margin;
    if (word.start - start >= margin && start + margin > parsed->text.start) {
        parsed->text.start = start + margin;
    }
}

static void parse_lwasm_prefix(wv_span prefix, listed_line *parsed) {
    parsed->shows_value = !wv_span_is_empty(prefix) && wv_is_blank(*prefix.start);
    wv_span address = wv_take_word(&prefix);
    if (!wv_span_is_empty(address) && address.end[-1] == '.') {
        address.end--; // a data address, which follows the program's outside OS-9 modules
    }
    parsed->has_address = parse_address(address, &parsed->address);
    parsed->size = bytes_in(wv_take_word(&prefix));
}

wv_status wv_read_lwasm_listing(wv_symbols *symbols, wv_lines *lines) {
    listing reader = {.symbols = symbols, .first_unplaced = wv_symbols_count(symbols)};
    for (wv_span line; wv_lines_next(lines, &line);) {
        wv_span prefix;
        listed_line parsed;
        if (split_lwasm_line(line, &prefix, &parsed)) {
            parse_lwasm_prefix(prefix, &parsed);
            skip_lwasm_cycles(&parsed);
            add_line(&reader, &parsed);
        } else {
            reader.pending.size += continued_bytes(line);
        }
    }
    return finish(&reader);
}

// asm6809

static listed_line parse_asm6809_line(wv_span line) {
    listed_line parsed = {.file = {line.start, line.start}, .text = line};
    wv_span address = wv_take_word(&parsed.text);
    if (address.start != line.start || !parse_address(address, &parsed.address)) {
        parsed.text = line;
    } else {
        parsed.has_address = true;
        wv_span rest = parsed.text;
        wv_span bytes = wv_take_word(&rest);
        wv_span after_bytes = rest;
        if (column_of(line, bytes.start) < PREFIX_WIDTH && !is_equate(wv_take_word(&rest))) {
            parsed.size = bytes_in(bytes);
        }
        parsed.text = parsed.size > 0 ? after_bytes : parsed.text;
    }
    wv_span source = wv_span_trim(parsed.text);
    size_t column = column_of(line, source.start);
    parsed.at_margin = column == PREFIX_WIDTH && !wv_span_is_empty(source);
    parsed.margin_known = column == (size_t)(source.start - line.start) && column >= PREFIX_WIDTH;
    parsed.text.start = parsed.margin_known ? line.start + PREFIX_WIDTH : source.start;
    return parsed;
}

bool wv_is_asm6809_listing_line(wv_span line) {
    listed_line parsed = parse_asm6809_line(line);
    wv_span first = wv_take_word(&parsed.text);
    wv_span second = wv_take_word(&parsed.text);
    return parsed.size > 0 && !wv_span_is_empty(first) &&
           (is_operation(first) || (!wv_span_is_empty(second) && is_operation(second)));
}

wv_status wv_read_asm6809_listing(wv_symbols *symbols, wv_lines *lines) {
    listing reader = {.symbols = symbols, .first_unplaced = wv_symbols_count(symbols)};
    bool margin_seen = false;
    for (wv_span line; wv_lines_next(lines, &line);) {
        size_t continued = continued_bytes(line);
        if (continued > 0 && column_of(line, wv_span_trim(line).start) < PREFIX_WIDTH) {
            reader.pending.size += continued;
            continue;
        }
        listed_line parsed = parse_asm6809_line(line);
        margin_seen |= parsed.at_margin && !parsed.has_address;
        parsed.margin_known |= margin_seen;
        parsed.number = lines->number;
        add_line(&reader, &parsed);
    }
    return finish(&reader);
}

// wyvern. Its labels come from the symbols at the end.

static bool parse_wyvern_line(wv_span line, listed_line *parsed) {
    wv_span prefix = {line.start, at_column(line, WYVERN_NUMBER_END)};
    parsed->text = (wv_span){at_column(line, WYVERN_TEXT_COLUMN), line.end};
    wv_span words[4] = {0};
    size_t count = 0;
    for (prefix = wv_span_trim(prefix); count < 4 && !wv_span_is_empty(prefix); count++) {
        words[count] = wv_take_word(&prefix);
    }
    uint64_t number;
    if (count == 0 || column_of(line, words[count - 1].end) != WYVERN_NUMBER_END ||
        !wv_parse_digits(words[count - 1], 10, &number)) {
        parsed->size = count > 0 ? bytes_in(words[count - 1]) : 0;
        return false;
    }
    parsed->number = (uint32_t)number;
    parsed->has_address = count >= 3 && parse_address(words[0], &parsed->address);
    parsed->size = bytes_in(words[1]);
    return true;
}

wv_status wv_read_wyvern_listing(wv_symbols *symbols, wv_lines *lines) {
    listing reader = {.symbols = symbols};
    wv_span file = wv_span_of("");
    uint64_t version;
    for (wv_span line;
         wv_lines_next(lines, &line) && !wv_is_wyvern_heading(line, "symbols", &version);) {
        listed_line parsed = {.file = file};
        if (wv_take_prefix(&line, "; file ")) {
            file = wv_span_trim(line);
        } else if (parse_wyvern_line(line, &parsed)) {
            replace_pending(&reader, &parsed);
        } else {
            reader.pending.size += parsed.size;
        }
    }
    return finish(&reader);
}
