// An expression as a tree of nodes in one array.
#ifndef WV_DEBUG_EXPRESSION_TREE_H
#define WV_DEBUG_EXPRESSION_TREE_H

#include <wyvern/expression.h>
#include <wyvern/place.h>

typedef enum wv_node_kind {
    WV_NODE_NUMBER,
    WV_NODE_REGISTER,
    WV_NODE_BYTE,
    WV_NODE_WORD,
    WV_NODE_NEGATE,
    WV_NODE_INVERT,
    WV_NODE_NOT,
    WV_NODE_CHOOSE, // ? :
    WV_NODE_OR_ELSE,
    WV_NODE_AND_THEN,
    WV_NODE_OR,
    WV_NODE_XOR,
    WV_NODE_AND,
    WV_NODE_EQUAL,
    WV_NODE_UNEQUAL,
    WV_NODE_LESS,
    WV_NODE_AT_MOST,
    WV_NODE_MORE,
    WV_NODE_AT_LEAST,
    WV_NODE_SHIFT_LEFT,
    WV_NODE_SHIFT_RIGHT,
    WV_NODE_ADD,
    WV_NODE_SUBTRACT,
    WV_NODE_MULTIPLY,
    WV_NODE_DIVIDE,
    WV_NODE_REMAINDER,
} wv_node_kind;

// Those of 8 bits, those of 16, and then the clocks, which are read only and always need their %.
typedef enum wv_register_name {
    WV_REGISTER_A,
    WV_REGISTER_B,
    WV_REGISTER_DP,
    WV_REGISTER_CC,
    WV_REGISTER_D,
    WV_REGISTER_X,
    WV_REGISTER_Y,
    WV_REGISTER_U,
    WV_REGISTER_S,
    WV_REGISTER_PC,
    WV_REGISTER_CYCLES,
    WV_REGISTER_LINE,
    WV_REGISTER_COUNT,
} wv_register_name;

typedef struct wv_node {
    wv_node_kind kind;
    uint16_t operands[3]; // indexes of earlier nodes; for a symbol, its name's offset and length
    int64_t value;        // a number, a wv_register_name, or for memory whether it is signed
} wv_node;

struct wv_expression {
    size_t root;
    wv_node nodes[];
};

// As wv_expression_parse, but a register needs its %. `origin`
// gets the label or line that the expression starts with, if it does.
wv_status wv_expression_parse_place(const wv_symbols *symbols, const char *text,
                                    wv_expression **expression, wv_site *origin, wv_error *error);

// As wv_expression_parse_in, but the name of a byte or word variable, by itself, stands for what it
// holds. `target` may be NULL.
wv_status wv_expression_parse_contents(const wv_symbols *symbols, const wv_target *target,
                                       wv_scope scope, const char *text, wv_expression **expression,
                                       wv_error *error);

// Finds a symbol that is tested by itself or against a number, which is the same every time: the
// user meant what is stored there. Returns its node, or NULL.
const wv_node *wv_expression_idle_symbol(const wv_expression *expression);

// Looks up a symbol or a FILE:LINE. WV_ERROR_INPUT if there is no such thing, and WV_ERROR_ARGUMENT
// if the name is known but will not do.
wv_status wv_look_up_name(const wv_symbols *symbols, const char *name, wv_site *site,
                          wv_error *error);

#endif
