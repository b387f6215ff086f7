"""The picture and hires demos, played by themselves and by a player."""

import json
import struct
import unittest
import zlib

from harness import WyvernTest

MACHINES = "dragon32", "coco2"
SCORE, LIVES = "0x0C:3", "0xE1:1"


def colours_in(path):
    """The indexes that an unfiltered, indexed PNG uses."""
    data, at, chunks = path.read_bytes(), 8, {}
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at:at + 8])
        chunks[kind] = chunks.get(kind, b"") + data[at + 8:at + 8 + size]
        at += size + 12
    rows = zlib.decompress(chunks[b"IDAT"])
    depth = chunks[b"IHDR"][8]
    return {byte >> shift & (1 << depth) - 1 for byte in set(rows) for shift in range(0, 8, depth)}


class Games(WyvernTest):
    def read(self, demo, machine, frames, place, script=""):
        (self.dir / "keys.txt").write_text(script)
        self.wyvern("run", "--headless", "--demo", demo, "-m", machine, "--frames", frames,
                    "--input", "keys.txt", "--dump", f"{place}=read.bin")
        return (self.dir / "read.bin").read_bytes()

    def calls(self, demo, machine, first, last):
        report = self.wyvern("profile", "--json", "--demo", demo, "-m", machine,
                             "--from-field", first, "--frames", last).stdout
        return {row["name"]: row["calls"] + row["jumps"]
                for row in json.loads(report)["routines"]}

    def test_they_show_a_frame_in_every_field(self):
        for machine in MACHINES:
            for demo, last in ("picture", 300), ("hires", 3000):
                self.assertEqual(self.calls(demo, machine, 20, last)["still_update"], last - 20)

    def test_the_picture_collects_all_eight_coins_by_itself(self):
        for machine in MACHINES:
            self.assertEqual(self.read("picture", machine, 340, SCORE).hex(), "000080")

    def test_running_into_the_slime_takes_a_coin_and_costs_a_life(self):
        for machine in MACHINES:
            script = "0 press right\n"
            self.assertEqual(self.read("picture", machine, 130, SCORE, script).hex(), "000010")
            self.assertEqual(self.read("picture", machine, 130, LIVES, script), b"2")

    def test_the_submarine_finds_pearls_by_itself_but_obeys_a_player(self):
        for machine in MACHINES:
            self.assertGreater(self.calls("hires", machine, 20, 1500)["pearl_taken"], 5)
            submarine = 0x3400 + 11 * 40
            corner = self.read("hires", machine, 200, f"{submarine}:4", "0 press left up\n")
            y, x = struct.unpack(">hh", corner)
            self.assertIn((x // 32, y // 32), [(0, 30), (0, 31), (1, 30), (1, 31)])

    def test_hires_has_artifact_colours_on_a_coco_unless_they_are_turned_off(self):
        for options, is_coloured in (["coco2"], True), (["dragon32"], False), (
                ["coco2", "--artifacts", "off"], False):
            self.wyvern("run", "--headless", "--demo", "hires", "--frames", 30,
                        "--screenshot", "shot.png", "-m", *options)
            self.assertEqual({12, 13} <= colours_in(self.dir / "shot.png"), is_coloured)


if __name__ == "__main__":
    unittest.main()
