// The device interface, through a device that has a little of everything.
#include "machine/rig.h"

#include <wyvern/device.h>
#include <wyvern/snapshot.h>
#include <wyvern/video.h>

#include <stdlib.h>
#include <string.h>

// One register, whose value it paints down the left of the picture.
typedef struct latch {
    wv_device device;
    uint8_t value;
    uint64_t written_at;
} latch;

static uint8_t latch_peek(void *context, const wv_machine *machine, uint16_t address) {
    (void)machine;
    (void)address;
    return ((latch *)context)->value;
}

static void latch_write(void *context, wv_machine *machine, uint16_t address, uint8_t value) {
    (void)address;
    ((latch *)context)->value = value;
    ((latch *)context)->written_at = wv_machine_ticks(machine);
}

static void latch_overlay(void *context, unsigned row, uint64_t end_ticks, uint8_t *pixels) {
    assert_int_equal(end_ticks / WV_TICKS_PER_LINE % 312, (120 + row + 1) % 312);
    pixels[0] = ((latch *)context)->value;
}

static void latch_save(void *context, uint8_t *state) {
    *state = ((latch *)context)->value;
}

static void latch_restore(void *context, const uint8_t *state) {
    ((latch *)context)->value = *state;
}

static void attach_latch(wv_machine *machine, latch *l) {
    *l = (latch){.device = {
                     .name = "latch",
                     .context = l,
                     .first_address = 0xFF60,
                     .last_address = 0xFF60,
                     .peek = latch_peek,
                     .write = latch_write,
                     .overlay = latch_overlay,
                     .state_size = 1,
                     .save = latch_save,
                     .restore = latch_restore,
                 }};
    assert_int_equal(wv_attach_device(machine, &l->device), WV_OK);
}

static void a_write_lands_on_its_cycle_and_between_the_right_rows(void **state) {
    (void)state;
    wv_machine *machine = test_machine_with_source(
        WV_DRAGON32, " ldx #1000\nwait leax -1,x\n bne wait\n lda #3\n sta $ff60\n bra *");
    latch l;
    attach_latch(machine, &l);
    wv_run_fields(machine, 1);
    enum { CYCLE = 3 + 8000 + 2 + 5, ROW = CYCLE / 57 - 120 };
    assert_int_equal(l.written_at, CYCLE * WV_TICKS_PER_CYCLE);
    const uint8_t *column =
        wv_machine_frame(machine) + WV_PICTURE_TOP * WV_FRAME_WIDTH + WV_PICTURE_LEFT;
    assert_int_equal(column[(ROW - 1) * WV_FRAME_WIDTH], 0);
    assert_int_equal(column[ROW * WV_FRAME_WIDTH], 3);

    assert_int_equal(wv_peek(machine, 0xFF60), 3);
    assert_int_equal(wv_attach_device(machine, &l.device), WV_ERROR_ARGUMENT);
    wv_detach_device(machine, &l.device);
    assert_int_equal(wv_peek(machine, 0xFF60), 0xFF);
    wv_machine_destroy(machine);
}

// MUL takes 11 cycles. A line must be asserted by the next-to-last of them.
static void each_line_is_sampled_to_the_cycle(void **state) {
    (void)state;
    const uint16_t handlers[] = {
        [WV_IRQ] = IRQ_HANDLER, [WV_FIRQ] = FIRQ_HANDLER, [WV_NMI] = NMI_HANDLER};
    for (unsigned i = 0; i < 6; i++) {
        wv_interrupt line = (wv_interrupt)(i / 2);
        unsigned late = i % 2;
        wv_machine *machine = test_machine_with_source(WV_DRAGON32, " andcc #0\n mul\n mul\n mul");
        latch l;
        attach_latch(machine, &l);
        install_vectors(machine);
        wv_device_interrupt(machine, &l.device, line, (3 + 10) * WV_TICKS_PER_CYCLE + late);
        unsigned entry_cycle = 3 + 11 + 11 * late;
        wv_run_cycles(machine, entry_cycle + 1);
        assert_int_equal(pc_of(machine), handlers[line]);
        assert_int_equal(wv_machine_cycles(machine), entry_cycle + (line == WV_FIRQ ? 10 : 19));
        wv_machine_destroy(machine);
    }
}

static void nmi_waits_for_s_to_be_loaded_and_is_an_edge(void **state) {
    (void)state;
    wv_machine *machine = test_machine_with_source(
        WV_DRAGON32, " org $50c0\n incb\n rti\n org $50e0\n mul\n mul\n lds #$400\n bra *");
    latch l;
    attach_latch(machine, &l);
    install_vectors(machine);
    wv_machine_reset(machine);
    wv_poke(machine, 0xFFDD, 0);
    wv_device_interrupt(machine, &l.device, WV_NMI, 0);
    wv_run_cycles(machine, 200);
    assert_int_equal(wv_machine_registers(machine).s, 0x0400);
    assert_int_equal(wv_peek(machine, 0x03FE), 0); // nothing was stacked

    wv_device_interrupt(machine, &l.device, WV_NMI, WV_NEVER);
    wv_device_interrupt(machine, &l.device, WV_NMI, 0);
    wv_run_cycles(machine, 200);
    assert_int_equal(wv_peek(machine, 0x03FE), 0x50);
    assert_int_equal(wv_machine_registers(machine).s, 0x0400); // taken once, though still asserted
    wv_machine_destroy(machine);
}

static void a_snapshot_carries_the_device_and_its_request(void **state) {
    (void)state;
    wv_machine *machines[2];
    latch latches[2];
    for (size_t i = 0; i < 2; i++) {
        machines[i] = test_machine_with_source(WV_DRAGON32, " cwai #0");
        attach_latch(machines[i], &latches[i]);
    }
    install_vectors(machines[0]);
    wv_poke(machines[0], 0xFF60, 5);
    wv_device_interrupt(machines[0], &latches[0].device, WV_IRQ, 1000);
    test_copy_machine(machines[1], machines[0]);
    assert_int_equal(latches[1].value, 5);
    wv_run_instruction(machines[1]);
    wv_run_instruction(machines[1]);
    assert_int_equal(pc_of(machines[1]), IRQ_HANDLER);

    size_t size;
    uint8_t *bytes = test_snapshot(machines[0], &size);
    assert_true(wv_snapshot_has_device(bytes, size, "latch"));
    assert_false(wv_snapshot_has_device(bytes, size, "other"));
    wv_detach_device(machines[1], &latches[1].device);
    wv_error error;
    assert_int_equal(wv_snapshot_restore(machines[1], bytes, size, &error), WV_ERROR_INPUT);
    assert_non_null(strstr(error.message, "latch"));
    free(bytes);
    wv_machine_destroy(machines[0]);
    wv_machine_destroy(machines[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_lands_on_its_cycle_and_between_the_right_rows),
        cmocka_unit_test(each_line_is_sampled_to_the_cycle),
        cmocka_unit_test(nmi_waits_for_s_to_be_loaded_and_is_an_edge),
        cmocka_unit_test(a_snapshot_carries_the_device_and_its_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
