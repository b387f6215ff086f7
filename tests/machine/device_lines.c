// Timers, HALT, CART, memory, the cassette port and contents, through one device that has them all.
#include "machine/rig.h"
#include "support/compiler.h"

#include <wyvern/device.h>
#include <wyvern/profile.h>
#include <wyvern/sound.h>
#include <wyvern/target.h>

#include <stdlib.h>
#include <string.h>

enum { PORT = 0xFF60, HALT_CYCLES = 1000, TAPE_HALF_WAVE = 5000 * WV_TICKS_PER_CYCLE };

// A write halts the CPU until the timer comes.
typedef struct gadget {
    wv_device device;
    uint64_t period, timer_calls, last_timer;
    wv_registers registers;
    bool motor;
    uint8_t dac;
    unsigned output_calls;
    size_t disk_size;
    uint8_t memory[3 * WV_DEVICE_PAGE_SIZE], disk[100000];
} gadget;

static void on_write(void *context, wv_machine *machine, WV_MAYBE_UNUSED uint16_t address,
                     WV_MAYBE_UNUSED uint8_t value) {
    gadget *g = context;
    wv_device_halt(machine, &g->device, true);
    wv_device_set_timer(machine, &g->device,
                        wv_machine_ticks(machine) + (uint64_t)HALT_CYCLES * WV_TICKS_PER_CYCLE);
}

static uint8_t on_read(void *context, wv_machine *machine, WV_MAYBE_UNUSED uint16_t address) {
    gadget *g = context;
    g->registers = wv_machine_registers(machine);
    return (uint8_t)g->timer_calls;
}

static void on_timer(void *context, wv_machine *machine, uint64_t ticks) {
    gadget *g = context;
    g->timer_calls++;
    g->last_timer = ticks;
    wv_device_halt(machine, &g->device, false);
    if (g->period != 0) {
        wv_device_set_timer(machine, &g->device, ticks + g->period);
    }
}

static bool tape_input(WV_MAYBE_UNUSED void *context, uint64_t ticks, uint64_t *until) {
    *until = (ticks / TAPE_HALF_WAVE + 1) * TAPE_HALF_WAVE;
    return ticks / TAPE_HALF_WAVE % 2 != 0;
}

static void tape_output(void *context, WV_MAYBE_UNUSED wv_machine *machine, bool motor,
                        uint8_t dac) {
    gadget *g = context;
    g->motor = motor;
    g->dac = dac;
    g->output_calls++;
}

static size_t disk_size(void *context, WV_MAYBE_UNUSED wv_snapshot_scope scope) {
    return ((gadget *)context)->disk_size;
}

static void save_disk(void *context, WV_MAYBE_UNUSED wv_snapshot_scope scope, uint8_t *bytes) {
    const gadget *g = context;
    memcpy(bytes, g->disk, g->disk_size);
}

static wv_status restore_disk(void *context, WV_MAYBE_UNUSED wv_snapshot_scope scope,
                              const uint8_t *bytes, size_t size) {
    gadget *g = context;
    if (size > sizeof g->disk) {
        return WV_ERROR_LIMIT;
    }
    g->disk_size = size;
    memcpy(g->disk, bytes, size);
    return WV_OK;
}

static gadget gadgets[2];

static wv_machine *machine_with(gadget *g, const char *source) {
    wv_machine *machine = test_machine_with_source(WV_DRAGON32, source);
    memset(g, 0, sizeof *g);
    g->device = (wv_device){
        .name = "gadget",
        .context = g,
        .first_address = PORT,
        .last_address = PORT,
        .read = on_read,
        .write = on_write,
        .timer = on_timer,
        .contents_size = disk_size,
        .save_contents = save_disk,
        .restore_contents = restore_disk,
        .tape_input = tape_input,
        .tape_output = tape_output,
        .memory = g->memory,
        .memory_size = sizeof g->memory,
    };
    assert_int_equal(wv_attach_device(machine, &g->device), WV_OK);
    return machine;
}

static void a_timer_shorter_than_an_instruction_loses_no_call(WV_MAYBE_UNUSED void **state) {
    gadget *g = gadgets;
    wv_machine *machine = machine_with(g, " mul\n lda $ff60\n bra *");
    g->period = WV_TICKS_PER_CYCLE;
    wv_device_set_timer(machine, &g->device, g->period);
    wv_run_cycles(machine, 11 + 5 + 3000);
    assert_int_equal(wv_machine_registers(machine).a, 11 + 5);
    assert_int_equal(g->timer_calls, 11 + 5 + 3000);
    wv_machine_destroy(machine);
}

