// Where an operand ends. For lwasm that is at the first space, and the rest is a comment; asm6809
// passes over spaces.
#include "asm/assembler.h"

// Passes spaces where the operand cannot be over, as after a comma.
void wv_asm_skip_gap(assembler *as) {
    if (is_space(*as->at)) {
        if (!as->statement.allows_spaces) {
            wv_asm_only_in(as, ASM6809);
        }
        as->at = skip_spaces(as->at);
    }
}

static const char *skip_term(const assembler *as, const char *at) {
    at += strspn(at, " \t(-~");
    const char *end = wv_asm_symbol_at(as, at + (*at == '$' || *at == '%')).end;
    if (*at == '\'' && at[1] != '\0') {
        end = at + 2 + (at[2] == '\'');
    } else if (*at == '*') {
        end = at + 1;
    }
    return end == at ? NULL : end + strspn(end, " \t)]");
}

// Whether all of what lwasm would call a comment reads as more of the operand.
static bool reads_as_operand(const assembler *as, const char *at) {
    while (at != NULL && !ends_statement(*at)) {
        size_t size = *at == ',' ? 1 : wv_asm_operator_size(at);
        at = size > 0 ? skip_term(as, at + size) : NULL;
    }
    return at != NULL;
}

// After a term: passes any spaces, if more of the operand may follow them.
bool wv_asm_operand_continues(assembler *as) {
    if (!is_space(*as->at)) {
        return true;
    }
    const char *next = skip_spaces(as->at);
    if (ends_statement(*next)) {
        return false;
    }
    if (!as->statement.allows_spaces) {
        bool in_comment_column = next - as->at > 1 || *as->at == '\t';
        if (as->parentheses == 0 && (in_comment_column || !reads_as_operand(as, next))) {
            return false;
        }
        if (as->parentheses == 0 && !as->is_mixed) {
            as->has_hint = true;
            return false;
        }
        wv_asm_only_in(as, ASM6809);
        as->statement.allows_spaces = true;
    }
    if (is_word_character(*next)) {
        return false;
    }
    as->at = next;
    return true;
}

// Takes punctuation that more must follow, with the spaces around it.
bool wv_asm_accept(assembler *as, char c) {
    if (*skip_spaces(as->at) != c || !wv_asm_operand_continues(as)) {
        return false;
    }
    as->at++;
    wv_asm_skip_gap(as);
    return true;
}

void wv_asm_end_operand(assembler *as) {
    if (!ends_field(*as->at) && !is_space(as->at[-1])) {
        wv_asm_expected(as, "the end of the operand");
    }
    const char *rest = skip_spaces(as->at);
    if (*as->at == ' ' && rest == as->at + 1 && !ends_statement(*rest) && *rest != '*' &&
        as->options->dialect == WV_DIALECT_AUTO && reads_as_operand(as, rest)) {
        wv_asm_warn(as, "'%s' is a comment, because lwasm ends an operand at a space", rest);
    }
}

void wv_asm_skip_operand(assembler *as) {
    as->at += strlen(as->at);
}
