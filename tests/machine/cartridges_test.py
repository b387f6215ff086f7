"""Banks, mirrors and RAM at power-on, through the command line."""

import unittest

from harness import WyvernTest

# Every bank begins with the same loop, so that it can switch from under itself.
BANK = """
        org     $c000
        ldx     #$200
        clrb
        stb     $ff40
        lda     $c100
        sta     ,x+
        incb
        cmpb    #16
        bne     $c004
        bra     *
        fill    $ff,$c100-*
        fcb     {mark}
        fill    $ff,$3eff
"""


class Cartridges(WyvernTest):
    def dump(self, span, *arguments):
        self.wyvern("run", "--headless", "--frames", 5, "--dump", f"{span}=out.bin", *arguments)
        return (self.dir / "out.bin").read_bytes()

    def test_banks_from_source_and_from_an_image(self):
        for count in (2, 16):
            banks = "".join(BANK.format(mark=100 + n) for n in range(count))
            (self.dir / "big.asm").write_text(banks)
            self.wyvern("asm", "big.asm", "--dialect", "lwasm", "-o", "big.rom")
            self.assertEqual((self.dir / "big.rom").stat().st_size, count * 0x4000)
            for how in (["big.rom"], ["big.asm"], ["--cart", "big.rom"], ["--cart", "big.asm"]):
                self.assertEqual(list(self.dump("0x200:16", *how)),
                                 [100 + n % count for n in range(16)], how)

    def test_a_seventeenth_bank_is_refused(self):
        (self.dir / "big.rom").write_bytes(bytes([0x12]) * (0x40000 + 1))
        for how in (["big.rom"], ["--cart", "big.rom"]):
            self.assertIn("262144", self.wyvern("run", "--headless", *how, status=1).stderr)

    def test_small_cartridges_repeat(self):
        (self.dir / "read.asm").write_text(
            " org $4000\n lda $c000\n ldb $d000\n std $200\n lda $e000\n sta $202\n rts\n")
        for size, expected in ((4, [1, 1, 1]), (8, [1, 2, 1]), (16, [1, 2, 3])):
            image = b"".join(bytes([n + 1]) * 0x1000 for n in range(size // 4))
            (self.dir / "cart.rom").write_bytes(image)
            self.assertEqual(list(self.dump("0x200:3", "read.asm", "--cart", "cart.rom")), expected)

    def test_what_ram_starts_with(self):
        (self.dir / "idle.asm").write_text(" org $3000\n bra *\n")

        def ram(*options):
            return self.dump("0x41fc:24", "idle.asm", *options)

        # As read in XRoar 1.13.
        self.assertEqual(ram().hex(" ", 4), "ffffffff 00000000 00000000 ffffffff 00000000 ffffffff")
        self.assertEqual(ram("--ram", "pattern"), ram())
        self.assertEqual(ram("--ram", "zero"), bytes(24))
        self.assertEqual(ram("--ram", "random"), ram("--ram", "random:0"))
        self.assertNotEqual(ram("--ram", "random"), ram("--ram", "random:1"))
        self.assertGreater(len(set(ram("--ram", "random"))), 16)


if __name__ == "__main__":
    unittest.main()
