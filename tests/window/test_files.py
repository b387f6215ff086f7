"""Reloading, dropping, demos, screenshots and saved states."""

import unittest

from drag_and_drop import drop_file
from harness import BUILD
from window_case import WindowTest


class Reloading(WindowTest):
    def test_an_edit_reloads_and_breakpoints_follow_their_labels(self):
        window = self.open_walker("--break", "think")
        window.wait_for_message("breakpoint at think\n")
        self.edit("walker.asm", "column  fcb     16", "column  fcb     5")
        window.wait_for_message("reloaded walker.asm")
        self.edit("walker.asm", "start   orcc", "start   nop\n nop\n orcc")
        window.wait_for_message("reloaded walker.asm")
        window.wait_for_message("breakpoint at think\n")
        self.assertEqual(self.quit_walker(window).column, 5)

    def test_an_edit_reports_each_change_in_cycles(self):
        window = self.open_walker("--paused")
        self.step_to_field(window, 30)
        self.edit("walker.asm", "DELAYS  equ     100", "DELAYS  equ     80")
        window.wait_for_title("field 0,")
        self.step_to_field(window, 30)
        self.assertEqual(window.wait_for_message("changed: (.*)\n")[1], "think 507 to 407")

    def test_an_error_shows_while_the_last_good_build_runs_on(self):
        window = self.open_ready_walker("--watch", "typed")
        self.edit("walker.asm", "think   ldb", "think   ldq")
        window.wait_for_message(r"walker.asm:\d+.*ldq")
        window.wait_for_title(r"^walker.asm \(error\) - ")
        window.key("k")
        window.wait_for_message(r"wrote \$4B to typed")
        self.edit("walker.asm", "think   ldq", "think   ldb")
        window.wait_for_title(r"^walker.asm \(paused at ready")
        self.quit(window)

    def test_an_include_is_watched_even_before_it_exists(self):
        window = self.open_walker("--break", "main")
        self.edit("walker.asm", "column  fcb     16", ' include "column.inc"')
        window.wait_for_title("error")
        (self.dir / "column.inc").write_text("column fcb 9\n")
        window.wait_for_message("reloaded")
        self.assertEqual(self.quit_walker(window).column, 9)

    def test_a_binary_reloads_when_it_is_rebuilt(self):
        build = ["asm", "walker.asm", "-o", "walker.bin", "--format", "decb", "--symbols", "walker.sym"]
        self.wyvern(*build)
        window = self.open("walker.bin", "--watch-read", "column")
        window.wait_for_message(r"read \$10 from column")
        self.edit("walker.asm", "column  fcb     16", " fcb 0\ncolumn  fcb     7")
        self.wyvern(*build)
        window.wait_for_message(r"read \$07 from column")

    def test_without_reloading_only_a_restart_takes_an_edit(self):
        window = self.open_walker("--no-reload", "--watch", "frames:2")
        window.wait_for_title("paused")
        self.edit("walker.asm", "frames  fdb     0", "frames  fdb     $4100")
        # A second window notices the next edit, by when the first would have seen this one.
        other = self.start("run", "walker.asm", "--break", "start")
        other.wait_for_message("breakpoint")
        self.edit("walker.asm", "$4100", "$4200")
        other.wait_for_message("reloaded")
        other.process.kill()
        window.focus()
        window.key("ctrl+r")
        window.wait_for_message(r"wrote \$42")
        self.assertNotIn("reloaded", window.messages())

    def test_restart_starts_the_program_again(self):
        window = self.open_walker("--paused", "--trace", "walker.trace")
        self.step_to_field(window, 8)
        window.key("ctrl+r")
        window.wait_for_title("paused at start, field 0")
        self.assertEqual(self.quit_walker(window).frames, 0)
        self.assertIn("decb", (self.dir / "walker.trace").read_text())


