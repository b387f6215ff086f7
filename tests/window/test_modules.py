"""Only a command that uses SDL2 or a media library needs it."""

import os
import re
import subprocess
import unittest
from unittest import mock

from harness import BUILD, WYVERN, WyvernTest


def needed_libraries(path):
    table = subprocess.run(["objdump", "-p", path], capture_output=True, text=True, check=True,
                           env={**os.environ, "LD_LIBRARY_PATH": ""})  # it needs zlib itself
    return set(re.findall(r"NEEDED +(\S+)", table.stdout))


class WithoutLibraries(WyvernTest):
    """The loader finds an empty file in place of each library that only the modules need."""

    def setUp(self):
        super().setUp()
        for module in (BUILD / "wyvern-modules").iterdir():
            for name in needed_libraries(module) - needed_libraries(WYVERN):
                (self.dir / name).touch()
        environment = mock.patch.dict(os.environ, LD_LIBRARY_PATH=str(self.dir))
        environment.start()
        self.addCleanup(environment.stop)
        (self.dir / "short.asm").write_text("  org $4000\nstart nop\n  rts\n  end start\n")

    def test_the_program_itself_needs_none_of_them(self):
        for name in needed_libraries(WYVERN):
            self.assertNotRegex(name, "SDL|png|gif|sndfile|expat")

    def test_asm_profile_and_time_work(self):
        self.wyvern("asm", "short.asm", "-o", "short.bin")
        self.assertIn(b"\x12\x39", (self.dir / "short.bin").read_bytes())
        self.wyvern("profile", "--frames", 3, "--json", "--raster", "raster.svg")
        self.assertIn("</svg>", (self.dir / "raster.svg").read_text())
        self.assertRegex(self.wyvern("time", "short.asm", "start").stdout, r"\b7\b")

    def test_a_command_that_needs_one_names_it_and_writes_nothing(self):
        self.assertIn("libSDL2", self.wyvern("run", status=1).stderr)
        result = self.wyvern("run", "--headless", "short.asm", "--screenshot", "a.png", status=1)
        self.assertIn("libpng", result.stderr)
        self.assertEqual(list(self.dir.glob("*a.png*")), [])


if __name__ == "__main__":
    unittest.main()
