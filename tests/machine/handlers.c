// Every handler of the fast CPU against the observed CPU, which the vectors check. The instructions
// take turns at a few addresses, so each also meets the handler that the last one left there.
#include "cpu/opcodes.h"
#include "machine/rig.h"

#include <wyvern/profile.h>
#include <wyvern/target.h>
#include <wyvern/video.h>

#include <string.h>

enum { FAST, METERED, OBSERVED, WAYS };
enum { SAM_SET_R0 = 0xFFD7, SAM_SET_M1 = 0xFFDD };

typedef struct bench {
    wv_machine *machines[WAYS];
    wv_profile *profiles[WAYS];
    uint64_t seed;
} bench;

static void ignore_step(void *context, wv_machine *machine, const wv_step *step) {
    (void)context, (void)machine, (void)step;
}

static unsigned below(bench *b, unsigned limit) {
    return test_random(&b->seed) % limit;
}

// Mostly RAM, and now and then either end of it.
static uint16_t data_address(bench *b) {
    unsigned edge = below(b, 2) * 0x8000;
    return (uint16_t)(below(b, 8) == 0 ? edge + below(b, 16) - 8 : 0x200 + below(b, 0x7C00));
}

static void open_bench(bench *b, bool is_by_address) {
    static const wv_observer observer = {.step = ignore_step};
    static uint8_t ram[0x8000];
    for (size_t i = 0; i < sizeof ram; i++) {
        ram[i] = (uint8_t)below(b, 256);
    }
    for (size_t way = 0; way < WAYS; way++) {
        assert_int_equal(wv_machine_create(WV_DRAGON32, &b->machines[way]), WV_OK);
        wv_machine *machine = b->machines[way];
        install_vectors(machine);
        wv_poke(machine, SAM_SET_M1, 0);
        wv_poke(machine, SAM_SET_R0 - !is_by_address, 0);
        assert_int_equal(wv_machine_load_ram(machine, 0, ram, sizeof ram), WV_OK);
        if (way != FAST) {
            assert_int_equal(wv_profile_create(machine, NULL, &b->profiles[way]), WV_OK);
        }
    }
    assert_int_equal(wv_add_observer(b->machines[OBSERVED], &observer), WV_OK);
}

static void close_bench(bench *b) {
    assert_same_machine(b->machines[FAST], b->machines[OBSERVED]);
    assert_same_machine(b->machines[METERED], b->machines[OBSERVED]);
    for (size_t way = 0; way < WAYS; way++) {
        wv_profile_destroy(b->profiles[way]);
        wv_machine_destroy(b->machines[way]);
    }
}

static void try_instruction(bench *b, unsigned code, unsigned post_byte) {
    // In the middle of a page, and where a short branch can just leave one, or just cannot.
    static const uint16_t places[] = {0x3000, 0x3000, 0x007D, 0x007E, 0x7F7E, 0x7F7F};
    uint16_t pc = places[below(b, COUNT_OF(places))];
    uint8_t bytes[5] = {(uint8_t)(code >> 8), (uint8_t)code, (uint8_t)post_byte};
    bytes[3] = (uint8_t)below(b, 0x40);
    bytes[4] = (uint8_t)below(b, 256);
    wv_registers registers = {.pc = pc};
    registers.x = data_address(b);
    registers.y = data_address(b);
    registers.u = data_address(b);
    registers.s = data_address(b);
    registers.a = (uint8_t)below(b, 256);
    registers.b = (uint8_t)below(b, 256);
    registers.dp = (uint8_t)below(b, 0x90);
    registers.cc = (uint8_t)below(b, 256);

    // A second instruction shows whether the first left the CPU reading the right memory.
    for (size_t way = 0; way < WAYS; way++) {
        wv_machine *machine = b->machines[way];
        size_t skipped = code <= 0xFF;
        assert_int_equal(wv_machine_load_ram(machine, pc, bytes + skipped, 5 - skipped), WV_OK);
        wv_machine_set_registers(machine, &(wv_registers){.pc = 1}); // wakes it
        wv_machine_set_registers(machine, &registers);
        wv_run_cycles(machine, 4);
    }
    wv_registers right = wv_machine_registers(b->machines[OBSERVED]);
    for (size_t way = 0; way < OBSERVED; way++) {
        wv_registers ours = wv_machine_registers(b->machines[way]);
        if (memcmp(&ours, &right, sizeof ours) != 0 ||
            wv_machine_ticks(b->machines[way]) != wv_machine_ticks(b->machines[OBSERVED])) {
            fail_msg("opcode %X with %02X, at %04X, differs in way %zu", code, post_byte, pc, way);
        }
    }
    assert_int_equal(wv_profile_instruction(b->profiles[METERED], pc).cycles,
                     wv_profile_instruction(b->profiles[OBSERVED], pc).cycles);
}

