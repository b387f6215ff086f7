// What the state of a crashed machine says by itself.
#include "debug/crash/symptoms.h"

#include <wyvern/launch.h>
#include <wyvern/place.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    STACKED_PC = 10,       // above S, after an interrupt has pushed every register
    LOCK_UP_OPCODE = 0xCD, // fills the boot ROM's gaps, and the empty cartridge port
    IO_ADDRESS = 0xFF00,
    MAP_TYPE = 0x8000, // among the SAM's bits
};

wv_explanation wv_explanation_of(const char *format, ...) {
    wv_explanation said;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(said.text, sizeof said.text, format, arguments);
    va_end(arguments);
    return said;
}

bool wv_has_lost_rom(const wv_target *target) {
    const wv_machine *machine = wv_target_machine(target);
    return machine != NULL && wv_machine_model(machine) == WV_DRAGON32 &&
           (wv_machine_chips(machine).sam & MAP_TYPE) != 0;
}

bool wv_has_crashed(const wv_target *target) {
    return wv_target_cpu_state(target) == WV_CPU_LOCKED || wv_has_lost_rom(target);
}

static bool shows_rom(const wv_machine *machine, const wv_rom *rom) {
    size_t same = 0;
    while (same < rom->size &&
           wv_peek(machine, (uint16_t)(rom->address + same)) == rom->bytes[same]) {
        same++;
    }
    return same == rom->size;
}

static bool port_is_empty(const wv_machine *machine) {
    uint16_t address = WV_CARTRIDGE_ADDRESS;
    while (address < IO_ADDRESS && wv_peek(machine, address) == LOCK_UP_OPCODE) {
        address++;
    }
    return address == IO_ADDRESS;
}

static bool is_unhandled_interrupt(const wv_rom *rom, uint16_t pc) {
    for (size_t i = 0; i < rom->assembly->symbol_count; i++) {
        const wv_asm_symbol *symbol = &rom->assembly->symbols[i];
        if (symbol->value == pc && strcmp(symbol->name, "rom_no_handler") == 0) {
            return true;
        }
    }
    return false;
}

static wv_explanation explain_stop_in_boot_rom(const wv_symbols *symbols, const wv_target *target) {
    const wv_machine *machine = wv_target_machine(target);
    wv_registers now = wv_target_registers(target);
    uint16_t last_jump = wv_target_last_jump(target);
    if (is_unhandled_interrupt(wv_boot_rom(wv_machine_model(machine)), now.pc)) {
        uint8_t stacked[2];
        wv_peek_bytes(machine, (uint16_t)(now.s + STACKED_PC), stacked, sizeof stacked);
        return wv_explanation_of(
            "an SWI or NMI came just before %s, but the program has put no handler in its vector "
            "at $%04X",
            wv_describe_place(symbols, target, (uint16_t)(stacked[0] << 8 | stacked[1])).text,
            last_jump);
    }
    return wv_explanation_of(
        "the program entered the ROM at $%04X, from %s, and the built-in ROM has no routine there. "
        "Use --rom with your own ROM, or if the program is for the %s",
        now.pc, wv_describe_place(symbols, target, last_jump).text,
        wv_machine_model(machine) == WV_COCO2 ? "Dragon, --machine dragon32"
                                              : "CoCo, --machine coco2");
}

wv_explanation wv_explain_crash(const wv_symbols *symbols, const wv_target *target) {
    if (wv_has_lost_rom(target)) {
        return wv_explanation_of("the program has switched to 64K of RAM, but this machine has "
                                 "32K. Use --machine dragon64 or coco2");
    }
    if (!wv_has_crashed(target)) {
        return wv_explanation_of("the program has not crashed");
    }
    const wv_machine *machine = wv_target_machine(target);
    uint16_t pc = wv_target_registers(target).pc;
    wv_memory_kind memory = wv_target_locate(target, pc).memory;
    if (machine != NULL && memory == WV_MEMORY_SYSTEM_ROM &&
        shows_rom(machine, wv_boot_rom(wv_machine_model(machine)))) {
        return explain_stop_in_boot_rom(symbols, target);
    }
    wv_text caller = wv_describe_place(symbols, target, wv_target_last_jump(target));
    if (machine != NULL && memory == WV_MEMORY_CARTRIDGE && port_is_empty(machine)) {
        return wv_explanation_of(
            "the program entered the empty cartridge port at $%04X, from %s. Use --engine for the "
            "sprite engine, or --cart and --rom for a disk ROM",
            pc, caller.text);
    }
    return wv_explanation_of("the CPU locked up on opcode $%02X at %s; the last jump was from %s",
                             wv_target_peek(target, pc),
                             wv_describe_place(symbols, target, pc).text, caller.text);
}