class OtherPrograms(WindowTest):
    def test_a_dropped_file_opens_and_a_bad_one_changes_nothing(self):
        window = self.open()
        (self.dir / "notes.txt").write_bytes(b"\x01\x02 not a program")
        drop_file(window, self.dir / "notes.txt")
        window.wait_for_title(r"^shooter \(error\)")
        program = (self.dir / "walker.asm").rename(self.dir / "my walker é.asm")
        drop_file(window, program)
        window.wait_for_title("my walker .*asm - wyvern")
        self.edit(program.name, "DELAYS  equ     100", "DELAYS  equ     1")
        window.wait_for_message("reloaded")
        self.quit(window)

    def test_a_key_goes_through_every_demo_and_back(self):
        demos = {rom.stem for rom in (BUILD / "roms").glob("*.rom")
                 if not rom.stem.startswith(("boot", "disk", "engine"))}
        window = self.open()
        seen = []
        for _ in demos:
            window.key("F2")
            seen.append(window.wait_for_message(r"opened ([\w-]+):")[1])
        self.assertEqual(set(seen), demos)
        self.assertEqual(seen[-1], "shooter")
        window.key("F2", "shift+F2")
        window.wait_for_message("opened shooter")
        self.quit(window)

    def test_the_users_program_waits_in_the_ring_as_it_was(self):
        window = self.open_walker("--break", "think")
        field = int(window.wait_for_title(r"paused at think, field (\d+)")[1])
        window.key("F2")
        window.wait_for_message("opened")
        window.key("shift+F2")
        window.wait_for_title(rf"^walker.asm \(paused at think, field {field + 1},")
        window.key("shift+F2")
        window.wait_for_message("opened")
        self.assertEqual(self.quit_walker(window).frames, 2)


class Saving(WindowTest):
    def test_a_state_of_another_model_can_be_loaded_run_and_rewound(self):
        self.wyvern("run", "--headless", "walker.asm", "-m", "coco2", "--frames", 20,
                    "--save-state", "walker-001.snap")
        window = self.open_walker("--paused", "-m", "dragon32")
        window.key("ctrl+l")
        window.wait_for_message("loaded")
        field = int(window.wait_for_title(r"field ([1-9]\d+)")[1])
        self.step_to_field(window, field + 3)
        state = self.save(window, "ctrl+s")
        self.step_to_field(window, field + 4)
        window.key("shift+F6")
        self.assertEqual(self.save(window, "ctrl+s"), state)
        self.quit(window)

    def test_screenshots_are_those_of_the_command_line_and_replace_nothing(self):
        (self.dir / "walker-007.png").write_text("precious")
        window = self.open_walker("--paused")
        self.step_to_field(window, 8)
        window.key("F12", "F12")
        self.quit(window)
        self.wyvern("run", "walker.asm", "--headless", "--frames", 8, "--screenshot", "wanted.png")
        wanted = (self.dir / "wanted.png").read_bytes()
        self.assertEqual({path.name: path.read_bytes() for path in self.dir.glob("walker-*")},
                         {"walker-007.png": b"precious", "walker-008.png": wanted, "walker-009.png": wanted})

    def test_a_state_loads_in_the_middle_of_a_field_and_in_a_later_run(self):
        window = self.open_walker("--break", "think")
        place = window.wait_for_title(r"\(paused at think, .*\)")[0]
        state = self.save(window, "ctrl+s")
        window.key("F5")
        window.wait_for(lambda: "paused" in (title := window.title()) and place not in title, "a stop")
        window.key("ctrl+l")
        window.wait_for_message("loaded walker-001.snap")
        self.assertEqual(self.save(window, "ctrl+s"), state)
        self.quit(window)

        window = self.open_walker("--paused")
        window.key("ctrl+l")
        window.wait_for(lambda: place in window.title(), place)
        self.assertEqual(self.quit_walker(window).frames, 1)

    def test_a_damaged_state_leaves_the_machine_as_it_was(self):
        window = self.open_walker("--break", "think")
        window.wait_for_title("paused")
        state = self.save(window, "ctrl+s")
        (self.dir / "walker-001.snap").write_bytes(state[:-100])
        window.key("ctrl+l")
        window.wait_for_message("wyvern: walker-001.snap: ")
        self.assertEqual(self.save(window, "ctrl+s"), state)


if __name__ == "__main__":
    unittest.main()
