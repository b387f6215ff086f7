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

GAME = """
start   ldx #0
        lda $FF02
frame   lda $FF03
        bpl frame
        lda $FF02
        leax 1,x
        stx count
        pshs x
        bsr draw
back    leas 2,s
        jsr [$A000]
        cmpa #'Q
        bne frame
quit    bsr spin
        bra frame

; 11, and 8 for each of the argument
draw    ldy 2,s
1       leay -1,y
        bne 1b
        rts

spin    ldb count+1
1       decb
        bne 1b
        jmp done
done    rts
count   fdb 0
"""

READERS = """
start   rts
saves   pshs a,b,x
        clra
        puls a,b,x,pc
peeks   pshs b
        lda ,s+
        rts
passes  pshs x
        puls u
        lda ,u
        rts
rare    cmpb #200
        bne 1f
        lda value
1       rts
patched lda #0
        rts
kills   clr value
        lda value
        rts
value   fcb 0
"""

OLD = """
start   rts
times   pshs x
        sta factor
        ldx #0
        tsta
        beq 2f
1       abx
        deca
        bne 1b
2       stx product
        tfr x,d
        ldu #product
        stu pointer
        puls x,pc
factor  fcb 0
product fdb 0
pointer fdb 0
"""

NEW = """
start   rts
times   sta factor
        mul
        std product
        ldu #product
        stu pointer
        rts
factor  fcb 0
product fdb 0
pointer fdb 0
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
        result = self.time(SAMPLE, "sum_to", "--sweep", "b=0..255", "--sweep", "x=-2..2:2")
        del result["registers"], result["unread"]
        self.assertEqual(result,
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

    def write(self, name, text):
        (self.dir / name).write_text(f" org $4000\n{text}")
        return name

    def test_the_direct_page_is_the_one_that_the_source_assumes(self):
        program = self.write("dp.asm", """ setdp $30
count equ $3000
work ldb count
 beq 2f
1 decb
 bne 1b
