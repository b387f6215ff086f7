// Game controllers, plugged in and out as SDL's virtual devices.
#include "support/test.h"

#include "window/host/joysticks.h"

static SDL_Joystick *plug_in(joysticks *sticks) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_true(device >= 0);
    assert_non_null(joysticks_plug(sticks));
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
}

static void expect(joysticks *sticks, wv_joystick_port port, int x, int y, bool fire) {
    wv_joystick positions[JOYSTICK_COUNT];
    joysticks_next_field(sticks, positions);
    assert_int_equal(positions[port].x, x);
    assert_int_equal(positions[port].y, y);
    assert_int_equal(positions[port].fire, fire);
}

static void controllers_take_the_ports_in_turn_and_let_go_when_unplugged(void **state) {
    (void)state;
    joysticks sticks;
    joysticks_open(&sticks, JOYSTICK_KEYPAD, WV_JOYSTICK_RIGHT);
    if (SDL_NumJoysticks() > 0) {
        SDL_Quit();
        skip(); // a real one would take a port
    }
    SDL_Joystick *first = plug_in(&sticks);
    SDL_Joystick *second = plug_in(&sticks);

    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, INT16_MAX);
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN / 2);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, 3000); // a worn stick at rest
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_PRESSED);
    expect(&sticks, WV_JOYSTICK_RIGHT, 63, 16, true);
    expect(&sticks, WV_JOYSTICK_LEFT, 32, 63, false);

    assert_int_equal(SDL_JoystickDetachVirtual(0), 0);
    assert_null(joysticks_plug(&sticks));
    expect(&sticks, WV_JOYSTICK_RIGHT, 32, 32, false);
    expect(&sticks, WV_JOYSTICK_LEFT, 32, 63, false);
    SDL_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controllers_take_the_ports_in_turn_and_let_go_when_unplugged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
