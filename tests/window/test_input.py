"""The keyboard, the joystick and recordings."""

import unittest

from window_case import VARIABLES, WindowTest

RIGHT_BUTTON, LEFT_BUTTON = 1, 2


class Keyboard(WindowTest):
    def typed(self, send, count, *arguments):
        """What the guest's keyboard routine makes of the keys, once it has had `count`."""
        window = self.open_ready_walker("--watch", f"typed+{count - 1}", *arguments)
        send(window)
        window.wait_for_message("watchpoint")
        window.key("F6")
        return self.quit_walker(window)

    def test_an_arrow_key_moves_the_player(self):
        walker = self.typed(lambda window: window.key("Right", "Right", "Left", "Right"), 4)
        self.assertEqual(walker.column, 18)

    def test_symbols_reach_both_matrices_however_fast_they_are_typed(self):
        text = 'abba 19:*"@=+;?\n'
        for machine in "dragon32", "coco2":
            with self.subTest(machine):
                walker = self.typed(lambda window: window.type(text), len(text), "--machine", machine)
                self.assertEqual(walker.typed, b'ABBA 19:*"@=+;?\r')

    def test_keys_go_by_position(self):
        keys = ["minus", "equal", "bracketleft", "shift+2", "q", "Escape", "Home"]
        walker = self.typed(lambda window: window.key(*keys), len(keys), "--keyboard", "position")
        self.assertEqual(walker.typed, b':-@"Q\x03\x0C')

    def test_shortcuts_do_not_reach_the_guest(self):
        keys = ["ctrl+2", "ctrl+m", "F1", "Escape", "Prior", "ctrl+x", "z"]
        self.assertEqual(self.typed(lambda window: window.key(*keys), 1).typed, b"Z")

    def test_a_recording_plays_back_exactly_and_leaves_out_what_was_rewound(self):
        window = self.open_walker("--paused", "--record", "played.input")
        for key, press, release in [("a", 6, 10), ("b", 14, 18)]:
            self.step_to_field(window, press)
            self.desktop.xdotool("keydown", key)
            self.step_to_field(window, release)
            self.desktop.xdotool("keyup", key)
        window.key("F4")
        field = int(window.wait_for_title(r"paused .* field (\d),")[1])
        self.desktop.xdotool("keydown", "KP_Right")
        self.step_to_field(window, 20)
        self.desktop.xdotool("keyup", "KP_Right")
        saved = self.save(window, "ctrl+i")
        walker = self.quit_walker(window)
        self.assertEqual(walker.typed, b"A" if field > 6 else b"")
        self.assertEqual((self.dir / "played.input").read_bytes(), saved)
        self.wyvern("run", "walker.asm", "--headless", "--frames", 20, "--input", "played.input",
                    "--dump", f"{VARIABLES}:64=again.ram")
        self.assertEqual((self.dir / "again.ram").read_bytes(), (self.dir / "walker.ram").read_bytes())


class Joystick(WindowTest):
    def held(self, window, *keys):
        self.step_to_field(window, 5)
        self.desktop.xdotool("keydown", *keys)
        self.step_to_field(window, 8)
        self.desktop.xdotool("keyup", *keys)
        return self.quit_walker(window)

    def test_the_keypad_moves_the_right_stick(self):
        walker = self.held(self.open_walker("--paused"), "KP_Prior", "KP_Insert")
        self.assertEqual((walker.sticks, walker.buttons), ((63, 0, 32, 32), RIGHT_BUTTON))

    def test_arrows_move_the_left_stick_and_not_the_keyboard(self):
        window = self.open_walker("--paused", "--joystick", "arrows", "--joystick-port", "left")
        walker = self.held(window, "Left", "Down", "space")
        self.assertEqual((walker.sticks, walker.buttons), ((32, 32, 0, 63), LEFT_BUTTON))
        self.assertEqual(walker.typed, b"")

    def test_the_mouse_moves_the_stick_across_the_picture(self):
        window = self.open_walker("--paused", "--joystick", "mouse", "--picture-only", size="960x720")
        self.step_to_field(window, 5)
        window.click(3 * (32 + 256 // 4 + 2), 3 * (24 + 192 * 3 // 4 + 1))
        self.step_to_field(window, 8)
        walker = self.quit_walker(window)
        self.assertEqual((walker.sticks[:2], walker.buttons), ((16, 48), RIGHT_BUTTON))


if __name__ == "__main__":
    unittest.main()
