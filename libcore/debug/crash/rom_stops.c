// Stops in the built-in system ROM, the built-in disk ROMs and the empty cartridge port.
#include "debug/crash/symptoms.h"
#include "program/boot_rom.h"
#include "target/tools.h"

#include <wyvern/place.h>

enum {
    STACKED_PC = 10, // above S, after an interrupt has pushed every register
    DEEPEST_ROM_STACK = 64,
    SWI_VECTOR = 0x0106,
    COCO3_BASIC = 0xE000,
    IO_ADDRESS = 0xFF00,
};

static bool is_in_rom(unsigned address) {
    return address - WV_ROM_ADDRESS < WV_ROM_SIZE;
}

// By the bytes near it, since a 64K program may have copied the ROM to RAM and reused part of it.
static bool is_boot_rom(const wv_machine *machine, uint16_t address) {
    enum { NEAR = 256 };
    const wv_rom *rom = wv_boot_rom(wv_machine_model(machine));
    unsigned first = address & ~(NEAR - 1U);
    bool is_same = is_in_rom(address);
    for (unsigned each = first; is_same && each < first + NEAR; each++) {
        is_same = wv_peek(machine, (uint16_t)each) == rom->bytes[each - WV_ROM_ADDRESS];
    }
    return is_same;
}

static bool port_is_empty(const wv_machine *machine) {
    uint16_t address = WV_CARTRIDGE_ADDRESS;
    while (address < IO_ADDRESS && wv_peek(machine, address) == WV_LOCK_UP_OPCODE) {
        address++;
    }
    return address == IO_ADDRESS;
}

// The built-in disk ROMs fill their gaps as the system ROM does.
static bool is_gap_in_disk_rom(const wv_machine *machine, uint16_t address) {
    enum { DISK_ROM_MARK = 'D' << 8 | 'K', GAP = WV_LOCK_UP_OPCODE << 8 | WV_LOCK_UP_OPCODE };
    return wv_peek_word(machine, WV_CARTRIDGE_ADDRESS) == DISK_ROM_MARK &&
           (wv_peek_word(machine, address) == GAP || wv_peek_word(machine, address - 1U) == GAP);
}

// The program's JSR into the ROM, by the return addresses on the stack. 0 if there is none.
static uint16_t find_caller(const wv_machine *machine) {
    enum { JSR_EXTENDED = 0xBD, JSR_INDIRECT = 0xAD9F };
    unsigned s = wv_machine_registers(machine).s;
    for (unsigned at = s; at < s + DEEPEST_ROM_STACK; at++) {
        unsigned back = wv_peek_word(machine, at);
        if (is_in_rom(back) || back < 4) {
            continue;
        }
        if (wv_peek(machine, (uint16_t)(back - 3)) == JSR_EXTENDED &&
            is_in_rom(wv_peek_word(machine, back - 2))) {
            return (uint16_t)(back - 3);
        }
        if (wv_peek_word(machine, back - 4) == JSR_INDIRECT) {
            return (uint16_t)(back - 4);
        }
    }
    return 0;
}

static const char *meaning_of_error(unsigned code) {
    switch (code) {
    case 8:
        return "FC, a bad argument";
    case 10:
        return "OV, an overflow";
    case 20:
        return "/0, a division by zero";
    case 24:
        return "TM, no number where one is needed: it may be a USR routine, for BASIC to call";
    default:
        return "its own choice";
    }
}

static wv_explanation explain_error(const wv_symbols *symbols, const wv_target *target) {
    const wv_machine *machine = wv_target_machine(target);
    unsigned code = wv_machine_registers(machine).b;
    uint16_t caller = find_caller(machine);
    return wv_explanation_of("the program ended%s%s with BASIC's error %u (%s)",
                             caller != 0 ? " in the call from " : "",
                             caller != 0 ? wv_describe_place(symbols, target, caller).text : "",
                             code, meaning_of_error(code));
}

