#include "debug/rig.h"

#include <stdio.h>
#include <string.h>

static const char SOURCE[] = "        org $4000\n"
                             "twice   macro\n"
                             "        inca\n"
                             "        endm\n"
                             "start   ldd #$1234\n"
                             "; a comment\n"
                             "draw    ldx #score\n"
                             "ready?  rts\n"
                             "score   fdb $ABCD\n"
                             "y       fcb 7\n"
                             "lives   equ $3000\n";

static int open_rig(void **state) {
    static rig shared;
    shared = rig_on_machine(SOURCE);
    wv_target_run_instruction(shared.target);
    wv_target_run_instruction(shared.target);
    *state = &shared;
    return 0;
}

static int close_rig(void **state) {
    rig_close(*state);
    return 0;
}

// The host's compiler gives the expected value.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wparentheses"
#endif
#define AS_IN_C(expression) assert_int_equal(rig_value(*state, #expression), (int64_t)(expression))

static void operators_are_those_of_c(void **state) {
    AS_IN_C(1 + 2 * 3 - 8 / 3 % 5);
    AS_IN_C(100 - 10 - 1);
    AS_IN_C(-7 / 2 + -7 % 2);
    AS_IN_C(1 << 2 + 3 >> 1);
    AS_IN_C(0x1F | 0x40 ^ 0x61 & 0x33);
    AS_IN_C(6 & 3 != 2);
    AS_IN_C((3 < 4) + (4 <= 4) * 2 + (5 > 6) * 4 + (5 >= 6) * 8 + (2 == 2) * 16);
    AS_IN_C(1 || 1 - 1 && 0);
    AS_IN_C(!0 + ~5 + +3);
    AS_IN_C(0 ? 1 : 1 - 1 ? 2 : 3);
    AS_IN_C('A' + 1);
}

static void values_come_from_symbols_registers_and_memory(void **state) {
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {
        {"$ff + %101 + 0b11 + 010", 273},
        {"7 %101", 7},
        {"draw+3", 0x4006},
        {"DRAW", 0x4003},
        {"A", 0x12},
        {"d == a*256 + b", 1},
        {"pc", 0x4006},
        {"[score]", 0xAB},
        {" [ x + 1 ].B\r\n", 0xCD},
        {"[x].w", 0xABCD},
        {"[[draw+1].w].W", 0xABCD},
        {"ready?", 0x4006},
        {"a?b:lives", 0x34},
        {"score/2", 0x2003},
        {"[\"y\"] + %y + Y", 7},
        {"game.asm:7 + 1", 0x4004},
        {"%cycles", 6},
        {"0 && 1/0", 0},
        {"(1<<63) / -1 == 1<<63", 1},
        {"(1<<64) + (-8>>1) + (-1>>99)", -5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(rig_value(*state, cases[i].text), cases[i].value);
    }
}

static void a_mistake_is_named(void **state) {
    static const char *const cases[][2] = {
        {"", "a value"},
        {"1 +", "a value"},
        {"(1", ")"},
        {"[x", "]"},
        {"[x].l", ".b or .w"},
        {"a = 1", "write =="},
        {"1 2", "an operator"},
        {"12z", "not a number"},
        {"nowhere+1", "'nowhere'"},
        {"1/(a-a)", "by zero"},
        {"y", "write %y"},
        {"1 ? 2", ":"},
        {"\"draw", "quote"},
        {"game.asm:99", "no code"},
        {"99999999999999999999", "number"},
    };
    const rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t value;
        wv_error error;
        assert_int_equal(wv_evaluate(r->symbols, r->target, cases[i][0], &value, &error),
                         WV_ERROR_INPUT);
        assert_contains(error.message, cases[i][1]);
    }
    char deep[WV_MAX_EXPRESSION + 2] = "";
    memset(deep, '(', sizeof deep - 1);
    int64_t value;
    assert_int_equal(wv_evaluate(NULL, NULL, deep, &value, NULL), WV_ERROR_LIMIT);
    assert_int_equal(wv_evaluate(NULL, NULL, deep + 1, &value, NULL), WV_ERROR_INPUT);
    assert_int_equal(wv_evaluate(NULL, NULL, "[0]", &value, NULL), WV_ERROR_INPUT);
}

static wv_status assign(const rig *r, const char *text, int64_t value) {
    wv_expression *expression;
    assert_int_equal(wv_expression_parse(r->symbols, text, &expression, NULL), WV_OK);
    wv_status status = wv_expression_assign(expression, r->target, value, NULL);
    wv_expression_destroy(expression);
    return status;
}

