// Numbers, characters and strings.
#include "asm/assembler.h"

enum { NO_DIGIT = 36 };

static unsigned digit_value(char c) {
    return (unsigned)(is_digit(c) ? c - '0' : is_letter(c) ? to_lower(c) - 'a' + 10 : NO_DIGIT);
}

static const char *skip_base(const char *at, unsigned base) {
    while (digit_value(*at) < base) {
        at++;
    }
    return at;
}

// All of `digits` must be in the base. The parser moves on to `end`.
static value in_base(assembler *as, wv_span digits, unsigned base, const char *end) {
    wv_span whole = {as->at, end};
    if (is_empty(digits) || skip_base(digits.start, base) < digits.end) {
        wv_asm_fail(as, "'%.*s' is not a number", SPAN(whole));
    }
    int64_t number = 0;
    for (const char *at = digits.start; at < digits.end; at++) {
        if (number >= INT64_MAX / 16) {
            wv_asm_fail(as, "the number %.*s is too large", SPAN(whole));
        }
        number = number * base + digit_value(*at);
    }
    as->at = end;
    return integer_value(number);
}

value wv_asm_real(double real) {
    const double limit = 0x1p62;
    real = real > limit ? limit : real < -limit ? -limit : real;
    return (value){.number = (int64_t)real, .real = real, .type = VALUE_REAL};
}

// Not strtod, whose decimal point depends on the locale.
static value fraction(assembler *as) {
    wv_asm_only_in(as, ASM6809);
    double digits = 0;
    double scale = 1;
    for (; is_digit(*as->at); as->at++) {
        digits = digits * 10 + (*as->at - '0');
    }
    for (as->at++; is_digit(*as->at); as->at++) {
        if (scale < 1e18) {
            digits = digits * 10 + (*as->at - '0');
            scale *= 10;
        }
    }
    return wv_asm_real(digits / scale);
}

static value prefixed(assembler *as) {
    char prefix = *as->at;
    bool negative = as->at[1] == '-';
    wv_span digits = {as->at + 1 + negative, NULL};
    digits.end = skip_base(digits.start, NO_DIGIT);
    unsigned base = prefix == '$' ? 16 : prefix == '%' ? 2 : prefix == '@' ? 8 : 10;
    if (negative || prefix == '&') {
        wv_asm_only_in(as, LWASM);
    }
    value number = in_base(as, digits, base, digits.end);
    number.number *= negative ? -1 : 1;
    return number;
}

// 1b is binary for lwasm. It is the numbered label if there is one, and for asm6809 always.
static value suffixed(assembler *as, wv_span text) {
    wv_span digits = {text.start, text.end - 1};
    char suffix = to_lower(*digits.end);
    if ((suffix == 'b' || suffix == 'f') && skip_digits(digits.start) == digits.end) {
        bool could_be_binary =
            suffix == 'b' && as->reading == LWASM && skip_base(digits.start, 2) == digits.end;
        if (!could_be_binary || span_size(digits) < 4) {
            as->statement.depends_on_place = true;
            int64_t label = in_base(as, digits, 10, text.start).number;
            if (!could_be_binary || wv_asm_has_numbered_label(as, label)) {
                wv_asm_only_in(as, ASM6809);
                as->at = text.end;
                return wv_asm_numbered_label(as, label, suffix == 'f');
            }
        }
    }
    if (suffix == 'b') {
        wv_asm_doubt(as, "this is a binary number for lwasm, and a numbered label for asm6809");
    }
    unsigned base = suffix == 'h' ? 16 : suffix == 'b' ? 2 : suffix == 'q' || suffix == 'o' ? 8 : 0;
    wv_asm_only_in(as, LWASM);
    return in_base(as, digits, base, text.end);
}

value wv_asm_number(assembler *as) {
    const char *at = as->at;
    const char *digits_end = skip_digits(at);
    if (*digits_end == '.') {
        return fraction(as);
    }
    if (!is_digit(*at)) {
        return prefixed(as);
    }
    wv_span text = {at, skip_base(digits_end, NO_DIGIT)};
    if (digits_end == text.end) {
        bool may_be_octal = *at == '0' && skip_base(at, 8) == text.end;
        value number = in_base(as, text, may_be_octal && as->reading == ASM6809 ? 8 : 10, text.end);
        if (may_be_octal && number.number > 7) {
            wv_asm_doubt(as, "a number that starts with 0 is octal for asm6809, but not for lwasm");
        }
        return number;
    }
    char mark = to_lower(at[1]);
    unsigned base = mark == 'x' ? 16 : mark == 'b' ? 2 : mark == 'o' ? 8 : 0;
    if (*at != '0' || base == 0 || span_size(text) == 2 || skip_base(at + 2, base) != text.end) {
        return suffixed(as, text);
    }
    if (base != 16) {
        wv_asm_only_in(as, ASM6809);
    }
    return in_base(as, (wv_span){at + 2, text.end}, base, text.end);
}

