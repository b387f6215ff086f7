// Seeded random programs whose true costs are known by construction. Each routine is straight-line
// code, so the generator adds up its cycles from the data sheet, and each counts its own entries.
#include "profile/subject.h"
#include "support/buffer.h"

#include <wyvern/device.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PROGRAMS = 45,
    FIELDS = 12,
    ROUTINES = 10, // the last two are tails, which are only jumped to
    FIRST_TAIL = 8,
    OVERLAYS = 3,
    COUNTS = 0x3000, // a byte for each routine
    COUNTING = 7,    // cycles of the INC that begins it
    YIELD = 24,
    SKIP = 11,
    RECURSION_TURN = 17,
    RECURSION_END = 10,
};

typedef enum tasking { ONE_TASK, TASKS_THAT_YIELD, TASKS_BY_INTERRUPT, TASKING_COUNT } tasking;

typedef struct costs {
    uint64_t self;
    uint64_t of_jump; // until it jumps on
    uint64_t of_call; // through its tail jumps
} costs;

typedef struct program {
    uint64_t seed;
    tasking tasks;
    wv_buffer source;
    costs routines[ROUTINES + OVERLAYS];
} program;

// Without symbols, a routine is told from the one before it by the called code between them.
static const char helpers[] = "yield  ldx other\n sts other\n tfr x,s\n rts\n" // 6, 7, 6, 5
                              "skip   puls x\n jmp 3,x\n"                      // 7, 4
                              "down   decb\n beq out@\n bsr down\nout@ rts\n"  // 2, 3, 7, 5
                              "on_firq sta $FF40\n rti\n"
                              "on_irq sta $FF41\n ldx other\n sts other\n tfr x,s\n rti\n"
                              "copy   ldu #$6000\n ldb #64\nnext@ lda ,x+\n sta ,u+\n decb\n"
                              "       bne next@\n rts\n"
                              "other  fdb 0\n";

static unsigned pick(program *self, unsigned count) {
    return test_random(&self->seed) % count;
}

static void add_cycles(costs *sum, uint64_t own, uint64_t below) {
    sum->self += own;
    sum->of_jump += own + below;
    sum->of_call += own + below;
}

static void add_statement(program *self, unsigned index) {
    costs *sum = &self->routines[index];
    unsigned callee = index + 1 + pick(self, FIRST_TAIL), turns = 1 + pick(self, 5);
    unsigned kind = pick(self, 7);
    if (kind == 0 && callee < FIRST_TAIL) {
        wv_buffer_print(&self->source, " jsr r%u\n", callee);
        add_cycles(sum, 8, self->routines[callee].of_call);
    } else if (kind == 1 && callee < FIRST_TAIL) {
        wv_buffer_print(&self->source, " ldx #table\n jsr [<%u,x]\n", 2 * callee);
        add_cycles(sum, 3 + 11, self->routines[callee].of_call);
    } else if (kind == 2) {
        wv_buffer_print(&self->source, " jsr skip\n fcb $BD,$39,%u\n", pick(self, 256));
        add_cycles(sum, 8, SKIP);
    } else if (kind == 3) {
        wv_buffer_print(&self->source, " ldb #%u\n jsr down\n", turns);
        add_cycles(sum, 2 + 8, (turns - 1) * RECURSION_TURN + RECURSION_END);
    } else if (kind == 4) {
        wv_buffer_print(&self->source,
                        " orcc #$50\n sts $30F0\n lds #$%X\n pshs x,y\n lds $30F0\n andcc #$AF\n",
                        pick(self, 2) ? 0x0800 : 0x7000);
        add_cycles(sum, 3 + 7 + 4 + 9 + 7 + 3, 0);
    } else if (kind == 5 && self->tasks == TASKS_THAT_YIELD) {
        wv_buffer_print(&self->source, " jsr yield\n");
        add_cycles(sum, 8, YIELD);
    } else {
        wv_buffer_print(&self->source, " mul\n");
        add_cycles(sum, 11, 0);
    }
}

