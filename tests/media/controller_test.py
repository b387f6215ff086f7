"""The disk controllers, through the built-in sector routine and through their registers."""

import binascii
import json
import unittest

from media_case import RESULT, MediaTest, noise

TRACK = 18 * 256
CYCLES_A_MILLISECOND = 894.886
# The controller's address, and the code that selects the drive and makes its NMI harmless.
WIRING = {"coco2": (0xFF48, "lda #$3B|sta $109|lda #$29|sta $FF40"),
          "dragon32": (0xFF40, "lda #$04|sta $FF48")}


def sector_call(operation, track, sector, buffer=0x5000, drive=0):
    return (f"ldx $C006|ldd #{operation * 256 + drive}|std ,x|ldd #{track * 256 + sector}|std 2,x|"
            f"ldd #{buffer}|std 4,x|jsr [$C004]|")


class ControllerTest(MediaTest):
    def setUp(self):
        super().setUp()
        self.image = noise(35 * TRACK)
        self.write("data.dsk", self.image)

    def sector(self, track, sector):
        return self.image[track * TRACK + (sector - 1) * 256:][:256]

    def on(self, machine, body):
        return self.source(body), "-m", machine, "--disk", "data.dsk"

    def test_sectors_are_read_and_registers_kept(self):
        for machine in WIRING:
            body = ("ldy #$1234|ldu #$5678|" + sector_call(2, 30, 18) + sector_call(2, 0, 1, 0x5100)
                    + "sty $5200|stu $5202|lda $F0|sta $5204|rts")
            self.assertEqual(self.memory(0x5000, 0x206, *self.on(machine, body))[:0x205],
                             self.sector(30, 18) + self.sector(0, 1) + b"\x12\x34\x56\x78\0")

    def test_errors_are_the_controllers(self):
        for machine in WIRING:
            for call, status in ((sector_call(2, 3, 0), 0x10), (sector_call(2, 36, 1), 0x10),
                                 (sector_call(2, 3, 1, drive=2), 0x80)):
                body = f"{call}lda $F0|sta {RESULT}|rts"
                self.assertEqual(self.result(*self.on(machine, body), "--frames", 2000), status)

    def test_a_protected_disk_is_not_written(self):
        self.write("data.dsk", b"dk\x0c\0\x10\x10\0\0\x23\x01\x01\0" + self.image)
        for machine in WIRING:
            body = sector_call(3, 1, 1) + f"lda $F0|sta {RESULT}|rts"
            self.assertEqual(self.result(*self.on(machine, body)), 0x40)

    def test_writes_stay_in_memory_unless_they_are_asked_for(self):
        body = sector_call(2, 5, 5) + sector_call(3, 9, 2) + sector_call(2, 9, 2, 0x6000) + "rts"
        written = self.image[:9 * TRACK + 256] + self.sector(5, 5) + self.image[9 * TRACK + 512:]
        for machine in WIRING:
            self.write("data.dsk", self.image)
            self.assertEqual(self.memory(0x6000, 256, *self.on(machine, body)), self.sector(5, 5))
            self.assertEqual(self.read("data.dsk"), self.image)
            for name in ("copy.dsk", "data.dsk"):
                self.wyvern("run", "--headless", *self.on(machine, body), "--save-disk", name)
                self.assertEqual(self.read(name), written)
        self.assert_fails([*self.on("coco2", body), "--save-disk", "game.asm"], "game.asm")

    def profile(self, machine, body):
        return json.loads(self.wyvern("profile", *self.on(machine, body), "--json").stdout)

    def test_the_head_and_the_disk_take_their_time_which_is_waiting(self):
        for machine, step in (("coco2", 30), ("dragon32", 20)):
            def milliseconds(body):
                return self.profile(machine, body + "rts")["cycles"] / CYCLES_A_MILLISECOND

            once = sector_call(2, 0, 1)
            self.assertAlmostEqual(milliseconds(once * 3) - milliseconds(once), 400, delta=1)
            far = milliseconds(once + sector_call(2, 30, 1)) - milliseconds(once)
            self.assertTrue(30 * step < far <= 30 * step + 450, far)
            profile = self.profile(machine, once + sector_call(2, 30, 1) + "rts")
            self.assertGreater(profile["waiting"] / profile["cycles"], 0.97)

    def command(self, machine, setting, command, count):
        """Polls for the bytes of a command. Returns its status and them."""
        base, select = WIRING[machine]
        poll = f"poll: bitb ,u|beq poll|lda 3,u|sta ,x+|cmpx #{RESULT + 1 + count}|bne poll|"
        body = (f"orcc #$50|{select}|ldu #{base}|ldx #{RESULT + 1}|{setting}|ldb #2|lda #{command}|"
                f"sta ,u|{poll if count else ''}busy: lda ,u|lsra|bcs busy|lda ,u|sta {RESULT}|rts")
        memory = self.memory(RESULT, 1 + count, *self.on(machine, body))
        return memory[0], memory[1:]

    def test_commands_by_the_data_sheet(self):
        for machine in WIRING:
            status, field = self.command(machine, "nop", 0xC0, 6)
            self.assertEqual((status, field[0], field[1], field[3]), (0, 0, 0, 1))
            self.assertEqual(binascii.crc_hqx(b"\xa1\xa1\xa1\xfe" + field, 0xFFFF), 0)
            # A sector that is not taken in time is lost data, with its last byte still on offer.
            self.assertEqual(self.command(machine, "lda #1|sta 2,u", 0x88, 0)[0], 0x06)
            self.assertEqual(self.command(machine, "lda #7|sta 1,u", 0x88, 0)[0], 0x10)
            self.assertEqual(self.command(machine, "nop", 0x00, 0)[0] & ~2, 0x04)
            self.assertEqual(self.command(machine, "nop", 0x58, 0)[0] & ~2, 0x20)
            status, data = self.command(machine, "lda #17|sta 2,u", 0x98, 512)
            self.assertEqual((status, data), (0x10, self.sector(0, 17) + self.sector(0, 18)))


if __name__ == "__main__":
    unittest.main()
