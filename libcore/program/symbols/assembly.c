// Takes symbols and lines from an assembly.
#include "program/symbols/symbols.h"
#include "program/symbols/table.h"

#include <string.h>

static const char wait_prefix[] = "rom_wait_";

static wv_status add_lines(wv_symbols *symbols, const wv_assembly *assembly, wv_owner owner) {
    wv_status status = WV_OK;
    for (size_t i = 0; i < assembly->line_count && status == WV_OK; i++) {
        const wv_asm_line *from = &assembly->lines[i];
        uint16_t size = from->size < UINT16_MAX ? (uint16_t)from->size : UINT16_MAX;
        wv_source_line line = {
            .file = wv_keep_file(symbols, wv_span_of(assembly->files[from->file])),
            .number = from->line,
            .text = wv_keep_text(symbols, wv_span_of(from->text)),
            .address = from->address,
            .size = size,
            .bytes = from->bytes,
            .known_size = from->bytes != NULL ? size : 0,
            .is_code = from->is_instruction,
            .has_dp = from->has_dp,
            .dp = from->dp,
            .use_number = from->call_line,
        };
        if (line.use_number != 0) {
            line.use_file = wv_keep_file(symbols, wv_span_of(assembly->files[from->call_file]));
        }
        // The boot ROM's gaps are filled by lines of data, which explain nothing.
        if (owner != WV_OWNER_SYSTEM || from->is_instruction) {
            status = wv_put_line(symbols, line, owner);
        }
    }
    return status;
}

static wv_status add_assembly(wv_symbols *symbols, const wv_assembly *assembly, wv_owner owner) {
    static const wv_symbol_kind kinds[] = {
        [WV_ASM_CODE] = WV_SYMBOL_LABEL,
        [WV_ASM_DATA] = WV_SYMBOL_LABEL,
        [WV_ASM_LOCAL] = WV_SYMBOL_LOCAL,
        [WV_ASM_CONSTANT] = WV_SYMBOL_CONSTANT,
    };
    bool is_system = owner == WV_OWNER_SYSTEM;
    wv_reference base = (wv_reference)wv_symbols_line_count(symbols);
    wv_status status = add_lines(symbols, assembly, owner);
    for (size_t i = 0; i < assembly->symbol_count && status == WV_OK; i++) {
        const wv_asm_symbol *from = &assembly->symbols[i];

        // The boot ROM's own constants would only get in the way of the user's.
        if (from->value < INT16_MIN || from->value > UINT16_MAX ||
            (is_system && kinds[from->kind] != WV_SYMBOL_LABEL)) {
            continue;
        }
        wv_symbol symbol = {
            .name = wv_keep_text(symbols, wv_span_of(from->name)),
            .value = (uint16_t)from->value,
            .kind = kinds[from->kind],
            .is_data = from->kind == WV_ASM_DATA,
            .is_system = is_system,
            .is_wait = is_system && strncmp(from->name, wait_prefix, strlen(wait_prefix)) == 0,
        };
        uint32_t next = from->next_line;
        wv_reference before =
            !is_system && next > 0 && next <= assembly->line_count ? base + next : 0;
        wv_reference after = !is_system && next < assembly->line_count ? base + next + 1 : 0;
        status =
            wv_put_symbol(symbols, (wv_symbol_entry){.symbol = symbol, .file = "", .owner = owner},
                          before, after);
    }
    return status;
}

wv_status wv_symbols_add_marked_assembly(wv_symbols *symbols, const wv_assembly *assembly,
                                         bool is_system) {
    return add_assembly(symbols, assembly, is_system ? WV_OWNER_SYSTEM : WV_OWNER_USER);
}

wv_status wv_symbols_add_assembly(wv_symbols *symbols, const wv_assembly *assembly) {
    return add_assembly(symbols, assembly, WV_OWNER_USER);
}

wv_status wv_symbols_add_cartridge(wv_symbols *symbols, const wv_rom *rom) {
    return add_assembly(symbols, rom->assembly, WV_OWNER_CARTRIDGE);
}
