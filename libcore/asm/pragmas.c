// lwasm's pragmas.
#include "asm/assembler.h"

enum {
    PUSH_PRAGMA,
    POP_PRAGMA,
};

typedef struct setting {
    uint32_t flag; // 0 if there is no such pragma
    bool on;
} setting;

// "no" before any of these names means its opposite. A row's names take one flag after another.
static const struct {
    const char *names;
    setting setting;
} known[] = {
    {"autobranchlength", {PRAGMA_AUTO_BRANCH_LENGTH, true}},
    {"cescapes", {PRAGMA_C_ESCAPES, true}},
    {"condundefzero", {PRAGMA_UNDEFINED_IS_ZERO, true}},
    {"dollarnotlocal", {PRAGMA_DOLLAR_NOT_LOCAL, true}},
    {"dollarlocal", {PRAGMA_DOLLAR_NOT_LOCAL, false}},
    {"forwardrefmax", {PRAGMA_FORWARD_IS_LONG, true}},
    {"index0tonone", {PRAGMA_KEEP_ZERO_OFFSET, false}},
    {"m80ext", {PRAGMA_MACRO_80C, true}},
    {"newsource", {PRAGMA_NEW_SOURCE, true}},
    {"oldsource", {PRAGMA_NEW_SOURCE, false}},
    {"output", {PRAGMA_NO_OUTPUT, false}},
    {"pcaspcr", {PRAGMA_PC_AS_PCR, true}},
    {"shadow", {PRAGMA_SHADOW, true}},
    {"symbolnocase", {PRAGMA_ANY_CASE, true}},
    {"symbolcase", {PRAGMA_ANY_CASE, false}},
    {"6809conv", {PRAGMA_CONVENIENCE, true}},
    {"6809", {PRAGMA_6309, false}},
    {"6309", {PRAGMA_6309, true}},
    {"qrts", {PRAGMA_QUICK_RETURN, true}},
    {"expandcond list", {FIRST_IDLE_PRAGMA, false}},
    {"6309conv 6800compat c cc cd ct emuext export importundefexport operandsizewarning testmode "
     "undefextern",
     {FIRST_IDLE_PRAGMA << 2, true}},
};

static bool look_up(wv_span name, setting *found) {
    bool is_negated = span_size(name) > 2 && span_is((wv_span){name.start, name.start + 2}, "no");
    name.start += is_negated ? 2 : 0;
    for (size_t i = 0; i < WV_COUNT_OF(known); i++) {
        const char *names = known[i].names;
        uint32_t flag = known[i].setting.flag;
        for (wv_span word; next_word(&names, &word); flag <<= 1) {
            if (spans_match(word, name)) {
                *found = (setting){flag, known[i].setting.on != is_negated};
                return true;
            }
        }
    }
    *found = (setting){0};
    return false;
}

static setting next_setting(assembler *as, bool strict) {
    wv_span name = field_at(as->at, ",");
    as->at = name.end;
    setting found;
    if (!look_up(name, &found) && strict) {
        wv_asm_fail(as, "unknown pragma '%.*s'", SPAN(name));
    }
    return found;
}

static void apply(assembler *as, setting change) {
    as->now.pragmas = change.on ? as->now.pragmas | change.flag : as->now.pragmas & ~change.flag;
}

void wv_asm_start_pragmas(assembler *as) {
    bool is_exact = as->options->dialect == WV_DIALECT_LWASM;
    as->now.pragmas = PRAGMA_FORWARD_IS_LONG | (is_exact ? 0 : PRAGMA_SHORTEST);
}

void wv_asm_set_pragmas(assembler *as, int strict) {
    do {
        setting change = next_setting(as, strict);
        apply(as, change);
        if (change.flag == PRAGMA_FORWARD_IS_LONG) {
            apply(as, (setting){PRAGMA_SHORTEST, false});
        }
    } while (accept(as, ','));
}

// asm6809 ignores `opt`, and lwasm ignores the names that it does not know. That makes it the
// place to say whose source this is.
static void set_options(assembler *as, int variant) {
    (void)variant;
    wv_span first = field_at(as->at, ",");
    if (span_is(first, "lwasm") || span_is(first, "asm6809")) {
        wv_asm_name_tool(as, span_is(first, "lwasm") ? LWASM : ASM6809);
    }
    uint32_t before = as->now.pragmas;
    if (as->reading == LWASM) {
        wv_asm_set_pragmas(as, false);
    }
    if ((before ^ as->now.pragmas) % FIRST_IDLE_PRAGMA != 0) {
        wv_asm_doubt(as, "'opt' sets pragmas for lwasm, and does nothing for asm6809");
    }
    wv_asm_skip_operand(as);
}

bool wv_asm_pragma_holds(assembler *as, wv_span name) {
    setting wanted;
    if (!look_up(name, &wanted)) {
        wv_asm_fail(as, "unknown pragma '%.*s'", SPAN(name));
    }
    return has_pragma(as, wanted.flag) == wanted.on;
}

// Each pragma's saved states are the bits of one word, below its highest 1.
static void save_or_restore(assembler *as, int action) {
    do {
        uint32_t flag = next_setting(as, false).flag;
        for (unsigned bit = 0; bit < PRAGMA_COUNT; bit++) {
            uint64_t *stack = &as->now.pragma_stacks[bit];
            if (flag == 1U << bit && action == PUSH_PRAGMA) {
                *stack = (*stack > 0 ? *stack : 1) << 1 | has_pragma(as, flag);
            } else if (flag == 1U << bit && *stack > 1) {
                apply(as, (setting){flag, (*stack & 1) != 0});
                *stack >>= 1;
            }
        }
    } while (accept(as, ','));
}

const directive wv_asm_pragma_directives[] = {
    {"pragma", wv_asm_set_pragmas, true, LWASM, IN_STRUCT},
    {"*pragma **pragma", wv_asm_set_pragmas, false, LWASM, IN_STRUCT},
    {"opt", set_options, 0, EITHER, IN_STRUCT},
    {"*pragmapush", save_or_restore, PUSH_PRAGMA, LWASM, IN_STRUCT},
    {"*pragmapop", save_or_restore, POP_PRAGMA, LWASM, IN_STRUCT},
    {0},
};
