// The parts of a breakpoint that are written as text: the whole, its count and its message.
#include "debug/debugger/debugger.h"
#include "debug/expression/tree.h"
#include "program/words.h"
#include "support/error.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WATCH = 0x10000 };

wv_status wv_parse_hit_count(const char *text, wv_breakpoint_entry *entry, wv_error *error) {
    wv_span rest = wv_span_trim(wv_span_of(text));
    entry->count_rule = '>';
    if (wv_span_is_empty(rest)) {
        return WV_OK;
    }
    bool is_after = !wv_take_prefix(&rest, ">=") && wv_take_prefix(&rest, ">");
    if (wv_take_prefix(&rest, "==") || wv_take_prefix(&rest, "=")) {
        entry->count_rule = '=';
    } else if (wv_take_prefix(&rest, "%")) {
        entry->count_rule = '%';
    }
    if (!wv_parse_number(wv_span_trim(rest), &entry->count) || entry->count + is_after == 0) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "'%.40s' is not a count of hits, such as 3, >3, ==3 or %%3", text);
    }
    entry->count += is_after;
    return WV_OK;
}

static wv_status expand_value(const wv_symbols *symbols, const wv_target *target, wv_scope scope,
                              wv_span source, bool in_hex, wv_buffer *text, wv_error *error) {
    char copy[WV_MAX_EXPRESSION + 2] = "";
    size_t length = wv_span_length(source);
    memcpy(copy, source.start, length < sizeof copy ? length : sizeof copy - 1);
    wv_expression *expression;
    wv_status status =
        wv_expression_parse_contents(symbols, target, scope, copy, &expression, error);
    if (status == WV_OK && target != NULL) {
        int64_t value;
        wv_error failure;
        int digits = 2 * (int)wv_expression_size(expression);
        if (wv_expression_evaluate(expression, target, &value, &failure) != WV_OK) {
            wv_buffer_print(text, "(%s)", failure.message);
        } else if (in_hex) {
            wv_buffer_print(text, "%0*" PRIX64, digits,
                            (uint64_t)value & (digits > 0 ? (1U << 4 * digits) - 1 : UINT64_MAX));
        } else {
            wv_buffer_print(text, "%" PRId64, value);
        }
    }
    wv_expression_destroy(expression);
    return status;
}

wv_status wv_expand_message(const wv_symbols *symbols, const wv_target *target,
                            const wv_breakpoint_entry *entry, wv_buffer *text, wv_error *error) {
    const char *message = entry->shown.request.message;
    wv_status status = WV_OK;
    while (status == WV_OK) {
        size_t plain = strcspn(message, "{");
        if (target != NULL) {
            wv_buffer_append(text, message, plain);
        }
        if (message[plain] == '\0') {
            break;
        }
        wv_span source = {message + plain + 1, strchr(message + plain, '}')};
        if (source.end == NULL) {
            return wv_fail(error, WV_ERROR_INPUT, 0, "the message has a { with no }");
        }
        status = expand_value(symbols, target, entry->scope, source,
                              plain > 0 && message[plain - 1] == '$', text, error);
        message = source.end + 1;
    }
    return status;
}

// Ends `text` before the first such word, and returns what follows the word, or NULL.
static char *split_at(char *text, const char *keyword) {
    wv_span rest = wv_span_of(text);
    wv_take_word(&rest); // a place or a value may be named as a keyword is
    for (wv_span word; !wv_span_is_empty(word = wv_take_word(&rest));) {
        if (wv_word_is(word, keyword) && !wv_span_is_empty(wv_span_trim(rest))) {
            text[wv_span_trim((wv_span){text, word.start}).end - text] = '\0';
            return text + (wv_span_trim(rest).start - text);
        }
    }
    return NULL;
}

// FILE:LINE looks like PLACE:LENGTH, so a length is split off only from what is no place.
static wv_status split_length(const wv_debugger *debugger, char *place, uint32_t *length,
                              wv_error *error) {
    char *colon = strrchr(place, ':');
    wv_site site;
    uint64_t number;
    if (colon == NULL || !wv_parse_number(wv_span_trim(wv_span_of(colon + 1)), &number) ||
        wv_find_place(debugger->options.symbols, debugger->target, place, &site, NULL) == WV_OK) {
        return WV_OK;
    }
    *colon = '\0';
    if (wv_find_place(debugger->options.symbols, debugger->target, place, &site, NULL) != WV_OK &&
        strchr(place, '.') != NULL) {
        *colon = ':'; // the message about a file and a line will say more
    } else if (number == 0 || number > LONGEST_WATCH) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "%.80s: the length must be from 1 to %d", place,
                       LONGEST_WATCH);
    }
    *length = *colon == '\0' ? (uint32_t)number : 0;
    return WV_OK;
}

wv_status wv_debugger_add_breakpoint_text(wv_debugger *debugger, unsigned traps, const char *text,
                                          uint32_t *id, wv_error *error) {
    wv_span whole = wv_span_trim(wv_span_of(text));
    char *place = calloc(wv_span_length(whole) + 1, 1);
    if (place == NULL) {
        return wv_fail(error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    memcpy(place, whole.start, wv_span_length(whole));
    wv_breakpoint_request request = {.place = place, .traps = traps};
    request.message = split_at(place, "log");
    char *condition = split_at(place, "if");
    request.condition = condition;
    request.count = split_at(place, "hit");
    if (request.count == NULL && condition != NULL) {
        request.count = split_at(condition, "hit");
    }
    wv_status status = split_length(debugger, place, &request.length, error);
    if (status == WV_OK) {
        status = wv_debugger_add_breakpoint(debugger, &request, id, error);
    }
    free(place);
    return status;
}
