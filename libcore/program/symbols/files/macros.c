// Follows the macros of a listing. asm6809 lists an expansion without its arguments, as in draw\1.
// lwasm lists it with the macro's name for a file, and numbers its lines from 1.
#include "program/symbols/files/listing.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_TEXT = 256 }; // of a label or a list of arguments, once filled in

typedef struct macro {
    wv_span file;
    size_t first_row; // in `macro_rows`, which has the number of each line that an expansion lists
    size_t row_count;
} macro;

typedef struct text {
    char letters[LONGEST_TEXT];
    size_t length;
} text;

static void append(text *self, wv_span more) {
    for (; !wv_span_is_empty(more) && self->length < LONGEST_TEXT; more.start++) {
        self->letters[self->length++] = *more.start;
    }
}

static wv_span span_of(const text *self) {
    return (wv_span){self->letters, self->letters + self->length};
}

static const macro *find_macro(const wv_listing *reader, wv_span name) {
    const wv_draft_symbol *found =
        reader->macros.size > 0 ? wv_draft_find(&reader->macro_names, name, NULL) : NULL;
    return found != NULL ? &WV_ITEMS(reader->macros, macro)[found->next_line] : NULL;
}

static void begin_definition(wv_listing *reader, const wv_listed_line *line) {
    if (reader->macro_names.names == NULL &&
        wv_draft_create(&reader->macro_names, WV_DRAFT_MAP) != WV_OK) {
        reader->draft->failed = true;
        return;
    }
    wv_draft_symbol name = {.name = line->label,
                            .next_line = (uint32_t)WV_ITEM_COUNT(reader->macros, macro)};
    if (reader->tool == WV_LWASM && wv_span_length(name.name) > LWASM_FILE_WIDTH) {
        name.name.end = name.name.start + LWASM_FILE_WIDTH;
    }
    macro added = {line->file, WV_ITEM_COUNT(reader->macro_rows, uint32_t), 0};
    wv_buffer_append(&reader->macros, &added, sizeof added);
    if (reader->macros.failed) {
        reader->draft->failed = true;
        return;
    }
    wv_draft_add_symbol(&reader->macro_names, name);
    reader->defining = 1;
}

static void continue_definition(wv_listing *reader, const wv_listed_line *line) {
    reader->defining += reader->tool != WV_LWASM && wv_word_is(line->operation, "macro");
    reader->defining -= wv_word_is(line->operation, "endm");
    bool is_statement = !wv_span_is_empty(line->label) || !wv_span_is_empty(line->operation);
    if (reader->defining > 0 && (is_statement || reader->tool != WV_LWASM)) {
        wv_buffer_append(&reader->macro_rows, &line->number, sizeof line->number);
        WV_ITEMS(reader->macros, macro)
        [WV_ITEM_COUNT(reader->macros, macro) - 1].row_count += !reader->macro_rows.failed;
    }
}

// Takes \1, &1, \{1} or &{1} from the start of `rest`.
static bool take_parameter(wv_span *rest, uint64_t *number) {
    wv_span after = *rest;
    if (!wv_take_prefix(&after, "\\") && !wv_take_prefix(&after, "&")) {
        return false;
    }
    bool has_braces = wv_take_prefix(&after, "{");
    wv_span digits = {after.start, after.start};
    while (digits.end < after.end && wv_digit_value(*digits.end) < 10) {
        digits.end++;
    }
    after.start = digits.end;
    if (!wv_parse_digits(digits, 10, number) || (has_braces && !wv_take_prefix(&after, "}"))) {
        return false;
    }
    *rest = after;
    return true;
}

static void fill_in(wv_span pattern, wv_span arguments, text *result) {
    while (!wv_span_is_empty(pattern)) {
        uint64_t number;
        if (!take_parameter(&pattern, &number)) {
            append(result, (wv_span){pattern.start, pattern.start + 1});
            pattern.start++;
            continue;
        }
        wv_span rest = arguments;
        for (; number > 1 && !wv_span_is_empty(rest); number--) {
            wv_take_until(&rest, ',');
        }
        append(result, wv_take_until(&rest, ','));
    }
}

