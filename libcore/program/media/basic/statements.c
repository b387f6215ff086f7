// Runs a loader's lines: variables, loops, jumps and DATA.
#include "program/media/basic/interpreter.h"
#include "program/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // In values worked out, lines passed and the like. BASIC would take an hour over this many.
    MAX_WORK = 2000000,
};

void wv_give_up(wv_interpreter *self, const char *format, ...) {
    if (self->is_over) {
        return;
    }
    char reason[sizeof self->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    self->is_over = true;
    self->status = wv_fail(self->error, WV_ERROR_INPUT, 0, "%s, line %u: %s", self->file->name,
                           self->cursor.line, reason);
}

bool wv_at_statement_end(wv_interpreter *self) {
    uint8_t byte = wv_peek_byte(&self->cursor);
    return byte == 0 || byte == ':' || self->is_over;
}

static void skip_statement(wv_interpreter *self) {
    for (; !wv_at_statement_end(self); self->work++) {
        wv_skip_item(&self->cursor);
    }
}

static void go_to(wv_interpreter *self, double line) {
    wv_cursor place = {.basic = &self->basic};
    while (wv_next_line(&place)) {
        if (place.line == line) {
            self->work += (unsigned)(place.at / 64);
            self->cursor = place;
            return;
        }
    }
    wv_give_up(self, "there is no line %.0f", line);
}

static void push_return(wv_interpreter *self, wv_return entry) {
    if (self->return_count == WV_MAX_NESTING) {
        wv_give_up(self, "its loops and subroutines are nested more than %d deep", WV_MAX_NESTING);
    } else {
        self->returns[self->return_count++] = entry;
    }
}

// GOTO or GOSUB, to the `choice`th of its list of lines.
static void jump(wv_interpreter *self, unsigned choice) {
    bool returns = wv_accept(&self->cursor, "SUB");
    wv_accept(&self->cursor, "TO");
    double line = -1;
    for (double item; wv_accept_number(&self->cursor, &item); wv_accept(&self->cursor, ",")) {
        line = choice-- == 1 ? item : line;
    }
    if (line >= 0) {
        if (returns) {
            push_return(self, (wv_return){.place = self->cursor});
        }
        go_to(self, line);
    }
}

static void do_return(wv_interpreter *self) {
    while (self->return_count > 0) {
        const wv_return *entry = &self->returns[--self->return_count];
        if (entry->variable == NULL) {
            self->cursor = entry->place;
            return;
        }
    }
    wv_give_up(self, "RETURN has no GOSUB");
}

static wv_variable *assign(wv_interpreter *self) {
    wv_variable *variable = wv_take_variable(self);
    wv_basic_expect(self, "=");
    wv_value value = wv_basic_value(self);
    if (self->is_over || variable == NULL) {
        return NULL;
    }
    if (value.is_string != variable->value.is_string) {
        wv_give_up(self, "a string and a number are mixed up");
    }
    variable->value = value;
    return variable;
}

static void do_for(wv_interpreter *self) {
    wv_return loop = {.variable = assign(self), .step = 1};
    wv_basic_expect(self, "TO");
    loop.limit = wv_basic_number(self);
    if (wv_accept(&self->cursor, "STEP")) {
        loop.step = wv_basic_number(self);
    }
    loop.place = self->cursor;
    for (size_t i = self->return_count; i-- > 0 && self->returns[i].variable != NULL;) {
        self->return_count = self->returns[i].variable == loop.variable ? i : self->return_count;
    }
    push_return(self, loop);
}

static void do_next(wv_interpreter *self) {
    do {
        const wv_variable *named = wv_at_statement_end(self) ? NULL : wv_take_variable(self);
        size_t count = self->return_count;
        while (count > 0 && named != NULL && self->returns[count - 1].variable != named) {
            count--;
        }
        if (count == 0 || self->returns[count - 1].variable == NULL) {
            wv_give_up(self, "NEXT has no FOR");
            return;
        }
        const wv_return *loop = &self->returns[count - 1];
        double value = loop->variable->value.number += loop->step;
        if (loop->step < 0 ? value >= loop->limit : value <= loop->limit) {
            self->return_count = count;
            self->cursor = loop->place;
            return;
        }
        self->return_count = count - 1;
    } while (wv_accept(&self->cursor, ","));
}

static void do_if(wv_interpreter *self) {
    wv_cursor *cursor = &self->cursor;
    bool holds = wv_basic_number(self) != 0;
    wv_accept(cursor, "THEN");
    for (unsigned open = !holds; open > 0 && wv_peek_byte(cursor) != 0; self->work++) {
        const char *word = wv_peek_keyword(cursor);
        open = open + (strcmp(word, "IF") == 0) - (strcmp(word, "ELSE") == 0);
        wv_skip_item(cursor);
    }
    double line;
    if (wv_accept_number(cursor, &line)) {
        go_to(self, line);
    }
}

static bool find_data(wv_interpreter *self) {
    wv_cursor *data = &self->data;
    if (self->in_data && wv_accept(data, ",")) {
        return true;
    }
    for (;; wv_skip_item(data), self->work++) {
        if ((data->at == 0 || wv_peek_byte(data) == 0) && !wv_next_line(data)) {
            wv_give_up(self, "READ has run out of DATA");
            return false;
        }
        if (wv_accept(data, "DATA")) {
            self->in_data = true;
            return true;
        }
    }
}

static void do_read(wv_interpreter *self) {
    do {
        wv_variable *variable = wv_take_variable(self);
        if (variable == NULL || !find_data(self)) {
            return;
        }
        wv_cursor *data = &self->data;
        wv_value *value = &variable->value;
        bool is_quoted = wv_peek_byte(data) == '"';
        const char *text = (const char *)self->basic.text.data + data->at + is_quoted;
        size_t length = strcspn(text, is_quoted ? "\"" : ",:");
        size_t end = data->at + is_quoted + length + (is_quoted && text[length] != '\0');
        if (value->is_string) {
            value->length = (uint8_t)(length < UINT8_MAX ? length : UINT8_MAX);
            snprintf(value->text, sizeof value->text, "%.*s", value->length, text);
        } else {
            value->number = wv_take_signed_number(data);
            if (wv_peek_byte(data) != 0 && data->at < end) {
                wv_give_up(self, "READ wants a number, and line %u has none there", data->line);
            }
        }
        data->at = end;
    } while (wv_accept(&self->cursor, ","));
}

static bool do_flow(wv_interpreter *self, wv_span word) {
    if (wv_word_is(word, "FOR")) {
        do_for(self);
    } else if (wv_word_is(word, "NEXT")) {
        do_next(self);
    } else if (wv_word_is(word, "IF")) {
        do_if(self);
    } else if (wv_word_is(word, "READ")) {
        do_read(self);
    } else if (wv_word_is(word, "GO")) {
        jump(self, 1);
    } else if (wv_word_is(word, "ON")) {
        unsigned choice = wv_basic_up_to(self, UINT8_MAX);
        wv_basic_expect(self, "GO");
        jump(self, choice);
    } else if (wv_word_is(word, "RETURN")) {
        do_return(self);
    } else if (wv_word_is(word, "RESTORE")) {
        self->data = (wv_cursor){.basic = &self->basic};
        self->in_data = false;
    } else if (wv_word_is(word, "ELSE")) { // reached from the end of a THEN
        for (; wv_peek_byte(&self->cursor) != 0; self->work++) {
            wv_skip_item(&self->cursor);
        }
    } else if (wv_word_is_among(word, "END STOP NEW")) {
        wv_end_loader(self);
    } else {
        return false;
    }
    return true;
}

static const char *const coco3_words[] = {"WIDTH",  "PALETTE", "HSCREEN", "LPOKE", "HCLS",
                                          "LOCATE", "CMP",     "RGB",     "ATTR"};

// The CoCo 3's word that a statement starts with, or NULL. Text is tokenised as on a CoCo 2, where
// such a word is only letters, or has another inside it; before = it is a variable.
static const char *coco3_word(wv_cursor cursor) {
    char text[32] = "";
    for (size_t length = 0;
         length < sizeof text - 1 && wv_peek_byte(&cursor) != 0 && strpbrk(text, "=:") == NULL;
         length = strlen(text)) {
        const char *keyword = wv_peek_keyword(&cursor);
        const char letter[] = {(char)wv_peek_byte(&cursor), '\0'};
        snprintf(text + length, sizeof text - length, "%s", *keyword != '\0' ? keyword : letter);
        wv_skip_item(&cursor);
    }
    bool assigns = strchr(text, '=') != NULL;
    for (size_t i = 0; i < sizeof coco3_words / sizeof *coco3_words && !assigns; i++) {
        if (strncmp(text, coco3_words[i], strlen(coco3_words[i])) == 0) {
            return coco3_words[i];
        }
    }
    return NULL;
}

static void do_statement(wv_interpreter *self) {
    wv_cursor *cursor = &self->cursor;
    wv_accept(cursor, "LET");
    const char *keyword = wv_peek_keyword(cursor);
    wv_span word = wv_span_of(keyword);
    self->lines_run[cursor->line / 8] |= (uint8_t)(1U << cursor->line % 8);
    const char *newer = cursor->basic->is_coco ? coco3_word(*cursor) : NULL;
    if (newer != NULL) {
        wv_give_up(self, "%s needs a CoCo 3", newer);
        return;
    }
    if (*keyword == '\0') {
        assign(self);
        return;
    }
    wv_skip_item(cursor);
    if (do_flow(self, word) || wv_do_loading(self, keyword) || wv_do_display(self, keyword)) {
        return;
    }
    // These leave nothing behind that machine code would notice.
    if (wv_word_is_among(word, "REM ' DATA SOUND PLAY BEEP WAIT AUDIO MOTOR VERIFY DRIVE FILES "
                               "CLOSE UNLOAD TIMER TRON TROFF DIM")) {
        skip_statement(self);
    } else if (wv_word_is(word, "INPUT")) {
        wv_give_up(self, "it asks the user to choose");
    } else {
        wv_give_up(self, "%s needs a real BASIC", keyword);
    }
}

wv_status wv_follow_loader(wv_machine *machine, wv_loader *loader, wv_error *error) {
    wv_interpreter *self = calloc(1, sizeof *self);
    if (self == NULL) {
        return wv_out_of_memory(error);
    }
    self->machine = machine;
    self->loader = loader;
    self->error = error;
    loader->started = NULL;
    wv_run_basic(self, loader->file);
    while (!self->is_over) {
        wv_cursor *cursor = &self->cursor;
        if (++self->work > MAX_WORK) {
            wv_give_up(self, "it does not get as far as starting any machine code");
        } else if (cursor->at == 0 || wv_peek_byte(cursor) == 0) {
            if (!wv_next_line(cursor)) {
                wv_end_loader(self);
            }
        } else if (!wv_accept(cursor, ":")) {
            do_statement(self);
        }
    }
    wv_status status = self->status;
    wv_basic_free(&self->basic);
    free(self->last_call.state);
    free(self);
    return status;
}
