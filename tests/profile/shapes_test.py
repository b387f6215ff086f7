"""Awkward stacks and loops, each with source and with no symbols. Cycles are the data sheet's."""

import unittest

from profile_case import ProfileTest, by_name


def work(turns):
    """Takes 2 + 12 * turns cycles."""
    return f" ldb #{turns}\n1 inc $600\n decb\n bne 1b\n"


def lines(text):
    """From "label: instruction; instruction; W10", in which W10 is work(10)."""
    source = ""
    for statement in text.split(";"):
        label, _, code = statement.strip().rpartition(":")
        code = code.strip()
        source += label + "\n" if label else ""
        source += work(int(code[1:])) if code.startswith("W") else f" {code}\n"
    return source


class ShapeTest(ProfileTest):
    def profiles(self, text, *options):
        """The profile with source, and that of the bare binary under the source's names."""
        program = self.source(lines("start: orcc #$50; " + text))
        named = self.profile(program, "--frames", 20, *options)
        self.wyvern("asm", program, "--format", "decb", "-o", "bare.bin")
        bare = self.profile("bare.bin", "--frames", 20, *options)
        names = {row["address"]: row["name"] for row in named["routines"]}
        for row in bare["routines"]:
            row["name"] = names.get(row["address"], row["name"])
        return named, bare

    def check(self, text, **costs):
        for profile in self.profiles(text):
            rows = by_name(profile)
            self.assertEqual({name: rows[name]["max"] for name in costs}, costs)
            for name in costs:
                entries = rows[name]["calls"] + rows[name]["jumps"]
                self.assertLessEqual(rows[name]["inclusive"], entries * costs[name], name)


