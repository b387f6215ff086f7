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
    for (uint16_t size = 1; size <= LONGEST_VARIABLE; size++) {
        if (with_lines == size - 1 &&
            wv_line_at(symbols, target, (uint16_t)(start + with_lines)) != NULL) {
            with_lines++;
        }
        if (ends_variable(symbols, target, (uint16_t)(start + size))) {
            return with_lines > 0 ? with_lines : size;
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

wv_text wv_describe_flags(uint8_t cc) {
    wv_text said = {""};
    for (unsigned i = 0; i < 8; i++) {
        said.text[i] = (cc << i & 0x80 ? "EFHINZVC" : "efhinzvc")[i];
    }
    return said;
}
