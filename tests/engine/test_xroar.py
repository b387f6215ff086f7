"""The demos on XRoar, if it is installed: it must draw the same bytes as wyvern."""

import re
import shutil
import struct
import subprocess
import unittest

from harness import BUILD, WyvernTest

ROMS = BUILD / "roms"
MACHINES = ("dragon32", "dragon32", "boot.rom"), ("coco2", "coco2bus", "boot-coco.rom")
SCREEN_BYTES = {"picture": 3072, "hires": 6144, "scroll": 3072, "shooter": 3072, "methods": 3072}


@unittest.skipUnless(shutil.which("xroar"), "xroar is not installed")
class Xroar(WyvernTest):
    def front_screen(self, demo, machine):
        """Gives the number of a frame, and its bytes."""
        self.wyvern("run", "--headless", "--demo", demo, "-m", machine, "--frames", 200,
                    "--dump", "0:0x4000=ram.bin")
        ram = (self.dir / "ram.bin").read_bytes()
        front, frame = struct.unpack(">2xH6xH", ram[:12])
        return frame, ram[front:front + SCREEN_BYTES[demo]]

    def snapshot(self, demo, machine, boot, frame, label="screen_flip"):
        flip = re.search(rf"^{label} +equ \$(\w+)", (ROMS / f"{demo}.map").read_text(), re.M)[1]
        saved = self.dir / f"{demo}-{machine}.sna"
        subprocess.run(
            ["xroar", "-q", "-ui", "null", "-ao", "null", "-no-ratelimit", "-machine", machine,
             "-no-bas", "-extbas", ROMS / boot, "-run", ROMS / f"{demo}.rom", "-timeout", "8",
             "-trap", f"pc=0x{flip}", "-trap-range", f"{frame}-{frame}", "-trap-snap", saved],
            check=True, timeout=120, capture_output=True)
        return saved.read_bytes()

    def test_each_demo_draws_the_same_frame(self):
        for demo in SCREEN_BYTES:
            for ours, theirs, boot in MACHINES:
                with self.subTest(f"{demo} on {ours}"):
                    frame, screen = self.front_screen(demo, ours)
                    self.assertGreater(len(set(screen)), 20)
                    self.assertTrue(screen in self.snapshot(demo, theirs, boot, frame))

    def test_the_beam_racer_draws_the_same_frame(self):
        """The other multiplexers need the sprite card, which XRoar lacks."""
        for ours, theirs, boot in MACHINES:
            with self.subTest(ours):
                self.wyvern("run", "--headless", "--demo", "beam", "-m", ours, "--break",
                            "beam_show hit 150", "--dump", "0x400:3072=screen.bin")
                screen = (self.dir / "screen.bin").read_bytes()
                self.assertGreater(len(set(screen)), 20)
                self.assertTrue(screen in self.snapshot("beam", theirs, boot, 150, "beam_show"))


if __name__ == "__main__":
    unittest.main()
