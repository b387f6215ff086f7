// A macro's arguments. lwasm passes text. asm6809 passes values, and pastes a string's contents
// into a name or another string.
#include "asm/assembler.h"

#include <inttypes.h>
#include <stdio.h>

// Up to a comma or a space. A backslash makes the next character part of the argument.
static macro_argument text_argument(assembler *as) {
    const char *start = as->at;
    const char *close = *start == '"' && as->is_mixed ? strchr(start + 1, '"') : NULL;
    const char *end = close != NULL ? close : start;
    while (*end != '\0' && *end != ',' && !is_space(*end) && (*end != ';' || end > start)) {
        end += end[0] == '\\' && end[1] != '\0' ? 2 : 1;
    }
    char *copy = wv_asm_allocate(as, &as->pass_memory, (size_t)(end - start));
    macro_argument argument = {.text = {copy, copy}};
    for (; start < end; start++) {
        start += start[0] == '\\' && start + 1 < end;
        *copy++ = *start;
    }
    argument.text.end = copy;
    as->at = end;
    return argument;
}

static macro_argument value_argument(assembler *as) {
    macro_argument argument = {.text = field_at(as->at, ",")};
    wv_span core = wv_asm_symbol_at(as, as->at + strspn(as->at, "-"));
    if (*as->at == '[') {
        argument.text.end = as->at + strcspn(as->at, "]");
        argument.text.end += *argument.text.end == ']';
    } else if (!is_empty(argument.text) && (is_empty(core) || !wv_asm_is_register(core))) {
        // The text is what stands before the value: #, <, << or >.
        size_t marks = strspn(as->at, "#<>");
        argument.text.end = as->at + (wv_asm_starts_value(as, as->at + marks) ? marks : 0);
        as->at = skip_spaces(argument.text.end);
        argument.value = wv_asm_expression(as);
        argument.by_value = true;
        return argument;
    }
    as->at = argument.text.end;
    return argument;
}

const macro_call *wv_asm_read_arguments(assembler *as, wv_span name) {
    as->arguments.size = 0;
    for (bool more = !ends_statement(*as->at); more;) {
        macro_argument next = as->reading == ASM6809 ? value_argument(as) : text_argument(as);
        wv_asm_charge(as, sizeof next);
        *PUSH(as, as->arguments, macro_argument) = next;
        if (as->reading == ASM6809 || as->is_mixed) {
            more = wv_asm_accept(as, ',');
        } else {
            more = accept(as, ',') && !ends_field(*as->at);
        }
    }
    // In `copy a, b` and `copy 1 + 2`, what lwasm takes for a comment is meant as arguments.
    if (as->arguments.size > 0 && as->at[-1] == ',' && !ends_statement(*skip_spaces(as->at))) {
        wv_asm_doubt_gap(as, true);
        wv_asm_warn(as, "'%s' is a comment, because lwasm ends arguments at a space",
                    skip_spaces(as->at));
    }
    wv_asm_operand_continues(as);
    macro_call *call = wv_asm_allocate(as, &as->pass_memory, sizeof *call);
    void *arguments = wv_asm_allocate(as, &as->pass_memory, as->arguments.size);
    *call = (macro_call){name, arguments, ITEM_COUNT(as->arguments, macro_argument)};
    if (call->count > 0) {
        memcpy(arguments, as->arguments.data, as->arguments.size);
    }
    return call;
}

// A reference to an argument: \1, \{1}, lwasm's {1}, asm6809's &{1}, and its &1 outside operands.
// Returns its end, or NULL if there is none at `at`.
static const char *reference_at(const assembler *as, const char *at, bool is_text, size_t *number) {
    bool has_mark = *at == '\\' || (*at == '&' && as->reading == ASM6809);
    if (has_mark && is_digit(at[1]) && (*at == '\\' || is_text)) {
        *number = (size_t)(at[1] - '0');
        return at + 2;
    }
    at += has_mark;
    if (*at != '{' || !is_digit(at[1]) || *skip_digits(at + 1) != '}') {
        return NULL;
    }
    for (*number = 0; is_digit(*++at);) {
        *number = *number < MAX_LINES ? *number * 10 + (size_t)(*at - '0') : *number;
    }
    return at + 1;
}

// What substitution leaves in place: a value that has no exact text.
value wv_asm_argument_value(assembler *as) {
    const macro_call *call = as->now.depth > 0 ? as->frames[as->now.depth - 1].call : NULL;
    size_t number = 0;
    const char *end = reference_at(as, as->at, false, &number);
    if (call == NULL || end == NULL || number == 0 || number > call->count) {
        wv_asm_expected(as, "a value");
    }
    as->at = end;
    as->statement.depends_on_place = true;
    return call->arguments[number - 1].value;
}

static void add(assembler *as, wv_span text) {
    as->now.text_size += span_size(text);
    if (as->now.text_size > MAX_TEXT) {
        wv_asm_charge(as, 0);
    }
    wv_asm_append(as, &as->scratch, text);
}

static void add_number(assembler *as, const char *before, int64_t number, const char *after) {
    char text[32];
    snprintf(text, sizeof text, "%s%" PRId64 "%s", before, number, after);
    add(as, span_of(text));
}

