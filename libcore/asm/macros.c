// Macros and `rept`. Each body is a range of lines in its file, which a frame reads again.
#include "asm/assembler.h"

typedef struct macro {
    wv_name name;
    frame body;
} macro;

enum {
    MACRO,
    REPEAT,
};

static void begin_block(assembler *as, int kind);
static void end_block(assembler *as, int kind);

// 1 if the line opens a block of this kind, -1 if it closes one.
static int nesting_change(assembler *as, int kind) {
    wv_asm_split_line(as);
    const operation *found = wv_asm_find_operation(as, as->statement.name);
    if (found == NULL || found->directive == NULL || found->directive->variant != kind) {
        return 0;
    }
    return (found->directive->run == begin_block) - (found->directive->run == end_block);
}

// Takes the lines up to the block's end from the current frame. The closing line is run next.
static frame take_body(assembler *as, int kind) {
    frame *top = &as->frames[as->now.depth - 1];
    frame body = {.file = top->file, .first = top->next, .end = top->next};
    const statement opening = as->statement;
    const char *operand = as->at;
    for (int depth = 1; body.end < top->end; body.end++) {
        as->statement.text = top->file->lines[body.end];
        wv_asm_charge(as, strlen(as->statement.text));
        depth += nesting_change(as, kind);
        if (depth == 0) {
            break;
        }
    }
    as->statement = opening;
    as->at = operand;
    top->next = body.end;
    top->is_closing = body.end < top->end;
    if (!top->is_closing && kind == MACRO && as->now.depth == 1 && is_known_lwasm(as)) {
        wv_asm_warn(as, "this macro has no 'endm', so it takes the rest of the source");
    } else if (!top->is_closing) {
        wv_asm_fail(as, "this '%.*s' has no '%s'", SPAN(opening.name),
                    kind == MACRO ? "endm" : "endr");
    }
    return body;
}

static void define_macro(assembler *as, wv_span name, frame body) {
    if (is_empty(name)) {
        wv_asm_fail(as, "a macro needs a name, at the start of the line");
    }
    if (wv_asm_find_operation(as, name) != NULL) {
        wv_asm_doubt(as, "lwasm has a directive of this name, and asm6809 calls the macro");
    }
    wv_name key = {.text = name, .any_case = as->reading == LWASM};
    const macro *earlier = wv_names_find(&as->macros, &key);
    if (earlier != NULL) {
        wv_asm_fail(as, "the macro '%.*s' is already defined at %s:%lu", SPAN(name),
                    earlier->body.file->path.text.start, (unsigned long)earlier->body.first);
    }
    macro *defined = wv_asm_allocate(as, &as->pass_memory, sizeof *defined);
    *defined = (macro){.name = key, .body = body};
    wv_asm_add_name(as, &as->macros, &defined->name);
    as->statement.body = body.file->lines + body.first;
    as->statement.body_lines = body.end - body.first;
    wv_asm_skip_operand(as);
    wv_asm_new_scope(as, ITEMS(as->scope_parents, uint32_t)[as->now.scope - 1]);
}

static void enter_body(assembler *as, frame body) {
    body.outer_scope = as->now.scope;
    wv_asm_push_frame(as, body);
    wv_asm_new_scope(as, body.outer_scope);
}

static void repeat(assembler *as, frame body) {
    wv_asm_define_label(as, pc_value(as), WV_ASM_DATA);
    int64_t times = wv_asm_bounded(as, wv_asm_expression(as), 0, MAX_LINES, "the count");
    if (times > 0) {
        body.is_repeat = true;
        body.repeats = (uint32_t)times - 1;
        body.call = as->frames[as->now.depth - 1].call;
        enter_body(as, body);
    }
}

static void begin_block(assembler *as, int kind) {
    as->statement.label_pending &= kind != MACRO;
    frame body = take_body(as, kind);
    if (as->now.skipped > 0) {
        return;
    }
    if (kind == MACRO) {
        define_macro(as, as->statement.label, body);
    } else {
        repeat(as, body);
    }
}

static void end_block(assembler *as, int kind) {
    frame *top = &as->frames[as->now.depth - 1];
    if (!top->is_closing) {
        wv_asm_fail(as, "'%.*s' without '%s'", SPAN(as->statement.name),
                    kind == MACRO ? "macro" : "rept");
    }
    top->is_closing = false;
    as->statement.label_pending &= kind != MACRO;
    wv_asm_skip_operand(as);
}

bool wv_asm_call_macro(assembler *as) {
    const macro *called =
        wv_names_find(&as->macros, &(wv_name){.text = as->statement.name, .any_case = true});
    if (called == NULL) {
        return false;
    }
    wv_asm_define_label(as, pc_value(as), WV_ASM_DATA);
    as->statement.shown = (int32_t)(as->now.here.pc & 0xFFFF);
    frame body = called->body;
    bool is_outermost = as->statement.call_line == 0;
    body.call_file = is_outermost ? as->statement.file : as->statement.call_file;
    body.call_line = is_outermost ? as->statement.line : as->statement.call_line;
    body.call = wv_asm_read_arguments(as, called->name.text);
    enter_body(as, body);
    return true;
}

const directive wv_asm_macro_directives[] = {
    {"macro", begin_block, MACRO, EITHER, OWNS_LABEL | CONDITIONAL},
    {"macr", begin_block, MACRO, LWASM, OWNS_LABEL | CONDITIONAL},
    {"endm", end_block, MACRO, EITHER, OWNS_LABEL | CONDITIONAL},
    {"rept", begin_block, REPEAT, NEITHER, OWNS_LABEL | IN_STRUCT},
    {"endr", end_block, REPEAT, NEITHER, IN_STRUCT},
    {0},
};