2 rts
""")
        result = self.time(program, "work", "--sweep", "count=0..255")
        self.assertEqual((result["min"], result["max"], result["registers"]["dp"]), (12, 1287, 0x30))
        self.assertEqual(self.time(program, "work", "--set", "dp=0x20")["registers"]["dp"], 0x20)

    def test_live_data(self):
        game = self.write("game.asm", GAME)
        self.assertEqual(self.time(game, "draw", "--at", "draw")["max"], 7 + 8 + 5)
        self.assertEqual(self.time(game, "draw", "--at", "draw", "--from-field", 30)["max"],
                         7 + 8 * 30 + 5)
        result = self.time(game, "spin", "--at", "quit", "--type", "Q")
        self.assertIn(result["registers"]["x"], range(10, 15))
        self.assertEqual(result["max"], 5 + 5 * result["registers"]["x"] + 4 + 5)
        self.assert_refused(["time", game, "spin", "--at", "quit"], "without reaching quit")

    def test_until_ends_a_routine_that_jumps(self):
        game = self.write("game.asm", GAME)
        result = self.time(game, "spin", "--until", "done", "--sweep", "count+1=1..3")
        self.assertEqual((result["min"], result["max"]), (5 + 5 + 4, 5 + 15 + 4))
        self.assertEqual(self.time(game, "draw", "--at", "draw", "--until", "back")["max"], 20)
        self.assertGreater(self.time(game, "back", "--at", "back", "--until", "back")["max"], 15000)
        self.assert_refused(["time", game, "spin", "--until", "quit"], "without reaching quit")

    def test_inputs_that_are_never_read(self):
        program = self.write("readers.asm", READERS)
        for routine, places, unread in [
                ("saves", "a b x", "a b x"), ("peeks", "a b", "a"), ("passes", "x u", "u"),
                ("rare", "value b a", "a"), ("patched", "patched+1", ""), ("kills", "value", "value")]:
            sweeps = [f"--sweep={place}=199..200" for place in places.split()]
            self.assertEqual(self.time(program, routine, *sweeps)["unread"], unread.split(), routine)
        for first, second in ("b=0..255", "value=0..99"), ("value=0..99", "b=0..255"):
            result = self.time(program, "rare", "--sweep", first, "--sweep", second, "--sweep",
                               "x=0..1")
            self.assertEqual(result["unread"], ["x"])
        self.assertIn("a was swept, but peeks never read it",
                      self.wyvern("time", program, "peeks", "--sweep", "a=0..1").stderr)

    def test_expected_values(self):
        call = ["time", self.write("new.asm", NEW), "times"]
        self.wyvern(*call, "--sweep", "a=0..255", "--sweep", "b=0..255:5", "--expect", "d=a*b",
                    "--expect", "product.w=a*b", "--expect", "[u].w=a*b", "--expect", "cc.z=0")
        self.wyvern(*call, "--set", "d=$FF01", "--expect", "factor=-1,0,255", "--expect", "b=-1")
        for expectation, phrase in [
                ("b=a*b", "with a=16, b is 0 ($00), but 256 was expected"),
                ("d=a*b+(a==9)", "with a=9, d is 144"), ("d=1/a", "divides by zero")]:
            output = self.wyvern(*call, "--sweep", "a=0..99", "--set", "b=16", "--expect",
                                 expectation, status=1).stdout
            self.assertIn(phrase, output)

    def against(self, new, *arguments, status=0):
        return json.loads(self.wyvern(
            "time", self.write("new.asm", new), "times", "--against", self.write("old.asm", OLD),
            "--json", *arguments, status=status).stdout)

    def test_versions_agree_though_their_variables_and_pushes_differ(self):
        result = self.against(NEW, "--sweep", "a=0..255:3", "--sweep", "b=0..255:7")
        self.assertEqual((result["same"], result["runs"], result["max"]), (True, 86 * 37, 36))
        self.assertEqual(result["old"]["max"] - result["old"]["min"], 8 * 255)
        self.assertEqual(self.against(NEW, "--random", 300)["runs"], 300)

    def test_reserved_space_that_has_moved(self):
        fill = "SCREEN equ $4400\ntimes {}\n ldx #buffer\n1 sta ,x+\n decb\n bne 1b\n std SCREEN\n" \
               " rts\nbuffer rmb 256\n"
        call = ["time", "new.asm", "times", "--against", self.write("old.asm", fill.format("nop")),
                "--random", 99]
        self.write("new.asm", fill.format(""))
        self.wyvern(*call)
        self.write("new.asm", fill.format("").replace("std SCREEN", "sta SCREEN\n sta SCREEN+1"))
        self.assertIn("$4401", self.wyvern(*call, status=1).stdout)

    def test_the_first_input_that_differs(self):
        sweep = ["--sweep", "a=0..255", "--set", "b=2"]
        for before, after, phrase, first in [
                ("std product", "stb product+1", "(product) is $00, but $01", 128),
                ("std product", "std product\n clra", "A is $00, but $01", 128),
                ("stu pointer", "stu pointer\n sta $600", "$0600 is", None),
                ("stu pointer", "stu pointer\n sta $FF20", "write 1 to I/O", 0),
                ("stu pointer", "leau 1,u\n stu pointer\n leau -1,u", "(pointer+1) is", 0)]:
            result = self.against(NEW.replace(before, after), *sweep, status=1)
            self.assertIn(phrase, result["difference"])
            self.assertIn(first, (None, result["input"]["a"]))

    def two_versions(self, old, new, *arguments, status, caller=""):
        files = [self.write(name, f" org $4000\nf {body}\n rts\nv fcb 0,0\nmain {caller}\n")
                 for name, body in (("new.asm", new), ("old.asm", old))]
        output = self.wyvern("time", files[0], "f", "--against", files[1], "--sweep", "a=0..255",
                             *arguments, status=status).stdout
        return " ".join(output.split())

    def test_a_store_of_what_was_there_by_chance(self):
        self.assertIn("(v) is written only in", self.two_versions("clr v", "nop", status=1))
        self.assertIn("(v+1) is not written in", self.two_versions("sta v", "std v", status=1))
        self.two_versions("clr v", "nop", "--ignore", "v:1", status=0)
        self.two_versions("ldb v\n stb v", "ldb v", status=0)
        self.two_versions("sta v", "cmpa v\n beq 1f\n sta v\n1", status=0)
        self.two_versions("clr v", "nop", "--sweep", "v=0..0", status=0)

    def test_flags_that_are_a_result(self):
        self.assertIn("CC is", self.two_versions("cmpa #10", "cmpa #11", status=1))
        self.two_versions("cmpa #10", "cmpa #11", "--registers", "a", status=0)
        self.two_versions("orcc #1", "nop", status=1)
        self.two_versions("cmpa #10\n bne 1f\n1", "nop", status=0)
        for branch, status in ("bcs", 1), ("beq", 0):
            self.two_versions("adda #1", "inca", status=status,
                              caller=f"bsr f\n leau 1,u\n {branch} main")

    def test_the_user_names_what_matters(self):
        spoils = NEW.replace("mul", "mul\n ldx #5\n stx $600")
        self.against(spoils, "--random", 50, "--ignore", "0x600:2", status=1)
        self.against(spoils, "--random", 50, "--registers", "d,u", status=1)
        self.against(spoils, "--random", 50, "--registers", "d,u", "--ignore", "0x600:2")
        self.assertIn("CC is", self.against(NEW, "--random", 50, "--registers", "cc.c",
                                            status=1)["difference"])

    def test_random_inputs_follow_the_seed(self):
        def mean(seed):
            return self.time(SAMPLE, "sum_to", "--sweep", "b=0..255", "--random", 999, "--seed",
                             seed)["mean"]
        self.assertEqual(mean(1), mean(1))
        self.assertNotEqual(mean(1), mean(2))
        self.assertAlmostEqual(mean(1), 10 + 22 * 127.5, delta=200)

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
