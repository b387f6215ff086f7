#!/usr/bin/env python3
"""The library's calls, beside a plain run and beside XRoar."""

import argparse
from pathlib import Path

from machine import FIELDS_PER_SECOND, xroar_speed
from measure import BUILD, DATA, best_of, print_table, run_once


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xroar", metavar="PATH", type=Path, required=True)
    parser.add_argument("--peer-cpu", metavar="PATH", type=Path, help="a program that, given a ROM "
                        "and a number, runs that many cycles on the board of library.c")
    arguments = parser.parse_args()
    xroar = arguments.xroar.resolve()
    columns = {}
    for rom in sorted((DATA / "bench").glob("*.rom")):
        lines = run_once([BUILD / "tests/bench/bench_library", rom]).output.splitlines()
        took = {name: float(seconds) for name, seconds in map(str.split, lines)}
        xroar_100_fields = 100 / FIELDS_PER_SECOND / xroar_speed(xroar, rom, 3)
        columns[rom.stem] = {
            "Two machines on two threads, speed / one": 2 * took["one_thread"] / took["two_threads"],
            "Creating a machine, time / ten fields": took["create"] / took["ten_fields"],
            "Saving and restoring, time / ten fields": took["save_and_restore"] / took["ten_fields"],
            "Stepping by instruction, speed / XRoar": xroar_100_fields / took["stepping_100_fields"],
            "With an observer, speed / XRoar": xroar_100_fields / took["observing_100_fields"],
            "With sound at 48 kHz, speed / XRoar": xroar_100_fields / took["hearing_100_fields"],
            "Traps that are not hit, time / plain":
                took["trapping_100_fields"] / took["plain_100_fields"],
        }
        if arguments.peer_cpu:
            peer = best_of(5, [arguments.peer_cpu.resolve(), rom, 100_000_000]).cpu / 20
            for bus in ("mapped", "callbacks"):
                title = f"The CPU alone, {bus}, speed / the peer"
                columns[rom.stem][title] = peer / took[f"{bus}_5M_cycles"]
    titles = next(iter(columns.values()))
    print_table(["", *columns],
                [[title, *(f"{column[title]:.2f}" for column in columns.values())] for title in titles])


if __name__ == "__main__":
    main()
