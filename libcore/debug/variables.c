#include "debug/expression/tree.h"

#include <wyvern/inspect.h>

#include <inttypes.h>
#include <stdio.h>

enum {
    LONGEST_VARIABLE = 256, // further than this, the next label is no guide
    BYTES_SHOWN = 16,
};

static bool ends_variable(const wv_symbols *symbols, const wv_target *target, uint16_t address) {
    const wv_symbol *label = wv_symbols_at(symbols, address);
    const wv_source_line *line = wv_line_at(symbols, target, address);
    return (label != NULL && label->kind != WV_SYMBOL_CONSTANT) || (line != NULL && line->is_code);
}

// Reserved space has no line, so the last variable of a block is taken for one byte.
static uint16_t size_of(const wv_symbols *symbols, const wv_target *target, uint16_t start) {
    uint16_t with_lines = 0;
    for (int size = 1; size <= LONGEST_VARIABLE; size++) {
        if (with_lines == size - 1 &&
            wv_line_at(symbols, target, (uint16_t)(start + with_lines)) != NULL) {
            with_lines++;
        }
        if (ends_variable(symbols, target, (uint16_t)(start + size))) {
            return with_lines > 0 ? with_lines : (uint16_t)size;
        }
    }
    return with_lines > 0 ? with_lines : 1;
}

size_t wv_list_variables(const wv_symbols *symbols, const wv_target *target, wv_variable *variables,
                         size_t capacity) {
    size_t count = 0;
    const wv_symbol *symbol;
    for (size_t i = 0; symbols != NULL && (symbol = wv_symbols_get(symbols, i)) != NULL; i++) {
        if (!symbol->is_data || symbol->is_system || symbol->kind > WV_SYMBOL_UNKNOWN) {
            continue;
        }
        wv_location here = wv_symbols_locate(symbols, target, symbol->value);
        bool is_rom = here.memory == WV_MEMORY_SYSTEM_ROM || here.memory == WV_MEMORY_CARTRIDGE;
        if (!is_rom && wv_symbol_is_at(symbols, symbol, here) && count++ < capacity) {
            variables[count - 1] = (wv_variable){symbol, size_of(symbols, target, symbol->value)};
        }
    }
    return count;
}

wv_text wv_describe_variable(const wv_target *target, const wv_variable *variable) {
    uint8_t bytes[BYTES_SHOWN];
    wv_target_peek_bytes(target, variable->symbol->value, bytes, sizeof bytes);
    if (variable->size <= 2) {
        return wv_describe_value(NULL, target,
                                 variable->size == 1 ? bytes[0] : bytes[0] << 8 | bytes[1],
                                 variable->size);
    }
    wv_text said;
    size_t length = 0;
    for (size_t i = 0; i < variable->size && i < BYTES_SHOWN; i++) {
        length += (size_t)snprintf(said.text + length, sizeof said.text - length, "%s%02X",
                                   i > 0 ? " " : "$", bytes[i]);
    }
    snprintf(said.text + length, sizeof said.text - length, "%s",
             variable->size > BYTES_SHOWN ? " ..." : "");
    return said;
}

wv_text wv_describe_value(const wv_symbols *symbols, const wv_target *target, int64_t value,
                          unsigned size) {
    wv_text said;
    if (value < 0) {
        snprintf(said.text, sizeof said.text, "%" PRId64, value);
        return said;
    }
    char remark[128] = "";
    wv_text name = {"$"};
    if (size != 1 && value > UINT8_MAX && value <= UINT16_MAX) {
        name = wv_name_place(symbols, target, (uint16_t)value);
    }
    if (name.text[0] != '$') {
        snprintf(remark, sizeof remark, ", %.120s", name.text);
    } else if ((size == 1 || size == 2) && value >> (8 * size - 1) == 1) {
        snprintf(remark, sizeof remark, ", %" PRId64, value - ((int64_t)1 << 8 * size));
    }
    snprintf(said.text, sizeof said.text, "%" PRId64 " ($%0*" PRIX64 "%s)", value,
             size == 2 || value > UINT8_MAX ? 4 : 2, (uint64_t)value, remark);
    return said;
}

