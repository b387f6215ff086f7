// From text to a tree, by precedence climbing.
#include "debug/expression/tree.h"
#include "program/words.h"
#include "support/error.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NODES_A_BYTE = 4 }; // for a local variable with a name of one letter

typedef struct parser {
    const wv_symbols *symbols;
    const char *text, *at;
    wv_scope scope;
    bool is_place;
    wv_site origin;
    wv_expression *tree;
    uint16_t count;
    wv_error *error;
    bool has_failed;
} parser;

// Each comes before any that it starts with.
static const struct binary_operator {
    const char *text;
    int precedence;
    wv_node_kind kind;
} OPERATORS[] = {
    {"||", 1, WV_NODE_OR_ELSE},  {"&&", 2, WV_NODE_AND_THEN},   {"|", 3, WV_NODE_OR},
    {"^", 4, WV_NODE_XOR},       {"&", 5, WV_NODE_AND},         {"==", 6, WV_NODE_EQUAL},
    {"!=", 6, WV_NODE_UNEQUAL},  {"<<", 8, WV_NODE_SHIFT_LEFT}, {">>", 8, WV_NODE_SHIFT_RIGHT},
    {"<=", 7, WV_NODE_AT_MOST},  {">=", 7, WV_NODE_AT_LEAST},   {"<", 7, WV_NODE_LESS},
    {">", 7, WV_NODE_MORE},      {"+", 9, WV_NODE_ADD},         {"-", 9, WV_NODE_SUBTRACT},
    {"*", 10, WV_NODE_MULTIPLY}, {"/", 10, WV_NODE_DIVIDE},     {"%", 10, WV_NODE_REMAINDER},
};

static const char *const REGISTERS[WV_REGISTER_COUNT] = {"a", "b", "dp", "cc", "d",      "x",
                                                         "y", "u", "s",  "pc", "cycles", "line"};

// The first failure is the one reported, and the rest of the text is then skipped.
static uint16_t give_up(parser *p) {
    p->has_failed = true;
    p->error = NULL;
    p->at += strlen(p->at);
    return 0;
}

static uint16_t expected(parser *p, const char *what) {
    if (*p->at == '\0') {
        wv_fail(p->error, WV_ERROR_INPUT, 0, "'%.80s' ends where %s should be", p->text, what);
    } else {
        wv_fail(p->error, WV_ERROR_INPUT, 0, "expected %s at '%.40s'%s", what, p->at,
                *p->at == '=' ? "; to compare, write ==" : "");
    }
    return give_up(p);
}

static uint16_t add(parser *p, wv_node node) {
    if (p->has_failed) {
        return 0;
    }
    p->tree->nodes[p->count] = node;
    return p->count++;
}

static void skip_blanks(parser *p) {
    p->at += strspn(p->at, " \t\r\n");
}

static bool take(parser *p, char character) {
    skip_blanks(p);
    bool is_there = *p->at == character;
    p->at += is_there;
    return is_there;
}

