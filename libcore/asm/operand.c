// Where an operand ends. For lwasm that is at the first space, and the rest is a comment; asm6809
// passes over spaces.
#include "asm/assembler.h"

// lwasm's comment starts here, but asm6809 would read on.
void wv_asm_doubt_gap(assembler *as, bool looks_meant) {
    as->common.has_hint |= looks_meant;
    wv_asm_doubt(as, "a space ends the operand for lwasm, but not for asm6809");
}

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

// Whether what follows an operand is a remark in lwasm's manner, such as `* the count`. asm6809
// refuses it, but that is no reason to read the other lines as lwasm does.
static bool is_remark(assembler *as, const char *next, bool in_comment_column) {
    size_t size = wv_asm_operator_size(next);
    if (size == 0 || as->reading != ASM6809 || as->options->dialect != WV_DIALECT_AUTO ||
        as->parentheses > 0 || as->statement.line == 0) {
        return false;
    }
    bool could_be_operand = reads_as_operand(as, next);
    const char *after = skip_spaces(next + size);
    wv_span word = wv_asm_symbol_at(as, after);
    bool is_prose = is_letter(*after) && !(could_be_operand && !in_comment_column) &&
                    !as->in_condition && !wv_asm_is_ever_defined(as, word);
    if (is_prose && could_be_operand && !as->statement.has_remark) {
        wv_asm_warn(as, "'%s' is a comment, because '%.*s' is not defined", next, SPAN(word));
    }
    return is_prose || (*next == '*' && (*after == '*' || *after == '\0') && !could_be_operand);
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
    bool in_comment_column = next - as->at > 1 || *as->at == '\t';
    if (as->statement.has_remark || is_remark(as, next, in_comment_column)) {
        as->statement.has_remark = true;
        wv_asm_refused_by(as, ASM6809);
        return false;
    }
    if (!as->statement.allows_spaces) {
        if (as->parentheses == 0) {
            if (*next != ',' && *next != '?' && wv_asm_operator_size(next) == 0) {
                return false;
            }
            bool looks_meant = !in_comment_column && reads_as_operand(as, next);
            if (!looks_meant || !as->is_mixed) {
                wv_asm_doubt_gap(as, looks_meant);
                return false;
            }
        }
        wv_asm_only_in(as, ASM6809);
        as->statement.allows_spaces = true;
    }
    if (is_word_character(*next)) {
        // asm6809 joins two names into one, which is then undefined.
        if (as->at == as->end_of_name && !is_digit(*next) &&
            !wv_asm_is_register(wv_asm_symbol_at(as, next))) {
            wv_asm_refused_by(as, ASM6809);
        }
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

// asm6809 drops what it cannot parse after an operand. That is no sign that a source is its own.
static void end_at_junk(assembler *as) {
    if (as->reading != ASM6809 || as->is_rival || strchr(",+-", *as->at) != NULL) {
        wv_asm_expected(as, "the end of the operand");
    }
    as->now.has_faulty_operand = true;
    wv_asm_warn(as, "'%s' is ignored, as asm6809 ignores it", as->at);
    wv_asm_skip_operand(as);
}

void wv_asm_end_operand(assembler *as) {
    if (!ends_field(*as->at) && !is_space(as->at[-1])) {
        end_at_junk(as);
    }
    if (*as->at == ';' && !is_space(as->at[-1])) {
        wv_asm_refused_by(as, LWASM);
    }
    const char *rest = skip_spaces(as->at);
    if (*rest == ',' || *rest == '+') {
        wv_asm_doubt_gap(as, false);
    }
    if (*as->at == ' ' && rest == as->at + 1 && !ends_statement(*rest) && *rest != '*' &&
        as->options->dialect == WV_DIALECT_AUTO && !as->statement.has_remark &&
        reads_as_operand(as, rest)) {
        wv_asm_warn(as, "'%s' is a comment, because lwasm ends an operand at a space", rest);
    }
}

void wv_asm_skip_operand(assembler *as) {
    as->at += strlen(as->at);
}
