"""Help, wrong usage, and users' text in messages."""

import re
import unittest

from cli import FORMATS, CommandTest


class UsageTest(CommandTest):
    def test_every_command_has_regular_help(self):
        overview = self.wyvern("--help").stdout
        commands = re.findall(r"^  ([a-z]+) ", overview, re.M)
        self.assertLessEqual({"run", "info", "asm", "sprite"}, set(commands))
        for command in commands:
            with self.subTest(command):
                result = self.wyvern(command, "--help")
                self.assertEqual(result.stderr, "")
                self.assertTrue(result.stdout.startswith(f"Usage: wyvern {command} "))
                self.assertLessEqual(max(map(len, result.stdout.splitlines())), 100)
                for pattern in (r"^  (?:-\w,|   ) (--[\w-]+)", r"^  (-\w),"):
                    names = re.findall(pattern, result.stdout, re.M)
                    self.assertEqual(len(names), len(set(names)))

    def test_version(self):
        self.assertRegex(self.wyvern("--version").stdout, r"^wyvern \d+\.\d+\.\d+\n$")

    def test_wrong_usage_exits_with_2_and_names_the_cause(self):
        for arguments, phrase in [
            ("jog", "'jog'"),
            ("info", "FILE"),
            ("run a.bin b.bin", "'b.bin'"),
            ("run --fast", "--fast"),
            ("run -Z", "-Z"),
            ("run --frames", "needs N"),
            ("run --frames 0", "'0'"),
            ("run --frames -1", "'-1'"),
            ("run --frames 12x", "'12x'"),
            ("run --frames 99999999999999999999", "expected a number"),
            ("run --headless=1", "no value"),
            ("run --machine bbc", "dragon32|dragon64|coco2"),
            ("run --demo boot", "shooter"),
            ("run a.bin --load 0x10000", "$FFFF"),
            ("run --load 0x4000", "need a FILE"),
            ("run a.bin --format raw", "--load"),
            ("run a.bin --demo shooter", "either"),
            ("run --cart a.rom --engine", "one cartridge port"),
            ("run --rom a --rom b --rom c", "one file or two"),
            ("run --dump 0x400=a", "ADDR:LEN=FILE"),
            ("run --dump 0xFFFF:2=a", "within 64K"),
        ]:
            with self.subTest(arguments):
                result = self.wyvern(*arguments.split(), status=2)
                self.assertEqual(result.stdout, "")
                self.assertIn(phrase, result.stderr)
                self.assertIn("--help", result.stderr)

    def test_numbers_have_three_spellings(self):
        for number in ("16384", "016384", "0x4000", "0X4000", "$4000"):
            self.assertIn("$4000-$421E", self.wyvern("info", FORMATS / "sample.raw", "--load", number).stdout)

    def test_run_is_the_default_command(self):
        self.wyvern(FORMATS / "sample.hex", "--headless", "--dump", "0x5002:2=sum")
        self.assertEqual((self.dir / "sum").read_bytes(), bytes([0, 15]))

    def test_demos_are_listed(self):
        self.assertRegex(self.wyvern("run", "--demo", "list").stdout, r"(?m)^shooter +\w")

    def test_names_cannot_drive_the_terminal(self):
        self.assert_fails(["caf\u00e9\x1b[2J\u009b.bin"], "caf\u00e9\\x1B[2J\\xC2\\x9B.bin")
        self.write("x.sym", "a\x1b[2Jb equ $4094\n")
        shown = self.wyvern("info", FORMATS / "sample.hex", "--symbols", "x.sym", "--labels").stdout
        self.assertIn("a\\x1B[2Jb", shown)
        self.run_headless(FORMATS / "sample.hex", "--symbols", "x.sym", "--trace", "trace")
        self.assertNotIn("\x1b", shown + (self.dir / "trace").read_text())


if __name__ == "__main__":
    unittest.main()