static void registers_and_memory_can_be_assigned(void **state) {
    const rig *r = *state;
    assert_int_equal(assign(r, "d", -2), WV_OK);
    assert_int_equal(assign(r, "u", 0x5000), WV_OK);
    assert_int_equal(assign(r, "[u+1].w", 0x0102), WV_OK);
    wv_registers now = wv_machine_registers(r->machine);
    assert_true(now.a == 0xFF && now.b == 0xFE && now.u == 0x5000);
    assert_true(wv_peek(r->machine, 0x5001) == 1 && wv_peek(r->machine, 0x5002) == 2);

    assert_int_equal(assign(r, "a", 256), WV_ERROR_INPUT);
    assert_int_equal(assign(r, "[lives]", -129), WV_ERROR_INPUT);
    assert_int_equal(assign(r, "score", 1), WV_ERROR_INPUT);
    assert_int_equal(assign(r, "%cycles", 1), WV_ERROR_INPUT);
    assert_int_equal(assign(r, "[$7FFF].w", 0x1111), WV_ERROR_INPUT);
    assert_int_equal(wv_peek(r->machine, 0x7FFF), 0);
}

static void a_place_is_found_by_any_of_its_names(void **state) {
    static const struct {
        const char *text;
        int address; // or -1
    } cases[] = {
        {"$4003", 0x4003},      {"16387", 0x4003},
        {"draw", 0x4003},       {"start + 3", 0x4003},
        {"game.asm:7", 0x4003}, {"GAME.ASM:6", 0x4003},
        {"y", 0x4009},          {"my games/game.asm:8", 0x4006},
        {"%x", 0x4007},         {"x", -1},
        {"$10000", -1},         {"start-$4001", -1},
        {"other.asm:7", -1},    {"", -1},
    };
    const rig *r = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wv_site site;
        wv_status status = wv_find_place(r->symbols, r->target, cases[i].text, &site, NULL);
        assert_int_equal(status == WV_OK ? site.address : -1, cases[i].address);
    }
}

static void a_name_that_fits_two_routines_shows_how_to_choose(void **state) {
    const rig *r = *state;
    wv_symbols_add(r->symbols, &(wv_symbol){.name = "draw", .value = 0x5000});
    wv_site site;
    wv_error error;
    assert_int_equal(wv_find_place(r->symbols, NULL, "draw+1", &site, &error), WV_ERROR_INPUT);
    assert_contains(error.message, "draw@$5000");
    for (uint16_t address = 0x4000; address < 0x5500; address++) {
        wv_text name = wv_name_place(r->symbols, r->target, address);
        assert_int_equal(wv_find_place(r->symbols, NULL, name.text, &site, NULL), WV_OK);
        assert_int_equal(site.address, address);
    }
}

static void a_file_name_that_fits_two_files_shows_how_to_choose(void **state) {
    const rig *r = *state;
    static const char *const files[] = {"a/util.asm", "b/util.asm", "lib/game.asm"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        wv_symbols_add_line(r->symbols, &(wv_source_line){.file = files[i],
                                                          .number = 7,
                                                          .text = "",
                                                          .address = (uint16_t)(0x5000 + i),
                                                          .size = 1,
                                                          .is_code = true});
    }
    wv_site site;
    wv_error error;
    assert_int_equal(wv_find_place(r->symbols, NULL, "util.asm:7", &site, &error), WV_ERROR_INPUT);
    assert_contains(error.message, "a/util.asm or b/util.asm");
    assert_int_equal(rig_value(r, "b/util.asm:7"), 0x5001);
    assert_int_equal(wv_find_place(r->symbols, NULL, "game.asm:7", &site, NULL), WV_OK);
    assert_true(site.address == 0x4003 && !wv_next_site(r->symbols, &site));
}

static void a_place_is_named(void **state) {
    const rig *r = *state;
    assert_string_equal(wv_name_place(r->symbols, r->target, 0x4004).text, "draw+1");
    assert_string_equal(wv_name_place(NULL, r->target, 0x4004).text, "$4004");
    assert_string_equal(wv_name_place(r->symbols, r->target, 0x7000).text, "$7000");
    assert_string_equal(wv_describe_place(r->symbols, r->target, 0x4003).text,
                        "$4003 (draw, game.asm:7)");
    wv_access access = {.instruction = 0x4003, .address = 0x3000, .value = 42, .is_write = true};
    assert_string_equal(wv_describe_access(r->symbols, r->target, &access).text,
                        "draw wrote $2A to $3000 (lives)");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_rig, close_rig)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(operators_are_those_of_c),
        TEST(values_come_from_symbols_registers_and_memory),
        TEST(a_mistake_is_named),
        TEST(registers_and_memory_can_be_assigned),
        TEST(a_place_is_found_by_any_of_its_names),
        TEST(a_name_that_fits_two_routines_shows_how_to_choose),
        TEST(a_file_name_that_fits_two_files_shows_how_to_choose),
        TEST(a_place_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
