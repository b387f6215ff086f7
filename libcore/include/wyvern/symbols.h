// Names and source lines for addresses, from an assembler's symbol file or listing.
//
//     wv_symbols *symbols;
//     if (wv_symbols_create(&symbols) != WV_OK) { ... }
//     if (wv_symbols_read(symbols, text, size, &error) != WV_OK) { ... }
//     const wv_symbol *draw = wv_symbols_find(symbols, "draw");
//     wv_symbols_destroy(symbols);
//
// A piece is a run of lines that were assembled together for consecutive addresses. Where pieces
// of the user's share addresses, as overlays and a cartridge's banks do, each has an overlay number
// of its own, which its labels and lines carry. To name what a running program has at an address:
//
//     wv_location here = wv_symbols_locate(symbols, target, address);
//     const wv_symbol *routine = wv_symbols_before_location(symbols, here);
//
// The table owns all that it returns. A struct lasts until the next addition, and strings and bytes
// as long as the table.
#ifndef WYVERN_SYMBOLS_H
#define WYVERN_SYMBOLS_H

#include <wyvern/location.h>
#include <wyvern/roms.h>

struct wv_target;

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
    bool is_data;     // a label that is known not to be on an instruction
    bool is_system;   // it belongs to the built-in boot ROM
    uint16_t overlay; // of its piece, or 0; the table sets it
    bool is_wait;     // a routine of the boot ROM or the engine that spends all its time waiting
} wv_symbol;

// A line of source that made code or data. A line of C has one of these for each instruction.
typedef struct wv_source_line {
    const char *file; // "" if the listing does not say
    uint32_t number;  // from 1; a line of the listing itself, if there is no `file`
    const char *text;
    uint16_t address;
    uint16_t size;
    const uint8_t *bytes; // the first `known_size` of them, as they were assembled
    uint16_t known_size;
    bool is_code;
    bool has_dp; // whether the assembler assumed a direct page here
    uint8_t dp;
    bool is_system;       // it belongs to the built-in boot ROM
    uint16_t overlay;     // of its piece, or 0; the table sets it
    const char *assembly; // where `text` is C, the compiler's line of assembly; otherwise NULL

    // For a macro's line, where the outermost macro was used. Otherwise the number is 0.
    const char *use_file;
    uint32_t use_number;
    bool starts_use; // it is the first line of code there
} wv_source_line;

// A parameter or local variable of a function of C.
typedef struct wv_local {
    const char *name;
    const char *type; // as the compiler writes it, such as "unsigned char *"
    int16_t offset;   // from U
    uint16_t size;
    uint32_t number; // of the line that declares it; two blocks may use one name
} wv_local;

typedef struct wv_symbols wv_symbols;

enum {
    WV_MAX_SYMBOL_FILE = 256 << 20,
    WV_OVERLAY_UNKNOWN = 0xFFFF, // a location's overlay, if it holds none of the pieces
};

// The caller owns the table, which starts empty.
WV_API wv_status wv_symbols_create(wv_symbols **symbols);
WV_API void wv_symbols_destroy(wv_symbols *symbols);

// Adding

// Adds what a map, symbol dump or listing of lwasm, asm6809 or wyvern holds. Text that is none of
// these is WV_ERROR_INPUT, and adds nothing.
WV_API wv_status wv_symbols_read(wv_symbols *symbols, const void *text, size_t size,
                                 wv_error *error);

// Each copies its argument, strings included. A label belongs to the last line that was added at
// its address, so add an overlay's lines and then its labels.
WV_API wv_status wv_symbols_add(wv_symbols *symbols, const wv_symbol *symbol);
WV_API wv_status wv_symbols_add_line(wv_symbols *symbols, const wv_source_line *line);
WV_API wv_status wv_symbols_add_assembly(wv_symbols *symbols, const wv_assembly *assembly);

// Adds a built-in cartridge, such as the engine. Its code is looked for only in the cartridge, and
// its names give way to the user's.
WV_API wv_status wv_symbols_add_cartridge(wv_symbols *symbols, const wv_rom *rom);

// All of them, in the order added; NULL past the last

WV_API size_t wv_symbols_count(const wv_symbols *symbols);
WV_API const wv_symbol *wv_symbols_get(const wv_symbols *symbols, size_t index);
WV_API size_t wv_symbols_line_count(const wv_symbols *symbols);
WV_API const wv_source_line *wv_symbols_get_line(const wv_symbols *symbols, size_t index);

// By name

