// Seeded loops of the kinds that the machine skips, run for long enough to be skipped, beside the
// observed CPU, which runs every turn.
#include "machine/rig.h"
#include "support/compiler.h"

#include <wyvern/debug.h>

#include <stdio.h>

static const char *const steps[] = {
    "deca",      "incb",      "addb #%d",  "suba #%d",  "addd #%d", "subd #%d",
    "leax %d,x", "leay %d,y", "leau %d,u", "leax -1,x", "decb",     "nop",
};
static const char *const tests[] = {
    "cmpa #%d",  "cmpb #%d",  "cmpd #%d00", "cmpx #%d00", "cmpy #%d00", "cmpu #%d00", "tstb",
    "tst $ff03", "lda $ff01", "ldb $ff02",  "tst $40",    "bitb $ff03", "brn *",      "exg a,a",
};
static const char *const conditions[] = {"ne", "ne", "ne", "eq", "pl", "mi", "cc", "cs",
                                         "hi", "ls", "ge", "lt", "gt", "le", "vc", "vs"};

static uint64_t seed;

#define ONE_OF(choices) (choices)[test_random(&seed) % COUNT_OF(choices)]

// Puts a small number in place of any %d.
static char *append(char *end, const char *pattern) {
    int number = (int)(test_random(&seed) % (test_random(&seed) % 2 == 0 ? 7 : 200));
    *end++ = ' ';
    for (; *pattern != '\0'; pattern++) {
        if (*pattern == '%') {
            end += snprintf(end, 8, "%d", number > 7 ? number - 100 : number - 3);
            pattern++;
        } else {
            *end++ = *pattern;
        }
    }
    *end++ = '\n';
    return end;
}

// Whatever a loop leaves in the registers goes into a sum, and the field's flag is cleared.
static void make_source(char *text) {
    char *end = text + snprintf(text, 8, "head");
    for (unsigned count = test_random(&seed) % 3 + 1; count > 0; count--) {
        end = append(end, test_random(&seed) % 3 == 0 ? ONE_OF(tests) : ONE_OF(steps));
        if (test_random(&seed) % 6 == 0) {
            end += snprintf(end, 16, " b%s out\n", ONE_OF(conditions));
        }
    }
    snprintf(end, 256,
             " b%s head\n"
             "out pshs cc,d,x,y,u\n addd $50\n addd 3,s\n addb ,s\n rolb\n std $50\n leas 9,s\n"
             " tst $ff02\n tfr d,x\n leay d,y\n jmp head\n"
             " org $5080\n inc $40\n tst $ff02\n rti\n",
             ONE_OF(conditions));
}

static void ignore_step(WV_MAYBE_UNUSED void *context, WV_MAYBE_UNUSED wv_machine *machine,
                        WV_MAYBE_UNUSED const wv_step *step) {
}

static void skipping_changes_nothing(WV_MAYBE_UNUSED void **state) {
    enum { SET_R0 = 0xFFD7, SET_R1 = 0xFFD9 };
    const wv_observer observer = {.step = ignore_step};
    for (unsigned number = 0; number < 600; number++) {
        char text[512];
        seed = number;
        make_source(text);
        wv_machine *machines[2];
        for (size_t i = 0; i < 2; i++) {
            wv_machine *machine = test_machine_with_source((wv_model)(number % 3), text);
            install_vectors(machine);
            wv_poke(machine, KEY_COLUMNS + 1, (uint8_t)(0x34 + number % 4));
            wv_poke(machine, number % 5 == 0 ? SET_R0 : number % 7 == 0 ? SET_R1 : 0, 0);
            wv_registers registers = wv_machine_registers(machine);
            registers.cc = number % 8 < 6 ? 0 : WV_CC_I;
            wv_machine_set_registers(machine, &registers);
            machines[i] = machine;
        }
        assert_int_equal(wv_add_observer(machines[1], &observer), WV_OK);
        for (unsigned stretch = 0; stretch < 12; stretch++) {
            uint64_t cycles = 1 + test_random(&seed) % 20000;
            wv_run_cycles(machines[0], cycles);
            wv_run_cycles(machines[1], cycles);
            wv_registers ours = wv_machine_registers(machines[0]);
            wv_registers theirs = wv_machine_registers(machines[1]);
            assert_memory_equal(&ours, &theirs, sizeof ours);
        }
        assert_same_machine(machines[0], machines[1]);
        wv_machine_destroy(machines[0]);
        wv_machine_destroy(machines[1]);
    }
}

// A loop that is being skipped must still stop at a trap that is set later.
static void traps_are_not_skipped(WV_MAYBE_UNUSED void **state) {
    wv_machine *machine =
        test_machine_with_source(WV_DRAGON32, "wait leax 1,x\n tst $40\n beq wait");
    const struct {
        uint16_t address;
        unsigned trap;
        wv_stop stop;
    } cases[] = {{TEST_CODE_ADDRESS + 2, WV_TRAP_EXECUTE, WV_STOP_BREAKPOINT},
                 {0x40, WV_TRAP_READ, WV_STOP_WATCHPOINT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wv_run_fields(machine, 5);
        wv_set_traps(machine, cases[i].address, cases[i].trap);
        wv_run_fields(machine, 5);
        for (unsigned turn = 0; turn < 100; turn++) {
            uint16_t x = wv_machine_registers(machine).x;
            assert_int_equal(wv_run_fields(machine, 5), cases[i].stop);
            assert_int_equal(wv_machine_registers(machine).x, (uint16_t)(x + 1));
        }
        wv_set_traps(machine, cases[i].address, 0);
    }
    wv_machine_destroy(machine);
}

int main(void) {
    const struct CMUnitTest all[] = {
        cmocka_unit_test(skipping_changes_nothing),
        cmocka_unit_test(traps_are_not_skipped),
    };
    return cmocka_run_group_tests(all, NULL, NULL);
}
