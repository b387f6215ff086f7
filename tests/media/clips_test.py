"""Clips, and outputs that are neither lost nor mislabelled."""

import os
import struct
import unittest
import wave

from media_case import MediaTest

FLICKER = "loop: sync|com $400|bra loop"
TONE = """orcc #$50|lda #$3C|sta $FF23|clra
    loop: sta $FF20|eora #$F0|ldb #87|wait: decb|bne wait|bra loop"""


def unpack(data, bits):
    """GIF's LZW, from its specification."""
    stream, clear = int.from_bytes(data, "little"), 1 << bits
    table, last, out, at = [], None, bytearray(), 0
    while True:
        width = min(12, max(bits + 1, len(table).bit_length()))
        number = stream >> at & (1 << width) - 1
        at += width
        if number == clear:
            table, last = [bytes([i]) for i in range(clear + 2)], None
        elif number == clear + 1:
            return out
        else:
            entry = table[number] if number < len(table) else last + last[:1]
            if last is not None:
                table.append(last + entry[:1])
            out += entry
            last = entry


def gif_frames(data):
    """Each whole picture, with its delay."""
    width, height, flags = struct.unpack_from("<HHB", data, 6)
    at, screen, delay = 13 + 3 * (2 << (flags & 7)), bytearray(width * height), 0
    while data[at] != 0x3B:
        head = data[at:at + (11 if data[at] == 0x2C else 2)]
        at, body = at + len(head), b""
        while data[at]:
            body += data[at + 1:at + 1 + data[at]]
            at += 1 + data[at]
        at += 1
        if head == b"\x21\xf9":
            delay = struct.unpack_from("<H", body, 1)[0]
        elif head[0] == 0x2C:
            left, top, columns, rows = struct.unpack_from("<HHHH", head, 1)
            pixels = unpack(body, head[10])
            for row in range(rows):
                start = (top + row) * width + left
                screen[start:start + columns] = pixels[row * columns:(row + 1) * columns]
            yield bytes(screen), delay


class ClipTest(MediaTest):
    def frames(self, *arguments, option="--video"):
        self.wyvern("run", "--headless", *arguments, option, "clip.gif")
        return list(gif_frames(self.read("clip.gif")))

    def test_a_clip_has_each_field_and_lasts_as_long_as_the_run(self):
        clip = self.frames("--frames", 306, "--clip-from", 300)
        self.assertEqual([delay for _, delay in clip], [2] * 6)
        for field in (301, 306):
            self.assertEqual(self.frames("--frames", field, option="--screenshot")[0][0],
                             clip[field - 301][0])
        clip = self.frames(self.source(FLICKER), "-m", "coco2", "--frames", 60)
        delays = [delay for _, delay in clip]
        self.assertEqual((sum(delays) in (100, 101), min(delays)), (True, 2))

    def test_a_still_picture_is_one_frame(self):
        self.assertEqual([delay for _, delay in self.frames(self.source("bra *"))][-1] // 10, 99)

    def test_what_was_drawn_before_a_stop_is_shown(self):
        expected = self.frames(self.source("clr $400|bra *"), "--frames", 3)[-1][0]
        self.assertEqual(self.frames(self.source("clr $400|rts"))[-1][0], expected)
        self.assert_fails([self.source("clr $400|jsr $AD9E"), "--screenshot", "stop.gif"], "AD9E")
        self.assertEqual(next(gif_frames(self.read("stop.gif")))[0], expected)

    def test_the_sound_has_its_pitch_and_length(self):
        self.wyvern("run", "--headless", self.source(TONE), "--frames", 100, "--audio", "tone.wav")
        with wave.open(str(self.dir / "tone.wav")) as file:
            rate, count = file.getframerate(), file.getnframes()
            samples = struct.unpack(f"<{count}h", file.readframes(count))[-rate:]
        self.assertAlmostEqual(count / rate, 100 * 312 * 57 / 894886, delta=0.001)
        rises = sum(a < 0 <= b for a, b in zip(samples, samples[1:]))
        self.assertAlmostEqual(rises, 894886 / (2 * (12 + 5 * 87)), delta=2)


class OutputTest(MediaTest):
    def test_a_known_extension_gets_its_format_or_an_error(self):
        program = self.source("rts")
        run = ["run", "--headless", program]
        for arguments in (["asm", program, "-o", "a.cas"], ["asm", program, "-o", "a.DSK"],
                          [*run, "--screenshot", "a.jpg"], [*run, "--screenshot", "a.txt"],
                          [*run, "--video", "a.mp4"], [*run, "--audio", "a.gif"],
                          [*run, "--trace", "a.png"], [*run, "--dump", "0:9=a.wav"],
                          ["profile", program, "--callgrind", "a.json"]):
            self.assertIn("a.", self.wyvern(*arguments, status=1).stderr)
        self.assertEqual(os.listdir(self.dir), [program])

    def test_clashes_are_found_before_the_run(self):
        os.symlink("same", self.dir / "link")
        endless = [self.source("bra *"), "--frames", 2000000000]
        for first in ("--screenshot", "--video", "--trace"):
            for second in (["--audio", "link"], ["--dump", "0:1=./same"]):
                self.assert_fails([*endless, first, "same", *second], "two outputs")

    def test_a_link_to_no_file_is_written_through(self):
        (self.dir / "folder").mkdir()
        os.symlink("../real", self.dir / "folder" / "next")
        os.symlink("folder/next", self.dir / "link")
        self.wyvern("asm", self.source("rts"), "-o", "link")
        self.assertEqual((self.read("real"), (self.dir / "link").is_symlink()), (b"\x39", True))


if __name__ == "__main__":
    unittest.main()
