"""Listings of other assemblers, of code that has moved, and with other names or folders."""

import re
import unittest

import harness

# Address, the bytes in the groups that some tools show, label, operation and operand.
ROWS = [(0x0400, "", "SCREEN", "EQU", "$400"),
        (0x4000, "", "", "ORG", "$4000"),
        (0x4000, "8E 0400", "START", "LDX", "#SCREEN"),
        (0x4003, "8D 03", "", "BSR", "FILL"),
        (0x4005, "8D 12", "", "BSR", "FACE"),
        (0x4007, "39", "", "RTS", ""),
        (None, "", "FILL", "", ""),
        (0x4008, "8B 01", "ADD", "ADDA", "#1"),
        (0x400A, "10AE 9F 1234", "", "LDY", "[$1234]"),
        (0x400F, "5A", "", "DECB", ""),
        (0x4010, "25 F6", "", "BLO", "ADD"),
        (0x4012, "39", "", "RTS", ""),
        (0x4013, "AB CD EF AB CD EF", "TABLE", "FDB", "$ABCD,$EFAB,$CDEF"),
        (0x4019, "", "FACE", "EQU", "*"),
        (0x4019, "58", "", "LSLB", ""),
        (0x401A, "39", "", "RTS", "")]
CODE = bytes.fromhex("".join(row[1] for row in ROWS))
LABELS = {"START": 0x4000, "FILL": 0x4008, "ADD": 0x4008, "TABLE": 0x4013, "FACE": 0x4019}
LAYOUTS = {
    "A09": " {address:4} {joined:16}{label:8}{operation:6}{operand}",
    "a09": "{colon:5} {grouped:20}{number:5} | {label:8}{operation:6}{operand}",
    "EDTASM+": "{address:4} {grouped:18} {number:04}0 {label:8}{operation:6}{operand}",
    "as9": "{number:04} {lower:4} {pairs:20}{label} {operation:>{pad}} {operand}",
    "right-aligned": "{dollar:5} {joined:12} {label:>10} {operation:>5} {operand}  ; RTS",
}


def listing(layout):
    lines = ["Some Assembler V1.0   Page 1", ""]
    for number, (at, groups, label, operation, operand) in enumerate(ROWS, 1):
        address = "" if at is None else f"{at:04X}"
        lines.append(layout.format(
            address=address, colon=address and address + ":", lower=address.lower(),
            dollar=address and "$" + address, grouped=groups, joined=groups.replace(" ", ""),
            pairs=bytes.fromhex(groups).hex(" "), number=number, label=label, operation=operation,
            pad=8 - len(label) + len(operation), operand=operand))
    return "\n".join(lines + ["", "SYMBOL TABLE", "       ADD 02 4008     START 02 4000", ""])


