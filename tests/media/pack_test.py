"""What wyvern pack writes is read by MAME's tools, and runs."""

import struct
import unittest

from harness import DATA
from media_case import RESULT, MediaTest, code, decb, dragondos, noise, tape_file

OUTPUTS = ("out.cas", "out.wav", "out.dsk", "out.vdk", "out.rom")


class PackTest(MediaTest):
    def test_imgtool_reads_the_disks(self):
        level = noise(100000)
        program = self.source(f"lda #7|sta {RESULT}|rts", "my game.asm")
        files = (program, "--data", self.write("level1.dat", level),
                 "--data", self.write("nil", ""))
        for arguments, kind, expected in (
                (["a.dsk"], "coco_jvc_rsdos", decb), (["a.vdk"], "coco_vdk_dgndos", dragondos),
                (["b.dsk", "-m", "dragon32"], "coco_jvc_dgndos", dragondos),
                (["b.vdk", "-m", "coco2"], "coco_vdk_rsdos", decb)):
            self.wyvern("pack", *files, "-o", *arguments)
            self.assertEqual(self.extracted(arguments[0], "MYGAME.BIN", kind),
                             expected(0x4000, code(7)))
            self.assertEqual(self.extracted(arguments[0], "LEVEL1.DAT", kind), level)
            self.tool("imgtool", "put", kind, arguments[0], self.write("more", noise(9000)), "MORE")
            self.assertEqual(self.extracted(arguments[0], "LEVEL1.DAT", kind), level)

    def test_castool_reads_the_tape(self):
        data = code(7) + noise(700)
        result = self.wyvern("pack", self.write("game.bin", decb(0x4000, data)), "-o", "game.cas")
        self.assertIn("CLOADM:EXEC", result.stdout)
        self.assertEqual(self.read("game.cas").replace(b"U", b""),
                         tape_file("GAME", data, 0x4000).replace(b"U", b""))
        self.tool("castool", "convert", "coco", "game.cas", "game.wav")
        self.assertEqual(self.memory(0x4000, len(data), "game.wav"), data)

    def test_any_format_goes_to_any_other(self):
        for name in ("sample.asm", "sample.s19", "sample.cas", "sample-dragondos.bin"):
            for output in OUTPUTS:
                self.wyvern("pack", DATA / "formats" / name, "-o", output)
                self.assertEqual(self.memory(0x5002, 2, output, "--frames", 100), bytes([0, 15]))

    def test_a_program_that_calls_one_machines_rom_is_not_offered_to_the_other(self):
        for call, name, right, wrong, option in (("$A928", "CoCo", "a.dsk", "a.vdk", "coco2"),
                                                 ("$BA77", "Dragon", "a.vdk", "a.dsk", "dragon32")):
            program = self.source(f"jsr {call}|rts")
            self.assertIn(f"On a {name}, type", self.wyvern("pack", program, "-o", "a.cas").stdout)
            self.assertEqual(self.wyvern("pack", program, "-o", right).stderr, "")
            self.assertIn(f"{name}'s ROM at {call}; pack it with --machine {option}",
                          self.wyvern("pack", program, "-o", wrong).stderr)

    def test_a_cartridge_is_padded(self):
        self.wyvern("pack", self.source("bra *", origin=0xC000), "-o", "out.rom")
        self.assertEqual(self.read("out.rom"), b"\x20\xfe".ljust(8192, b"\xff"))

    def test_a_cartridge_whose_program_returns_does_not_start_again(self):
        self.wyvern("pack", self.source(f"inc {RESULT}|rts"), "-o", "out.rom")
        self.assertEqual(self.result("out.rom", "--frames", 1), self.result("out.rom"))

    def test_a_full_cartridge_runs_from_tape_in_64k(self):
        self.write("full.rom", (code(7)[:-1] + b"\x20\xfe").ljust(16384, b"\xff"))
        self.assertIn("with 64K", self.wyvern("pack", "full.rom", "-o", "out.cas").stdout)
        self.assertEqual(self.result("out.cas", "-m", "coco2"), 7)

    def test_a_cartridge_keeps_its_banks(self):
        image = b"\x20\xfe" + noise(40000)
        self.wyvern("pack", self.write("banks.rom", image), "-o", "out.rom")
        self.assertEqual(self.read("out.rom"), image.ljust(65536, b"\xff"))
        result = self.wyvern("pack", "banks.rom", "-o", "out.dsk", status=1)
        self.assertIn("with banks", result.stderr)

    def test_a_program_is_moved_to_where_basic_cannot_load_it(self):
        layouts = ([(0x600, 3000)], [(0x400, 512), (0x1000, 9000), (0x7C00, 1024)],
                   [(0x2000, 20000), (0x7F00, 256)], [(0x5000, 6000), (0xC000, 9000)])
        for layout in layouts:
            pieces = [(address, noise(size, address)) for address, size in layout]
            image = b"".join(decb(address, data)[:-5] for address, data in pieces)
            self.write("game.bin", image + decb(0x200, b"\x20\xfe"))
            fits_cartridge = layout[-1][0] < 0x8000 and len(image) < 16000
            for output in OUTPUTS[:1] + OUTPUTS[2:4 + fits_cartridge]:
                with self.subTest(layout=layout, output=output):
                    self.wyvern("pack", "game.bin", "-o", output)
                    machine = "coco2" if output == "out.dsk" else "dragon64"
                    memory = self.memory(0, 0xFF00, output, "-m", machine, "--frames", 100)
                    for address, data in pieces:
                        self.assertEqual(memory[address:address + len(data)], data)
        self.wyvern("pack", "game.bin", "-o", "out.vdk")
        header = self.extracted("out.vdk", "GAME.BIN", "coco_vdk_dgndos")
        load, size = struct.unpack_from(">HH", header, 2)
        self.assertTrue(0xC00 <= load and load + size <= 0x7E00)

    def test_basic_is_told_to_make_room(self):
        result = self.wyvern("pack", self.source("rts", origin=0x7F00), "-o", "out.dsk")
        self.assertIn('CLEAR 200,&H7E00:LOADM"GAME":EXEC', result.stdout)

    def test_a_loader_is_made_or_taken(self):
        self.write("title.bin", decb(0x5000, b"picture", 0))
        self.write("game.bin", decb(0x2000, code(7) + bytes(0x900)))
        self.write("start.bas", '10 poke 12289,5:loadm"GAME":exec\r\n')
        for output in OUTPUTS[:4]:
            result = self.wyvern("pack", "title.bin", "game.bin", "--loader", "-o", output)
            self.assertRegex(result.stdout, 'RUN"GAME"|CLOAD and then RUN')
            memory = self.memory(0, 0x6000, output)
            self.assertEqual((memory[RESULT], memory[0x5000:0x5007]), (7, b"picture"))
        self.wyvern("pack", "start.bas", "game.bin", "-o", "out.dsk")
        self.assertIn(b'\x92 12289,5:\xd3M"GAME":\xa2\0', self.extracted("out.dsk", "START.BAS"))

    def test_a_failure_is_explained_and_leaves_the_old_file(self):
        self.write("out.dsk", "kept")
        self.write("game.bin", decb(0x4000, code(7)))
        for arguments, phrase in (
                (["game.bin", self.source("rts")], "also named GAME.BIN"),
                (["game.bin", self.write("big.dat", b"x" * 160000)], "no room for BIG.DAT"),
                (["game.bin", self.write("a.bas", "10 CLS\nPRINT\n")], "a.bas:2"),
                (["game.bin", "--engine"], "pack its source"), (["big.dat"], "--load")):
            self.assertIn(phrase, self.wyvern("pack", *arguments, "-o", "out.dsk", status=1).stderr)
        self.wyvern("pack", "game.bin", "-o", "out.png", status=2)
        self.assertEqual(self.read("out.dsk"), b"kept")


if __name__ == "__main__":
    unittest.main()
