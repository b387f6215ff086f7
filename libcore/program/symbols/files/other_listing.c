// The listings of other assemblers, which each have columns of their own:
//
//      4000 8E0400          start   ldx #$400              A09
//     4000: 8E   0400     3 | start ldx #$400              a09
//     4000 8E   0400     00110 START LDX #$400             EDTASM+
//     0003 4000 8e 04 00       start ldx #$400             Motorola's as9
//
// No column is assumed. A row is an instruction if it has an address, then bytes, and later the
// mnemonic that those bytes decode to. Such rows show where the other rows have their addresses.
#include "program/symbols/files/listing.h"

#include <wyvern/disassemble.h>

#include <string.h>

enum {
    MOST_WORDS = 14,  // up to the operation
    LAST_ADDRESS = 2, // the index of the word; a line number and a flag may come first
    ROWS_TO_COMPARE = 200,
    MOST_WAITING = 16,
};

typedef struct row {
    wv_span line;
    wv_span words[MOST_WORDS];
    size_t count;
} row;

typedef struct instruction_row {
    size_t address_word, first_free_word, operation_word;
    uint16_t address;
    char digits[2 * WV_LONGEST_INSTRUCTION];
    size_t size;
} instruction_row;

// In the rows of instructions.
typedef struct columns {
    size_t address, end_of_bytes, first_operation;
} columns;

typedef struct other_listing {
    wv_listing listing;
    columns columns;
    wv_span waiting[MOST_WAITING]; // statements whose labels have the next row's address
    size_t waiting_count;
} other_listing;

static row split_row(wv_span line) {
    row split = {.line = line};
    for (wv_span word; split.count < MOST_WORDS && !wv_span_is_empty(word = wv_take_word(&line)) &&
                       *word.start != ';' && *word.start != '*';) {
        split.words[split.count++] = word;
    }
    return split;
}

static bool parse_address(wv_span word, uint16_t *address) {
    uint64_t value;
    wv_take_prefix(&word, "$");
    word.end -= !wv_span_is_empty(word) && word.end[-1] == ':';
    bool is_address = wv_span_length(word) == 4 && wv_parse_digits(word, 16, &value);
    *address = is_address ? (uint16_t)value : 0;
    return is_address;
}

static bool is_name(wv_span word) {
    char first = (char)(wv_span_is_empty(word) ? '\0' : wv_to_lower(*word.start));
    return (first >= 'a' && first <= 'z') || first == '_' || first == '.' || first == '@';
}

static bool is_mnemonic_of(wv_span word, const char *decoded) {
    static const char *const aliases[][2] = {{"asl", "lsl"},  {"asla", "lsla"}, {"aslb", "lslb"},
                                             {"bcc", "bhs"},  {"bcs", "blo"},   {"lbcc", "lbhs"},
                                             {"lbcs", "lblo"}};
    for (size_t i = 0; i < sizeof aliases / sizeof aliases[0]; i++) {
        if (strcmp(decoded, aliases[i][0]) == 0 && wv_word_is(word, aliases[i][1])) {
            return true;
        }
    }
    return wv_word_is(word, decoded);
}

// Takes words of bytes until they make one whole instruction.
static bool take_bytes(const row *self, instruction_row *found, wv_instruction *decoded) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION] = {0};
    found->size = 0;
    for (size_t i = found->address_word + 1; i < self->count; i++) {
        wv_span word = self->words[i];
        size_t count = wv_span_length(word) / 2;
        uint64_t value;
        if (wv_span_length(word) % 2 != 0 || found->size + count > sizeof bytes ||
            !wv_parse_digits(word, 16, &value)) {
            return false;
        }
        memcpy(found->digits + 2 * found->size, word.start, 2 * count);
        while (count-- > 0) {
            bytes[found->size++] = (uint8_t)(value >> 8 * count);
        }
        *decoded = wv_disassemble(bytes, found->address);
        if (decoded->cycles > 0 && decoded->size == found->size) {
            found->first_free_word = i + 1;
            return true;
        }
    }
    return false;
}

static bool parse_instruction(const row *self, instruction_row *found) {
    for (size_t at = 0; at <= LAST_ADDRESS && at < self->count; at++) {
        wv_instruction decoded;
        found->address_word = at;
        if (!parse_address(self->words[at], &found->address) ||
            !take_bytes(self, found, &decoded)) {
            continue;
        }
        size_t names = 0;
        for (size_t i = found->first_free_word; i < self->count && names < 2; i++) {
            if (is_mnemonic_of(self->words[i], decoded.mnemonic)) {
                found->operation_word = i;
                return true;
            }
            names += is_name(self->words[i]);
        }
    }
    return false;
}

bool wv_is_other_listing(wv_lines lines) {
    size_t own = 0;
    size_t of_asm6809 = 0;
    for (wv_span line; own + of_asm6809 < ROWS_TO_COMPARE && wv_lines_next(&lines, &line);) {
        row split = split_row(line);
        instruction_row found;
        if (parse_instruction(&split, &found)) {
            bool is_alike = found.first_free_word == 2 && wv_is_asm6809_listing_line(line);
            of_asm6809 += is_alike;
            own += !is_alike;
        }
    }
    return own > of_asm6809;
}

