// Times the debugger on a program, for debugger.py. Prints "name seconds" lines.
#include "support/machines.h"
#include "support/test.h"

#include <wyvern/debugger.h>
#include <wyvern/launch.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { PLACES = 20, LAST_STEPS = 500 };

static wv_machine *open_machine(const char *name) {
    if (strchr(name, '.') != NULL) {
        return test_machine_with_rom_file(WV_DRAGON32, name);
    }
    wv_machine *machine;
    assert_int_equal(wv_machine_create(WV_DRAGON32, &machine), WV_OK);
    assert_int_equal(wv_launch_demo(machine, name, NULL), WV_OK);
    return machine;
}

// Since the last call.
static double lap(void) {
    static clock_t last;
    clock_t start = last;
    last = clock();
    return (double)(last - start) / CLOCKS_PER_SEC;
}

static double longer(double a, double b) {
    return a > b ? a : b;
}

int main(int argc, char **argv) {
    static wv_past_step steps[LAST_STEPS];
    assert_int_equal(argc, 2);
    wv_machine *machine = open_machine(argv[1]);
    lap();
    wv_run_fields(machine, WV_PAST_FIELDS);
    printf("plain %f\n", lap());
    wv_machine_destroy(machine);

    machine = open_machine(argv[1]);
    wv_debugger *debugger;
    wv_debugger_options lean = {.skips_last_writers = true};
    assert_int_equal(wv_debugger_create(wv_machine_target(machine), &lean, &debugger), WV_OK);
    lap();
    wv_debugger_run(debugger, WV_PAST_FIELDS);
    printf("lean %f\n", lap());
    wv_debugger_destroy(debugger);
    wv_machine_destroy(machine);

    machine = open_machine(argv[1]);
    assert_int_equal(wv_debugger_create(wv_machine_target(machine), NULL, &debugger), WV_OK);
    lap();
    wv_debugger_run(debugger, WV_PAST_FIELDS);
    printf("debugged %f\n", lap());

    // The cost depends on how far back the last saved state is, so each distance is tried.
    double step_back = 0;
    double last_steps = 0;
    for (int place = 0; place < PLACES; place++) {
        wv_debugger_aim(debugger, WV_GOAL_NONE, WV_BY_INSTRUCTION);
        wv_debugger_run(debugger, 2);
        lap();
        assert_int_equal(wv_debugger_step_back(debugger, WV_BY_INSTRUCTION).reason,
                         WV_PAUSE_ARRIVED);
        step_back = longer(step_back, lap());
        wv_debugger_last_steps(debugger, steps, LAST_STEPS);
        last_steps = longer(last_steps, lap());
    }
    printf("step_back %f\nlast_steps %f\n", step_back, last_steps);

    wv_debugger_add_breakpoint_text(debugger, WV_TRAP_EXECUTE, "$FEFE", NULL, NULL);
    lap();
    assert_int_equal(wv_debugger_run_back(debugger).reason, WV_PAUSE_OLDEST);
    printf("run_back %f\n", lap());
    wv_debugger_destroy(debugger);
    wv_machine_destroy(machine);
    return 0;
}