// With the escapes that bring the same characters back.
static void add_quoted(assembler *as, wv_span text) {
    for (const char *at = text.start; at < text.end; at++) {
        if (*at != '\0' && strchr("\"/\\&\r\n", *at) != NULL) {
            add(as, span_of("\\"));
        }
        add(as, *at == '\r' ? span_of("r") : *at == '\n' ? span_of("n") : (wv_span){at, at + 1});
    }
}

typedef enum context {
    IN_OPERAND,
    IN_NAME,
    IN_STRING,
} context;

static void add_value(assembler *as, const macro_argument *argument, size_t number, context where) {
    value held = argument->value;
    if (where == IN_OPERAND) {
        add(as, argument->text);
    }
    if (held.type == VALUE_STRING) {
        const char *quote = where == IN_OPERAND ? "\"" : "";
        add(as, span_of(quote));
        (where == IN_NAME ? add : add_quoted)(as, *held.string);
        add(as, span_of(quote));
    } else if (where == IN_OPERAND && (held.type != VALUE_INTEGER || held.complemented)) {
        add_number(as, "\\{", (int64_t)number, "}");
    } else {
        add_number(as, "", held.number, "");
    }
}

// Whether the text means the same here as its value would: one number or constant, on its own.
static bool is_plain(assembler *as, wv_span text, context where) {
    text.start += !is_empty(text) && *text.start == '#';
    text.start += !is_empty(text) && *text.start == '$';
    return where == IN_OPERAND && !is_empty(text) &&
           wv_asm_symbol_at(as, text.start).end == text.end && !wv_asm_is_variable(as, text);
}

static void add_argument(assembler *as, const macro_call *call, size_t number, context where) {
    if (as->reading == LWASM && (number == 0 || number > call->count ||
                                 !is_plain(as, call->arguments[number - 1].text, where))) {
        wv_asm_doubt(as, "a macro's argument is text for lwasm, and a value for asm6809");
    }
    if (number == 0) {
        add(as, call->name);
    } else if (number <= call->count && call->arguments[number - 1].by_value) {
        add_value(as, &call->arguments[number - 1], number, where);
    } else if (number <= call->count) {
        wv_span text = call->arguments[number - 1].text;
        bool is_quoted = span_size(text) > 2 && *text.start == '"' && text.end[-1] == '"';
        as->common.has_hint |= is_quoted && where == IN_STRING;
        if (is_quoted && (where == IN_NAME || (where == IN_STRING && as->is_mixed))) {
            wv_asm_only_in(as, ASM6809);
            text = (wv_span){text.start + 1, text.end - 1};
        }
        add(as, text);
    }
}

// lwasm's \* for all the arguments and \# for their number.
static void add_summary(assembler *as, const macro_call *call, char which) {
    wv_asm_only_in(as, LWASM);
    if (which == '#') {
        add_number(as, "", (int64_t)call->count, "");
        return;
    }
    for (size_t number = 1; number <= call->count; number++) {
        add(as, span_of(number > 1 ? "," : ""));
        add_argument(as, call, number, IN_OPERAND);
    }
}

// How far a line has been copied, as far as it matters to pasting.
typedef struct scan {
    unsigned field; // 0 for the label, 1 for the operation, then the operand
    char delimiter; // of the string that it is in, or NUL
    char last;      // the last character but for spaces
    bool after_word;
} scan;

static void scan_past(scan *state, const char *at) {
    if (state->delimiter != '\0') {
        state->delimiter = (char)(*at == state->delimiter && at[-1] != '\\' ? 0 : state->delimiter);
    } else if (is_space(*at) && !is_space(at[1]) && state->field < 2) {
        state->field++;
        state->last = ',';
    } else if ((*at == '"' && state->last != '\'') || (*at == '/' && state->last == ',')) {
        state->delimiter = *at;
    }
    state->last = (char)(is_space(*at) ? state->last : *at);
    state->after_word = is_word_character(*at);
}

const char *wv_asm_substitute(assembler *as, const macro_call *call, const char *line) {
    if (strpbrk(line, "\\{&") == NULL) {
        return line;
    }
    as->scratch.size = 0;
    const char *copied = line;
    scan state = {0};
    for (const char *at = line; *at != '\0';) {
        size_t number = 0;
        bool is_text = state.delimiter != '\0' || state.field < 2;
        const char *end = reference_at(as, at, is_text, &number);
        bool is_summary = at[0] == '\\' && (at[1] == '*' || at[1] == '#');
        if (end == NULL && !is_summary) {
            if (*at == '&' && is_text && is_digit(at[1])) {
                wv_asm_doubt(as, "& and a digit are a macro's argument for asm6809 alone");
            }
            scan_past(&state, at++);
            continue;
        }
        add(as, (wv_span){copied, at});
        if (at[0] == '{' || at[1] == '{') {
            wv_asm_refused_by(as, at[0] == '{' ? ASM6809 : LWASM);
        }
        if (is_summary) {
            add_summary(as, call, at[1]);
            end = at + 2;
        } else {
            bool is_pasted = state.field < 2 || state.after_word || is_word_character(*end) ||
                             (*end == '\\' && as->reading == ASM6809);
            add_argument(as, call, number,
                         state.delimiter != '\0' ? IN_STRING
                         : is_pasted             ? IN_NAME
                                                 : IN_OPERAND);
        }
        state.after_word = true;
        state.last = '_';
        at = copied = end;
    }
    add(as, span_of(copied));
    return wv_asm_copy(as, &as->pass_memory, span_of(as->scratch.data)).start;
}
