"""`wyvern map`."""

import json
import unittest
from xml.etree import ElementTree

from harness import WyvernTest

GAME = """
        org $4000
start   orcc #$50       ; 2 bytes
        lds #$7000      ; 4
        sta $FFC5       ; 3, for 3,072 bytes at $0400
        lda table+1     ; 3
        sta score       ; 3
        bsr outer       ; 2
        lds #$5010      ; 4, borrowed
        pshs a,b,x      ; 2
        lds #$6000      ; 4, another stack
        bsr leaf        ; 2
        bra *           ; 2
outer   pshs x,y        ; 2
        leas -10,s      ; 2
deep    bsr leaf        ; 2
        leas 10,s       ; 2
        puls x,y,pc     ; 2
leaf    rts             ; 1
never   ldd #0          ; 3
table   fcb 1,2,3
buffer  rmb 100
score   rmb 1
"""


class Map(WyvernTest):
    def map(self, source, *arguments):
        (self.dir / "game.asm").write_text(source)
        result = self.wyvern("map", "game.asm", "--frames", 20, "--json", *arguments)
        return json.loads(result.stdout)

    @staticmethod
    def regions(result, memory="ram"):
        return [(region["offset"], region["size"], region["use"]) for region in result["regions"]
                if region["memory"] == memory and region["use"] != "free"]

    def test_each_byte_has_its_use(self):
        result = self.map(GAME)
        self.assertEqual(self.regions(result), [
            (0x0400, 3072, "screen"), (0x4000, 42, "code"), (0x402A, 3, "unrun_code"),
            (0x402D, 1, "unused"), (0x402E, 1, "constants"), (0x402F, 101, "unused"),
            (0x4094, 1, "variables"), (0x500C, 4, "variables"), (0x5FFE, 2, "stack"),
            (0x7000 - 18, 18, "stack"), (result["stacks"][0]["deepest"], 2, "stack")])
        self.assertEqual(sum(region["size"] for region in result["regions"]), 32768)
        largest = result["free"][0]
        self.assertEqual((largest["address"], largest["size"]), (0x1000, 0x3000))
        self.assertEqual(result["stacks"][1], {"top": 0x7000, "deepest": 0x7000 - 18, "depth": 18,
                                               "at": "deep", "by_interrupt": False, "room": 4078})

    def test_reserved_space_has_its_own_size(self):
        (self.dir / "variables.inc").write_text(
            " org $5000\n rmb 64\ntop\n org $5800\nwords rmd COUNT*2 ; rmb 9\n")
        source = ("COUNT equ 5\n org $4000\nstart bra start rmb 77\nbuffer rmb 300\n"
                  ' include "variables.inc"\n end start\n')
        expected = [(0x4000, 2, "code"), (0x4002, 300, "unused"), (0x5000, 64, "unused"),
                    (0x5800, 20, "unused")]
        self.assertEqual(self.regions(self.map(source))[-5:-1], expected)
        self.wyvern("asm", "game.asm", "-f", "decb", "-o", "game.bin", "--listing", "game.lst")
        result = json.loads(self.wyvern("map", "game.bin", "--json").stdout)
        self.assertEqual(self.regions(result)[-5:-1], expected)

    def test_a_small_free_block_is_not_called_data(self):
        (self.dir / "game.asm").write_text(
            " org $4000\nstart lds #$7F00\n bsr spin\nspin bra spin\n")
        self.assertRegex(self.wyvern("map", "game.asm").stdout, r"\$7F00-\$7F2F +48 +free")

    def test_a_binary_with_no_symbols_keeps_what_it_loaded(self):
        (self.dir / "game.bin").write_bytes(
            b"\0\x01\0\x40\0\x20\xfe" + bytes(254) + b"\xff\0\0\x40\0")
        result = json.loads(self.wyvern("map", "game.bin", "--json").stdout)
        self.assertIn((0x4002, 254, "unused"), self.regions(result))

    def test_an_interrupt_can_be_the_deepest(self):
        result = self.map(" org $4000\nstart lds #$7000\n andcc #$EF\n bsr spin\nspin bra spin\n")
        stack = result["stacks"][-1]
        self.assertEqual((stack["depth"], stack["by_interrupt"]), (2 + 12, True))

    def test_cwai_can_be_the_deepest(self):
        result = self.map(" org $4000\nstart lds #$7000\n bsr wait\nwait cwai #$EF\n bra wait\n")
        self.assertEqual([(stack["top"], stack["depth"], stack["at"])
                          for stack in result["stacks"][1:]], [(0x7000, 2 + 12, "wait")])

    def test_a_stack_that_has_settled_is_still_followed(self):
        rest = " ldx #2000\n1 leax -1,x\n bne 1b\n"
        for move, top, deepest in [("pshs x,y", 0x7000, 0x6FFA), ("lda ,-s", 0x7000, 0x6FFD),
                                   ("leax ,--s", 0x7000, 0x6FFC), ("leas -9,s", 0x7000, 0x6FF5),
                                   ("puls x,y", 0x7002, 0x6FFE), ("lda $6FFD", 0x7000, 0x6FFE)]:
            with self.subTest(move):
                stack = self.map(" org $4000\nstart orcc #$50\n lds #$7000\n bsr 2f\n"
                                 f"2 nop\n{rest}move {move}\n bra *\n")["stacks"][-1]
                self.assertEqual((stack["top"], stack["deepest"]), (top, deepest))
                self.assertEqual(stack["at"] == "move", deepest < 0x6FFE)

    def test_an_opcode_that_is_patched_is_looked_at_again(self):
        # RTS becomes JMP, by its own address, or by another that reaches it with 4K chips.
        for patch in "sta spot", "sta $FFDC\n sta $FFDA\n sta spot+$2000":
            result = self.map(" org $1000\nstart orcc #$50\n bsr spot\n lda #$7E\n"
                              f" {patch}\n bra spot\nspot fcb $39\n fdb spin\nspin bra spin\n")
            self.assertEqual([region[2] for region in self.regions(result)
                              if 0x1000 <= region[0] < 0x1100], ["code"])

    def test_an_address_is_watched_again_when_another_byte_is_there(self):
        result = self.map(" org $4000\nstart orcc #$50\n lda $9000\n sta $9001\n sta $FFDF\n"
                          " lda $9000\n sta $9001\n bra *\n", "-m", "dragon64")
        self.assertEqual([region for region in self.regions(result) if region[0] >= 0x8000],
                         [(0x9000, 1, "constants"), (0x9001, 1, "variables")])

    def test_both_pages_of_a_flip_are_screens(self):
        wait = "1 lda $FF03\n bpl 1b\n lda $FF02\n"
        result = self.map(
            f" org $4000\nstart orcc #$50\n2 sta $FFCD\n{wait} sta $FFCC\n{wait} bra 2b\n")
        self.assertEqual([region[:2] for region in self.regions(result) if region[2] == "screen"],
                         [(0x400, 512), (0x1400, 512)])

    def test_ram_under_the_rom(self):
        result = self.map(" org $4000\nstart orcc #$50\n lda $9000\n sta $FFDF\n sta $A000\n"
                          " bra *\n", "-m", "dragon64")
        self.assertEqual([region for region in self.regions(result) if region[0] >= 0x8000],
                         [(0xA000, 1, "variables")])

    def test_a_cartridges_banks(self):
        switch = bytes.fromhex("1A50 8601 B7FF40")
        image = switch.ljust(0x4000, b"\0") + (bytes(7) + b"\x20\xfe").ljust(0x4000, b"\0")
        (self.dir / "game.rom").write_bytes(image)
        result = json.loads(self.wyvern("map", "game.rom", "--json").stdout)
        self.assertEqual(self.regions(result, "cartridge"), [
            (0, 7, "code"), (7, 0x3FF9, "unused"), (0x4000, 7, "unused"), (0x4007, 2, "code"),
            (0x4009, 0x3FF7, "unused")])

    def test_text_and_picture(self):
        (self.dir / "<game>.asm").write_text(GAME)
        text = self.wyvern("map", "<game>.asm", "--picture", "map.svg").stdout
        self.assertRegex(text, r"\$0400-\$0FFF +3072 +screen")
        self.assertIn("18 bytes deep, to $6FEE, at deep", text)
        tips = [tip.text for tip in ElementTree.parse(self.dir / "map.svg").iterfind(".//{*}title")]
        self.assertIn("$4000: 42 bytes, code that ran", tips)


if __name__ == "__main__":
    unittest.main()
