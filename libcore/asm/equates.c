// The directives that define and declare symbols.
#include "asm/assembler.h"

// An `equ` that needs a symbol from further on.
typedef struct deferred {
    symbol *symbol;
    const char *operand;
    bool allows_spaces;
    int64_t pc;
    uint32_t scope, pragmas;
} deferred;

static void go_to(assembler *as, const deferred *place) {
    as->at = place->operand;
    as->statement.allows_spaces = place->allows_spaces;
    as->statement.pc = place->pc;
    as->now.scope = place->scope;
    as->now.pragmas = place->pragmas;
}

void wv_asm_predefine(assembler *as, const char *definition) {
    wv_span name = {definition, definition + strcspn(definition, "=")};
    as->statement = (statement){.text = definition, .allows_spaces = true};
    as->at = *name.end == '=' ? name.end + 1 : "1";
    value meaning = wv_asm_is_symbol(as, name) ? wv_asm_expression(as) : (value){0};
    if (!wv_asm_is_symbol(as, name) || *as->at != '\0') {
        wv_asm_fail(as, "expected NAME or NAME=VALUE");
    }
    wv_asm_define_variable(as, name, meaning);
}

static void require_label(assembler *as) {
    if (!as->statement.label_pending) {
        wv_asm_fail(as, "'%.*s' needs a label, at the start of the line", SPAN(as->statement.name));
    }
}

static void equate(assembler *as, int variant) {
    (void)variant;
    statement *line = &as->statement;
    require_label(as);
    // lwasm works out only the symbols that are used, and its users' sources rely on that.
    line->may_be_undefined = as->reading == LWASM && (!as->is_mixed || as->has_syntax_of[LWASM]);
    const char *operand = as->at;
    value meaning = wv_asm_expression(as);
    wv_asm_define_label(as, meaning, WV_ASM_CONSTANT);
    bool is_late = line->has_unset_variable && as->reading == LWASM;
    if ((is_late || (meaning.ready > as->now.statements && !line->depends_on_place)) &&
        !line->has_error && !line->is_built_in && wv_asm_is_symbol(as, line->label)) {
        deferred later = {wv_asm_symbol_named(as, line->label),
                          operand,
                          line->allows_spaces,
                          as->now.here.pc,
                          as->now.scope,
                          as->now.pragmas};
        *PUSH(as, as->deferred, deferred) = later;
        later.symbol->late = is_late ? (uint32_t)ITEM_COUNT(as->deferred, deferred) : 0;
        if (is_late && line->has_set_variable) {
            wv_asm_warn(as, "this mixes variables that are set with ones that are not, so its "
                            "value may not be lwasm's; set them all first");
        }
    }
}

// Where an `equ` came before the first `set` of a variable in it, lwasm works it out at each use.
value wv_asm_late_value(assembler *as, const symbol *entry) {
    if (entry->late > ITEM_COUNT(as->deferred, deferred) ||
        ITEMS(as->deferred, deferred)[entry->late - 1].symbol != entry) {
        return entry->value;
    }
    deferred own = ITEMS(as->deferred, deferred)[entry->late - 1];
    statement *line = &as->statement;
    deferred user = {NULL, as->at, line->allows_spaces, line->pc, as->now.scope, as->now.pragmas};
    unsigned parentheses = as->parentheses;
    if (++as->expression_depth > MAX_EXPRESSION_DEPTH) {
        wv_asm_fail(as, "'%.*s' is defined through too many other symbols", SPAN(entry->name.text));
    }
    as->parentheses = 0;
    go_to(as, &own);
    wv_asm_charge(as, strlen(own.operand));
    value meaning = wv_asm_expression(as);
    go_to(as, &user);
    as->parentheses = parentheses;
    as->expression_depth--;
    if (meaning.number != entry->value.number) {
        wv_asm_doubt(as,
                     "an 'equ' of a variable that is set later has the present value for lwasm, "
                     "and the last for asm6809");
    }
    return meaning;
}

// After a pass, and backwards: a chain of `equ`s that each need the next would otherwise take a
// pass for every link.
void wv_asm_revisit_equates(assembler *as) {
    const pass_state finished = as->now;
    size_t diagnostics = as->diagnostics.size;
    as->in_condition = false;
    for (size_t i = ITEM_COUNT(as->deferred, deferred); i-- > 0;) {
        const deferred *each = &ITEMS(as->deferred, deferred)[i];
        as->statement = (statement){.has_error = true};
        go_to(as, each);
        value meaning = wv_asm_expression(as);
        if (meaning.type != VALUE_STRING && !as->statement.depends_on_place) {
            each->symbol->value = meaning;
        }
    }
    as->diagnostics.size = diagnostics;
    as->now = finished;
}

static void set_variable(assembler *as, int variant) {
    (void)variant;
    statement *line = &as->statement;
    require_label(as);
    value meaning = wv_asm_expression(as);
    if (!wv_asm_is_symbol(as, line->label)) {
        wv_asm_define_label(as, meaning, WV_ASM_CONSTANT);
        return;
    }
    line->label_pending = false;
    line->shown = (int32_t)(meaning.number & 0xFFFF);
    wv_asm_define_variable(as, line->label, meaning);
}

// With everything in one source, there is nothing to export, and an import must be defined here.
static void declare(assembler *as, int is_import) {
    wv_span name = as->statement.label_pending ? as->statement.label : field_at(as->at, ",");
    as->statement.label_pending = false;
    wv_asm_skip_operand(as);
    if (is_import && !wv_asm_is_ever_defined(as, name) && as->pass > 1) {
        wv_asm_error(as, "importing '%.*s' needs a linker: include the file that defines it",
                     SPAN(name));
    }
}

const directive wv_asm_equate_directives[] = {
    {"equ", equate, 0, EITHER, OWNS_LABEL | IN_STRUCT},
    {"=", equate, 0, LWASM, OWNS_LABEL | IN_STRUCT},
    {"set", set_variable, 0, EITHER, OWNS_LABEL | IN_STRUCT},
    {"export", declare, false, EITHER, OWNS_LABEL},
    {".globl extdep", declare, false, LWASM, OWNS_LABEL},
    {"import extern external", declare, true, LWASM, OWNS_LABEL},
    {0},
};
