// The directives that give or reserve bytes.
#include "asm/assembler.h"

#include <stdio.h>
#include <time.h>

typedef enum text_style {
    PLAIN,
    NUL_ENDED,
    TOP_BIT_ENDED,
    VDG_CODES,
    VDG_INVERSE,
} text_style;

enum { LOW_BYTE_FIRST = -2 };

// An empty item is 0, as in Motorola's assembler and asm6809.
static value list_item(assembler *as, bool is_first, int size) {
    if (*as->at == ',' || (!is_first && ends_statement(*as->at))) {
        wv_asm_only_in(as, ASM6809);
        return integer_value(0);
    }
    // asm6809 lets an item carry an operand's mark.
    char mark = *as->at;
    if ((mark == '#' || mark == '<' || (mark == '>' && size > 1)) &&
        wv_asm_starts_value(as, as->at + 1)) {
        wv_asm_only_in(as, ASM6809);
        as->at = skip_spaces(as->at + 1);
    }
    value item = wv_asm_expression(as);
    item.number &= mark == '<' && size == 1 ? 0xFF : -1;
    return item;
}

static void give_numbers(assembler *as, int size) {
    bool is_first = true;
    do {
        value item = list_item(as, is_first, size);
        if (item.type == VALUE_STRING) {
            wv_asm_refused_by(as, ASM6809);
        }
        if (size == LOW_BYTE_FIRST) {
            uint32_t word = wv_asm_fit(as, item, 2);
            wv_asm_emit(as, word << 8 | word >> 8, 2);
        } else {
            wv_asm_emit(as, wv_asm_fit(as, item, (unsigned)size), (unsigned)size);
        }
        is_first = false;
    } while (wv_asm_accept(as, ','));
}

// The code that BASIC would put on the text screen.
static uint8_t vdg_code(uint8_t ascii) {
    if (ascii >= ' ' && ascii < '@') {
        return (uint8_t)(ascii + 0x40);
    }
    return (uint8_t)(ascii == '`' ? 0x20 : ascii > '`' ? ascii - 0x60 : ascii);
}

static void give_item(assembler *as, value item, text_style style) {
    uint8_t last_bit = style == TOP_BIT_ENDED ? 0x80 : 0;
    if (item.type != VALUE_STRING) {
        wv_asm_emit(as, wv_asm_fit(as, item, 1) | last_bit, 1);
        return;
    }
    size_t size = span_size(*item.string);
    if (size == 0) {
        return;
    }
    uint8_t *bytes = memcpy(wv_asm_emit_run(as, size), item.string->start, size);
    bytes[size - 1] |= last_bit;
    for (size_t i = 0; style >= VDG_CODES && i < size; i++) {
        if (bytes[i] < 0x80) {
            bytes[i] = vdg_code(bytes[i]) ^ (style == VDG_INVERSE ? 0x40 : 0);
        }
    }
}

static void give_items(assembler *as, int style) {
    bool is_first = true;
    do {
        give_item(as, list_item(as, is_first, 1), (text_style)style);
        is_first = false;
    } while (wv_asm_accept(as, ','));
}

// For lwasm any character delimits text. asm6809 takes a list, where only " and / do.
static bool is_delimited(assembler *as) {
    char first = *as->at;
    if (first == '"' || first == '/') {
        return as->reading == LWASM;
    }
    const char *close = first != '\0' ? strchr(as->at + 1, first) : NULL;
    bool could_be_value = is_word_character(first) || strchr("$%@(-'", first) != NULL;
    if (first == '\'' && close == as->at + 2) {
        return false; // one character, either way
    }
    // asm6809 would take the first letter of 'A WORD' and drop the rest, which nobody means.
    if (first == '\'' && close != NULL && close > as->at + 2 && ends_field(close[1]) &&
        as->options->dialect != WV_DIALECT_ASM6809) {
        const char *after = skip_spaces(as->at + 2);
        could_be_value = *after == ',' || *after == ';';
    }
    bool is_text =
        close != NULL && (!could_be_value || (as->reading == LWASM && ends_field(close[1])));
    if (is_text && could_be_value) {
        wv_asm_doubt(as,
                     "for lwasm the first character delimits text, and for asm6809 this is a list");
    }
    wv_asm_only_in(as, is_text ? LWASM : ASM6809);
    return is_text;
}

static void give_text(assembler *as, int style) {
    if (!is_delimited(as)) {
        give_items(as, style);
    } else {
        give_item(as, wv_asm_string(as), (text_style)style);
        if (*as->at == ',' && !has_pragma(as, PRAGMA_MACRO_80C)) {
            wv_asm_only_in(as, ASM6809);
        }
        while (*as->at == ',' && wv_asm_accept(as, ',')) {
            give_item(as, *as->at == '"' ? wv_asm_string(as) : list_item(as, false, 1),
                      (text_style)style);
        }
    }
    if (style == NUL_ENDED) {
        wv_asm_emit(as, 0, 1);
    }
}

