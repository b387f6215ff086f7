// Moves through a tokenised program, and tells what kind of program it is.
#include "program/media/basic/basic.h"
#include "program/media/tape/tape.h"
#include "program/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RSDOS_MARK = 0xFF, // then the length
    RSDOS_HEADER = 3,
    DRAGONDOS_HEADER = 9,
    USUAL_START = 0x1E01,
    MAX_EXPONENT = 99, // BASIC's numbers end at 1E38
};

bool wv_is_basic_text(wv_bytes file) {
    size_t at = file.size >= 3 && memcmp(file.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (at < file.size && file.data[at] != 0 && strchr(" \t\r\n", file.data[at]) != NULL) {
        at++;
    }
    return at < file.size && wv_digit_value((char)file.data[at]) < 10;
}

bool wv_looks_like_basic(wv_bytes file) {
    return (file.size >= RSDOS_HEADER && file.data[0] == RSDOS_MARK) || wv_is_basic_text(file);
}

wv_status wv_basic_from_file(const wv_media *media, const wv_media_file *file, wv_basic *basic,
                             wv_error *error) {
    wv_bytes text = wv_file_bytes(file);
    bool is_tape = media->kind == WV_MEDIA_TAPE;
    *basic =
        (wv_basic){.is_coco = is_tape ? wv_basic_leaning(text) > 0 : media->kind == WV_MEDIA_RSDOS};
    wv_status status = wv_check_file(file, error);
    if (status != WV_OK) {
        return status;
    }
    if (is_tape ? file->name_block[WV_TAPE_ASCII] != 0 && wv_is_basic_text(text)
                : wv_is_basic_text(text)) {
        wv_error inner;
        status = wv_basic_from_text(text, basic->is_coco, USUAL_START, basic, &inner);
        return status == WV_OK ? WV_OK
                               : wv_fail(error, status, 0, "%s, line %u of its text: %s",
                                         file->name, (unsigned)inner.line, inner.message);
    }
    size_t header = is_tape ? 0 : basic->is_coco ? RSDOS_HEADER : DRAGONDOS_HEADER;
    if (text.size < header || text.size - header > WV_MAX_BASIC_SIZE) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "%s: a BASIC program cannot have %zu bytes",
                       file->name, text.size);
    }
    wv_buffer_append(&basic->text, text.data + header, text.size - header);
    return basic->text.failed ? wv_out_of_memory(error) : WV_OK;
}

void wv_basic_free(wv_basic *basic) {
    free(basic->text.data);
    basic->text = (wv_buffer){0};
}

static uint8_t byte_at(const wv_cursor *cursor, size_t at) {
    const wv_buffer *text = &cursor->basic->text;
    return at < text->size ? ((const uint8_t *)text->data)[at] : 0;
}

bool wv_next_line(wv_cursor *cursor) {
    size_t at = cursor->at;
    while (at > 0 && byte_at(cursor, at++) != 0) {
    }
    if (at + WV_LINE_HEADER > cursor->basic->text.size ||
        (byte_at(cursor, at) | byte_at(cursor, at + 1)) == 0) {
        cursor->at = at > 0 ? at - 1 : 0;
        return false;
    }
    cursor->line = byte_at(cursor, at + 2) * 256U + byte_at(cursor, at + 3);
    cursor->at = at + WV_LINE_HEADER;
    return true;
}

uint8_t wv_peek_byte(wv_cursor *cursor) {
    while (byte_at(cursor, cursor->at) == ' ') {
        cursor->at++;
    }
    return byte_at(cursor, cursor->at);
}

void wv_skip_item(wv_cursor *cursor) {
    const char *word = wv_peek_keyword(cursor);
    uint8_t first = wv_peek_byte(cursor);
    bool is_remark = strcmp(word, "REM") == 0 || strcmp(word, "'") == 0;
    cursor->at += first == 0 ? 0 : first == 0xFF && *word != '\0' ? 2 : 1;
    for (uint8_t byte; (is_remark || first == '"') && (byte = byte_at(cursor, cursor->at)) != 0;) {
        cursor->at++;
        first = byte == '"' ? 0 : first;
    }
}

bool wv_accept(wv_cursor *cursor, const char *item) {
    const char *word = wv_peek_keyword(cursor);
    bool is_next = *word != '\0' ? strcmp(word, item) == 0
                                 : item[1] == '\0' && wv_peek_byte(cursor) == (uint8_t)item[0];
    if (is_next) {
        wv_skip_item(cursor);
    }
    return is_next;
}

// Takes a sign, if there is one.
static bool accept_minus(wv_cursor *cursor) {
    return !wv_accept(cursor, "+") && wv_accept(cursor, "-");
}

// The part of a number after its E.
static double scaled(wv_cursor *cursor, double value) {
    bool is_negative = accept_minus(cursor);
    unsigned exponent = 0;
    for (unsigned digit; (digit = wv_digit_value((char)wv_peek_byte(cursor))) < 10; cursor->at++) {
        exponent = exponent < MAX_EXPONENT ? exponent * 10 + digit : exponent;
    }
    double scale = 1;
    for (unsigned i = 0; i < exponent && i < MAX_EXPONENT; i++) {
        scale *= 10;
    }
    return is_negative ? value / scale : value * scale;
}

