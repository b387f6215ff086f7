// What the session's own files share. A function that returns false has reported why.
#ifndef FRONTEND_SESSION_PARTS_H
#define FRONTEND_SESSION_PARTS_H

#include "cli/files.h"
#include "clips/clip.h"
#include "session/content.h"
#include "session/devices.h"

#include <wyvern/choice.h>
#include <wyvern/roms.h>

enum {
    LOCK_UP_OPCODE = 0xCD, // fills the boot ROM's gaps, and the empty cartridge port
    MOST_UNREAD_SOURCES = 8,
};

// One or the other is NULL.
typedef struct symbol_source {
    const content *file; // one of the session's own
    const wv_rom *built_in;
} symbol_source;

typedef struct tracer tracer;

typedef struct session_parts {
    devices devices;
    content file, cartridge, roms[2]; // kept while their symbols are unread
    symbol_source unread[MOST_UNREAD_SOURCES];
    size_t unread_count;
    char *symbol_path;
    wv_media *disk, *tape; // of --disk and --tape, until the run has started
    clip *clip;
    bool needs_other_hardware; // the user has been told
    tracer *trace;
    output_file trace_file;
} session_parts;

// Reads its symbols, or with `defers_symbols` leaves them for session_symbols.
void add_symbol_source(session *self, symbol_source source);

// As session_symbols, but NULL for a place that is written with numbers alone.
const wv_symbols *symbols_for_place(const session *self, const char *text);

// apply_entry_option, with the session's symbols.
bool apply_entry(const session *self, wv_program *program);

// Replaces the machine, which has not started, if it is of another model. use_choice says why.
void use_model(session *self, wv_model model);
void use_choice(session *self, const wv_choice *choice);

// Whether --machine or the input script has decided. It puts the script's choice into effect.
bool is_model_settled(session *self);

// Chooses the machine for a program, or for NULL for the disk or tape.
bool choose_model(session *self, const wv_program *given, const wv_media *media);

// Reports a CoCo 3 or a 6309 that the run itself has shown the program to need.
bool check_hardware(session *self);

// Gives the ROM of --rom to the machine that it is for, and adds the symbols that come with it.
// `program` may be NULL.
bool load_system_rom(session *self, const wv_program *program);

// Whether the CPU sees a built-in ROM at its address.
bool is_mapped_in(const wv_machine *machine, const wv_rom *rom);

// Reads --disk and --tape; and once the machine is chosen, puts them and FILE's own in their
// drives.
bool read_other_media(session *self);
bool insert_media(session *self, const wv_media *own);

// After a file of a tape is launched: leaves the tape just past it, and runs any loading that
// follows.
bool go_on_with_tape(session *self, const content *file);

// Whether the chosen file of a disk or tape has to be started as BASIC would, on a machine that has
// booted. If that fails, `passes_over` says whether to try the tape's machine code instead.
bool needs_basic(const session *self, const content *file);
bool start_with_basic(session *self, content *file, bool *passes_over);

// Fails if a run has ended with the built-in ROM waiting for a tape that will not come.
bool check_tape(const session *self);

// For --save-disk.
bool reserve_disk(const session *self);
bool write_disk(const session *self, output_file *file);

// As session_open, but it will write nothing.
session *open_without_outputs(const session_options *options);

// Checks that the files asked for can be written, and starts the trace.
bool begin_outputs(session *self);

// For --video and --audio. Add each field, or part of one, once it has run.
bool begin_clip(session *self);
void add_to_clip(session *self, uint64_t field);

tracer *tracer_start(const session *self, FILE *stream);

// Writes what is left, and frees the tracer. Accepts NULL.
void tracer_stop(tracer *trace);

#endif
