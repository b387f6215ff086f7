// What is known at each step of the replay that looks for a crash's first cause.
#ifndef WV_DEBUG_CRASH_INQUEST_H
#define WV_DEBUG_CRASH_INQUEST_H

#include "debug/crash/symptoms.h"
#include "debug/debugger/debugger.h"

enum { WV_INQUEST_CALLS = 64, WV_INQUEST_ADDRESSES = 0x10000 };

typedef struct wv_written_byte {
    uint64_t ticks;
    uint16_t instruction;
    uint16_t caller; // the last call from RAM, for an instruction that is not in RAM; or 0
    bool is_known, is_by_stack;
} wv_written_byte;

typedef struct wv_inquest_calls {
    wv_call_frame frames[WV_INQUEST_CALLS];
    size_t count, interrupts;
    uint16_t last_from_ram; // its site, or 0
} wv_inquest_calls;

typedef struct wv_culprit {
    uint16_t instruction;
    uint64_t ticks; // within it, or at its end; 0 if there is none
} wv_culprit;

typedef struct wv_inquest {
    wv_debugger *debugger;
    const wv_symbols *symbols;
    wv_target *target;
    uint64_t start;
    wv_written_byte written[WV_INQUEST_ADDRESSES];
    wv_inquest_calls calls; // before the present step
    uint16_t sam_write;     // of the present step, or 0
    uint16_t last_read;
    bool has_written_past_ram;
    wv_culprit last_jump, last_load_of_s;
    bool has_trapped;     // by SWI or NMI
    unsigned blank_steps; // in a row

    struct {
        bool exists;
        bool is_sure; // enough to stand in place of what the symptoms say
        unsigned sound_steps;
        size_t interrupts;
        uint64_t ticks; // as a culprit's
        wv_explanation what;
    } suspect;
} wv_inquest;

// suspects.c

// The observer's, with the inquest as its context.
void wv_inquest_note_read(void *context, wv_machine *machine, const wv_access *access);
void wv_inquest_note_write(void *context, wv_machine *machine, const wv_access *access);

void wv_inquest_note_calls(wv_inquest *self);

// Replays one step and judges it. False if the CPU cannot move.
bool wv_inquest_step(wv_inquest *self);

// Whether an instruction is direct, and DP sent it elsewhere than its line of source says.
bool wv_misses_page(const wv_symbols *symbols, const wv_source_line *line,
                    const wv_past_step *step);
bool wv_is_direct(const wv_past_step *step);
wv_explanation wv_describe_stray_write(const wv_inquest *self, const wv_source_line *line,
                                       uint16_t address, uint8_t dp);

#endif