static bool is_alphanumeric(char character) {
    char lower = wv_to_lower(character);
    return (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9');
}

// `others` are the further characters to allow.
static const char *end_of_name(const char *at, const char *others) {
    while (*at != '\0' && (is_alphanumeric(*at) || (uint8_t)*at >= 0x80 ||
                           strchr("_.@$", *at) != NULL || strchr(others, *at) != NULL)) {
        at++;
    }
    return at;
}

static wv_register_name find_register(wv_span word) {
    wv_register_name name = 0;
    while (name < WV_REGISTER_COUNT && !wv_word_is(word, REGISTERS[name])) {
        name++;
    }
    return name;
}

static wv_status look_up(const parser *p, wv_span name, wv_site *site, wv_error *error) {
    char text[WV_MAX_EXPRESSION + 1];
    memcpy(text, name.start, wv_span_length(name));
    text[wv_span_length(name)] = '\0';
    return wv_look_up_name(p->symbols, text, site, error);
}

static uint16_t add_symbol(parser *p, wv_span name, const char *rest) {
    wv_site site;
    if (look_up(p, name, &site, p->error) != WV_OK) {
        return give_up(p);
    }
    p->at = rest;
    p->origin = p->count == 0 ? site : p->origin;
    return add(p, (wv_node){WV_NODE_NUMBER,
                            {(uint16_t)(name.start - p->text), (uint16_t)wv_span_length(name)},
                            site.address});
}

// Of two with one name, the later that has been declared by this line.
static const wv_local *find_local(const parser *p, wv_span name) {
    size_t count = 0;
    const wv_source_line *line = p->scope.line;
    const wv_local *locals = line != NULL ? wv_symbols_locals_at(p->symbols, line, &count) : NULL;
    const wv_local *found = NULL;
    for (size_t i = 0; i < count; i++) {
        if (strlen(locals[i].name) == wv_span_length(name) &&
            memcmp(locals[i].name, name.start, wv_span_length(name)) == 0 &&
            (found == NULL ||
             (locals[i].number <= line->number && locals[i].number > found->number))) {
            found = &locals[i];
        }
    }
    return found;
}

static uint16_t add_local(parser *p, const wv_local *local) {
    uint16_t frame =
        add(p, p->scope.is_outer ? (wv_node){.kind = WV_NODE_NUMBER, .value = p->scope.frame}
                                 : (wv_node){.kind = WV_NODE_REGISTER, .value = WV_REGISTER_U});
    uint16_t offset = add(p, (wv_node){.kind = WV_NODE_NUMBER, .value = local->offset});
    uint16_t address = add(p, (wv_node){.kind = WV_NODE_ADD, .operands = {frame, offset}});
    if (local->size > 2 || strchr(local->type, '[') != NULL) {
        return address;
    }
    bool is_signed = strchr(local->type, '*') == NULL && strstr(local->type, "unsigned") == NULL;
    return add(p, (wv_node){local->size == 1 ? WV_NODE_BYTE : WV_NODE_WORD, {address}, is_signed});
}

// A name may hold ?, : and /, which are operators too, so the longest that is known wins.
static uint16_t parse_name(parser *p) {
    wv_span word = {p->at, end_of_name(p->at, "")};
    wv_site site;
    for (wv_span name = {p->at, end_of_name(p->at, "?:/")}; name.end > word.end; name.end--) {
        if (end_of_name(name.end, "") == name.end &&
            look_up(p, name, &site, NULL) != WV_ERROR_INPUT) {
            return add_symbol(p, name, name.end);
        }
    }
    const wv_local *local = find_local(p, word);
    if (local != NULL) {
        p->at = word.end;
        return add_local(p, local);
    }
    wv_register_name name = find_register(word);
    if (name > WV_REGISTER_PC || p->is_place) {
        return add_symbol(p, word, word.end);
    }
    if (look_up(p, word, &site, NULL) == WV_OK &&
        strncmp(site.symbol->name, word.start, wv_span_length(word)) == 0) {
        const char *both = site.symbol->name;
        wv_fail(p->error, WV_ERROR_INPUT, 0,
                "'%s' is ambiguous; write %%%s for the register or \"%s\" for the symbol", both,
                both, both);
        return give_up(p);
    }
    p->at = word.end;
    return add(p, (wv_node){.kind = WV_NODE_REGISTER, .value = name});
}

static uint16_t parse_quoted_name(parser *p) {
    const char *end = strchr(p->at, '"');
    if (end == NULL) {
        p->at += strlen(p->at);
        return expected(p, "a closing quote");
    }
    return add_symbol(p, (wv_span){p->at, end}, end + 1);
}

// 31, $1F, 0x1F, %11111 and 0b11111; and after a %, a register.
static uint16_t parse_number(parser *p) {
    wv_span word = {p->at, end_of_name(p->at + 1, "")};
    wv_span digits = word;
    bool is_binary = wv_take_prefix(&digits, "%") || wv_take_prefix(&digits, "0b");
    wv_node node = {.kind = WV_NODE_NUMBER};
    uint64_t value;
    if (*word.start == '%' && find_register(digits) < WV_REGISTER_COUNT) {
        node = (wv_node){.kind = WV_NODE_REGISTER, .value = find_register(digits)};
    } else if (is_binary ? wv_parse_digits(digits, 2, &value) : wv_parse_number(word, &value)) {
        node.value = (int64_t)value;
    } else {
        wv_fail(p->error, WV_ERROR_INPUT, 0, "'%.*s' is not a number%s", wv_quoted_length(word),
                word.start, *word.start == '%' ? " or a register" : "");
        return give_up(p);
    }
    p->at = word.end;
    return add(p, node);
}

static uint16_t parse_choice(parser *p);

static uint16_t parse_memory(parser *p) {
    wv_node node = {.kind = WV_NODE_BYTE, .operands = {parse_choice(p)}};
    if (!take(p, ']')) {
        return expected(p, "]");
    }
    if (*p->at == '.') {
        wv_span size = {p->at, end_of_name(p->at, "")};
        if (!wv_word_is_among(size, ".b .w")) {
            return expected(p, ".b or .w");
        }
        node.kind = wv_word_is(size, ".w") ? WV_NODE_WORD : WV_NODE_BYTE;
        p->at = size.end;
    }
    return add(p, node);
}

static uint16_t parse_operand(parser *p) {
    skip_blanks(p);
    char first = *p->at;
    if (take(p, '-') || take(p, '~') || take(p, '!')) {
        wv_node_kind kind = first == '-'   ? WV_NODE_NEGATE
                            : first == '~' ? WV_NODE_INVERT
                                           : WV_NODE_NOT;
        return add(p, (wv_node){.kind = kind, .operands = {parse_operand(p)}});
    }
    if (take(p, '+')) {
        return parse_operand(p);
    }
    if (take(p, '(')) {
        uint16_t inner = parse_choice(p);
        return take(p, ')') ? inner : expected(p, ")");
    }
    if (take(p, '[')) {
        return parse_memory(p);
    }
    if (take(p, '"')) {
        return parse_quoted_name(p);
    }
    if (first == '\'' && p->at[1] != '\0' && p->at[2] == '\'') {
        p->at += 3;
        return add(p, (wv_node){.kind = WV_NODE_NUMBER, .value = (uint8_t)p->at[-2]});
    }
    if (first == '$' || first == '%' || (first >= '0' && first <= '9')) {
        return parse_number(p);
    }
    return end_of_name(p->at, "") > p->at ? parse_name(p) : expected(p, "a value");
}

static const struct binary_operator *next_operator(parser *p) {
    skip_blanks(p);
    for (size_t i = 0; i < WV_COUNT_OF(OPERATORS); i++) {
        if (strncmp(p->at, OPERATORS[i].text, strlen(OPERATORS[i].text)) == 0) {
            return &OPERATORS[i];
        }
    }
    return NULL;
}

// Takes the operators that bind more tightly than `precedence`.
static uint16_t parse_binary(parser *p, int precedence) {
    uint16_t left = parse_operand(p);
    for (const struct binary_operator *next;
         (next = next_operator(p)) != NULL && next->precedence > precedence;) {
        p->at += strlen(next->text);
        uint16_t right = parse_binary(p, next->precedence);
        left = add(p, (wv_node){.kind = next->kind, .operands = {left, right}});
    }
    return left;
}

static uint16_t parse_choice(parser *p) {
    uint16_t test = parse_binary(p, 0);
    if (!take(p, '?')) {
        return test;
    }
    uint16_t if_true = parse_choice(p);
    if (!take(p, ':')) {
        return expected(p, ":");
    }
    uint16_t if_false = parse_choice(p);
    return add(p, (wv_node){.kind = WV_NODE_CHOOSE, .operands = {test, if_true, if_false}});
}

static wv_status parse(parser *p, wv_expression **expression) {
    *expression = NULL;
    size_t length = strlen(p->text);
    if (length > WV_MAX_EXPRESSION) {
        return wv_fail(p->error, WV_ERROR_LIMIT, 0, "an expression may have at most %d bytes",
                       WV_MAX_EXPRESSION);
    }
    p->tree = malloc(sizeof *p->tree + length * MOST_NODES_A_BYTE * sizeof(wv_node));
    if (p->tree == NULL) {
        return wv_fail(p->error, WV_ERROR_MEMORY, 0, "%s", wv_status_text(WV_ERROR_MEMORY));
    }
    p->at = p->text;
    p->tree->root = parse_choice(p);
    if (*p->at != '\0') {
        expected(p, "an operator");
    }
    if (p->has_failed) {
        free(p->tree);
        return WV_ERROR_INPUT;
    }
    *expression = p->tree;
    return WV_OK;
}

wv_status wv_expression_parse(const wv_symbols *symbols, const char *text,
                              wv_expression **expression, wv_error *error) {
    return parse(&(parser){.symbols = symbols, .text = text, .error = error}, expression);
}

wv_scope wv_scope_at_pc(const wv_symbols *symbols, const wv_target *target) {
    return (wv_scope){.line = target != NULL
                                  ? wv_line_at(symbols, target, wv_target_registers(target).pc)
                                  : NULL};
}

wv_status wv_expression_parse_in(const wv_symbols *symbols, wv_scope scope, const char *text,
                                 wv_expression **expression, wv_error *error) {
    return parse(&(parser){.symbols = symbols, .text = text, .scope = scope, .error = error},
                 expression);
}

wv_status wv_expression_parse_place(const wv_symbols *symbols, const char *text,
                                    wv_expression **expression, wv_site *origin, wv_error *error) {
    parser p = {.symbols = symbols, .text = text, .is_place = true, .error = error};
    wv_status status = parse(&p, expression);
    *origin = p.origin;
    return status;
}
