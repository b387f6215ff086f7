// Splits a line into its fields, and runs its operation.
#include "asm/assembler.h"

static bool starts_comment(char c) {
    return c == ';' || c == '*' || c == '#';
}

// lwasm lets an editor's line number and one space come first, where asm6809 has a numbered label.
// It is a label if an operation follows, or nothing does and it is short.
static const char *skip_line_number(assembler *as, const char *text) {
    const char *end = skip_digits(text);
    if (as->reading == ASM6809 || (*end != '\0' && !is_space(*end))) {
        return text;
    }
    const char *rest = end + (*end != '\0');
    wv_span word = field_at(rest, "");
    bool has_operation =
        wv_asm_find_operation(as, word) != NULL ||
        wv_names_find(&as->macros, &(wv_name){.text = word, .any_case = true}) != NULL;
    if (end - text < 4 && (is_empty(word) || has_operation)) {
        return text;
    }
    if (has_operation) {
        wv_asm_doubt(as, "for lwasm this is a line number and a label, and for asm6809 a label and "
                         "an operation");
    }
    return rest;
}

// Sets the statement's label and name, and leaves the parser at the operand. It never fails,
// because skipped lines come through here too.
void wv_asm_split_line(assembler *as) {
    statement *line = &as->statement;
    const char *start = is_digit(*line->text) ? skip_line_number(as, line->text) : line->text;
    const char *at = skip_spaces(start);
    line->label = line->name = (wv_span){at, at};
    as->at = at;
    if (starts_comment(*at) && (at == start || *at != '*')) {
        if (*at == '#') {
            wv_asm_refused_by(as, ASM6809);
        }
        return;
    }
    wv_span word = field_at(at, ":=");
    if (*at != '*' && (at == start || *word.end == ':' || *word.end == '=')) {
        if (at != start || *at == '.') {
            wv_asm_refused_by(as, ASM6809);
        }
        line->label = word;
        at = word.end;
        while (*at == ':') {
            at++;
        }
        at = skip_spaces(at);
        word = *at == '=' ? (wv_span){at, at + 1} : field_at(at, "");
    }
    // lwasm has directives such as *pragma, which other tools take for comments.
    if (starts_comment(*word.start) && wv_asm_find_operation(as, word) == NULL) {
        if (*word.start != ';' && !is_empty(line->label)) {
            wv_asm_refused_by(as, ASM6809);
        }
        word.end = word.start;
    }
    if (*word.start == '.') {
        wv_asm_refused_by(as, ASM6809); // even in a line that is skipped
    }
    line->name = word;
    as->at = skip_spaces(word.end);
}

// A macro or struct may take the name of a directive that its own tool lacks.
static bool may_be_redefined(const assembler *as, const operation *builtin) {
    if (builtin == NULL || has_pragma(as, PRAGMA_SHADOW)) {
        return true;
    }
    const directive *kind = builtin->directive;
    return kind != NULL &&
           ((kind->flags & YIELDS) != 0 || (kind->owner != EITHER && kind->owner != as->reading));
}

static void run_directive(assembler *as, const directive *kind) {
    if (kind->owner != EITHER) {
        wv_asm_only_in(as, kind->owner);
    }
    as->statement.allows_spaces |= kind->owner == NEITHER || kind->owner == ASM6809;
    if ((kind->flags & OWNS_LABEL) == 0) {
        wv_asm_define_label(as, pc_value(as), WV_ASM_DATA);
    }
    kind->run(as, kind->variant);
}

static _Noreturn void fail_unknown(assembler *as) {
    const statement *line = &as->statement;
    if (line->label.start == line->text && wv_asm_find_operation(as, line->label) != NULL) {
        wv_asm_fail(as, "'%.*s' needs a space before it, or it is a label", SPAN(line->label));
    }
    wv_asm_fail(as, "unknown instruction '%.*s'", SPAN(line->name));
}

