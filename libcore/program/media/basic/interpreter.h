// Enough of BASIC to follow a loader, working on a real machine's memory.
#ifndef WV_PROGRAM_INTERPRETER_H
#define WV_PROGRAM_INTERPRETER_H

#include "program/media/basic/basic.h"
#include "target/tools.h"

#include <wyvern/loader.h>

enum {
    WV_MAX_VARIABLES = 128,
    WV_MAX_NESTING = 32, // of expressions, and of loops and subroutines
};

typedef struct wv_value {
    double number;
    bool is_string;
    bool is_key; // from INKEY$: some key, but no one has said which
    uint8_t length;
    char text[UINT8_MAX + 1]; // a NUL follows it
} wv_value;

typedef struct wv_variable {
    char name[3]; // two characters count, then '$' or 0
    wv_value value;
} wv_variable;

// A FOR loop, or with no variable a GOSUB.
typedef struct wv_return {
    wv_cursor place;
    wv_variable *variable;
    double limit, step;
} wv_return;

typedef struct wv_interpreter {
    wv_machine *machine;
    wv_loader *loader;
    const wv_media_file *file; // being run
    const wv_media_file *next_on_tape;
    wv_basic basic;
    wv_cursor cursor, data;
    bool in_data;                            // `data` is inside a DATA statement
    uint8_t lines_run[(UINT16_MAX + 1) / 8]; // a bit for each line number

    wv_variable variables[WV_MAX_VARIABLES];
    size_t variable_count;
    wv_return returns[WV_MAX_NESTING];
    size_t return_count;
    unsigned depth, key_polls, work;
    uint16_t usr[10];
    const wv_media_file *owners[256]; // of each page of memory: the file last loaded there

    // The last call that returned, which was the game after all if the loader then ends.
    struct {
        uint8_t *state; // a snapshot from just before it
        size_t size;
        uint16_t address;
    } last_call;
    bool has_loaded; // machine code, since that call

    bool is_over; // it has failed, or the game has begun
    wv_status status;
    wv_error *error;
} wv_interpreter;

// Ends the loader with a message about the current line, unless it is over already.
WV_PRINTF(2, 3) void wv_give_up(wv_interpreter *self, const char *format, ...);

// After a failure these return 0 or an empty string.
wv_value wv_basic_value(wv_interpreter *self);
double wv_basic_number(wv_interpreter *self);
unsigned wv_basic_up_to(wv_interpreter *self, unsigned most);
void wv_basic_expect(wv_interpreter *self, const char *item);
wv_variable *wv_take_variable(wv_interpreter *self); // NULL after a failure

bool wv_at_statement_end(wv_interpreter *self);
void wv_poke_word(wv_interpreter *self, uint16_t address, unsigned word);

// Calls machine code. If that is the game, the loader is over.
void wv_call_code(wv_interpreter *self, uint16_t address);

// At END: begins what it last loaded or called, as the user would with EXEC.
void wv_end_loader(wv_interpreter *self);

// Starts a program afresh, and copies it to where BASIC would hold it.
void wv_run_basic(wv_interpreter *self, const wv_media_file *file);
void wv_place_basic(wv_interpreter *self);

// Each does the statement that `keyword` began, and returns false if it is not one of its own.
bool wv_do_loading(wv_interpreter *self, const char *keyword);
bool wv_do_display(wv_interpreter *self, const char *keyword);

#endif
