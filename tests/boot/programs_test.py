"""Whole programs on the boot ROM. The probes' bytes are those that real BASIC gives."""

import csv
import shlex
import unittest

from harness import DATA, WyvernTest

PROBES = DATA / "boot-probes"
PROGRAMS = DATA / "programs"
MODELS = ("dragon32", "dragon64", "coco2")


class BootTest(WyvernTest):
    def memory(self, address, size, *arguments):
        self.wyvern("run", "--headless", *arguments, "--dump", f"{address}:{size}=memory.bin")
        return (self.dir / "memory.bin").read_bytes()

    def test_the_probes_give_basics_bytes(self):
        rows = list(csv.DictReader((PROBES / "manifest.tsv").read_text().splitlines(),
                                   delimiter="\t"))
        self.assertEqual(len(rows), 13)
        for row in rows:
            with self.subTest(row["file"]):
                options = [] if row["options"] == "-" else shlex.split(row["options"])
                found = self.memory(int(row["address"], 16), len(row["bytes"]) // 2,
                                    "-m", "coco2", PROBES / row["file"], *options)
                self.assertEqual(found.hex().upper(), row["bytes"])

    def test_a_dragons_cartridge_starts_as_a_cocos_does(self):
        found = [self.memory(0x3000, 23, "-m", model, PROBES / "cartridge.asm") for model in MODELS]
        self.assertEqual(found, [found[-1]] * 3)

    def test_a_cartridges_own_interrupt_is_off(self):
        for model in MODELS:
            count = self.memory(0x3000, 2, "-m", model, PROGRAMS / "cartridge-sync.asm",
                                "--frames", 50)
            self.assertIn(int.from_bytes(count, "big"), (49, 50))
            self.assertEqual(self.memory(0x3000, 2, "-m", model, PROGRAMS / "cartridge-unmask.asm"),
                             b"\1\1")

    def test_ugbasics_start_up_loop_ends(self):
        for model in MODELS:
            self.assertEqual(self.wyvern("time", "-m", model, PROGRAMS / "low-ram-zero.asm",
                                         "start").returncode, 0)

    def test_the_second_entry_of_a_routine_works(self):
        self.assertEqual(self.memory(0x400, 512, PROGRAMS / "mid-entry.asm"), b"\x8f" * 512)

    def test_hex_records_may_have_comments_or_end_with_their_count(self):
        for name in ("comment.hex", "no-end.s19"):
            self.assertEqual(self.memory(0x4000, 6, PROGRAMS / name).hex(), "862ab7040039")


if __name__ == "__main__":
    unittest.main()
