"""Each kind of mistake, planted, beside a twin that is sound; and idioms that only look wrong.

A program has a | between its lines, and the label `bad` on its guilty instruction.
"""

import json
import unittest

from harness import WyvernTest

# Each goes through the vector that BASIC leaves in RAM. Only a cartridge has a source of FIRQ.
FIRQ = " orcc #$50| lda #$7E| sta $10F| ldx #firq| stx $110| lda #$35| sta $FF23| andcc #$BF|"
IRQ = " orcc #$50| ldx #irq| stx $10D| lda #$35| sta $FF03| andcc #$EF|"
DELAY = " ldy #5000|wait leay -1,y| bne wait|"

# kind, program, text of the mistake, text that mends it, and options.
PAIRS = {
    "a branch": (
        "unset-read", " nop|bad lda v| beq out| nop|out rts|v rmb 1", " nop|bad",
        " clr v|bad"),
    "a copy of a copy": (
        "unset-read", " nop|bad ldb v| pshs b| puls a| sta w| ldx w-1| cmpx #1|"
        " bhi out|out rts| fcb 0|w rmb 1|v rmb 1", " nop", " clr v"),
    "an address": (
        "unset-read", " ldx #$400|bad ldb v| abx| clr ,x| rts|v rmb 1", "ldb v",
        "ldb #1"),
    "a pointer": ("unset-read", "bad lda [v]| rts|w fdb w|v rmb 2", "[v]", "[w]"),
    "half a word": (
        "unset-read", " clr v|bad ldx v| bne out|out rts|v rmb 2", " clr v",
        " clr v+1| clr v"),
    "one bit": (
        "unset-read", "bad lda v| ora #1| sta v| bita #2| beq out|out rts|v rmb 1",
        "bita #2", "bita #1"),
    "a carry": (
        "unset-read", "bad lsr v| lda #0| adca #0| beq out|out rts|v rmb 1", "adca",
        "adda"),
    "a shifted bit": (
        "unset-read", "bad lda v| anda #1| lsla| lsra| lsra| bcs out|out rts|"
        "v rmb 1", " lsra| lsra", " lsra"),
    "a local": (
        "unset-read", " pshs x| puls x| leas -2,s| clr 1,s|bad tst ,s| bne out|"
        "out puls x,pc", "clr 1,s", "clr ,s"),
    "a patched operand": (
        "unset-read", " bsr use|bad lda v| sta use+1| bsr use| bmi out|out rts|"
        "use ldb #0| rts|v rmb 1", "lda v", "lda #1"),
    "a much patched opcode": (
        "unset-read", " ldx #999|l lda p| eora #$10| sta p| bsr p| leax -1,x|"
        " bne l| lda #$5D| sta p|bad ldb v| clra| bsr p| beq out|out rts|p inca| rts|v rmb 1",
        "#$5D", "#$4D"),
    "across interrupts": (
        "unset-read", "bad ldx v|" + DELAY + " cmpx #1| beq out|out rts|"
        "v rmb 2", "ldx v", "ldx #1"),
    "copied to the screen": (
        "unset-read", "bad lda v| sta $410| nop|stay bra stay|v rmb 1",
        " nop", " clr $410"),
    "a screen never set": (
        "unset-shown", "bad sta $FFCF|stay bra stay", "bad sta $FFCF",
        " sta $FFCF|" + DELAY + " ldx #$2400|l clr ,x+| cmpx #$2600| blo l"),
    "ROM": ("rom-write", "bad sta $A000| rts", "$A000", "$7000"),
    "a word's second byte": ("rom-write", " ldx #$7FFF|bad std ,x| rts", "$7FFF", "$7FFE"),
    "a vector": ("rom-write", "bad stx $FFF8| rts", "$FFF8", "$10"),
    "ROM that was RAM": (
        "rom-write", " orcc #$50| sta $FFDF| bsr bad| sta $FFDE| bsr bad|"
        " sta $FFDE| rts|bad sta $9000| rts", "$FFDE| bsr", "$FFDF| bsr", "-m", "dragon64"),
    "absent RAM": (
        "absent-write", " orcc #$50| sta $FFDF|bad sta $9000| sta $FFDE| rts", "$9000",
        "$7000"),
    "a stack into data": (
        "stack-overrun", " orcc #$50| lds #top| ldb #9| bsr deep|stay bra stay|"
        "deep decb| beq out|bad bsr deep|out rts|table fcb 1,2,3,4| rmb 16|top", "rmb 16",
        "rmb 18"),
    "a stack into code": (
        "stack-overrun", " orcc #$50| lds #top| ldb #5|bad pshs x| decb| bne bad|"
        "stay bra stay| nop| nop| rmb 8|top", "rmb 8", "rmb 10"),
    "a stack into a variable": (
        "stack-overrun", " orcc #$50| lds #$3010| clr $3001| ldb #8|"
        "bad pshs x| decb| bne bad| lda $3001|stay bra stay", "#8", "#7"),
    "a push too many": (
        "unbalanced-return", " bsr sub| rts|sub pshs a| nop|bad rts", " nop",
        " puls a"),
    "a pointer left pushed": (
        "unbalanced-return", " ldx #t| bsr sub| rts|sub pshs x|bad rts|"
        "t fcb 1,2,3", "bad rts", " puls x,pc"),
    "a pull too many": (
        "unbalanced-return", " bsr sub| rts|sub pshs a|bad puls a,b,pc", "pshs a",
        "pshs a,b"),
    "RTS from a handler": (
        "unbalanced-return", IRQ + "stay bra stay|irq lda $FF02|bad rts",
        "bad rts", " rti"),
    "a buffer over the stack": (
        "return-overwritten", " orcc #$50| lds #$3000| bsr sub|"
        "stay bra stay|sub ldx #$2FE0| lda #$60|bad sta ,x+| cmpx #$3000| blo bad| rts",
        "cmpx #$3000", "cmpx #$2FFE"),
    "falling into data": ("runs-data", " clra|bad fcb $12,$12,$39", " clra", " rts"),
    "jumping to nothing": ("runs-data", " lda #$39| sta v+1|bad jmp v|v rmb 2", "v+1", "v"),
    "branching to nothing": ("runs-data", " lda #$39| sta v+1|bad bra v| nop|v rmb 2", "v+1", "v"),
    "blank memory": ("runs-data", " nop|bad bra v|w rts|v fill $FF,30", "bra v", "bra w"),
    "running off the end": ("runs-data", " nop|bad clra", "clra", "rts"),
    "DP not set": ("wrong-dp", " setdp $30| nop|bad clr $3010| rts", " nop", " lda #$30| tfr a,dp"),
    "DP changed later": (
        "wrong-dp", " opt lwasm| bsr bad| lda #$30| pshs a| puls dp| bsr bad| rts|"
        "bad clr $10| rts", "#$30", "#0"),
    "a forced operand": ("wrong-dp", " lda #$31| tfr a,dp|bad clr <$3010| rts", "#$31", "#$30"),
    "DP in a handler": (
        "wrong-dp", IRQ + " opt lwasm| lda #$30| tfr a,dp|stay bra stay|"
        "irq lda $FF02|bad clr $10| rti", "clr $10", "clr >$10"),
    "a handler's frame": (
        "handler-changes-register", IRQ + " clra|stay bra stay|irq lda $FF02|"
        " inc 1,s|bad rti", "inc 1,s", "inca"),
    "a FIRQ": (
        "handler-changes-register", FIRQ + " lda #$55|stay bra stay|firq nop|bad lda #1|"
        " tst $FF22| nop| rti", "firq nop|bad lda #1| tst $FF22| nop",
        "firq pshs a| lda #1| tst $FF22| puls a"),
    "S reads a table": (
        "interrupt-on-borrowed-stack", " nop| sts $10|bad lds #$2000|l puls d|"
        " cmps #$3800| blo l| lds $10| rts", " nop", " orcc #$50"),
    "S fills memory": (
        "interrupt-on-borrowed-stack", " nop|bad lds #$3800|l pshs a| cmps #$2000|"
        " bhi l| lds #$7000|stay bra stay", " nop", " orcc #$50"),
    "the fast rate": (
        "fast-rate", " orcc #$50| tst $FF02| sync|bad sta $FFD9| ldx #5000|"
        "l leax -1,x| bne l| sta $FFD8| rts", "#5000", "#100"),
    "the fast rate for good": ("fast-rate", "bad sta $FFD9|stay bra stay", "$FFD9", "$FFD7"),
}