static void registers_are_current_in_a_callback(WV_MAYBE_UNUSED void **state) {
    gadget *g = gadgets;
    wv_machine *machine = machine_with(g, " ldd #$1234\n addb #$cc\n tst $ff60\n clra\n bra *");
    wv_run_cycles(machine, 100);
    assert_int_equal(g->registers.a << 8 | g->registers.b, 0x1200);
    assert_int_equal(g->registers.pc, TEST_CODE_ADDRESS + 8);
    assert_int_equal(g->registers.cc & 0x0F, WV_CC_Z | WV_CC_C);
    wv_machine_destroy(machine);
}

static void halted_time_is_waiting(WV_MAYBE_UNUSED void **state) {
    wv_machine *machine = machine_with(gadgets, " sta $ff60\n rts");
    wv_profile *profile;
    assert_int_equal(wv_profile_create(machine, NULL, &profile), WV_OK);
    uint64_t cycles;
    assert_int_equal(wv_call(machine, TEST_CODE_ADDRESS, 5000, &cycles), WV_STOP_RETURNED);
    assert_int_equal(cycles, 5 + HALT_CYCLES + 5);
    assert_int_equal(wv_profile_instruction(profile, TEST_CODE_ADDRESS).cycles, 5);
    assert_int_equal(wv_profile_instruction(profile, TEST_CODE_ADDRESS + 3).cycles, 5);
    wv_profile_destroy(profile);
    wv_machine_destroy(machine);
}

static void cart_sets_its_flag_on_the_chosen_edge_and_ends_a_sync(WV_MAYBE_UNUSED void **state) {
    const wv_device *device = &gadgets->device;
    wv_machine *machine = machine_with(gadgets, " sync\n bra *");
    wv_poke(machine, VDG_MODE + 1, 0x37);
    wv_device_drive_cart(machine, device, (uint64_t)500 * WV_TICKS_PER_CYCLE);
    wv_run_cycles(machine, 499);
    assert_int_equal(wv_peek(machine, VDG_MODE + 1), 0x37);
    wv_run_instruction(machine);
    assert_int_equal(wv_peek(machine, VDG_MODE + 1), 0xB7);
    assert_int_equal(wv_machine_cycles(machine), 500 + 4); // as after HS: the next is the fifth
    wv_machine_destroy(machine);

    machine = machine_with(gadgets, " bra *");
    wv_poke(machine, VDG_MODE + 1, 0x34);
    wv_device_drive_cart(machine, device, 0);
    wv_run_cycles(machine, 10);
    assert_int_equal(wv_peek(machine, VDG_MODE + 1), 0x34);
    wv_device_drive_cart(machine, device, WV_NEVER);
    assert_int_equal(wv_peek(machine, VDG_MODE + 1), 0xB4);
    wv_machine_destroy(machine);
}

static void mapped_memory_runs_and_hides_the_cartridge(WV_MAYBE_UNUSED void **state) {
    gadget *g = gadgets;
    wv_machine *machine = machine_with(g, " ldd #$4c39\n std $dfff\n std $c000\n jmp $c000");
    wv_machine_set_cartridge(machine, (const uint8_t *)"\x12", 1, false);
    assert_int_equal(wv_device_map(machine, &g->device, 0xC000, WV_DEVICE_RAM, 0x4000), WV_OK);
    assert_int_equal(wv_device_map(machine, &g->device, 0xE000, WV_DEVICE_ROM, 0), WV_OK);
    assert_int_equal(wv_device_map(machine, &g->device, 0xE000, WV_DEVICE_ROM, 0x4001),
                     WV_ERROR_ARGUMENT);
    assert_int_equal(wv_device_map(machine, &g->device, 0xA000, WV_DEVICE_ROM, 0),
                     WV_ERROR_ARGUMENT);
    assert_int_equal(wv_call(machine, TEST_CODE_ADDRESS, 100, NULL), WV_STOP_RETURNED);
    assert_int_equal(wv_machine_registers(machine).a, 0x4D);
    assert_int_equal(g->memory[0x5FFF], 0x4C);
    assert_int_equal(g->memory[0], 0);
    wv_target *target = wv_machine_target(machine);
    wv_location location = wv_target_locate(target, 0xC001);
    wv_machine_reset(machine);
    assert_int_equal(wv_peek(machine, 0xC000), 0x12);
    assert_int_equal(wv_target_peek_at(target, location), 0x39);
    wv_machine_destroy(machine);
}

