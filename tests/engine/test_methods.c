// The methods demo: four lanes that show the same, and the published routines' headers.
#include "engine/contract.h"
#include "engine/picture.h"

static const char REFERENCE[] = "roms/demos/methods/reference.inc";

enum {
    LANES = 4,
    LANE_BYTES = SCREEN_BYTES / LANES,
    LABEL_BYTES = 8 * ROW_BYTES,
    START_UP_FIELDS = 10,
};

static void every_lane_shows_the_same_moving_scene_in_every_field(void **state) {
    (void)state;
    for (wv_model model = 0; model < WV_MODEL_COUNT; model++) {
        rig bench = rig_open_demo(model, "methods");
        uint16_t back_screen = rig_symbol(&bench, "back_screen");
        uint8_t screens[2][SCREEN_BYTES] = {0};
        wv_run_fields(bench.machine, START_UP_FIELDS);
        for (int field = 0; field < 500; field++) {
            uint8_t *screen = screens[field % 2];
            wv_run_fields(bench.machine, 1);
            wv_peek_bytes(bench.machine, rig_word(&bench, back_screen), screen, SCREEN_BYTES);
            assert_memory_not_equal(screens[0], screens[1], SCREEN_BYTES);
            for (int lane = 1; lane < LANES; lane++) {
                assert_memory_equal(screen + lane * LANE_BYTES + LABEL_BYTES, screen + LABEL_BYTES,
                                    LANE_BYTES - LABEL_BYTES);
            }
        }
        rig_close(&bench);
    }
}

static void each_selection_finds_its_copy(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int offsets[4];
    } selections[] = {
        {"select_by_16_bit_offset", {0, 96, 192, 288}},
        {"select_by_signed_offsets", {0, 96, -192, -96}},
        {"select_by_abx", {0, 96, 192, 288}},
    };
    rig bench = rig_open(WV_DRAGON32, "methods");
    for (size_t index = 0; index < COUNT_OF(selections); index++) {
        contract select = contract_read(&bench, REFERENCE, selections[index].name);
        for (int low = 0; low < 256; low++) {
            wv_registers registers = rig_junk(&bench);
            uint16_t first = registers.x;
            registers.b = (uint8_t)low;
            contract_call(&select, &registers, NULL);
            assert_int_equal(registers.x, (uint16_t)(first + selections[index].offsets[low / 64]));
        }
        contract_finish(&select);
    }
    rig_close(&bench);
}

static void the_reference_loop_keeps_to_its_header(void **state) {
    (void)state;
    rig bench = rig_open(WV_DRAGON32, "methods");
    contract loop = contract_read(&bench, REFERENCE, "reference_loop");
    wv_registers registers = rig_junk(&bench);
    registers.x = ART_ADDRESS;
    registers.u = 2 * ART_ADDRESS;
    contract_call(&loop, &registers, NULL);
    contract_finish(&loop);
    rig_close(&bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lane_shows_the_same_moving_scene_in_every_field),
        cmocka_unit_test(each_selection_finds_its_copy),
        cmocka_unit_test(the_reference_loop_keeps_to_its_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
