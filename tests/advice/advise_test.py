"""wyvern advise, as a user runs it."""

import json
import re
import shutil
import textwrap
import unittest

from harness import DATA, WyvernTest
from random_programs import LATE, random_program

GAME = """\
screen  equ     $0400
count   equ     $05FF
        org     $4000
start   orcc    #$50
        clr     count
frame   tst     $FF03
        bpl     frame
        tst     $FF02
        inc     count
        jsr     >work
        ldd     #1
        ldx     #2
        ldy     #3
        ldu     #4
        andcc   #$D0
        bra     frame
{}
        end     start
"""


def game(work):
    """A game that calls `work` once a frame, and then uses no register."""
    return GAME.format(textwrap.dedent(work).strip("\n"))


class AdviseTest(WyvernTest):
    def advise(self, source, *options, frames=20, may_differ=False):
        """The report and the new source. The analysis alone must have been right."""
        (self.dir / "game.asm").write_bytes(source.encode())
        report = json.loads(self.wyvern("advise", "game.asm", "--apply", "fast.asm", "--json",
                                        "--frames", frames, "-m", "dragon32", *options).stdout)
        if not may_differ:
            for saving in report["savings"]:
                self.assertNotRegex(saving["reason"] or "", "^with it")
        self.assertEqual((self.dir / "game.asm").read_bytes(), source.encode())
        return report, (self.dir / "fast.asm").read_bytes().decode()

    def dump(self, name, memory, frames):
        self.wyvern("run", name, "--headless", "-m", "dragon32", "--frames", frames,
                    "--dump", f"{memory}=dump")
        return (self.dir / "dump").read_bytes()

    def busy(self, name, label):
        text = self.wyvern("profile", name, "-m", "dragon32", "--laps", label, "--frames", 1000)
        return float(re.search(r"^busy +\d+ +([\d.]+)", text.stdout, re.M).group(1))

    def reason_at(self, report, source, text):
        line = next(n for n, each in enumerate(source.splitlines(), 1) if text in each)
        return " ".join(each["reason"] for each in report["savings"]
                        if each["reason"] and any(c["line"] == line for c in each["changes"]))


class WholeGames(AdviseTest):
    def test_saucer_patrol_ends_up_faster_than_by_hand(self):
        source = (DATA / "advice" / "plain.asm").read_text()
        report, fast = self.advise(source, frames=500)
        self.assertLess(self.busy("fast.asm", "frame"), 9570.7)
        self.assertEqual(self.dump("fast.asm", "0x3000:4", 1000), bytes.fromhex("3F270320"))
        for text, reason in [("LDA     $FF02", "I/O"), ("DS_3    LDA", "patches"),
                             ("Icon    PSHS", "return address"), ("MoveTab LBRA", "fixed size")]:
            self.assertIn(reason, self.reason_at(report, source, text))
        for kept in ["HitTest LDA     ShotY\n        CMPA    #0", "CMPD    #650",
                     "; columns from the middle\n        LEAX    B,X", "Locate  PSHS    B"]:
            self.assertIn(kept, fast)
        self.assertEqual(re.findall(";.*", fast), re.findall(";.*", source))

        safe = [each for each in report["savings"] if each["safety"] == "safe"]
        self.assertEqual(safe, sorted(safe, key=lambda each: -each["cycles"]))
        self.assertAlmostEqual(sum(each["cycles"] for each in safe),
                               report["busy"]["old"] - report["busy"]["new"], delta=10)
        hints = {each["kind"]: each for each in report["savings"][::-1] if each["safety"] == "hint"}
        self.assertEqual(set(hints), {"direct-page", "unroll", "inline", "sprite"})
        self.assertIn("Rows", hints["direct-page"]["summary"])
        self.assertIn("DR_1", source.splitlines()[hints["sprite"]["line"] - 1])

    def test_bricks_is_right_in_frames_that_the_advice_never_saw(self):
        source = (DATA / "advice" / "bricks.asm").read_text()
        _, fast = self.advise(source, frames=300)
        self.assertLess(self.busy("fast.asm", "main"), 0.8 * self.busy("game.asm", "main"))
        self.assertEqual(self.dump("fast.asm", "0x3000:4", 800),
                         self.dump("game.asm", "0x3000:4", 800))
        for first, last in [("bp1\t", "\tpuls"), ("pa1\t", "\tpuls"), ("bar\t", "check\t"),
                            ("\tbne\tsc1", "\tstb\tSCREEN")]:
            start = source.index("\n" + first)
            self.assertIn(source[start:source.index("\n" + last, start)], fast)

    def test_random_programs_are_right_on_paths_that_the_advice_never_saw(self):
        savings = 0
        for seed in range(40):
            with self.subTest(seed=seed):
                report, _ = self.advise(random_program(seed), frames=LATE - 4)
                self.assertEqual(self.dump("fast.asm", "0x400:512", 2 * LATE),
                                 self.dump("game.asm", "0x400:512", 2 * LATE))
                savings += sum(each["safety"] == "safe" for each in report["savings"])
        self.assertGreater(savings, 400)


