// The user's source, as text that can be edited and assembled again.
//
// Each instruction of the original has a slot, which holds what stands in its place by now: any
// number of statements. Everything around them, labels and comments too, stays as it was.
#ifndef WV_OPTIMISE_ADVICE_SOURCE_H
#define WV_OPTIMISE_ADVICE_SOURCE_H

#include "optimise/advice/pool.h"
#include "support/buffer.h"
#include "support/lines.h"

#include <wyvern/advice.h>

enum { NONE = -1, ADDRESSES = 0x10000 };

// What the run showed of an instruction.
enum {
    SEEN_IO = 1 << 0,             // its operand was not plain memory
    SEEN_PATCHED = 1 << 1,        // its operand's bytes were written
    SEEN_REPLACED = 1 << 2,       // its opcode or post-byte was written
    SEEN_READ = 1 << 3,           // its bytes were read as data
    SEEN_TIMED = 1 << 4,          // it ran between two closely spaced uses of a port
    SEEN_LEAVING = 1 << 5,        // it jumped out of the program
    SEEN_COMPUTED = 1 << 6,       // a computed jump or call came here
    SEEN_STRAY = 1 << 7,          // control came here in a way that the source does not show
    SEEN_INTERRUPT = 1 << 8,      // an IRQ or NMI handler starts here
    SEEN_FAST_INTERRUPT = 1 << 9, // a FIRQ handler does
    SEEN_FRESH = 1 << 10,         // it read what the store before it had written
    SEEN_ON_SCREEN = 1 << 11,     // it wrote where the screen was

    // These belong to a place, whichever instruction stands there.
    SEEN_ARRIVALS = SEEN_COMPUTED | SEEN_STRAY | SEEN_INTERRUPT | SEEN_FAST_INTERRUPT,
};

typedef struct sighting {
    uint64_t runs, taken;
    unsigned marks;
    bool has_range;
    uint16_t lowest, highest; // that its operand reached, in the original build
} sighting;

typedef struct statement {
    const char *mnemonic, *operand; // as they are written
    sighting seen;
    const struct slot *moved_from; // NULL unless it was moved here unchanged
} statement;

typedef struct slot {
    const wv_asm_line *line;          // in the original assembly
    const char *fixed;                // why it cannot be edited, or NULL
    wv_span label, mnemonic, operand; // within the line's text
    bool starts_block;    // a label or a directive stands between it and the instruction before
    bool follows_closely; // nothing but labels and comments does
    bool is_upper_case;
    int index;
    statement original;
    const statement *now;
    int count;
    bool has_moved; // as last rendered, its instruction and comment stand in another slot

    // The layout
    int region, section;    // an ORG or the like starts a new section
    bool is_padded;         // it ends a region that has to keep its size
    int padding;            // bytes to put after it
    const char *size_fixed; // why nothing could make up for a change in its size, or NULL
} slot;

typedef struct source_file {
    const char *path, *text;
    size_t size;
    LIST(wv_span) lines;
    int *slots; // by line number: the slot that may edit it, or NONE
    bool is_built_in;
    wv_buffer edited;   // the whole text; empty while no line has changed
    wv_buffer slots_at; // of int, by line number of `edited`
} source_file;

typedef struct source {
    wv_pool *pool;
    const char *path;
    wv_asm_options options;
    wv_linked_program linked;
    wv_buffer surround; // for a module: the main source, which includes it
    wv_assembly *original;
    bool suits[WV_DIALECT_ASM6809 + 1]; // the tools that take the original
    wv_buffer copies;                   // of every file as it was first read
    source_file *files;                 // as in wv_assembly.files
    size_t file_count;
    LIST(slot) slots;
} source;

// Needs `pool`, `path` and `options`. Close the source whatever the result.
wv_status wv_source_open(source *self, wv_error *error);
void wv_source_close(source *self);

// Writes each file's `edited` text from the slots.
void wv_source_render(source *self);

// Assembles what was last rendered. The caller frees the assembly, which may hold errors.
bool wv_source_assemble(source *self, wv_dialect dialect, wv_assembly **assembly);

// The slot behind a line of what was last rendered, or NONE.
int wv_source_slot_at(const source *self, const char *path, uint32_t line);

// Adds the lines that show `statements` in a slot, each followed by `ending`.
void wv_slot_print(const slot *self, const statement *statements, int count, int padding,
                   const char *ending, wv_buffer *text);

// Whether a directive between two lines of the original gives the second its address.
bool wv_source_places(const source *self, const wv_asm_line *before, const wv_asm_line *line);

// Makes the main source for a module, and then checks that it gives the linked program's bytes.
wv_status wv_surround_module(source *self, wv_lines module, wv_buffer *text, wv_error *error);
wv_status wv_check_module(const source *self, wv_error *error);

// The name in "NAME DIRECTIVE" or " DIRECTIVE NAME", for one of some directives; or an empty span.
wv_span wv_declared_name(wv_span line, const char *directives);

// Finds the fields of a slot's line, or sets `fixed`.
void wv_slot_split(slot *self, const source *owner);

#endif
