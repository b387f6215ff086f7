// The checker's state, and how its parts call each other.
//
// The program runs on the fast CPU. The checker follows an instruction only if it could matter: it
// is new, it touches a register that holds junk, it returns or loads S, or it reaches a byte that
// is junk, ROM or the edge of a stack. "Junk" is any bit that was never set.
//
//     checker.c     the probe's hooks, and what to be told of
//     memory.c      what is known of each byte
//     code.c        the first sight of an instruction: data that is run, and the direct page
//     follow.c      junk through one instruction, with its arithmetic in junk.c
//     stack.c       stacks that grow, move and are returned through
//     interrupts.c  frames and handlers
//     beam.c        what is on show, and the fast rate
//     findings.c    keeping each once
#ifndef WV_DEBUG_CHECK_CHECKER_H
#define WV_DEBUG_CHECK_CHECKER_H

#include "cpu/decode.h"
#include "debug/check/junk.h"
#include "support/buffer.h"
#include "target/probe.h"
#include "target/tools.h"

#include <wyvern/check.h>
#include <wyvern/place.h>

// The probe's concerns. The low bits are the wv_register_set that an instruction touches.
enum {
    WV_CONCERN_ALWAYS = 1 << 16,
    WV_CONCERN_ANY = 1 << 17,     // every instruction has it
    WV_CONCERN_CALL = 1 << 18,    // it calls, or has an offset from S; alerted until S is a stack
    WV_CONCERN_HANDLER = 1 << 19, // it has not yet been seen within a FIRQ
    WV_CONCERN_DP_SHIFT = 20,     // a bit for each direct page that it has not been passed under
    WV_KNOWN_DIRECT_PAGES = 10,   // all later ones share one more bit
    WV_CONCERN_EVERY_DP = 0x7FF << WV_CONCERN_DP_SHIFT,
};

// An instruction that has been blamed, or may be. Its id is its index, and 0 is none.
typedef uint16_t wv_suspect_id;

typedef struct wv_suspect {
    wv_location at;
    wv_suspect_id next;                       // at the same address
    uint16_t findings[WV_FINDING_KIND_COUNT]; // indexes, from 1
    uint64_t counted_in;                      // the step that last added to one of them
    wv_finding_kind counted_kind;
    uint64_t shown_since, shown_last; // the fields between which its junk has been on show
    uint64_t looked_in;               // the step of the last look that saw it

    // When it was first suspected.
    wv_finding_call calls[WV_MAX_FINDING_CALLS];
    size_t depth;
} wv_suspect;

// What is known of a byte of RAM.
enum {
    WV_BYTE_CODE = 1 << 0,        // it has been run
    WV_BYTE_OPCODE = 1 << 1,      // and its value decides the instruction's concerns
    WV_BYTE_NAMED = 1 << 2,       // an instruction has its address as an operand
    WV_BYTE_STACK = 1 << 3,       // S has pushed here
    WV_BYTE_EDGE = 1 << 4,        // it lies just beyond a stack
    WV_BYTE_CLOBBERED = 1 << 5,   // the stack grew over its value, by a push of `culprit`
    WV_BYTE_WATCHED = 1 << 6,     // it holds a return address, and a write has come near
    WV_BYTE_OVERWRITTEN = 1 << 7, // and then `culprit` wrote over it
    WV_BYTE_STORED = 1 << 8,      // the program has been seen to store here
};

typedef struct wv_byte_facts {
    wv_origin origin; // of its junk; 0 if that has been here all along
    wv_suspect_id culprit;
    uint16_t flags;
} wv_byte_facts;

enum { WV_CHECK_PAGE = 256, WV_IN_ROM = -1, WV_IN_NOTHING = -2, WV_ON_BUS = -3 };

// Addresses that are mapped together: 8K on a machine, and a page on the CPU alone.
typedef struct wv_check_region {
    wv_location first;
    int32_t ram;         // its offset, or one of the three above
    unsigned hits;       // accesses heard of since it was mapped
    uint32_t used_pages; // a bit for each that has something to renew
} wv_check_region;

// Offsets in a page, from `first` to before `end`.
typedef struct wv_check_extent {
    uint16_t first, end;
} wv_check_extent;

// What must be renewed when other memory takes a page's place.
typedef struct wv_check_page {
    wv_check_extent reviewed, code;
} wv_check_page;

// An instruction that has been seen at an address.
typedef struct wv_seen {
    wv_decoded decoded;
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    uint8_t meetings;     // at this address, up to 255
    uint8_t guarded_size; // a change to its other bytes goes unnoticed until it is followed
    uint8_t opcode_size;  // with a post-byte
    uint8_t cycles;       // that it takes; 0 if it is undocumented
    bool is_data, has_junk, loads_s, saves_s;
    bool is_offset; // a forced direct operand below 256, which may be meant for any page
    bool is_named_offset;
    wv_suspect_id suspect; // once it has loaded junk
    int16_t page;          // that a direct operand was meant for, or -1
} wv_seen;