class Stacks(ShapeTest):
    TASKS = 4

    def tasks(self, gap, frame, switch, switcher):
        """Each task calls its job, which switches. `frame` is the size of a task's saved state."""
        text = "lda #$7E; sta $106; ldx #switch; stx $107"
        for i in range(self.TASKS):
            top = 0x3000 + gap * i
            text += (f"; lda #$D0; sta {top - frame}; ldx #task{i}; stx {top - 2}"
                     f"; ldx #{top - frame}; stx table+{2 * i}")
        text += "; lds table; " + ("rts" if frame == 2 else "rti")
        for i in range(self.TASKS):
            text += f"; task{i}: jsr job{i}; bra task{i}; job{i}: W{10 * i + 1}; {switch}; rts"
        return (f"{text}; switch: ldx #table; ldb turn; sts b,x; {switcher}; addb #2; andb #7"
                "; stb turn; lds b,x; " + ("rts" if frame == 2 else "rti")
                + "; leaf: rts; turn: fcb 0; table: rmb 8")

    def jobs(self, switching):
        switching += 3 + 5 + 7 + 2 + 2 + 5 + 7
        return {f"job{i}": 2 + 12 * (10 * i + 1) + switching + 5 for i in range(self.TASKS)}

    def test_small_stacks_side_by_side(self):
        for gap in (-32, -16, 16, 32):
            with self.subTest(gap):
                self.check(self.tasks(gap, 2, "jsr switch", "nop"), **self.jobs(8 + 2 + 5))

    def test_small_stacks_and_a_kernel_with_its_own(self):
        for gap in (-32, -24, 24, 32):
            with self.subTest(gap):
                self.check(self.tasks(gap, 12, "swi", "lds #$3800; jsr leaf"),
                           **self.jobs(19 + 4 + 4 + 13 + 15))

    def test_a_task_with_no_name_is_a_routine(self):
        for profile in self.profiles(self.tasks(64, 2, "jsr switch", "nop")):
            rows = by_name(profile)
            self.assertEqual(rows["task1"]["self"] // 11, rows["job1"]["calls"] - 1)
            self.assertLess(rows["start"]["self"], 200)

    def test_inline_text_that_is_printed_by_calls(self):
        say = "; say: puls x; 2: lda ,x+; beq 3f; jsr put; bra 2b; 3: jmp ,x; put: W5; rts"
        cost = 7 + 3 * (6 + 3 + 8 + 67 + 3) + 6 + 3 + 3
        self.check("main: jsr say; fcb 1,2,3,0; W50; bra main" + say, say=cost, put=67)
        self.check("main: jsr entry; fcb 1,2,3,0; W50; bra main; entry: jmp say" + say,
                   entry=4 + cost)

    def test_inline_arguments_within_inline_arguments(self):
        self.check("main: jsr outer; fcb 1; bra main; inner: puls x; jmp 1,x"
                   "; outer: puls y; jsr inner; fcb 1; W10; jmp 1,y",
                   inner=7 + 4, outer=7 + 8 + 11 + 122 + 4)

    def test_a_routine_that_resets_the_stack_half_way(self):
        self.check("lds #$3000; main: W50; jsr outer; bra main; outer: jsr die; rts"
                   "; die: W10; lds #$3000; jsr leaf; W10; jmp main; leaf: rts",
                   die=122 + 4 + 13 + 122 + 4, outer=8 + 122 + 4)

    def test_pulling_data_from_just_above_the_stack(self):
        self.check("lds #$3000; main: jsr outer; bra main; outer: jsr blast; rts"
                   "; blast: sts saved; lds #$3000; puls x,y,u; W30; lds saved; rts; saved: fdb 0",
                   blast=7 + 4 + 11 + 362 + 7 + 5, outer=8 + 396 + 5)


class Overlays(ShapeTest):
    def setUp(self):
        super().setUp()
        self.program = self.source(lines(
            "start: orcc #$50; main: ldx #image1; bsr copy; jsr small; ldx #image2; bsr copy"
            "; jsr large; bra main"
            "; copy: ldu #$5000; ldb #16; 2: lda ,x+; sta ,u+; decb; bne 2b; rts"
            "; image1: phase $5000; small: W10; rts; dephase"
            "; image2: phase $5000; large: W100; rts; dephase"))

    def test_laps_are_of_their_own_label(self):
        turn = 2 * (3 + 7 + 3 + 2 + 16 * 17 + 5 + 8) + 127 + 1207 + 3
        for laps in self.profile(self.program, "--laps", "small", "--laps", "large")["laps"]:
            self.assertEqual((laps["busy"]["min"], laps["busy"]["max"]), (turn, turn))

    def test_from_one_to_the_other(self):
        profile = self.profile(self.program, "--start", "large", "--stop", "small")
        self.assertEqual(profile["cycles"], 1207 + 3 + 300)

    def test_only_one_is_idle(self):
        rows = by_name(self.profile(self.program, "--idle", "small", "--budget", "large=1207"))
        self.assertEqual((rows["small"]["waiting"], rows["large"]["waiting"]),
                         (rows["small"]["self"], 0))


class Loops(ShapeTest):
    def check_use(self, text, use):
        for profile in self.profiles(text + "; flag: fdb 0,0"):
            spent = {"waiting": profile["waiting"], "delay": profile["delay"]}
            spent["work"] = profile["cycles"] - sum(spent.values())
            self.assertGreater(spent[use], 0.9 * profile["cycles"], text)

    def test_a_delay_may_be_padded(self):
        for padding in ("mul", "pshs d; puls d"):
            self.check_use(f"main: ldx #999; 2: {padding}; leax -1,x; bne 2b; inc $600; bra main",
                           "delay")

    def test_a_product_that_is_used_is_work(self):
        self.check_use("main: ldx #999; 2: lda #3; mul; leax -1,x; bne 2b; stb $600; bra main",
                       "work")

    def test_polling_with_a_compilers_temporaries(self):
        self.check_use("main: lda $FF02; 2: ldd #$80; pshs b; ldb $FF03; andb ,s+; tstb; lbne 3f"
                       "; lbra 2b; 3: W9; bra main", "waiting")

    def test_a_main_loop_that_branches_over_its_work(self):
        text = "main: tst $FF03; bpl 2f; lda $FF02; jsr draw; 2: bra main; draw: W50; rts"
        self.check_use(text, "waiting")
        for profile in self.profiles(text):
            self.assertEqual(profile["game_frames"]["fields"], 1)
            self.assertEqual(by_name(profile)["draw"]["waiting"], 0)

    def test_work_beyond_a_routines_first_return(self):
        self.check_use("main: jsr update; tst flag; beq main; rts"
                       "; update: tst flag+1; beq 2f; rts; 2: W100; rts", "work")

    def test_a_state_machine_whose_first_state_does_nothing(self):
        self.check_use("inc flag; ldx #rest; bsr play; clr flag; ldx #busy; play: stx flag+2"
                       "; main: jsr [flag+2]; tst flag; beq main; rts"
                       "; rest: rts; busy: W100; rts", "work")

    def test_a_main_loop_has_its_own_row_after_a_title_screen(self):
        program = self.source(lines(
            "start: orcc #$50; title: W5; clra; bne title; setup: nop"
            "; play: jsr leaf; jsr leaf; jsr leaf; W50; bra play; leaf: rts"))
        self.assertIn("Look at play first", self.text(program, "--frames", 20))


if __name__ == "__main__":
    unittest.main()
