"""`wyvern profile`: its figures, its tables and its checks."""

import json
import re
import signal
import subprocess
import unittest

from harness import DATA, WYVERN
from profile_case import FIELD_CYCLES, FORMATS, GAME, SAMPLE, ProfileTest, answers, by_name

SAVED = DATA / "stored" / "profile-1.json"


class Answers(ProfileTest):
    def check(self, *arguments, lists_unused):
        profile = self.profile(*arguments)
        self.assertEqual(profile["cycles"], 39803)
        expected = {name: row for name, row in answers().items() if lists_unused or row["self"]}
        found = {name.split("/")[0]: row for name, row in by_name(profile).items()}
        self.assertEqual(found.keys(), expected.keys())
        for name, row in expected.items():
            self.assertEqual({key: found[name][key] for key in row}, row, name)

    def test_every_symbol_file(self):
        for name in ("lwasm.map", "lwasm.sym", "lwasm.lst", "asm6809.sym", "asm6809.lst"):
            with self.subTest(name):
                self.check(FORMATS / "sample-decb.bin", "--symbols", FORMATS / f"sample-{name}",
                           lists_unused=name.endswith(".lst"))

    def test_source_on_every_machine(self):
        for machine in ("dragon32", "dragon64", "coco2"):
            self.check(SAMPLE, "--machine", machine, lists_unused=True)
        self.check(FORMATS / "sample-asm6809.asm", lists_unused=True)

    def test_our_own_symbols_and_listing(self):
        self.wyvern("asm", SAMPLE, "-o", "a.bin", "--format", "decb",
                    "--symbols", "m.map", "--listing", "l.lst")
        self.check("a.bin", "--symbols", "m.map", lists_unused=True)
        self.check("a.bin", "--symbols", "l.lst", lists_unused=True)

    def test_the_cartridge_copies_it_to_ram(self):
        found = by_name(self.profile(FORMATS / "sample.rom", "--frames", 10,
                                     "--symbols", FORMATS / "sample-lwasm.lst"))
        for name, row in answers().items():
            self.assertEqual({key: found[name][key] for key in row}, row, name)

    def test_every_demo_adds_up(self):
        demos = re.findall(r"^\s*(\w+) ", self.wyvern("run", "--demo", "list").stdout, re.M)
        self.assertIn("shooter", demos)
        for demo in demos:
            with self.subTest(demo):
                profile = self.profile("--demo", demo, "--frames", 120, "--tears")
                self.assertEqual(profile["frames"], 120)
                self.assertEqual(profile["fields"]["count"], 120)
                self.assertEqual(profile["abandoned_calls"], 0)