// What an instruction's bytes and source showed, kept for when its bank comes back.
typedef struct wv_reading {
    wv_location at;
    wv_seen seen; // its size is 0 in a free slot, and `is_data` is by the source alone

    // What the source showed holds only in ROM, and while these are as they were.
    uint16_t line_address;
    bool follows_call; // of that address
    uint8_t dp;
} wv_reading;

enum { WV_KEPT_READINGS = 4096 };

typedef enum wv_register_number {
    WV_A,
    WV_B,
    WV_DP,
    WV_X,
    WV_Y,
    WV_U,
    WV_S,
    WV_CC,
    WV_REGISTER_COUNT,
} wv_register_number;

// What S has been used for since it was last loaded.
typedef struct wv_stack_use {
    bool is_stack;  // it has made a call or a return
    bool was_saved; // the stack before it was put by, as if to come back to
    bool has_overrun;
    uint16_t loaded;
    wv_suspect_id loader;

    // Interrupts that came before that was known.
    uint32_t interrupts;

    // By an offset from S. To read and not write is to leave the room below it free.
    bool has_read, has_written;
    uint16_t frame, interrupted;
    wv_interrupt line;
} wv_stack_use;

typedef struct wv_open_interrupt {
    bool is_open;
    wv_interrupt line;
    uint16_t frame;
    wv_registers before;
    wv_stack_use stack;
} wv_open_interrupt;

enum { WV_OPEN_INTERRUPTS = 8 };

// A return to somewhere that no call came from, which may be a jump.
typedef struct wv_odd_return {
    wv_suspect_id by, overwriter;
    uint16_t to, s;
    int32_t left; // bytes pushed since the innermost call, and not pulled
    uint64_t ticks;
} wv_odd_return;

struct wv_checker {
    wv_probe probe; // first, so that a hook can find the rest
    wv_target *target;
    wv_machine *machine;
    wv_profile *profile;
    wv_check_options options;
    wv_status status;
    bool is_paused;
    uint64_t paused_at; // in ticks

    // The step being followed. Its accesses come no later than `followed_until`.
    wv_registers now;
    uint64_t step, followed_at, followed_until;

    // To see to before the next step.
    bool may_have_loaded_s, may_have_loaded_dp;

    wv_junk registers[WV_REGISTER_COUNT];
    wv_origin carry_origin; // C outlives the other flags
    wv_register_set junk_registers;

    size_t ram_size;
    uint8_t *junk; // the bits of each byte of RAM
    wv_byte_facts *facts;
    unsigned region_bits;
    uint32_t io_address; // from which all is WV_ON_BUS
    wv_check_region regions[0x10000 / WV_CHECK_PAGE];
    wv_check_page pages[0x10000 / WV_CHECK_PAGE];

    uint8_t direct_pages[WV_KNOWN_DIRECT_PAGES];
    unsigned direct_page_count;
    uint32_t dp_concern;

    // What a program does next means nothing, once it runs data or has returned to the wrong place.
    bool is_in_data, is_astray;

    wv_stack_use stack;
    wv_odd_return odd_return;
    uint64_t watching_until; // in ticks; till then a push leaves a byte watched
    wv_open_interrupt interrupts[WV_OPEN_INTERRUPTS];
    unsigned next_interrupt;
    bool is_in_firq;
    wv_suspect_id changers[WV_CC]; // what last wrote each register, in a FIRQ's handler

    uint64_t first_field;
    bool is_started, has_returned; // the program's start-up is over; all of it is
    size_t least_junk;             // in bytes, at any look that saw some
    uint64_t filled_until;         // the last field in which that fell
    wv_suspect_id screen_chooser, speeder;
    uint64_t fast_since; // while `speeder` is set

    wv_buffer suspects, findings;
    wv_suspect_id suspect_at[0x10000];
    bool follows_call[0x10000];
    wv_seen seen[0x10000];
    wv_reading readings[WV_KEPT_READINGS];
};

// checker.c

void wv_check_set_alert(wv_checker *self);

// memory.c

// The offset in RAM, or WV_IN_ROM, WV_IN_NOTHING or WV_ON_BUS.
WV_INLINE int32_t wv_check_ram_at(const wv_checker *self, uint16_t address) {
    int32_t ram =
        address < self->io_address ? self->regions[address >> self->region_bits].ram : WV_ON_BUS;
    return ram < 0 ? ram : ram + (address & ((1 << self->region_bits) - 1));
}