IDIOMS = {
    "copying junk": " ldx #$3000|l ldd ,x++| addd #1| std $100,x| cmpx #$3040| blo l| rts",
    "clearing junk": " clr v| tst v| bne out| lda v+1| anda #0| bne out|out rts|v rmb 2",
    "saving junk":
        " ldx v| ldd v| pshs cc,d,x| bsr sub| puls cc,d,x,pc|sub clra| beq out|out rts|"
        "v rmb 2",
    "junk that cannot matter":
        " lda v| anda #3| cmpa #9| bhs out| ldb v| orb #1| beq out|out rts|"
        "v rmb 1",
    "a junk flag replaced": " lda v| adda v| andcc #$FE| bcs out| ldb #1| beq out|out rts|v rmb 1",
    "BASIC's variables": " ldx $112| beq a1|a1 ldx $88| lda ,x| beq a2|a2 lda $150| beq a3|a3 rts",
    "patched code": " bsr p| lda #$4C| sta p| ldx #$401| stx q+1| bsr p| rts|p nop|q sta $400| rts",
    "code in a buffer": " ldd #$1239| std b1| jsr b1| std b2| jsr b2| rts|b1 fdb 0|b2 rmb 2",
    "RTS as a jump": " bsr go| rts|go ldx #on| pshs x| rts| nop|on rts",
    "text after a call": " bsr say| fcc /HI/| fcb 0| rts|say puls x|l lda ,x+| bne l| pshs x| rts",
    "a skipped byte": " bsr sub| fcb 1| rts|sub inc 1,s| rts",
    "a dropped call": " bsr a1| rts|a1 bsr a2| nop|a2 leas 2,s| rts",
    "opcodes as bytes": " fcb $8C|a1 lda #1|a2 fcb $21| clra| fcb $12| fcb $10| ldx #1| rts",
    "a forced <":
        " orcc #$50| lda #$30| tfr a,dp| clr <$3010| clr <5| lda #$FF| tfr a,dp| lda <0|"
        " sta <$C6| rts",
    "a borrowed stack":
        " orcc #$50| sts $10| lds #$600| ldd #0|l pshs d| cmps #$400| bhi l|"
        " lds $10| andcc #$AF| lda $5FF|" + DELAY + " rts",
    "a list built on S": " sts $10| lds #$3800|l pshs a| cmpa ,s| cmps #$2000| bhi l| lds $10| rts",
    "S stepped off its top":
        " orcc #$50| lds #$3000| bsr sub| lds #$3000| leas 8,s| pshs d|"
        " leas 2,s| leas -2,s| ldx $3006| bne stay|stay bra stay|sub rts",
    "an opcode patched all the time":
        " ldx #999|l lda p| eora #$10| sta p|p inca| leax -1,x|"
        " bne l| rts",
    "an undocumented opcode": " ldx #v| fcb $10,$6F,$84| tst v| bne out|out rts|v rmb 1",
    "a 6309's test": " ldd #$FFFF| fdb $104F| tstb| rts",
    "a stack of its own": " sts $10| lds #$3000| pshs a|" + DELAY + " puls a| lds $10| rts",
    "a stack in filled space":
        " orcc #$50| lds #top| bsr sub|stay bra stay|sub pshs d,x,y|"
        " puls d,x,y,pc| fill 0,10|top",
    "a stack over used-up code":
        " nop| nop| nop| nop| nop| nop| orcc #$50|top lds #top| bsr sub|"
        "stay bra stay|sub pshs x| puls x,pc",
    "overlays":
        " ldx #o1| bsr run| ldx #o2| bsr run| rts|run ldd ,x| std $3000| lda 2,x|"
        " sta $3002| jmp $3000|o1 lda #1| rts|o2 nop| nop| rts",
    "tasks that yield":
        " ldx #b1| stx $2FFE| ldx #$2FFE| stx other|a1 bsr yield| bra a1|"
        "b1 bsr yield| bra b1|yield ldx other| sts other| tfr x,s| rts|other rmb 2",
    "tasks that are switched":
        " orcc #$50| ldx #b1| stx $2FFE| lda #$80| sta $2FF4| clr $2FF7|"
        " ldx #$2FF4| stx other|" + IRQ + "a1 inca| bra a1|b1 incb| bra b1|irq lda $FF02|"
        " ldx other| sts other| tfr x,s| rti|other rmb 2",
    "a handler's own stack":
        IRQ + "stay bsr sub| bra stay|sub rts|irq sts $10| lds #$3000|"
        " lda $FF02| bsr sub| lds $10| rti",
    "SWI's results": " lda #$7E| sta $106| ldx #h| stx $107| swi| rts|h inc 1,s| rti",
}


