// Seeded random programs, made of everything that real code does, against the reference profiler.
#include "profile/reference.h"
#include "profile/subject.h"
#include "support/buffer.h"

#include <wyvern/device.h>

#include <inttypes.h>
#include <stdlib.h>

enum {
    PROGRAMS = 60,
    ROUTINES = 12,
    FIELDS = 6,
};

// `coin` sets Z at random. A device at $FF40 acknowledges FIRQ and NMI, and raises them again.
static const char frame[] = "coin macro\n ldd seed\n lsra\n rorb\n bcc *+4\n eora #$B4\n std seed\n"
                            " bitb #\\1\n endm\n"
                            "TOP equ $3F00\n"
                            "seed fdb %" PRIu32 "\n"
                            "saved fdb 0\n"
                            "start lda #$7E\n sta $106\n sta $109\n ldx #on_irq\n stx $10D\n"
                            " ldx #on_firq\n stx $110\n ldx #on_nmi\n stx $10A\n ldx #on_swi\n"
                            " stx $107\n lda #$3%c\n sta $FF01\n sta $FF40\n sta $FF41\n"
                            "main lds #TOP\n andcc #$AF\n jsr r0\n jsr r1\n jsr r2\n bra main\n"
                            "on_irq lda $FF00\n lda $FF02\n rti\n"
                            "on_firq sta $FF40\n bsr leaf\n rti\n"
                            "on_nmi sta $FF41\n"
                            "on_swi bsr leaf\n rti\n"
                            "leaf nop\n rts\n"
                            "pixels pshs x,y\n leas 8,s\n jmp ,u\n";

// In these, \1 is a routine.
static const char *const statements[] = {
    " mul\n",
    " coin 3\n beq *+3\n nop\n",
    " cmps #TOP-40\n blo 1f\n coin 1\n beq 1f\n jsr \\1\n1\n",
    " cmps #TOP-40\n blo 1f\n coin 1\n beq 1f\n ldx #\\1\n jsr ,x\n1\n",
    " cmps #TOP-40\n blo 1f\n lbsr \\1\n1\n",
    " coin 7\n lbeq \\1\n",
    " jsr leaf\n",
    " puls y\n jsr leaf\n pshs y\n",
    " swi\n",
    " coin 15\n bne 1f\n sync\n1\n",
    " coin 15\n bne 1f\n cwai #$AF\n1\n",
    " sta $FFD7\n",
    " sta $FFD6\n",
    " sts saved\n lds #$2800\n ldu #1f\n jmp pixels\n1 lds saved\n",
    " sts saved\n lds #$6800\n ldu #1f\n jmp pixels\n1 lds saved\n",
};

static const char *const endings[] = {
    " rts\n",
    " rts\n",
    " pshs a\n puls a,pc\n",
    " puls x\n nop\n pshs x\n rts\n",
    " coin 1\n lbeq \\1\n rts\n",
    " coin 1\n bne 1f\n ldx #\\1\n pshs x\n1 rts\n",
    " cmps #TOP-2\n bhs 1f\n leas 2,s\n1 rts\n",
    " cmps #TOP-2\n bhs 1f\n leas 2,s\n jmp leaf\n1 rts\n",
    " coin 7\n bne 1f\n lds #TOP\n1 coin 1\n jmp main\n",
    " nop\n", // into the next
    " cwai #$AF\n",
};

static void add_code(wv_buffer *source, const char *code, uint64_t *seed) {
    unsigned routine = test_random(seed) % ROUTINES;
    for (; *code != '\0'; code++) {
        if (*code == '\\') {
            wv_buffer_print(source, "r%u", routine);
            code++;
        } else {
            wv_buffer_append(source, code, 1);
        }
    }
}

