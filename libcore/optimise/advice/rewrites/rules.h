// Rewrites of a few neighbouring instructions, as data.
//
// `from` is instructions parted by semicolons, and `to` has a part for each of them: a new
// instruction, several joined by &, - for none, or = to keep it. In both:
//
//     _      any instruction that reads, writes or jumps to memory, but not of its index register
//     b?     any conditional branch
//     ...x   up to four instructions that neither jump nor touch X
//     |rts   an instruction that may have a label, and so must be kept
//
//     O      any operand, or none        S      any that steps no register
//     I      an indexed one of those     M N    memory, by a constant address or offset
//     V      such memory, or a number    M+1    the byte after M
//     K J    a number: #K, K,x, K,pcr    K:J    two bytes as a word
//     L      where a branch goes         E      the line after the rule's last
//     T      where the jump at L goes    P Q    the registers of a push or a pull
//
// `spoils` has all that may differ afterwards: registers in lower case, and flags in upper case. A
// rule applies where none of them is in use. Every rule is run on the CPU by tests/advice/rules.c.
//
// `given` has conditions, parted by spaces:
//
//     a=0 b=K b<128   what a register is known to hold     a~b   A and B are equal
//     K<255           a plain number, and no larger
//     near            a short branch reaches       absolute   the program need not be movable
//     L:rts L:jump    what is at L                 own-stack  the callee looks at no caller's bytes
//     Q<P             Q lies below P in a push     apart      no load reads what a store just wrote
//
// `each` makes several rules of one: "r=a,b" puts a and then b for {r}, and "rq=a/b,b/a" sets two.
#ifndef WV_OPTIMISE_ADVICE_REWRITES_RULES_H
#define WV_OPTIMISE_ADVICE_REWRITES_RULES_H

#include "optimise/advice/rewrites/proposal.h"

typedef struct rule {
    const kind *kind;
    const char *from, *to, *spoils, *each, *given;
} rule;

extern const rule wv_rules[];
extern const size_t wv_rule_count;

// An instruction of a rule, taken apart.
typedef enum form_kind {
    FORM_NONE,
    FORM_WHOLE, // a capital letter that stands for the operand
    FORM_IMMEDIATE,
    FORM_INDEXED,
    FORM_PC_RELATIVE,
    FORM_ADDRESS,
    FORM_REGISTERS,
} form_kind;

typedef struct form {
    char mnemonic[8]; // or "_", "b?", "...", "=" or "-"
    const char *operand;
    form_kind kind;
    const char *number; // the part of the operand that gives one; may be empty
    const char *suffix; // what follows it
    wv_register_set base, offset, first, second; // `first` has a whole list, or the register of ...
    int step;
    bool is_indirect, may_have_label;
    const struct form *also; // after &
} form;

enum { LONGEST_RULE = 6, LONGEST_GAP = 4 };

// A rule for one choice of its `each`.
typedef struct pattern {
    const rule *rule;
    const char *text, *given;
    form from[LONGEST_RULE], to[LONGEST_RULE];
    int length;
    wv_register_set spoils;
} pattern;

typedef LIST(const pattern *) pattern_list;

typedef struct rule_book {
    pattern_list patterns;
    pattern_list *by_opcode; // as wv_opcodes: those that may start with it
} rule_book;

rule_book *wv_compile_rules(wv_pool *pool, const rule *rules, size_t count);

wv_register_set wv_register_named(char letter);

// The instructions that a pattern has matched, and what its letters stand for.
typedef struct match {
    const code *program;
    const pattern *pattern;
    const node *nodes[LONGEST_RULE]; // for a gap, its first
    const node *last;
    const node *bound['Z' - 'A' + 1], *bound_after['Z' - 'A' + 1]; // M, and M+1
} match;

// A number in an operand.
typedef struct number {
    const char *text;
    int32_t value;
    bool is_literal; // it names no symbol
} number;

number wv_number_of(const code *program, const node *here);

// Tries a pattern at a node whose registers hold `values`. True if it fits and saves cycles; the
// proposal may still have a reason against it. `trusts_symbols` lets a constant's name stand for
// its value.
bool wv_try_pattern(const code *program, const pattern *tried, int first, const value *values,
                    bool trusts_symbols, proposal *result);

// Fills in the patches and the savings. False if the new operands cannot be written.
bool wv_rewrite(const match *found, proposal *result);

#endif