// asm6809 pastes an argument's value. One that is too hard to work out here stays as it is written,
// which does not change from build to build either.
static wv_span read_arguments(wv_listing *reader, const wv_listed_line *line, wv_span outer) {
    text result = {.length = 0};
    wv_span rest = line->rest;
    for (wv_span list = wv_take_until(&rest, ';'); !wv_span_is_empty(list);) {
        wv_span written = wv_take_until(&list, ',');
        text filled = {.length = 0};
        fill_in(wv_take_word(&written), outer, &filled);
        wv_span argument = span_of(&filled);
        char digits[sizeof "-9223372036854775808"];
        int64_t value;
        if (wv_take_prefix(&argument, "\"") || wv_take_prefix(&argument, "/")) {
            argument = wv_take_until(&argument, argument.start[-1]);
        } else if (wv_draft_evaluate(reader->draft, argument, line->address, &value)) {
            snprintf(digits, sizeof digits, "%" PRId64, value);
            argument = wv_span_of(digits);
        }
        append(&result, argument);
        append(&result, wv_span_of(","));
    }
    return wv_draft_keep(reader->draft, span_of(&result));
}

static void follow_expansions(wv_listing *reader, wv_listed_line *line, wv_span arguments) {
    if (line->has_address && !wv_span_is_empty(line->label)) {
        // Where the call is not known, the address gives each expansion a name of its own.
        char address[sizeof "_FFFF"];
        snprintf(address, sizeof address, "_%04X", line->address);
        text label = {.length = 0};
        fill_in(line->label, wv_span_is_empty(arguments) ? wv_span_of(address) : arguments, &label);
        if (label.length < LONGEST_TEXT) {
            line->label = wv_draft_keep(reader->draft, span_of(&label));
        }
    }
    const macro *called = line->has_address && wv_span_is_empty(line->bytes)
                              ? find_macro(reader, line->operation)
                              : NULL;
    if (called != NULL && reader->expansion_depth < MOST_NESTING) {
        reader->expansions[reader->expansion_depth++] =
            (wv_expansion){read_arguments(reader, line, arguments), called->row_count};
    }
}

// The arguments of the expansion that the next row belongs to.
static wv_span take_row(wv_listing *reader) {
    for (; reader->expansion_depth > 0; reader->expansion_depth--) {
        wv_expansion *innermost = &reader->expansions[reader->expansion_depth - 1];
        if (innermost->rows_left > 0) {
            innermost->rows_left--;
            return innermost->arguments;
        }
    }
    return wv_span_of("");
}

bool wv_follow_macros(wv_listing *reader, wv_listed_line *line) {
    wv_span arguments = take_row(reader);
    if (reader->tool == WV_WYVERN || reader->tool == WV_OTHER_TOOL) {
        return true; // they show no address in a definition, and fill in an expansion themselves
    }
    // Bytes show that a definition was never begun, or that its end was hidden.
    if (reader->defining > 0 && wv_span_is_empty(line->bytes)) {
        continue_definition(reader, line);
        return false;
    }
    reader->defining = 0;
    if (wv_word_is_among(line->operation, "macro macr")) {
        begin_definition(reader, line);
        return false;
    }
    if (reader->tool == WV_ASM6809) {
        follow_expansions(reader, line, arguments);
        return true;
    }
    const macro *own = find_macro(reader, line->file);
    line->is_from_macro = own != NULL;
    if (own == NULL) {
        reader->outer_file = line->file;
        reader->outer_number = line->number;
    }
    line->calls_macro =
        reader->conditional_depth > 0 && find_macro(reader, line->operation) != NULL;
    if (own != NULL && line->number >= 1 && line->number <= own->row_count) {
        line->file = own->file;
        line->number = WV_ITEMS(reader->macro_rows, uint32_t)[own->first_row + line->number - 1];
    }
    return true;
}
