"""How many sprites fit in a frame, found by running them, and the manual's figures for that."""

import json
import re
import unittest

from harness import DATA, SOURCE, WyvernTest

GAME = 1500
FRAMES = 600
MANUAL = (SOURCE / "docs" / "engine.md").read_text()
SHEETS = {"128x96": (DATA / "sprites" / "sheet.png", 12),
          "256x192": (DATA / "art" / "mono.png", 16)}

# Each sprite starts at its own place, speed and step of the animation. They all turn together,
# so none is clipped. `game` stands for a game's own work, and takes as long in every frame.
CROWD = """
{settings}
POOL_SPRITES equ 32
        include "definitions.inc"
        org     ENGINE_RAM_END
start   jsr     engine_init
{begin}
        ldy     #places
next@   pshs    y
        ldu     #kind
        jsr     sprite_spawn
        puls    u
        pulu    d,y
        std     SPRITE_Y,x
        sty     SPRITE_X,x
        pulu    d,y
        std     SPRITE_VY,x
        sty     SPRITE_VX,x
        pulu    a,y
        sta     SPRITE_TIMER,x
        sty     SPRITE_ANIMATION,x
        leay    ,u
        cmpy    #kind
        blo     next@
        jsr     screen_flip
frame   {frame}
        jsr     game
        jsr     screen_flip
        bra     frame

game    ldy     #{game_loops}
        lda     <frame_count+1
        anda    #31
        cmpa    #1
        bne     spend@
        ldx     <first_sprite
turn@   ldd     #0
        subd    SPRITE_VX,x
        std     SPRITE_VX,x
        ldd     #0
        subd    SPRITE_VY,x
        std     SPRITE_VY,x
        leay    -6,y
        ldx     SPRITE_NEXT,x
        bne     turn@
spend@  leay    -1,y
        bne     spend@
        rts

behave  rts
places
{places}
kind    fdb     0,0,sheet_animation,behave,0,0,0,0
        fcb     0,0
        include "sheet.asm"
        include "engine_modules.inc"
{buffers}
        game_end start
        end     start
"""
STILL = dict(begin=" ldx #clean\ncopy@ jsr random\n std ,x++\n"
                   " cmpx #clean+SCREEN_BYTES\n blo copy@\n"
                   " ldu #clean\n ldd #lists\n jsr still_start",
             frame="jsr still_update",
             buffers=" game_buffer lists,STILL_RAM_SIZE\n game_buffer clean,SCREEN_BYTES")
SAVE_UNDER = dict(begin=" ldu #SCREEN_0\n ldd #lists\n ldx #3000\n jsr still_start_saving",
                  frame="jsr still_update", buffers=" game_buffer lists,3000")
# The dearest steps there are: diagonals, which paint a row and a column in every frame.
SCROLL = dict(begin=" ldu #level\n ldd #rings\n ldx #0\n ldy #0\n jsr tiles_start",
              frame="ldd #$0101\n jsr tiles_scroll\n jsr follow\n jsr tiles_draw\n"
                    " jsr sprites_update",
              buffers="level fcb 17,13\n rept 17*13\n fdb start\n endr\n"
                      "follow ldd #1\n eorb <frame_count+1\n andb #1\n lslb\n subd #1\n"
                      " std <scroll_vx\n std <scroll_vy\n rts\n"
                      " game_buffer rings,TILES_RAM_SIZE")


class Crowds(WyvernTest):
    def compile(self, mode, *options):
        """The art goes in a cartridge, as eight shifts of it leave no room in 32K for a copy."""
        sheet, self.size = SHEETS[mode]
        self.mode = mode
        self.wyvern("sprite", sheet, "--mode", mode, "--size", f"{self.size}x{self.size}",
                    "--name", "sheet", "--edges", "shifted", "-o", "frames.asm", *options)
        (self.dir / "art.asm").write_text(' org $C000\n include "frames.asm"\n align 256\n')
        self.wyvern("asm", "art.asm", "-o", "art.rom", "--symbols", "art.map")
        markers = re.findall(r"^IMAGES_.*", (self.dir / "frames.asm").read_text(), re.M)
        label = re.search(r"^sheet_animation .*", (self.dir / "art.map").read_text(), re.M)
        (self.dir / "sheet.asm").write_text("\n".join([*markers, label[0], ""]))

    def places(self, count):
        width, height = map(int, self.mode.split("x"))
        scale = 32 * 256 // width
        for index in range(count):
            vx, vy = -(scale // 4 + index * 7 % (scale // 2)), -(6 + index * 5 % 16)
            x = (1 + index * 37 % (width - self.size - 26)) * scale + index * 23 % scale
            y = (1 + index * 29 % (height - self.size - 22)) * 32
            yield (f" fdb {y},{x},{vy},{vx}\n fcb {1 + index % 4}\n"
                   f" fdb sheet_animation+{index % 8 * 3}")

    def run_crowd(self, count, modules, parts, game):
        """Gives the rows of a profile of FRAMES fields, by name."""
        names = *modules, "RANDOM", self.mode.upper()
        settings = "".join(f"USE_{name} equ 1\n" for name in names)
        (self.dir / "main.asm").write_text(CROWD.format(
            settings=settings, places="\n".join(self.places(count)),
            game_loops=max(game // 8 + 3, 6 * count + 1), **parts))
        report = json.loads(self.wyvern("profile", "--json", "main.asm", "--cart", "art.rom",
                                        "--from-field", 40, "--frames", 40 + FRAMES).stdout)
        return {row["name"]: row for row in report["routines"]}

    def check_row(self, label, module, least):
        """The manual's count must keep 50 frames a second, and one more must not."""
        row = re.search(rf"^\| {re.escape(label)} \|.*?\| ([\d,]+) \| (\d+) \|$", MANUAL, re.M)
        count = int(row[2])
        parts = {"STILL": STILL, "SAVE_UNDER": SAVE_UNDER}[module]
        self.assertGreaterEqual(count, least)
        rows, more = (self.run_crowd(n, [module], parts, GAME) for n in (count, count + 1))
        self.assertEqual(rows["still_update"]["calls"], FRAMES)
        self.assertGreaterEqual(rows["game"]["min"], GAME)
        self.assertLess(more["still_update"]["calls"], FRAMES)
        self.assertEqual(row[1], f"{round(rows['still_update']['mean'] / count):,}")

    def test_12x12_sprites_at_128x96(self):
        self.compile("128x96")
        self.check_row("12x12 at 128x96, from a clean copy", "STILL", 19)
        self.check_row("12x12 at 128x96, saving under", "SAVE_UNDER", 1)
        self.compile("128x96", "--erase")
        self.check_row("12x12 at 128x96, with `--erase`", "STILL", 21)

    def test_16x16_sprites_at_256x192(self):
        self.compile("256x192")
        self.check_row("16x16 at 256x192, from a clean copy", "STILL", 15)
        self.check_row("16x16 at 256x192, saving under", "SAVE_UNDER", 1)
        self.compile("256x192", "--erase", "--shifts", 4)
        self.check_row("16x16 at 256x192, with `--erase --shifts 4`", "STILL", 15)

    def test_32_sprites_over_the_scroll_keep_25_frames_a_second(self):
        self.compile("128x96")
        rows = self.run_crowd(32, ["SPRITES", "SCROLL"], SCROLL, 0)
        self.assertEqual(rows["sprites_update"]["calls"], FRAMES // 2)


if __name__ == "__main__":
    unittest.main()
