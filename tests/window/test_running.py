"""Opening, pausing, stepping, stopping and rewinding."""

import os
import signal
import subprocess
import unittest

from harness import WYVERN
from window_case import Walker, WindowTest


class Opening(WindowTest):
    def test_no_arguments_open_the_demo(self):
        window = self.start()
        window.focus()
        self.assertEqual(window.title(), "shooter - wyvern")
        self.quit(window)

    def test_no_display_points_to_headless(self):
        bare = {name: value for name, value in os.environ.items()
                if name not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")}
        result = subprocess.run([WYVERN], env=bare, capture_output=True, text=True, timeout=60,
                                check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn("--headless", result.stderr)

    def test_frames_close_it_with_the_results_of_a_headless_run(self):
        def arguments(name):
            return ["run", "--frames", 30, "--dump", f"0:0x8000={name}.ram",
                    "--screenshot", f"{name}.png"]
        self.assertEqual(self.start(*arguments("window"), SDL_AUDIODRIVER="absent").finish(), 0)
        self.wyvern(*arguments("headless"), "--headless")
        for extension in ".ram", ".png":
            self.assertEqual((self.dir / f"window{extension}").read_bytes(),
                             (self.dir / f"headless{extension}").read_bytes())

    def test_ctrl_c_still_writes_the_results(self):
        window = self.open_walker("--break", "main")
        window.wait_for_title("paused at main")
        window.process.send_signal(signal.SIGINT)
        self.assertEqual(window.finish(), 0)
        self.assertEqual(Walker((self.dir / "walker.ram").read_bytes()).column, 16)

    def test_bad_options_are_refused_before_it_opens(self):
        for arguments, status, cause in [(["--break", "nowhere"], 1, "nowhere"),
                                         (["--watch", "column:0"], 1, "length"),
                                         (["--idle", "nothing"], 1, "nothing"),
                                         (["--record", "absent/keys"], 1, "absent/keys"),
                                         (["--size", "10x10"], 2, "640x480"),
                                         (["--joystick", "paddle"], 2, "mouse")]:
            with self.subTest(arguments):
                window = self.start("run", "walker.asm", *arguments)
                self.assertEqual(window.finish(), status)
                self.assertIn(cause, window.messages())

    def test_check_pauses_at_each_new_finding(self):
        (self.dir / "slips.asm").write_text(
            " org $4000\nstart sta $A000\nfirst lda $5000\n beq second\nsecond bra start\n end start\n")
        window = self.open("slips.asm", "--check")
        window.wait_for_title("paused at first")
        window.wait_for_message(r"rom-write at \$4000")
        window.key("F5")
        window.wait_for_title("paused at second")
        window.wait_for_message(r"unset-read at \$4003")
        self.quit(window)

    def test_a_returning_program_is_reported_with_its_cycles(self):
        (self.dir / "brief.asm").write_text(" org $4000\nstart lda #1\n mul\n rts\n end start\n")
        window = self.start("run", "brief.asm", "--frames", 3)
        self.assertEqual(window.finish(), 0)
        self.assertIn(f"returned after {2 + 11 + 5} cycles", window.messages())

    def test_a_lock_up_pauses_and_can_be_rewound(self):
        self.edit("walker.asm", "stx     frames", "stx frames\n cmpx #20\n bne ok@\ncrash fcb $14\nok@")
        window = self.open_walker()
        window.wait_for_title(r"\(error\) \(paused at crash")
        window.key("shift+F6", "shift+F6")
        window.wait_for_title(r"^walker.asm \(paused at wait_field")
        self.assertLess(self.quit_walker(window).frames, 20)
        self.assertEqual(self.start("run", "walker.asm", "--frames", 100).finish(), 1)


class Debugging(WindowTest):
    def test_pause_stops_the_clock(self):
        window = self.open_walker()
        window.key("F5")
        field = int(window.wait_for_title(r"paused .* field (\d+)")[1])
        before = self.save(window, "ctrl+s")
        # A second window runs ten fields, in real time, while the first stands still.
        self.assertEqual(self.start("run", "--frames", 10).finish(), 0)
        window.focus()
        self.assertEqual(self.save(window, "ctrl+s"), before)
        window.key("F9")
        window.type("think\n")
        window.key("F5")
        self.assertGreaterEqual(int(window.wait_for_title(r"at think, field (\d+)")[1]), field)
        self.quit(window)

    def test_a_breakpoint_stops_at_its_label_each_time(self):
        window = self.open_walker("--break", "draw")
        window.wait_for_message("breakpoint at draw\n")
        field = int(window.wait_for_title(r"paused at draw, field (\d+)")[1])
        window.key("F5")
        window.wait_for_title(rf"paused at draw, field {field + 1},")
        self.assertEqual(self.quit_walker(window).frames, 2)

    def test_a_breakpoint_at_the_entry_stops_before_anything_runs(self):
        self.open_walker("--break", "start").wait_for_title("paused at start, field 0")

    def test_steps_go_into_over_and_out_of_calls(self):
        window = self.open_walker("--break", "main")
        window.wait_for_title("paused at main,")
        for key, place in [("F10", r"main\+2"), ("F8", "count_frame"), ("F10", r"count_frame\+3"),
                           ("shift+F10", r"main\+4"), ("F10", r"main\+6")]:
            window.key(key)
            line = int(window.wait_for_title(rf"paused at {place}, .* line (\d+)")[1])
        window.key("F7", "F7")
        window.wait_for_title(rf"line {line + 2}\)")
        self.assertEqual(self.quit_walker(window).frames, 1)

    def test_stepping_onto_a_breakpoint_does_not_stick(self):
        window = self.open_walker("--break", "main", "--break", "wait_field")
        window.wait_for_title("paused at main,")
        window.key("F8", "F8")
        window.wait_for_title(r"paused at wait_field\+3,")

    def test_watchpoints_name_the_instruction_and_the_value(self):
        window = self.open_walker("--watch", "frames:2", "--watch-read", "column")
        window.wait_for_message(r"count_frame\+5 wrote \$00 to frames")
        window.key("F5")
        window.wait_for_message(r"draw\+3 read \$10 from column")

    def test_the_prompt_completes_symbols_and_keeps_a_mistake_open(self):
        window = self.open_walker()
        window.key("F9")
        window.type("thinx\n")
        window.wait_for_message("thinx")
        window.key("BackSpace", "Tab", "Return")
        window.wait_for_title("paused at think,")
        self.assertEqual(self.quit_walker(window).typed, b"")

    def test_steps_and_runs_go_back(self):
        window = self.open_walker("--break", "walker.asm:46 if x == 5")
        window.wait_for_title(r"paused at count_frame\+3,")
        window.key("shift+F8", "shift+F8")
        window.wait_for_title(r"paused at main\+2,")
        window.key("ctrl+b")
        window.type("frames\n")
        window.wait_for_message(r"just before count_frame\+5 wrote \$05 to frames\+1")
        window.key("F9")
        window.type("draw if [frames].w == 2\n")
        window.key("shift+F9")
        window.wait_for_title("paused at draw,")
        self.assertEqual(self.quit_walker(window).frames, 2)

    def test_typing_replaces_what_the_pointer_offered(self):
        window = self.open_walker("--break", "count_frame+3")
        window.wait_for_title("paused")
        self.desktop.xdotool("mousemove", "--window", window.id, 300, 250)
        for key, text, answer in [("ctrl+e", "column = 7", "set column = 7"),
                                  ("ctrl+d", "[column] + 1", r": \[column\] \+ 1 is 8")]:
            window.key(key)
            window.type(text + "\n")
            window.wait_for_message(answer)
        self.quit_walker(window)

    def test_running_back_from_a_crash_goes_to_its_cause(self):
        (self.dir / "smash.asm").write_text(" org $4000\n ldx #$9090\nput stx ,s\n nop\n rts\n")
        window = self.open("smash.asm")
        window.wait_for_message("overwrote the stack")
        window.key("shift+F9")
        window.wait_for_title("paused at put,")
        self.quit(window)

    def test_registers_and_memory_are_edited_and_displayed(self):
        window = self.open_walker("--break", "count_frame+3")
        window.wait_for_title("paused")
        for key, text, answer in [("ctrl+e", "x = 999", "set x"), ("ctrl+e", "[column] = 300", "fit"),
                                  ("BackSpace", "", r"set \[column\] = 30\n"),
                                  ("ctrl+d", "x - [column]", "is 969")]:
            window.key(key)
            window.type(text + "\n")
            window.wait_for_message(answer)
        window.key("shift+F10")
        window.wait_for_title(r"paused at main\+4")
        walker = self.quit_walker(window)
        self.assertEqual((walker.frames, walker.column), (1000, 30))


class Winding(WindowTest):
    def test_rewind_restores_an_earlier_field_bit_for_bit(self):
        window = self.open_walker("--paused")
        self.step_to_field(window, 12)
        self.desktop.xdotool("keydown", "Right")
        self.step_to_field(window, 16)
        self.desktop.xdotool("keyup", "Right")
        picture = self.save(window, "F12")
        state = self.save(window, "ctrl+s")
        self.step_to_field(window, 19)
        self.desktop.xdotool("keydown", "Right")
        self.step_to_field(window, 23)
        self.desktop.xdotool("keyup", "Right")
        self.assertNotEqual(self.save(window, "F12"), picture)
        window.key(*["shift+F6"] * 7)
        window.wait_for_title("field 16,")
        self.assertEqual(self.save(window, "F12"), picture)
        self.assertEqual(self.save(window, "ctrl+s"), state)
        self.assertEqual(self.quit_walker(window).column, 17)

    def test_winding_goes_on_while_the_key_is_held(self):
        self.edit("walker.asm", "stx     frames", "stx frames\n cmpx #100\n bne ok@\nlate nop\nok@")
        window = self.open_walker("--paused", "--break", "late")
        self.desktop.xdotool("keydown", "Tab")
        window.wait_for_message("breakpoint at late")
        self.desktop.xdotool("keyup", "Tab", "keydown", "F4")
        window.wait_for_title("rewinding, field 0\\)")
        self.desktop.xdotool("keyup", "F4")
        window.wait_for_title(r"paused at start, field 0,")
        self.quit(window)


if __name__ == "__main__":
    unittest.main()
