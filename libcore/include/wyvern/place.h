// The one way to name a place, in both directions.
//
// A PLACE is an expression of <wyvern/expression.h> that gives an address: $4000, draw, draw+3,
// game.asm:31, or [$010D].w. A register there needs a %, as in %x, so that a missing symbol is
// never taken for one. In every function here `symbols` may be NULL. So may `target`, and
// names then go by the address alone.
#ifndef WYVERN_PLACE_H
#define WYVERN_PLACE_H

#include <wyvern/symbols.h>
#include <wyvern/target.h>

// From text to a place

// An address, with the piece of code that its name means. Both pointers are NULL for a number,
// which means whatever is there. They last until the symbols change.
typedef struct wv_site {
    uint16_t address;
    const wv_symbol *symbol;
    const wv_source_line *line;
    bool is_use; // it was named by the line that uses a macro, and `line` is in the macro
} wv_site;

// Text that gives no address from 0 to $FFFF is WV_ERROR_INPUT. So is a name that fits two
// routines, and the message then shows how to choose.
WV_API wv_status wv_find_place(const wv_symbols *symbols, const wv_target *target, const char *text,
                               wv_site *site, wv_error *error);

// A line of a macro has code in many places. This moves `site` on to the next, if there is one.
WV_API bool wv_next_site(const wv_symbols *symbols, wv_site *site);

// Whether the site's own code is at its address now, and not another overlay, bank or ROM.
WV_API bool wv_site_is_there(const wv_symbols *symbols, const wv_target *target,
                             const wv_site *site);

// From a place to text, which holds the user's names as they are

typedef struct wv_text {
    char text[256];
} wv_text;

// "draw", "draw+3", or with no label near, "$4003". wv_find_place reads it back.
WV_API wv_text wv_name_place(const wv_symbols *symbols, const wv_target *target, uint16_t address);

// The same, for a location that may no longer be mapped in.
WV_API wv_text wv_name_location(const wv_symbols *symbols, wv_location location);

// As wv_name_place, but a constant with that very value will also do, as variables often have no
// label: "$3000 (score)".
WV_API wv_text wv_name_data(const wv_symbols *symbols, const wv_target *target, uint16_t address);

// All that is known: "$4012 (draw+7, game.asm:31)".
WV_API wv_text wv_describe_place(const wv_symbols *symbols, const wv_target *target,
                                 uint16_t address);

// "draw+7 wrote $2A to score".
WV_API wv_text wv_describe_access(const wv_symbols *symbols, const wv_target *target,
                                  const wv_access *access);

// The source line of what is at an address now, or NULL.
WV_API const wv_source_line *wv_line_at(const wv_symbols *symbols, const wv_target *target,
                                        uint16_t address);

// The instruction that is at an address now. `target` must be given.
WV_API wv_instruction wv_disassemble_at(const wv_target *target, uint16_t address);

#endif
