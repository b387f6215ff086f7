"""wyvern sprite, on frames as artists' tools export them."""

import json
import re
import subprocess
import unittest

from pictures import ArtTest, picture, unpack

# The durations of the hero's frames, in fiftieths of a second.
TIMES = [5, 6, 5, 6, 10, 15]


class ExportTest(ArtTest):
    def frames(self, *arguments):
        """Each frame's size and its mask and pixels."""
        self.build("sprite", *arguments, "--method", "shifted")
        frames = []
        for index in range(self.symbols["art_frames"]):
            image = self.symbols[f"art_{index}"]
            width, height = self.memory[image + 4:image + 6]
            data = self.word(image + 7)
            frames.append((width, height, self.memory[data:data + (width + 3) // 4 * height * 2]))
        return frames

    def steps(self, name):
        """An animation's times and frames, and whether it loops."""
        frames = {self.symbols[f"art_{i}"]: i for i in range(self.symbols["art_frames"])}
        at = self.symbols["art_" + name]
        steps = []
        while self.memory[at]:
            steps.append((self.memory[at], frames[self.word(at + 1)]))
            at += 3
        self.assertIn(self.word(at + 1), (0, self.symbols["art_" + name]))
        return steps, self.word(at + 1) != 0

    def edit(self, change):
        data = json.loads((self.dir / "hero-array.json").read_text())
        change(data)
        (self.dir / "edited.json").write_text(json.dumps(data))
        return "edited.json"

    def test_every_export_gives_the_same_frames(self):
        expected = self.frames("hero.png", "--size", "12x16")
        self.assertEqual(len(set(expected)), 6)
        size = "--size 12x16"
        for arguments in [f"hero-buff.png {size}", f"hero-artifact.png {size}",
                          f"hero-gaps.png {size} --margin 2 --spacing 1",
                          f"hero-wide.png {size} --scale 2x1", f"hero-x4.png {size} --scale 4",
                          " ".join(f"hero-{i}.png" for i in range(6)), "hero.gif",
                          f"hero.gif {size}", "hero-packed.json", "hero-array.json",
                          "hero-packed.png hero-array.json"]:
            with self.subTest(arguments):
                self.assertEqual(self.frames(*arguments.split()), expected)

    def test_gifs_are_put_together_as_a_viewer_would(self):
        files = [f"hero-{i}.png" for i in range(6)]
        expected = self.frames(*files)
        for options in ["", "-interlace GIF", "-layers optimize", "-layers optimize-frame"]:
            with self.subTest(options):
                subprocess.run(["convert", "-dispose", "background", *files, *options.split(),
                                "made.gif"], cwd=self.dir, check=True)
                self.assertEqual(self.frames("made.gif"), expected)

    def test_durations_and_tags_become_animations(self):
        steps = list(zip(TIMES, range(6)))
        self.frames("hero.gif")
        self.assertEqual(self.steps("animation"), (steps, True))
        self.frames("hero-packed.json")
        self.assertEqual(self.steps("walk"), (steps[:4], True))
        self.assertEqual(self.steps("jump"), (steps[4:], True))
        self.frames("hero-packed.json", "--rate", "25", "--mirror")
        self.assertEqual(self.steps("jump_mirrored"), ([(5, 10), (8, 11)], True))

    def test_every_kind_of_tag(self):
        tags = [("Run left!", "reverse", {}, "Run_left_", [2, 1, 0]),
                ("bob", "pingpong", {}, "bob", [0, 1, 2, 1]),
                ("bob", "pingpong_reverse", {}, "bob_2", [2, 1, 0, 1]),
                ("0", "forward", {"repeat": "2"}, "tag_0", [0, 1, 2, 0, 1, 2]),
                ("frames", "pingpong", {"repeat": "2"}, "frames_2", [0, 1, 2, 1, 0])]

        def change(data):
            data["frames"][5]["duration"] = 6000
            data["meta"]["frameTags"] = [
                {"name": name, "from": 0, "to": 2, "direction": way, **more}
                for name, way, more, _, _ in tags]
        self.frames(self.edit(change))
        for _, _, more, label, frames in tags:
            self.assertEqual(self.steps(label), ([(TIMES[i], i) for i in frames], not more))
        self.assertEqual(self.steps("animation")[0][5:], [(255, 5), (45, 5)])
        self.check_other_assemblers()

    def test_frames_go_by_their_numbers_and_not_by_the_alphabet(self):
        rows = [f"{'gybr'[i // 4]}{'gybr'[i % 4]}gg" for i in range(12)]
        names = [f"walk{i}.png" for i in range(12)]
        for name, row in zip(names, rows):
            (self.dir / name).write_bytes(picture([row]))
        (self.dir / "sheet.png").write_bytes(picture(rows))
        frames = {name: {"frame": {"x": 0, "y": y, "w": 4, "h": 1}} for y, name in enumerate(names)}
        (self.dir / "sorted.json").write_text(json.dumps(
            {"frames": frames, "meta": {"image": "C:\\art\\sheet.png"}}, sort_keys=True))
        for files, expected in [(sorted(names), rows), (["sorted.json"], rows),
                                (names[::-1], rows[::-1])]:
            self.assertEqual([unpack(data, 4)[1] for _, _, data in self.frames(*files)], expected)

    def test_turned_and_padded_frames(self):
        (self.dir / "sheet.png").write_bytes(
            picture(["rgkkkkkk", "rykgybgk", "bbkrrbyk", "ygkkkkkk"]))
        whole = {"spriteSourceSize": {"x": 0, "y": 0, "w": 4, "h": 2},
                 "sourceSize": {"w": 4, "h": 2}}
        (self.dir / "two.json").write_text("\ufeff" + json.dumps({"frames": [
            {"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "rotated": True, **whole},
            {"frame": {"x": 2, "y": 0, "w": 6, "h": 4}, **whole}]}), encoding="utf-8")
        frames = self.frames("two.json", "sheet.png")
        self.assertEqual([unpack(data, 4)[2:] for _, _, data in frames], [["gybg", "rrby"]] * 2)

    def test_a_bitmap_of_the_whole_screen_is_one_frame(self):
        result = self.build("sprite", "level.png", "--method", "bitmap")
        self.assertIn("1 frame of 128x96, 3072 bytes", result.stdout)

    def test_enlarged_art_with_no_scale_is_pointed_out(self):
        for arguments, scale in [("hero-wide.png --size 24x16", ["2x1"]),
                                 ("hero-x4.png --size 48x64", ["4x4"]),
                                 ("hero-x4.png --size 12x16 --scale 4", []),
                                 ("hero.png --size 12x16", [])]:
            notes = self.build("sprite", "--method", "shifted", *arguments.split()).stderr
            self.assertEqual(re.findall(r"--scale (\w+)", notes), scale)
            self.assertEqual("48 wide and the engine draws up to 24" in notes, scale == ["4x4"])

    def test_other_assemblers_give_the_same_bytes(self):
        for arguments in ["mono.png --mode 256x192 --erase --shifts 2",
                          "hero-packed.json --mirror --budget 6000 --erase --mode 128x192",
                          "hero.gif --method bitmap"]:
            self.build("sprite", *arguments.split())
            self.check_other_assemblers()

    def test_bad_art_is_refused_with_the_cause(self):
        (self.dir / "short.gif").write_bytes((self.dir / "hero.gif").read_bytes()[:300])
        (self.dir / "odd.png").write_bytes(picture(["gk"]))
        for cause, arguments in [
                ("hero-anim.png: .*animated PNG", "hero-anim.png --size 12x16"),
                ("short.gif: .*cut short", "short.gif"),
                ("42x37 does not divide(.|\n)*--margin", "hero-gaps.png --size 12x16"),
                ("not drawn at a scale of 2x1", "hero.png --size 12x16 --scale 2x1"),
                ("odd.png: .*differs from the first", "hero-0.png odd.png"),
                (r"odd.png: pixel \(1, 0\) is #5A3C5A", "odd.png"),
                ("black and white.*256x192", "mono.png --size 16x16"),
                ("green, yellow.*choose the mode 128x96", "hero.gif --mode 256x192"),
                ("buff, cyan.*choose the mode", "hero-buff.png --size 12x16 --mode 256x192"),
                (r"hero.gif, frame 0: pixel", "hero.gif --palette buff"),
                ("one picture of 37x32", "hero-packed.json hero.png"),
                ("12x16, not 12x12", "hero-packed.json --size 12x12"),
                ("not Aseprite's data", "level.tmj")]:
            with self.subTest(cause):
                self.refused(cause, "sprite", *arguments.split())
        for cause, change in [
                ("frame 2 lies outside", lambda data: data["frames"][2]["frame"].update(x=30)),
                ('frame 1: "y" is missing', lambda data: data["frames"][1]["frame"].pop("y")),
                ("frames are 0 to 5", lambda data: data["meta"]["frameTags"][1].update(to=6))]:
            with self.subTest(cause):
                self.refused(cause, "sprite", self.edit(change))
        self.refused("1, 2 or 4 shifts", "sprite", "hero.gif", "--shifts", "8", status=2)


if __name__ == "__main__":
    unittest.main()