// Strictly, lwasm takes any two characters after a double quote, even in "A" or "GO ON".
static bool reads_as_pair(assembler *as, const char *at) {
    bool is_closed = at[2] == '"';
    bool may_end = is_closed || ends_field(at[2]) || strchr(",+-|)", at[2]) != NULL;
    if (as->reading != LWASM || !may_end) {
        return false;
    }
    bool looks_meant = at[1] != '"' && (is_closed || strchr(at, '"') == NULL);
    as->common.has_hint |= !looks_meant;
    return looks_meant || is_strictly_lwasm(as);
}

// 'A or 'A', and lwasm's "AB or "AB". Anything else in double quotes is a string.
value wv_asm_character(assembler *as) {
    const char *at = as->at;
    char quote = *at++;
    bool is_pair = at[0] != '\0' && at[1] != '\0';
    if (quote == '"') {
        if (!is_pair || !reads_as_pair(as, at)) {
            wv_asm_only_in(as, ASM6809);
            return wv_asm_string(as);
        }
        wv_asm_doubt(as, "outside fcc, lwasm takes \" and two characters as a number");
    } else {
        is_pair = is_pair && as->wants_word && has_pragma(as, PRAGMA_MACRO_80C);
    }
    if (*at == '\0' || (uint8_t)*at > '~') {
        as->at = at;
        wv_asm_expected(as, "a character");
    }
    int64_t number = is_pair ? *at << 8 | (uint8_t)at[1] : *at;
    as->at = at + (is_pair ? 2 : 1);
    accept(as, quote);
    return integer_value(number);
}

static unsigned escape_digits(assembler *as, unsigned base, unsigned most) {
    unsigned code = 0;
    for (; most > 0 && digit_value(*as->at) < base; most--) {
        code = code * base + digit_value(*as->at++);
    }
    return code;
}

// What follows a backslash. asm6809 knows only \n and \r.
static char escaped(assembler *as) {
    bool as_in_c = has_pragma(as, PRAGMA_C_ESCAPES);
    if (as_in_c && digit_value(*as->at) < 4) {
        return (char)escape_digits(as, 8, 3);
    }
    char letter = *as->at++;
    if (as_in_c && letter == 'x') {
        return (char)escape_digits(as, 16, 2);
    }
    static const char letters[] = "abtnvfr";
    const char *found = strchr(letters, letter);
    bool is_control = found != NULL && (as_in_c || letter == 'n' || letter == 'r');
    if (as_in_c && !is_control && as->options->dialect == WV_DIALECT_LWASM) {
        return '\\'; // version 4.21 keeps the wrong character
    }
    return (char)(is_control ? '\a' + (found - letters) : letter);
}

// The first character is the delimiter.
value wv_asm_string(assembler *as) {
    char delimiter = *as->at++;
    bool has_escapes = as->reading == ASM6809 || has_pragma(as, PRAGMA_C_ESCAPES);
    uint32_t packed = 0;
    as->scratch.size = 0;
    wv_asm_extend(as, &as->scratch, 0);
    while (!accept(as, delimiter)) {
        char c = *as->at++;
        if (c == '\0') {
            wv_asm_fail(as, "the string has no closing %c", delimiter);
        }
        if ((c == '\\' || c == '&') && is_digit(*as->at)) {
            wv_asm_refused_by(as, ASM6809); // a macro's argument, outside any macro
        }
        if (c == '\\' && has_escapes && *as->at != '\0') {
            c = escaped(as);
        } else if (c == '\\') {
            as->common.has_hint |= *as->at == 'r' || *as->at == 'n';
            wv_asm_doubt(as,
                         "a backslash in a string starts an escape for asm6809, but not for lwasm");
        } else if (c == '&' && *as->at == '&') {
            wv_asm_doubt(as, "&& in a string is one & for asm6809, and two for lwasm");
            as->at += as->reading == ASM6809;
        }
        *PUSH(as, as->scratch, char) = c;
        packed = packed << 8 | (uint8_t)c;
    }
    if (as->scratch.size == 0) {
        wv_asm_refused_by(as, ASM6809);
    }
    const char *text = as->scratch.data;
    wv_span *string = wv_asm_allocate(as, &as->pass_memory, sizeof *string);
    *string = wv_asm_copy(as, &as->pass_memory, (wv_span){text, text + as->scratch.size});
    return (value){.number = packed, .string = string, .type = VALUE_STRING};
}
