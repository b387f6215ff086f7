"""Shapes of game code that are easy to book to the wrong routine. Cycles are the data sheet's."""

import re
import unittest

from harness import DATA
from profile_case import ProfileTest, by_name

CASES = DATA / "cases" / "profile"


def costs(row):
    return row["min"], row["max"]


class Budgets(ProfileTest):
    def worst(self, *arguments, status):
        return self.profile(*arguments, status=status)["budgets"][0]["worst"]

    def test_a_lap_that_is_open_at_the_end(self):
        worst = self.worst(CASES / "open-lap.asm", "--laps", "main", "--budget", "main=1000",
                           status=1)
        self.assertGreater(worst, 494 * 17784)

    def test_a_call_that_is_open_at_the_start(self):
        worst = self.worst(CASES / "open-call.asm", "--from-field", 1, "--budget", "draw=100",
                           status=1)
        self.assertEqual(worst, 60000 * 8 + 5)

    def test_a_lap_that_is_open_at_the_start(self):
        program = self.source("start orcc #$50\n ldx #2300\nmain leax -1,x\n beq 1f\n"
                              "2 leax -1,x\n bne 2b\n1 ldx #1\n bra main")
        worst = self.worst(program, "--from-field", 1, "--frames", 3, "--laps", "main",
                           "--budget", "main=1000", status=1)
        self.assertEqual(worst, 2300 * 8 + 6)

    def test_an_entry_by_jump(self):
        profile = self.profile(CASES / "tail-jump.asm", "--budget", "draw=100", status=1)
        draw = by_name(profile)["draw"]
        self.assertEqual((*costs(draw), draw["mean"]), (10, 1005, 507.5))
        self.assertEqual([bar["min"] for bar in draw["histogram"]], [10, 1005])

    def test_an_entry_takes_in_its_loops_that_have_global_labels(self):
        program = self.source("start jsr big\n rts\nbig jmp draw\nother rts\n"
                              "draw ldb #200\nloop mul\n dec $600\n bne loop\ndone rts")
        for options in [(), ("--by-calls",), ("--annotate", "loop")]:
            worst = self.worst(program, "--ram", "zero", "--budget", "draw=100", *options, status=1)
            self.assertEqual(worst, 2 + 256 * 21 + 5)

    def test_an_entry_that_never_ends_cannot_keep_a_budget(self):
        program = self.source("start bsr stuck\nstuck sync\n bra stuck")
        self.assertIn("no entry of stuck ended",
                      self.wyvern("profile", program, "--budget", "stuck=99999999", "--frames", 3,
                                  status=1).stderr)

    def test_a_call_that_returns_by_a_jump_from_another_routine(self):
        program = self.source("start jsr say\n jsr say\n rts\nsay puls y\n jmp tail\nother rts\n"
                              "tail mul\n mul\n jmp ,y")
        self.assertEqual(self.worst(program, "--budget", "say=35", status=1), 7 + 4 + 22 + 3)

    def test_a_coroutine_without_symbols_is_one_routine(self):
        program = self.source("start ldu #own\nmain jsr [,u]\n bra main\nown fdb task\n"
                              "sleep puls x\n stx ,u\n rts\n"
                              "task bsr sleep\n mul\n mul\n bsr sleep\n bra task")
        self.wyvern("asm", program, "--format", "decb", "-o", "bare.bin")
        worst = self.worst("bare.bin", "--frames", 2, "--budget", "$400E=30", status=1)
        self.assertEqual(worst, 22 + 7 + 7 + 5 + 5)

    def test_a_subtree_hides_no_entry(self):
        self.worst(CASES / "tail-jump.asm", "--subtree", "big", "--budget", "start=1000", status=1)

    def test_an_engine_routine_has_the_name_that_the_manual_gives_it(self):
        self.worst(CASES / "engine-budget.asm", "--engine", "--budget", "sprites_update=3000",
                   status=0)


