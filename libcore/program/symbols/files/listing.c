// Makes symbols and source lines from the statements of a listing.
#include "program/symbols/files/listing.h"

#include "program/symbols/files/cmoc.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SECTIONS = 1024, MOST_INCLUDES = 4096 };

// Its operand may name a later label, so it is worked out at the end.
typedef struct direct_page {
    size_t first_line;
    wv_span operand;
    uint16_t address;
    bool is_shown; // lwasm shows the value, which is then `address`
} direct_page;

static size_t symbol_count(const wv_listing *reader) {
    return WV_ITEM_COUNT(reader->draft->symbols, wv_draft_symbol);
}

static size_t line_count(const wv_listing *reader) {
    return WV_ITEM_COUNT(reader->draft->lines, wv_draft_line);
}

// In a section, an equate such as `patch equ *-1` moves with the code, and a length does not.
static bool is_relative(const wv_listing *reader, wv_span operand) {
    int balance = 0;
    for (int sign = 1; !wv_span_is_empty(operand);) {
        wv_span term = {operand.start, operand.start};
        while (term.end < operand.end && *term.end != '+' && *term.end != '-') {
            term.end++;
        }
        const wv_draft_symbol *symbol = wv_draft_find(reader->draft, term, NULL);
        balance +=
            wv_word_is_among(term, "* .") || (symbol != NULL && symbol->section != 0) ? sign : 0;
        sign = term.end < operand.end && *term.end == '-' ? -1 : 1;
        operand.start = term.end + (term.end < operand.end);
    }
    return balance == 1;
}

static void add_symbol(wv_listing *reader, const wv_listed_line *line) {
    wv_span name = line->label;
    bool is_equate = wv_is_equate(line->operation);
    if (wv_span_is_empty(name) || wv_word_is(line->operation, "struct") ||
        (line->shows_value && !is_equate)) {
        return;
    }
    wv_draft_symbol symbol = {.name = name,
                              .value = line->address,
                              .kind = WV_SYMBOL_LABEL,
                              .section = reader->section,
                              .next_line = (uint32_t)line_count(reader),
                              .is_listed = true};
    // ugBASIC numbers the labels of its loops and branches.
    wv_span rest = name;
    bool is_numbered = reader->is_basic && wv_take_prefix(&rest, "_label");
    bool has_dollar = memchr(name.start, '$', wv_span_length(name)) != NULL;
    if (wv_is_local_name(name) || is_numbered || (has_dollar && !reader->dollars_are_global)) {
        symbol.kind = WV_SYMBOL_LOCAL;
    } else if (is_equate) {
        // "NAME equ *" is how older sources write a label, and also how they mark an end.
        bool is_here = wv_word_is(line->operation, "equ") && wv_word_is_among(line->operand, "* .");
        symbol.kind = is_here ? WV_SYMBOL_UNKNOWN : WV_SYMBOL_CONSTANT;
    }
    if (is_equate && reader->section != 0 && !is_relative(reader, line->operand)) {
        symbol.section = 0;
    }
    wv_draft_add_symbol(reader->draft, symbol);
    if (wv_span_is_empty(line->bytes) && !wv_span_is_empty(line->operation) && !is_equate &&
        !wv_word_is(line->operand, "0")) {
        reader->reserver = (wv_reference)symbol_count(reader);
    }
}

static void open_section(wv_listing *reader, wv_span operand) {
    wv_draft *draft = reader->draft;
    wv_draft_section section = {.name = wv_take_until(&operand, ',')};
    size_t count = WV_ITEM_COUNT(draft->sections, wv_draft_section);
    size_t index = 0;
    while (index < count &&
           !wv_spans_equal(WV_ITEMS(draft->sections, wv_draft_section)[index].name, section.name)) {
        index++;
    }
    if (index == count && count < MOST_SECTIONS) {
        wv_buffer_append(&draft->sections, &section, sizeof section);
    }
    bool exists = index < WV_ITEM_COUNT(draft->sections, wv_draft_section);
    reader->section = exists ? (wv_reference)index + 1 : 0;
}

