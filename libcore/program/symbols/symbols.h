// The readers of symbol files and listings, and what they need of the table.
#ifndef WV_PROGRAM_SYMBOLS_H
#define WV_PROGRAM_SYMBOLS_H

#include "program/words.h"
#include "support/error.h"

#include <wyvern/symbols.h>

// As wv_symbols_add and wv_symbols_add_line, for text that is part of a file. `symbols` may be
// NULL, for a reader that is only checking.
wv_status wv_symbols_add_span(wv_symbols *symbols, wv_span name, wv_symbol symbol);
wv_status wv_symbols_add_line_spans(wv_symbols *symbols, wv_span file, wv_span text,
                                    wv_source_line line);

// Sets `is_data` on the labels from index `first` on.
void wv_symbols_mark_data(wv_symbols *symbols, size_t first);

wv_status wv_symbols_add_marked_assembly(wv_symbols *symbols, const wv_assembly *assembly,
                                         bool is_system);

// Whether a name has the form of a local label, in lwasm or asm6809. One with a $ may be local too.
bool wv_is_local_name(wv_span name);

// Each reads the rest of `lines`.
wv_status wv_read_symbol_file(wv_symbols *symbols, wv_lines *lines, wv_error *error);
wv_status wv_read_lwasm_listing(wv_symbols *symbols, wv_lines *lines);
wv_status wv_read_asm6809_listing(wv_symbols *symbols, wv_lines *lines);

// Stops after the line that heads the listing's symbols.
wv_status wv_read_wyvern_listing(wv_symbols *symbols, wv_lines *lines);

// Whether a line could only come from such a listing.
bool wv_is_lwasm_listing_line(wv_span line);
bool wv_is_asm6809_listing_line(wv_span line);

// Whether a line is "; wyvern KIND VERSION".
bool wv_is_wyvern_heading(wv_span line, const char *kind, uint64_t *version);

#endif
