// Errors, warnings, and the ways out of a statement, a reading or the assembly.
#include "asm/assembler.h"

#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_SIZE = 400 };

static const char *file_name(const assembler *as, uint32_t index) {
    return ITEMS(as->common.file_names, const char *)[index];
}

// An option has no line, and a macro's own lines say little without the place that used it.
static void name_context(const assembler *as, char *message, size_t room) {
    if (as->statement.line == 0 && as->statement.text != NULL) {
        snprintf(message, room, " (in the option '%s')", as->statement.text);
    }
    for (size_t depth = 1; depth < as->now.depth; depth++) {
        const frame *caller = &as->frames[depth - 1];
        const macro_call *call = as->frames[depth].call;
        if (call != NULL) {
            snprintf(message, room, " (in macro %.*s, used at %s:%lu)", SPAN(call->name),
                     file_name(as, caller->file->index), (unsigned long)caller->next);
            return;
        }
    }
}

WV_PRINTF(3, 0)
static void record(assembler *as, bool is_error, const char *format, va_list arguments) {
    char message[2 * MESSAGE_SIZE];
    vsnprintf(message, MESSAGE_SIZE, format, arguments);
    name_context(as, message + strlen(message), MESSAGE_SIZE);
    for (char *at = message; *at != '\0'; at++) {
        if (*at < ' ' || *at > '~') {
            *at = is_space(*at) ? ' ' : '?';
        }
    }
    const char *kept = wv_asm_copy(as, &as->pass_memory, span_of(message)).start;
    *PUSH(as, as->diagnostics, wv_asm_diagnostic) = (wv_asm_diagnostic){
        .file = file_name(as, as->statement.file),
        .line = as->statement.line,
        .message = kept,
        .is_error = is_error,
    };
    as->now.errors += is_error;
    as->statement.has_error |= is_error;
}

// One error for a line is enough: the rest tend to follow from it.
static bool wants_error(const assembler *as) {
    return !as->statement.has_error && as->now.errors < MAX_DIAGNOSTICS;
}

void wv_asm_warn(assembler *as, const char *format, ...) {
    if (ITEM_COUNT(as->diagnostics, wv_asm_diagnostic) < MAX_DIAGNOSTICS) {
        va_list arguments;
        va_start(arguments, format);
        record(as, false, format, arguments);
        va_end(arguments);
    }
}

void wv_asm_error(assembler *as, const char *format, ...) {
    if (wants_error(as)) {
        va_list arguments;
        va_start(arguments, format);
        record(as, true, format, arguments);
        va_end(arguments);
    }
}

void wv_asm_fail(assembler *as, const char *format, ...) {
    if (wants_error(as)) {
        va_list arguments;
        va_start(arguments, format);
        record(as, true, format, arguments);
        va_end(arguments);
    }
    longjmp(as->escape, ESCAPE_STATEMENT);
}

void wv_asm_fatal(assembler *as, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(as, true, format, arguments);
    va_end(arguments);
    longjmp(as->escape, ESCAPE_FATAL);
}

void wv_asm_expected(assembler *as, const char *what) {
    wv_span found = field_at(skip_spaces(as->at), "");
    if (is_empty(found)) {
        wv_asm_fail(as, "expected %s", what);
    }
    if ((uint8_t)*found.start > '~') {
        wv_asm_fail(as, "expected %s, not a character from outside ASCII", what);
    }
    wv_asm_fail(as, "expected %s, not '%.*s'", what, SPAN(found));
}

void wv_asm_charge(assembler *as, size_t text_size) {
    as->now.text_size += text_size;
    if (++as->now.statements > MAX_LINES || as->now.text_size > MAX_TEXT) {
        wv_asm_fatal(as, "the source expands to more than %d lines or %d MiB", MAX_LINES,
                     MAX_TEXT >> 20);
    }
}
