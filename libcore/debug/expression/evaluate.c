#include "debug/expression/tree.h"
#include "support/error.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct evaluation {
    const wv_expression *expression;
    const wv_target *target;
    const char *failure;
} evaluation;

static int64_t fail(evaluation *run, const char *failure) {
    run->failure = run->failure != NULL ? run->failure : failure;
    return 0;
}

static int64_t read_register(const wv_target *target, wv_register_name name) {
    if (name == WV_REGISTER_CYCLES) {
        return (int64_t)wv_target_cycles(target);
    }
    if (name == WV_REGISTER_LINE) {
        return (int64_t)(wv_target_ticks(target) % wv_target_ticks_per_field(target) /
                         WV_TICKS_PER_LINE);
    }
    wv_registers r = wv_target_registers(target);
    const int values[] = {r.a, r.b, r.dp, r.cc, r.a << 8 | r.b, r.x, r.y, r.u, r.s, r.pc};
    return values[name];
}

static int64_t read_memory(const wv_target *target, const wv_node *node, uint16_t address) {
    int value = wv_target_peek(target, address);
    int sign = node->kind == WV_NODE_WORD ? 0x8000 : 0x80;
    if (node->kind == WV_NODE_WORD) {
        value = value << 8 | wv_target_peek(target, (uint16_t)(address + 1));
    }
    return node->value ? (value ^ sign) - sign : value;
}

static int64_t shift(int64_t value, uint64_t count, bool to_left) {
    if (count > 63) {
        return !to_left && value < 0 ? -1 : 0;
    }
    if (to_left) {
        return (int64_t)((uint64_t)value << count);
    }
    return value < 0 ? ~(~value >> count) : value >> count;
}

static int64_t divide(evaluation *run, int64_t a, int64_t b, bool wants_remainder) {
    if (b == 0) {
        return fail(run, "division by zero");
    }
    if (b == -1) { // the host would trap on the least number
        return wants_remainder ? 0 : (int64_t)(0 - (uint64_t)a);
    }
    return wants_remainder ? a % b : a / b;
}

static int64_t combine(evaluation *run, wv_node_kind kind, int64_t a, int64_t b) {
    // clang-format off
    switch (kind) {
    case WV_NODE_OR:          return a | b;
    case WV_NODE_XOR:         return a ^ b;
    case WV_NODE_AND:         return a & b;
    case WV_NODE_EQUAL:       return a == b;
    case WV_NODE_UNEQUAL:     return a != b;
    case WV_NODE_LESS:        return a < b;
    case WV_NODE_AT_MOST:     return a <= b;
    case WV_NODE_MORE:        return a > b;
    case WV_NODE_AT_LEAST:    return a >= b;
    case WV_NODE_SHIFT_LEFT:  return shift(a, (uint64_t)b, true);
    case WV_NODE_SHIFT_RIGHT: return shift(a, (uint64_t)b, false);
    case WV_NODE_ADD:         return (int64_t)((uint64_t)a + (uint64_t)b);
    case WV_NODE_SUBTRACT:    return (int64_t)((uint64_t)a - (uint64_t)b);
    case WV_NODE_MULTIPLY:    return (int64_t)((uint64_t)a * (uint64_t)b);
    default:                  return divide(run, a, b, kind == WV_NODE_REMAINDER);
    }
    // clang-format on
}

static int64_t value_of(evaluation *run, size_t index) {
    const wv_node *node = &run->expression->nodes[index];
    if (node->kind == WV_NODE_NUMBER) {
        return node->value;
    }
    if (node->kind <= WV_NODE_WORD && run->target == NULL) {
        return fail(run, "registers and memory cannot be used here, before the program runs");
    }
    if (node->kind == WV_NODE_REGISTER) {
        return read_register(run->target, (wv_register_name)node->value);
    }
    int64_t first = value_of(run, node->operands[0]);
    switch (node->kind) {
    case WV_NODE_BYTE:
    case WV_NODE_WORD:
        return read_memory(run->target, node, (uint16_t)first);
    case WV_NODE_NEGATE:
        return (int64_t)(0 - (uint64_t)first);
    case WV_NODE_INVERT:
        return ~first;
    case WV_NODE_NOT:
        return !first;
    case WV_NODE_CHOOSE:
        return value_of(run, node->operands[first ? 1 : 2]);
    case WV_NODE_OR_ELSE:
        return first || value_of(run, node->operands[1]);
    case WV_NODE_AND_THEN:
        return first && value_of(run, node->operands[1]);
    default:
        return combine(run, node->kind, first, value_of(run, node->operands[1]));
    }
}

static wv_status evaluate_node(const wv_expression *expression, size_t index,
                               const wv_target *target, int64_t *value, wv_error *error) {
    evaluation run = {expression, target, NULL};
    *value = value_of(&run, index);
    return run.failure == NULL ? WV_OK : wv_fail(error, WV_ERROR_INPUT, 0, "%s", run.failure);
}

