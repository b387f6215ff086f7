// One run of the original build: what ran, where its pointers pointed, and what was patched.
#include "optimise/advice/analysis/code.h"

#include <wyvern/debug.h>
#include <wyvern/feed.h>
#include <wyvern/video.h>

enum {
    PORT_INTERVAL = 2500, // cycles: ports used more often than this make a sound or follow the beam
    LONGEST_STEP = 16,    // accesses
    OFTEN = 16,
    LAST_ROW = 191,
    RTI = 0x3B,
    LINE_FLAG = 0xFF01,
    DAC = 0xFF20,
    VIDEO_AND_SOUND = 0xFF22,
    PIA_MIRRORS = 0x1C,
};

// What a port may be timed for. A click soon after SYNC does not make the work between timed.
enum { FOR_SOUND, FOR_BEAM, PURPOSES };

// The instructions since a port was last used.
typedef struct trail {
    int *nodes;
    size_t count;
    uint64_t since;
    bool is_open;
} trail;

typedef struct watcher {
    const code *program;
    sighting *seen; // by node
    uint64_t *timed_runs;
    wv_access accesses[LONGEST_STEP];
    size_t access_count;
    trail trails[2][PURPOSES]; // outside an interrupt handler, and inside one
    uint16_t last_stores[2];   // likewise
    bool is_in_handler;
    int32_t screen_start; // in the last field
    uint32_t screen_size;
    unsigned entering; // the mark of an interrupt whose handler has not been reached yet
} watcher;

// The instruction of the program that starts at an address now, or NONE.
static int instruction_at(const watcher *self, const wv_machine *machine, uint16_t address) {
    int index = self->program->at[address];
    if (index == NONE) {
        return NONE;
    }
    const node *here = &self->program->nodes[index];
    bool is_there = here->is_code && here->line->address == address &&
                    (self->seen[index].runs > 0 || (self->seen[index].marks & SEEN_REPLACED) != 0 ||
                     wv_peek(machine, address) == here->line->bytes[0]);
    return is_there ? index : NONE;
}

static void note_access(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    watcher *self = context;
    if (self->access_count < LONGEST_STEP) {
        self->accesses[self->access_count++] = *access;
    }
    int index = self->program->at[access->address];
    if (index == NONE || !self->program->nodes[index].is_code) {
        return;
    }
    const node *touched = &self->program->nodes[index];
    unsigned head = (touched->line->bytes[0] & 0xFE) == 0x10 ? 2 : 1;
    head += touched->op.mode == WV_MODE_INDEXED || touched->op.mode >= WV_MODE_PAIR;
    if (!access->is_write) {
        self->seen[index].marks |= SEEN_READ;
    } else if (access->ram_address >= 0) {
        bool is_in_head = (uint16_t)(access->address - touched->line->address) < head;
        self->seen[index].marks |= SEEN_PATCHED | (is_in_head ? SEEN_REPLACED : 0);
    }
}

// A bit for each purpose.
static unsigned purposes_of(const wv_access *access) {
    unsigned port = access->address & ~(unsigned)PIA_MIRRORS;
    if (access->is_write && port == VIDEO_AND_SOUND) {
        return 1U << FOR_SOUND | 1U << FOR_BEAM;
    }
    return port == DAC                              ? 1U << FOR_SOUND
           : !access->is_write && port == LINE_FLAG ? 1U << FOR_BEAM
                                                    : 0;
}

static void follow_ports(watcher *self, int index, unsigned purposes, uint64_t now) {
    for (unsigned purpose = 0; purpose < PURPOSES; purpose++) {
        trail *since = &self->trails[self->is_in_handler][purpose];
        since->is_open &= now - since->since < PORT_INTERVAL && since->count < PORT_INTERVAL;
        if (since->is_open && index != NONE) {
            since->nodes[since->count++] = index;
        }
        if ((purposes >> purpose & 1) != 0) {
            for (size_t i = 0; since->is_open && i < since->count; i++) {
                self->timed_runs[since->nodes[i]]++;
            }
            *since = (trail){since->nodes, 0, now, true};
        }
    }
}

static void note_operand(watcher *self, sighting *seen, const wv_access *access) {
    if (access->is_write) {
        self->last_stores[self->is_in_handler] = access->address;
        bool is_shown = (uint32_t)(access->ram_address - self->screen_start) < self->screen_size;
        seen->marks |= is_shown ? SEEN_ON_SCREEN : 0;
    } else if ((uint16_t)(self->last_stores[self->is_in_handler] - access->address) < 2) {
        seen->marks |= SEEN_FRESH;
    }
    if (access->address >= IO_START || (access->is_write && access->ram_address < 0)) {
        seen->marks |= SEEN_IO;
    }
    if (!seen->has_range || access->address < seen->lowest) {
        seen->lowest = access->address;
    }
    if (!seen->has_range || access->address > seen->highest) {
        seen->highest = access->address;
    }
    seen->has_range = true;
}

