#include "support/test.h"

#include "window/run/checkpoints.h"

enum {
    MINUTE = 3600, // fields at 60 Hz
    FIELDS = 5000,
};

// Each field leaves its number in a place of its own, and in one that all share.
static void mark_field(wv_machine *machine, uint32_t field) {
    const uint8_t number[] = {(uint8_t)(field >> 8), (uint8_t)field};
    wv_machine_load_ram(machine, 0, number, sizeof number);
    wv_machine_load_ram(machine, 13 * field, number, sizeof number);
}

static uint32_t number_at(const wv_machine *machine, uint32_t address) {
    return (uint32_t)wv_peek_ram(machine, (uint16_t)address) << 8 |
           wv_peek_ram(machine, (uint16_t)(address + 1));
}

static void every_checkpoint_of_the_last_minute_comes_back(void **state) {
    (void)state;
    static checkpoints past;
    wv_machine *machine;
    assert_int_equal(wv_machine_create(WV_COCO2, &machine), WV_OK);
    for (uint32_t field = 0; field < FIELDS; field++) {
        mark_field(machine, field);
        checkpoints_offer(&past, machine, field);
    }
    assert_in_range(FIELDS - checkpoints_oldest(&past), MINUTE + 1, MINUTE * 11 / 10);

    for (uint32_t field = FIELDS - 11; field > FIELDS - MINUTE; field -= 37) {
        checkpoints_restore(&past, machine, field);
        uint32_t reached = field - field % CHECKPOINT_FIELDS;
        assert_int_equal(number_at(machine, 0), reached);
        for (uint32_t marked = 1; marked < FIELDS; marked++) {
            assert_int_equal(number_at(machine, 13 * marked), marked <= reached ? marked : 0);
        }
    }
    checkpoints_restore(&past, machine, 0);
    assert_int_equal(number_at(machine, 0), checkpoints_oldest(&past));
    checkpoints_clear(&past);
    wv_machine_destroy(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_checkpoint_of_the_last_minute_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
