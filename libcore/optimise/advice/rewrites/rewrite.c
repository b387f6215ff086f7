// Writes the new instructions of a match in the source's own words, and works out what they save.
#include "optimise/advice/rewrites/rules.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// An operand, with enough of its encoding to price it.
typedef struct operand {
    const char *text;
    wv_mode mode;
    int cycles, size; // that it adds to its opcode, if it is indexed or a list
} operand;

// Whether text keeps its meaning as one term of a sum or a product.
static bool is_one_term(const char *text) {
    for (const char *at = text; *at != '\0'; at++) {
        if (!isalnum((unsigned char)*at) && strchr("_.$@", *at) == NULL) {
            return false;
        }
    }
    return true;
}

static bool is_a_sum(const char *text) {
    return strpbrk(text, "/\\%&|^!<>=~?'\"") == NULL;
}

static number read_term(const match *found, const char **at) {
    if (isupper(**at)) {
        return wv_number_of(found->program, found->bound[*(*at)++ - 'A']);
    }
    char *end;
    number term = {"", (int32_t)strtol(*at, &end, 10), true};
    term.text = wv_pool_copy(found->program->pool, *at, (size_t)(end - *at));
    *at = end;
    return term;
}

// A symbol's value as it is, before it was cut to a byte.
static bool is_unsigned_byte(const match *found, char letter, number byte) {
    const node *from = isupper(letter) ? found->bound[letter - 'A'] : NULL;
    return byte.is_literal || from == NULL ||
           (is_one_term(byte.text) && from->references->value == byte.value);
}

static bool join_bytes(const match *found, const char *at, number *word) {
    const char *letters = at;
    number high = read_term(found, &at);
    at++;
    number low = read_term(found, &at);
    wv_pool *pool = found->program->pool;
    *word = (number){NULL, high.value << 8 | low.value, false};
    if (high.is_literal && high.value == 0) {
        bool is_plain = !low.is_literal || is_one_term(low.text);
        word->text = is_plain ? low.text : wv_pool_print(pool, "%d", (int)low.value);
    } else if (!high.is_literal || !low.is_literal) {
        const char *upper =
            high.is_literal ? wv_pool_print(pool, "%d", (int)high.value) : high.text;
        const char *lower = low.is_literal ? wv_pool_print(pool, "%d", (int)low.value) : low.text;
        word->text = wv_pool_print(pool, "%s*256+%s", upper, lower);
    } else if (isdigit(high.text[0]) && isdigit(low.text[0])) {
        word->text = wv_pool_print(pool, "%d*256+%d", (int)high.value, (int)low.value);
    } else {
        word->text = wv_pool_print(pool, "$%04X", (unsigned)word->value);
    }
    return is_unsigned_byte(found, letters[0], high) && is_unsigned_byte(found, letters[2], low);
}

// K, -K, K+J, K+1 and the like. A sum of plain numbers is worked out.
static bool evaluate(const match *found, const char *at, bool is_offset, number *sum) {
    wv_pool *pool = found->program->pool;
    if (strchr(at, ':') != NULL) {
        return join_bytes(found, at, sum);
    }
    bool is_negated = *at == '-';
    at += is_negated;
    *sum = *at != '\0' ? read_term(found, &at) : (number){"", 0, true};
    bool is_hex = sum->text[0] == '$', is_reworked = is_negated || *at == '+';
    if (is_negated) {
        if (!is_a_sum(sum->text)) {
            return false;
        }
        sum->value = -sum->value;
        sum->text = wv_pool_print(pool, is_one_term(sum->text) ? "-%s" : "-(%s)", sum->text);
    }
    if (*at++ == '+') {
        number more = read_term(found, &at);
        if (sum->is_literal && sum->value == 0) {
            *sum = more;
        } else if (!more.is_literal || more.value != 0) {
            bool is_plain = (sum->is_literal && more.is_literal) ||
                            (is_a_sum(sum->text) && is_a_sum(more.text));
            if (!is_plain) {
                return false;
            }
            sum->text =
                wv_pool_print(pool, "%s%s%s", sum->text, more.text[0] == '-' ? "" : "+", more.text);
            sum->value += more.value;
            sum->is_literal &= more.is_literal;
        }
    }
    if (!sum->is_literal && (sum->value > UINT16_MAX || sum->value < INT16_MIN)) {
        return false;
    }
    int32_t wrapped = ((sum->value & UINT16_MAX) ^ 0x8000) - 0x8000;
    if (sum->is_literal && (is_reworked || (is_offset && wrapped != sum->value))) {
        sum->value = is_offset ? wrapped : sum->value & UINT16_MAX;
        sum->text = wv_pool_print(pool, is_hex && sum->value > 0 ? "$%X" : "%d", (int)sum->value);
    }
    return true;
}