class OtherFilesTest(harness.WyvernTest):
    def write(self, name, content):
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def labels(self, *arguments):
        shown = self.wyvern("info", "--labels", *arguments).stdout
        return {name: int(address, 16)
                for address, name in re.findall(r"(?:Label|Data) +\$(\w+) (\S+)", shown)}

    def module(self, name, origin, more=""):
        """Returns its bytes, and leaves its listing."""
        stem = name.split("/")[-1]
        self.write(name + ".asm", f" org {origin}\n{stem}\n rept 6\n ldx #{origin}\n endr\n"
                                  f"{more} rts\n")
        self.wyvern("asm", name + ".asm", "-o", "module.raw", "--listing", name + ".lst")
        return (self.dir / "module.raw").read_bytes()

    def test_any_columns_are_read(self):
        self.write("game.bin", CODE)
        for tool, layout in LAYOUTS.items():
            with self.subTest(tool):
                self.write("game.lst", listing(layout))
                self.assertEqual(self.labels("game.bin", "--load", 0x4000), LABELS)

    def test_another_tools_listing_of_another_build_is_refused(self):
        self.write("game.bin", CODE.replace(b"\x5A", b"\x5C"))
        self.write("game.lst", listing(LAYOUTS["A09"]))
        self.assertIn("another build", self.wyvern("info", "game.bin", "--load", 0x4000).stderr)

    def test_names_follow_code_that_loads_at_another_address(self):
        self.write("game.bin", CODE)
        self.write("game.lst", listing(LAYOUTS["A09"]))
        self.assertEqual(self.labels("game.bin", "--load", 0x7000),
                         {name: address + 0x3000 for name, address in LABELS.items()})

    def test_names_stay_with_code_that_must_be_copied_to_its_address(self):
        self.write("game.rom", self.module("game", 0x4000, " jmp game\n"))
        self.assertEqual(self.labels("game.rom"), {"game": 0x4000})

    def test_a_renamed_program_finds_its_listing(self):
        self.module("another", 0x4000, " nop\n")
        self.write("release.bin", self.module("game", 0x4000))
        self.assertEqual(self.labels("release.bin", "--load", 0x4000), {"game": 0x4000})

    def test_modules_are_found_within_the_project_only(self):
        joined = self.module("game/src/one", 0x4000) + self.module("game/src/more/two", 0x4013)
        self.module("game/old/two", 0x4013, " nop\n")
        self.module("game/copy/one", 0x4000)
        program = self.write("game/release/game.bin", joined)
        self.write("game/release/.git/HEAD", "")
        self.assertEqual(self.labels(program, "--load", 0x4000), {})
        (self.dir / "game/release/.git").rename(self.dir / "game/.git")
        self.assertEqual(self.labels(program, "--load", 0x4000), {"one": 0x4000, "two": 0x4013})
        self.wyvern("time", program, "--load", 0x4000, "one")

    def test_a_renamed_program_finds_a_map_that_names_every_call(self):
        calls = "".join(f" jsr part{i}\n" for i in range(8))
        parts = "".join(f"part{i} rts\n" for i in range(8))
        for first, expected in ((" nop\n", 0), ("", 8)):
            self.write("a.asm", f" org $4000\n{first}{calls} rts\n{parts}")
            self.wyvern("asm", "a.asm", "-o", "a.raw", "--symbols", "a.map")
            self.write("b.asm", f" org $4000\n{calls} rts\n{parts}")
            self.wyvern("asm", "b.asm", "-o", "b.bin", "--format", "decb")
            self.assertEqual(len(self.labels("b.bin")), expected)

    def test_calls_that_have_no_name_in_a_true_map_do_not_make_it_stale(self):
        for body in (" jsr $A002\n fcb $8D,1,$12,$12,$87\n",  # text after a call
                     " bsr *+2\n puls x\n rts\n",
                     " bsr 1f\n rts\n1 nop\n rts\n"):
            self.write("a.asm", f" org $4000\nstart\n{body}more fcb 1\n")
            self.wyvern("asm", "a.asm", "-o", "a.bin", "--format", "decb")
            more = 0x4000 + len((self.dir / "a.bin").read_bytes()) - 11
            self.write("a.sym", f"start equ 16384\nmore equ {more}\n")
            self.assertEqual(self.labels("a.bin"), {"start": 0x4000, "more": more})

    def test_a_listing_may_cover_several_files_of_a_disk(self):
        source = " org $4000\nstart jmp rest\n"
        self.write("first.asm", source + "rest equ $4003\n")
        self.write("second.asm", " org $4003\n rts\n")
        self.wyvern("pack", "second.asm", "first.asm", "--loader", "-o", "game.dsk")
        for first, expected in ((source, 2), (source.replace("jmp", "jsr"), 0)):
            self.write("whole.asm", first + "rest rts\n")
            self.wyvern("asm", "whole.asm", "-o", "whole.raw", "--listing", "game.lst")
            self.assertEqual(len(self.labels("game.dsk")), expected)

    def test_a_c_program_on_a_disk_has_one_main(self):
        self.write("game.bin", (harness.DATA / "symbols/c/game.bin").read_bytes())
        self.wyvern("pack", "game.bin", "-o", "work.dsk")
        self.assertEqual(self.wyvern("info", "--labels", "work.dsk").stdout.count(" main\n"), 1)


if __name__ == "__main__":
    unittest.main()
