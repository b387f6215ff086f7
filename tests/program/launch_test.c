#include "program/samples.h"

#include <wyvern/launch.h>
#include <wyvern/video.h>

static wv_machine *new_machine(wv_model model) {
    wv_machine *machine;
    assert_int_equal(wv_machine_create(model, &machine), WV_OK);
    return machine;
}

static wv_program program_of(const wv_segment *segments, size_t count) {
    return (wv_program){WV_FORMAT_DECB, segments, count, segments[0].address, false, ""};
}

static void the_sample_takes_its_known_cycles_on_every_machine(void **state) {
    (void)state;
    wv_program *program = read_sample(SAMPLE("sample-decb.bin"));
    for (wv_model model = WV_DRAGON32; model < WV_MODEL_COUNT; model++) {
        wv_machine *machine = new_machine(model);
        assert_int_equal(wv_launch_program(machine, program, NULL), WV_OK);
        wv_registers registers = wv_machine_registers(machine);
        assert_int_equal(registers.pc, SAMPLE_ENTRY);
        assert_int_equal(registers.dp, 0);
        assert_int_equal(registers.cc & (WV_CC_I | WV_CC_F), 0);
        assert_in_range(registers.s, 0x7F20, 0x7F35);
        assert_int_equal(wv_machine_beam(machine).field, 1);
        assert_int_equal(wv_machine_beam(machine).line, 0);

        uint64_t start = wv_machine_cycles(machine);
        assert_int_equal(wv_run_fields(machine, 5), WV_STOP_RETURNED);
        assert_int_equal(wv_machine_cycles(machine) - start, 39803);
        assert_int_equal(wv_run_fields(machine, 5), WV_STOP_DONE);
        wv_machine_destroy(machine);
    }
    wv_program_destroy(program);
}

static void cartridges_start_after_the_whole_setup(void **state) {
    (void)state;
    static const uint8_t image[] = {'D', 'K', 0x20, 0xFE};
    for (size_t skip = 0; skip <= 2; skip += 2) {
        wv_machine *machine = new_machine(skip == 0 ? WV_COCO2 : WV_DRAGON32);
        wv_segment segment = {0xC000, (uint32_t)(sizeof image - skip), image + skip};
        wv_program program = {WV_FORMAT_CARTRIDGE, &segment, 1, 0xC000, false, ""};
        assert_int_equal(wv_launch_program(machine, &program, NULL), WV_OK);
        assert_int_equal(wv_machine_registers(machine).pc, 0xC002 - skip);
        assert_true(wv_machine_registers(machine).cc & WV_CC_I);
        assert_int_equal(wv_machine_beam(machine).line, 0);
        assert_int_equal(wv_peek(machine, 0x5FF), 0x60);
        assert_int_equal(wv_peek(machine, 0xFF03), skip == 0 ? 0x35 : 0x34);
        assert_int_equal(wv_peek(machine, 0xFF23) & 0x3F, skip == 0 ? 0x37 : 0x34);
        wv_machine_destroy(machine);
    }
}

static void the_stack_keeps_clear_of_the_program(void **state) {
    (void)state;
    static uint8_t nops[0x8000];
    static const uint16_t starts[] = {0x7000, 0x0600, 0x0200};
    memset(nops, 0x12, sizeof nops - 1);
    nops[sizeof nops - 1] = 0x39;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        wv_machine *machine = new_machine(WV_DRAGON32);
        wv_segment segment = {starts[i], 0x8000U - starts[i], nops + starts[i]};
        wv_program program = program_of(&segment, 1);
        assert_int_equal(wv_launch_program(machine, &program, NULL), WV_OK);
        uint16_t stack = wv_machine_registers(machine).s;
        assert_true(stack < starts[i] && (stack < 0x400 || stack > 0x1E00));
        assert_int_equal(wv_run_fields(machine, 10), WV_STOP_RETURNED);
        uint8_t after[0x8000];
        wv_peek_bytes(machine, segment.address, after, segment.size);
        assert_memory_equal(after, segment.bytes, segment.size);
        wv_machine_destroy(machine);
    }
}