static operand copy_operand(const node *from) {
    int opcode_size = from->opcode->code > UINT8_MAX ? 2 : 1;
    return (operand){from->said->operand, from->op.mode,
                     wv_cycles_once(from) - from->opcode->cycles, from->op.size - opcode_size};
}

static operand list_operand(const match *found, const form *wanted, const node *like) {
    const node *pushed = found->bound['P' - 'A'], *more = found->bound['Q' - 'A'];
    bool with_pc = strstr(wanted->operand, "pc") != NULL;
    wv_register_set list = pushed->op.source | (more != NULL ? more->op.source : 0);
    const char *text =
        more != NULL ? wv_in_case(found->program, like, wv_list_text(found->program, list, false))
                     : wv_pool_print(found->program->pool, "%s%s", pushed->said->operand,
                                     wv_in_case(found->program, like, ",pc"));
    if (text[0] == '#') {
        text = wv_in_case(found->program, like, wv_list_text(found->program, list, with_pc));
    }
    return (operand){text, WV_MODE_STACK_S, wv_stack_position(list, 0) + (with_pc ? 2 : 0), 1};
}

static operand indexed_operand(const match *found, const form *wanted, const node *like,
                               number offset) {
    const char *suffix = wv_in_case(found->program, like, wanted->suffix);
    const char *digits = offset.is_literal && offset.value == 0 ? "" : offset.text;
    operand made = {wv_pool_print(found->program->pool, "%s%s", digits, suffix), WV_MODE_INDEXED,
                    wv_offset_cycles(offset.value), 1 + wv_offset_size(offset.value)};
    if (wanted->step != 0) {
        made.cycles = 1 + abs(wanted->step);
    } else if (wanted->offset != 0) {
        made.cycles = wanted->offset == WV_REGISTER_D ? 4 : 1;
    }
    made.cycles += wanted->is_indirect ? 3 : 0;
    return made;
}

static bool make_operand(const match *found, const form *wanted, const node *like, operand *made) {
    const code *program = found->program;
    number sum;
    if (!evaluate(found, wanted->number, wanted->kind == FORM_INDEXED, &sum)) {
        return false;
    }
    const char *name = wanted->operand;
    switch (wanted->kind) {
    case FORM_WHOLE:
        *made =
            *name == 'P'
                ? list_operand(found, wanted, like)
                : copy_operand((name[1] == '+' ? found->bound_after : found->bound)[*name - 'A']);
        break;
    case FORM_IMMEDIATE:
        *made = (operand){wv_pool_print(program->pool, "#%s", sum.text), WV_MODE_IMMEDIATE8, 0, 1};
        break;
    case FORM_INDEXED:
        *made = indexed_operand(found, wanted, like, sum);
        break;
    case FORM_ADDRESS: {
        // The old instruction did not depend on DP, whatever the assembler takes it to be.
        int page = like->line->has_dp ? like->line->dp : 0;
        bool may_be_direct = abs((sum.value >> 8) - page) <= 1;
        *made = (operand){wv_pool_print(program->pool, "%s%s", may_be_direct ? ">" : "", sum.text),
                          WV_MODE_EXTENDED, 0, 2};
        break;
    }
    case FORM_REGISTERS:
        *made = (operand){wv_in_case(program, like, name), WV_MODE_PAIR,
                          wanted->second == 0 ? wv_stack_position(wanted->first, 0) : 0, 1};
        break;
    default:
        *made = (operand){"", WV_MODE_INHERENT, 0, 0};
        break;
    }
    return true;
}

static bool is_branch(wv_mode mode) {
    return mode == WV_MODE_RELATIVE8 || mode == WV_MODE_RELATIVE16;
}

