#include "fuzz/fuzzer.h"
#include "support/machines.h"

#include <wyvern/expression.h>
#include <wyvern/inspect.h>

#include <string.h>

static wv_symbols *make_symbols(void) {
    static const wv_symbol names[] = {{.name = "draw", .value = 0x4000},
                                      {.name = "x", .value = 0x4002},
                                      {.name = "twice?", .value = 1},
                                      {.name = "twice?", .value = 2}};
    wv_source_line line = {
        .file = "a.asm", .number = 3, .text = "", .address = 0x4000, .size = 1, .is_code = true};
    wv_symbols *symbols;
    REQUIRE(wv_symbols_create(&symbols) == WV_OK && wv_symbols_add_line(symbols, &line) == WV_OK);
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        REQUIRE(wv_symbols_add(symbols, &names[i]) == WV_OK);
    }
    return symbols;
}

static void try_text(const wv_symbols *symbols, wv_target *target, const char *text) {
    wv_error error = {0};
    wv_expression *expression;
    if (wv_expression_parse(symbols, text, &expression, &error) == WV_OK) {
        int64_t value;
        wv_expression_evaluate(expression, NULL, &value, NULL);
        if (wv_expression_evaluate(expression, target, &value, NULL) == WV_OK) {
            unsigned size = wv_expression_size(expression);
            REQUIRE(size == 0 || (value >= 0 && value >> 8 * size == 0));
        }
        wv_expression_destroy(expression);
    } else {
        REQUIRE(error.message[0] != '\0');
    }
    wv_site site;
    if (wv_find_place(symbols, target, text, &site, NULL) == WV_OK) {
        uint16_t address = site.address;
        wv_text name = wv_name_place(symbols, target, address);
        REQUIRE(wv_find_place(symbols, target, name.text, &site, NULL) == WV_OK);
        REQUIRE(site.address == address);
    }
}

static void ignore_message(void *context, const char *message) {
    (void)context;
    (void)message;
}

static void try_breakpoint(const wv_symbols *symbols, wv_target *target, const char *text) {
    wv_debugger_options options = {.symbols = symbols, .is_light = true, .log = ignore_message};
    wv_debugger *debugger;
    REQUIRE(wv_debugger_create(target, &options, &debugger) == WV_OK);
    if (wv_debugger_add_breakpoint_text(debugger, WV_TRAP_EXECUTE, text, NULL, NULL) == WV_OK) {
        wv_debugger_aim(debugger, WV_GOAL_INTO, WV_BY_INSTRUCTION);
        wv_debugger_run(debugger, 1);
    }
    wv_debugger_destroy(debugger);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static wv_symbols *symbols;
    static wv_machine *machine;
    if (symbols == NULL) {
        symbols = make_symbols();
        machine = test_machine_with_source(WV_DRAGON32, " bra *\n");
    }
    char *text = calloc(size + 1, 1);
    REQUIRE(text != NULL);
    memcpy(text, data, size);
    try_text(symbols, wv_machine_target(machine), text);
    try_breakpoint(symbols, wv_machine_target(machine), text);
    free(text);
    return 0;
}
