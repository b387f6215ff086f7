// What the session's own files share. A function that returns false has reported why.
#ifndef FRONTEND_SESSION_PARTS_H
#define FRONTEND_SESSION_PARTS_H

#include "cli/files.h"
#include "session/session.h"

#include <wyvern/choice.h>
#include <wyvern/roms.h>
#include <wyvern/sprite_card.h>

enum {
    LOCK_UP_OPCODE = 0xCD // fills the boot ROM's gaps, and the empty cartridge port
};

typedef struct memory_dump {
    uint16_t address;
    uint32_t size;
    const char *path;
} memory_dump;

// Reads ADDR:LEN=FILE.
bool parse_dump(const char *text, memory_dump *dump);

typedef struct tracer tracer;

typedef struct session_parts {
    wv_sprite_card *card;
    bool needs_other_hardware; // the user has been told
    tracer *trace;
    output_file trace_file;
} session_parts;

// Replaces the machine, which has not started, if it is of another model. use_choice says why.
void use_model(session *self, wv_model model);
void use_choice(session *self, const wv_choice *choice);

// Whether --machine or the input script has decided. It puts the script's choice into effect.
bool is_model_settled(session *self);

// Chooses the machine for a program, or for NULL for the disk or tape.
bool choose_model(session *self, const wv_program *given, const wv_media *media);

// Gives the ROM of --rom to the machine that it is for, and adds the symbols that come with it.
// `program` may be NULL.
bool load_system_rom(session *self, const wv_program *program);

// Whether the CPU sees a built-in ROM at its address.
bool is_mapped_in(const wv_machine *machine, const wv_rom *rom);

// Checks that the files asked for can be written, and starts the trace.
bool begin_outputs(session *self);

tracer *tracer_start(const session *self, FILE *stream);

// Writes what is left, and frees the tracer. Accepts NULL.
void tracer_stop(tracer *trace);

#endif
