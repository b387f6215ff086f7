// Random programs on the fast CPU, on the observed CPU and on the plain reference machine.
#include "machine/random_program.h"
#include "machine/reference.h"
#include "support/machines.h"
#include "support/test.h"

#include <wyvern/debug.h>
#include <wyvern/sound.h>

#include <stdlib.h>
#include <string.h>

static random_program program;

// WYVERN_SEEDS asks for a longer search than the quick one.
static unsigned seed_count(unsigned usual) {
    const char *asked = getenv("WYVERN_SEEDS");
    return asked != NULL ? (unsigned)strtoul(asked, NULL, 10) : usual;
}

static uint64_t next_stretch(void) {
    uint32_t limit = 16U << test_random(&program.seed) % (program.has_quiet_loops ? 13 : 10);
    return 1 + test_random(&program.seed) % limit;
}

// A row is left undrawn from its third field on, and a loop is skipped once it has been found.
static uint64_t field_count(void) {
    return program.has_quiet_loops ? 7 : 3;
}

static bool wants_restart(const wv_machine *machine) {
    return wv_machine_cpu_state(machine) == WV_CPU_LOCKED || test_random(&program.seed) % 2 == 0;
}

static void compare_with_reference(unsigned seed, const wv_machine *machine,
                                   const reference *plain) {
    wv_registers ours = wv_machine_registers(machine);
    wv_registers theirs = wv_cpu_registers(plain->cpu);
    const char *difference = NULL;
    if (memcmp(&ours, &theirs, sizeof ours) != 0) {
        difference = "registers";
    } else if (wv_machine_ticks(machine) != plain->ticks) {
        difference = "clocks";
    } else if (memcmp(wv_machine_frame(machine), plain->video.last_frame,
                      sizeof plain->video.last_frame) != 0) {
        difference = "frames";
    }
    if (difference != NULL) {
        fail_msg("seed %u, tick %lu: the %s differ", seed, (unsigned long)plain->ticks, difference);
    }
}

static void the_machine_matches_the_plain_reference(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < seed_count(45); seed++) {
        wv_model model = (wv_model)(seed % WV_MODEL_COUNT);
        random_program_make(&program, seed);
        wv_machine *machine = random_program_load(&program, model);
        reference *plain = reference_create(model, program.rom, program.ram);
        wv_registers registers = wv_machine_registers(machine);
        wv_cpu_set_registers(plain->cpu, &registers);
        for (uint64_t cycles = 100; wv_machine_beam(machine).field < field_count();
             cycles = next_stretch()) {
            uint64_t start = wv_machine_cycles(machine);
            wv_run_cycles(machine, cycles);
            assert_int_equal(wv_machine_cycles(machine) - start, wv_cpu_run(plain->cpu, cycles));
            compare_with_reference(seed, machine, plain);
            if (wants_restart(machine)) {
                registers = random_program_restart(&program);
                wv_machine_set_registers(machine, &registers);
                wv_cpu_set_registers(plain->cpu, &registers);
            }
        }
        for (size_t address = 0; address < sizeof plain->ram; address++) {
            assert_true(wv_peek_ram(machine, (uint16_t)address) == plain->ram[address]);
        }
        reference_destroy(plain);
        wv_machine_destroy(machine);
    }
}

typedef struct seen {
    uint64_t ticks, writes_hash;
} seen;

static void add_up_step(void *context, wv_machine *machine, const wv_step *step) {
    seen *so_far = context;
    so_far->ticks += step->ticks;
    assert_true(so_far->ticks == step->end_ticks && so_far->ticks == wv_machine_ticks(machine));
}

static void hash_write(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    seen *so_far = context;
    so_far->writes_hash = so_far->writes_hash * 31 + (access->ticks << 40) +
                          ((uint64_t)access->instruction << 24) + ((uint64_t)access->address << 8) +
                          access->value;
}

// Stops at arbitrary times on the way, by each kind of limit.
static void run_fitfully(wv_machine *machine, uint64_t end) {
    static uint8_t frame[WV_FRAME_WIDTH * WV_FRAME_HEIGHT];
    while (wv_machine_cycles(machine) < end && wv_machine_cpu_state(machine) != WV_CPU_LOCKED) {
        uint32_t random = test_random(&program.seed);
        uint64_t cycles = 1 + (random >> 8) % (end - wv_machine_cycles(machine)) % 200;
        if (random % 4 == 0) {
            wv_run_until(machine, wv_machine_ticks(machine) + cycles * 8);
        } else if (random % 4 == 1 && wv_machine_cpu_state(machine) == WV_CPU_RUNNING) {
            wv_run_instruction(machine);
        } else {
            wv_run_cycles(machine, cycles);
        }
        if (random % 61 == 0) {
            wv_machine_partial_frame(machine, frame);
        }
    }
}

