// Conditional assembly.
#include "asm/assembler.h"

typedef struct conditional {
    uint32_t file, line, statement;
    bool is_decided; // a branch has been taken, or none may be
    bool has_else;
} conditional;

// A comparison with zero is the set of signs that it accepts.
enum {
    NEGATIVE = 1,
    ZERO = 2,
    POSITIVE = 4,
    DEFINED = 8,
    UNDEFINED,
    PRAGMA_SET,
    STRINGS,
    ALWAYS,
};

static bool has_sign(assembler *as, int signs) {
    as->in_condition = true;
    value number = wv_asm_expression(as);
    int sign = number.number < 0 ? NEGATIVE : number.number == 0 ? ZERO : POSITIVE;
    return number.type != VALUE_UNKNOWN && (signs & sign) != 0;
}

// NAME or NAME|NAME...
static bool any_name(assembler *as, bool (*holds)(assembler *, wv_span)) {
    bool found = false;
    do {
        wv_span name = field_at(as->at, "|");
        if (is_empty(name)) {
            wv_asm_expected(as, "a name");
        }
        found |= holds(as, name);
        as->at = name.end;
    } while (accept(as, '|'));
    return found;
}

static wv_span string_argument(assembler *as) {
    wv_span text = field_at(as->at, ",");
    as->at = text.end;
    if (*text.start == '"' || *text.start == '\'') {
        char quote[] = {*text.start++, '\0'};
        as->at = text.end = text.start + strcspn(text.start, quote);
        accept(as, *quote);
    }
    accept(as, ',');
    return text;
}

// ifstr [i][p|s]{eq|ne},[LENGTH,]A,B: in any case, and over a prefix or a suffix.
static bool compare_strings(assembler *as) {
    wv_span test = string_argument(as);
    bool any_case = !is_empty(test) && to_lower(*test.start) == 'i';
    test.start += any_case;
    char part = (char)(span_size(test) == 3 ? to_lower(*test.start) : '\0');
    size_t length = SIZE_MAX;
    if (part == 'p' || part == 's') {
        test.start++;
        length = (size_t)wv_asm_bounded(as, wv_asm_expression(as), 0, MAX_TEXT, "the length");
        accept(as, ',');
    }
    if (!span_is(test, "eq") && !span_is(test, "ne")) {
        wv_asm_fail(as, "'ifstr' needs a test such as eq, ine or peq");
    }
    wv_span sides[2];
    for (size_t i = 0; i < 2; i++) {
        sides[i] = string_argument(as);
        size_t excess = span_size(sides[i]) > length ? span_size(sides[i]) - length : 0;
        sides[i].start += part == 's' ? excess : 0;
        sides[i].end -= part == 'p' ? excess : 0;
    }
    return (any_case ? spans_match : spans_equal)(sides[0], sides[1]) == span_is(test, "eq");
}

static bool holds(assembler *as, int test) {
    switch (test) {
    case DEFINED:
        return any_name(as, wv_asm_is_defined);
    case UNDEFINED:
        return !any_name(as, wv_asm_is_defined);
    case PRAGMA_SET:
        return any_name(as, wv_asm_pragma_holds);
    case STRINGS:
        return compare_strings(as);
    case ALWAYS:
        wv_asm_skip_operand(as);
        return true;
    default:
        return has_sign(as, test);
    }
}

// The innermost conditional is skipping, and stays so if the test is faulty.
static void try_branch(assembler *as, int test) {
    conditional *block = LAST_ITEM(as->conditionals, conditional);
    if (block->is_decided) {
        wv_asm_skip_operand(as);
    } else if (holds(as, test)) {
        block->is_decided = true;
        as->now.skipped = 0;
    }
}

static void begin(assembler *as, int test) {
    *PUSH(as, as->conditionals, conditional) = (conditional){
        as->statement.file, as->statement.line, as->now.statements, as->now.skipped > 0, false};
    as->now.skipped++;
    try_branch(as, test);
}

