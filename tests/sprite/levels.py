"""wyvern tiles, on pictures of levels and on maps from Tiled."""

import base64
import gzip
import json
import random
import struct
import subprocess
import unittest
import zlib

from pictures import ArtTest, picture, unpack

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
SOLID = '<properties><property name="solid" type="bool" value="true"/></properties>'


def noise(seed, side=8, colours="gybr"):
    chance = random.Random(seed)
    return ["".join(chance.choices(colours, k=side)) for _ in range(side)]


def beside(*tiles):
    return ["".join(parts) for parts in zip(*tiles)]


def csv(cells):
    return f'<data encoding="csv">{",".join(map(str, cells))}</data>'


class LevelTest(ArtTest):
    def level(self, *arguments, bits=2):
        """The rows of pixels that the map shows, and the flags of each cell."""
        self.build("tiles", *arguments)
        start = self.symbols["art"]
        across, down = self.memory[start:start + 2]
        tiles = [self.word(start + 2 + 2 * i) for i in range(across * down)]
        data = b"".join(self.memory[tiles[y // 8 * across + x] + y % 8 * bits:][:bits]
                        for y in range(8 * down) for x in range(across))
        return unpack(data, 4 * bits * across), [self.memory[tile - 1] for tile in tiles]

    def tmx(self, tiles, layers, across, about="", extra=""):
        """A map of one row, whose tile set has a margin and spacing."""
        side = len(tiles[0])
        gap = ["k"] * side
        rows = beside(gap, gap, *[part for tile in tiles for part in (tile, gap)], gap)
        (self.dir / "set.png").write_bytes(picture(["k" * len(rows[0])] * 2 + rows))
        size = f'tilewidth="{side}" tileheight="{side}"'
        (self.dir / "map.tmx").write_text(
            f'<map width="{across}" height="1" {size} {extra}><tileset firstgid="1" {size} '
            f'margin="2" spacing="1"><image source="set.png"/>{about}</tileset>{layers}</map>')
        return "map.tmx"

    def test_the_picture_and_both_of_tileds_files_give_the_level(self):
        rgb = subprocess.run(["convert", "level.png", "-depth", "8", "rgb:-"], cwd=self.dir,
                             capture_output=True, check=True).stdout
        names = {b"\0\xff\0": "g", b"\xff\xff\0": "y", b"\0\0\xff": "b", b"\xff\0\0": "r"}
        expected = "".join(names[rgb[at:at + 3]] for at in range(0, len(rgb), 3))
        for name in "level.png", "level.tmx", "level.tmj":
            rows, flags = self.level(name)
            self.assertEqual(("".join(rows), len(rows), any(flags)), (expected, 96, False))
            self.assertEqual(self.symbols["art_tiles"], 8)

    def test_two_colours_and_chosen_solid_tiles(self):
        rows, flags = self.level("mono.png", "--mode", "256x192", "--solid", "1,3-4", bits=1)
        self.assertEqual((len(rows), flags[:6]), (16, [0, 1, 0, 1, 1, 0]))
        self.check_other_assemblers()

    def test_every_encoding_of_a_layer(self):
        tiles = [noise(1), noise(2)]
        cells = [2, 0, 1 | ACROSS]
        expected = beside(tiles[1], ["b" * 8] * 8, [row[::-1] for row in tiles[0]])
        raw = struct.pack("<3I", *cells)
        packed = {"": raw, "zlib": zlib.compress(raw), "gzip": gzip.compress(raw)}
        texts = {way: base64.b64encode(data).decode() for way, data in packed.items()}
        for data in [csv(cells), f'<data><tile gid="2"/><tile/><tile gid="{cells[2]}"/></data>',
                     *(f'<data encoding="base64" compression="{way}">\n {text}\n</data>'
                       for way, text in texts.items())]:
            name = self.tmx(tiles, f"<layer>{data}</layer>", 3)
            self.assertEqual(self.level(name, "--background", "2")[0], expected)
        size = {"tilewidth": 8, "tileheight": 8}
        (self.dir / "set.tsj").write_text(json.dumps({
            **size, "image": "set.png", "margin": 2, "spacing": 1,
            "tiles": [{"id": 1, "properties": [{"name": "solid", "value": True}]}]}))
        (self.dir / "map.tmj").write_text(json.dumps({
            **size, "width": 3, "height": 1, "tilesets": [{"firstgid": 1, "source": "set.tsj"}],
            "layers": [{"type": "tilelayer", "encoding": "base64", "compression": "zlib",
                        "data": texts["zlib"]}]}))
        self.assertEqual(self.level("map.tmj", "--background", "2"), (expected, [1, 0, 0]))

    def test_large_tiles_flip_and_turn_as_a_whole(self):
        tile = noise(3, 16)
        clockwise = ["".join(column) for column in zip(*tile[::-1])]
        name = self.tmx([tile], f"<layer>{csv([1, 1 | DOWN, 1 | DIAGONAL | ACROSS])}</layer>", 3)
        self.assertEqual(self.level(name)[0], beside(tile, tile[::-1], clockwise))

    def test_layers_flags_and_names(self):
        ground, fence, spare = noise(4), noise(5, colours="r."), noise(6)
        about = (f'<tile id="1" class="fence">{SOLID}</tile><tile id="2" type="open door">'
                 '<properties><property name="flags" value="6"/></properties></tile>')
        layers = (f"<layer>{csv([1, 1, 1])}</layer><group><layer>{csv([0, 2, 0])}</layer></group>"
                  f'<layer visible="0">{csv([3, 3, 3])}</layer>'
                  f'<layer visible="0">{SOLID}{csv([0, 0, 3])}</layer>'
                  '<objectgroup><object name="start" x="16.4" y="3"/></objectgroup>')
        fenced = ["".join(g if f == "." else f for g, f in zip(*rows))
                  for rows in zip(ground, fence)]
        name = self.tmx([ground, fence, spare], layers, 3, about)
        self.assertEqual(self.level(name), (beside(ground, fenced, ground), [0, 1, 1]))
        door = self.symbols["art_open_door"]
        self.assertEqual(unpack(self.memory[door:door + 16], 8), spare)
        self.assertEqual(self.memory[door - 1], 6)
        self.assertEqual(self.symbols["art_fence"], self.symbols["art_1"])
        self.assertEqual((self.symbols["art_start_x"], self.symbols["art_start_y"]), (16, 3))
        self.check_other_assemblers()
        self.level(name, "--used-only")
        self.assertEqual(self.symbols["art_tiles"], 3)

    def test_a_file_named_like_a_register_gets_another_label(self):
        (self.dir / "level.png").rename(self.dir / "X.png")
        self.assertIn("\ntiles_X\n", self.wyvern("tiles", "X.png", "-o", "-").stdout)

    def test_unused_tiles_may_be_in_other_colours(self):
        name = self.tmx([noise(1), noise(2, colours="k")], f"<layer>{csv([1])}</layer>", 1)
        self.assertEqual(self.level(name)[0], noise(1))

    def test_bad_levels_are_refused_with_the_cause(self):
        self.refused("42x37 pixels do not divide into tiles", "tiles", "hero-gaps.png")
        self.refused("animation", "tiles", "hero.gif")
        self.refused("tile 8 cannot be solid", "tiles", "level.png", "--solid", "8")
        one = f"<layer>{csv([1, 1])}</layer>"
        for cause, layers, extra in [
                (r"\(1, 0\) has tile 9", f"<layer>{csv([1, 9])}</layer>", ""),
                ('layer "sky": .* 2 tile numbers', f'<layer name="sky">{csv([1])}</layer>', ""),
                ("zstd", '<layer><data encoding="base64" compression="zstd">AA</data></layer>', ""),
                ("offset", f'<layer offsetx="3">{csv([1, 1])}</layer>', ""),
                ("nested too deeply", "<group>" * 100 + "</group>" * 100, ""),
                ("map.tmx:1: bad XML", "<layer>", ""),
                ("isometric", one, 'orientation="isometric"')]:
            with self.subTest(cause):
                self.refused(cause, "tiles", self.tmx([noise(1)], layers, 2, extra=extra))
        (self.dir / "tiles.tsx").unlink()
        self.refused("tiles.tsx: No such file", "tiles", "level.tmx")


if __name__ == "__main__":
    unittest.main()