static void observing_stopping_and_restoring_change_nothing(void **state) {
    (void)state;
    enum { FAST, OBSERVED, WRITES_OBSERVED, FITFUL, RESTORED, WAYS };
    for (unsigned seed = 0; seed < seed_count(90); seed++) {
        random_program_make(&program, ~(uint64_t)seed);
        wv_machine *machines[WAYS];
        for (size_t i = 0; i < WAYS; i++) {
            machines[i] = random_program_load(
                &program, (wv_model)((seed + (i == RESTORED)) % WV_MODEL_COUNT));
            assert_int_equal(wv_machine_set_sample_rate(machines[i], 44100), WV_OK);
        }
        seen steps = {0};
        seen writes = {0};
        wv_observer of_steps = {.context = &steps, .step = add_up_step, .write = hash_write};
        wv_observer of_writes = {.context = &writes, .write = hash_write};
        assert_int_equal(wv_add_observer(machines[OBSERVED], &of_steps), WV_OK);
        assert_int_equal(wv_add_observer(machines[WRITES_OBSERVED], &of_writes), WV_OK);
        test_copy_machine(machines[RESTORED], machines[FAST]);

        for (uint64_t cycles = 100; wv_machine_beam(machines[FAST]).field < field_count();
             cycles = next_stretch()) {
            run_fitfully(machines[FITFUL], wv_machine_cycles(machines[FITFUL]) + cycles);
            wv_run_cycles(machines[FAST], cycles);
            wv_run_cycles(machines[OBSERVED], cycles);
            wv_run_cycles(machines[WRITES_OBSERVED], cycles);
            wv_run_cycles(machines[RESTORED], cycles);
            assert_int_equal(writes.writes_hash, steps.writes_hash);
            if (test_random(&program.seed) % 32 == 0) {
                assert_same_machine(machines[FAST], machines[RESTORED]);
                wv_run_fields(machines[RESTORED], 1);
                test_copy_machine(machines[RESTORED], machines[FITFUL]);
            }
            if (wants_restart(machines[FAST])) {
                wv_registers registers = random_program_restart(&program);
                for (size_t i = 0; i < WAYS; i++) {
                    wv_machine_set_registers(machines[i], &registers);
                }
            }
        }
        for (size_t i = WAYS - 1; i > FAST; i--) {
            assert_same_machine(machines[FAST], machines[i]);
            wv_machine_destroy(machines[i]);
        }
        wv_machine_destroy(machines[FAST]);
    }
}

// The sanitizers do most of the checking. Each program starts on the machine as the last left it.
static void ten_thousand_programs_stay_within_their_time(void **state) {
    (void)state;
    enum { BUDGET = 1500, LONGEST_STEP = 64 };
    wv_machine *machine = NULL;
    for (unsigned seed = 0; seed < 10000; seed++) {
        random_program_make(&program, (uint64_t)seed << 32);
        if (seed % 50 == 0) {
            wv_machine_destroy(machine);
            machine = random_program_load(&program, (wv_model)(seed % WV_MODEL_COUNT));
        }
        assert_int_equal(wv_machine_set_rom(machine, program.rom, sizeof program.rom), WV_OK);
        assert_int_equal(wv_machine_load_ram(machine, 0, program.ram, 0x8000), WV_OK);
        wv_registers registers = random_program_restart(&program);
        wv_machine_set_registers(machine, &registers);

        uint64_t start = wv_machine_cycles(machine);
        wv_stop stop = wv_run_cycles(machine, BUDGET);
        assert_true(stop == WV_STOP_DONE || stop == WV_STOP_LOCKED);
        assert_in_range(wv_machine_cycles(machine) - start, stop == WV_STOP_DONE ? BUDGET : 0,
                        BUDGET + LONGEST_STEP);
    }
    wv_machine_destroy(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_machine_matches_the_plain_reference),
        cmocka_unit_test(observing_stopping_and_restoring_change_nothing),
        cmocka_unit_test(ten_thousand_programs_stay_within_their_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
