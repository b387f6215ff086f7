"""How long a run lasts, its input, its trace, and what it says when the program goes astray."""

import signal
import subprocess
import unittest

from cli import FORMATS, CommandTest
from harness import BUILD, DATA, WYVERN

ECHO = "ldx #$3000 | loop: jsr [$A000] | beq loop | sta ,x+ | bra loop"
COUNT_FIELDS = """orcc #$50 | ldx #0
    loop: tst $FF03 | bpl loop | lda $FF02 | leax 1,x | stx $3000 | bra loop"""


class RunningTest(CommandTest):
    def test_frames_count_from_the_entry_and_default_to_500(self):
        program = self.source(COUNT_FIELDS)
        self.assertEqual(self.memory(0x3000, 2, program, "--frames", 8), bytes([0, 7]))
        self.assertEqual(self.memory(0x3000, 2, program), (499).to_bytes(2, "big"))

    def test_a_rom_alone_runs_from_reset_with_no_demo(self):
        self.run_headless("--rom", BUILD / "roms" / "boot.rom", "--frames", 3, "--trace", "trace")
        rows = [line.split() for line in (self.dir / "trace").read_text().splitlines()]
        self.assertEqual((rows[0][0], rows[0][4]), ("0", "B3B4"))
        self.assertLess(max(row[4] for row in rows), "C000")
        self.assertEqual(rows[-1][0], "2")

    def test_typing_reaches_both_keyboards(self):
        for machine in ("dragon32", "coco2"):
            typed = self.memory(0x3000, 9, self.source(ECHO), "-m", machine, "--type", r"Hoo, 42!\n")
            self.assertEqual(typed, b"HOO, 42!\r")
        self.assert_fails([self.source(ECHO), "--type", "a~"], "--type", "'~'")

    def test_a_script_acts_in_the_very_field_that_it_names(self):
        program = self.source("""clr $FF02 | loop: lda $FF00 | coma | anda #$7F | beq loop
                                 ldd $112 | std $3000 | jsr [$A00A] | rts""")
        self.write("keys", "37 joystick left 5 60 fire\n")
        memory = self.memory(0, 0x4000, program, "--input", "keys")
        self.assertEqual(memory[0x3000:0x3002], bytes([0, 37]))
        self.assertEqual(list(memory[0x15A:0x15E]), [32, 32, 5, 60])
        self.assert_fails([program, "--input", self.write("bad", "1 tap a\n2 hop\n")], "bad:2:")

    def test_the_trace_accounts_for_every_cycle(self):
        lines = self.run_headless(FORMATS / "sample.asm", "--trace", "-").stdout.splitlines()
        rows = [line.split() for line in lines]
        self.assertEqual(sum(int(row[3]) for row in rows), 39803)
        self.assertEqual(rows[0][3:8] + rows[0][-1:], ["3", "4094", "1A50", "orcc", "#$50", "start"])
        self.assertEqual([row[6] for row in rows].count("<irq>"), 2)
        starts = [(int(row[0]) * 312 + int(row[1])) * 57 + int(row[2]) for row in rows]
        self.assertEqual([b - a for a, b in zip(starts, starts[1:])], [int(row[3]) for row in rows[:-1]])

    def test_the_trace_shows_code_as_it_was_when_it_ran(self):
        program = self.source("ldb #2 | again: inc again+2 | decb | bne again | rts")
        shown = self.run_headless(program, "--trace", "-").stdout
        self.assertRegex(shown, r"(?s)inc +\$4004.*inc +\$4005")

    def test_a_screenshot_is_an_indexed_picture(self):
        self.run_headless("--frames", 20, "--screenshot", "demo.png")
        self.assertEqual(self.png_header("demo.png"), (256, 192, 3))

    def test_a_screenshot_shows_what_a_program_drew_before_it_returned(self):
        pictures = []
        for ending in ("lda #$BF | sta $5FF | rts", "lda #$BF | sta $5FF | bra *", "rts"):
            self.run_headless(self.source(ending), "--frames", 3, "--screenshot", "x.png")
            pictures.append((self.dir / "x.png").read_bytes())
        self.assertEqual(pictures[0], pictures[1])
        self.assertNotEqual(pictures[0], pictures[2])

    def test_a_screenshot_shows_what_an_interrupt_draws_after_the_program_returned(self):
        hook = "ldx #irq | stx $10D | andcc #$EF | {} |irq: lda #$BF | sta $5FF | lda $FF02 | rti"
        pictures = []
        for ending in ("rts", "bra *"):
            self.run_headless(self.source(hook.format(ending)), "-m", "dragon32", "--frames", 3,
                              "--screenshot", "x.png")
            pictures.append((self.dir / "x.png").read_bytes())
        self.assertEqual(pictures[0], pictures[1])

    def test_a_dump_is_from_where_its_place_is_at_the_end(self):
        program = self.source("orcc #$50 | lds #$6000 | ldx #$1234 | pshs x | bra *")
        self.run_headless(program, "--frames", 2, "--dump", "%s:2=top")
        self.assertEqual((self.dir / "top").read_bytes(), b"\x12\x34")

    def test_a_screenshot_shows_what_a_program_drew_before_it_crashed(self):
        for machine in ("dragon32", "coco2"):
            pictures = []
            for ending, status in (("jsr $AD9E", 1), ("bra *", 0)):
                self.run_headless(self.source(f"lda #88 | jsr [$A002] | {ending}"), "-m", machine,
                                  "--frames", 3, "--screenshot", "x.png", status=status)
                pictures.append((self.dir / "x.png").read_bytes())
            self.assertEqual(pictures[0], pictures[1])

    def test_artifact_colours_appear_only_when_asked_for(self):
        def picture(*options):
            self.run_headless("--rom", DATA / "probes" / "gfx_rg6.rom", "-m", "coco2", "--frames", 30,
                              "--screenshot", "x.png", *options)
            return (self.dir / "x.png").read_bytes()

        self.assertEqual(picture(), picture("--artifacts", "off"))
        self.assertEqual(len({picture(), picture("--artifacts", "blue-red"),
                              picture("--artifacts", "red-blue")}), 3)

    def test_a_call_to_nothing_names_the_address_and_the_caller(self):
        for body, phrases in [
            ("start: nop | jsr $B7CC", ["$B7CC", "$4001 (start+1, test.asm:3)", "--rom"]),
            ("jmp $802A", ["$802A", "$4000", "--rom"]),
            ("jsr $C003", ["$C003", "$4000", "--engine"]),
            ("jsr [$C004]", ["cartridge port", "$4000"]),
            ("nop | swi", ["SWI", "$4002", "$0106"]),
            ("jmp there | there: fcb $14", ["locked up", "$4003 (there", "from $4000"]),
        ]:
            with self.subTest(body):
                self.assert_fails([self.source(body), "--trace", "trace"], "test.asm", *phrases)
                self.assertIn(" 4000 ", (self.dir / "trace").read_text())
                (self.dir / "trace").unlink()

    def test_a_64k_program_on_a_32k_machine_is_pointed_out(self):
        program = self.source("orcc #$50 | sta $FFDF | bra *")
        self.assertIn("--machine dragon64", self.run_headless(program, "-m", "dragon32").stderr)
        self.assertEqual(self.run_headless(program, "-m", "dragon64").stderr, "")

    def test_ctrl_c_stops_cleanly_and_keeps_the_results(self):
        command = [WYVERN, "run", "--headless", self.source(COUNT_FIELDS), "--frames", "4000000000",
                   "--trace", "-", "--dump", "0x4000:2=start"]
        with subprocess.Popen(command, cwd=self.dir, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
            run.stdout.readline()  # so it is running
            run.send_signal(signal.SIGINT)
            self.assertIn("interrupted", run.communicate(timeout=60)[1])
        self.assertEqual(run.returncode, -signal.SIGINT)
        self.assertEqual((self.dir / "start").read_bytes(), b"\x1A\x50")
        self.assertEqual(sorted(path.name for path in self.dir.iterdir()), ["start", "test.asm"])


if __name__ == "__main__":
    unittest.main()
