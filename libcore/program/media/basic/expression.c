// BASIC's expressions, with the functions that loaders use.
#include "program/media/basic/interpreter.h"
#include "program/words.h"

#include <stdio.h>
#include <string.h>

enum { TIMER = 0x0112 };

static wv_value number(double value) {
    return (wv_value){.number = value};
}

static wv_value string(const char *text, size_t length) {
    wv_value value = {.is_string = true,
                      .length = (uint8_t)(length < UINT8_MAX ? length : UINT8_MAX)};
    memcpy(value.text, text, value.length);
    return value;
}

static long rounded_down(wv_interpreter *self, double value) {
    if (!(value > -2e9 && value < 2e9)) {
        wv_give_up(self, "a number is too large");
        return 0;
    }
    long whole = (long)value;
    return (double)whole > value ? whole - 1 : whole;
}

void wv_basic_expect(wv_interpreter *self, const char *item) {
    if (!wv_accept(&self->cursor, item)) {
        wv_give_up(self, "%s was expected", item);
    }
}

static bool is_letter(uint8_t byte) {
    return byte >= 'A' && byte <= 'Z';
}

wv_variable *wv_take_variable(wv_interpreter *self) {
    wv_cursor *cursor = &self->cursor;
    char name[3] = {0};
    size_t length = 0;
    for (uint8_t byte;
         is_letter(byte = wv_peek_byte(cursor)) || (length > 0 && byte >= '0' && byte <= '9');
         cursor->at++) {
        if (length < 2) {
            name[length++] = (char)byte;
        }
    }
    name[2] = wv_accept(cursor, "$") ? '$' : '\0';
    if (length == 0 || wv_peek_byte(cursor) == '(') {
        const char *word = wv_peek_keyword(cursor);
        wv_give_up(self, "%s needs a real BASIC",
                   length > 0      ? "an array"
                   : *word != '\0' ? word
                                   : "this");
        return NULL;
    }
    for (size_t i = 0; i < self->variable_count; i++) {
        if (memcmp(self->variables[i].name, name, sizeof name) == 0) {
            return &self->variables[i];
        }
    }
    if (self->variable_count == WV_MAX_VARIABLES) {
        wv_give_up(self, "it has more than %d variables", WV_MAX_VARIABLES);
        return NULL;
    }
    wv_variable *variable = &self->variables[self->variable_count++];
    *variable = (wv_variable){{name[0], name[1], name[2]}, {.is_string = name[2] != '\0'}};
    return variable;
}

static wv_value checked(wv_interpreter *self, wv_value value, bool is_string) {
    if (value.is_key) {
        wv_give_up(self, "it asks the user to choose");
    } else if (value.is_string != is_string) {
        wv_give_up(self, "a %s was expected", is_string ? "string" : "number");
    }
    return self->is_over ? (wv_value){.is_string = is_string} : value;
}

double wv_basic_number(wv_interpreter *self) {
    return checked(self, wv_basic_value(self), false).number;
}

unsigned wv_basic_up_to(wv_interpreter *self, unsigned most) {
    long value = rounded_down(self, wv_basic_number(self));
    if (value < 0 || value > (long)most) {
        wv_give_up(self, "%ld is not from 0 to %u", value, most);
        return 0;
    }
    return (unsigned)value;
}

static wv_value value_of_text(const wv_value *text) {
    wv_basic digits = {.text = {(void *)text->text, text->length, 0, false}};
    wv_cursor cursor = {.basic = &digits};
    return number(wv_take_signed_number(&cursor));
}

static unsigned next_byte(wv_interpreter *self) {
    wv_basic_expect(self, ",");
    return wv_basic_up_to(self, UINT8_MAX);
}

