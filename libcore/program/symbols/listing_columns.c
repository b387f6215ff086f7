// The columns of each tool's listing:
//
//     4000 3726             (       sample.asm):00025         put_row pulu d,y     lwasm
//     4000 3726             put_row pulu d,y                                       asm6809
//     4000 3726           9    25  put_row pulu d,y                                wyvern
//
// Bytes that do not fit go on lines of their own. An editor may have changed the spacing, so
// columns are trusted only where nothing else tells.
#include "program/symbols/listing.h"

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
static bool split_lwasm_line(wv_span line, wv_span *prefix, wv_listed_line *parsed) {
    const char *place = at_column(line, PREFIX_WIDTH);
    wv_span rest = {place, line.end};
    *parsed = (wv_listed_line){.file = {place, place}};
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
    wv_listed_line parsed;
    return split_lwasm_line(line, &prefix, &parsed) &&
           (!wv_span_is_empty(parsed.file) || parsed.number == 1);
}

// Pragmas c and ct put "[5]" or "(5)" and a running total before the source.
static void skip_lwasm_cycles(wv_listed_line *parsed) {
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

static void parse_lwasm_prefix(wv_span prefix, wv_listed_line *parsed) {
    parsed->shows_value = !wv_span_is_empty(prefix) && wv_is_blank(*prefix.start);
    wv_span address = wv_take_word(&prefix);
    if (!wv_span_is_empty(address) && address.end[-1] == '.') {
        address.end--; // a data address, which follows the program's outside OS-9 modules
    }
    parsed->has_address = parse_address(address, &parsed->address);
    parsed->size = bytes_in(wv_take_word(&prefix));
}

wv_status wv_read_lwasm_listing(wv_symbols *symbols, wv_lines *lines) {
    wv_listing reader = {.symbols = symbols, .first_unplaced = wv_symbols_count(symbols)};
    for (wv_span line; wv_lines_next(lines, &line);) {
        wv_span prefix;
        wv_listed_line parsed;
        if (split_lwasm_line(line, &prefix, &parsed)) {
            parse_lwasm_prefix(prefix, &parsed);
            skip_lwasm_cycles(&parsed);
            wv_listing_add(&reader, &parsed);
        } else {
            reader.pending.size += continued_bytes(line);
        }
    }
    return wv_listing_finish(&reader);
}

// asm6809

static wv_listed_line parse_asm6809_line(wv_span line) {
    wv_listed_line parsed = {.file = {line.start, line.start}, .text = line};
    wv_span address = wv_take_word(&parsed.text);
    if (address.start != line.start || !parse_address(address, &parsed.address)) {
        parsed.text = line;
    } else {
        parsed.has_address = true;
        wv_span rest = parsed.text;
        wv_span bytes = wv_take_word(&rest);
        wv_span after_bytes = rest;
        if (column_of(line, bytes.start) < PREFIX_WIDTH && !wv_is_equate(wv_take_word(&rest))) {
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
    wv_listed_line parsed = parse_asm6809_line(line);
    wv_span first = wv_take_word(&parsed.text);
    wv_span second = wv_take_word(&parsed.text);
    return parsed.size > 0 && !wv_span_is_empty(first) &&
           (wv_is_operation(first) || (!wv_span_is_empty(second) && wv_is_operation(second)));
}

wv_status wv_read_asm6809_listing(wv_symbols *symbols, wv_lines *lines) {
    wv_listing reader = {.symbols = symbols, .first_unplaced = wv_symbols_count(symbols)};
    bool margin_seen = false;
    for (wv_span line; wv_lines_next(lines, &line);) {
        size_t continued = continued_bytes(line);
        if (continued > 0 && column_of(line, wv_span_trim(line).start) < PREFIX_WIDTH) {
            reader.pending.size += continued;
            continue;
        }
        wv_listed_line parsed = parse_asm6809_line(line);
        margin_seen |= parsed.at_margin && !parsed.has_address;
        parsed.margin_known |= margin_seen;
        parsed.number = lines->number;
        wv_listing_add(&reader, &parsed);
    }
    return wv_listing_finish(&reader);
}

// wyvern. Its labels come from the symbols at the end.

static bool parse_wyvern_line(wv_span line, wv_listed_line *parsed) {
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
    wv_listing reader = {.symbols = symbols};
    wv_span file = wv_span_of("");
    uint64_t version;
    for (wv_span line;
         wv_lines_next(lines, &line) && !wv_is_wyvern_heading(line, "symbols", &version);) {
        wv_listed_line parsed = {.file = file};
        if (wv_take_prefix(&line, "; file ")) {
            file = wv_span_trim(line);
        } else if (parse_wyvern_line(line, &parsed)) {
            wv_listing_add_text(&reader, &parsed);
        } else {
            reader.pending.size += parsed.size;
        }
    }
    return wv_listing_finish(&reader);
}