static void upper_ram_needs_a_64k_machine(void **state) {
    (void)state;
    // jsr $BA77 clears the screen, from the copy of the ROM.
    wv_segment segment = {0xE000, 4, (const uint8_t *)"\xBD\xBA\x77\x39"};
    wv_program program = program_of(&segment, 1);
    wv_error error;
    wv_machine *machine = new_machine(WV_DRAGON32);
    assert_int_equal(wv_launch_program(machine, &program, &error), WV_ERROR_LIMIT);
    assert_mentions(&error, "$E000-$E003 runs past the RAM");
    wv_machine_destroy(machine);

    machine = new_machine(WV_DRAGON64);
    assert_int_equal(wv_launch_program(machine, &program, NULL), WV_OK);
    wv_poke(machine, 0x400, 0);
    assert_int_equal(wv_run_fields(machine, 2), WV_STOP_RETURNED);
    assert_int_equal(wv_peek(machine, 0x400), 0x60);
    segment.address = 0xFEFE;
    assert_int_equal(wv_launch_program(machine, &program, NULL), WV_ERROR_LIMIT);
    wv_machine_destroy(machine);
}

static void a_decb_binary_may_load_into_the_chips(void **state) {
    (void)state;
    wv_segment segments[] = {{0x4000, 1, (const uint8_t *)"\x39"},
                             {0xFF22, 1, (const uint8_t *)"\xF8"}};
    wv_program program = program_of(segments, 2);
    wv_machine *machine = new_machine(WV_COCO2);
    assert_int_equal(wv_launch_program(machine, &program, NULL), WV_OK);
    assert_int_equal(wv_peek(machine, 0xFF22) & 0xF8, 0xF8);
    wv_machine_destroy(machine);
}

static void an_own_rom_finishes_starting_first(void **state) {
    (void)state;
    // It waits for 29 fields, writes where the program goes, and then may poll the keyboard.
    uint8_t rom[WV_ROM_SIZE] = {
        0x10, 0xCE, 0x7F, 0x00, // lds #$7F00
        0xB7, 0xFF, 0xDD,       // sta $FFDD
        0x30, 0x1F, 0x26, 0xFC, // leax -1,x; bne *-2
        0xBF, 0x40, 0x00,       // stx $4000
        0xB6, 0xFF, 0x00,       // lda $FF00
        0x20, 0xFB,             // bra *-3
    };
    rom[sizeof rom - 2] = 0x80;
    wv_segment segment = {0x4000, 1, (const uint8_t *)"\x39"};
    wv_program program = program_of(&segment, 1);
    for (int polls = 1; polls >= 0; polls--) {
        rom[15] = polls ? 0xFF : 0x00;
        wv_machine *machine = new_machine(WV_DRAGON32);
        assert_int_equal(wv_machine_set_rom(machine, rom, sizeof rom), WV_OK);
        assert_int_equal(wv_launch_on_own_rom(machine, &program, NULL), WV_OK);
        assert_in_range(wv_machine_beam(machine).field, 30, polls ? 35 : 600);
        assert_int_equal(wv_machine_registers(machine).s, 0x7EFE);
        assert_int_equal(wv_run_fields(machine, 1), WV_STOP_RETURNED);
        wv_machine_destroy(machine);
    }
}

static void the_demo_shows_a_picture(void **state) {
    (void)state;
    wv_machine *machine = new_machine(WV_DRAGON32);
    assert_int_equal(wv_launch_demo(machine, "boot", NULL), WV_ERROR_ARGUMENT);
    assert_int_equal(wv_launch_demo(machine, NULL, NULL), WV_OK);
    assert_int_equal(wv_run_fields(machine, 100), WV_STOP_DONE);
    assert_non_null(
        memchr(wv_machine_frame(machine), WV_RED, (size_t)WV_FRAME_WIDTH * WV_FRAME_HEIGHT));
    wv_machine_destroy(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_takes_its_known_cycles_on_every_machine),
        cmocka_unit_test(cartridges_start_after_the_whole_setup),
        cmocka_unit_test(the_stack_keeps_clear_of_the_program),
        cmocka_unit_test(upper_ram_needs_a_64k_machine),
        cmocka_unit_test(a_decb_binary_may_load_into_the_chips),
        cmocka_unit_test(an_own_rom_finishes_starting_first),
        cmocka_unit_test(the_demo_shows_a_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
