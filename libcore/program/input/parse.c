// From the text of a script, or text to be typed, to events.
#include "program/input/input.h"
#include "support/error.h"

#include <inttypes.h>

enum {
    // Long enough for a game that looks at the keys only every third or fourth field.
    KEY_DOWN_FIELDS = 4,
    KEY_UP_FIELDS = 4,
    MAX_EVENTS = 1 << 22,
};

typedef struct script_parser {
    wv_buffer events;
    uint64_t field;
    uint32_t line;
    wv_model model; // WV_MODEL_COUNT if the script names none
    wv_error *error;
} script_parser;

static wv_status reject_word(script_parser *parser, const char *expected, wv_span word) {
    if (wv_span_is_empty(word)) {
        return wv_fail(parser->error, WV_ERROR_INPUT, parser->line, "expected %s", expected);
    }
    return wv_fail(parser->error, WV_ERROR_INPUT, parser->line, "expected %s, not '%.*s'", expected,
                   wv_quoted_length(word), word.start);
}

static wv_status check_limits(script_parser *parser) {
    size_t count = parser->events.size / sizeof(wv_input_event);
    if (count > 0 && ((const wv_input_event *)parser->events.data)[count - 1].field > UINT32_MAX) {
        return wv_fail(parser->error, WV_ERROR_LIMIT, parser->line,
                       "the last field that a script can name is %" PRIu32, UINT32_MAX);
    }
    if (count > MAX_EVENTS) {
        return wv_fail(parser->error, WV_ERROR_LIMIT, parser->line,
                       "the script has more than %d events", MAX_EVENTS);
    }
    return WV_OK;
}

// The next word, or nothing if only a comment is left.
static wv_span take_argument(wv_span *rest) {
    wv_span word = wv_take_word(rest);
    if (!wv_span_is_empty(word) && *word.start == '#') {
        rest->start = word.start = word.end = rest->end;
    }
    return word;
}

static void add_key(script_parser *parser, uint64_t field, wv_key key, bool pressed) {
    wv_input_event event = {.field = field, .control = (uint8_t)key, .pressed = pressed};
    wv_buffer_append(&parser->events, &event, sizeof event);
}

static void add_tap(script_parser *parser, wv_key key) {
    add_key(parser, parser->field, key, true);
    add_key(parser, parser->field + KEY_DOWN_FIELDS, key, false);
}

static wv_status parse_typing(script_parser *parser, wv_span text) {
    wv_status status = WV_OK;
    while (status == WV_OK && !wv_span_is_empty(text)) {
        bool is_enter = wv_take_prefix(&text, "\r\n") || wv_take_prefix(&text, "\\n") ||
                        wv_take_prefix(&text, "\\r");
        wv_key key = WV_KEY_ENTER;
        bool shifted = false;
        if (!is_enter && !wv_key_for_character(*text.start++, &key, &shifted)) {
            text.start--;
            return wv_fail(parser->error, WV_ERROR_INPUT, parser->line,
                           "the keyboard has no key for the start of '%.*s'",
                           wv_quoted_length(text), text.start);
        }
        if (shifted) {
            add_tap(parser, WV_KEY_SHIFT);
        }
        add_tap(parser, key);
        parser->field += KEY_DOWN_FIELDS + KEY_UP_FIELDS;
        status = check_limits(parser);
    }
    return status;
}

// Quotes keep the spaces at either end, and let a comment follow.
static wv_status parse_type(script_parser *parser, wv_span rest) {
    wv_span text = wv_span_trim(rest);
    if (wv_take_prefix(&text, "\"")) {
        while (!wv_span_is_empty(text) && text.end[-1] != '"') {
            text.end--;
        }
        if (wv_span_is_empty(text)) {
            return reject_word(parser, "a closing quote", text);
        }
        text.end--;
    }
    return wv_span_is_empty(text) ? reject_word(parser, "text to type", text)
                                  : parse_typing(parser, text);
}

static wv_status parse_keys(script_parser *parser, wv_span action, wv_span rest) {
    wv_span name = take_argument(&rest);
    wv_status status;
    do {
        wv_key key;
        if (!wv_key_named(name, &key)) {
            return reject_word(parser, "a key, such as A, 1, space, enter or left", name);
        }
        if (wv_word_is(action, "tap")) {
            add_tap(parser, key);
        } else {
            add_key(parser, parser->field, key, wv_word_is(action, "press"));
        }
        name = take_argument(&rest);
        status = check_limits(parser);
    } while (status == WV_OK && !wv_span_is_empty(name));
    return status;
}