static void add_routine(program *self, unsigned index) {
    costs *sum = &self->routines[index];
    wv_buffer_print(&self->source, "gap%u rts\nr%u inc %u\n", index, index, COUNTS + index);
    add_cycles(sum, COUNTING, 0);
    for (unsigned count = pick(self, 5); count > 0; count--) {
        add_statement(self, index);
    }
    unsigned next = index + 1 + pick(self, ROUTINES), kind = pick(self, 2);
    if (next >= ROUTINES) {
        wv_buffer_print(&self->source, " rts\n");
        add_cycles(sum, 5, 0);
        return;
    }
    wv_buffer_print(&self->source, kind ? " jmp r%u\n" : " ldx #table\n jmp [<2*%u,x]\n", next);
    add_cycles(sum, kind ? 4 : 3 + 7, 0);
    sum->of_call += self->routines[next].of_call;
}

// Each is of other instructions, so that they can be told apart without symbols.
static void add_overlay(program *self, unsigned index) {
    static const char *const fillers[OVERLAYS] = {" nop\n", " mul\n", " abx\n"};
    static const unsigned cycles[OVERLAYS] = {2, 11, 3};
    unsigned count = 3 + pick(self, 20);
    wv_buffer_print(&self->source, "image%u\n phase $6000\nr%u inc %u\n", index, ROUTINES + index,
                    COUNTS + ROUTINES + index);
    for (unsigned i = 0; i < count; i++) {
        wv_buffer_print(&self->source, "%s", fillers[index]);
    }
    wv_buffer_print(&self->source, " rts\n dephase\n");
    add_cycles(&self->routines[ROUTINES + index], COUNTING + count * cycles[index] + 5, 0);
}

static void add_task(program *self, const char *name, bool loads_overlays) {
    wv_buffer_print(&self->source, "%s\n", name);
    for (unsigned count = 2 + pick(self, 3); count > 0; count--) {
        wv_buffer_print(&self->source, " jsr r%u\n", pick(self, FIRST_TAIL));
        if (loads_overlays) {
            wv_buffer_print(&self->source, " ldx #image%u\n jsr copy\n jsr $6000\n",
                            pick(self, OVERLAYS));
        }
    }
    wv_buffer_print(&self->source, "%s lbra %s\n",
                    self->tasks == TASKS_THAT_YIELD ? " jsr yield\n" : "", name);
}

// The second task's stack starts as if it had been switched out.
static void make_program(program *self) {
    wv_buffer *source = &self->source;
    bool by_interrupt = self->tasks == TASKS_BY_INTERRUPT;
    unsigned top = 0x3E00 + 0x200 * pick(self, 2);
    wv_buffer_print(source,
                    "start lds #$3F00\n ldx #on_firq\n stx $110\n ldx #on_irq\n stx $10D\n"
                    " lda #$34\n sta $FF03\n ldx #second\n stx %u\n lda #$80\n sta %u\n"
                    " clr %u\n ldx #%u\n stx other\n sta $FF40\n%s",
                    top - 2, top - 12, top - 9, top - (by_interrupt ? 12 : 2),
                    by_interrupt ? " sta $FF41\n" : "");
    for (unsigned i = 0; i < ROUTINES; i++) {
        wv_buffer_print(source, " jsr gap%u\n", i);
    }
    wv_buffer_print(source, " andcc #$AF\n");
    add_task(self, "first", true);
    for (unsigned i = ROUTINES; i-- > 0;) {
        add_routine(self, i);
    }
    wv_buffer_print(source, "%s", helpers);
    add_task(self, "second", false);
    wv_buffer_print(source, "table\n");
    for (unsigned i = 0; i < ROUTINES; i++) {
        wv_buffer_print(source, " fdb r%u\n", i);
    }
    for (unsigned i = 0; i < OVERLAYS; i++) {
        add_overlay(self, i);
    }
}

typedef struct ticker {
    wv_device device;
    uint64_t seed;
} ticker;

static void acknowledge(void *context, wv_machine *machine, uint16_t address, uint8_t value) {
    (void)value;
    ticker *self = context;
    uint64_t delay = (100 + test_random(&self->seed) % 1500) * (uint64_t)WV_TICKS_PER_CYCLE;
    wv_device_interrupt(machine, &self->device, address & 1 ? WV_IRQ : WV_FIRQ,
                        wv_machine_ticks(machine) + delay);
}

static void expect(bool holds, const char *what, const wv_routine *row, uint64_t seed,
                   naming names) {
    if (!holds) {
        const wv_figures *f = &row->figures;
        fail_msg("seed %" PRIu64 ", naming %d: %s of %s: %" PRIu64 " calls, %" PRIu64
                 " jumps, self %" PRIu64 ", %" PRIu64 " to %" PRIu64,
                 seed, names, what, row->name, f->calls, f->jumps, f->self.cycles, f->min, f->max);
    }
}