static char *make_program(uint64_t seed) {
    wv_buffer source = {0};
    uint32_t coin_seed = test_random(&seed) % 0xFFFF + 1;
    wv_buffer_print(&source, frame, coin_seed, test_random(&seed) % 4 == 0 ? '5' : '4');
    for (unsigned i = 0; i < ROUTINES; i++) {
        wv_buffer_print(&source, "r%u nop\n", i);
        for (unsigned count = test_random(&seed) % 5; count > 0; count--) {

            add_code(&source, statements[test_random(&seed) % COUNT_OF(statements)], &seed);
        }
        add_code(&source, endings[test_random(&seed) % COUNT_OF(endings)], &seed);
    }
    wv_buffer_print(&source, " rts\n");
    return source.data;
}

typedef struct ticker {
    wv_device device;
    uint64_t seed;
} ticker;

static void acknowledge(void *context, wv_machine *machine, uint16_t address, uint8_t value) {
    (void)value;
    ticker *self = context;
    uint64_t delay = (200 + test_random(&self->seed) % 3000) * WV_TICKS_PER_CYCLE;
    wv_device_interrupt(machine, &self->device, address & 1 ? WV_NMI : WV_FIRQ,
                        wv_machine_ticks(machine) + delay);
}

static void run(subject *program, uint64_t seed) {
    ticker source = {{.name = "ticker",
                      .context = &source,
                      .first_address = 0xFF40,
                      .last_address = 0xFF41,
                      .write = acknowledge},
                     seed};
    assert_int_equal(wv_attach_device(program->machine, &source.device), WV_OK);
    assert_int_equal(wv_run_fields(program->machine, FIELDS), WV_STOP_DONE);
    wv_detach_device(program->machine, &source.device);
}

// With `earlier`, only the labels that it saw called or jumped to start routines.
static reference *run_reference(const char *source, uint64_t seed, const reference *earlier) {
    subject program = subject_load(source, WITH_SOURCE);
    reference *expected = calloc(1, sizeof *expected);
    wv_routine_id routine = 0x106;
    for (uint32_t address = routine; address <= UINT16_MAX; address++) {
        const wv_symbol *label = wv_symbols_at(program.symbols, (uint16_t)address);
        if (label != NULL && label->kind == WV_SYMBOL_LABEL &&
            (earlier == NULL || earlier->rows[address].calls > 0 ||
             earlier->rows[address].was_jumped_to)) {
            routine = address;
        }
        expected->routine_at[address] = routine;
    }
    reference_begin(expected, program.machine);
    wv_observer observer = {.context = expected, .step = reference_step};
    assert_int_equal(wv_add_observer(program.machine, &observer), WV_OK);
    run(&program, seed);
    reference_end(expected);
    subject_free(&program);
    return expected;
}

static void check_figure(uint64_t seed, const wv_routine *routine, const char *figure,
                         uint64_t actual, uint64_t expected) {
    if (actual != expected) {
        fail_msg("seed %" PRIu64 ": %s of %s is %" PRIu64 ", not %" PRIu64, seed, figure,
                 routine->name, actual, expected);
    }
}

static void check_routines(uint64_t seed, const wv_report *report, naming names,
                           const reference *expected) {
    for (const wv_routine *routine = report->routines;
         routine < report->routines + report->routine_count; routine++) {
        const wv_figures *actual = &routine->figures;
        const reference_row *row = &expected->rows[routine->id];
        check_figure(seed, routine, "calls", actual->calls, row->calls);
        check_figure(seed, routine, "jumps", actual->jumps, row->jumps);
        check_figure(seed, routine, "self", actual->self.cycles, row->self);
        check_figure(seed, routine, "self time", actual->self.ticks, row->self_ticks);
        check_figure(seed, routine, "inclusive", actual->inclusive.cycles, row->inclusive);
        if (names == WITH_BARE_SYMBOLS && row->jumps > 0) {
            continue; // an entry may have run on into a label that was not yet known to be one
        }
        check_figure(seed, routine, "ended", actual->ended, row->ended);
        check_figure(seed, routine, "min", actual->min, row->ended > 0 ? row->min : row->max);
        check_figure(seed, routine, "max", actual->max, row->max);
        check_figure(seed, routine, "mean", (uint64_t)(actual->mean * (double)row->ended + 0.5),
                     row->ended_cycles);
    }
}

