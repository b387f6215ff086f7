// What the rest of program/ needs of the symbol table.
#ifndef WV_PROGRAM_SYMBOLS_H
#define WV_PROGRAM_SYMBOLS_H

#include "program/words.h"
#include "support/error.h"

#include <wyvern/symbols.h>

wv_status wv_symbols_add_marked_assembly(wv_symbols *symbols, const wv_assembly *assembly,
                                         bool is_system);

#endif
