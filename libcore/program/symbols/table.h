// The inside of the symbol table.
#ifndef WV_PROGRAM_SYMBOL_TABLE_H
#define WV_PROGRAM_SYMBOL_TABLE_H

#include "program/symbols/name_index.h"
#include "program/symbols/texts.h"

#include <wyvern/symbols.h>

enum {
    ADDRESS_COUNT = 0x10000,
    PAGE_BYTES = 0x100,
    PAGE_COUNT = ADDRESS_COUNT / PAGE_BYTES,
    LWASM_FILE_WIDTH = 17, // its listing cuts a longer name
};

typedef enum wv_owner { WV_OWNER_USER, WV_OWNER_CARTRIDGE, WV_OWNER_SYSTEM } wv_owner;

// The symbols with one value are a list of groups, best first. Those in a group apply at the same
// locations, so a search can pass them all in one step.
typedef struct wv_symbol_group {
    wv_reference first, next;
} wv_symbol_group;

typedef struct wv_symbol_entry {
    wv_symbol symbol;
    const char *file;
    wv_reference group, next_in_group;
    wv_reference next_in_piece;
    wv_reference piece;
    wv_owner owner;
    bool has_no_bytes; // a label of reserved space, or of an end
} wv_symbol_entry;

typedef struct wv_line_entry {
    wv_source_line line;
    wv_reference piece;
    uint32_t first_local, local_count;
} wv_line_entry;

// What a byte of a piece is, and so how likely a program is to change it.
typedef enum wv_byte_role {
    WV_BYTE_UNKNOWN,
    WV_BYTE_DATA,
    WV_BYTE_OPERAND,
    WV_BYTE_OPCODE
} wv_byte_role;

typedef struct wv_piece_byte {
    uint8_t value, role;
} wv_piece_byte;

typedef struct wv_piece {
    uint32_t start, end; // addresses
    size_t first_byte;   // in `piece_bytes`
    wv_reference first_line, last_line, first_label;
    uint16_t overlay;
    wv_owner owner;
} wv_piece;

// In a list of the pieces that reach into a page, latest first.
typedef struct wv_claim {
    wv_reference piece, next;
} wv_claim;

struct wv_symbols {
    wv_buffer entries, groups, lines, pieces, piece_bytes, claims, locals;
    wv_texts texts;
    const char *last_files[2]; // a macro's lines name two
    wv_name_index names;
    uint16_t overlay_count;
    bool has_c;
    bool has_owner[WV_OWNER_SYSTEM + 1];
    wv_reference best_group[ADDRESS_COUNT];
    wv_reference user_line[ADDRESS_COUNT], built_in_line[ADDRESS_COUNT]; // the latest
    bool is_shared[ADDRESS_COUNT];
    wv_reference page_claims[PAGE_COUNT];
    bool page_has_label[PAGE_COUNT];
};

static inline wv_symbol_entry *wv_entry_at(const wv_symbols *symbols, wv_reference which) {
    return which != 0 ? (wv_symbol_entry *)symbols->entries.data + which - 1 : NULL;
}

static inline wv_symbol_group *wv_group_at(const wv_symbols *symbols, wv_reference which) {
    return which != 0 ? (wv_symbol_group *)symbols->groups.data + which - 1 : NULL;
}

static inline wv_line_entry *wv_line_entry_at(const wv_symbols *symbols, wv_reference which) {
    return which != 0 ? (wv_line_entry *)symbols->lines.data + which - 1 : NULL;
}

static inline wv_piece *wv_piece_at(const wv_symbols *symbols, wv_reference which) {
    return which != 0 ? (wv_piece *)symbols->pieces.data + which - 1 : NULL;
}

static inline bool wv_piece_covers(const wv_piece *piece, int32_t address) {
    return address >= (int32_t)piece->start && address < (int32_t)piece->end;
}

// The next piece in a page's list that includes the address, or NULL.
const wv_piece *wv_next_claimant(const wv_symbols *symbols, wv_reference *claim, uint16_t address);

// Whose code a memory holds. A ROM that the table knows nothing of may be the user's.
wv_owner wv_owner_of(const wv_symbols *symbols, wv_location location);

// A copy with a NUL after it, which never moves; NULL if memory ran out.
static inline const char *wv_keep_text(wv_symbols *symbols, wv_span text) {
    return wv_texts_keep(&symbols->texts, text);
}

// The same for a file's name, which is kept once for a run of lines.
const char *wv_keep_file(wv_symbols *symbols, wv_span file);

// The table must own the strings of `line`, which are not copied.
wv_status wv_put_line(wv_symbols *symbols, wv_source_line line, wv_owner owner);

// The table must own the entry's name and file. `before` and `after` are the lines between which
// the source defines it, if they are known.
wv_status wv_put_symbol(wv_symbols *symbols, wv_symbol_entry entry, wv_reference before,
                        wv_reference after);

// The line of a piece that includes one of its addresses.
const wv_source_line *wv_piece_line(const wv_symbols *symbols, const wv_piece *piece,
                                    uint16_t address);

// The latest symbol with a name, in any letter case.
const wv_symbol_entry *wv_first_named(const wv_symbols *symbols, wv_span name);

#endif