// A turn takes 5 + 5 + 2 + 3 cycles, and reads the tape in its 10th.
static void the_tape_is_read_on_its_cycle_and_hears_the_motor(WV_MAYBE_UNUSED void **state) {
    gadget *g = gadgets;
    wv_machine *machine = machine_with(g, "wait leax 1,x\n lda $ff20\n lsra\n bcc wait\n rts");
    set_up_port(machine, DAC, 0xFC, C2_HIGH);
    wv_poke(machine, DAC, 0x54);
    unsigned calls = g->output_calls;
    wv_poke(machine, DAC, 0x54);
    assert_true(g->motor && g->dac == 0x15 && g->output_calls == calls);
    assert_int_equal(wv_call(machine, TEST_CODE_ADDRESS, 9000, NULL), WV_STOP_RETURNED);
    enum { TURN = 5 + 5 + 2 + 3 };
    assert_int_equal(wv_machine_registers(machine).x, (5000 - 10 + TURN - 1) / TURN + 1);
    wv_poke(machine, DAC + 1, C2_LOW);
    assert_false(g->motor);
    wv_machine_destroy(machine);
}

static void the_tape_can_be_heard(WV_MAYBE_UNUSED void **state) {
    static int16_t samples[WV_SOUND_CAPACITY];
    wv_machine *machine = machine_with(gadgets, " sync");
    wv_poke(machine, KEY_ROWS + 1, C2_HIGH);
    wv_poke(machine, KEY_COLUMNS + 1, C2_LOW);
    wv_poke(machine, VDG_MODE + 1, C2_HIGH);
    assert_int_equal(wv_machine_set_sample_rate(machine, 44100), WV_OK);
    wv_run_cycles(machine, 8 * 5000 + 2500);
    size_t count = wv_machine_read_sound(machine, samples, WV_SOUND_CAPACITY);
    unsigned steps = 0;
    for (size_t i = 8; i < count; i++) {
        if (abs(samples[i] - samples[i - 8]) > 3000) {
            steps++;
            i += 50;
        }
    }
    assert_int_equal(steps, 8);
    wv_machine_destroy(machine);
}

static void saved_state_has_all_of_it(WV_MAYBE_UNUSED void **state) {
    wv_machine *first = machine_with(&gadgets[0], " sta $ff60\n bra *");
    wv_machine *second = machine_with(&gadgets[1], " bra *");
    gadgets[0].disk_size = 99999;
    gadgets[0].disk[99998] = 7;
    gadgets[1].memory[0x2000] = 9;
    wv_device_map(first, &gadgets[0].device, 0xE000, WV_DEVICE_ROM, 0x2000);
    wv_run_cycles(first, 300);
    test_copy_machine(second, first);
    assert_int_equal(gadgets[1].disk[99998], 7);
    assert_int_equal(wv_peek(second, 0xE000), 9);

    wv_checkpoint *checkpoint;
    assert_int_equal(wv_checkpoint_take(wv_machine_target(second), &checkpoint), WV_OK);
    gadgets[1].disk[99998] = 8;
    wv_run_cycles(second, 5000);
    wv_checkpoint_restore(checkpoint, wv_machine_target(second));
    wv_checkpoint_destroy(checkpoint);
    assert_int_equal(gadgets[1].disk[99998], 7);
    wv_run_instruction(second);
    assert_int_equal(wv_machine_cycles(second), 5 + HALT_CYCLES);
    wv_machine_destroy(first);
    wv_machine_destroy(second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timer_shorter_than_an_instruction_loses_no_call),
        cmocka_unit_test(registers_are_current_in_a_callback),
        cmocka_unit_test(halted_time_is_waiting),
        cmocka_unit_test(cart_sets_its_flag_on_the_chosen_edge_and_ends_a_sync),
        cmocka_unit_test(mapped_memory_runs_and_hides_the_cartridge),
        cmocka_unit_test(the_tape_is_read_on_its_cycle_and_hears_the_motor),
        cmocka_unit_test(the_tape_can_be_heard),
        cmocka_unit_test(saved_state_has_all_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
