"""What the profiler's end-to-end tests share."""

import csv
import json

from harness import DATA, WyvernTest

FORMATS = DATA / "formats"
SAMPLE = FORMATS / "sample.asm"
GAME = ("--rom", DATA / "bench" / "game.rom")
FIELD_CYCLES = 312 * 57
FIGURES = ("calls", "jumps", "self", "inclusive", "min", "max")


def answers():
    """The sample's rows, by name."""
    with open(FORMATS / "answers.tsv", encoding="ascii") as table:
        return {row["routine"]: {"address": int(row["address"], 16),
                                 **{key: None if row[key] == "-" else int(row[key]) for key in FIGURES}}
                for row in csv.DictReader(table, delimiter="\t")}


def by_name(profile):
    return {routine["name"]: routine for routine in profile["routines"]}


class ProfileTest(WyvernTest):
    def source(self, text, name="test.asm"):
        (self.dir / name).write_text(f" org $4000\n{text}\n end start\n")
        return name

    def profile(self, *arguments, status=0):
        profile = json.loads(self.wyvern("profile", *arguments, "--json", status=status).stdout)
        self.assertEqual(sum(routine["self"] for routine in profile["routines"]), profile["cycles"])
        return profile

    def text(self, *arguments, status=0):
        return self.wyvern("profile", *arguments, status=status).stdout

    def assert_refused(self, arguments, phrase, status=1):
        result = self.wyvern(*arguments, status=status)
        self.assertIn(phrase, result.stderr)
        self.assertEqual(result.stdout, "")
