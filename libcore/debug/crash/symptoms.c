// What the state of a crashed machine says by itself.
#include "debug/crash/symptoms.h"

#include <wyvern/place.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LDQ_OPCODE = 0xCD,
    BLANK_RUN = 32,    // bytes about PC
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

bool wv_is_blank(const uint8_t *bytes, size_t size) {
    while (size > 0 && (bytes[size - 1] == 0x00 || bytes[size - 1] == 0xFF)) {
        size--;
    }
    return size == 0;
}

static bool is_in_blank_memory(const wv_target *target) {
    uint8_t bytes[BLANK_RUN];
    uint16_t pc = wv_target_registers(target).pc;
    wv_target_peek_bytes(target, (uint16_t)(pc - BLANK_RUN / 2), bytes, sizeof bytes);
    return wv_target_cpu_state(target) == WV_CPU_RUNNING && pc != WV_RETURN_ADDRESS &&
           wv_target_locate(target, pc).memory == WV_MEMORY_RAM && wv_is_blank(bytes, sizeof bytes);
}

bool wv_has_crashed(const wv_target *target) {
    return wv_target_cpu_state(target) == WV_CPU_LOCKED || wv_has_lost_rom(target) ||
           is_in_blank_memory(target);
}

// By name, since a game may carry its own copy of the engine.
const char *wv_engine_mistake(const wv_symbols *symbols, const wv_target *target) {
    wv_text place = wv_name_place(symbols, target, wv_target_registers(target).pc);
    if (strcmp(place.text, "still_not_started") == 0) {
        return "still_update or still_restore was called before still_start or still_start_saving";
    }
    if (strcmp(place.text, "still_buffers_overlap") == 0) {
        return "the two buffers given to still_start overlap: the picture needs SCREEN_BYTES, and "
               "the other STILL_RAM_SIZE";
    }
    return NULL;
}

wv_explanation wv_explain_crash(const wv_symbols *symbols, const wv_target *target) {
    if (wv_has_lost_rom(target)) {
        return wv_explanation_of("the program has switched to 64K of RAM, but this machine has "
                                 "32K. Use --machine dragon64 or coco2");
    }
    if (!wv_has_crashed(target)) {
        return wv_explanation_of("the program has not crashed");
    }
    if (is_in_blank_memory(target)) {
        return wv_explanation_of("the program is running through blank memory, at $%04X",
                                 wv_target_registers(target).pc);
    }
    const char *mistake = wv_engine_mistake(symbols, target);
    if (mistake != NULL) {
        return wv_explanation_of("the engine stopped the program, because %s", mistake);
    }
    wv_explanation said;
    if (wv_explain_rom_stop(symbols, target, &said)) {
        return said;
    }
    uint16_t pc = wv_target_registers(target).pc;
    uint8_t opcode = wv_target_peek(target, pc);
    return wv_explanation_of("the CPU locked up on opcode $%02X at %s; the last jump was from %s%s",
                             opcode, wv_describe_place(symbols, target, pc).text,
                             wv_describe_place(symbols, target, wv_target_last_jump(target)).text,
                             opcode == LDQ_OPCODE ? ". If that is code, it is LDQ, and needs a 6309"
                                                  : "");
}
