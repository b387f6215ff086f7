// BASIC programs, as far as a loader needs them. In memory a line is a link, a number, its text and
// a zero; a link of 0 ends the program. A keyword is a byte from $80, or $FF and such a byte.
#ifndef WV_PROGRAM_BASIC_H
#define WV_PROGRAM_BASIC_H

#include "program/media/media.h"

enum { WV_LINE_HEADER = 4, WV_MAX_BASIC_SIZE = 0x7000 };

typedef struct wv_basic {
    bool is_coco;   // or else it has the Dragon's tokens
    wv_buffer text; // as in memory, with anything that was saved after its end
} wv_basic;

// Whether a file of an RS-DOS disk is BASIC, tokenised or as text.
bool wv_looks_like_basic(wv_bytes file);
bool wv_is_basic_text(wv_bytes file);

// Above 0 if a tokenised program reads better as the CoCo's, and below 0 if as the Dragon's.
int wv_basic_leaning(wv_bytes text);

// Free the program whatever the result. `start` is the address for its links.
wv_status wv_basic_from_text(wv_bytes text, bool is_coco, uint16_t start, wv_basic *basic,
                             wv_error *error);
wv_status wv_basic_from_file(const wv_media *media, const wv_media_file *file, wv_basic *basic,
                             wv_error *error);
void wv_basic_free(wv_basic *basic);

// A place in a program's text. It starts as {basic}, before the first line.
typedef struct wv_cursor {
    const wv_basic *basic;
    size_t at;
    unsigned line; // its number
} wv_cursor;

// Moves to the start of the next line's text. False at the end of the program.
bool wv_next_line(wv_cursor *cursor);

// The next byte that is not a space, which is 0 at the end of a line.
uint8_t wv_peek_byte(wv_cursor *cursor);

// The keyword that comes next, or "".
const char *wv_peek_keyword(wv_cursor *cursor);

// Moves past one keyword, string, remark or character.
void wv_skip_item(wv_cursor *cursor);

// Takes a keyword or a character, if it comes next.
bool wv_accept(wv_cursor *cursor, const char *item);

// Takes a decimal, &H or &O number, if one comes next.
bool wv_accept_number(wv_cursor *cursor, double *value);

// A number of DATA or VAL, with its sign. 0 if there is none.
double wv_take_signed_number(wv_cursor *cursor);

// Moves past the next GOTO, GOSUB, THEN or ELSE that names a line. False if there is none.
bool wv_next_jump(wv_cursor *cursor, double *line);

// Whether anything from here on loads a file or calls machine code.
bool wv_loads_or_calls(wv_cursor cursor);
bool wv_basic_is_loader(const wv_basic *basic);

// Whether the program runs or loads another by name.
bool wv_basic_runs(const wv_basic *basic, const wv_media_file *file);

// Whether `text` has an EXEC as its next statement. If that has a number, it replaces `address`.
bool wv_read_exec(wv_bytes text, int *address);

#endif
