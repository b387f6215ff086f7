"""`wyvern profile --lcov`."""

import shutil
import subprocess
import unittest
from pathlib import Path

from harness import DATA, WyvernTest

PROGRAM = """ org $4000
start ldb #3
loop bsr work
 decb
 bne loop
 tstb
 bne never
 rts
never bsr other
 beq never
other rts
 include "work.asm"
"""


class Coverage(WyvernTest):
    def records(self, *arguments):
        """Each file's lines, by its name. genhtml has to read them too."""
        self.wyvern("profile", *arguments, "--lcov", "game.info")
        if shutil.which("genhtml"):
            result = subprocess.run(
                ["genhtml", "-q", "--branch-coverage", "game.info", "-o", "html"], cwd=self.dir,
                capture_output=True, text=True, check=True)
            self.assertEqual(result.stderr, "")
        records = [record.split("\n")[1:] for record in
                   (self.dir / "game.info").read_text().split("end_of_record\n")[:-1]]
        return {Path(record[0][3:]).name: record[1:] for record in records}

    def test_lines_branches_and_routines(self):
        (self.dir / "src").mkdir()
        (self.dir / "src" / "game.asm").write_text(PROGRAM)
        (self.dir / "src" / "work.asm").write_text("; a comment\nwork rts\n fcb 1\n")
        records = self.records("src/game.asm")
        self.assertEqual(" ".join(records["game.asm"]).split(), """
            FN:11,other FNDA:0,other FNF:1 FNH:0
            BRDA:5,0,0,2 BRDA:5,0,1,1 BRDA:7,0,0,0 BRDA:7,0,1,1 BRDA:10,0,0,- BRDA:10,0,1,-
            BRF:6 BRH:3
            DA:2,1 DA:3,3 DA:4,3 DA:5,3 DA:6,1 DA:7,1 DA:8,1 DA:9,0 DA:10,0 DA:11,0
            LF:10 LH:7""".split())
        self.assertLessEqual({"FNDA:3,work", "DA:2,3", "LF:1"}, set(records["work.asm"]))

    def test_a_linked_program_has_a_record_for_each_module(self):
        records = self.records(DATA / "symbols" / "linked.bin")
        self.assertEqual(set(records), {"linked.s", "other.s"})

    def test_c(self):
        records = self.records(DATA / "symbols" / "c" / "game.bin")
        self.assertLessEqual({"FNDA:1,main", "DA:7,3", "DA:9,60", "DA:19,3", "BRDA:17,0,0,3",
                              "BRDA:17,0,1,1"}, set(records["game.c"]))
        self.assertIn("FNDA:3,twice", records["twice.c"])

    def test_a_program_with_no_lines_is_refused(self):
        (self.dir / "game.bin").write_bytes(b"\0\0\1\x40\0\x39\xff\0\0\x40\0")
        self.assertIn("needs the program's source",
                      self.wyvern("profile", "game.bin", "--lcov", "game.info", status=1).stderr)
        self.assertFalse((self.dir / "game.info").exists())


if __name__ == "__main__":
    unittest.main()
