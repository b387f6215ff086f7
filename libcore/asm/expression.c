// Expressions, evaluated as they are parsed.
#include "asm/assembler.h"

#include <inttypes.h>

typedef enum action {
    NO_ACTION,
    MULTIPLY,
    DIVIDE,
    ADD,
    SUBTRACT,
    LESS,
    AT_MOST,
    MORE,
    AT_LEAST,
    EQUAL,
    UNEQUAL, // the last that takes reals
    DIVIDE_WHOLE,
    REMAINDER,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    BIT_AND,
    BIT_XOR,
    BIT_OR,
    BOTH,
    EITHER_ONE,
} action;

typedef struct binary {
    action action;
    uint8_t size;
    tool owner;
} binary;

static binary binary_at(const char *at) {
    char next = (char)(at[0] != '\0' ? at[1] : '\0');
    switch (at[0]) {
    case '*':
        return (binary){MULTIPLY, 1, EITHER};
    case '/':
        return (binary){DIVIDE, 1, EITHER};
    case '\\':
        return (binary){DIVIDE_WHOLE, 1, LWASM};
    case '%':
        return (binary){REMAINDER, 1, EITHER};
    case '+':
        return (binary){ADD, 1, EITHER};
    case '-':
        return (binary){SUBTRACT, 1, EITHER};
    case '^':
        return (binary){BIT_XOR, 1, EITHER};
    case '&':
        return next == '&' ? (binary){BOTH, 2, EITHER} : (binary){BIT_AND, 1, EITHER};
    case '|':
        return next == '|' ? (binary){EITHER_ONE, 2, EITHER} : (binary){BIT_OR, 1, EITHER};
    case '!':
        return next == '=' ? (binary){UNEQUAL, 2, ASM6809} : (binary){BIT_OR, 1, LWASM};
    case '=':
        return next == '=' ? (binary){EQUAL, 2, ASM6809} : (binary){EQUAL, 1, NEITHER};
    case '<':
        return next == '<'   ? (binary){SHIFT_LEFT, 2, ASM6809}
               : next == '=' ? (binary){AT_MOST, 2, ASM6809}
               : next == '>' ? (binary){UNEQUAL, 2, NEITHER}
                             : (binary){LESS, 1, ASM6809};
    case '>':
        return next == '>'   ? (binary){SHIFT_RIGHT, 2, ASM6809}
               : next == '=' ? (binary){AT_LEAST, 2, ASM6809}
                             : (binary){MORE, 1, ASM6809};
    default:
        return (binary){NO_ACTION, 0, EITHER};
    }
}

size_t wv_asm_operator_size(const char *at) {
    return binary_at(at).size;
}

static unsigned precedence(const assembler *as, action which) {
    // For lwasm and for asm6809. Higher binds tighter.
    static const uint8_t levels[][2] = {
        [MULTIPLY] = {10, 10},  [DIVIDE] = {10, 10},    [DIVIDE_WHOLE] = {10, 10},
        [REMAINDER] = {10, 10}, [ADD] = {9, 9},         [SUBTRACT] = {9, 9},
        [SHIFT_LEFT] = {8, 8},  [SHIFT_RIGHT] = {8, 8}, [EQUAL] = {6, 7},
        [UNEQUAL] = {6, 7},     [LESS] = {7, 6},        [AT_MOST] = {7, 6},
        [MORE] = {7, 6},        [AT_LEAST] = {7, 6},    [BIT_AND] = {3, 5},
        [BIT_XOR] = {3, 4},     [BIT_OR] = {3, 3},      [BOTH] = {1, 2},
        [EITHER_ONE] = {1, 1},
    };
    return levels[which][as->reading == ASM6809];
}

// `order` is negative, zero or positive, as from strcmp.
static value compare(action which, int order) {
    bool holds = order < 0    ? which == LESS || which == AT_MOST || which == UNEQUAL
                 : order == 0 ? which == AT_MOST || which == AT_LEAST || which == EQUAL
                              : which == MORE || which == AT_LEAST || which == UNEQUAL;
    return integer_value(holds);
}

static double real_of(value number) {
    return number.type == VALUE_REAL ? number.real : (double)number.number;
}

static value on_reals(action which, double left, double right) {
    switch (which) {
    case MULTIPLY:
        return wv_asm_real(left * right);
    case DIVIDE:
        return wv_asm_real(left / right);
    case ADD:
        return wv_asm_real(left + right);
    case SUBTRACT:
        return wv_asm_real(left - right);
    default:
        return compare(which, (left > right) - (left < right));
    }
}

