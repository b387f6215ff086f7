"""The engine's costs on the standard sheet, measured as a user would, and its manual's figures."""

import json
import re
import unittest

from harness import BUILD, DATA, SOURCE, WyvernTest

SHEET = DATA / "sprites" / "sheet.png"
MANUAL = (SOURCE / "docs" / "engine.md").read_text()

# Four sprites, one at each shift, cross the screen from its top to its bottom without clipping.
FRAMES, SPRITES = 96, 4
CROSSING = """
        include "engine.inc"
        org     ENGINE_RAM_END
start   jsr     engine_init
        ldd     #{scroll}
        std     <scroll_vy
        ldd     #0
next@   pshs    d
        ldu     #kind
        jsr     sprite_spawn
        puls    d
        std     SPRITE_X,x
        addd    #X_SCALE
        cmpa    #{sprites}/4
        blo     next@
        lda     #{frames}
frame   pshs    a
        jsr     sprites_update
        puls    a
        deca
        bne     frame
        rts
behave  rts
kind    fdb     84*Y_SCALE/{frames}-{scroll},X_SCALE,steps,behave,0,0,0,0
        fcb     0,0
steps
{steps}
        fcb     0
        fdb     steps
        include "sheet.asm"
        end     start
"""

# Draws every frame at every shift.
EVERY_SHIFT = """
        include "engine.inc"
        org     ENGINE_RAM_END
start   jsr     engine_init
        ldy     #sheet_animation
image@  clrb
shift@  pshs    b,y
        ldx     1,y
        ldx     IMAGE_DATA,x
        ldu     <back_screen
        jsr     draw_preshifted
        puls    b,y
        addb    #X_SCALE
        bne     shift@
        leay    STEP_SIZE,y
        tst     ,y
        bne     image@
        rts
        include "sheet.asm"
        end     start
"""

# Takes the position in Y and U.
ONE_SPRITE = """
        include "engine.inc"
        org     ENGINE_RAM_END
start   jsr     engine_init
        ldu     #kind
        jsr     sprite_spawn
        jmp     sprite_next_step
place   ldx     <first_sprite
        stu     SPRITE_X,x
        sty     SPRITE_Y,x
        jmp     sprites_update
behave  rts
kind    fdb     0,0,sheet_animation,behave,0,behave,0,0
        fcb     0,0
        include "sheet.asm"
"""
PLACE_CYCLES = 5 + 6 + 6 + 4 + 4  # its four instructions, and the jump table's
EMPTY_UPDATE = 93  # what sprites_update costs whatever the sprites, from its header


