"""The game's own frame, and comparing saved profiles by it."""

import json
import unittest

from profile_case import FIELD_CYCLES, ProfileTest, by_name

POLL = "wait lda $FF02\n1 tst $FF03\n bpl 1b\n rts\n"
SYNC = "wait lda $FF02\n sync\n rts\n"
COUNTER = "wait andcc #$EF\n lda $113\n1 cmpa $113\n beq 1b\n rts\n"
FLIP = "flip com $3000\n bne 1f\n sta $FFCE\n rts\n1 sta $FFCF\n rts\n"


def work(name, turns):
    """Takes 8 + 14 * turns cycles."""
    return f"{name} ldx #{turns}\n1 sta ,u\n nop\n leax -1,x\n bne 1b\n rts\n"


class GameTest(ProfileTest):
    def game(self, loop, wait=POLL, turns=1500, name="test.asm"):
        return self.source(f"start orcc #$50\n ldu #$2000\n clr $3000\nmain {loop}\n bra main\n"
                           + wait + FLIP + work("draw", turns) + work("think", 100), name)


class Frames(GameTest):
    def check(self, program, fields, found_by="waits"):
        profile = self.profile(program, "--frames", 120)
        frames = profile["game_frames"]
        self.assertEqual((frames["fields"], frames["found_by"]), (fields, found_by))
        self.assertAlmostEqual(frames["count"], 120 / fields, delta=4)
        draw = by_name(profile)["draw"]
        self.assertEqual(draw["in_game_frames"]["calls"], frames["count"])
        return frames

    def test_work_that_takes_more_than_a_field(self):
        for wait in (POLL, SYNC, COUNTER):
            frames = self.check(self.game("jsr draw\n jsr wait", wait), 2)
            self.assertAlmostEqual(frames["cycles"]["mean"], 2 * FIELD_CYCLES, delta=10)
        text = self.text("test.asm", "--frames", 120)
        self.assertNotIn("100.0%", text)
        self.assertRegex(text, rf"\ndraw +1 +{8 + 14 * 1500} ")

    def test_a_game_that_waits_several_times(self):
        self.check(self.game("jsr draw\n jsr wait\n jsr wait", turns=100), 2)
        self.check(self.game("jsr draw\n ldb #3\n2 jsr wait\n decb\n bne 2b", turns=100), 3)
        self.check(self.game("jsr draw\n jsr wait\n jsr think\n jsr wait", turns=100), 2)

    def test_page_flips(self):
        self.check(self.game("jsr draw\n jsr wait\n jsr flip"), 2, "page flips")
        self.check(self.game("jsr draw\n ldb #2\n2 jsr think\n jsr wait\n decb\n bne 2b\n jsr flip",
                             turns=100), 2, "page flips")

    def test_a_program_that_has_finished_its_work_has_none(self):
        for ending in ("jsr $A1B1", "2 jsr [$A000]\n beq 2b", "2 bra 2b", "2 sync\n bra 2b"):
            program = self.source(f"start ldu #$2000\n jsr draw\n{'' if ending[0] == '2' else ' '}"
                                  f"{ending}\n rts\n" + work("draw", 100))
            text = self.text(program, "-m", "coco2", "--frames", 100)
            self.assertRegex(text, rf"\ndraw +1 +{8 + 14 * 100} ", ending)

    def test_a_program_that_never_waits_has_none(self):
        self.assertNotIn("game_frames", self.profile(self.game("jsr draw")))


class Comparing(GameTest):
    def test_a_faster_build_does_less_work_a_frame(self):
        self.wyvern("profile", self.game("jsr draw\n jsr wait", turns=1300), "--save", "old.json")
        faster = self.game("jsr draw\n jsr wait", turns=1200, name="new.asm")
        changes = self.profile(faster, "--compare", "old.json")["comparison"]
        self.assertEqual(changes["per"], "game frame")
        self.assertAlmostEqual(changes["busy_after"] - changes["busy_before"], -1400, delta=1)
        self.assertIn("per game frame", self.text(faster, "--compare", "old.json"))

    def test_profiles_of_different_things_are_refused(self):
        program = self.game("jsr draw\n jsr wait")
        self.wyvern("profile", program, "-m", "coco2", "--save", "old.json")
        for options in [("-m", "dragon32"), ("--subtree", "draw"), ("--idle", "draw"),
                        ("--by-calls",), ("--start", "draw")]:
            self.assert_refused(["profile", program, "--compare", "old.json", *options],
                                "cannot be compared")

    def test_the_first_version_is_compared_per_field_on_its_own_machine(self):
        program = self.game("jsr draw\n jsr wait")
        old = self.profile(program, "-m", "coco2")
        del old["measured"], old["game_frames"]
        (self.dir / "old.json").write_text(json.dumps({**old, "version": 1}))
        profile = self.profile(program, "--compare", "old.json")
        self.assertEqual((profile["machine"], profile["comparison"]["per"]), ("coco2", "field"))
        self.assertEqual(profile["comparison"]["changes"], [])
        self.assert_refused(["profile", program, "--compare", "old.json", "--subtree", "draw"],
                            "--subtree")


if __name__ == "__main__":
    unittest.main()