// Unsigned arithmetic wraps where signed would be undefined.
static value on_integers(action which, int64_t left, int64_t right) {
    uint64_t a = (uint64_t)left;
    uint64_t b = (uint64_t)right;
    switch (which) {
    case MULTIPLY:
        return integer_value((int64_t)(a * b));
    case DIVIDE:
    case DIVIDE_WHOLE:
        return integer_value(right == -1 ? (int64_t)(0 - a) : left / right);
    case REMAINDER:
        return integer_value(right == -1 ? 0 : left % right);
    case ADD:
        return integer_value((int64_t)(a + b));
    case SUBTRACT:
        return integer_value((int64_t)(a - b));
    case SHIFT_LEFT:
        return integer_value(b < 64 ? (int64_t)(a << b) : 0);
    case SHIFT_RIGHT:
        b = b < 64 ? b : 63;
        return integer_value((int64_t)(left < 0 ? ~(~a >> b) : a >> b));
    case BIT_AND:
        return integer_value(left & right);
    case BIT_XOR:
        return integer_value(left ^ right);
    case BIT_OR:
        return integer_value(left | right);
    case BOTH:
        return integer_value(left != 0 && right != 0);
    case EITHER_ONE:
        return integer_value(left != 0 || right != 0);
    default:
        return compare(which, (left > right) - (left < right));
    }
}

static value wrapped(assembler *as, value number) {
    int32_t low_bits = (int32_t)(uint32_t)number.number;
    if (low_bits != number.number && is_strictly_lwasm(as)) {
        wv_asm_doubt(as, "lwasm works in 32 bits, and asm6809 in 64");
        number.number = low_bits;
    }
    return number;
}

static value on_known(assembler *as, action which, value left, value right) {
    bool divides = which == DIVIDE || which == DIVIDE_WHOLE || which == REMAINDER;
    if (as->statement.has_byte_complement && (divides || which >= BOTH)) {
        wv_asm_doubt(as, "in a byte operand, lwasm complements only 8 bits");
    }
    if (divides && (which == DIVIDE ? real_of(right) == 0 : right.number == 0)) {
        wv_asm_error(as, "division by zero");
        return (value){0};
    }
    if (left.type == VALUE_STRING && right.type == VALUE_STRING && which >= LESS &&
        which <= UNEQUAL) {
        return compare(which, strcmp(left.string->start, right.string->start));
    }
    if (which == DIVIDE && right.number != 0 && right.number != -1 &&
        left.number % right.number != 0) {
        wv_asm_doubt(as, "asm6809's division keeps the fraction, and lwasm's does not");
    }
    bool has_real = left.type == VALUE_REAL || right.type == VALUE_REAL;
    if ((has_real && which <= UNEQUAL) || (which == DIVIDE && as->reading == ASM6809)) {
        return on_reals(which, real_of(left), real_of(right));
    }
    value result = on_integers(which, wrapped(as, left).number, wrapped(as, right).number);
    return wrapped(as, result);
}

static value apply(assembler *as, action which, value left, value right) {
    value result = {0};
    as->statement.has_operator = true;
    if (left.type != VALUE_UNKNOWN && right.type != VALUE_UNKNOWN) {
        result = on_known(as, which, left, right);
    }
    result.ready = left.ready > right.ready ? left.ready : right.ready;
    result.complemented = left.complemented || right.complemented;
    return result;
}

static value term(assembler *as);

static value unary(assembler *as, char sign) {
    as->at++;
    wv_asm_skip_gap(as);
    value operand = term(as);
    switch (sign) {
    case '+':
        return operand;
    case '-':
        return apply(as, SUBTRACT, integer_value(0), operand);
    case '!':
        wv_asm_only_in(as, ASM6809);
        operand.type = operand.type == VALUE_REAL ? VALUE_INTEGER : operand.type;
        return apply(as, EQUAL, integer_value(0), operand);
    default:
        if (sign == '^') {
            wv_asm_only_in(as, LWASM);
        }
        operand.complemented = true;
        operand = apply(as, BIT_XOR, integer_value(-1), operand);
        if (as->wants_byte && is_strictly_lwasm(as)) {
            operand.number &= 0xFF;
            as->statement.has_byte_complement = true;
        }
        return operand;
    }
}

static value parenthesis(assembler *as) {
    as->at++;
    as->parentheses++;
    wv_asm_skip_gap(as);
    value inner = wv_asm_expression(as);
    wv_asm_skip_gap(as);
    if (!accept(as, ')')) {
        wv_asm_expected(as, "')'");
    }
    as->parentheses--;
    return inner;
}

// `*` is the address of the statement, however many bytes it has given.
static value star(assembler *as) {
    value address = pc_value(as);
    address.number = as->statement.pc;
    wv_asm_refer(as, NULL, address);
    return address;
}

static value word(assembler *as) {
    const char *at = as->at;
    wv_span name = wv_asm_symbol_at(as, at);
    bool is_number = (is_digit(*at) && memchr(at, '$', span_size(name)) == NULL) ||
                     ((*at == '.' || *at == '@') && is_digit(at[1]) &&
                      (*at == '@' ? at[1] < '8' : !wv_asm_is_defined(as, name)) &&
                      skip_digits(at + 1) == name.end);
    if (is_number) {
        return wv_asm_number(as);
    }
    if (is_empty(name)) {
        wv_asm_expected(as, "a value");
    }
    if (*at == '.') {
        wv_asm_refused_by(as, ASM6809);
    }
    as->at = as->end_of_name = name.end;
    return span_size(name) == 1 && *at == '.' ? star(as) : wv_asm_symbol_value(as, name);
}

