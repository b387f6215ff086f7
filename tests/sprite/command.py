"""wyvern sprite, on every kind of PNG file and on bad ones."""

import re
import struct
import unittest
import zlib

from harness import DATA, WyvernTest

ART = ["gybr.yy.", ".rr.bbbb", "y..g.g.r", "rrrr...b"]
COLOURS = {"g": (0, 255, 0), "y": (255, 255, 0), "b": (0, 0, 255), "r": (255, 0, 0),
           ".": (255, 0, 255)}
GREY, RGB, INDEXED, RGBA = 0, 2, 3, 6
# The first pixel and the steps of each pass.
WHOLE = [(0, 0, 1, 1)]
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(kind, samples, depth=8, chunks=b"", passes=WHOLE, art=ART, size=None):
    """A PNG file of `art`, in which `samples` gives each character's samples."""
    data = b""
    for left, top, across, down in passes:
        for row in art[top::down]:
            bits = "".join(f"{value:0{depth}b}" for c in row[left::across] for value in samples(c))
            bits += "0" * (-len(bits) % 8)
            if bits:
                data += b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")
    header = struct.pack(">IIBBBBB", *(size or (len(art[0]), len(art))), depth, kind, 0, 0,
                         passes is ADAM7)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunks
            + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b""))


def rgba(c):
    return (*COLOURS[c], 0 if c == "." else 255)


def indexed(order, depth, transparent=True):
    chunks = chunk(b"PLTE", bytes(value for c in order for value in COLOURS[c]))
    if transparent:
        chunks += chunk(b"tRNS", b"\xff" * order.index(".") + b"\0")
    return png(INDEXED, lambda c: [order.index(c)], depth, chunks)


class SpriteTest(WyvernTest):
    def convert(self, file, *options, status=0):
        (self.dir / "art.png").write_bytes(file)
        return self.wyvern("sprite", "art.png", "-o", "-", "--size", "4x4", *options, status=status)

    def test_pixels_reach_the_source(self):
        source = self.convert(png(RGBA, rgba), "--method", "shifted").stdout
        first = source[source.index("\nart_0_data"):source.index("\nart_1\n")]
        self.assertEqual(re.findall(r"\$(\w\w)", first),
                         ["00", "C3", "3C", "00", "1B", "3C", "40", "FF"])

    def test_every_kind_of_file_gives_the_same_source(self):
        expected = self.convert(png(RGBA, rgba)).stdout
        key = [value * 257 for value in COLOURS["."]]
        files = {
            "interlaced": png(RGBA, rgba, passes=ADAM7),
            "16-bit": png(RGBA, lambda c: [value * 257 for value in rgba(c)], 16),
            "gamma": png(RGBA, lambda c: [value * 3 // 4 for value in COLOURS[c]] + [rgba(c)[3]],
                         chunks=chunk(b"gAMA", struct.pack(">I", 10000))),
            "RGB and tRNS": png(RGB, COLOURS.get,
                                chunks=chunk(b"tRNS", struct.pack(">3H", *COLOURS["."]))),
            "16-bit and tRNS": png(RGB, lambda c: [value * 257 for value in COLOURS[c]], 16,
                                   chunk(b"tRNS", struct.pack(">3H", *key))),
            "indexed": indexed(".gybr", 8),
            "4-bit, in another order": indexed("rb.yg", 4),
        }
        for name, file in files.items():
            with self.subTest(name):
                self.assertEqual(self.convert(file).stdout, expected)
        for file in png(RGB, COLOURS.get), indexed("gybr.", 8, transparent=False):
            for colour in "FF00FF", "#ff00ff", "0xFF00FF", "$FF00FF", "Magenta":
                self.assertEqual(self.convert(file, "--transparent", colour).stdout, expected)

    def test_a_colour_of_the_screen_can_be_the_transparent_one(self):
        expected = self.convert(png(RGBA, rgba, art=[row.replace("g", ".") for row in ART])).stdout
        dull = png(RGB, lambda c: (0, 160, 0) if c in "g." else COLOURS[c])
        self.assertEqual(self.convert(dull, "--transparent", "green").stdout, expected)

    def test_the_defaults_suit_the_sample_sheet(self):
        summary = self.wyvern("sprite", DATA / "sprites" / "sheet.png", "-o", "out.asm").stdout
        source = (self.dir / "out.asm").read_text()
        self.assertEqual(re.findall(r"^sheet_(\d)_(\d)$", source, re.M),
                         [(str(frame), str(shift)) for frame in range(8) for shift in range(4)])
        cycles = [int(count) for count in re.findall(r"^; cycles: +(\d+)", source, re.M)]
        self.assertIn(f"{sum(cycles) / 32:.1f} cycles on average", summary)
        self.assertNotRegex(source, r"(?im)^\s+org\b")

    def test_any_file_name_gives_a_label(self):
        (self.dir / "2 é-ship.v1.png").write_bytes(png(RGBA, rgba))
        source = self.wyvern("sprite", "2 é-ship.v1.png", "--size", "8X4", "-o", "-").stdout
        self.assertIn("\nsprite_2____ship_v1_0_3\n", source)

    def test_bad_files_name_the_cause_and_leave_the_output_alone(self):
        good = png(RGBA, rgba)
        damaged = indexed(".gybr", 8).replace(b"tRNS\0", b"tRNS\xff")
        files = [
            (png(RGB, COLOURS.get), r"pixel \(0, 1\) is #FF00FF(.|\n)*--transparent"),
            (png(GREY, lambda c: [128]), r"pixel \(0, 0\) is #808080"),
            (png(RGBA, rgba, art=ART[:3]), "8x3 does not divide into frames of 4x4"),
            (png(RGBA, rgba, size=(50000, 50000)), "50000x50000 is too large"),
            (good[:-20], "cut short"),
            (damaged, "damaged: tRNS"),
            (b"BM, and some more", "not a PNG"),
            (b"", "empty"),
        ]
        (self.dir / "out.asm").write_text("precious")
        for file, cause in files:
            with self.subTest(cause):
                message = self.convert(file, "-o", "out.asm", status=1).stderr
                self.assertRegex(message, "art.png: .*" + cause)
                self.assertEqual((self.dir / "out.asm").read_text(), "precious")

    def test_the_sheet_is_never_overwritten(self):
        file = png(RGBA, rgba)
        self.convert(file, "-o", "art.png", status=1)
        self.assertEqual((self.dir / "art.png").read_bytes(), file)

    def test_wrong_usage(self):
        for option, value in [("--size", "4"), ("--size", "4x0"), ("--size", "4x4x4"),
                              ("--method", "fast"), ("--edges", "all"), ("--name", "a b"),
                              ("--transparent", "FF00F")]:
            with self.subTest(value):
                self.assertIn(option, self.convert(png(RGBA, rgba), option, value, status=2).stderr)
        self.assertIn("-o", self.wyvern("sprite", "art.png", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