static size_t column_of_word(const row *self, size_t index) {
    return wv_column_of(self->line, self->words[index].start);
}

static columns find_columns(wv_lines lines) {
    columns found = {SIZE_MAX, 0, SIZE_MAX};
    for (wv_span line; wv_lines_next(&lines, &line);) {
        row split = split_row(line);
        instruction_row each;
        if (parse_instruction(&split, &each)) {
            size_t end = wv_column_of(line, split.words[each.first_free_word - 1].end);
            size_t operation = column_of_word(&split, each.operation_word);
            found.address = column_of_word(&split, each.address_word);
            found.end_of_bytes = end > found.end_of_bytes ? end : found.end_of_bytes;
            found.first_operation =
                operation < found.first_operation ? operation : found.first_operation;
        }
    }
    return found;
}

static void add_statement(other_listing *self, wv_listed_line line, wv_span text, bool has_label) {
    line.text = text;
    line.at_margin = has_label;
    wv_listing_add(&self->listing, &line);
}

static void place_waiting(other_listing *self, wv_listed_line line) {
    for (size_t i = 0; i < self->waiting_count; i++) {
        add_statement(self, line, self->waiting[i], true);
    }
    self->waiting_count = 0;
}

static void add_instruction(other_listing *self, const row *split, const instruction_row *found,
                            wv_listed_line line) {
    size_t first = found->operation_word;
    bool has_label = first > found->first_free_word && is_name(split->words[first - 1]);
    line.address = found->address;
    place_waiting(self, line);
    line.bytes = (wv_span){found->digits, found->digits + 2 * found->size};
    add_statement(self, line, (wv_span){split->words[first - has_label].start, split->line.end},
                  has_label);
}

// The index of the first word of the source. Bytes of data may look like a name.
static size_t find_source(const other_listing *self, const row *split) {
    for (size_t i = 0; i < split->count; i++) {
        wv_span word = split->words[i];
        bool follows_bytes = i > 0 && word.start - split->words[i - 1].end == 1 &&
                             wv_bytes_in(split->words[i - 1]) > 0;
        if (is_name(word) && column_of_word(split, i) > self->columns.end_of_bytes &&
            !(follows_bytes && wv_bytes_in(word) > 0)) {
            return i;
        }
    }
    return split->count;
}

static bool find_address(const other_listing *self, const row *split, uint16_t *address) {
    for (size_t i = 0; i <= LAST_ADDRESS && i < split->count; i++) {
        if (column_of_word(split, i) == self->columns.address) {
            return parse_address(split->words[i], address);
        }
    }
    return false;
}

// The tools differ in what they show beside an equate, so its value is worked out.
static void add_other_row(other_listing *self, const row *split, wv_listed_line line) {
    size_t first = find_source(self, split);
    if (first == split->count) {
        return;
    }
    wv_span word = split->words[first];
    wv_listed_line parsed = {.text = {word.start, split->line.end}, .margin_known = true};
    const char *edge = wv_is_operation(word) ? word.end : word.start; // a tool may align either
    parsed.at_margin = wv_column_of(split->line, edge) < self->columns.first_operation;
    wv_split_statement(&parsed);
    bool has_label = !wv_span_is_empty(parsed.label);
    bool is_equate = wv_is_equate(parsed.operation);
    int64_t value;
    if (is_equate && !wv_word_is(parsed.operand, "*")) {
        if (memchr(parsed.operand.start, '*', wv_span_length(parsed.operand)) == NULL &&
            wv_draft_evaluate(self->listing.draft, parsed.operand, 0, &value)) {
            line.address = (uint16_t)value;
            add_statement(self, line, parsed.text, has_label);
        }
    } else if (wv_makes_data(parsed.operation) && find_address(self, split, &line.address)) {
        place_waiting(self, line);
        add_statement(self, line, parsed.text, has_label);
    } else if (!is_equate && wv_is_operation(parsed.operation)) {
        self->waiting_count = 0; // in a macro's definition or a false conditional, or before an org
    } else if (has_label && self->waiting_count < MOST_WAITING &&
               !wv_word_is(parsed.operation, "macro")) {
        self->waiting[self->waiting_count++] = parsed.text;
    }
}

wv_status wv_read_other_listing(wv_draft *draft, wv_lines *lines) {
    other_listing self = {.listing = {.draft = draft, .tool = WV_OTHER_TOOL},
                          .columns = find_columns(*lines)};
    for (wv_span text; wv_lines_next(lines, &text);) {
        wv_span none = {text.start, text.start};
        wv_listed_line line = {.has_address = true,
                               .bytes = none,
                               .file = none,
                               .number = lines->number,
                               .row = lines->number,
                               .margin_known = true};
        row split = split_row(text);
        instruction_row found;
        if (parse_instruction(&split, &found)) {
            add_instruction(&self, &split, &found, line);
        } else {
            add_other_row(&self, &split, line);
        }
    }
    return wv_listing_finish(&self.listing);
}