static wv_value string_function(wv_interpreter *self, wv_span name) {
    wv_value text = checked(self, wv_basic_value(self), true);
    if (wv_word_is_among(name, "LEN ASC VAL")) {
        return wv_word_is(name, "VAL")
                   ? value_of_text(&text)
                   : number(wv_word_is(name, "LEN") ? text.length : (uint8_t)text.text[0]);
    }
    unsigned first = next_byte(self);
    unsigned count = first;
    if (wv_word_is(name, "MID$")) {
        first = first > 0 ? first - 1 : 0;
        count = wv_peek_byte(&self->cursor) == ',' ? next_byte(self) : UINT8_MAX;
    } else {
        first = wv_word_is(name, "RIGHT$") && count < text.length ? text.length - count : 0;
    }
    first = first < text.length ? first : text.length;
    return string(text.text + first, count < text.length - first ? count : text.length - first);
}

static wv_value repeated(wv_interpreter *self) {
    char text[UINT8_MAX];
    unsigned count = wv_basic_up_to(self, UINT8_MAX);
    wv_basic_expect(self, ",");
    wv_value fill = wv_basic_value(self);
    memset(text, fill.is_string ? fill.text[0] : (int)(rounded_down(self, fill.number) & 0xFF),
           count);
    return string(text, count);
}

static wv_value function(wv_interpreter *self, wv_span name) {
    if (wv_word_is_among(name, "LEN ASC VAL LEFT$ RIGHT$ MID$")) {
        return string_function(self, name);
    }
    if (wv_word_is(name, "STRING$")) {
        return repeated(self);
    }
    if (wv_word_is(name, "PEEK")) {
        return number(wv_peek(self->machine, (uint16_t)wv_basic_up_to(self, UINT16_MAX)));
    }
    if (wv_word_is(name, "CHR$")) {
        return string(&(char){(char)wv_basic_up_to(self, UINT8_MAX)}, 1);
    }
    if (wv_word_is(name, "HEX$")) {
        char text[8];
        return string(text,
                      (size_t)snprintf(text, sizeof text, "%X", wv_basic_up_to(self, UINT16_MAX)));
    }
    double value = wv_basic_number(self);
    return number(wv_word_is(name, "INT") ? (double)rounded_down(self, value)
                  : value < 0             ? -value
                                          : value);
}

static wv_value call_usr(wv_interpreter *self) {
    double index = 0;
    wv_accept_number(&self->cursor, &index);
    wv_basic_expect(self, "(");
    wv_value argument = wv_basic_value(self);
    wv_basic_expect(self, ")");
    if (!self->is_over) {
        wv_call_code(self, self->usr[index < 10 ? (size_t)index : 0]);
    }
    return argument;
}

static wv_value operand(wv_interpreter *self) {
    wv_cursor *cursor = &self->cursor;
    wv_span name = wv_span_of(wv_peek_keyword(cursor));
    double value;
    if (wv_accept_number(cursor, &value)) {
        return number(value);
    }
    if (wv_peek_byte(cursor) == '"') {
        const char *text = (const char *)cursor->basic->text.data + cursor->at + 1;
        wv_skip_item(cursor);
        return string(text, strcspn(text, "\""));
    }
    // A key comes at every other look, which suits loops that wait for one and that wait for none.
    if (wv_accept(cursor, "INKEY$")) {
        bool is_key = self->key_polls++ % 2 != 0;
        return (wv_value){.is_string = true, .is_key = is_key, .length = is_key};
    }
    if (wv_accept(cursor, "TIMER")) {
        wv_poke_word(self, TIMER, wv_peek_word(self->machine, TIMER) + 1U);
        return number(wv_peek_word(self->machine, TIMER));
    }
    if (wv_accept(cursor, "USR")) {
        return call_usr(self);
    }
    bool is_function =
        wv_word_is_among(name, "LEN ASC VAL LEFT$ RIGHT$ MID$ STRING$ PEEK CHR$ HEX$ INT ABS");
    if (is_function || wv_peek_byte(cursor) == '(') {
        if (is_function) {
            wv_skip_item(cursor);
        }
        wv_basic_expect(self, "(");
        wv_value result = is_function ? function(self, name) : wv_basic_value(self);
        wv_basic_expect(self, ")");
        return result;
    }
    const wv_variable *variable = wv_take_variable(self);
    return variable != NULL ? variable->value : number(0);
}

