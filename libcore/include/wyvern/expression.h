// The one expression language, for conditions, watched values and places. docs/debugging.md has it
// in full: numbers, symbols, registers, C's operators, [PLACE] for a byte and [PLACE].w for a word.
//
//     int64_t value;
//     if (wv_evaluate(symbols, target, "[score].w + 2*a", &value, &error) != WV_OK) { ... }
//
// Arithmetic is in 64 signed bits, and wraps. Registers and memory read as unsigned, and reading
// them has no side effect.
#ifndef WYVERN_EXPRESSION_H
#define WYVERN_EXPRESSION_H

#include <wyvern/symbols.h>
#include <wyvern/target.h>

typedef struct wv_expression wv_expression;

enum { WV_MAX_EXPRESSION = 1000 }; // bytes of text

// Names are looked up now, so `symbols`, which may be NULL, need not outlast the expression. A
// mistake is WV_ERROR_INPUT. The caller owns the result.
WV_API wv_status wv_expression_parse(const wv_symbols *symbols, const char *text,
                                     wv_expression **expression, wv_error *error);

// The function of C whose parameters and local variables an expression may name. Unlike a symbol,
// such a name stands for the variable's value, unless that is an array or a structure.
typedef struct wv_scope {
    const wv_source_line *line; // in the function; may be NULL
    bool is_outer;              // it has called another, so its frame is not at U
    uint16_t frame;             // if it is outer
} wv_scope;

// That of the code at PC. Either argument may be NULL.
WV_API wv_scope wv_scope_at_pc(const wv_symbols *symbols, const wv_target *target);

WV_API wv_status wv_expression_parse_in(const wv_symbols *symbols, wv_scope scope, const char *text,
                                        wv_expression **expression, wv_error *error);
WV_API void wv_expression_destroy(wv_expression *expression);

// A division by zero is WV_ERROR_INPUT, as is a register or memory when `target` is NULL.
WV_API wv_status wv_expression_evaluate(const wv_expression *expression, const wv_target *target,
                                        int64_t *value, wv_error *error);

// The size in bytes of the register or memory that the whole expression stands for, such as 2 for
// "x" or "[score].w". 0 for anything else, which cannot be assigned to.
WV_API unsigned wv_expression_size(const wv_expression *expression);

// Sets that register or memory. A value that fits it neither signed nor unsigned, or memory that is
// ROM, is WV_ERROR_INPUT and changes nothing.
WV_API wv_status wv_expression_assign(const wv_expression *expression, wv_target *target,
                                      int64_t value, wv_error *error);

// Parses and evaluates in one call, in the scope of PC.
WV_API wv_status wv_evaluate(const wv_symbols *symbols, const wv_target *target, const char *text,
                             int64_t *value, wv_error *error);

#endif