// The mnemonic decides the width of a number or a branch, and so the operand's size.
static const wv_opcode *find_opcode(const char *mnemonic, operand *used) {
    for (const wv_opcode *each = wv_opcodes; each < wv_opcodes + wv_opcode_count; each++) {
        if (each->mnemonic[0] != mnemonic[0] || strcmp(each->mnemonic, mnemonic) != 0) {
            continue;
        }
        if (is_branch(each->mode) || (each->mode == WV_MODE_EXTENDED && is_branch(used->mode)) ||
            (each->mode == WV_MODE_IMMEDIATE16 && used->mode == WV_MODE_IMMEDIATE8)) {
            used->size = each->mode == WV_MODE_RELATIVE8 ? 1 : 2;
            return each;
        }
        if (each->mode == used->mode || each->mode >= WV_MODE_PAIR) {
            return each;
        }
    }
    return NULL;
}

// BHS and BLO say what was meant better than BCC and BCS, where the author used them.
static const char *in_same_terms(const match *found, const node *old, const char *mnemonic) {
    size_t size = strlen(mnemonic);
    bool tests_carry = strstr("lbcc lbcs", mnemonic) != NULL && size >= 3;
    if (!tests_carry || strpbrk(old->said->mnemonic, "cC") != NULL) {
        return mnemonic;
    }
    return wv_pool_print(found->program->pool, "%.*s%s", (int)size - 2, mnemonic,
                         mnemonic[size - 1] == 'c' ? "hs" : "lo");
}

static bool add_statement(const match *found, const form *wanted, const node *old, patch *into,
                          proposal *result) {
    const char *mnemonic = wanted->mnemonic[0] == '_' ? old->opcode->mnemonic : wanted->mnemonic;
    operand made;
    const wv_opcode *opcode =
        make_operand(found, wanted, old, &made) ? find_opcode(mnemonic, &made) : NULL;
    if (opcode == NULL) {
        return false;
    }
    wv_patch_add(found->program, into, old, in_same_terms(found, old, mnemonic), made.text);
    if (wanted->mnemonic[0] == '_') {
        into->statements.items[into->statements.count - 1].mnemonic = old->said->mnemonic;
    }
    sighting *seen = &into->statements.items[into->statements.count - 1].seen;
    if (old == found->bound['E' - 'A']) {
        seen->taken = seen->runs - seen->taken;
    }
    for (const node *each = found->nodes[0]; each <= found->last; each++) {
        seen->marks |= each->marks & (SEEN_FRESH | SEEN_ON_SCREEN);
    }
    seen->has_range &= wanted->kind == FORM_WHOLE && found->pattern->length == 1;
    result->cycles -= (int64_t)seen->runs * (opcode->cycles + made.cycles) +
                      (int64_t)seen->taken * wv_opcode_extra_cycles(opcode);
    result->bytes -= (opcode->code > UINT8_MAX ? 2 : 1) + made.size;
    return true;
}

// An instruction that stays, but that control from here no longer passes through.
static void bypass(const match *found, const node *skipped, proposal *result) {
    const node *from = found->nodes[0];
    uint64_t times =
        from->op.flow == WV_FLOW_BRANCH ? from->said->seen.taken : from->said->seen.runs;
    result->cycles += (int64_t)times * wv_cycles_once(skipped);
}

bool wv_rewrite(const match *found, proposal *result) {
    const code *program = found->program;
    const pattern *used = found->pattern;
    for (int i = 0; i < used->length; i++) {
        const node *old = found->nodes[i];
        if (used->to[i].mnemonic[0] == '=') {
            const node *end = used->from[i].mnemonic[0] == '.' ? found->nodes[i + 1] : old + 1;
            for (const node *kept = old; kept < end; kept++) {
                wv_patch_keep(program, result, index_of(program, kept));
            }
            if (used->from[i].may_have_label) {
                bypass(found, old, result);
            }
            continue;
        }
        result->cycles += wv_cycles_spent(old);
        result->bytes += old->op.size;
        patch *into = wv_patch_replace(program, result, index_of(program, old));
        for (const form *wanted = &used->to[i]; wanted != NULL && wanted->mnemonic[0] != '-';
             wanted = wanted->also) {
            if (!add_statement(found, wanted, old, into, result)) {
                return false;
            }
        }
    }
    if (strncmp(used->given, "L:", 2) == 0) {
        bypass(found, &program->nodes[found->nodes[0]->target], result);
    }
    return true;
}
