"""A headless run reads symbols only when it needs a name. A bad file's note shows when it does."""

import unittest

import harness

NOTE = "game.lst: not used for symbols"
SOURCE = """ org $4000
start inc count
idle bra idle
wreck fcb $CD
count fcb 0
 end start
"""


class WhenReadTest(harness.WyvernTest):
    def setUp(self):
        super().setUp()
        (self.dir / "game.asm").write_text(SOURCE)
        self.wyvern("asm", "game.asm", "-o", "game.bin", "--format", "decb",
                    "--symbols", "game.map")
        (self.dir / "game.lst").write_text("a shopping list\n")

    def notes(self, *options, program=("game.bin",), status=0):
        return self.wyvern("run", *program, "--headless", "--frames", "2", *options,
                           status=status).stderr

    def test_a_run_with_no_name_reads_none(self):
        for options in ([], ["--dump", "0x10:4=out"], ["--dump", "$4000+6:1=out"],
                        ["--entry", "0x4003"], ["--screenshot", "a.png", "--save-state", "state"]):
            self.assertNotIn(NOTE, self.notes(*options), options)

    def test_a_name_reads_them_once(self):
        for options, count in (([], 1), (["--entry", "idle"], 0)):
            self.assertEqual(self.notes("--dump", "count:1=out", *options).count(NOTE), 1)
            self.assertEqual((self.dir / "out").read_bytes(), bytes([count]))

    def test_places_that_were_given_as_numbers_are_reported_by_name(self):
        self.assertIn("$4003 (idle)", self.notes("--break", "0x4003"))
        self.assertIn("to count", self.notes("--watch", "0x4006"))
        self.notes("--trace", "trace.txt")
        self.assertIn(" start\n", (self.dir / "trace.txt").read_text())

    def test_a_stop_at_a_number_waits_until_it_is_hit(self):
        self.assertNotIn(NOTE, self.notes("--break", "0x5000", "--watch", "0x5000"))
        self.assertIn("count is 1", self.notes("--break", "0x4003 log count is {count}"))

    def test_a_crash_is_explained_with_names(self):
        said = self.notes("--entry", "0x4005", status=1)
        self.assertIn("wreck", said)
        self.assertEqual(said.count(NOTE), 1)

    def test_a_rom_and_a_cartridge_wait_too(self):
        (self.dir / "game.rom").write_bytes(b"\x20\xfe".ljust(16382, b"\0") + b"\x80\0")
        (self.dir / "game.ccc").write_bytes(b"\x20\xfe".ljust(2048, b"\0"))
        for program in (["--rom", "game.rom"], ["--cart", "game.ccc"]):
            self.assertNotIn(NOTE, self.notes(program=program))
            self.assertIn(NOTE, self.notes("--trace", "trace.txt", program=program))

    def test_a_named_file_is_checked_before_the_run(self):
        self.assertIn("game.lst:1:", self.notes("--symbols", "game.lst", status=1))

    def test_an_output_does_not_replace_a_file_that_is_yet_to_be_read(self):
        before = (self.dir / "game.map").read_bytes()
        for options in (["--dump", "0:4=game.map"], ["--save-state", "game.map"],
                        ["--trace", "game.map"], ["--screenshot", "game.map"]):
            self.notes(*options, status=1)
            self.assertEqual((self.dir / "game.map").read_bytes(), before)

    def test_the_machine_is_the_same_with_and_without_them(self):
        self.notes("--save-state", "without")
        self.notes("--save-state", "with", "--dump", "count:1=out")
        self.assertEqual((self.dir / "with").read_bytes(), (self.dir / "without").read_bytes())


if __name__ == "__main__":
    unittest.main()