static wv_explanation explain_missing_routine(wv_model model, uint16_t pc, const char *caller) {
    wv_model other = model == WV_COCO2 ? WV_DRAGON32 : WV_COCO2;
    wv_rom_entries entries = wv_boot_rom_entries(other);
    if (wv_is_rom_entry(&entries, pc)) {
        return wv_explanation_of("the program entered the ROM at $%04X, from %s, where only the %s "
                                 "has a routine. Use --machine %s",
                                 pc, caller, other == WV_COCO2 ? "CoCo" : "Dragon",
                                 wv_model_describe(other)->name);
    }
    return wv_explanation_of("the program entered the ROM at $%04X, from %s, and the built-in ROM "
                             "has no routine there. A program that needs BASIC itself needs --rom "
                             "with your own ROM",
                             pc, caller);
}

bool wv_is_at_missing_handler(const wv_target *target) {
    const wv_machine *machine = wv_target_machine(target);
    return machine != NULL && wv_target_registers(target).pc ==
                                  wv_boot_rom_label(wv_machine_model(machine), "rom_no_handler");
}

static wv_explanation explain_stop_in_rom(const wv_symbols *symbols, const wv_target *target) {
    const wv_machine *machine = wv_target_machine(target);
    wv_model model = wv_machine_model(machine);
    wv_registers now = wv_machine_registers(machine);
    uint16_t last_jump = wv_target_last_jump(target);
    if (wv_is_at_missing_handler(target)) {
        return wv_explanation_of(
            "an SWI or NMI came just before %s, but the program has put no handler in its vector "
            "at $%04X%s",
            wv_describe_place(symbols, target, wv_peek_word(machine, now.s + STACKED_PC)).text,
            last_jump,
            last_jump == SWI_VECTOR
                ? ". Under a monitor such as EDTASM+'s ZBUG, SWI ends a program. "
                  "Without one, use RTS, or plug the monitor in with --cart and --rom"
                : "");
    }
    if (now.pc == wv_boot_rom_label(model, "rom_unhandled_error")) {
        return explain_error(symbols, target);
    }
    return explain_missing_routine(model, now.pc,
                                   wv_describe_place(symbols, target, last_jump).text);
}

static wv_explanation explain_stop_in_port(const wv_machine *machine, uint16_t pc,
                                           const char *caller) {
    bool is_empty = port_is_empty(machine);
    if (is_empty && pc == (WV_LOCK_UP_OPCODE << 8 | WV_LOCK_UP_OPCODE)) {
        return wv_explanation_of("the program jumped through a vector in the empty cartridge port, "
                                 "from %s. If that is the disk ROM's, give it a disk with --disk",
                                 caller);
    }
    if (wv_machine_model(machine) == WV_COCO2 && pc >= COCO3_BASIC) {
        return wv_explanation_of("the program called $%04X, from %s, where only a CoCo 3 has ROM. "
                                 "It needs a CoCo 3, which wyvern does not emulate",
                                 pc, caller);
    }
    if (!is_empty) {
        return wv_explanation_of(
            "the program entered the disk ROM at $%04X, from %s, and the "
            "built-in one has no routine there. A program that needs Disk BASIC "
            "or DragonDOS itself needs --rom and --cart with your own ROMs",
            pc, caller);
    }
    return wv_explanation_of("the program entered the empty cartridge port at $%04X, from %s. Use "
                             "--engine for the sprite engine, or --cart and --rom for a disk ROM",
                             pc, caller);
}

bool wv_explain_rom_stop(const wv_symbols *symbols, const wv_target *target, wv_explanation *said) {
    const wv_machine *machine = wv_target_machine(target);
    uint16_t pc = wv_target_registers(target).pc;
    if (machine != NULL && is_boot_rom(machine, pc)) {
        *said = explain_stop_in_rom(symbols, target);
        return true;
    }
    if (machine != NULL && pc >= WV_CARTRIDGE_ADDRESS && pc < IO_ADDRESS &&
        (port_is_empty(machine) || is_gap_in_disk_rom(machine, pc))) {
        wv_text caller = wv_describe_place(symbols, target, wv_target_last_jump(target));
        *said = explain_stop_in_port(machine, pc, caller.text);
        return true;
    }
    return false;
}
