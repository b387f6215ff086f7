"""Programs, symbols and system ROMs in the forms that users bring."""

import os
import shutil
import unittest

from cli import FORMATS, CommandTest
from harness import BUILD, DATA

SAMPLES = {
    "sample-dragondos.bin": "DragonDOS", "sample-decb.bin": "DECB", "sample.rom": "cartridge",
    "sample.s19": "S-record", "sample.hex": "Intel hex", "sample-lwasm.hex": "Intel hex",
    "sample.cas": "cassette", "sample.asm": "source", "sample-asm6809.asm": "source",
    "sample.raw": "raw",
}


def sample(name):
    return [FORMATS / name, *(["--load", "0x4000", "--entry", "0x4094"] if "raw" in name else [])]


class ProgramTest(CommandTest):
    def assert_sample_ran(self, *arguments):
        memory = self.memory(0, 0x8000, "--frames", 10, *arguments)
        for row in (FORMATS / "ram.tsv").read_text().splitlines()[1:]:
            address, expected = int(row[:4], 16), bytes.fromhex(row[5:])
            self.assertEqual(memory[address:address + len(expected)], expected, row)

    def test_every_form_runs_to_the_same_ram_on_every_machine(self):
        for name in SAMPLES:
            for machine in ("dragon32", "dragon64", "coco2"):
                with self.subTest(name=name, machine=machine):
                    self.assert_sample_ran(*sample(name), "--machine", machine)

    def test_info_names_the_format_and_addresses(self):
        for name, format_text in SAMPLES.items():
            with self.subTest(name):
                shown = self.wyvern("info", *sample(name)).stdout
                self.assertIn(format_text, shown)
                self.assertRegex(shown, r"Entry +\$C000" if "rom" in name else r"Entry +\$4094")
        self.assertIn("$4200-$421E, 31 bytes", self.wyvern("info", *sample("sample-decb.bin")).stdout)

    def test_bad_files_are_named_with_their_cause(self):
        decb = (FORMATS / "sample-decb.bin").read_bytes()
        tape = bytearray((FORMATS / "sample.cas").read_bytes())
        tape[0x8C] -= 2  # the file's type, and its block's checksum
        tape[0x93] -= 2
        for name, contents, cause in [
            ("empty.bin", b"", "empty"),
            ("empty.asm", b"", "empty"),
            ("cut.bin", decb[:100], "truncated"),
            ("big.rom", b"\x12" * 0x40001, "too large"),
            ("huge.bin", bytes(17 << 20), "too large"),
            ("bare.bin", b"\x12\x39", "--load"),
            ("sum.s19", b"S105400012396F\nS9030000FB\n", "sum.s19:2: bad checksum"),
            ("high.bin", bytes.fromhex("000002FEFF1239FF0000FEFF"), "past the RAM"),
            ("basic.cas", bytes(tape), "BASIC"),
            ("wrong.asm", b" org $4000\n sta #256\n", "wrong.asm:2"),
        ]:
            with self.subTest(name):
                self.assert_fails([self.write(name, contents)], name, cause)
        self.assert_fails(["absent.bin"], "absent.bin: No such file")
        self.assert_fails([self.dir], "directory")
        self.assert_fails(["/dev/zero"], "too large")

    def test_format_overrides_the_content(self):
        shown = self.wyvern("info", FORMATS / "sample.s19", "--format", "raw", "--load", "0x1000").stdout
        self.assertIn("raw", shown)
        self.assert_fails([FORMATS / "sample.s19", "--format", "dragondos"], "no DragonDOS header")

    def test_a_cartridge_may_be_an_option_or_source(self):
        self.assert_sample_ran("--cart", FORMATS / "sample.rom")
        source = self.source("inc $3000 | bra *", origin=0xC000)
        self.assertEqual(self.memory(0x3000, 1, source, "--frames", 2), b"\1")
        self.assertEqual(self.memory(0x3000, 1, "--cart", source, "--frames", 2), b"\1")

    def test_a_cartridge_may_be_hex_records_but_no_program(self):
        records = self.write("cart.s19", "S108C0007C300020FE6D\nS9030000FC\n")
        self.assertEqual(self.memory(0x3000, 1, "--cart", records, "--frames", 2), b"\1")
        self.assert_fails(["--cart", self.write("bad.s19", "S108C0007C300020FE00\n")], "checksum")
        self.assert_fails(["--cart", FORMATS / "sample-decb.bin"], "not a cartridge")
        self.assert_fails(["--cart", self.write("big.rom", b"\x12" * 0x40001)], "too large")

    def test_a_cartridge_beside_a_program_is_not_started(self):
        program = self.source("jsr $C002 | rts")
        for start in ("nop | nop", "fcc 'DK'"):
            cartridge = self.source(f"{start} | inc $3000 | rts", "cart.asm", 0xC000)
            self.assertEqual(self.memory(0x3000, 1, program, "--cart", cartridge), b"\1")

    def test_symbols_are_found_beside_the_program(self):
        shutil.copy(FORMATS / "sample-decb.bin", self.dir / "game.bin")
        for source, name in [("sample-asm6809.sym", "game.sym"), ("sample-lwasm.map", "game.bin.map"),
                             ("sample-lwasm.lst", "game.lst")]:
            shutil.copy(FORMATS / source, self.dir / name)
            shown = self.wyvern("info", "game.bin").stdout
            self.assertIn("(start)", shown)
            self.assertIn(name, shown)
        os.utime(self.dir / "game.lst", (0, 0))
        self.assertIn("game.bin.map", self.wyvern("info", "game.bin").stdout)

    def test_only_a_symbol_file_that_was_asked_for_has_to_be_one(self):
        shutil.copy(FORMATS / "sample-decb.bin", self.dir / "game.bin")
        self.write("game.map", b"\1\2\3 tiles")
        self.assertIn("game.map: not used", self.wyvern("info", "game.bin").stderr)
        self.assert_fails(["game.bin", "--symbols", "game.map"], "game.map:1:")

    def test_wyverns_own_listing_and_map_give_the_labels_of_the_source(self):
        self.wyvern("asm", FORMATS / "sample.asm", "-o", "x.bin", "--format", "decb",
                    "--listing", "listing", "--symbols", "map")

        def labels(*arguments):
            lines = self.wyvern("info", "--labels", *arguments).stdout.splitlines()
            return [line for line in lines if line.startswith(("Label", "Data"))]

        expected = labels("x.bin", "--symbols", FORMATS / "sample-lwasm.lst")
        self.assertEqual(len(expected), 19)
        self.assertEqual(labels("x.bin", "--symbols", "listing"), expected)
        self.assertEqual(labels("x.bin", "--symbols", "map"), expected)
        self.assertEqual(labels(FORMATS / "sample.asm"), expected)

    def test_entry_may_be_a_symbol(self):
        self.assertEqual(self.memory(0x5004, 1, FORMATS / "sample.asm", "--entry", "count_tick"), b"\1")
        self.assert_fails([FORMATS / "sample.asm", "--entry", "nowhere"], "'nowhere'")

    def test_a_snapshot_goes_on_from_where_it_was_saved(self):
        snapshot = DATA / "stored" / "snapshot-1.snap"
        shown = self.wyvern("info", snapshot).stdout
        self.run_headless(snapshot, "--frames", 2, "--trace", "trace")
        first = (self.dir / "trace").read_text().split()
        self.assertRegex(shown, rf"(?s)Format +snapshot.*PC +\${first[4]}")
        self.assert_fails([snapshot, "--engine"], "its own ROMs")
        self.assert_fails([self.write("cut.snap", snapshot.read_bytes()[:500])], "cut.snap")

    def test_the_engine_is_there_to_be_called_with_its_symbols(self):
        program = self.source('include "engine.inc" | jsr random | rts')
        self.assertRegex(self.run_headless(program, "--engine", "--trace", "-").stdout, r"(?m) rts .* random\+\d+$")
        self.assert_fails([program], "--engine")

    def test_a_system_rom_comes_in_one_file_or_two(self):
        rom = (BUILD / "roms" / "boot-coco.rom").read_bytes()
        self.write("whole.rom", rom)
        self.write("dump.dgn", bytes(16) + rom)
        self.write("low.rom", rom[:0x2000])
        self.write("high.rom", rom[0x2000:])
        self.write("second.rom", bytes(0x4000))
        for machine, names in [("coco2", "whole.rom"), ("coco2", "dump.dgn"),
                               ("coco2", "low.rom high.rom"), ("coco2", "high.rom low.rom"),
                               ("dragon64", "whole.rom second.rom"),
                               ("dragon64", "second.rom whole.rom")]:
            with self.subTest(names):
                options = [word for name in names.split() for word in ("--rom", name)]
                self.assert_sample_ran(FORMATS / "sample.cas", "--machine", machine, *options)
        self.assert_sample_ran(FORMATS / "sample.rom", "--rom", "whole.rom")
        self.assert_fails(["--rom", self.write("odd.rom", bytes(100))], "odd.rom", "has 100")
        self.assert_fails(["--rom", "low.rom", "--rom", "whole.rom"], "8192 and 16384")


if __name__ == "__main__":
    unittest.main()