static void note_include(wv_listing *reader, const wv_listed_line *line) {
    wv_span rest = line->rest;
    wv_span name = wv_take_prefix(&rest, "\"") ? wv_take_until(&rest, '"') : line->operand;
    if (wv_span_length(name) > LWASM_FILE_WIDTH &&
        WV_ITEM_COUNT(reader->includes, wv_span) < MOST_INCLUDES) {
        wv_buffer_append(&reader->includes, &name, sizeof name);
        reader->cut_file = (wv_span){0};
    }
}

// The latest included file whose name starts with what lwasm shows of it.
static wv_span whole_file(wv_listing *reader, wv_span file) {
    if (wv_span_length(file) != LWASM_FILE_WIDTH) {
        return file;
    }
    if (!wv_spans_equal(file, reader->cut_file)) {
        reader->cut_file = reader->whole_file = file;
        WV_FOR_EACH(const wv_span, name, reader->includes) {
            if (memcmp(name->start, file.start, LWASM_FILE_WIDTH) == 0) {
                reader->whole_file = *name;
            }
        }
    }
    return reader->whole_file;
}

static void follow_directive(wv_listing *reader, const wv_listed_line *line) {
    wv_span operation = line->operation;
    bool is_lwasm = reader->tool == WV_LWASM;
    if (wv_is_pragma(operation)) {
        wv_span list = line->operand;
        reader->dollars_are_global |=
            wv_list_has(list, "dollarnotlocal") || wv_list_has(list, "nodollarlocal");
        reader->has_totals =
            (reader->has_totals || wv_list_has(list, "ct")) && !wv_list_has(list, "noct");
    } else if (wv_word_is(operation, "setdp")) {
        // Only lwasm's listing shows the value, and only wyvern's hides whether it was skipped.
        if (line->shows_value || (!is_lwasm && line->has_address) || reader->tool == WV_WYVERN) {
            direct_page page = {line_count(reader), line->operand, line->address, is_lwasm};
            wv_buffer_append(&reader->direct_pages, &page, sizeof page);
        }
    } else if (is_lwasm && wv_word_is_among(operation, "section sect .area")) {
        open_section(reader, line->operand);
    } else if (is_lwasm && wv_word_is_among(operation, "endsection endsect")) {
        reader->section = 0;
    } else if (is_lwasm && wv_word_is_among(operation, "include incl use")) {
        note_include(reader, line);
    } else if (wv_word_is_among(operation, "put phase dephase org section")) {
        reader->may_load_elsewhere = true;
        reader->draft->loads_elsewhere |= wv_word_is_among(operation, "put phase");
    }
}

void wv_listing_add_bytes(wv_listing *reader, wv_span digits) {
    if (!reader->line_is_open) {
        return;
    }
    wv_draft_line *line = &WV_ITEMS(reader->draft->lines, wv_draft_line)[line_count(reader) - 1];
    size_t room =
        (line->address > 0 ? ADDRESS_COUNT - (size_t)line->address : UINT16_MAX) - line->size;
    size_t count = wv_span_length(digits) / 2 < room ? wv_span_length(digits) / 2 : room;
    uint8_t *bytes = wv_buffer_extend(&reader->draft->bytes, count);
    for (size_t i = 0; bytes != NULL && i < count; i++, line->size++) {
        bytes[i] = (uint8_t)(wv_digit_value(digits.start[2 * i]) << 4 |
                             wv_digit_value(digits.start[2 * i + 1]));
    }
}

static void add_line(wv_listing *reader, const wv_listed_line *line, bool is_data) {
    wv_draft *draft = reader->draft;
    wv_draft_line added = {
        .file = reader->tool == WV_LWASM ? whole_file(reader, line->file) : line->file,
        .text = line->text,
        .number = line->number,
        .address = line->address,
        .is_code = !is_data,
        .first_byte = (uint32_t)draft->bytes.size,
        .section = reader->section,
        .row = line->row,
        .starts_run = reader->may_load_elsewhere,
    };
    wv_give_c_line(reader, &added);
    if (line->is_from_macro && wv_span_is_empty(added.assembly)) {
        added.use_file = whole_file(reader, reader->outer_file);
        added.use_number = reader->outer_number;
    }
    wv_buffer_append(&draft->lines, &added, sizeof added);
    reader->may_load_elsewhere = false;
    reader->line_is_open = !draft->lines.failed;
    wv_listing_add_bytes(reader, line->bytes);
}

