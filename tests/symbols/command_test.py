"""Symbol files as the commands find them. The cycle counts are the data sheet's."""

import json
import shutil
import unittest

import harness

CASES = harness.DATA / "symbols"


class SymbolsTest(harness.WyvernTest):
    def routines(self, *arguments):
        return json.loads(self.wyvern("profile", *arguments, "--json").stdout)["routines"]

    def test_routines_are_timed_at_their_own_addresses(self):
        self.assertIn(": 16 cycles", self.wyvern("time", CASES / "skipped.bin", "draw").stdout)
        self.assertIn(": 9 cycles", self.wyvern("time", CASES / "totals.bin", "draw").stdout)

    def test_a_stale_listing_is_not_used(self):
        for options in ([], ["--symbols", CASES / "stale.lst"]):
            result = self.wyvern("time", CASES / "stale.bin", "dear", *options, status=1)
            self.assertIn("another build", result.stderr)

    def test_a_name_that_fits_two_routines_must_be_chosen(self):
        program = CASES / "linked.bin"
        result = self.wyvern("profile", program, "--budget", "helper=20", status=1)
        self.assertIn("linked.s:helper or other.s:helper", result.stderr)
        self.wyvern("profile", program, "--budget", "linked.s:helper=20")
        self.assertIn(": 49 cycles", self.wyvern("time", program, "other.s:helper").stdout)

    def test_a_macros_label_keeps_its_name(self):
        for build in ("macro0.bin", "macro1.bin"):
            self.assertIn("draw0", [row["name"] for row in self.routines(CASES / build)])

    def test_a_c_program_is_profiled_from_each_kind_of_build(self):
        builds = {"objects": ["game.o", "twice.o"], "intdir": ["game.map", "game.lst", "twice.lst"]}
        for build, files in builds.items():
            folder = self.dir / build
            (folder / "obj").mkdir(parents=True)
            for name in ("game.bin", "game.c", "twice.c"):
                shutil.copy(CASES / "c" / name, folder)
            for name in files:
                shutil.copy(CASES / "c" / name, folder / "obj" if build == "intdir" else folder)
            calls = {row["name"]: row["calls"] for row in self.routines(folder / "game.bin")}
            self.assertEqual((calls["main"], calls["twice"]), (1, 3))
        self.assertIn("lives--;", self.wyvern("profile", folder / "game.bin", "--annotate",
                                              "main").stdout)


if __name__ == "__main__":
    unittest.main()