// The variable that the whole text names. Its symbol is NULL if there is none.
static wv_variable variable_named(const wv_symbols *symbols, const wv_target *target,
                                  const char *text) {
    wv_site site;
    if (wv_look_up_name(symbols, text, &site, NULL) != WV_OK || site.symbol == NULL ||
        !site.symbol->is_data) {
        return (wv_variable){0};
    }
    return (wv_variable){site.symbol, size_of(symbols, target, site.address)};
}

wv_status wv_describe_expression(const wv_symbols *symbols, const wv_target *target, wv_scope scope,
                                 const char *text, wv_text *description, wv_error *error) {
    wv_expression *expression;
    int64_t value;
    wv_status status = wv_expression_parse_in(symbols, scope, text, &expression, error);
    if (status == WV_OK) {
        status = wv_expression_evaluate(expression, target, &value, error);
    }
    if (status == WV_OK) {
        unsigned size = wv_expression_size(expression);
        wv_text number = wv_describe_value(symbols, target, value, size);
        wv_variable variable = size == 0 ? variable_named(symbols, target, text) : (wv_variable){0};
        *description = number;
        if (variable.symbol != NULL) {
            snprintf(description->text, sizeof description->text, "%.150s, which holds %.80s",
                     number.text, wv_describe_variable(target, &variable).text);
        }
    }
    wv_expression_destroy(expression);
    return status;
}

wv_status wv_find_value(const wv_symbols *symbols, const wv_target *target, const char *text,
                        uint16_t *address, unsigned *size, wv_error *error) {
    wv_expression *expression;
    wv_expression_parse_in(symbols, wv_scope_at_pc(symbols, target), text, &expression, NULL);
    const wv_node *root = expression != NULL ? &expression->nodes[expression->root] : NULL;
    wv_status status;
    if (root != NULL && (root->kind == WV_NODE_BYTE || root->kind == WV_NODE_WORD)) {
        int64_t value;
        *size = wv_expression_size(expression);
        expression->root = root->operands[0];
        status = wv_expression_evaluate(expression, target, &value, error);
        *address = (uint16_t)value;
    } else {
        wv_site site;
        wv_variable variable = variable_named(symbols, target, text);
        status = wv_find_place(symbols, target, text, &site, error);
        *address = site.address;
        *size = variable.symbol != NULL ? variable.size : 1;
    }
    wv_expression_destroy(expression);
    return status;
}

wv_text wv_describe_registers(const wv_registers *registers) {
    const wv_registers *r = registers;
    wv_text said;
    snprintf(said.text, sizeof said.text,
             "a=%02X b=%02X x=%04X y=%04X u=%04X s=%04X dp=%02X cc=%.8s", r->a, r->b, r->x, r->y,
             r->u, r->s, r->dp, wv_describe_flags(r->cc).text);
    return said;
}

wv_text wv_describe_step(const wv_past_step *step) {
    static const char *const names[] = {[WV_STEP_WAIT] = "waiting",
                                        [WV_STEP_WAKE] = "waiting",
                                        [WV_STEP_IRQ] = "IRQ",
                                        [WV_STEP_FIRQ] = "FIRQ",
                                        [WV_STEP_NMI] = "NMI"};
    wv_text said;
    if (step->kind == WV_STEP_INSTRUCTION) {
        wv_instruction instruction = wv_disassemble(step->bytes, step->registers.pc);
        snprintf(said.text, sizeof said.text, "%-*s%s", *instruction.operand != '\0' ? 6 : 0,
                 instruction.mnemonic, instruction.operand);
    } else {
        snprintf(said.text, sizeof said.text, "%s", names[step->kind]);
    }
    return said;
}

uint16_t wv_return_point(const wv_target *target, const wv_call_frame *call) {
    if (call->site == WV_RETURN_ADDRESS - 1) { // the host's
        return WV_RETURN_ADDRESS;
    }
    wv_instruction made = wv_disassemble_at(target, call->site);
    uint16_t next = (uint16_t)(call->site + made.size);
    if (made.flow != WV_FLOW_CALL) { // or else the caller's bank has gone
        return call->is_interrupt ? call->site : call->return_address;
    }
    return call->is_interrupt && call->return_address != next ? call->site : next;
}

wv_text wv_describe_flags(uint8_t cc) {
    wv_text said = {""};
    for (unsigned i = 0; i < 8; i++) {
        said.text[i] = (cc << i & 0x80 ? "EFHINZVC" : "efhinzvc")[i];
    }
    return said;
}
