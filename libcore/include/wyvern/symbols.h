// Names and source lines for addresses, from an assembler's symbol file or listing.
//
//     wv_symbols *symbols;
//     if (wv_symbols_create(&symbols) != WV_OK) { ... }
//     if (wv_symbols_read(symbols, text, size, &error) != WV_OK) { ... }
//     const wv_symbol *draw = wv_symbols_find(symbols, "draw");
//     wv_symbols_destroy(symbols);
//
// The table owns all that it returns. A struct lasts until the next addition, and a string as long
// as the table.
#ifndef WYVERN_SYMBOLS_H
#define WYVERN_SYMBOLS_H

#include <wyvern/assemble.h>

// In order of their claim to name an address.
typedef enum wv_symbol_kind {
    WV_SYMBOL_LABEL,    // a global label, which starts a routine or data
    WV_SYMBOL_UNKNOWN,  // a global label or a constant: the file does not say which
    WV_SYMBOL_LOCAL,    // a local label, which starts nothing
    WV_SYMBOL_CONSTANT, // from equ or set
} wv_symbol_kind;

typedef struct wv_symbol {
    const char *name; // the user's text: any bytes
    uint16_t value;
    wv_symbol_kind kind;
    bool is_data;   // a label that is known not to be on an instruction
    bool is_system; // it belongs to the built-in boot ROM
} wv_symbol;

// A line of source that made code or data.
typedef struct wv_source_line {
    const char *file; // "" if the listing does not say
    uint32_t number;  // from 1; a line of the listing itself, if there is no `file`
    const char *text;
    uint16_t address;
    uint16_t size;
} wv_source_line;

typedef struct wv_symbols wv_symbols;

enum { WV_MAX_SYMBOL_FILE = 256 << 20 };

// The caller owns the table, which starts empty.
WV_API wv_status wv_symbols_create(wv_symbols **symbols);
WV_API void wv_symbols_destroy(wv_symbols *symbols);

// Adds what a map, symbol dump or listing of lwasm, asm6809 or wyvern holds. Text that is none of
// these is WV_ERROR_INPUT, and adds nothing.
WV_API wv_status wv_symbols_read(wv_symbols *symbols, const void *text, size_t size,
                                 wv_error *error);

// Each copies its argument, strings included.
WV_API wv_status wv_symbols_add(wv_symbols *symbols, const wv_symbol *symbol);
WV_API wv_status wv_symbols_add_line(wv_symbols *symbols, const wv_source_line *line);
WV_API wv_status wv_symbols_add_assembly(wv_symbols *symbols, const wv_assembly *assembly);

// In the order added; NULL past the last.
WV_API size_t wv_symbols_count(const wv_symbols *symbols);
WV_API const wv_symbol *wv_symbols_get(const wv_symbols *symbols, size_t index);

// By its exact name or, failing that, in any letter case; NULL if there is none. A global label
// comes before a constant of the same name. It searches the whole table, so keep the result.
WV_API const wv_symbol *wv_symbols_find(const wv_symbols *symbols, const char *name);

// The symbol with the best claim to this value, or NULL. wv_symbols_next gives the others that have
// the same value, then NULL. Both take constant time.
WV_API const wv_symbol *wv_symbols_at(const wv_symbols *symbols, uint16_t address);
WV_API const wv_symbol *wv_symbols_next(const wv_symbols *symbols, const wv_symbol *symbol);

// The nearest WV_SYMBOL_LABEL or WV_SYMBOL_UNKNOWN at or below an address, or NULL.
WV_API const wv_symbol *wv_symbols_before(const wv_symbols *symbols, uint16_t address);

// The line whose bytes include an address, or NULL. Only listings and source give lines.
WV_API const wv_source_line *wv_symbols_line_at(const wv_symbols *symbols, uint16_t address);

#endif
