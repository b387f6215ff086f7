// What the tests of symbols share.
#ifndef TESTS_SYMBOLS_TABLES_H
#define TESTS_SYMBOLS_TABLES_H

#include "program/samples.h"

#include <wyvern/symbols.h>

static inline wv_symbols *read_text(const char *text) {
    wv_symbols *symbols;
    wv_error error;
    assert_int_equal(wv_symbols_create(&symbols), WV_OK);
    if (wv_symbols_read(symbols, text, strlen(text), &error) != WV_OK) {
        fail_msg("line %u: %s", (unsigned)error.line, error.message);
    }
    return symbols;
}

static inline const wv_symbol *expect(const wv_symbols *symbols, const char *name, uint16_t value,
                                      wv_symbol_kind kind) {
    const wv_symbol *symbol;
    if (wv_symbols_resolve(symbols, name, &symbol, NULL) != WV_OK || symbol->value != value ||
        symbol->kind != kind) {
        fail_msg("%s is missing or ambiguous, or has another value or kind", name);
        abort();
    }
    return symbol;
}

static inline void expect_line(const wv_symbols *symbols, uint16_t address, const char *file,
                               uint32_t number) {
    const wv_source_line *line = wv_symbols_line_at(symbols, address);
    assert_non_null(line);
    assert_string_equal(line->file, file);
    assert_int_equal(line->number, number);
}

// A wv_asm_reader for one source, which is `user`.
static inline wv_status read_one_source(void *user, const char *path, void **bytes, size_t *size,
                                        wv_error *error) {
    (void)error;
    if (strcmp(path, "game.asm") != 0) {
        return WV_ERROR_INPUT;
    }
    *size = strlen(user);
    *bytes = memcpy(malloc(*size + 1), user, *size + 1);
    return WV_OK;
}

static inline wv_assembly *assemble(const char *source) {
    wv_asm_options options = {.read = read_one_source,
                              .read_built_in = wv_read_built_in,
                              .user = (void *)source,
                              .listing = true};
    wv_assembly *assembly;
    if (wv_assemble("game.asm", &options, &assembly) != WV_OK) {
        fail_msg("line %u: %s", (unsigned)assembly->diagnostics->line,
                 assembly->diagnostics->message);
    }
    return assembly;
}

#endif
