#!/usr/bin/env python3
"""What profiling costs beside a plain run, how its memory grows, and the speed of a sweep."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from measure import DATA, WYVERN, best_of, peak_megabytes, print_table, run_once

FIELDS = 10000
WORKLOADS = ("blit", "compute", "raster", "game")

# It multiplies the slow way, in about 300 cycles, and writes to the screen.
SWEPT = """ org $4000
multiply pshs a
 ldx #8
 clra
loop@ lsrb
 bcc skip@
 adda ,s
skip@ rora
 sta $400,x
 stb $420,x
 leax -1,x
 bne loop@
 leas 1,s
 rts
"""

# From ROM, so that the stack can run round all of memory and the calls still go on.
RUNAWAY = """ org $8000
again cmps #2
 bhi call@
 leas -$102,s
call@ bsr again
 fill 0,$BFFE-*
 fdb again
"""


def best_in_turn(repeats, commands):
    """Taking turns spreads the host's noise over all of them."""
    return map(min, zip(*([run_once(command).cpu for command in commands] for _ in range(repeats))))


def overhead_rows(folder, repeats):
    for name in WORKLOADS:
        labels = folder / f"{name}.map"
        run_once([WYVERN, "asm", DATA / "bench" / f"{name}.asm", "--format", "raw",
                  "-o", folder / "rom", "--symbols", labels])
        options = ["--rom", DATA / "bench" / f"{name}.rom", "--frames", FIELDS]
        plain, bare, labelled = best_in_turn(repeats, [
            [WYVERN, "run", "--headless", *options], [WYVERN, "profile", *options],
            [WYVERN, "profile", *options, "--symbols", labels]])
        yield name, f"{plain:.3f}", f"{bare / plain:.2f}", f"{labelled / plain:.2f}"
    for name, fields in (("the demo", FIELDS), ("the demo, for only 500", 500)):
        plain, profiled = best_in_turn(repeats, [[WYVERN, "run", "--headless", "--frames", fields],
                                                 [WYVERN, "profile", "--frames", fields]])
        yield name, f"{plain:.3f}", "", f"{profiled / plain:.2f}"


def memory_rows(folder):
    (folder / "runaway.asm").write_text(RUNAWAY)
    run_once([WYVERN, "asm", folder / "runaway.asm", "--format", "raw", "-o", folder / "runaway.rom"])
    for name, options in (("the demo", []), ("compute", ["--rom", DATA / "bench" / "compute.rom"]),
                          ("calls that never return", ["--rom", folder / "runaway.rom"])):
        yield name, *(f"{peak_megabytes([WYVERN, 'profile', *options, '--frames', fields]):.1f}"
                      for fields in (500, 50000))


def sweep_rows(folder, repeats):
    (folder / "swept.asm").write_text(SWEPT)
    for machine in ("dragon32", "dragon64"):
        cost = best_of(repeats, [WYVERN, "time", folder / "swept.asm", "multiply", "--json",
                                 "--sweep", "d=0..65535", "--machine", machine])
        result = json.loads(cost.output)
        if result["runs"] != 65536:
            sys.exit(f"the sweep made {result['runs']} runs")
        yield machine, result["runs"], f"{result['mean']:.0f}", f"{cost.cpu:.3f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_table([f"{FIELDS} fields", "Plain run, s", "Profile without symbols, times that",
                     "With symbols"], overhead_rows(folder, repeats))
        print_table(["Peak memory of a profile", "500 fields, MB", "50000 fields, MB"],
                    memory_rows(folder))
        print_table(["Sweep", "Runs", "Mean cycles", "Seconds"], sweep_rows(folder, repeats))


if __name__ == "__main__":
    main()
