#ifndef WV_DEBUG_CRASH_SYMPTOMS_H
#define WV_DEBUG_CRASH_SYMPTOMS_H

#include "support/compiler.h"

#include <wyvern/crash.h>

enum { WV_SET_MAP_TYPE = 0xFFDF };

WV_PRINTF(1, 2) wv_explanation wv_explanation_of(const char *format, ...);

// Whether a machine with 32K has all RAM mapped in.
bool wv_has_lost_rom(const wv_target *target);

// Whether each byte is $00 or $FF, as RAM is at power-on or once it is cleared.
bool wv_is_blank(const uint8_t *bytes, size_t size);

// Whether PC is where the built-in ROM sends an SWI or NMI that has no handler.
bool wv_is_at_missing_handler(const wv_target *target);

// Explains a lock-up in the built-in ROM or the empty cartridge port. False for one elsewhere.
bool wv_explain_rom_stop(const wv_symbols *symbols, const wv_target *target, wv_explanation *said);

// Why the sprite engine has locked the CPU up at PC on purpose, or NULL.
const char *wv_engine_mistake(const wv_symbols *symbols, const wv_target *target);

#endif
