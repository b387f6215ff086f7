// One file's symbols and lines, before they are checked against the program and put in the table.
// A draft borrows the file's text.
#ifndef WV_PROGRAM_DRAFT_H
#define WV_PROGRAM_DRAFT_H

#include "program/symbols/table.h"
#include "support/error.h"

typedef enum wv_draft_kind {
    WV_DRAFT_EQUATES,  // NAME equ VALUE, from a tool or written by hand
    WV_DRAFT_MAP,      // every label of an assembly
    WV_DRAFT_LINK_MAP, // lwlink's: every label, with its module and the place of each section
    WV_DRAFT_LISTING,
    WV_DRAFT_MODULE, // a listing whose addresses count from the start of each section
} wv_draft_kind;

typedef struct wv_draft_symbol {
    wv_span name;
    wv_span module; // in lwlink's map
    wv_symbol_kind kind;
    wv_reference section;
    uint32_t next_line; // how many lines come before it, if `is_listed`
    uint16_t value;
    bool is_listed, is_data, is_dropped;
    bool is_doubtful;   // it may be in a false conditional
    bool took_no_space; // though its line asked for some
} wv_draft_symbol;

// What is to be a wv_source_line, whose members these are named after.
typedef struct wv_draft_line {
    wv_span file, text;
    wv_span assembly; // if `text` is C
    wv_span use_file;
    uint32_t number, use_number;
    uint32_t row; // in the listing
    uint32_t first_byte;
    wv_reference section;
    uint32_t first_local, local_count;
    uint16_t address, size;
    uint8_t dp;
    bool has_dp, is_code;
    bool starts_run; // its bytes may load apart from those before
    bool is_dropped;
} wv_draft_line;

typedef struct wv_draft_section {
    wv_span name, module;
    uint16_t address;
    uint32_t size;
    bool is_placed;
} wv_draft_section;

typedef struct wv_draft {
    wv_draft_kind kind;
    wv_buffer symbols, lines, bytes, sections;
    wv_buffer functions;  // the line on which each function of C is defined, with its name as text
    wv_buffer locals;     // wv_local, with strings in `texts`
    wv_texts texts;       // what is not in the file as it stands
    wv_name_index *names; // of the symbols. Most drafts are never searched, so a search fills it
    bool loads_elsewhere; // the source has `put` or `phase`
    bool failed;          // memory ran out
} wv_draft;

#define WV_ITEMS(buffer, type)      ((type *)(buffer).data)
#define WV_ITEM_COUNT(buffer, type) ((buffer).size / sizeof(type))

// The body must not add to the buffer.
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot have them
#define WV_FOR_EACH(type, item, buffer)                                                            \
    for (type *item = (buffer).data;                                                               \
         item != NULL && item < WV_ITEMS(buffer, type) + WV_ITEM_COUNT(buffer, type); item++)
// NOLINTEND(bugprone-macro-parentheses)

// Free a draft whatever the result of making it.
wv_status wv_draft_create(wv_draft *draft, wv_draft_kind kind);
wv_status wv_draft_read(wv_draft *draft, const void *text, size_t size, wv_error *error);
void wv_draft_free(wv_draft *draft);

// WV_ERROR_MEMORY if anything could not be added.
wv_status wv_draft_status(const wv_draft *draft);

// Borrows the name.
void wv_draft_add_symbol(wv_draft *draft, wv_draft_symbol symbol);

// A copy that lasts as long as the draft.
wv_span wv_draft_keep(wv_draft *draft, wv_span text);

// The symbols that were read with exactly this name, latest first: pass NULL, then each result.
wv_draft_symbol *wv_draft_find(const wv_draft *draft, wv_span name, const wv_draft_symbol *after);

// The value of a number, a symbol, `*`, or two of them with an operator between.
bool wv_draft_evaluate(const wv_draft *draft, wv_span text, uint16_t here, int64_t *value);

// Leaves the draft without its lines.
wv_status wv_draft_commit(wv_draft *draft, wv_symbols *symbols);

bool wv_spans_equal(wv_span one, wv_span other);

// Takes the text before the first `separator`, or all of it, and the separator too.
wv_span wv_take_until(wv_span *text, char separator);

// Whether a name has the form of a local label, in lwasm or asm6809. One with a $ may be local too.
bool wv_is_local_name(wv_span name);

// Whether a line is "; wyvern KIND VERSION".
bool wv_is_wyvern_heading(wv_span line, const char *kind, uint64_t *version);

// Reads the rest of `lines`.
wv_status wv_read_symbol_file(wv_draft *draft, wv_lines *lines, wv_error *error);

// Gives each symbol of a linker's map its section, where its address tells.
void wv_find_sections(wv_draft *map);

#endif
