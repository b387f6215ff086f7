// What run, profile, time and the window share: from options to a machine that is about to run a
// program, with its symbols and input, and from there to the files that the options ask for.
//
//     session_options chosen = {0};
//     option_group groups[] = {{"Program", program_options, &chosen},
//                              {"Running", running_options, &chosen}, {0}};
//     chosen.file = parse_arguments(&my_command, groups, argc, argv)[0];
//     check_session_options(&my_command, &chosen);
//     session *run = session_open(&chosen);
//     bool ok = run != NULL && session_run(run, NULL, NULL) && session_finish(run);
//     session_close(run);
//
// A function that returns false or NULL has reported why.
#ifndef FRONTEND_SESSION_SESSION_H
#define FRONTEND_SESSION_SESSION_H

#include "cli/values.h"

#include <wyvern/input.h>
#include <wyvern/symbols.h>
#include <wyvern/video.h>

enum {
    DEFAULT_FRAMES = 500
};

typedef struct session_options {
    const char *file; // the operand, or NULL

    // program_options
    wv_model model;
    text_list roms;
    const char *cartridge, *demo;
    bool engine, sprite_card;
    int format; // a wv_format, or FORMAT_SOURCE
    optional_address load;
    const char *entry; // an address or a symbol
    text_list symbol_files;

    // running_options
    bool headless;
    uint32_t frames; // 0 if not given
    const char *input, *type;
    wv_artifacts artifacts;
    text_list dumps;
    const char *screenshot, *trace;
} session_options;

// What to load, and on which machine.
extern const option program_options[];

// For how long to run, with which input, and which files to write.
extern const option running_options[];

// Exits through usage_error if the options contradict each other.
void check_session_options(const command *self, const session_options *options);

typedef struct session {
    const session_options *options;
    const char *name; // of the file or demo, for titles and messages
    wv_machine *machine;
    wv_symbols *symbols; // of the program, the engine and the boot ROM
    wv_input *input;     // from --input and --type; may be empty
    bool has_boot_rom;   // the system ROM is the built-in one
    uint64_t first_field;
    struct session_parts *parts; // private
} session;

// Borrows `options`. PC is at the program's entry, or for --rom with no FILE the machine has just
// been reset. To reload, open a second session, and close the first if that worked; input_path in
// cli/files.h lists the files to watch.
session *session_open(const session_options *options);

// Writes nothing. Accepts NULL.
void session_close(session *self);

// Whole fields since the start. It follows the machine, so it is right after a rewind too.
uint64_t session_field(const session *self);

// Applies the script's input, unless that has been done since this field began. Call it before
// running the machine in any other way than the two below, and do not run past the field's end.
void session_apply_input(session *self);

// Applies the input, then runs to the end of the field or to a stop. The session sets no traps.
wv_stop session_run_field(session *self);

// Runs without a window until the program returns, --frames is reached, `after_field` returns false
// or the user presses Ctrl-C, with progress on a terminal. `after_field` may be NULL, and is also
// called after a last part of a field. Returns false if the program crashed.
bool session_run(session *self, bool (*after_field)(void *context), void *context);

// An address written as a number, a symbol, or a symbol and an offset such as draw+3.
bool session_find_address(const session *self, const char *text, uint16_t *address);

// Why the machine has stopped, as a sentence for the user, which the caller frees.
char *session_explain_stop(const session *self, wv_stop stop);

// Writes the dumps, the screenshot and the trace.
bool session_finish(session *self);

#endif
