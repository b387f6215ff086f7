// Files with one symbol to a line:
//
//     Symbol: draw (game.bin) = 400B     the map of lwasm or lwlink
//     Section: code (game.o) load at 2000, length 0008     lwlink's map
//     draw EQU $400B                     lwasm's symbol dump
//     draw equ 16395                     asm6809
//     draw equ $400B ; code              wyvern
#include "program/symbols/files/draft.h"

#include <stdlib.h>
#include <string.h>

// A line that defines nothing which could be an address leaves an empty name.
//
// Negative numbers are constants, and wider ones are of no use. lwasm writes -1 as FFFFFFFF.
static void set_value(wv_draft_symbol *found, uint64_t magnitude, bool is_negative) {
    uint32_t value = (uint32_t)(is_negative ? 0 - magnitude : magnitude);
    found->value = (uint16_t)value;
    if (magnitude > UINT32_MAX || (value > UINT16_MAX && value < (uint32_t)INT16_MIN)) {
        found->name.end = found->name.start;
    } else if (value > UINT16_MAX) {
        found->kind = WV_SYMBOL_CONSTANT;
    }
}

static bool parse_map_line(wv_span rest, wv_draft_symbol *found) {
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
        found->kind = WV_SYMBOL_LOCAL;
    }
    set_value(found, value, false);
    return true;
}

// Takes "(NAME)", where the name may have spaces and brackets of its own.
static wv_span take_module(wv_span *rest) {
    wv_take_until(rest, '(');
    wv_span module = *rest;
    while (!wv_span_is_empty(module) && module.end[-1] != ')') {
        module.end--;
    }
    rest->start = module.end;
    module.end -= !wv_span_is_empty(module);
    return module;
}

// lwlink names the start of each section \02code, and a local label loop@\0123. It makes symbols of
// its own for where sections are and how long.
static void read_linker_name(wv_span module, wv_draft_symbol *found) {
    wv_span rest = found->name;
    found->name = wv_take_until(&rest, '\\');
    found->module = module;
    if (wv_word_is(module, "<synthetic>")) {
        found->kind = WV_SYMBOL_CONSTANT;
    } else if (wv_take_prefix(&rest, "01")) {
        found->kind = WV_SYMBOL_LOCAL;
    }
}

static bool parse_equate(wv_span rest, wv_draft_symbol *found) {
    wv_span operation = wv_take_word(&rest);
    wv_span number = wv_take_word(&rest);
    if (!wv_word_is_among(operation, "equ set =") || wv_span_is_empty(number)) {
        return false;
    }
    if (wv_word_is(operation, "set")) {
        found->kind = WV_SYMBOL_CONSTANT;
    }
    if (wv_word_is(wv_take_word(&rest), ";")) {
        wv_span note = wv_take_word(&rest);
        if (wv_word_is_among(note, "code data")) {
            found->kind = WV_SYMBOL_LABEL;
            found->is_data = wv_word_is(note, "data");
        } else if (wv_word_is_among(note, "constant <<incomplete>>")) {
            found->kind = WV_SYMBOL_CONSTANT;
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

static bool parse_section(wv_draft *draft, wv_span rest) {
    wv_draft_section section = {.name = wv_take_word(&rest), .is_placed = true};
    section.module = take_module(&rest);
    uint64_t address;
    uint64_t size;
    if (!wv_word_is(wv_take_word(&rest), "load") || !wv_word_is(wv_take_word(&rest), "at") ||
        !wv_parse_digits(wv_span_trim(wv_take_until(&rest, ',')), 16, &address) ||
        !wv_word_is(wv_take_word(&rest), "length") ||
        !wv_parse_digits(wv_take_word(&rest), 16, &size) || size > ADDRESS_COUNT) {
        return false;
    }
    section.address = (uint16_t)address;
    section.size = (uint32_t)size;
    wv_buffer_append(&draft->sections, &section, sizeof section);
    draft->kind = WV_DRAFT_LINK_MAP;
    return true;
}

static bool parse_line(wv_draft *draft, wv_span line, wv_draft_symbol *found) {
    wv_span first = wv_take_word(&line);
    *found = (wv_draft_symbol){.kind = WV_SYMBOL_UNKNOWN};
    if (wv_span_is_empty(first) || *first.start == ';' || *first.start == '*' ||
        *first.start == '#') {
        return true;
    }
    if (wv_word_is(first, "Section:")) {
        return parse_section(draft, line);
    }
    if (wv_word_is(first, "Symbol:")) {
        bool is_linked = draft->kind == WV_DRAFT_LINK_MAP;
        draft->kind = is_linked ? WV_DRAFT_LINK_MAP : WV_DRAFT_MAP;
        if (!parse_map_line(line, found)) {
            return false;
        }
        if (is_linked) {
            wv_take_word(&line);
            read_linker_name(take_module(&line), found);
        }
        return true;
    }
    found->name = (wv_span){first.start, first.end[-1] == ':' ? first.end - 1 : first.end};
    return parse_equate(line, found);
}

void wv_find_sections(wv_draft *map) {
    size_t count = WV_ITEM_COUNT(map->sections, wv_draft_section);
    wv_reference *section_at = calloc(ADDRESS_COUNT, sizeof *section_at);
    map->failed |= section_at == NULL;
    size_t budget = (size_t)256 * ADDRESS_COUNT; // banks may share addresses, but not without end
    const wv_draft_section *sections = map->sections.data;
    for (size_t i = 0; section_at != NULL && i < count && budget > sections[i].size; i++) {
        budget -= sections[i].size;
        for (uint32_t at = 0; sections[i].is_placed && at < sections[i].size; at++) {
            section_at[(uint16_t)(sections[i].address + at)] = (wv_reference)i + 1;
        }
    }
    WV_FOR_EACH(wv_draft_symbol, symbol, map->symbols) {
        wv_reference which = section_at != NULL ? section_at[symbol->value] : 0;
        if (which != 0 && wv_spans_equal(sections[which - 1].module, symbol->module)) {
            symbol->section = which;
        }
    }
    free(section_at);
}

wv_status wv_read_symbol_file(wv_draft *draft, wv_lines *lines, wv_error *error) {
    for (wv_span line; wv_lines_next(lines, &line);) {
        wv_draft_symbol found;
        if (!parse_line(draft, line, &found)) {
            return wv_fail(error, WV_ERROR_INPUT, lines->number,
                           "expected an assembler's listing, or a map or symbol file with lines "
                           "such as 'NAME equ $4000'");
        }
        if (found.kind == WV_SYMBOL_UNKNOWN && wv_is_local_name(found.name)) {
            found.kind = WV_SYMBOL_LOCAL;
        }
        wv_draft_add_symbol(draft, found);
    }
    if (draft->kind == WV_DRAFT_LINK_MAP) {
        wv_find_sections(draft);
    }
    return wv_draft_status(draft);
}
