// The keywords of the two BASICs with their disk systems, and text to tokens.
#include "program/media/basic/basic.h"
#include "program/words.h"

#include <string.h>

enum {
    FIRST_TOKEN = 0x80,
    FUNCTION_PREFIX = 0xFF,
    COCO2_STATEMENTS = 0xE2 - FIRST_TOKEN, // the rest are the CoCo 3's, and are only read
    LAST_LINE = 63999,
};

// clang-format off
static const char *const coco_statements[] = {
    "FOR", "GO", "REM", "'", "ELSE", "IF", "DATA", "PRINT", "ON", "INPUT", "END", "NEXT", "DIM",
    "READ", "RUN", "RESTORE", "RETURN", "STOP", "POKE", "CONT", "LIST", "CLEAR", "NEW", "CLOAD",
    "CSAVE", "OPEN", "CLOSE", "LLIST", "SET", "RESET", "CLS", "MOTOR", "SOUND", "AUDIO", "EXEC",
    "SKIPF", "TAB(", "TO", "SUB", "THEN", "NOT", "STEP", "OFF", "+", "-", "*", "/", "^", "AND",
    "OR", ">", "=", "<", "DEL", "EDIT", "TRON", "TROFF", "DEF", "LET", "LINE", "PCLS", "PSET",
    "PRESET", "SCREEN", "PCLEAR", "COLOR", "CIRCLE", "PAINT", "GET", "PUT", "DRAW", "PCOPY",
    "PMODE", "PLAY", "DLOAD", "RENUM", "FN", "USING", "DIR", "DRIVE", "FIELD", "FILES", "KILL",
    "LOAD", "LSET", "MERGE", "RENAME", "RSET", "SAVE", "WRITE", "VERIFY", "UNLOAD", "DSKINI",
    "BACKUP", "COPY", "DSKI$", "DSKO$", "DOS", "WIDTH", "PALETTE", "HSCREEN", "LPOKE", "HCLS",
    "HCOLOR", "HPAINT", "HCIRCLE", "HLINE", "HGET", "HPUT", "HBUFF", "HPRINT", "ERR", "BRK",
    "LOCATE", "HSTAT", "HSET", "HRESET", "HDRAW", "CMP", "RGB", "ATTR",
};
static const char *const coco_functions[] = {
    "SGN", "INT", "ABS", "USR", "RND", "SIN", "PEEK", "LEN", "STR$", "VAL", "ASC", "CHR$", "EOF",
    "JOYSTK", "LEFT$", "RIGHT$", "MID$", "POINT", "INKEY$", "MEM", "ATN", "COS", "TAN", "EXP",
    "FIX", "LOG", "POS", "SQR", "HEX$", "VARPTR", "INSTR", "TIMER", "PPOINT", "STRING$", "CVN",
    "FREE", "LOC", "LOF", "MKN$", "AS",
};
static const char *const dragon_statements[] = {
    "FOR", "GO", "REM", "'", "ELSE", "IF", "DATA", "PRINT", "ON", "INPUT", "END", "NEXT", "DIM",
    "READ", "LET", "RUN", "RESTORE", "RETURN", "STOP", "POKE", "CONT", "LIST", "CLEAR", "NEW",
    "DEF", "CLOAD", "CSAVE", "OPEN", "CLOSE", "LLIST", "SET", "RESET", "CLS", "MOTOR", "SOUND",
    "AUDIO", "EXEC", "SKIPF", "DEL", "EDIT", "TRON", "TROFF", "LINE", "PCLS", "PSET", "PRESET",
    "SCREEN", "PCLEAR", "COLOR", "CIRCLE", "PAINT", "GET", "PUT", "DRAW", "PCOPY", "PMODE", "PLAY",
    "DLOAD", "RENUM", "TAB(", "TO", "SUB", "FN", "THEN", "NOT", "STEP", "OFF", "+", "-", "*", "/",
    "^", "AND", "OR", ">", "=", "<", "USING", "AUTO", "BACKUP", "BEEP", "BOOT", "CHAIN", "COPY",
    "CREATE", "DIR", "DRIVE", "DSKINIT", "FREAD", "FWRITE", "ERROR", "KILL", "LOAD", "MERGE",
    "PROTECT", "WAIT", "RENAME", "SAVE", "SREAD", "SWRITE", "VERIFY", "FROM", "FLREAD", "SWAP",
};
static const char *const dragon_functions[] = {
    "SGN", "INT", "ABS", "POS", "RND", "SQR", "LOG", "EXP", "SIN", "COS", "TAN", "ATN", "PEEK",
    "LEN", "STR$", "VAL", "ASC", "CHR$", "EOF", "JOYSTK", "FIX", "HEX$", "LEFT$", "RIGHT$", "MID$",
    "POINT", "INKEY$", "MEM", "VARPTR", "INSTR", "TIMER", "PPOINT", "STRING$", "USR", "LOF", "FREE",
    "ERL", "ERR", "HIMEM", "LOC", "FRE$",
};
// clang-format on