class Kinds(WyvernTest):
    def check(self, body, *options, status):
        origin = "$C000" if FIRQ in body else "$4000"
        lines = (f" org {origin}|start|" + body + "| end start").split("|")
        (self.dir / "game.asm").write_text("\n".join(lines) + "\n")
        model = [] if "-m" in options else ["-m", "dragon32"]
        result = self.wyvern("check", "game.asm", "--json", "--frames", 80, *model, *options,
                             status=status)
        guilty = [number for number, line in enumerate(lines, 1) if line.startswith("bad ")]
        return json.loads(result.stdout)["findings"], guilty

    def test_each_planted_mistake_is_found_once_at_its_line(self):
        for name, (kind, body, _, _, *options) in PAIRS.items():
            with self.subTest(name):
                findings, guilty = self.check(body, *options, status=1)
                self.assertEqual([each["kind"] for each in findings], [kind], findings)
                self.assertEqual(findings[0]["name"], "bad")
                self.assertEqual([findings[0]["line"]], guilty)

    def test_each_sound_twin_is_passed(self):
        for name, (_, body, wrong, right, *options) in PAIRS.items():
            with self.subTest(name):
                self.assertIn(wrong, body)
                mended = body.replace(wrong, right, 1)
                self.assertEqual(self.check(mended, *options, status=0)[0], [])

    def test_each_bank_is_judged_by_its_own_source_whenever_it_comes_back(self):
        # The banks have the same store, and only the second one's source means another page.
        bank = " org $C000| setdp ${1}| lda #{0}| sta $FF40| sta ${1}80| jmp $C000|"
        bank += " fill $FF,$10000-*|"
        source = bank.format(1, "00") + bank.format(0, "20")
        (self.dir / "banks.asm").write_text(source.replace("|", "\n"))
        result = self.wyvern("check", "banks.asm", "--json", "--frames", 2, status=1)
        [found] = json.loads(result.stdout)["findings"]
        self.assertEqual((found["kind"], found["line"]), ("wrong-dp", 12))
        self.assertGreater(found["count"], 100)

    def test_idioms_are_passed(self):
        for name, body in IDIOMS.items():
            with self.subTest(name):
                self.assertEqual(self.check(body, status=0)[0], [])


if __name__ == "__main__":
    unittest.main()