static conditional *innermost(assembler *as) {
    if (as->conditionals.size == 0) {
        wv_asm_fail(as, "'%.*s' without 'if'", SPAN(as->statement.name));
    }
    return LAST_ITEM(as->conditionals, conditional);
}

// lwasm does not check that its conditionals pair up.
static bool is_lax(const assembler *as) {
    return as->reading == LWASM && !as->is_mixed;
}

static void otherwise(assembler *as, int test) {
    // For lwasm, any `else` just turns assembly off or on.
    bool only_toggles = test == ALWAYS && is_lax(as);
    if (only_toggles && as->conditionals.size == 0) {
        wv_asm_warn(as, "'else' without 'if': what follows is skipped, up to 'endc'");
        begin(as, ALWAYS);
    }
    conditional *block = innermost(as);
    if (block->has_else && only_toggles) {
        wv_asm_warn(as, "'else' after 'else'");
        block->is_decided = as->now.skipped != 1;
    } else if (block->has_else) {
        wv_asm_fail(as, "'%.*s' after 'else'", SPAN(as->statement.name));
    }
    block->has_else = test == ALWAYS;
    as->now.skipped += as->now.skipped == 0;
    try_branch(as, test);
}

static void finish(assembler *as, int variant) {
    (void)variant;
    wv_asm_skip_operand(as);
    // lwasm passes over one too many.
    if (as->conditionals.size == 0 && as->reading == LWASM) {
        wv_asm_warn(as, "'%.*s' without 'if'", SPAN(as->statement.name));
        return;
    }
    innermost(as);
    as->conditionals.size -= sizeof(conditional);
    as->now.skipped -= as->now.skipped > 0;
}

conditional_id wv_asm_innermost_conditional(const assembler *as) {
    return (conditional_id){(uint32_t)ITEM_COUNT(as->conditionals, conditional),
                            LAST_ITEM(as->conditionals, conditional)->statement};
}

bool wv_asm_is_open(const assembler *as, conditional_id id) {
    return id.depth > 0 && id.depth <= ITEM_COUNT(as->conditionals, conditional) &&
           ITEMS(as->conditionals, conditional)[id.depth - 1].statement == id.statement;
}

void wv_asm_check_conditionals(assembler *as) {
    for (size_t i = 0; !as->now.has_ended && i < ITEM_COUNT(as->conditionals, conditional); i++) {
        const conditional *block = &ITEMS(as->conditionals, conditional)[i];
        as->statement = (statement){.file = block->file, .line = block->line};
        (is_lax(as) ? wv_asm_warn : wv_asm_error)(as, "this conditional has no 'endif'");
    }
}

const directive wv_asm_conditional_directives[] = {
    {"if", begin, NEGATIVE | POSITIVE, EITHER, CONDITIONAL},
    {"ifne", begin, NEGATIVE | POSITIVE, LWASM, CONDITIONAL},
    {"ifeq", begin, ZERO, LWASM, CONDITIONAL},
    {"ifgt", begin, POSITIVE, LWASM, CONDITIONAL},
    {"ifge", begin, ZERO | POSITIVE, LWASM, CONDITIONAL},
    {"iflt", begin, NEGATIVE, LWASM, CONDITIONAL},
    {"ifle", begin, NEGATIVE | ZERO, LWASM, CONDITIONAL},
    {"ifdef", begin, DEFINED, LWASM, CONDITIONAL},
    {"ifndef", begin, UNDEFINED, LWASM, CONDITIONAL},
    {"ifpragma ifopt", begin, PRAGMA_SET, LWASM, CONDITIONAL},
    {"ifstr", begin, STRINGS, LWASM, CONDITIONAL},
    {"ifp1 ifp2", begin, ALWAYS, LWASM, CONDITIONAL},
    {"elsif", otherwise, NEGATIVE | POSITIVE, ASM6809, CONDITIONAL},
    {"else", otherwise, ALWAYS, EITHER, CONDITIONAL},
    {"endif", finish, 0, EITHER, CONDITIONAL},
    {"endc", finish, 0, LWASM, CONDITIONAL},
    {0},
};
