// On seeded random programs, with interrupts, a device, input and edits, going back gives the very
// snapshot that going forwards had, picture and all.
#include "machine/random_program.h"
#include "support/machines.h"
#include "support/test.h"

#include <wyvern/debugger.h>
#include <wyvern/device.h>
#include <wyvern/sprite_card.h>

#include <stdlib.h>
#include <string.h>

enum { SEEDS = 24, MOST_STEPS = 12, PULSE_TICKS = 200 };

static random_program program;

// Pulses an interrupt line at uneven times, and now and then halts the CPU meanwhile.
typedef struct pulser {
    wv_device device;
    uint8_t state[2]; // a pseudo-random number, and whether a pulse is on
} pulser;

static void pulse(void *context, wv_machine *machine, uint64_t ticks) {
    pulser *self = context;
    self->state[1] = !self->state[1];
    bool is_on = self->state[1];
    uint8_t number = self->state[0] = (uint8_t)(is_on ? self->state[0] * 5 + 1 : self->state[0]);
    wv_device_interrupt(machine, &self->device, (wv_interrupt)(number % 3),
                        is_on ? ticks : WV_NEVER);
    wv_device_halt(machine, &self->device, is_on && number % 5 == 0);
    wv_device_set_timer(machine, &self->device, ticks + (is_on ? PULSE_TICKS : 16U * number + 99));
}

static void save_pulser(void *context, uint8_t *state) {
    memcpy(state, ((pulser *)context)->state, 2);
}

static void restore_pulser(void *context, const uint8_t *state) {
    memcpy(((pulser *)context)->state, state, 2);
}

// The user never does the same twice, so only the recording can give a field again.
static void play(void *context, wv_target *target, uint64_t field) {
    (void)field;
    wv_machine *machine = wv_target_machine(target);
    uint32_t number = test_random(context);
    wv_machine_set_key(machine, (wv_key)(number % WV_KEY_BREAK), number >> 8 & 1);
    wv_machine_set_key(machine, WV_KEY_BREAK, false);
    wv_machine_set_joystick(machine, (wv_joystick_port)(number >> 9 & 1),
                            (wv_joystick){number >> 10 & 63, number >> 16 & 63, number >> 22 & 1});
}

typedef struct subject {
    unsigned seed;
    uint64_t player;
    wv_machine *machine;
    wv_sprite_card *card;
    pulser pulses;
    wv_debugger *debugger;
} subject;

static unsigned below(unsigned limit) {
    return test_random(&program.seed) % limit;
}

static void open_subject(subject *self, unsigned seed) {
    random_program_make(&program, seed);
    *self = (subject){.seed = seed, .player = seed, .pulses.state = {(uint8_t)seed}};
    self->machine = random_program_load(&program, (wv_model)(seed % WV_MODEL_COUNT));
    self->pulses.device = (wv_device){.name = "pulser",
                                      .context = &self->pulses,
                                      .state_size = 2,
                                      .save = save_pulser,
                                      .restore = restore_pulser,
                                      .timer = pulse};
    assert_int_equal(wv_sprite_card_create(self->machine, &self->card), WV_OK);
    assert_int_equal(wv_attach_device(self->machine, &self->pulses.device), WV_OK);
    wv_device_set_timer(self->machine, &self->pulses.device, seed % 4 != 0 ? 1000 : WV_NEVER);
    wv_debugger_options options = {.context = &self->player, .begin_field = play};
    assert_int_equal(
        wv_debugger_create(wv_machine_target(self->machine), &options, &self->debugger), WV_OK);
}

static void close_subject(subject *self) {
    wv_debugger_destroy(self->debugger);
    wv_sprite_card_destroy(self->card);
    wv_machine_destroy(self->machine);
}

static void restart(const subject *self) {
    wv_registers registers = random_program_restart(&program);
    wv_machine_set_registers(self->machine, &registers);
    wv_machine_set_key(self->machine, WV_KEY_BREAK, true);
    wv_debugger_note_change(self->debugger);
}

static void go(const subject *self, wv_goal goal, uint32_t fields) {
    wv_debugger_aim(self->debugger, goal, WV_BY_INSTRUCTION);
    wv_debugger_run(self->debugger, fields);
    if (wv_machine_cpu_state(self->machine) == WV_CPU_LOCKED) {
        restart(self);
    }
}

// To anywhere, and often to just before the end of a field, where the input changes.
static void wander(const subject *self) {
    for (unsigned fields = below(13); fields > 0; fields--) {
        go(self, WV_GOAL_NONE, 1);
    }
    unsigned last = wv_model_describe(wv_machine_model(self->machine))->lines_per_field - 1U;
    for (unsigned lines = below(2) == 0 ? last : below(last); lines > 0; lines--) {
        go(self, WV_GOAL_SCAN_LINE, 2);
    }
    for (unsigned steps = below(10); steps > 0; steps--) {
        go(self, WV_GOAL_INTO, 2);
    }
}

static void assert_is(const subject *self, const uint8_t *expected) {
    size_t size;
    uint8_t *actual = test_snapshot(self->machine, &size);
    for (size_t i = 0; i < size; i++) {
        if (actual[i] != expected[i]) {
            fail_msg("seed %u: the snapshots differ at %zu of %zu", self->seed, i, size);
        }
    }
    free(actual);
}