enum { BELOW = 1, EQUAL = 2, ABOVE = 4 };
enum { OR_LEVEL = 1, AND_LEVEL, NOT_LEVEL, COMPARE_LEVEL, ADD_LEVEL, MULTIPLY_LEVEL, SIGN_LEVEL };

static int level_of(const char *word) {
    wv_span name = wv_span_of(word);
    return wv_word_is(name, "OR")            ? OR_LEVEL
           : wv_word_is(name, "AND")         ? AND_LEVEL
           : wv_word_is_among(name, "< = >") ? COMPARE_LEVEL
           : wv_word_is_among(name, "+ -")   ? ADD_LEVEL
           : wv_word_is_among(name, "* /")   ? MULTIPLY_LEVEL
                                             : 0;
}

static wv_value compare(wv_interpreter *self, unsigned wanted, const wv_value *left,
                        const wv_value *right) {
    double order = left->number - right->number;
    if (left->is_string && right->is_string && (left->length == 0 || right->length == 0)) {
        order = left->length - right->length;
    } else if (checked(self, *left, right->is_string).is_string) {
        int sign = strcmp(left->text, checked(self, *right, true).text);
        order = sign;
    }
    return number(wanted & (order < 0 ? BELOW : order > 0 ? ABOVE : EQUAL) ? -1 : 0);
}

static wv_value combine(wv_interpreter *self, char symbol, const wv_value *left,
                        const wv_value *right) {
    if (symbol == '+' && left->is_string) {
        char text[2 * UINT8_MAX];
        wv_value first = checked(self, *left, true);
        wv_value second = checked(self, *right, true);
        memcpy(text, first.text, first.length);
        memcpy(text + first.length, second.text, second.length);
        return string(text, (size_t)first.length + second.length);
    }
    double first = checked(self, *left, false).number;
    double second = checked(self, *right, false).number;
    switch (symbol) {
    case '+':
        return number(first + second);
    case '-':
        return number(first - second);
    case '*':
        return number(first * second);
    case 'A':
        return number((double)(rounded_down(self, first) & rounded_down(self, second)));
    case 'O':
        return number((double)(rounded_down(self, first) | rounded_down(self, second)));
    default:
        if (second == 0) {
            wv_give_up(self, "it divides by zero");
            return number(0);
        }
        return number(first / second);
    }
}

// Takes operators that bind more tightly than `floor`.
static wv_value expression(wv_interpreter *self, int floor) {
    wv_cursor *cursor = &self->cursor;
    self->work++;
    if (self->depth == WV_MAX_NESTING) {
        wv_give_up(self, "an expression is nested more than %d deep", WV_MAX_NESTING);
    }
    if (self->is_over) {
        return number(0);
    }
    self->depth++;
    wv_value left;
    if (wv_accept(cursor, "-")) {
        left = number(-checked(self, expression(self, SIGN_LEVEL), false).number);
    } else if (wv_accept(cursor, "NOT")) {
        left = number(
            (double)~rounded_down(self, checked(self, expression(self, NOT_LEVEL), false).number));
    } else {
        wv_accept(cursor, "+");
        left = operand(self);
        if (wv_accept(cursor, "^")) {
            wv_give_up(self, "^ needs a real BASIC");
        }
    }
    for (int level; !self->is_over && (level = level_of(wv_peek_keyword(cursor))) > floor;) {
        char symbol = *wv_peek_keyword(cursor);
        unsigned wanted = 0;
        do {
            char sign = *wv_peek_keyword(cursor);
            wanted |= sign == '<' ? BELOW : sign == '>' ? ABOVE : EQUAL;
            wv_skip_item(cursor);
        } while (level == COMPARE_LEVEL && level_of(wv_peek_keyword(cursor)) == level);
        wv_value right = expression(self, level);
        left = level == COMPARE_LEVEL ? compare(self, wanted, &left, &right)
                                      : combine(self, symbol, &left, &right);
    }
    self->depth--;
    return left;
}

wv_value wv_basic_value(wv_interpreter *self) {
    return expression(self, 0);
}
