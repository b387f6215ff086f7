// What the CMOC compiler's labels and comments say about a program's C.
#ifndef WV_PROGRAM_CMOC_H
#define WV_PROGRAM_CMOC_H

#include "program/symbols/files/listing.h"

// Notes which line of C the instructions after a comment come from.
void wv_follow_c_comments(wv_listing *reader, const wv_listed_line *line);

// Makes an instruction's line the one of C, with the compiler's comment on it for its text.
void wv_give_c_line(const wv_listing *reader, wv_draft_line *line);

// Puts in the text of one file of C, which the draft borrows. Returns false, and changes nothing,
// if its functions are not where the compiler found them.
bool wv_fill_in_c_text(wv_draft *draft, wv_span file, wv_lines text);

// Gives functions and variables their names in C, and leaves the compiler's own labels local or
// out. Returns false, and does nothing, for a draft that is not CMOC's.
bool wv_name_c_symbols(wv_draft *draft);

#endif
