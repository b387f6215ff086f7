"""`wyvern time`."""

import json
import unittest

from profile_case import SAMPLE, ProfileTest, answers

PROGRAM = """
start   rts
count   fcb 1
pointer fdb count
table   fcb 0,0,0,0

; 15 + 5 for each of the count, which it leaves changed
spin    ldb count
1       decb
        bne 1b
        stb count
        rts

; 20, and 9 for each byte before a zero
length  ldx pointer
1       lda ,x+
        bne 1b
        rts

fill    ldd #$0101
        std table
        rts

; 12, unless X is 300
hang    cmpx #300
        beq hang
        rts

crash   fcb $14

; The same, whatever a run leaves in the SAM, the PIAs and the clock.
meddle  lda $FF03
        bita #2
        beq 1f
        mul
1       ora #2
        sta $FF03
        tst $8000
        bne 2f
        mul
2       sta $FFDF
        clr $8000
3       tst $FF03
        bpl 3b
        rts

waits   lda $FF02
        cwai #$EF
        rts
"""


class Time(ProfileTest):
    def time(self, *arguments):
        return json.loads(self.wyvern("time", *arguments, "--json").stdout)

    def spread(self, *arguments):
        result = self.time(self.source(PROGRAM), *arguments)
        return result["runs"], result["min"], result["mean"], result["max"]

    def test_one_call_agrees_with_the_profile(self):
        for name in ("start", "delay", "blast"):
            self.assertEqual(self.time(SAMPLE, name)["max"], answers()[name]["max"])
        self.assertIn("draw_tile: 217 cycles",
                      self.wyvern("time", SAMPLE, "draw_tile", "--set", "x=0x600", "--set", "U=tile").stdout)

    def test_a_sweep_names_its_worst_input(self):
        self.assertEqual(self.time(SAMPLE, "sum_to", "--sweep", "b=0..255", "--sweep", "x=-2..2:2"),
                         {"routine": "sum_to", "runs": 768, "min": 10, "mean": 10 + 22 * 127.5,
                          "max": 10 + 22 * 255, "best": {"b": 0, "x": -2}, "worst": {"b": 255, "x": -2}})
        self.assertRegex(self.wyvern("time", SAMPLE, "sum_to", "--sweep", "d=$100..$103").stdout,
                         r"max +76 +d=0x0103")

    def test_memory_is_set_and_swept(self):
        self.assertEqual(self.spread("spin", "--set", "count=3"), (1, 30, 30, 30))
        self.assertEqual(self.spread("spin", "--sweep", "count=1..3"), (3, 20, 25, 30))
        self.assertEqual(self.spread("length", "--set", "table=1,-1,3", "--sweep",
                                     "pointer.w=table..table+3"), (4, 20, 33.5, 47))

    def test_setup_runs_first(self):
        self.assertEqual(self.spread("length", "--setup", "fill", "--set", "pointer.w=table")[1], 38)

    def test_every_run_has_the_same_start(self):
        self.assertEqual(self.spread("spin", "--sweep", "x=1..9"), (9, 20, 20, 20))
        _, least, _, most = self.spread("meddle", "--sweep", "x=1..9", "--machine", "dragon64",
                                        "--sprite-card")
        self.assertEqual(least, most)

    def test_waits_and_interrupts_are_left_out(self):
        self.assertEqual(self.spread("waits")[1], 5 + 16 + 5)

    def test_a_routine_that_does_not_return(self):
        program = self.source(PROGRAM)
        self.assert_refused(["time", program, "hang", "--sweep", "x=0..999", "--max-cycles", 5000],
                            "hang did not return with x=0x012C")
        self.assert_refused(["time", program, "crash"], "crash did not return")

    def test_lines_add_up_over_the_sweep(self):
        lines = self.time(SAMPLE, "sum_to", "--sweep", "b=0..3", "--annotate")["annotation"]["lines"]
        self.assertEqual(sum(line["cycles"] for line in lines), 4 * 10 + 6 * 22)

    def test_mistakes(self):
        program = self.source(PROGRAM)
        for arguments, phrase, status in [
                (["nothing"], "'nothing'", 1),
                (["spin", "--set", "b=256"], "does not fit", 1),
                (["spin", "--set", "pointer=0x600"], "add .w", 1),
                (["spin", "--set", "0x8000=1"], "in ROM", 1),
                (["spin", "--set", "b="], "neither an address", 1),
                (["spin", "--sweep", "b=9..1"], "above the last", 1),
                (["spin", "--sweep", "b=1..9:0"], "step", 1),
                (["spin", "--sweep", "b=1..9", "--sweep", "d=0..1"], "swept twice", 1),
                (["spin", *(f"--sweep={r}=0..65535" for r in "xyu")], "combinations", 1),
                (["spin", "--sweep", "b=3"], "FIRST..LAST", 2),
                ([], "FILE and a ROUTINE", 2)]:
            with self.subTest(arguments):
                self.assert_refused(["time", program, *arguments], phrase, status)


if __name__ == "__main__":
    unittest.main()
