"""The choice of machine, and what a program that cannot run is told."""

import re
import unittest

from harness import BUILD, DATA, WyvernTest

# Each waits for space in the way of one machine's keyboard, given its row.
MASKS_A_ROW = "lda #$7F | sta $FF02 | wait: lda $FF00 | bita #{row} | bne wait | inc $400 | bra *"
USES_A_TABLE = ("ldu #$FF00 | lda #$7F | sta 2,u | wait: lda ,u | anda row | bne wait | inc $400 |"
                "bra * | row: fcb {row}")
DRAGON_ROW, COCO_ROW = 0x20, 0x08


class ChoiceTest(WyvernTest):
    def source(self, body, origin=0x4000):
        lines = [line.strip() for line in body.split("|")]
        text = "".join(("" if ":" in line else " ") + line + "\n" for line in lines)
        (self.dir / "test.asm").write_text(f" org {origin}\n{text}")
        return "test.asm"

    def binary(self, body, form, name="test.bin", origin=0x4000):
        self.wyvern("asm", self.source(body, origin), "--format", form, "-o", name)
        (self.dir / "test.asm").unlink()
        return name

    def said(self, *arguments, status=0):
        return self.wyvern("run", "--headless", "--frames", 20, *arguments, status=status).stderr

    def assert_chooses(self, model, reason, *arguments):
        line, = self.said(*arguments).splitlines()
        self.assertRegex(line, f"running on {model}, because .*{re.escape(reason)}")

    def test_the_format_decides_if_nothing_else_does(self):
        self.assert_chooses("dragon32", "nothing", self.source("rts"))
        self.assert_chooses("dragon32", "DragonDOS", self.binary("rts", "dragondos"))
        self.assert_chooses("coco2", "DECB", self.binary("rts", "decb"))
        self.assert_chooses("coco2", ".ccc", self.binary("bra *", "raw", "a.CCC", 0xC000))

    def test_rom_calls_outweigh_the_format(self):
        self.assert_chooses("coco2", "$A928", self.source("jsr $A928 | rts"))
        self.assert_chooses("coco2", "$A928", self.binary("jmp $A928", "dragondos"))
        self.assert_chooses("dragon32", "$BA77", self.binary("lbsr $BA77 | rts", "decb"))
        self.assert_chooses("coco2", "$A928",
                            "--cart", self.binary("jsr $A928 | bra *", "raw", "a.rom", 0xC000))

    def test_a_call_is_found_whether_it_is_late_or_computed(self):
        self.assert_chooses("coco2", "$B4F4", self.source(
            "wait: jsr [$A000] | cmpa #'% | bne wait | jsr $B4F4 | rts"))
        self.assert_chooses("coco2", "$A928", self.source("ldx #$A900 | jsr $28,x | rts"))

    def test_data_and_code_for_both_machines_decide_nothing(self):
        self.assert_chooses("dragon32", "nothing", self.source("rts | fcb $BD,$A9,$28"))
        both = "lda $A000 | bita #$20 | bne coco | jmp $BA77 | coco: jmp $A928"
        self.assert_chooses("dragon32", "nothing", self.source(both))
        self.assert_chooses("coco2", "DECB", self.binary(both, "decb"))

    def test_the_keyboard_rows_decide(self):
        for body in (MASKS_A_ROW, USES_A_TABLE):
            self.assert_chooses("coco2", "keyboard", self.source(body.format(row=COCO_ROW)))
            self.assert_chooses("dragon32", "keyboard",
                                self.binary(body.format(row=DRAGON_ROW), "decb"))
        late = "ldx #1000 | idle: lda $FF02 | sync | leax -1,x | bne idle | " + MASKS_A_ROW
        self.assert_chooses("coco2", "keyboard", self.source(late.format(row=COCO_ROW)))

    def test_upper_ram_makes_a_dragon_a_64(self):
        for body in ("orcc #$50 | sta $FFDF | bra *", "rts | org $E000 | fcb 1",
                     "orcc #$50 | ldx #$FFD0 | sta 15,x | stx $9000 | bra *"):
            self.assert_chooses("dragon64", "64K", self.source(body))
        self.assert_chooses("coco2", "DECB", self.binary("orcc #$50 | sta $FFDF | bra *", "decb"))

    def test_the_option_and_then_the_script_come_first(self):
        program = self.binary("rts", "decb")
        (self.dir / "play.txt").write_text("WYVERN-INPUT 1 Machine Dragon64\r\n1 tap a\r\n")
        self.assert_chooses("dragon64", "script", program, "--input", "play.txt")
        self.assertEqual(self.said(program, "--input", "play.txt", "-m", "dragon32"), "")
        (self.dir / "play.txt").write_text("wyvern-input 1 machine coco3\n")
        self.assertIn("play.txt:1: expected dragon32",
                      self.said(program, "--input", "play.txt", status=1))

    def test_a_users_rom_has_its_own_machine(self):
        for name, model in (("boot", "dragon32"), ("boot-64", "dragon64"), ("boot-coco", "coco2")):
            self.assert_chooses(model, "ROM", self.source("rts"),
                                "--rom", BUILD / "roms" / f"{name}.rom")

    def test_a_cartridge_is_known_by_its_calls(self):
        body = "jsr sub | " * 8 + "bra * | sub: inc $3000 | rts"
        self.said(self.binary(body, "raw", origin=0xC000), "--dump", "0x3000:1=count")
        self.assertEqual((self.dir / "count").read_bytes(), b"\x08")
        self.assertIn("--load", self.said(self.binary(body, "raw"), status=1))

    def test_a_binary_with_no_entry_may_start_itself_through_a_hook(self):
        body = "fcb $14 | go: clr $3000 | inc $3000 | rts | org $176 | jmp go | end $194"
        self.said(self.binary(body, "decb"), "--dump", "0x3000:1=count")
        self.assertEqual((self.dir / "count").read_bytes(), b"\x01")

    def test_a_coco_3_program_is_told_so(self):
        for machine in ([], ["-m", "coco2"]):
            self.assertIn("needs a CoCo 3",
                          self.said(DATA / "programs" / "coco3.asm", *machine, status=1))
        for body in ("rts | org $FFA2 | fcb $30", "jsr $E5FA | rts"):
            self.assertIn("needs a CoCo 3", self.said(self.binary(body, "decb"), status=1))

    def test_a_program_that_only_allows_for_a_coco_3_runs(self):
        self.said(self.source("lda #$CC | sta $FF90 | clr $FFB0 | rts"))
        self.said(self.source("ldx $FFFE | cmpx #$8C1B | bne old | clr $FF90 | old: rts"))
        self.said(self.source("ldx #$FF60 | next: clr ,x+ | cmpx #$FFC0 | bne next | rts"))

    def test_a_6309_program_is_told_so_but_a_test_for_one_runs(self):
        for code in ("$11,$3D,1", "$10,$86,0,0", "$11,$38,$12", "$CD,0,0,0,1"):
            self.assertIn("needs a 6309", self.said(self.source(f"fcb {code} | rts"), status=1))
        self.said(self.source("ldd #$FFFF | fdb $104F | tstb | bne old | fcb $11,$3D,1 | old: rts"))

    def test_what_comes_after_the_trial_is_told_at_the_end(self):
        wait = "ldx #300 | idle: lda $FF02 | sync | leax -1,x | bne idle | "
        for code, need in (("clr $FF90", "CoCo 3"), ("fcb $10,$86,$12,$12", "6309")):
            program = self.source(f"{wait}{code} | bra *")
            self.said(program)
            for command in (["run", "--headless"], ["profile"]):
                said = self.wyvern(*command, program, status=1).stderr
                self.assertEqual(said.count(f"needs a {need}"), 1)
        for code in ("lda #$CC | sta $FF90", "fdb $104F"):
            self.wyvern("run", "--headless", self.source(f"{wait}{code} | bra *"))

    def test_a_lost_program_is_told_that_it_may_be(self):
        lost = self.source("ldx #table | pshs x | rts | table: fcb $10,$86,$12,$12,$20,$FE")
        self.assertIn("run into data", self.wyvern("run", "--headless", lost, status=1).stderr)

    def test_the_coco_3s_interrupt_vector_alone_needs_one(self):
        body = "ldx #irq | stx $FEF8 | {} | bra * | irq: lda $FF02 | rti"
        self.assertIn("needs a CoCo 3", self.said(self.source(body.format("nop")), status=1))
        self.said(self.source(body.format("stx $010D")))
        self.said(self.source("orcc #$50 | sta $FFDF | " + body.format("nop")))

    def test_a_copy_of_the_rom_has_the_same_entries(self):
        copy = ("orcc #$50 | ldx #$8000 | next: sta $FFDE | ldd ,x | sta $FFDF | std ,x++ |"
                "cmpx #$C000 | bne next | ")
        middle = "ldx $A002 | ldx 1,x | leax 2,x | "  # of the routine behind [$A002]
        for call, status in (("jsr [$A002]", 0), (middle + "jsr ,x", 1),
                             (middle + "lda #$39 | sta ,x | jsr ,x", 0)):
            said = self.wyvern("run", "--headless", "-m", "coco2",
                               self.source(f"{copy}{call} | bra *"), status=status).stderr
            self.assertEqual("entered the ROM" in said, status == 1)

    def test_what_may_go_wrong_is_noted(self):
        self.assertIn("memory bank at $FFA3", self.said(self.source("sta $FFA3 | rts")))
        loop = "ldx #$8000 | next: {} | cmpx #$C000 | bne next | bra *"
        self.assertIn("ROM as data", self.said(self.source(loop.format("adda ,x+"))))
        self.assert_chooses("dragon32", "nothing", self.source(loop.format("leax 1,x")))
        copy = "orcc #$50 | sta $FFDE | lda ,x | sta $FFDF | sta ,x+"
        self.assert_chooses("dragon64", "64K", self.source(loop.format(copy)))

    def test_what_is_no_machine_code_is_named(self):
        for name, content, cause in (("a.zip", b"PK\3\4\x14\0\0\0", "unpack it"),
                                     ("a.cas.gz", b"\x1F\x8B\x08\0\0\0", "unpack it"),
                                     ("a.bas", b"10 CLS\n", "wyvern pack")):
            (self.dir / name).write_bytes(content)
            self.assertIn(cause, self.said(name, status=1))

    def test_missing_hardware_in_the_port_is_named(self):
        program = self.source("clr $FF40 | wait: lda $FF48 | bne wait")
        self.assertIn("hardware at $FF48", self.said(program))
        self.assertNotIn("hardware", self.said(self.source("clr $FF40 | clr $FF48 | rts")))

    def test_a_stop_in_the_disk_rom_has_its_cause(self):
        for address, cause in (("$C48D", "needs Disk BASIC"), ("$F643", "needs a CoCo 3")):
            self.wyvern("pack", self.source(f"jsr {address} | rts"), "-o", "game.dsk")
            self.assertIn(cause, self.said("game.dsk", status=1))

    def test_a_stop_in_the_rom_has_its_cause(self):
        for body, machine, cause in (
                ("jsr $A928", "dragon32", "$4000 (start, test.asm:2), where only the CoCo"),
                ("swi", "coco2", "EDTASM+"),
                ("jsr $AD9E", "coco2", "needs BASIC itself"),
                ("jsr $A929", "coco2", "entered the ROM at $A929, from $4000"),
                ("ldx #$AAAA | pshs x | rts", "dragon32", "returned to $AAAA"),
                ("jsr $B3ED", "coco2", "from $4000 (start, test.asm:2) with BASIC's error 24 (TM"),
                ("ldd #0 | jsr $8C37 | jsr $923C", "dragon32", "from $4006 (start+6, test.asm:4)"),
                ("jsr $9F00 | org $E000 | nop", "dragon64", "entered the ROM at $9F00")):
            with self.subTest(body):
                program = self.source("start: " + body)
                self.assertIn(cause, self.said(program, "-m", machine, status=1))


if __name__ == "__main__":
    unittest.main()
