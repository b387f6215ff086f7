"""Outputs appear whole or not at all, and never in place of an input."""

import os
import resource
import signal
import subprocess
import unittest

from cli import FORMATS, CommandTest
from harness import WYVERN

SAMPLE = FORMATS / "sample.hex"
SUM = bytes([0, 15])


class FilesTest(CommandTest):
    def names(self):
        return sorted(path.name for path in self.dir.iterdir())

    def test_a_dump_takes_a_name(self):
        program = self.source("start: inc score+1|rts|score: fdb $1234")
        self.assertEqual(self.memory("score", 2, program), b"\x12\x35")
        self.assertEqual(self.memory("score+1", 1, program), b"\x35")
        self.assert_fails([program, "--dump", "scores:1=out"], "scores")
        self.assert_fails([program, "--dump", "score:65535=out"], "end of memory")

    def test_no_input_is_overwritten_under_any_name(self):
        self.write("part.inc", " rts\n")
        self.write("keys", "1 tap a\n")
        program = self.source('include "part.inc"')
        os.symlink(program, self.dir / "soft")
        os.link(self.dir / program, self.dir / "hard")
        for victim in (program, f"./{program}", "soft", "hard", "part.inc", "keys"):
            before = (self.dir / victim).read_bytes()
            for output in (["--dump", f"0:1={victim}"], ["--screenshot", victim], ["--trace", victim]):
                self.assert_fails([program, "--input", "keys", *output], "input")
            self.assertEqual((self.dir / victim).read_bytes(), before)

    def test_one_bad_output_leaves_the_others_as_they_were(self):
        self.write("old", "kept")
        self.assert_fails([SAMPLE, "--dump", "0:1=old", "--screenshot", "absent/x.png"], "absent/x.png")
        self.assert_fails([SAMPLE, "--dump", "0:1=old", "--dump", "1:1=./old"], "two outputs")
        self.assert_fails(["absent.bin", "--trace", "old"], "absent.bin")
        self.assertEqual((self.dir / "old").read_text(), "kept")
        self.assertEqual(self.names(), ["old"])

    def test_a_write_that_fails_part_way_leaves_the_old_files(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.write("small", "kept")
        self.write("large", "kept")
        result = subprocess.run(
            [WYVERN, "run", "--headless", SAMPLE, "--dump", "0:1=small", "--dump", "0:2000=large"],
            cwd=self.dir, preexec_fn=limit_file_size, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn("large: cannot write", result.stderr)
        self.assertEqual([(self.dir / name).read_text() for name in self.names()], ["kept", "kept"])

    def test_a_link_is_written_through_and_the_mode_is_kept(self):
        self.write("real", "old")
        (self.dir / "real").chmod(0o640)
        os.symlink("real", self.dir / "link")
        self.run_headless(SAMPLE, "--dump", "0x5002:2=link")
        self.assertTrue((self.dir / "link").is_symlink())
        self.assertEqual((self.dir / "real").read_bytes(), SUM)
        self.assertEqual((self.dir / "real").stat().st_mode & 0o777, 0o640)

    def test_pipes_work_in_both_directions(self):
        for program in (SAMPLE, FORMATS / "sample.asm"):
            result = subprocess.run(
                [WYVERN, "run", "--headless", "/dev/stdin", "--dump", "0x5002:2=/dev/stdout",
                 "--dump", "0x5002:2=-"], input=program.read_bytes(), capture_output=True, check=True)
            self.assertEqual(result.stdout, SUM + SUM)

    def test_a_named_pipe_is_opened_once(self):
        os.mkfifo(self.dir / "pipe")
        with subprocess.Popen([WYVERN, "run", "--headless", SAMPLE, "--dump", "0x5002:2=pipe"], cwd=self.dir):
            self.assertEqual((self.dir / "pipe").read_bytes(), SUM)


if __name__ == "__main__":
    unittest.main()
