#!/usr/bin/env python3
"""What profiling costs beside a plain run, on the shapes of code that are hardest for it."""

import argparse
import tempfile
from pathlib import Path

from measure import DATA, WYVERN, peak_megabytes, print_table, run_once
from profiler import best_in_turn

FIELDS = 5000
LEVELS = 24

# Each routine calls the next from two of its own, so no path to the last comes twice.
LEVEL = "n{0} bsr a{0}\n bsr b{0}\n rts\na{0} bsr n{1}\n rts\nb{0} bsr n{1}\n rts\n"
PATHS = ("".join(LEVEL.format(i, i + 1) for i in range(LEVELS))
         + f"n{LEVELS} rts\nmain lbsr n0\n bra main\n")

SHAPES = {
    "nothing but calls": "main bsr one\n bsr two\n bra main\none bsr two\n rts\ntwo inc ,u\n rts\n",
    "short routines": "main bsr put\n bsr put\n leau 1,u\n ldu #$2000\n bra main\n"
                      "put ldd ,u\n addd 2,u\n std ,u\n bsr mix\n rts\n"
                      "mix lda 4,u\n eora 5,u\n lsra\n sta 4,u\n rts\n",
    "a jump table": "main ldx #table\n ldb ,u\n andb #2\n inc ,u\n jsr [b,x]\n bra main\n"
                    "even inc 1,u\n jmp tail\nodd dec 1,u\n jmp tail\ntail com 2,u\n rts\n"
                    "table fdb even,odd\n",
    "two tasks": "main ldx #second\n stx $6FFE\n ldx #$6FFE\n stx ,u\n"
                 "first bsr work\n bra first\nsecond bsr work\n bra second\n"
                 "work ldb #20\n1 inc 4,u\n decb\n bne 1b\n bsr yield\n rts\n"
                 "yield ldx ,u\n sts ,u\n tfr x,s\n rts\n",
    "a planted RTS": "main inc ,u\n ldb ,u\n andb #15\n lslb\n ldx #row\n abx\n"
                     " lda #$39\n sta ,x\n ldy #$2100\n bsr row\n lda #$ED\n sta ,x\n bra main\n"
                     "row\n" + " std ,y++\n" * 16 + " rts\n",
    "a call tree past its limit": PATHS,
}

# Each bank of a cartridge copies its own table, and then switches to the other.
BANK = (" org $C000\n orcc #$50\nturn{0} lda #{1}\n sta $FF40\n bsr copy{0}\n bra turn{0}\n"
        "copy{0} ldx #table{0}\n ldu #$2000\n ldb #{2}\n"
        "1 lda ,x+\n sta ,u+\n decb\n bne 1b\n rts\n"
        "table{0} fill {0},{2}\n fill $FF,$10000-*\n")


def banked_options(folder):
    source = folder / "banks.asm"
    source.write_text(BANK.format(0, 1, 8) + BANK.format(1, 0, 12))
    return [source, "-m", "dragon32"]


def compare(name, options, repeats, *extra):
    profile = [WYVERN, "profile", *options, *extra]
    plain, profiled = best_in_turn(repeats, [[WYVERN, "run", "--headless", *options], profile])
    return name, f"{plain:.3f}", f"{profiled / plain:.2f}", f"{peak_megabytes(profile):.0f}"


def shape_rows(folder, repeats):
    for name, code in SHAPES.items():
        source = folder / "shape.asm"
        source.write_text(f" org $4000\nstart orcc #$50\n ldu #$2000\n jmp main\n{code}")
        yield compare(name, [source, "-m", "dragon32", "--frames", FIELDS], repeats)
    yield compare("a bank switch", [*banked_options(folder), "--frames", FIELDS], repeats)
    for name in ("blit", "game"):
        options = ["--rom", DATA / "bench" / f"{name}.rom", "--frames", FIELDS]
        yield compare(f"--tears on {name}", options, repeats, "--tears")
    yield compare("--tears on the demo", ["--frames", FIELDS], repeats, "--tears")


def label_rows(folder):
    for count in (2000, 20000, 200000):
        source, bars = folder / "labels.asm", folder / "bars.svg"
        labels = "".join(f"label{i}\n" for i in range(count))
        source.write_text(f" org $4000\n{labels}start inc $2000\n bra start\n")
        cost = run_once([WYVERN, "profile", source, "-m", "dragon32", "--raster", bars])
        yield count, f"{cost.cpu:.3f}", bars.stat().st_size // 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as name:
        print_table([f"{FIELDS} fields", "Plain run, s", "Profile, times that", "Peak MB"],
                    shape_rows(Path(name), repeats))
        print_table(["Labels at one address", "Seconds", "--raster's file, KB"],
                    label_rows(Path(name)))


if __name__ == "__main__":
    main()
