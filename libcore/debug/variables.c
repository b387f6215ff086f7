#include "debug/expression/tree.h"
#include "program/words.h"

#include <wyvern/inspect.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_VARIABLE = 256, // further than this, the next label is no guide
    BYTES_SHOWN = 16,
    ADDRESS_COUNT = 0x10000,
    FIRST_IO_ADDRESS = 0xFF00,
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

// Variables that `equ` names. A constant is one if an instruction reads or writes memory by it.

// The size of a direct or extended access to data, or 0. The opcode's first hexadecimal digit gives
// its mode, and the second its operation.
static unsigned find_access(const wv_source_line *line, uint16_t *address) {
    if (!line->is_code || line->is_system || line->known_size < 2) {
        return 0;
    }
    size_t prefix = line->bytes[0] == 0x10 || line->bytes[0] == 0x11;
    const uint8_t *bytes = line->bytes + prefix;
    unsigned mode = bytes[0] >> 4;
    unsigned operation = bytes[0] & 0xF;
    bool is_direct = mode == 0x0 || mode == 0x9 || mode == 0xD;
    bool is_extended = mode == 0x7 || mode == 0xB || mode == 0xF;
    bool jumps = mode < 0x8 ? operation == 0xE : mode < 0xC && operation == 0xD;
    if (jumps || !(is_direct || is_extended) || line->known_size != prefix + 2 + is_extended) {
        return 0;
    }
    *address = (uint16_t)(is_direct ? line->dp << 8 | bytes[1] : bytes[1] << 8 | bytes[2]);
    return mode >= 0x8 && (operation == 0x3 || operation >= 0xC) ? 2 : 1;
}

static bool has_name(const char *text, const char *name) {
    size_t length = strlen(name);
    for (const char *at = text; length > 0 && (at = strstr(at + 1, name)) != NULL;) {
        if (strchr(" \t<>", at[-1]) != NULL && strchr(" \t;", at[length]) != NULL) {
            return true;
        }
    }
    return false;
}

// The variable of that kind that a line uses. Its symbol is NULL if there is none.
static wv_variable equate_used_by(const wv_symbols *symbols, const wv_source_line *line) {
    uint16_t address = 0;
    unsigned size = *line->text != '\0' ? find_access(line, &address) : 0;
    const wv_symbol *symbol =
        size > 0 && address < FIRST_IO_ADDRESS ? wv_symbols_at(symbols, address) : NULL;
    while (symbol != NULL &&
           (symbol->is_data || symbol->kind == WV_SYMBOL_LABEL || symbol->kind == WV_SYMBOL_LOCAL ||
            !has_name(line->text, symbol->name))) {
        symbol = wv_symbols_next(symbols, symbol);
    }
    return (wv_variable){symbol, (uint16_t)size};
}

static bool is_in_rom(wv_location location) {
    return location.memory == WV_MEMORY_SYSTEM_ROM || location.memory == WV_MEMORY_CARTRIDGE;
}

static size_t list_equates(const wv_symbols *symbols, const wv_target *target,
                           wv_variable *variables, size_t capacity, size_t count) {
    uint8_t is_listed[ADDRESS_COUNT / 8] = {0};
    // Words go first, since a program may also use their first byte alone.
    for (unsigned size = 2; size > 0; size--) {
        const wv_source_line *line;
        for (size_t i = 0; (line = wv_symbols_get_line(symbols, i)) != NULL; i++) {
            uint16_t address;
            if (find_access(line, &address) != size || is_listed[address / 8] >> address % 8 & 1) {
                continue;
            }
            wv_variable found = equate_used_by(symbols, line);
            if (found.symbol != NULL && !is_in_rom(wv_target_locate(target, address))) {
                is_listed[address / 8] |= (uint8_t)(1 << address % 8);
                if (count++ < capacity) {
                    variables[count - 1] = found;
                }
            }
        }
    }
    return count;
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
        if (!is_in_rom(here) && wv_symbol_is_at(symbols, symbol, here) && count++ < capacity) {
            variables[count - 1] = (wv_variable){symbol, size_of(symbols, target, symbol->value)};
        }
    }
    return symbols != NULL ? list_equates(symbols, target, variables, capacity, count) : 0;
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

wv_variable wv_find_variable(const wv_symbols *symbols, const wv_target *target, const char *text) {
    char name[WV_MAX_EXPRESSION + 1];
    wv_span word = wv_span_trim(wv_span_of(text));
    snprintf(name, sizeof name, "%.*s", (int)wv_span_length(word), word.start);
    wv_site site;
    wv_variable found = {0};
    if (wv_look_up_name(symbols, name, &site, NULL) != WV_OK || site.symbol == NULL) {
        return found;
    }
    if (site.symbol->is_data) {
        return (wv_variable){site.symbol, size_of(symbols, target, site.address)};
    }
    const wv_source_line *line;
    for (size_t i = 0; found.size < 2 && (line = wv_symbols_get_line(symbols, i)) != NULL; i++) {
        wv_variable used = equate_used_by(symbols, line);
        found = used.symbol == site.symbol ? used : found;
    }
    return found;
}

wv_status wv_expression_parse_contents(const wv_symbols *symbols, const wv_target *target,
                                       wv_scope scope, const char *text, wv_expression **expression,
                                       wv_error *error) {
    wv_status status = wv_expression_parse_in(symbols, scope, text, expression, error);
    if (status != WV_OK || (*expression)->nodes[(*expression)->root].kind != WV_NODE_NUMBER) {
        return status;
    }
    wv_variable variable = wv_find_variable(symbols, target, text);
    if (variable.size != 1 && variable.size != 2) {
        return WV_OK;
    }
    char contents[sizeof "[$FFFF].w"];
    snprintf(contents, sizeof contents, "[$%04X].%c", variable.symbol->value,
             variable.size == 1 ? 'b' : 'w');
    wv_expression_destroy(*expression);
    return wv_expression_parse(NULL, contents, expression, error);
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
        wv_variable variable =
            size == 0 ? wv_find_variable(symbols, target, text) : (wv_variable){0};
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
        wv_variable variable = wv_find_variable(symbols, target, text);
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
