"""What the tests of art share: pictures made from text, and output as the assembler sees it."""

import re
import shutil
import subprocess

from command import COLOURS, RGBA, png
from harness import DATA, WyvernTest

ART = DATA / "art"
VALUES = "gybr"


def picture(rows):
    """A PNG file of rows of g, y, b, r and . for clear, or k for a colour that no palette has."""
    colours = {**COLOURS, "k": (90, 60, 90)}
    return png(RGBA, lambda c: (*colours[c], 0 if c == "." else 255), art=rows)


def unpack(data, width):
    """Rows of g, y, b and r, from two bits a pixel."""
    text = "".join(VALUES[byte >> bit & 3] for byte in data for bit in (6, 4, 2, 0))
    return [text[at:at + width] for at in range(0, len(text), width)]


class ArtTest(WyvernTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ART, self.dir, dirs_exist_ok=True)

    def build(self, *arguments):
        """Runs a command, and assembles its output at $1000 into `memory` and `symbols`."""
        result = self.wyvern(*arguments, "--name", "art", "-o", "out.asm")
        source = (self.dir / "out.asm").read_text()
        names = re.findall(r"^(art\w*)", source, re.M)
        (self.dir / "all.asm").write_text(
            " org $1000\n" + source + "".join(f" fdb {name}\n" for name in names))
        self.wyvern("asm", "all.asm", "--format", "raw", "-o", "all.bin")
        image = (self.dir / "all.bin").read_bytes()
        self.assertIn(f" {len(image) - 2 * len(names)} bytes in all", result.stdout)
        self.memory = bytes(0x1000) + image
        table = len(self.memory) - 2 * len(names)
        self.symbols = {name: self.word(table + 2 * i) for i, name in enumerate(names)}
        return result

    def word(self, address):
        return int.from_bytes(self.memory[address:address + 2], "big")

    def check_other_assemblers(self):
        """Those that are installed give the bytes that `build` got."""
        for tool, option in ("lwasm", "--raw"), ("asm6809", "--bin"):
            if shutil.which(tool):
                subprocess.run([tool, option, "-o", "other.bin", "all.asm"], cwd=self.dir,
                               check=True)
                self.assertEqual((self.dir / "other.bin").read_bytes(), self.memory[0x1000:], tool)

    def refused(self, cause, *arguments, status=1):
        (self.dir / "out.asm").write_text("precious")
        self.assertRegex(self.wyvern(*arguments, "-o", "out.asm", status=status).stderr, cause)
        self.assertEqual((self.dir / "out.asm").read_text(), "precious")