wv_status wv_expression_evaluate(const wv_expression *expression, const wv_target *target,
                                 int64_t *value, wv_error *error) {
    return evaluate_node(expression, expression->root, target, value, error);
}

wv_status wv_evaluate(const wv_symbols *symbols, const wv_target *target, const char *text,
                      int64_t *value, wv_error *error) {
    wv_expression *expression;
    wv_status status =
        wv_expression_parse_in(symbols, wv_scope_at_pc(symbols, target), text, &expression, error);
    if (status == WV_OK) {
        status = wv_expression_evaluate(expression, target, value, error);
        wv_expression_destroy(expression);
    }
    return status;
}

unsigned wv_expression_size(const wv_expression *expression) {
    const wv_node *root = &expression->nodes[expression->root];
    if (root->kind == WV_NODE_REGISTER) {
        return root->value < WV_REGISTER_D ? 1 : root->value <= WV_REGISTER_PC ? 2 : 0;
    }
    return root->kind == WV_NODE_BYTE ? 1 : root->kind == WV_NODE_WORD ? 2 : 0;
}

static void write_register(wv_target *target, wv_register_name name, uint16_t value) {
    wv_registers r = wv_target_registers(target);
    uint8_t *const bytes[] = {&r.a, &r.b, &r.dp, &r.cc};
    uint16_t *const words[] = {&r.x, &r.y, &r.u, &r.s, &r.pc};
    if (name < WV_REGISTER_D) {
        *bytes[name] = (uint8_t)value;
    } else if (name == WV_REGISTER_D) {
        r.a = (uint8_t)(value >> 8);
        r.b = (uint8_t)value;
    } else {
        *words[name - WV_REGISTER_X] = value;
    }
    wv_target_set_registers(target, &r);
}

static wv_status write_memory(wv_target *target, uint16_t address, unsigned size, uint16_t value,
                              wv_error *error) {
    for (unsigned i = 0; i < size; i++) {
        uint16_t at = (uint16_t)(address + i);
        wv_memory_kind memory = wv_target_locate(target, at).memory;
        if (memory == WV_MEMORY_SYSTEM_ROM || memory == WV_MEMORY_CARTRIDGE) {
            return wv_fail(error, WV_ERROR_INPUT, 0, "$%04X is in ROM", at);
        }
    }
    for (unsigned i = 0; i < size; i++) {
        wv_target_poke(target, (uint16_t)(address + i), (uint8_t)(value >> 8 * (size - 1 - i)));
    }
    return WV_OK;
}

wv_status wv_expression_assign(const wv_expression *expression, wv_target *target, int64_t value,
                               wv_error *error) {
    const wv_node *root = &expression->nodes[expression->root];
    unsigned size = wv_expression_size(expression);
    if (size == 0) {
        return wv_fail(error, WV_ERROR_INPUT, 0,
                       "only a register, [PLACE] or [PLACE].w can be given a value");
    }
    int64_t limit = size == 1 ? 0x100 : 0x10000;
    if (value >= limit || value < -limit / 2) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "%" PRId64 " does not fit in %u bits%s", value,
                       8 * size, root->kind == WV_NODE_BYTE ? "; [PLACE].w is a word" : "");
    }
    if (root->kind == WV_NODE_REGISTER) {
        write_register(target, (wv_register_name)root->value, (uint16_t)value);
        return WV_OK;
    }
    int64_t address;
    wv_status status = evaluate_node(expression, root->operands[0], target, &address, error);
    return status != WV_OK ? status
                           : write_memory(target, (uint16_t)address, size, (uint16_t)value, error);
}

void wv_expression_destroy(wv_expression *expression) {
    free(expression);
}

static const wv_node *if_symbol(const wv_node *node) {
    return node->kind == WV_NODE_NUMBER && node->operands[1] > 0 ? node : NULL;
}

static const wv_node *idle_symbol_in(const wv_node *nodes, size_t index) {
    const wv_node *node = &nodes[index];
    if (node->kind == WV_NODE_NOT) {
        return idle_symbol_in(nodes, node->operands[0]);
    }
    if (node->kind == WV_NODE_OR_ELSE || node->kind == WV_NODE_AND_THEN) {
        const wv_node *found = idle_symbol_in(nodes, node->operands[0]);
        return found != NULL ? found : idle_symbol_in(nodes, node->operands[1]);
    }
    if (node->kind < WV_NODE_AND || node->kind > WV_NODE_AT_LEAST) {
        return if_symbol(node);
    }
    const wv_node *left = &nodes[node->operands[0]];
    const wv_node *right = &nodes[node->operands[1]];
    right = right->kind == WV_NODE_NEGATE ? &nodes[right->operands[0]] : right;
    if (left->kind != WV_NODE_NUMBER || right->kind != WV_NODE_NUMBER) {
        return NULL;
    }
    return if_symbol(left) != NULL ? left : if_symbol(right);
}

const wv_node *wv_expression_idle_symbol(const wv_expression *expression) {
    return idle_symbol_in(expression->nodes, expression->root);
}
