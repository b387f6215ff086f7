"""The profile's exports, each through a real reader."""

import csv
import json
import re
import shutil
import subprocess
import unittest
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from harness import BUILD
from profile_case import FORMATS, GAME, SAMPLE, ProfileTest, answers, by_name

FLAMEGRAPH = shutil.which("flamegraph.pl") or "/usr/share/perl5/Devel/NYTProf/flamegraph.pl"
NODE_FOLDER = BUILD / "node"
SVG = "{http://www.w3.org/2000/svg}"
CYCLES_PER_MICROSECOND = 14.31818 / 16
RAN = {name: row for name, row in answers().items() if row["self"]}


class Exports(ProfileTest):
    def reader(self, *command):
        result = subprocess.run(command, cwd=self.dir, capture_output=True, text=True, check=True)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def test_csv(self):
        rows = csv.DictReader(self.text(SAMPLE, "--csv", "-").splitlines())
        self.assertEqual({row["name"]: {key: int(row[key]) if row[key] else None for key in RAN["start"]}
                          for row in rows}, answers())

    @unittest.skipUnless(shutil.which("callgrind_annotate"), "needs valgrind")
    def test_callgrind(self):
        for program in ([SAMPLE], [FORMATS / "sample.s19", "--symbols", FORMATS / "sample-lwasm.lst"]):
            self.wyvern("profile", *program, "--callgrind", "out")
            for figure, inclusive in (("self", "no"), ("inclusive", "yes")):
                text = self.reader("callgrind_annotate", "--threshold=100", "--auto=no",
                                   f"--inclusive={inclusive}", "out")
                found = re.findall(r"^ *([\d,]+) \(.*%\) +.+:(\S+)$", text, re.M)
                self.assertEqual({name: int(cycles.replace(",", "")) for cycles, name in found},
                                 {name: row[figure] for name, row in RAN.items()})
        self.wyvern("profile", SAMPLE, "--callgrind", "out")
        self.assertRegex(self.reader("callgrind_annotate", "out"), r"24,000 .*loop@ +leax +-1,x")

    @unittest.skipUnless(Path(FLAMEGRAPH).exists(), "needs flamegraph.pl")
    def test_folded_stacks(self):
        self.wyvern("profile", SAMPLE, "--folded", "out")
        graph = ElementTree.fromstring(self.reader("perl", FLAMEGRAPH, "--minwidth=0", "out"))
        found = [re.match(r"(\S+) \(([\d,]+) ", title.text).groups() for title in graph.iter(f"{SVG}title")]
        self.assertEqual({name: int(cycles.replace(",", "")) for name, cycles in found},
                         {"all": 39803, **{name.replace("<irq>", "(irq)"): row["inclusive"]
                                           for name, row in RAN.items()}})

    def check_slices(self, roots, profile):
        """Slices are [name, microseconds, children]."""
        own_time = Counter()
        while roots:
            name, length, children = roots.pop()
            own_time[name] += length - sum(child[1] for child in children)
            roots += children
        for name, row in by_name(profile).items():
            entries = row["calls"] + row["jumps"] + row["self"] / 100
            self.assertAlmostEqual(own_time[name] * CYCLES_PER_MICROSECOND, row["self"],
                                   delta=0.5 + entries / 4, msg=name)

    def test_trace_events_nest(self):
        profile = self.profile("--from-field", 100, "--frames", 104, "--trace-events", "out")
        events = json.loads((self.dir / "out").read_text())["traceEvents"]
        roots, open_slices = [], []
        for event in sorted((e for e in events if e["ph"] == "X" and e["tid"] == 1),
                            key=lambda e: (e["ts"], -e["dur"])):
            while open_slices and open_slices[-1][0] <= event["ts"]:
                open_slices.pop()
            end, item = event["ts"] + event["dur"], [event["name"], event["dur"], []]
            self.assertLessEqual(end, open_slices[-1][0] if open_slices else end)
            (open_slices[-1][1] if open_slices else roots).append(item)
            open_slices.append((end, item[2]))
        self.check_slices(roots, profile)

    @unittest.skipUnless((NODE_FOLDER / "node_modules").exists(),
                         f"needs npm install --prefix {NODE_FOLDER} @paulirish/trace_engine@0.0.71")
    def test_trace_events_in_chromes_engine(self):
        for program in ([SAMPLE], ["--from-field", 100, "--frames", 104]):
            profile = self.profile(*program, "--trace-events", "out")
            tree = self.reader("node", Path(__file__).parent / "read_trace.mjs", NODE_FOLDER, "out")
            self.check_slices(json.loads(tree), profile)

    def test_raster_bars_show_the_routine_on_each_line(self):
        program = self.source("start orcc #$50\nframe lda $FF02\n sync\n ldx #100*57/8\n"
                              "early leax -1,x\n bne early\n ldx #50*57/8\n"
                              "late leax -1,x\n bne late\n bra frame")
        self.wyvern("profile", program, "--frames", 5, "--raster", "r.svg", "--raster-field", 3)
        widths = Counter()
        for bar in ElementTree.parse(self.dir / "r.svg").iter(f"{SVG}rect"):
            for title in bar:
                widths[title.text] += int(bar.get("width"))
        for tip in ("early, line 1", "early, line 98", "late, line 101", "late, line 148",
                    "<wait> (waiting), line 151", "<wait> (waiting), line 311"):
            self.assertEqual(widths[tip], 456, tip)
        self.assertEqual(sum(widths.values()), 312 * 456)

    @unittest.skipUnless(shutil.which("convert"), "needs ImageMagick")
    def test_the_png_has_the_boxes_of_the_svg(self):
        for name in ("r.png", "r.svg"):
            self.wyvern("profile", *GAME, "--frames", 20, "--raster", name)
        self.reader("convert", "r.png", "-depth", "8", "rgb:pixels")
        pixels = (self.dir / "pixels").read_bytes()
        boxes = [box for box in ElementTree.parse(self.dir / "r.svg").iter(f"{SVG}rect")
                 if box.get("height") == "2" and box.get("width") != "0"]
        self.assertGreater(len({box.get("fill") for box in boxes}), 4)
        for box in boxes:
            at = 3 * (1024 * int(box.get("y")) + int(box.get("x")))
            self.assertEqual("#" + pixels[at:at + 3].hex(), box.get("fill"))
        title = pixels[3 * 1024 * 8:3 * 1024 * 24]
        self.assertGreater(len(set(title)), 20)  # the shades of its letters

    def test_a_name_stays_text(self):
        name = '+<b>"x";&,\x1b[31m\udcff'
        arguments = [SAMPLE, "--range", f"{name}=delay..take_irq-1"]
        shown = '+<b>"x";&,\\x1B[31m\\xFF'
        text = self.text(*arguments, "--save", "json", "--csv", "csv", "--folded", "folded",
                         "--raster", "r.svg", "--trace-events", "trace")
        self.assertIn(shown.lower(), text.lower())
        read = lambda file: (self.dir / file).read_text()
        self.assertEqual(json.loads(read("json"))["routines"][0]["name"].lower(), shown.lower())
        self.assertEqual(list(csv.reader(read("csv").splitlines()))[1][0].lower(), "'" + shown.lower())
        self.assertEqual(read("folded").splitlines()[2].count(";"), 2)
        self.assertIn(shown.lower(), "".join(ElementTree.fromstring(read("r.svg")).itertext()).lower())
        self.assertIn(shown.lower(), [e["name"].lower() for e in json.loads(read("trace"))["traceEvents"]])

    def test_an_export_cannot_replace_the_program(self):
        program = self.source("start rts")
        self.wyvern("profile", program, "--csv", program, status=1)
        self.assertIn("start rts", (self.dir / program).read_text())


if __name__ == "__main__":
    unittest.main()