static wv_status parse_joystick(script_parser *parser, wv_span rest) {
    wv_span word = take_argument(&rest);
    if (!wv_word_is_among(word, "right left")) {
        return reject_word(parser, "right or left", word);
    }
    wv_input_event event = {.field = parser->field, .is_joystick = true};
    event.control = wv_word_is(word, "right") ? WV_JOYSTICK_RIGHT : WV_JOYSTICK_LEFT;
    uint64_t axes[2];
    for (size_t i = 0; i < WV_COUNT_OF(axes); i++) {
        word = take_argument(&rest);
        if (!wv_parse_number(word, &axes[i]) || axes[i] > WV_JOYSTICK_MAX) {
            return reject_word(parser, "X and Y from 0 to 63", word);
        }
    }
    word = take_argument(&rest);
    event.stick = (wv_joystick){(uint8_t)axes[0], (uint8_t)axes[1], wv_word_is(word, "fire")};
    word = event.stick.fire ? take_argument(&rest) : word;
    if (!wv_span_is_empty(word)) {
        return reject_word(parser, "nothing but 'fire' after X and Y", word);
    }
    wv_buffer_append(&parser->events, &event, sizeof event);
    return check_limits(parser);
}

static wv_status parse_model(script_parser *parser, wv_span name) {
    for (parser->model = WV_DRAGON32; parser->model < WV_MODEL_COUNT; parser->model++) {
        if (wv_word_is(name, wv_model_describe(parser->model)->name)) {
            return WV_OK;
        }
    }
    return reject_word(parser, "dragon32, dragon64 or coco2", name);
}

static wv_status parse_heading(script_parser *parser, wv_span rest) {
    wv_span word = take_argument(&rest);
    uint64_t version;
    if (!wv_parse_number(word, &version) || version == 0) {
        return reject_word(parser, "a version number", word);
    }
    if (version > WV_INPUT_VERSION) {
        return wv_fail(parser->error, WV_ERROR_INPUT, parser->line,
                       "the script has version %" PRIu64 ", which needs a newer wyvern", version);
    }
    return wv_word_is(take_argument(&rest), "machine") ? parse_model(parser, take_argument(&rest))
                                                       : WV_OK;
}

static wv_status parse_line(script_parser *parser, wv_span rest) {
    wv_span first = take_argument(&rest);
    if (wv_span_is_empty(first) || *first.start == ';') {
        return WV_OK;
    }
    if (wv_word_is(first, WV_INPUT_HEADING)) {
        return parse_heading(parser, rest);
    }
    if (!wv_parse_number(first, &parser->field)) {
        return reject_word(parser, "a field number", first);
    }
    wv_span action = take_argument(&rest);
    if (wv_word_is_among(action, "press release tap")) {
        return parse_keys(parser, action, rest);
    }
    if (wv_word_is(action, "joystick")) {
        return parse_joystick(parser, rest);
    }
    if (wv_word_is(action, "type")) {
        return parse_type(parser, rest);
    }
    return reject_word(parser, "press, release, tap, type or joystick", action);
}

wv_status wv_input_read(wv_input *input, const void *text, size_t size, wv_error *error) {
    if (size > WV_MAX_INPUT_FILE) {
        return wv_fail(error, WV_ERROR_LIMIT, 0, "the file is too large; the limit is %d MiB",
                       WV_MAX_INPUT_FILE >> 20);
    }
    script_parser parser = {.model = WV_MODEL_COUNT, .error = error};
    wv_lines lines;
    wv_status status = wv_lines_open(&lines, text, size, error);
    for (wv_span line; status == WV_OK && wv_lines_next(&lines, &line);) {
        parser.line = lines.number;
        status = parse_line(&parser, line);
    }
    status = wv_input_merge(input, &parser.events, status, error);
    if (status == WV_OK && parser.model != WV_MODEL_COUNT) {
        wv_input_set_model(input, parser.model);
    }
    return status;
}

wv_status wv_input_type(wv_input *input, uint64_t field, const char *text, wv_error *error) {
    script_parser parser = {.field = field, .error = error};
    wv_status status = parse_typing(&parser, wv_span_of(text));
    return wv_input_merge(input, &parser.events, status, error);
}
