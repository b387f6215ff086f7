"""Tapes, as images and as recordings: read whole, and played to the machine."""

import json
import math
import random
import unittest

from harness import DATA
from media_case import RESULT, MediaTest, block, code, data_blocks, noise, signal, tape_file

GAME = code(7) + noise(600)
TAPE = tape_file("GAME", GAME, 0x4000)
MACHINES = ("dragon32", "coco2")

READ_BLOCKS = """jsr [$A004]|ldx #$4000|next: stx $7E|jsr [$A006]|bne failed|tst $7C|bpl next
    lda #$34|sta $FF21|jmp $4000|failed: fcb $CD"""


def lopsided(image):
    """As the ROM writes: a 0 has a long high half, and a low half much like a 1's."""
    return [level for byte in image for bit in range(8)
            for level in [0.7] * (2 if byte >> bit & 1 else 6) + [-0.7] * 3] + [0.7] * 9


class TapeTest(MediaTest):
    def test_tapes_as_other_tools_leave_them(self):
        self.assertEqual(self.result(DATA / "media" / "noise-first.cas"), 7)
        self.assertEqual(self.memory(0x400, 1, DATA / "media" / "no-end.cas"), b"\x2a")
        memory = self.memory(0, 0x4000, DATA / "media" / "two-files.cas")
        self.assertEqual(memory[RESULT], 7)
        silent = TAPE[:148] + bytes(150) + TAPE[148:]
        self.assertEqual(self.result(self.write("silent", silent)), 7)

    def test_a_loading_screen_stays_and_a_second_game_waits(self):
        picture = noise(512)
        self.write("tape", tape_file("TITLE", picture, 0x400) + TAPE
                   + tape_file("OTHER", code(1), 0x4000))
        memory = self.memory(0, 0x4000, "tape")
        self.assertEqual((memory[0x400:0x600], memory[RESULT]), (picture, 7))
        self.assertEqual(self.result("tape", "--file", "other"), 1)

    def test_a_loader_is_followed_in_either_dialect(self):
        for line in (b"\x92 12289,5:\x97M:\xa2", b"\x93 12289,5:\x99M:\xa4"):
            basic = tape_file("LOADER", b"\x1e\x20\x00\x0a" + line + b"\0\0\0", kind=0)
            self.assertEqual(self.memory(RESULT, 2, self.write("tape", basic + TAPE)), b"\x07\x05")

    def test_a_stub_that_starts_itself_loads_the_game(self):
        loader = self.assembled(READ_BLOCKS, 0x1E9)
        in_name_block = {"extra": loader, "entry": 0}
        stubs = (tape_file("HOOK", b"\x7e\x01\xe9", 0x167, **in_name_block),
                 tape_file("FETCH", b"\x7e\x01\xe9", 0x9F, **in_name_block),
                 tape_file("AFTER", b"\x01\xe5\x7e\x01\xe9", 0xA6, **in_name_block),
                 tape_file("TEXT", b"\x02\x40", 0xA6, entry=0x1E9,
                           extra=loader.ljust(0x240 - 0x1E9, b"\0") + b":\xa4\0"))
        for stub in stubs:
            self.write("tape", stub + data_blocks(GAME, 16))
            for machine in MACHINES:
                self.assertEqual(self.result("tape", "-m", machine, "--frames", 5), 7)

    def test_damage_that_a_stub_meets_is_placed(self):
        loader = self.assembled(READ_BLOCKS, 0x1E9)
        stub = tape_file("HOOK", b"\x7e\x01\xe9", 0x167, 0, extra=loader)
        rest = bytearray(data_blocks(GAME))
        rest[500] ^= 1
        self.assert_fails([self.write("tape", stub + rest)], "bad checksum in block 5", "byte")

    def test_waiting_for_a_tape_in_vain_is_explained(self):
        reader = self.source(READ_BLOCKS, origin=0x2000)
        self.assert_fails([reader], "--tape puts one in")
        self.write("a.cas", data_blocks(GAME)[:300])
        self.assert_fails([reader, "--tape", "a.cas"], "run out")

    def test_damage_is_placed(self):
        second = TAPE.index(GAME[255:265])
        flipped = bytearray(TAPE)
        flipped[second] ^= 4
        self.assert_fails([self.write("a", flipped)], "GAME", "bad checksum in block 3", "byte 536")
        self.assert_fails([self.write("b", TAPE[:second + 9])], "truncated in block 3")
        self.assert_fails([self.write("c", TAPE[:second - 4])], "truncated after block 2")
        self.recording("d", [signal(flipped, 11025)], 11025)
        self.assert_fails(["d"], "bad checksum in block 3", "0:02.")
        for place in (second - 3, TAPE.index(GAME[:9]) - 3):  # a sync byte
            lost = TAPE[:place] + b"\0" + TAPE[place + 1:]
            self.assert_fails([self.write("e", lost)], "unreadable after block")
            self.assert_fails([self.recording("f", [signal(lost, 11025)], 11025)], "unreadable")


