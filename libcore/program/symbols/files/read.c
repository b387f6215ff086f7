// Decides what kind of file holds the symbols.
#include "program/symbols/files/listing.h"

#include <inttypes.h>
#include <string.h>

enum { NEWEST_VERSION = 1 };

bool wv_is_local_name(wv_span name) {
    for (const char *at = name.start; at < name.end; at++) {
        if (*at == '@' || *at == '?') {
            return true;
        }
    }
    return !wv_span_is_empty(name) && (wv_digit_value(*name.start) < 10 || *name.start == '!');
}

bool wv_is_wyvern_heading(wv_span line, const char *kind, uint64_t *version) {
    return wv_word_is(wv_take_word(&line), ";") && wv_word_is(wv_take_word(&line), "wyvern") &&
           wv_word_is(wv_take_word(&line), kind) &&
           wv_parse_digits(wv_take_word(&line), 10, version);
}

static bool any_line(wv_lines lines, bool (*matches)(wv_span line)) {
    for (wv_span line; wv_lines_next(&lines, &line);) {
        if (matches(line)) {
            return true;
        }
    }
    return false;
}

static wv_span first_line(wv_lines lines) {
    wv_span line = {0};
    while (wv_span_is_empty(line) && wv_lines_next(&lines, &line)) {
        line = wv_span_trim(line);
    }
    return line;
}

static wv_status read_lines(wv_draft *draft, wv_lines lines, wv_error *error) {
    wv_span first = first_line(lines);
    if (wv_span_is_empty(first)) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "the file is empty");
    }
    uint64_t version = 0;
    bool is_our_listing = wv_is_wyvern_heading(first, "listing", &version);
    if ((is_our_listing || wv_is_wyvern_heading(first, "symbols", &version)) &&
        version > NEWEST_VERSION) {
        return wv_fail(error, WV_ERROR_INPUT, 1,
                       "the file has version %" PRIu64 ", which needs a newer wyvern", version);
    }
    if (is_our_listing) {
        return wv_read_wyvern_listing(draft, &lines, error);
    }
    draft->kind = version != 0 ? WV_DRAFT_MAP : WV_DRAFT_EQUATES;
    wv_lines trial = lines;
    wv_status status = wv_read_symbol_file(draft, &trial, error);
    if (status != WV_ERROR_INPUT) {
        return status;
    }
    bool is_lwasm = any_line(lines, wv_is_lwasm_listing_line);
    bool is_other = !is_lwasm && wv_is_other_listing(lines);
    if (!is_lwasm && !is_other && !any_line(lines, wv_is_asm6809_listing_line)) {
        return status;
    }
    wv_draft_free(draft);
    status = wv_draft_create(draft, WV_DRAFT_LISTING);
    if (status != WV_OK) {
        return status;
    }
    return is_lwasm   ? wv_read_lwasm_listing(draft, &lines)
           : is_other ? wv_read_other_listing(draft, &lines)
                      : wv_read_asm6809_listing(draft, &lines);
}

wv_status wv_draft_read(wv_draft *draft, const void *text, size_t size, wv_error *error) {
    wv_lines lines;
    wv_error problem = {0};
    wv_status status = wv_draft_create(draft, WV_DRAFT_LISTING);
    if (size > WV_MAX_SYMBOL_FILE) {
        return wv_fail(error, WV_ERROR_LIMIT, 0, "the file is too large; the limit is %d MiB",
                       WV_MAX_SYMBOL_FILE >> 20);
    }
    status = status == WV_OK ? wv_lines_open(&lines, text, size, &problem) : status;
    status = status == WV_OK ? read_lines(draft, lines, &problem) : status;
    if (status == WV_OK) {
        return WV_OK;
    }
    return status == WV_ERROR_MEMORY ? wv_fail(error, status, 0, "%s", wv_status_text(status))
                                     : wv_fail(error, status, problem.line, "%s", problem.message);
}

wv_status wv_symbols_read(wv_symbols *symbols, const void *text, size_t size, wv_error *error) {
    wv_draft draft;
    wv_status status = wv_draft_read(&draft, text, size, error);
    if (status == WV_OK && draft.kind == WV_DRAFT_MODULE) {
        status = wv_fail(error, WV_ERROR_INPUT, 0,
                         "this lists a module that is not linked yet, so its addresses are not the "
                         "program's; use the map from lwlink --map");
    } else if (status == WV_OK && wv_draft_commit(&draft, symbols) != WV_OK) {
        status = wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    wv_draft_free(&draft);
    return status;
}
