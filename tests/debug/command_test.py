"""Breakpoints without a window, and the explanation of a crash."""

import shutil
import unittest

from harness import DATA, WyvernTest


class CommandTest(WyvernTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(DATA / "debug", self.dir, dirs_exist_ok=True)

    def headless(self, *arguments, status=0):
        return self.wyvern("run", "--headless", *arguments, status=status).stderr

    def write(self, text):
        (self.dir / "test.asm").write_text(text.replace("|", "\n") + "\n")
        return "test.asm"


class Stops(CommandTest):
    def test_a_breakpoint_ends_the_run_and_says_where(self):
        said = self.headless("lives.asm", "--break", "lives.asm:14 if b == 2")
        self.assertIn("breakpoint at add_score+1", said)
        self.assertIn("$4014 (add_score+1, lives.asm:14)", said)
        self.assertIn("b=02", said)

    def test_a_watchpoint_names_the_writer_and_its_line(self):
        said = self.headless("lives.asm", "--watch", "lives if [lives] == 0")
        self.assertIn("turn+8 wrote $00 to lives", said)
        self.assertIn("lives.asm:8", said)

    def test_messages_are_logged_and_a_missed_stop_is_pointed_out(self):
        said = self.headless("lives.asm", "-b", "turn log score {[score].w}", "-b", "turn hit 4",
                             "-m", "dragon32")
        self.assertEqual(said.splitlines(), ["score 0", "score 1", "score 3",
                                             "wyvern: the run ended without stopping at turn"])

    def test_a_variable_by_itself_is_logged_as_what_it_holds(self):
        said = self.headless("lives.asm", "-b", "turn log {lives} ${score}", "-m", "dragon32")
        self.assertEqual(said.splitlines(), ["3 $0000", "2 $0001", "1 $0003"])

    def test_the_use_of_a_macro_is_a_line_in_a_listing_of_lwasm(self):
        (self.dir / "m.bin").write_bytes(bytes.fromhex("0000034000" "4c4c39" "ff00004000"))
        rows = [("4000", "m.asm", 1, "bump macro"), ("", "m.asm", 2, " inca"),
                ("", "m.asm", 3, " endm"), ("", "m.asm", 4, " bump"),
                ("4000 4C", "bump", 1, " inca"), ("", "m.asm", 5, " bump"),
                ("4001 4C", "bump", 1, " inca"), ("4002 39", "m.asm", 6, " rts")]
        (self.dir / "m.lst").write_text("".join(
            f"{code:22}({file:>17}):{line:05}         {text}\n" for code, file, line, text in rows))
        self.assertIn("pc=4001", self.headless("m.bin", "--break", "m.asm:5"))

    def test_a_state_saved_at_a_stop_goes_on_from_there(self):
        self.headless("lives.asm", "--break", "turn hit 3", "--save-state", "third.snap")
        self.assertIn("b=03", self.headless("third.snap", "--break", "$4014"))
        self.headless("lives.asm", "--save-state", "whole.snap")
        self.headless("third.snap", "--save-state", "parts.snap")
        self.assertEqual((self.dir / "whole.snap").read_bytes(),
                         (self.dir / "parts.snap").read_bytes())

    def test_a_faulty_breakpoint_runs_and_writes_nothing(self):
        said = self.headless("lives.asm", "-b", "turn if live", "--save-state", "s", status=1)
        self.assertIn("'live'", said)
        self.assertFalse((self.dir / "s").exists())

    def test_an_engine_routine_goes_by_its_name_in_the_manual(self):
        program = self.write(' include "engine.inc"| org $2800|start jsr engine_init|'
                             "loop jsr sprites_update| jsr screen_flip| bra loop| end start")
        self.assertIn("breakpoint at sprites_update",
                      self.headless(program, "--engine", "--break", "sprites_update hit 3"))

    def test_code_under_the_rom_stops_only_when_it_is_mapped_in(self):
        program = self.write(
            " org $4000|start orcc #$50| lda #1| jsr $BA77| sta $FFDF| ldd #$1239| std $BA77|"
            " lda #2| jsr mine| sta $FFDE| rts| phase $BA77|mine nop| rts| dephase| end start")
        self.assertIn("a=02", self.headless(program, "-m", "dragon64", "--break", "mine"))
        self.assertIn("a=01", self.headless(program, "-m", "dragon64", "--break", "$BA77"))


class Crashes(CommandTest):
    def test_a_buffer_over_the_stack(self):
        said = self.headless("buffer-over-stack.asm", "--engine", status=1)
        self.assertRegex(said, r"tiles_\w+.* call from .*stack.asm:8.* overwrote the stack")
        self.assertNotIn("--rom", said)

    def test_a_wrong_direct_page(self):
        said = self.headless("wrong-dp.asm")
        self.assertRegex(said, r"wrong-dp.asm:5\) wrote to the SAM at \$FFDF, because DP was \$FF")
        self.assertNotIn("--machine", said)

    def test_a_wrong_direct_page_on_a_machine_with_64k(self):
        program = self.write(" org $4000| orcc #$50| lda #$FF| tfr a,dp| clr <$DF| lda #$14|"
                             " sta $BA77| jsr $BA77")
        self.assertIn("DP was $FF", self.headless(program, "-m", "dragon64", status=1))

    def test_a_direct_page_that_is_meant(self):
        for store in " setdp $FF| sta $FFDF", " sta <$FFDF":
            program = self.write(f" org $4000| orcc #$50| lda #$FF| tfr a,dp|{store}| bra *")
            self.assertIn("--machine dragon64", self.headless(program))

    def test_a_crash_late_in_a_long_run(self):
        program = self.write(" org $4000|start bsr play| rts|play orcc #$50| ldx #5000|"
                             "f@ lda $FF02| sync| leax -1,x| bne f@| tfr s,x| lda #$90|"
                             "put sta ,x| rts| end start")
        self.assertRegex(self.headless(program, "--frames", 6000, status=1),
                         r"\(put, test.asm:\d+\) overwrote the stack")

    def test_lost_control_is_not_blamed_on_the_rom(self):
        for text, cause in [
            ("ldb #4| ldx #table|go jsr [b,x]|one rts|table fdb one,one| fdb $5000",
             r"\(go, test.asm:4\) jumped out .* through the pointer at \$400C"),
            ("ldx #$FF|go jmp ,x", r"\(go, test.asm:3\) jumped out .* to \$00FF"),
            ("nop|go nop", r"\(go, test.asm:3\) ran on past the code's end"),
            ("lds #$9000| bsr sub|sub rts", r"test.asm:2\) put the stack where there is no RAM"),
        ]:
            said = self.headless(self.write(" org $4000| " + text), "-m", "dragon32", status=1)
            self.assertRegex(said, cause)
            self.assertNotRegex(said, "--rom|SWI")

    def test_a_program_that_is_lost_but_runs_on(self):
        program = self.write(" org $4000| ldx #$100|wipe clr ,x+| cmpx #$400| bne wipe|"
                             " lda #$35| sta $FF03| andcc #$EF| bra *")
        self.assertRegex(self.headless(program, "--frames", 3),
                         r"an IRQ came .* \$010C, which was last written by \$4003 \(wipe")

    def test_a_timed_routine_is_explained_on_the_input_that_crashed_it(self):
        program = self.write(" org $4000|draw cmpb #5| bne out| ldx #$9090|put stx ,s|out rts")
        result = self.wyvern("time", program, "draw", "--sweep", "b=0..9", status=1)
        self.assertRegex(result.stderr, r"b=5: .*\(put, test.asm:5\) overwrote the stack")

    def test_a_profile_explains_a_crash_in_the_same_way(self):
        result = self.wyvern("profile", "buffer-over-stack.asm", "--engine", status=1)
        self.assertIn("overwrote the stack", result.stderr)


if __name__ == "__main__":
    unittest.main()
