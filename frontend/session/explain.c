// Addresses and stops in the user's terms.
#include "session/content.h"
#include "session/parts.h"

#include <wyvern/crash.h>
#include <wyvern/place.h>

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
    return find_address(symbols_for_place(self, text), wv_machine_target(self->machine), text,
                        address);
}

bool apply_entry_option(const session_options *options, const wv_symbols *symbols,
                        wv_program *program) {
    if (options->entry == NULL) {
        return true;
    }
    program->entry_is_guessed = false;
    return find_address(symbols, NULL, options->entry, &program->entry);
}

bool apply_entry(const session *self, wv_program *program) {
    const char *entry = self->options->entry;
    return entry == NULL ||
           apply_entry_option(self->options, symbols_for_place(self, entry), program);
}

char *session_explain_stop(const session *self, wv_stop stop) {
    const wv_target *target = wv_machine_target(self->machine);
    if (stop == WV_STOP_LOCKED) {
        return format_text("%s", wv_explain_crash(session_symbols(self), target).text);
    }
    if (stop == WV_STOP_RETURNED) {
        return format_text("the program returned");
    }
    return format_text(
        "stopped at %s",
        wv_describe_place(session_symbols(self), target, wv_target_registers(target).pc).text);
}