static const char *keyword_of(bool is_coco, bool is_function, unsigned token) {
    static const struct {
        const char *const *words;
        size_t count;
    } tables[2][2] = {
        {{dragon_statements, WV_COUNT_OF(dragon_statements)},
         {dragon_functions, WV_COUNT_OF(dragon_functions)}},
        {{coco_statements, WV_COUNT_OF(coco_statements)},
         {coco_functions, WV_COUNT_OF(coco_functions)}},
    };
    size_t index = token - (size_t)FIRST_TOKEN;
    return index < tables[is_coco][is_function].count ? tables[is_coco][is_function].words[index]
                                                      : "";
}

const char *wv_peek_keyword(wv_cursor *cursor) {
    uint8_t byte = wv_peek_byte(cursor);
    if (byte != FUNCTION_PREFIX) {
        return keyword_of(cursor->basic->is_coco, false, byte);
    }
    const uint8_t *text = cursor->basic->text.data; // a NUL follows the last byte
    return keyword_of(cursor->basic->is_coco, true, text[cursor->at + 1]);
}

static void add_byte(wv_basic *basic, unsigned byte) {
    wv_buffer_append(&basic->text, &(uint8_t){(uint8_t)byte}, 1);
}

// Takes a keyword from the start of `line` and adds its token. Returns it, or NULL.
static const char *add_keyword(wv_basic *basic, wv_span *line) {
    bool is_print = wv_take_prefix(line, "?");
    for (int is_function = 0; is_function < 2; is_function++) {
        const char *word;
        for (unsigned token = FIRST_TOKEN;
             *(word = keyword_of(basic->is_coco, is_function, token)) != '\0' &&
             (!basic->is_coco || token < FIRST_TOKEN + COCO2_STATEMENTS);
             token++) {
            if (is_print ? strcmp(word, "PRINT") != 0 : !wv_take_prefix(line, word)) {
                continue;
            }
            if (is_function || strcmp(word, "ELSE") == 0 || strcmp(word, "'") == 0) {
                add_byte(basic, is_function ? FUNCTION_PREFIX : ':');
            }
            add_byte(basic, token);
            return word;
        }
    }
    return NULL;
}

static void add_text(wv_basic *basic, wv_span line) {
    bool in_string = false;
    bool in_data = false;
    bool in_remark = false;
    bool in_name = false; // keywords are not looked for inside a variable's name
    while (!wv_span_is_empty(line)) {
        char lower = wv_to_lower(*line.start);
        bool is_letter = lower >= 'a' && lower <= 'z';
        bool is_plain = in_string || in_data || in_remark;
        in_name = in_name && (is_letter || wv_digit_value(lower) < 10);
        const char *word = is_plain || in_name ? NULL : add_keyword(basic, &line);
        if (word != NULL) {
            in_data = strcmp(word, "DATA") == 0;
            in_remark = strcmp(word, "REM") == 0 || strcmp(word, "'") == 0;
            continue;
        }
        char character = *line.start++;
        in_string ^= character == '"';
        in_data = in_data && (in_string || character != ':');
        in_name = in_name || (is_letter && !is_plain);
        add_byte(basic, character == '\t'        ? ' '
                        : is_letter && !is_plain ? (unsigned)wv_to_upper(lower)
                                                 : (uint8_t)character);
    }
}

wv_status wv_basic_from_text(wv_bytes text, bool is_coco, uint16_t start, wv_basic *basic,
                             wv_error *error) {
    *basic = (wv_basic){.is_coco = is_coco};
    wv_lines lines;
    wv_status status = wv_lines_open(&lines, text.data, text.size, error);
    uint64_t lowest = 0;
    for (wv_span line; status == WV_OK && wv_lines_next(&lines, &line);) {
        line = wv_span_trim(line);
        if (wv_span_is_empty(line)) {
            continue;
        }
        wv_span digits = {line.start, line.start};
        while (digits.end < line.end && wv_digit_value(*digits.end) < 10) {
            digits.end++;
        }
        uint64_t number;
        if (!wv_parse_digits(digits, 10, &number) || number < lowest || number > LAST_LINE) {
            return wv_fail(error, WV_ERROR_INPUT, lines.number,
                           "a line of BASIC needs a number above the last one's, and up to %d",
                           LAST_LINE);
        }
        lowest = number + 1;
        size_t link = basic->text.size;
        wv_buffer_extend(&basic->text, WV_LINE_HEADER);
        add_text(basic, wv_span_trim((wv_span){digits.end, line.end}));
        add_byte(basic, 0);
        if (basic->text.size > WV_MAX_BASIC_SIZE) {
            return wv_fail(error, WV_ERROR_LIMIT, lines.number,
                           "the BASIC program does not fit in memory");
        }
        if (!basic->text.failed) {
            wv_put_word((uint8_t *)basic->text.data + link, start + basic->text.size);
            wv_put_word((uint8_t *)basic->text.data + link + 2, (size_t)number);
        }
    }
    wv_buffer_extend(&basic->text, 2);
    return basic->text.failed ? wv_out_of_memory(error) : status;
}
