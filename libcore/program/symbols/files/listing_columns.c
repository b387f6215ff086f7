// The columns of each tool's listing:
//
//     4000 3726             (       sample.asm):00025         put_row pulu d,y     lwasm
//     4000 3726             put_row pulu d,y                                       asm6809
//     4000 3726           9    25  put_row pulu d,y                                wyvern
//
// Bytes that do not fit go on lines of their own. An editor may have changed the spacing, so
// columns are trusted only where nothing else tells.
#include "program/symbols/files/listing.h"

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

static bool has_tab(const char *start, size_t size) {
    return size > 0 && memchr(start, '\t', size) != NULL;
}

size_t wv_column_of(wv_span line, const char *place) {
    if (place >= line.start && !has_tab(line.start, (size_t)(place - line.start))) {
        return (size_t)(place - line.start);
    }
    size_t column = 0;
    for (const char *at = line.start; at < place; at++) {
        column += *at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
    }
    return column;
}

static const char *at_column(wv_span line, size_t wanted) {
    if (wanted <= wv_span_length(line) && !has_tab(line.start, wanted)) {
        return line.start + wanted;
    }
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

size_t wv_bytes_in(wv_span word) {
    for (const char *at = word.start; at < word.end; at++) {
        if (wv_digit_value(*at) > 15) {
            return 0;
        }
    }
    return wv_span_length(word) % 2 == 0 ? wv_span_length(word) / 2 : 0;
}

// The word if it shows bytes, and otherwise nothing.
static wv_span as_bytes(wv_span word) {
    return wv_bytes_in(word) > 0 ? word : (wv_span){word.start, word.start};
}

// The bytes on a line that has nothing else.
static wv_span continued_bytes(wv_span line) {
    bool is_indented = !wv_span_is_empty(line) && wv_is_blank(*line.start);
    return is_indented ? as_bytes(wv_span_trim(line)) : (wv_span){line.start, line.start};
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
            close = memchr(close + 1, ')', (size_t)(line.end - close - 1));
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

// What lies between the line number and where the source starts if there are no totals.
typedef struct cycle_columns {
    wv_span rest;   // after the cycles and the total
    ptrdiff_t next; // the column of the first word in `rest`, or of the total
    bool has_cycles, has_total;
} cycle_columns;

// Pragma c puts "[5]" or "(5)" before the source, and ct puts a running total in 8 more columns.
static cycle_columns read_cycle_columns(const wv_listed_line *parsed) {
    cycle_columns found = {.rest = parsed->text};
    wv_span rest = parsed->text;
    wv_span word = wv_take_word(&rest);
    if (!wv_span_is_empty(word) && word.start - parsed->text.start == 1 &&
        (*word.start == '[' || *word.start == '(')) {
        found.has_cycles = true;
        found.rest = rest;
        word = wv_take_word(&rest);
    }
    uint64_t total;
    found.next = wv_span_is_empty(word) ? PTRDIFF_MAX : word.start - parsed->text.start;
    found.has_total = !wv_span_is_empty(parsed->bytes) && wv_parse_digits(word, 10, &total) &&
                      (*word.start != '0' || total == 0) &&
                      wv_span_length(word) < LWASM_TOTAL_WIDTH &&
                      (found.has_cycles || found.next == LWASM_CYCLE_WIDTH);
    found.rest = found.has_total ? rest : found.rest;
    return found;
}

static bool parse_lwasm_line(wv_span line, wv_listed_line *parsed) {
    wv_span prefix;
    if (!split_lwasm_line(line, &prefix, parsed)) {
        return false;
    }
    parsed->shows_value = !wv_span_is_empty(prefix) && wv_is_blank(*prefix.start);
    wv_span address = wv_take_word(&prefix);
    if (!wv_span_is_empty(address) && address.end[-1] == '.') {
        address.end--; // a data address, which follows the program's outside OS-9 modules
    }
    parsed->has_address = parse_address(address, &parsed->address);
    parsed->shows_value &= !wv_span_is_empty(address);
    uint64_t page;
    if (wv_span_length(address) == 2 && wv_parse_digits(address, 16, &page)) {
        parsed->address = (uint16_t)page; // of `setdp`
    }
    parsed->bytes =
        as_bytes(parsed->has_address ? wv_take_word(&prefix) : (wv_span){prefix.end, prefix.end});
    return true;
}

// Whether ct was on the command line: a total comes before any source that stands in its column.
static bool starts_with_totals(wv_lines lines) {
    wv_listed_line parsed;
    for (wv_span line; wv_lines_next(&lines, &line);) {
        if (parse_lwasm_line(line, &parsed)) {
            cycle_columns found = read_cycle_columns(&parsed);
            wv_span rest = found.rest;
            bool is_pragma = wv_is_pragma(wv_take_word(&rest));
            if (found.has_total || found.next < LWASM_CYCLE_WIDTH + LWASM_TOTAL_WIDTH ||
                (is_pragma && wv_list_has(wv_take_word(&rest), "ct"))) {
                return found.has_total;
            }
        }
    }
    return false;
}

static void find_lwasm_margin(wv_listing *reader, wv_listed_line *parsed) {
    cycle_columns found = read_cycle_columns(parsed);
    bool is_total = found.has_total && (found.has_cycles || reader->has_totals);
    if (is_total || found.has_cycles || found.next < LWASM_CYCLE_WIDTH + LWASM_TOTAL_WIDTH) {
        reader->has_totals = is_total;
    }
    const char *start = parsed->text.start;
    ptrdiff_t margin = LWASM_CYCLE_WIDTH + (reader->has_totals ? LWASM_TOTAL_WIDTH : 0);
    if (is_total || found.has_cycles) {
        parsed->text = found.rest;
    }
    wv_span rest = parsed->text;
    wv_span word = wv_take_word(&rest);
    if (word.start - start < margin || parsed->text.start - start > margin) {
        return; // an editor has changed the spacing
    }
    parsed->text.start = start + margin;
    parsed->margin_known = !has_tab(start, (size_t)margin);

    // lwasm passes over the line numbers of an editor such as EDTASM's, and one blank.
    uint64_t number;
    if (word.start == parsed->text.start && wv_parse_digits(word, 10, &number)) {
        parsed->text.start = wv_span_is_empty(rest) ? rest.start : rest.start + 1;
    }
    parsed->at_margin = !wv_span_is_empty(parsed->text) && !wv_is_blank(*parsed->text.start);
}

wv_status wv_read_lwasm_listing(wv_draft *draft, wv_lines *lines) {
    wv_listing reader = {
        .draft = draft, .tool = WV_LWASM, .has_totals = starts_with_totals(*lines)};
    for (wv_span line; wv_lines_next(lines, &line);) {
        wv_listed_line parsed;
        if (parse_lwasm_line(line, &parsed)) {
            find_lwasm_margin(&reader, &parsed);
            parsed.row = lines->number;
            wv_listing_add(&reader, &parsed);
        } else if (wv_take_prefix(&line, "[")) {
            wv_take_until(&line, ']');
            wv_confirm_symbol(&reader, line);
        } else {
            wv_listing_add_bytes(&reader, continued_bytes(line));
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
        if (wv_column_of(line, bytes.start) < PREFIX_WIDTH && !wv_is_equate(wv_take_word(&rest))) {
            parsed.bytes = as_bytes(bytes);
        }
        parsed.text = !wv_span_is_empty(parsed.bytes) ? after_bytes : parsed.text;
    }
    wv_span source = wv_span_trim(parsed.text);
    size_t column = wv_column_of(line, source.start);
    size_t after_bytes =
        wv_span_is_empty(parsed.bytes) ? 0 : wv_column_of(line, parsed.bytes.end) + 1;
    size_t margin = after_bytes > PREFIX_WIDTH ? after_bytes : PREFIX_WIDTH;
    parsed.at_margin = column == margin && !wv_span_is_empty(source);
    parsed.margin_known = column == (size_t)(source.start - line.start) && column >= margin;
    parsed.text.start = parsed.margin_known ? line.start + margin : source.start;
    return parsed;
}

bool wv_is_asm6809_listing_line(wv_span line) {
    wv_listed_line parsed = parse_asm6809_line(line);
    wv_span first = wv_take_word(&parsed.text);
    wv_span second = wv_take_word(&parsed.text);
    return !wv_span_is_empty(parsed.bytes) && !wv_span_is_empty(first) &&
           (wv_is_operation(first) || (!wv_span_is_empty(second) && wv_is_operation(second)));
}

wv_status wv_read_asm6809_listing(wv_draft *draft, wv_lines *lines) {
    wv_listing reader = {.draft = draft, .tool = WV_ASM6809};
    bool margin_seen = false;
    for (wv_span line; wv_lines_next(lines, &line);) {
        wv_span continued = continued_bytes(line);
        if (!wv_span_is_empty(continued) && wv_column_of(line, continued.start) < PREFIX_WIDTH) {
            wv_listing_add_bytes(&reader, continued);
            continue;
        }
        wv_listed_line parsed = parse_asm6809_line(line);
        margin_seen |= parsed.at_margin && !parsed.has_address;
        parsed.margin_known |= margin_seen;
        parsed.number = parsed.row = lines->number;
        wv_listing_add(&reader, &parsed);
    }
    return wv_listing_finish(&reader);
}

// wyvern. The symbols at its end have the last word on what each name is.

static bool parse_wyvern_line(wv_span line, wv_listed_line *parsed) {
    wv_span prefix = {line.start, at_column(line, WYVERN_NUMBER_END)};
    parsed->text = (wv_span){at_column(line, WYVERN_TEXT_COLUMN), line.end};
    wv_span words[4] = {0};
    size_t count = 0;
    for (prefix = wv_span_trim(prefix); count < 4 && !wv_span_is_empty(prefix); count++) {
        words[count] = wv_take_word(&prefix);
    }
    uint64_t number;
    if (count == 0 || wv_column_of(line, words[count - 1].end) != WYVERN_NUMBER_END ||
        !wv_parse_digits(words[count - 1], 10, &number)) {
        parsed->bytes = count >= 2 ? as_bytes(words[1]) : words[1];
        return false;
    }
    parsed->number = (uint32_t)number;
    parsed->has_address =
        count >= 2 && words[0].start == line.start && parse_address(words[0], &parsed->address);
    parsed->bytes = count >= 3 ? as_bytes(words[1]) : words[3];
    parsed->margin_known = true;
    parsed->at_margin = !wv_span_is_empty(parsed->text) && !wv_is_blank(*parsed->text.start);
    return true;
}

// Gives the labels of the lines the kinds that the map gives them, and adds the rest of the map.
static void merge_map(wv_draft *draft, const wv_draft *map) {
    WV_FOR_EACH(wv_draft_symbol, symbol, draft->symbols) {
        symbol->is_dropped = symbol->kind != WV_SYMBOL_LOCAL;
    }
    WV_FOR_EACH(const wv_draft_symbol, symbol, map->symbols) {
        wv_draft_symbol *listed = wv_draft_find(draft, symbol->name, NULL);
        if (listed == NULL || listed->value != symbol->value) {
            wv_draft_add_symbol(draft, *symbol);
        } else {
            listed->kind = symbol->kind;
            listed->is_data = symbol->is_data;
            listed->is_dropped = false;
        }
    }
}

wv_status wv_read_wyvern_listing(wv_draft *draft, wv_lines *lines, wv_error *error) {
    wv_listing reader = {.draft = draft, .tool = WV_WYVERN};
    wv_span file = wv_span_of("");
    uint64_t version;
    for (wv_span line;
         wv_lines_next(lines, &line) && !wv_is_wyvern_heading(line, "symbols", &version);) {
        wv_listed_line parsed = {.file = file, .row = lines->number};
        if (wv_take_prefix(&line, "; file ")) {
            file = wv_span_trim(line);
        } else if (parse_wyvern_line(line, &parsed)) {
            wv_listing_add(&reader, &parsed);
        } else {
            wv_listing_add_bytes(&reader, parsed.bytes);
        }
    }
    wv_draft map;
    wv_status status = wv_draft_create(&map, WV_DRAFT_MAP);
    status = status == WV_OK ? wv_read_symbol_file(&map, lines, error) : status;
    if (status == WV_OK) {
        merge_map(draft, &map);
    }
    wv_draft_free(&map);
    wv_status finished = wv_listing_finish(&reader);
    return status != WV_OK ? status : finished;
}
