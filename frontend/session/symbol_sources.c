// The session's symbols, which a run may put off reading until it needs a name.
#include "session/parts.h"

#include <wyvern/launch.h>
#include <wyvern/place.h>

#include <stdlib.h>

enum { ROM_ADDRESS = 0x8000 };

// A 64K program may keep code of its own where the ROM was, which the ROM's labels would split.
static bool has_labels_over(const wv_symbols *symbols, const wv_rom *rom) {
    const wv_symbol *symbol;
    for (size_t i = 0; (symbol = wv_symbols_get(symbols, i)) != NULL; i++) {
        size_t offset = (size_t)symbol->value - rom->address;
        if (symbol->kind <= WV_SYMBOL_UNKNOWN && offset > 0 && offset < rom->size &&
            rom->bytes[offset] == LOCK_UP_OPCODE) {
            return true;
        }
    }
    return false;
}

static void read_built_in(const session *self, const wv_rom *rom) {
    wv_model model = wv_machine_model(self->machine);
    bool has_upper_ram = wv_model_describe(model)->ram_size > ROM_ADDRESS;
    if (rom != wv_boot_rom(model)) {
        check_memory(wv_symbols_add_cartridge(self->symbols, rom));
    } else if (!(has_upper_ram && has_labels_over(self->symbols, rom))) {
        check_memory(wv_symbols_add_boot_rom(self->symbols, model));
    }
}

static void read_source(const session *self, symbol_source source) {
    if (source.built_in != NULL) {
        read_built_in(self, source.built_in);
    } else if (source.file != &self->parts->file) {
        content_add_symbols(source.file, self->options, self->symbols, NULL);
    } else if (self->options->build != NULL) {
        check_memory(wv_symbols_add_assembly(self->symbols, self->options->build));
    } else {
        free(self->parts->symbol_path);
        content_add_symbols(source.file, self->options, self->symbols, &self->parts->symbol_path);
    }
}

const wv_symbols *session_symbols(const session *self) {
    session_parts *parts = self->parts;
    for (size_t i = 0; i < parts->unread_count; i++) {
        read_source(self, parts->unread[i]);
    }
    parts->unread_count = 0;
    return self->symbols;
}

const wv_symbols *symbols_for_place(const session *self, const char *text) {
    wv_site site;
    bool has_only_numbers = wv_find_place(NULL, NULL, text, &site, NULL) == WV_OK;
    return has_only_numbers ? NULL : session_symbols(self);
}

const char *session_symbol_path(const session *self) {
    session_symbols(self);
    return self->parts->symbol_path;
}

void add_symbol_source(session *self, symbol_source source) {
    session_parts *parts = self->parts;
    parts->unread[parts->unread_count++] = source;
    // The files of --symbols are checked before the run, and take their turn among the others.
    if (!self->options->defers_symbols || self->options->symbol_files.count > 0 ||
        parts->unread_count == MOST_UNREAD_SOURCES) {
        session_symbols(self);
    }
}