static bool follows_call(const code *program, int index) {
    do {
        index--;
    } while (index >= 0 && !program->nodes[index].is_code);
    return index >= 0 && program->nodes[index].op.flow == WV_FLOW_CALL;
}

static void note_arrival(watcher *self, wv_machine *machine, int from, const wv_step *step) {
    const code *program = self->program;
    const node *jump = &program->nodes[from != NONE ? from : program->count + ANYWHERE];
    if (from != NONE && wv_has_fixed_target(&jump->op) &&
        (self->seen[from].marks & SEEN_PATCHED) == 0) {
        return;
    }
    int to = instruction_at(self, machine, step->to);
    if (to == NONE) {
        if (from != NONE) {
            self->seen[from].marks |= SEEN_LEAVING;
        }
    } else if (step->flow == WV_FLOW_RETURN) {
        bool resumes = wv_peek(machine, step->from) == RTI;
        self->seen[to].marks |= resumes || follows_call(program, to) ? 0 : SEEN_STRAY;
    } else if (from == NONE || jump->op.operation == WV_OP_swi) {
        self->seen[to].marks |= SEEN_STRAY;
    } else if (jump->op.mode != WV_MODE_DIRECT || wv_operand_address(jump) != step->to) {
        self->seen[to].marks |= SEEN_COMPUTED;
    }
}

static void note_instruction(watcher *self, wv_machine *machine, const wv_step *step) {
    int index = instruction_at(self, machine, step->from);
    unsigned purposes = 0;
    for (size_t i = 0; i < self->access_count; i++) {
        purposes |= purposes_of(&self->accesses[i]);
    }
    if (index != NONE) {
        sighting *seen = &self->seen[index];
        seen->runs++;
        seen->taken += step->flow == WV_FLOW_BRANCH && step->taken;
        seen->marks |= self->entering;
        self->entering = 0;
        for (size_t i = 0; i < self->access_count; i++) {
            note_operand(self, seen, &self->accesses[i]);
        }
    }
    follow_ports(self, index, purposes, step->end_cycles);
    if (step->flow != WV_FLOW_NEXT && (step->flow != WV_FLOW_BRANCH || step->taken)) {
        note_arrival(self, machine, index, step);
    }
    if (self->is_in_handler && step->flow == WV_FLOW_RETURN &&
        wv_peek(machine, step->from) == RTI) {
        self->is_in_handler = false;
        self->entering = 0;
    }
}

static void note_step(void *context, wv_machine *machine, const wv_step *step) {
    watcher *self = context;
    if (step->kind == WV_STEP_INSTRUCTION) {
        note_instruction(self, machine, step);
    } else if (step->kind == WV_STEP_WAKE) {
        follow_ports(self, NONE, 1U << FOR_BEAM, step->end_cycles);
    } else if (step->kind >= WV_STEP_IRQ) {
        self->entering = step->kind == WV_STEP_FIRQ ? SEEN_FAST_INTERRUPT : SEEN_INTERRUPT;
        self->is_in_handler = true;
        self->trails[1][FOR_SOUND].is_open = self->trails[1][FOR_BEAM].is_open = false;
    }
    self->access_count = 0;
}

wv_stop wv_code_watch(const code *self, source *original, wv_machine *machine,
                      const wv_input *input, uint64_t fields) {
    watcher eye = {
        .program = self,
        .seen = NEW(self->pool, sighting, self->count),
        .timed_runs = NEW(self->pool, uint64_t, self->count),
    };
    for (int i = 0; i < 2 * PURPOSES; i++) {
        eye.trails[i / PURPOSES][i % PURPOSES].nodes = NEW(self->pool, int, PORT_INTERVAL);
    }
    wv_observer observer = {&eye, note_step, note_access, note_access};
    wv_target *target = wv_machine_target(machine);
    wv_feed feed = {.script = input, .first_field = wv_machine_beam(machine).field};
    int first = self->at[wv_machine_registers(machine).pc];
    wv_stop stop = wv_add_observer(machine, &observer) == WV_OK ? WV_STOP_DONE : WV_STOP_REQUESTED;
    while (stop == WV_STOP_DONE && wv_feed_field(&feed, target) < fields) {
        wv_feed_input(&feed, target);
        stop = wv_run_fields(machine, 1);
        wv_row_source bottom = wv_machine_row_source(machine, LAST_ROW);
        eye.screen_start = wv_machine_row_source(machine, 0).address;
        eye.screen_size = (uint16_t)(bottom.address + bottom.bytes - eye.screen_start);
    }
    wv_remove_observer(machine, &observer);
    for (int i = 0; i < self->count; i++) {
        sighting seen = eye.seen[i];
        if (self->nodes[i].is_code) {
            uint64_t timed = eye.timed_runs[i];
            seen.marks |= timed >= OFTEN || (timed > 0 && timed >= seen.runs) ? SEEN_TIMED : 0;
            seen.marks |= i == first && i != self->entry ? SEEN_STRAY : 0;
            original->slots.items[self->nodes[i].slot].original.seen = seen;
        }
    }
    return stop;
}
