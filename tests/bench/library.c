// Times the library's calls on a workload ROM, for library.py. Prints "name seconds" lines.
#include "support/machines.h"
#include "support/test.h"

#include <wyvern/debug.h>
#include <wyvern/snapshot.h>
#include <wyvern/sound.h>
#include <wyvern/target.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LONG_RUN = 5000, SHORT_RUN = 100 };

static wv_machine *machines[2];
static uint8_t snapshot[300000];

static void run_ten_fields(void) {
    wv_run_fields(machines[0], 10);
}

static void create_machine(void) {
    wv_machine *machine;
    assert_int_equal(wv_machine_create(WV_DRAGON32, &machine), WV_OK);
    wv_machine_destroy(machine);
}

static void save_and_restore(void) {
    size_t size = wv_snapshot_size(machines[0], WV_SNAPSHOT_WHOLE);
    assert_int_equal(wv_snapshot_save(machines[0], WV_SNAPSHOT_WHOLE, snapshot, sizeof snapshot),
                     WV_OK);
    assert_int_equal(wv_snapshot_restore(machines[0], snapshot, size, NULL), WV_OK);
}

static void step_short_run(void) {
    uint64_t end = wv_machine_cycles(machines[0]) + (uint64_t)SHORT_RUN * 17784;
    while (wv_machine_cycles(machines[0]) < end) {
        wv_run_instruction(machines[0]);
    }
}

static void count_step(void *steps, wv_machine *machine, const wv_step *step) {
    (void)machine;
    (void)step;
    ++*(uint64_t *)steps;
}

static void observe_short_run(void) {
    uint64_t steps = 0;
    wv_observer observer = {.context = &steps, .step = count_step};
    wv_add_observer(machines[0], &observer);
    wv_run_fields(machines[0], SHORT_RUN);
    wv_remove_observer(machines[0], &observer);
}

static void hear_short_run(void) {
    int16_t samples[WV_SOUND_CAPACITY];
    wv_machine_set_sample_rate(machines[0], 48000);
    for (int field = 0; field < SHORT_RUN; field++) {
        wv_run_fields(machines[0], 1);
        wv_machine_read_sound(machines[0], samples, WV_SOUND_CAPACITY);
    }
    wv_machine_set_sample_rate(machines[0], 0);
}

static void plain_short_run(void) {
    wv_run_fields(machines[0], SHORT_RUN);
}

// Beside the workloads' variables, stack and code, but on nothing that they use.
static void set_traps(unsigned on_data, unsigned on_code) {
    wv_set_traps(machines[0], 0x0015, on_data);
    wv_set_traps(machines[0], 0x0402, on_data);
    wv_set_traps(machines[0], 0x8000, on_code);
}

static uint8_t board[0x10000];
static wv_cpu *cpu;

static uint8_t read_board(void *context, uint16_t address) {
    (void)context;
    return board[address];
}

static void write_board(void *context, uint16_t address, uint8_t value) {
    (void)context;
    if (address < 0x8000) {
        board[address] = value;
    }
}

// RAM, and the ROM twice over.
static void make_board(const char *path) {
    uint8_t *rom = test_read_file(path, NULL);
    for (size_t address = 0x8000; address < sizeof board; address++) {
        board[address] = rom[address % WV_ROM_SIZE];
    }
    free(rom);
    assert_int_equal(wv_cpu_create(&(wv_bus){NULL, read_board, write_board}, &cpu), WV_OK);
    wv_cpu_reset(cpu);
}

static void map_board(void) {
    wv_cpu_set_memory(cpu, board, 0x8000, board + 0x8000, 0x8000);
    wv_cpu_map(cpu, 0, 0x8000, WV_MEMORY_RAM, 0);
    wv_cpu_map(cpu, 0x8000, 0x8000, WV_MEMORY_SYSTEM_ROM, 0);
}

static void run_alone(void) {
    wv_cpu_run(cpu, 5000000);
}

static void *long_run(void *machine) {
    wv_run_fields(machine, LONG_RUN);
    return NULL;
}

static void one_thread(void) {
    long_run(machines[0]);
}

static void two_threads(void) {
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, long_run, machines[1]), 0);
    long_run(machines[0]);
    pthread_join(other, NULL);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void report(const char *name, void (*action)(void), int repeats) {
    double best = 1e9;
    for (int i = 0; i < repeats; i++) {
        double start = now();
        action();
        double taken = now() - start;
        best = taken < best ? taken : best;
    }
    printf("%s %.9f\n", name, best);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench_library ROM\n", stderr);
        return 2;
    }
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        machines[i] = test_machine_with_rom_file(WV_DRAGON32, argv[1]);
        wv_run_fields(machines[i], SHORT_RUN);
    }
    report("ten_fields", run_ten_fields, 200);
    report("create", create_machine, 200);
    report("save_and_restore", save_and_restore, 200);
    report("stepping_100_fields", step_short_run, 10);
    report("observing_100_fields", observe_short_run, 10);
    report("hearing_100_fields", hear_short_run, 10);
    report("plain_100_fields", plain_short_run, 30);
    set_traps(WV_TRAP_READ | WV_TRAP_WRITE, WV_TRAP_EXECUTE);
    assert_int_equal(wv_run_fields(machines[0], SHORT_RUN), WV_STOP_DONE);
    report("trapping_100_fields", plain_short_run, 30);
    set_traps(0, 0);
    make_board(argv[1]);
    report("callbacks_5M_cycles", run_alone, 10);
    map_board();
    report("mapped_5M_cycles", run_alone, 20);
    wv_cpu_destroy(cpu);
    report("one_thread", one_thread, 7);
    report("two_threads", two_threads, 7);
    wv_machine_destroy(machines[0]);
    wv_machine_destroy(machines[1]);
    return 0;
}