static value unnested_term(assembler *as) {
    char first = *as->at;
    switch (first) {
    case '(':
        return parenthesis(as);
    case '+':
    case '-':
    case '~':
    case '^':
    case '!':
        return unary(as, first);
    case '*':
        as->at++;
        return star(as);
    case '<':
    case '>':
        as->at++;
        return wv_asm_numbered_label(as, 0, first == '>');
    case '$':
    case '%':
    case '&':
        return wv_asm_number(as);
    case '\'':
    case '"':
        return wv_asm_character(as);
    case '/':
        wv_asm_only_in(as, ASM6809);
        return wv_asm_string(as);
    case '\\':
        return wv_asm_argument_value(as);
    default:
        return word(as);
    }
}

static void descend(assembler *as) {
    if (++as->expression_depth > MAX_EXPRESSION_DEPTH) {
        wv_asm_fail(as, "the expression nests more than %d deep", MAX_EXPRESSION_DEPTH);
    }
}

static value term(assembler *as) {
    descend(as);
    value result = unnested_term(as);
    as->expression_depth--;
    return result;
}

static value tighter_than(assembler *as, unsigned level) {
    value left = term(as);
    for (action last = NO_ACTION; wv_asm_operand_continues(as);) {
        binary next = binary_at(as->at);
        if (precedence(as, next.action) <= level) {
            break;
        }
        if (next.owner != EITHER) {
            wv_asm_only_in(as, next.owner);
        }
        if (last >= BIT_AND && next.action >= BIT_AND && next.action < last) {
            wv_asm_doubt(as,
                         "lwasm's &, ^ and | bind equally, as do && and ||; asm6809's are as in C");
        }
        last = next.action;
        as->at += next.size;
        wv_asm_skip_gap(as);
        left = apply(as, next.action, left, tighter_than(as, precedence(as, next.action)));
    }
    return left;
}

static value choice(assembler *as) {
    value condition = tighter_than(as, 0);
    if (*as->at != '?' || strchr(as->at, ':') == NULL) {
        return condition;
    }
    wv_asm_only_in(as, ASM6809);
    descend(as);
    as->at = skip_spaces(as->at + 1);
    value chosen = wv_asm_expression(as);
    if (!wv_asm_accept(as, ':')) {
        wv_asm_expected(as, "':'");
    }
    value other = wv_asm_expression(as);
    as->expression_depth--;
    chosen = condition.type == VALUE_UNKNOWN ? condition : condition.number != 0 ? chosen : other;
    chosen.ready = chosen.ready > condition.ready ? chosen.ready : condition.ready;
    return chosen;
}

value wv_asm_expression(assembler *as) {
    value result = choice(as);
    bool has_fraction = result.type == VALUE_REAL && result.real != (double)result.number;
    as->statement.digest =
        as->statement.digest * 31 + (uint32_t)result.number * 2 + has_fraction + 1;
    return result;
}

// The number, or the nearest one in the range after an error.
int64_t wv_asm_bounded(assembler *as, value number, int64_t low, int64_t high, const char *what) {
    if (number.number >= low && number.number <= high) {
        return number.number;
    }
    if (number.type != VALUE_UNKNOWN) {
        wv_asm_error(as, "%s is %" PRId64 ", outside %" PRId64 " to %" PRId64, what, number.number,
                     low, high);
    }
    return number.number < low || number.type == VALUE_UNKNOWN ? low : high;
}

// The tools keep the low bits, but lwasm refuses to in a byte of an instruction.
static void report_misfit(assembler *as, value number, unsigned bytes) {
    bool lwasm_refuses = bytes == 1 && as->statement.is_instruction;
    as->now.has_faulty_operand |= lwasm_refuses;
    if (lwasm_refuses && as->reading == LWASM) {
        wv_asm_error(as, "%" PRId64 " does not fit in 8 bits", number.number);
    } else {
        wv_asm_warn(as, "%" PRId64 " does not fit in %u bits, and is cut to $%0*" PRIX64,
                    number.number, 8 * bytes, (int)(2 * bytes),
                    (uint64_t)number.number & ((UINT64_C(1) << 8 * bytes) - 1));
    }
}

// The number as so many bytes, signed or not.
uint32_t wv_asm_fit(assembler *as, value number, unsigned bytes) {
    int64_t limit = INT64_C(1) << 8 * bytes;
    if (number.number >= limit || number.number < (number.complemented ? -limit : -limit / 2)) {
        report_misfit(as, number, bytes);
    }
    return (uint32_t)(number.number & (limit - 1));
}