static void run_operation(assembler *as) {
    statement *line = &as->statement;
    bool hides_macro = line->name.start[0] == '?' && line->name.start[1] == '?';
    line->name.start += hides_macro ? 2 : 0;
    const operation *builtin = wv_asm_find_operation(as, line->name);
    if (!hides_macro && may_be_redefined(as, builtin) &&
        (wv_asm_call_macro(as) || wv_asm_place_struct(as))) {
        return;
    }
    if (builtin == NULL) {
        fail_unknown(as);
    }
    const directive *kind = builtin->directive;
    if (as->now.open_struct != NULL &&
        (kind == NULL || (kind->flags & (IN_STRUCT | CONDITIONAL)) == 0)) {
        wv_asm_fail(as, "a struct may only reserve space, not hold '%.*s'", SPAN(line->name));
    }
    if (kind != NULL) {
        run_directive(as, kind);
    } else {
        wv_asm_define_label(as, pc_value(as), WV_ASM_DATA);
        wv_asm_instruction(as, builtin);
    }
    wv_asm_end_operand(as);
}

static void run_label_alone(assembler *as) {
    wv_span label = as->statement.label;
    const operation *namesake = wv_asm_find_operation(as, label);
    if (namesake != NULL && namesake->directive == NULL &&
        namesake->opcodes[WV_MODE_INHERENT] != NULL && *label.end != ':') {
        wv_asm_warn(as, "'%.*s' is a label here; an instruction needs a space before it",
                    SPAN(label));
    }
    if (as->now.open_struct != NULL) {
        wv_asm_add_field(as, 0, NULL);
    } else {
        wv_asm_define_label(as, pc_value(as), WV_ASM_DATA);
    }
}

static void run_skipped(assembler *as) {
    statement *line = &as->statement;
    const operation *builtin = wv_asm_find_operation(as, line->name);
    const directive *kind = builtin != NULL ? builtin->directive : NULL;
    if (kind == NULL || (kind->flags & CONDITIONAL) == 0) {
        return;
    }
    bool is_outermost = as->now.skipped == 1;
    line->allows_spaces |= kind->owner == ASM6809;
    kind->run(as, kind->variant);
    // Only a line that could end the skipping says whose source this is.
    if (is_outermost && as->now.skipped <= 1 && kind->owner != EITHER) {
        wv_asm_only_in(as, kind->owner);
    }
    // For lwasm, the line that does end it may have a label.
    if (as->now.skipped == 0 && as->reading == LWASM && !is_empty(line->label)) {
        line->label_pending = true;
        wv_asm_define_label(as, pc_value(as), WV_ASM_DATA);
    }
}

void wv_asm_run_statement(assembler *as) {
    statement *line = &as->statement;
    wv_asm_split_line(as);
    as->expression_depth = as->parentheses = 0;
    as->end_of_name = NULL;
    as->in_condition = as->wants_word = as->wants_byte = false;
    line->allows_spaces = as->reading == ASM6809 || has_pragma(as, PRAGMA_NEW_SOURCE);
    line->label_pending = !is_empty(line->label) && as->now.skipped == 0;
    if (!is_empty(line->name)) {
        if (as->now.skipped == 0) {
            run_operation(as);
        } else {
            run_skipped(as);
        }
    } else if (line->label_pending) {
        run_label_alone(as);
    } else if (*line->label.start == '\0' && as->frames[as->now.depth - 1].outer_scope == 0) {
        // A blank line ends the scope of local labels, except within a macro or `rept`.
        wv_asm_new_scope(as, 0);
    }
}

void wv_asm_finish_statement(assembler *as) {
    const statement *line = &as->statement;
    // The label of a statement that failed is defined all the same, or each use would be an error.
    if (line->label_pending) {
        wv_asm_define_label(as, (value){0}, WV_ASM_DATA);
    }
    if (line->byte_count > 0) {
        wv_asm_classify_labels(as);
        *PUSH(as, as->lines, wv_asm_line) = (wv_asm_line){
            .text = line->text,
            .file = line->file,
            .line = line->line,
            .size = line->byte_count,
            .address = (uint16_t)line->shown,
            .is_instruction = line->is_instruction,
            .is_repeated = line->is_repeated,
            .call_file = line->call_file,
            .call_line = line->call_line,
            .has_dp = as->now.here.direct_page >= 0,
            .dp = (uint8_t)as->now.here.direct_page,
        };
        *PUSH(as, as->line_starts, size_t) = line->first_byte;
        wv_asm_finish_references(as);
    }
    wv_asm_record_meaning(as);
    if (as->options->listing) {
        *PUSH(as, as->rows, statement) = *line;
    }
}