WV_INLINE unsigned wv_check_flags_at(const wv_checker *self, uint16_t address) {
    int32_t ram = wv_check_ram_at(self, address);
    return ram < 0 ? 0 : self->facts[ram].flags;
}

void wv_check_begin_memory(wv_checker *self);
void wv_check_forget_memory(wv_checker *self, bool keeps_untouched); // the rest counts as set
void wv_check_map_afresh(wv_checker *self);
void wv_check_follow_map(wv_checker *self);

bool wv_check_byte_matters(const wv_checker *self, uint16_t address, bool is_write);

// Whether a step could pass these bytes by, if it brings no junk to them.
bool wv_check_is_quiet(const wv_checker *self, uint16_t first, unsigned size, bool is_write);

// Asks to hear of those accesses to a byte that could matter now, and no others.
void wv_check_review_byte(wv_checker *self, uint16_t address);
void wv_check_note_code(wv_checker *self, uint16_t address); // it has been given concerns
void wv_check_flag_byte(wv_checker *self, uint16_t address, unsigned flags);

typedef enum wv_access_way {
    WV_BY_NAME,    // direct or extended
    WV_BY_POINTER, // X, Y or a moving U
    WV_BY_FRAME,   // an offset from S or U
    WV_BY_PUSH,    // S moves
} wv_access_way;

// Of 1 or 2 bytes. Neither changes or gives the value itself.
wv_junk wv_check_load(wv_checker *self, uint16_t address, unsigned size, wv_access_way way);
void wv_check_store(wv_checker *self, uint16_t address, unsigned size, wv_junk junk,
                    wv_access_way way);

// code.c

// The instruction at PC, as it is now. It checks that this is code, and its direct page.
const wv_seen *wv_check_look_at_code(wv_checker *self);

// A byte has changed, so any instruction that it is part of is new.
void wv_check_forget_code(wv_checker *self, uint16_t address);

void wv_check_follow_dp(wv_checker *self);

// The user's line, if there is one and what it assembled to is still there.
const wv_source_line *wv_check_line_at(const wv_checker *self, uint16_t address);

bool wv_check_has_label(const wv_checker *self, uint16_t address); // a global one

// follow.c

void wv_check_follow(wv_checker *self, const wv_seen *seen);
void wv_check_push(wv_checker *self, wv_register_number stack, unsigned list);
unsigned wv_check_value_of(const wv_registers *registers, wv_register_number number);

// stack.c

void wv_check_begin_stack(wv_checker *self);
void wv_check_follow_s(wv_checker *self, wv_registers before);
void wv_check_prove_stack(wv_checker *self);
void wv_check_grow_stack(wv_checker *self, uint16_t address);
void wv_check_move_stack(wv_checker *self, uint16_t to); // by LEAS from S itself
void wv_check_use_clobbered(wv_checker *self, uint16_t address, const char *use);
void wv_check_watch_returns(wv_checker *self, bool is_new_ground);
bool wv_check_is_near_stack(const wv_checker *self, uint16_t address);

// The instruction at PC is about to return through the word at `slot`.
void wv_check_return(wv_checker *self, uint16_t slot);

// Something has gone wrong. False if that did not follow close on an odd return.
bool wv_check_blame_return(wv_checker *self);

// interrupts.c

void wv_check_interrupt(wv_checker *self, wv_interrupt line);
void wv_check_end_interrupt(wv_checker *self, uint16_t slot); // RTI is about to pull PC from there
void wv_check_note_changer(wv_checker *self, const wv_decoded *instruction);
const char *wv_interrupt_name(wv_interrupt line);

// beam.c

void wv_check_video_write(wv_checker *self, uint16_t instruction, uint16_t address);
void wv_check_look_at_screen(wv_checker *self, bool is_last_look);

// findings.c

wv_suspect_id wv_check_suspect(wv_checker *self, uint16_t address);

WV_INLINE wv_suspect *wv_suspect_of(const wv_checker *self, wv_suspect_id id) {
    return (wv_suspect *)self->suspects.data + id;
}

// Counts a mistake, once in a step. If it is new, returns its finding, which needs its words.
wv_finding *wv_check_blame(wv_checker *self, wv_finding_kind kind, wv_suspect_id id);

// The same, for one that shows only later. Its calls are those of when it was first suspected.
wv_finding *wv_check_blame_past(wv_checker *self, wv_finding_kind kind, wv_suspect_id id);

WV_PRINTF(2, 3) void wv_check_say(wv_finding *finding, const char *format, ...);

// "$4012 (draw+7, game.asm:31)" and "$3000 (score)".
wv_text wv_check_name_code(const wv_checker *self, uint16_t address);
wv_text wv_check_name_data(const wv_checker *self, uint16_t address);

#endif