bool wv_accept_number(wv_cursor *cursor, double *value) {
    unsigned base = 10;
    if (wv_accept(cursor, "&")) {
        base = wv_accept(cursor, "H") ? 16 : 8;
        wv_accept(cursor, "O");
    } else if (wv_peek_byte(cursor) != '.' && wv_digit_value((char)wv_peek_byte(cursor)) >= 10) {
        return false;
    }
    *value = 0;
    for (unsigned digit; (digit = wv_digit_value((char)wv_peek_byte(cursor))) < base;
         cursor->at++) {
        *value = *value * base + digit;
    }
    double scale = 1;
    if (base == 10 && wv_accept(cursor, ".")) {
        for (unsigned digit; (digit = wv_digit_value((char)wv_peek_byte(cursor))) < 10;
             cursor->at++) {
            if (scale < 1e12) { // BASIC keeps nine digits
                scale *= 10;
                *value = *value * 10 + digit;
            }
        }
    }
    *value = (base == 10 && wv_accept(cursor, "E") ? scaled(cursor, *value) : *value) / scale;
    return true;
}

double wv_take_signed_number(wv_cursor *cursor) {
    bool is_negative = accept_minus(cursor);
    double value = 0;
    wv_accept_number(cursor, &value);
    return is_negative ? -value : value;
}

// Moves to the next keyword outside strings and remarks, and returns it. NULL at the end.
static const char *next_keyword(wv_cursor *cursor) {
    for (;;) {
        if ((cursor->at == 0 || wv_peek_byte(cursor) == 0) && !wv_next_line(cursor)) {
            return NULL;
        }
        const char *word = wv_peek_keyword(cursor);
        wv_skip_item(cursor);
        if (*word != '\0') {
            return word;
        }
    }
}

// Counts what only makes sense in one of the dialects.
static int sense_as(wv_bytes text, bool is_coco) {
    wv_basic basic = {is_coco, {(void *)text.data, text.size > 0 ? text.size - 1 : 0, 0, false}};
    int sense = 0;
    wv_cursor cursor = {.basic = &basic};
    for (const char *word; (word = next_keyword(&cursor)) != NULL;) {
        if (strcmp(word, "CLOAD") == 0) {
            sense += wv_accept(&cursor, "M") ? 4 : 0;
        } else if (strcmp(word, "GO") == 0) {
            sense += wv_accept(&cursor, "TO") || wv_accept(&cursor, "SUB") ? 4 : 0;
        } else {
            sense += wv_word_is_among(wv_span_of(word), "EXEC = THEN POKE");
        }
    }
    return sense;
}

int wv_basic_leaning(wv_bytes text) {
    return sense_as(text, true) - sense_as(text, false);
}

// Whether the keyword just taken is a RUN of a file, whose name is a string or a variable.
static bool runs_a_file(const char *word, wv_cursor *cursor) {
    uint8_t next = wv_peek_byte(cursor);
    return strcmp(word, "RUN") == 0 && (next == '"' || (next >= 'A' && next <= 'Z'));
}

bool wv_next_jump(wv_cursor *cursor, double *line) {
    for (const char *word; (word = next_keyword(cursor)) != NULL;) {
        bool is_go =
            strcmp(word, "GO") == 0 && (wv_accept(cursor, "TO") || wv_accept(cursor, "SUB"));
        if ((is_go || wv_word_is_among(wv_span_of(word), "THEN ELSE")) &&
            wv_accept_number(cursor, line)) {
            return true;
        }
    }
    return false;
}

bool wv_loads_or_calls(wv_cursor cursor) {
    for (const char *word; (word = next_keyword(&cursor)) != NULL;) {
        if (wv_word_is_among(wv_span_of(word), "LOAD CLOAD EXEC USR CHAIN DOS BOOT") ||
            runs_a_file(word, &cursor)) {
            return true;
        }
    }
    return false;
}

bool wv_basic_is_loader(const wv_basic *basic) {
    wv_cursor cursor = {.basic = basic};
    for (const char *word; (word = next_keyword(&cursor)) != NULL;) {
        if (runs_a_file(word, &cursor) || wv_word_is_among(wv_span_of(word), "LOAD CLOAD CHAIN")) {
            return true;
        }
    }
    return false;
}

bool wv_basic_runs(const wv_basic *basic, const wv_media_file *file) {
    wv_cursor cursor = {.basic = basic};
    for (const char *word; (word = next_keyword(&cursor)) != NULL;) {
        if (wv_word_is_among(wv_span_of(word), "RUN LOAD CHAIN") && wv_peek_byte(&cursor) == '"') {
            const char *start = (const char *)basic->text.data + cursor.at + 1;
            char name[32];
            snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "\""), start);
            if (wv_file_answers_to(file, name)) {
                return true;
            }
        }
    }
    return false;
}

bool wv_read_exec(wv_bytes text, int *address) {
    for (int is_coco = 0; is_coco < 2; is_coco++) {
        wv_basic basic = {is_coco, {(void *)text.data, text.size - 1, 0, false}};
        wv_cursor cursor = {.basic = &basic};
        if (wv_peek_byte(&cursor) == 0) {
            cursor.at += 1 + WV_LINE_HEADER;
        }
        while (wv_accept(&cursor, ":")) {
        }
        if (wv_accept(&cursor, "EXEC")) {
            double number;
            if (wv_accept_number(&cursor, &number) && number <= UINT16_MAX) {
                *address = (int)number;
            }
            return true;
        }
    }
    return false;
}
