// What run, profile, time and the window share: from options to a machine that is about to run a
// program, with its symbols and input, and from there to the files that the options ask for.
//
//     session_options chosen = {0};
//     option_group groups[] = {PROGRAM_OPTION_GROUPS(&chosen),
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

#include "asm/source_file.h"
#include "cli/values.h"

#include <wyvern/feed.h>
#include <wyvern/program.h>
#include <wyvern/symbols.h>
#include <wyvern/video.h>

enum { DEFAULT_FRAMES = 500 };

typedef struct optional_model {
    bool given;
    wv_model value;
} optional_model;

typedef struct optional_artifacts {
    bool given;
    wv_artifacts phase;
} optional_artifacts;

typedef struct ram_contents {
    wv_ram_fill fill;
    uint32_t seed;
} ram_contents;

typedef struct memory_dump {
    const char *place; // not NUL-terminated
    int place_length;
    uint32_t size;
    const char *path;
} memory_dump;

typedef struct dump_list {
    memory_dump items[MAX_REPEATS];
    size_t count;
} dump_list;

typedef struct session_options {
    const char *file; // the operand, or NULL

    // file_options
    wv_format format;
    optional_address load;
    const char *chosen_file; // of a disk or tape
    const char *entry;       // an address or a symbol
    text_list symbol_files;
    assembler_settings assembler;

    // machine_options
    optional_model model;
    text_list roms;
    const char *cartridge, *demo;
    const char *disk, *tape;
    bool engine, sprite_card, measures_loading;
    ram_contents ram;

    // running_options
    bool headless;
    uint32_t frames; // 0 if not given
    const char *input, *type;
    optional_artifacts artifacts;
    dump_list dumps;
    const char *screenshot, *save_state, *trace, *video, *audio, *save_disk;
    uint32_t clip_from;

    bool only_plays; // set by the command: it measures nothing, so --frames need not count loading
    bool defers_symbols; // set by the command: it takes them only from session_symbols

    const wv_assembly *build; // set by the command: to run in place of `file`, which is its source
} session_options;

extern const option file_options[];    // how to read FILE
extern const option machine_options[]; // what to run it on
extern const option running_options[]; // for how long, with which input, and which files to write

// clang-format off
#define FILE_OPTION_GROUPS(chosen) \
    {"Program", file_options, (chosen)}, {NULL, assembler_options, &(chosen)->assembler}
#define PROGRAM_OPTION_GROUPS(chosen) \
    FILE_OPTION_GROUPS(chosen), {"Machine", machine_options, (chosen)}
// clang-format on

// Exits through usage_error if the options contradict each other.
void check_session_options(const command *self, const session_options *options);

typedef enum session_end {
    SESSION_FRAMES_DONE,
    SESSION_RETURNED,
    SESSION_STOPPED, // by `after_field`, a trap or wv_request_stop
    SESSION_INTERRUPTED,
    SESSION_CRASHED,
} session_end;

// What FILE brought with it.
typedef struct session_load {
    wv_segment *segments; // without their bytes
    size_t segment_count;
    bool is_cartridge;
    bool may_have_more; // it is a snapshot, a disk or a tape
} session_load;

typedef struct session {
    const session_options *options;
    const char *name; // of the file or demo, for titles and messages
    wv_machine *machine;
    wv_artifacts artifacts;
    wv_symbols *symbols; // of the program, the engine and the boot ROM
    wv_input *input;     // from --input and --type; may be empty
    bool has_boot_rom;   // the system ROM is the built-in one
    session_load load;
    uint64_t first_field;
    struct wv_debugger *debugger; // NULL, unless session_start_debugger has made one
    wv_feed feed;                 // of `input`
    session_end end;              // of session_run
    struct session_parts *parts;  // private
} session;

// Borrows `options`. PC is at the program's entry, or for --rom with no FILE the machine has just
// been reset. To reload, open a second session, and close the first if that worked; input_path in
// cli/files.h lists the files to watch.
session *session_open(const session_options *options);

// Writes nothing. Accepts NULL.
void session_close(session *self);

// `self->symbols`, after finding and reading any that `defers_symbols` has left unread.
const wv_symbols *session_symbols(const session *self);

// Of the listing or map that was found for FILE, or NULL.
const char *session_symbol_path(const session *self);

// Whole fields since the start. It follows the machine, so it is right after a rewind too.
uint64_t session_field(const session *self);

// Whether the address on top of the stack is the one by which a loaded program returns.
bool session_is_in_call(const session *self);

// Whether a tape is playing, and that may be skipped over.
bool session_is_loading(const session *self);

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

// A snapshot of the machine as it is. A failed write shows when the output is committed.
void session_write_state(const session *self, FILE *stream);

// Writes the files that the options ask for. They are of use after a crash too.
bool session_finish(session *self);

#endif
