#include "program/samples.h"

#include <wyvern/input.h>

typedef struct fixture {
    wv_input *input;
    wv_machine *machine;
} fixture;

static int set_up(void **state) {
    static fixture shared;
    *state = &shared;
    return wv_input_create(&shared.input) != WV_OK ||
           wv_machine_create(WV_DRAGON32, &shared.machine) != WV_OK;
}

static int tear_down(void **state) {
    fixture *test = *state;
    wv_input_destroy(test->input);
    wv_machine_destroy(test->machine);
    return 0;
}

static void expect_script(const wv_input *input, const char *events) {
    static const char heading[] = "wyvern-input 1";
    char *text;
    assert_int_equal(wv_input_write(input, &text), WV_OK);
    assert_memory_equal(text, heading, strlen(heading));
    assert_string_equal(strchr(text, '\n') + 1, events);
    free(text);
}

static void a_version_1_script_still_opens(void **state) {
    fixture *test = *state;
    size_t size;
    char *text = test_read_file(SOURCE_DIR "/tests/data/stored/input-1.txt", &size);
    assert_int_equal(wv_input_read(test->input, text, size, NULL), WV_OK);
    expect_script(test->input, "2 press shift\n2 press a\n4 release a\n5 release shift\n"
                               "10 press space\n14 release space\n"
                               "20 joystick right 0 63 fire\n21 joystick left 5 16\n"
                               "25 joystick right 32 32\n"
                               "30 press h\n34 release h\n38 press i\n42 release i\n"
                               "46 press shift\n46 press 1\n50 release shift\n50 release 1\n"
                               "54 press enter\n58 release enter\n");
    free(text);
}

static void events_apply_in_their_own_field_in_any_order_of_lines(void **state) {
    fixture *test = *state;
    assert_int_equal(wv_input_read(test->input,
                                   BYTES("\xEF\xBB\xBF"
                                         "9\tRELEASE Up\r\n\r\n3 Press UP ;\r\n"
                                         "3 joystick LEFT 1 2 FIRE\r\n"),
                                   NULL),
                     WV_OK);
    for (uint64_t field = 0; field < 12; field++) {
        wv_input_apply(test->input, field, test->machine);
        assert_int_equal(wv_machine_key(test->machine, WV_KEY_UP), field >= 3 && field < 9);
        assert_int_equal(wv_machine_key(test->machine, WV_KEY_SEMICOLON), field >= 3);
        assert_int_equal(wv_machine_joystick(test->machine, WV_JOYSTICK_LEFT).y,
                         field >= 3 ? 2 : 32);
    }
}

static void expect_model_to_be_kept(const wv_input *recording, wv_model recorded_on) {
    char *text;
    wv_input *copy;
    wv_model model = WV_MODEL_COUNT;
    assert_int_equal(wv_input_write(recording, &text), WV_OK);
    assert_int_equal(wv_input_create(&copy), WV_OK);
    assert_false(wv_input_model(copy, &model));
    assert_int_equal(wv_input_read(copy, text, strlen(text), NULL), WV_OK);
    assert_true(wv_input_model(copy, &model));
    assert_int_equal(model, recorded_on);
    wv_input_destroy(copy);
    free(text);
}

static void recording_notes_changes_and_forgets_what_was_rewound(void **state) {
    fixture *test = *state;
    for (uint64_t field = 0; field < 10; field++) {
        wv_machine_set_key(test->machine, WV_KEY_COMMA, field >= 2 && field < 8);
        wv_joystick stick = {32, 32, field == 4};
        wv_machine_set_joystick(test->machine, WV_JOYSTICK_RIGHT, stick);
        assert_int_equal(wv_input_record(test->input, field, test->machine), WV_OK);
    }
    expect_script(test->input, "2 press comma\n4 joystick right 32 32 fire\n"
                               "5 joystick right 32 32\n8 release comma\n");
    assert_int_equal(wv_input_record(test->input, 3, test->machine), WV_OK);
    expect_model_to_be_kept(test->input, wv_machine_model(test->machine));
    expect_script(test->input, "2 press comma\n3 release comma\n");
}

static void faults_name_their_line_and_add_nothing(void **state) {
    fixture *test = *state;
    static const char *const faults[][2] = {
        {"1 tap a\nwyvern-input 2", "newer"},
        {"1 tap a\npress a", "field number"},
        {"1 tap a\n2 push a", "'push'"},
        {"1 tap a\n2 press escape", "'escape'"},
        {"1 tap a\n2 press", "a key"},
        {"1 tap a\n2 joystick right 64 0", "0 to 63"},
        {"1 tap a\n2 joystick right 1 1 jump", "'jump'"},
        {"1 tap a\n2 type a~", "'~'"},
        {"1 tap a\n2 type \"a", "quote"},
        {"1 tap a\n4294967296 press a", "last field"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        wv_error error;
        assert_int_not_equal(wv_input_read(test->input, faults[i][0], strlen(faults[i][0]), &error),
                             WV_OK);
        assert_int_equal(error.line, 2);
        assert_mentions(&error, faults[i][1]);
    }
    expect_script(test->input, "");
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(a_version_1_script_still_opens),
        TEST(events_apply_in_their_own_field_in_any_order_of_lines),
        TEST(recording_notes_changes_and_forgets_what_was_rewound),
        TEST(faults_name_their_line_and_add_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