static bool has_variants(unsigned code) {
    const wv_opcode *opcode = wv_opcode_find((uint16_t)code);
    return opcode != NULL && opcode->mode >= WV_MODE_INDEXED && opcode->mode != WV_MODE_RELATIVE16;
}

static void every_opcode_and_post_byte_runs_as_on_the_observed_cpu(void **state) {
    (void)state;
    static const unsigned prefixes[] = {0, 0x1000, 0x1100};
    for (unsigned row = 0; row < 2 * COUNT_OF(prefixes) * 16; row++) {
        bench b = {.seed = row};
        open_bench(&b, row % 2 == 1);
        unsigned first = prefixes[row / 32] + row / 2 % 16 * 16;
        for (unsigned code = first; code < first + 16; code++) {
            for (unsigned byte = 0; byte < 256; byte += has_variants(code) ? 1 : 51) {
                try_instruction(&b, code, byte);
            }
        }
        close_bench(&b);
    }
}

// The fast CPU asks the beam once for all of an instruction's writes. Each of these starts in every
// cycle of a line, and its last write lands on the first or second byte of the next row.
static void writes_that_just_miss_the_beam_are_not_shown(void **state) {
    (void)state;
    enum {
        SCREEN = 0x1000,
        ROW = 9,
        SAM_SET_V1 = 0xFFC3,
        SAM_SET_V2 = 0xFFC5,
        SAM_SET_F3 = 0xFFCD
    };
    static const char *const sources[] = {" nop\n nop\n pshu #$ff\n bra *",
                                          " nop\n nop\n sta >-12,u\n bra *"};
    static const wv_observer observer = {.step = ignore_step};
    for (unsigned trial = 0; trial < 8; trial++) {
        wv_machine *machines[2];
        for (size_t i = 0; i < 2; i++) {
            machines[i] = test_machine_with_source(WV_DRAGON32, sources[trial % 2]);
            set_up_port(machines[i], VDG_MODE, 0xF8, C2_LOW);
            wv_poke(machines[i], VDG_MODE, 0xF0);
            wv_poke(machines[i], SAM_SET_V1, 0);
            wv_poke(machines[i], SAM_SET_V2, 0);
            wv_poke(machines[i], SAM_SET_F3, 0);
            wv_poke(machines[i], SAM_SET_R0 - (trial / 2 % 2), 0);
        }
        assert_int_equal(wv_add_observer(machines[1], &observer), WV_OK);
        const wv_model_info *info = wv_model_describe(WV_DRAGON32);
        for (unsigned turn = 0; turn < 2 * WV_TICKS_PER_LINE / 8; turn++) {
            wv_registers registers = {.pc = (uint16_t)(TEST_CODE_ADDRESS + turn % 3),
                                      .cc = (uint8_t)turn,
                                      .a = (uint8_t)turn};
            registers.u = (uint16_t)(SCREEN + 32 * ROW + 12 + trial / 4);
            uint64_t start = (turn + 1ULL) * info->ticks_per_field +
                             (info->first_picture_line + ROW - 1ULL) * WV_TICKS_PER_LINE +
                             turn * 4ULL;
            for (size_t i = 0; i < 2; i++) {
                wv_run_until(machines[i], start);
                wv_machine_set_registers(machines[i], &registers);
                wv_run_fields(machines[i], 1);
            }
            assert_memory_equal(wv_machine_frame(machines[0]), wv_machine_frame(machines[1]),
                                WV_FRAME_WIDTH * WV_FRAME_HEIGHT);
        }
        wv_machine_destroy(machines[0]);
        wv_machine_destroy(machines[1]);
    }
}

// The trap is set, and taken away, where the CPU has long had a handler.
static void a_breakpoint_stops_code_that_has_already_run(void **state) {
    (void)state;
    wv_machine *machine = test_machine_with_source(WV_DRAGON32, "top inc $20\n nop\n bra top\n");
    uint16_t nop = TEST_CODE_ADDRESS + 2;
    for (int round = 0; round < 2; round++) {
        assert_int_equal(wv_run_cycles(machine, 1000), WV_STOP_DONE);
        wv_target_set_traps(wv_machine_target(machine), nop, WV_TRAP_EXECUTE);
        assert_int_equal(wv_run_cycles(machine, 1000), WV_STOP_BREAKPOINT);
        assert_int_equal(pc_of(machine), nop);
        wv_target_set_traps(wv_machine_target(machine), nop, 0);
    }
    wv_machine_destroy(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_opcode_and_post_byte_runs_as_on_the_observed_cpu),
        cmocka_unit_test(writes_that_just_miss_the_beam_are_not_shown),
        cmocka_unit_test(a_breakpoint_stops_code_that_has_already_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