class Traps(AdviseTest):
    def assert_kept(self, work, *texts, reason=None, frames=20):
        source = game(work)
        report, fast = self.advise(source, frames=frames)
        for text in texts:
            self.assertIn(text, source)
            self.assertIn(text, fast)
        if reason:
            self.assertIn(reason, self.reason_at(report, source, texts[0]))
        return fast

    def test_the_same_lines_are_rewritten_where_nothing_is_in_the_way(self):
        _, fast = self.advise(game("""
            work    pshs    b,y
                    ldy     #5
                    lda     count
                    cmpa    #0
                    lbeq    skip
                    sty     screen
            skip    puls    b,y
                    rts
            """))
        self.assertIn("work\n        ldy     #5\n        lda     count\n        beq     skip", fast)

    def test_a_register_that_only_unrun_code_reads(self):
        self.assert_kept("""
            work    ldb     count
                    bsr     other
                    tst     count
                    bpl     done
                    stb     screen
            done    rts
            other   pshs    b
                    incb
                    stb     screen+1
                    puls    b,pc
            """, "pshs    b", "ldb     count")

    def test_unknown_code_may_read_any_register_but_a_reset_reads_none(self):
        work = """
            work    bsr     other
                    tst     count
                    bpl     done
                    jmp     $9000
            done    rts
            other   pshs    y
                    ldy     count-1
                    sty     screen
                    puls    y,pc
            """
        self.assert_kept(work, "pshs    y")
        self.assertNotIn("pshs", self.advise(game(work.replace("$9000", "[$FFFE]")))[1])

    def test_an_operand_that_only_unrun_code_patches(self):
        self.assert_kept("""
            work    lda     count
                    bpl     pair
                    sta     pair+1
            pair    lda     #0
                    ldb     #1
                    std     screen
                    rts
            """, "pair    lda     #0")

    def test_a_branch_counted_in_bytes(self):
        self.assert_kept("""
            work    lda     count
                    bmi     *+8
                    lda     screen
                    tsta
                    beq     done
                    inc     screen
            done    rts
            """, "tsta", reason="counted in bytes")

    def test_entries_of_a_fixed_size_that_are_no_jumps(self):
        self.assert_kept("""
            work    ldb     count
                    andb    #$80
                    lsrb
                    lsrb
                    lsrb
                    lsrb
                    ldx     #table
                    jmp     b,x
            table   lda     #1
                    ldb     #2
                    std     screen
                    rts
                    inc     screen
                    rts
            """, "table   lda     #1")

    def test_a_routine_that_returns_past_an_instruction(self):
        self.assert_kept("""
            work    bsr     maybe
                    lbra    plain
                    inc     screen
            plain   inc     screen+1
                    rts
            maybe   tst     count
                    bpl     back
                    ldx     ,s
                    leax    3,x
                    stx     ,s
            back    rts
            """, "lbra    plain", reason="return address")

    def test_a_routine_that_returns_for_its_caller_too(self):
        fast = self.assert_kept("""
            work    pshs    y
                    ldb     count
                    bsr     outer
                    stb     screen+1
                    puls    y,pc
            outer   pshs    b
                    incb
                    stb     screen
                    puls    b
                    bsr     inner
                    ldb     #7
                    bsr     inner
                    rts
            inner   tst     count
                    bpl     back
                    leas    2,s
            back    rts
            """, "outer   pshs    b", "bsr     inner\n        rts")
        self.assertNotIn("pshs    y", fast)

    def test_a_callee_with_arguments_on_the_stack_is_no_tail_call(self):
        self.assert_kept("""
            work    ldb     count
                    pshs    b
                    bsr     outer
                    puls    b,pc
            outer   bsr     inner
                    rts
            inner   lda     4,s
                    sta     screen
                    rts
            """, "outer   bsr     inner", "pshs    b")

    def test_io_through_a_pointer(self):
        self.assert_kept("""
            work    ldx     port
                    clr     ,x
                    clr     1,x
                    stx     screen
                    rts
            port    fdb     $FFC0
            """, "clr     ,x", reason="I/O")

    def test_byte_loops_go_by_words_only_if_their_turns_are_always_even(self):
        room = "work    lda     count\n" + "        cmpa    #0\n" * 6
        fill = "{}\nloop    sta     ,x+\n        {}\n        bne     loop\n        rts\n"
        copy = fill.replace("sta     ,x+", "lda     ,y+\n        sta     ,x+")
        both = " inc screen+70\n ldx #screen\n ldy #screen+64\n"
        for widens, loop, before, count in [
                (True, fill, " ldx #screen", "cmpx #screen+32"),
                (False, fill, " ldx #screen", "cmpx #screen+31"),
                (False, fill, " ldx #screen\n bpl loop\n leax 1,x", "cmpx #screen+32"),
                (True, copy, both + " ldb #32", "decb"),
                (True, copy, both + "n equ 10\n ldb #n+2", "decb"),
                (False, copy, both + " ldb #33", "decb"),
                (False, copy, both + " tsta\n bpl size\n sta size+1\nsize ldb #32", "decb"),
                (False, copy, both + " ldb #32\n stb screen+99", "decb"),
                (False, fill.replace("sta", "stb"), " ldx #screen\n ldb #32", "decb")]:
            with self.subTest(before=before, count=count):
                report, fast = self.advise(game(room + loop.format(before, count)))
                self.assertEqual(",x++" in fast, widens, fast)
                self.assertEqual(self.dump("fast.asm", "0x400:128", 200),
                                 self.dump("game.asm", "0x400:128", 200))

    def test_a_copy_that_fills_by_overlapping(self):
        self.assert_kept("""
            work    ldx     #screen
                    leay    1,x
                    inc     ,x
            copy    lda     ,x+
                    sta     ,y+
                    lda     ,x+
                    sta     ,y+
                    cmpx    #screen+8
                    bne     copy
                    rts
            """, "copy    lda     ,x+\n        sta     ,y+\n        lda     ,x+")

    def test_a_delay_and_the_loop_that_repeats_it(self):
        self.assert_kept("""
            work    inc     screen
                    ldb     #4
            outer   lbsr    delay
                    decb
                    cmpb    #0
                    bne     outer
                    rts
            delay   ldx     #20
            inner   leax    -1,x
                    cmpx    #0
                    bne     inner
                    rts
            """, "cmpx    #0", "cmpb    #0", "lbsr    delay", reason="delay")

    def test_a_routine_that_an_unrun_sound_also_calls(self):
        self.assert_kept("""
            work    bsr     noise
                    sta     screen
                    ldb     count
                    bpl     done
            tone    bsr     noise
                    sta     $FF20
                    decb
                    bne     tone
            done    rts
            noise   lda     screen+1
                    adda    #77
                    sta     screen+1
                    lda     screen+1
                    rts
            """, "sta     screen+1\n        lda     screen+1")

    def test_work_between_two_halves_of_a_wave_but_not_before_a_click(self):
        work = """
            work    sta     $FF20
                    lda     screen
                    ldb     screen+1
                    addd    #1
                    std     screen
                    sta     $FF20
                    rts
            """
        self.assert_kept(work, "ldb     screen+1", reason="times a sound")
        self.assertNotIn("ldb", self.advise(game(work.replace("sta     $FF20", "nop", 1)))[1])

    def test_a_register_that_belongs_to_an_interrupt_handler(self):
        source = game("""
            work    ldx     #handler
                    stx     $0110
                    ldx     #screen
                    ldd     count-1
            again   clr     ,x
                    clr     1,x
                    leax    32,x
                    cmpx    #screen+128
                    bne     again
                    std     screen+4
                    rts
            handler leau    1,u
                    stu     $0520
                    rti
            """)
        self.assertIn("sty     ,x", self.advise(source)[1])
        self.assertIn("stu     ,x", self.advise(source.replace("leau    1,u", "ldu     #1"))[1])

    def test_data_that_is_named_by_number_stays_where_it_is(self):
        source = game("""
            work    lda     count
                    cmpa    #0
                    lbpl    done
                    lda     $4035
                    sta     screen
            done    rts
                    fcb     1,2,3,4,5,6,7,8
            """)
        _, fast = self.advise(source)
        self.assertNotIn("cmpa", fast)
        self.assertEqual(self.dump("fast.asm", "0x400:1", 140),
                         self.dump("game.asm", "0x400:1", 140))

    def test_a_program_that_runs_anywhere_stays_so(self):
        source = game("""
            work    leax    text,pcr
                    stx     screen+2
                    lda     ,x
                    sta     screen
                    rts
            text    fcb     1
            """).replace("jsr     >work", "lbsr    work").replace("stx     screen+2", "inc     ,x")
        report, _ = self.advise(source)
        self.assertIn("any address", self.reason_at(report, source, "text,pcr"))

    def test_what_only_playing_can_show_is_left_out(self):
        source = game("""
            work    ldx     #done
                    stx     screen+4
                    tst     count
                    lbeq    done
                    inc     screen
            done    rts
            """).replace("jsr     >work", "bsr     work")
        report, fast = self.advise(source, may_differ=True)
        self.assertIn("$0405 differs in frame", self.reason_at(report, source, "lbeq"))
        self.assertIn("lda     count\n        lbeq", fast)

    def test_a_program_that_minds_being_moved_is_padded(self):
        _, fast = self.advise(game(SLOW.replace("done    rts", """done    ldx     #last
            stx     screen+4
            rts
    last    fcb     0""")))
        self.assertIn("ldd     screen", fast)
        self.assertRegex(fast, r"rts\n +zmb +5 ;")


