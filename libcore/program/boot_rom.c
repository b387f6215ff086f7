#include "program/boot_rom.h"

#include "program/symbols/symbols.h"
#include "program/words.h"

#include <string.h>

const wv_rom *wv_boot_rom(wv_model model) {
    return wv_rom_find(model == WV_COCO2 ? "boot-coco" : model == WV_DRAGON64 ? "boot-64" : "boot");
}

// An entry's label ends with its own address, as rom_tone_A951 does.
static bool is_entry(const wv_asm_symbol *symbol) {
    const char *suffix = strrchr(symbol->name, '_');
    uint64_t address = 0;
    return suffix != NULL && wv_parse_digits(wv_span_of(suffix + 1), 16, &address) &&
           address >= WV_ROM_ADDRESS && address == (uint16_t)symbol->value;
}

wv_rom_entries wv_boot_rom_entries(wv_model model) {
    const wv_assembly *assembly = wv_boot_rom(model)->assembly;
    wv_rom_entries entries = {{0}};
    for (size_t i = 0; i < assembly->symbol_count; i++) {
        if (is_entry(&assembly->symbols[i])) {
            size_t offset = (size_t)assembly->symbols[i].value - WV_ROM_ADDRESS;
            entries.bits[offset / 8] |= (uint8_t)(1U << offset % 8);
        }
    }
    return entries;
}

void wv_guard_boot_rom(wv_machine *machine) {
    wv_rom_entries entries = wv_boot_rom_entries(wv_machine_model(machine));
    wv_machine_guard_rom(machine, entries.bits);
}

uint16_t wv_boot_rom_label(wv_model model, const char *name) {
    const wv_asm_symbol *symbol = wv_boot_rom(model)->assembly->symbols;
    while (strcmp(symbol->name, name) != 0) {
        symbol++;
    }
    return (uint16_t)symbol->value;
}

wv_status wv_symbols_add_boot_rom(wv_symbols *symbols, wv_model model) {
    return wv_symbols_add_marked_assembly(symbols, wv_boot_rom(model)->assembly, true);
}
