"""Each folder of libcore includes only what docs/architecture.md allows it."""

import re
import unittest

from harness import SOURCE

LIBCORE = SOURCE / "libcore"
INCLUDE = re.compile(r'^\s*#\s*include\s*(["<])([^">]+)[">]', re.MULTILINE)

# What the CPU is, as data; and all that a tool may know of a target beyond the public headers.
FOR_TOOLS = ("support/", "cpu/opcodes.h", "cpu/opcode_table.h", "cpu/decode.h",
             "target/tools.h", "target/meter.h", "target/probe.h")
APART = ("program/", "asm/", "sprite/")

PRIVATE = {
    "support": (),
    "cpu": ("support/",),
    "target": ("support/", "cpu/"),
    "machine": ("support/", "cpu/", "target/"),
    "devices": (),
    "profile": FOR_TOOLS + APART,
    "debug": FOR_TOOLS + APART + ("profile/",),
    "optimise": FOR_TOOLS + APART + ("profile/", "debug/"),
    "program": FOR_TOOLS + APART + ("machine/relatives.h",),
    "asm": FOR_TOOLS + APART,
    "sprite": FOR_TOOLS + APART,
}

BELOW_THE_TOOLS = ("support", "cpu", "target", "machine")
THEIR_HEADERS = set("""cpu debug decode device disassemble location machine snapshot sound status
                       target version video""".split())


def is_allowed(folder, bracket, name):
    if bracket == '"':
        return ".." not in name and name.startswith((folder + "/", *PRIVATE[folder]))
    if not name.startswith("wyvern/"):
        return name.split("/")[0] not in PRIVATE
    return folder not in BELOW_THE_TOOLS or name[len("wyvern/"):-2] in THEIR_HEADERS


class Layers(unittest.TestCase):
    def test_the_rules_catch_what_they_are_for(self):
        self.assertFalse(is_allowed("machine", '"', "profile/state.h"))
        self.assertFalse(is_allowed("machine", "<", "wyvern/profile.h"))
        self.assertFalse(is_allowed("debug", '"', "machine/machine.h"))
        self.assertFalse(is_allowed("debug", "<", "machine/machine.h"))
        self.assertFalse(is_allowed("profile", '"', "target/target.h"))
        self.assertTrue(is_allowed("profile", '"', "target/tools.h"))

    def test_every_include(self):
        folders = {path.name for path in LIBCORE.iterdir() if path.is_dir()} - {"include"}
        self.assertLessEqual(folders, set(PRIVATE))
        faults = [f"{path.relative_to(SOURCE)} includes {name}"
                  for folder in folders for path in (LIBCORE / folder).rglob("*.[ch]")
                  for bracket, name in INCLUDE.findall(path.read_text(encoding="utf-8"))
                  if not is_allowed(folder, bracket, name)]
        self.assertEqual(faults, [])


if __name__ == "__main__":
    unittest.main()
