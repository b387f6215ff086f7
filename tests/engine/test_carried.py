"""A game that carries the engine: its size, the assembler's checks, lwasm, and older games."""

import re
import shutil
import unittest

from harness import DATA, SOURCE, WyvernTest
from installation import InstalledTest

MANUAL = (SOURCE / "docs" / "engine.md").read_text()
MODULES = re.findall(r"^\| (?:`USE_(\w+)`|None) \| [^|]* \| ([\d,]+) \|$", MANUAL, re.M)
SHEET = DATA / "sprites" / "sheet.png"
OLD = DATA / "engine-0.1.0"

GAME = """
{settings}
        include "definitions.inc"
        org     {origin}
start   jsr     engine_init
        rts
{before}
        include "engine_modules.inc"
{after}
        game_end start
        end     start
"""


def game(*settings, origin="ENGINE_RAM_END", before="", after=""):
    lines = "".join(f"{name} equ 1\n" for name in settings)
    return GAME.format(settings=lines, origin=origin, before=before, after=after)


class Carried(WyvernTest):
    def assemble(self, source, status=0):
        (self.dir / "game.asm").write_text(source)
        return self.wyvern("asm", "game.asm", "-o", "game.bin", "--symbols", "-", status=status)

    def engine_size(self, source):
        symbols = dict(re.findall(r"^(\w+) +equ \$(\w+)", self.assemble(source).stdout, re.M))
        return int(symbols["ENGINE_CODE_END"], 16) - int(symbols["ENGINE_CODE_START"], 16)

    def assert_refused(self, source, reason):
        self.assertIn(reason, self.assemble(source, status=1).stderr)

    def test_each_module_stands_alone_at_the_size_in_the_manual(self):
        self.assertEqual(len(MODULES), 15)
        for name, size in MODULES:
            with self.subTest(name):
                source = game(f"USE_{name}", before="IMAGES_GO_BEFORE_ENGINE_MODULES set 1")
                self.assertEqual(f"{self.engine_size(source):,}", size)
                if name not in ("SCROLL", "BEAM", "CARD"):
                    self.assemble(game("USE_256X192", f"USE_{name}"))

    def test_only_the_methods_of_the_images_are_carried(self):
        everything = self.engine_size(game("USE_STILL"))
        for method, absent in ("shifted", "draw_preshifted"), ("preshifted", "shift_by_columns"):
            self.wyvern("sprite", SHEET, "--method", method, "-o", "art.asm")
            source = game("USE_STILL", before=' include "art.asm"')
            self.assertNotIn(absent, self.assemble(source).stdout)
            self.assertLess(self.engine_size(source), everything / 2)

    def test_a_game_among_the_engines_buffers_is_refused(self):
        self.assert_refused(game(origin="$2000"), "overlaps the engine's screens")
        self.assert_refused(game("USE_256X192", origin="$2800", before=" rmb $2000"),
                            "overlaps the engine's screens")
        self.assert_refused(' include "definitions.inc"\n org $1000\n include "engine_code.inc"\n',
                            "overlaps the engine's screens")

    def test_buffers_may_reach_the_stack_and_no_further(self):
        for origin, first in ("ENGINE_RAM_END", "*"), ("CARTRIDGE", "ENGINE_RAM_END"):
            for spare in 0, 1:
                source = game(origin=origin, after=f"ROOM equ $7E00-{first}\n game_buffer a,100\n"
                                                   f" game_buffer b,ROOM-100+{spare}")
                self.assertEqual("end of RAM" in self.assemble(source, spare).stderr, spare == 1)
        self.assert_refused(game(origin="$7D80"), "passes the end of RAM")
        self.assert_refused("GAME_RAM_TOP equ $4000\n" + game(after=" game_buffer a,$1600"),
                            "buffer a passes the end of RAM")
        self.assert_refused(game(origin="CARTRIDGE", before=" fill 0,$3E00"), "too long")

    def test_art_of_another_mode_or_in_the_wrong_place_is_refused(self):
        self.wyvern("sprite", SHEET, "--method", "shifted", "-o", "art.asm")
        self.wyvern("sprite", SHEET, "--method", "preshifted", "--name", "b", "-o", "late.asm")
        self.wyvern("tiles", DATA / "art" / "level.png", "-o", "level.asm")
        self.assert_refused(game("USE_128X192", before=' include "art.asm"'), "another mode")
        self.assert_refused(game("USE_256X192", before=' include "level.asm"'), "another mode")
        self.assert_refused(game("USE_STILL", before=' include "art.asm"',
                                 after=' include "late.asm"'), "include all images before")

    def test_a_setting_or_an_include_out_of_place_is_named(self):
        for name in "USE_256X192", "USE_TEXT":
            self.assert_refused(game(before=f"{name} equ 1"), f"{name} must come before")
        self.assemble(game(before="USE_TEXT equ 0"))
        self.assert_refused(game().replace('include "engine_modules.inc"', ""),
                            "the engine is missing")
        twice = self.assemble(game().replace("definitions.inc", "engine.inc"), status=1).stderr
        self.assertRegex(twice, r"\A.*begin with definitions.inc.*\n\Z")

    def test_the_ram_that_is_left_has_a_name(self):
        for origin, first in ("ENGINE_RAM_END", "*"), ("CARTRIDGE", "ENGINE_RAM_END"):
            source = game(origin=origin, after=f"ROOM equ $7E00-{first}\n game_buffer a,ROOM-449")
            self.assertRegex(self.assemble(source).stdout, r"GAME_RAM_FREE +equ \$01C1")

    def run_still(self, code, buffers, status):
        (self.dir / "still.asm").write_text(
            'USE_STILL equ 1\n include "definitions.inc"\n org ENGINE_RAM_END\n'
            f"start jsr engine_init\n{code}\n1 jsr still_update\n jsr screen_flip\n bra 1b\n"
            ' include "engine_modules.inc"\n'
            + "".join(f" game_buffer {each}\n" for each in buffers) + " end start\n")
        return self.wyvern("run", "--headless", "still.asm", "--frames", 20, status=status).stderr

    def test_a_still_background_that_was_never_started_is_explained(self):
        for before in "", " jsr screen_flip":
            self.assertRegex(self.run_still(before, [], status=1),
                             "asm: the engine stopped the program, .* before still_start")

    def test_a_still_buffer_that_runs_into_the_other_is_explained(self):
        start = " ldu #picture\n ldd #lists\n jsr still_start"
        buffers = ["picture,SCREEN_BYTES", "lists,STILL_RAM_SIZE"]
        for first, second in buffers, reversed(buffers):
            self.run_still(start, [first, second], status=0)
            self.assertIn("still_start overlap",
                          self.run_still(start, [first + "-1", second], status=1))

    def test_what_a_mode_lacks_is_refused(self):
        self.assert_refused(game("USE_256X192", "USE_SCROLL"), "128x96 only")
        self.assert_refused(game("USE_128X192", "USE_BEAM"), "128x96 only")
        self.assert_refused('USE_256X192 equ 1\n include "engine.inc"\n', "128x96 only")