class Costs(WyvernTest):
    def profile(self, *arguments):
        report = json.loads(self.wyvern("profile", "--json", *arguments).stdout)
        return {row["name"]: row for row in report["routines"]}

    def profile_source(self, source, method="compiled"):
        self.wyvern("sprite", SHEET, "--method", method, "-o", "sheet.asm")
        (self.dir / "main.asm").write_text(source)
        return self.profile("--engine", "main.asm")

    def cross(self, frames_per_step, method="compiled", sprites=SPRITES, scroll=0):
        steps = "".join(f" fcb {frames_per_step}\n fdb sheet_{frame}\n" for frame in range(8))
        return self.profile_source(
            CROSSING.format(frames=FRAMES, steps=steps, sprites=sprites, scroll=scroll), method)

    def per_sprite(self, frames_per_step, method="compiled", scroll=0):
        few, more = (self.cross(frames_per_step, method, count, scroll)["sprites_update"]
                     for count in (SPRITES, 2 * SPRITES))
        return (more["inclusive"] - few["inclusive"]) / (FRAMES * SPRITES)

    def assert_in_manual(self, row, cycles):
        self.assertEqual(re.search(rf"^\| {row}.* \| ([\d,]+) \|$", MANUAL, re.M)[1],
                         f"{round(cycles):,}")

    def test_the_reference_loop_takes_756(self):
        loop = self.profile("--demo", "methods", "--frames", 50)["reference_loop"]
        self.assertEqual(loop["self"], 756 * loop["calls"])
        self.assert_in_manual("Reference loop", 756)

    def test_a_preshifted_draw_takes_700_or_less(self):
        rows = self.profile_source(EVERY_SHIFT, "preshifted")
        self.assertEqual(rows["draw_preshifted_entry"]["calls"], 32)
        mean = rows["draw_preshifted"]["inclusive"] / 32
        self.assertLessEqual(mean, 700)
        self.assert_in_manual("Pre-shifted draw", mean)

    def test_a_compiled_draw_takes_292_or_less(self):
        rows = [row for name, row in self.cross(4).items() if re.fullmatch(r"sheet_\d_\d", name)]
        self.assertEqual([row["calls"] for row in rows], [FRAMES * SPRITES // 32] * 32)
        mean = sum(row["max"] for row in rows) / 32
        self.assertLessEqual(mean, 292)
        self.assert_in_manual("Compiled draw", mean)

    def test_everything_for_a_compiled_sprite_costs_what_the_manual_says(self):
        for frames_per_step, row in (4, "every fourth frame"), (1, "every frame"):
            self.assert_in_manual(f"Everything for a compiled sprite.*{row}",
                                  self.per_sprite(frames_per_step))
        self.assert_in_manual("The same while", self.per_sprite(4, scroll=1))

    def test_the_other_methods_cost_what_the_manual_says(self):
        for method, name in ("preshifted", "pre-shifted"), ("shifted", "shifted"):
            self.assert_in_manual(f"Everything for a {name} sprite",
                                  self.per_sprite(4, method))

    def test_the_worst_edge_costs_what_the_manual_says(self):
        self.wyvern("sprite", SHEET, "-o", "sheet.asm")
        (self.dir / "main.asm").write_text(ONE_SPRITE)
        worst = 0
        for row in -1, 40, 84, 85:
            for xs in "0xFC00..0xFFFF", "0x1C00..0x2000":
                report = self.wyvern("time", "--engine", "main.asm", "place", "--json", "--setup",
                                     "start", "--set", f"y={row * 32 % 65536}", "--sweep", f"u={xs}")
                worst = max(worst, json.loads(report.stdout)["max"])
        self.assert_in_manual("The most for a compiled", worst - PLACE_CYCLES - EMPTY_UPDATE)

    def test_the_methods_demo_compares_like_with_like(self):
        rows = self.profile("--demo", "methods", "--frames", 300)
        ways = [rows[f"draw_by_{way}"] for way in ("compiled_code", "reference_loop", "shifting")]
        ways.append(rows["draw_by_preshifted_copies"])
        self.assertEqual(len({way["calls"] for way in ways}), 1)
        selections = [rows[f"select_by_{way}"]["max"]
                      for way in ("16_bit_offset", "signed_offsets", "abx")]
        self.assertEqual(selections, [24, 19, 15])

    def test_the_methods_demo_draws_the_standard_sheet(self):
        self.wyvern("sprite", SHEET, "--edges", "shifted", "-o", "sheet.asm")
        built_in = (BUILD / "roms" / "art" / "methods.inc").read_text()
        self.assertIn((self.dir / "sheet.asm").read_text(), built_in)


class JumpTable(unittest.TestCase):
    def test_the_manual_gives_each_entry_its_address_and_its_header_cycles(self):
        folder = SOURCE / "roms" / "engine"
        source = "".join(path.read_text() for path in folder.glob("*.inc"))
        names = re.findall(r"engine_entry (\w+)", (folder / "entries.inc").read_text())
        rom = (BUILD / "roms" / "engine.rom").read_bytes()
        symbols = dict(re.findall(r"^(\w+) +equ \$(\w+)",
                                  (BUILD / "roms" / "engine.map").read_text(), re.M))
        rows = re.findall(r"^\| \$(C0..) \| `(\w+)` \|.* \| (.*) \|$",
                          MANUAL + (SOURCE / "docs" / "tiles.md").read_text(), re.M)
        rows.sort()
        self.assertEqual([row[1] for row in rows], names)
        for address, name, cycles in rows:
            offset = int(address, 16) - 0xC000
            self.assertEqual(rom[offset:offset + 3].hex().upper(), "7E" + symbols[name], name)
            header = re.search(rf"; {name}:(?:.*\n;)*? cycles: +([^,;\n]*)", source)[1]
            self.assertEqual(cycles.replace(",", "").replace(" × ", "*"), header, name)

    def test_cartridges_are_whole_pages(self):
        # XRoar takes any odd bytes at the start of a file for a header.
        for name in "engine", "shooter", "methods":
            self.assertEqual((BUILD / "roms" / f"{name}.rom").stat().st_size % 256, 0, name)


if __name__ == "__main__":
    unittest.main()