// The one symbol that a user means by NAME, FILE:NAME, NAME@ADDRESS or FILE:NAME@ADDRESS. The exact
// name comes before another letter case, and the user's before a built-in ROM's. A slot of the
// engine's jump table gives the routine's own code. Returns WV_ERROR_INPUT if nothing has the name,
// and WV_ERROR_ARGUMENT if several labels have, with a message that shows how to choose.
WV_API wv_status wv_symbols_resolve(const wv_symbols *symbols, const char *name,
                                    const wv_symbol **found, wv_error *error);

// Writes, as snprintf does, the shortest of those forms that resolves to `symbol`.
WV_API void wv_symbols_unique_name(const wv_symbols *symbols, const wv_symbol *symbol, char *text,
                                   size_t capacity);

// By its exact name or, failing that, in any letter case; NULL if there is none. A global label
// comes before a constant of the same name, then the user's before a built-in ROM's, then the
// first.
WV_API const wv_symbol *wv_symbols_find(const wv_symbols *symbols, const char *name);

// Where a name in a jump table goes: if the line at `symbol` is a JMP or branch that always goes to
// one label, that label, and otherwise `symbol`.
WV_API const wv_symbol *wv_symbols_follow_jump(const wv_symbols *symbols, const wv_symbol *symbol);

// The file that defines a label, or "".
WV_API const char *wv_symbols_file_of(const wv_symbols *symbols, const wv_symbol *symbol);

// The code of FILE:NUMBER, or of the next line in that file that has any. A macro's line has code
// in many places: pass NULL as `after`, then each result, until NULL. One of the two paths may be
// just the end of the other. It searches all the lines, and knows nothing of a macro's uses.
WV_API const wv_source_line *wv_symbols_find_line(const wv_symbols *symbols, const char *file,
                                                  uint32_t number, const wv_source_line *after);

// The first code from the use of a macro at FILE:NUMBER, or else from the next use in that file.
WV_API const wv_source_line *wv_symbols_find_use(const wv_symbols *symbols, const char *file,
                                                 uint32_t number);

// By location

// The target's location of an address, with the overlay of the piece whose bytes are there now,
// patched or not. Bytes are compared only where the address is shared.
WV_API wv_location wv_symbols_locate(const wv_symbols *symbols, const struct wv_target *target,
                                     uint16_t address);

// Whether several pieces of the user's claim an address. It takes constant time.
WV_API bool wv_symbols_is_shared(const wv_symbols *symbols, uint16_t address);

// Whether a symbol names a location, or a line includes it. A built-in ROM's apply only in that
// ROM, where the user's do not, constants aside. A location with overlay 0 takes any overlay's. The
// label of reserved space gives way to code that is copied there.
WV_API bool wv_symbol_is_at(const wv_symbols *symbols, const wv_symbol *symbol,
                            wv_location location);
WV_API bool wv_source_line_is_at(const wv_symbols *symbols, const wv_source_line *line,
                                 wv_location location);

// As the four functions below, among the symbols and lines that apply at a location.
WV_API const wv_symbol *wv_symbols_at_location(const wv_symbols *symbols, wv_location location);
WV_API const wv_symbol *wv_symbols_next_at_location(const wv_symbols *symbols,
                                                    const wv_symbol *symbol, wv_location location);
WV_API const wv_symbol *wv_symbols_before_location(const wv_symbols *symbols, wv_location location);
WV_API const wv_source_line *wv_symbols_line_at_location(const wv_symbols *symbols,
                                                         wv_location location);

// The variables of the function that a line of C is in. There are none until it has set U.
WV_API const wv_local *wv_symbols_locals_at(const wv_symbols *symbols, const wv_source_line *line,
                                            size_t *count);

// By address alone

// The symbol with the best claim to this value, or NULL. wv_symbols_next gives the others that have
// the same value, then NULL. Both take constant time.
WV_API const wv_symbol *wv_symbols_at(const wv_symbols *symbols, uint16_t address);
WV_API const wv_symbol *wv_symbols_next(const wv_symbols *symbols, const wv_symbol *symbol);

// The nearest WV_SYMBOL_LABEL or WV_SYMBOL_UNKNOWN at or below an address, or NULL.
WV_API const wv_symbol *wv_symbols_before(const wv_symbols *symbols, uint16_t address);

// The line whose bytes include an address, or NULL. Only listings and source give lines.
WV_API const wv_source_line *wv_symbols_line_at(const wv_symbols *symbols, uint16_t address);

#endif
