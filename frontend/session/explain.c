// Addresses and stops in the user's terms.
#include "session/content.h"
#include "session/parts.h"

#include <wyvern/debug.h>
#include <wyvern/launch.h>
#include <wyvern/place.h>

#include <stdlib.h>
#include <string.h>

enum {
    STACKED_PC = 10, // above S, after an interrupt has pushed every register
    IO_ADDRESS = 0xFF00,
};

static bool find_address(const wv_symbols *symbols, const wv_target *target, const char *text,
                         uint16_t *address) {
    wv_site site;
    wv_error error;
    if (wv_find_place(symbols, target, text, &site, &error) != WV_OK) {
        return report("%s", error.message);
    }
    *address = site.address;
    return true;
}

bool session_find_address(const session *self, const char *text, uint16_t *address) {
    return find_address(self->symbols, wv_machine_target(self->machine), text, address);
}

bool apply_entry_option(const session_options *options, const wv_symbols *symbols,
                        wv_program *program) {
    if (options->entry == NULL) {
        return true;
    }
    program->entry_is_guessed = false;
    return find_address(symbols, NULL, options->entry, &program->entry);
}

// Such as "$4012 (draw+7, game.asm:31)". The caller frees it.
static char *describe_address(const session *self, uint16_t address) {
    return format_text(
        "%s", wv_describe_place(self->symbols, wv_machine_target(self->machine), address).text);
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

static char *explain_unhandled_interrupt(const session *self) {
    uint8_t stacked[2];
    wv_peek_bytes(self->machine, (uint16_t)(wv_machine_registers(self->machine).s + STACKED_PC),
                  stacked, sizeof stacked);
    char *place = describe_address(self, (uint16_t)(stacked[0] << 8 | stacked[1]));
    char *text = format_text("an SWI or NMI came just before %s, but the program has put no "
                             "handler in its vector at $%04X",
                             place, wv_last_jump(self->machine));
    free(place);
    return text;
}

static char *explain_lock_up(const session *self) {
    const wv_machine *machine = self->machine;
    uint16_t pc = wv_machine_registers(machine).pc;
    const wv_rom *rom = wv_boot_rom(wv_machine_model(machine));
    bool is_gap = wv_peek(machine, pc) == LOCK_UP_OPCODE && pc >= rom->address && pc < IO_ADDRESS;
    bool in_rom = is_gap && self->has_boot_rom && pc < WV_CARTRIDGE_ADDRESS;
    if (in_rom && is_unhandled_interrupt(rom, pc)) {
        return explain_unhandled_interrupt(self);
    }
    char *place = describe_address(self, pc);
    char *caller = describe_address(self, wv_last_jump(machine));
    char *text;
    if (in_rom) {
        text =
            format_text("the program entered the ROM at $%04X, from %s, and the built-in ROM has "
                        "no routine there. Use --rom with your own ROM, or if the program is for "
                        "the %s",
                        pc, caller,
                        wv_machine_model(machine) == WV_COCO2 ? "Dragon, --machine dragon32"
                                                              : "CoCo, --machine coco2");
    } else if (is_gap && self->parts->port_is_empty && pc >= WV_CARTRIDGE_ADDRESS) {
        text = format_text("the program entered the empty cartridge port at $%04X, from %s. Use "
                           "--engine for the sprite engine, or --cart and --rom for a disk ROM",
                           pc, caller);
    } else {
        text = format_text("the CPU locked up on opcode $%02X at %s; the last jump was from %s",
                           wv_peek(machine, pc), place, caller);
    }
    free(place);
    free(caller);
    return text;
}

char *session_explain_stop(const session *self, wv_stop stop) {
    if (stop == WV_STOP_LOCKED) {
        return explain_lock_up(self);
    }
    if (stop == WV_STOP_RETURNED) {
        return format_text("the program returned");
    }
    char *text;
    if (stop == WV_STOP_WATCHPOINT) {
        wv_access hit = wv_last_watch_hit(self->machine);
        char *place = describe_address(self, hit.instruction);
        text = format_text("%s %s $%02X %s $%04X", place, hit.is_write ? "wrote" : "read",
                           hit.value, hit.is_write ? "to" : "from", hit.address);
        free(place);
    } else {
        char *place = describe_address(self, wv_machine_registers(self->machine).pc);
        text =
            format_text("%s at %s", stop == WV_STOP_BREAKPOINT ? "breakpoint" : "stopped", place);
        free(place);
    }
    return text;
}