class RecordingTest(MediaTest):
    def variants(self, image):
        hiss = random.Random(1)

        def altered(rate, speed=1.0, level=0.8, offset=0.0, hum=0.0, spread=0.0):
            return [level * value + offset + hum * math.sin(i * 314 / rate) + hiss.gauss(0, spread)
                    for i, value in enumerate(signal(image, rate, speed))]

        yield "8 kHz, 8 bits", [altered(8000)], 8000, 1
        yield "inverted and quiet", [altered(22050, level=-0.004)], 22050, 2
        yield "fast", [altered(11025, speed=1.12)], 11025, 2
        yield "slow, off centre", [altered(11025, speed=0.85, level=0.3, offset=0.5)], 11025, 1
        yield "hum and hiss", [altered(48000, level=0.25, hum=0.3, spread=0.03)], 48000, 2
        yield "opposed channels", [altered(16000), altered(16000, level=-0.8)], 16000, 2
        yield "lopsided", [lopsided(image)], 9600, 1
        only_hiss = altered(16000, level=0, spread=0.1)
        yield "right only", [only_hiss, altered(16000, level=0.05)], 16000, 2

    def test_recordings_are_read_and_played_however_they_were_made(self):
        skip_name = "jsr [$A004]|ldx #$1DA|stx $7E|jsr [$A006]|"
        reader = self.source(skip_name + READ_BLOCKS, origin=0x2000)
        for name, channels, rate, width in self.variants(tape_file("GAME", GAME[:300], 0x4000)):
            with self.subTest(name):
                self.recording("sound", channels, rate, width)
                self.assertEqual(self.memory(0x4000, 300, "sound"), GAME[:300])
                self.assertEqual(self.memory(0x4000, 300, reader, "--tape", "sound",
                                             "--measure-loading", "--frames", 400), GAME[:300])

    def test_what_castool_makes_is_read(self):
        self.tool("castool", "convert", "coco", self.write("game.cas", TAPE), "game.wav")
        self.assertEqual(self.memory(0x4000, len(GAME), "game.wav"), GAME)

    def test_a_program_may_time_the_waves_itself(self):
        # It has a format of its own: a run of 0 bits, a 1, and then bare bytes.
        reader = self.source("""orcc #$50|lda #$3C|sta $FF21|ldx #$3000
            lead: bsr bit|bcs lead|start: bsr bit|bcc start
            byte: lda #$80|next: bsr bit|rora|bcc next|sta ,x+|cmpx #$3010|bne byte|rts
            bit: pshs a|clrb|high: incb|lda $FF20|lsra|bcs high|low: incb|lda $FF20|lsra|bcc low
            cmpb #45|puls a,pc""")
        self.write("own.cas", bytes(20) + b"\x80" + noise(16) + bytes(2))
        self.assertEqual(self.memory(RESULT, 16, reader, "--tape", "own.cas"), noise(16))

    def test_loading_is_skipped_unless_it_is_measured(self):
        reader = self.source(READ_BLOCKS, origin=0x2000)
        self.write("tape.cas", data_blocks(GAME) + block(255, b""))
        arguments = (reader, "--tape", "tape.cas", "--frames", 10)
        self.assertEqual(self.result(*arguments), 7)
        self.assertNotEqual(self.result(*arguments, "--measure-loading"), 7)
        # 875 bytes, half of whose bits are waves of 908 microseconds and half of 454.
        profile = json.loads(self.wyvern("profile", *arguments[:3], "--json").stdout)
        self.assertAlmostEqual(profile["cycles"] / 894886, 875 * 8 * 681e-6, delta=0.15)


if __name__ == "__main__":
    unittest.main()