class Measuring(ProfileTest):
    def test_a_window_of_fields(self):
        profile = self.profile(*GAME, "--from-field", 20, "--frames", 60, "--fields")
        self.assertEqual(profile["frames"], 40)
        self.assertAlmostEqual(profile["cycles"], 40 * FIELD_CYCLES, delta=20)
        self.assertEqual(sum(bar["count"] for bar in profile["fields"]["histogram"]), 40)
        self.assertGreaterEqual(profile["fields"]["worst"]["field"], 20)

    def test_start_and_stop(self):
        profile = self.profile(SAMPLE, "--start", "run_script", "--stop", "sum_to")
        self.assertEqual((profile["cycles"], profile["ended"]), (354 + 3 + 2 + 8, "stop"))
        self.assertEqual(by_name(profile)["sum_to"]["calls"], 0)

    def test_subtree(self):
        profile = self.profile(SAMPLE, "--subtree", "draw_pair")
        self.assertEqual(list(by_name(profile)), ["put_row", "draw_tile", "draw_pair"])
        self.assertEqual(profile["cycles"], 451)

    def test_range_and_idle(self):
        rows = by_name(self.profile(SAMPLE, "--range", "ops=op_add..sum_to-1", "--idle", "delay"))
        self.assertEqual(rows["ops"]["self"], 27 + 13 + 18)
        self.assertEqual(rows["delay"]["waiting"], 38416)
        self.assertIn("Look at put_row first", self.text(SAMPLE, "--idle", "delay"))

    def test_laps_of_a_game_frame(self):
        self.wyvern("asm", DATA / "bench" / "game.asm", "--format", "raw", "-o", "g", "--symbols", "m")
        laps = self.profile(*GAME, "--symbols", "m", "--from-field", 20, "--frames", 100,
                            "--laps", "pass")["laps"][0]
        self.assertAlmostEqual(laps["cycles"]["mean"], 2 * FIELD_CYCLES, delta=1)
        self.assertLess(laps["busy"]["max"], 1.5 * FIELD_CYCLES)
        waiting = [row["name"] for row in laps["worst"]["routines"] if row["waiting"]]
        self.assertEqual(waiting, ["wait"])

    def test_a_share_of_a_field_is_of_its_time(self):
        program = self.source("start sta $FFD9\n bsr fast\n sta $FFD8\n bsr slow\n bra start\n"
                              "fast ldx #1000\n1 leax -1,x\n bne 1b\n rts\n"
                              "slow ldx #1000\n1 leax -1,x\n bne 1b\n rts")
        rows = by_name(self.profile(program))
        self.assertEqual(rows["fast"]["max"], rows["slow"]["max"])
        self.assertAlmostEqual(rows["slow"]["field_share"] / rows["fast"]["field_share"], 2, delta=0.02)

    def test_a_crash_still_gets_its_report(self):
        profile = self.profile(self.source("start bsr bad\nbad mul\n fcb $14"), status=1)
        self.assertEqual((profile["ended"], by_name(profile)["bad"]["calls"]), ("crashed", 1))

    def test_ctrl_c_still_prints_the_report(self):
        command = [WYVERN, "profile", *GAME, "--frames", "4000000000", "--trace", "-"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
            run.stdout.readline()  # so it is running
            run.send_signal(signal.SIGINT)
            self.assertIn("inclusive", run.communicate(timeout=60)[0])
        self.assertEqual(run.returncode, -signal.SIGINT)

    def test_mistakes(self):
        for arguments, phrase, status in [
                (["--annotate", "nothing"], "'nothing'", 1),
                (["--start", "op_unused"], "without reaching op_unused", 1),
                (["--from-field", 100], "before --from-field", 1),
                (["--range", "r=delay..blast"], "ends before it begins", 1),
                (["--raster", "r.svg", "--raster-field", 9, "--csv", "c"], "ended before", 1),
                (["--range", "r=1"], "NAME=FIRST..LAST", 2),
                (["--budget", "delay"], "ROUTINE=CYCLES", 2),
                (["--raster", "r.gif"], ".svg or .png", 2),
                (["--from-field", 500], "below --frames", 2),
                (["--json", "--csv", "-"], "only one output", 2)]:
            with self.subTest(arguments):
                self.assertIn(phrase, self.wyvern("profile", SAMPLE, *arguments, status=status).stderr)
        self.assertEqual(list(self.dir.iterdir()), [])


class Tables(ProfileTest):
    def assert_row(self, text, row):
        self.assertIn(row.split(), [line.split() for line in text.splitlines()], text)

    def test_routines(self):
        text = self.text(SAMPLE)
        self.assert_row(text, "draw_tile 1 1 186 0.5% 434 1.1% 217 217 217")
        self.assertIn("Look at put_row first", text)
        self.assert_row(self.text(SAMPLE, "--top", 1, "--sort", "calls"),
                        "15 more (--top 0) 1155 2.9%")

    def test_tree_callers_and_lines(self):
        text = self.text(SAMPLE, "--tree", "--callers", "put_row", "--annotate", "sum_to")
        self.assertRegex(text, r"\n    dispatch +6 +190 .*\n      op_add +3 +27 ")
        self.assert_row(text, "draw_tile 8 248 0.6%")
        self.assert_row(text, "$4047 6 1 3 18 15.0% beq done@ ; 3")

    def test_disassembly_stands_in_for_source(self):
        text = self.text(FORMATS / "sample-decb.bin", "--symbols", FORMATS / "sample-lwasm.sym",
                         "--annotate", "draw_pair")
        self.assert_row(text, "$401E 1 4 4 23.5% jmp draw_tile")

    def test_the_boot_rom_and_waiting_stand_apart(self):
        text = self.text(self.source("start orcc #$50\n jsr $BA77\n1 lda $FF03\n bpl 1b\n rts"),
                         "--frames", 5)
        self.assertRegex(text, r"(?s)\nstart .*\nIn the boot ROM.*\nWaiting.*\nstart ")

    def test_tables_fit_80_columns(self):
        name = "a_routine_with_a_long_name_" * 4
        program = self.source(f"start bsr {name}\n bra start\n{name} bsr *+2\n mul\n rts")
        for arguments in [(), (program, "--frames", 3000), (program, "--tree", "--laps", name),
                          (*GAME, "--fields", "--tears"), (SAMPLE, "--compare", SAVED)]:
            for line in self.text(*arguments).splitlines():
                self.assertLessEqual(len(line), 80, line)


class Checks(ProfileTest):
    def test_budgets(self):
        self.wyvern("profile", SAMPLE, "--budget", "dispatch=35", "--budget", "<irq>=69")
        over = self.wyvern("profile", SAMPLE, "--budget", "dispatch=34", "--save", "p", status=1)
        self.assertIn("dispatch is over its budget", over.stderr)
        self.assertEqual(json.loads((self.dir / "p").read_text())["budgets"],
                         [{"name": "dispatch", "budget": 34, "worst": 35, "kept": False}])

    def test_a_budget_cannot_pass_by_default(self):
        for name in ("op_unused", "DITHER"):
            self.assertIn("never called",
                          self.wyvern("profile", SAMPLE, "--budget", f"{name}=999", status=1).stderr)
        self.wyvern("profile", self.source("start bra start"), "--budget", "start=99999", status=1)

    def test_a_budget_for_laps(self):
        program = self.source("start orcc #$50\nframe mul\n bra frame")
        self.wyvern("profile", program, "--laps", "frame", "--budget", "frame=14")
        self.wyvern("profile", program, "--laps", "frame", "--budget", "frame=13", status=1)

    def test_the_first_version_of_a_saved_profile_still_opens(self):
        self.assertIn("Nothing has changed", self.text(SAMPLE, "--compare", SAVED))

    def test_the_second_version_of_a_saved_profile_still_opens(self):
        self.assertIn("Nothing has changed",
                      self.text(SAMPLE, "--compare", SAVED.with_name("profile-2.json")))

    def test_compare_shows_what_changed(self):
        edited = SAMPLE.read_text().replace("put_row         pulu", "put_row nop\n pulu")
        (self.dir / "new.asm").write_text(edited.replace("count_tick", "count"))
        changes = {change["name"]: change for change in
                   self.profile("new.asm", "--compare", SAVED)["comparison"]["changes"]}
        self.assertEqual(changes.keys(),
                         {"put_row", "draw_tile", "draw_pair", "start", "count", "count_tick"})
        self.assertEqual(changes["put_row"]["after"]["busy"], 248 + 8 * 2)
        self.assertIsNone(changes["count"]["before"])
        self.assertRegex(self.text("new.asm", "--compare", SAVED), r"put_row +264 +\+16 +8 +33 +\+2")

    def test_runs_of_different_lengths_are_compared_per_field(self):
        program = self.source("start bra start")
        self.wyvern("profile", program, "--from-field", 1, "--frames", 11, "--save", "old.json")
        comparison = self.profile(program, "--from-field", 1, "--frames", 31,
                                  "--compare", "old.json")["comparison"]
        self.assertEqual((comparison["per_field"], comparison["changes"]), (True, []))

    def test_a_saved_profile_as_people_save_it(self):
        text = SAVED.read_text()
        (self.dir / "old.json").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig") + b"\x1a")
        self.assertIn("Nothing has changed", self.text(SAMPLE, "--compare", "old.json"))
        for contents, phrase in [(text.encode("utf-16"), "UTF-16"),
                                 (text[:300].encode(), "not a saved profile"),
                                 (b"[]", "not a saved profile"),
                                 (b'{"frames": 1, "routines": [7]}', "routine 1"),
                                 (text.replace('"version": 1', '"version": 3').encode(), "newer")]:
            (self.dir / "old.json").write_bytes(contents)
            self.assert_refused(["profile", SAMPLE, "--compare", "old.json"], phrase)


if __name__ == "__main__":
    unittest.main()
