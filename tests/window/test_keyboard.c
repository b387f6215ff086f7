#include "support/test.h"

#include "window/host/keyboard.h"

#define KEY(key) ((key_set)1 << (key))

static void press(keyboard *keys, SDL_Scancode scancode, SDL_Keycode code, const char *text) {
    keyboard_press(keys, &(SDL_Keysym){.scancode = scancode, .sym = code});
    if (text != NULL) {
        keyboard_text(keys, text);
    }
}

static key_set settled(keyboard *keys) {
    while (keys->queued > 0) {
        keyboard_next_field(keys);
    }
    return keyboard_next_field(keys);
}

static void taps_within_one_field_are_spread_out(void **state) {
    (void)state;
    keyboard keys = {0};
    for (int i = 0; i < 2; i++) {
        press(&keys, SDL_SCANCODE_A, SDLK_a, "a");
        keyboard_release(&keys, SDL_SCANCODE_A);
    }
    const key_set a = KEY(WV_KEY_A);
    const key_set wanted[] = {a, a, a, 0, a, a, a, 0, 0};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_int_equal(keyboard_next_field(&keys), wanted[i]);
    }
}

static void keys_pressed_together_arrive_together(void **state) {
    (void)state;
    keyboard keys = {0};
    press(&keys, SDL_SCANCODE_UP, SDLK_UP, NULL);
    press(&keys, SDL_SCANCODE_SPACE, SDLK_SPACE, " ");
    assert_int_equal(keyboard_next_field(&keys), KEY(WV_KEY_UP) | KEY(WV_KEY_SPACE));
}

static void a_symbol_sets_shift_as_the_guest_needs_it(void **state) {
    (void)state;
    keyboard keys = {0};
    press(&keys, SDL_SCANCODE_EQUALS, SDLK_EQUALS, "=");
    assert_int_equal(settled(&keys), KEY(WV_KEY_MINUS) | KEY(WV_KEY_SHIFT));
    keyboard_release(&keys, SDL_SCANCODE_EQUALS);
    press(&keys, SDL_SCANCODE_LSHIFT, SDLK_LSHIFT, NULL);
    press(&keys, SDL_SCANCODE_SEMICOLON, SDLK_SEMICOLON, ":");
    assert_int_equal(settled(&keys), KEY(WV_KEY_COLON));
    keyboard_release(&keys, SDL_SCANCODE_SEMICOLON);
    assert_int_equal(settled(&keys), KEY(WV_KEY_SHIFT));
}

// A French keyboard has A where an English one has Q, and & on its 1.
static void another_layout_differs_by_symbol_but_not_by_position(void **state) {
    (void)state;
    const key_set wanted[] = {
        [KEYBOARD_BY_SYMBOL] = KEY(WV_KEY_A) | KEY(WV_KEY_0 + 6) | KEY(WV_KEY_SHIFT),
        [KEYBOARD_BY_POSITION] = KEY(WV_KEY_A + 'Q' - 'A') | KEY(WV_KEY_0 + 1),
    };
    for (keyboard_mode mode = 0; mode < COUNT_OF(wanted); mode++) {
        keyboard keys = {.mode = mode};
        press(&keys, SDL_SCANCODE_Q, SDLK_a, "a");
        press(&keys, SDL_SCANCODE_1, SDLK_AMPERSAND, "&");
        assert_int_equal(settled(&keys), wanted[mode]);
    }
}

static void no_key_sticks_after_any_hammering(void **state) {
    (void)state;
    keyboard keys = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 10 * KEY_QUEUE_SIZE; i++) {
        int letter = (int)(test_random(&seed) % 26);
        SDL_Scancode scancode = (SDL_Scancode)(SDL_SCANCODE_A + letter);
        if (test_random(&seed) % 3 == 0) {
            keyboard_release(&keys, scancode);
        } else {
            press(&keys, scancode, SDLK_a + letter, NULL);
        }
    }
    for (SDL_Scancode key = SDL_SCANCODE_A; key <= SDL_SCANCODE_Z; key++) {
        keyboard_release(&keys, key);
    }
    assert_int_equal(settled(&keys), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taps_within_one_field_are_spread_out),
        cmocka_unit_test(keys_pressed_together_arrive_together),
        cmocka_unit_test(a_symbol_sets_shift_as_the_guest_needs_it),
        cmocka_unit_test(another_layout_differs_by_symbol_but_not_by_position),
        cmocka_unit_test(no_key_sticks_after_any_hammering),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
