#!/usr/bin/env python3
"""Whole-machine speed beside XRoar and MAME, start-up time, and memory."""

import argparse
import csv
import re
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from measure import DATA, WYVERN, best_of, peak_megabytes, print_table, run_once

FIELDS_PER_SECOND = 14318180 / (312 * 912)
PEER_SECONDS = 30
OWN_WORKLOADS = Path(__file__).parent / "workloads"
AWKWARD_WORKLOADS = Path(__file__).parent / "awkward"


def run_command(rom, fields):
    return [WYVERN, "run", "--rom", rom, "--headless", "--frames", fields]


def count_passes(rom, fields, folder):
    run_once([*run_command(rom, fields), "--dump", f"0x10:4={folder / 'passes'}"])
    return int.from_bytes((folder / "passes").read_bytes(), "big")


def standard_workloads(folder):
    """A timing only counts if the run gets the work done."""
    with open(DATA / "bench" / "passes.tsv", encoding="ascii") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            rom = DATA / "bench" / f"{row['name']}.rom"
            passes = count_passes(rom, row["frames"], folder)
            if abs(passes / int(row["passes"]) - 1) > 0.01:
                sys.exit(f"{rom.stem} made {passes} passes, not {row['passes']}")
            yield rom


def further_workloads(sources, folder):
    for source in sorted(sources.glob("*.asm")):
        rom = folder / f"{source.stem}.rom"
        run_once([WYVERN, "asm", source, "-I", DATA / "bench", "--format", "raw", "-o", rom])
        if count_passes(rom, 500, folder) < 10:
            sys.exit(f"{rom.stem} is stuck")
        yield rom


def wyvern_speed(rom, repeats):
    """Emulated seconds per host second, start-up included."""
    fields = 25000
    return fields / FIELDS_PER_SECOND / best_of(repeats, run_command(rom, fields)).cpu


def xroar_speed(xroar, rom, repeats):
    """The same, with XRoar's start-up left out."""
    command = [xroar, "-q", "-ui", "null", "-ao", "null", "-no-ratelimit", "-machine", "dragon32",
               "-no-cart", "-extbas", rom, "-timeout"]
    start_up = best_of(repeats, [*command, 1]).cpu
    return PEER_SECONDS / (best_of(repeats, [*command, PEER_SECONDS + 1]).cpu - start_up)


def mame_speed(mame, rom, repeats, folder):
    """By MAME's own figure, which leaves out its start-up."""
    (folder / "dragon32").mkdir(exist_ok=True)
    shutil.copyfile(rom, folder / "dragon32" / "d32.rom")
    command = [mame, "dragon32", "-rompath", folder, "-ext", "", "-video", "none", "-sound", "none",
               "-nothrottle", "-seconds_to_run", PEER_SECONDS, "-skip_gameinfo", "-noreadconfig"]
    outputs = (run_once(command, cwd=folder).output for _ in range(repeats))
    return max(float(re.search(r"Average speed: ([\d.]+)%", text)[1]) for text in outputs) / 100


def compare(title, roms, peers, repeats):
    rows, ratios = [], {name: [] for name in peers}
    for rom in roms:
        ours = wyvern_speed(rom, repeats)
        rows.append([rom.stem, f"{ours:.0f}"])
        for name, speed_of in peers.items():
            theirs = speed_of(rom)
            ratios[name].append(ours / theirs)
            rows[-1] += [f"{theirs:.1f}", f"{ours / theirs:.1f}"]
    means = [cell for name in peers for cell in ("", f"{geometric_mean(ratios[name]):.1f}")]
    columns = [cell for name in peers for cell in (name, f"wyvern / {name}")]
    print_table([title, "wyvern", *columns], [*rows, ["geometric mean", "", *means]])


def start_up_and_memory():
    rows = []
    for title, fields in (("one field", 1), ("an emulated hour", round(3600 * FIELDS_PER_SECOND))):
        command = [WYVERN, "run", "--headless", "--frames", fields]
        wall = best_of(20 if fields == 1 else 1, command).wall
        rows.append([title, f"{wall * 1000:.0f} ms", f"{peak_megabytes(command):.1f} MB"])
    print_table(["The demo, headless", "Time", "Peak memory"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xroar", metavar="PATH", type=lambda path: Path(path).resolve())
    parser.add_argument("--mame", metavar="PATH", type=lambda path: Path(path).resolve())
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        peers = {}
        if arguments.xroar:
            peers["XRoar"] = lambda rom: xroar_speed(arguments.xroar, rom, arguments.repeats)
        if arguments.mame:
            peers["MAME"] = lambda rom: mame_speed(arguments.mame, rom, arguments.repeats, folder)
        print("Speeds are multiples of real time.\n")
        compare("Standard workload", standard_workloads(folder), peers, arguments.repeats)
        for title, sources in (("Further", OWN_WORKLOADS), ("Awkward", AWKWARD_WORKLOADS)):
            roms = further_workloads(sources, folder)
            compare(f"{title} workload", roms, peers, arguments.repeats)
    start_up_and_memory()


if __name__ == "__main__":
    main()