class Older(WyvernTest):
    """The files in OLD were made with 0.1.0, and are never made again."""

    def test_every_name_of_0_1_0_has_its_value(self):
        (self.dir / "names.asm").write_text(' include "engine.inc"\n org $2800\n rts\n')
        now = self.wyvern("asm", "names.asm", "-o", "names.bin", "--symbols", "-").stdout
        pattern = re.compile(r"^(\w+) +equ \$(\w+)", re.M)
        self.assertLessEqual(set(pattern.findall((OLD / "names.map").read_text())),
                             set(pattern.findall(now)))

    def screens_after_100_frames(self, *arguments):
        self.wyvern("run", "--headless", *arguments, "--dump", "0x400:0x1800=screens.bin")
        return (self.dir / "screens.bin").read_bytes()

    def test_a_game_of_0_1_0_draws_the_same_screens(self):
        for name in "game.bin", "game.asm":
            self.assertEqual(self.screens_after_100_frames("--engine", OLD / name),
                             (OLD / "screens.bin").read_bytes())

    def test_it_draws_the_same_from_a_tape_if_there_is_room(self):
        refusal = self.wyvern("pack", OLD / "game.asm", "-o", "game.cas", status=1)
        self.assertIn("no room", refusal.stderr)
        plain = re.sub(r".*jsr +tiles_.*", "", (OLD / "game.asm").read_text())
        for origin in "ENGINE_RAM_END", "$2800":
            (self.dir / "plain.asm").write_text(plain.replace("ENGINE_RAM_END", origin))
            self.wyvern("pack", "plain.asm", "-I", OLD, "-o", "game.cas")
            self.assertEqual(self.screens_after_100_frames("game.cas"),
                             self.screens_after_100_frames("--engine", "plain.asm", "-I", OLD))


@unittest.skipUnless(shutil.which("lwasm"), "lwasm is not installed")
class Lwasm(InstalledTest):
    def test_the_installed_files_give_lwasm_the_same_bytes(self):
        every = [f"USE_{name}" for name, _ in MODULES if name]
        some = [name for name in every if name not in ("USE_SCROLL", "USE_BEAM", "USE_CARD")]
        sources = [game(*every), game("USE_256X192", *some, after=" game_buffer a,9"),
                   game("USE_128X192", *some), (OLD / "game.asm").read_text()]
        for source in sources:
            (self.scratch / "game.asm").write_text(source)
            self.shell(f'lwasm -I "$PREFIX/share/wyvern/include" -I "{OLD}" -b -o a.bin game.asm\n'
                       f'wyvern asm --dialect lwasm -I "{OLD}" --format decb -o b.bin game.asm\n'
                       "cmp a.bin b.bin")


if __name__ == "__main__":
    unittest.main()