void wv_listing_add(wv_listing *reader, wv_listed_line *line) {
    wv_draft *draft = reader->draft;
    reader->line_is_open = false;
    wv_split_statement(line);
    if (wv_draft_status(draft) != WV_OK || !wv_follow_macros(reader, line)) {
        return;
    }
    if (reader->tool == WV_LWASM) {
        wv_follow_conditionals(reader, line);
        wv_follow_c_comments(reader, line);
    }
    wv_span comment = wv_span_trim(line->text);
    reader->is_basic |= wv_take_prefix(&comment, ";  * ugBASIC ");
    bool has_bytes = line->has_address && !wv_span_is_empty(line->bytes);
    if (!has_bytes && !wv_is_skipping(reader)) {
        follow_directive(reader, line);
    }
    if (!line->has_address) {
        return;
    }
    if (reader->reserver != 0 && !line->shows_value) {
        wv_draft_symbol *last = &WV_ITEMS(draft->symbols, wv_draft_symbol)[reader->reserver - 1];
        last->took_no_space = last->value == line->address;
        reader->reserver = 0;
    }
    add_symbol(reader, line);
    bool is_data = wv_makes_data(line->operation);
    for (size_t i = reader->first_unplaced; is_data && i < symbol_count(reader); i++) {
        wv_draft_symbol *label = &WV_ITEMS(draft->symbols, wv_draft_symbol)[i];
        label->is_data = label->section == reader->section;
    }
    if (is_data || has_bytes) {
        reader->first_unplaced = symbol_count(reader);
    }
    if (has_bytes) {
        add_line(reader, line, is_data);
    }
}

static void apply_direct_pages(const wv_listing *reader) {
    const direct_page *pages = reader->direct_pages.data;
    size_t next = 0;
    int64_t page = reader->tool == WV_LWASM && reader->draft->kind != WV_DRAFT_MODULE ? 0 : -1;
    for (size_t i = 0; i < line_count(reader); i++) {
        for (;
             next < WV_ITEM_COUNT(reader->direct_pages, direct_page) && pages[next].first_line == i;
             next++) {
            page = pages[next].address;
            if (!pages[next].is_shown && !wv_draft_evaluate(reader->draft, pages[next].operand,
                                                            pages[next].address, &page)) {
                page = -1;
            }
        }
        wv_draft_line *line = &WV_ITEMS(reader->draft->lines, wv_draft_line)[i];
        line->has_dp = page >= 0 && page <= UINT8_MAX;
        line->dp = line->has_dp ? (uint8_t)page : 0;
    }
}

wv_status wv_listing_finish(wv_listing *reader) {
    wv_draft *draft = reader->draft;
    draft->failed |= reader->direct_pages.failed || reader->includes.failed ||
                     reader->macros.failed || reader->macro_rows.failed ||
                     wv_draft_status(&reader->macro_names) != WV_OK;
    if (wv_draft_status(draft) == WV_OK) {
        wv_settle_doubts(reader);
        WV_FOR_EACH(const wv_draft_line, line, draft->lines) {
            draft->kind = line->section != 0 ? WV_DRAFT_MODULE : draft->kind;
        }
        WV_FOR_EACH(const wv_draft_symbol, symbol, draft->symbols) {
            draft->kind =
                symbol->section != 0 && !symbol->is_dropped ? WV_DRAFT_MODULE : draft->kind;
        }
        apply_direct_pages(reader);
    }
    free(reader->direct_pages.data);
    free(reader->includes.data);
    free(reader->macros.data);
    free(reader->macro_rows.data);
    wv_draft_free(&reader->macro_names);
    return wv_draft_status(draft);
}
