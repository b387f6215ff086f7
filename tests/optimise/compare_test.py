"""`wyvern compare`."""

import json
import struct
import unittest

from harness import DATA, WyvernTest

PLAIN, BY_HAND, WRONG = (DATA / "advice" / f"{name}.asm" for name in ("plain", "by-hand", "wrong"))

# A game that shows what it has seen. WORK is in units of 8 cycles, and a field has 17,784.
GAME = """
        org $4000
start   {start}
        lda $FF02
frame   {wait}
        ldx #{work}
1       leax -1,x
        bne 1b
        {play}
        inc $400
        jmp frame
count   fcb 0
{rest}
"""
WAIT = "lda $FF03\n bpl frame\n lda $FF02"
KEYS = "clr $FF02\n ldb $FF00\n addb $401\n stb $401"
TICKING = {"start": "ldx #tick\n stx $10D\n lda #$35\n sta $FF03\n andcc #$EF", "wait": "sync",
           "rest": "tick inc count\n lda $FF02\n rti"}
TAPS = "".join(f"{field} tap a\n" for field in range(7, 200, 11))


class Compare(WyvernTest):
    def game(self, name, **parts):
        usual = {"start": "orcc #$50", "wait": WAIT, "work": 100, "play": "nop", "rest": ""}
        (self.dir / name).write_text(GAME.format(**{**usual, **parts}))
        return name

    def compare(self, *arguments, status=0):
        result = json.loads(self.wyvern("compare", *arguments, "--json", status=status).stdout)
        self.assertEqual(result["same"], status == 0)
        return result

    def play(self, old, new, *arguments, status=0, script=TAPS):
        (self.dir / "play.txt").write_text(script)
        return self.compare(self.game("old.asm", **old), self.game("new.asm", **new), "--frames",
                            220, "--input", "play.txt", *arguments, status=status)

    def test_a_faster_build_passes(self):
        result = self.compare(PLAIN, BY_HAND, "--at", "frame", "--frames", 1000)
        self.assertEqual((result["arrivals"], result["address"]), (800, None))
        self.assertAlmostEqual(result["busy"]["old"], 11137.5, places=1)
        self.assertAlmostEqual(result["busy"]["new"], 9570.7, places=1)
        self.assertRegex(self.wyvern("compare", PLAIN, BY_HAND).stdout, r"mean frame .* 14\.1%")

    def test_a_wrong_build_is_stopped(self):
        for at in (), ("--at", "frame"):
            result = self.compare(PLAIN, WRONG, *at, "--picture", "both.png", status=1)
            self.assertEqual((result["arrivals"], result["address"], result["values"]),
                             (208, 0x070E, {"old": 0xC0, "new": 0}))
        for build, path, text in ("old", PLAIN, "STA     ,X"), ("new", WRONG, "CLR     ,X"):
            self.assertIn(text, path.read_text().splitlines()[result["writers"][build]["line"] - 1])
        size = struct.unpack_from(">II", (self.dir / "both.png").read_bytes(), 16)
        self.assertEqual(size, (1568, 400))

    def test_other_memory(self):
        self.compare(PLAIN, WRONG, "--memory", "COUNT:2")
        self.compare(PLAIN, WRONG, "--memory", "COUNT:2", "--memory", "screen", status=1)
        self.assertIn(self.compare(PLAIN, WRONG, "--memory", "0x3000:4", status=1)["address"],
                      (0x3000, 0x3001))
        moved = self.play({"play": "inc count"}, {"play": "nop\n dec count"}, "--memory", "count:1",
                          status=1)
        self.assertEqual(moved["addresses"]["new"], moved["addresses"]["old"] + 1)

    def test_the_display_mode_counts(self):
        for play in "lda #8\n sta $FF22", "sta $FFC5":
            self.assertEqual(self.play({}, {"play": play}, status=1)["in"], "mode")

    def test_input_follows_the_frames_of_a_build_twice_as_fast(self):
        slow = {"work": 3000, "wait": WAIT + "\nlap", "play": KEYS + "\n lda $FF02"}
        for at in (), ("--at", "lap"):
            result = self.play(slow, {**slow, "work": 100}, *at)
            self.assertAlmostEqual(result["fields"]["new"], 110, delta=3)
            self.assertFalse(result["held_in_step"] or result["input_at_arrivals"])

    def test_input_reaches_both_builds(self):
        deaf = {"play": KEYS.replace("ldb $FF00", "ldb #$FF")}
        self.play({"play": KEYS}, deaf, script="")
        result = self.play({"play": KEYS}, deaf, status=1, script="50 tap a")
        self.assertEqual(result["address"], 0x401)

    def test_a_seed_from_the_wait_for_a_key(self):
        title = "orcc #$50\n clr $FF02\n2 inc $402\n {}\n ldb $FF00\n incb\n beq 2b"
        result = self.play({"start": title.format("mul")}, {"start": title.format("")})
        self.assertGreater(result["arrivals"], 200)

    def test_a_joystick(self):
        stick = {"work": 3000, "wait": WAIT + "\nlap", "play": "jsr [$A00A]\n ldb $15A\n stb $401\n"
                 " lda $FF02"}
        script = "".join(f"{field} joystick right {field % 64} 32\n" for field in range(200))
        self.play(stick, {**stick, "work": 50}, script=script)

    def test_builds_that_read_the_keys_differently(self):
        twice = {"work": 3000, "wait": WAIT + "\nlap",
                 "play": "lda $FF00\n ldx #2500\n2 leax -1,x\n bne 2b\n " + KEYS}
        result = self.play(twice, {**twice, "work": 100, "play": KEYS}, "--at", "lap")
        self.assertTrue(result["input_at_arrivals"])

    def test_a_program_that_reads_the_field_counter(self):
        timed = {**TICKING, "wait": "sync\n ldb count\n stb $401", "work": 3000}
        result = self.play(timed, {**timed, "work": 100})
        self.assertTrue(result["held_in_step"])
        self.assertAlmostEqual(result["arrivals"], 110, delta=2)
        self.assertAlmostEqual(result["busy"]["old"] - result["busy"]["new"], 8 * 2900, delta=100)

        late = "lda $400\n cmpa #200\n bne 2f\n inc $402\n2"
        self.assertEqual(self.play(timed, {**timed, "work": 100, "play": late}, "--frames", 500,
                                   status=1)["address"], 0x402)

    def test_a_game_that_never_waits(self):
        result = self.play({"wait": "nop", "work": 2000}, {"wait": "nop", "work": 1500})
        self.assertEqual(result["at"], "frame")
        self.assertEqual(result["busy"]["old"] - result["busy"]["new"], 8 * 500)

    def test_a_main_loop_that_turns_many_times_in_a_field(self):
        quick = {"wait": "nop", "play": "ldb #9\nrow bsr put\n decb\n bne row", "rest": "put rts"}
        self.assertEqual(self.play(quick, {**quick, "work": 50})["at"], "frame")
        self.play(quick, {**quick, "rest": "put inc $401\n rts"}, status=1)

    def test_the_main_loop_comes_before_what_it_calls(self):
        calls = {"wait": "nop", "work": 5000, "play": "bsr put\n bsr put",
                 "rest": "put nop\np2 nop\np3 rts"}
        once = {**calls, "play": "bsr put"}
        self.assertEqual(self.play(calls, once)["at"], "frame")

    def test_symbols_for_each_build(self):
        for name, start in ("old", "nop"), ("new", "orcc #$50"):
            self.wyvern("asm", self.game("game.asm", start=start), "-f", "decb",
                        "-o", f"{name}.bin", "--listing", f"names-of-{name}.txt")
        call = ["compare", "old.bin", "new.bin", "--at", "frame", "--memory", "count:1",
                "--symbols", "names-of-old.txt"]
        self.assertIn("twice", self.wyvern(*call, status=2).stderr)
        self.wyvern(*call, "--symbols", "names-of-new.txt")

    def test_fields_after_the_last_arrival_are_owned_up_to(self):
        game = self.game("game.asm", start="inc $400\ndone nop\n bra *")
        self.assertIn("The 500 fields after",
                      self.wyvern("compare", game, game, "--at", "done").stdout)
        game = self.game("game.asm")
        self.assertNotIn("fields after", self.wyvern("compare", game, game).stdout)

    def test_arrivals_before_the_work_show_nothing(self):
        game = self.game("game.asm", start="ldb #9\nset_up stb $401\n decb\n bne set_up\nready")
        for at, *more in (["start"], ["start", "--frames", 20], ["start", "--memory", "count:1"],
                          ["set_up"], ["ready"], ["ready", "--memory", "0x400:1"]):
            result = self.compare(game, game, "--at", at, *more, status=1)
            self.assertEqual(result["verdict"], "only-at-start")
        once = self.game("once.asm", start="inc $400\n rts")
        self.compare(once, once, "--at", "start")

    def test_an_interrupt_is_not_taken_for_the_frame(self):
        busy = {**TICKING, "wait": "nop", "work": 5000, "rest": "tick inc count\nt2 nop\nt3 nop\n"
                "t4 lda $FF02\n rti"}
        self.assertEqual(self.play(busy, {**busy, "work": 4000})["at"], "frame")

    def test_a_faster_build_that_gets_as_far_as_another_wait(self):
        ending = {"work": 8000, "play": "lda $FF02\n inc count\n lda count\n cmpa #70\n beq over",
                  "rest": "over lda $FF03\n bpl over\n lda $FF02\n ldx #99\n1 stx $410\n"
                  " leax -1,x\n bne 1b\n bra over"}
        self.assertAlmostEqual(self.play(ending, {**ending, "work": 100})["arrivals"], 55, delta=2)

    def test_a_build_that_lost_its_wait_runs_faster(self):
        (self.dir / "loose.asm").write_text(PLAIN.read_text().replace("LDA     $FF02", "NOP"))
        self.assertIn("runs faster", self.wyvern("compare", PLAIN, "loose.asm").stdout)

    def test_a_program_that_only_returns(self):
        once = {"start": "lda #1\n sta $400\n rts"}
        self.assertEqual(self.play(once, {"start": "nop\n " + once["start"]})["arrivals"], 0)
        self.play(once, {"start": "clr $400\n rts"}, status=1)

    def test_what_cannot_be_told_is_not_the_same(self):
        def then(action):
            return {"play": f"lda $400\n cmpa #150\n bne 2f\n {action}\n2", "wait": WAIT + "\nlap"}
        usual, idle = then("nop"), {"start": "bra *", "wait": WAIT + "\nlap"}
        for old, new, at, verdict in [
                (usual, then("fcb $14"), "lap", "crashed"),
                (then("fcb $14"), then("fcb $14"), "lap", "crashed"),
                (usual, then("bra *"), "lap", "uneven"),
                (then("bra *"), usual, "lap", "uneven"),
                (usual, then("rts"), "lap", "uneven"),
                (then("rts"), usual, "lap", "uneven"),
                (usual, idle, "lap", "uneven"),
                (idle, idle, "lap", "no-arrival"),
                (idle, idle, None, "no-game-frame"),
                (then("bra *"), then("clr $401\n bra *"), "lap", "lost-track")]:
            with self.subTest(old=old, new=new):
                result = self.play(old, new, *(("--at", at) if at else ()), status=1)
                self.assertEqual(result["verdict"], verdict)

    def test_the_files_of_run_are_of_the_new_build(self):
        self.wyvern("compare", PLAIN, WRONG, "--dump", "0x70E:1=byte", "--screenshot", "new.png",
                    "--video", "new.gif", status=1)
        self.assertEqual((self.dir / "byte").read_bytes(), b"\0")
        self.assertTrue((self.dir / "new.gif").exists() and (self.dir / "new.png").exists())

    def test_mistakes(self):
        for arguments, phrase, status in [
                (["--at", "nowhere"], "'nowhere'", 1), (["--memory", "0x400"], "ADDR:LEN", 2),
                (["--memory", "0xFFFF:2"], "from 1 to 1", 1), (["--picture", "a.txt"], ".png", 1)]:
            result = self.wyvern("compare", PLAIN, WRONG, *arguments, status=status)
            self.assertIn(phrase, result.stderr)


if __name__ == "__main__":
    unittest.main()
