// What the lines of a listing mean, once they have been split into their columns.
#ifndef WV_PROGRAM_LISTING_H
#define WV_PROGRAM_LISTING_H

#include "program/symbols/files/draft.h"

enum { MOST_NESTING = 64 }; // of conditionals and macros; deeper ones are not followed

typedef struct wv_listed_line {
    bool has_address;
    bool shows_value; // in lwasm's column for values; `address` is then an equate's
    uint16_t address;
    wv_span bytes; // as hexadecimal digits
    wv_span file, text;
    uint32_t number, row;
    bool at_margin;    // the source starts in its first column
    bool margin_known; // if not, a label may seem to be indented

    bool calls_macro, is_from_macro; // in lwasm's listing
    wv_span label, operation;
    wv_span operand, rest; // the first word after the operation, and all that is after it
} wv_listed_line;

typedef enum wv_verdict { WV_UNDECIDED, WV_TAKEN, WV_SKIPPED } wv_verdict;

typedef struct wv_conditional {
    size_t first_symbol[2]; // of each branch
    wv_verdict shown[2];    // by the lines of each
    wv_verdict computed;    // for the first, from the condition
    bool seems_skipped[2];  // it asks for space or a macro, and shows neither
    bool in_else;

    // As they were before the branch.
    wv_reference section;
    bool has_totals;
} wv_conditional;

typedef struct wv_expansion {
    wv_span arguments; // filled in, with commas between
    size_t rows_left;
} wv_expansion;

typedef enum wv_listing_tool { WV_LWASM, WV_ASM6809, WV_WYVERN, WV_OTHER_TOOL } wv_listing_tool;

typedef struct wv_listing {
    wv_draft *draft;
    wv_listing_tool tool;
    size_t first_unplaced; // the index of the first label that no code or data has followed yet
    wv_reference
        reserver; // the last symbol, if its line should have taken space and shows no bytes
    wv_reference section;
    bool line_is_open;       // the last row had bytes, which may go on
    bool may_load_elsewhere; // than after the last line
    bool dollars_are_global; // after lwasm's pragma dollarnotlocal
    bool has_totals;         // after lwasm's pragma ct
    wv_buffer direct_pages;  // each `setdp`
    wv_buffer includes;      // wv_span: the names that lwasm will cut
    wv_span cut_file, whole_file;

    wv_conditional conditionals[MOST_NESTING];
    size_t conditional_depth;
    bool has_symbol_table;

    wv_draft macro_names; // each value is an index into `macros`
    wv_buffer macros, macro_rows;
    wv_span outer_file; // and number, of the last row that was not from a macro
    uint32_t outer_number;
    size_t defining; // how many definitions of macros are open
    wv_expansion expansions[MOST_NESTING];
    size_t expansion_depth;

    bool is_c, is_basic;
    wv_span c_file, c_note;
    uint32_t first_local; // of the function
    uint32_t c_number;    // 0 outside a function
} wv_listing;

// listing_columns.c. Each reads the rest of `lines`.

wv_status wv_read_lwasm_listing(wv_draft *draft, wv_lines *lines);
wv_status wv_read_asm6809_listing(wv_draft *draft, wv_lines *lines);
wv_status wv_read_wyvern_listing(wv_draft *draft, wv_lines *lines, wv_error *error);

// Whether a line could only come from such a listing.
bool wv_is_lwasm_listing_line(wv_span line);
bool wv_is_asm6809_listing_line(wv_span line);

size_t wv_column_of(wv_span line, const char *place);

// How many bytes a word shows, or 0 if it is not pairs of hexadecimal digits.
size_t wv_bytes_in(wv_span word);

// other_listing.c

// Whether the rows are those of some other assembler's listing, and not of asm6809's.
bool wv_is_other_listing(wv_lines lines);
wv_status wv_read_other_listing(wv_draft *draft, wv_lines *lines);

// listing.c

// Adds a line and the symbol that it defines.
void wv_listing_add(wv_listing *reader, wv_listed_line *line);
void wv_listing_add_bytes(wv_listing *reader, wv_span digits);
wv_status wv_listing_finish(wv_listing *reader);

// statement.c

// Fills in the label, operation and operand.
void wv_split_statement(wv_listed_line *line);

bool wv_is_comment(wv_span word);
bool wv_is_instruction(wv_span word);
bool wv_is_operation(wv_span word); // an instruction or a common directive
bool wv_is_equate(wv_span word);
bool wv_is_pragma(wv_span word);
bool wv_makes_data(wv_span word);
bool wv_reserves_space(wv_span word);

// Whether a list with commas has an item, in any letter case.
bool wv_list_has(wv_span list, const char *item);

// conditionals.c

// Drops the symbols of a branch that lwasm lists and skips. Call it before adding the line's own.
void wv_follow_conditionals(wv_listing *reader, const wv_listed_line *line);

// Whether the latest line is already known to be in a false conditional.
bool wv_is_skipping(const wv_listing *reader);

// Takes "NAME VALUE" from the table at the end of the listing, which has no skipped label.
void wv_confirm_symbol(wv_listing *reader, wv_span row);
void wv_settle_doubts(wv_listing *reader);

// macros.c

// Returns false for a line of a macro's definition. Within an expansion, it fills in what the tool
// leaves out: asm6809's arguments in the label, or lwasm's file and line.
bool wv_follow_macros(wv_listing *reader, wv_listed_line *line);

#endif
