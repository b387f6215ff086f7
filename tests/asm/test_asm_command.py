"""`wyvern asm`, as a user runs it."""

import unittest

from harness import DATA, WyvernTest


class AsmCommand(WyvernTest):
    def assemble(self, source, *options):
        self.wyvern("asm", source, "-o", "out", *options)
        return (self.dir / "out").read_bytes()

    def write(self, name, text):
        (self.dir / name).parent.mkdir(exist_ok=True)
        (self.dir / name).write_text(text)

    def test_workloads_and_probes_come_out_byte_for_byte(self):
        roms = [*DATA.glob("bench/*.rom"), *DATA.glob("probes/*.rom")]
        self.assertGreater(len(roms), 25)
        for rom in roms:
            with self.subTest(rom.name):
                self.assertEqual(self.assemble(rom.with_suffix(".asm")), rom.read_bytes())

    def test_each_format_matches_the_sample(self):
        formats = DATA / "formats"
        files = {"raw": "sample.raw", "decb": "sample-decb.bin",
                 "dragondos": "sample-dragondos.bin"}
        for source in "sample.asm", "sample-asm6809.asm":
            for name, file in files.items():
                with self.subTest(source=source, format=name):
                    self.assertEqual(self.assemble(formats / source, "--format", name),
                                     (formats / file).read_bytes())
        self.assertEqual(self.assemble(formats / "sample-cart.asm"),
                         (formats / "sample.rom").read_bytes())

    def test_the_listing_gives_the_cycles_that_the_samples_comments_state(self):
        listing = self.wyvern("asm", DATA / "formats" / "sample.asm", "--listing", "-").stdout
        rows = [row for row in listing.splitlines() if row[16:21].strip()[:1].isdigit()
                and not row.startswith(";") and row[:4].strip() and " equ " not in row]
        self.assertGreater(len(rows), 80)
        for row in rows:
            self.assertIn(row.split(";")[1].split()[0], row[16:21].strip().split("/"), row)

    def test_the_symbol_file_can_be_included(self):
        self.wyvern("asm", DATA / "formats" / "sample.asm", "--symbols", "sample.map")
        self.write("user.asm", ' include "sample.map"\n jsr start\n')
        self.assertEqual(self.assemble("user.asm"), bytes.fromhex("BD4094"))

    def test_options_reach_the_assembler(self):
        self.write("lib/a.inc", ' fcb N\n fcc "\\t"\n')
        self.write("main.asm", ' include "a.inc"\n lda 0,x\n')
        self.assertEqual(
            self.assemble("main.asm", "-Ilib", "-DN=7", "--dialect=lwasm", "--pragma=cescapes"),
            bytes.fromhex("0709A600"))

    def test_several_sources_make_one_program(self):
        self.write("a.asm", " org $4000\nstart ldx #text\n rts\n")
        self.write("b.asm", 'text fcc "HI"\n end start\n')
        for more in ["b.asm"], ["--also", "b.asm"]:
            self.assertEqual(self.assemble("a.asm", *more), bytes.fromhex("8E4004394849"))
        self.wyvern("time", "a.asm", "start", "--also", "b.asm")

    def test_errors_give_file_and_line_and_leave_files_whole(self):
        self.write("a.inc", " nop\nx@ lda #300\n")
        self.write("main.asm", ' include "a.inc"\n jmp gone\n')
        self.write("out", "old")
        result = self.wyvern("asm", "main.asm", "-o", "out", "--listing", "lst", status=1)
        self.assertEqual(result.stderr, "a.inc:2: error: 300 does not fit in 8 bits\n"
                                        "main.asm:2: error: undefined symbol 'gone'\n")
        self.assertEqual((self.dir / "out").read_text(), "old")
        self.assertFalse((self.dir / "lst").exists())

    def test_no_output_is_written_unless_all_can_be(self):
        self.write("a.inc", " nop\n")
        self.write("main.asm", ' include "a.inc"\n')
        for listing in "a.inc", "missing/lst":
            self.wyvern("asm", "main.asm", "-o", "out", "--listing", listing, status=1)
        self.assertEqual(sorted(path.name for path in self.dir.iterdir()), ["a.inc", "main.asm"])
        self.assertEqual((self.dir / "a.inc").read_text(), " nop\n")

    def test_a_cartridges_banks_follow_each_other_in_any_dialect(self):
        self.write("main.asm", " org $C000\n fill 1,$4000\n org $C000\n fcb 2\n org $FFFF\n fcb 3\n"
                               " org $C000\n fcb 4\n")
        self.assertEqual(self.assemble("main.asm"),
                         b"\1" * 0x4000 + b"\2" + bytes(0x3FFE) + b"\3\4")
        self.assertEqual(self.wyvern("asm", "main.asm", "-o", "out").stderr, "")

    def test_bad_input_and_wrong_usage(self):
        self.assertIn("gone.asm", self.wyvern("asm", "gone.asm", "-o", "out", status=1).stderr)
        binary = self.wyvern("asm", DATA / "formats" / "sample.raw", "-o", "out", status=1)
        self.assertIn("not a text file", binary.stderr)
        self.write("main.asm", " nop\n")
        for option in "-D1=2", "-DN=(", "--pragma=unheard":
            result = self.wyvern("asm", "main.asm", "-o", "out", option, status=1)
            self.assertIn("in the option", result.stderr)
        self.wyvern("asm", "main.asm", status=2)
        self.wyvern("asm", "main.asm", "-o", "out", "--format", "elf", status=2)


if __name__ == "__main__":
    unittest.main()