// Fills in a snapshot from before each step and after the last.
static void step_forwards(const subject *self, uint8_t **snapshots, unsigned count) {
    size_t size;
    for (unsigned i = 0; i <= count; i++) {
        snapshots[i] = test_snapshot(self->machine, &size);
        if (i < count) {
            go(self, WV_GOAL_INTO, 2);
        }
    }
}

static void forward_n_and_back_n_gives_the_same_snapshot(void **state) {
    (void)state;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        subject self;
        open_subject(&self, seed);
        wander(&self);
        uint8_t *snapshots[MOST_STEPS + 1];
        unsigned count = 1 + below(MOST_STEPS);
        step_forwards(&self, snapshots, count);
        for (unsigned i = count; i-- > 0;) {
            wv_debugger_step_back(self.debugger, WV_BY_INSTRUCTION);
            assert_is(&self, snapshots[i]);
        }
        for (unsigned i = 0; i <= count; i++) {
            free(snapshots[i]);
        }
        close_subject(&self);
    }
}

// Here the steps back have to be searched for, as no step forwards led to them.
static void back_n_and_forward_n_gives_the_same_snapshot(void **state) {
    (void)state;
    for (unsigned seed = SEEDS; seed < 2 * SEEDS; seed++) {
        subject self;
        open_subject(&self, seed);
        wander(&self);
        restart(&self);
        uint64_t changed = wv_machine_ticks(self.machine);
        wv_debugger_aim(self.debugger, WV_GOAL_NONE, WV_BY_INSTRUCTION);
        wv_debugger_run(self.debugger, 2);
        size_t size;
        uint8_t *snapshot = test_snapshot(self.machine, &size);
        wv_past_step steps[MOST_STEPS];
        size_t count = wv_debugger_last_steps(self.debugger, steps, MOST_STEPS);
        assert_is(&self, snapshot);
        size_t taken = 0;
        for (; taken < count && steps[taken].ticks >= changed; taken++) {
            wv_debugger_step_back(self.debugger, WV_BY_INSTRUCTION);
            assert_int_equal(wv_machine_ticks(self.machine), steps[taken].ticks);
        }
        for (; taken > 0; taken--) {
            wv_debugger_aim(self.debugger, WV_GOAL_INTO, WV_BY_INSTRUCTION);
            wv_debugger_run(self.debugger, 2);
        }
        assert_is(&self, snapshot);
        free(snapshot);
        close_subject(&self);
    }
}

static void a_rewind_gives_the_snapshot_of_that_field(void **state) {
    (void)state;
    for (unsigned seed = 2 * SEEDS; seed < 3 * SEEDS; seed++) {
        subject self;
        open_subject(&self, seed);
        wander(&self);
        wv_debugger_aim(self.debugger, WV_GOAL_NONE, WV_BY_INSTRUCTION);
        while (wv_debugger_run(self.debugger, 1).reason == WV_PAUSE_LOCKED) {
            restart(&self);
        }
        size_t size;
        uint8_t *snapshot = test_snapshot(self.machine, &size);
        uint64_t field = wv_machine_beam(self.machine).field;
        go(&self, WV_GOAL_INTO, 2);
        wander(&self);
        wander(&self);
        assert_true(wv_debugger_rewind(self.debugger, field));
        assert_is(&self, snapshot);
        free(snapshot);
        close_subject(&self);
    }
}

static void note_write(void *context, wv_machine *machine, const wv_access *access) {
    (void)machine;
    if (access->ram_address >= 0) {
        ((wv_access *)context)[access->ram_address] = *access;
    }
}

// The observer has a run of its own, since it sends every write the slow way.
static void the_last_writers_are_those_that_an_observer_sees(void **state) {
    (void)state;
    static wv_access seen[0x10000];
    for (unsigned seed = 0; seed < 4 * SEEDS; seed++) {
        subject self;
        wv_observer observer = {.context = seen, .write = note_write};
        memset(seen, 0, sizeof seen);
        open_subject(&self, seed);
        assert_int_equal(wv_target_add_observer(wv_machine_target(self.machine), &observer), WV_OK);
        wander(&self);
        close_subject(&self);

        open_subject(&self, seed);
        wander(&self);
        for (uint32_t at = 0; at < COUNT_OF(seen); at++) {
            wv_location location = {.memory = WV_MEMORY_RAM, .offset = at};
            wv_last_write last = wv_debugger_last_write(self.debugger, location);
            if (last.ticks != seen[at].ticks || last.instruction != seen[at].instruction ||
                last.address != seen[at].address) {
                fail_msg("seed %u: the last writers of $%04X differ", seed, (unsigned)at);
            }
        }
        close_subject(&self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forward_n_and_back_n_gives_the_same_snapshot),
        cmocka_unit_test(back_n_and_forward_n_gives_the_same_snapshot),
        cmocka_unit_test(a_rewind_gives_the_snapshot_of_that_field),
        cmocka_unit_test(the_last_writers_are_those_that_an_observer_sees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