static void check_instructions(const wv_profile *profile, const reference *expected) {
    for (uint16_t address = 0; address < 0x5000; address++) {
        wv_instruction_cost cost = wv_profile_instruction(profile, address);
        assert_int_equal(cost.runs, expected->runs[address]);
        assert_int_equal(cost.cycles, expected->cycles[address]);
        assert_int_equal(cost.taken, expected->taken[address]);
    }
}

static void check_subtrees(subject *program, const reference *expected) {
    for (wv_routine_id id = 0; id < WV_NO_ROUTINE; id++) {
        if (expected->rows[id].inclusive > 0) {
            subject_report(program, id);
            assert_int_equal(program->report->total.cycles, expected->rows[id].inclusive);
        }
    }
}

static void check_timeline(wv_profile *profile, const wv_machine *machine) {
    uint32_t period = wv_model_describe(wv_machine_model(machine))->ticks_per_field;
    uint64_t at = (wv_machine_beam(machine).field - 1) * period;
    size_t count;
    const wv_time_span *spans = wv_profile_timeline(profile, WV_LAST_FIELD, &count);
    for (size_t i = 0; i < count; at += spans[i++].ticks) {
        assert_int_equal(spans[i].start_ticks, at);
    }
    assert_int_equal(at, wv_machine_beam(machine).field * period);
}

// The timeline takes every step the general way, so half of the programs go without it.
static void check_program(const char *source, uint64_t seed, naming names,
                          const reference *expected) {
    subject program = subject_load(source, names);
    bool timeline = seed % 2 == 0;
    subject_profile(&program, (wv_profile_options){.timeline = timeline});
    uint64_t start = wv_machine_cycles(program.machine);
    run(&program, seed);
    subject_report(&program, WV_NO_ROUTINE);
    assert_int_equal(program.report->total.cycles, wv_machine_cycles(program.machine) - start);
    check_routines(seed, program.report, names, expected);
    check_instructions(program.profile, expected);
    if (timeline) {
        check_timeline(program.profile, program.machine);
    } else {
        check_subtrees(&program, expected);
    }
    subject_free(&program);
}

static void random_programs_match_the_reference(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
        char *source = make_program(seed);
        reference *labelled = run_reference(source, seed, NULL);
        reference *bare = run_reference(source, seed, labelled);
        check_program(source, seed, WITH_SOURCE, labelled);
        check_program(source, seed, WITH_BARE_SYMBOLS, bare);
        free(labelled);
        free(bare);
        free(source);
    }
}

// Random bytes run as a crashed program does, and keep to no rule.
static void noise_adds_up(void **state) {
    (void)state;
    for (uint64_t number = 1; number <= PROGRAMS; number++) {
        subject program = subject_load("start nop\n", (naming)(number % 3));
        uint64_t seed = number;
        for (uint16_t address = 0; address < 0x7E00; address++) {
            wv_poke(program.machine, address, (uint8_t)test_random(&seed));
        }
        subject_profile(&program, (wv_profile_options){.timeline = number % 2 == 0});
        uint64_t start = wv_machine_cycles(program.machine);
        for (int restarts = 0; restarts < 100; restarts++) {
            wv_run_cycles(program.machine, 2000);
            wv_profile_fields(program.profile); // books the time so far
            wv_registers registers = wv_machine_registers(program.machine);
            registers.pc = (uint16_t)(test_random(&seed) % 0x7E00);
            wv_machine_set_registers(program.machine, &registers);
            wv_profile_restart(program.profile, false);
        }
        subject_report(&program, WV_NO_ROUTINE);
        assert_int_equal(program.report->total.cycles, wv_machine_cycles(program.machine) - start);
        subject_free(&program);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_programs_match_the_reference),
        cmocka_unit_test(noise_adds_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
