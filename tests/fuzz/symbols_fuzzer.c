// seeds: formats/*.map formats/*.sym formats/*.lst symbols/*.lst symbols/*.map symbols/c/*.map
#include "fuzz/fuzzer.h"

#include <wyvern/symbols.h>

#include <string.h>

enum { LONGEST_MADE_NAME = 256 }; // from a macro's arguments

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wv_symbols *symbols;
    REQUIRE(wv_symbols_create(&symbols) == WV_OK);
    wv_error error = {0};
    if (wv_symbols_read(symbols, data, size, &error) != WV_OK) {
        REQUIRE(error.message[0] != '\0' && wv_symbols_count(symbols) == 0);
    }
    const wv_symbol *symbol;
    for (size_t i = 0; (symbol = wv_symbols_get(symbols, i)) != NULL; i++) {
        const wv_symbol *best = wv_symbols_at(symbols, symbol->value);
        REQUIRE(best != NULL && best->value == symbol->value && best->kind <= symbol->kind);
        REQUIRE(strlen(symbol->name) <= size + LONGEST_MADE_NAME);
        char name[64];
        wv_symbols_unique_name(symbols, symbol, name, sizeof name);
        const wv_symbol *found;
        REQUIRE(wv_symbols_resolve(symbols, symbol->name, &found, &error) != WV_ERROR_INPUT);
        const wv_source_line *line = wv_symbols_line_at(symbols, symbol->value);
        REQUIRE(line == NULL || (line->address <= symbol->value && strlen(line->text) <= size));
    }
    wv_symbols_destroy(symbols);
    return 0;
}