SLOW = """
    work    lda     count   ; how far
            cmpa    #0      is it the first?
            beq     done
            lda     screen
            ldb     screen+1
            addd    #1
            std     screen
    done    rts
    """


class Files(AdviseTest):
    def test_each_saving_is_a_line_that_editors_jump_to(self):
        (self.dir / "game.asm").write_text(game(SLOW))
        self.assertIn("game.asm:20: saves 4.0 cycles a frame and 3 bytes: "
                      "move two bytes as one word [byte-pair]\n"
                      "     20 -         lda     screen\n"
                      "     21 -         ldb     screen+1\n"
                      "     20 +         ldd     screen\n",
                      self.wyvern("advise", "game.asm").stdout)
        self.assertEqual([each.name for each in self.dir.iterdir()], ["game.asm"])

    def test_a_comment_outlives_its_instruction(self):
        _, fast = self.advise(game(SLOW))
        self.assertIn("count   ; how far\n                        ; is it the first?\n", fast)

    def test_a_comment_moves_with_its_instruction(self):
        _, fast = self.advise(game("""
            work    ldx     #screen
                    ldb     #7      ; rows
            row     ldu     #$55    ; stripes
                    stu     ,x
                    leax    -32,x
                    decb
                    bne     row
                    rts
            """))
        self.assertIn("#7      ; rows\n        ldu     #$55    ; stripes\n", fast)
        self.assertEqual(fast.count("stripes"), 1)

    def test_a_file_stays_as_it_was_saved(self):
        _, plain = self.advise(game(SLOW))
        for convert in (lambda text: "\ufeff" + text.replace("\n", "\r\n"),
                        lambda text: text.replace("\n", "\r"), str.upper,
                        lambda text: text.rstrip("\n")):
            self.assertEqual(self.advise(convert(game(SLOW)))[1], convert(plain))

    def test_comments_protect_lines(self):
        source = game(SLOW)
        report, fast = self.advise(source.replace("is it the first?", "; Wyvern: keep"))
        self.assertIn("cmpa", fast)
        self.assertNotIn("ldb", fast)
        self.assertIn("comment protects", self.reason_at(report, source, "cmpa"))
        _, fast = self.advise(source.replace("        beq ", "* wyvern: off\n        beq ")
                              .replace("done    rts", "; wyvern: on\ndone    rts"))
        self.assertNotIn("cmpa", fast)
        self.assertIn("ldb", fast)

    def test_a_macro_gets_advice_but_is_not_changed(self):
        source = ("pair    macro\n        lda     \\1\n        ldb     \\1+1\n"
                  "        std     screen\n        endm\n"
                  + game("work    pair    count-1\n        pair    screen+2\n        rts"))
        report, fast = self.advise(source)
        self.assertIn("macro", self.reason_at(report, source, "lda     \\1"))
        self.assertIn("ldb     \\1+1", fast)

    def test_no_rewrite_reaches_across_a_conditional(self):
        _, fast = self.advise(game(SLOW.replace(
            "ldb     screen+1", "ifndef  OTHER\n            ldb     screen+1\n            endc")))
        self.assertIn("ldb     screen+1", fast)

    def project(self):
        (self.dir / "lib").mkdir()
        (self.dir / "game.asm").write_text(game(';\n include "lib/all.asm"\n include "other.inc"'))
        (self.dir / "lib" / "all.asm").write_text(' include "work.asm"\n')
        (self.dir / "lib" / "work.asm").write_text(textwrap.dedent(SLOW))
        (self.dir / "other.inc").write_text("OTHER equ 1\n")
        return {path: path.read_bytes() for path in self.dir.rglob("*.*")}

    def test_a_project_is_copied_to_another_folder(self):
        before = self.project()
        self.assertIn("lib/work.asm:5:", self.wyvern("advise", "game.asm", "--apply",
                                                     "fast/game.asm").stdout)
        self.assertEqual({path: path.read_bytes() for path in before}, before)
        self.assertIn("ldd", (self.dir / "fast" / "lib" / "work.asm").read_text())
        shutil.rmtree(self.dir / "lib")
        (self.dir / "other.inc").unlink()
        self.assertEqual(self.dump("fast/game.asm", "0x5FF:1", 10), bytes([9]))

    def test_beside_the_original_changed_files_get_new_names(self):
        before = self.project()
        self.wyvern("advise", "game.asm", "--apply", "fast.asm")
        self.assertEqual({path: path.read_bytes() for path in before}, before)
        self.assertEqual({str(path.relative_to(self.dir)) for path in self.dir.rglob("*fast*")},
                         {"fast.asm", "lib/all-fast.asm", "lib/work-fast.asm"})
        self.assertIn("ldd     screen", self.wyvern("asm", "fast.asm", "--listing", "-").stdout)

    def test_no_file_of_the_users_is_replaced_unasked(self):
        before = self.project()
        self.wyvern("advise", "game.asm", "--apply", "game.asm", status=1)
        self.wyvern("advise", "game.asm", "--apply", "lib/work.asm", status=1)
        (self.dir / "lib" / "work-fast.asm").write_text("mine")
        self.assertIn("work-fast.asm",
                      self.wyvern("advise", "game.asm", "--apply", "fast.asm", status=1).stderr)
        self.assertEqual({path: path.read_bytes() for path in self.dir.rglob("*.*")},
                         {**before, self.dir / "lib" / "work-fast.asm": b"mine"})

    def test_a_module_is_advised_inside_the_program_that_it_was_linked_into(self):
        module = textwrap.dedent("""\
                    SECTION code
            wait    IMPORT
            unused  IMPORT
            _main   EXPORT
            _main   LBSR    wait
                    INC     count,PCR
                    LDB     count,PCR
                    CMPB    #0
                    LBEQ    _main
                    STB     $0400
                    LBRA    _main
                    ENDSECTION
                    SECTION bss
            count   RMB     1
                    ENDSECTION
                    END
            """)
        code = bytes.fromhex("17FFF4 6C8D0FF9 E68D0FF5 C100 1027FFEF F70400 16FFE9")
        wait = bytes.fromhex("7DFF03 2AFB 7DFF02 39")
        (self.dir / "game.bin").write_bytes(b"\0\0\x20\x3F\xF7" + wait + code + b"\xFF\0\0\x40\0")
        (self.dir / "game.map").write_text(
            "Section: code (wait.o) load at 3FF7, length 0009\n"
            "Section: code (game.o) load at 4000, length 0017\n"
            "Section: bss (game.o) load at 5000, length 0001\n"
            "Symbol: _main (game.o) = 4000\nSymbol: wait (wait.o) = 3FF7\n")
        _, fast = self.advise(module)
        self.assertEqual(fast, module.replace("LBEQ", "BEQ ").replace("LBRA", "BRA "))
        self.assertIn("INC     count\n", self.advise(module, "--fixed-address")[1])
        (self.dir / "game.asm").write_text(module.replace("#0", "#1"))
        self.assertIn("game.asm:8: the linked program has other bytes",
                      self.wyvern("advise", "game.asm", status=1).stderr)

    def test_what_cannot_be_advised_is_explained(self):
        for text, message in [(b" lda #1,\n", "game.asm:1"),
                              (b" org $4000\n fcb $14\n nop\n", "crash"),
                              (b" org $4000\n fcb 1\n", "no instructions"),
                              (b"\x55\x02\x40\x00\x00\x01\x40\x00\xaa\x39", "not assembly source")]:
            (self.dir / "game.asm").write_bytes(text)
            self.assertIn(message, self.wyvern("advise", "game.asm", status=1).stderr)

    def test_nothing_is_safe_in_a_program_that_cannot_be_compared(self):
        (self.dir / "game.asm").write_text(game(SLOW + "never   rts"))
        result = self.wyvern("advise", "game.asm", "--at", "never", "--apply", "fast.asm", status=1)
        self.assertIn("--at", result.stderr)
        self.assertFalse((self.dir / "fast.asm").exists())


if __name__ == "__main__":
    unittest.main()