// An overlay has its address in common with the others, and so is known by its cost too.
static const wv_routine *find_row(const subject *run, const program *made, unsigned index) {
    char label[8];
    snprintf(label, sizeof label, "r%u", index);
    for (size_t i = 0; i < run->report->routine_count; i++) {
        const wv_routine *row = &run->report->routines[i];
        if (row->first == subject_address(run, label) && row->figures.self.cycles > 0 &&
            (index < ROUTINES || row->figures.max == made->routines[index].of_call)) {
            return row;
        }
    }
    return NULL;
}

// Each of the two tasks may have one entry open, which has not counted itself or not yet finished.
static void check_routine(const subject *run, const program *made, unsigned index, uint64_t seed,
                          naming names) {
    const costs *known = &made->routines[index];
    const wv_routine *row = find_row(run, made, index);
    uint8_t counted = wv_peek(run->machine, (uint16_t)(COUNTS + index));
    if (row == NULL) {
        assert_in_range(counted, 0, index < ROUTINES ? 0 : 1);
        return;
    }
    const wv_figures *f = &row->figures;
    uint64_t entries = f->calls + f->jumps;
    expect((uint8_t)(entries - counted) <= 2 && entries - f->ended <= 2, "entries", row, seed,
           names);
    expect(f->self.cycles >= f->ended * known->self && f->self.cycles <= entries * known->self,
           "self", row, seed, names);
    expect(index < FIRST_TAIL || index >= ROUTINES || f->calls == 0, "calls", row, seed, names);
    if (f->calls > 2) {
        expect(f->max == known->of_call, "max", row, seed, names);
    }
    if (f->jumps > 2 || (f->jumps == 0 && f->ended > 0)) {
        expect(f->min == (f->jumps > 0 ? known->of_jump : known->of_call), "min", row, seed, names);
    }
    uint64_t in_bins = 0;
    for (const wv_lap_bin *bin = row->bins; bin < row->bins + row->bin_count; bin++) {
        expect((bin->min == known->of_jump || bin->min == known->of_call) &&
                   (bin->max == known->of_jump || bin->max == known->of_call),
               "histogram", row, seed, names);
        in_bins += bin->count;
    }
    expect(in_bins == f->ended, "histogram's count", row, seed, names);
}

static void check_consistency(const wv_report *report, uint64_t seed, naming names) {
    for (const wv_routine *row = report->routines; row < report->routines + report->routine_count;
         row++) {
        const wv_figures *f = &row->figures;
        expect(f->self.cycles <= f->inclusive.cycles && (double)f->min <= f->mean &&
                   f->mean <= (double)f->max && f->max <= f->inclusive.cycles &&
                   f->self.cycles <= (f->calls + f->jumps) * f->max,
               "consistency", row, seed, names);
    }
}

static void check_program(const program *made, uint64_t seed, naming names) {
    subject run = subject_load(made->source.data, names);
    ticker source = {{.name = "ticker",
                      .context = &source,
                      .first_address = 0xFF40,
                      .last_address = 0xFF41,
                      .write = acknowledge},
                     seed};
    assert_int_equal(wv_attach_device(run.machine, &source.device), WV_OK);
    subject_profile(&run, (wv_profile_options){.timeline = seed % 2 == 0});
    assert_int_equal(wv_run_fields(run.machine, FIELDS), WV_STOP_DONE);
    subject_report(&run, WV_NO_ROUTINE);
    for (unsigned i = 0; i < ROUTINES + OVERLAYS; i++) {
        check_routine(&run, made, i, seed, names);
    }
    check_consistency(run.report, seed, names);
    subject_free(&run);
}

static void constructed_programs_cost_what_they_were_made_to(void **state) {
    (void)state;
    static const naming namings[] = {WITH_SOURCE, WITH_LISTING, WITHOUT_SYMBOLS};
    for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
        program made = {.seed = seed, .tasks = (tasking)(seed % TASKING_COUNT)};
        make_program(&made);
        for (size_t i = 0; i < COUNT_OF(namings); i++) {
            check_program(&made, seed, namings[i]);
        }
        free(made.source.data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constructed_programs_cost_what_they_were_made_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