// As six bytes, or as C's text for a time.
static void give_time(assembler *as, int as_text) {
    static const char days[] = "SunMonTueWedThuFriSat";
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    enum { TEXT_SIZE = 24 };
    const struct tm *now =
        as->options->local_time != NULL ? as->options->local_time(as->options->user) : NULL;
    if (now == NULL) {
        wv_asm_fail(as, "'%.*s' needs the time, and none was given", SPAN(as->statement.name));
    }
    wv_asm_skip_operand(as);
    if (as_text) {
        char text[80];
        snprintf(text, sizeof text, "%.3s %.3s%3d %02d:%02d:%02d %4d",
                 days + (size_t)now->tm_wday % 7 * 3, months + (size_t)now->tm_mon % 12 * 3,
                 now->tm_mday, now->tm_hour, now->tm_min, now->tm_sec, now->tm_year + 1900);
        memcpy(wv_asm_emit_run(as, TEXT_SIZE), text, TEXT_SIZE);
        return;
    }
    const int parts[] = {now->tm_year, now->tm_mon + 1, now->tm_mday,
                         now->tm_hour, now->tm_min,     now->tm_sec};
    for (size_t i = 0; i < WV_COUNT_OF(parts); i++) {
        wv_asm_emit(as, (uint32_t)parts[i], 1);
    }
}

// Every later address depends on the count.
static int64_t count(assembler *as, int64_t least) {
    value number = wv_asm_expression(as);
    if (number.ready > as->now.here.ready) {
        as->now.here.ready = number.ready;
    }
    return wv_asm_bounded(as, number, least, ADDRESS_SPACE, "the count");
}

static void repeat_byte(assembler *as, uint32_t byte, int64_t times) {
    if (wv_asm_section_is_blank(as)) {
        wv_asm_reserve(as, times);
    } else if (times > 0) {
        memset(wv_asm_emit_run(as, (size_t)times), (int)byte, (size_t)times);
    }
}

static uint32_t optional_byte(assembler *as) {
    return wv_asm_accept(as, ',') ? wv_asm_fit(as, wv_asm_expression(as), 1) : 0;
}

static void give_zeros(assembler *as, int size) {
    int64_t times = count(as, 0) * size;
    if (*as->at == ',') {
        wv_asm_only_in(as, ASM6809);
    }
    repeat_byte(as, optional_byte(as), times);
}

static void fill(assembler *as, int variant) {
    (void)variant;
    uint32_t byte = wv_asm_fit(as, wv_asm_expression(as), 1);
    if (!wv_asm_accept(as, ',')) {
        wv_asm_expected(as, "a comma and a count");
    }
    repeat_byte(as, byte, count(as, 0));
}

// With no byte to pad with, lwasm gives zeros and asm6809 leaves a gap. Zeros will do for a gap.
static void align(assembler *as, int variant) {
    (void)variant;
    int64_t step = count(as, 1);
    int64_t padding = (step - as->now.here.pc % step) % step;
    if (as->reading == ASM6809 && !as->is_rival && *skip_spaces(as->at) != ',') {
        wv_asm_reserve(as, padding);
    } else {
        repeat_byte(as, optional_byte(as), padding);
    }
}

static void reserve(assembler *as, int size) {
    if (as->now.open_struct != NULL) {
        wv_asm_add_field(as, count(as, 0) * size, NULL);
    } else {
        wv_asm_define_label(as, pc_value(as), WV_ASM_DATA);
        wv_asm_reserve(as, count(as, 0) * size);
    }
}

const directive wv_asm_data_directives[] = {
    {"fcb", give_items, PLAIN, EITHER, 0},
    {".byte .db", give_items, PLAIN, LWASM, 0},
    {"fdb", give_numbers, 2, EITHER, 0},
    {".word .dw", give_numbers, 2, LWASM, 0},
    {"fdbs", give_numbers, LOW_BYTE_FIRST, LWASM, 0},
    {"fqb", give_numbers, 4, EITHER, 0},
    {".quad .4byte", give_numbers, 4, LWASM, 0},
    {"fcc", give_text, PLAIN, EITHER, 0},
    {".ascii .str", give_text, PLAIN, LWASM, 0},
    {"fcn", give_text, NUL_ENDED, EITHER, 0},
    {"fcz .asciz .strz", give_text, NUL_ENDED, LWASM, 0},
    {"fcs", give_text, TOP_BIT_ENDED, EITHER, 0},
    {".ascis .strs", give_text, TOP_BIT_ENDED, LWASM, 0},
    {"fcv", give_text, VDG_CODES, ASM6809, 0},
    {"fci", give_text, VDG_INVERSE, ASM6809, 0},
    {"dts", give_time, true, LWASM, 0},
    {"dtb", give_time, false, LWASM, 0},
    {"zmb bsz fzb", give_zeros, 1, EITHER, 0},
    {"rzb", give_zeros, 1, ASM6809, 0},
    {"zmd", give_zeros, 2, LWASM, 0},
    {"zmq", give_zeros, 4, LWASM, 0},
    {"fill", fill, 0, EITHER, 0},
    {"align", align, 0, EITHER, 0},
    {"rmb", reserve, 1, EITHER, OWNS_LABEL | IN_STRUCT},
    {".blkb .ds .rs", reserve, 1, LWASM, OWNS_LABEL | IN_STRUCT},
    {"rmd rmw", reserve, 2, LWASM, OWNS_LABEL | IN_STRUCT},
    {"rmq", reserve, 4, LWASM, OWNS_LABEL | IN_STRUCT},
    {0},
};