class Routines(ProfileTest):
    def test_each_task_keeps_its_own_calls(self):
        rows = by_name(self.profile(CASES / "two-tasks.asm"))
        self.assertEqual(costs(rows["heavy"]), (8 + 24 + 2 + 1000 + 5,) * 2)
        self.assertEqual(costs(rows["light"]), (8 + 24 + 2 + 50 + 5,) * 2)
        self.assertLess(rows["light"]["inclusive"], rows["light"]["calls"] * 89 + 1)

    def test_a_shared_tail_is_nobodys_own(self):
        rows = by_name(self.profile(CASES / "shared-tail.asm", "--by-calls"))
        self.assertEqual((rows["light"]["self"], rows["shared"]["self"]), (6, 2020))

    def test_overlays(self):
        rows = by_name(self.profile(CASES / "overlays.asm"))
        self.assertEqual((rows["game"]["max"], rows["scroll"]["self"]), (1007, 0))

    def test_ram_under_the_rom(self):
        profile = self.profile(CASES / "over-the-rom.asm", "-m", "dragon64")
        rows = [row for row in profile["routines"] if row["address"] == 0xBA77]
        self.assertEqual([row["boot_rom"] for row in rows], [False, True])
        self.assertEqual((rows[0]["name"], rows[0]["max"]), ("$BA77", 1007))
        text = self.text(CASES / "copied-high.asm", "-m", "dragon64", "--annotate", "draw")
        self.assertRegex(text, r"\$8000 .* draw +ldb #200\n")

    def test_a_routine_that_is_jumped_to_can_tear(self):
        source = (CASES / "tear-by-jump.asm").read_text()
        for way_in in ("jmp     draw", "bra draw", "nop"):
            (self.dir / "t.asm").write_text(source.replace("jmp     draw", way_in))
            tears = self.profile("t.asm", "--frames", 30, "--tears")["tears"]
            self.assertEqual(tears["routines"][0]["name"], "draw")
            self.assertGreaterEqual(tears["count"], 28)

    def test_a_loop_does_not_stand_in_for_its_routine(self):
        program = self.source("start bsr fill\n rts\nfill ldx #$400\nloop clr ,x+\n cmpx #$600\n"
                              " bne loop\ndone rts")
        self.assertEqual(by_name(self.profile(program))["loop"]["row"], "fill")
        text = self.text(program)
        self.assertRegex(text, rf"\nfill +1 +{3 + 512 * 15 + 5} ")
        self.assertNotIn("\nloop", text)
        self.assertRegex(self.text(program, "--open", "fill"), rf"\n  loop +1 +{512 * 15} ")
        self.assertIn("bne loop", self.text(program, "--annotate", "fill"))
        self.assertRegex(self.text(program, "--budget", "loop=9999"), r"\nloop +1 ")
        self.assert_refused(["profile", program, "--open", "nothing"], "no row")

    def test_a_compiled_sprite_is_one_row(self):
        program = self.source("start bsr ship_0_0\n bsr ship_0_1\n bsr ship_1_0\n rts\n"
                              "ship_0_0 rts\nship_0_1 nop\n rts\nship_1_0 mul\n rts")
        self.assertRegex(self.text(program), r"\nship_\* +3 +28 .* 5 +9 +16\n")
        self.assertRegex(self.text(program, "--open", "ship"), r"\n  ship_1_0 +1 +16 ")
        self.assertEqual(by_name(self.profile(program))["ship_0_1"]["self"], 7)

    def test_callgrind_puts_a_call_on_its_line(self):
        program = self.source("start nop\n bsr leaf\n nop\n bsr leaf\n rts\nleaf rts")
        text = self.text(program, "--callgrind", "-")
        self.assertEqual(re.findall(r"calls=1 .*\n(.*)", text), ["0x4001 3 5", "0x4004 5 5"])


class Time(ProfileTest):
    def test_a_loop_that_changes_memory_is_work(self):
        laps = self.profile(CASES / "work-reads-flag.asm", "--laps", "main")["laps"][0]
        self.assertEqual(costs(laps["busy"]), (67590, 67590))
        self.assertEqual(self.profile(CASES / "work-until-sync.asm")["waiting"], 0)

    def test_delay_is_apart_from_work_but_in_budgets(self):
        profile = self.profile(CASES / "delay.asm", "--budget", "start=8007", status=1)
        self.assertEqual((by_name(profile)["start"]["delay"], profile["waiting"]), (8000, 0))
        self.assertRegex(self.text(CASES / "delay.asm"), r"(?s)\nstart +1 +8 .*\nDelay.*8000")

    def test_the_engines_sound_is_waiting(self):
        profile = self.profile(CASES / "engine-sound.asm", "--engine", "--laps", "loop")
        self.assertLess(profile["laps"][0]["busy"]["max"], 500)

    def test_waiting_for_a_key(self):
        for machine, wait in [("dragon32", "1 jsr $8006\n beq 1b"), ("dragon32", " jsr $B538"),
                              ("coco2", "1 jsr [$A000]\n beq 1b"), ("coco2", " jsr $A1B1")]:
            profile = self.profile(self.source(f"start nop\n{wait}"), "-m", machine, "--frames", 50)
            self.assertGreater(profile["waiting"], 0.95 * profile["cycles"], wait)


if __name__ == "__main__":
    unittest.main()
