// Chooses whose meaning a source gets: that of the tool which would take it.
//
// lwasm's reading goes first, and notes each line that asm6809 might read otherwise. Most sources
// have no such line, or soon show themselves to be one tool's, and are assembled only once.
#include "asm/assembler.h"

void wv_asm_only_in(assembler *as, tool owner) {
    if (as->statement.is_built_in) {
        return;
    }
    if (owner == NEITHER) {
        as->common.has_own_syntax = true;
        return;
    }
    as->has_syntax_of[owner] = true;
    as->now.rules_out_asm6809 |= owner == LWASM && !as->now.has_doubt;
    if (as->on_trial && owner != as->reading) {
        longjmp(as->escape, ESCAPE_READING);
    }
}

void wv_asm_refused_by(assembler *as, tool fussy) {
    as->now.is_refused |= as->reading == fussy && !as->statement.is_built_in;
}

// The command line's word counts for more than the source's.
void wv_asm_name_tool(assembler *as, tool named) {
    tool before = as->common.named_tool;
    if (as->options->dialect != WV_DIALECT_AUTO || before == named) {
        return;
    }
    if (before != EITHER) {
        wv_asm_fail(as, "the source has both 'opt lwasm' and 'opt asm6809'");
    }
    as->common.named_tool = named;
    longjmp(as->escape, ESCAPE_READING);
}

static bool has_assembled(const assembler *as, escape outcome) {
    return outcome == FINISHED && as->now.errors == 0;
}

static bool is_conclusive(const assembler *as, escape outcome) {
    return outcome == ESCAPE_MEMORY || outcome == ESCAPE_FATAL || has_assembled(as, outcome);
}

// For a source that did not assemble as either tool's alone: the reading with fewer errors.
static escape read_leniently(assembler *as, bool has_lwasm_syntax, bool has_asm6809_syntax) {
    as->is_mixed = has_asm6809_syntax;
    escape outcome = wv_asm_read_as(as, LWASM, false);
    if (outcome == ESCAPE_READING || is_conclusive(as, outcome) ||
        (has_lwasm_syntax && !has_asm6809_syntax)) {
        return outcome;
    }
    size_t to_beat = as->now.errors + (has_asm6809_syntax && !has_lwasm_syntax);
    outcome = wv_asm_read_as(as, ASM6809, false);
    bool is_better = outcome == FINISHED && as->now.errors < to_beat &&
                     (has_asm6809_syntax || !as->now.has_faulty_operand);
    return is_better || outcome == ESCAPE_MEMORY ? outcome : wv_asm_read_as(as, LWASM, false);
}

// lwasm would not take the source.
static escape read_without_lwasm(assembler *as, bool has_asm6809_syntax) {
    escape outcome = wv_asm_read_as(as, ASM6809, true);
    // That asm6809 cuts `lda #256` to size is no help to a source that it would not take either.
    bool is_excuse = as->now.has_faulty_operand && !as->has_syntax_of[ASM6809] &&
                     (as->now.is_refused || as->common.has_own_syntax);
    if (outcome == ESCAPE_MEMORY || (has_assembled(as, outcome) && !is_excuse)) {
        return outcome;
    }
    return read_leniently(as, outcome == ESCAPE_READING, has_asm6809_syntax);
}

// Both readings have assembled. May set `*winner`.
static escape judge(assembler *as, assembler *rival, assembler **winner) {
    if (wv_asm_same_program(as, rival)) {
        return FINISHED;
    }
    bool has_own_syntax = as->common.has_own_syntax;
    if (rival->now.is_refused && (has_own_syntax || !as->now.is_refused)) {
        return FINISHED;
    }
    if (has_own_syntax) {
        // Neither tool takes it, so spaces in an operand may be meant, if that changes nothing
        // else.
        as->is_mixed = true;
        escape outcome = wv_asm_read_as(as, LWASM, false);
        if (!has_assembled(as, outcome) || wv_asm_same_program(as, rival)) {
            return outcome;
        }
    } else if (as->now.is_refused && !rival->now.is_refused) {
        *winner = rival;
        return FINISHED;
    }
    if (setjmp(as->escape) != 0) {
        return ESCAPE_MEMORY;
    }
    wv_asm_report_ambiguity(as, rival);
    return FINISHED;
}

// lwasm's reading has assembled, with lines in doubt. It is kept while asm6809's is tried.
static escape read_both_ways(assembler **chosen) {
    assembler *as = *chosen;
    assembler *rival = wv_asm_new_assembler(as->path, as->options);
    if (rival == NULL) {
        return ESCAPE_MEMORY;
    }
    rival->common = as->common;
    rival->is_rival = true;
    escape outcome = wv_asm_read_as(rival, ASM6809, true);
    rival->common.has_own_syntax = as->common.has_own_syntax;
    as->common = rival->common;
    if (has_assembled(rival, outcome)) {
        outcome = judge(as, rival, chosen);
    } else if (outcome != ESCAPE_MEMORY) {
        outcome = FINISHED;
    }
    wv_asm_free_reading(*chosen == rival ? as : rival);
    return outcome;
}

static escape read_unnamed(assembler **chosen) {
    assembler *as = *chosen;
    escape outcome = wv_asm_read_as(as, LWASM, true);
    if (outcome == ESCAPE_MEMORY || as->common.named_tool != EITHER) {
        return outcome;
    }
    if (has_assembled(as, outcome)) {
        bool may_be_asm6809s =
            !as->now.rules_out_asm6809 && (!as->common.has_own_syntax || as->common.has_hint);
        return may_be_asm6809s && wv_asm_is_in_doubt(as) ? read_both_ways(chosen) : outcome;
    }
    if (outcome == ESCAPE_FATAL && !as->now.has_doubt) {
        return outcome;
    }
    return read_without_lwasm(as, outcome == ESCAPE_READING);
}

// May put another assembler in the place of `*chosen`.
escape wv_asm_choose_reading(assembler **chosen) {
    escape outcome = read_unnamed(chosen);
    assembler *as = *chosen;
    tool named = as->common.named_tool;
    if (named == EITHER || outcome == ESCAPE_MEMORY) {
        return outcome;
    }
    as->is_mixed = false;
    outcome = wv_asm_read_as(as, named, named == LWASM);
    as->is_mixed = outcome == ESCAPE_READING;
    return as->is_mixed ? wv_asm_read_as(as, named, false) : outcome;
}
