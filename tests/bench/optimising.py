#!/usr/bin/env python3
"""compare, map, coverage and sweeps, each beside a plain run of the same length."""

import tempfile
from pathlib import Path

from measure import DATA, WYVERN, best_of, peak_megabytes, print_table

PLAIN, BY_HAND = DATA / "advice" / "plain.asm", DATA / "advice" / "by-hand.asm"
TIMES = " org $4000\ntimes mul\n std product\n rts\nproduct fdb 0\n"


def add_rows(rows, size, peer, commands):
    base = best_of(3, [WYVERN, *peer]).cpu
    for label, command in commands:
        cost = best_of(3, [WYVERN, *command]).cpu
        rows.append([label, size, f"{cost:.3f}", f"{cost / base:.1f}x",
                     f"{peak_megabytes([WYVERN, *command]):.0f}"])


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = []
        for fields in 500, 50000:
            length = ["--frames", fields, "-D", "FRAMES=60000"]
            add_rows(rows, fields, ["run", "--headless", PLAIN, *length], [
                ("compare", ["compare", PLAIN, BY_HAND, *length]),
                ("compare --at", ["compare", PLAIN, BY_HAND, "--at", "frame", *length]),
                ("map", ["map", PLAIN, *length]),
                ("profile --lcov", ["profile", PLAIN, "--lcov", folder / "game.info", *length])])
        print_table(["Command", "Fields", "Seconds", "Time / run", "MiB"], rows)

        rows = []
        source = folder / "times.asm"
        source.write_text(TIMES)
        for last in 0, 15:
            sweep = ["time", source, "times", "--sweep", "d=0..65535", "--sweep", f"x=0..{last}"]
            add_rows(rows, 65536 * (last + 1), sweep, [
                ("time", sweep),
                ("time --expect", [*sweep, "--expect", "d=a*b"]),
                ("time --against", [*sweep, "--against", source])])
        print_table(["Command", "Inputs", "Seconds", "Time / time", "MiB"], rows)


if __name__ == "__main__":
    main()
